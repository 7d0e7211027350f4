// One tick of a platformer: what its input does to its speed. The cooker's search for what is impossible allows for
// every rule here, so a new rule needs its match in cooker/nav/jump/reach_choices.c.
#include "runtime/path/jump/body.h"

#include <math.h>

static platformer_body begin_body(const cubby_level *level, const cubby_platformer *platformer,
                                  const cubby_platformer_state *state, const cubby_gates *gates, cubby_scratch *scratch)
{
    platformer_body body = {level,
                            scratch,
                            *platformer,
                            *state,
                            platformer_filter(level, platformer, gates),
                            {0, {platformer->size.x / 2, platformer->size.y / 2}},
                            platformer_tick_rate(platformer),
                            0};
    if (state->keys != 0) {
        cubbyi_grant_abilities(level, &body.rules, state->keys);
    }
    const bool is_sound = platformer->size.x > 0 && platformer->size.y > 0 && body.tick_rate > 0;
    body.state.status = (uint8_t)(is_sound ? level_admits(level, 2) : CUBBY_ERROR_ARGUMENT);
    return body;
}

static void restore_jumps(platformer_body *body)
{
    body->state.air_jumps_used = 0;
    body->state.last_wall = 0;
}

static void leave_ground(platformer_body *body, float speed, uint32_t event)
{
    body->state.velocity.y = -speed;
    body->state.on_ground = false;
    body->state.coyote_ticks = 0;
    body->events |= event;
}

static bool jump_off_wall(platformer_body *body)
{
    for (int side = -1; body->rules.wall_jump > 0 && side <= 1; side += 2) {
        const cubby_hit2 hit = cubbyi_probe_body(body, (float)side * PLATFORMER_SKIN, 0);
        const bool is_wall = hit.hit && fabsf(hit.normal.x) > fabsf(hit.normal.y) * PLATFORMER_SLOPE;
        if (is_wall && side != body->state.last_wall) {
            body->state.last_wall = (int8_t)side;
            body->state.velocity.x = (float)-side * body->rules.run_speed;
            leave_ground(body, body->rules.wall_jump, CUBBY_PLATFORMER_EVENT_JUMPED);
            return true;
        }
    }
    return false;
}

static bool try_to_jump(platformer_body *body)
{
    cubby_platformer_state *state = &body->state;
    if (state->on_ground || state->coyote_ticks > 0 || (state->on_ladder && body->rules.ladder_jump)) {
        restore_jumps(body);
    } else if (jump_off_wall(body)) {
        return true;
    } else if (state->air_jumps_used < body->rules.air_jumps && state->air_jumps_used < UINT8_MAX) {
        state->air_jumps_used++;
    } else {
        return false;
    }
    leave_ground(body, body->rules.jump_speed, CUBBY_PLATFORMER_EVENT_JUMPED);
    return true;
}

// Sets the upright speed for this tick, and returns whether the body climbs.
static bool choose_upright_speed(platformer_body *body, uint32_t buttons)
{
    cubby_platformer_state *state = &body->state;
    const int climb = ((buttons & CUBBY_BUTTON_DOWN) != 0) - ((buttons & CUBBY_BUTTON_UP) != 0);
    if (state->launch > 0) {
        restore_jumps(body);
        leave_ground(body, state->launch, CUBBY_PLATFORMER_EVENT_LAUNCHED);
    } else if ((buttons & CUBBY_BUTTON_JUMP) != 0 && try_to_jump(body)) {
        state->on_ladder = false;
    } else if (state->on_ladder && (buttons & (CUBBY_BUTTON_UP | CUBBY_BUTTON_DOWN)) != 0) {
        leave_ground(body, (float)-climb * body->rules.climb_speed, 0);
        return true;
    } else if ((buttons & CUBBY_BUTTON_CUT) != 0 && body->rules.jump_cut && state->velocity.y < 0) {
        state->velocity.y = 0;
    }
    state->velocity.y = platformer_pull(&body->rules, state->velocity.y);
    return false;
}

static float limit_size(float value, float limit)
{
    if (value < -limit) {
        return -limit;
    }
    return value > limit ? limit : value;
}

static void choose_level_speed(platformer_body *body, float steer, bool was_on_ground)
{
    const float acceleration = platformer_acceleration(&body->rules, was_on_ground);
    const float speed = acceleration > 0
                            ? body->state.velocity.x + limit_size(steer, 1) * acceleration / body->tick_rate
                            : steer * body->rules.run_speed;
    body->state.velocity.x = limit_size(speed, body->rules.run_speed);
}

static void move_body(platformer_body *body, cubby_platformer_input input)
{
    cubby_platformer_state *state = &body->state;
    const cubby_vec2 start = state->position;
    const bool was_on_ground = state->on_ground;
    const bool climbs = choose_upright_speed(body, input.buttons);
    const bool drops = (input.buttons & CUBBY_BUTTON_DROP) != 0 && body->rules.drop;
    choose_level_speed(body, input.steer, was_on_ground);
    state->lift = state->on_ground ? state->lift : CUBBY_NONE;
    cubbyi_move_body_sideways(body);
    const cubby_vec2 corner = state->position;
    cubbyi_move_body_upright(body, drops);
    if (climbs || state->on_ground) {
        state->velocity.y = 0;
    }
    if (state->on_ground) {
        restore_jumps(body);
        state->coyote_ticks = platformer_coyote_ticks(&body->rules);
        body->events |= was_on_ground ? 0 : (uint32_t)CUBBY_PLATFORMER_EVENT_LANDED;
    } else if (!was_on_ground && state->coyote_ticks > 0) {
        state->coyote_ticks--;
    }
    cubbyi_sense_surroundings(body, start, corner);
}

uint32_t cubby_tick_platformer(const cubby_level *level, const cubby_platformer *platformer,
                               cubby_platformer_state *state, cubby_platformer_input input, const cubby_gates *gates,
                               cubby_scratch *scratch)
{
    if (state->dead) {
        return 0;
    }
    platformer_body body = begin_body(level, platformer, state, gates, scratch);
    if (body.state.status == CUBBY_OK && (input.buttons & CUBBY_BUTTON_USE) != 0 && cubbyi_take_link(&body)) {
        cubbyi_sense_surroundings(&body, body.state.position, body.state.position);
    } else if (body.state.status == CUBBY_OK) {
        move_body(&body, input);
    }
    if (body.state.status != CUBBY_OK) {
        state->status = body.state.status;
        return 0;
    }
    body.state.tick++;
    *state = body.state;
    return body.events | (state->dead ? (uint32_t)CUBBY_PLATFORMER_EVENT_DIED : 0);
}

cubby_platformer_state cubby_place_platformer(const cubby_level *level, const cubby_platformer *platformer,
                                              cubby_vec2 point, const cubby_gates *gates, cubby_scratch *scratch)
{
    cubby_platformer_state state = {0};
    state.position = point;
    state.cell = CUBBY_NONE;
    state.lift = CUBBY_NONE;
    platformer_body body = begin_body(level, platformer, &state, gates, scratch);
    if (body.state.status == CUBBY_OK && cubbyi_fit_body(&body, point)) {
        cubbyi_sense_surroundings(&body, body.state.position, body.state.position);
    } else {
        body.state.dead = true;
    }
    return body.state;
}
