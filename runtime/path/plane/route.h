// Whole searches of a 2D level: from one point to another, and outward from one to everywhere.
#ifndef CUBBY_RUNTIME_PATH_PLANE_ROUTE_H
#define CUBBY_RUNTIME_PATH_PLANE_ROUTE_H

#include "runtime/path/output.h"
#include "runtime/path/plane/rooms.h"

typedef enum plane_outcome {
    PLANE_NO_PATH,
    PLANE_FOUND,
    PLANE_UNDECIDED,
} plane_outcome;

enum {
    PLANE_MOST_COARSENESS = 256,
};

// The trip's cells must be admitted ones.
plane_outcome cubbyi_find_route(plane_query *query, const cubby_trip2 *trip, path_output *output);

// taut/trip.c. The same without regard to costs, and many times as fast. It may leave a body's trip undecided.
plane_outcome cubbyi_find_taut_route(plane_query *query, const cubby_trip2 *trip, path_output *output);
uint64_t cubbyi_taut_memory_size(const cubby_level *level);

static inline void plane_restart_output(path_output *output)
{
    output->count = 0;
    output->length = 0;
    output->cost = 0;
}

// Floods the query's chart, from an admitted point. Returns false if there was no room.
bool cubbyi_flood_rooms(plane_query *query, cubby_vec2 point, uint32_t cell);

// The cheapest way between an admitted point and the start of that flood.
plane_entry cubbyi_join_flood(plane_query *query, cubby_vec2 point, uint32_t cell, float tolerance);

// aim.c. The best estimates that hold for the agent. `query->places` must list the cells that hold the goal.
plane_aim cubbyi_take_aim(plane_query *query, cubby_vec2 goal, uint32_t cell_count);

// polish.c. Slides the crossings of the path that a search found to where they cost least.
void cubbyi_slide_crossings(plane_query *query);

// The next site of that path, once cubbyi_find_route() has threaded it from the start.
static inline uint32_t plane_next_site(const plane_site *site)
{
    return site->offer_root;
}

// by_tables.c. Whether the path tables answered, with a path or with none.
bool cubbyi_try_path_tables(plane_query *query, void *scratch, const cubby_trip2 *trip, path_output *output);

#endif
