#include "cooker/base/files.h"
#include "cooker/base/report.h"
#include "cooker/base/text.h"
#include "cooker/import/import.h"
#include "tests/support/suite.h"

static void run_job(cook_job *job)
{
    cubby_cook_result result = cook_run(NULL, job, NULL);
    ck_assert_int_eq(result.status, CUBBY_COOK_OK);
    cubby_cook_result_free(&result);
}

static void check_paths(cook_context *cook, void *unused)
{
    (void)unused;
    ck_assert_str_eq(cook_path_join(cook, "maps/town", "..\\sets\\./grass.tsx"), "maps/sets/grass.tsx");
    ck_assert_str_eq(cook_path_join(cook, ".", "../../a"), "../../a");
    ck_assert_str_eq(cook_path_join(cook, "/a", "../../b"), "/b");
    ck_assert_str_eq(cook_path_join(cook, "a", "C:\\art\\b.png"), "C:/art/b.png");
    ck_assert_str_eq(cook_path_join(cook, "a", ".."), ".");
    ck_assert_str_eq(cook_path_folder(cook, "/a"), "/");
    ck_assert_str_eq(cook_path_folder(cook, "a"), ".");
    ck_assert_str_eq(cook_path_relative(cook, "/game/maps", "/game/mapsets/a.png"), "../mapsets/a.png");
    ck_assert_str_eq(cook_path_relative(cook, ".", "art/a.png"), "art/a.png");
    const char *wanted = write_text("game/cubby.json", "{}");
    ck_assert_str_eq(cook_find_upwards(cook, scratch_path("game/maps/town/."), "cubby.json"), wanted);
}

START_TEST(paths_are_folded_and_searched)
{
    run_job(check_paths);
}
END_TEST

static int compare_keys(const void *left, const void *right, const void *user)
{
    (void)user;
    return (((const cook_keyed *)left)->key > ((const cook_keyed *)right)->key) -
           (((const cook_keyed *)left)->key < ((const cook_keyed *)right)->key);
}

static void check_sorts(cook_context *cook, void *unused)
{
    (void)unused;
    cook_random random = {1};
    for (uint32_t count = 0; count < 3000; count = count * 3 + 1) {
        cook_keyed *merged = COOK_NEW(cook, cook_keyed, count);
        cook_keyed *counted = COOK_NEW(cook, cook_keyed, count);
        cook_table table = {0};
        for (uint32_t index = 0; index < count; index++) {
            merged[index] = counted[index] = (cook_keyed){cook_random_bits(&random) & 0xC000030000000101U, index};
            cook_table_set(cook, &table, merged[index].key, index);
        }
        cook_sort(cook, merged, count, sizeof *merged, compare_keys, NULL);
        cook_sort_keyed(cook, counted, count);
        for (uint32_t index = 0; index < count; index++) {
            const bool is_last_of_key = index + 1 == count || merged[index].key < merged[index + 1].key;
            ck_assert(merged[index].value == counted[index].value);
            ck_assert(is_last_of_key ? cook_table_get(&table, merged[index].key) == merged[index].value
                                     : merged[index].key == merged[index + 1].key &&
                                           merged[index].value < merged[index + 1].value);
        }
    }
}

START_TEST(sorts_are_stable_and_tables_keep_the_last_value)
{
    run_job(check_sorts);
}
END_TEST

START_TEST(text_is_matched_and_read)
{
    ck_assert(cook_matches_pattern("*wall*?", "BigWalls", true) && !cook_matches_pattern("*wall*?", "BigWalls", false));
    ck_assert(cook_matches_pattern("st?na", "stěna", false) && !cook_matches_pattern("a*b", "aabc", false));
    static const char *const words[] = {"materials", "weld", "rules"};
    ck_assert_str_eq(cook_closest_word("matreial", words, 3), "materials");
    ck_assert_ptr_null(cook_closest_word("gravity", words, 3));
    double number = 0;
    ck_assert_str_eq(cook_parse_number("-0.00125e2,", &number), ",");
    ck_assert_double_eq(number, -0.125);
    ck_assert_str_eq(cook_parse_number("12.5.1", &number), ".1");
    ck_assert(cook_parse_number("1e999", &number) == NULL && cook_parse_number("nan", &number) == NULL);
}
END_TEST

START_TEST(directions_match_the_c_library)
{
    for (int step = -2000; step <= 2000; step++) {
        const cook_vec2 direction = cook_direction(step * 0.375);
        ck_assert_double_eq_tol(direction.x, cos(step * 0.375 * acos(-1) / 180), 1e-14);
        ck_assert_double_eq_tol(direction.y, sin(step * 0.375 * acos(-1) / 180), 1e-14);
    }
    ck_assert(cook_direction(-270).x == 0 && cook_direction(-270).y == 1);
}
END_TEST

static void report_many(cook_context *cook, void *unused)
{
    (void)unused;
    for (int index = 0; index < 1000; index++) {
        cook_report(cook, CODE_DUPLICATE_GATE, NULL, "Rename it.", "gate %d", index / 2);
    }
    cook_report(cook, CODE_SYNTAX, &(cubby_place){.file = "a.tmj", .line = 3}, "Mend it.", "broken");
}

START_TEST(repeats_fold_and_a_flood_hides_no_error)
{
    const cubby_cook_result *result = keep_result(cook_run(NULL, report_many, NULL));
    uint32_t total = 0;
    for (size_t index = 0; index < result->diagnostic_count; index++) {
        total += result->diagnostics[index].count;
    }
    ck_assert(result->status == CUBBY_COOK_BAD_CONTENT && total == 1001 && result->diagnostic_count < 250);
    ck_assert_uint_eq(result->diagnostics[0].count, 2);
    ck_assert_uint_eq(expect_diagnostic(result, "syntax")->place.line, 3);
}
END_TEST

static cook_source_kind identify(const char *name, const char *text)
{
    cook_file file = {.path = name};
    file.bytes = read_bytes(write_quoted(name, text), &file.size);
    return cook_identify_source(NULL, &file);
}

START_TEST(sources_are_told_by_content)
{
    ck_assert_int_eq(identify("a.json", "{'layers': [{'type': 'tileset'}], 'type': 'map'}"), COOK_SOURCE_TILED_MAP);
    ck_assert_int_eq(identify("a.tmj", "{'grid': {'orientation': 'isometric'}, 'type': 'tileset'}"),
                     COOK_SOURCE_UNKNOWN);
    ck_assert_int_eq(identify("a.json", "{'name': 'type', 'map': 1}"), COOK_SOURCE_UNKNOWN);
    ck_assert_int_eq(identify("a.json", "\xEF\xBB\xBF {'format' : 'cubs'}"), COOK_SOURCE_CUBS);
    ck_assert_int_eq(identify("a.xml", "<?xml version='1.0'?>\n<map version='1.0'>"), COOK_SOURCE_TILED_MAP);
    ck_assert_int_eq(identify("a.TMX", "<<<<<<< HEAD"), COOK_SOURCE_TILED_MAP);
    ck_assert_int_eq(keep_result(cubby_cook_file(scratch_path("missing.tmj"), NULL))->status, CUBBY_COOK_BAD_FILE);
    expect_diagnostic(keep_result(cubby_cook_file(write_text("notes.txt", "hello"), NULL)), "unknown-format");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, paths_are_folded_and_searched);
    tcase_add_test(tests, sorts_are_stable_and_tables_keep_the_last_value);
    tcase_add_test(tests, text_is_matched_and_read);
    tcase_add_test(tests, directions_match_the_c_library);
    tcase_add_test(tests, repeats_fold_and_a_flood_hides_no_error);
    tcase_add_test(tests, sources_are_told_by_content);
}
