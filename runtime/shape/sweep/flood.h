// The one flood over the cells that a moving shape touches. Sweeps, overlaps, the nearest wall and the buckets of
// bodies differ only in what they do with the cells and faces that it finds.
#ifndef CUBBY_RUNTIME_SHAPE_SWEEP_FLOOD_H
#define CUBBY_RUNTIME_SHAPE_SWEEP_FLOOD_H

#include "runtime/core/blocking.h"
#include "runtime/shape/sweep/separation.h"

#include "cubby/sweep.h"

// Followed by the marks, which are all clear between queries, and then by room to queue every cell and one more.
struct cubby_scratch {
    uint32_t cell_capacity;
    uint32_t mark_words;
};

// What a mover meets besides the level's walls; see sweep.h.
typedef struct mover_rules mover_rules;

// A shape that follows a segment, in either dimension. Each point is one that a float can hold.
typedef struct shape_query {
    const cubby_level *level;
    const cubby_filter *filter;
    cubby_scratch *scratch;
    triple from;
    triple to;
    rounded_box shape;
    uint32_t cell; // that holds `from`
    uint32_t dimensions;
    bool sky_blocks;
    const mover_rules *mover; // NULL unless a mover asks
} shape_query;

static inline shape_query shape_query2(const cubby_level *level, const cubby_ray2 *path, cubby_shape2 shape,
                                       const cubby_filter *filter, cubby_scratch *scratch)
{
    const rounded_box box = {triple_from2(shape.half), shape.radius};
    return (shape_query){level, filter, scratch, triple_from2(path->from), triple_from2(path->to), box, path->cell,
                         2,     false,  NULL};
}

static inline shape_query shape_query3(const cubby_level *level, const cubby_ray3 *path, float radius,
                                       const cubby_filter *filter, cubby_scratch *scratch)
{
    const rounded_box ball = {{0, 0, 0}, radius};
    return (shape_query){level, filter, scratch, triple_from3(path->from), triple_from3(path->to), ball, path->cell,
                         3,     false,  NULL};
}

static inline shape_query shape_query3_of(const cubby_level *level, const cubby_ray3 *path, cubby_shape3 shape,
                                          const cubby_filter *filter, cubby_scratch *scratch)
{
    shape_query query = shape_query3(level, path, shape.radius, filter, scratch);
    query.shape.half = triple_from3(shape.half);
    return query;
}

// Half the least width of a query's shape.
static inline double shape_thickness(const shape_query *query)
{
    const triple half = query->shape.half;
    const double least = smaller_double(half.x, half.y);
    return query->shape.radius + (in_2d(query->dimensions) ? least : smaller_double(least, half.z));
}

// Checks everything that the caller gave, and gives a box of no width a little, so that it cannot slip down a seam.
cubby_status cubbyi_admit_shape_query(shape_query *query);

// The cell that holds a point, trying the query's own first.
uint32_t cubbyi_locate_for_shape(const shape_query *query, triple point);

// Whether a point is well inside a 3D cell that shares no space. Any number will do for the cell.
bool cubbyi_core_holds3(const cubby_level *level, uint32_t cell, triple point);

// What is at the query's start.
cubby_point_info cubbyi_test_shape_start(const shape_query *query);

// The ray from the query's start to a point. If the sky blocks the shape, it stops the ray too.
cubby_hit3 cubbyi_cast_shape_center(const shape_query *query, triple to);

static inline uint32_t flood_cell_count(const cubby_level *level)
{
    return in_2d(level->dimensions) ? level_cells2_count(level) : level_cells3_count(level);
}

static inline uint32_t flood_cell_contents(const cubby_level *level, uint32_t cell)
{
    if (in_3d(level->dimensions)) {
        return level_cells3(level)[cell].contents;
    }
    return level_cell2_styles(level)[level_cell2_style_indices(level)[cell]].contents;
}

// An edge of a 2D cell, or a triangle of a side of a 3D one.
typedef struct flood_face {
    wall_face geometry;
    query_blocker blocker;
    uint32_t contents; // what stands on the face itself
    uint32_t cell;
    uint32_t edge; // 2D only
} flood_face;

typedef enum flood_mode {
    FLOOD_MEET_WALLS,   // cross what does not block, and offer the rest to `meet`
    FLOOD_MEET_ALL,     // offer every face to `meet`
    FLOOD_MEET_NOTHING, // cross every face that leads somewhere, whatever stands on it
    FLOOD_MEET_EDGES,   // 2D: offer every edge that is not plainly free to `meet`, with no geometry
} flood_mode;

// What the flood's tests in single precision may be out by, as a part of the lengths in them.
#define FLOOD_ROUNDING (8 * FLT_EPSILON)

// The volume that the shape sweeps, as a segment and the box that follows it.
typedef struct flood_corridor {
    float middle[3];
    float half_motion[3];
    float reach[3];    // of the shape from its centre, with room for rounding
    float extent[3];   // of the whole corridor from its middle
    float half_length; // 2D: of the motion
    float breadth;     // 2D: the shape's reach across the motion, times `half_length`
    float ball_radius; // 3D: of a sphere that holds the shape, with room for rounding
    float half[3];     // 3D: of the shape's box
    float radius;      // 3D: that the box is grown by, with room for rounding
} flood_corridor;

typedef struct cell_flood cell_flood;

// Is shown each face that the shape may touch, and returns whether the flood goes on through it.
typedef bool flood_meeting(cell_flood *flood, const flood_face *face);

// Is shown each cell before its faces, and returns whether the flood goes on at all.
typedef bool flood_entering(cell_flood *flood, uint32_t cell);

struct cell_flood {
    const shape_query *query;
    query_filter filter;
    flood_mode mode;
    flood_meeting *meet;
    flood_entering *enter; // NULL at first
    void *state;           // for those two
    triple motion;
    double limit;    // the fraction of the motion beyond which nothing matters
    double radius;   // the shape's, unless it has been narrowed
    double rounding; // more than rounding to floats can move a point of the corridor
    flood_corridor corridor;
    uint32_t *marks; // a bit for each cell; the words after those are free for the flood's user
    uint32_t *cells; // all that were reached, in order; they outlast cubbyi_end_flood()
    uint32_t count;
    uint32_t end_cell;     // 2D: the last that seemed to hold the corridor's end
    bool needs_only_walls; // false at first; 3D: which cells are reached does not matter, so it may take short cuts
    bool is_under_sky;     // the shape may reach a side that opens to it
};

// Starts from the query's cell, which must be one of the level's.
void cubbyi_begin_flood(cell_flood *flood, const shape_query *query, flood_mode mode, flood_meeting *meet, void *state);

// Leaves out from now on whatever lies beyond a fraction of the motion, or beyond a smaller radius.
void cubbyi_narrow_flood(cell_flood *flood, double limit, double radius);

// Enters each cell in turn, meets its faces, and queues the cells beyond. It may take in a few that the shape just
// misses, but none that shares its space with another.
void cubbyi_spread_flood2(cell_flood *flood);
void cubbyi_spread_flood3(cell_flood *flood);

// Clears the marks of the cells.
void cubbyi_end_flood(cell_flood *flood);

static inline void spread_flood(cell_flood *flood)
{
    (in_2d(flood->query->dimensions) ? cubbyi_spread_flood2 : cubbyi_spread_flood3)(flood);
}

static inline bool flood_is_marked(const cell_flood *flood, size_t mark)
{
    return ((flood->marks[mark / 32] >> (mark % 32)) & 1U) != 0;
}

// Each cell is queued once at most, which is what ends every flood. No processor could predict a branch on the mark, so
// the cell is always written, and counted only if it is new.
static inline void flood_reach_cell(cell_flood *flood, uint32_t cell)
{
    const uint32_t count = flood->count;
    const uint32_t word = flood->marks[cell / 32];
    flood->cells[count] = cell;
    flood->marks[cell / 32] = word | 1U << (cell % 32);
    flood->count = count + ((~word >> (cell % 32)) & 1U);
}

#endif
