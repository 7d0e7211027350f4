// The search for a proof. It plays the real tick from states that it has kept, holding one input for as long as that
// leads somewhere new, and keeps the states that are unlike any before. "Unlike" is judged at several grains, each with
// a queue and a share of the work: the coarse ones cross the level quickly, and the fine ones work at the hard
// jump nearest the target. This is novelty search, as in best-first width search (Lipovetzky and Geffner).
#ifndef CUBBY_COOKER_NAV_JUMP_PLAY_H
#define CUBBY_COOKER_NAV_JUMP_PLAY_H

#include "cooker/nav/jump/prove.h"

typedef struct play_target {
    jump_box box;    // where the body's centre must be
    bool must_stand; // on the ground, and with exactly `keys`
    uint64_t keys;
    bool is_forbidden; // a run that touches it ends there
} play_target;

typedef struct jump_play jump_play;

// The targets must outlive the search.
jump_play *cook_new_play(cook_context *cook, const jump_question *question, const play_target *targets, size_t count);

// Plays until every target is met or given up, or until so many ticks in a row, and a few more for each square of the
// level, have met none, or until its memory is full.
void cook_play_on(jump_play *play, uint64_t patience);

bool cook_play_has_met(const jump_play *play, uint32_t target);
void cook_give_up_target(jump_play *play, uint32_t target);

// Whether any target is neither met nor given up.
bool cook_play_wants_more(const jump_play *play);

// The run to a target that has been met.
jump_run cook_replay_run(jump_play *play, uint32_t target);

#endif
