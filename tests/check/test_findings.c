// Each code of `cubby check`, from a small level that has the fault, with the place that it is reported at.
#include "cooker/library/build.h"
#include "tests/support/small_maps.h"

#define HALL "#########|#S.....G#|#########|"
#define WIDE_HALL "#########|#.......#|#S.....G#|#.......#|#########|"
#define FIELD "........|........|........|........|"
#define SOLID SMALL_PROPERTY("solid", "true")
#define DOOR(id, left, name, key)                                                                                      \
    SMALL_BOX(id, "", left, 16, 8, 16, SMALL_PROPERTY("gate", name) "," SMALL_PROPERTY("needs", key))
#define KEY(id, left, key) SMALL_POINT(id, key, "", left, 24, SMALL_PROPERTY("key", key))
#define POLYGON(id, points) "{'id':" #id ",'type':'solid','x':0,'y':0,'polygon':[" points "]}"
#define POLYLINE(id, points) "{'id':" #id ",'type':'solid','x':0,'y':0,'polyline':[" points "]}"
#define AT(x, y) "{'x':" #x ",'y':" #y "}"
#define ROOMS(steps, objects) "{'format':'cubs','version':1,'steps':[" steps "],'objects':[" objects "]}"
#define ROOM(name, from, to) "{'box':'" name "','from':[" from "],'to':[" to "]}"
#define WALKER "{'agents':{'man':{'kind':'ground','radius':0.4,'step':0.4,'height':1.8}}}"
#define ENDS(goal) "{'class':'spawn','position':[2,2,2]},{'class':'goal','position':[" goal "]}"

typedef struct example {
    const char *level; // rows of a small map, or a .cubs.json file
    const char *objects;
    const char *settings;
    const char *expected; // part of the text output
    int errors;
    int warnings;
} example;

static const example examples[] = {
    {HALL, "", NULL, "a.tmj: a point reaches 1 of 1 goal\n", 0, 0},
    {"###|#S#|###|", "", NULL, "a.tmj: reachability not checked: no goal\n", 0, 0},
    {"###|#S#|###|", "", "{'checks':{'require_goal':true}}",
     "a.tmj: error: reachability not checked: no goal [reachability-not-checked]", 1, 0},
    {"###|#G#|###|", "", "{'checks':{'sealed':true}}", "no spawn [reachability-not-checked]", 1, 0},

    {HALL, SMALL_POINT(3, "b", "Spawn", 8, 8, ""), "{'agents':{'a':{},'b':{}}}",
     "a.tmj:4:1: error: layer \"things\", object 3, at 8,8: spawn \"b\" is inside a solid [spawn-in-solid]", 1, 0},
    {HALL, SMALL_POINT(3, "b", "spawn", -9, 8, ""), NULL, "is outside the level [spawn-in-solid]", 1, 0},
    {"#.|", SMALL_POINT(3, "Player", "", 8, 8, ""), NULL, "warning: layer \"things\", object 3, at 8,8: the guessed", 0,
     1},
    {HALL, "", "{'agents':{'ogre':{'radius':9}}}", "has no room for agent \"ogre\" [spawn-in-solid]", 1, 0},
    {WIDE_HALL, SMALL_POINT(3, "feet", "spawn", 16, 64, ""), "{'agents':{'a':{'radius':6}}}", "reaches 1 of 1", 0, 0},

    {"#####|#S#G#|#####|", "", NULL,
     "object 2, at 56,24: goal \"exit\" cannot be reached from spawn \"start\": every way there is walled off", 1, 1},
    {"####|#S##|##G#|####|", "", NULL, "walled off [unreachable]", 1, 1},
    {HALL, SMALL_POINT(3, "b", "goal", 8, 8, ""), NULL, "it is inside a solid [unreachable]", 1, 0},
    {"#######|#S.G#.#|#######|", SMALL_POINT(3, "b", "spawn", 88, 24, ""), NULL,
     "object 3, at 88,24: goal \"exit\" cannot be reached from spawn \"b\"", 1, 0},
    {"#######|#S.#.G#|#######|",
     SMALL_POINT(3, "in", "", 40, 24, "{'name':'link','type':'object','value':4}") "," SMALL_POINT(4, "out", "", 72, 24,
                                                                                                   ""),
     NULL, "reaches 1 of 1 goal", 0, 0},
    {WIDE_HALL, SMALL_BOX(3, "", 64, 16, 8, 48, SOLID "," SMALL_PROPERTY("material", "bars")),
     "{'materials':{'bars':{}},'agents':{'ghost':{'mask':['wall']},'man':{}}}",
     "agent \"ghost\" reaches 1 of 1 goal; agent \"man\" reaches 0 of 1 goal", 1, 1},

    {HALL, KEY(3, 72, "b") "," KEY(4, 40, "a") "," DOOR(5, 48, "first", "a") "," DOOR(6, 96, "second", "b"), NULL,
     "reaches 1 of 1 goal and 2 of 2 keys", 0, 0},
    {HALL, KEY(3, 72, "a") "," DOOR(5, 48, "first", "a"), NULL,
     "object 3, at 72,24: key \"a\" cannot be reached from spawn \"start\": it is behind gate \"first\", which needs "
     "this",
     2, 0},
    {HALL, KEY(3, 40, "b") "," KEY(4, 110, "a") "," DOOR(5, 48, "first", "b") "," DOOR(6, 96, "second", "a"), NULL,
     "it is behind gate \"second\", whose key \"a\" cannot be had", 2, 0},
    {HALL, DOOR(5, 48, "first", "a"), NULL,
     "object 5, at 52,24: no object gives the key \"a\", which a gate needs [missing-key]", 1, 1},
    {HALL, DOOR(5, 48, "first", ""), NULL, "1 gate taken to open without a key", 0, 0},
    {HALL, DOOR(5, 48, "first", "") "," DOOR(6, 96, "first", ""), NULL, "object 6", 0, 1},

    {"#########|#.......#|#S......#|######.##|", "", "{'checks':{'sealed':true}}",
     "error: at 104,64: the level should be sealed, but a way leads from spawn \"start\" to the edge of the map [leak]",
     1, 0},
    {"#########|#.......#|#S......#|######.##|", "", "{'checks':{'sealed':true}}", "trail: 24,40 96,48 104,64\n", 1, 0},
    {HALL, "", "{'checks':{'sealed':true}}", "it is sealed", 0, 0},
    {"#######|#S#.#.#|#######|", "", NULL,
     "at 56,24: no spawn leads to this enclosed space (and 1 more like it) [pocket]", 0, 1},
    {"######|#..#.#|#S.###|######|", "", "{'agents':{'a':{'radius':9},'b':{'radius':12}}}", "0 warnings", 0, 0},
    {"######|#..#.#|#S.###|######|", "", "{'agents':{'a':{'radius':7},'b':{'radius':12}}}", "[pocket]", 0, 1},
    {"###..|#S#..|###..|", "", NULL, "0 warnings", 0, 0},
    {"#####|#S#.#|#####|", SMALL_POINT(3, "", "", 56, 24, SMALL_PROPERTY("cubby_mute", "pocket")), NULL, "1 muted", 0,
     0},

    {"#.......|........|", SMALL_BOX(3, "solid", 16.5, 0, 16, 16, ""), NULL, "object 3, at 16.25,", 0, 1},
    {FIELD, SMALL_BOX(3, "solid", 8, 8, 8, 8, "") "," SMALL_BOX(4, "solid", 16.5, 16.5, 8, 8, ""), NULL,
     "at 16.25,16.25: a gap of 0.71 px lies between two solids [hairline-gap]", 0, 1},
    {"........|........|########|", POLYLINE(3, AT(40, 4) "," AT(40, 31.5)), NULL, "at 40,31.75: a gap of 0.5 px", 0,
     1},
    {"#.......|........|", SMALL_BOX(3, "solid", 17, 0, 16, 16, ""), NULL, "0 warnings", 0, 0},
    {"#.......|........|", SMALL_BOX(3, "solid", 16.5, 0, 16, 16, ""), "{'weld':1}", "0 warnings", 0, 0},
    // A step, a thin plate, a sharp wedge and a ball on the floor are no gaps.
    {"........|........|########|",
     SMALL_BOX(3, "solid", 4, 31.5, 8, 1, "") "," SMALL_BOX(4, "solid", 4, 8, 20, 0.5, "") "," POLYGON(
         5, AT(30, 32) "," AT(70, 31.5) "," AT(
                70, 20)) ",{'id':6,'type':'solid','ellipse':true,'x':90,'y':8,'width':24,'height':24}",
     NULL, "0 warnings", 0, 0},
    {FIELD, POLYGON(3, AT(8, 8) "," AT(40, 40) "," AT(40, 8) "," AT(8, 40)), NULL, "[self-crossing-polygon]", 0, 1},
    {FIELD, "", NULL, "[nothing-solid]", 0, 1},
    {HALL, SMALL_POINT(3, "", "", 40, 24, "{'name':'target','type':'object','value':9}"), NULL, "[dangling-reference]",
     0, 1},

    {HALL, SMALL_POINT(3, "imp", "Enemy", 40, 24, SMALL_PROPERTY("speed", "1")),
     "{'checks':{'required_properties':{'enem*':['speed','health']}}}",
     "object 3, at 40,24: Enemy \"imp\" has no property \"health\" [missing-property]", 1, 0},
    {WIDE_HALL, SMALL_BOX(3, "solid", 64, 32, 8, 8, ""),
     "{'budgets':{'bytes':99,'cells':2,'colliders':4,'crossings':0.01}}",
     "a.tmj: error: the level has 5 colliders, and the budget is 4 [over-budget]", 4, 0},
    {HALL, "", "{'budgets':{'bytes':1000000,'cells':99,'colliders':4,'crossings':9}}", "0 errors", 0, 0},

    {"#####|#S#G#|#####|", "", "{'checks':{'severity':{'unreachable':'warning','pocket':'off'}}}", "1 muted", 0, 1},
    {FIELD, "", "{'checks':{'severity':{'nothing-solid':'error'}}}", "error:", 1, 0},
    {HALL,
     SMALL_POINT(3, "", "goal", 8, 8, SMALL_PROPERTY("cubby_mute", "leak, unreachable")) "," SMALL_POINT(4, "", "goal",
                                                                                                         8, 8, ""),
     NULL, "error: layer \"things\", object 4", 1, 0},
    {HALL, SMALL_POINT(3, "", "", 40, 24, SMALL_PROPERTY("cubby_mute", "leek")), NULL,
     "object 3, at 40,24: cubby_mute names \"leek\", which is not a code [unknown-mute]", 0, 1},
    {HALL, "{", "{'checks':{'severity':{'syntax':'off'}}}", "[syntax]", 1, 0},
    {HALL, "", "{'wled':1}", "cubby.json:1:", 1, 0},

    {ROOMS(ROOM("a", "0,0,0", "4,4,4") "," ROOM("b", "4,0,0", "8,4,4"), ENDS("6,2,2")), NULL, NULL, "reaches 1 of 1", 0,
     0},
    {ROOMS(ROOM("a", "0,0,0", "4,4,4") "," ROOM("b", "8,0,0", "12,4,4"), ENDS("10,2,2")), NULL, NULL,
     "cub 1, at 10,2,2: no spawn leads to this enclosed space [pocket]", 1, 1},
    {ROOMS(ROOM("a", "5,0,0", "9,4,4"), ENDS("6,2,2")), NULL, NULL, "at 2,2,2: spawn (object 1) is outside the level",
     1, 0},
    {ROOMS(ROOM("a", "0,0,0", "4,4,4") ",{'mark':'a:+y','sky':true}", ENDS("3,2,2")), NULL,
     "{'checks':{'sealed':true}}", "to the sky [leak]", 1, 0},
    {ROOMS(ROOM("a", "0,0,0", "4,4,4") "," ROOM("b", "4,1.5,0", "8,2.5,4") "," ROOM("c", "8,0,0", "12,4,4"),
           ENDS("10,2,2")),
     NULL, "{'agents':{'ship':{'radius':1}}}", "is 1 wide, and the agent needs 2 [unreachable]", 1, 0},
    {ROOMS(ROOM("a", "0,0,0", "4,6,4") "," ROOM("b", "4,3,0", "8,6,4"), ENDS("6,4,2")), NULL,
     "{'agents':{'man':{'kind':'ground','step':0.5,'height':2}}}", "too high a step [unreachable]", 1, 0},
    {ROOMS(ROOM("a", "0,0,0", "4,40,4"), ENDS("2,30,2")), NULL, WALKER, "too high above the floor", 1, 0},
    {ROOMS(ROOM("a", "0,0,0", "4,3,4") "," ROOM("duct", "4,0,0", "24,1,4"), ENDS("22,0.5,2")), NULL, WALKER,
     "too far from where the agent can stand", 1, 0},
    {ROOMS(ROOM("a", "0,0,0", "12,3,4") "," ROOM("pit", "4,-5,0", "8,0,4") ",{'mark':'pit:+y','gate':'trap'}",
           ENDS("10,1,2")),
     NULL, WALKER, "reaches 1 of 1 goal", 0, 0},
    {ROOMS(ROOM("a", "0,0,0", "12,3,4") "," ROOM("pit", "8,-9,0", "12,0,4"), ENDS("8.1,0.1,2")), NULL,
     "{'agents':{'ship':{'radius':0.4}}}", "reaches 1 of 1 goal", 0, 0},

    {HALL, "", "{'agents':{'a':{'mask':['walls']}}}", "did you mean \"wall\"? [undeclared-material]", 1, 1},
    {HALL, KEY(3, 40, "a") "," SMALL_BOX(4, "red", 48, 16, 8, 16, "") "," SMALL_BOX(5, "blue", 96, 16, 8, 16, ""),
     "{'rules':[{'class':'red','needs':'a'},{'class':'blue','needs':'b'}]}", "needs another key", 0, 1},
    {HALL, SMALL_BOX(3, "", 48, 16, 8, 16, SMALL_PROPERTY("needs", "a")), NULL, "is not a gate [doubtful-marking]", 0,
     1},
    {"#########|#S#....G#|#########|",
     SMALL_POINT(3, "b", "spawn", 56, 24, "") "," KEY(4, 110, "a") "," DOOR(5, 80, "door", "a"), NULL,
     "from spawn \"b\": it is behind gate \"door\"", 2, 0},
    {"###|#S#|#.#|#G#|###|", SMALL_BOX(3, "", 16, 36, 16, 4, SOLID "," SMALL_PROPERTY("oneway", "true")), NULL,
     "go down through a one-way platform", 1, 1},
};

START_TEST(a_small_level_gives_its_finding)
{
    const example *given = &examples[_i];
    const bool is_map = given->objects != NULL;
    if (is_map) {
        write_small_map("a.tmj", given->level, given->objects);
    } else {
        write_quoted("a.cubs.json", given->level);
    }
    if (given->settings != NULL) {
        write_quoted("cubby.json", given->settings);
    }
    const command_result result = run_cubby(NULL, "check %s", is_map ? "a.tmj" : "a.cubs.json");
    assert_contains(result.output, given->expected);
    assert_contains(result.output, test_format("1 level: %d error%s, %d warning", given->errors,
                                               given->errors == 1 ? "" : "s", given->warnings));
    ck_assert_int_eq(result.status, given->errors > 0);
}
END_TEST

// Three walls have two openings each. The widest way takes the wider of each pair, and its narrowest is the gap.
START_TEST(the_gap_is_the_narrowest_on_the_widest_way)
{
    cook_random random = {(uint64_t)_i};
    const char *walls = SMALL_POINT(3, "", "goal", 300, 64, "");
    double narrowest = 99;
    cook_vec2 middle = {0};
    for (int wall = 0; wall < 3; wall++) {
        const double x = 60 + 80 * wall;
        const double upper = 2 + 3 * cook_random_below(&random, 6) + wall;
        const double lower = 2.5 + 3 * cook_random_below(&random, 6) + wall;
        const double tops[] = {0, 24 + upper, 90 + lower};
        const double bottoms[] = {24, 90, 128};
        for (int part = 0; part < 3; part++) {
            walls = test_format("%s,{'id':%d,'type':'solid','x':%g,'y':%g,'width':4,'height':%g}", walls,
                                4 + 3 * wall + part, x, tops[part], bottoms[part] - tops[part]);
        }
        if (fmax(upper, lower) < narrowest) {
            narrowest = fmax(upper, lower);
            middle = (cook_vec2){x + 2, upper > lower ? 24 + upper / 2 : 90 + lower / 2};
        }
    }
    const char *row = "....................|";
    write_small_map("a.tmj", test_format("%s%s%s.S%s%s%s%s%s", row, row, row, row + 2, row, row, row, row), walls);
    write_quoted("cubby.json", "{'agents':{'ogre':{'radius':11}}}");
    const cJSON *found = find_value(parse_output(run_cubby(NULL, "check a.tmj --format json").output), "findings/0");
    ck_assert_str_eq(text_at(found, "code"), "unreachable");
    ck_assert_double_eq_tol(number_at(found, "gap/width"), narrowest, 0.02);
    ck_assert_double_eq_tol(number_at(found, "gap/position/0"), middle.x, 3.5);
    ck_assert_double_eq_tol(number_at(found, "gap/position/1"), middle.y, 0.5);
}
END_TEST

// Boxes stand in a row, with spaces of 0 to 2 px between them.
START_TEST(every_hairline_between_boxes_is_found_once)
{
    cook_random random = {(uint64_t)_i};
    const char *boxes = "";
    int expected = 0;
    double x = 4;
    for (int i = 0; i < 30; i++) {
        const double space = cook_random_below(&random, 9) / 4.0;
        expected += i > 0 && space > 0 && space < 1;
        boxes = test_format("%s,{'id':%d,'type':'solid','x':%g,'y':%u,'width':6,'height':%u}", boxes, i + 1, x + space,
                            4 + cook_random_below(&random, 8), 12 + cook_random_below(&random, 8));
        x += space + 6;
    }
    write_small_map("a.tmj", FIELD, boxes + 1);
    const cJSON *report = parse_output(run_cubby(NULL, "check a.tmj --format json").output);
    ck_assert_int_eq(number_at(report, "levels/0/warnings"), expected);
    ck_assert_int_eq(run_cubby(NULL, "check a.tmj --strict").status, 1);
}
END_TEST

START_TEST(a_cap_folds_warnings_and_never_errors)
{
    const char *objects = "";
    for (int i = 3; i < 73; i++) {
        objects = test_format("%s,{'id':%d,'name':'n%d','type':'imp','x':40,'y':24}", objects, i, i);
    }
    write_small_map("a.tmj", HALL, objects + 1);
    write_quoted("cubby.json", "{'checks':{'required_properties':{'imp':['health']}}}");
    ck_assert_int_eq(count_at(parse_output(run_cubby(NULL, "check . --format json").output), "findings"), 70);
    write_quoted("cubby.json",
                 "{'checks':{'required_properties':{'imp':['health']},'severity':{'missing-property':'warning'}}}");
    const cJSON *report = parse_output(run_cubby(NULL, "check . --format json").output);
    ck_assert_int_eq(count_at(report, "findings"), 51);
    ck_assert_int_eq(number_at(report, "levels/0/warnings"), 70);
}
END_TEST

START_TEST(a_blob_is_checked_for_damage_and_age)
{
    write_small_map("a.tmj", HALL, "");
    run_cubby(NULL, "cook a.tmj -o a.cubby --no-path-tables --compress all");
    const command_result fresh = run_cubby(NULL, "check a.cubby --source a.tmj");
    ck_assert_int_eq(fresh.status, 0);
    assert_contains(fresh.output, "a.cubby: up to date with a.tmj; a point reaches 1 of 1 goal");

    write_small_map("a.tmj", WIDE_HALL, "");
    const command_result stale = run_cubby(NULL, "check a.cubby --source a.tmj");
    ck_assert_int_eq(stale.status, 1);
    assert_contains(stale.output, "a.cubby: error: its content hash is");
    assert_contains(stale.output, "[stale-blob]");

    size_t size = 0;
    char *bytes = read_bytes(scratch_path("a.cubby"), &size);
    write_bytes("short.cubby", bytes, size / 2);
    bytes[80] ^= 1;
    write_bytes("flipped.bin", bytes, size);
    const cJSON *report = parse_output(run_cubby(NULL, "check short.cubby a.cubby flipped.bin --format json").output);
    ck_assert_int_eq(count_at(report, "findings"), 2);
    ck_assert_str_eq(text_at(report, "findings/0/code"), "damaged-blob");
    ck_assert_str_eq(text_at(report, "findings/1/file"), "flipped.bin");
    ck_assert_int_eq(run_cubby(NULL, "check absent.cubby a.cubby").status, 3);
}
END_TEST

// The importers refuse such a level sooner.
static void build_empty_volume(cook_context *cook, void *argument)
{
    (void)argument;
    source_level *level = cook_new_source(cook, "empty");
    level->dimensions = 3;
    cook_build_level(cook, level, cook_load_settings(cook, NULL));
}

START_TEST(the_cookers_rarer_diagnostics_are_findings_too)
{
    const char *objects = "";
    for (int i = 3; i < 68; i++) {
        objects = test_format("%s,\n{'id':%d,'x':40,'y':24,'properties':[{'name':'link','type':'object','value':2},"
                              "{'name':'link_kind','type':'string','value':'k%d'}]}",
                              objects, i, i);
    }
    write_small_map("links.tmj", HALL, objects + 2);
    write_quoted(
        "apart.cubs.json",
        "{'format':'cubs','version':1,'links':'explicit','vertices':[[0,0,0],[4,0,0],[0,4,0],[4,4,0],[0,0,4],[4,0,4],"
        "[0,4,4],[4,4,4],[8,0,0],[9,0,0],[8,4,0],[9,4,0],[8,0,4],[9,0,4],[8,4,4],[9,4,4]],'cubs':[\n"
        "{'corners':[0,1,2,3,4,5,6,7],'sides':{'+x':{'to':[1,'-x']}}},\n"
        "{'corners':[8,9,10,11,12,13,14,15],'sides':{'-x':{'to':[0,'+x']}}}]}");
    const command_result result = run_cubby(NULL, "check links.tmj apart.cubs.json absent.tmj --format json");
    ck_assert_int_eq(result.status, 3);
    const cJSON *findings = find_value(parse_output(result.output), "findings");
    static const char *const expected[][2] = {{"too-many-link-kinds", "links.tmj"},

                                              {"broken-link", "apart.cubs.json"},
                                              {"unreadable-file", "absent.tmj"}};
    for (size_t i = 0; i < COOK_LENGTH(expected); i++) {
        const cJSON *finding = cJSON_GetArrayItem(findings, (int)i);
        ck_assert_msg(strcmp(text_at(finding, "code"), expected[i][0]) == 0, "%.1500s", result.output);
        ck_assert_str_eq(text_at(finding, "file"), expected[i][1]);
    }
    ck_assert(number_at(findings, "0/object") == 67 && number_at(findings, "1/cub") == 0);

    expect_diagnostic(keep_result(cook_run(NULL, build_empty_volume, NULL)), "no-cubs");

    write_quoted("knot.cubs.json",
                 "{'format':'cubs','version':1,'cubs':[{'corners':[0,1,2,3,4,5,6,7]}],'vertices':[[-3,2,-1],"
                 "[6,2,1],[0,5,3],[6,2,-1],[-1,1,4],[7,1,4],[1,7,1],[4,2,6]]}");
    assert_contains(run_cubby(NULL, "export knot.cubs.json --format obj-volumes").errors,
                    "so its shape changes (and 1 more like it) [inexact-export]");

    const char *edit =
        "$CUBBY generate cave --size 16x16 --seed 1 -o cave.tmj && sed 's/\"1\"/\"2\"/' cave.tmj >edited.tmj";
    const command_result again = run_shell(NULL, "%s && $CUBBY generate --from edited.tmj", edit);
    assert_contains(again.errors, "edited.tmj:");
    assert_contains(again.errors, "[recipe-mismatch]");
}
END_TEST

START_TEST(the_manual_gives_every_code_and_its_severity)
{
    static const char *const severities[] = {"note", "warning", "error"};
    const char *manual = read_bytes(project_path("docs/codes.md"), NULL);
    const char *listing = run_cubby(NULL, "explain").output;
    for (size_t code = 0; code < COOK_CODE_COUNT; code++) {
        const cook_code_info *info = cook_describe_code((cook_code)code);
        assert_contains(listing, info->name);
        assert_contains(manual, test_format("| `%s` | %s |", info->name, severities[info->severity]));
    }
    assert_contains(run_cubby(NULL, "explain pocket").output, "pocket (by default, warning)\n\nFree space");
}
END_TEST

START_TEST(the_sample_is_broken_and_caught)
{
    const command_result result = run_shell(NULL, "sh '%s' \"$CUBBY\" .", project_path("samples/broken_level/run"));
    ck_assert_int_eq(result.status, 0);
    assert_contains(result.output, "1 level: 0 errors, 0 warnings");
    assert_contains(result.output, "is 10 px wide, and the agent needs 12 px");
    assert_contains(result.output, "which needs this very key");
    assert_contains(result.output, "became unreachable");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_small_level_gives_its_finding, 0, COOK_LENGTH(examples));
    tcase_add_loop_test(tests, the_gap_is_the_narrowest_on_the_widest_way, 0, 12);
    tcase_add_loop_test(tests, every_hairline_between_boxes_is_found_once, 0, 6);
    tcase_add_test(tests, a_cap_folds_warnings_and_never_errors);
    tcase_add_test(tests, a_blob_is_checked_for_damage_and_age);
    tcase_add_test(tests, the_cookers_rarer_diagnostics_are_findings_too);
    tcase_add_test(tests, the_manual_gives_every_code_and_its_severity);
    tcase_add_test(tests, the_sample_is_broken_and_caught);
}
