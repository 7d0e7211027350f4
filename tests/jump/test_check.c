// What `cubby check` says of platformers.
#include "tests/jump/course.h"

#define DOOR SMALL_BOX(8, "door", 112, 16, 16, 16, "")

static const struct {
    const char *rows;
    const char *objects;
    int status;
    const char *said;
    const char *unsaid;
} cases[] = {
    {"......G.|.....###|S....###|########|", "", 0, "has 15.5 px of height to spare", "softlock"},
    {"S......G|########|", "", 0, "reaches 1 of 1 goal", "to spare"},
    {"......G.|.....###|.....###|.....###|S....###|########|", "", 1,
     "the ledge at 80,16 is 17 px too high [unreachable]", "softlock"},
    {"S.....G|##..###|##..###|##..###|#######|", "", 0, "is stranded: it can neither reach a goal nor die [softlock]",
     "error:"},
    {"S.....G|##..###|##..###|##.^###|#######|", "", 0, "reaches 1 of 1 goal", "softlock"},
    {"S.....G|##..###|##..###|##..###|##..###|", "", 0, "reaches 1 of 1 goal", "softlock"},
    {"#######|S.G....|####..#|####..#|####..#|#######|", "", 0, "reaches 1 of 1 goal", "error:"},
    {"..########|..#S.....G|..#.######|..#.######|..#.######|..#.######|..########|",
     DOOR "," COURSE_KEY(9, "gold", 56, 92), 1, "[unreachable]", "1 of 1 goal"},
    {"#########|.........|.S.......|####.####|####.####|####.####|####.####|####....G|#########|",
     SMALL_BOX(8, "door", 96, 112, 16, 16, "") "," COURSE_KEY(9, "gold", 136, 40), 0,
     "without the key \"gold\" is stranded", "error:"},
    {"########|S.......|#######G|########|", SMALL_BOX(8, "door", 64, 16, 16, 16, ""), 1, "gold", "too high"},
};

START_TEST(check_judges_a_platformer)
{
    write_course(cases[_i].rows, HERO, cases[_i].objects);
    const command_result result = run_cubby(NULL, "check course.tmj 2>&1");
    assert_contains(result.output, cases[_i].said);
    ck_assert_msg(strstr(result.output, cases[_i].unsaid) == NULL, "%s", result.output);
    ck_assert_int_eq(result.status, cases[_i].status);
}
END_TEST

START_TEST(the_picture_shows_floors_and_the_run)
{
    write_course(cases[0].rows, HERO, "");
    ck_assert_int_eq(run_cubby(NULL, "view course.tmj -o course.svg").status, 0);
    const char *picture = read_bytes(scratch_path("course.svg"), NULL);
    assert_contains(picture, "can stand");
    assert_contains(picture, "proved run");
}
END_TEST

START_TEST(a_platformer_in_three_dimensions_is_an_error_unless_it_is_for_other_levels)
{
    write_quoted("room.cubs.json", "{'format':'cubs','version':1,'steps':[{'box':'a','from':[0,0,0],'to':[4,4,4]}]}");
    write_quoted("cubby.json", "{'agents':{'hero':{'kind':'platformer'," HERO "}}}");
    assert_contains(run_cubby(NULL, "check room.cubs.json 2>&1").output, "[agent-mismatch]");
    write_quoted("cubby.json", "{'agents':{'hero':{'kind':'platformer','map':'*.tmj'," HERO "}}}");
    ck_assert_int_eq(run_cubby(NULL, "check room.cubs.json").status, 0);
}
END_TEST

START_TEST(the_sample_passes)
{
    const command_result result =
        run_cubby(NULL, "check --strict '%s' 2>&1", project_path("samples/platformer/crag.tmj"));
    ck_assert_msg(result.status == 0, "%s", result.output);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, check_judges_a_platformer, 0, COOK_LENGTH(cases));
    tcase_add_test(tests, the_picture_shows_floors_and_the_run);
    tcase_add_test(tests, a_platformer_in_three_dimensions_is_an_error_unless_it_is_for_other_levels);
    tcase_add_test(tests, the_sample_passes);
}
