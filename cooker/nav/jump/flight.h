// How high and how far a platformer gets with nothing in its way. It steps by ticks, as the body does: the formula for
// a throw is out by half a tick's rise, which is enough to misjudge a ledge.
#ifndef CUBBY_COOKER_NAV_JUMP_FLIGHT_H
#define CUBBY_COOKER_NAV_JUMP_FLIGHT_H

#include "cooker/base/array.h"

#include "cubby/gate.h"
#include "cubby/platformer.h"

// Of one launch at an upward speed.
double cook_launch_height(const cubby_platformer *platformer, float speed);

// The highest ledge that it gets onto, with its air jumps and its step.
double cook_ledge_height(const cubby_platformer *platformer);

// How far sideways it gets before it is too low for a ledge `rise` above its start, which may be below 0.
double cook_jump_length(const cubby_platformer *platformer, double rise);

// A copy of a state of the gates, or of the cooked one, with those open that `keys` unlock.
cubby_gates *cook_unlocked_gates(cook_context *cook, const cubby_level *level, const cubby_gates *gates, uint64_t keys);

cubby_scratch *cook_new_scratch(cook_context *cook, const cubby_level *level);

#endif
