// --watch, an interrupted tree cook, and names that builds find hard.
#include "tests/support/small_maps.h"

#define HALL "#######|#S...G#|#######|"
#define WALLED "#######|#S.#.G#|#######|"

// `after N` waits until the command in the background has finished its Nth run.
static const char watching[] = " --watch >out 2>log & trap \"kill $!\" EXIT\n"
                               "after() { for try in $(seq 400); do [ $(grep -c watching log) -lt $1 ] || return 0; "
                               "sleep 0.05; done; cat log >&2; exit 9; }\n";

static command_result run_watching(const char *arguments, const char *steps)
{
    write_small_map("levels/a.tmj", HALL, "");
    write_small_map("levels/b.tmj", HALL, "");
    write_small_map("walled.tmj", WALLED, "");
    write_text("log", "");
    write_text("steps.sh", test_format("set -e; $CUBBY %s%s%s", arguments, watching, steps));
    const command_result result = run_shell(NULL, "CUBBY=$CUBBY sh steps.sh");
    ck_assert_msg(result.status == 0, "%d: %.1500s", result.status, result.errors);
    return result;
}

START_TEST(a_watched_cook_keeps_the_last_good_blob)
{
    run_watching("cook levels/a.tmj -o a.cubby -q",
                 "after 1; cp a.cubby first; head -c 99 walled.tmj >levels/a.tmj; after 2; cmp a.cubby first\n"
                 "cp walled.tmj saved; mv saved levels/a.tmj; after 3; $CUBBY diff a.cubby walled.tmj\n"
                 "echo '{\"materials\": {\"ice\": {}}}' >cubby.json; after 4; $CUBBY diff a.cubby walled.tmj");
    assert_contains(read_bytes(scratch_path("log"), NULL), "cubby cook: failed; watching");
}
END_TEST

START_TEST(a_watched_tree_cooks_only_what_changed)
{
    run_watching("cook levels -o blobs", "after 1; touch levels/b.tmj; sleep 0.4; cp walled.tmj levels/a.tmj; after 2\n"
                                         "cp walled.tmj levels/c.tmj; after 3; cp walled.tmj levels/b.tmj; after 4");
    ck_assert_str_eq(run_shell(NULL, "grep levels: log").output, "2 levels: 2 cooked, 0 up to date, 0 failed\n"
                                                                 "2 levels: 1 cooked, 1 up to date, 0 failed\n"
                                                                 "3 levels: 1 cooked, 2 up to date, 0 failed\n"
                                                                 "3 levels: 1 cooked, 2 up to date, 0 failed\n");
}
END_TEST

START_TEST(a_watched_check_reports_each_save)
{
    run_watching("check levels", "after 1; cp walled.tmj levels/a.tmj; after 2; rm levels/a.tmj; after 3");
    ck_assert_str_eq(run_shell(NULL, "grep '^. level' out").output,
                     "2 levels: 0 errors, 0 warnings\n2 levels: 1 error, 1 warning\n1 level: 0 errors, 0 warnings\n");
}
END_TEST

// The second blob is a pipe that nobody reads, so the cook stops there until it is killed.
START_TEST(an_interrupted_tree_cook_keeps_what_it_finished)
{
    write_small_map("levels/a.tmj", HALL, "");
    write_small_map("levels/b.tmj", HALL, "");
    run_shell(
        NULL,
        "mkdir out; mkfifo out/b.cubby; $CUBBY cook levels -o out -j 1 &\n"
        "for try in $(seq 400); do [ -s out/.cubby-stamps ] || sleep 0.05; done; kill -9 $!; wait; rm out/b.cubby");
    assert_contains(run_cubby(NULL, "cook levels -o out").errors, "1 cooked, 1 up to date");
}
END_TEST

START_TEST(make_follows_a_name_with_odd_characters)
{
    static const char *const names[] = {"5%.tmj", "a=b.tmj", "a|b.tmj", "a[1].tmj", "it's (a) #1 & $2.tmj"};
    const char *path = write_small_map(names[_i], HALL, "");
    write_text("name", names[_i]);
    write_text("Makefile", "out:\n\t@$(CUBBY) cook \"$$(cat name)\" -o out -q --depfile out.d --build-tool make && "
                           "echo cooked\n-include out.d\n");
    const command_result result =
        run_shell(NULL, "export CUBBY; touch -d 2001-01-01 \"$(cat name)\"; make -s; make -s; "
                        "touch -d 2000-01-01 out; make -s; rm \"$(cat name)\"; make -sn >/dev/null");
    ck_assert_msg(result.status == 0 && result.errors[0] == '\0', "%s: %s", path, result.errors);
    ck_assert_str_eq(result.output, "cooked\ncooked\n");
    write_small_map(names[_i], HALL, "");
    assert_contains(run_cubby(NULL, "cook \"$(cat name)\" -o out --depfile out.d").errors, "[depfile-name]");
}
END_TEST

START_TEST(names_in_another_script_give_different_symbols)
{
    write_small_map("levels/\xD0\xB4\xD0\xB0.tmj", HALL, "");
    write_small_map("levels/\xD0\xBD\xD0\xB5.tmj", HALL, "");
    write_small_map("levels/caf\xC3\xA9.tmj", HALL, "");
    ck_assert_int_eq(run_cubby(NULL, "cook levels -o out --embed").status, 0);
    const char *expected = "caf___cubby\nd0b4d0b0_cubby\nd0bdd0b5_cubby\n";
    ck_assert_str_eq(run_shell(NULL, "sed -n 's/^const size_t \\(.*\\)_size =.*/\\1/p' out/*.c | sort").output,
                     expected);
    write_text("names.cmake",
               test_format("include(\"%s\")\nforeach(name caf\xC3\xA9 \xD0\xB4\xD0\xB0 \xD0\xBD\xD0\xB5)\n"
                           "_cubby_symbol(${name}_cubby symbol)\nmessage(${symbol})\nendforeach()\n",
                           project_path("cooker/cmake/CubbyLevels.cmake")));
    ck_assert_str_eq(run_shell(NULL, "cmake -P names.cmake").errors, expected);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_watched_cook_keeps_the_last_good_blob);
    tcase_add_test(tests, a_watched_tree_cooks_only_what_changed);
    tcase_add_test(tests, a_watched_check_reports_each_save);
    tcase_add_test(tests, an_interrupted_tree_cook_keeps_what_it_finished);
    tcase_add_loop_test(tests, make_follows_a_name_with_odd_characters, 0, 5);
    tcase_add_test(tests, names_in_another_script_give_different_symbols);
}
