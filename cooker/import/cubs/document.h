// A .cubs.json file while it is being read. docs/cubs.md describes the file.
#ifndef CUBBY_COOKER_IMPORT_CUBS_DOCUMENT_H
#define CUBBY_COOKER_IMPORT_CUBS_DOCUMENT_H

#include "cooker/base/text.h"
#include "cooker/source/measure.h"
#include "cooker/text/json.h"

typedef source_block cubs_block;

typedef struct cubs_document {
    cook_context *cook;
    source_level *level;
    source_volume *volume;
    cook_interner block_names;
    cook_indices named_blocks; // for each of those names, the first of the volume's blocks to have it
    uint32_t step;             // the one that is running, or CUBBY_NONE before the first
    cook_indices removed;      // cubs that go once the last step is done, so that numbers hold until then
    bool has_cleared_gate;
} cubs_document;

#endif
