// Draws the Crag straight from its cells, with no art.
#ifndef SAMPLE_PLATFORMER_DRAW_H
#define SAMPLE_PLATFORMER_DRAW_H

#include "game.h"

#include <SDL.h>

enum {
    SCREEN_WIDTH = 640,
    SCREEN_HEIGHT = 368,
};

// `trail` is a run to show, and may be empty.
void draw_game(SDL_Renderer *renderer, const game *state, const cubby_vec2 *trail, size_t trail_count);

#endif
