// The planner for agents that fly.
//
// The search goes from window to window with Lazy Theta* (Nash, Koenig and Tovey, 2010), steered by the
// cooked landmarks. The path is then pulled taut through its windows, and last of all each leg is bent round the edges
// that the ball would graze between two of them.
//
// A cell is convex, so a ball that fits two of its windows nearly always gets from one to the other. A search takes
// that on trust, and the legs of its path are the proof. Only where one of those fails is a *careful* search needed,
// which proves each crossing before it takes it.
#ifndef CUBBY_RUNTIME_PATH_SPACE_AIR_H
#define CUBBY_RUNTIME_PATH_SPACE_AIR_H

#include "runtime/path/space/aim.h"
#include "runtime/path/space/window.h"

// As multiples of the radius. A window keeps the first from every wall, and one is found wherever a point has the
// second.
#define AIR_MARGIN 1.012
#define AIR_SURE_MARGIN 1.02

enum {
    AIR_MOST_BENDS = 96, // on one leg
};

// A flat part of a side that a flyer's filter lets it through.
typedef struct air_portal {
    convex_polygon polygon;
    uint32_t side; // of the first cell
    uint32_t cells[2];
} air_portal;

// Windows in the pool, each of which names the one before it.
typedef struct air_window_list {
    uint32_t last;
    uint32_t count;
} air_window_list;

// Eight ways out of a cell. Its place in the pool is a multiple of 8.
typedef struct air_exits {
    window_boxes boxes;
    uint32_t windows[LANES_COUNT];
    uint32_t cells[LANES_COUNT]; // beyond
    // The rest belongs to the search, once it has entered the cell.
    float keys[LANES_COUNT];       // what an offer must beat
    float bounds[LANES_COUNT];     // on the way on to the goal
    uint32_t parents[LANES_COUNT]; // that made the best offer
    uint32_t tried[LANES_COUNT];   // the latest way into the cell when the exit was last priced
    uint32_t nodes[LANES_COUNT];   // the latest that leaves by it
    uint32_t pins[LANES_COUNT];    // the latest of the pinned nodes on it
} air_exits;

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
    AIR_PRICED,
    AIR_CLOSED, // its turn has come and gone, or another has taken its place
    AIR_EXPANDED,
} air_node_state;

// A way into a cell.
typedef struct air_node {
    space_place place;
    air_root root; // once a pinned node is expanded, itself
    float cost;    // up to `place`
    float key;
    float bound; // the landmarks', on the way on to the goal
    uint32_t parent;
    const air_window *window; // or NULL
    uint32_t exit;            // its number in the parent's cell; for a link, its index in `link_ends`
    uint32_t entry;           // once expanded, its window's number in its own cell
    uint32_t sibling;         // once expanded, the node that entered its cell before it
    uint32_t pins;            // where the cost changes, the next of the pinned nodes on its window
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
    bool is_firm; // its corner could not be cut
} air_stop;

typedef struct air_stops {
    air_stop *items;
    uint32_t count;
    uint32_t capacity;
} air_stops;

typedef struct air_search {
    space_query *query;
    const window_kernels *kernels;
    air_node *nodes;
    uint32_t node_count;
    uint32_t node_capacity;
    path_heap heap;
    uint32_t heap_capacity;
    uint32_t *link_nodes; // for each link end, its node, if that points back here
    uint32_t *cell_nodes; // for each cell, the latest node that entered it, if that points back here
    float room;           // of a place on a window
    float nudge;
    air_stops corridor;
    air_stops spare;
    space_place goal; // its cell is CUBBY_NONE if the search floods all that it can reach
    space_aim aim;
    bool is_backward; // it takes links from their far ends

    bool takes_all_links; // from either end
    bool is_careful;
} air_search;

// The points of a way between two places, without the first.
typedef struct air_way {
    space_place places[AIR_MOST_BENDS];
    cubby_vec3 pivots[AIR_MOST_BENDS][2]; // the ends of the edge that each bends round, or twice its own point
    uint32_t count;
} air_way;

// The eight that hold a cell's exit of this number.
static inline air_exits *air_exits_at(const space_query *query, const chart_stage *stage, uint32_t number)
{
    return (air_exits *)pool_item(query, stage->first) + number / LANES_COUNT;
}

static inline const air_window *air_window_at(const space_query *query, uint32_t offset)
{
    return (const air_window *)pool_item(query, offset);
}

static inline const air_window *air_exit_window(const space_query *query, const chart_stage *stage, uint32_t number)
{
    return air_window_at(query, air_exits_at(query, stage, number)->windows[number % LANES_COUNT]);
}

// The point of a window by which the way from one point to another is shortest.
static inline cubby_vec3 air_best_point(const window_kernels *kernels, const air_window *window, cubby_vec3 from,
                                        cubby_vec3 to)
{
    cubby_vec3 point;
    kernels->aim(window, &from, &to, 0, &point);
    return point;
}

// The same for one of its edges.
static inline cubby_vec3 air_best_on_edge(const window_kernels *kernels, const air_window *window, uint32_t edge,
                                          cubby_vec3 from, cubby_vec3 to)
{
    cubby_vec3 point;
    kernels->aim(window, &from, &to, 2U << edge, &point);
    return point;
}

// A place with room to spare. Even a point keeps a hair from walls, so that it can stop anywhere on a leg.
static inline space_place air_place(const space_query *query, cubby_vec3 point, uint32_t cell)
{
    return (space_place){point, cell,
                         query->agent->radius + (query->agent->radius > 0 ? 1.0F : 4.0F) * query->agent->slop};
}

static inline space_place air_stop_anchor(const space_query *query, const air_stop *stop)
{
    return stop->window != NULL ? air_place(query, stop->window->anchor, stop->place.cell) : stop->place;
}

static inline void air_extend_way(air_way *way, space_place place)
{
    way->pivots[way->count][0] = place.point;
    way->pivots[way->count][1] = place.point;
    way->places[way->count++] = place;
}

static inline double air_margin(const space_query *query)
{
    return AIR_MARGIN * query->agent->radius + query->nudge;
}

// air_chart.c

void cubbyi_list_window(space_query *query, air_window_list *list, uint32_t offset);
void cubbyi_draw_air_exits(space_query *query, uint32_t cell);

// The exits of a cell, which are drawn if they have not been.
static inline const chart_stage *air_find_exits(space_query *query, uint32_t cell)
{
    if (query->chart[cell].exits.first == 0) {
        cubbyi_draw_air_exits(query, cell);
    }
    return &query->chart[cell].exits;
}

// The number of the exit of a cell that has this window.
static inline uint32_t air_find_window_exit(space_query *query, uint32_t cell, const air_window *window)
{
    air_find_exits(query, cell);
    return window->exits[window->cells[0] != cell];
}

// Whether the ball can get across a cell, between the anchors of two of its exits.
bool cubbyi_can_cross_cell(space_query *query, uint32_t cell, uint32_t first, uint32_t second);

// air_room.c

// Adds a portal's windows to the pool and to a list. It uses up the portal's polygon.
void cubbyi_draw_windows(space_query *query, air_portal *portal, air_window_list *list);

// Finds a point of a flat polygon where the ball has its margin, if there is one. The polygon must reach `cell`.
bool cubbyi_find_room(space_query *query, const convex_polygon *polygon, uint32_t cell, triple *point);

// air_legs.c

// Whether the ball fits at a place. It sets the place's room.
bool cubbyi_ball_fits(space_query *query, space_place *place);

// Pushes a place clear of the walls, if it can be.
bool cubbyi_push_ball_clear(space_query *query, space_place *place);

bool cubbyi_can_fly_straight(space_query *query, space_place from, space_place to);

// Whether a ball that goes from one point to another comes within its radius of an edge.
bool cubbyi_grazes_edge(const space_query *query, cubby_vec3 from, cubby_vec3 to, const cubby_vec3 edge[2]);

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

// Writes the path that ends at a node. Returns false if the ball cannot get across one of its cells.
bool cubbyi_write_air_path(air_search *search, uint32_t last, path_output *output);

// Finds a path to the search's goal, and writes it unless `output` is NULL. Returns false if there is none.
bool cubbyi_find_air_path(air_search *search, space_place start, path_output *output);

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
