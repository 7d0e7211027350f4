// A .cubs.json file while it is being read. docs/cubs.md describes the file.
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
    bool is_stepped;      // it has no lattice, but is a row along z of six-sided cubs that share no corners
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

#endif
