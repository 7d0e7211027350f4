#include "tests/bench/rays2.h"

#include "cooker/base/numbers.h"
#include "cooker/base/system.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    RAY_COUNT = 1 << 16,
    MODE_COUNT = 3,
    SHORT_LENGTH = 32,
    TILE = 16,
    THREADED_VOLLEYS = 16,
};

static const rays2_peer *const peers[] = {
    &rays2_dda,
#ifdef BENCH_HAS_EMBREE
    &rays2_embree,
#endif
#ifdef BENCH_HAS_BOX2D
    &rays2_box2d,
#endif
};

void rays2_cast_singly(void *volley)
{
    const rays2_volley own = *(rays2_volley *)volley;
    for (size_t index = 0; index < own.count; index++) {
        own.hits[index] = cubby_raycast2(own.level, &own.rays[index], &own.filter);
    }
}

void rays2_cast_batch(void *volley)
{
    const rays2_volley *own = volley;
    cubby_raycast_batch2(own->level, own->rays, own->count, &own->filter, own->hits);
}

rays2_volley rays2_make_volley(const cubby_level *level, cubby_vec2 minimum, cubby_vec2 maximum, double length)
{
    // The peers have no one-way edges.
    rays2_volley volley = {.level = level, .filter = {.flags = CUBBY_FILTER_DROP_THROUGH}};
    volley.rays = bench_allocate(RAY_COUNT, sizeof *volley.rays);
    volley.hits = bench_allocate(RAY_COUNT, sizeof *volley.hits);
    cook_random random = {1};
    for (size_t attempt = 0; volley.count < RAY_COUNT && attempt < 1000 * (size_t)RAY_COUNT; attempt++) {
        const float x = (float)cook_random_between(&random, minimum.x, maximum.x);
        const cubby_vec2 from = {x, (float)cook_random_between(&random, minimum.y, maximum.y)};
        const cubby_point_info info = cubby_test_point2(level, from, CUBBY_NONE, &volley.filter);
        if (!info.solid) {
            const cook_vec2 direction = cook_direction(cook_random_between(&random, 0, 360));
            const cubby_vec2 to = {(float)(from.x + length * direction.x), (float)(from.y + length * direction.y)};
            volley.rays[volley.count++] = (cubby_ray2){from, to, info.cell};
        }
    }
    return volley;
}

void rays2_free_volley(rays2_volley *volley)
{
    free(volley->rays);
    free(volley->hits);
}

// Lines of sight between free points near each other.
static rays2_volley make_sights(const cubby_level *level, cubby_vec2 minimum, cubby_vec2 maximum)
{
    rays2_volley volley = rays2_make_volley(level, minimum, maximum, 0);
    cook_random random = {2};
    for (size_t index = 0; index < volley.count; index++) {
        cubby_ray2 *ray = &volley.rays[index];
        cubby_point_info end = {.solid = true};
        double reach = RAYS_SIGHT_UNITS * TILE;
        while (end.solid || end.outside) {
            const double length = reach * sqrt(cook_random_between(&random, 0, 1));
            const cook_vec2 way = cook_direction(cook_random_between(&random, 0, 360));
            ray->to = (cubby_vec2){(float)(ray->from.x + length * way.x), (float)(ray->from.y + length * way.y)};
            end = cubby_test_point2(level, ray->to, CUBBY_NONE, &volley.filter);
            reach *= 0.999; // so that a start in a tiny pocket finds an end
        }
    }
    return volley;
}

// Cubby's side of the timings that give no cubby_hit2.
typedef struct lean_task {
    const rays2_volley *volley;
    rays_call call;
    bool is_sight;
    float *numbers;  // seven columns: the ends, and then the fraction and the normal
    uint32_t *cells; // two
    bool *is_clear;
} lean_task;

static lean_task make_lean_task(const rays2_volley *volley, rays_call call, bool is_sight)
{
    const size_t count = volley->count;
    const lean_task task = {volley,
                            call,
                            is_sight,
                            bench_allocate(7 * count, sizeof(float)),
                            bench_allocate(2 * count, sizeof(uint32_t)),
                            bench_allocate(count, sizeof(bool))};
    for (size_t index = 0; index < count; index++) {
        task.numbers[index] = volley->rays[index].from.x;
        task.numbers[count + index] = volley->rays[index].from.y;
        task.numbers[2 * count + index] = volley->rays[index].to.x;
        task.numbers[3 * count + index] = volley->rays[index].to.y;
        task.cells[index] = volley->rays[index].cell;
    }
    return task;
}

static void cast_leanly(void *state)
{
    const lean_task task = *(const lean_task *)state;
    const rays2_volley own = *task.volley;
    float *numbers = task.numbers;
    const size_t count = own.count;
    if (task.call == RAYS_IN_COLUMNS) {
        const cubby_ray_columns rays = {
            .from = {numbers, numbers + count}, .to = {numbers + 2 * count, numbers + 3 * count}, .cells = task.cells};
        const cubby_hit_columns hits = {.fractions = numbers + 4 * count,
                                        .normals = {numbers + 5 * count, numbers + 6 * count},
                                        .cells = task.cells + count};
        cubby_raycast_columns2(own.level, &rays, count, &own.filter, &hits);
    } else if (task.call == RAYS_IN_BATCHES) {
        cubby_line_of_sight_batch2(own.level, own.rays, count, &own.filter, task.is_clear);
    } else {
        for (size_t index = 0; index < count; index++) {
            task.is_clear[index] = cubby_line_of_sight2(own.level, &own.rays[index], &own.filter);
        }
    }
}

// Puts what a lean task gave into the volley's hits, for them to be compared.
static void finish_lean_task(const lean_task *task, rays2_volley *volley)
{
    const size_t count = volley->count;
    rays2_cast_batch(volley);
    for (size_t index = 0; index < count; index++) {
        cubby_hit2 *hit = &volley->hits[index];
        if (task->is_sight) {
            hit->hit = !task->is_clear[index];
        } else {
            hit->fraction = task->numbers[4 * count + index];
            hit->normal = (cubby_vec2){task->numbers[5 * count + index], task->numbers[6 * count + index]};
        }
    }
}

static bool blocks_rays(const cubby_level *level, const cubby_collider *collider)
{
    return collider->role == CUBBY_COLLIDER_SOLID ||
           (collider->role == CUBBY_COLLIDER_GATE && !cubby_gates_is_open(level, NULL, collider->gate));
}

static rays2_world gather_walls(const cubby_level *level)
{
    rays2_world world = {.level = level};
    cubby_chain_collider chain;
    size_t most = 0;
    for (uint32_t index = 0; cubby_get_chain_collider(level, index, &chain); index++) {
        most += chain.point_count;
    }
    world.walls = bench_allocate(most, sizeof *world.walls);
    for (uint32_t index = 0; cubby_get_chain_collider(level, index, &chain); index++) {
        const uint32_t count = blocks_rays(level, &chain.collider) ? chain.point_count - !chain.loop : 0;
        for (uint32_t point = 0; point < count; point++) {
            world.walls[world.wall_count++] =
                (rays2_wall){chain.points[point], chain.points[(point + 1) % chain.point_count]};
        }
    }
    return world;
}

typedef struct peer_task {
    rays2_caster *cast;
    void *scene;
    const rays2_volley *volley;
    rays2_answer *answers;
} peer_task;

static void cast_with_peer(void *state)
{
    const peer_task *task = state;
    rays_flush_to_zero(true);
    task->cast(task->scene, task->volley->rays, task->volley->count, task->answers);
    rays_flush_to_zero(false);
}

// Whether a ray's line comes so near a corner, or runs so nearly along a wall, that rounding may decide the answer.
static bool is_too_close_to_call(const rays2_world *world, const cubby_ray2 *ray, float fraction)
{
    const double path[2] = {(double)ray->to.x - ray->from.x, (double)ray->to.y - ray->from.y};
    const double length = hypot(path[0], path[1]);
    for (size_t index = 0; index < 2 * world->wall_count; index++) {
        const cubby_vec2 corner = index % 2 == 0 ? world->walls[index / 2].start : world->walls[index / 2].end;
        const double gap[2] = {(double)corner.x - ray->from.x, (double)corner.y - ray->from.y};
        const double along = (gap[0] * path[0] + gap[1] * path[1]) / length;
        if (fabs(gap[0] * path[1] - gap[1] * path[0]) < (0.02 + 2e-5 * along) * length &&
            fabs(along - fraction * length) < 16) {
            return true;
        }
    }
    return false;
}

static void compare_answers(const rays2_world *world, const peer_task *task, bench_row *row)
{
    for (size_t index = 0; index < task->volley->count; index++) {
        const cubby_ray2 *ray = &task->volley->rays[index];
        const cubby_hit2 *ours = &task->volley->hits[index];
        const rays2_answer *theirs = &task->answers[index];
        const cubby_vec2 path = {ray->to.x - ray->from.x, ray->to.y - ray->from.y};
        // A grazing ray is measured across the wall that it strikes.
        const float across = ours->hit ? path.x * ours->normal.x + path.y * ours->normal.y : hypotf(path.x, path.y);
        const float alignment = fabsf(ours->normal.x * theirs->normal.x + ours->normal.y * theirs->normal.y);
        if (fabsf((ours->fraction - theirs->fraction) * across) >
                0.02F + 2e-5F * ours->fraction * hypotf(path.x, path.y) ||
            (ours->hit && theirs->fraction < 1 && alignment < 0.999F)) {
            // A start exactly on a wall is in the solid for some peers, and outside it for others.
            const bool is_tie =
                ours->fraction == 0 || is_too_close_to_call(world, ray, fminf(ours->fraction, theirs->fraction));
            row->figures[0].value += is_tie;
            row->mismatches += !is_tie;
        }
    }
}

static void compare_sights(const rays2_world *world, const peer_task *task, bench_row *row)
{
    for (size_t index = 0; index < task->volley->count; index++) {
        const cubby_hit2 *ours = &task->volley->hits[index];
        if (ours->hit != (task->answers[index].fraction < 1)) {
            const bool is_tie =
                ours->fraction == 0 || is_too_close_to_call(world, &task->volley->rays[index], ours->fraction);
            row->figures[0].value += is_tie;
            row->mismatches += !is_tie;
        }
    }
}

typedef struct contest {
    bench_run *run;
    const char *name;
    rays2_world world;
    void *scenes[COOK_LENGTH(peers)];
} contest;

static void race(const contest *match, rays2_volley *volley, const char *case_name, rays_call call, bool is_sight)
{
    if (!bench_wants(match->run, case_name) || volley->count == 0) {
        return;
    }
    rays2_answer *answers = bench_allocate(MODE_COUNT * volley->count, sizeof *answers);
    lean_task lean = make_lean_task(volley, call, is_sight);
    const bool is_lean = is_sight || call == RAYS_IN_COLUMNS;
    for (size_t peer = 0; peer < COOK_LENGTH(peers); peer++) {
        rays2_caster *const *casters = is_sight ? peers[peer]->sights : peers[peer]->modes;
        bench_task tasks[1 + MODE_COUNT] = {{call == RAYS_SINGLY ? rays2_cast_singly : rays2_cast_batch, volley, 0}};
        tasks[0] = is_lean ? (bench_task){cast_leanly, &lean, 0} : tasks[0];
        peer_task modes[MODE_COUNT];
        size_t count = 0;
        for (; match->scenes[peer] != NULL && count < (call == RAYS_SINGLY ? 1 : MODE_COUNT) && casters[count] != NULL;
             count++) {
            modes[count] = (peer_task){casters[count], match->scenes[peer], volley, answers + count * volley->count};
            tasks[1 + count] = (bench_task){cast_with_peer, &modes[count], 0};
        }
        // Box2D, which has no batches, is too slow to be worth the wait in every case.
        if (count == 0 || (strcmp(peers[peer]->name, "box2d") == 0 && strcmp(case_name, "long-single") != 0)) {
            continue;
        }
        bench_time(match->run, tasks, 1 + count, volley->count, false);
        size_t best = 0;
        for (size_t mode = 1; mode < count; mode++) {
            best = tasks[1 + mode].nanoseconds < tasks[1 + best].nanoseconds ? mode : best;
        }
        bench_row row = {
            match->name, case_name,    peers[peer]->name, tasks[0].nanoseconds, tasks[1 + best].nanoseconds,
            0,           {{"ties", 0}}};
        if (is_lean) {
            finish_lean_task(&lean, volley);
        }
        (is_sight ? compare_sights : compare_answers)(&match->world, &modes[best], &row);
        rays_report(match->run, &row, volley->count);
    }
    free(lean.numbers);
    free(lean.cells);
    free(lean.is_clear);
    free(answers);
}

typedef struct threaded_volleys {
    rays2_volley volley;
    cubby_hit2 *hits[2];
    uint32_t thread_count;
    atomic_uint threads_started;
} threaded_volleys;

static void cast_share(void *state)
{
    threaded_volleys *shared = state;
    rays2_volley own = shared->volley;
    own.hits = shared->hits[atomic_fetch_add(&shared->threads_started, 1)];
    for (uint32_t round = 0; round < THREADED_VOLLEYS / shared->thread_count; round++) {
        rays2_cast_batch(&own);
    }
}

static void cast_on_threads(void *state)
{
    threaded_volleys *shared = state;
    atomic_store(&shared->threads_started, 0);
    cook_system_run_threads(shared->thread_count, cast_share, shared);
}

static void race_threads(const contest *match, const rays2_volley *volley)
{
    if (!bench_wants(match->run, "two-threads") || volley->count == 0) {
        return;
    }
    cubby_hit2 *spare = bench_allocate(volley->count, sizeof *spare);
    threaded_volleys two = {*volley, {volley->hits, spare}, 2, 0};
    threaded_volleys one = {*volley, {volley->hits, spare}, 1, 0};
    bench_task tasks[] = {{cast_on_threads, &two, 0}, {cast_on_threads, &one, 0}};
    bench_time(match->run, tasks, 2, THREADED_VOLLEYS * volley->count, true);
    bench_row row = {match->name, "two-threads", "one-thread", tasks[0].nanoseconds, tasks[1].nanoseconds,
                     0,           {{NULL, 0}}};
    for (size_t index = 0; index < volley->count; index++) {
        row.mismatches += volley->hits[index].fraction != spare[index].fraction;
    }
    rays_report(match->run, &row, volley->count);
    free(spare);
}

// What a processor without AVX-512 would get from batches.
static void race_avx2(const contest *match, const bench_level *level, rays2_volley volley)
{
    cubby_level narrower;
    const cubby_open_options options = {.kernel = CUBBY_KERNEL_AVX2};
    if (cubby_get_level_info(&level->level).kernel == CUBBY_KERNEL_AVX512 &&
        cubby_open_memory(&narrower, level->blob, level->blob_size, &options) == CUBBY_OK) {
        volley.level = &narrower;
        race(match, &volley, "avx2-batch", RAYS_IN_BATCHES, false);
        race(match, &volley, "avx2-columns", RAYS_IN_COLUMNS, false);
    }
}

static void measure_level(bench_run *run, const bench_level *level)
{
    contest match = {run, level->name, gather_walls(&level->level), {NULL}};
    for (size_t peer = 0; peer < COOK_LENGTH(peers); peer++) {
        match.scenes[peer] = match.world.wall_count > 0 ? peers[peer]->build(&match.world) : NULL;
    }
    const cubby_level_info info = cubby_get_level_info(&level->level);
    const cubby_vec2 minimum = {info.minimum.x, info.minimum.y};
    const cubby_vec2 maximum = {info.maximum.x, info.maximum.y};
    const double diagonal = hypot((double)maximum.x - minimum.x, maximum.y - minimum.y);
    rays2_volley volley = rays2_make_volley(&level->level, minimum, maximum, diagonal);
    race(&match, &volley, "long-single", RAYS_SINGLY, false);
    race(&match, &volley, "long-batch", RAYS_IN_BATCHES, false);
    race(&match, &volley, "long-columns", RAYS_IN_COLUMNS, false);
    race_avx2(&match, level, volley);
    race_threads(&match, &volley);
    for (size_t index = 0; index < volley.count; index++) {
        volley.rays[index].cell = CUBBY_NONE;
    }
    race(&match, &volley, "locate-single", RAYS_SINGLY, false);
    race(&match, &volley, "locate-batch", RAYS_IN_BATCHES, false);
    rays2_free_volley(&volley);
    volley = rays2_make_volley(&level->level, minimum, maximum, SHORT_LENGTH);
    race(&match, &volley, "short-single", RAYS_SINGLY, false);
    race(&match, &volley, "short-batch", RAYS_IN_BATCHES, false);
    rays2_free_volley(&volley);
    volley = make_sights(&level->level, minimum, maximum);
    race(&match, &volley, "sight-single", RAYS_SINGLY, true);
    race(&match, &volley, "sight-batch", RAYS_IN_BATCHES, true);
    rays2_free_volley(&volley);
    for (size_t peer = 0; peer < COOK_LENGTH(peers); peer++) {
        if (match.scenes[peer] != NULL) {
            peers[peer]->release(match.scenes[peer]);
        }
    }
    free(match.world.walls);
}

void bench_rays2(bench_run *run)
{
    for (size_t index = 0; index < run->source_count; index++) {
        bench_level level;
        if (bench_open(run, run->sources[index], &(cubby_cook_options){.no_path_tables = true}, &level)) {
            if (cubby_get_level_info(&level.level).dimensions == 2) {
                measure_level(run, &level);
            }
            bench_close(&level);
        }
    }
    if (run->source_count == 0 && bench_wants(run, "scale")) {
        rays2_measure_scale(run);
    }
}
