// The blobs and sources of each release give the answers that they gave then.
#include "tests/support/small_maps.h"

#include <math.h>
#include <string.h>

typedef struct kept_level {
    const char *name;
    const char *extension; // of its source
} kept_level;

static const kept_level kept_levels[] = {
    {"format1/vault", "tmx"},       {"format1/shapes", "tmj"},  {"format1/hill", "png"},
    {"format1/rooms", "cubs.json"}, {"format1/volumes", "obj"}, {"format2/hall", "map"},
    {"format2/dug", "cubs.json"},   {"format2/walls", "gltf"},  {"format2/vault", "tmx"},
    {"format2/jumps/crag", "tmj"},
};

static const char *kept_path(const kept_level *level, const char *extension)
{
    return project_path(test_format("tests/compatibility/%s.%s", level->name, extension));
}

static char *read_kept(const kept_level *level, const char *extension)
{
    size_t size = 0;
    return read_bytes(kept_path(level, extension), &size);
}

// Later releases may add keys, and change the last bits. A new cook may also choose other cells.
static bool still_holds(const cJSON *then, const cJSON *now, bool is_new_cook)
{
    if (cJSON_IsNumber(then)) {
        return cJSON_IsNumber(now) && fabs(then->valuedouble - now->valuedouble) < 1e-3;
    }
    if (!cJSON_IsArray(then) && !cJSON_IsObject(then)) {
        return cJSON_Compare(then, now, true) != 0;
    }
    bool holds = cJSON_IsArray(then) ? cJSON_IsArray(now) && cJSON_GetArraySize(then) == cJSON_GetArraySize(now)
                                     : cJSON_IsObject(now);
    int index = 0;
    for (const cJSON *item = then->child; item != NULL && holds; item = item->next) {
        const cJSON *counterpart = item->string != NULL ? cJSON_GetObjectItemCaseSensitive(now, item->string)
                                                        : cJSON_GetArrayItem(now, index++);
        holds = (is_new_cook && item->string != NULL && strcmp(item->string, "cell") == 0) ||
                still_holds(item, counterpart, is_new_cook);
    }
    return holds;
}

static void expect_recorded_answers(const kept_level *level, const char *extension, bool is_new_cook)
{
    const command_result result = run_cubby(read_kept(level, "queries"), "query '%s'", kept_path(level, extension));
    ck_assert_int_eq(result.status, 0);
    const char *now = result.output;
    const char *then = read_kept(level, "answers");
    ck_assert_int_eq(*then, '{');
    while (*then != '\0') {
        const int then_length = (int)strcspn(then, "\n");
        const int now_length = (int)strcspn(now, "\n");
        const char *then_line = test_format("%.*s", then_length, then);
        const char *now_line = test_format("%.*s", now_length, now);
        ck_assert_msg(still_holds(parse_output(then_line), parse_output(now_line), is_new_cook), "%s became %s",
                      then_line, now_line);
        then += then_length + 1;
        now += now_length + 1;
    }
}

START_TEST(a_blob_gives_its_recorded_answers)
{
    expect_recorded_answers(&kept_levels[_i], "cubby", false);
}
END_TEST

START_TEST(a_source_cooks_to_the_same_answers)
{
    expect_recorded_answers(&kept_levels[_i], kept_levels[_i].extension, true);
}
END_TEST

// Families that a later release adds come after the recorded ones.
START_TEST(a_program_of_that_release_gets_the_same_bits)
{
    const kept_level *level = &kept_levels[_i / 2];
    const command_result result =
        run_shell(NULL, "'%s' %s '%s'", ANSWERS_PROGRAM, _i % 2 == 0 ? "" : "--scalar", kept_path(level, "cubby"));
    ck_assert_int_eq(result.status, 0);
    const char *recorded = read_kept(level, "digests");
    assert_contains(recorded, "rays ");
    assert_contains(result.output, recorded);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_blob_gives_its_recorded_answers, 0, COOK_LENGTH(kept_levels));
    tcase_add_loop_test(tests, a_source_cooks_to_the_same_answers, 0, COOK_LENGTH(kept_levels));
    tcase_add_loop_test(tests, a_program_of_that_release_gets_the_same_bits, 0, 2 * COOK_LENGTH(kept_levels));
}
