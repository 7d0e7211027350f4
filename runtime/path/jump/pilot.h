// Steering along one leg of a jump path. The cooker keeps only the moves that it has seen this steering make.
#ifndef CUBBY_RUNTIME_PATH_JUMP_PILOT_H
#define CUBBY_RUNTIME_PATH_JUMP_PILOT_H

#include "cubby/jump.h"

// The input for this tick of a chase's leg, which it also counts.
cubby_platformer_input cubbyi_pilot_leg(const cubby_platformer *platformer, const cubby_platformer_state *state,
                                        cubby_chase *chase);

// Whether a body has come to rest on the ground at a place.
bool cubbyi_is_at_rest(const cubby_platformer *platformer, const cubby_platformer_state *state, cubby_vec2 place);

#endif
