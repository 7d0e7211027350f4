// Moving a platformer's box through the level and onto lifts. The mover does the sliding and stepping.
#include "runtime/path/jump/body.h"

#include "cubby/move.h"

#include <math.h>

static void note_body_status(platformer_body *body, uint8_t status)
{
    body->state.status = body->state.status != CUBBY_OK ? body->state.status : status;
}

cubby_hit2 cubbyi_probe_body(platformer_body *body, float x, float y)
{
    const cubby_vec2 from = body->state.position;
    const cubby_ray2 path = {from, {from.x + x, from.y + y}, body->state.cell};
    const cubby_hit2 hit = cubby_sweep2(body->level, &path, body->shape, &body->filter, body->scratch);
    note_body_status(body, hit.status);
    return hit;
}

static void go_to_hit(platformer_body *body, const cubby_hit2 *hit)
{
    body->state.position = hit->point;
    body->state.cell = hit->cell;
}

static float keep_within_sides(const platformer_body *body, float x)
{
    const float left = level_level(body->level)->minimum[0] + body->shape.half.x;
    const float right = level_level(body->level)->maximum[0] - body->shape.half.x;
    if (x < left) {
        return left;
    }
    return x > right ? right : x;
}

static cubby_move_result2 walk_body(platformer_body *body, float x, float y, bool follows_ground)
{
    cubby_mover2 mover = {0};
    mover.position = body->state.position;
    mover.shape = body->shape;
    mover.cell = body->state.cell;
    mover.on_ground = follows_ground;
    cubby_move_options options = {0};
    options.walks = true;
    options.slope_limit = PLATFORMER_SLOPE;
    options.snap_distance = follows_ground ? 0 : -1;
    options.step_height = x != 0 ? body->rules.step : 0;
    options.ledge_lift = options.step_height;
    const cubby_vec2 motion = {x, y};
    const cubby_move_result2 result = cubby_move2(body->level, &mover, motion, &options, &body->filter, body->scratch);
    note_body_status(body, result.status);
    body->state.position = mover.position;
    body->state.cell = mover.cell;
    return result;
}

static bool find_lift_at(const platformer_body *body, uint32_t index, uint32_t ticks_on, cubby_lift *lift)
{
    return cubby_get_lift(body->level, index, ((double)body->state.tick + ticks_on) / body->tick_rate, lift);
}

static void ride_lift_sideways(platformer_body *body)
{
    cubby_lift before;
    cubby_lift after;
    if (find_lift_at(body, body->state.lift, 0, &before) && find_lift_at(body, body->state.lift, 1, &after)) {
        const float x = body->state.position.x;
        const cubby_hit2 hit =
            cubbyi_probe_body(body, keep_within_sides(body, x + (after.center.x - before.center.x)) - x, 0);
        go_to_hit(body, &hit);
    }
}

// The mover carries a body on along a slope's line past its crest, so one that has gained height is set down again.
static void stride_over_ground(platformer_body *body, float stride, bool follows_ground)
{
    const float start = body->state.position.y;
    body->state.on_ground = walk_body(body, stride, 0, follows_ground).on_ground && body->state.velocity.y >= 0;
    if (!follows_ground && body->state.position.y < start) {
        const cubby_hit2 hit = cubbyi_probe_body(body, 0, start - body->state.position.y);
        go_to_hit(body, &hit);
    }
}

void cubbyi_move_body_sideways(platformer_body *body)
{
    cubby_platformer_state *state = &body->state;
    ride_lift_sideways(body);
    const bool follows_ground = state->on_ground && state->lift == CUBBY_NONE;
    const float wanted = state->position.x + state->velocity.x / body->tick_rate;
    const float stride = keep_within_sides(body, wanted) - state->position.x;
    state->on_ground = false;
    if (stride != 0) {
        // Most strides in the air meet nothing, and need no more than a sweep.
        const cubby_hit2 hit = follows_ground ? (cubby_hit2){.hit = true} : cubbyi_probe_body(body, stride, 0);
        if (hit.hit) {
            stride_over_ground(body, stride, follows_ground);
        } else {
            go_to_hit(body, &hit);
        }
    }
    if (fabsf(wanted - state->position.x) > PLATFORMER_SKIN) {
        state->velocity.x = 0;
    }
}

// Ground that is too steep to stand on takes the body down at its running speed, unless another slope holds it.
static void slide_down_steep_ground(platformer_body *body)
{
    const cubby_platformer_state before = body->state;
    body->state.on_ground = walk_body(body, 0, body->rules.run_speed / body->tick_rate, false).on_ground;
    if (keep_within_sides(body, body->state.position.x) != body->state.position.x) {
        body->state = before;
        body->state.on_ground = true;
    }
}

static bool is_over_lift(const platformer_body *body, const cubby_lift *lift)
{
    return fabsf(body->state.position.x - lift->center.x) < body->shape.half.x + lift->half.x;
}

static float height_on_lift(const platformer_body *body, const cubby_lift *lift)
{
    return lift->center.y - lift->half.y - body->shape.half.y;
}

// The highest lift that the body has come down on since it was at the height `start`, or CUBBY_NONE.
static uint32_t find_catching_lift(const platformer_body *body, float start, float *height)
{
    const cubby_vec2 position = body->state.position;
    uint32_t found = CUBBY_NONE;
    *height = position.y + PLATFORMER_SKIN;
    for (uint32_t i = 0; i < level_lifts_count(body->level); i++) {
        const blob_lift *record = &level_lifts(body->level)[i];
        const bool is_near =
            position.x + body->shape.half.x > record->low[0] && position.x - body->shape.half.x < record->high[0];
        cubby_lift before;
        cubby_lift after;
        if (is_near && find_lift_at(body, i, 0, &before) && find_lift_at(body, i, 1, &after) &&
            is_over_lift(body, &after) && start <= height_on_lift(body, &before) + PLATFORMER_SKIN &&
            height_on_lift(body, &after) < *height) {
            *height = height_on_lift(body, &after);
            found = i;
        }
    }
    return found;
}

// A lift that would press the body into a ceiling goes on without it.
static void land_on_lift(platformer_body *body, float start)
{
    float height = 0;
    const uint32_t lift = find_catching_lift(body, start, &height);
    if (lift == CUBBY_NONE) {
        return;
    }
    const cubby_hit2 hit = cubbyi_probe_body(body, 0, height - body->state.position.y);
    if (!hit.hit) {
        go_to_hit(body, &hit);
        body->state.lift = lift;
        body->state.on_ground = true;
    }
}

// How far it goes down in this tick. One that rides a lift keeps up with it.
static float measure_descent(const platformer_body *body)
{
    const float descent = body->state.velocity.y / body->tick_rate;
    cubby_lift lift;
    if (!find_lift_at(body, body->state.lift, 1, &lift) || !is_over_lift(body, &lift)) {
        return descent;
    }
    const float to_lift = height_on_lift(body, &lift) - body->state.position.y;
    return to_lift > descent ? to_lift : descent;
}

static void meet_floor_or_ceiling(platformer_body *body, const cubby_hit2 *hit)
{
    cubby_platformer_state *state = &body->state;
    const bool is_falling = state->velocity.y > 0;
    state->velocity.y = 0;
    state->coyote_ticks = 0;
    state->on_ground = is_falling && fabsf(hit->normal.x) <= -hit->normal.y * (PLATFORMER_SLOPE + 1e-6F);
    if (is_falling && !state->on_ground) {
        slide_down_steep_ground(body);
    }
}

void cubbyi_move_body_upright(platformer_body *body, bool drops)
{
    cubby_platformer_state *state = &body->state;
    const float start = state->position.y;
    const float descent = measure_descent(body);
    body->filter.flags |= drops ? (uint32_t)CUBBY_FILTER_DROP_THROUGH : 0;
    // A stride leaves the body a rounding error above the ground, which weak gravity might not make up.
    const cubby_hit2 hit = cubbyi_probe_body(body, 0, state->on_ground && !drops ? descent + PLATFORMER_SKIN : descent);
    go_to_hit(body, &hit);
    state->on_ground = false;
    if (hit.hit) {
        meet_floor_or_ceiling(body, &hit);
    }
    body->filter.flags &= ~(uint32_t)CUBBY_FILTER_DROP_THROUGH;
    state->lift = CUBBY_NONE;
    if (!drops) {
        land_on_lift(body, start);
    }
}

static bool fit_body_about(platformer_body *body, float x, float y)
{
    body->state.position.x = keep_within_sides(body, x);
    body->state.position.y = y;
    body->state.cell = CUBBY_NONE;
    const cubby_move_result2 result = walk_body(body, 0, 0, false);
    body->state.on_ground = result.on_ground;
    return !result.stuck && result.status == CUBBY_OK &&
           keep_within_sides(body, body->state.position.x) == body->state.position.x;
}

bool cubbyi_fit_body(platformer_body *body, cubby_vec2 point)
{
    platformer_body fitted = *body;
    const bool is_in_level =
        point.x >= level_level(body->level)->minimum[0] && point.x <= level_level(body->level)->maximum[0];
    if (!is_in_level || !(fit_body_about(&fitted, point.x, point.y) ||
                          fit_body_about(&fitted, point.x, point.y - body->shape.half.y))) {
        note_body_status(body, fitted.state.status);
        return false;
    }
    body->state = fitted.state;
    body->state.velocity.x = 0;
    body->state.velocity.y = 0;
    body->state.coyote_ticks = 0;
    body->state.lift = CUBBY_NONE;
    return true;
}
