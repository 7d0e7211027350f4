// What one agent can reach in one level, from one marker, with the keys that it holds. Everything else that `check`
// proves about playing (keys, warps, softlocks) is built on this one question.
#ifndef CUBBY_COOKER_INSPECT_CHECK_REACH_H
#define CUBBY_COOKER_INSPECT_CHECK_REACH_H

#include "cooker/inspect/check/checker.h"
#include "cooker/inspect/check/travel.h"

typedef enum marker_kind {
    MARKER_OBJECT,  // a spawn, a goal or a key
    MARKER_EXIT,    // a place that touches a warp, or lies on the border with another level
    MARKER_ARRIVAL, // where a warp leads
    MARKER_LANDING, // just past something that can be crossed in one direction only
} marker_kind;

// A place that matters to play.
typedef struct play_marker {
    marker_kind kind;
    uint32_t object; // or CUBBY_NONE
    travel_spot spot;
    cubby_vec2 half; // of a stretch of border, about `spot`
    const char *key; // what it gives, or ""
    bool is_spawn;
    bool is_goal;
    bool is_guessed;
    uint32_t warp;      // of an exit: its place among the level's warps, or CUBBY_NONE on a border
    uint32_t to_level;  // of an exit: CUBBY_NONE if it leads out of what is being checked
    uint32_t to_marker; // in that level
} play_marker;

typedef COOK_ARRAY(play_marker) play_markers;

typedef struct reach_answer {
    uint8_t *verdicts; // a reach_verdict for each marker; REACH_IMPOSSIBLE on entry
    bool *is_alike; // optional to set, for each marker: it and the start lead to each other, so it has this answer too
    const char *doubt; // why a verdict is REACH_UNPROVED
} reach_answer;

typedef struct play_agent play_agent;

// One way of moving. `held` has a flag for each of the agent's `keys`.
typedef struct reach_method {
    // Optional. Adds to the agent's `keys` and `markers`, and sets its `state`, before anything is asked.
    void (*prepare)(play_agent *agent);

    // Whether the agent has room to start at a marker, with the gates as they were cooked, or else all open.
    bool (*fits)(const play_agent *agent, const play_marker *marker, bool all_open);

    // Fills in the answer. Returns false if the agent cannot start there, as inside a gate that is still closed.
    bool (*reach)(play_agent *agent, uint32_t start, const bool *held, reach_answer *answer);

    // Adds the cause, the remedy and the trail to a finding that says a target cannot be reached.
    void (*explain)(play_agent *agent, uint32_t start, const bool *held, uint32_t target, check_finding *finding);

    // `reach` goes on through the keys that it meets in the level, and finds the level's softlocks itself. It is then
    // asked only from spawns, arrivals and borders.
    bool plays_whole_level;
} reach_method;

// One agent in one level.
struct play_agent {
    checker *check;
    const settings_agent *declared; // its name is "" for the default point
    const reach_method *method;
    traveller body;
    play_markers markers;
    cook_names keys; // those that make a difference to it here; the first are the needs of `gates_by_key`
    cook_indices *gates_by_key;
    size_t gate_key_count;
    cook_indices free_gates; // closed, but taken to open without a key
    void *state;             // the method's own
};

// A new state of the gates, for the keys that are held.
cubby_gates *cook_open_gates(const play_agent *agent, const bool *held);

// For platformers.
extern const reach_method cook_reach_by_jumps;

// For flying and walking agents, by the runtime's path planners.
extern const reach_method cook_reach_by_paths;
void cook_explain_by_paths(play_agent *agent, uint32_t start, const bool *held, uint32_t target,
                           check_finding *finding);

#endif
