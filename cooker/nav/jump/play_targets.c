// The targets of the search for a proof: which are met, how far off the rest are, and the runs that met them.
#include "cooker/nav/jump/flight.h"
#include "cooker/nav/jump/play_state.h"
#include "runtime/internal.h"

enum {
    PLAY_MOST_GUIDED_PHASES = 64 // later ones borrow the first one's distances
};

static void list_squares(const jump_play *play, jump_box box, cook_indices *squares)
{
    const uint32_t first = guide_square(&play->guide, box.x.low, box.y.low);
    const uint32_t last = guide_square(&play->guide, box.x.high, box.y.high);
    const uint32_t width = last % play->guide.columns - first % play->guide.columns;
    for (uint32_t start = first; start <= last; start += play->guide.columns) {
        for (uint32_t square = start; square <= start + width; square++) {
            COOK_PUSH(play->cook, *squares, square);
        }
    }
}

void cook_index_targets(jump_play *play)
{
    cook_indices squares = {0};
    for (uint32_t target = 0; target < play->target_count; target++) {
        squares.count = 0;
        list_squares(play, play->targets[target].box, &squares);
        for (size_t i = 0; i < squares.count; i++) {
            if (cook_table_get(&play->targets_by_square, squares.items[i]) == CUBBY_NONE) {
                cook_table_set(play->cook, &play->targets_by_square, squares.items[i],
                               (uint32_t)play->target_lists.count);
                COOK_PUSH(play->cook, play->target_lists, (cook_indices){0});
            }
            cook_indices *list = &play->target_lists.items[cook_table_get(&play->targets_by_square, squares.items[i])];
            COOK_PUSH(play->cook, *list, target);
        }
        play->meetings[target].from = CUBBY_NONE;
        play->is_wanted[target] = !play->targets[target].is_forbidden;
        play->wanted_count += play->is_wanted[target];
    }
}

play_phase *cook_play_phase(jump_play *play, uint64_t keys)
{
    if (play->phases.count > 0 && play->phases.items[0].keys == keys) {
        return play->phases.items;
    }
    if (cook_table_get(&play->phases_by_keys, keys) == CUBBY_NONE) {
        const jump_question *question = play->question;
        play_phase phase = {keys, question->platformer,
                            cook_unlocked_gates(play->cook, question->level, question->gates, keys), NULL, 0};
        cubbyi_grant_abilities(question->level, &phase.rules, keys);
        cook_table_set(play->cook, &play->phases_by_keys, keys, (uint32_t)play->phases.count);
        COOK_PUSH(play->cook, play->phases, phase);
    }
    return &play->phases.items[cook_table_get(&play->phases_by_keys, keys)];
}

static void aim_guide(jump_play *play, play_phase *phase)
{
    const cubby_level *level = play->question->level;
    cook_indices sources = {0};
    for (uint32_t i = 0; i < play->target_count; i++) {
        if (play->is_wanted[i]) {
            list_squares(play, play->targets[i].box, &sources);
        }
    }
    for (uint32_t i = 0; i < level_triggers_count(level); i++) {
        const blob_trigger *key = &level_triggers(level)[i];
        if (key->kind == BLOB_TRIGGER_KEY && ((phase->keys >> (key->index % BLOB_MOST_JUMP_KEYS)) & 1U) == 0) {
            COOK_PUSH(play->cook, sources, guide_square(&play->guide, key->low[0], key->low[1]));
        }
    }
    phase->distances = cook_resize(play->cook, phase->distances, guide_squares(&play->guide), sizeof(uint32_t));
    cook_spread_guide(play->cook, &play->guide, &sources, phase->distances);
    phase->aim = play->aim;
    cook_free(play->cook, sources.items);
}

uint64_t cook_play_order(jump_play *play, const cubby_platformer_state *state)
{
    play_phase *phase = cook_play_phase(play, state->keys);
    phase = phase - play->phases.items < PLAY_MOST_GUIDED_PHASES ? phase : play->phases.items;
    if (phase->aim != play->aim) {
        aim_guide(play, phase);
    }
    uint64_t lacking = BLOB_MOST_JUMP_KEYS;
    for (uint64_t keys = state->keys; keys != 0; keys &= keys - 1) {
        lacking--;
    }
    const uint64_t distance = phase->distances[guide_square(&play->guide, state->position.x, state->position.y)];
    return lacking << 56 | ((distance + state->air_jumps_used) & 0xFFFFFFF) << 28 | (state->tick & 0xFFFFFFF);
}

void cook_give_up_target(jump_play *play, uint32_t target)
{
    play->is_aim_stale |= play->is_wanted[target];
    play->wanted_count -= play->is_wanted[target];
    play->is_wanted[target] = false;
}

bool cook_meet_targets(jump_play *play, const cubby_platformer_state *state, play_hold hold)
{
    const jump_box here = {range_at(state->position.x), range_at(state->position.y)};
    const uint32_t list = cook_table_get(&play->targets_by_square, guide_square(&play->guide, here.x.low, here.y.low));
    for (size_t i = 0; list != CUBBY_NONE && i < play->target_lists.items[list].count; i++) {
        const uint32_t index = play->target_lists.items[list].items[i];
        const play_target *target = &play->targets[index];
        if (!boxes_meet(target->box, here) ||
            (target->must_stand && (!state->on_ground || state->keys != target->keys))) {
            continue;
        }
        if (target->is_forbidden) {
            return false;
        }
        if (!cook_play_has_met(play, index)) {
            play->meetings[index] = hold;
            play->ticks_at_progress = play->ticks;
            cook_give_up_target(play, index);
        }
    }
    return true;
}

bool cook_play_has_met(const jump_play *play, uint32_t target)
{
    return play->meetings[target].from != CUBBY_NONE;
}

bool cook_play_wants_more(const jump_play *play)
{
    return play->wanted_count > 0;
}

static void replay_hold(jump_play *play, play_hold hold, jump_run *run)
{
    cubby_platformer_state state = play->nodes.items[hold.from].state;
    for (uint32_t tick = 0; tick < hold.ticks; tick++) {
        cubby_tick_platformer(play->question->level, &play->question->platformer, &state, hold_input(hold, tick),
                              cook_play_phase(play, state.keys)->gates, play->scratch);
        COOK_PUSH(play->cook, run->inputs, hold_input(hold, tick));
        COOK_PUSH(play->cook, run->points, state.position);
    }
}

jump_run cook_replay_run(jump_play *play, uint32_t target)
{
    COOK_ARRAY(play_hold) holds = {0};
    for (play_hold hold = play->meetings[target]; hold.from != CUBBY_NONE; hold = play->nodes.items[hold.from].hold) {
        COOK_PUSH(play->cook, holds, hold);
    }
    jump_run run = {0};
    COOK_PUSH(play->cook, run.points, play->question->start.position);
    while (holds.count > 0) {
        replay_hold(play, holds.items[--holds.count], &run);
    }
    cook_free(play->cook, holds.items);
    return run;
}
