// The search for a taut path, straight over the level's cells. It works nothing out beforehand and keeps nothing, so a
// first trip, a new size of body or a gate that has just opened costs no more than any other.
//
// It is an interval search after Polyanya (Cui, Harabor and Grastien, 2017). A *cone* of sight narrows from portal to
// portal. Where a side of it grazes a corner that hides something, the path may *turn*, and new cones start from there.
// Turns and cones wait in one heap, by the least that a path through them could cost.
//
// A point's path is then the shortest. For a body the search finds which way round each obstacle to go, and a lower
// bound on the length; wrap.c then lays the path itself.
#ifndef CUBBY_RUNTIME_PATH_PLANE_TAUT_TAUT_H
#define CUBBY_RUNTIME_PATH_PLANE_TAUT_TAUT_H

#include "runtime/core/vector/lanes.h"
#include "runtime/path/output.h"
#include "runtime/path/plane/route.h"

enum {
    TAUT_MOST_URGENT = 32,
    TAUT_MOST_CHOKES = 16,
    TAUT_TURN_BIT = 1 << 30, // of an item in the heap
};

// The side on which a path keeps a corner is also the way that it turns there.
enum {
    TAUT_RIGHT = -1,
    TAUT_LEFT = 1,
};

// A corner that a path has reached, or with a `side` of 0 an end of the trip or of a link.
typedef struct taut_turn {
    cubby_vec2 point;
    cubby_vec2 heading; // in which the path arrives, of unit length; only a body's
    double cost;
    uint32_t parent; // CUBBY_NONE at the start
    uint32_t cell;   // that holds it; at a corner, the one into which the path would go straight on
    uint32_t link;   // that leads on from here, or CUBBY_NONE
    uint32_t bucket; // of the table that finds turns by their points
    uint32_t older;  // in that bucket
    int8_t side;
    int8_t grip;   // the side, if a body must keep its radius from the point; it need not from a one-way edge
    bool is_stale; // a cheaper path has reached the same place
} taut_turn;

// A ray from a turn, given by a point on its line.
typedef struct taut_ray {
    cubby_vec2 point;
    float sign; // 1 if it leads towards the point and -1 if away; 0 for no ray, in a cell that holds the turn
} taut_ray;

// It includes both of its rays, but one of no width is dropped. That keeps paths out of gaps of no width, and loses
// nothing: a leg that grazes obstacles on both sides can be split at the corners that it grazes.
typedef struct taut_cone {
    taut_ray first; // it turns left from this ray to the last, by less than half a turn
    taut_ray last;
    uint32_t cell;
    uint32_t turn; // its apex; in a cone that is not in use, the next such
} taut_cone;

// The goal or the entrance of a link, in one of the cells that hold it.
typedef struct taut_target {
    cubby_vec2 point;
    uint32_t cell;
    uint32_t next; // in the same cell
    uint32_t link; // CUBBY_NONE for the goal
    uint32_t exit_cell;
    cubby_vec2 exit;
} taut_target;

// A point of a finished path, or a corner that a body's path goes round.
typedef struct taut_pin {
    cubby_vec2 point;
    cubby_vec2 line[2]; // the leg of the point's path that it ends, or lies beside
    pair2 heading;      // of the body's leg that arrives
    uint32_t cell;      // that holds the end of that leg, or is near it
    uint32_t link;
    int side;
    bool is_intruder; // the point's path did not turn here
    bool is_blocked;  // that leg is, or the arc before it; this matters only if the pin stays
} taut_pin;

// A line across a gap that is too narrow for the body. Its ends lie just inside solids.
typedef struct taut_choke {
    cubby_vec2 ends[2];
} taut_choke;

typedef struct taut_search {
    plane_query *query;
    const blob_cell2 *cells;
    plane_aim aim;
    float greed;            // multiplies every estimate, and so bounds how much dearer than the best a path can be
    double radius;          // that the costs allow for at corners
    double least_square;    // of the width of a gap that the agent could pass
    float wide_square;      // a little more: no portal of that length is too narrow, however it is rounded
    uint32_t wall_crossing; // the high bits of an exit that surely stops the agent

    taut_turn *turns;
    taut_cone *cones;
    taut_target *targets;
    taut_pin *pins;
    uint32_t capacity; // of each of those
    uint32_t turn_count;
    uint32_t cone_count;
    uint32_t target_count;
    uint32_t pin_count;
    uint32_t free_cone;

    path_heap heap;
    float front;                        // the latest key taken from the heap
    taut_cone urgent[TAUT_MOST_URGENT]; // cones that are no dearer than that, and need not wait
    uint32_t urgent_count;
    taut_choke chokes[TAUT_MOST_CHOKES];
    uint32_t choke_count;
    uint32_t goal;       // its turn, or CUBBY_NONE
    uint64_t steps_left; // for a damaged level, whose cells may lead round in circles
    bool passes_one_way; // the body's string comes near a one-way edge
    bool has_failed;     // for want of room or steps
} taut_search;

// turns.c. Takes aim at the goal, and lists it with the links that the agent can use.
void cubbyi_place_taut_targets(taut_search *search, const cubby_trip2 *trip);

// Searches, and leaves the result in `goal`.
void cubbyi_run_taut_search(taut_search *search, const cubby_trip2 *trip);

// Goes on with no greed, until no way is left that costs less than the bound, and forgets the rest. That may
// give a new `goal`.
void cubbyi_finish_taut_search(taut_search *search, double bound);

// Offers the leg from a turn to a vertex that hides something, or to a target.
void cubbyi_offer_taut_corner(taut_search *search, uint32_t from, corner2 corner, int side);
void cubbyi_offer_taut_target(taut_search *search, uint32_t from, const taut_target *target);

// Whether the agent can leave a cell by an edge. A portal from wall to wall may be too narrow for a body.
bool cubbyi_taut_edge_is_open(const taut_search *search, uint32_t cell, uint32_t edge);

// cones.c. Takes a cone across its cell, and on for as long as any part of it is urgent.
void cubbyi_follow_taut_cone(taut_search *search, const taut_cone *cone);

// wrap.c. Turns the pins of a point's path, which fill the end of `pins`, into those of a body's, from the start of
// `pins`. Returns false if the body cannot go that way, or it is not plain that it can. The trouble is then at the last
// three pins.
bool cubbyi_wrap_taut_path(taut_search *search, uint32_t first);

enum {
    TAUT_MOST_ARC_POINTS = PLANE_POLYGON_HALF_TURN + 1,
};

// Lists the points by which a body goes round a pin and on in a new heading. Returns how many.
uint32_t cubbyi_list_arc_points(const plane_query *query, const taut_pin *pin, pair2 onward, cubby_vec2 *points);

// chokes.c. Adds a choke at a pin, if the path that was found crosses one. Returns whether it did.
bool cubbyi_find_chokes(taut_search *search, const taut_pin *pin);
bool cubbyi_leg_is_choked(const taut_search *search, cubby_vec2 from, cubby_vec2 to);

#define LANES_SET LANES_BASELINE

// A bit for each edge that leads somewhere.
static inline uint32_t taut_list_edges(const blob_cell2 *cell)
{
    return lanes_signs(lanes_equal_bits(lanes_load(cell->exits), lanes_splat_bits(BLOB_NONE))) ^ LANES_ALL;
}

#undef LANES_SET

// From a set of vertices to that of the edges that end at them.
static inline uint32_t taut_edges_to(uint32_t vertices)
{
    return (vertices >> 1 | vertices << (BLOB_CELL2_EDGES - 1)) & LANES_ALL;
}

// The first target in a cell, or CUBBY_NONE. Entries of earlier queries are told by not pointing back.
static inline uint32_t taut_first_target(const taut_search *search, uint32_t cell)
{
    const uint32_t index = search->query->cell_targets[cell];
    return index < search->target_count && search->targets[index].cell == cell ? index : CUBBY_NONE;
}

#endif
