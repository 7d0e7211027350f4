// Runs the two searches in turn, the cheap form of each first, until every target has a verdict.
#include "cooker/nav/jump/prover.h"

#include "cooker/nav/jump/flight.h"
#include "runtime/internal.h"

// In ticks without meeting a target.
enum {
    PROVE_FIRST_PATIENCE = 100000,
    PROVE_SECOND_PATIENCE = 400000,
    PROVE_LAST_PATIENCE = 1000000,
};

bool cook_start_question(cook_context *cook, jump_question *question, cubby_vec2 from, uint64_t keys)
{
    cubby_platformer rules = question->platformer;
    cubbyi_grant_abilities(question->level, &rules, keys);
    cubby_gates *gates = cook_unlocked_gates(cook, question->level, question->gates, keys);
    cubby_scratch *scratch = cook_new_scratch(cook, question->level);
    question->start = cubby_place_platformer(question->level, &rules, from, gates, scratch);
    question->start.keys |= keys;
    cook_free(cook, gates);
    cook_free(cook, scratch);
    return !question->start.dead;
}

static double coarse_slice(const cubby_platformer *platformer)
{
    const double height = cook_launch_height(platformer, platformer->jump_speed);
    const double most = platformer->size.y / 4;
    return range_clamp((jump_range){most / 8, most}, height / 12);
}

static jump_reach *spread_from_start(jump_prover *prover, double slice)
{
    jump_reach *reach = cook_new_reach(cook_new_reach_world(prover->cook, prover->question, slice), 1, 1);
    cook_offer_start(reach);
    while (cook_advance_reach(reach)) {
    }
    return reach;
}

jump_reach *cook_prover_reach(jump_prover *prover)
{
    if (prover->reach == NULL) {
        prover->reach = spread_from_start(prover, coarse_slice(&prover->question->platformer));
    }
    return prover->reach;
}

static void rule_out_targets(jump_prover *prover)
{
    const jump_reach *reach = cook_prover_reach(prover);
    for (uint32_t i = 0; reach_is_complete(reach) && i < prover->question->target_count; i++) {
        if (cook_table_get(&reach->touches, i) == CUBBY_NONE) {
            prover->verdicts[i] = CUBBY_VERDICT_IMPOSSIBLE;
            cook_give_up_target(prover->play, i);
        }
    }
}

static void refine_reach(jump_prover *prover)
{
    if (reach_is_complete(prover->reach)) {
        jump_reach *finer = spread_from_start(prover, prover->reach->world->slice / 4);
        jump_reach *worse = reach_is_complete(finer) ? prover->reach : finer;
        prover->reach = reach_is_complete(finer) ? finer : prover->reach;
        cook_free_reach(worse);
    }
}

play_target *cook_play_targets(cook_context *cook, const jump_question *question, size_t count, size_t capacity)
{
    play_target *targets = COOK_NEW(cook, play_target, capacity);
    for (size_t i = 0; i < count; i++) {
        targets[i].box.x = range_grown(question->targets[i].x, question->platformer.size.x / 2 + PLATFORMER_ROUNDING);
        targets[i].box.y = range_grown(question->targets[i].y, question->platformer.size.y / 2 + PLATFORMER_ROUNDING);
    }
    return targets;
}

jump_prover *cook_prove_jumps(cook_context *cook, const jump_question *question)
{
    const size_t count = question->target_count;
    jump_prover *prover = COOK_NEW(cook, jump_prover, 1);
    *prover = (jump_prover){cook, question, .verdicts = COOK_NEW(cook, cubby_verdict, count)};
    prover->play = cook_new_play(cook, question, cook_play_targets(cook, question, count, count), count);
    cook_play_on(prover->play, PROVE_FIRST_PATIENCE);
    if (cook_play_wants_more(prover->play)) {
        rule_out_targets(prover);
        cook_play_on(prover->play, PROVE_SECOND_PATIENCE);
    }
    if (cook_play_wants_more(prover->play)) {
        refine_reach(prover);
        rule_out_targets(prover);
        cook_play_on(prover->play, PROVE_LAST_PATIENCE);
    }
    for (uint32_t i = 0; i < count; i++) {
        prover->verdicts[i] = cook_play_has_met(prover->play, i) ? CUBBY_VERDICT_PROVED : prover->verdicts[i];
    }
    return prover;
}

cubby_verdict cook_jump_verdict(const jump_prover *prover, uint32_t target)
{
    return prover->verdicts[target];
}

jump_run cook_proved_run(jump_prover *prover, uint32_t target)
{
    return cook_replay_run(prover->play, target);
}

const char *cook_explain_unproved(const jump_prover *prover)
{
    if (!reach_is_complete(prover->reach)) {
        return "no run was found, and the level has too many places and speeds to rule one out";
    }
    if (prover->question->platformer.acceleration > 0 || prover->question->platformer.air_acceleration > 0) {
        return "no run was found, though a body with instant steering might get there";
    }
    return "no run was found, though one that is exact to a fraction of a pixel, or to the tick, might get there";
}

jump_floors cook_list_floors(jump_prover *prover)
{
    const jump_reach *reach = cook_prover_reach(prover);
    jump_floors floors = {0};
    for (uint32_t node = 0; node < reach->nodes.count; node++) {
        const reach_moment *moment = reach_node_moment(reach, node);
        const terrain_surface *floor = moment->stage == STAGE_GROUND ? reach_moment_floor(reach, moment) : NULL;
        if (floor != NULL && floor->lift == CUBBY_NONE) {
            const jump_range x = floor->box.x;
            const double feet = prover->question->platformer.size.y / 2;
            const cubby_vec2 left = {(float)x.low, (float)(surface_height(floor, x.low) + feet)};
            const cubby_vec2 right = {(float)x.high, (float)(surface_height(floor, x.high) + feet)};
            COOK_PUSH(prover->cook, floors, (jump_floor){{left, right}});
        }
    }
    return floors;
}
