// A short pass of the fuzz targets, over their seeds and seeded mutations of them. It needs no libFuzzer.
#include "cooker/base/files.h"
#include "tests/fuzz/mutations.h"
#include "tests/fuzz/targets.h"
#include "tests/support/suite.h"
#include "tests/support/survey.h"

#include <stdlib.h>

enum {
    SOURCE_MUTANTS = 60, // for each target
    BLOB_MUTANTS = 100,
};

static const char *const targets[] = {"tmj", "tmx",      "world", "cubs.json", "obj",  "rdl",
                                      "png", "settings", "ldtk",  "map",       "gltf", "game"};

// CUBBY_SEEDS multiplies the mutants.
static size_t count_mutants(size_t usual)
{
    const char *wanted = getenv("CUBBY_SEEDS");
    return usual * (wanted != NULL ? strtoul(wanted, NULL, 10) : 1);
}

// Mostly digits for digits, which keeps a text well formed and so reaches the geometry.
static void mutate_source(cook_random *random, uint8_t *bytes, size_t size)
{
    for (uint32_t changes = 1 + cook_random_below(random, 4); changes > 0;) {
        uint8_t *byte = &bytes[cook_random_below(random, (uint32_t)size)];
        const bool is_digit = *byte >= '0' && *byte <= '9';
        if (is_digit || cook_random_below(random, 40) == 0) {
            *byte = (uint8_t)(is_digit ? '0' + cook_random_below(random, 10) : cook_random_below(random, 256));
            changes--;
        }
    }
}

static void run_seeds(cook_context *cook, void *argument)
{
    const char *target = *(const char **)argument;
    const char *folder = project_path(test_format("tests/fuzz/seeds/%s", target));
    const cook_names seeds = cook_list_folder(cook, folder, "*");
    ck_assert_uint_gt(seeds.count, 0);
    cook_random random = {1};
    for (size_t index = 0; index < seeds.count + count_mutants(SOURCE_MUTANTS); index++) {
        size_t size = 0;
        uint8_t *bytes = (uint8_t *)read_bytes(cook_path_join(cook, folder, seeds.items[index % seeds.count]), &size);
        const bool is_mutant = index >= seeds.count;
        if (is_mutant) {
            mutate_source(&random, bytes, size);
        }
        const bool has_cooked = fuzz_source(target, scratch_path("."), bytes, size);
        ck_assert_msg(has_cooked || is_mutant, "the seed %s/%s is refused", target, seeds.items[index % seeds.count]);
    }
}

START_TEST(mutated_sources_cook_or_are_refused)
{
    const char *target = targets[_i];
    ck_assert_int_eq(keep_result(cook_run(NULL, run_seeds, &target))->status, CUBBY_COOK_OK);
}
END_TEST

START_TEST(mutated_blobs_are_refused_or_harmless)
{
    static const char *const sources[] = {"samples/levels/keep.tmj", "samples/box2d/slide.tmj",
                                          "tests/fuzz/seeds/cubs.json/steps", "samples/platformer/crag.tmj"};
    const cubby_cook_options options = {.compression = _i < 4 ? CUBBY_COMPRESS_NONE : CUBBY_COMPRESS_AUTO};
    const cubby_cook_result *result = keep_result(cubby_cook_file(project_path(sources[_i % 4]), &options));
    ck_assert(fuzz_blob(result->blob, result->blob_size));
    uint8_t *bytes = test_allocate(result->blob_size, 1);
    cook_random random = {2};
    size_t opened = 0;
    for (size_t mutant = 0; mutant < count_mutants(BLOB_MUTANTS); mutant++) {
        memcpy(bytes, result->blob, result->blob_size);
        fuzz_damage_blob(bytes, result->blob_size, cook_random_bits(&random));
        opened += fuzz_blob(bytes, result->blob_size);
    }
    ck_assert_msg(opened > 0 && opened < count_mutants(BLOB_MUTANTS), "%zu mutants opened", opened);
}
END_TEST

// A level is left empty by a failed open or unpack, and reads as empty until it is unpacked.
START_TEST(an_empty_level_answers_every_query)
{
    static const char *const sources[] = {"samples/platformer/crag.tmj", "tests/fuzz/seeds/cubs.json/steps"};
    const cubby_cook_options options = {.compression = CUBBY_COMPRESS_ALL};
    const cubby_cook_result *result = keep_result(cubby_cook_file(project_path(sources[_i % 2]), &options));
    cubby_level level;
    ck_assert_int_eq(cubby_open_memory(&level, result->blob, _i < 2 ? result->blob_size : 9, NULL) == CUBBY_OK, _i < 2);
    survey_level(&(survey){&level, 8, test_allocate(1 << 20, 1), 1 << 20});
    ck_assert_uint_eq(cubby_locate3(&level, (cubby_vec3){1, 1, 1}, CUBBY_NONE), CUBBY_NONE);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, mutated_sources_cook_or_are_refused, 0, COOK_LENGTH(targets));
    tcase_add_loop_test(tests, mutated_blobs_are_refused_or_harmless, 0, 8);
    tcase_add_loop_test(tests, an_empty_level_answers_every_query, 0, 3);
}
