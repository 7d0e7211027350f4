// The 2D half of the general planner.
//
// A body can travel between two places where it fits exactly if a point can do so without crossing a *choke*: a
// segment between two obstacles that is shorter than the body is wide. So the search only has to avoid chokes. The
// shortest thin path through the cells that it finds can then always be thickened, one leg at a time.
#ifndef CUBBY_RUNTIME_PATH_PLANE_H
#define CUBBY_RUNTIME_PATH_PLANE_H

#include "runtime/path/search.h"
#include "runtime/space2d/cell2.h"

// Flags of nodes and gates.
enum {
    PLANE_LEFT_CORNER = 1, // that end of the portal is on an obstacle
    PLANE_RIGHT_CORNER = 2,
    PLANE_PINNED = 4,   // the path crosses at a fixed point, and not wherever the string pulls it
    PLANE_SLIDING = 8,  // the cost changes here, so that point may move along the portal
    PLANE_IN_PART = 16, // the node stands for only a part of its portal
};

enum {
    PLANE_MOST_SPANS = 64,
};

// Products of differences of vertices are exact in doubles.
typedef struct plane_vector {
    double x;
    double y;
} plane_vector;

typedef enum plane_edge {
    PLANE_OPEN,
    PLANE_WALL,
    PLANE_PLATFORM,
} plane_edge;

// The parts of a segment where the agent fits, as rising fractions of its length.
typedef struct plane_spans {
    uint32_t count;
    double starts[PLANE_MOST_SPANS];
    double ends[PLANE_MOST_SPANS];
} plane_spans;

// A point that a thin path bends at.
typedef struct plane_corner {
    cubby_vec2 point;
    uint32_t gate;
    float side; // 1 for an obstacle on the left, -1 for one on the right, and 0 for a point in the open
} plane_corner;

static inline plane_vector plane_between(cubby_vec2 from, cubby_vec2 to)
{
    return (plane_vector){(double)to.x - from.x, (double)to.y - from.y};
}

static inline cubby_vec2 plane_moved(cubby_vec2 point, plane_vector direction, double amount)
{
    return (cubby_vec2){(float)(point.x + direction.x * amount), (float)(point.y + direction.y * amount)};
}

static inline double pair_cross(plane_vector a, plane_vector b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double pair_dot(plane_vector a, plane_vector b)
{
    return a.x * b.x + a.y * b.y;
}

static inline plane_vector plane_leftward(plane_vector a)
{
    return (plane_vector){-a.y, a.x};
}

// Positive if `point` is to the left of the line from `from` through `to`.
static inline double plane_side(cubby_vec2 from, cubby_vec2 to, cubby_vec2 point)
{
    return pair_cross(plane_between(from, to), plane_between(from, point));
}

// The lowest of a set of edges, which must not be empty. Each shift of 0x1D has different top bits.
static inline uint32_t plane_lowest_edge(uint32_t edges)
{
    static const uint8_t windows[BLOB_CELL2_EDGES] = {0, 1, 6, 2, 7, 5, 4, 3};
    return windows[(((edges & (0U - edges)) * 0x1DU) >> 5) & 7U];
}

static inline bool plane_is_finite(cubby_vec2 point)
{
    return path_is_finite(point.x) && path_is_finite(point.y);
}

static inline bool plane_same(cubby_vec2 a, cubby_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static inline float pair_distance(cubby_vec2 a, cubby_vec2 b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

// Zero gives the x axis.
static inline plane_vector plane_unit(plane_vector a)
{
    const double length = sqrt(pair_dot(a, a));
    return length > 0 ? (plane_vector){a.x / length, a.y / length} : (plane_vector){1, 0};
}

// The way from a point to the nearest point of a segment.
static inline plane_vector plane_to_segment(cubby_vec2 point, cubby_vec2 from, cubby_vec2 to)
{
    const plane_vector along = plane_between(from, to);
    const plane_vector offset = plane_between(from, point);
    const double fraction = path_clamp(pair_dot(offset, along) / pair_dot(along, along), 0, 1);
    return (plane_vector){along.x * fraction - offset.x, along.y * fraction - offset.y};
}

static inline bool plane_is_within(plane_vector way, double distance)
{
    return pair_dot(way, way) < distance * distance;
}

static inline cubby_vec3 plane_widen(cubby_vec2 point)
{
    return (cubby_vec3){point.x, point.y, 0};
}

// The length from a node's root to a point of the cell that it enters.
static inline float plane_view_distance(const path_view *view, cubby_vec2 point)
{
    cubby_vec2 turn = view->root;
    if (plane_side(view->root, view->left_turn, point) > 0) {
        turn = view->left_turn;
    } else if (plane_side(view->root, view->right_turn, point) < 0) {
        turn = view->right_turn;
    }
    return pair_distance(view->root, turn) + pair_distance(turn, point);
}

static inline float plane_cell_cost(const path_search *search, uint32_t cell)
{
    return search->agent->costly == 0 ? 1 : cubbyi_contents_cost(search, cell2_style(search->level, cell)->contents);
}

// Whether the cooked facts rule out any choke in a cell.
static inline bool plane_is_roomy(const path_search *search, uint32_t cell)
{
    const path_agent *agent = search->agent;
    return agent->radius == 0 ||
           (agent->has_default_mask && 2 * agent->least_gap <= (float)level_nav_cells(search->level)[cell].room);
}

plane_edge cubbyi_look_up_edge2(const path_search *search, uint32_t cell, uint32_t edge);

// What the agent meets in leaving a free cell by an edge. The border of the extent is a wall.
static inline plane_edge plane_classify(const path_search *search, uint32_t cell, uint32_t edge)
{
    const uint32_t crossing = blob_exit2_crossing(level_cells2(search->level)[cell].exits[edge]);
    if (crossing >= BLOB_CROSSING_OUT) {
        return cubbyi_look_up_edge2(search, cell, edge);
    }
    // A free crossing is 0, and shifts the mask out of the way.
    const uint64_t blocking = (search->agent->filter.mask >> ((crossing - BLOB_CROSSING_MATERIAL) & 63U)) & 1U;
    return crossing != BLOB_CROSSING_FREE && blocking != 0 ? PLANE_WALL : PLANE_OPEN;
}

// walls2.c. The first two fill `search->walls` with at least the walls in reach, and the rest consult them.
// cubbyi_is_choked2() takes two points of the cell that they were gathered around.
void cubbyi_gather_along2(path_search *search, uint32_t cell, cubby_vec2 from, cubby_vec2 to, float reach);
void cubbyi_gather_around2(path_search *search, uint32_t cell, float reach);
bool cubbyi_fits2(const path_search *search, cubby_vec2 point);
bool cubbyi_is_choked2(const path_search *search, cubby_vec2 from, cubby_vec2 to);
bool cubbyi_is_corner2(const path_search *search, cubby_vec2 point, plane_vector heading);

// Narrows `spans` to where the agent fits as it crosses the segment along `heading`, which may be zero.
void cubbyi_cut_spans2(const path_search *search, cubby_vec2 from, cubby_vec2 to, plane_vector heading,
                       plane_spans *spans);

// nearest2.c. The free cell of the extent that holds a point where the agent fits, or CUBBY_NONE.
uint32_t cubbyi_admit2(path_search *search, cubby_vec2 point, uint32_t cell);

// Improves `best` with the point of a free cell that is nearest to `target`, among those where the agent fits and
// which it can reach from `anchor`, if that is given.
void cubbyi_nearest_in_cell2(path_search *search, uint32_t cell, cubby_vec2 target, const cubby_vec2 *anchor,
                             cubby_spot2 *best);
float cubbyi_distance_to_cell2(const cubby_level *level, uint32_t cell, cubby_vec2 point);

// dispatch2.c. Whether the exact planner answered, with a path or with none. The trip's cells must be admitted ones.
bool cubbyi_try_exact_planner(path_search *search, const cubby_trip2 *trip, path_output *output);

// search2.c
void cubbyi_start_search2(path_search *search, cubby_vec2 point, uint32_t cell);
void cubbyi_aim_search2(path_search *search, cubby_vec2 point, uint32_t cell);

// Runs until the goal's node is found, or gives CUBBY_NONE once everything is reached.
uint32_t cubbyi_run_search2(path_search *search);

// A point of the node's portal where the agent fits, if the cell has chokes.
static inline cubby_vec2 plane_anchor(const path_node *node)
{
    if (node->kind != PATH_NODE_PORTAL) {
        return node->view.root;
    }
    return plane_moved(node->view.left, plane_between(node->view.left, node->view.right), 0.5);
}

// funnel2.c. Writes the path that ends at `end`, in the cell of the node `last` of `found`. If that search ran
// backward, the path starts there instead, and only its first leg is sure to be written.
void cubbyi_pull_string2(path_search *search, const path_search *found, uint32_t last, cubby_vec2 end,
                         path_output *output);

// thicken2.c. The state of a path with a radius, as it is written.
typedef struct plane_pen {
    path_search *search;
    path_output *output;
    plane_corner corner;  // where it is now
    plane_vector heading; // on arriving there
    float cost;
    bool is_cramped; // a wall is so near the corner that the polygon round it must be fine
} plane_pen;

// Goes on to the next corner of the thin path, round whatever is too near the leg.
void cubbyi_thicken_leg2(plane_pen *pen, plane_corner next, uint32_t link);

#endif
