// The planner for agents that walk.
//
// It works in *plan* coordinates: x and y seen from above, and z upward. A walker's chart cuts each floor down to the
// convex *pieces* where its body fits, and joins those by portals wherever it can step or drop from one to another.
// From then on the walker is a point: A* finds its pieces, and the funnel algorithm its path through them.
//
// The body is an upright cylinder. Whatever lies between its step and its head is an obstacle, but for what it can
// climb: floors within its slope, and faces that are no more than a step above one.
#ifndef CUBBY_RUNTIME_PATH_SPACE_GROUND_H
#define CUBBY_RUNTIME_PATH_SPACE_GROUND_H

#include "runtime/path/plane/pair.h"
#include "runtime/path/space/aim.h"

enum {
    OBSTACLE_MOST_SIDES = POLYGON_MOST_CORNERS + 16,
};

// An obstacle's corners are rounded by a polygon, which reaches up to this many radii from it.
#define GROUND_CORNER_REACH 1.046

// The height of a floor is dot(gradient, point) + base.
typedef struct ground_plane {
    pair2 gradient;
    double base;
} ground_plane;

typedef struct ground_piece {
    ground_plane plane;
    cubby_vec2 box[2];
    uint32_t floor;
    uint32_t number;   // among the floor's pieces
    uint32_t cell;     // one of the floor's
    uint32_t incoming; // while a field is built, the first portal that leads here
    uint32_t node;     // the first of the search's to cross it, if that points back here
    uint32_t unused;
    blob_landmarks3 landmarks; // for all of the floor's cells together
    blob_range corners;        // in the pool, anticlockwise
    blob_range portals;        // in the pool, once the floor's exits are drawn
} ground_piece;

// What a floor's `parts` lead to. Its pieces follow it.
typedef struct ground_floor {
    blob_range neighbours; // in the pool: the floors that may touch it, and itself
} ground_floor;

typedef enum ground_portal_kind {
    GROUND_FLUSH,  // into the same plane
    GROUND_CREASE, // into another plane, perhaps by a step
    GROUND_DROP,
    GROUND_LINK,
} ground_portal_kind;

// A way out of a piece, with its ends as the walker sees them.
typedef struct ground_portal {
    cubby_vec2 left;
    cubby_vec2 right;
    cubby_vec2 shift; // from where it leaves to where it arrives
    uint32_t piece;   // the one beyond
    uint32_t node;    // the search's latest, if that points back here
    uint32_t kind;
    uint32_t link_end;
    uint32_t owner;
    uint32_t incoming; // the next that leads to the same piece
} ground_portal;

// Where a walker stands.
typedef struct ground_spot {
    uint32_t piece;    // 0 if it does not fit
    cubby_vec2 point;  // in the piece
    space_place place; // where it was put, which may be a little outside the piece
} ground_spot;

typedef struct ground_query {
    space_query *space;
    triple axes[3]; // of the plan
    double keep;    // from obstacles: the radius, and enough more to survive rounding
    double head;
    double step;           // with room for rounding
    double seam;           // edges that are nearer than this are one
    ground_portal *drafts; // the portals of the floor that is being joined
    uint32_t draft_count;
    uint32_t draft_capacity;
} ground_query;

// Where the middle of a body may not be: the points of the plan that are inside all of its sides.
typedef struct ground_obstacle {
    half_space sides[OBSTACLE_MOST_SIDES];
    uint32_t side_count;
    const convex_polygon *face; // what the body must keep its radius from; NULL if it need only not be under it
} ground_obstacle;

typedef void ground_obstacle_visit(void *state, const ground_obstacle *obstacle);

// A body that stands anywhere on an area.
typedef struct ground_probe {
    const convex_polygon *area; // in the plan
    ground_plane plane;
    uint32_t cell;                // one that stands on the area
    double depth;                 // how far below the plane its cells are wanted
    double least_top;             // it reaches at least up to this height
    ground_obstacle_visit *visit; // may be NULL
    void *state;
} ground_probe;

// A point of a path, and what follows it.
typedef struct ground_stop {
    ground_plane plane; // of the next piece
    cubby_vec2 left;
    cubby_vec2 right;
    cubby_vec2 point;
    cubby_vec2 shift;
    float cost; // of each unit in the next piece
    uint32_t cell;
    uint32_t link; // or CUBBY_NONE
    uint8_t kind;
    bool is_pinned; // the funnel does not move its point
    bool is_bend;
} ground_stop;

typedef struct ground_route {
    ground_stop *stops;
    uint32_t count;
    uint32_t capacity;
} ground_route;

// A point where a path may bend, with the shortest way to it through the portals so far.
typedef struct ground_mark {
    const struct ground_mark *before; // where that way last bent; NULL where it is pinned
    cubby_vec2 point;
    float cost;     // without the climbing
    uint32_t depth; // the count of those before it
} ground_mark;

// A way into a piece. The ways to the two ends of its portal part at the apex, and so make a funnel.
typedef struct ground_node {
    const ground_mark *ends[2]; // left and right
    const ground_mark *apex;
    ground_mark marks[2]; // for the ends that it does not share with its parent
    cubby_vec2 point;     // where it is likely to enter
    float climb;          // what slopes and steps add to every way through it
    float end_costs[2];
    uint32_t parent;
    uint32_t portal; // 0 at the ends of the trip
    uint32_t piece;
    uint32_t sibling; // an earlier node of the same portal
    bool is_pinned;   // its apex is on its portal
    bool is_outdone;
    bool is_expanded;
} ground_node;

typedef struct ground_search {
    ground_query *query;
    ground_node *nodes;
    uint32_t node_count;
    uint32_t node_capacity;
    path_heap heap;
    ground_route route;
    ground_spot goal; // its piece is 0 if the search floods all that it can reach
    space_aim aim;
    float seam;
    float landmark_slack;
    bool is_backward;
} ground_search;

static inline triple ground_to_plan(const ground_query *query, triple point)
{
    return (triple){triple_dot(query->axes[0], point), triple_dot(query->axes[1], point),
                    triple_dot(query->axes[2], point)};
}

static inline triple ground_to_world(const ground_query *query, triple point)
{
    return triple_step(triple_step(triple_scale(query->axes[0], point.x), query->axes[1], point.y), query->axes[2],
                       point.z);
}

static inline double plane_height(const ground_plane *plane, cubby_vec2 point)
{
    return pair_dot(plane->gradient, pair_from(point)) + plane->base;
}

// A point that is just clear of a floor, whatever the rounding.
static inline cubby_vec3 ground_lift(const ground_query *query, cubby_vec2 point, double height)
{
    return triple_to3(ground_to_world(query, (triple){point.x, point.y, height + 2 * query->space->agent->slop}));
}

static inline ground_piece *ground_piece_at(const ground_query *query, uint32_t offset)
{
    return (ground_piece *)pool_item(query->space, offset);
}

static inline ground_portal *ground_portal_at(const ground_query *query, uint32_t offset)
{
    return (ground_portal *)pool_item(query->space, offset);
}

static inline uint32_t ground_nth_piece(const chart_stage *parts, uint32_t number)
{
    return parts->first + (uint32_t)((sizeof(ground_floor) + number * sizeof(ground_piece)) / 8);
}

static inline uint32_t ground_nth_portal(const ground_piece *piece, uint32_t number)
{
    return piece->portals.first + number * (uint32_t)(sizeof(ground_portal) / 8);
}

static inline bool ground_boxes_touch(const ground_query *query, const cubby_vec2 a[2], const cubby_vec2 b[2])
{
    return a[0].x - b[1].x <= query->seam && b[0].x - a[1].x <= query->seam && a[0].y - b[1].y <= query->seam &&
           b[0].y - a[1].y <= query->seam;
}

static inline cubby_vec2 ground_between(cubby_vec2 from, cubby_vec2 to, double fraction)
{
    return pair_move(from, pair_between(from, to), fraction);
}

// ground_obstacles.c

void cubbyi_begin_ground_query(ground_query *query, space_query *space);

// A floor's corners in the plan, and its plane. Returns false if it bears no weight under the agent's filter.
bool cubbyi_read_floor(const ground_query *query, uint32_t floor, convex_polygon *polygon, ground_plane *plane);

// Shows a probe its obstacles, and returns the cells near it.
cell_list cubbyi_probe_ground(ground_query *query, const ground_probe *probe);

// Whether a floor is within the agent's slope, or else low enough to step over.
bool cubbyi_can_tread(ground_query *query, const convex_polygon *polygon, const ground_plane *plane, uint32_t cell);

// A rectangle along a segment, `width` wide on its right and a seam wide on its left.
void cubbyi_make_ground_strip(const ground_query *query, cubby_vec2 from, cubby_vec2 to, double width,
                              convex_polygon *strip);

// ground_pieces.c

// A floor's pieces, which are drawn if they have not been.
const chart_stage *cubbyi_find_pieces(ground_query *query, uint32_t floor);

// The point of a piece that is nearest to one in the plan, by their distance in space.
cubby_vec2 cubbyi_nearest_in_piece(const ground_query *query, const ground_piece *piece, triple target);

// ground_portals.c

// Gives a floor's pieces their portals.
void cubbyi_join_floor(ground_query *query, uint32_t floor);

void cubbyi_draft_portal(ground_query *query, const ground_portal *portal);

// Narrows a range of fractions to where a linear function, given at 0 and 1, is at least 0.
void cubbyi_narrow_range(double range[2], double first, double last);

// ground_drops.c

// Drafts the portals by which a walker can drop from a stretch of a piece's edge, which has the piece on its left.
void cubbyi_draft_drops(ground_query *query, uint32_t piece, cubby_vec2 from, cubby_vec2 to);

// ground_spots.c

// The place just above a point of a piece.
space_place cubbyi_place_on_piece(const ground_query *query, const ground_piece *piece, cubby_vec2 point);

// Drops a place to the floor. The spot's `place` is where it lands, even if the walker does not fit there.
ground_spot cubbyi_stand_at(ground_query *query, space_place place);

// The nearest spot within `reach`: of all, or of those that are in sight from a place once they are lifted.
ground_spot cubbyi_find_nearest_ground(ground_query *query, triple target, double reach);
ground_spot cubbyi_find_ground_in_sight(ground_query *query, space_place place, double lift, double reach);

// How far to the side a walker may be from the end of a link that it takes.
double cubbyi_ground_link_reach(const ground_query *query);
ground_spot cubbyi_find_link_spot(ground_query *query, uint32_t link, uint32_t end);

// ground_search.c

void cubbyi_begin_ground_search(ground_search *search, ground_query *query);
void cubbyi_start_ground_search(ground_search *search, const ground_spot *start);

// Expands the best node and returns it, or CUBBY_NONE if there is none. The goal's has no portal.
uint32_t cubbyi_advance_ground_search(ground_search *search);

// The stop at a portal, for a walker that takes it, or with `is_reversed` that goes back by it.
ground_stop cubbyi_make_portal_stop(const ground_query *query, uint32_t portal, bool is_reversed);

// ground_route.c

// The stop at an end of a trip.
ground_stop cubbyi_make_end_stop(const ground_query *query, uint32_t piece, cubby_vec2 point);

// Pulls a route taut between its pinned stops.
void cubbyi_pull_ground_route(const ground_query *query, ground_route *route);

// Writes a taut route. Returns the count of points up to its first bend that is not at its start.
uint32_t cubbyi_write_ground_route(const ground_query *query, const ground_route *route, path_output *output);

// Finds a path and writes it. Returns false if there is none.
bool cubbyi_find_ground_path(ground_search *search, const ground_spot *start, path_output *output);

// The spot nearest to `target` of all that can be reached.
ground_spot cubbyi_find_nearest_reachable_ground(ground_search *search, const ground_spot *start, triple target);

// ground_field.c

void cubbyi_build_ground_field(ground_search *search, const ground_spot *goal, void *memory, size_t size);
void cubbyi_follow_ground_field(ground_query *query, const void *memory, space_place here, cubby_spot3 *spot);

#endif
