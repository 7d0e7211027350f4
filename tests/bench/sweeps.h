// The peers of the suite `sweeps`.
#ifndef CUBBY_BENCH_SWEEPS_H
#define CUBBY_BENCH_SWEEPS_H

#include "cubby/cubby.h"

CUBBY_BEGIN_DECLARATIONS

typedef struct sweep_peer {
    const char *name;
    uint32_t dimensions;
    // Builds the peer's own structure over the level's walls, for one shape.
    void *(*create)(const cubby_level *level, cubby_shape3 shape);
    void (*cast)(void *scene, const cubby_ray3 *paths, size_t count, float *fractions);
    void (*destroy)(void *scene);
} sweep_peer;

extern const sweep_peer box2d_sweep_peer;
extern const sweep_peer box2d_walk_sweep_peer;
extern const sweep_peer bullet_sweep_peer;

CUBBY_END_DECLARATIONS

#endif
