// What moving bodies do to a mover before it moves. The one that it stood on carries it. Then each that has run into it
// pushes it: seen from the body, the mover made a sweep, and it is put back in front of the plane that this struck.
#include "runtime/shape/body/search.h"
#include "runtime/shape/move/slide.h"

enum {
    RIDE_MOST_PUSHES = 12,
};

// A push that gains less than this part of its length against the body has met a wall that is square to it.
#define RIDE_LEAST_GAIN 0.03

typedef struct ride_search {
    const slide_state *state;
    triple start; // of the mover, when the bodies were where the frame began
    uint32_t body;
    double rank; // of that body: the lowest is taken
    triple normal;
    triple motion; // that the body asks of the mover
} ride_search;

// Of the bodies that it stood on, the one that rises most.
static void meet_carrier(body_search *search, const bucket_place *place)
{
    ride_search *ride = (ride_search *)search->state;
    const shape_query *query = &ride->state->query;
    const body_record *record = &search->arrays.records[place->body];
    const triple motion = body_motion(query->mover->bodies, record);
    const triple origin = triple_subtract(triple_from_floats(record->center), motion);
    const rounded_box sum = body_plus_shape(query, record);
    const shape_separation separation = cubbyi_separation_from_body(&origin, &sum, ride->start);
    const double rank = -triple_dot(motion, query->mover->up);
    const triple down = triple_scale(query->mover->up, -1);
    if (rank < ride->rank && triple_largest(motion) > 0 && separation.gap < 2 * mover_standing_gap(query) &&
        !separation_overlaps(&separation, &sum) && mover_finds_ground(query->mover, separation.normal) &&
        cubbyi_body_stops(query, down, record, separation.normal)) {
        *ride = (ride_search){ride->state, ride->start, place->body, rank, separation.normal, motion};
    }
}

// Of the bodies that have run into it, the first to do so.
static void meet_pusher(body_search *search, const bucket_place *place)
{
    ride_search *ride = (ride_search *)search->state;
    const shape_query *query = &ride->state->query;
    const body_record *record = &search->arrays.records[place->body];
    const triple motion = body_motion(query->mover->bodies, record);
    const triple center = triple_from_floats(record->center);
    const rounded_box sum = body_plus_shape(query, record);
    const triple from = triple_add(ride->start, motion);
    const triple relative = triple_subtract(query->from, from);
    shape_approach approach = {0, cubbyi_separation_from_body(&center, &sum, from)};
    if (triple_largest(motion) == 0 || rounded_box_size(&sum) == 0 || separation_overlaps(&approach.separation, &sum) ||
        !approach_obstacle(&approach, cubbyi_separation_from_body, &center, &sum, from, relative, 1)) {
        return;
    }
    const triple normal = approach.separation.normal;
    if (approach.fraction < ride->rank && cubbyi_body_stops(query, relative, record, normal)) {
        const double depth = -triple_dot(relative, normal) * (1 - approach.fraction) - approach.separation.gap;
        *ride = (ride_search){ride->state,       ride->start, place->body,
                              approach.fraction, normal,      triple_scale(normal, depth)};
    }
}

// Meets every body that may have touched the mover at any time in this frame.
static ride_search search_moved_bodies(const slide_state *state, triple start, body_meeting *meet)
{
    const mover_rules *rules = state->rules;
    ride_search ride = {.state = state, .start = start, .body = CUBBY_NONE, .rank = INFINITY};
    shape_query around = state->query;
    around.to = around.from;
    around.shape.radius +=
        rules->bodies->farthest + triple_distance(start, around.from) + 2 * mover_standing_gap(&around);
    around.cell = cubbyi_locate_for_shape(&around, around.from);
    if (around.cell != CUBBY_NONE) {
        body_search search;
        cubbyi_begin_body_search(&search, &around, rules->bodies, rules->body_filter, meet, &ride);
        spread_flood(&search.flood);
        cubbyi_end_flood(&search.flood);
    }
    return ride;
}

// Slides by a body's motion, and rounds away from the body. Returns false if the mover starts overlapping a wall.
static bool slide_with_body(slide_state *state, const ride_search *ride, double scale)
{
    const shape_query *query = &state->query;
    const triple target =
        cubbyi_round_off_planes(triple_step(query->from, ride->motion, scale), &query->shape, &ride->normal, 1);
    return cubbyi_slide(state, triple_subtract(target, query->from), NULL) != SLIDE_OVERLAPS;
}

// A mover that is pushed along a slope gains only a part of each push, so the next from that body is longer.
static bool push_with_bodies(slide_state *state, triple start)
{
    uint32_t last_body = CUBBY_NONE;
    double gain = 1;
    for (int push = 0; push < RIDE_MOST_PUSHES; push++) {
        const ride_search ride = search_moved_bodies(state, start, meet_pusher);
        if (ride.body == CUBBY_NONE) {
            return true;
        }
        const shape_contact contact = {.normal = ride.normal, .gate = CUBBY_NONE, .body = ride.body};
        cubbyi_note_slide_contact(state, &contact);
        const bool is_repeat = ride.body == last_body;
        if (is_repeat && gain < RIDE_LEAST_GAIN) {
            // A one-way body passes through a mover that it cannot move.
            return bucket_arrays_of(state->rules->bodies).records[ride.body].one_way != CUBBY_SIDE_ALL;
        }
        const triple before = state->query.from;
        const double depth = triple_length(ride.motion);
        const double length = is_repeat ? (depth + mover_standing_gap(&state->query) / 4) / gain : depth;
        if (!(depth > 0) || !slide_with_body(state, &ride, length / depth)) {
            return true;
        }
        // A push of a rounding error says nothing about the slope.
        const double gained = triple_dot(triple_subtract(state->query.from, before), ride.normal) / length;
        gain = is_repeat || depth > mover_standing_gap(&state->query) ? smaller_double(gained, 1) : 1;
        last_body = ride.body;
        // The slope may have ended on the way.
        const double excess = gained * length - depth - mover_standing_gap(&state->query) / 2;
        if (excess > 0) {
            triple ignored;
            cubbyi_advance_shape(&state->query, triple_scale(ride.normal, -excess), &ignored);
        }
    }
    return true;
}

bool cubbyi_yield_to_bodies(slide_state *state, bool was_on_ground)
{
    const triple start = state->query.from;
    state->walks = false;
    state->rules->passes_moved_bodies = true;
    if (was_on_ground && state->rules->walks) {
        const ride_search ride = search_moved_bodies(state, start, meet_carrier);
        if (ride.body != CUBBY_NONE) {
            slide_with_body(state, &ride, 1);
        }
    }
    const triple carried = state->query.from;
    const bool has_room = push_with_bodies(state, start);
    state->pushed = triple_distance(carried, state->query.from);
    state->rules->passes_moved_bodies = false;
    state->walks = state->rules->walks;
    return has_room;
}
