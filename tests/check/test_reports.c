// The formats of `cubby check`, and `cubby diff`.
#include "tests/support/small_maps.h"

#include <expat.h>

#define ODD_NAME "</text><script>&\\u001b[2J\\n::error::%\\\" ##[x] \xC3\xA9"

static void write_odd_level(void)
{
    write_small_map("a, b.tmj", "#####|#S#.#|#####|", SMALL_POINT(3, ODD_NAME, "goal", 56, 24, ""));
}

static void expect_well_formed(const char *text, size_t size)
{
    XML_Parser parser = XML_ParserCreate(NULL);
    const bool is_well_formed = XML_Parse(parser, text, (int)size, true) == XML_STATUS_OK;
    XML_ParserFree(parser);
    ck_assert_msg(is_well_formed, "%.1500s", text);
}

static const char *report_as(const char *format)
{
    write_odd_level();
    const command_result result = run_cubby(NULL, "check 'a, b.tmj' --format %s", format);
    ck_assert_int_eq(result.status, 1);
    ck_assert_ptr_null(strchr(result.output, '\033'));
    ck_assert_ptr_null(strstr(result.output, "\n::error::"));
    return result.output;
}

START_TEST(json_has_the_place_and_the_name_as_it_is)
{
    const cJSON *report = parse_output(report_as("json"));
    const cJSON *finding = find_value(report, "findings/0");
    ck_assert_str_eq(text_at(finding, "severity"), "error");
    ck_assert_str_eq(text_at(finding, "file"), "a, b.tmj");
    ck_assert_str_eq(text_at(finding, "layer"), "things");
    ck_assert(number_at(finding, "object") == 3 && number_at(finding, "line") == 3);
    ck_assert(number_at(finding, "position/0") == 56 && number_at(finding, "trail/0/0") == 24);
    assert_contains(text_at(finding, "message"), "<script>&\033[2J\n::error::%\" ##[x] \xC3\xA9");
    ck_assert(cJSON_IsFalse(find_value(report, "passed")));
    assert_contains(report_as("text"), "\\u001b[2J\\n::error");
}
END_TEST

START_TEST(sarif_results_point_at_their_rules)
{
    const cJSON *log = parse_output(report_as("sarif"));
    ck_assert_str_eq(text_at(log, "version"), "2.1.0");
    const cJSON *result = find_value(log, "runs/0/results/0");
    const char *rule = test_format("runs/0/tool/driver/rules/%d/id", (int)number_at(result, "ruleIndex"));
    ck_assert_str_eq(text_at(log, rule), "unreachable");
    ck_assert_str_eq(text_at(result, "locations/0/physicalLocation/artifactLocation/uri"), "a%2C%20b.tmj");
    ck_assert(number_at(result, "locations/0/physicalLocation/region/startLine") == 3);
    assert_contains(text_at(result, "message/text"), "##\\[x\\]");
}
END_TEST

START_TEST(junit_and_github_fail_what_the_status_does)
{
    const char *junit = report_as("junit");
    expect_well_formed(junit, strlen(junit));
    assert_contains(junit, "tests=\"3\" failures=\"1\"");
    assert_contains(report_as("junit --strict"), "tests=\"3\" failures=\"2\"");
    const char *github = report_as("github");
    assert_contains(github, "::error file=a%2C b.tmj,line=3,col=1,title=unreachable::");
    assert_contains(github, "\n::warning file=a%2C b.tmj,title=pocket::");
    assert_contains(github, "::error::%25\"");
    ck_assert_ptr_null(strstr(github, "##["));
}
END_TEST

START_TEST(the_page_marks_findings_and_needs_nothing_else)
{
    report_as("text --report out/deep");
    const char *page = read_bytes(scratch_path("out/deep/index.html"), NULL);
    const char *picture = strstr(page, "<svg");
    ck_assert_ptr_nonnull(picture);
    expect_well_formed(picture, (size_t)(strstr(picture, "</svg>") - picture) + strlen("</svg>"));
    assert_contains(picture, ">1 unreachable</text>");
    assert_contains(page, "1. error: unreachable");
    assert_contains(page, "&lt;script&gt;&amp;");
    ck_assert_ptr_null(strstr(page, "<script"));
    ck_assert_ptr_null(strstr(page, "src="));
}
END_TEST

static const cJSON *differences(const char *operands, int status)
{
    const command_result result = run_cubby(NULL, "diff %s --json", operands);
    ck_assert_int_eq(result.status, status);
    return parse_output(result.output);
}

START_TEST(areas_match_a_count_of_tiles)
{
    cook_random random = {(uint64_t)_i};
    char rows[2][12 * 13 + 1] = {{0}};
    int changed[2] = {0};
    for (size_t i = 0; i + 1 < sizeof rows[0]; i++) {
        for (size_t version = 0; version < 2; version++) {
            rows[version][i] = "#.|"[i % 13 == 12 ? 2 : cook_random_below(&random, 2)];
        }
        changed[rows[0][i] == '#'] += rows[0][i] != rows[1][i];
    }
    // The triangle lies beyond the old extent.
    write_small_map("old.tmj", rows[0], "");
    write_small_map("new.tmj", rows[1],
                    "{'id':1,'type':'solid','x':200,'y':7,'polygon':[{'x':0,'y':0},{'x':30,'y':3},{'x':0,'y':21}]}");
    const cJSON *found = differences("old.tmj new.tmj", 1);
    ck_assert_double_eq_tol(number_at(found, "solid_added"), changed[0] * 256 + 315, 0.01);
    ck_assert_double_eq_tol(number_at(found, "solid_removed"), changed[1] * 256, 0.01);
    ck_assert(number_at(found, "material_changed") == 0);
    ck_assert(number_at(found, "tiles/0/added") == changed[0] && number_at(found, "tiles/0/removed") == changed[1]);
}
END_TEST

START_TEST(objects_goals_and_budgets_are_compared)
{
    write_small_map(
        "old.tmj", "#######|#S...G#|#######|",
        SMALL_POINT(3, "imp", "", 40, 24, "") "," SMALL_POINT(4, "orc", "", 40, 24, SMALL_PROPERTY("a", "1")));
    write_small_map(
        "new.tmj", "#######|#.S#.G#|#######|",
        SMALL_POINT(4, "orc", "", 40, 24, SMALL_PROPERTY("a", "2")) "," SMALL_POINT(5, "bat", "", 20, 20, ""));
    write_quoted("cubby.json", "{'budgets':{'colliders':4}}");
    const command_result result = run_cubby(NULL, "diff old.tmj new.tmj -o d.svg");
    static const char *const lines[] = {
        "solid area added: 256 square px\n",         "spawn \"start\" (id 1): moved from 24,24 to 40,24\n",
        "object \"orc\" (id 4): changed at 40,24\n", "object \"bat\" (id 5): added at 20,20\n",
        "object \"imp\" (id 3): removed at 40,24\n", "goal \"exit\" (id 2): became unreachable\n",
        "and the budget is 4 [over-budget]\n",       "colliders: 4 -> 5\n",
    };
    for (size_t i = 0; i < COOK_LENGTH(lines); i++) {
        assert_contains(result.output, lines[i]);
    }
    assert_contains(read_bytes(scratch_path("d.svg"), NULL), "solid added");
    const cJSON *back = differences("new.tmj old.tmj", 1);
    ck_assert(cJSON_IsTrue(find_value(back, "goals/0/reachable")));
    ck_assert_int_eq(count_at(back, "new_findings"), 0);
    ck_assert_int_eq(count_at(back, "mended_findings"), 3);

    run_cubby(NULL, "cook old.tmj -o old.cubby --no-path-tables --compress all");
    ck_assert(cJSON_IsFalse(find_value(differences("old.cubby old.tmj", 0), "differ")));
}
END_TEST

START_TEST(cubs_are_compared)
{
    write_quoted("old.cubs.json", "{'format':'cubs','version':1,'steps':[{'box':'a','from':[0,0,0],'to':[12,4,4],"
                                  "'divide':[3,1,1]},{'box':'b','from':[20,0,0],'to':[24,4,4]}]}");
    write_quoted("new.cubs.json", "{'format':'cubs','version':1,'steps':[{'box':'a','from':[0,0,0],'to':[20,4,4],"
                                  "'divide':[5,1,1]}]}");
    const cJSON *found = differences("old.cubs.json new.cubs.json -o d.png --size 64x64", 1);
    ck_assert(number_at(found, "cubs_added") == 2 && number_at(found, "cubs_removed") == 1);
    ck_assert(number_at(found, "cubs_changed") == 1);
}
END_TEST

#define LEDGE(wide) SMALL_BOX(3, "solid", 8, 8, wide, 4, SMALL_PROPERTY("oneway", "true"))
#define FENCE(length) "{'id':4,'type':'solid','x':8,'y':24,'polyline':[{'x':0,'y':0},{'x':" #length ",'y':0}]}"
#define GATE(id, name, left, key)                                                                                      \
    SMALL_BOX(id, "", left, 32, 8, 8, SMALL_PROPERTY("gate", name) "," SMALL_PROPERTY("needs", key))

// The post cuts the fence into other pieces, which is no change.
START_TEST(platforms_thin_walls_gates_and_tiles_are_compared)
{
    write_small_map("old.tmj", "......|......|.....#|",
                    LEDGE(20) "," FENCE(50) "," GATE(5, "a", 8, "x") "," GATE(6, "b", 40, ""));
    write_small_map(
        "new.tmj", "......|.....#|.....#|",
        LEDGE(32) "," FENCE(44) "," GATE(
            5, "a", 16, "y") ",{'id':7,'type':'solid','x':30,'y':20,'polyline':[{'x':0,'y':0},{'x':0,'y':7}]}");
    const command_result result = run_cubby(NULL, "diff old.tmj new.tmj -o d.svg");
    static const char *const lines[] = {
        "platforms added: 12 px, as at 28,8\n",
        "thin walls added: 7 px",
        "thin walls removed: 6 px, as at 52,24\n",
        "gate \"a\": moved from 12,36 to 20,36; needs \"y\" and not \"x\"\n",
        "gate \"b\": removed\n",
        "tiles of layer \"collision\": 1 added, from tile 5,1 to 5,1\n",
    };
    for (size_t i = 0; i < COOK_LENGTH(lines); i++) {
        assert_contains(result.output, lines[i]);
    }
    assert_contains(read_bytes(scratch_path("d.svg"), NULL), "platform added");
    const cJSON *back = differences("new.tmj old.tmj", 1);
    ck_assert(number_at(back, "platforms_removed") == 12 && number_at(back, "platforms_added") == 0);
    ck_assert_str_eq(text_at(back, "gates/1/change"), "added");
}
END_TEST

START_TEST(a_shift_within_the_tolerance_replaces_no_cub)
{
    static const double shifts[] = {0, 0.000001, 0.01};
    for (size_t i = 0; i < COOK_LENGTH(shifts); i++) {
        const double x = shifts[i];
        write_quoted(
            test_format("%zu.cubs.json", i),
            test_format(
                "{'format':'cubs','version':1,'steps':[{'box':'a','from':[%f,0,0],'to':[%f,4,4],'divide':[3,2,2]}],"
                "'objects':[{'name':'b','position':[%f,1,1]}]}",
                x, 12 + x, 1 + x));
    }
    const cJSON *tiny = differences("0.cubs.json 1.cubs.json", 1);
    ck_assert(number_at(tiny, "cubs_added") + number_at(tiny, "cubs_changed") == 0 && count_at(tiny, "objects") == 0);
    ck_assert(number_at(differences("0.cubs.json 2.cubs.json", 1), "cubs_added") == 12);
    ck_assert(number_at(differences("0.cubs.json 2.cubs.json --tolerance 0.02", 1), "cubs_added") == 0);
}
END_TEST

START_TEST(a_sarif_fingerprint_outlasts_a_move)
{
    const cJSON *runs[2];
    for (int i = 0; i < 2; i++) {
        write_small_map("a.tmj", i == 0 ? "#####|#S#G#|#####|" : "######|#S##G#|######|",
                        SMALL_POINT(3, "", "goal", 8, 8, ""));
        runs[i] = find_value(parse_output(run_cubby(NULL, "check a.tmj --format sarif").output), "runs/0");
    }
    const char *prints[] = {find_value(runs[0], "results/0/partialFingerprints")->child->valuestring,
                            find_value(runs[1], "results/0/partialFingerprints")->child->valuestring,
                            find_value(runs[0], "results/1/partialFingerprints")->child->valuestring};
    ck_assert(strcmp(prints[0], prints[1]) == 0 && strcmp(prints[0], prints[2]) != 0);
    ck_assert_str_eq(text_at(runs[0], "columnKind"), "unicodeCodePoints");
    const cJSON *region = find_value(runs[0], "results/0/locations/0/physicalLocation/region");
    ck_assert(number_at(region, "endLine") == 3 &&
              number_at(region, "endColumn") == number_at(region, "startColumn") + 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, platforms_thin_walls_gates_and_tiles_are_compared);
    tcase_add_test(tests, a_shift_within_the_tolerance_replaces_no_cub);
    tcase_add_test(tests, a_sarif_fingerprint_outlasts_a_move);
    tcase_add_test(tests, json_has_the_place_and_the_name_as_it_is);
    tcase_add_test(tests, sarif_results_point_at_their_rules);
    tcase_add_test(tests, junit_and_github_fail_what_the_status_does);
    tcase_add_test(tests, the_page_marks_findings_and_needs_nothing_else);
    tcase_add_loop_test(tests, areas_match_a_count_of_tiles, 0, 6);
    tcase_add_test(tests, objects_goals_and_budgets_are_compared);
    tcase_add_test(tests, cubs_are_compared);
}
