#include "runtime/shape/move/slide.h"

#define MOVE_DEFAULT_SLOPE_LIMIT 1.2

enum {
    MOVE_STANDING_SPACINGS = 16, // sliding leaves a walker no farther than this above the ground
    MOVE_HELD_RATIO = 256,       // a mover that gets less than one part in this of its motion may be held still
};

// Feels for the ground beneath a walker, and goes down to it if it is within `distance`.
static bool snap_walker_to_ground(slide_state *state, double distance)
{
    slide_state probe = *state;
    const double standing = MOVE_STANDING_SPACINGS * float_spacing_at(state->query.from, &state->query.shape);
    if (cubbyi_slide(&probe, triple_scale(state->up, -(distance + standing))) != SLIDE_HALTED) {
        return false;
    }
    *state = probe;
    return true;
}

// A walker strides and rises or falls in turn, so that neither can undo the other from one move to the next. It rises
// first and falls last, to clear ledges. Returns false if it starts overlapping a wall.
static bool walk_shape(slide_state *state, triple motion, bool was_on_ground)
{
    const double rise = triple_dot(motion, state->up);
    const triple stride = triple_across(motion, state->up);
    const triple start = state->query.from;
    if ((rise > 0 && cubbyi_slide(state, triple_scale(state->up, rise)) == SLIDE_OVERLAPS) ||
        cubbyi_slide(state, stride) == SLIDE_OVERLAPS) {
        return false;
    }
    cubby_move_result3 *result = &state->result;
    if (rise > 0) {
        result->on_ground = result->on_ground && snap_walker_to_ground(state, 0);
        return true;
    }
    // Over a crest it has to come down by what it climbed, too.
    const double climbed = larger_double(triple_dot(triple_subtract(state->query.from, start), state->up), 0);
    const double drop =
        state->snap_distance != 0 ? state->snap_distance : triple_length(stride) * state->slope_limit + climbed;
    const bool follows_ground = (was_on_ground || result->on_ground) && drop > 0;
    result->on_ground = (rise < 0 && cubbyi_slide(state, triple_scale(state->up, rise)) == SLIDE_HALTED) ||
                        snap_walker_to_ground(state, follows_ground ? drop : 0);
    return true;
}

// Returns false if it starts overlapping a wall.
static bool slide_or_walk(slide_state *state, triple motion, bool was_on_ground)
{
    const shape_query start = state->query;
    if (!(state->walks ? walk_shape(state, motion, was_on_ground) : cubbyi_slide(state, motion) != SLIDE_OVERLAPS)) {
        return false;
    }
    // Rounding alone must not stir a shape that is held still.
    const double moved = triple_largest(triple_subtract(state->query.from, start.from));
    const double rounding = MOVE_STANDING_SPACINGS * float_spacing_at(start.from, &start.shape);
    if (moved > 0 && moved < rounding && moved * MOVE_HELD_RATIO < triple_largest(motion)) {
        state->query.from = start.from;
        state->query.cell = cubbyi_locate_for_shape(&start, start.from);
    }
    return true;
}

static cubby_status begin_move(slide_state *state, triple motion, const cubby_move_options *options)
{
    const double slope_limit = options->slope_limit != 0 ? options->slope_limit : MOVE_DEFAULT_SLOPE_LIMIT;
    shape_query *query = &state->query;
    query->to = triple_add(query->from, motion);
    query->sky_blocks = true;
    const cubby_status status = cubbyi_admit_shape_query(query);
    if (status != CUBBY_OK) {
        return status;
    }
    triple up = triple_from3(options->up);
    const triple distances = {slope_limit, options->snap_distance, options->push_limit};
    if (!triple_is_finite(up) || !triple_is_finite(distances) || slope_limit < 0 || options->push_limit < 0) {
        return CUBBY_ERROR_ARGUMENT;
    }
    up.z = query->dimensions == 2 ? 0 : up.z;
    if (triple_largest(up) == 0) {
        up = query->dimensions == 2 ? (triple){0, -1, 0} : triple_from_floats(level_level(query->level)->up);
    }
    state->up = triple_unit(up);
    // A slope of exactly the limit is ground, however its normal was rounded.
    state->ground_cosine = (1 - FLT_EPSILON) / sqrt(1 + slope_limit * slope_limit);
    state->slope_limit = slope_limit;
    state->snap_distance = options->snap_distance;
    state->walks = options->walks;
    return CUBBY_OK;
}

// Returns whether the mover should be updated.
static bool move_shape(slide_state *state, triple motion, bool was_on_ground, const cubby_move_options *options)
{
    static const cubby_move_options defaults = {0};
    options = options != NULL ? options : &defaults;
    cubby_move_result3 *result = &state->result;
    result->status = (uint8_t)begin_move(state, motion, options);
    if (result->status == CUBBY_OK && !slide_or_walk(state, motion, was_on_ground) && result->status == CUBBY_OK) {
        const rounded_box *shape = &state->query.shape;
        const double width = 2 * (shape->radius + smaller_double(shape->half.x, shape->half.y));
        result->pushed_out = cubbyi_push_out(state, options->push_limit > 0 ? options->push_limit : width) &&
                             slide_or_walk(state, motion, was_on_ground);
        result->stuck = !result->pushed_out;
    }
    return result->status == CUBBY_OK && !result->stuck;
}

cubby_move_result2 cubby_move2(const cubby_level *level, cubby_mover2 *mover, cubby_vec2 motion,
                               const cubby_move_options *options, const cubby_filter *filter, cubby_scratch *scratch)
{
    const cubby_ray2 path = {mover->position, mover->position, mover->cell};
    slide_state state = {.query = shape_query2(level, &path, mover->shape, filter, scratch)};
    const cubby_move_result3 *found = &state.result;
    if (move_shape(&state, triple_from2(motion), mover->on_ground, options)) {
        mover->position = triple_to2(state.query.from);
        mover->cell = state.query.cell;
        mover->on_ground = found->on_ground;
    }
    cubby_move_result2 result = {.contact_count = found->contact_count,
                                 .more_contacts = found->more_contacts,
                                 .on_ground = found->on_ground,
                                 .on_wall = found->on_wall,
                                 .on_ceiling = found->on_ceiling,
                                 .pushed_out = found->pushed_out,
                                 .stuck = found->stuck,
                                 .status = found->status};
    for (uint32_t i = 0; i < found->contact_count; i++) {
        const cubby_contact3 *contact = &found->contacts[i];
        result.contacts[i] =
            (cubby_contact2){vec2_from3(contact->normal), contact->gate, contact->material, contact->kind, {0}};
    }
    return result;
}

cubby_move_result3 cubby_move3(const cubby_level *level, cubby_mover3 *mover, cubby_vec3 motion,
                               const cubby_move_options *options, const cubby_filter *filter, cubby_scratch *scratch)
{
    const cubby_ray3 path = {mover->position, mover->position, mover->cell};
    slide_state state = {.query = shape_query3(level, &path, mover->radius, filter, scratch)};
    if (move_shape(&state, triple_from3(motion), mover->on_ground, options)) {
        mover->position = triple_to3(state.query.from);
        mover->cell = state.query.cell;
        mover->on_ground = state.result.on_ground;
    }
    return state.result;
}
