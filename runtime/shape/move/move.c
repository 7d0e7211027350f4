// The public moves: checking the options, and the order of a move's stages.
#include "runtime/shape/body/search.h"
#include "runtime/shape/move/slide.h"

#define MOVE_DEFAULT_SLOPE_LIMIT 1.2

enum {
    MOVE_HELD_RATIO = 256, // a mover that gets less than one part in this of its motion may be held still
};

typedef struct move_call {
    slide_state state;
    mover_rules rules;
    triple motion;
    bool was_on_ground;
    // With bodies only, so that a game without them links none of their code.
    bool (*yield_to_bodies)(slide_state *state, bool was_on_ground);
} move_call;

// Returns false if it starts overlapping a wall.
static bool slide_or_walk(move_call *call)
{
    slide_state *state = &call->state;
    shape_query *query = &state->query;
    const triple start = query->from;
    const uint32_t start_cell = query->cell;
    const double rounding = mover_standing_gap(query);
    if (!(state->walks ? cubbyi_walk(state, call->motion, call->was_on_ground)
                       : cubbyi_slide(state, call->motion, NULL) != SLIDE_OVERLAPS)) {
        return false;
    }
    // Rounding alone must not stir a shape that is held still.
    const double moved = triple_largest(triple_subtract(query->from, start));
    if (moved > 0 && moved < rounding && moved * MOVE_HELD_RATIO < triple_largest(call->motion)) {
        query->from = start;
        query->cell = start_cell;
        query->cell = cubbyi_locate_for_shape(query, start);
    }
    return true;
}

// Returns false if it overlaps something and cannot be freed.
static bool free_and_slide(move_call *call)
{
    slide_state *state = &call->state;
    if (slide_or_walk(call) || state->result.status != CUBBY_OK) {
        return true;
    }
    const double limit =
        state->options->push_limit > 0 ? state->options->push_limit : 2 * shape_thickness(&state->query);
    state->result.pushed_out = cubbyi_push_out(state, limit) && slide_or_walk(call);
    return state->result.pushed_out;
}

static bool is_move_distance(float distance)
{
    return distance >= 0 && distance <= FLT_MAX;
}

static bool are_move_options_valid(const cubby_move_options *options)
{
    return triple_is_finite(triple_from3(options->up)) && fabsf(options->snap_distance) <= FLT_MAX &&
           is_move_distance(options->slope_limit) && is_move_distance(options->push_limit) &&
           is_move_distance(options->step_height) && is_move_distance(options->ledge_lift) &&
           is_move_distance(options->corner_nudge) && options->border <= CUBBY_BORDER_ALL;
}

static cubby_status begin_move(move_call *call, const cubby_move_options *options)
{
    slide_state *state = &call->state;
    shape_query *query = &state->query;
    query->to = triple_add(query->from, call->motion);
    query->sky_blocks = true;
    query->mover = &call->rules;
    const cubby_status status = cubbyi_admit_shape_query(query);
    if (status != CUBBY_OK) {
        return status;
    }
    if (!are_move_options_valid(options)) {
        return CUBBY_ERROR_ARGUMENT;
    }
    // Rounding alone could carry a smaller shape behind a wall, which would then push it further in.
    if (in_3d(query->dimensions) && rounded_box_size(&query->shape) < query->level->reach * FLT_EPSILON) {
        query->shape = (rounded_box){{0, 0, 0}, 0};
    }
    triple up = triple_from3(options->up);
    up.z = in_2d(query->dimensions) ? 0 : up.z;
    if (triple_largest(up) == 0) {
        up = in_2d(query->dimensions) ? (triple){0, -1, 0} : triple_from_floats(level_level(query->level)->up);
    }
    state->rules = &call->rules;
    state->options = options;
    state->slope_limit = options->slope_limit != 0 ? options->slope_limit : MOVE_DEFAULT_SLOPE_LIMIT;
    state->walks = options->walks;
    call->rules.up = triple_unit(up);
    // A slope of exactly the limit is ground, however its normal was rounded.
    call->rules.ground_cosine = (1 - FLT_EPSILON) / sqrt(1 + state->slope_limit * state->slope_limit);
    call->rules.walks = options->walks;
    call->rules.border = in_2d(query->dimensions) ? options->border : 0;
    return CUBBY_OK;
}

// Returns whether the mover should be updated.
static bool move_shape(move_call *call, const cubby_move_options *options)
{
    static const cubby_move_options defaults = {0};
    options = options != NULL ? options : &defaults;
    cubby_move_result3 *result = &call->state.result;
    result->ground_body = CUBBY_NONE;
    result->status = result->status == CUBBY_OK ? (uint8_t)begin_move(call, options) : result->status;
    if (result->status != CUBBY_OK) {
        return false;
    }
    const cubby_bodies *bodies = call->rules.bodies;
    const bool yields = bodies != NULL && bodies->farthest > 0 && !options->already_carried;
    bool is_free = (!yields || call->yield_to_bodies(&call->state, call->was_on_ground)) && free_and_slide(call);
    if (!is_free && bodies != NULL) {
        call->rules.passes_overlapped_bodies = true;
        is_free = free_and_slide(call);
        result->crushed = is_free;
    }
    result->stuck = !is_free;
    result->ground_body = result->on_ground ? result->ground_body : CUBBY_NONE;
    return result->status == CUBBY_OK && is_free;
}

static void add_bodies_to_move(move_call *call, const cubby_bodies *bodies, const cubby_body_filter *filter)
{
    if (bodies != NULL) {
        call->rules.meet_bodies = cubbyi_meet_mover_bodies;
        call->rules.bodies = bodies;
        call->rules.body_filter = filter;
        call->yield_to_bodies = cubbyi_yield_to_bodies;
        call->state.result.status = (uint8_t)cubbyi_admit_body_query(&call->state.query, bodies);
    }
}

static void prepare_move2(move_call *call, const cubby_level *level, const cubby_mover2 *mover, cubby_vec2 motion,
                          const cubby_filter *filter, cubby_scratch *scratch)
{
    const cubby_ray2 path = {mover->position, mover->position, mover->cell};
    *call = (move_call){.state = {.query = shape_query2(level, &path, mover->shape, filter, scratch)},
                        .motion = triple_from2(motion),
                        .was_on_ground = mover->on_ground};
}

static void prepare_move3(move_call *call, const cubby_level *level, const cubby_mover3 *mover, cubby_vec3 motion,
                          const cubby_filter *filter, cubby_scratch *scratch)
{
    const cubby_ray3 path = {mover->position, mover->position, mover->cell};
    const cubby_shape3 shape = {mover->radius, mover->half};
    *call = (move_call){.state = {.query = shape_query3_of(level, &path, shape, filter, scratch)},
                        .motion = triple_from3(motion),
                        .was_on_ground = mover->on_ground};
}

static cubby_move_result2 finish_move2(move_call *call, cubby_mover2 *mover, const cubby_move_options *options)
{
    const cubby_move_result3 *found = &call->state.result;
    if (move_shape(call, options)) {
        mover->position = triple_to2(call->state.query.from);
        mover->cell = call->state.query.cell;
        mover->on_ground = found->on_ground;
    }
    cubby_move_result2 result = {.contact_count = found->contact_count,
                                 .more_contacts = found->more_contacts,
                                 .on_ground = found->on_ground,
                                 .on_wall = found->on_wall,
                                 .on_ceiling = found->on_ceiling,
                                 .pushed_out = found->pushed_out,
                                 .stuck = found->stuck,
                                 .status = found->status,
                                 .crushed = found->crushed,
                                 .ground_body = found->ground_body,
                                 .stepped = found->stepped,
                                 .nudged = found->nudged};
    for (uint32_t i = 0; i < found->contact_count; i++) {
        const cubby_contact3 *contact = &found->contacts[i];
        result.contacts[i] = (cubby_contact2){
            vec2_from3(contact->normal), contact->gate, contact->material, contact->kind, 0, contact->body};
    }
    return result;
}

static cubby_move_result3 finish_move3(move_call *call, cubby_mover3 *mover, const cubby_move_options *options)
{
    if (move_shape(call, options)) {
        mover->position = triple_to3(call->state.query.from);
        mover->cell = call->state.query.cell;
        mover->on_ground = call->state.result.on_ground;
    }
    return call->state.result;
}

cubby_move_result2 cubby_move2(const cubby_level *level, cubby_mover2 *mover, cubby_vec2 motion,
                               const cubby_move_options *options, const cubby_filter *filter, cubby_scratch *scratch)
{
    move_call call;
    prepare_move2(&call, level, mover, motion, filter, scratch);
    return finish_move2(&call, mover, options);
}

cubby_move_result2 cubby_move_among2(const cubby_level *level, const cubby_bodies *bodies, cubby_mover2 *mover,
                                     cubby_vec2 motion, const cubby_move_options *options,
                                     const cubby_body_filter *body_filter, const cubby_filter *filter,
                                     cubby_scratch *scratch)
{
    move_call call;
    prepare_move2(&call, level, mover, motion, filter, scratch);
    add_bodies_to_move(&call, bodies, body_filter);
    return finish_move2(&call, mover, options);
}

cubby_move_result3 cubby_move3(const cubby_level *level, cubby_mover3 *mover, cubby_vec3 motion,
                               const cubby_move_options *options, const cubby_filter *filter, cubby_scratch *scratch)
{
    move_call call;
    prepare_move3(&call, level, mover, motion, filter, scratch);
    return finish_move3(&call, mover, options);
}

cubby_move_result3 cubby_move_among3(const cubby_level *level, const cubby_bodies *bodies, cubby_mover3 *mover,
                                     cubby_vec3 motion, const cubby_move_options *options,
                                     const cubby_body_filter *body_filter, const cubby_filter *filter,
                                     cubby_scratch *scratch)
{
    move_call call;
    prepare_move3(&call, level, mover, motion, filter, scratch);
    add_bodies_to_move(&call, bodies, body_filter);
    return finish_move3(&call, mover, options);
}
