// A survey of the corpus's 2D levels: over 100,000 trips and 10,000 steered agents. Every leg is swept, and the
// planner's answers must agree with each other wherever two of them are bound to.
#include "tests/path/steering.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_LEVELS = 256,
    AGENTS = 5, // kinds, for each level
    TRIPS = 200,
    WALKERS = 20,
    MOST_FRAMES = 60,
};

static const char *levels[MOST_LEVELS];
static int level_count;

typedef struct survey2 {
    traveller agent;
    cook_random random;
    cubby_level_info info;
    float tile;
    float costs[64];
} survey2;

// Returns false if the agent fits nowhere.
static bool choose_point(survey2 *state, const cubby_vec2 *centre, cubby_vec2 *point)
{
    const cubby_level_info *info = &state->info;
    cubby_vec2 wanted = {(float)cook_random_between(&state->random, info->minimum.x, info->maximum.x), 0};
    wanted.y = (float)cook_random_between(&state->random, info->minimum.y, info->maximum.y);
    if (centre != NULL) {
        wanted.x = centre->x + state->tile * (float)cook_random_between(&state->random, -6, 6);
        wanted.y = centre->y + state->tile * (float)cook_random_between(&state->random, -6, 6);
    }
    // A point exactly on a thin wall has no side, so a point agent's ends are found for a small body.
    cubby_path_options options = state->agent.options;
    options.radius = fmaxf(options.radius, state->tile / 64);
    const cubby_spot2 spot =
        cubby_nearest_free2(state->agent.level, state->agent.planner, wanted, CUBBY_NONE, 0, &options);
    *point = spot.point;
    return spot.found;
}

// A point, three sizes of body, and a body that pays to go through what would stop the others.
static void choose_agent(survey2 *state, int kind)
{
    static const float radii[AGENTS] = {0, 0.2F, 0.45F, 0.9F, 0.2F};
    cubby_path_options *options = &state->agent.options;
    options->radius = radii[kind] * state->tile;
    if (kind == AGENTS - 1) {
        for (size_t i = 0; i < COOK_LENGTH(state->costs); i++) {
            state->costs[i] = (float)cook_random_between(&state->random, 2, 12);
        }
        options->costs = state->costs;
        options->cost_count = COOK_LENGTH(state->costs);
        options->filter.flags = CUBBY_FILTER_EXACT_MASK;
    }
}

static void try_trip(survey2 *state, cubby_vec2 from, cubby_vec2 to)
{
    traveller *agent = &state->agent;
    const cubby_path path = travel2(agent, from, to);
    const bool is_plain = path.cost == path.length && cubby_get_navigation_info(agent->level).link_count == 0;
    traveller point = *agent;
    point.options.radius = 0;
    point.options.flags = CUBBY_PATH_GENERAL | CUBBY_PATH_IGNORE_COSTS;
    const cubby_path shortest = travel2(&point, from, to);
    const double slack = 1e-5 * shortest.length + 1e-3;
    bool holds = !path.found || (shortest.found && (!is_plain || path.length >= shortest.length - slack));
    holds &= !path.exact || (path.found == shortest.found && fabsf(path.length - shortest.length) <= slack);
    // The straight line, if it is free and no dearer ground is in the level.
    if (agent->options.cost_count == 0 && is_plain && shortest.point_count == 2 && leg_is_clear2(agent, from, to)) {
        holds &= path.point_count == 2;
    }
    if (!holds) {
        ck_abort_msg("from %.9g %.9g to %.9g %.9g, radius %.9g: %g, and %g for a point", from.x, from.y, to.x, to.y,
                     agent->options.radius, path.length, shortest.length);
    }
}

// A field is made by a search in the other direction, with no estimates and no greed.
static void try_walker(survey2 *state, steered_agent *walker, cubby_vec2 from, int index)
{
    const cubby_path path = travel2(&state->agent, from, walker->goal);
    walker->speed = index % 4 == 0 ? HUGE_VALF : fmaxf(path.length / MOST_FRAMES, state->tile / 16);
    const double cost = steer_to_goal(walker, from);
    if (path.found != (cost >= 0) || (path.found && path.cost > 1.031 * cost + 0.01)) {
        ck_abort_msg("from %.9g %.9g to %.9g %.9g, radius %.9g: a path costs %g, and the field says %g", from.x, from.y,
                     walker->goal.x, walker->goal.y, state->agent.options.radius, path.cost, cost);
    }
}

START_TEST(no_trip_or_steered_agent_goes_wrong)
{
    const cubby_level *level = cook_and_open(corpus_path(levels[_i]));
    survey2 state = {new_traveller(level), {(uint64_t)_i}, cubby_get_level_info(level), 16, {0}};
    cubby_map map;
    state.tile = cubby_get_map(level, 0, &map) && map.tile_size.x > 0 ? map.tile_size.x : 16;
    void *memory = test_allocate(cubby_field_size(level), 1);
    int trips = 0;
    int walkers = 0;
    for (int kind = 0; kind < AGENTS; kind++) {
        choose_agent(&state, kind);
        // Far trips over costly ground take milliseconds in the largest levels.
        const bool stays_near = kind == AGENTS - 1 && state.info.cell_count > 1000;
        cubby_vec2 ends[2];
        for (int i = 0; i < TRIPS && choose_point(&state, NULL, &ends[0]); i++, trips++) {
            choose_point(&state, stays_near || i % 2 == 0 ? &ends[0] : NULL, &ends[1]);
            try_trip(&state, ends[0], ends[1]);
        }
        steered_agent walker = {&state.agent, NULL, {0, 0}, 0, true};
        if (choose_point(&state, NULL, &walker.goal)) {
            walker.field = cubby_build_field2(level, state.agent.planner, walker.goal, CUBBY_NONE, &state.agent.options,
                                              memory, cubby_field_size(level));
            ck_assert_msg(walker.field != NULL, "%s has no field", levels[_i]);
        }
        for (int i = 0; i < WALKERS && walker.field != NULL; i++, walkers++) {
            choose_point(&state, stays_near ? &walker.goal : NULL, &ends[0]);
            try_walker(&state, &walker, ends[0], i);
        }
    }
    if (getenv("CUBBY_VERBOSE") != NULL) {
        printf("%d trips, %d agents: %s\n", trips, walkers, levels[_i]);
        fflush(stdout);
    }
    ck_assert_int_gt(trips, 0);
}
END_TEST

// The first column of each line is a path, and in `tiled` the second says whether the map is valid.
static void list_levels(const char *folder, bool has_validity)
{
    static char names[MOST_LEVELS][256];
    char line[4096];
    FILE *file = fopen(corpus_path(test_format("%s/expected.tsv", folder)), "r");
    for (int row = 0; file != NULL && level_count < MOST_LEVELS && fgets(line, sizeof line, file) != NULL; row++) {
        const int length = (int)strcspn(line, "\t");
        if (row > 0 && (!has_validity || strncmp(line + length, "\tyes", 4) == 0)) {
            snprintf(names[level_count], sizeof names[0], "%s/%.*s", folder, length < 200 ? length : 200, line);
            levels[level_count] = names[level_count];
            level_count++;
        }
    }
    if (file != NULL) {
        fclose(file);
    }
}

void add_tests(TCase *tests)
{
    list_levels("tiled", true);
    list_levels("grids", false);
    tcase_add_loop_test(tests, no_trip_or_steered_agent_goes_wrong, 0, level_count);
}
