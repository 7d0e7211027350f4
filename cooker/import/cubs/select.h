// Picking out cubs, sides, edges and vertices that earlier steps built.
#ifndef CUBBY_COOKER_IMPORT_CUBS_SELECT_H
#define CUBBY_COOKER_IMPORT_CUBS_SELECT_H

#include "cooker/import/cubs/values.h"

// What text such as "hall[1,0,*]:+x" picks out.
typedef struct cubs_selection {
    cubs_block block;
    uint32_t first[3];
    uint32_t end[3];
    int32_t sign[3];     // -1 or 1 along each axis that a side names
    uint32_t sign_count; // 0 for cubs, 1 for a side, 2 for an edge and 3 for a vertex
    uint32_t face;       // given by number, or CUBBY_NONE
    uint32_t corner;     // of that face, or CUBBY_NONE
    bool all_sides;
} cubs_selection;

cubs_selection cook_cubs_select(const cubs_document *document, cook_json text);
cook_indices cook_cubs_selected_cubs(const cubs_document *document, const cubs_selection *selection);
cook_indices cook_cubs_selected_faces(const cubs_document *document, const cubs_selection *selection);
cook_indices cook_cubs_selected_vertices(const cubs_document *document, const cubs_selection *selection);
triple cook_cubs_selected_center(const cubs_document *document, const cubs_selection *selection);

// The cubs of a selection, which must name no side. `fate` ends the error "only whole cubs can be".
cook_indices cook_cubs_whole_cubs(const cubs_document *document, cook_json text, const cubs_selection *selection,
                                  const char *fate);

// Visits a selection that is one string, or each in an array of them.
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare.
#define CUBS_SELECTORS(text, value)                                                                                    \
    for (cook_json text = cook_json_kind_of(value) == COOK_JSON_ARRAY ? cook_json_first_item(value) : (value);         \
         (text).node != NULL; (text) = (text).key == NULL ? cook_json_next(text) : (cook_json){0})
// NOLINTEND(bugprone-macro-parentheses)

#endif
