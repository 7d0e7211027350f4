// DetourCrowd, as the peer of the `crowd` suite.
#ifndef CUBBY_BENCH_CROWD_H
#define CUBBY_BENCH_CROWD_H

#include "tests/bench/detour.h"

CUBBY_BEGIN_DECLARATIONS

typedef struct detour_crowd detour_crowd;

// Starts with copies of the agents. Its avoidance has the "high" quality of Recast's demo, or else the "low".
detour_crowd *detour_crowd_create(detour_peer *peer, const cubby_crowd_agent2 *agents, int count, bool is_thorough);
void detour_crowd_free(detour_crowd *crowd);

// Reads each agent's wish, and writes its position and velocity.
void detour_crowd_advance(detour_crowd *crowd, cubby_crowd_agent2 *agents, int count, float seconds);

CUBBY_END_DECLARATIONS

#endif
