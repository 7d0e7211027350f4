// cubby-bench sweeps: circles and boxes beside Box2D's casts, and spheres, capsules and boxes beside Bullet's.
#include "tests/bench/sweeps.h"
#include "cooker/base/context.h"
#include "tests/bench/arena.h"

#include <stdlib.h>

enum {
    SWEEP_COUNT = 20000
};

typedef enum sweep_kind {
    SWEEP_BALL,
    SWEEP_BOX,
    SWEEP_CAPSULE,
} sweep_kind;

typedef struct sweep_case {
    const char *name;
    uint32_t dimensions;
    sweep_kind kind;
    float tiles; // the length of each sweep
} sweep_case;

// A short sweep is a fast character's step, and a long one crosses a screen or a few rooms.
static const sweep_case sweep_cases[] = {
    {"circle-short", 2, SWEEP_BALL, 0.5F},     {"circle-long", 2, SWEEP_BALL, 20},
    {"box-short", 2, SWEEP_BOX, 0.5F},         {"box-long", 2, SWEEP_BOX, 20},
    {"sphere-short", 3, SWEEP_BALL, 0.2F},     {"sphere-long", 3, SWEEP_BALL, 5},
    {"capsule-short", 3, SWEEP_CAPSULE, 0.2F}, {"capsule-long", 3, SWEEP_CAPSULE, 5},
    {"cuboid-short", 3, SWEEP_BOX, 0.2F},      {"cuboid-long", 3, SWEEP_BOX, 5},
};

typedef struct sweep_work {
    const bench_arena *arena;
    const sweep_peer *peer;
    void *scene;
    cubby_shape3 shape;
    cubby_ray3 paths[SWEEP_COUNT];
    float ours[SWEEP_COUNT];
    float theirs[SWEEP_COUNT];
} sweep_work;

// The peers know no one-way platforms.
static float sweep_once(const bench_arena *arena, const cubby_ray3 *path, cubby_shape3 shape)
{
    static const cubby_filter filter = {.flags = CUBBY_FILTER_DROP_THROUGH};
    if (arena->info.dimensions == 3) {
        return cubby_sweep_shape3(arena->level, path, shape, &filter, arena->scratch).fraction;
    }
    const cubby_ray2 flat = flatten_arena_path(path);
    return cubby_sweep2(arena->level, &flat, flatten_arena_shape(shape), &filter, arena->scratch).fraction;
}

static void sweep_ours(void *state)
{
    sweep_work *work = state;
    for (size_t i = 0; i < SWEEP_COUNT; i++) {
        work->ours[i] = sweep_once(work->arena, &work->paths[i], work->shape);
    }
}

static void sweep_theirs(void *state)
{
    sweep_work *work = state;
    work->peer->cast(work->scene, work->paths, SWEEP_COUNT, work->theirs);
}

static cubby_shape3 scale_shape(cubby_shape3 shape, float factor)
{
    return (cubby_shape3){shape.radius * factor, {shape.half.x * factor, shape.half.y * factor, shape.half.z * factor}};
}

// The peers stop within a margin of their own, so theirs must lie between ours for a larger and for a smaller shape.
static uint64_t count_sweep_mismatches(const sweep_work *work)
{
    uint64_t mismatches = 0;
    for (size_t i = 0; i < SWEEP_COUNT; i++) {
        const float earliest = sweep_once(work->arena, &work->paths[i], scale_shape(work->shape, 1.05F));
        const float latest = sweep_once(work->arena, &work->paths[i], scale_shape(work->shape, 0.95F));
        mismatches += earliest > 0 && (work->theirs[i] < earliest || work->theirs[i] > latest) ? 1 : 0;
    }
    return mismatches;
}

static const sweep_peer *const sweep_peers[] = {
#ifdef BENCH_HAS_BOX2D
    &box2d_sweep_peer,
    &box2d_walk_sweep_peer,
#endif
#ifdef BENCH_HAS_BULLET
    &bullet_sweep_peer,
#endif
    NULL,
};

static void compare_sweeps(const bench_run *run, const char *case_name, sweep_work *work)
{
    bench_task tasks[] = {{sweep_ours, work, 0}, {sweep_theirs, work, 0}};
    bench_row row = {.level = work->arena->name, .case_name = case_name, .peer = "none", .figures = {{"hit_share", 0}}};
    if (work->peer != NULL) {
        work->scene = work->peer->create(work->arena->level, work->shape);
        bench_time(run, tasks, 2, SWEEP_COUNT, false);
        work->peer->destroy(work->scene);
        row.peer = work->peer->name;
        row.mismatches = count_sweep_mismatches(work);
    } else {
        bench_time(run, tasks, 1, SWEEP_COUNT, false);
    }
    for (size_t i = 0; i < SWEEP_COUNT; i++) {
        row.figures[0].value += work->ours[i] < 1 ? 1.0 / SWEEP_COUNT : 0;
    }
    row.ours_ns = tasks[0].nanoseconds;
    row.peer_ns = tasks[1].nanoseconds;
    bench_report(run, &row);
}

// A capsule or a 3D box is upright, and two and a half times as high as it is wide.
static cubby_shape3 make_sweep_shape(const bench_arena *arena, sweep_kind kind)
{
    const float radius = arena->tile * (arena->info.dimensions == 2 ? 0.375F : (kind == SWEEP_BALL ? 0.15F : 0.1F));
    if (kind == SWEEP_BALL || arena->info.dimensions == 2) {
        return kind == SWEEP_BALL ? (cubby_shape3){.radius = radius} : (cubby_shape3){0, {radius, radius, 0}};
    }
    const float side = kind == SWEEP_BOX ? radius : 0;
    const float height = side + 1.5F * radius;
    const bool is_z_up = arena->info.up.z != 0;
    return (cubby_shape3){radius - side, {side, is_z_up ? side : height, is_z_up ? height : side}};
}

static void run_sweep_case(const bench_run *run, bench_arena *arena, const sweep_case *chosen, sweep_work *work)
{

    work->arena = arena;
    work->peer = NULL;
    work->shape = make_sweep_shape(arena, chosen->kind);
    for (size_t i = 0; i < SWEEP_COUNT; i++) {
        if (!pick_arena_path(arena, work->shape, chosen->tiles * arena->tile, &work->paths[i])) {
            return;
        }
    }
    for (const sweep_peer *const *peer = sweep_peers; *peer != NULL; peer++) {
        if ((*peer)->dimensions == chosen->dimensions) {
            work->peer = *peer;
            compare_sweeps(run, chosen->name, work);
        }
    }
    if (work->peer == NULL) {
        compare_sweeps(run, chosen->name, work);
    }
}

static void run_sweep_cases(const bench_run *run, bench_arena *arena)
{
    sweep_work *work = bench_allocate(1, sizeof(*work));
    for (size_t i = 0; i < COOK_LENGTH(sweep_cases); i++) {
        if (sweep_cases[i].dimensions == arena->info.dimensions && bench_wants(run, sweep_cases[i].name)) {
            run_sweep_case(run, arena, &sweep_cases[i], work);
        }
    }
    free(work);
}

void bench_sweeps(bench_run *run)
{
    visit_source_arenas(run, run_sweep_cases);
}
