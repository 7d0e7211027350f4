// Steering along the legs of a jump path. It reacts to where the body is and replays nothing, so a small push is made
// good on the way, and a leg needs only a few numbers.
#include "runtime/path/jump/pilot.h"

#include "runtime/path/jump/agent.h"

#include <math.h>

#define PILOT_ARRIVAL (1.0F / 64) // pixels from a place that count as there
#define PILOT_FLOOR_GAP 1.0F      // the same for its height, which the graph knows less well

enum {
    PILOT_WALK_TICKS = 8,  // between one look for a path and the next, while it walks
    PILOT_LATE_TICKS = 15, // past the time that a leg should take, after which it has gone wrong
};

// The steering that comes to rest at `x` soonest. Braking from n steps of speed s covers s * n * (n + 1) / 2, and the
// speed that is left over after whole steps is spread among them.
static float steer_to(const cubby_platformer *platformer, const cubby_platformer_state *state, float x)
{
    const double rate = platformer_tick_rate(platformer);
    const double distance = fabs((double)x - state->position.x) * rate;
    const double direction = x < state->position.x ? -1 : 1;
    const double change = platformer_acceleration(platformer, state->on_ground) / rate;
    double steer = direction * distance / platformer->run_speed;
    if (change > 0) {
        const double steps = floor((sqrt(1 + 8 * distance / change) - 1) / 2);
        const double speed = distance / (steps + 1) + change * steps / 2;
        steer = (direction * speed - state->velocity.x) / change;
    }
    return (float)(fabs(steer) < 1 ? steer : copysign(1, steer));
}

bool cubbyi_is_at_rest(const cubby_platformer *platformer, const cubby_platformer_state *state, cubby_vec2 place)
{
    const float drift = platformer->acceleration > 0 ? state->velocity.x / platformer_tick_rate(platformer) : 0;
    return state->on_ground && fabsf(state->position.x - place.x) + fabsf(drift) <= PILOT_ARRIVAL &&
           fabsf(state->position.y - place.y) <= PILOT_FLOOR_GAP;
}

static cubby_platformer_input pilot_jump(const cubby_platformer *platformer, const cubby_platformer_state *state,
                                         cubby_chase *chase)
{
    const cubby_jump_leg *leg = &chase->leg;
    cubby_platformer_input input = {0, 0};
    if (!chase->has_left_ground) {
        const float direction = leg->takeoff < leg->from.x ? -1.0F : 1.0F;
        const float stride = platformer->run_speed / platformer_tick_rate(platformer);
        const bool runs_up = leg->takeoff != leg->from.x && (leg->takeoff - state->position.x) * direction > stride;
        if (runs_up) {
            input.steer = direction;
            return input;
        }
        input.buttons = CUBBY_BUTTON_JUMP;
    } else if (!state->on_ground && state->velocity.y >= 0) {
        const bool is_too_low = state->position.y > leg->to.y - platformer->size.y / 4;
        const bool is_above_end = state->position.y <= leg->to.y && fabsf(state->position.x - leg->to.x) < 1;
        input.buttons = is_too_low && !is_above_end && platformer->air_jumps > 0 ? CUBBY_BUTTON_JUMP : 0;
    }
    chase->is_clear |= state->position.y <= leg->to.y + platformer->step;
    input.steer = steer_to(platformer, state, chase->is_clear ? leg->to.x : leg->via);
    return input;
}

// It jumps for a ladder that hangs above it, and keeps hold until it is over the floor that it wants.
static cubby_platformer_input pilot_climb(const cubby_platformer *platformer, const cubby_platformer_state *state,
                                          cubby_chase *chase)
{
    const cubby_jump_leg *leg = &chase->leg;
    const float rung = platformer->climb_speed / platformer_tick_rate(platformer);
    const float height = leg->to.y - state->position.y;
    const bool goes_up = leg->to.y < leg->from.y;
    const bool is_at_ladder = fabsf(state->position.x - leg->via) < platformer->size.x / 2;
    chase->is_clear |= goes_up ? height >= -platformer->step : height <= rung;
    cubby_platformer_input input = {steer_to(platformer, state, chase->is_clear ? leg->to.x : leg->via), 0};
    if (chase->is_clear) {
        const bool is_over_floor = state->on_ground || fabsf(state->position.x - leg->to.x) < 1;
        const uint32_t hold = height < 0 ? CUBBY_BUTTON_UP : CUBBY_BUTTON_UP | CUBBY_BUTTON_DOWN;
        input.buttons = is_over_floor ? 0 : hold;
    } else if (!goes_up) {
        input.buttons = CUBBY_BUTTON_DOWN | (is_at_ladder && state->on_ground ? (uint32_t)CUBBY_BUTTON_DROP : 0);
    } else if (is_at_ladder) {
        input.buttons = state->on_ground && !state->on_ladder ? CUBBY_BUTTON_JUMP : CUBBY_BUTTON_UP;
    }
    return input;
}

cubby_platformer_input cubbyi_pilot_leg(const cubby_platformer *platformer, const cubby_platformer_state *state,
                                        cubby_chase *chase)
{
    const cubby_jump_leg *leg = &chase->leg;
    const bool is_first = chase->ticks++ == 0;
    chase->has_left_ground |= !state->on_ground;
    if (leg->kind == CUBBY_LEG_JUMP) {
        return pilot_jump(platformer, state, chase);
    }
    if (leg->kind == CUBBY_LEG_CLIMB) {
        return pilot_climb(platformer, state, chase);
    }
    chase->is_clear |= leg->kind == CUBBY_LEG_SPRING ? state->position.y <= leg->to.y : chase->has_left_ground;
    const bool is_leaving = (leg->kind == CUBBY_LEG_FALL || leg->kind == CUBBY_LEG_SPRING) && !chase->is_clear;
    cubby_platformer_input input = {steer_to(platformer, state, is_leaving ? leg->via : leg->to.x), 0};
    if (is_first && leg->kind == CUBBY_LEG_DROP) {
        input.buttons = CUBBY_BUTTON_DROP;
    } else if (is_first && leg->kind == CUBBY_LEG_LINK) {
        input.buttons = CUBBY_BUTTON_USE;
    }
    return input;
}

// A leg that has gone wrong is given up only on the ground or a ladder, since nothing else can be chosen in the air.
static bool is_leg_over(const cubby_platformer *platformer, const cubby_platformer_state *state,
                        const cubby_chase *chase)
{
    const cubby_jump_leg *leg = &chase->leg;
    if (!chase->has_leg || cubbyi_is_at_rest(platformer, state, leg->to)) {
        return true;
    }
    const bool is_late = chase->ticks > leg->ticks + PILOT_LATE_TICKS;
    if (!state->on_ground) {
        return is_late && leg->kind == CUBBY_LEG_CLIMB;
    }
    if (leg->kind == CUBBY_LEG_WALK) {
        return chase->has_left_ground || (chase->ticks >= PILOT_WALK_TICKS && leg->via == leg->to.x) || is_late;
    }
    const float off_course = fabsf(state->position.x - leg->to.x) * PLATFORMER_SLOPE + PILOT_FLOOR_GAP;
    const bool is_elsewhere = leg->kind == CUBBY_LEG_JUMP && fabsf(state->position.y - leg->to.y) > off_course;
    return is_late || (chase->has_left_ground && is_elsewhere);
}

static void choose_leg(const cubby_level *level, cubby_jump_planner *planner, const cubby_platformer *platformer,
                       const cubby_platformer_state *state, cubby_vec2 target, const cubby_gates *gates,
                       cubby_chase *chase)
{
    cubby_jump_leg legs[2];
    const cubby_jump_path path =
        cubby_find_jump_path(level, planner, platformer_agent(platformer), state->position, target, gates, legs, 2);
    const bool has_walked = path.leg_count > 1 && legs[0].kind == CUBBY_LEG_WALK && legs[0].via == legs[0].to.x &&
                            cubbyi_is_at_rest(platformer, state, legs[0].to);
    const cubby_chase fresh = {0};
    *chase = fresh;
    chase->found = path.found;
    // Only the first legs were asked for.
    chase->status = path.status != CUBBY_ERROR_BUFFER_FULL || path.leg_count == 0 ? path.status : (uint8_t)CUBBY_OK;
    chase->has_leg = path.leg_count > 0;
    if (chase->has_leg) {
        chase->leg = legs[has_walked ? 1 : 0];
    }
}

cubby_platformer_input cubby_steer_platformer(const cubby_level *level, cubby_jump_planner *planner,
                                              const cubby_platformer *platformer, const cubby_platformer_state *state,
                                              cubby_vec2 target, const cubby_gates *gates, cubby_chase *chase)
{
    if (is_leg_over(platformer, state, chase)) {
        chase->has_leg = false;
        if (state->on_ground) {
            choose_leg(level, planner, platformer, state, target, gates, chase);
        }
    }
    if (chase->has_leg) {
        return cubbyi_pilot_leg(platformer, state, chase);
    }
    const cubby_platformer_input brake = {steer_to(platformer, state, state->position.x), 0};
    return brake;
}
