#include "tests/support/suite.h"

#include "cooker/source/settings/settings.h"
#include "cooker/source/solid/verdict.h"
#include "tests/settings/examples.h"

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
    const source_judge judge = cook_new_judge(cook, cook_new_source(cook, "levels/a.tmj"), settings, NULL, 0);
    cook_report_unused_rules(&judge);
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
    tcase_add_test(tests, a_level_has_at_most_64_materials);
    tcase_add_test(tests, likely_slips_are_warnings);
    tcase_add_test(tests, the_named_or_the_nearest_file_is_the_only_one);
}
