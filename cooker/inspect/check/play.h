// Playing a level: the parts that its checks share.
#ifndef CUBBY_COOKER_INSPECT_CHECK_PLAY_H
#define CUBBY_COOKER_INSPECT_CHECK_PLAY_H

#include "cooker/inspect/check/checker.h"
#include "cooker/inspect/check/travel.h"

// A spawn, a goal or a key.
typedef struct play_marker {
    uint32_t object;
    travel_spot spot;
    const char *key; // what it gives, or ""
    bool is_goal;
    bool is_guessed;
    bool is_stuck; // a spawn that has been reported as in a solid
} play_marker;

typedef COOK_ARRAY(play_marker) play_markers;

typedef struct play_agent {
    const char *name; // "" for the default point
    traveller body;
} play_agent;

// Says why an agent, with the gates that it has opened, cannot get from a spawn to a target. It fills in the cause, the
// remedy, the trail and the gap.
check_finding cook_check_explain_unreachable(checker *check, const play_agent *agent, const play_marker *spawn,
                                             const play_marker *target, const char *claim);

// Leaks and pockets, from the spawns that are in free space.
void cook_check_enclosure(checker *check, const traveller *point, const play_markers *spawns);

#endif
