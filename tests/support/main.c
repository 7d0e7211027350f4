#define _XOPEN_SOURCE 700

#include "tests/support/suite.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

int main(int count, char **arguments)
{
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, 300);
    add_tests(tests);
    Suite *suite = suite_create(count > 0 ? strrchr(test_format("/%s", arguments[0]), '/') + 1 : "cubby");
    suite_add_tcase(suite, tests);

    const char *temporary = getenv("TMPDIR");
    char *folder = test_format("%s/cubby-test-XXXXXX", temporary != NULL ? temporary : "/tmp");
    if (mkdtemp(folder) == NULL) {
        perror(folder);
        return EXIT_FAILURE;
    }
    setenv("CUBBY_SCRATCH", folder, 1);
    setenv("CUBBY", CUBBY_COMMAND, 1);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const bool has_passed = srunner_ntests_failed(runner) == 0 && srunner_ntests_run(runner) > 0;
    srunner_free(runner);
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return has_passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
