// Cooking trees, and cooking from Make, Ninja and CMake.
#include "tests/support/small_maps.h"

static void write_tileset(const char *path, const char *flag)
{
    write_quoted(
        path,
        test_format("{'type':'tileset','name':'set','tilewidth':16,'tileheight':16,'tilecount':1,'columns':1,"
                    "'image':'sheet.png','imagewidth':16,'imageheight':16,'tiles':[{'id':0,'type':'stone','properties':"
                    "[{'name':'%s','type':'bool','value':true}]}]}",
                    flag));
}

static void write_map(const char *path, const char *tileset)
{
    write_quoted(path, test_format("{'type':'map','orientation':'orthogonal','width':2,'height':1,'tilewidth':16,"
                                   "'tileheight':16,'tilesets':[{'firstgid':1,'source':'%s'}],'layers':[{'type':"
                                   "'tilelayer','name':'ground','width':2,'height':1,'data':[1,0]}]}",
                                   tileset));
}

// Two maps share a tileset, and a third has its own.
#define SHARED_TILESET "levels/a set.tsj"
static void write_project(void)
{
    write_tileset(SHARED_TILESET, "solid");
    write_tileset("levels/other.tsj", "solid");
    write_text("levels/sheet.png", "only its presence matters");
    write_map("levels/one.tmj", "a set.tsj");
    write_map("levels/deep/two.json", "../a set.tsj");
    write_map("levels/three.tmj", "other.tsj");
}

static void expect_tree(const char *arguments, int status, const char *summary)
{
    const command_result result = run_cubby(NULL, "cook levels -o out %s", arguments);
    assert_contains(result.errors, summary);
    ck_assert_int_eq(result.status, status);
}

START_TEST(a_tree_cooks_only_what_changed)
{
    write_project();
    expect_tree("-j 3", 0, "3 levels: 3 cooked, 0 up to date, 0 failed");
    ck_assert_int_eq(run_shell(NULL, "$CUBBY cook levels/deep/two.json -o two && cmp two out/deep/two.cubby").status,
                     0);
    write_project();
    expect_tree("", 0, "0 cooked, 3 up to date");
    write_tileset(SHARED_TILESET, "collides");
    expect_tree("", 0, "2 cooked, 1 up to date");
    write_text("levels/deep/cubby.json", "{}");
    expect_tree("", 0, "1 cooked, 2 up to date");
    write_text("levels/game.tiled-project", "{}");
    expect_tree("", 0, "3 cooked");
    write_text("out/one.cubby", "damaged");
    run_shell(NULL, "rm out/three.cubby");
    expect_tree("", 0, "2 cooked, 1 up to date");
    run_shell(NULL, "rm levels/sheet.png");
    expect_tree("", 0, "3 cooked");
    expect_tree("--compress all", 0, "3 cooked");
    expect_tree("--compress all --force", 0, "3 cooked");
    run_shell(NULL, "echo >> out/.cubby-stamps");
    expect_tree("--compress all", 0, "3 up to date");
    run_shell(NULL, "sed -i s/cubby/cobby/ out/.cubby-stamps");
    expect_tree("--compress all", 0, "3 cooked");
    expect_tree("--compress all --depfile all.d", 0, "3 up to date");
    assert_contains(read_bytes(scratch_path("all.d"), NULL), "out/three.cubby:");
}
END_TEST

START_TEST(a_tree_goes_on_after_failures)
{
    write_project();
    write_text("levels/bad.tmj", "{\"type\": \"map\", ");
    write_map("levels/One.json", "other.tsj");
    write_text("levels/wrong/cubby.json", "{\"weld\": true}");
    write_map("levels/wrong/four.tmj", "../other.tsj");
    const command_result result = run_cubby(NULL, "cook levels -o out");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.errors, "levels/bad.tmj:1:");
    assert_contains(result.errors, "levels/wrong/cubby.json:1:");
    assert_contains(result.errors, "levels/one.tmj: error: this and levels/One.json would both be cooked to");
    assert_contains(result.errors, "[output-collision]");
    ck_assert_str_eq(run_shell(NULL, "find out -name '*.cubby' | sort").output,
                     "out/deep/two.cubby\nout/three.cubby\n");
    expect_tree("", 1, "0 cooked, 2 up to date, 3 failed");
}
END_TEST

START_TEST(two_embedded_levels_may_not_share_a_symbol)
{
    write_project();
    write_map("levels/deep-two.tmj", "other.tsj");
    const command_result result = run_cubby(NULL, "cook levels -o out --embed");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.errors, "would both be cooked to deep_two_cubby [output-collision]");
}
END_TEST

START_TEST(the_settings_say_what_else_is_a_level)
{
    write_project();
    write_quoted("levels/all.world", "{'type':'world','maps':[{'fileName':'one.tmj','x':0,'y':0}]}");
    write_text("levels/package.json", "{\"name\": \"game\"}");
    write_map("levels/.hidden/five.tmj", "../other.tsj");
    run_shell(NULL, "ln -s .. levels/deep/loop");
    expect_tree("", 0, "3 levels");
    write_quoted("levels/cubby.json", "{'sources':['*.world'],'exclude':['deep','thr*']}");
    ck_assert_str_eq(run_shell(NULL, "$CUBBY cook levels -o new && ls new").output, "all.cubby\none.cubby\n");
    write_quoted("levels/cubby.json", "{'exclude':['*']}");
    expect_tree("", 1, "levels: error: no levels were found [no-levels]");
}
END_TEST

START_TEST(an_embedded_blob_is_the_same_bytes_and_aligned)
{
    write_project();
    write_text("main.c", "#include \"out/deep/two.c\"\n#include <stdio.h>\nint main(void) {\n"
                         "fwrite(deep_two_cubby, 1, deep_two_cubby_size, stdout);\n"
                         "return (size_t)deep_two_cubby % 64 != 0; }\n");
    expect_tree("--embed", 0, "3 cooked");
    expect_tree("", 0, "3 cooked");
    const command_result result =
        run_shell(NULL, "cc -Wall -Werror main.c && ./a.out >two && cmp two out/deep/two.cubby");
    ck_assert_msg(result.status == 0, "%s", result.errors);
}
END_TEST

// Builds, and gives the number of each level that was cooked.
static const char *build(const char *command)
{
    const command_result result = run_shell(NULL, "%s", command);
    ck_assert_msg(result.status == 0, "%.1500s%.1500s", result.output, result.errors);
    return test_format("%s%s%s", strstr(result.output, "Cooking one") != NULL ? "1" : "",
                       strstr(result.output, "Cooking deep/two") != NULL ? "2" : "",
                       strstr(result.output, "Cooking three") != NULL ? "3" : "");
}

// File times are coarse, and a change must be later than the last build.
static void let_time_pass(void)
{
    run_shell(NULL, "touch mark; until touch now; [ now -nt mark ]; do :; done");
}

static const char *const generators[] = {"Ninja", "Unix Makefiles"};

START_TEST(cmake_cooks_just_what_a_change_touches)
{
    write_project();
    write_text("CMakeLists.txt",
               test_format("cmake_minimum_required(VERSION 3.21)\nproject(game NONE)\ninclude(\"%s\")\n"
                           "cubby_add_levels(levels BASE_DIRECTORY levels OUTPUT_DIRECTORY cooked CHECK\n"
                           "  SOURCES levels/one.tmj levels/deep/two.json levels/three.tmj)\n",
                           project_path("cooker/cmake/CubbyLevels.cmake")));
    // A system's name makes CMake cross-compile.
    build(test_format("cmake -B build -G '%s' -DCMAKE_SYSTEM_NAME=Generic -DCUBBY_HOST_COOKER=\"$CUBBY\"",
                      generators[_i]));
    const char *make = "cmake --build build";
    ck_assert_str_eq(build(make), "123");
    ck_assert_int_eq(run_cubby(NULL, "check build/cooked/deep/two.cubby --source levels/deep/two.json").status, 0);
    ck_assert_str_eq(build(make), "");
    let_time_pass();
    write_tileset(SHARED_TILESET, "collides");
    ck_assert_str_eq(build(make), "12");
    let_time_pass();
    write_text("levels/deep/cubby.json", "{}");
    ck_assert_str_eq(build(make), "2");
    ck_assert_str_eq(build(make), "");
    let_time_pass();
    run_shell(NULL, "rm levels/deep/cubby.json");
    ck_assert_str_eq(build(make), "2");
    let_time_pass();
    write_small_map("levels/three.tmj", "#####|#S#G#|#####|", "");
    ck_assert_int_ne(run_shell(NULL, "%s", make).status, 0);
}
END_TEST

static const char *const depfile_readers[][3] = {
    {"build.ninja", "rule cook\n command = $$CUBBY cook $in -o $out --depfile d\n depfile = d\nbuild out: cook a.tmj\n",
     "ninja -v"},
    {"Makefile", "out: a.tmj\n\t$$CUBBY cook a.tmj -o out --depfile d\n-include d\n", "make"},
};

START_TEST(a_depfile_spells_odd_names_for_make_and_ninja)
{
    const char *name = "a $et #1: \xC3\xA9.tsj";
    write_tileset(name, "solid");
    write_map("a.tmj", name);
    write_text("sheet.png", "");
    write_text(depfile_readers[_i][0], depfile_readers[_i][1]);
    const char *make = depfile_readers[_i][2];
    assert_contains(run_shell(NULL, "%s", make).output, "--depfile");
    ck_assert_ptr_null(strstr(run_shell(NULL, "%s", make).output, "--depfile"));
    let_time_pass();
    write_tileset(name, "collides");
    assert_contains(run_shell(NULL, "%s", make).output, "--depfile");
    assert_contains(run_shell(NULL, "rm sheet.png && %s", make).output, "--depfile");
}
END_TEST

// The first block of the manual that is marked with a language.
static const char *recipe(const char *language)
{
    const char *fence = test_format("```%s\n", language);
    const char *start = strstr(read_bytes(project_path("docs/build-integration.md"), NULL), fence);
    ck_assert_ptr_nonnull(start);
    start += strlen(fence);
    return test_format("%.*s", (int)(strstr(start, "```") - start), start);
}

START_TEST(the_manuals_make_recipe_works)
{
    write_project();
    write_text("Makefile", recipe("make"));
    const char *make = "PATH=\"${CUBBY%/*}:$PATH\" make | sed -n 's/^cubby cook levels.\\([a-z]*\\).*/\\1/p' | sort";
    ck_assert_str_eq(run_shell(NULL, "%s", make).output, "one\nthree\n");
    ck_assert_str_eq(run_shell(NULL, "%s", make).output, "");
    let_time_pass();
    write_tileset(SHARED_TILESET, "collides");
    ck_assert_str_eq(run_shell(NULL, "%s", make).output, "one\n");
    let_time_pass();
    write_text("cubby.json", "{}");
    ck_assert_str_eq(run_shell(NULL, "%s", make).output, "one\nthree\n");
    let_time_pass();
    run_shell(NULL, "rm cubby.json");
    ck_assert_str_eq(run_shell(NULL, "%s", make).output, "one\nthree\n");
}
END_TEST

START_TEST(the_manuals_meson_recipe_works)
{
    write_project();
    write_text("cubby.json", "{}");
    write_text("meson.build", recipe("meson"));
    ck_assert_int_eq(run_shell(NULL, "PATH=\"${CUBBY%%/*}:$PATH\" meson setup out").status, 0);
    const char *ninja = "ninja -C out | sed -n 's/.*Generating \\([a-z]*\\).*/\\1/p' | sort";
    ck_assert_str_eq(run_shell(NULL, "%s", ninja).output, "one\nthree\n");
    ck_assert_str_eq(run_shell(NULL, "%s", ninja).output, "");
    let_time_pass();
    write_tileset(SHARED_TILESET, "collides");
    ck_assert_str_eq(run_shell(NULL, "%s", ninja).output, "one\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_tree_cooks_only_what_changed);
    tcase_add_test(tests, a_tree_goes_on_after_failures);
    tcase_add_test(tests, two_embedded_levels_may_not_share_a_symbol);
    tcase_add_test(tests, the_settings_say_what_else_is_a_level);
    tcase_add_test(tests, an_embedded_blob_is_the_same_bytes_and_aligned);
    tcase_add_loop_test(tests, cmake_cooks_just_what_a_change_touches, 0, COOK_LENGTH(generators));
    tcase_add_loop_test(tests, a_depfile_spells_odd_names_for_make_and_ninja, 0, COOK_LENGTH(depfile_readers));
    tcase_add_test(tests, the_manuals_make_recipe_works);
    tcase_add_test(tests, the_manuals_meson_recipe_works);
}
