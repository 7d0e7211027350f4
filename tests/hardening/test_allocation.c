// The runtime never calls the allocator.
#include "tests/support/suite.h"
#include "tests/support/survey.h"

#include <stdlib.h>

// The linker sends here every call from Cubby, and from zstd, which is linked statically.
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);

static volatile size_t allocator_calls;

void *__wrap_malloc(size_t size)
{
    allocator_calls++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    allocator_calls++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size)
{
    allocator_calls++;
    return __real_realloc(memory, size);
}

static const char *const samples[] = {"samples/levels/keep.tmj", "samples/platformer/crag.tmj",
                                      "samples/levels/station.cubs.json"};

START_TEST(the_runtime_allocates_nothing)
{
    allocator_calls = 0;
    const cubby_cook_result *result = keep_result(
        cubby_cook_file(project_path(samples[_i]), &(cubby_cook_options){.compression = CUBBY_COMPRESS_ALL}));
    ck_assert_msg(allocator_calls > 100, "the counter does not see the cooker's calls");
    const char *path = write_bytes("level.cubby", result->blob, result->blob_size);
    cubby_level level;
    survey state = {.level = &level, .rounds = 40, .memory = test_allocate(4 << 20, 1), .memory_size = 4 << 20};

    allocator_calls = 0;
    const cubby_status opened = cubby_open_file(&level, path, NULL);
    const size_t size = cubby_unpack_size(&level);
    const cubby_status unpacked = cubby_unpack(&level, survey_take(&state, size), size);
    survey_level(&state);
    cubby_close(&level);
    const size_t calls = allocator_calls;
    ck_assert(opened == CUBBY_OK && size > 0 && unpacked == CUBBY_OK);
    ck_assert_uint_eq(calls, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_runtime_allocates_nothing, 0, COOK_LENGTH(samples));
}
