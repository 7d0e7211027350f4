// 3D rays from random free points in random directions. With no sources, it digs mines of its own, and also shows how
// the cost follows their size.
#include "tests/bench/rays3.h"

#include "cooker/base/text.h"
#include "tests/space3d/mine.h"

#include <pthread.h>
#include <string.h>

enum {
    RAY_COUNT = 64 * RAYS3_CHUNK, // too many for the branch predictor to learn
};

static const rays3_peer *const peers[] = {
#ifdef BENCH_HAS_EMBREE
    &rays3_embree_peer,
#endif
#ifdef BENCH_HAS_BULLET
    &rays3_bullet_peer,
#endif
    NULL,
};

typedef struct ray_case {
    const char *name;
    bool is_short;
    rays_call call;
    bool is_sight;
    bool must_locate;
    bool has_two_threads;
    bool is_avx2;       // what a processor without AVX-512 would get, on one that has it
    bool has_all_peers; // the others are too slow to be worth the wait
} ray_case;

static const ray_case cases[] = {
    {.name = "long-single"},
    {.name = "long-batch", .call = RAYS_IN_BATCHES, .has_all_peers = true},
    {.name = "long-columns", .call = RAYS_IN_COLUMNS},
    {.name = "avx2-batch", .call = RAYS_IN_BATCHES, .is_avx2 = true},
    {.name = "sight-single", .is_sight = true},
    {.name = "sight-batch", .is_sight = true, .call = RAYS_IN_BATCHES},
    {.name = "short-single", .is_short = true},
    {.name = "short-batch", .is_short = true, .call = RAYS_IN_BATCHES},
    {.name = "locate-single", .must_locate = true},
    {.name = "two-threads", .call = RAYS_IN_BATCHES, .has_two_threads = true},
};

// One contestant's work. With no `cast`, it is ours.
typedef struct ray_work {
    const ray_case *kind;
    const cubby_ray3 *rays;
    size_t count;
    const cubby_level *level;
    rays3_cast *cast;
    const void *scene;
    const cubby_ray_columns *columns; // the same rays
} ray_work;

// The answers to one chunk, in whichever form they are asked for.
typedef struct chunk_answers {
    cubby_hit3 hits[RAYS3_CHUNK];
    rays3_answer answers[RAYS3_CHUNK];
    float columns[4][RAYS3_CHUNK];
    uint32_t cells[RAYS3_CHUNK];
    bool is_clear[RAYS3_CHUNK];
} chunk_answers;

static void cast_ours(const ray_work *work, size_t first, chunk_answers *out)
{
    const cubby_ray3 *rays = work->rays + first;
    const cubby_ray_columns *all = work->columns;
    if (work->kind->call == RAYS_IN_COLUMNS) {
        const cubby_ray_columns part = {.from = {all->from[0] + first, all->from[1] + first, all->from[2] + first},
                                        .to = {all->to[0] + first, all->to[1] + first, all->to[2] + first},
                                        .cells = all->cells + first};
        const cubby_hit_columns hits = {.fractions = out->columns[0],
                                        .normals = {out->columns[1], out->columns[2], out->columns[3]},
                                        .cells = out->cells};
        cubby_raycast_columns3(work->level, &part, RAYS3_CHUNK, NULL, &hits);
    } else if (work->kind->call == RAYS_IN_BATCHES && work->kind->is_sight) {
        cubby_line_of_sight_batch3(work->level, rays, RAYS3_CHUNK, NULL, out->is_clear);
    } else if (work->kind->call == RAYS_IN_BATCHES) {
        cubby_raycast_batch3(work->level, rays, RAYS3_CHUNK, NULL, out->hits);
    } else if (work->kind->is_sight) {
        for (size_t i = 0; i < RAYS3_CHUNK; i++) {
            out->is_clear[i] = cubby_line_of_sight3(work->level, &rays[i], NULL);
        }
    } else {
        for (size_t i = 0; i < RAYS3_CHUNK; i++) {
            const cubby_hit3 hit = cubby_raycast3(work->level, &rays[i], NULL);
            out->hits[i].fraction = hit.fraction;
            out->hits[i].normal = hit.normal;
        }
    }
}

static void *cast_all(void *state)
{
    const ray_work *work = state;
    chunk_answers out;
    rays_flush_to_zero(work->cast != NULL);
    for (size_t first = 0; first < work->count; first += RAYS3_CHUNK) {
        if (work->cast == NULL) {
            cast_ours(work, first, &out);
        } else {
            work->cast(work->scene, work->rays + first, RAYS3_CHUNK, out.answers);
        }
    }
    rays_flush_to_zero(false);
    return NULL;
}

static void do_round(void *state)
{
    ray_work halves[2] = {*(const ray_work *)state, *(const ray_work *)state};
    if (!halves[0].kind->has_two_threads) {
        cast_all(state);
        return;
    }
    halves[0].count = halves[1].count = RAY_COUNT / 2;
    halves[1].rays += RAY_COUNT / 2;
    pthread_t thread;
    if (pthread_create(&thread, NULL, cast_all, &halves[1]) != 0) {
        abort();
    }
    cast_all(&halves[0]);
    pthread_join(thread, NULL);
}

// A peer has no sky, and so may strike something that lies beyond it. Then a ray that ends short of that has left too.
static bool leaves_by_sky(const ray_work *work, size_t index, float peer_fraction)
{
    cubby_ray3 ray = work->rays[index];
    const double share = work->kind->is_sight ? 1 : 0.999 * peer_fraction;
    ray.to = triple_to3(triple_between(triple_from3(ray.from), triple_from3(ray.to), share));
    const cubby_hit3 hit = cubby_raycast3(work->level, &ray, NULL);
    return peer_fraction < 1 && !hit.hit && hit.cell == CUBBY_NONE;
}

// Answers differ if they end more than a ten-thousandth of the level's size apart, measured across the wall.
static uint64_t count_mismatches(const ray_work *ours, const ray_work *peer)
{
    const cubby_level_info info = cubby_get_level_info(ours->level);
    const double tolerance =
        1e-4 * triple_length(triple_subtract(triple_from3(info.maximum), triple_from3(info.minimum)));
    uint64_t mismatches = 0;
    for (size_t first = 0; first < RAY_COUNT; first += RAYS3_CHUNK) {
        chunk_answers out;
        cast_ours(ours, first, &out);
        peer->cast(peer->scene, ours->rays + first, RAYS3_CHUNK, out.answers);
        for (size_t i = 0; i < RAYS3_CHUNK; i++) {
            const rays3_answer theirs = out.answers[i];
            if (ours->kind->is_sight) {
                mismatches +=
                    out.is_clear[i] != (theirs.fraction == 1) && !leaves_by_sky(ours, first + i, theirs.fraction);
                continue;
            }
            const rays3_answer own =
                ours->kind->call == RAYS_IN_COLUMNS
                    ? (rays3_answer){out.columns[0][i], {out.columns[1][i], out.columns[2][i], out.columns[3][i]}}
                    : (rays3_answer){out.hits[i].fraction, out.hits[i].normal};
            const triple whole =
                triple_subtract(triple_from3(ours->rays[first + i].to), triple_from3(ours->rays[first + i].from));
            const double across = fabs(triple_dot(whole, triple_from3(own.normal))) +
                                  fabs(triple_dot(whole, triple_from3(theirs.normal)));
            mismatches += fabs((double)own.fraction - theirs.fraction) * across > tolerance &&
                          !leaves_by_sky(ours, first + i, theirs.fraction);
        }
    }
    return mismatches;
}

// A start within the tolerance of a wall may be behind it for a peer, so those are left out.
static bool is_well_inside(const cubby_level *level, const cubby_ray3 *ray)
{
    const float step = 1e-5F * (1 + fabsf(ray->from.x) + fabsf(ray->from.y) + fabsf(ray->from.z));
    bool is_inside = ray->cell != CUBBY_NONE;
    for (int i = 0; i < 8 && is_inside; i++) {
        const cubby_vec3 point = {ray->from.x + (i & 1 ? step : -step), ray->from.y + (i & 2 ? step : -step),
                                  ray->from.z + (i & 4 ? step : -step)};
        const cubby_point_info info = cubby_test_point3(level, point, ray->cell, NULL);
        is_inside = !info.solid && info.cell == ray->cell;
    }
    return is_inside;
}

// Uniform over the free space of the first `cell_count` cells: a cell is picked by its box, and a point of the box is
// tried. A line of sight ends at any free point within `length`.
static cubby_ray3 *make_rays(const cubby_level *level, uint32_t cell_count, double length, bool is_sight)
{
    double *totals = bench_allocate(cell_count, sizeof(double));
    cubby_cell3 cell;
    for (uint32_t i = 0; i < cell_count && cubby_get_cell3(level, i, NULL, &cell); i++) {
        const triple size = triple_subtract(triple_from3(cell.maximum), triple_from3(cell.minimum));
        totals[i] = (i > 0 ? totals[i - 1] : 0) + size.x * size.y * size.z;
    }
    cubby_ray3 *rays = bench_allocate(RAY_COUNT, sizeof(cubby_ray3));
    cook_random random = {7};
    for (size_t count = 0, tries = 0; count < RAY_COUNT && tries < 1000 * (size_t)RAY_COUNT; tries++) {
        const double pick = cook_random_between(&random, 0, totals[cell_count - 1]);
        cubby_ray3 *ray = &rays[count];
        ray->cell = 0;
        for (uint32_t step = 1U << 30; step > 0; step /= 2) {
            ray->cell += ray->cell + step < cell_count && totals[ray->cell + step - 1] < pick ? step : 0;
        }
        cubby_get_cell3(level, ray->cell, NULL, &cell);
        ray->from.x = (float)cook_random_between(&random, cell.minimum.x, cell.maximum.x);
        ray->from.y = (float)cook_random_between(&random, cell.minimum.y, cell.maximum.y);
        ray->from.z = (float)cook_random_between(&random, cell.minimum.z, cell.maximum.z);
        const double reach = is_sight ? length * cbrt(cook_random_between(&random, 0, 1)) : length;
        ray->to = triple_to3(triple_step(triple_from3(ray->from), random_heading(&random), reach));
        count +=
            (!is_sight || !cubby_test_point3(level, ray->to, CUBBY_NONE, NULL).solid) && is_well_inside(level, ray);
    }
    free(totals);
    return rays;
}

// `memory` is to be freed.
static cubby_ray_columns make_columns(const cubby_ray3 *rays, float **memory)
{
    float *ends = bench_allocate(7 * (size_t)RAY_COUNT, sizeof(float));
    uint32_t *cells = (uint32_t *)(void *)(ends + 6 * (size_t)RAY_COUNT);
    cubby_ray_columns columns = {.cells = cells};
    for (size_t axis = 0; axis < 3; axis++) {
        columns.from[axis] = ends + axis * RAY_COUNT;
        columns.to[axis] = ends + (3 + axis) * RAY_COUNT;
    }
    for (size_t i = 0; i < RAY_COUNT; i++) {
        const float own[6] = {rays[i].from.x, rays[i].from.y, rays[i].from.z, rays[i].to.x, rays[i].to.y, rays[i].to.z};
        for (size_t column = 0; column < 6; column++) {
            ends[column * RAY_COUNT + i] = own[column];
        }
        cells[i] = rays[i].cell;
    }
    *memory = ends;
    return columns;
}

static rays3_mesh gather_mesh(const cubby_level *level)
{
    rays3_mesh mesh = {0};
    mesh.vertices = cubby_get_vertices3(level, &mesh.vertex_count);
    cubby_side3 side;
    for (int pass = 0; pass < 2; pass++) {
        mesh.indices = pass == 1 ? bench_allocate(3 * mesh.triangle_count + 1, sizeof(uint32_t)) : NULL;
        mesh.triangle_count = 0;
        for (uint32_t i = 0; cubby_get_side3(level, i, NULL, &side); i++) {
            if (side.blocked && mesh.indices != NULL) {
                memcpy(mesh.indices + 3 * mesh.triangle_count, side.triangles,
                       3 * side.triangle_count * sizeof(uint32_t));
            }
            mesh.triangle_count += side.blocked ? side.triangle_count : 0;
        }
    }
    return mesh;
}

// A batch is compared with the fastest of all the peer's modes.
static void race(bench_run *run, const char *name, const ray_work *ours, const rays3_peer *peer, const void *scene)
{
    ray_work works[1 + RAYS3_MOST_MODES] = {*ours};
    bench_task tasks[1 + RAYS3_MOST_MODES] = {{do_round, &works[0], 0}};
    rays3_cast *const *modes = ours->kind->is_sight ? peer->sights : peer->modes;
    size_t count = 1;
    for (; count <= RAYS3_MOST_MODES && modes[count - 1] != NULL && (count == 1 || ours->kind->call != RAYS_SINGLY);
         count++) {
        works[count] = *ours;
        works[count].cast = modes[count - 1];
        works[count].scene = scene;
        tasks[count] = (bench_task){do_round, &works[count], 0};
    }
    bench_time(run, tasks, count, RAY_COUNT, ours->kind->has_two_threads);
    size_t best = 1;
    for (size_t i = 2; i < count; i++) {
        best = tasks[i].nanoseconds < tasks[best].nanoseconds ? i : best;
    }
    rays_report(run,
                &(bench_row){name,
                             ours->kind->name,
                             peer->name,
                             tasks[0].nanoseconds,
                             tasks[best].nanoseconds,
                             count_mismatches(ours, &works[best]),
                             {{"dimensions", 3}, {"peer_mode", (double)best - 1}}},
                RAY_COUNT);
}

static void race_level(bench_run *run, const bench_level *opened)
{
    const cubby_level *level = &opened->level;
    const cubby_level_info info = cubby_get_level_info(level);
    const double unit = cbrt(cubby_get_space_info3(level).volume / info.cell_count) / 4;
    const double diagonal = triple_length(triple_subtract(triple_from3(info.maximum), triple_from3(info.minimum)));
    cubby_level narrower;
    const cubby_open_options options = {.kernel = CUBBY_KERNEL_AVX2};
    const bool has_narrower = info.kernel == CUBBY_KERNEL_AVX512 &&
                              cubby_open_memory(&narrower, opened->blob, opened->blob_size, &options) == CUBBY_OK;
    const rays3_mesh mesh = gather_mesh(level);
    for (size_t i = 0; peers[i] != NULL && mesh.triangle_count > 0; i++) {
        void *scene = peers[i]->create(&mesh);
        for (const ray_case *kind = cases; kind < cases + COOK_LENGTH(cases); kind++) {
            if (!bench_wants(run, kind->name) || (peers[i]->modes[1] == NULL && !kind->has_all_peers) ||
                (kind->is_avx2 && !has_narrower)) {
                continue;
            }
            const double length = kind->is_sight ? RAYS_SIGHT_UNITS * unit : kind->is_short ? unit : diagonal;
            cubby_ray3 *rays = make_rays(level, info.cell_count, length, kind->is_sight);
            for (size_t j = 0; j < RAY_COUNT && kind->must_locate; j++) {
                rays[j].cell = CUBBY_NONE;
            }
            float *memory = NULL;
            const cubby_ray_columns columns = make_columns(rays, &memory);
            const ray_work ours = {kind, rays, RAY_COUNT, kind->is_avx2 ? &narrower : level, NULL, NULL, &columns};
            race(run, opened->name, &ours, peers[i], scene);
            free(memory);
            free(rays);
        }
        peers[i]->destroy(scene);
    }
    free(mesh.indices);
}

// Copies of one mine, side by side, so that every size has the same local geometry.
static bool open_mines(bench_run *run, const char *name, size_t copies, bench_level *level)
{
    mine dug = dig_mine((mine_plan){.seed = 1, .cub_count = 1000, .moved = MINE_USUAL_MOVED, .reach = 4});
    const size_t vertex_count = dug.geometry.vertex_count;
    const size_t cub_count = dug.geometry.cub_count;
    cubby_vec3 *vertices = bench_allocate(copies * vertex_count, sizeof(cubby_vec3));
    cubby_cook_cub *cubs = bench_allocate(copies * cub_count, sizeof(cubby_cook_cub));
    for (size_t copy = 0; copy < copies; copy++) {
        const size_t columns[3] = {copy % 5, copy / 5 % 5, copy / 25};
        for (size_t i = 0; i < vertex_count; i++) {
            vertices[copy * vertex_count + i] =
                (cubby_vec3){dug.vertices[i].x + 500 * (float)columns[0], dug.vertices[i].y + 500 * (float)columns[1],
                             dug.vertices[i].z + 500 * (float)columns[2]};
        }
        for (size_t i = 0; i < 8 * cub_count; i++) {
            cubs[copy * cub_count + i / 8].corners[i % 8] =
                dug.cubs[i / 8].corners[i % 8] + (uint32_t)(copy * vertex_count);
        }
    }
    const cubby_geometry3 geometry = {
        .vertices = vertices, .vertex_count = copies * vertex_count, .cubs = cubs, .cub_count = copies * cub_count};
    const bool is_open = bench_open_result(run, name, cubby_cook_geometry3(&geometry, NULL), level);
    free(vertices);
    free(cubs);
    free_mine(&dug);
    return is_open;
}

// The peer here is the level of one copy.
static void race_sizes(const bench_run *run, const bench_level *small, const bench_level *large)
{
    static const ray_case kinds[] = {{.name = "scale-local"}, {.name = "scale-scattered", .call = RAYS_IN_BATCHES}};
    const uint32_t count = cubby_get_level_info(&small->level).cell_count;
    for (const ray_case *kind = kinds; kind < kinds + COOK_LENGTH(kinds); kind++) {
        cubby_ray3 *rays[2] = {make_rays(&large->level, kind->call != RAYS_SINGLY ? 100 * count : count, 1000, false),
                               make_rays(&small->level, count, 1000, false)};
        ray_work works[2] = {{kind, rays[0], RAY_COUNT, &large->level, NULL, NULL, NULL},
                             {kind, rays[1], RAY_COUNT, &small->level, NULL, NULL, NULL}};
        bench_task tasks[2] = {{do_round, &works[0], 0}, {do_round, &works[1], 0}};
        bench_time(run, tasks, 2, RAY_COUNT, false);
        bench_report(run, &(bench_row){large->name,
                                       kind->name,
                                       small->name,
                                       tasks[0].nanoseconds,
                                       tasks[1].nanoseconds,
                                       0,
                                       {{"dimensions", 3}}});
        free(rays[0]);
        free(rays[1]);
    }
}

static void race_mines(bench_run *run)
{
    bench_level small;
    bench_level large;
    if (!open_mines(run, "mine-1000", 1, &small)) {
        return;
    }
    race_level(run, &small);
    if (bench_wants(run, "scale") && open_mines(run, "mine-1000x100", 100, &large)) {
        race_sizes(run, &small, &large);
        bench_close(&large);
    }
    bench_close(&small);
}

static bool looks_3d(const char *source)
{
    static const char *const patterns[] = {"*.cubs.json", "*.obj", "*.rdl",  "*.rl2",
                                           "*.hog",       "*.map", "*.gltf", "*.glb"};
    for (size_t i = 0; i < COOK_LENGTH(patterns); i++) {
        if (cook_matches_pattern(patterns[i], source, true)) {
            return true;
        }
    }
    return false;
}

void bench_rays3(bench_run *run)
{
    if (run->source_count == 0) {
        race_mines(run);
    }
    for (size_t i = 0; i < run->source_count; i++) {
        bench_level level;
        if (looks_3d(run->sources[i]) && bench_open(run, run->sources[i], NULL, &level)) {
            race_level(run, &level);
            bench_close(&level);
        }
    }
}
