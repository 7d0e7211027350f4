// What the README and the manual tell a new user to do works, and their links lead somewhere.
#include "cooker/base/files.h"
#include "tests/support/suite.h"

START_TEST(the_example_in_the_readme_runs)
{
    const command_result run =
        run_cubby(NULL, "cook '%s' -o keep.cubby && '%s'", project_path("samples/levels/keep.tmj"), README_EXAMPLE);
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(run.output, "wall at 256.0, 398.6\nwall at 32.0, 398.6\nwall at 256.0, 398.6\n");
}
END_TEST

START_TEST(the_steps_of_the_first_level_run)
{
    const char *page = read_bytes(project_path("docs/first-level.md"), NULL);
    size_t count = 0;
    for (const char *block = strstr(page, "```sh\n"); block != NULL; block = strstr(block, "```sh\n"), count++) {
        block += strlen("```sh\n");
        const command_result run =
            run_shell(NULL, "set -e; cubby() { \"$CUBBY\" \"$@\"; }\n%.*s", (int)strcspn(block, "`"), block);
        ck_assert_msg(run.status == 0, "%.100s: %.1000s", block, run.errors);
    }
    ck_assert_uint_eq(count, 4);
    assert_contains(read_bytes(scratch_path("report/index.html"), NULL), "level.tmj");
}
END_TEST

static void check_links(cook_context *cook, const char *path)
{
    for (const char *link = strstr(read_bytes(path, NULL), "]("); link != NULL; link = strstr(link + 1, "](")) {
        const char *target = test_format("%.*s", (int)strcspn(link + 2, "#)"), link + 2);
        const char *resolved = cook_path_join(cook, cook_path_folder(cook, path), target);
        const bool exists = cook_file_exists(cook, resolved) || cook_list_folder(cook, resolved, "*").count > 0;
        ck_assert_msg(exists || strstr(target, "://") != NULL, "%s links to %s", path, target);
    }
}

static void check_pages(cook_context *cook, void *unused)
{
    (void)unused;
    static const char *const folders[] = {".", "docs"};
    for (size_t folder = 0; folder < COOK_LENGTH(folders); folder++) {
        const cook_names pages = cook_list_folder(cook, project_path(folders[folder]), "*.md");
        ck_assert_uint_gt(pages.count, 0);
        for (size_t page = 0; page < pages.count; page++) {
            check_links(cook, cook_path_join(cook, project_path(folders[folder]), pages.items[page]));
        }
    }
}

START_TEST(every_link_leads_to_a_file)
{
    ck_assert_int_eq(keep_result(cook_run(NULL, check_pages, NULL))->status, CUBBY_COOK_OK);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_example_in_the_readme_runs);
    tcase_add_test(tests, the_steps_of_the_first_level_run);
    tcase_add_test(tests, every_link_leads_to_a_file);
}
