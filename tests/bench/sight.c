// cubby-bench sight: visibility polygons in 2D levels, beside the usual stand-in, which is a fan of 360 rays.
#include "tests/bench/arena.h"

#include <stdlib.h>

enum {
    SIGHT_COUNT = 2000,
    SIGHT_RAYS = 360,
    SIGHT_CORNERS = 1 << 14,
};

typedef struct sight_work {
    const bench_arena *arena;
    float range;
    cubby_ray3 eyes[SIGHT_COUNT];
    cook_vec2 directions[SIGHT_RAYS];
    cubby_vec2 corners[SIGHT_CORNERS];
    cubby_ray2 rays[SIGHT_RAYS];
    cubby_hit2 hits[SIGHT_RAYS];
    double corner_count;
} sight_work;

static void find_polygons(void *state)
{
    sight_work *work = state;
    const cubby_sight_options options = {.range = work->range};
    work->corner_count = 0;
    for (size_t i = 0; i < SIGHT_COUNT; i++) {
        const cubby_ray2 eye = flatten_arena_path(&work->eyes[i]);
        work->corner_count += cubby_find_sight2(work->arena->level, eye.from, eye.cell, &options, NULL,
                                                work->arena->scratch, work->corners, SIGHT_CORNERS)
                                  .point_count;
    }
}

static void cast_fans(void *state)
{
    sight_work *work = state;
    for (size_t i = 0; i < SIGHT_COUNT; i++) {
        for (size_t ray = 0; ray < SIGHT_RAYS; ray++) {
            work->rays[ray] = flatten_arena_path(&work->eyes[i]);
            work->rays[ray].to.x += work->range * (float)work->directions[ray].x;
            work->rays[ray].to.y += work->range * (float)work->directions[ray].y;
        }
        cubby_raycast_batch2(work->arena->level, work->rays, SIGHT_RAYS, NULL, work->hits);
    }
}

static void run_sight_case(const bench_run *run, bench_arena *arena)
{
    if (arena->info.dimensions != 2) {
        return;
    }
    sight_work *work = bench_allocate(1, sizeof *work);
    work->arena = arena;
    work->range = 20 * arena->tile;
    bool has_room = true;
    for (size_t i = 0; i < SIGHT_COUNT && has_room; i++) {
        has_room = pick_arena_path(arena, (cubby_shape3){.radius = 1}, 0, &work->eyes[i]);
        work->directions[i % SIGHT_RAYS] = cook_direction((double)(i % SIGHT_RAYS));
    }
    if (has_room) {
        bench_task tasks[] = {{find_polygons, work, 0}, {cast_fans, work, 0}};
        bench_time(run, tasks, 2, SIGHT_COUNT, false);
        bench_report(run, &(bench_row){arena->name,
                                       "20-tiles",
                                       "360-rays",
                                       tasks[0].nanoseconds,
                                       tasks[1].nanoseconds,
                                       0,
                                       {{"corners", work->corner_count / SIGHT_COUNT}}});
    }
    free(work);
}

void bench_sight(bench_run *run)
{
    visit_source_arenas(run, run_sight_case);
}
