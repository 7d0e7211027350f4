// The planner for agents that fly.
//
// A *window* is a convex part of a portal, anywhere on which the ball fits. The search goes from window to window with
// Lazy Theta* (Nash, Koenig and Tovey, 2010). The path is then pulled taut through its windows, and last of all each
// leg is bent round the edges that the ball would graze between two of them.
#ifndef CUBBY_RUNTIME_PATH_SPACE_AIR_H
#define CUBBY_RUNTIME_PATH_SPACE_AIR_H

#include "runtime/path/space/aim.h"

// As multiples of the radius. A window keeps the first from every wall, and one is found wherever a point has the
// second.
#define AIR_MARGIN 1.012
#define AIR_SURE_MARGIN 1.02

enum {
    AIR_MOST_BENDS = 96, // on one leg
};

typedef struct air_edge {
    cubby_vec3 from;
    cubby_vec3 along;  // of unit length
    cubby_vec3 inward; // of unit length
    float length;
} air_edge;

// Its edges follow it in the pool.
typedef struct air_window {
    cubby_vec3 normal; // into the first cell
    float offset;
    cubby_vec3 anchor; // its middle
    uint32_t edge_count;
    uint32_t cells[2];
    uint32_t nodes[2]; // the search's that leave each cell by it, if those point back here
} air_window;

// A way out of a cell. After a cell's exits comes an air_crossing for each pair of them, if there are not too many.
typedef struct air_exit {
    cubby_vec3 low; // the window's box
    cubby_vec3 high;
    uint32_t window;
    uint32_t cell; // the one beyond
} air_exit;

typedef enum air_node_kind {
    AIR_START,
    AIR_WINDOW,
    AIR_LINK,    // where it is entered
    AIR_ARRIVAL, // at its other end
    AIR_GOAL,
} air_node_kind;

// Where the way to a node last bends: at the node `node`, though perhaps at another point of its window.
typedef struct air_root {
    cubby_vec3 point;
    float cost;
    uint32_t node;
} air_root;

typedef enum air_node_state {
    AIR_OFFERED, // its point and its cost are guesses
    AIR_PRICED,
    AIR_SHUT,   // no way yet found into the cell before leads to it
    AIR_CLOSED, // its turn has come and gone
    AIR_EXPANDED,
} air_node_state;

// A way into a cell.
typedef struct air_node {
    space_place place;
    air_root root; // once a pinned node is expanded, itself
    float cost;    // up to `place`
    float key;
    const air_window *window; // or NULL
    uint32_t parent;
    uint32_t exit;    // its number in the parent's cell; for a link, its index in `link_ends`
    uint32_t entry;   // once expanded, its window's number in its own cell
    uint32_t sibling; // once expanded, the node that entered its cell before it
    uint32_t pins;    // where the cost changes, the next of the pinned nodes on its window
    uint8_t kind;
    uint8_t state;
    bool is_pinned; // the way bends at `place`, since costs change there or it has no window
} air_node;

// A point of a path, and what follows it.
typedef struct air_stop {
    space_place place;
    const air_window *window; // where it may slide, or NULL
    float cost;               // of each unit of the next leg
    uint32_t link;            // the link that leaves from it, or CUBBY_NONE
    bool is_bend;
} air_stop;

typedef struct air_stops {
    air_stop *items;
    uint32_t count;
    uint32_t capacity;
} air_stops;

typedef struct air_search {
    space_query *query;
    air_node *nodes;
    uint32_t node_count;
    uint32_t node_capacity;
    path_heap heap;
    uint32_t heap_capacity;
    uint32_t *link_nodes; // for each link end, its node, if that points back here
    uint32_t *cell_nodes; // for each cell, the latest node that entered it, if that points back here
    float room;           // of a place on a window
    air_stops corridor;
    air_stops spare;
    space_place goal; // its cell is CUBBY_NONE if the search floods all that it can reach
    space_aim aim;
    bool is_backward; // it takes links from their far ends
} air_search;

// The points of a way between two places, without the first.
typedef struct air_way {
    space_place places[AIR_MOST_BENDS];
    uint32_t count;
} air_way;

static inline const air_edge *window_edges(const air_window *window)
{
    return (const air_edge *)(const void *)(window + 1);
}

static inline double window_height(const air_window *window, triple point)
{
    return triple_dot(triple_from3(window->normal), point) - window->offset;
}

static inline air_exit *air_exit_at(const space_query *query, uint32_t offset)
{
    return (air_exit *)pool_item(query, offset);
}

static inline const air_window *air_window_at(const space_query *query, uint32_t offset)
{
    return (const air_window *)pool_item(query, offset);
}

// A place with room to spare.
static inline space_place air_place(const space_query *query, triple point, uint32_t cell)
{
    return (space_place){triple_to3(point), cell, query->agent->radius + query->agent->slop};
}

static inline space_place air_stop_anchor(const space_query *query, const air_stop *stop)
{
    return stop->window != NULL ? air_place(query, triple_from3(stop->window->anchor), stop->place.cell) : stop->place;
}

static inline double air_margin(const space_query *query)
{
    return AIR_MARGIN * query->agent->radius + query->nudge;
}

// air_windows.c

// The exits of a cell, which are drawn if they have not been.
const chart_stage *cubbyi_find_air_exits(space_query *query, uint32_t cell);

// The number of the exit of a cell that has this window, or CUBBY_NONE.
uint32_t cubbyi_find_window_exit(space_query *query, uint32_t cell, const air_window *window);

// Whether the ball can get across a cell, between the anchors of two of its exits.
bool cubbyi_can_cross_cell(space_query *query, uint32_t cell, uint32_t first, uint32_t second);

// Finds a point of a flat polygon where the ball has its margin, if there is one. The polygon must reach `cell`.
bool cubbyi_find_room(space_query *query, const convex_polygon *polygon, uint32_t cell, triple *point);

// air_aim.c

// Whether a segment goes through a window, and where it meets its plane.
bool cubbyi_passes_window(const air_window *window, triple from, triple to, double tolerance, triple *point);

// The point of a window by which the way from one point to another is shortest.
triple cubbyi_aim_through_window(const air_window *window, triple from, triple to);

// The same for one edge.
triple cubbyi_aim_at_edge(const air_edge *edge, triple from, triple to);

// air_legs.c

// Whether the ball fits at a place. It sets the place's room.
bool cubbyi_ball_fits(space_query *query, space_place *place);

// Pushes a place clear of the walls, if it can be.
bool cubbyi_push_ball_clear(space_query *query, space_place *place);

bool cubbyi_can_fly_straight(space_query *query, space_place from, space_place to);

// Adds to `way` the straight line between two places, bent round the edges that the ball would graze.
bool cubbyi_bend_leg(space_query *query, space_place from, space_place to, air_way *way);

// The same for two places of one cell, by way of its middle if need be.
bool cubbyi_fly_across_cell(space_query *query, uint32_t cell, space_place from, space_place to, air_way *way);

// air_search.c

void cubbyi_begin_air_search(air_search *search, space_query *query);

// Returns the node that reaches `search->goal`, or CUBBY_NONE.
uint32_t cubbyi_run_air_search(air_search *search, space_place start);

// Where the ball is at one end of a link.
bool cubbyi_find_air_link_place(space_query *query, uint32_t link, uint32_t end, space_place *place);

// Where the way to a node starts across its cell from, at worst: the anchor of its window, or its place.
space_place cubbyi_air_node_anchor(const space_query *query, const air_node *node);

// air_path.c

air_stop cubbyi_air_node_stop(const space_query *query, const air_node *node);

// Gives the way between two stops of one cell. It goes by their anchors if it must, which the search has shown to work.
bool cubbyi_fly_between_stops(space_query *query, const air_stop *from, const air_stop *to, air_way *way);

// Writes the path that ends at a node.
void cubbyi_write_air_path(air_search *search, uint32_t last, path_output *output);

// Whether a straight leg is clear, and meets nothing that costs more than 1.
bool cubbyi_can_fly_cheaply(space_query *query, space_place from, space_place to);

// air_pull.c

// Makes the search's corridor as short as it can be made by sliding its stops and changing its windows.
void cubbyi_pull_air_corridor(air_search *search);

// air_nearest.c

// Adds a node at the place nearest to `target` that a finished search can reach, and returns it.
uint32_t cubbyi_find_nearest_air_node(air_search *search, triple target);

// The cell is CUBBY_NONE if there is no place within `reach`.
space_place cubbyi_find_nearest_air(space_query *query, triple target, double reach);

// air_field.c

// Makes a field in `memory` from a finished search.
void cubbyi_store_air_field(air_search *search, void *memory, size_t size);
void cubbyi_follow_air_field(space_query *query, const void *memory, space_place here, cubby_spot3 *spot);

#endif
