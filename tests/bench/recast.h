// Recast and Detour, as the peer of walkers in the `paths3` suite: one tile, built for one agent from a level's walls.
#ifndef CUBBY_BENCH_RECAST_H
#define CUBBY_BENCH_RECAST_H

#include "cubby/cubby.h"

CUBBY_BEGIN_DECLARATIONS

typedef struct recast_peer recast_peer;

// NULL if Recast fails. Its voxels are half the agent's radius wide, as its manual advises.
recast_peer *recast_build(const cubby_level *level, const cubby_path_options *agent);
void recast_free(recast_peer *peer);
size_t recast_bytes(const recast_peer *peer);

// Finds the nearest polygons, a path and its straight path. Returns its length as seen from above, or -1 if it does not
// reach the goal.
float recast_find_path(recast_peer *peer, cubby_vec3 from, cubby_vec3 to);

CUBBY_END_DECLARATIONS

#endif
