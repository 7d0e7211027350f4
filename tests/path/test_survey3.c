// Flyers and walkers in real 3D levels: Descent's warped and overlapping cubs, the station, brush maps and meshes.
// Every leg is swept, and agents are steered by fields. By default it takes a few trips in a few levels. With
// CUBBY_SEEDS=N it is the whole survey: every 3D level of the corpus, N goals for each kind of agent, and a count of
// what was done. CUBBY_LEVELS keeps only the levels whose paths hold that text.
#include "tests/path/blockout.h"

#include <stdio.h>

enum {
    AGENT_KINDS = 4, // a point, a ball, a walker, and one that drops
};

typedef struct survey {
    traveller agent;
    cubby_path_options larger; // by 5%
    cook_random random;
    float scale; // of a person, against metres
    int trips;
    int paths;
    int steered;
} survey;

static const char *const usual_levels[] = {
    "descent/LibDescent/fusfrens.rdl",
    "descent/LibDescent/standard.hog#test.rl2",
    "descent/LibDescent/test.rl2",
    "brushes/fzwoch+quake_map_source/dm4.map",
    "brushes/fzwoch+quake_map_source/e1m1.map",
    "brushes/ericwa+ericw-tools/testmaps/qbspfeatures.map",
};

static const char *const further_levels[] = {
    "samples/levels/station.cubs.json",
    "meshes/godotengine+godot-demo-projects/level_mesh.obj",
    "meshes/godotengine+godot-demo-projects/living_room.glb",
    "meshes/godotengine+godot-demo-projects/room.glb",
    "meshes/recastnavigation+recastnavigation/nav_test.obj",
    "meshes/recastnavigation+recastnavigation/dungeon.obj",
};

static const char *const own_levels[] = {"brushes/hall.map", "meshes/terrace.obj"};

// A level is named in the first column of its folder's table.
static const char *name_listed_level(const char *folder, int row)
{
    const char *line = read_bytes(corpus_path(test_format("%s/expected.tsv", folder)), NULL);
    for (; row >= 0; row--) {
        line += strcspn(line, "\n") + 1;
    }
    return test_format("%s/%.*s", folder, (int)strcspn(line, "\t"), line);
}

static const char *name_level(int index)
{
    const int row = index - (int)COOK_LENGTH(further_levels);
    if (!has_real_corpus() || count_seeds(0) == 0) {
        return (has_real_corpus() ? usual_levels : own_levels)[index];
    }
    if (row < 0) {
        return further_levels[index];
    }
    const int mines = count_corpus_rows("descent/expected.tsv");
    return row < mines ? name_listed_level("descent", row) : name_listed_level("brushes", row - mines);
}

static const cubby_level *open_level(const char *name)
{
    const char *path = strstr(name, "samples/") == name ? project_path(name) : corpus_path(name);
    if (strstr(name, "meshes/") == name) {
        size_t size = 0;
        const char *bytes = read_bytes(path, &size);
        write_quoted("cubby.json", "{'meshes': 'walls'}");
        path = write_bytes(strrchr(name, '/') + 1, bytes, size);
    }
    return cook_and_open(path);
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

// The walker's head is a ball, a hair narrower than its body. Only steep stairs may touch it, and only from below.
static void assert_walkable(const traveller *agent, uint32_t cell, uint32_t point_count)
{
    const cubby_path_options *options = &agent->options;
    const triple lift =
        triple_scale(triple_from3(cubby_get_level_info(agent->level).up), options->height - options->radius);
    assert_on_floors(agent, cell, point_count);
    for (uint32_t i = 0; i + 1 < point_count; i++) {
        const cubby_ray3 leg = {triple_to3(triple_add(triple_from3(agent->points3[i].position), lift)),
                                triple_to3(triple_add(triple_from3(agent->points3[i + 1].position), lift)), CUBBY_NONE};
        const cubby_hit3 hit =
            cubby_sweep3(agent->level, &leg, 0.99F * options->radius, &options->filter, agent->scratch);
        if (agent->points3[i].link != CUBBY_NONE || !hit.hit) {
            continue;
        }
        const cubby_vec3 wall = cubby_find_nearest_wall3(agent->level, hit.point, hit.cell, options->radius,
                                                         &options->filter, agent->scratch)
                                    .point;
        if (triple_dot(triple_subtract(triple_from3(wall), triple_from3(hit.point)), lift) >= 0) {
            ck_abort_msg("the head is blocked on leg %u of %u, from %.9g %.9g %.9g to %.9g %.9g %.9g", i,
                         point_count - 1, leg.from.x, leg.from.y, leg.from.z, leg.to.x, leg.to.y, leg.to.z);
        }
    }
}

// Finds a place where a body 5% larger fits, if the level seems to have any.
static bool find_random_spot(survey *s, cubby_spot3 *spot)
{
    const traveller *agent = &s->agent;
    for (int attempt = 0; attempt < 10000; attempt++) {
        cubby_cell3 cell;
        const uint32_t index = cook_random_below(&s->random, cubby_get_level_info(agent->level).cell_count);
        cubby_get_cell3(agent->level, index, NULL, &cell);
        const cubby_vec3 point =
            mix3(cell.center, mix3(cell.minimum, cell.maximum, cook_random_between(&s->random, 0, 1)), 0.5);
        const cubby_trip3 trip = {point, point, index, index};
        const cubby_path path = cubby_find_path3(agent->level, agent->planner, &trip, &s->larger, agent->points3, 8);
        if (path.found) {
            *spot = (cubby_spot3){agent->points3[0].position, path.cell};
            return true;
        }
    }
    return false;
}

static bool take_trip(survey *s, cubby_spot3 start, cubby_spot3 goal)
{
    const traveller *agent = &s->agent;
    const cubby_trip3 trip = {start.point, goal.point, start.cell, goal.cell};
    const cubby_path path =
        cubby_find_path3(agent->level, agent->planner, &trip, &agent->options, agent->points3, TRAVEL_MOST_POINTS);
    if (path.status != CUBBY_OK ||
        (!path.found && cubby_is_reachable3(agent->level, agent->planner, &trip, &s->larger))) {
        ck_abort_msg("status %d, and no path from %.9g %.9g %.9g to %.9g %.9g %.9g", path.status, trip.from.x,
                     trip.from.y, trip.from.z, trip.to.x, trip.to.y, trip.to.z);
    }
    (agent->options.agent == CUBBY_AGENT_AIR ? assert_flyable : assert_walkable)(agent, start.cell, path.point_count);
    s->trips++;
    s->paths += path.found;
    return path.found;
}

// One trip in eight is to the goal, and is steered too: by hops, or a stride at a time. The rest are from start to
// start.
static void survey_goal(survey *s, cubby_spot3 goal, void *memory, int trip_count)
{
    const traveller *agent = &s->agent;
    const cubby_field *field = cubby_build_field3(agent->level, agent->planner, goal.point, goal.cell, &agent->options,
                                                  memory, cubby_field_size(agent->level));
    ck_assert_msg(field != NULL, "no field to %.9g %.9g %.9g", goal.point.x, goal.point.y, goal.point.z);
    cubby_spot3 start = goal;
    for (int i = 0; i < trip_count; i++) {
        const cubby_spot3 before = start;
        find_random_spot(s, &start);
        const bool has_path = take_trip(s, start, i % 8 == 0 ? goal : before);
        if (i % 8 == 0 &&
            steer_to_goal(agent, field, start.point, start.cell, i % 16 == 0 ? HUGE_VAL : s->scale) != has_path) {
            ck_abort_msg(
                "agent %u of radius %g: found is %d, but not for the field, from %.9g %.9g %.9g to %.9g %.9g %.9g",
                agent->options.agent, agent->options.radius, has_path, start.point.x, start.point.y, start.point.z,
                goal.point.x, goal.point.y, goal.point.z);
        }
        s->steered += i % 8 == 0 && has_path;
    }
}

static void choose_agent(survey *s, int kind)
{
    cubby_path_options *options = &s->agent.options;
    options->radius = kind > 0 ? 0.5F * s->scale : 0;
    options->agent = kind >= 2;
    options->height = 1.75F * s->scale;
    options->step_height = 0.5625F * s->scale;
    options->drop_height = kind == 3 ? 8 * s->scale : 0;
    s->larger = *options;
    s->larger.radius *= 1.05F;
    s->random = (cook_random){(uint64_t)kind};
}

START_TEST(every_leg_is_clear_and_every_steered_agent_arrives)
{
    const char *name = name_level(_i);
    const char *wanted = getenv("CUBBY_LEVELS");
    if (wanted != NULL && strstr(name, wanted) == NULL) {
        return;
    }
    const bool is_whole = count_seeds(0) > 0;
    survey s = {new_traveller(open_level(name))};
    s.scale = strstr(name, "brushes/") == name ? 32 : (strstr(name, "descent/") == name ? 4 : 1);
    for (uint32_t gate = 0; gate < cubby_get_level_info(s.agent.level).gate_count; gate++) {
        cubby_gates_set(s.agent.level, s.agent.gates, gate, gate % 5 != 4);
    }
    const int cell_count = (int)cubby_get_level_info(s.agent.level).cell_count; // large levels get fewer trips
    void *memory = test_allocate(cubby_field_size(s.agent.level), 1);
    for (int kind = 0; kind < AGENT_KINDS; kind++) {
        choose_agent(&s, kind);
        cubby_spot3 goal;
        for (int round = 0; round < count_seeds(2) && find_random_spot(&s, &goal); round++) {
            survey_goal(&s, goal, memory, is_whole ? 24 + 170000 / (200 + cell_count) : 24);
        }
        if (is_whole) {
            printf("%s, agent %d: so far %d trips, %d with paths, and %d steered to the goal\n", name, kind, s.trips,
                   s.paths, s.steered);
            fflush(stdout);
        }
    }
    ck_assert_int_gt(s.paths, 0);
}
END_TEST

// Two of its portals share a corner and face opposite ways, and the path once went straight through the wall there.
START_TEST(a_walker_turns_back_round_a_corner)
{
    traveller agent = new_traveller(open_level("brushes/NeonKnightOA+openarena-lostlevels-pack/sources/maps/fan.map"));
    agent.options = (cubby_path_options){.radius = 16, .agent = CUBBY_AGENT_GROUND, .height = 56, .step_height = 18};
    const cubby_path path = travel3(&agent, (cubby_vec3){268.5F, -444.7F, 33}, (cubby_vec3){-706.4F, -328.6F, 33});
    ck_assert(path.found);
    assert_walkable(&agent, CUBBY_NONE, path.point_count);
}
END_TEST

// A leg of it grazes an edge so finely that a ray clears it only backwards.
START_TEST(a_point_keeps_off_an_edge_both_ways)
{
    const traveller agent = new_traveller(open_level("brushes/fzwoch+quake_map_source/dm4.map"));
    const cubby_vec3 ends[2] = {{1034.91516F, -647.917175F, 65.3706055F}, {-62.7353287F, 396.352905F, -329.823547F}};
    for (int i = 0; i < 2; i++) {
        const cubby_path path = travel3(&agent, ends[i], ends[1 - i]);
        ck_assert(path.found);
        assert_flyable(&agent, CUBBY_NONE, path.point_count);
    }
}
END_TEST

// Two of its floors cross at a tiny angle, and so overlap with no edge in common. The path once went twenty times as
// far.
START_TEST(a_walker_crosses_from_a_floor_to_one_that_overlaps_it)
{
    traveller agent = new_traveller(open_level("meshes/recastnavigation+recastnavigation/nav_test.obj"));
    const cubby_vec3 ends[2] = {{-0.37F, -2, 7.34F}, {-1.6F, -2, 5}};
    agent.options =
        (cubby_path_options){.radius = 0.5F, .agent = CUBBY_AGENT_GROUND, .height = 1.75F, .step_height = 0.5F};
    for (int i = 0; i < 2; i++) {
        const cubby_path path = travel3(&agent, ends[i], ends[1 - i]);
        ck_assert(path.found && path.length < 1.02 * distance3(ends[0], ends[1]));
        assert_walkable(&agent, CUBBY_NONE, path.point_count);
    }
}
END_TEST

// It steps down onto the tip of a bevel and at once up again. It once went on into the riser.
START_TEST(a_walker_steps_over_a_groove_with_no_room_in_it)
{
    traveller agent = new_traveller(open_level("meshes/recastnavigation+recastnavigation/dungeon.obj"));
    agent.options = (cubby_path_options){
        .radius = 0.5F, .agent = CUBBY_AGENT_GROUND, .height = 1.75F, .step_height = 0.5625F, .drop_height = 8};
    const cubby_path path = travel3(&agent, (cubby_vec3){-18.9167976F, 2.28278613F, 0.806732297F},
                                    (cubby_vec3){31.4962769F, 9.99827671F, 1.86929119F});
    ck_assert(path.found);
    assert_walkable(&agent, CUBBY_NONE, path.point_count);
}
END_TEST

typedef struct known_walk {
    const char *level;
    float scale;  // of a person, against metres
    float radius; // in metres
    cubby_vec3 ends[2];
    float length; // by a search of the whole chart, with no signs and no greed
} known_walk;

// The first two doubled back where floors overlap, and the others were led to the wrong door.
static const known_walk known_walks[] = {
    {"meshes/recastnavigation+recastnavigation/nav_test.obj",
     1,
     0.75F,
     {{10.6828527F, -2.36576343F, 1.95252407F}, {8.62014103F, -2.36917949F, -19.563427F}},
     21.68F},
    {"meshes/recastnavigation+recastnavigation/dungeon.obj",
     1,
     0.5F,
     {{-16.0654926F, 7.65102911F, -15.7042656F}, {-19.4460087F, 7.06898165F, -17.244688F}},
     4.002F},
    {"brushes/NeonKnightOA+openarena-lostlevels-pack/sources/maps/kaos.map",
     32,
     0.35F,
     {{14.4720392F, 377.054382F, -191.998535F}, {-38.8352165F, 537.082336F, -191.998535F}},
     194.1F},
    {"brushes/NeonKnightOA+openarena-lostlevels-pack/sources/maps/oa_dm6.map",
     32,
     0.75F,
     {{1765.54968F, -789.630432F, 16.0019836F}, {1799.30664F, -825.704285F, 16.0019836F}},
     49.53F},
    {"brushes/NeonKnightOA+openarena-lostlevels-pack/sources/maps/oa_dm6.map",
     32,
     0.35F,
     {{76.8312149F, -1870.29041F, 32.1269836F}, {13.3902559F, -1937.69653F, 64.0019836F}},
     124.9F},
};

START_TEST(a_known_walk_is_near_the_shortest)
{
    const known_walk *walk = &known_walks[_i];
    traveller agent = new_traveller(open_level(walk->level));
    agent.options = (cubby_path_options){.radius = walk->radius * walk->scale,
                                         .agent = CUBBY_AGENT_GROUND,
                                         .height = 1.75F * walk->scale,
                                         .step_height = 0.5625F * walk->scale};
    const cubby_path path = travel3(&agent, walk->ends[0], walk->ends[1]);
    ck_assert(path.found);
    ck_assert_float_eq_tol(path.length, walk->length, 0.05F * walk->length);
    assert_walkable(&agent, CUBBY_NONE, path.point_count);
}
END_TEST

void add_tests(TCase *tests)
{
    int level_count = has_real_corpus() ? COOK_LENGTH(usual_levels) : COOK_LENGTH(own_levels);
    if (has_real_corpus() && count_seeds(0) > 0) {
        level_count = (int)COOK_LENGTH(further_levels) + count_corpus_rows("descent/expected.tsv") +
                      count_corpus_rows("brushes/expected.tsv");
    }
    tcase_add_loop_test(tests, every_leg_is_clear_and_every_steered_agent_arrives, 0, level_count);
    if (has_real_corpus()) {
        tcase_add_test(tests, a_point_keeps_off_an_edge_both_ways);
        tcase_add_loop_test(tests, a_known_walk_is_near_the_shortest, 0, COOK_LENGTH(known_walks));
        tcase_add_test(tests, a_walker_steps_over_a_groove_with_no_room_in_it);
        tcase_add_test(tests, a_walker_turns_back_round_a_corner);
        tcase_add_test(tests, a_walker_crosses_from_a_floor_to_one_that_overlaps_it);
    }
}
