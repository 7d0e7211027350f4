#ifndef SAMPLE_DRAW_H
#define SAMPLE_DRAW_H

#include "game.h"

#include <SDL.h>

// Loads the picture of the level's first tileset from beside its blob, or returns NULL.
SDL_Texture *load_sheet(SDL_Renderer *renderer, const cubby_level *level, const char *blob_path);

void draw_game(SDL_Renderer *renderer, SDL_Texture *sheet, const game_state *game);

#endif
