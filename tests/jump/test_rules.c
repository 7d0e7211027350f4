// Each rule of the platformer, in a level that can be finished with it and cannot without.
#include "tests/jump/course.h"

typedef struct rule_case {
    const char *rows;
    const char *with_power; // added to the hero
    const char *objects;    // in both levels
    const char *with_objects;
    const char *cause; // without
} rule_case;

#define LEDGE "......G.|.....###|.....###|S....###|########|"
#define TOWER "......G.|.....###|.....###|.....###|.....###|.....###|S....###|########|"

static const rule_case rule_cases[] = {
    {LEDGE, ",'step':0.6", "", "", "the ledge at 80,16 is 0.5 px too high"},
    {LEDGE, ",'air_jumps':1", "", "", "too high"},
    {LEDGE, ",'wall_jump':200", "", "", "too high"},
    {LEDGE, ",'abilities':{'boots':{'air_jumps':1}}", COURSE_KEY(9, "boots", 40, 56), "", "too high"},
    {LEDGE, ",'abilities':{'boots':{'jump_speed':320}}", COURSE_KEY(9, "boots", 40, 56), "", "too high"},
    {"..........|..........|..........|..........|S.......G.|##.....###|", ",'coyote':0.1", "", "",
     "the gap is 3 px too wide before the ledge at 112,80"},
    {"......G.|....H###|....H###|....H###|S...H###|########|", ",'climb_speed':60", "", "", "17 px too high"},
    {"....G.|...###|......|.H....|.H....|.H....|SH....|######|", ",'climb_speed':60,'ladder_jump':true", "", "",
     "too high"},
    {"S...|----|...G|####|", ",'drop':true", "", "", "no jump of any strength"},
    {"^^^^^^^^|........|........|S......G|###^####|", ",'jump_cut':true", "", "", "something deadly"},
    {TOWER, "", "", SMALL_BOX(9, "", 48, 108, 16, 4, SMALL_PROPERTY("launch", "450")), "49 px too high"},
    {TOWER, "", "", COURSE_LIFT(48, 100, 0, -70), "49 px too high"},
    {"................|S..............G|##............##|", "", "", COURSE_LIFT(32, 32, 160, 0), "too wide"},
    {TOWER, "", "",
     SMALL_POINT(9, "a", "", 40, 104, SMALL_PROPERTY("link", "b")) "," SMALL_POINT(10, "b", "", 120, 16, ""),
     "too high"},
    {"########|S......G|########|", "", SMALL_BOX(8, "door", 64, 16, 16, 16, ""), COURSE_KEY(9, "gold", 40, 24),
     "closed gates"},
};

START_TEST(a_rule_decides_the_verdict)
{
    const rule_case *row = &rule_cases[_i];
    const char *reason = NULL;
    const course without = cook_course(row->rows, HERO, row->objects);
    ck_assert_int_eq(judge_course(&without, &reason), CUBBY_VERDICT_IMPOSSIBLE);
    assert_contains(reason, row->cause);
    const char *comma = row->objects[0] != '\0' && row->with_objects[0] != '\0' ? "," : "";
    const course with = cook_course(row->rows, test_format(HERO "%s", row->with_power),
                                    test_format("%s%s%s", row->objects, comma, row->with_objects));
    ck_assert_int_eq(judge_course(&with, NULL), CUBBY_VERDICT_PROVED);
}
END_TEST

// The first of each pair can be finished, and the second cannot.
static const char *const tile_pairs[][2] = {
    {"......G.|...../##|..../###|S../####|########|", "......G.|.....###|.....###|S....###|########|"},
    {"......G.|.....###|...--###|S....###|########|", "......G.|.....###|...^^###|S....###|########|"},
    {"......G.|.....###|.....###|.....###|S....###|###T####|",
     "......G.|.....###|.....###|.....###|S....###|########|"},
    {"...#...|S..#..G|#######|", "...#...|...#...|S..#..G|#######|"},
};

START_TEST(tiles_decide_the_verdict)
{
    const course open =
        cook_course(tile_pairs[_i][0], "'size':[10,14],'gravity':900,'jump_speed':250,'run_speed':100", "");
    ck_assert_int_eq(judge_course(&open, NULL), CUBBY_VERDICT_PROVED);
    const course shut =
        cook_course(tile_pairs[_i][1], "'size':[10,14],'gravity':900,'jump_speed':250,'run_speed':100", "");
    ck_assert_int_eq(judge_course(&shut, NULL), CUBBY_VERDICT_IMPOSSIBLE);
}
END_TEST

START_TEST(a_key_down_a_drop_is_of_no_use)
{
    const char *rows = "..########|..#S.....G|..#.######|..#.######|..#.######|..#.######|..########|";
    const course made =
        cook_course(rows, HERO, SMALL_BOX(8, "door", 112, 16, 16, 16, "") "," COURSE_KEY(9, "gold", 56, 92));
    ck_assert_int_eq(judge_course(&made, NULL), CUBBY_VERDICT_IMPOSSIBLE);
}
END_TEST

static cubby_platformer_state play(const course *made, cubby_platformer_state state, float steer, uint32_t buttons,
                                   int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        cubby_tick_platformer(made->level, &made->hero, &state, (cubby_platformer_input){steer, buttons}, NULL,
                              made->scratch);
    }
    return state;
}

START_TEST(a_jump_rises_by_ticks_and_the_border_is_as_stated)
{
    const course made = cook_course("......|S....G|###...|", HERO, "");
    cubby_platformer_state state =
        cubby_place_platformer(made.level, &made.hero, (cubby_vec2){8, 32}, NULL, made.scratch);
    ck_assert(state.on_ground && state.position.y == 25);
    ck_assert_float_eq(play(&made, state, -1, 0, 30).position.x, 5);
    ck_assert_float_eq(play(&made, play(&made, state, 0, CUBBY_BUTTON_JUMP, 1), 0, 0, 19).position.y, 25 - 47.5F);
    state = play(&made, state, 1, 0, 200);
    ck_assert(state.dead && state.position.y - 7 >= 48);
    ck_assert(cubby_place_platformer(made.level, &made.hero, (cubby_vec2){24, 46}, NULL, made.scratch).dead);
}
END_TEST

START_TEST(a_lift_carries_a_body_there_and_back)
{
    const course made = cook_course("........|........|........|........|S......G|", HERO, COURSE_LIFT(0, 60, 64, -48));
    cubby_platformer_state state =
        cubby_place_platformer(made.level, &made.hero, (cubby_vec2){12, 53}, NULL, made.scratch);
    state = play(&made, state, 0, 0, 1);
    const float aside = state.position.x - (12 + 64.0F / 120);
    for (int tick = 1; tick < 500; tick++) {
        state = play(&made, state, 0, 0, 1);
        const float part = 1 - fabsf((float)(state.tick % 240) - 120) / 120;
        ck_assert(state.on_ground && state.lift == 0);
        ck_assert_float_eq_tol(state.position.x, 12 + 64 * part + aside, 0.01F);
        ck_assert_float_eq_tol(state.position.y, 53 - 48 * part, 0.01F);
    }
}
END_TEST

static const char *const bad_heroes[][2] = {
    {HERO ",'radius':3", "a platformer has no \"radius\""},
    {"'size':[10,14],'gravity':900,'jump_speed':300", "run_speed"},
    {"'size':[10,0],'gravity':900,'jump_speed':300,'run_speed':9", "a size is from"},
    {HERO ",'climbs':['ladder']", "cannot climb"},
    {HERO "},'bat':{'gravity':3", "only a platformer agent has a \"gravity\""},
    {HERO ",'abilities':{'boots':{'gravity':3}}", "gravity"},
};

START_TEST(a_setting_that_does_not_apply_is_an_error)
{
    const cubby_cook_result *result =
        keep_result(cubby_cook_file(write_course("SG|##|", bad_heroes[_i][0], "").path, NULL));
    ck_assert_int_eq(result->status, CUBBY_COOK_BAD_CONTENT);
    assert_contains(test_format("%s %s", result->diagnostics[0].message, result->diagnostics[0].place.item),
                    bad_heroes[_i][1]);
}
END_TEST

START_TEST(every_agent_is_in_the_blob)
{
    const course made = cook_course(
        "SG|##|", HERO "},'bat':{'radius':3,'drop':true,'mask':['spikes']},'elsewhere':{'map':'other*'", "");
    cubby_agent bat;
    ck_assert(cubby_get_agent(made.level, cubby_find_agent(made.level, "bat"), &bat) && !bat.is_platformer);
    ck_assert(bat.character.radius == 3 && bat.filter.mask == cubby_material_mask(made.level, "spikes"));
    ck_assert_uint_eq(bat.filter.flags, CUBBY_FILTER_EXACT_MASK | CUBBY_FILTER_DROP_THROUGH);
    ck_assert(!cubby_get_agent(made.level, 2, &bat));
}
END_TEST

START_TEST(a_platformer_that_a_game_fills_has_no_agent)
{
    course made = cook_course(LEDGE, HERO ",'abilities':{'boots':{'jump_speed':320}}", COURSE_KEY(9, "boots", 40, 56));
    ck_assert_int_eq(judge_course(&made, NULL), CUBBY_VERDICT_PROVED);
    made.hero.has_agent = false;
    ck_assert_int_eq(judge_course(&made, NULL), CUBBY_VERDICT_IMPOSSIBLE);

    const size_t size = cubby_jump_planner_size(made.level);
    cubby_jump_planner *planner = cubby_jump_planner_init(made.level, test_allocate(size, 1), size);
    const cubby_platformer_state state = {.position = made.start, .on_ground = true};
    cubby_chase chase = {0};
    cubby_steer_platformer(made.level, planner, &made.hero, &state, made.goal, NULL, &chase);
    ck_assert_int_eq(chase.status, CUBBY_ERROR_ARGUMENT);
}
END_TEST

START_TEST(a_bad_lift_or_spring_is_an_error)
{
    const char *lift = SMALL_BOX(9, "", 0, 0, 8, 8, SMALL_PROPERTY("lift_path", "exit"));
    expect_diagnostic(keep_result(cubby_cook_file(write_course("SG|##|", HERO, lift).path, NULL)), "bad-lift");
    const char *spring = SMALL_BOX(9, "", 0, 0, 8, 8, SMALL_PROPERTY("launch", "high"));
    expect_diagnostic(keep_result(cubby_cook_file(write_course("SG|##|", HERO, spring).path, NULL)), "bad-spring");
}
END_TEST

START_TEST(the_queries_give_a_run_and_legs)
{
    write_course("......|S....G|##..##|", HERO, "");
    const cJSON *proof = parse_output(run_cubby("jump 8 25 88 24 agent=hero half=1,1\n", "query course.tmj").output);
    ck_assert_str_eq(text_at(proof, "verdict"), "proved");
    ck_assert_int_eq(count_at(proof, "points"), count_at(proof, "inputs") + 1);
    ck_assert_double_eq(number_at(proof, "points/0/1"), 25);
    const cJSON *path = parse_output(run_cubby("jump-path 8 25 88 25 agent=hero\n", "query course.tmj").output);
    ck_assert_str_eq(text_at(path, "legs/1/kind"), "jump");
    assert_contains(run_cubby("jump 8 25 88 24 agent=ghost\n", "query course.tmj").output, "no platformer named");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_rule_decides_the_verdict, 0, COOK_LENGTH(rule_cases));
    tcase_add_loop_test(tests, tiles_decide_the_verdict, 0, COOK_LENGTH(tile_pairs));
    tcase_add_test(tests, a_key_down_a_drop_is_of_no_use);
    tcase_add_test(tests, a_jump_rises_by_ticks_and_the_border_is_as_stated);
    tcase_add_test(tests, a_lift_carries_a_body_there_and_back);
    tcase_add_loop_test(tests, a_setting_that_does_not_apply_is_an_error, 0, COOK_LENGTH(bad_heroes));
    tcase_add_test(tests, every_agent_is_in_the_blob);
    tcase_add_test(tests, a_platformer_that_a_game_fills_has_no_agent);
    tcase_add_test(tests, a_bad_lift_or_spring_is_an_error);
    tcase_add_test(tests, the_queries_give_a_run_and_legs);
}
