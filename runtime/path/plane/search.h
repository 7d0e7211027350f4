// The planar search: A* over the sites of a chart, where any two that see each other are joined by a straight leg.
//
// The legs are not known beforehand. As in Polyanya (Cui, Harabor and Grastien, 2017), each site that is reached sends
// out *cones* of sight, which narrow from portal to portal and wait in the same heap as the sites. So a leg is looked
// for only if a path along it could still be the best.
#ifndef CUBBY_RUNTIME_PATH_PLANE_SEARCH_H
#define CUBBY_RUNTIME_PATH_PLANE_SEARCH_H

#include "runtime/path/heap.h"
#include "runtime/path/plane/aim.h"
#include "runtime/path/plane/chart.h"

// A cone that waits to enter a room, or a leg that waits to be taken.
typedef struct plane_task {
    union {
        cubby_vec2 first;   // a cone has a point on each bounding ray, and turns left by less than half a turn
        cubby_vec2 heading; // of a leg, with unit length
    };
    union {
        cubby_vec2 last;
        double cost; // at a leg's end
    };
    uint32_t root;   // the site that it comes from; in a task that is not in use, the next such
    uint32_t room;   // CUBBY_NONE for a link
    uint32_t behind; // the room before a cone's, or CUBBY_NONE in the root's own
    uint32_t site;   // where a leg ends, or CUBBY_NONE for a cone
    float key;
    bool is_whole;   // a cone of every direction
    bool is_checked; // a leg that the agent is known to fit along
    uint8_t grazing; // how a leg passes its corner, as plane_find_grazing() gives it; 0 if it may go on any way
} plane_task;

typedef struct plane_search plane_search;

// Gives a room its portals and members.
typedef void plane_filling(plane_search *search, uint32_t room);

// Whether the agent fits all along a leg that a point could take. The ends are in the order of the search, and `room`
// holds the second.
typedef bool plane_checking(plane_search *search, cubby_vec2 from, cubby_vec2 to, uint32_t room);

// Zero it, and set the fields down to `heap`.
struct plane_search {
    plane_chart chart;
    plane_filling *fill;
    plane_checking *check; // NULL if every leg that a cone finds will do
    void *context;         // for those two
    bool is_backward;      // it runs against the direction of travel
    float margin;          // how far rounding may have turned the sides of a corner, in radians; at least 1e-4
    float corner_reach;    // how far inside the corners' polygons an end of the trip may lie, along them; 0 for a point
    float least_link_cost; // so that a field's costs fall even at a teleport
    plane_task *tasks;
    uint32_t task_capacity; // of the heap too
    path_heap heap;

    // Optional, between cubbyi_aim_plane_search() and the first seed.
    float greed; // multiplies every estimate, and so bounds how much dearer than the best a path can be

    uint32_t stamp;
    uint32_t task_count;
    uint32_t free_task;
    uint32_t kept_tasks;  // after the heap was last weeded
    uint64_t steps_left;  // for a damaged level, whose rooms may lead round in circles
    const plane_aim *aim; // NULL in a flood
    bool overflowed;
};

// Readies a search with no goal: a flood, which reaches all that it can.
void cubbyi_begin_plane_search(plane_search *search);

// Gives it a goal, which lies in these rooms.
void cubbyi_aim_plane_search(plane_search *search, const plane_aim *aim, const uint32_t *rooms, uint32_t room_count);

// Starts from a site at no cost. PLANE_START takes its point and its rooms from the caller, and any other has its own.
void cubbyi_seed_plane_search(plane_search *search, cubby_vec2 point, const uint32_t *rooms, uint32_t room_count);
void cubbyi_seed_plane_site(plane_search *search, uint32_t site);

// Returns whether it reached the goal. Each site's `parent` then leads back to a seed, whose own is CUBBY_NONE.
bool cubbyi_run_plane_search(plane_search *search);

static inline bool plane_search_failed(const plane_search *search)
{
    return search->overflowed || search->chart.store->overflowed != 0;
}

// The cheapest way from a point into a finished flood.
typedef struct plane_entry {
    uint32_t site; // the first on that way, or CUBBY_NONE if there is none
    uint32_t room; // that holds it
    double cost;   // of the whole way
} plane_entry;

// Looks round from a point, which lies in these rooms, for the site by which it joins the chart's latest flood most
// cheaply. A site within `tolerance` counts as reached already. It only reads the chart. `is_backward` must be the
// opposite of the flood's.
plane_entry cubbyi_enter_plane_flood(plane_search *search, cubby_vec2 point, const uint32_t *rooms, uint32_t room_count,
                                     float tolerance);

#endif
