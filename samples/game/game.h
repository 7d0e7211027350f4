// The rules of the game. Everything about the place comes from the blob, and nothing here knows of SDL.
#ifndef SAMPLE_GAME_H
#define SAMPLE_GAME_H

#include <cubby/cubby.h>

enum {
    EMBER_COUNT = 10000,
    ARROW_COUNT = 64,
    MOST_ACTORS = 64,
    MOST_BRAZIERS = 16,
    HERO = 0, // the first actor; an actor's number is also its body's
    HERO_HEALTH = 100,
};

typedef struct game_actor {
    cubby_mover2 mover;
    uint32_t tile;
    float health;
    float flinch; // seconds for which it still shows a wound
    bool is_awake;
} game_actor;

typedef struct game_brazier {
    cubby_vec2 position;
    uint32_t cell;
    uint32_t arms;
    uint32_t color;
} game_brazier;

typedef struct game_input {
    cubby_vec2 heading;
    cubby_vec2 target;
    bool shoots;
} game_input;

typedef struct game_state {
    const cubby_level *level;
    cubby_scratch *scratch;
    cubby_planner *planner;
    cubby_gates *gates;
    cubby_bodies *bodies;
    cubby_filter filter;
    game_actor actors[MOST_ACTORS];
    uint32_t actor_count;
    cubby_crowd_agent2 imps[MOST_ACTORS - 1]; // how the actors after the hero are steered
    game_brazier braziers[MOST_BRAZIERS];
    uint32_t brazier_count;
    cubby_bullet2 embers[EMBER_COUNT]; // a ring: ember n is in slot n % EMBER_COUNT, from brazier slot % brazier_count
    uint64_t embers_fired;
    cubby_bullet2 arrows[ARROW_COUNT];
    uint32_t arrows_fired;
    cubby_bullet_hit2 hits[EMBER_COUNT];
    cubby_object key;
    cubby_object crown;
    double time;
    float reload;
    bool has_key;
    bool has_won;
    uint32_t doors_opened;
    uint32_t imps_slain;
    uint32_t faults; // moves that began in a wall, and calls that failed
} game_state;

// Returns NULL if there is no memory, or the level lacks a spawn, a key or a goal. Release the game with free().
game_state *game_create(const cubby_level *level);

void game_step(game_state *game, const game_input *input, float seconds);

// Plays by itself: it fetches the key, then the crown, and shoots at the imps that it sees.
game_input game_autopilot(game_state *game);

#endif
