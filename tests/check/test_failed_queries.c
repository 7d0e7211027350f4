// A query that fails says nothing of the level. The linker sends the cooker's calls here, where they can be made to
// fail.
#include "tests/support/small_maps.h"

#include "cubby/inspect.h"

typedef cubby_field *field_builder(const cubby_level *level, cubby_planner *planner, cubby_vec2 goal, uint32_t cell,
                                   const cubby_path_options *options, void *memory, size_t size);
typedef cubby_path path_finder(const cubby_level *level, cubby_planner *planner, const cubby_trip2 *trip,
                               const cubby_path_options *options, cubby_path_point2 *points, size_t capacity);
field_builder __real_cubby_build_field2;
field_builder __wrap_cubby_build_field2;
path_finder __real_cubby_find_path2;
path_finder __wrap_cubby_find_path2;

typedef struct failure {
    bool fields_fail;
    bool paths_fail;
    const char *rows;
    const char *report;
    cubby_cook_status status;
} failure;

#define OPEN "#####|#S.G#|#####|"
#define WALLED "#####|#S#G#|#####|"

static const failure failures[] = {
    {false, false, WALLED, "[unreachable]", CUBBY_COOK_BAD_CONTENT},
    {true, false, WALLED, "[unreachable]", CUBBY_COOK_BAD_CONTENT},
    {true, false, OPEN, "reaches 1 of 1 goal", CUBBY_COOK_OK},
    {true, true, OPEN, "a path query failed [unproved]", CUBBY_COOK_OK},
    {true, true, WALLED, "a path query failed [unproved]", CUBBY_COOK_OK},
};

static failure current;

cubby_field *__wrap_cubby_build_field2(const cubby_level *level, cubby_planner *planner, cubby_vec2 goal, uint32_t cell,
                                       const cubby_path_options *options, void *memory, size_t size)
{
    return current.fields_fail ? NULL : __real_cubby_build_field2(level, planner, goal, cell, options, memory, size);
}

cubby_path __wrap_cubby_find_path2(const cubby_level *level, cubby_planner *planner, const cubby_trip2 *trip,
                                   const cubby_path_options *options, cubby_path_point2 *points, size_t capacity)
{
    const cubby_path full = {.status = CUBBY_ERROR_BUFFER_FULL};
    return current.paths_fail ? full : __real_cubby_find_path2(level, planner, trip, options, points, capacity);
}

START_TEST(a_failed_query_is_no_verdict)
{
    current = failures[_i];
    const cubby_source level = {.path = write_small_map("a.tmj", current.rows, "")};
    cubby_inspection result = cubby_inspect_check(&(cubby_check_request){.levels = &level, .level_count = 1}, NULL);
    assert_contains(result.text.data, current.report);
    ck_assert_int_eq(result.status, current.status);
    cubby_inspection_free(&result);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_failed_query_is_no_verdict, 0, COOK_LENGTH(failures));
}
