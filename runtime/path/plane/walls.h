// The walls near a place in 2D, and what they leave free for a body. All of it rests on the sweeps' cell flood.
#ifndef CUBBY_RUNTIME_PATH_PLANE_WALLS_H
#define CUBBY_RUNTIME_PATH_PLANE_WALLS_H

#include "runtime/path/plane/query.h"
#include "runtime/shape/sweep/flood.h"
#include "runtime/space2d/corner2.h"

enum {
    PLANE_MOST_SPANS = 64,
};

typedef enum plane_edge {
    PLANE_OPEN,
    PLANE_WALL,
    PLANE_ONE_WAY, // it stops an agent on this side
} plane_edge;

// Parts of a segment, as rising fractions of its length.
typedef struct plane_spans {
    uint32_t count;
    double starts[PLANE_MOST_SPANS];
    double ends[PLANE_MOST_SPANS];
} plane_spans;

static inline uint32_t plane_neighbour(const cubby_level *level, uint32_t cell, uint32_t edge)
{
    return blob_exit2_cell(level_cells2(level)[cell].exits[edge]);
}

static inline bool plane_cell_is_free(const plane_query *query, uint32_t cell)
{
    return !cell2_is_outside(query->level, cell) && !cell2_blocks(query->level, cell, &query->agent->filter);
}

static inline float plane_cell_cost(const plane_query *query, uint32_t cell)
{
    return cubbyi_contents_cost(query->level, query->agent, cell2_style(query->level, cell)->contents);
}

// What the agent meets in leaving a free cell by an edge. The border of the extent is a wall.
plane_edge cubbyi_classify_edge(const plane_query *query, uint32_t cell, uint32_t edge);

// The ways in which it can cross an edge of a free cell, as PLANE_PORTAL_FORWARD and PLANE_PORTAL_BACKWARD.
uint32_t cubbyi_find_passings(const plane_query *query, uint32_t cell, uint32_t edge);

// A disc that follows a segment, and what to do with the edges and cells that it meets.
typedef struct plane_flood {
    cubby_ray2 path; // its cell may hold either end
    double radius;
    flood_meeting *meet;
    flood_entering *enter;
    void *state;
} plane_flood;

// Returns a cell that it reached at the end of the path.
uint32_t cubbyi_flood_leg(const plane_query *query, const plane_flood *given);

static inline bool plane_flood_goes_on(const flood_face *face)
{
    return !face->blocker.blocks || face->blocker.one_way;
}

// Fills `query->walls` with at least those that a body in a free cell could touch, or those within a radius of a leg.
void cubbyi_gather_walls_round_cell(plane_query *query, uint32_t cell);
void cubbyi_gather_walls_round_leg(plane_query *query, cubby_ray2 leg, double radius);

// These two consult the gathered walls. A body may overlap a one-way edge, so those do not count.
bool cubbyi_walls_leave_room(const plane_query *query, cubby_vec2 point, double radius);
void cubbyi_cut_spans(const plane_query *query, cubby_vec2 from, cubby_vec2 to, double radius, plane_spans *spans);

static inline void plane_begin_spans(plane_spans *spans)
{
    spans->count = 1;
    spans->starts[0] = 0;
    spans->ends[0] = 1;
}

// Whether the agent can take a leg between two places where it fits. The leg's cell is a hint.
bool cubbyi_leg_is_free(const plane_query *query, const cubby_ray2 *leg);
plane_checking cubbyi_check_search_leg;

// The cost of a free leg, whatever it crosses. Along an edge it is that of the cheaper side. `cell` holds either end.
double cubbyi_price_leg(const plane_query *query, cubby_vec2 from, cubby_vec2 to, uint32_t cell);

#endif
