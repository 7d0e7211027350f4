#include "tests/support/suite.h"

const cubby_cook_result *keep_result(cubby_cook_result result)
{
    cubby_cook_result *kept = test_allocate(1, sizeof *kept);
    *kept = result;
    return kept;
}

static const char *list_diagnostics(const cubby_cook_result *result)
{
    const char *text = "";
    for (size_t index = 0; index < result->diagnostic_count && index < 10; index++) {
        const cubby_diagnostic *diagnostic = &result->diagnostics[index];
        const char *file = diagnostic->place.file != NULL ? diagnostic->place.file : "";
        text = test_format("%s\n  %s: %s: %s", text, file, diagnostic->code, diagnostic->message);
    }
    return text;
}

const cubby_level *open_result(const cubby_cook_result *result)
{
    ck_assert_msg(result->status == CUBBY_COOK_OK, "the cook failed:%.1500s", list_diagnostics(result));
    cubby_level *level = test_allocate(1, sizeof *level);
    ck_assert_int_eq(cubby_open_memory(level, result->blob, result->blob_size, NULL), CUBBY_OK);
    const size_t size = cubby_unpack_size(level);
    ck_assert_int_eq(cubby_unpack(level, test_allocate(size, 1), size), CUBBY_OK);
    return level;
}

const cubby_level *cook_and_open(const char *path)
{
    return open_result(keep_result(cubby_cook_file(path, NULL)));
}

const cubby_diagnostic *find_diagnostic(const cubby_cook_result *result, const char *code)
{
    for (size_t index = 0; index < result->diagnostic_count; index++) {
        if (strcmp(result->diagnostics[index].code, code) == 0) {
            return &result->diagnostics[index];
        }
    }
    return NULL;
}

const cubby_diagnostic *expect_diagnostic(const cubby_cook_result *result, const char *code)
{
    const cubby_diagnostic *found = find_diagnostic(result, code);
    ck_assert_msg(found != NULL, "no diagnostic %s among:%.1500s", code, list_diagnostics(result));
    return found;
}
