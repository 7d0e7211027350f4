// cubby-bench crowd: agents that wander through a 2D level, beside DetourCrowd. They start in as much of the level as
// gives each two tiles, so that a larger crowd is no denser.
#include "tests/bench/crowd.h"

#include "tests/bench/arena.h"

#include <stdlib.h>
#include <string.h>

enum {
    CROWD_TICKS = 10, // in a round
    CROWD_TICKS_A_WISH = 60,
    CROWD_TILES_EACH = 2,
};

#define CROWD_TICK (1.0F / 30)

typedef struct crowd_side {
    bench_arena *arena;
    cubby_bodies *bodies;
    detour_crowd *peer;
    cubby_crowd_agent2 *agents;
    uint32_t count;
    uint32_t tick;
    cook_random random;
} crowd_side;

static void renew_wishes(crowd_side *side)
{
    for (uint32_t i = side->tick++ % CROWD_TICKS_A_WISH; i < side->count; i += CROWD_TICKS_A_WISH) {
        const cook_vec2 heading = cook_direction(cook_random_between(&side->random, 0, 360));
        const float speed = side->agents[i].top_speed;
        side->agents[i].wish = (cubby_vec2){speed * (float)heading.x, speed * (float)heading.y};
    }
}

static void advance_ours(void *state)
{
    static const cubby_crowd_options options = {.move = {.border = CUBBY_BORDER_ALL}};
    crowd_side *side = state;
    for (int tick = 0; tick < CROWD_TICKS; tick++) {
        renew_wishes(side);
        cubby_advance_crowd2(side->arena->level, side->bodies, side->agents, side->count, CROWD_TICK, &options, NULL,
                             side->arena->scratch);
    }
}

static cubby_vec2 center_of_tile(const detour_grid *grid, int tile)
{
    const int row = tile / grid->columns;
    return (cubby_vec2){grid->origin.x + ((float)(tile % grid->columns) + 0.5F) * grid->cell_size,
                        grid->origin.y + ((float)row + 0.5F) * grid->cell_size};
}

// Fills squares of growing size about the level's corner. Returns false if there is too little room.
static bool place_agents(crowd_side *side, const detour_grid *grid)
{
    const float tile = grid->cell_size;
    uint32_t count = 0;
    for (int ring = 0; ring < grid->columns || ring < grid->rows; ring++) {
        for (int i = 0; i <= 2 * ring && count < side->count; i++) {
            const int column = i <= ring ? i : ring;
            const int row = i <= ring ? ring : i - ring - 1;
            if (column < grid->columns && row < grid->rows && grid->is_free[row * grid->columns + column] &&
                cook_random_below(&side->random, CROWD_TILES_EACH) == 0) {
                side->agents[count++] =
                    (cubby_crowd_agent2){.position = center_of_tile(grid, row * grid->columns + column),
                                         .radius = 0.3F * tile,
                                         .top_speed = 3 * tile};
            }
        }
    }
    for (int tick = 0; tick < CROWD_TICKS_A_WISH; tick++) {
        renew_wishes(side);
    }
    return count == side->count;
}

// The pairs that overlap by more than a hundredth of their radius.
static double count_overlaps(const crowd_side *side)
{
    const float least = 1.99F * side->agents[0].radius;
    double count = 0;
    for (uint32_t i = 0; i < side->count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            const float x = side->agents[i].position.x - side->agents[j].position.x;
            const float y = side->agents[i].position.y - side->agents[j].position.y;
            count += x * x + y * y < least * least;
        }
    }
    return count;
}

// The mean speed along the wish, as a part of it.
static double measure_headway(const crowd_side *side)
{
    double sum = 0;
    for (const cubby_crowd_agent2 *agent = side->agents; agent < side->agents + side->count; agent++) {
        sum += (agent->velocity.x * agent->wish.x + agent->velocity.y * agent->wish.y) /
               (agent->top_speed * agent->top_speed);
    }
    return sum / side->count;
}

#ifdef BENCH_HAS_DETOUR_CROWD
static void advance_theirs(void *state)
{
    crowd_side *side = state;
    for (int tick = 0; tick < CROWD_TICKS; tick++) {
        renew_wishes(side);
        detour_crowd_advance(side->peer, side->agents, (int)side->count, CROWD_TICK);
    }
}

static void time_beside_detour(const bench_run *run, crowd_side *ours, detour_peer *mesh, bool is_thorough,
                               bench_row *row)
{
    crowd_side theirs = *ours;
    theirs.agents =
        memcpy(bench_allocate(ours->count, sizeof *ours->agents), ours->agents, ours->count * sizeof *ours->agents);
    theirs.peer = detour_crowd_create(mesh, theirs.agents, (int)theirs.count, is_thorough);
    bench_task tasks[] = {{advance_ours, ours, 0}, {advance_theirs, &theirs, 0}};
    bench_time(run, tasks, 2, (size_t)ours->count * CROWD_TICKS, false);
    row->peer = is_thorough ? "detour-high" : "detour-low";
    row->ours_ns = tasks[0].nanoseconds;
    row->peer_ns = tasks[1].nanoseconds;
    row->figures[1] = (bench_figure){"peer_headway", measure_headway(&theirs)};
    row->figures[2] = (bench_figure){"peer_overlaps", count_overlaps(&theirs)};
    detour_crowd_free(theirs.peer);

    free(theirs.agents);
}
#endif

// Our overlaps count as mismatches. The first second is not timed, since the agents start in ranks.
static void run_crowd_case(const bench_run *run, bench_arena *arena, const detour_grid *grid, detour_peer *mesh,
                           const char *name, uint32_t count)
{
    (void)mesh;
    const size_t size = cubby_bodies_size(arena->level, count, NULL);
    crowd_side ours = {arena, cubby_bodies_init(arena->level, count, NULL, bench_allocate(size, 1), size),
                       NULL,  bench_allocate(count, sizeof(cubby_crowd_agent2)),
                       count, 0,
                       {1}};
    const bool has_room = place_agents(&ours, grid);
    for (int round = 0; round < 3 && has_room; round++) {
        advance_ours(&ours);
    }
    for (int quality = 0; quality < 2 && has_room; quality++) {
        bench_row row = {.level = arena->name, .case_name = name, .peer = "none"};
#ifdef BENCH_HAS_DETOUR_CROWD
        if (mesh != NULL) {
            time_beside_detour(run, &ours, mesh, quality == 1, &row);
        }
#endif
        if (row.ours_ns == 0) {
            bench_task task = {advance_ours, &ours, 0};
            bench_time(run, &task, 1, (size_t)count * CROWD_TICKS, false);
            row.ours_ns = task.nanoseconds;
            quality++;
        }
        row.mismatches = (uint64_t)count_overlaps(&ours);
        row.figures[0] = (bench_figure){"headway", measure_headway(&ours)};
        bench_report(run, &row);
    }
    free(ours.agents);
    free(ours.bodies);
}

static void run_crowd_cases(const bench_run *run, bench_arena *arena)
{
    const cubby_level_info *info = &arena->info;
    if (info->dimensions != 2) {
        return;
    }
    detour_grid grid = {NULL,
                        (int)((info->maximum.x - info->minimum.x) / arena->tile),
                        (int)((info->maximum.y - info->minimum.y) / arena->tile),
                        {info->minimum.x, info->minimum.y},
                        arena->tile};
    bool *is_free = bench_allocate((size_t)grid.columns * (size_t)grid.rows + 1, sizeof *is_free);
    const cubby_shape2 square = {0, {arena->tile / 2, arena->tile / 2}};
    for (int i = 0; i < grid.columns * grid.rows; i++) {
        is_free[i] =
            !cubby_overlap2(arena->level, center_of_tile(&grid, i), CUBBY_NONE, square, NULL, arena->scratch, NULL)
                 .solid;
    }
    grid.is_free = is_free;
    detour_peer *mesh = NULL;
#ifdef BENCH_HAS_DETOUR_CROWD
    mesh = detour_build(&grid);
#endif
    if (bench_wants(run, "1000-agents")) {
        run_crowd_case(run, arena, &grid, mesh, "1000-agents", 1000);
    }
    if (bench_wants(run, "10000-agents")) {
        run_crowd_case(run, arena, &grid, mesh, "10000-agents", 10000);
    }
#ifdef BENCH_HAS_DETOUR_CROWD
    detour_free(mesh);
#endif
    free(is_free);
}

void bench_crowd(bench_run *run)
{
    visit_source_arenas(run, run_crowd_cases);
}
