// The insides of the search for a proof.
#ifndef CUBBY_COOKER_NAV_JUMP_PLAY_STATE_H
#define CUBBY_COOKER_NAV_JUMP_PLAY_STATE_H

#include "cooker/base/heap.h"
#include "cooker/nav/jump/guide.h"
#include "cooker/nav/jump/novelty.h"
#include "cooker/nav/jump/play.h"

// One input, held from a kept state for some ticks.
typedef struct play_hold {
    uint32_t from;
    uint16_t ticks;
    int8_t steer;
    uint8_t buttons; // UP and DOWN are held, and the rest are pressed in the first tick
} play_hold;

typedef struct play_node {
    cubby_platformer_state state;
    play_hold hold;
} play_node;

// What goes with one set of keys.
typedef struct play_phase {
    uint64_t keys;
    cubby_platformer rules;
    const cubby_gates *gates;
    uint32_t *distances; // by the guide's squares
    uint64_t aim;        // the search's, when those were measured
} play_phase;

struct jump_play {
    cook_context *cook;
    const jump_question *question;
    cubby_scratch *scratch;
    jump_guide guide;
    jump_novelty novelty;
    const play_target *targets;
    size_t target_count;
    cook_table targets_by_square; // to an index in `target_lists`
    COOK_ARRAY(cook_indices) target_lists;
    play_hold *meetings; // by target; `from` is CUBBY_NONE until it is met
    bool *is_wanted;
    size_t wanted_count;
    bool has_links;
    COOK_ARRAY(play_phase) phases;
    cook_table phases_by_keys;
    COOK_ARRAY(play_node) nodes;
    cook_heap queues[NOVELTY_GRAINS];
    uint64_t work[NOVELTY_GRAINS]; // in ticks
    uint64_t ticks;
    uint64_t ticks_at_progress;
    uint64_t ticks_at_aim;
    uint64_t aim;      // counts the times that the guide was pointed at other targets
    bool is_aim_stale; // a target has been met or given up since
};

play_phase *cook_play_phase(jump_play *play, uint64_t keys);

// Notes the targets that a state meets. Returns false if it has touched a forbidden one.
bool cook_meet_targets(jump_play *play, const cubby_platformer_state *state, play_hold hold);

// The order in a queue: more keys first, then nearer a target, then sooner.
uint64_t cook_play_order(jump_play *play, const cubby_platformer_state *state);

void cook_index_targets(jump_play *play);

static inline cubby_platformer_input hold_input(play_hold hold, uint32_t tick)
{
    const uint32_t held = CUBBY_BUTTON_UP | CUBBY_BUTTON_DOWN;
    return (cubby_platformer_input){hold.steer, tick == 0 ? hold.buttons : hold.buttons & held};
}

#endif
