// What the parts of the .cubs.json importer share. docs/cubs.md describes the file.
#ifndef CUBBY_COOKER_IMPORT_CUBS_DOCUMENT_H
#define CUBBY_COOKER_IMPORT_CUBS_DOCUMENT_H

#include "cooker/base/text.h"
#include "cooker/source/measure.h"
#include "cooker/text/json.h"

// The cubs that one name stands for: a grid of them, with x counting fastest.
typedef struct cubs_block {
    const char *name;
    uint32_t first_cub;
    uint32_t size[3];
    uint32_t *lattice;    // a vertex for each point of the grid; NULL if the cubs are only a list
    uint32_t length_axis; // the one that a single index counts along
    bool is_loop;         // its two ends along z are one
    bool is_ambiguous;    // another block has its name
} cubs_block;

typedef struct cubs_document {
    cook_context *cook;
    source_level *level;
    source_volume *volume;
    COOK_ARRAY(cubs_block) blocks; // numbered as `block_names` is
    cook_interner block_names;
    cook_indices removed; // cubs that go once the last step is done, so that numbers hold until then
} cubs_document;

// What text such as "hall[1,0,*]:+x" picks out.
typedef struct cubs_selection {
    cubs_block block;
    uint32_t first[3];
    uint32_t end[3];
    int32_t sign[3];     // -1 or 1 along each axis that a side names
    uint32_t sign_count; // 0 for cubs, 1 for a side, 2 for an edge and 3 for a vertex
    uint32_t face;       // given by number, or CUBBY_NONE
    bool all_sides;
} cubs_selection;

extern const char *const cook_cubs_side_names[6];

// Reading values: values.c.
cook_vec3 cook_cubs_point(cook_json value);
cook_vec3 cook_cubs_point_or(cook_json value, cook_vec3 fallback);
cook_vec3 cook_cubs_direction_or(cook_json value, cook_vec3 fallback); // of unit length
double cook_cubs_length(cook_json value);                              // more than zero
double cook_cubs_within_or(cook_json value, double least, double most, double fallback);
const char *cook_cubs_name_or(cook_json value, const char *fallback); // not empty
_Noreturn void cook_cubs_fail(const cubs_document *document, cook_code code, cook_json value, const char *remedy,
                              const char *format, ...) COOK_PRINTF(5);

// Making blocks: blocks.c. `step` is the place of errors.
uint32_t cook_cubs_add_vertex(cubs_document *document, cook_json step, cook_vec3 position);
void cook_cubs_check_position(const cubs_document *document, cook_json step, cook_vec3 position);
void cook_cubs_check_room(const cubs_document *document, cook_json step, uint64_t more_cubs);
cubs_block cook_cubs_begin_block(cubs_document *document, cook_json step, const uint32_t size[3]);
uint32_t *cook_cubs_lattice_point(const cubs_block *block, const uint32_t at[3]);

// Steps `at` through a range, x fastest. Returns false, with `at` back at the start, after the last.
bool cook_cubs_advance(uint32_t at[3], const uint32_t first[3], const uint32_t end[3]);

// Makes the cubs of a block's lattice, if it has one, marks them as the step says, and gives them their name.
void cook_cubs_end_block(cubs_document *document, cook_json step, cook_json name, cubs_block block);
void cook_cubs_name_block(cubs_document *document, cubs_block block);

// Selecting: select.c.
cubs_selection cook_cubs_select(const cubs_document *document, cook_json text);
cook_indices cook_cubs_selected_cubs(const cubs_document *document, const cubs_selection *selection);
cook_indices cook_cubs_selected_faces(const cubs_document *document, const cubs_selection *selection);
cook_indices cook_cubs_selected_vertices(const cubs_document *document, const cubs_selection *selection);
cook_vec3 cook_cubs_selected_center(const cubs_document *document, const cubs_selection *selection);

// The first of a selection that is one string, or an array of them; and the one after `current`.
cook_json cook_cubs_first_selector(cook_json value);
cook_json cook_cubs_next_selector(cook_json current);

// Marking: marks.c. These read the keys of `marks` that concern them, and leave the rest of the thing as it was.
void cook_cubs_mark_face(cubs_document *document, cook_json marks, uint32_t face);
void cook_cubs_mark_cubs(cubs_document *document, cook_json marks, uint32_t first, uint32_t count);
#define CUBS_SIDE_KEYS "wall", "sky", "material", "gate", "needs", "open", "comment"
#define CUBS_CUB_KEYS "material", "walls", "trigger", "properties", "comment"

// The steps.
void cook_cubs_box(cubs_document *document, cook_json step);
void cook_cubs_ring(cubs_document *document, cook_json step);
void cook_cubs_cylinder(cubs_document *document, cook_json step);
void cook_cubs_extrude(cubs_document *document, cook_json step);
void cook_cubs_bridge(cubs_document *document, cook_json step);
void cook_cubs_move(cubs_document *document, cook_json step);
void cook_cubs_mark(cubs_document *document, cook_json step);
void cook_cubs_surround(cubs_document *document, cook_json step);
void cook_cubs_run_steps(cubs_document *document, cook_json steps);
void cook_cubs_drop_removed(cubs_document *document);

void cook_cubs_read_plain(cubs_document *document, cook_json root);
void cook_cubs_read_objects(cubs_document *document, cook_json objects);

#endif
