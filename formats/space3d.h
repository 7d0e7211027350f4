// The true shape of a 3D level. Each cell is a cub, or a piece of a concave one, closed by the triangles of its sides.
// It is convex but for the folds of warped sides and for dents too slight or too tangled to split. Two linked sides
// have the same triangles, wound oppositely. Triangles meet to within rounding, but not always at shared vertices.
// Everything that is in no cell is solid; a query that leaves by a side that opens to the sky meets nothing more.
#ifndef CUBBY_FORMATS_SPACE3D_H
#define CUBBY_FORMATS_SPACE3D_H

#include "formats/blob.h"

typedef struct blob_vertex3 {
    float position[3];
} blob_vertex3;

// cross(b - a, c - a) points into the cell whose side lists the triangle.
typedef struct blob_triangle3 {
    uint32_t vertices[3];
} blob_triangle3;

typedef enum blob_side3_kind {
    BLOB_SIDE_WALL,   // nothing lies beyond, so it stops every query whatever the mask
    BLOB_SIDE_PORTAL, // leads to `neighbour`, unless its contents (a gate, a grate, a thin wall) stop the query
    BLOB_SIDE_SKY,    // a ray leaves as a miss
} blob_side3_kind;

typedef struct blob_side3 {
    blob_range triangles;
    uint32_t neighbour; // a cell, or BLOB_NONE
    uint32_t twin;      // the neighbour's side that leads back, or BLOB_NONE
    uint32_t contents;
    uint8_t kind;
    uint8_t material; // what a wall is made of
    uint16_t seals;   // 1 for sky that is built as a wall is, such as a sky brush; 0 for the open sky
} blob_side3;

enum {
    BLOB_CELL3_FLAT = 1,    // no volume, or inside out: it holds no point, and queries pass straight through it
    BLOB_CELL3_TANGLED = 2, // no point of it sees all of its sides
};

typedef struct blob_cell3 {
    blob_range sides;
    uint32_t cub;      // its number in the source
    uint32_t contents; // what fills it, such as water
    uint32_t flags;
    float center[3]; // a point inside it
    float minimum[3];
    float maximum[3];
} blob_cell3;

// Within this distance of a cell's surface, a point counts as on it: 8 to 16 ulps of the cell's largest coordinate.
static inline float blob_cell3_tolerance(const blob_cell3 *cell)
{
    float magnitude = 0;
    for (int axis = 0; axis < 3; axis++) {
        magnitude = cell->maximum[axis] > magnitude ? cell->maximum[axis] : magnitude;
        magnitude = -cell->minimum[axis] > magnitude ? -cell->minimum[axis] : magnitude;
    }
    return magnitude * 0x1p-20F;
}

typedef struct blob_space3 {
    double volume;
    uint32_t source_vertex_count;
    uint32_t link_count;
    uint32_t portal_count;
    uint32_t component_count;
    float expected_crossings;
    uint32_t is_carved;
} blob_space3;

enum {
    BLOB_CUB_FLAT = 1,
    BLOB_CUB_INVERTED = 2,
    BLOB_CUB_CONCAVE = 4,
    BLOB_CUB_OVERLAPS = 8,
};

// `cubs_by_name` lists the cubs that have a name, in the order of its bytes and then of their numbers.
typedef struct blob_cub {
    blob_string name;
    blob_string trigger;
    blob_range cells;  // at least one
    uint32_t material; // what fills it, or BLOB_NONE
    uint32_t component;
    uint32_t flags;
    float volume;
} blob_cub;

// The locator is a grid over the level, whose crowded buckets are grids in turn. The first grid is the outermost.
enum {
    BLOB_BUCKET3_PLACES = 16,
    BLOB_LOCATOR3_DEPTH = 5,
    BLOB_LOCATOR3_MOST_SIZE = 1024,
};

typedef struct blob_grid3 {
    float origin[3];
    float scale[3]; // buckets for each unit
    uint32_t size[3];
    uint32_t first_bucket; // x varies fastest
} blob_grid3;

// A coordinate's place along a grid, in sixteenths of a bucket. It never decreases as the coordinate grows, so the
// places of a box's corners enclose those of all its points.
static inline uint32_t blob_grid3_place(const blob_grid3 *grid, int axis, float coordinate)
{
    float place = (coordinate - grid->origin[axis]) * grid->scale[axis] * BLOB_BUCKET3_PLACES;
    const float last = (float)(int32_t)(grid->size[axis] * BLOB_BUCKET3_PLACES - 1);
    place = place > 0 ? place : 0;
    return (uint32_t)(int32_t)(place < last ? place : last);
}

// With a count of BLOB_NONE, `first` is a grid. Otherwise it is a range of `candidates3`, of which the first that
// holds a point is taken. Where cubs overlap, the smallest comes first.
typedef blob_range blob_bucket3;

// `margins` has six fields of five bits: the places of the bucket that lie below the cell's box in x, those above it,
// and the same in y and z. The top bit of each is clear, so that one subtraction compares them all with a point's.
typedef struct blob_candidate3 {
    uint32_t cell;
    uint32_t margins;
} blob_candidate3;

static inline uint32_t blob_candidate3_margins(int axis, uint32_t first_place, uint32_t last_place)
{
    return (first_place | (BLOB_BUCKET3_PLACES - 1 - last_place) << 5) << (10 * axis);
}

// The margins of a point, from its places in the grid.
static inline uint32_t blob_point3_margins(uint32_t x, uint32_t y, uint32_t z)
{
    const uint32_t below = x % BLOB_BUCKET3_PLACES | y % BLOB_BUCKET3_PLACES << 10 | z % BLOB_BUCKET3_PLACES << 20;
    return below | (below ^ 0x00F03C0FU) << 5;
}

#define BLOB_CANDIDATE3_TOP_BITS 0x21084210U

static inline bool blob_candidate3_covers(blob_candidate3 candidate, uint32_t point_margins)
{
    const uint32_t left = (point_margins | BLOB_CANDIDATE3_TOP_BITS) - candidate.margins;
    return (left & BLOB_CANDIDATE3_TOP_BITS) == BLOB_CANDIDATE3_TOP_BITS;
}

// Rays are steered by hulls. Where a warped portal folds into a cell, its hull takes the other diagonal and so reaches
// into the neighbour; the cooker allows that only if nothing there could stop a ray. A cell that is not convex even so
// is rough: its hull is its box, and its facets decide.
enum {
    BLOB_LANES3 = 8,
};

// A point's height above plane i is x[i] * p.x + y[i] * p.y + z[i] * p.z - offset[i]. Normals are of unit length.
typedef struct blob_planes3 {
    float x[BLOB_LANES3];
    float y[BLOB_LANES3];
    float z[BLOB_LANES3];
    float offset[BLOB_LANES3];
} blob_planes3;

// What a ray meets as it leaves by a plane. A value below all these is the next cell, and nothing can bar the way.
#define BLOB_EXIT_SIDE 0x40000000U   // plus a side: a portal that a filter may block
#define BLOB_EXIT_FILLED 0x48000000U // plus a cell: a bare portal to it, but a filter may block what fills it
#define BLOB_EXIT_PANES 0x50000000U  // plus 8 times a record of panes, plus the first of its panes that is meant
#define BLOB_EXIT_FACETS 0x60000000U // plus the first of the facets that decide
#define BLOB_EXIT_SKY 0x70000000U
#define BLOB_EXIT_UNSURE 0x70000001U // only the true triangles can tell
#define BLOB_EXIT_WALL 0x80000000U   // plus a material

typedef enum blob_hull3_shape {
    BLOB_HULL_CONVEX,
    BLOB_HULL_ROUGH,
    BLOB_HULL_FLAT, // rough, and no ray may end in it
} blob_hull3_shape;

// The first hulls are those of the cells, in order. Planes face inward, and every point is far above a spare one. Cells
// may share a later hull, if each is far above the planes of the others.
typedef struct blob_hull3 {
    blob_planes3 planes;
    uint32_t exits[BLOB_LANES3];
    uint32_t more;     // a later hull with further planes of this cell, or 0
    uint32_t contents; // the cell's, if they can block; this and what follows are set only in its first hull
    float tolerance;   // the cell's
    uint32_t folds;    // a hull, or 0: a point below both of its planes 2n and 2n + 1 is in the cell of their exits
    uint32_t shape;
    uint32_t other_folds; // the planes of `folds` that belong to other cells
    uint32_t reserved[2];
} blob_hull3;

// Where several sides share a plane, or nearly so, it is divided into convex panes by planes that stand on it. One test
// of a point against seven such dividers picks one of up to eight panes, which may be divided further in another
// record. Small groups of panes share a record.
enum {
    BLOB_PANES3_DEPTH = 16, // records that one search may visit
};

typedef struct blob_panes3 {
    blob_planes3 dividers;
    uint32_t exits[BLOB_LANES3]; // none leads to facets
    uint64_t bounds;             // a byte for each pane, with a bit for each divider that bounds it
    uint64_t belows;             // likewise, for each divider that it is below
    uint64_t reserved[2];
} blob_panes3;

// Eight triangles. No point is above all the edges of a spare one, and no exit leads to further facets.
typedef struct blob_facets3 {
    blob_planes3 planes;
    blob_planes3 edges[3]; // they face the triangle's inside
    uint32_t exits[BLOB_LANES3];
    uint32_t more; // the next record if the list goes on there, or 0
    uint32_t reserved[7];
} blob_facets3;

// Eight boxes that between them hold every surface that could stop a ray, with a margin. A ray that misses them all
// needs no walk. A level has them only if many rays do, as under open sky.
typedef struct blob_obstacles3 {
    float centers[3][BLOB_LANES3];
    float halves[3][BLOB_LANES3]; // of their sizes
} blob_obstacles3;

#define BLOB_OBSTACLE3_MARGIN 0x1p-16F // of the level's largest coordinate: 16 of the largest tolerance

// A wall as its author drew it: a face, or a convex part of what is left of a face around its openings.
typedef struct blob_wall3 {
    blob_range corners; // in `wall_corners3`, which lists vertices, wound as the cub's triangles are
    uint32_t cub;
    uint32_t face; // counted within the cub
    uint32_t material;
    uint32_t gate;      // or BLOB_NONE
    uint32_t neighbour; // the cub behind a thin wall or a gate, or BLOB_NONE
} blob_wall3;

// Kinds 30 to 49, and 133. `cub_hulls` gives each cub a range of `cub_hull_triangles`, which are wound to face outward.
#define BLOB_SPACE3D_SECTIONS(X)                                                                                       \
    X(cells3, 30, blob_cell3, BLOB_HOT)                                                                                \
    X(sides3, 31, blob_side3, BLOB_PACKED)                                                                             \
    X(triangles3, 32, blob_triangle3, BLOB_HOT)                                                                        \
    X(vertices3, 33, blob_vertex3, BLOB_HOT)                                                                           \
    X(space3, 34, blob_space3, BLOB_HOT)                                                                               \
    X(cubs, 35, blob_cub, BLOB_PACKED)                                                                                 \
    X(cubs_by_name, 36, uint32_t, BLOB_PACKED)                                                                         \
    X(grids3, 37, blob_grid3, BLOB_HOT)                                                                                \
    X(buckets3, 38, blob_bucket3, BLOB_HOT)                                                                            \
    X(candidates3, 39, blob_candidate3, BLOB_HOT)                                                                      \
    X(hulls3, 40, blob_hull3, BLOB_HOT)                                                                                \
    X(facets3, 41, blob_facets3, BLOB_HOT)                                                                             \
    X(obstacles3, 48, blob_obstacles3, BLOB_HOT)                                                                       \
    X(panes3, 133, blob_panes3, BLOB_HOT)                                                                              \
    X(walls3, 44, blob_wall3, BLOB_COLD)                                                                               \
    X(wall_corners3, 45, uint32_t, BLOB_COLD)                                                                          \
    X(cub_hulls, 46, blob_range, BLOB_COLD)                                                                            \
    X(cub_hull_triangles, 47, blob_triangle3, BLOB_COLD)

#endif
