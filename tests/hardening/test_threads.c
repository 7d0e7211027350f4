// Parallel cooks and parallel queries give what one thread gives. `ci/sanitize threads` runs this under
// ThreadSanitizer.
#include "cooker/base/system.h"
#include "tests/support/suite.h"
#include "tests/support/survey.h"

#include <stdatomic.h>

enum {
    THREADS = 4,
    SURVEY_BYTES = 2 << 20,
};

static const char *const sources[] = {"samples/levels/keep.tmj", "samples/levels/station.cubs.json",
                                      "tests/fuzz/seeds/png/grey.png"};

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

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, threads_agree_with_one, 0, COOK_LENGTH(sources));
    tcase_add_test(tests, a_tree_cooks_alike_on_threads_and_from_any_folder);
}
