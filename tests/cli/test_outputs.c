// An output is replaced whole or not at all, whatever happens to the cook.
#include "tests/support/small_maps.h"

// Cooks a.tmj to a.cubby and b.tmj to b.cubby, and starts out.cubby as the first.
static void cook_two_levels(void)
{
    write_small_map("a.tmj", "#####|#S.G#|#####|", "");
    write_small_map("b.tmj", "#######|#S.#..#|#....G#|#######|", "");
    const char *script = "$CUBBY cook a.tmj -o a.cubby && $CUBBY cook b.tmj -o b.cubby && cp a.cubby out.cubby";
    ck_assert_int_eq(run_shell(NULL, "%s", script).status, 0);
}

// A limit on the size of files stops the write part of the way through, as a full disk does.
START_TEST(a_full_disk_leaves_the_old_output_and_no_litter)
{
    cook_two_levels();
    const command_result result = run_shell(NULL, "trap '' XFSZ; ulimit -f 1; $CUBBY cook b.tmj -o out.cubby -q");
    ck_assert_int_eq(result.status, 3);
    assert_contains(result.errors, "cannot write out.cubby");
    ck_assert_str_eq(run_shell(NULL, "cmp a.cubby out.cubby && ls out*").output, "out.cubby\n");

    ck_assert_int_eq(run_shell(NULL, "trap '' XFSZ; ulimit -f 1; $CUBBY cook b.tmj -o tree/").status, 3);
    ck_assert_int_eq(run_shell(NULL, "trap '' XFSZ; ulimit -f 1; $CUBBY cook b.tmj -o - -q >cut").status, 3);
    ck_assert_str_eq(run_shell(NULL, "ls -A tree").output, "");
}
END_TEST

// With its signal left alone, the same limit kills the cook in the middle of the write.
START_TEST(a_kill_leaves_the_old_output)
{
    cook_two_levels();
    const char *killed = "ulimit -c 0; ulimit -f 1; $CUBBY cook b.tmj -o out.cubby -q; kill -l $?";
    ck_assert_str_eq(run_shell(NULL, "%s", killed).output, "XFSZ\n");
    ck_assert_int_eq(run_shell(NULL, "cmp a.cubby out.cubby").status, 0);
    ck_assert_int_eq(run_shell(NULL, "$CUBBY cook b.tmj -o out.cubby && cmp b.cubby out.cubby").status, 0);
}
END_TEST

START_TEST(two_cooks_to_one_output_do_not_mix)
{
    cook_two_levels();
    write_text("race.sh", "turns() { for turn in 1 2 3 4 5 6 7 8 9 10; do\n"
                          "  \"$CUBBY\" cook $1.tmj -o out.cubby -q || echo failed\n"
                          "  cat out.cubby >seen.$1\n"
                          "  cmp -s seen.$1 a.cubby || cmp -s seen.$1 b.cubby || echo mixed\n"
                          "done; }\n"
                          "turns a & turns b; wait; ls out*\n");
    ck_assert_str_eq(run_shell(NULL, ". ./race.sh").output, "out.cubby\n");
}
END_TEST

START_TEST(a_game_that_has_the_old_blob_mapped_keeps_it)
{
    cook_two_levels();
    cubby_level level;
    ck_assert_int_eq(cubby_open_file(&level, scratch_path("out.cubby"), &(cubby_open_options){.trusted = true}),
                     CUBBY_OK);
    ck_assert_int_eq(run_shell(NULL, "$CUBBY cook b.tmj -o out.cubby && cmp b.cubby out.cubby").status, 0);
    const cubby_hit2 hit = cubby_raycast2(&level, &(cubby_ray2){{24, 24}, {104, 24}, CUBBY_NONE}, NULL);
    ck_assert_float_eq(hit.fraction, 0.5F);
    cubby_close(&level);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_full_disk_leaves_the_old_output_and_no_litter);
    tcase_add_test(tests, a_kill_leaves_the_old_output);
    tcase_add_test(tests, two_cooks_to_one_output_do_not_mix);
    tcase_add_test(tests, a_game_that_has_the_old_blob_mapped_keeps_it);
}
