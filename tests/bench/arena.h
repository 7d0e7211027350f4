// A level for shapes to move in, as the suites `sweeps` and `frame` need it.
#ifndef CUBBY_BENCH_ARENA_H
#define CUBBY_BENCH_ARENA_H

#include "cooker/base/numbers.h"
#include "tests/bench/bench.h"

typedef struct bench_arena {
    const char *name;
    const cubby_level *level;
    cubby_level_info info;
    cubby_scratch *scratch;
    float tile; // the size of its features: 16 pixels, or the side of its average cub
    cook_random random;
} bench_arena;

typedef void arena_visitor(const bench_run *run, bench_arena *arena);

// Visits the run's sources; or if it has none, a map of scattered blocks and a warren of warped cubs.
void visit_source_arenas(bench_run *run, arena_visitor *visit);

// Visits one empty room of each dimension.
void visit_room_arenas(bench_run *run, arena_visitor *visit);

// A path of some length, in any direction, from where a shape is clear. Returns false if the level seems to have no
// room for it.
bool pick_arena_path(bench_arena *arena, cubby_shape3 shape, float length, cubby_ray3 *path);

static inline cubby_shape2 flatten_arena_shape(cubby_shape3 shape)
{
    return (cubby_shape2){shape.radius, {shape.half.x, shape.half.y}};
}

static inline cubby_ray2 flatten_arena_path(const cubby_ray3 *path)
{
    return (cubby_ray2){{path->from.x, path->from.y}, {path->to.x, path->to.y}, path->cell};
}

#endif
