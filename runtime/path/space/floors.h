// The floor polygons of a level, which the cooker stores and a planner derives for a blob that has none.
#ifndef CUBBY_RUNTIME_PATH_SPACE_FLOORS_H
#define CUBBY_RUNTIME_PATH_SPACE_FLOORS_H

#include "runtime/path/space/polygon.h"

// The arrays that formats/floors.h describes. A blob's may be packed.
typedef struct floor_set {
    const void *floors;
    const void *corners;
    const void *cell_floors;
    const uint32_t *cell_starts; // in a planner: each cell's first entry of `cell_floors`, and then their count
    uint32_t count;
    uint32_t corner_count;
    uint32_t cell_floor_count;
} floor_set;

static inline blob_floor floor_at(const floor_set *set, uint32_t floor)
{
    blob_floor record;
    cubbyi_read_record(set->floors, sizeof record, floor, &record);
    return record;
}

static inline uint32_t floor_of_entry(const floor_set *set, uint32_t entry)
{
    return packed_or_plain_word(set->cell_floors, sizeof(blob_cell_floor), entry, offsetof(blob_cell_floor, floor) / 4);
}

// A floor's corners. Returns false if a damaged blob gives it too few or too many.
bool cubbyi_read_floor_polygon(const cubby_level *level, const floor_set *set, uint32_t floor, convex_polygon *polygon);

// The number of triangles that may be part of a floor. It takes a look at each.
uint32_t cubbyi_count_floor_triangles(const cubby_level *level);

// The bytes that deriving the floors of so many triangles takes, a multiple of 8.
uint64_t cubbyi_floors_memory_size(uint32_t triangle_count);

// Finds the floors of a level, in `memory`, which is aligned to 8 bytes and holds the result.
floor_set cubbyi_derive_floors(const cubby_level *level, uint32_t triangle_count, void *memory);

// The same arrays again, given only their counts.
void cubbyi_find_derived_floors(floor_set *set, uint32_t triangle_count, const void *memory);

// Fills in the `cell_starts` of a set, for a level of so many cells.
void cubbyi_index_cell_floors(const floor_set *set, uint32_t cell_count, uint32_t *starts);

// The entries of `cell_floors` for one of the level's cells.
static inline blob_range find_cell_floors(const floor_set *set, uint32_t cell)
{
    return (blob_range){set->cell_starts[cell], set->cell_starts[cell + 1] - set->cell_starts[cell]};
}

// Lists the floors of some cells, once each, as far as they fit. Returns their count.
uint32_t cubbyi_list_floors(const floor_set *set, const uint32_t *cells, uint32_t cell_count, uint32_t *floors,
                            uint32_t capacity);

// A few ulps of the level's coordinates.
double cubbyi_level_slop(const cubby_level *level);

#endif
