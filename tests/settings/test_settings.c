#include "tests/support/suite.h"

#include "cooker/settings/settings.h"

#include <stdio.h>

static const char full_settings[] =
    "{'$schema':'x','comment':['any'],'defaults':false,'object_collision':false,'closed_border':true,'weld':0.5,"
    "'cub_weld':0.01,'materials':{'water':{'solid':false,'cost':3},'wall':{'friction':0.9,'restitution':0.25}},"
    "'rules':[{'map':'a*','layer':'L*','class':'c','name':'n','tileset':'t','tile':[3,'7 - 9'],'make':'one_way'},"
    "{'property':'slope','value':1.5,'polygon':[[0,16],[0,16],[16,0],[16,16]],'optional':true},"
    "{'property':'Deep*','material':'water'},{'class':'door','needs':'red','open':true},"
    "{'property':'tint','value':'#FF0000','make':'goal'},{'property':'kind','value':'sp*','make':'spawn'},"
    "{'property':'on','value':true,'make':'mask'}],"
    "'painted':{'tolerance':30,'simplify':1.5,'speck':9,'pixel_masks':true,'palette':[{'color':'#0000Ff',"
    "'material':'water','priority':-2},{'color':'#00ff00','make':'goal','tolerance':0},{'color':'#000000','make':'"
    "solid'}]},"
    "'agents':{'bat':{},'tank':{'radius':2,'kind':'ground','height':3,'step':1,'slope':30,'mask':[]}},"
    "'checks':{'severity':{'unused-rule':'off','duplicate-gate':'error'},'sealed':true,'require_goal':true,"
    "'required_properties':{'enemy':['health','speed']}},'budgets':{'bytes':1,'cells':2,'colliders':3,'crossings':4.5},"
    "'path_tables':{'entries':5000000000,'visibility_tests':6},'sources':['*.png'],"
    "'exclude':['old','./art/drafts/','**/wip/*.tmj']}";

static void load_scratch_settings(cook_context *cook, void *argument)
{
    void (**examine)(cook_context *, const cook_settings *) = argument;
    const cook_settings *settings = cook_load_settings(cook, scratch_path("levels"));
    if (*examine != NULL) {
        (*examine)(cook, settings);
    }
}

static const cubby_cook_result *load(const char *text, void (*examine)(cook_context *, const cook_settings *))
{
    write_quoted("cubby.json", text);
    write_text("levels/a.tmj", "");
    return keep_result(cook_run(NULL, load_scratch_settings, &examine));
}

static void examine_geometry(cook_context *cook, const cook_settings *settings)
{
    ck_assert(settings->no_defaults && settings->no_object_collision);
    source_level *level = cook_new_source(cook, "a");
    cook_apply_settings(cook, settings, level);
    ck_assert(level->plane.closed_border && level->plane.weld == 0.5 && level->volume.weld == 0.01);
    const source_material *materials = level->materials.items;
    ck_assert(level->materials.count == 2 && materials[0].solid && materials[0].restitution == 0.25);
    ck_assert(materials[1].declared && !materials[1].solid && materials[1].cost == 3 && materials[1].friction == 0.6);
    const settings_painted *painted = &settings->painted;
    const settings_color *palette = painted->palette.items;
    ck_assert(painted->simplify == 1.5 && painted->speck == 9 && painted->pixel_masks && painted->palette.count == 3);
    ck_assert(palette[0].color == 0xFF && palette[0].tolerance == 30 && palette[0].priority == -2);
    ck_assert(palette[1].roles == SOURCE_ROLE_GOAL && palette[1].material == NULL && palette[1].tolerance == 0);
    ck_assert_str_eq(palette[2].material, "wall");
    ck_assert(settings->path_tables.entries == 5000000000 && settings->path_tables.visibility_tests == 6);
}

static void examine_rules(cook_context *cook, const cook_settings *settings)
{
    const settings_rule *rules = settings->rules.items;
    ck_assert(settings->rules.count == 7 && rules[0].effect == SETTINGS_ONE_WAY && rules[6].effect == SETTINGS_MASK);
    for (uint32_t id = 0; id < 12; id++) {
        ck_assert(cook_rule_accepts_tile(&rules[0], id) == (id == 3 || (id >= 7 && id <= 9)));
    }
    ck_assert(cook_rule_accepts_tile(&rules[1], 99) && rules[1].polygon.count == 4 && rules[1].effect == SETTINGS_KEEP);
    ck_assert(rules[3].effect == SETTINGS_GATE && rules[3].open && rules[3].gate == NULL);
    static const struct {
        source_property property;
        int rule;
        bool accepts;
    } cases[] = {
        {{"Slope", .type = SOURCE_FLOAT, .number = 1.5}, 1, true},
        {{"slope", .text = "1.50"}, 1, true},
        {{"slope", .type = SOURCE_INT, .number = 1}, 1, false},
        {{"slopes", .text = "1.5"}, 1, false},
        {{"deepness", .text = "very"}, 2, true},
        {{"deep", .text = "False"}, 2, false},
        {{"deep", .type = SOURCE_BOOL, .number = 0}, 2, false},
        {{"tint", .type = SOURCE_COLOR, .number = 0xFFFF0000}, 4, true},
        {{"tint", .type = SOURCE_COLOR, .number = 255}, 4, false},
        {{"kind", .text = "Spike"}, 5, true},
        {{"kind", .type = SOURCE_INT, .number = 3}, 5, false},
        {{"on", .text = "true"}, 6, true},
        {{"on", .type = SOURCE_INT, .number = 2}, 6, false},
    };
    for (size_t i = 0; i < COOK_LENGTH(cases); i++) {
        ck_assert_msg(cook_rule_accepts_property(cook, &rules[cases[i].rule], &cases[i].property) == cases[i].accepts,
                      "case %zu", i);
    }
}

static void examine_tools(cook_context *cook, const cook_settings *settings)
{
    const settings_agent *agents = settings->agents.items;
    ck_assert(settings->agents.count == 2 && !agents[0].ground && !agents[0].has_mask && agents[0].radius == 0);
    ck_assert(agents[1].ground && agents[1].has_mask && agents[1].height == 3 && agents[1].slope == 30);
    const settings_checks *checks = &settings->checks;
    ck_assert(checks->sealed && checks->require_goal && checks->required_properties.items[0].properties.count == 2);
    ck_assert(checks->severities.items[0].code == CODE_UNUSED_RULE && checks->severities.items[0].muted);
    ck_assert(checks->severities.items[1].severity == CUBBY_SEVERITY_ERROR && !checks->severities.items[1].muted);
    ck_assert(settings->budgets.bytes == 1 && settings->budgets.colliders == 3 && settings->budgets.crossings == 4.5);
    static const char *const excluded[] = {"old/a.tmj", "x/Old/y/a.tmj", "art/drafts/a.tmj", "wip/a.tmj",
                                           "x/wip/a.tmj"};
    static const char *const kept[] = {"older/a.tmj", "a.tmj", "x/art/drafts/a.tmj", "xwip/a.tmj", "wip/a.tmx"};
    for (size_t i = 0; i < COOK_LENGTH(kept); i++) {
        ck_assert(cook_settings_list_holds(cook, settings, &settings->exclude, scratch_path(excluded[i])));
        ck_assert(!cook_settings_list_holds(cook, settings, &settings->exclude, scratch_path(kept[i])));
    }
    ck_assert(cook_settings_list_holds(cook, settings, &settings->sources, scratch_path("levels/cave.PNG")));
}

START_TEST(every_key_is_read)
{
    void (*const examiners[])(cook_context *, const cook_settings *) = {examine_geometry, examine_rules, examine_tools};
    const cubby_cook_result *result = load(full_settings, examiners[_i]);
    ck_assert_int_eq(result->status, CUBBY_COOK_OK);
    ck_assert_uint_eq(result->diagnostic_count, 0);
}
END_TEST

// Each has a file, the code of its error and a part of the message or remedy. The schema cannot see the last few.
enum {
    BEYOND_THE_SCHEMA = 5
};
static const char *const faults[][3] = {
    {"[]", "bad-value", "object"},
    {"{'wled':1}", "unknown-key", "did you mean \"weld\""},
    {"{'rules':[{'layr':'a','make':'solid'}]}", "unknown-key", "did you mean \"layer\""},
    {"{'materials':{'ice':{'fricton':1}}}", "unknown-key", "did you mean \"friction\""},
    {"{'painted':{'pallete':[]}}", "unknown-key", "did you mean \"palette\""},
    {"{'budgets':{'cell':1}}", "unknown-key", "did you mean \"cells\""},
    {"{'rules':[{'layer':'a','make':'oneway'}]}", "bad-value", "Did you mean \"one_way\""},
    {"{'weld':-1}", "bad-value", "weld"},
    {"{'weld':'1'}", "bad-value", "weld"},
    {"{'defaults':null}", "bad-value", "defaults"},
    {"{'materials':[]}", "bad-value", "materials"},
    {"{'materials':{'':{}}}", "bad-value", "empty"},
    {"{'materials':{'mud':{'cost':0.5}}}", "bad-value", "cost"},
    {"{'materials':{'wall':{'solid':false}}}", "bad-value", "always solid"},
    {"{'rules':[{'make':'solid'}]}", "bad-value", "what it matches"},
    {"{'rules':[{'layer':'a'}]}", "bad-value", "does nothing"},
    {"{'rules':[{'layer':'','make':'solid'}]}", "bad-value", "empty"},
    {"{'rules':[{'layer':'a','value':1,'make':'solid'}]}", "bad-value", "which property"},
    {"{'rules':[{'tile':1.5,'make':'solid'}]}", "bad-value", "tile"},
    {"{'rules':[{'tile':'1,2','make':'solid'}]}", "bad-value", "not a tile id"},
    {"{'rules':[{'tile':[],'make':'solid'}]}", "bad-value", "empty"},
    {"{'rules':[{'tile':1,'make':'solid','needs':'k'}]}", "bad-value", "means nothing"},
    {"{'rules':[{'tile':1,'make':'empty','material':'wall'}]}", "bad-value", "means nothing"},
    {"{'rules':[{'tile':1,'polygon':[[0,0],[1,1]]}]}", "bad-value", "no area"},
    {"{'painted':{'palette':[{'color':'red','material':'a'}]}}", "bad-value", "not a colour"},
    {"{'painted':{'palette':[{'color':'#ff0000'}]}}", "bad-value", "one of"},
    {"{'agents':{'a':{'height':2}}}", "bad-value", "ground agent"},
    {"{'checks':{'severity':{'unused-rule':'of'}}}", "bad-value", "Did you mean \"off\""},
    {"{'budgets':{'bytes':0}}", "bad-value", "bytes"},
    {"{'exclude':'old'}", "bad-value", "exclude"},
    {"{'checks':{'severity':{'unused-rules':'off'}}}", "unknown-key", "did you mean \"unused-rule\""},
    {"{'rules':[{'tile':'9-7','make':'solid'}]}", "bad-value", "rising range"},
    {"{'rules':[{'tile':1,'polygon':[[0,0],[1,1],[2,2]]}]}", "bad-value", "no area"},
    {"{'painted':{'palette':[{'color':'#ff0000','make':'goal'},{'color':'#FF0000','make':'empty'}]}}", "bad-value",
     "already has"},
    {"{'weld':1,}", "syntax", ""},
};

START_TEST(a_fault_is_refused_with_its_place)
{
    const cubby_cook_result *result = load(faults[_i][0], NULL);
    const cubby_diagnostic *diagnostic = expect_diagnostic(result, faults[_i][1]);
    ck_assert_int_eq(result->status, CUBBY_COOK_BAD_CONTENT);
    assert_contains(test_format("%s %s", diagnostic->message, diagnostic->remedy), faults[_i][2]);
    assert_contains(diagnostic->place.file, "cubby.json");
    ck_assert_uint_eq(diagnostic->place.line, 1);
}
END_TEST

START_TEST(the_schema_agrees_with_the_reader)
{
    if (run_shell(NULL, "/usr/bin/python3 -c 'import jsonschema'").status != 0) {
        fputs("python3-jsonschema is not installed, so the schema was not tested\n", stderr);
        return;
    }
    const char *files = full_settings;
    const char *expected = "True\n";
    for (size_t i = 0; i < COOK_LENGTH(faults) - BEYOND_THE_SCHEMA; i++) {
        files = test_format("%s\n%s", files, faults[i][0]);
        expected = test_format("%sFalse\n", expected);
    }
    write_text("validate.py", "import json, jsonschema, sys\n"
                              "schema = json.load(open(sys.argv[1]))\n"
                              "jsonschema.Draft202012Validator.check_schema(schema)\n"
                              "for line in open(sys.argv[2]):\n"
                              "    print(jsonschema.Draft202012Validator(schema).is_valid(json.loads(line)))\n");
    const command_result result =
        run_shell(NULL, "/usr/bin/python3 validate.py '%s' '%s'", project_path("formats/schemas/cubby.schema.json"),
                  write_quoted("files", files));
    ck_assert_str_eq(result.output, expected);
}
END_TEST

START_TEST(a_level_has_at_most_64_materials)
{
    const char *materials = "'wall':{}";
    for (int i = 1; i < 64; i++) {
        materials = test_format("%s,'m%d':{}", materials, i);
    }
    ck_assert_int_eq(load(test_format("{'materials':{%s}}", materials), NULL)->status, CUBBY_COOK_OK);
    expect_diagnostic(load(test_format("{'materials':{%s,'more':{}}}", materials), NULL), "bad-value");
}
END_TEST

static void report_all_unused(cook_context *cook, const cook_settings *settings)
{
    for (size_t i = 0; i < settings->rules.count; i++) {
        cook_report_unused_rule(cook, &settings->rules.items[i], "levels/a.tmj");
    }
}

START_TEST(likely_slips_are_warnings)
{
    const cubby_cook_result *result = load("{'materials':{'water':{'solid':false}},'rules':[\n"
                                           "{'layer':'x','material':'watr','optional':true},\n"
                                           "{'layer':'x','material':'iron','map':'b.tmj'},\n"
                                           "{'layer':'x','make':'solid','map':'A.*'}]}",
                                           report_all_unused);
    ck_assert(result->status == CUBBY_COOK_OK && result->diagnostic_count == 2);
    assert_contains(expect_diagnostic(result, "undeclared-material")->message, "did you mean \"water\"");
    ck_assert_uint_eq(expect_diagnostic(result, "unused-rule")->place.line, 4);
}
END_TEST

static void expect_weld_of_two(cook_context *cook, const cook_settings *settings)
{
    (void)cook;
    ck_assert(settings->weld == 2 && !settings->closed_border);
}

START_TEST(the_named_or_the_nearest_file_is_the_only_one)
{
    void (*examine)(cook_context *, const cook_settings *) = expect_weld_of_two;
    write_quoted("levels/cubby.json", "{'weld':2}");
    ck_assert_int_eq(load("{'weld':1,'closed_border':true}", examine)->status, CUBBY_COOK_OK);
    write_quoted("levels/cubby.json", "{'weld':3}");
    cubby_cook_options options = {.settings_path = write_quoted("other.json", "{'weld':2}")};
    ck_assert_int_eq(keep_result(cook_run(&options, load_scratch_settings, &examine))->status, CUBBY_COOK_OK);
    options.settings_path = scratch_path("missing.json");
    ck_assert_int_eq(keep_result(cook_run(&options, load_scratch_settings, &examine))->status, CUBBY_COOK_BAD_FILE);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_key_is_read, 0, 3);
    tcase_add_loop_test(tests, a_fault_is_refused_with_its_place, 0, COOK_LENGTH(faults));
    tcase_add_test(tests, the_schema_agrees_with_the_reader);
    tcase_add_test(tests, a_level_has_at_most_64_materials);
    tcase_add_test(tests, likely_slips_are_warnings);
    tcase_add_test(tests, the_named_or_the_nearest_file_is_the_only_one);
}
