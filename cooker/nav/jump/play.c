// The search for a proof: which inputs are tried from a state, and which states are kept.
#include "cooker/nav/jump/play_state.h"

#include "cooker/nav/jump/flight.h"
#include "runtime/internal.h"

enum {
    PLAY_LONGEST_HOLD = 240, // ticks
    PLAY_DULL_TICKS = 8,     // in a row that show nothing new, after which a hold is dropped
    PLAY_PROGRESS_TICKS = 16384,
    PLAY_PATIENCE_PER_SQUARE = 16,  // ticks
    PLAY_MOST_REMEMBERED = 1 << 22, // grains of states, which bounds the memory
};

static void keep_state(jump_play *play, const cubby_platformer_state *state, play_hold hold, uint32_t grain)
{
    if (grain < NOVELTY_GRAINS) {
        cook_push_heap(play->cook, &play->queues[grain], cook_play_order(play, state), (uint32_t)play->nodes.count);
        COOK_PUSH(play->cook, play->nodes, (play_node){*state, hold});
    }
}

jump_play *cook_new_play(cook_context *cook, const jump_question *question, const play_target *targets, size_t count)
{
    jump_play *play = COOK_NEW(cook, jump_play, 1);
    *play = (jump_play){
        cook, question, cook_new_scratch(cook, question->level), .targets = targets, .target_count = count, .aim = 1};
    play->novelty = cook_new_novelty(cook, question);
    play->guide = cook_lay_guide(cook, question, play->novelty.size);
    play->meetings = COOK_NEW(cook, play_hold, count);
    play->is_wanted = COOK_NEW(cook, bool, count);
    for (uint32_t i = 0; i < level_triggers_count(question->level); i++) {
        play->has_links |= level_triggers(question->level)[i].kind == BLOB_TRIGGER_LINK;
    }
    cook_index_targets(play);
    if (cook_meet_targets(play, &question->start, (play_hold){0})) {
        keep_state(play, &question->start, (play_hold){.from = CUBBY_NONE}, 0);
    }
    return play;
}

static bool can_jump_freely(const cubby_platformer_state *state)
{
    return state->on_ground || state->coyote_ticks > 0;
}

// A state in mid-air offers only a change of steering, so it waits a grain longer than one that can jump.
static bool consider_state(jump_play *play, const cubby_platformer_state *before, const cubby_platformer_state *state,
                           play_hold hold)
{
    if (can_jump_freely(before) && !can_jump_freely(state) && state->velocity.y >= 0 && hold.ticks > 1) {
        const play_hold shorter = {hold.from, (uint16_t)(hold.ticks - 1), hold.steer, hold.buttons};
        keep_state(play, before, shorter, cook_judge_novelty(&play->novelty, before, NOVELTY_EDGE));
    }
    const bool is_apex = !state->on_ground && before->velocity.y < 0 && state->velocity.y >= 0;
    const uint32_t grain = cook_judge_novelty(&play->novelty, state, is_apex ? NOVELTY_APEX : NOVELTY_ANY);
    const bool has_choices = state->on_ground || state->on_ladder || is_apex || hold.ticks == PLAY_LONGEST_HOLD;
    keep_state(play, state, hold, has_choices ? grain : grain + 1);
    return grain < NOVELTY_GRAINS;
}

static bool is_same_place(const cubby_platformer_state *a, const cubby_platformer_state *b)
{
    return a->position.x == b->position.x && a->position.y == b->position.y && a->velocity.x == b->velocity.x;
}

static void play_hold_from(jump_play *play, play_hold hold)
{
    const jump_question *question = play->question;
    cubby_platformer_state state = play->nodes.items[hold.from].state;
    for (uint32_t dull_ticks = 0; hold.ticks < PLAY_LONGEST_HOLD && dull_ticks < PLAY_DULL_TICKS;) {
        const cubby_platformer_state before = state;
        const uint32_t events =
            cubby_tick_platformer(question->level, &question->platformer, &state, hold_input(hold, hold.ticks),
                                  cook_play_phase(play, state.keys)->gates, play->scratch);
        play->ticks++;
        const uint32_t expected =
            ((hold.buttons & CUBBY_BUTTON_JUMP) != 0 ? (uint32_t)CUBBY_PLATFORMER_EVENT_JUMPED : 0) |
            ((hold.buttons & CUBBY_BUTTON_USE) != 0 ? (uint32_t)CUBBY_PLATFORMER_EVENT_TOOK_LINK : 0);
        const bool had_no_effect = hold.ticks++ == 0 && (events & expected) != expected;
        if (had_no_effect || state.dead || state.status != CUBBY_OK || !cook_meet_targets(play, &state, hold)) {
            return;
        }
        const bool is_new = consider_state(play, &before, &state, hold);
        const bool is_still = state.on_ground && is_same_place(&before, &state);
        const bool waits = (is_still || state.lift != CUBBY_NONE) && cook_is_near_lift(&play->novelty, &state);
        if (is_still && !waits && state.launch == 0) {
            return;
        }
        dull_ticks = is_new || (waits && hold.steer == 0) ? 0 : dull_ticks + 1;
    }
}

// An air jump is never worth making on the way up.
static size_t list_buttons(jump_play *play, const cubby_platformer_state *state, uint8_t buttons[8])
{
    const cubby_platformer *rules = &cook_play_phase(play, state->keys)->rules;
    const bool has_air_jump = state->air_jumps_used < rules->air_jumps && state->velocity.y >= 0;
    const struct {
        bool is_worth_trying;
        uint8_t buttons;
    } choices[] = {
        {true, 0},
        {can_jump_freely(state) || has_air_jump || rules->wall_jump > 0 || (state->on_ladder && rules->ladder_jump),
         CUBBY_BUTTON_JUMP},
        {rules->jump_cut && state->velocity.y < 0, CUBBY_BUTTON_CUT},
        {state->on_ladder, CUBBY_BUTTON_UP},
        {state->on_ladder, CUBBY_BUTTON_DOWN},
        {state->on_ladder, CUBBY_BUTTON_UP | CUBBY_BUTTON_DOWN},
        {rules->drop && state->on_ground, CUBBY_BUTTON_DROP},
        {play->has_links, CUBBY_BUTTON_USE},
    };
    size_t count = 0;
    for (size_t i = 0; i < COOK_LENGTH(choices); i++) {
        buttons[count] = choices[i].buttons;
        count += choices[i].is_worth_trying;
    }
    return count;
}

static void expand_node(jump_play *play, uint32_t index)
{
    const play_node node = play->nodes.items[index];
    uint8_t buttons[8];
    const size_t count = list_buttons(play, &node.state, buttons);
    for (size_t i = 0; i < count; i++) {
        for (int steer = -1; steer <= 1; steer++) {
            play_hold_from(play, (play_hold){index, 0, (int8_t)steer, buttons[i]});
        }
    }
}

// Pointing the guide elsewhere costs a pass over the level and the queues, so it waits until as much has been played.
static void aim_again(jump_play *play)
{
    const uint64_t cost = (guide_squares(&play->guide) * play->phases.count + play->nodes.count) / 16;
    if (!play->is_aim_stale || play->ticks - play->ticks_at_aim < cost) {
        return;
    }
    play->aim++;
    play->is_aim_stale = false;
    play->ticks_at_aim = play->ticks;
    for (size_t grain = 0; grain < NOVELTY_GRAINS; grain++) {
        cook_heap *queue = &play->queues[grain];
        const size_t count = queue->count;
        queue->count = 0;
        for (size_t i = 0; i < count; i++) {
            const uint32_t node = queue->items[i].value;
            cook_push_heap(play->cook, queue, cook_play_order(play, &play->nodes.items[node].state), node);
        }
    }
}

// Each grain gets half the work of the one before. One whose queue is empty saves none up.
static uint32_t choose_grain(jump_play *play)
{
    uint32_t best = NOVELTY_GRAINS;
    for (uint32_t grain = 0; grain < NOVELTY_GRAINS; grain++) {
        if (play->queues[grain].count > 0 && (best == NOVELTY_GRAINS || play->work[grain] < play->work[best])) {
            best = grain;
        }
    }
    for (uint32_t grain = 0; grain < NOVELTY_GRAINS && best < NOVELTY_GRAINS; grain++) {
        play->work[grain] = play->queues[grain].count > 0 ? play->work[grain] : play->work[best];
    }
    return best;
}

void cook_play_on(jump_play *play, uint64_t patience)
{
    patience += (uint64_t)guide_squares(&play->guide) * PLAY_PATIENCE_PER_SQUARE;
    play->ticks_at_progress = play->ticks;
    while (play->wanted_count > 0 && play->ticks - play->ticks_at_progress < patience &&
           play->novelty.seen.count < PLAY_MOST_REMEMBERED) {
        aim_again(play);
        const uint32_t grain = choose_grain(play);
        if (grain == NOVELTY_GRAINS) {
            return;
        }
        const uint64_t before = play->ticks;
        expand_node(play, cook_pop_heap(&play->queues[grain]).value);
        play->work[grain] += (play->ticks - before) << grain;
        if (before / PLAY_PROGRESS_TICKS != play->ticks / PLAY_PROGRESS_TICKS) {
            cook_progress(play->cook, "jumps",
                          fmin((double)(play->ticks - play->ticks_at_progress) / (double)patience, 1));
        }
    }
}
