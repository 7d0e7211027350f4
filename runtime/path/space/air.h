// The planner for agents that fly.
//
// An A* goes from window to window, steered by the cooked landmarks. Like Theta* (Nash, Daniel, Koenig and Felner,
// 2007) it prices each by a straight line from where the way last bends. Each bend then slides to its best point, and
// each leg is cast or swept. One that is stopped gets a bend at the window that it misses, or round the edge that the
// ball would graze.
//
// Where the cooked clearances say that the ball has room, the search reads no triangle. In a tight place the windows
// are found from the walls, and a crossing between two of them is measured before it is taken. Both are kept in the
// chart.
#ifndef CUBBY_RUNTIME_PATH_SPACE_AIR_H
#define CUBBY_RUNTIME_PATH_SPACE_AIR_H

#include "runtime/core/vector/lanes.h"
#include "runtime/path/space/aim.h"
#include "runtime/path/space/window.h"

// As multiples of the radius. A window keeps the first from walls, and one is found wherever a point has the second.
#define AIR_MARGIN 1.012
#define AIR_SURE_MARGIN 1.02

// In nudges: within the first two bends are as one, and a cell as thin as the second may have no room for a point.
#define AIR_HAIRS 64
#define AIR_SLIVER 2

enum {
    AIR_MOST_TURNS = 48, // on a way across one cell
};

// Windows in the pool, each of which names the one before it.
typedef struct air_window_list {
    uint32_t last;
    uint32_t count;
} air_window_list;

// A side that a flyer's filter lets it through, and the list that gets its windows.
typedef struct air_portal {
    uint32_t side; // of the first cell
    uint32_t cells[2];
    air_window_list *list;
} air_portal;

// The limits of blob_landmarks3 for eight cells. Each word holds four.
typedef struct air_landmarks {
    uint32_t rows[sizeof(blob_landmarks3) / 4][LANES_COUNT];
} air_landmarks;

// Eight ways out of a cell, one in each lane. Its size is a multiple of the pool's unit.
typedef struct air_exits {
    float frames[WINDOW_FRAME_FLOATS][LANES_COUNT];
    uint32_t windows[LANES_COUNT]; // 0 in a spare lane
    uint32_t cells[LANES_COUNT];   // beyond
    air_landmarks landmarks;       // of those
} air_exits;

// The best offer that a search has for each of eight exits.
typedef struct air_offers {
    float keys[LANES_COUNT];   // FLT_MAX if there is none, or once it is taken
    float limits[LANES_COUNT]; // that a further offer must beat
    float bounds[LANES_COUNT]; // the landmarks', on the way on to the goal
    float beyond[LANES_COUNT]; // the same for the cell that each leads to
    float points[3][LANES_COUNT];
    float costs[LANES_COUNT];
    float roots[3][LANES_COUNT];
    float root_costs[LANES_COUNT];
    uint32_t parents[LANES_COUNT];
    const air_exits *exits;
    float least;     // of the keys, when an offer was last taken
    float queued;    // the key under which they stand in the heap, or FLT_MAX
    uint32_t proved; // a bit for each offer whose crossing has been measured
} air_offers;

// A way into a cell. From its root it runs through the window before, where it may still bend, to its own.
typedef struct air_node {
    const air_window *before;
    const air_window *window;
    cubby_vec3 point; // on the window's frame
    float cost;
    cubby_vec3 root;
    float root_cost;
    float prices[3];  // of each unit: up to the window before, up to its own, and beyond
    uint32_t cell;    // CUBBY_NONE where it comes to the goal or to a link
    uint32_t sibling; // the node that entered its cell before it, or CUBBY_NONE
    uint32_t parent;
    uint32_t offers;  // the first of its cell's
    bool is_heading;  // for the goal or a teleport, since the landmarks know of no longer way
    bool sees_center; // of its cell, from its window
    bool is_hindered; // walls were in the way of one of its offers
} air_node;

// A window of a path, and what follows it.
typedef struct air_stop {
    const air_window *window;
    cubby_vec3 point;
    uint32_t cell;   // of the next leg
    float price;     // of each unit of that leg
    uint32_t link;   // that leaves from it, or CUBBY_NONE
    uint32_t count;  // of the way's points, before the leg that ends here
    uint32_t missed; // a bit for each edge that the way would pass beyond, if it did not bend here
    bool is_bend;
    bool is_fixed; // at its anchor
} air_stop;

typedef struct air_turn {
    space_place place;
    float price;    // of each unit of the leg that ends here
    uint32_t link;  // that leaves from it, or CUBBY_NONE
    bool is_needed; // to get round a wall
} air_turn;

// Points with clear legs between them.
typedef struct air_way {
    air_turn *turns;
    uint32_t count;
    uint32_t capacity;
    float price; // that the next turns get
} air_way;

typedef struct air_search {
    space_query *query;
    air_node *nodes;
    uint32_t node_count;
    uint32_t node_capacity;
    air_offers *offers; // the first are for `arrival`
    uint32_t offer_count;
    uint32_t offer_capacity;
    path_heap heap; // of offers
    uint32_t heap_capacity;
    path_heap_entry lead; // the best of the latest offers, which is kept out of the heap; its key is FLT_MAX if none
    uint32_t *cell_nodes; // for each cell, the latest node that entered it, if that points back here
    air_stop *stops;
    uint32_t stop_count;
    uint32_t stop_capacity;
    air_way way;
    float greed;      // by which estimates are raised
    float least_gain; // for which a cell is entered again, as a share of the whole way
    float cost;       // that it expects of the way
    space_place start;
    space_place goal; // its cell is CUBBY_NONE if the search floods all that it can reach
    air_window ends[2];
    air_exits arrival; // its first lane is the goal
    space_aim aim;
    air_landmarks landmarks; // the aim's, in every lane
    cubby_vec3 heading;      // of the node in hand: the goal, or a teleport
    bool has_one_price;      // nothing on the way by its stops costs more than 1
    bool is_careful;         // it has no greed, and measures tight places exactly
    bool is_backward;        // it takes links from their far ends
    bool takes_long_links;   // all but teleports, from either end
} air_search;

// The eight that hold a cell's exit of this number.
static inline air_exits *air_exits_at(const space_query *query, const chart_stage *stage, uint32_t number)
{
    return (air_exits *)pool_item(query, stage->first) + number / LANES_COUNT;
}

static inline air_window *air_window_at(const space_query *query, uint32_t offset)
{
    return (air_window *)pool_item(query, offset);
}

static inline air_window *air_exit_window(const space_query *query, const chart_stage *stage, uint32_t number)
{
    return air_window_at(query, air_exits_at(query, stage, number)->windows[number % LANES_COUNT]);
}

static inline void air_set_landmarks(air_landmarks *landmarks, uint32_t lane, const blob_landmarks3 *record)
{
    LANES_UNROLLED
    for (size_t row = 0; row < sizeof *record / 4; row++) {
        memcpy(&landmarks->rows[row][lane], &record->limits[4 * row], 4);
    }
}

// Which of its two cells this is to a window.
static inline int air_side_of(const air_window *window, uint32_t cell)
{
    return window->cells[0] != cell;
}

// A place with room to spare. Even a point keeps a hair from walls, so that it can stop anywhere on a leg.
static inline space_place air_place(const space_query *query, cubby_vec3 point, uint32_t cell)
{
    return (space_place){point, cell,
                         query->agent->radius + (query->agent->radius > 0 ? 1.0F : 4.0F) * query->agent->slop};
}

static inline space_place air_anchor(const air_window *window, uint32_t cell)
{
    return (space_place){window->anchor, cell, window->room};
}

static inline space_place air_cell_center(const space_query *query, uint32_t cell)
{
    return air_place(query, triple_to3(triple_from_floats(level_cells3(query->level)[cell].center)), cell);
}

static inline double air_margin(const space_query *query)
{
    return AIR_MARGIN * query->agent->radius + query->nudge;
}

// The last stop is a bend.
static inline air_stop *air_next_bend(air_stop *stop)
{
    do {
        stop++;
    } while (!stop->is_bend);
    return stop;
}

// air_chart.c

// Adds a window to the pool and to its portal's list. Returns NULL if the pool is full.
air_window *cubbyi_add_window(space_query *query, const air_portal *portal, const convex_polygon *polygon);

void cubbyi_make_end_window(air_window *window, space_place place);
void cubbyi_set_air_exit(air_exits *exits, uint32_t lane, const window_frame *frame);
void cubbyi_draw_air_exits(space_query *query, uint32_t cell);

// The exits of a cell, which are drawn if they have not been.
static inline const chart_stage *air_find_exits(space_query *query, uint32_t cell)
{
    if (query->chart[cell].exits.first == 0) {
        cubbyi_draw_air_exits(query, cell);
    }
    return &query->chart[cell].exits;
}

// Where the ball is at one end of a link.
bool cubbyi_find_air_link_place(space_query *query, const blob_link_end *end, space_place *place);

// Whether the cooked clearances show that the ball gets across a cell between two windows, by way of its centre.
static inline bool air_is_plain_crossing(const air_window *from, const air_window *to, uint32_t cell)
{
    return from->sees_center[air_side_of(from, cell)] && to->sees_center[air_side_of(to, cell)];
}

// How far the ball must go out of its way between the anchors of two windows of a cell; FLT_MAX if it cannot get there.
float cubbyi_measure_crossing(space_query *query, const air_window *from, const air_window *to, uint32_t cell);

// Extends a way that ends at the anchor of one window to that of the other.
bool cubbyi_cross_cell(space_query *query, const air_window *from, const air_window *to, uint32_t cell, air_way *way);

// A point that touches a wall may be in a cell too thin for windows. This gives it one beside that instead.
void cubbyi_leave_sliver(space_query *query, space_place *end);

// air_room.c

// Shows `visit` the walls that may be within `reach` of a polygon, which must touch `cell`.
void cubbyi_survey_polygon(space_query *query, const convex_polygon *polygon, uint32_t cell, double reach,
                           space_wall_visit *visit, void *state);

// Finds from the walls where a ball has room on a flat part of a portal, and adds those windows.
void cubbyi_draw_windows(space_query *query, const air_portal *portal, const convex_polygon *polygon);

// Finds a point of a flat polygon where the ball has its margin, if there is one. The polygon must reach `cell`.
bool cubbyi_find_room(space_query *query, const convex_polygon *polygon, uint32_t cell, triple *point);

// air_legs.c

// How near a leg that does not go through a wall comes to it, up to `most`.
double cubbyi_measure_leg_to_wall(const wall_face *wall, triple from, triple to, double most);

// Whether the ball fits at a place. It sets the place's room.
bool cubbyi_ball_fits(space_query *query, space_place *place);

// Pushes a place clear of the walls, if it can be.
bool cubbyi_push_ball_clear(space_query *query, space_place *place);

// A place near a point of a window, on the way to its anchor, where the ball fits. It is a hair off the window, on the
// side of one of its cells.
space_place cubbyi_settle_on_window(space_query *query, const air_window *window, cubby_vec3 point, int side);

// Whether a ray gets to a point where the ball has a little room to spare.
bool cubbyi_reach_room(space_query *query, space_place from, triple point, space_place *place);

bool cubbyi_can_fly_straight(space_query *query, space_place from, space_place to);

void cubbyi_extend_way(space_query *query, air_way *way, space_place place);

// Adds to `way` the straight line between two places, bent round the edges that the ball would graze.
bool cubbyi_bend_leg(space_query *query, space_place from, space_place to, air_way *way);

// The same for two places of one cell, by way of its middle if need be. `way` may be NULL.
bool cubbyi_fly_across_cell(space_query *query, uint32_t cell, space_place from, space_place to, air_way *way);

// How much longer that way is than the straight line; FLT_MAX if there is none.
float cubbyi_measure_detour(space_query *query, uint32_t cell, space_place from, space_place to);

// air_search.c

void cubbyi_begin_air_search(air_search *search, space_query *query);

// Returns the node that reaches `search->goal` from `search->start`, or CUBBY_NONE. Unless it is careful, it gives up a
// little length for speed.
uint32_t cubbyi_run_air_search(air_search *search, bool is_careful);

// air_pull.c

// Makes the way by the search's stops as short as sliding them can. In haste it adds
// no bend, so its legs may miss their windows.
void cubbyi_pull_air_stops(air_search *search, bool is_hasty);

// Makes a bend of one of the stops between two bends, since their leg is not clear. Returns how much longer that
// makes it.
float cubbyi_split_air_leg(air_stop *from, air_stop *to);

// air_lay.c

// Whether a leg meets anything that costs more than 1.
bool cubbyi_meets_costs(const space_query *query, space_place from, space_place to);

// Makes the search's way from its stops. Returns false if an end of the trip leads to no window. In haste, a leg may
// miss its windows so long as it is clear, and the way is given up if those that are not clear add too much.
bool cubbyi_lay_air_way(air_search *search, bool is_hasty);

// air_path.c

// Finds a path to the search's goal, and writes it unless `output` is NULL. Returns false if there is none.
bool cubbyi_find_air_path(air_search *search, path_output *output);

// Writes the path to the place nearest to `target` that the flyer can reach.
void cubbyi_find_partial_air_path(air_search *search, triple target, path_output *output);

// air_nearest.c

// The place nearest to `target` that a finished search can reach.
space_place cubbyi_find_nearest_reachable_air(air_search *search, triple target);

// The cell is CUBBY_NONE if there is no place within `reach`.
space_place cubbyi_find_nearest_air(space_query *query, triple target, double reach);

// air_field.c

// Makes a field in `memory` that leads to the search's start.
void cubbyi_build_air_field(air_search *search, void *memory, size_t size);
void cubbyi_follow_air_field(space_query *query, const void *memory, space_place here, cubby_spot3 *spot);

#endif
