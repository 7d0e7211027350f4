// Parallel cooks and parallel queries give what one thread gives. `ci/sanitize threads` runs this under
// ThreadSanitizer.
#include "cooker/base/system.h"
#include "tests/support/suite.h"
#include "tests/support/survey.h"

#include <stdatomic.h>

enum {
    THREADS = 4,
    SURVEY_BYTES = 8 << 20,
};

static const char *const sources[] = {"samples/levels/keep.tmj",        "samples/levels/station.cubs.json",
                                      "tests/fuzz/seeds/png/grey.png",  "samples/platformer/crag.tmj",
                                      "tests/fuzz/seeds/map/quake.map", "tests/fuzz/seeds/gltf/rocks.glb"};

typedef struct shared_work {
    const char *path;
    cubby_cook_result results[THREADS];
    survey surveys[THREADS];
    atomic_uint started;
} shared_work;

static void cook_and_survey(void *argument)
{
    shared_work *work = argument;
    const unsigned thread = atomic_fetch_add(&work->started, 1);
    work->results[thread] = cubby_cook_file(work->path, NULL);
    survey_level(&work->surveys[thread]);
}

static survey plan_survey(const cubby_level *level)
{
    return (survey){
        .level = level, .rounds = 20, .memory = test_allocate(SURVEY_BYTES, 1), .memory_size = SURVEY_BYTES};
}

START_TEST(threads_agree_with_one)
{
    shared_work work = {.path = project_path(sources[_i])};
    const cubby_cook_result *alone = keep_result(cubby_cook_file(work.path, NULL));
    survey expected = plan_survey(open_result(alone));
    survey_level(&expected);
    for (size_t thread = 0; thread < THREADS; thread++) {
        work.surveys[thread] = plan_survey(expected.level);
    }
    cook_system_run_threads(THREADS, cook_and_survey, &work);
    for (size_t thread = 0; thread < THREADS; thread++) {
        ck_assert_uint_eq(work.results[thread].blob_size, alone->blob_size);
        ck_assert(memcmp(work.results[thread].blob, alone->blob, alone->blob_size) == 0);
        ck_assert_mem_eq(work.surveys[thread].digests, expected.digests, sizeof expected.digests);
        cubby_cook_result_free(&work.results[thread]);
    }
}
END_TEST

START_TEST(a_tree_cooks_alike_on_threads_and_from_any_folder)
{
    const command_result run =
        run_shell(NULL,
                  "cp -r '%s' levels && $CUBBY cook levels -o many -j 4 && cd levels &&"
                  "$CUBBY cook keep.tmj -o ../keep.cubby && cmp ../keep.cubby ../many/keep.cubby &&"
                  "$CUBBY cook '%s' -o ../far.cubby && cmp ../far.cubby ../keep.cubby",
                  project_path("samples/levels"), project_path(sources[0]));
    ck_assert_msg(run.status == 0, "%.1500s", run.errors);
}
END_TEST

// Its levels share one parsed project. Each refers to the first, and one has a fault that only its own job may report.
static void write_project(void)
{
    const char *seed = read_bytes(project_path("tests/fuzz/seeds/ldtk/embedded"), NULL);
    const char *level = strstr(seed, "{\"identifier\":\"One\"");
    const char *rest = strstr(level, "\"pxWid\"");
    const int length = (int)(strrchr(rest, ']') - rest);
    const char *text = test_format("%.*s", (int)(rest - seed) + length, seed);
    for (int index = 1; index < 3 * THREADS; index++) {
        text = test_format("%s,{\"identifier\":\"L%d\",\"worldX\":%d,%.*s", text, index, 90 * index, length, rest);
    }
    write_text("game/p.ldtk", test_format("%s,{\"identifier\":\"Bad\",\"worldY\":99,\"pxWid\":9,\"pxHei\":9}]}", text));
    write_quoted("game/cubby.json", "{'start':'p.ldtk#One'}");
}

START_TEST(the_levels_of_a_project_cook_alike_together_and_alone)
{
    write_project();
    const command_result together = run_cubby(NULL, "cook game -o many -j 4");
    assert_contains(together.errors, "12 cooked, 0 up to date, 1 failed");
    assert_contains(run_cubby(NULL, "cook game -o many -j 4").errors, "0 cooked, 12 up to date, 1 failed");
    assert_contains(together.errors, run_cubby(NULL, "cook 'game/p.ldtk#Bad' -o bad.cubby").errors);
    ck_assert_int_eq(run_cubby(NULL, "cook 'game/p.ldtk#L7' -o one.cubby && cmp one.cubby many/p/L7.cubby").status, 0);
    ck_assert_int_eq(together.status, 1);
}
END_TEST

START_TEST(a_game_checks_alike_on_threads)
{
    write_project();
    const char *folder = _i == 0 ? "game" : project_path("samples/many_maps");
    const command_result alone = run_cubby(NULL, "check '%s' -j 1 --format json", folder);
    const command_result many = run_cubby(NULL, "check '%s' -j 4 --format json --report pages", folder);
    assert_contains(alone.output, "\"ways\"");
    ck_assert(strcmp(alone.output, many.output) == 0);
    ck_assert_msg(many.status == alone.status, "%.1500s", many.errors);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, threads_agree_with_one, 0, COOK_LENGTH(sources));
    tcase_add_test(tests, a_tree_cooks_alike_on_threads_and_from_any_folder);
    tcase_add_test(tests, the_levels_of_a_project_cook_alike_together_and_alone);
    tcase_add_loop_test(tests, a_game_checks_alike_on_threads, 0, 2);
}
