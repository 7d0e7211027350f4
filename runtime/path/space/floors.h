// The floor polygons of a level, which the cooker stores and a planner derives for a blob that has none.
#ifndef CUBBY_RUNTIME_PATH_SPACE_FLOORS_H
#define CUBBY_RUNTIME_PATH_SPACE_FLOORS_H

#include "runtime/path/space/polygon.h"

// The arrays that formats/floors.h describes.
typedef struct floor_set {
    const blob_floor *floors;
    const uint32_t *corners;
    const blob_cell_floor *cell_floors;
    uint32_t count;
    uint32_t corner_count;
    uint32_t cell_floor_count;
} floor_set;

// The number of triangles that may be part of a floor. It takes a look at each.
uint32_t cubbyi_count_floor_triangles(const cubby_level *level);

// The bytes that deriving the floors of so many triangles takes, a multiple of 8.
uint64_t cubbyi_floors_memory_size(uint32_t triangle_count);

// Finds the floors of a level, in `memory`, which is aligned to 8 bytes and holds the result.
floor_set cubbyi_derive_floors(const cubby_level *level, uint32_t triangle_count, void *memory);

// The same arrays again, given only their counts.
void cubbyi_find_derived_floors(floor_set *set, uint32_t triangle_count, const void *memory);

// The entries of `cell_floors` for one cell.
blob_range cubbyi_find_cell_floors(const floor_set *set, uint32_t cell);

// Lists the floors of some cells, once each, as far as they fit. Returns their count.
uint32_t cubbyi_list_floors(const floor_set *set, const uint32_t *cells, uint32_t cell_count, uint32_t *floors,
                            uint32_t capacity);

// A few ulps of the level's coordinates.
double cubbyi_level_slop(const cubby_level *level);

#endif
