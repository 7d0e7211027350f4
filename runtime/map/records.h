// What the files that serve the map share.
#ifndef CUBBY_RUNTIME_MAP_RECORDS_H
#define CUBBY_RUNTIME_MAP_RECORDS_H

#include "runtime/core/sections.h"

#include "cubby/map.h"

// NULL if there is no such layer.
static inline const blob_layer *map_layer(const cubby_level *level, uint32_t index)
{
    return index < level_layers_count(level) ? &level_layers(level)[index] : NULL;
}

static inline cubby_properties map_properties(blob_range range)
{
    return (cubby_properties){range.first, range.count};
}

static inline cubby_vec2 map_vec2(const float values[2])
{
    return (cubby_vec2){values[0], values[1]};
}

static inline cubby_region layer_region(const blob_layer *layer)
{
    return (cubby_region){{layer->first[0], layer->first[1]}, layer->size[0], layer->size[1]};
}

static inline bool region_holds(cubby_region region, cubby_coord coord)
{
    return (uint64_t)((int64_t)coord.column - region.first.column) < region.columns &&
           (uint64_t)((int64_t)coord.row - region.first.row) < region.rows;
}

// The place, row by row, of a coord that the region holds.
static inline size_t region_place(cubby_region region, cubby_coord coord)
{
    return (size_t)((int64_t)coord.row - region.first.row) * region.columns +
           (size_t)((int64_t)coord.column - region.first.column);
}

// The part that two regions share, within BLOB_MOST_TILE_COORDINATE of the origin. It has no size if there is none.
cubby_region cubbyi_intersect_regions(cubby_region one, cubby_region other);

// The tiles of a cubby_tiles follow this, row by row.
struct cubby_tiles {
    cubby_region region;
};

// The first record of a range, sorted by a 32-bit field, in which that is at least `key`; or else the range's end.
uint32_t cubbyi_find_first(const void *array, size_t size, size_t offset, blob_range range, uint32_t key);
#define MAP_FIND_FIRST(level, name, record, field, range, key)                                                         \
    cubbyi_find_first((level)->arrays[BLOB_KIND_##name], sizeof(record), offsetof(record, field), (range), (key))

// The column or row of the chunk that holds a coord's column or row.
static inline int32_t chunk_holding(int32_t coordinate)
{
    return (coordinate - (int32_t)((uint32_t)coordinate % BLOB_CHUNK_SIDE)) / BLOB_CHUNK_SIDE;
}

// The place among a layer's chunks of the one that holds a coord, or else of the first that comes after it.
uint32_t cubbyi_find_chunk(const cubby_level *level, const blob_layer *layer, cubby_coord coord);

// Whether a coord lies in one of the staggered rows or columns.
static inline bool lattice_is_shifted(const blob_lattice *lattice, cubby_coord coord)
{
    const uint32_t line = (uint32_t)(lattice->stagger_columns != 0 ? coord.column : coord.row);
    return ((line & 1U) != 0) != (lattice->stagger_even != 0);
}

static inline bool lattice_is_staggered(const blob_lattice *lattice)
{
    return lattice->orientation == CUBBY_STAGGERED || lattice->orientation == CUBBY_HEXAGONAL;
}

cubby_vec2 cubbyi_lattice_center(const blob_lattice *lattice, cubby_coord coord);
uint32_t cubbyi_lattice_outline(const blob_lattice *lattice, cubby_coord coord, cubby_vec2 corners[6]);

// The column and row of a point, without the stagger. They are whole at the centres.
void cubbyi_lattice_measure(const blob_lattice *lattice, double x, double y, double measures[2]);

// Rounds down, to just beyond the coords that a layer can have. NaN is the lowest.
int32_t cubbyi_floor_coordinate(double value);

// A region that holds every coord whose centre is in a box, and a few more.
cubby_region cubbyi_lattice_cover(const blob_lattice *lattice, cubby_vec2 minimum, cubby_vec2 maximum);

#endif
