// Materials, gates and triggers. These read the keys of `marks` that concern them, and change nothing else.
#ifndef CUBBY_COOKER_IMPORT_CUBS_MARKS_H
#define CUBBY_COOKER_IMPORT_CUBS_MARKS_H

#include "cooker/import/cubs/values.h"

void cook_cubs_mark_face(cubs_document *document, cook_json marks, uint32_t face);
void cook_cubs_mark_cubs(cubs_document *document, cook_json marks, uint32_t first, uint32_t count);

// Forgets the gates that later marks took off all their sides.
void cook_cubs_drop_cleared_gates(cubs_document *document);

// Turns carving on for the whole level.
void cook_cubs_need_carving(cubs_document *document, cook_json step);

#define CUBS_SIDE_KEYS "wall", "sky", "material", "gate", "needs", "open", "comment"
#define CUBS_CUB_KEYS "carve", "solid", "material", "walls", "trigger", "properties", "comment"

#endif
