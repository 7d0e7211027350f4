// A walker rises, strides and falls in turn, so that none can undo another from one move to the next. It rises first
// and falls last, to clear ledges.
#include "runtime/shape/move/slide.h"

// Feels for the ground beneath a walker, and goes down to it if it is within `distance`.
static bool snap_walker_to_ground(slide_state *state, double distance, slide_helper *helper)
{
    slide_state probe = *state;
    const triple drop = triple_scale(state->rules->up, -(distance + mover_standing_gap(&state->query)));
    if (cubbyi_slide(&probe, drop, helper) != SLIDE_HALTED) {
        return false;
    }
    *state = probe;
    return true;
}

// Returns false if it starts overlapping a wall.
static bool take_stride(slide_state *state)
{
    state->step_height = state->is_grounded ? state->options->step_height : state->options->ledge_lift;
    state->stride_altitude = mover_altitude(&state->query);
    state->raised = 0;
    if (cubbyi_slide(state, state->stride, cubbyi_step_up) == SLIDE_OVERLAPS) {
        return false;
    }
    if (state->raised > 0) {
        // It keeps only as much of the height as the step gives it.
        const double altitude = mover_altitude(&state->query);
        triple normal;
        cubbyi_advance_shape(&state->query, triple_scale(state->rules->up, -state->raised), &normal);
        state->result.stepped =
            altitude - mover_altitude(&state->query) < state->raised - mover_standing_gap(&state->query);
    }
    return true;
}

// How far a walker on the ground may drop to stay on it.
static double find_snap_distance(const slide_state *state)
{
    const cubby_move_options *options = state->options;
    if (options->snap_distance != 0) {
        return options->snap_distance < 0 ? 0 : larger_double(options->snap_distance, options->step_height);
    }
    // Over a crest it has to come down by what it climbed, too.
    const double climbed = larger_double(mover_altitude(&state->query) - state->stride_altitude, 0);
    return (triple_length(state->stride) + state->pushed) * state->slope_limit + climbed + options->step_height;
}

bool cubbyi_walk(slide_state *state, triple motion, bool was_on_ground)
{
    const cubby_move_options *options = state->options;
    const triple up = state->rules->up;
    const double rise = triple_dot(motion, up);
    state->stride = triple_across(motion, up);
    state->is_grounded = was_on_ground && !(rise > 0);
    slide_helper *nudge = options->corner_nudge > 0 ? cubbyi_nudge_past_corner : NULL;
    if ((rise > 0 && cubbyi_slide(state, triple_scale(up, rise), nudge) == SLIDE_OVERLAPS) || !take_stride(state)) {
        return false;
    }
    cubby_move_result3 *result = &state->result;
    if (rise > 0) {
        result->on_ground = result->on_ground && snap_walker_to_ground(state, 0, NULL);
        return true;
    }
    const bool follows_ground = was_on_ground || result->on_ground || result->stepped;
    const double drop = follows_ground ? find_snap_distance(state) : 0;
    // A round shape that was lifted on to a ledge's corner stays there, as on a step's.
    state->step_height = larger_double(options->step_height, options->ledge_lift);
    state->is_grounded = true;
    slide_helper *stand = follows_ground && state->step_height > 0 ? cubbyi_stand_on_step : NULL;
    result->on_ground = (rise < 0 && cubbyi_slide(state, triple_scale(up, rise), stand) == SLIDE_HALTED) ||
                        snap_walker_to_ground(state, drop, stand);
    return true;
}
