// Making named grids of cubs. `step` is the place of errors.
#ifndef CUBBY_COOKER_IMPORT_CUBS_BLOCKS_H
#define CUBBY_COOKER_IMPORT_CUBS_BLOCKS_H

#include "cooker/import/cubs/values.h"

uint32_t cook_cubs_add_vertex(cubs_document *document, cook_json step, triple position);
void cook_cubs_check_position(const cubs_document *document, cook_json step, triple position);
void cook_cubs_check_room(const cubs_document *document, cook_json step, uint64_t more_cubs);
cubs_block cook_cubs_begin_block(cubs_document *document, cook_json step, const uint32_t size[3]);
uint32_t *cook_cubs_lattice_point(const cubs_block *block, const uint32_t at[3]);

// Steps `at` through a range, x fastest. Returns false, with `at` back at the start, after the last.
bool cook_cubs_advance(uint32_t at[3], const uint32_t first[3], const uint32_t end[3]);

// Makes the cubs of a block's lattice, if it has one, marks them as the step says, and gives them their name.
void cook_cubs_end_block(cubs_document *document, cook_json step, cook_json name, cubs_block block);
void cook_cubs_name_block(cubs_document *document, cubs_block block);

#endif
