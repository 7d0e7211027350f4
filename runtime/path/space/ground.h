// The planner for agents that walk.
//
// It works in *plan* coordinates: x and y seen from above, and z upward. A walker's chart cuts each floor down to the
// convex *pieces* where its body fits, and joins those by portals wherever it can step or drop from one to another.
// From then on the walker is a point: A* finds its pieces, taking only the portals that are *signed* for the goal's
// district, and the funnel algorithm finds its path through them.
//
// The body is an upright cylinder. Whatever lies between its step and its head is an obstacle, but for what it can
// climb: floors within its slope, and faces that are no more than a step above one. Its ends are round
// where it rides up on a step, and it needs its headroom there too.
#ifndef CUBBY_RUNTIME_PATH_SPACE_GROUND_H
#define CUBBY_RUNTIME_PATH_SPACE_GROUND_H

#include "runtime/path/space/ground_funnel.h"
#include "runtime/path/space/space.h"

enum {
    OBSTACLE_MOST_SIDES = 63, // for two grown faces; the cutter has a bit for each
    GROUND_MOST_SIGNPOSTS = 768,
    GROUND_ANY_SIGNED = 0xFF,  // a sign that lets a search go on by any portal that has one
    GROUND_ANY_PORTAL = 0x1FF, // stands for a sign where the search ignores them
};

// An obstacle's corners are rounded by a polygon, which reaches up to this many radii from it.
#define GROUND_CORNER_REACH 1.046

// A face whose normal rises or falls by less than this is upright.
#define OBSTACLE_UPRIGHT 0.01

// The height of a floor is dot(gradient, point) + base.
typedef struct ground_plane {
    pair2 gradient;
    double base;
} ground_plane;

typedef struct ground_piece {
    ground_plane plane;
    cubby_vec2 box[2];
    blob_range corners; // in the pool, anticlockwise
    blob_range portals; // in the pool, once the floor's exits are drawn
    uint32_t floor;
    uint32_t number;   // among the floor's pieces
    uint32_t cell;     // one of the floor's
    bool has_one_cell; // the floor has no other
    bool is_steep;     // it is low enough to step on, but too steep to walk

    // These are set once the whole chart is drawn.
    uint64_t stamp;         // of the latest search to cross it
    uint32_t latest;        // that search's latest node to do so
    uint32_t incoming;      // the first portal that leads here
    uint32_t first_sign;    // the number of its first portal among all of the chart's
    uint32_t leader;        // the piece that stands for its district
    uint32_t follower;      // the next piece of that district, or 0
    uint32_t district_size; // of a leader
    uint32_t signpost;      // of a leader: in the pool, unless it is 0 or another district has taken it
} ground_piece;

// What belongs to a whole chart.
typedef struct ground_atlas {
    uint64_t stamp; // of the latest search
    uint32_t sign_capacity;
    uint32_t district_count;
    uint32_t posted;
    bool has_served;                           // a trip, with any state of the gates
    uint32_t signposts[GROUND_MOST_SIGNPOSTS]; // in the pool, or 0
} ground_atlas;

// What a floor's `parts` lead to. Its pieces follow it.
typedef struct ground_floor {
    blob_range neighbours; // in the pool: the floors that may touch it, and itself
} ground_floor;

typedef enum ground_portal_kind {
    GROUND_FLUSH,  // into the same plane
    GROUND_CREASE, // into another plane, perhaps by a step
    GROUND_SNAG,   // by a step that grows along it, as at the side of a ramp, so that a path bends there
    GROUND_DROP,
    GROUND_LINK,
} ground_portal_kind;

// A way out of a piece.
typedef struct ground_portal {
    cubby_vec2 ends[2]; // left and right, as the walker sees them
    cubby_vec2 shift;   // from where it leaves to where it arrives
    uint32_t owner;
    uint32_t piece; // the one beyond
    uint32_t kind;
    union {
        float rise; // of its step, or -1 if that varies or it has a slope on either side
        uint32_t link_end;
    };
    uint32_t sign;     // its number among all of the chart's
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
    double lift;           // of a path above its floor, which may be a little higher than its plane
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
    double rise; // if it is not 0, the obstacle is only a sill: the floor under it counts as this much higher
} ground_obstacle;

// Is shown an obstacle. With `is_trial` the obstacle is only a suspect, and it returns whether that would be in the
// way.
typedef bool ground_obstacle_visit(void *state, const ground_obstacle *obstacle, bool is_trial);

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

// A portal of a route, or one of its ends, and what follows it.
typedef struct ground_stop {
    ground_plane plane; // of the next piece
    cubby_vec2 ends[2]; // left and right
    cubby_vec2 point;   // where the path crosses it, if it is pinned
    cubby_vec2 shift;
    float cost;    // of each unit in the next piece
    uint32_t link; // or CUBBY_NONE
    uint8_t kind;
    bool is_pinned;
} ground_stop;

// Where a taut route turns: round an end of a stop, or at a pin.
typedef struct ground_bend {
    cubby_vec2 point;
    uint32_t stop;
    float side; // 1 round a left end, -1 round a right end, and 0 at a pin
} ground_bend;

// Each array has room for `capacity` stops.
typedef struct ground_route {
    ground_stop *stops;
    ground_funnel *funnels;
    ground_bend *bends;
    uint32_t count;
    uint32_t bend_count;
    uint32_t capacity;
} ground_route;

// A way into a piece.
typedef struct ground_node {
    ground_funnel funnel;
    const struct ground_node *parent;
    struct ground_node *rival;   // the latest to cross the same piece before it
    const ground_portal *portal; // NULL at the ends of the trip
    ground_piece *piece;
    cubby_vec2 point; // where it is likely to enter
    float cost;       // of the way to that
    float climb;      // what slopes and steps add to every way through it
    float price;      // of each unit in its piece
    uint16_t turns;   // the sign that it goes on by
    bool is_pinned;   // its funnel is one point of its portal
    bool is_at_end;   // its point is an end of its portal
} ground_node;

typedef struct ground_search {
    ground_query *query;
    ground_atlas *atlas;
    ground_node *nodes;
    ground_node *last_node;
    ground_node *top_node;   // the highest that has been used
    ground_node *spare_node; // one that was outdone, whose `rival` is the next such; or NULL
    ground_node *new_node;   // where the next is built
    path_heap heap;
    ground_route route;
    const ground_piece *goal_piece; // NULL in a flood, which goes as far as it can
    const uint8_t *signs;           // for the goal's district; NULL in a flood
    const uint8_t *posted;          // the signs that a flood is posting
    float toll;                     // that it pays at each portal with no sign yet
    cubby_vec2 goal;
    uint64_t stamp;
    float short_cost; // below which the signs are too coarse
    float greed;      // multiplies the straight line to the goal, to estimate the way there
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

// All that is more than a height above a plane. A point's depth in it is measured upright.
static inline half_space plane_above(const ground_plane *plane, double height)
{
    return (half_space){{-plane->gradient.x, -plane->gradient.y, 1}, plane->base + height};
}

// The sides are set as they are added.
static inline void obstacle_clear(ground_obstacle *obstacle)
{
    obstacle->side_count = 0;
    obstacle->face = NULL;
    obstacle->rise = 0;
}

// Whether a way across a plane is longer than it looks from above by less than half a percent.
static inline bool plane_is_gentle(const ground_plane *plane)
{
    return pair_dot(plane->gradient, plane->gradient) < 0.01;
}

// A point that is just clear of a floor, whatever the rounding.
static inline cubby_vec3 ground_lift(const ground_query *query, cubby_vec2 point, double height)
{
    return triple_to3(ground_to_world(query, (triple){point.x, point.y, height + query->lift}));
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

// A portal as it is met by a search or a route, which may run against the direction of travel.
typedef struct ground_passage {
    cubby_vec2 ends[2]; // left and right
    cubby_vec2 shift;
    uint32_t piece;
} ground_passage;

static inline ground_passage ground_view_portal(const ground_portal *portal, bool is_reversed)
{
    const cubby_vec2 shift = portal->shift;
    if (!is_reversed) {
        return (ground_passage){{portal->ends[0], portal->ends[1]}, shift, portal->piece};
    }
    return (ground_passage){
        {ground_add(portal->ends[1], shift), ground_add(portal->ends[0], shift)}, {-shift.x, -shift.y}, portal->owner};
}

static inline bool ground_may_take(const ground_query *query, const ground_portal *portal)
{
    const space_query *space = query->space;
    return portal->kind != GROUND_LINK ||
           cubbyi_link_is_usable(space->level, space->agent, &level_link_ends(space->level)[portal->link_end], false);
}

static inline ground_node *ground_latest_node(const ground_search *search, const ground_piece *piece)
{
    return piece->stamp == search->stamp ? &search->nodes[piece->latest] : NULL;
}

static inline void ground_widen_box(cubby_vec2 box[2], cubby_vec2 point)
{
    box[0] = (cubby_vec2){path_least(box[0].x, point.x), path_least(box[0].y, point.y)};
    box[1] = (cubby_vec2){path_most(box[1].x, point.x), path_most(box[1].y, point.y)};
}

// ground_obstacles.c

void cubbyi_begin_ground_query(ground_query *query, space_query *space);

// A floor's corners in the plan, and its plane. Returns false if it bears no weight under the agent's filter.
bool cubbyi_read_floor(const ground_query *query, uint32_t floor, convex_polygon *polygon, ground_plane *plane);

// Shows a probe its obstacles, and returns the cells near it.
cell_list cubbyi_probe_ground(ground_query *query, const ground_probe *probe);

// Shows `visit` the walls that come within a body's reach of an area, from `depth` below a plane to `height` above it,
// or up to `least_top` if that is higher. Returns the cells there.
cell_list cubbyi_survey_ground(ground_query *query, const ground_probe *space, double height, space_wall_visit *visit,
                               void *state);

// Adds the sides that hold a face of the plan, grown by `keep`. An upright face grows only to its front.
void cubbyi_grow_obstacle(const ground_query *query, ground_obstacle *obstacle, const convex_polygon *face,
                          triple normal, double keep);

// Whether a floor is within the agent's slope, or else low enough to step over.
bool cubbyi_can_tread(ground_query *query, const convex_polygon *polygon, ground_piece *piece);

// A rectangle along a segment, `width` wide on its right and a seam wide on its left.
void cubbyi_make_ground_strip(const ground_query *query, cubby_vec2 from, cubby_vec2 to, double width,
                              convex_polygon *strip);

// ground_lintels.c

// Shows a probe where a body that rides up on something, by as much as `lift`, would strike its head. Returns the cells
// near it.
cell_list cubbyi_probe_lintels(ground_query *query, const ground_probe *probe, double lift);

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

// Drops an end of a trip to the floor. Unless it `needs_cell`, the cell of the spot's place may be only a hint. If the
// walker does not fit, the place is the point itself.
ground_spot cubbyi_admit_walker(ground_query *query, cubby_vec3 point, uint32_t cell, bool needs_cell);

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
void cubbyi_start_ground_search(ground_search *search, uint32_t piece, cubby_vec2 point);

// Goes on until it reaches the goal, or in a flood until it has crossed one more piece. Returns that node, or NULL if
// there is none.
const ground_node *cubbyi_advance_ground_search(ground_search *search);

// The least cost at which the search has reached a point of a piece, or INFINITY.
float cubbyi_price_ground_point(const ground_search *search, const ground_piece *piece, cubby_vec2 point);

// ground_districts.c

// Readies a search to flood. It draws the whole chart first, unless that is done. Returns false if there is no room.
bool cubbyi_ready_ground_flood(ground_search *search, bool is_backward);

// ground_signs.c

// Readies a search for a trip, and returns whether it has a path. It may have to post the signs for the goal first.
bool cubbyi_aim_ground_search(ground_search *search, const ground_spot *start, const ground_spot *goal);

// ground_route.c

// Takes room for a route from the query's work space.
void cubbyi_begin_ground_route(ground_query *query, ground_route *route, size_t size);

// The stop at an end of a trip.
void cubbyi_make_end_stop(const ground_query *query, const ground_piece *piece, cubby_vec2 point, ground_stop *stop);

// The stop at a portal, for a walker that takes it, or with `is_reversed` that goes back by it.
void cubbyi_make_portal_stop(const ground_query *query, const ground_portal *portal, bool is_reversed,
                             ground_stop *stop);

// Finds the bends of a route that is pulled taut between its pinned stops.
void cubbyi_pull_ground_route(const ground_query *query, ground_route *route);

// Finds a path and writes it. Returns false if there is none.
bool cubbyi_find_ground_path(ground_search *search, const ground_spot *start, const ground_spot *goal,
                             path_output *output);

// The spot nearest to `target` of all that can be reached.
ground_spot cubbyi_find_nearest_reachable_ground(ground_search *search, const ground_spot *start, triple target);

// ground_points.c

// Writes the points of a taut route.
void cubbyi_write_ground_route(const ground_query *query, const ground_route *route, path_output *output);

// ground_field.c

void cubbyi_build_ground_field(ground_search *search, const ground_spot *goal, bool is_backward, void *memory,
                               size_t size);
void cubbyi_follow_ground_field(ground_query *query, const void *memory, space_place here, cubby_spot3 *spot);

#endif
