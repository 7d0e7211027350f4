// Packs planes and triangles eight to a record, for the runtime's vector tests.
#ifndef CUBBY_COOKER_SPACE3D_FACETS_H
#define CUBBY_COOKER_SPACE3D_FACETS_H

#include "cooker/space3d/cooked.h"

#define STEERING_FAR 1e15F

typedef struct facet_writer {
    cook_context *cook;
    const cubby_level *level;
    COOK_ARRAY(blob_facets3) records;
    uint32_t first; // record of the list in hand
    uint32_t count; // triangles in that list
} facet_writer;

// Rounds a plane to floats, so that it stays true near `anchor`.
void cook_set_plane3(blob_planes3 *planes, uint32_t lane, volume_plane plane, triple anchor);

// The contents, or BLOB_CONTENTS_EMPTY if no filter could be stopped by them, as by a bare sensor.
uint32_t cook_blocking_contents(const cubby_level *level, uint32_t contents);

// What a ray that leaves a cell by one of its sides meets, as a BLOB_EXIT value.
uint32_t cook_side_exit(const cubby_level *level, uint32_t cell, uint32_t side);

// Starts a list, and gives the exit that leads to it.
uint32_t cook_begin_facets(facet_writer *writer);
void cook_add_side_facets(facet_writer *writer, uint32_t cell, uint32_t side);

#endif
