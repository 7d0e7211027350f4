// Playing levels, one alone or many as a game: what is played, and the graph of markers that an agent makes of it.
#ifndef CUBBY_COOKER_INSPECT_CHECK_PLAY_H
#define CUBBY_COOKER_INSPECT_CHECK_PLAY_H

#include "cooker/inspect/check/reach.h"

typedef struct play_warp {
    uint32_t object;
    uint32_t to_level; // CUBBY_NONE if it is broken, or the level is played alone
    bool to_spawn;
    travel_spot arrival; // unless it leads to a spawn
    bool is_reached;     // by some agent
} play_warp;

// A level of the same layout whose extent touches this one's. Each pair is listed once.
typedef struct play_border {
    uint32_t level;
    cook_vec2 offset; // of that level's origin, from this one's
} play_border;

typedef struct play_level {
    checker *check;
    traveller point;
    COOK_ARRAY(play_warp) warps;
    COOK_ARRAY(play_border) borders;
    const char *way_in;   // one warp or border that leads here, in words, or NULL
    play_markers entries; // spawns, arrivals and borders, for the search for pockets
    bool is_reached;      // by some agent
    bool is_cut_off;      // from some agent
} play_level;

typedef struct play_game {
    cook_context *cook;
    const cook_settings *settings;
    COOK_ARRAY(play_level) levels;
    bool is_whole;       // the first level is the start of a game; otherwise it is the only one
    bool has_gaps;       // a level of the game could not be cooked, so nothing is known to be unreachable
    cook_interner given; // the keys that objects give
    cook_text summary;
} play_game;

// Plays with every agent, and adds findings and summaries to the levels.
void cook_play(play_game *game);

// The part of that for one agent. Returns how many closed gates of the first level are taken to open.
size_t cook_play_with(play_game *game, const settings_agent *declared);

// The agent in each level, with its markers joined by warps and borders.
play_agent *cook_place_agent(play_game *game, const settings_agent *declared);

// Whether the settings mean an agent for a level. Where they do not, another plays in its place.
bool cook_agent_applies(const settings_agent *declared, const checker *check);

// Reports the names in `agent` properties that the settings do not declare.
void cook_check_agent_names(checker *check);

travel_spot cook_object_spot(const cubby_level *level, const cubby_object *object);

// Adds a marker on each side of every free stretch of the border between two levels.
void cook_join_border(play_agent *agents, uint32_t level, const play_border *border);

// `goal "exit"`, `the guessed spawn (object 3)` or `the arrival at 8,24`.
const char *cook_marker_text(const checker *check, const play_marker *marker);

// ` by agent "hero"`, or "" for the default point.
const char *cook_by_agent_text(cook_context *cook, const settings_agent *declared);

// Leaks and pockets, from the entries that are in free space.
void cook_check_enclosure(checker *check, const traveller *point, const play_markers *entries);

#endif
