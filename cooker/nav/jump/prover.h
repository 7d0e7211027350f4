// What the parts of the prover share.
#ifndef CUBBY_COOKER_NAV_JUMP_PROVER_H
#define CUBBY_COOKER_NAV_JUMP_PROVER_H

#include "cooker/nav/jump/play.h"
#include "cooker/nav/jump/reach.h"

enum {
    PROVER_BOOSTS = 8
};

struct jump_prover {
    cook_context *cook;
    const jump_question *question;
    cubby_verdict *verdicts;
    jump_play *play;
    jump_reach *reach;                  // from the start, once it is needed
    jump_reach *boosted[PROVER_BOOSTS]; // the same for ever stronger bodies, once they are needed
};

// The generous search from the start, run to its end.
jump_reach *cook_prover_reach(jump_prover *prover);

// The first `count` of a question's targets, in an array with room for more.
play_target *cook_play_targets(cook_context *cook, const jump_question *question, size_t count, size_t capacity);

#endif
