// Flyers and walkers in real 3D levels: Descent's warped and overlapping cubs, brush maps and meshes. Every leg is
// swept, and agents are steered by fields. CUBBY_SEEDS sets the number of goals, each of which has 10 trips,
// and adds the mesh, which takes longest.
#include "tests/path/blockout.h"

typedef struct surveyed_level {
    const char *path;
    float scale; // of a person, against metres
} surveyed_level;

static const surveyed_level levels[] = {
    {"descent/LibDescent/fusfrens.rdl", 4},
    {"descent/LibDescent/standard.hog#test.rl2", 4},
    {"descent/LibDescent/test.rl2", 4},
    {"brushes/fzwoch+quake_map_source/dm4.map", 32},
    {"brushes/fzwoch+quake_map_source/e1m1.map", 32},
    {"brushes/ericwa+ericw-tools/testmaps/qbspfeatures.map", 32},
    {"meshes/recastnavigation+recastnavigation/nav_test.obj", 1},
};

static const surveyed_level own_levels[] = {{"brushes/hall.map", 32}, {"meshes/terrace.obj", 1}};

enum {
    AGENT_KINDS = 4,
    TRIPS_PER_GOAL = 10,
};

static traveller open_level(const surveyed_level *level)
{
    const char *path = corpus_path(level->path);
    if (strstr(path, ".obj") != NULL) {
        size_t size = 0;
        const char *text = read_bytes(path, &size);
        write_quoted("cubby.json", "{'meshes': 'walls'}");
        path = write_bytes("mesh.obj", text, size);
    }
    return new_traveller(cook_and_open(path));
}

// Each leg starts in the cell where the last one ended, since cubs may share space.
static void assert_flyable(const traveller *agent, uint32_t cell, uint32_t point_count)
{
    for (uint32_t i = 0; i + 1 < point_count; i++) {
        const cubby_ray3 leg = {agent->points3[i].position, agent->points3[i + 1].position, cell};
        const cubby_hit3 hit =
            cubby_sweep3(agent->level, &leg, agent->options.radius, &agent->options.filter, agent->scratch);
        const bool is_link = agent->points3[i].link != CUBBY_NONE;
        if (hit.hit && !is_link) {
            ck_abort_msg("blocked from %.9g %.9g %.9g to %.9g %.9g %.9g", leg.from.x, leg.from.y, leg.from.z, leg.to.x,
                         leg.to.y, leg.to.z);
        }
        cell = is_link ? CUBBY_NONE : hit.cell;
    }
}

// A place where a body 5% larger fits.
static cubby_spot3 random_spot(const traveller *agent, const cubby_path_options *larger, cook_random *random)
{
    for (;;) {
        cubby_cell3 cell;
        const uint32_t index = cook_random_below(random, cubby_get_level_info(agent->level).cell_count);
        cubby_get_cell3(agent->level, index, NULL, &cell);
        const cubby_vec3 point =
            mix3(cell.center, mix3(cell.minimum, cell.maximum, cook_random_between(random, 0, 1)), 0.5);
        const cubby_trip3 trip = {point, point, index, index};
        const cubby_path path = cubby_find_path3(agent->level, agent->planner, &trip, larger, agent->points3, 2);
        if (path.found) {
            return (cubby_spot3){agent->points3[0].position, path.cell};
        }
    }
}

static bool take_trip(const traveller *agent, const cubby_path_options *larger, const cubby_trip3 *trip)
{
    const cubby_path path =
        cubby_find_path3(agent->level, agent->planner, trip, &agent->options, agent->points3, TRAVEL_MOST_POINTS);
    if (path.status != CUBBY_OK || (!path.found && cubby_is_reachable3(agent->level, agent->planner, trip, larger))) {
        ck_abort_msg("status %d, and no path from %.9g %.9g %.9g to %.9g %.9g %.9g", path.status, trip->from.x,
                     trip->from.y, trip->from.z, trip->to.x, trip->to.y, trip->to.z);
    }
    (agent->options.agent == CUBBY_AGENT_AIR ? assert_flyable : assert_on_floors)(agent, trip->from_cell,
                                                                                  path.point_count);
    return path.found;
}

START_TEST(every_leg_is_clear_and_every_steered_agent_arrives)
{
    const surveyed_level *level = &(has_real_corpus() ? levels : own_levels)[_i / AGENT_KINDS];
    const int kind = _i % AGENT_KINDS; // a point, a ball, a walker, and one that drops
    traveller agent = open_level(level);
    for (uint32_t gate = 0; gate < cubby_get_level_info(agent.level).gate_count; gate++) {
        cubby_gates_set(agent.level, agent.gates, gate, gate % 5 != 4);
    }
    agent.options.radius = kind > 0 ? 0.5F * level->scale : 0;
    agent.options.agent = kind >= 2;
    agent.options.height = 1.75F * level->scale;
    agent.options.step_height = 0.5625F * level->scale;
    agent.options.drop_height = kind == 3 ? 8 * level->scale : 0;
    cubby_path_options larger = agent.options;
    larger.radius *= 1.05F;
    cook_random random = {(uint64_t)_i};
    const size_t size = cubby_field_size(agent.level);
    void *memory = test_allocate(size, 1);
    int found = 0;
    for (int round = 0; round < count_seeds(2) || (found == 0 && round < 100); round++) {
        const cubby_spot3 goal = random_spot(&agent, &larger, &random);
        const cubby_field *field =
            cubby_build_field3(agent.level, agent.planner, goal.point, goal.cell, &agent.options, memory, size);
        ck_assert_ptr_nonnull(field);
        for (int i = 0; i < TRIPS_PER_GOAL; i++) {
            const cubby_spot3 start = random_spot(&agent, &larger, &random);
            const bool has_path =
                take_trip(&agent, &larger, &(cubby_trip3){start.point, goal.point, start.cell, goal.cell});
            if (i < 2) {
                ck_assert(steer_to_goal(&agent, field, start.point, start.cell, i == 0 ? HUGE_VAL : level->scale) ==
                          has_path);
            }
            found += has_path;
        }
    }
    ck_assert_int_gt(found, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    const size_t count = has_real_corpus() ? COOK_LENGTH(levels) - (count_seeds(0) == 0) : COOK_LENGTH(own_levels);
    tcase_add_loop_test(tests, every_leg_is_clear_and_every_steered_agent_arrives, 0, AGENT_KINDS * count);
}
