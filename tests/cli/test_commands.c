// The command line's contract: usage, exit statuses, and the commands that read one level.
#include "cooker/cli/output.h"
#include "cooker/text/json_writer.h"
#include "tests/support/small_maps.h"

static const char room[] = "#####|#S.G#|#####|";

static const struct {
    const char *arguments;
    int status;
    const char *complaint;
} failures[] = {
    {"", 2, "Usage: cubby COMMAND"},
    {"coook a.tmj", 2, "Did you mean 'cook'?"},
    {"cook a.tmj", 2, "--output PATH is required"},
    {"cook -o a.cubby", 2, "expected SOURCE"},
    {"cook a.tmj -o", 2, "needs a value"},
    {"cook a.tmj -o --embed", 2, "needs a value"},
    {"cook a.tmj -o x -o y", 2, "given twice"},
    {"cook a.tmj -o x --compres all", 2, "Did you mean '--compress'?"},
    {"cook a.tmj -o x --compress nine", 2, "Did you mean 'none'?"},
    {"cook a.tmj -o x --embed=1", 2, "takes no value"},
    {"cook a.tmj -o x --embed --symbol 1x", 2, "C identifier"},
    {"cook . -o x -j 0", 2, "from 1 to"},
    {"cook . -o x -j 99999999999999999999999", 2, "from 1 to"},
    {"cook a.tmj -o a.tmj", 2, "would be overwritten"},
    {"export a.tmj -o ./a.tmj", 2, "would be overwritten"},
    {"check a.tmj -o a.tmj", 2, "would be overwritten"},
    {"cook . -o -", 2, "cannot go to standard output"},
    {"cook merged.json -o x", 1, "merge"},
    {"info a.tmj -json", 2, "Did you mean '--json'?"},
    {"info a.tmj b.tmj", 2, "unexpected argument 'b.tmj'"},
    {"export a.tmj --format obj", 2, "is a 2D level"},
    {"explain unreachabel", 2, "Did you mean 'unreachable'?"},
    {"view a.tmj -o a.jpg", 2, ".svg or .png"},
    {"view a.tmj --size 0x5", 2, "--size"},
    {"view a.tmj --hide portal", 2, "Did you mean 'portals'?"},
    {"view a.tmj --ray 1,2,3", 2, "4 numbers"},
    {"view a.tmj --first-person", 2, "only a 3D level"},
    {"cook absent.tmj -o x", 3, "absent.tmj"},
    {"cook a.tmj -o absent/x", 3, "cannot write absent/x"},
    {"cook a.tmj -o .", 3, "is a folder"},
    {"cook a.tmj -o x --settings absent.json", 3, "absent.json"},
    {"info absent.cubby", 3, "absent.cubby"},
    {"view absent.tmj", 3, "absent.tmj"},
    {"diff a.tmj absent.tmj", 3, "absent.tmj"},
    {"cook broken.tmj -o x", 1, "broken.tmj:2:"},
    {"info junk.cubby", 1, "junk.cubby"},
    {"view broken.tmj", 1, "[syntax]"},
};

START_TEST(a_failure_has_its_status_and_prints_no_result)
{
    write_small_map("a.tmj", room, "");
    write_text("broken.tmj", "{\"type\": \"map\",\n  oops");
    write_quoted("merged.json", "<<<<<<< HEAD\n{'type':'map'}\n=======\n{'type':'map'}\n>>>>>>> other\n");
    write_text("junk.cubby", "this is long enough to have been a blob's header, but it is not one, nor ever was");
    const command_result result = run_cubby(NULL, "%s", failures[_i].arguments);
    assert_contains(result.errors, failures[_i].complaint);
    ck_assert_int_eq(result.status, failures[_i].status);
    ck_assert_str_eq(result.output, "");
}
END_TEST

START_TEST(help_the_manual_and_completions_list_every_option)
{
    ck_assert_str_eq(run_cubby(NULL, "--version").output, "cubby " CUBBY_VERSION "\n");
    const char *overview = run_cubby(NULL, "--help").output;
    const char *page = run_shell(NULL, "$CUBBY manual | tr -d '\\\\'").output;
    const char *bash = run_cubby(NULL, "manual --format bash").output;
    const char *zsh = run_cubby(NULL, "manual --format zsh").output;
    const char *document = read_bytes(project_path("docs/command-line.md"), NULL);
    for (size_t i = 0; cli_get_command(i) != NULL; i++) {
        const cli_command *command = cli_get_command(i);
        assert_contains(overview, command->summary);
        assert_contains(document, test_format("cubby %s", command->name));
        const command_result help = run_cubby(NULL, "%s --help", command->name);
        ck_assert_int_eq(help.status, 0);
        for (size_t j = 0; cli_get_option(command, j + 1) != NULL; j++) {
            const char *option = test_format("--%s", cli_get_option(command, j)->name);
            const char *const texts[] = {help.output, page, bash, zsh};
            for (size_t k = 0; k < COOK_LENGTH(texts); k++) {
                assert_contains(texts[k], option);
            }
        }
    }
}
END_TEST

START_TEST(bash_completes_commands_options_and_choices)
{
    write_text("try.sh", "source <(\"$1\" manual --format bash)\n"
                         "try() { COMP_WORDS=(cubby \"$@\"); COMP_CWORD=$#; _cubby; echo \"${COMPREPLY[*]}\"; }\n"
                         "try ch; try cook --dep; try cook --compress a; try explain hair; try cook lev\n");
    ck_assert_str_eq(run_shell(NULL, "bash try.sh \"$CUBBY\"").output, "check\n--depfile\nauto all\nhairline-gap\n\n");
}
END_TEST

START_TEST(info_is_the_same_for_a_source_and_its_blob)
{
    write_small_map("-a.tmj", room, "");
    const command_result cooked = run_cubby(NULL, "cook -oa.cubby --compress=all -- -a.tmj");
    ck_assert_int_eq(cooked.status, 0);
    ck_assert_str_eq(cooked.output, "");
    const cJSON *blob = parse_output(run_cubby(NULL, "info a.cubby --json").output);
    const cJSON *source = parse_output(run_cubby(NULL, "info --json ./-a.tmj").output);
    ck_assert_str_eq(text_at(blob, "content_hash"), text_at(source, "content_hash"));
    ck_assert(number_at(blob, "solid_area") == 12 * 256);
    ck_assert(number_at(blob, "tiles") == 12 && number_at(blob, "tile_layers") == 1 && number_at(blob, "objects") == 2);
    ck_assert(number_at(blob, "cells") > 1 && number_at(blob, "portals") == number_at(blob, "waypoints"));
    ck_assert(number_at(blob, "bytes") < number_at(source, "bytes"));
    assert_contains(run_cubby(NULL, "info a.cubby --sections").output, "cells2");
}
END_TEST

START_TEST(a_failed_cook_leaves_the_old_blob)
{
    write_text("a.cubby", "old");
    write_text("a.tmj", "{\"type\": \"map\"");
    ck_assert_int_eq(run_cubby(NULL, "cook a.tmj -o a.cubby").status, 1);
    ck_assert_str_eq(read_bytes(scratch_path("a.cubby"), NULL), "old");
}
END_TEST

static const cJSON *answer_line(const char *output, int index)
{
    for (int i = 0; i < index; i++) {
        output = strchr(output, '\n') + 1;
    }
    return parse_output(test_format("%.*s", (int)strcspn(output, "\n"), output));
}

START_TEST(queries_obey_gates_and_masks)
{
    write_small_map("a.tmj", room, SMALL_BOX(3, "", 36, 16, 8, 16, SMALL_PROPERTY("gate", "big door")));
    const command_result result = run_cubby("point 8 8\n\n# a comment\nray 24 24 72 24\r\ngate \"big door\" open\n"
                                            "ray 24,24 72,24\nray 24 24 72 24 mask=\ngate other open",
                                            "query a.tmj");
    ck_assert_int_eq(result.status, 0);
    ck_assert(cJSON_IsTrue(find_value(answer_line(result.output, 0), "solid")));
    ck_assert_str_eq(text_at(answer_line(result.output, 0), "materials/0"), "wall");
    ck_assert(number_at(answer_line(result.output, 1), "fraction") == 0.25);
    ck_assert(number_at(answer_line(result.output, 1), "normal/0") == -1);
    ck_assert_str_eq(text_at(answer_line(result.output, 1), "gate"), "big door");
    ck_assert(cJSON_IsTrue(find_value(answer_line(result.output, 2), "ok")));
    ck_assert_double_eq_tol(number_at(answer_line(result.output, 3), "point/0"), 64, 1e-3);
    ck_assert(cJSON_IsFalse(find_value(answer_line(result.output, 4), "hit")));
    ck_assert(cJSON_IsFalse(find_value(answer_line(result.output, 5), "ok")));
}
END_TEST

static const char *const bad_queries[][2] = {
    {"rai 1 2 3 4", "Did you mean 'ray'?"},
    {"ray 1 2 3", "expected 'ray FROM TO'"},
    {"point 1 2 3", "2 finite numbers"},
    {"point nan 1", "finite"},
    {"point 1e39 1", "finite"},
    {"point 1 2 mask=lava", "no material 'lava'"},
    {"point 1 2 musk=wall", "'mask'?"},
    {"point 1 2 cub=0", "no cub"},
    {"gate a ajar", "'open' or 'closed'"},
    {"point 1 2 drop=1 drop=1", "twice"},
};

START_TEST(a_bad_query_gets_an_error_line_and_the_rest_go_on)
{
    write_small_map("a.tmj", room, "");
    const command_result result = run_cubby(test_format("%s\npoint 24 24\n", bad_queries[_i][0]), "query a.tmj");
    ck_assert_int_eq(result.status, 2);
    assert_contains(text_at(answer_line(result.output, 0), "error"), bad_queries[_i][1]);
    assert_contains(result.errors, "line 1");
    ck_assert(cJSON_IsFalse(find_value(answer_line(result.output, 1), "solid")));
}
END_TEST

START_TEST(a_cub_can_be_chosen_where_cubs_share_space)
{
    write_quoted("a.cubs.json", "{'format':'cubs','version':1,'steps':[{'box':'short','from':[0,0,0],'to':[4,4,4]},"
                                "{'box':'long','from':[1,1,1],'to':[9,3,3]}]}");
    const char *output = run_cubby("ray 2 2 2 12 2 2 cub=0\nray 2 2 2 12 2 2 cub=1\n", "query a.cubs.json").output;
    ck_assert_double_eq_tol(number_at(answer_line(output, 0), "fraction"), 0.2, 1e-4);
    ck_assert_double_eq_tol(number_at(answer_line(output, 1), "fraction"), 0.7, 1e-4);
    const cJSON *info = parse_output(run_cubby(NULL, "info a.cubs.json --json").output);
    ck_assert(number_at(info, "cubs") == 2 && number_at(info, "cub_links") == 0);
}
END_TEST

static void escape_job(cook_context *cook, void *argument)
{
    (void)argument;
    ck_assert_str_eq(cook_escape_terminal(cook, "a\033[2J\n\xC2\x9B\xE2\x80\xAE\xC3\xA9"),
                     "a\\u001b[2J\\n\\u009b\\u202e\xC3\xA9");
    ck_assert_str_eq(cook_escape_terminal(cook, "\xC0\x80\xE2\x82"),
                     "\xEF\xBF\xBD\xEF\xBF\xBD\xEF\xBF\xBD\xEF\xBF\xBD");
    ck_assert_str_eq(cook_escape_markup(cook, "<a b='\"&'>"), "&lt;a b=&#39;&quot;&amp;&#39;&gt;");
    cook_random random = {1};
    for (int round = 0; round < 500; round++) {
        char text[9] = {0};
        for (size_t i = 0; i + 1 < sizeof text; i++) {
            text[i] = (char)(1 + cook_random_below(&random, 127));
        }
        const float number = (float)cook_random_between(&random, -1e6, 1e6) / (float)(1 + round * round);
        json_writer json = {.cook = cook};
        cook_begin_array(&json, NULL);
        cook_put_string(&json, NULL, text);
        cook_put_float(&json, NULL, number);
        cook_put_float(&json, NULL, 1000000.0625F);
        cook_put_double(&json, NULL, NAN);
        cook_end_array(&json);
        const cJSON *read = parse_output(json.text.items);
        ck_assert_str_eq(text_at(read, "0"), text);
        ck_assert((float)number_at(read, "1") == number && number_at(read, "2") == 1000000.0625);
        ck_assert(cJSON_IsNull(find_value(read, "3")));
    }
}

START_TEST(any_text_stays_text_and_numbers_read_back)
{
    ck_assert_int_eq(keep_result(cook_run(NULL, escape_job, NULL))->status, CUBBY_COOK_OK);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_failure_has_its_status_and_prints_no_result, 0, COOK_LENGTH(failures));
    tcase_add_test(tests, help_the_manual_and_completions_list_every_option);
    tcase_add_test(tests, bash_completes_commands_options_and_choices);
    tcase_add_test(tests, info_is_the_same_for_a_source_and_its_blob);
    tcase_add_test(tests, a_failed_cook_leaves_the_old_blob);
    tcase_add_test(tests, queries_obey_gates_and_masks);
    tcase_add_loop_test(tests, a_bad_query_gets_an_error_line_and_the_rest_go_on, 0, COOK_LENGTH(bad_queries));
    tcase_add_test(tests, a_cub_can_be_chosen_where_cubs_share_space);
    tcase_add_test(tests, any_text_stays_text_and_numbers_read_back);
}
