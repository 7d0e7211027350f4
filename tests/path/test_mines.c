// Paths through real 3D levels, with their warped, flat and overlapping cubs.
#include "tests/support/travel.h"

static const char *const levels[] = {"LibDescent/fusfrens.rdl", "LibDescent/standard.hog#test.rl2",
                                     "LibDescent/test.rl2"};

// Each leg starts in the cell where the last one ended, since cubs may share space.
static void assert_flyable(const traveller *agent, uint32_t cell, uint32_t point_count)
{
    for (uint32_t i = 0; i + 1 < point_count; i++) {
        const cubby_ray3 leg = {agent->points3[i].position, agent->points3[i + 1].position, cell};
        const cubby_filter *filter = &agent->options.filter;
        const cubby_hit3 hit = agent->options.radius > 0
                                   ? cubby_sweep3(agent->level, &leg, agent->options.radius, filter, agent->scratch)
                                   : cubby_raycast3(agent->level, &leg, filter);
        ck_assert(!hit.hit);
        cell = hit.cell;
    }
}

static cubby_spot3 random_spot(const traveller *agent, cook_random *random)
{
    const cubby_level_info info = cubby_get_level_info(agent->level);
    const cubby_vec3 point = {(float)cook_random_between(random, info.minimum.x, info.maximum.x),
                              (float)cook_random_between(random, info.minimum.y, info.maximum.y),
                              (float)cook_random_between(random, info.minimum.z, info.maximum.z)};
    const cubby_spot3 spot = cubby_nearest_free3(agent->level, agent->planner, point, CUBBY_NONE, 0, &agent->options);
    ck_assert(spot.found);
    return spot;
}

START_TEST(a_point_and_a_ship_fly_wherever_the_cubs_are_linked)
{
    traveller agent = new_traveller(cook_and_open(corpus_path(test_format("descent/%s", levels[_i / 2]))));
    agent.options.radius = (float)(_i % 2) * 2;
    cook_random random = {(uint64_t)_i};
    int found = 0;
    for (int query = 0; query < 40; query++) {
        const cubby_spot3 from = random_spot(&agent, &random);
        const cubby_spot3 to = random_spot(&agent, &random);
        const cubby_trip3 trip = {from.point, to.point, from.cell, to.cell};
        const cubby_path path =
            cubby_find_path3(agent.level, agent.planner, &trip, &agent.options, agent.points3, TRAVEL_MOST_POINTS);
        ck_assert_msg(path.found == cubby_is_reachable3(agent.level, agent.planner, &trip, NULL), "query %d", query);
        assert_flyable(&agent, from.cell, path.point_count);
        found += path.found;
    }
    ck_assert_int_gt(found, 3);
}
END_TEST

void add_tests(TCase *tests)
{
    corpus_path("descent");
    tcase_add_loop_test(tests, a_point_and_a_ship_fly_wherever_the_cubs_are_linked, 0, 2 * COOK_LENGTH(levels));
}
