// Jump paths, and the steering that follows them.
#include "tests/jump/course.h"

typedef struct hunt {
    course made;
    cubby_jump_planner *planner;
    cubby_gates *gates;
    cubby_platformer_state state;
    cubby_chase chase;
} hunt;

static hunt begin_hunt(course made)
{
    const size_t size = cubby_jump_planner_size(made.level);
    return (hunt){made, cubby_jump_planner_init(made.level, test_allocate(size, 1), size), make_gates(made.level),
                  cubby_place_platformer(made.level, &made.hero, made.start, NULL, made.scratch)};
}

static void chase_for(hunt *run, cubby_vec2 target, uint32_t ticks)
{
    const course *made = &run->made;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        const cubby_platformer_input input = cubby_steer_platformer(made->level, run->planner, &made->hero, &run->state,
                                                                    target, run->gates, &run->chase);
        cubby_tick_platformer(made->level, &made->hero, &run->state, input, run->gates, made->scratch);
        run->state.keys = 0;
    }
}

static bool is_at(const hunt *run, cubby_vec2 place)
{
    return !run->state.dead && fabsf(run->state.position.x - place.x) < 0.1F &&
           fabsf(run->state.position.y - place.y) < 1.5F;
}

static cubby_jump_path find_path(hunt *run, cubby_vec2 to, cubby_jump_leg legs[64])
{
    return cubby_find_jump_path(run->made.level, run->planner, run->made.hero.agent, run->state.position, to,
                                run->gates, legs, 64);
}

static const struct {
    const char *rows;
    const char *powers;
    const char *objects;
    cubby_leg_kind kind;
} leg_cases[] = {
    {"......|S....G|##..##|", "", "", CUBBY_LEG_JUMP},
    {"...........|...........|S.........G|#####...###|", ",'acceleration':300", "", CUBBY_LEG_JUMP},
    {"...G|..##|..##|..##|S.##|####|", ",'air_jumps':1", "", CUBBY_LEG_JUMP},
    {".G.|---|S..|###|", "", "", CUBBY_LEG_JUMP},
    {"######|S.....|##....|.....G|######|", "", "", CUBBY_LEG_FALL},
    {"S...|----|...G|####|", ",'drop':true", "", CUBBY_LEG_DROP},
    {"...G|.H##|.H##|.H##|.H##|SH##|####|", ",'climb_speed':60", "", CUBBY_LEG_CLIMB},
    {"......G.|.....###|.....###|.....###|S....###|###T####|", "", "", CUBBY_LEG_SPRING},
    {"######|S.#..G|######|", "",
     SMALL_POINT(9, "a", "", 24, 24, SMALL_PROPERTY("link", "b")) "," SMALL_POINT(10, "b", "", 56, 24, ""),
     CUBBY_LEG_LINK},
    {"....G|.../#|S./##|#####|", "", "", CUBBY_LEG_WALK},
};

START_TEST(each_kind_of_leg_is_followed)
{
    hunt run = begin_hunt(
        cook_course(leg_cases[_i].rows, test_format(HERO "%s", leg_cases[_i].powers), leg_cases[_i].objects));
    cubby_jump_leg legs[64];
    const cubby_jump_path path = find_path(&run, run.made.goal, legs);
    ck_assert(path.found && path.status == CUBBY_OK);
    ck_assert_uint_eq(legs[path.leg_count > 1].kind, leg_cases[_i].kind);
    chase_for(&run, run.made.goal, path.ticks + 120);
    ck_assert(is_at(&run, (cubby_vec2){run.made.goal.x, run.made.goal.y + 1}));
}
END_TEST

START_TEST(a_closed_gate_stops_the_chase_beside_it)
{
    hunt run = begin_hunt(cook_course("########|S......G|########|", HERO, SMALL_BOX(8, "door", 64, 16, 16, 16, "")));
    chase_for(&run, run.made.goal, 200);
    ck_assert(!run.chase.found && is_at(&run, (cubby_vec2){58.95F, 25}));
    cubby_gates_set(run.made.level, run.gates, 0, true);
    chase_for(&run, run.made.goal, 200);
    ck_assert(run.chase.found && is_at(&run, (cubby_vec2){120, 25}));
}
END_TEST

START_TEST(a_body_that_is_knocked_down_finds_its_way_again)
{
    hunt run =
        begin_hunt(cook_course(".......G|......##|........|...--...|........|##......|.....S..|########|", HERO, ""));
    for (int knock = 0; knock < 6; knock++) {
        chase_for(&run, run.made.goal, 25 + 17 * knock);
        run.state.position.x = 88;
        run.state.position.y = 70;
        run.state.on_ground = false;
    }
    chase_for(&run, run.made.goal, 600);
    ck_assert(is_at(&run, (cubby_vec2){120, 9}));
}
END_TEST

START_TEST(bad_arguments_are_refused)
{
    hunt run = begin_hunt(cook_course("......|S....G|##..##|", HERO, ""));
    const cubby_level *level = run.made.level;
    cubby_jump_leg leg;
    ck_assert_uint_eq(cubby_find_jump_path(level, run.planner, 7, run.made.start, run.made.goal, NULL, NULL, 0).status,
                      CUBBY_ERROR_ARGUMENT);
    ck_assert_uint_eq(
        cubby_find_jump_path(level, run.planner, 0, (cubby_vec2){NAN, 0}, run.made.goal, NULL, NULL, 0).status,
        CUBBY_ERROR_ARGUMENT);
    ck_assert_uint_eq(cubby_find_jump_path(level, NULL, 0, run.made.start, run.made.goal, NULL, NULL, 0).status,
                      CUBBY_ERROR_BUFFER_FULL);
    const cubby_jump_path path =
        cubby_find_jump_path(level, run.planner, 0, run.made.start, run.made.goal, NULL, &leg, 1);
    ck_assert(path.status == CUBBY_ERROR_BUFFER_FULL && path.leg_count == 3 && leg.from.x == 8);
}
END_TEST

// Every path that is found must be followed to its end, with every rule at once but lifts, which the graph leaves out.
START_TEST(every_path_on_a_random_level_is_followed)
{
    cook_random random = {9000 + _i};
    const char *rows = draw_random_course(&random, "#####/\\()_--^^HT");
    const char *hero = draw_random_hero(&random);
    hunt run = begin_hunt(cook_course(rows, hero, ""));
    chase_for(&run, run.made.start, 60);
    for (int trip = 0; trip < 12 && run.state.on_ground && !run.state.dead; trip++) {
        const float x = (float)cook_random_between(&random, 0, 16 * COURSE_WIDTH);
        const cubby_vec2 target = {x, (float)cook_random_between(&random, 0, 16 * COURSE_HEIGHT)};
        cubby_jump_leg legs[64];
        const cubby_jump_path path = find_path(&run, target, legs);
        if (path.found) {
            const cubby_vec2 from = run.state.position;
            chase_for(&run, target, path.ticks + 60 * path.leg_count);
            ck_assert_msg(is_at(&run, legs[path.leg_count - 1].to),
                          "%s from %g,%g to %g,%g it ends at %g,%g on a leg %u to %g,%g",
                          test_format("%s %s", rows, hero), from.x, from.y, legs[path.leg_count - 1].to.x,
                          legs[path.leg_count - 1].to.y, run.state.position.x, run.state.position.y, run.chase.leg.kind,
                          run.chase.leg.to.x, run.chase.leg.to.y);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_kind_of_leg_is_followed, 0, COOK_LENGTH(leg_cases));
    tcase_add_test(tests, a_closed_gate_stops_the_chase_beside_it);
    tcase_add_test(tests, a_body_that_is_knocked_down_finds_its_way_again);
    tcase_add_test(tests, bad_arguments_are_refused);
    tcase_add_loop_test(tests, every_path_on_a_random_level_is_followed, 0, count_seeds(40));
}
