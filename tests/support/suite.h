// What every suite shares. Each test runs in a process of its own, so these helpers keep what they make until it ends.
#ifndef CUBBY_TESTS_SUITE_H
#define CUBBY_TESTS_SUITE_H

#include "cooker/base/context.h"
#include "cooker/base/numbers.h"
#include "cubby/cubby.h"

#include <check.h>
#include <string.h>

// Each test_NAME.c defines this, and adds its tests with tcase_add_test() or tcase_add_loop_test().
void add_tests(TCase *tests);

// Whether CUBBY_CORPUS names a folder of real levels. If not, the corpus is tests/corpus, which has the same tables
// and a small level of each kind, so a test that names a real level must not be added.
bool has_real_corpus(void);

// The path of something in the corpus.
const char *corpus_path(const char *relative);

// The number of lines below the heading of one of its tables.
int count_corpus_rows(const char *relative);

// The path of something in this project, such as a sample.
const char *project_path(const char *relative);

// The path of something in this test's own folder, which is removed after the suite. Folders above it are made.
const char *scratch_path(const char *relative);

// These write to scratch_path(relative), and return that path.
const char *write_bytes(const char *relative, const void *bytes, size_t size);
const char *write_text(const char *relative, const char *text);

// As write_text(), but turns ' into ", so that JSON and XML stay readable in C.
const char *write_quoted(const char *relative, const char *text);

// A whole file, followed by a zero. `size` may be NULL.
char *read_bytes(const char *path, size_t *size);

// Zeroed memory and formatted text that last as long as the test.
void *test_allocate(size_t count, size_t size);
char *test_format(const char *format, ...) COOK_PRINTF(1);

// Keeps a result for as long as the test lasts.
const cubby_cook_result *keep_result(cubby_cook_result result);

// Opens a result's blob, verified and unpacked. A failed cook fails the test, with its diagnostics.
const cubby_level *open_result(const cubby_cook_result *result);

// Cooks a file with the default options, and opens it.
const cubby_level *cook_and_open(const char *path);

// The first diagnostic with a code, or NULL; and the same, but failing the test if there is none.
const cubby_diagnostic *find_diagnostic(const cubby_cook_result *result, const char *code);
const cubby_diagnostic *expect_diagnostic(const cubby_cook_result *result, const char *code);

typedef struct command_result {
    int status;
    const char *output;
    const char *errors;
} command_result;

// Runs the cubby command in this test's folder. The arguments go through the shell, and `input` may be NULL.
command_result run_cubby(const char *input, const char *arguments, ...) COOK_PRINTF(2);

// As run_cubby(), for any shell command. $CUBBY is the path of the cubby command.
command_result run_shell(const char *input, const char *command, ...) COOK_PRINTF(2);

#define assert_contains(text, part)                                                                                    \
    ck_assert_msg(strstr((text), (part)) != NULL, "no \"%s\" in: %.1500s", (part), (text))

#endif
