// A platformer in the middle of a tick: how it moves, and what it touches.
#ifndef CUBBY_RUNTIME_PATH_JUMP_BODY_H
#define CUBBY_RUNTIME_PATH_JUMP_BODY_H

#include "runtime/path/jump/agent.h"

typedef struct platformer_body {
    const cubby_level *level;
    cubby_scratch *scratch;
    cubby_platformer rules; // with its abilities
    cubby_platformer_state state;
    cubby_filter filter;
    cubby_shape2 shape;
    float tick_rate;
    uint32_t events;
} platformer_body;

// Sweeps the body by an offset, and leaves it where it is.
cubby_hit2 cubbyi_probe_body(platformer_body *body, float x, float y);

// Moves with the lift that it stands on, and then by its own level speed, over slopes and steps.
void cubbyi_move_body_sideways(platformer_body *body);

// Moves by its upright speed, until a floor, a lift or a ceiling stops it.
void cubbyi_move_body_upright(platformer_body *body, bool drops);

// Moves it to where it fits near a point, at rest. Returns false, and leaves it, if there is no such place.
bool cubbyi_fit_body(platformer_body *body, cubby_vec2 point);

// Notes what it met on its way from `start` by `corner` to where it is: what kills, ladders, springs and keys.
void cubbyi_sense_surroundings(platformer_body *body, cubby_vec2 start, cubby_vec2 corner);

// Takes the first link whose end it touches and at whose other end it fits. Returns whether there was one.
bool cubbyi_take_link(platformer_body *body);

#endif
