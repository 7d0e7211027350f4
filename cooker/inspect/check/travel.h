// The runtime's path queries for one agent, in either dimension.
#ifndef CUBBY_COOKER_INSPECT_CHECK_TRAVEL_H
#define CUBBY_COOKER_INSPECT_CHECK_TRAVEL_H

#include "cooker/base/numbers.h"
#include "cooker/inspect/check/check.h"

// The memory of a planner, which the levels of a game take turns to use.
typedef struct travel_planner {
    void *memory;
    size_t size;
    const cubby_level *level; // that it is set up for
    cubby_planner *planner;
} travel_planner;

typedef struct traveller {
    cook_context *cook;
    const cubby_level *level;
    uint32_t dimensions;
    travel_planner *planner;
    cubby_scratch *scratch;
    cubby_path_options options;
} traveller;

typedef struct travel_spot {
    cubby_vec3 point;
    uint32_t cell;
} travel_spot;

// In rising order. A query that fails proves nothing either way.
typedef enum reach_verdict {
    REACH_IMPOSSIBLE,
    REACH_UNPROVED,
    REACH_PROVED,
} reach_verdict;

// Everywhere that a spot leads to, or everywhere that leads to it.
typedef struct travel_flood {
    void *memory; // for cook_free()
    const cubby_field *field;
    travel_spot origin;
    bool is_outward;
} travel_flood;

// A point that flies, with the gates as they were cooked.
traveller cook_travel_begin(cook_context *cook, const cubby_level *level);

// A new state of the gates: as they were cooked, or all open.
cubby_gates *cook_travel_make_gates(const traveller *agent, bool all_open);

cubby_point_info cook_travel_test_point(const traveller *agent, travel_spot spot);

// Moves a free point to the nearest place in sight where the agent fits, if that is within its own size.
reach_verdict cook_travel_try_fit(const traveller *agent, travel_spot *spot);
bool cook_travel_fit(const traveller *agent, travel_spot *spot);

// Whether a point is too far from anywhere that a walker can stand for it to get at, even with a jump.
bool cook_travel_is_out_of_reach(const traveller *agent, travel_spot spot);

// The gates that lie flat, and so are floors while they are closed. Each may come more than once.
cook_indices cook_travel_find_trapdoors(const traveller *agent);

bool cook_travel_reaches(const traveller *agent, travel_spot from, travel_spot to);

// The agent must fit at the origin, and at the spots that are asked about.
travel_flood cook_travel_flood(const traveller *agent, travel_spot origin, bool is_outward);
reach_verdict cook_travel_flood_holds(const traveller *agent, const travel_flood *flood, travel_spot spot);

// The points of a path, or of the way that leads nearest to `to`. `path` may be NULL.
check_points cook_travel_route(const traveller *agent, travel_spot from, travel_spot to, cubby_path *path);

cubby_hit3 cook_travel_raycast(const traveller *agent, travel_spot from, cubby_vec3 to);

cubby_nearest3 cook_travel_nearest_wall(const traveller *agent, travel_spot spot, float reach);

double cook_travel_distance(cubby_vec3 from, cubby_vec3 to);

#endif
