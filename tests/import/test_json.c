#include "cooker/text/json.h"
#include "tests/support/suite.h"

typedef struct parse_case {
    cook_file file;
    void (*use)(cook_json root);
} parse_case;

static void parse_job(cook_context *cook, void *argument)
{
    const parse_case *run = argument;
    const cook_json root = cook_json_parse_bulk(cook, &run->file, "data");
    if (run->use != NULL) {
        run->use(root);
    }
    cook_json_close(root);
}

static const cubby_cook_result *parse_bytes(const char *bytes, size_t size, void (*use)(cook_json root))
{
    parse_case run = {{"test.json", test_allocate(size + 1, 1), size}, use};
    memcpy(run.file.bytes, bytes, size);
    return keep_result(cook_run(NULL, parse_job, &run));
}

static const cubby_cook_result *parse(const char *text, void (*use)(cook_json root))
{
    return parse_bytes(text, strlen(text), use);
}

static const struct {
    const char *text;
    uint32_t line;
    uint32_t column;
    const char *words;
} broken[] = {
    {"", 1, 1, "empty"},
    {"{\"a\": [1,\n 2", 2, 3, "ends too soon"},
    {"{\"a\": 1,\n}", 2, 1, "comma"},
    {"{\"a\": 1}\r\n\r\n{}", 3, 1, "after the end"},
    {"{\"a\": 1,\r \"a\": 2}", 2, 2, "twice"},
    {"{\"a\": 1, \"\\u0061\": 2}", 1, 10, "twice"},
    {"{\n\"a\": [\n<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> b\n]}", 3, 1, "merge conflict"},
    {"{}\n>>>>>>> theirs\n", 2, 1, "merge conflict"},
    {"{\"\xC3\xA9\xE6\x97\xA5\": x}", 1, 8, "found 'x'"},
    {"[\"caf\xE9\"]", 1, 6, "not UTF-8"},
    {"[\"\xED\xA0\x80\"]", 1, 3, "not UTF-8"},
    {"[\"a\\u0000b\"]", 1, 10, "zero"},
    {"[\"\\uZZZZ\"]", 1, 5, "hexadecimal"},
    {"[\"\\ud800x\"]", 1, 9, "half a character"},
    {"[\"art\\walls.png\"]", 1, 7, "backslash"},
    {"[\"a\nb\"]", 1, 4, "line break"},
    {"[007]", 1, 2, "leading zero"},
    {"[1.]", 1, 4, "digit"},
    {"[1, 1e999]", 1, 5, "too large"},
    {"[NaN]", 1, 2, "a value"},
    {"{// note\n}", 1, 2, "double quotes"},
    {"{\"data\": [1,\n2,\n3], \"b\": ?}", 3, 10, "a value"},
    {"{\"data\": [1,2,]}", 1, 15, "comma"},
    {"{\"data\": [1 2]}", 1, 13, "comma"},
};

START_TEST(broken_text_is_refused_at_its_place)
{
    const cubby_cook_result *result = parse(broken[_i].text, NULL);
    ck_assert_int_eq(result->status, CUBBY_COOK_BAD_CONTENT);
    assert_contains(result->diagnostics[0].message, broken[_i].words);
    ck_assert_uint_eq(result->diagnostics[0].place.line, broken[_i].line);
    ck_assert_uint_eq(result->diagnostics[0].place.column, broken[_i].column);
}

START_TEST(every_prefix_is_refused)
{
    const char *text = "{\"a\": [true, null, -1.5e+3, \"\\ud83d\\ude00\\n\xC3\xA9\"], \"data\": [1, 22, 333]}";
    ck_assert_int_eq(parse(text, NULL)->status, CUBBY_COOK_OK);
    for (size_t size = 0; size < strlen(text); size++) {
        expect_diagnostic(parse_bytes(text, size, NULL), "syntax");
    }
}

START_TEST(a_repeated_key_is_found_among_many)
{
    const char *members = "";
    for (int i = 0; i < 40; i++) {
        members = test_format("%s\"key%d\": 0,", members, i);
    }
    ck_assert_int_eq(parse(test_format("{%s\"key40\": 0}", members), NULL)->status, CUBBY_COOK_OK);
    expect_diagnostic(parse(test_format("{%s\"key7\": 0}", members), NULL), "syntax");
}

START_TEST(deep_nesting_is_refused)
{
    char *text = memset(test_allocate(100001, 1), '[', 100000);
    expect_diagnostic(parse(text, NULL), "limit-exceeded");
}

static void expect_smile(cook_json root)
{
    ck_assert_str_eq(cook_json_string(cook_json_first_item(root)), "\xC3\xA9\xF0\x9F\x98\x80");
}

START_TEST(every_encoding_gives_the_same_text)
{
    static const uint16_t units[] = {0xFEFF, '[', '"', 0xE9, 0xD83D, 0xDE00, '"', ']'};
    const size_t skipped = 2 * (_i / 2);
    char bytes[sizeof units];
    for (size_t i = 0; i < sizeof units; i++) {
        bytes[i] = (char)(units[i / 2] >> (8 * ((i + _i) % 2)));
    }
    ck_assert_int_eq(parse_bytes(bytes + skipped, sizeof bytes - skipped, expect_smile)->status, CUBBY_COOK_OK);
    expect_diagnostic(parse_bytes(bytes + skipped, sizeof bytes - skipped - 1, NULL), "syntax");
    ck_assert_int_eq(parse("\xEF\xBB\xBF[\"\\u00e9\\ud83d\\ude00\"]", expect_smile)->status, CUBBY_COOK_OK);
}

static void expect_tiles(cook_json root)
{
    const cook_indices tiles = cook_json_take_bulk(cook_json_member(root, "data"));
    ck_assert_uint_eq(tiles.count, 3);
    ck_assert_uint_eq(tiles.items[1], 0x80000001U);
    ck_assert_uint_eq(tiles.items[2], UINT32_MAX);
    ck_assert(!cook_json_exists(cook_json_member(root, "Data")));
}

static void expect_no_nodes(cook_json root)
{
    ck_assert_uint_eq(cook_json_count(cook_json_member(root, "data")), 0);
    expect_tiles(root);
}

START_TEST(bulk_keeps_all_32_bits)
{
    ck_assert_int_eq(parse("{\"data\": [ 0 ,2147483649,\r\n\t4294967295 ]}", expect_no_nodes)->status, CUBBY_COOK_OK);
    ck_assert_int_eq(parse("{\"data\": [0.0, 2147483649, 4294967295]}", expect_tiles)->status, CUBBY_COOK_OK);
    static const char *const wrong[] = {"4294967296", "-1", "1.5", "\"1\"", "null", "18446744073709551617"};
    for (size_t i = 0; i < COOK_LENGTH(wrong); i++) {
        const cubby_cook_result *result = parse(test_format("{\"data\": [0, 1, %s]}", wrong[i]), expect_tiles);
        ck_assert_str_eq(expect_diagnostic(result, "bad-value")->place.item, "data[2]");
    }
}

static void read_rules(cook_json root)
{
    static const char *const keys[] = {"layer", "weight"};
    COOK_JSON_ITEMS (rule, cook_json_member(root, "rules")) {
        cook_json_check_keys(rule, keys, COOK_LENGTH(keys));
        cook_json_number(cook_json_member(rule, "weight"));
    }
}

START_TEST(getters_say_where_and_what)
{
    const cubby_diagnostic *wrong =
        expect_diagnostic(parse("{\"rules\": [{\"weight\": 1},\n  {\"weight\": \"2\"}]}", read_rules), "bad-value");
    ck_assert_str_eq(wrong->place.item, "rules[1].weight");
    ck_assert_uint_eq(wrong->place.line, 2);
    ck_assert_uint_eq(wrong->place.column, 4);
    assert_contains(expect_diagnostic(parse("{\"rules\": [{}]}", read_rules), "bad-value")->message, "is missing");
    assert_contains(expect_diagnostic(parse("{\"rules\": {}}", read_rules), "bad-value")->message, "an array");
    assert_contains(expect_diagnostic(parse("{\"rules\": [{\"wieght\": 1}]}", read_rules), "unknown-key")->message,
                    "did you mean \"weight\"");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, broken_text_is_refused_at_its_place, 0, COOK_LENGTH(broken));
    tcase_add_test(tests, every_prefix_is_refused);
    tcase_add_test(tests, a_repeated_key_is_found_among_many);
    tcase_add_test(tests, deep_nesting_is_refused);
    tcase_add_loop_test(tests, every_encoding_gives_the_same_text, 0, 4);
    tcase_add_test(tests, bulk_keeps_all_32_bits);
    tcase_add_test(tests, getters_say_where_and_what);
}
