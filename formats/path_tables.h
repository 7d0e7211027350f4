// The tables of the exact 2D planner. A shortest path bends only at corners that jut into free space, so it is a leg
// from the start to a corner, a shortest path between two corners, and a leg to the goal. Sights give the corners that
// a point sees, and hub labels the path between any two. The tables treat every gate as open and every cost as 1.
//
// A path that bends at a corner comes from one of two ranges of direction and leaves by the other: its two sides.
// Side 0 runs from the first wall round to the extension of the second, and side 1 is its mirror image.
#ifndef CUBBY_FORMATS_PATH_TABLES_H
#define CUBBY_FORMATS_PATH_TABLES_H

#include "formats/space2d.h"

enum {
    BLOB_MOST_PATH_CORNERS = UINT16_MAX,
    BLOB_ZONES_ACROSS = 4,
    BLOB_SIGHT_POINT_BITS = 21,
    BLOB_SIGHT_POINT_MASK = (1 << BLOB_SIGHT_POINT_BITS) - 1,
};

// One set of tables. This release makes and reads only the first, for a radius of 0 and the default mask.
typedef struct blob_path_table {
    uint64_t mask;
    float radius;
    uint32_t reserved[5];
} blob_path_table;

// In sixteenths of a pixel. The corners come first, and then the other points that bound sights.
typedef struct blob_path_point {
    int32_t x;
    int32_t y;
} blob_path_point;

// Its labels run from bounds[0] to bounds[3]. Those before bounds[1] leave by side 0, those from bounds[2] by side 1,
// and those between serve both.
typedef struct blob_path_corner {
    uint32_t bounds[4];
    uint32_t row; // in `landmarks2`, which may be empty; in format 1, the first step of its tree as a hub
} blob_path_corner;

// A cone in which a corner sees into a cell. From the lowest bit: the corner's point, the points on the cone's first
// and last ray, and the side. A point p of the cell is seen if neither cross(first - corner, p - corner) nor
// cross(p - corner, last - corner) is negative.
typedef uint64_t blob_sight;

// Some hub on a shortest path between two corners is in the labels of both.
typedef struct blob_path_label {
    float distance; // in pixels
    uint16_t hub;
    uint16_t step; // this corner's place in the hub's tree
} blob_path_label;

// A node of a hub's tree of shortest paths. Place 0 is the hub, and a parent comes before its children.
typedef struct blob_path_step {
    uint16_t corner;
    uint16_t parent;
} blob_path_step;

// From format 2, sights and labels are only as wide as the level needs: a corner takes blob_path_bits() of the count of
// corners, and a ray's point that of the count of points. A label's last field is then the next corner on the way to
// its hub, so there are no steps. Each takes whole bytes, and eight bytes of zeros follow the last.
typedef struct blob_path_widths {
    uint32_t sight_corner; // in bits
    uint32_t sight_point;
    uint32_t label_corner;
    uint32_t sight_size; // in bytes
    uint32_t label_size;
} blob_path_widths;

// The bits that an index below `count` takes, up to BLOB_SIGHT_POINT_BITS.
static inline uint32_t blob_path_bits(uint32_t count)
{
    uint32_t bits = 1;
    while (bits < BLOB_SIGHT_POINT_BITS && (1U << bits) < count) {
        bits++;
    }
    return bits;
}

static inline blob_path_widths blob_narrow_path_widths(uint32_t corner_count, uint32_t point_count)
{
    const uint32_t corner = blob_path_bits(corner_count);
    const uint32_t point = blob_path_bits(point_count);
    const blob_path_widths widths = {corner, point, corner, (corner + 2 * point + 8) / 8, 4 + (2 * corner + 7) / 8};
    return widths;
}

// The box round a cell is cut into equal *zones*, BLOB_ZONES_ACROSS each way. For each zone, row by row, `path_zones`
// has a bit for every sight of the level, which is clear if the sight misses that zone of its cell. It may be empty.
typedef struct blob_zone_span {
    double start;
    double width; // of one zone
} blob_zone_span;

static inline blob_zone_span blob_find_zone_span(const float coordinates[BLOB_CELL2_EDGES])
{
    float least = coordinates[0];
    float most = coordinates[0];
    for (int i = 1; i < BLOB_CELL2_EDGES; i++) {
        least = coordinates[i] < least ? coordinates[i] : least;
        most = coordinates[i] > most ? coordinates[i] : most;
    }
    const blob_zone_span span = {least, ((double)most - least) / BLOB_ZONES_ACROSS};
    return span;
}

// The bytes of one zone's bits, with eight to spare.
static inline size_t blob_zone_size(uint32_t sight_count)
{
    return sight_count / 8 + 9;
}

// Kinds 100 to 114. `path_cell_sights` has one range of sights for each cell, as far as the last that has any. Only
// format 1 has `path_sights`, `path_labels` and `path_steps`.
#define BLOB_PATH_TABLES_SECTIONS(X)                                                                                   \
    X(path_tables, 100, blob_path_table, BLOB_HOT)                                                                     \
    X(path_points, 101, blob_path_point, BLOB_HOT)                                                                     \
    X(path_corners, 102, blob_path_corner, BLOB_HOT)                                                                   \
    X(path_cell_sights, 103, blob_range, BLOB_PACKED)                                                                  \
    X(path_sights, 104, blob_sight, BLOB_HOT)                                                                          \
    X(path_labels, 105, blob_path_label, BLOB_HOT)                                                                     \
    X(path_steps, 106, blob_path_step, BLOB_HOT)                                                                       \
    X(path_narrow_sights, 107, uint8_t, BLOB_HOT)                                                                      \
    X(path_narrow_labels, 108, uint8_t, BLOB_HOT)                                                                      \
    X(path_zones, 109, uint8_t, BLOB_HOT)

#endif
