// The Crag's rules: a hero, a hound that chases the hero, and a flag.
#ifndef SAMPLE_PLATFORMER_GAME_H
#define SAMPLE_PLATFORMER_GAME_H

#include <cubby/cubby.h>

typedef struct actor {
    cubby_platformer rules;
    cubby_platformer_state state;
    cubby_vec2 home;
} actor;

typedef struct game {
    const cubby_level *level;
    cubby_scratch *scratch;
    cubby_jump_planner *planner;
    actor hero;
    actor hound;
    cubby_chase chase;
    cubby_vec2 flag;
    uint32_t hound_jumps;
} game;

// Returns false if memory is short, or the level lacks an agent or an object.
bool game_open(game *state, const cubby_level *level);
void game_close(game *state);

void game_restart(game *state);
void game_tick(game *state, cubby_platformer_input input);
bool game_is_won(const game *state);
bool game_is_lost(const game *state);

#endif
