// cubby-bench frame: every object slides a step, is filed in its buckets, and casts a ray at the walls and the others.
//
// Times are for one object, and `growth` is a whole frame's time over that with the fewest objects. The peer is the
// plain loop over all objects, for the ray alone.
#include "tests/bench/arena.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    FEWEST_OBJECTS = 1000,
    MOST_OBJECTS = 10000,
    OBJECT_STEPS = 20000, // in a round, whatever the number of objects
    CHECKED_RAYS = 200,
    RAY_STEPS = 128, // a ray looks this many steps ahead
};

typedef struct frame_object {
    cubby_vec3 position;
    cubby_vec3 step;
    uint32_t cell;
    float fraction; // of its last ray
} frame_object;

typedef struct frame_work {
    const bench_arena *arena;
    cubby_bodies *bodies;
    frame_object *objects;
    uint32_t count;
    float radius;
    uint64_t failures;
    uint64_t mismatches;
} frame_work;

static cubby_ray3 ray_of(const frame_object *object)
{
    const cubby_vec3 from = object->position;
    const cubby_vec3 to = {from.x + object->step.x * RAY_STEPS, from.y + object->step.y * RAY_STEPS,
                           from.z + object->step.z * RAY_STEPS};
    return (cubby_ray3){from, to, object->cell};
}

// Returns whether it touched a wall.
static bool move_object2(frame_work *work, uint32_t index)
{
    const bench_arena *arena = work->arena;
    frame_object *object = &work->objects[index];
    cubby_mover2 mover = {
        .position = {object->position.x, object->position.y}, .shape.radius = work->radius, .cell = object->cell};
    const cubby_vec2 step = {object->step.x, object->step.y};
    const uint32_t contacts = cubby_move2(arena->level, &mover, step, NULL, NULL, arena->scratch).contact_count;
    const cubby_body2 body = {.center = mover.position, .shape = mover.shape, .cell = mover.cell};
    work->failures += cubby_bodies_set2(arena->level, work->bodies, index, &body, arena->scratch) != CUBBY_OK;
    object->position = (cubby_vec3){mover.position.x, mover.position.y, 0};
    object->cell = mover.cell;
    return contacts != 0;
}

static bool move_object3(frame_work *work, uint32_t index)
{
    const bench_arena *arena = work->arena;
    frame_object *object = &work->objects[index];
    cubby_mover3 mover = {.position = object->position, .radius = work->radius, .cell = object->cell};
    const uint32_t contacts = cubby_move3(arena->level, &mover, object->step, NULL, NULL, arena->scratch).contact_count;
    const cubby_body3 body = {.center = mover.position, .radius = mover.radius, .cell = mover.cell};
    work->failures += cubby_bodies_set3(arena->level, work->bodies, index, &body, arena->scratch) != CUBBY_OK;
    object->position = mover.position;
    object->cell = mover.cell;
    return contacts != 0;
}

static float cast_from_object(const frame_work *work, uint32_t index)
{
    const bench_arena *arena = work->arena;
    const cubby_ray3 ray = ray_of(&work->objects[index]);
    const cubby_body_filter others = {.ignored = &index, .ignored_count = 1};
    if (arena->info.dimensions == 3) {
        return cubby_bodies_cast3(arena->level, work->bodies, &ray, 0, &others, NULL, arena->scratch).fraction;
    }
    const cubby_ray2 flat = flatten_arena_path(&ray);
    return cubby_bodies_cast2(arena->level, work->bodies, &flat, (cubby_shape2){0}, &others, NULL, arena->scratch)
        .fraction;
}

static void run_frames(void *state)
{
    frame_work *work = state;
    for (uint32_t frame = 0; frame < OBJECT_STEPS / work->count; frame++) {
        for (uint32_t i = 0; i < work->count; i++) {
            cubby_vec3 *step = &work->objects[i].step;
            if (work->arena->info.dimensions == 2 ? move_object2(work, i) : move_object3(work, i)) {
                *step = (cubby_vec3){-step->x, -step->y, -step->z};
            }
        }
        for (uint32_t i = 0; i < work->count; i++) {
            work->objects[i].fraction = cast_from_object(work, i);
        }
    }
}

static double cast_by_plain_loop(const frame_work *work, uint32_t index)
{
    const cubby_ray3 ray = ray_of(&work->objects[index]);
    const cubby_ray2 flat = flatten_arena_path(&ray);
    double fraction = work->arena->info.dimensions == 2 ? cubby_raycast2(work->arena->level, &flat, NULL).fraction
                                                        : cubby_raycast3(work->arena->level, &ray, NULL).fraction;
    const triple from = {ray.from.x, ray.from.y, ray.from.z};
    const triple motion = triple_subtract((triple){ray.to.x, ray.to.y, ray.to.z}, from);
    const double square = triple_dot(motion, motion);
    for (uint32_t other = 0; other < work->count; other++) {
        const cubby_vec3 center = work->objects[other].position;
        const triple offset = triple_subtract((triple){center.x, center.y, center.z}, from);
        const double excess = triple_dot(offset, offset) - (double)work->radius * work->radius;
        const double progress = triple_dot(offset, motion);
        const double room = progress * progress - square * excess;
        if (room > 0 && (excess < 0 || progress > 0) && other != index) {
            fraction = fmin(fraction, fmax((progress - sqrt(room)) / square, 0));
        }
    }
    return fraction;
}

static void check_rays(void *state)
{
    frame_work *work = state;
    for (uint32_t i = 0; i < CHECKED_RAYS; i++) {
        work->mismatches += fabs(cast_by_plain_loop(work, i) - work->objects[i].fraction) > 1e-3;
    }
}

static bool scatter_objects(bench_arena *arena, frame_work *work)
{
    const size_t size = cubby_bodies_size(arena->level, work->count, NULL);
    work->bodies = cubby_bodies_init(arena->level, work->count, NULL, bench_allocate(size, 1), size);
    work->objects = bench_allocate(work->count, sizeof(frame_object));
    for (uint32_t i = 0; i < work->count; i++) {
        cubby_ray3 path;
        if (!pick_arena_path(arena, (cubby_shape3){.radius = work->radius}, work->radius, &path)) {
            return false;
        }
        const cubby_vec3 step = {path.to.x - path.from.x, path.to.y - path.from.y, path.to.z - path.from.z};
        work->objects[i] = (frame_object){path.from, step, path.cell, 0};
    }
    return true;
}

static void run_frame_case(const bench_run *run, bench_arena *arena, const char *layout, float radius)
{
    frame_work works[] = {{.arena = arena, .count = FEWEST_OBJECTS, .radius = radius},
                          {.arena = arena, .count = MOST_OBJECTS, .radius = radius}};
    if (bench_wants(run, layout) && scatter_objects(arena, &works[0]) && scatter_objects(arena, &works[1])) {
        bench_task tasks[] = {{run_frames, &works[0], 0},
                              {check_rays, &works[0], 0},
                              {run_frames, &works[1], 0},
                              {check_rays, &works[1], 0}};
        bench_time(run, tasks, 4, OBJECT_STEPS, false);
        for (size_t i = 0; i < 2; i++) {
            char name[32];
            snprintf(name, sizeof(name), "%s-%u", layout, works[i].count);
            const double frame = tasks[2 * i].nanoseconds * works[i].count;
            const bench_row row = {
                arena->name,
                name,
                "loop",
                tasks[2 * i].nanoseconds,
                tasks[2 * i + 1].nanoseconds * OBJECT_STEPS / CHECKED_RAYS,
                works[i].mismatches + works[i].failures,
                {{"frame_ms", frame / 1e6}, {"growth", frame / (tasks[0].nanoseconds * FEWEST_OBJECTS)}}};
            bench_report(run, &row);
        }
    }
    for (size_t i = 0; i < 2; i++) {
        free(works[i].bodies);
        free(works[i].objects);
    }
}

static void run_spread(const bench_run *run, bench_arena *arena)
{
    run_frame_case(run, arena, "spread", arena->tile / (arena->info.dimensions == 2 ? 8.0F : 24.0F));
}

// The most objects cover an eighth of the 2D room, and fill a fiftieth of the 3D one.
static void run_crowded(const bench_run *run, bench_arena *arena)
{
    run_frame_case(run, arena, "crowded", arena->info.dimensions == 2 ? 2 : 0.5F);
}

void bench_frame(bench_run *run)
{
    visit_source_arenas(run, run_spread);
    visit_room_arenas(run, run_crowded);
}
