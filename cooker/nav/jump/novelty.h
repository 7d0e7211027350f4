// Tells how unlike a platformer's state is to all that have been seen.
#ifndef CUBBY_COOKER_NAV_JUMP_NOVELTY_H
#define CUBBY_COOKER_NAV_JUMP_NOVELTY_H

#include "cooker/nav/jump/prove.h"

enum {
    NOVELTY_GRAINS = 5, // each is half as wide as the one before, in place and in speed
};

// States of different moments are never alike, since a jump from one is worth more than from its neighbours.
typedef enum novelty_moment {
    NOVELTY_ANY,
    NOVELTY_EDGE, // the last tick before it can no longer jump
    NOVELTY_APEX,
} novelty_moment;

typedef struct jump_novelty {
    cook_context *cook;
    const jump_question *question;
    double size;        // of the coarsest grain, in pixels
    double lift_margin; // within this of a lift, where that is matters too
    cook_table seen;    // to the fewest air jumps used
} jump_novelty;

jump_novelty cook_new_novelty(cook_context *cook, const jump_question *question);

// Notes a state, and returns the coarsest grain at which it is new, or NOVELTY_GRAINS if there is none.
uint32_t cook_judge_novelty(jump_novelty *novelty, const cubby_platformer_state *state, novelty_moment moment);

// Whether waiting where a body is may change anything.
bool cook_is_near_lift(const jump_novelty *novelty, const cubby_platformer_state *state);

#endif
