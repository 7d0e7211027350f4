#include "tests/support/small_maps.h"

// The answer to the last of some lines.
static const cJSON *ask(const char *level, const char *lines)
{
    const char *output = run_cubby(lines, "query '%s'", level).output;
    const char *last = output + strlen(output) - 1;
    while (last > output && last[-1] != '\n') {
        last--;
    }
    return parse_output(last);
}

// A room from 16 to 112 across and from 16 to 48 down, with a door from 80 to 88.
static const cJSON *ask_room(const char *lines)
{
    return ask(write_small_map("room.tmj", "########|#......#|#......#|########|",
                               SMALL_BOX(3, "", 80, 16, 8, 32, SMALL_PROPERTY("gate", "door"))),
               lines);
}

static const cJSON *ask_hall(const char *lines)
{
    return ask(write_quoted("hall.cubs.json",
                            "{'format':'cubs','version':1,'vertices':[[0,0,0],[8,0,0],[0,4,0],[8,4,0],[0,0,4],[8,0,4],"
                            "[0,4,4],[8,4,4]],'cubs':[{'name':'hall','corners':[0,1,2,3,4,5,6,7]}]}"),
               lines);
}

START_TEST(sweeps_obey_shapes_gates_and_bodies)
{
    const cJSON *answer = ask_room("sweep 30 30 200 30 radius=5\n");
    ck_assert(number_at(answer, "point/0") == 75 && number_at(answer, "normal/0") == -1);
    ck_assert_str_eq(text_at(answer, "gate"), "door");
    ck_assert(number_at(ask_room("gate door open\nsweep 30 30 200 30 half=3,6\n"), "point/0") == 109);
    answer = ask_room("body 7 50 30 half=2,2\nsweep 30 30 200 30 radius=5\n");
    ck_assert(number_at(answer, "point/0") == 43 && number_at(answer, "body") == 7);
    ck_assert(number_at(ask_room("body 7 50 30 radius=2\nsweep 30 30 200 30 ignore=7\n"), "point/0") == 80);
    ck_assert(number_at(ask_hall("sweep 2 2 2 20 2 2 radius=1\n"), "point/0") == 7);
    ck_assert(number_at(ask_hall("body 0 6 2 2 half=1,1,1\nsweep 2 2 2 20 2 2 radius=1\n"), "point/0") == 4);
}
END_TEST

START_TEST(walls_overlaps_and_bodies_are_found)
{
    ck_assert(number_at(ask_room("wall 50 20\n"), "distance") == 4);
    ck_assert(cJSON_IsFalse(find_value(ask_hall("wall 4 2 2 reach=1\n"), "found")));
    const cJSON *answer = ask_room("overlap 79 30 half=3,5\n");
    ck_assert(number_at(answer, "areas/wall") == 20 && cJSON_IsTrue(find_value(answer, "solid")));
    ck_assert_str_eq(text_at(answer, "gates/0"), "door");
    ck_assert_str_eq(text_at(ask_hall("overlap 2 2 2 radius=1\n"), "cubs/0/name"), "hall");
    answer =
        ask_room("body 9 40 30 radius=2\nbody 4 44 30\nbody 5 45 30\nbody 6 70 30\nremove 5\nbodies 42 30 reach=9\n");
    ck_assert(count_at(answer, "bodies") == 2 && number_at(answer, "bodies/0") == 4 &&
              number_at(answer, "bodies/1") == 9);
}
END_TEST

START_TEST(moves_slide_and_bullets_bounce)
{
    const cJSON *answer = ask_room("move 30 30 60 90 half=4,6 walk=1\n");
    ck_assert(number_at(answer, "point/0") == 60 && number_at(answer, "point/1") == 42);
    ck_assert_str_eq(text_at(answer, "contacts/0/kind"), "ground");
    ck_assert_int_eq(count_at(ask_hall("move 2 2 2 30 30 2 radius=1\n"), "contacts"), 2);
    answer = ask_room("bullet 48 32 64 0 bounces=1 seconds=2\n");
    ck_assert(number_at(answer, "point/0") == 16 && number_at(answer, "hits/1/time") == 1.5);
    ck_assert(number_at(ask_hall("bullet 2 2 2 4 0 0 delay=0.5\n"), "point/0") == 4);
}
END_TEST

START_TEST(a_lift_carries_a_mover)
{
    const cJSON *moved = ask_room("body 4 40 44 half=9,2 one_way=top\nframe\nbody 4 45 41 half=9,2 one_way=top\n"
                                  "move 40 38 40 39 half=4,4 walk=1 on_ground=1\n");
    ck_assert(number_at(moved, "point/0") == 45 && number_at(moved, "point/1") == 35);
    ck_assert(number_at(moved, "ground_body") == 4 && number_at(moved, "contacts/0/body") == 4);
}
END_TEST

START_TEST(a_crowd_moves_and_the_view_is_listed)
{
    const cJSON *crowd = ask_room("member 24 32 40 0 radius=4\nmember 72 33 -40 0 radius=4\ncrowd seconds=3\n");
    ck_assert(number_at(crowd, "points/0/0") > 75 && number_at(crowd, "points/1/0") < 21);
    const cJSON *view = ask_room("visible 70 32 direction=1,0 angle=90\n");
    ck_assert_int_eq(count_at(view, "points"), 3);
    ck_assert_double_eq_tol(number_at(view, "points/1/1"), 22, 1e-4);
    ck_assert_double_eq_tol(number_at(ask_hall("sweep 2 2 2 2 -9 2 radius=0.5 half=0,1,0\n"), "point/1"), 1.5, 1e-6);
}
END_TEST

START_TEST(wrong_settings_are_explained)
{
    assert_contains(text_at(ask_room("sweep 30 30 40 30 radius=-1\n"), "error"), "negative");
    assert_contains(text_at(ask_room("body first 30 30\n"), "error"), "whole number");
    assert_contains(text_at(ask_room("body 1 30 30 one_way=north\n"), "error"), "top, bottom");
    assert_contains(text_at(ask_hall("body 1 20 2 2\n"), "error"), "in a cub");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, sweeps_obey_shapes_gates_and_bodies);
    tcase_add_test(tests, walls_overlaps_and_bodies_are_found);
    tcase_add_test(tests, moves_slide_and_bullets_bounce);
    tcase_add_test(tests, a_lift_carries_a_mover);
    tcase_add_test(tests, a_crowd_moves_and_the_view_is_listed);
    tcase_add_test(tests, wrong_settings_are_explained);
}
