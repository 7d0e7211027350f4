// What the body may touch or choose at one node of the generous search: each rule of runtime/path/jump/tick.c and
// touch.c that starts a new arc has its match here.
#include "cooker/nav/jump/expansion.h"

#include "runtime/internal.h"

reach_state cook_launched_state(const reach_expansion *from, float launch)
{
    const reach_moment *moment = &from->state.moment;
    return (reach_state){{from->box.y, launch, 0, CUBBY_NONE, STAGE_AIR, moment->phase, moment->last_wall, 0},
                         0,
                         -launch,
                         from->state.air_jumps_used};
}

void cook_offer_sliced(const reach_expansion *from, reach_state state, jump_box box)
{
    const double slice = from->terrain->slice;
    const int64_t first = (int64_t)floor(box.y.low / slice + TERRAIN_HAIR);
    for (int64_t row = first; row == first || (double)row + TERRAIN_HAIR < box.y.high / slice; row++) {
        state.moment.start = (jump_range){(double)row * slice, (double)(row + 1) * slice};
        cook_offer_reach(from->reach, &state, box.x, from->node);
    }
}

// A launch that gives back all the body's jumps. One from a known height keeps it.
static void offer_fresh_launch(const reach_expansion *from, jump_range x, float launch, uint8_t phase)
{
    reach_state state = cook_launched_state(from, launch);
    state.air_jumps_used = 0;
    state.moment.last_wall = 0;
    state.moment.phase = phase;
    const reach_moment *moment = &from->state.moment;
    if (moment->start.low == moment->start.high && (moment->stage == STAGE_GROUND || moment->stage == STAGE_COYOTE)) {
        state.moment.start = range_moved(moment->start, from->state.fallen);
        cook_offer_reach(from->reach, &state, x, from->node);
    } else {
        cook_offer_sliced(from, state, (jump_box){x, from->box.y});
    }
}

static float jump_speed(const reach_expansion *from, uint8_t phase)
{
    return from->reach->world->phases[phase].rules.jump_speed * from->reach->jump_boost;
}

// The floors of another phase have other numbers, so a body that stands comes to it falling, or jumping.
static void take_key(const reach_expansion *from, jump_range x, uint32_t key)
{
    reach_world *world = from->reach->world;
    const uint64_t held = world->phases[from->state.moment.phase].keys;
    if (((held >> key) & 1U) != 0) {
        return;
    }
    reach_state state = from->state;
    state.moment.phase = cook_find_phase(world, held | (uint64_t)1 << key);
    if (state.moment.stage == STAGE_GROUND) {
        offer_fresh_launch(from, x, jump_speed(from, state.moment.phase), state.moment.phase);
        state.moment.stage = STAGE_COYOTE;
        state.moment.surface = CUBBY_NONE;
    }
    cook_offer_reach(from->reach, &state, x, from->node);
}

static void take_link(const reach_expansion *from, uint32_t trigger)
{
    const reach_world *world = from->reach->world;
    const float *to = level_triggers(world->question->level)[trigger].to;
    // In the last phase, whose gates may be shut, it may arrive anywhere near.
    const bool is_doubtful = from->state.moment.phase == REACH_MOST_PHASES - 1;
    const cubby_platformer_state arrival =
        cubby_place_platformer(world->question->level, from->rules, (cubby_vec2){to[0], to[1]},
                               world->phases[from->state.moment.phase].gates, world->scratch);
    const double margin = is_doubtful ? 2 * (from->terrain->half.x + from->terrain->half.y) : 0;
    reach_state state = cook_launched_state(from, 0);
    state.moment.start = range_at(arrival.position.y);
    if (arrival.dead) {
        from->reach->last_exit = from->node;
    } else if (is_doubtful) {
        cook_offer_sliced(
            from, state,
            (jump_box){range_grown(range_at(arrival.position.x), margin), range_grown(state.moment.start, margin)});
    } else {
        cook_offer_reach(from->reach, &state, range_at(arrival.position.x), from->node);
    }
}

// The top of a solid spring is at a known height.
static void take_spring(const reach_expansion *from, const terrain_zone *spring)
{
    const jump_range x = range_common(from->box.x, range_grown(spring->box.x, 4 * from->terrain->slack));
    reach_state state = cook_launched_state(from, spring->launch);
    state.air_jumps_used = 0;
    state.moment.last_wall = 0;
    state.moment.start = spring->box.y;
    if (spring->box.y.high - spring->box.y.low < from->terrain->slice) {
        cook_offer_reach(from->reach, &state, x, from->node);
    } else {
        cook_offer_sliced(from, state, (jump_box){x, range_common(from->box.y, spring->box.y)});
    }
}

static void meet_zones(const reach_expansion *from)
{
    const jump_terrain *terrain = from->terrain;
    const uint8_t phase = from->state.moment.phase;
    for (size_t i = 0; i < terrain->near_zones.count; i++) {
        const terrain_zone *zone = &terrain->zones.items[terrain->near_zones.items[i]];
        const jump_range x = range_common(from->box.x, zone->box.x);
        if (!boxes_meet(from->box, zone->box)) {
            continue;
        }
        if (zone->kind == ZONE_KEY) {
            take_key(from, x, zone->index);
        } else if (zone->kind == ZONE_LINK) {
            take_link(from, zone->index);
        } else if (zone->kind == ZONE_SPRING && from->state.speed >= 0) {
            take_spring(from, zone);
        } else if (zone->kind == ZONE_LADDER && from->rules->climb_speed > 0) {
            cook_offer_climb(from, x);
        }
        if (zone->kind == ZONE_LADDER && from->rules->climb_speed > 0 && from->rules->ladder_jump) {
            offer_fresh_launch(from, x, jump_speed(from, phase), phase);
        }
    }
}

// `side` is the one that the wall is on. A slanted wall is met over a range of x, since the height is a range.
static void jump_off_edge(const reach_expansion *from, const terrain_edge *edge, int8_t side)
{
    const jump_range touch = edge_possible_range(from->terrain, edge, from->box.y);
    const bool is_steep = fabs(edge->normal.x) > fabs(edge->normal.y) * (PLATFORMER_SLOPE - 0.001);
    const double heights = from->box.y.high - from->box.y.low + 2 * from->terrain->slack;
    const double slant = is_steep ? heights * fabs(edge->normal.y / edge->normal.x) : 0;
    const jump_range face = range_at(side > 0 ? touch.low + slant / 2 : touch.high - slant / 2);
    const jump_range x =
        range_common(from->box.x, range_grown(face, slant / 2 + PLATFORMER_SKIN + 2 * from->terrain->slack));
    if (side != from->state.moment.last_wall && !range_is_empty(touch) && !range_is_empty(x)) {
        reach_state state = cook_launched_state(from, from->rules->wall_jump);
        state.moment.last_wall = side;
        cook_offer_sliced(from, state, (jump_box){x, from->box.y});
    }
}

static void choose_in_the_air(const reach_expansion *from)
{
    const jump_terrain *terrain = from->terrain;
    if (from->state.air_jumps_used < from->rules->air_jumps) {
        reach_state state = cook_launched_state(from, jump_speed(from, from->state.moment.phase));
        state.air_jumps_used++;
        cook_offer_sliced(from, state, from->box);
    }
    if (from->rules->jump_cut && from->state.speed < 0) {
        cook_offer_sliced(from, cook_launched_state(from, 0), from->box);
    }
    for (size_t i = 0; from->rules->wall_jump > 0 && i < terrain->near_edges.count; i++) {
        const terrain_edge *edge = &terrain->edges.items[terrain->near_edges.items[i]];
        if (edge->kind != EDGE_DEADLY && edge->kind != EDGE_PLATFORM) {
            jump_off_edge(from, edge, -1);
            jump_off_edge(from, edge, 1);
        }
    }
}

// A body on a lift gets to everywhere that the lift goes.
static void board_lift(const reach_expansion *from, uint32_t lift)
{
    const uint8_t phase = from->state.moment.phase;
    if (lift == CUBBY_NONE || cook_table_get(&from->reach->boarded, reach_floor_key(phase, lift)) != CUBBY_NONE) {
        return;
    }
    cook_table_set(from->reach->cook, &from->reach->boarded, reach_floor_key(phase, lift), from->node);
    for (size_t i = from->terrain->surfaces.count; i > 0 && from->terrain->surfaces.items[i - 1].lift != CUBBY_NONE;
         i--) {
        if (from->terrain->surfaces.items[i - 1].lift == lift) {
            cook_offer_floor(from->reach, phase, (uint32_t)i - 1, from->node);
        }
    }
}

static void choose_moves(const reach_expansion *from)
{
    const reach_moment *moment = &from->state.moment;
    meet_zones(from);
    if (moment->stage == STAGE_GROUND || moment->stage == STAGE_COYOTE) {
        offer_fresh_launch(from, from->box.x, jump_speed(from, moment->phase), moment->phase);
    }
    if (moment->stage == STAGE_GROUND) {
        board_lift(from, reach_moment_floor(from->reach, moment)->lift);
    } else {
        choose_in_the_air(from);
    }
}

void cook_expand_reach(jump_reach *reach, uint32_t node)
{
    const reach_state *state = &reach->slots.items[reach->nodes.items[node].slot].state;
    const reach_phase *phase = &reach->world->phases[state->moment.phase];
    const double rate = platformer_tick_rate(&phase->rules);
    // Each tick rounds the real body's position to a float.
    const double rounding = state->moment.ticks * phase->terrain->spacing;
    const reach_expansion from = {
        .reach = reach,
        .terrain = phase->terrain,
        .rules = &phase->rules,
        .node = node,
        .state = *state,
        .box = {reach->nodes.items[node].x, range_grown(range_moved(state->moment.start, state->fallen), rounding)},
        .rate = rate,
        .stride = phase->rules.run_speed * reach->run_boost / rate + phase->terrain->spacing,
        .lift_travel = reach->world->lift_speed / rate};
    const double descent = platformer_pull(&phase->rules, state->speed) / rate;
    const double margin =
        phase->rules.climb_speed / rate + from.lift_travel + 4 * from.terrain->slack + PLATFORMER_SKIN;
    const jump_range heights = {from.box.y.low + smaller_double(descent, 0) - phase->rules.step,
                                from.box.y.high + larger_double(descent, 0) + from.terrain->slice + from.stride};
    cook_look_at_terrain(from.terrain,
                         (jump_box){range_grown(from.box.x, 1.5 * from.stride + margin), range_grown(heights, margin)});
    const bool has_chosen = state->moment.stage == STAGE_STEPPED || (state->moment.ticks == 0 && state->speed < 0);
    if (!has_chosen) {
        choose_moves(&from);
    }
    cook_offer_flight(&from);
}
