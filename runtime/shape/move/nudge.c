// Nudging a rising walker past the corner of a ceiling, so that a jump is not lost by a pixel.
#include "runtime/shape/move/slide.h"

enum {
    NUDGE_DIRECTIONS = 5,
    NUDGE_RISE_PARTS = 64, // it must be able to rise past the corner by one part in this of its size
};

// A side that leans over by more than this sine is more ceiling.
#define NUDGE_MOST_OVERHANG 0.05

// How far in a direction the shape must go to rise past the corner, or infinity. A copy goes as far as is allowed, up
// past the corner, and back until it meets the corner's side.
static double measure_nudge(const slide_state *state, triple direction, double rise)
{
    const triple up = state->rules->up;
    const double limit = state->options->corner_nudge + mover_standing_gap(&state->query) / 4;
    shape_query probe = state->query;
    triple normal;
    cubbyi_advance_shape(&probe, triple_scale(direction, limit), &normal);
    if (cubbyi_advance_shape(&probe, triple_scale(up, rise), &normal) ||
        !cubbyi_advance_shape(&probe, triple_scale(direction, -limit), &normal) ||
        triple_dot(normal, up) < -NUDGE_MOST_OVERHANG) {
        return INFINITY;
    }
    return triple_dot(triple_subtract(probe.from, state->query.from), direction);
}

bool cubbyi_nudge_past_corner(slide_state *state, shape_contact *contact)
{
    shape_query *query = &state->query;
    if (state->result.nudged) {
        return false;
    }
    const triple up = state->rules->up;
    const triple side = triple_unit(triple_across(fabs(up.x) < 0.5 ? (triple){1, 0, 0} : (triple){0, 1, 0}, up));
    const triple ahead = triple_cross(up, side);
    const triple directions[NUDGE_DIRECTIONS] = {side, triple_scale(side, -1), ahead, triple_scale(ahead, -1),
                                                 triple_unit(triple_across(contact->normal, up))};
    const double rise = rounded_box_size(&query->shape) / NUDGE_RISE_PARTS + mover_standing_gap(query) -
                        query->shape.radius * triple_dot(contact->normal, up);
    double least = INFINITY;
    int best = 0;
    for (int i = 0; i < (in_2d(query->dimensions) ? 2 : NUDGE_DIRECTIONS); i++) {
        // It is never moved against the way that it is steered.
        if (triple_largest(directions[i]) > 0 && triple_dot(directions[i], state->stride) >= 0) {
            const double distance = measure_nudge(state, directions[i], rise);
            best = distance < least ? i : best;
            least = smaller_double(distance, least);
        }
    }
    if (least < INFINITY) {
        const triple target = triple_step(query->from, directions[best], least);
        const triple rounded = cubbyi_round_off_planes(target, &query->shape, &directions[best], 1);
        triple normal;
        cubbyi_advance_shape(query, triple_subtract(rounded, query->from), &normal);
        state->result.nudged = true;
    }
    return state->result.nudged;
}
