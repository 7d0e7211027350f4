// The plane as one agent sees it, which is all that the planar search knows of a level.
//
// A *room* is a convex piece with one cost. Its *portals* lead to rooms of the same cost, and its *sites* are the
// points in it where a path may turn. Rooms are filled in when a search first reaches them.
#ifndef CUBBY_RUNTIME_PATH_PLANE_CHART_H
#define CUBBY_RUNTIME_PATH_PLANE_CHART_H

#include "runtime/path/plane/pair.h"

typedef enum plane_site_kind {
    PLANE_SITE_MARK,     // no path turns here; it only tells how far away the end of a portal is
    PLANE_SITE_CORNER,   // a path turns here only to go round the obstacle between the two `sides`
    PLANE_SITE_FREE,     // a path may turn any way
    PLANE_SITE_CROSSING, // on a change of cost; its two `starts` are the cheaper room and the dearer
    PLANE_SITE_LINK,     // a free site at the end of a link
} plane_site_kind;

// The first two sites of a chart are the ends of the latest trip.
enum {
    PLANE_START,
    PLANE_GOAL,
    PLANE_FIRST_SITE,
};

typedef struct plane_site {
    cubby_vec2 point;
    uint32_t row; // of landmarks, for a place `row_distance` away; or CUBBY_NONE
    float row_distance;

    // What the search with this stamp found.
    uint32_t stamp;
    float least;    // the cost of the cheapest way here yet seen, whether or not a path could go on from it
    double cost;    // of the path here that `parent` gives; INFINITY if there is none
    float estimate; // no way from here to the goal is cheaper
    uint32_t parent;
    uint32_t parent_room; // in which the leg from the parent ends, or CUBBY_NONE for a link
    uint32_t offer_root;  // the latest offer, since a site on a portal is seen from both of its rooms
    float offer_cost;

    uint32_t first_start; // in `starts`: the rooms that a leg from here can begin in
    uint32_t start_count : 23;
    uint32_t is_delicate : 1; // a corner whose walls rounding could carry a walker through: they are thin or slanted
    uint32_t kind : 8;
    union {
        cubby_vec2 sides[2]; // of a corner, as unit vectors; free space turns left from the first to the second
        cubby_vec2 span[2];  // of a crossing: the stretch of its edge along which it may slide
        struct {
            uint32_t index;   // in `nav_links`
            uint32_t partner; // the site that it leads to, or CUBBY_NONE
            uint32_t next;    // for the chart's maker
            float length;
        } link;
    };
} plane_site;

enum {
    PLANE_PORTAL_FORWARD = 1,  // an agent can leave the room by it
    PLANE_PORTAL_BACKWARD = 2, // an agent can enter the room by it
    PLANE_PORTAL_DEAD_END = 4, // it is the only way into all that lies beyond
};

// The room is on its left.
typedef struct plane_portal {
    cubby_vec2 from;
    cubby_vec2 to;
    uint32_t room; // the one beyond
    uint32_t flags;
    uint32_t ends[2]; // sites in line with it, `gaps` before `from` and past `to`; CUBBY_NONE for both if it has none
    float gaps[2];
    float length;
    float least; // the cheapest way by which the latest flood entered the room here
} plane_portal;

typedef struct plane_member {
    cubby_vec2 point;
    uint32_t site;
} plane_member;

typedef struct plane_room {
    blob_range portals;
    blob_range members;  // the sites in it or on its boundary
    float cost;          // of each unit of length
    uint32_t goal_stamp; // that of the latest search whose goal it held
    uint32_t flood_stamp;
    uint32_t cell;
    bool is_filled;
    // For the chart's maker.
    uint32_t first_link;
    uint32_t vertices[BLOB_CELL2_EDGES];
} plane_room;

typedef struct plane_counts {
    uint32_t rooms;
    uint32_t portals;
    uint32_t sites;
    uint32_t members;
    uint32_t starts;
} plane_counts;

// The head of a chart. Its arrays follow it, so the memory may move.
typedef struct plane_store {
    plane_counts capacities;
    plane_counts counts;
    uint32_t stamp; // of the latest search
    uint32_t overflowed;
} plane_store;

typedef struct plane_chart {
    plane_store *store;
    plane_site *sites;
    plane_room *rooms;
    plane_portal *portals;
    plane_member *members;
    uint32_t *starts;
} plane_chart;

// A multiple of 8. The memory must be aligned to 8 bytes.
uint64_t cubbyi_chart_size(plane_counts capacities);
void cubbyi_init_chart(void *memory, plane_counts capacities);
plane_chart cubbyi_open_chart(void *memory);

// Takes the next record of an array. A full one gives the spare record at its end, so callers need not check: the
// search stops, and whoever began it makes a new chart.
static inline uint32_t chart_take(plane_store *store, uint32_t *count, uint32_t capacity)
{
    store->overflowed |= *count == capacity;
    return *count < capacity ? (*count)++ : capacity;
}

// Each adds a record with nothing in it but what is given.
uint32_t cubbyi_add_room(const plane_chart *chart, uint32_t cell, float cost);
uint32_t cubbyi_add_site(const plane_chart *chart, cubby_vec2 point, plane_site_kind kind);

// A room's portals and members, and a site's starts, must each be added in one run.
void cubbyi_add_portal(const plane_chart *chart, uint32_t room, const plane_portal *portal);
void cubbyi_add_member(const plane_chart *chart, uint32_t room, uint32_t site);
void cubbyi_add_start(const plane_chart *chart, uint32_t site, uint32_t room);

#endif
