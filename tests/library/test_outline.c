// Outlines, and the selections and steps that an editor writes from them.
#include "cubby/inspect.h"
#include "cubby/outline.h"
#include "tests/cubs/levels.h"

#include <stdlib.h>

#define HALL "{'box': 'hall', 'from': [0,0,0], 'to': [8,4,4], 'divide': [2,1,1]}"

static const char *write_steps(const char *steps, const char *objects)
{
    return write_quoted(
        "level.cubs.json",
        test_format("{'format': 'cubs', 'version': 1, 'steps': [%s], 'objects': [%s]}", steps, objects));
}

static cubby_outline outline_of(const char *path)
{
    const cubby_outline outline = cubby_outline_file(path, NULL);
    ck_assert_msg(outline.status == CUBBY_COOK_OK, "%s", outline.diagnostics[0].message);
    return outline;
}

static cubby_vec3 corner_of(const cubby_outline *outline, uint32_t cub, uint32_t face, uint32_t corner)
{
    const cubby_outline_face *record = &outline->faces[outline->cubs[cub].first_face + face];
    return outline->vertices[outline->corners[record->first_corner + corner]];
}

START_TEST(each_cub_knows_its_step)
{
    cubby_outline outline = outline_of(write_steps(
        HALL
        ", {'comment': ''}, {'extrude': 'hall:+x', 'distance': 2, 'material': 'water'}, {'remove': 'hall[0]'},"
        "{'mark': 'hall[1]:+x', 'gate': 'door'}, {'copy': 'hall[1]', 'mirror': 'x', 'by': [0,9,0], 'name': 'hall'}",
        "{'in': '#2'}"));
    ck_assert_uint_eq(outline.cub_count, 3);
    for (uint32_t i = 0; i < 3; i++) {
        const cubby_outline_grid *grid = &outline.grids[outline.cubs[i].grid];
        ck_assert_uint_eq(outline.cubs[i].number, i + 1);
        ck_assert_uint_eq(grid->step, ((uint32_t[]){0, 2, 5})[i]);
        ck_assert_str_eq(grid->name, i == 1 ? "" : "hall");
        ck_assert_int_eq(grid->is_ambiguous, i != 1);
        ck_assert_str_eq(outline.cubs[i].material, i == 1 ? "water" : "");
        const cubby_outline_face *east = &outline.faces[outline.cubs[i].first_face + 1];
        ck_assert_str_eq(east->gate, i == 1 ? "" : "door");
        assert_near(east->normal, i == 2 ? -1 : 1, 0, 0);
    }
    assert_near(outline.positions[0], 9, 2, 2);
    cubby_outline_free(&outline);
}
END_TEST

START_TEST(any_cub_has_sides_or_corners_to_select)
{
    cubby_outline outline = outline_of(write_steps(
        HALL ", {'copy': 'hall[0]', 'by': [0,0,10], 'count': 2, 'name': 'row'}, {'sphere': 'ball', 'radius': 1},"
             "{'extrude': 'row[1]:+x', 'distance': 2, 'name': 'out'}",
        "{'in': 'out'}, {'in': '#1:+x+y-z'}, {'in': 'ball:7.2'}"));
    assert_near(outline.positions[0], 5, 2, 22);
    assert_near(outline.positions[1], 8, 4, 0);
    const cubby_vec3 corner = corner_of(&outline, 4, 7, 2);
    assert_near(outline.positions[2], corner.x, corner.y, corner.z);
    ck_assert(outline.cubs[3].has_sides && !outline.cubs[4].has_sides);
    cubby_outline_free(&outline);
    expect_error(write_steps(HALL ", {'remove': '#2'}", ""), "unknown-name", "number 2 of 2");
    expect_error(write_steps("{'sphere': 'a', 'radius': 1}, {'mark': 'a:0.1', 'sky': true}", ""), "bad-step",
                 "not a side");
}
END_TEST

START_TEST(a_move_can_stretch_and_leave_neighbours_behind)
{
    cubby_outline outline =
        outline_of(write_steps(test_format(HALL ", {'box': 'crate', 'from': [0,0,0], 'to': [2,2,2], 'solid': true},"
                                                "{'move': 'crate', 'scale': [1,0.5,1], 'by': [1,0,0], 'alone': %s}",
                                           _i == 0 ? "true" : "false"),
                               "{'in': 'crate:-x-y-z'}, {'in': 'hall:-x-y-z'}"));
    assert_near(outline.positions[0], 1, 0.5, 0);
    assert_near(outline.positions[1], _i, _i * 0.5, 0);
    cubby_outline_free(&outline);
}
END_TEST

START_TEST(false_takes_a_mark_away)
{
    const cubby_level *level =
        cook_cleanly(write_steps(HALL ", {'mark': 'hall', 'material': 'water', 'trigger': 'splash'},"
                                      "{'mark': 'hall[0]:+x', 'gate': 'door'}, {'mark': 'hall[0]:+x', 'gate': false},"
                                      "{'mark': 'hall[0]', 'material': false, 'trigger': false}",
                                 ""));
    assert_near(cast(level, (cubby_vec3){1, 1, 1}, (cubby_vec3){20, 1, 1}).point, 8, 1, 1);
    ck_assert_uint_eq(cub_at(level, (cubby_vec3){1, 1, 1}).material, CUBBY_NONE);
    ck_assert_str_eq(cub_at(level, (cubby_vec3){1, 1, 1}).trigger, "");
    ck_assert_str_eq(cub_at(level, (cubby_vec3){7, 1, 1}).trigger, "splash");
    ck_assert_uint_eq(cubby_get_level_info(level).gate_count, 0);
}
END_TEST

static bool blocks(const cubby_ruling *ruling)
{
    return strstr("solid one-way gate", ruling->outcome) != NULL;
}

static void assert_each_change_works(const char *path, size_t most)
{
    cubby_outline before = cubby_outline_file(path, &(cubby_cook_options){.settings_path = write_text("a.json", "{}")});
    ck_assert_uint_gt(before.ruling_count, 0);
    for (size_t i = 0; i < before.ruling_count; i += 1 + before.ruling_count / most) {
        if (before.rulings[i].change[0] == '\0') {
            continue;
        }
        const char *settings = write_text("b.json", test_format("{\"rules\": [\n%s]}", before.rulings[i].change));
        cubby_outline after = cubby_outline_file(path, &(cubby_cook_options){.settings_path = settings});
        ck_assert_uint_eq(after.ruling_count, before.ruling_count);
        ck_assert_msg(strcmp(after.rulings[i].outcome, blocks(&before.rulings[i]) ? "empty" : "solid") == 0, "%s: %s",
                      path, before.rulings[i].change);
        ck_assert_uint_eq(after.rulings[i].line, 2);
        assert_contains(after.rulings[i].reason, "rules[0]");
        cubby_outline_free(&after);
    }
    cubby_outline_free(&before);
}

START_TEST(a_ruling_gives_the_rule_that_reverses_it)
{
    assert_each_change_works(project_path("samples/levels/keep.tmj"), 100);
    assert_each_change_works(project_path("samples/many_maps/outdoors.world"), 100);
    assert_each_change_works(write_quoted("cube.map", "{\n'classname' 'worldspawn'\n{\n"
                                                      "(0 0 0) (0 1 0) (0 0 1) rock 0 0 0 1 1\n"
                                                      "(0 0 0) (0 0 1) (1 0 0) rock 0 0 0 1 1\n"
                                                      "(0 0 0) (1 0 0) (0 1 0) rock 0 0 0 1 1\n"
                                                      "(64 0 0) (0 0 64) (0 64 0) rock 0 0 0 1 1\n}\n{\n"
                                                      "(0 0 0) (0 1 0) (0 0 1) *water 0 0 0 1 1\n"
                                                      "(0 0 0) (0 0 1) (1 0 0) *water 0 0 0 1 1\n"
                                                      "(0 0 0) (1 0 0) (0 1 0) *water 0 0 0 1 1\n"
                                                      "(99 0 0) (0 0 99) (0 99 0) *water 0 0 0 1 1\n}\n}\n"),
                             100);
}
END_TEST

START_TEST(a_tiles_ruling_agrees_with_the_cooked_level)
{
    const char *path = project_path("samples/levels/keep.tmj");
    const cubby_level *level = cook_and_open(path);
    const uint32_t layer = cubby_find_layer(level, "Walls");
    const uint32_t tile = cubby_get_tile(level, layer, (cubby_coord){0, 0}) & CUBBY_TILE_NUMBER;
    cubby_outline outline = outline_of(path);
    const cubby_ruling *ruling = outline.rulings;
    while (ruling->layer != layer || ruling->tile != tile) {
        ck_assert(++ruling < outline.rulings + outline.ruling_count);
    }
    ck_assert_str_eq(ruling->outcome, "solid");
    ck_assert_str_eq(ruling->reason, "the tile's flag");
    ck_assert_uint_eq(outline.cub_count, 0);
    cubby_outline_free(&outline);
}
END_TEST

static void *resize_until(void *left, void *memory, size_t size)
{
    if (size == 0) {
        free(memory);
        return NULL;
    }
    return --*(int *)left < 0 ? NULL : realloc(memory, size);
}

START_TEST(failures_are_reported)
{
    cubby_outline outline = cubby_outline_file(write_steps("{'extrude': 'nothing:+x', 'distance': 1}", ""), NULL);
    ck_assert_int_eq(outline.status, CUBBY_COOK_BAD_CONTENT);
    ck_assert_str_eq(outline.diagnostics[0].code, "unknown-name");
    const char *path = write_steps(HALL, "");
    for (int allowed = 0; outline.status != CUBBY_COOK_OK; allowed++) {
        ck_assert_uint_eq(outline.cub_count, 0);
        cubby_outline_free(&outline);
        int left = allowed;
        outline = cubby_outline_file(path, &(cubby_cook_options){.allocator = {resize_until, &left}});
        ck_assert(outline.status == CUBBY_COOK_OK || outline.status == CUBBY_COOK_OUT_OF_MEMORY);
        if (outline.status == CUBBY_COOK_OK) {
            ck_assert_uint_eq(outline.cub_count, 2);
            cubby_outline_free(&outline);
        }
    }
}
END_TEST

START_TEST(a_folders_levels_are_listed)
{
    cubby_inspection listed = cubby_inspect_list(&(cubby_source){.path = project_path("samples/many_maps")}, NULL);
    ck_assert_int_eq(listed.status, CUBBY_COOK_OK);
    const char *others = strstr(listed.text.data, "\"others\"");
    assert_contains(listed.text.data, "inn.tmx");
    assert_contains(others, "outdoors.world");
    ck_assert_ptr_null(strstr(others, "inn.tmx"));
    cubby_inspection_free(&listed);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_cub_knows_its_step);
    tcase_add_test(tests, any_cub_has_sides_or_corners_to_select);
    tcase_add_loop_test(tests, a_move_can_stretch_and_leave_neighbours_behind, 0, 2);
    tcase_add_test(tests, false_takes_a_mark_away);
    tcase_add_test(tests, a_ruling_gives_the_rule_that_reverses_it);
    tcase_add_test(tests, a_tiles_ruling_agrees_with_the_cooked_level);
    tcase_add_test(tests, failures_are_reported);
    tcase_add_test(tests, a_folders_levels_are_listed);
}
