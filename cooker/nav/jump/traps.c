// Finds softlocks. From each floor that may be reached, the generous search looks for a goal, a death, or a floor that
// is known to lead to one. Where it finds none, none exists; and if a real run then gets there, it is a trap.
#include "cooker/nav/jump/prover.h"

enum {
    TRAPS_PATIENCE = 150000, // ticks
    TRAPS_SAFE = INT32_MAX,
};

typedef struct trap_floor {
    uint64_t key;
    uint32_t trap;
} trap_floor;

typedef struct trap_finder {
    jump_prover *prover;
    cook_table fates; // from a floor to TRAPS_SAFE, or to its trap
    COOK_ARRAY(trap_floor) doomed;
    uint32_t trap_count;
    size_t effort; // of all its searches
} trap_finder;

static uint64_t floor_key_of(const jump_reach *reach, uint32_t node)
{
    const reach_moment *moment = reach_node_moment(reach, node);
    return moment->stage == STAGE_GROUND ? reach_floor_key(moment->phase, moment->surface) : UINT64_MAX;
}

static void mark_way_safe(trap_finder *finder, const jump_reach *reach, uint32_t node)
{
    for (; node != CUBBY_NONE; node = reach->nodes.items[node].parent) {
        const uint64_t key = floor_key_of(reach, node);
        if (key != UINT64_MAX && cook_table_get(&finder->fates, key) == CUBBY_NONE) {
            cook_table_set(finder->prover->cook, &finder->fates, key, TRAPS_SAFE);
        }
    }
}

// The node by which a search first gets out, or CUBBY_NONE.
static uint32_t find_way_out(const trap_finder *finder, jump_reach *reach)
{
    for (uint32_t node = 0; reach->last_exit == CUBBY_NONE && cook_advance_reach(reach);) {
        for (; node < reach->nodes.count; node++) {
            if (cook_table_get(&finder->fates, floor_key_of(reach, node)) == TRAPS_SAFE) {
                return node;
            }
        }
    }
    return reach_is_complete(reach) || reach->last_exit != CUBBY_NONE ? reach->last_exit : 0;
}

// Floors that lead into a known trap are part of it.
static void mark_doomed(trap_finder *finder, const jump_reach *reach)
{
    uint32_t trap = finder->trap_count;
    for (uint32_t node = 0; node < reach->nodes.count; node++) {
        const uint32_t known = cook_table_get(&finder->fates, floor_key_of(reach, node));
        trap = known < trap ? known : trap;
    }
    finder->trap_count += trap == finder->trap_count;
    for (uint32_t node = 0; node < reach->nodes.count; node++) {
        const uint64_t key = floor_key_of(reach, node);
        if (key != UINT64_MAX && cook_table_get(&finder->fates, key) == CUBBY_NONE) {
            cook_table_set(finder->prover->cook, &finder->fates, key, trap);
            COOK_PUSH(finder->prover->cook, finder->doomed, (trap_floor){key, trap});
        }
    }
}

static void judge_floor(trap_finder *finder, uint64_t key)
{
    jump_reach *reach = cook_new_reach(finder->prover->reach->world, 1, 1);
    cook_offer_floor(reach, (uint8_t)(key >> 32), (uint32_t)key, CUBBY_NONE);
    const uint32_t way_out = find_way_out(finder, reach);
    if (way_out != CUBBY_NONE) {
        mark_way_safe(finder, reach, way_out);
    } else {
        mark_doomed(finder, reach);
    }
    finder->effort += reach_effort(reach);
    cook_free_reach(reach);
}

static play_target doomed_target(const reach_world *world, uint64_t key)
{
    const reach_phase *phase = &world->phases[key >> 32];
    const jump_box box = phase->terrain->surfaces.items[(uint32_t)key].box;
    return (play_target){{box.x, range_grown(box.y, phase->terrain->slack)}, true, phase->keys, false};
}

// A run that touches a goal on the way has already won.
static jump_traps play_into_traps(const trap_finder *finder)
{
    cook_context *cook = finder->prover->cook;
    const jump_question *question = finder->prover->question;
    const size_t goals = question->goal_count;
    play_target *targets = cook_play_targets(cook, question, goals, goals + finder->doomed.count);
    for (size_t i = 0; i < goals + finder->doomed.count; i++) {
        targets[i].is_forbidden = true;
        targets[i] =
            i < goals ? targets[i] : doomed_target(finder->prover->reach->world, finder->doomed.items[i - goals].key);
    }
    jump_play *play = cook_new_play(cook, question, targets, goals + finder->doomed.count);
    cook_play_on(play, TRAPS_PATIENCE);
    jump_traps traps = {0};
    bool *is_listed = COOK_NEW(cook, bool, finder->trap_count);
    for (uint32_t i = 0; i < finder->doomed.count; i++) {
        const uint32_t target = (uint32_t)goals + i;
        if (cook_play_has_met(play, target) && !is_listed[finder->doomed.items[i].trap]) {
            is_listed[finder->doomed.items[i].trap] = true;
            COOK_PUSH(cook, traps, (jump_trap){cook_replay_run(play, target), targets[target].keys});
        }
    }
    return traps;
}

jump_traps cook_find_traps(jump_prover *prover, bool *is_whole)
{
    const jump_reach *reach = cook_prover_reach(prover);
    trap_finder finder = {.prover = prover};
    for (uint32_t goal = 0; goal < prover->question->goal_count; goal++) {
        mark_way_safe(&finder, reach, cook_table_get(&reach->touches, goal));
    }
    for (uint32_t node = 0; node < reach->nodes.count && finder.effort < REACH_MOST_NODES; node++) {
        const uint64_t key = floor_key_of(reach, node);
        if (key != UINT64_MAX && cook_table_get(&finder.fates, key) == CUBBY_NONE) {
            judge_floor(&finder, key);
        }
    }
    *is_whole = reach_is_complete(reach) && finder.effort < REACH_MOST_NODES;
    return finder.doomed.count > 0 ? play_into_traps(&finder) : (jump_traps){0};
}
