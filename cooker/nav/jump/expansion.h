// One node of the generous search, while all that follows from it is offered.
#ifndef CUBBY_COOKER_NAV_JUMP_EXPANSION_H
#define CUBBY_COOKER_NAV_JUMP_EXPANSION_H

#include "cooker/nav/jump/reach.h"

typedef struct reach_expansion {
    jump_reach *reach;
    jump_terrain *terrain; // which has listed what is within a tick's reach
    const cubby_platformer *rules;
    uint32_t node;
    reach_state state;
    reach_state next; // after the tick in hand, if nothing stops it
    jump_box box;     // where the body is
    double rate;
    double stride;
    double lift_travel; // the most that a lift moves in a tick
} reach_expansion;

// The start of an arc at an upward speed, with the keys and the jumps that the body has.
reach_state cook_launched_state(const reach_expansion *from, float launch);

// Offers a state whose start is anywhere in a range of heights, as whole slices. Many arcs then share one state.
void cook_offer_sliced(const reach_expansion *from, reach_state state, jump_box box);

// Offers where a tick under gravity leads, and where one on a ladder does.
void cook_offer_flight(const reach_expansion *node);
void cook_offer_climb(const reach_expansion *node, jump_range x);

#endif
