// Warps, worlds, softlocks and skipped files, each in a small game, with what `cubby check` says of it.
#include "cubby/inspect.h"
#include "tests/support/small_maps.h"

#define ROOM "#########|#.......#|#########|"
#define START "#########|#S......#|#########|"
#define END "#########|#......G#|#########|"
#define HALL "#########|#S.....G#|#########|"
#define SHAFT "#####|#...#|#.#.#|#...#|#SG.#|#####|"
#define GAME "{'start':'a.tmj'}"
#define WARP(id, left, to) SMALL_POINT(id, "", "", left, 24, SMALL_PROPERTY("warp", to))
#define SPOT(id, name, left) SMALL_POINT(id, name, "", left, 24, "")
#define KEY(id, left, top, key) SMALL_POINT(id, key, "", left, top, SMALL_PROPERTY("key", key))
#define DOOR(id, left, top, key)                                                                                       \
    SMALL_BOX(id, "", left, top, 16, 16, SMALL_PROPERTY("gate", "door") "," SMALL_PROPERTY("needs", key))
#define LEDGE(id, left, top, wide) SMALL_BOX(id, "solid", left, top, wide, 4, SMALL_PROPERTY("oneway", "true"))
#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
#define MASK(names) "{'agents':{'boat':{'mask':[" names "]}}}"
#define POOL(material) SMALL_BOX(3, "solid", 64, 0, 16, 8, SMALL_PROPERTY("material", material))
#define SIDE_BY_SIDE "{'type':'world','maps':[{'fileName':'a.tmj','x':0,'y':0},{'fileName':'b.tmj','x':48,'y':16}]}"

typedef struct example {
    const char *settings;
    const char *maps[2][2]; // the rows and objects of a.tmj and b.tmj
    const char *expected;   // part of the text output
    int errors;
    int warnings;
    const char *other[2]; // the name and text of one more file
    const char *operand;  // NULL for the folder
} example;

static const example examples[] = {
    {GAME,
     {{HALL, WARP(3, 40, "b.tmj#in") "," DOOR(4, 80, 16, "k")},
      {ROOM, SPOT(3, "in", 24) "," KEY(4, 40, 24, "k") "," WARP(5, 56, "a.tmj")}},
     "game from a.tmj: a point reaches 2 of 2 levels and 1 of 1 goal and 1 of 1 key\n",
     0,
     0},
    {GAME,
     {{HALL, WARP(3, 40, "b.tmj#3") "," DOOR(4, 80, 16, "k")},
      {ROOM, SPOT(3, "in", 24) "," KEY(4, 40, 24, "k") "," WARP(5, 56, "a.tmj")}},
     "1 other level played, but not reported on\n1 level",
     0,
     0,
     .operand = "a.tmj"},
    {GAME,
     {{HALL, WARP(3, 40, "b.tmj#in") "," DOOR(4, 80, 16, "k")}, {ROOM, SPOT(3, "in", 24) "," KEY(4, 40, 24, "k")}},
     "the keys for its gates can be had, but there is no way back with them [unreachable]",
     1,
     0},
    {GAME,
     {{START, WARP(3, 40, "bb.tmj")}, {ROOM, ""}},
     "leads to bb.tmj, which does not exist; did you mean b.tmj? [warp-missing]",
     1,
     1},
    {GAME,
     {{START, WARP(3, 40, "b.tmj")}, {ROOM, ""}},
     "the spawn in b.tmj, which has no such object [warp-missing]",
     1,
     1},
    {GAME,
     {{START, WARP(3, 40, "b.tmj#in")}, {END, SPOT(3, "in", 8)}},
     "a.tmj:3:1: error: layer \"things\", object 3, at 40,24: warp (object 3) leads to object \"in\" in b.tmj, which "
     "is inside a solid [warp-in-solid]",
     2,
     1},
    {GAME,
     {{START, WARP(3, 40, "b.tmj#in")}, {ROOM, SPOT(3, "in", 800)}},
     "which is outside the level [warp-in-solid]",
     1,
     1},
    {"{'start':'a.tmj','agents':{'ogre':{'radius':10}}}",
     {{"####|#..#|#S.#|####|", WARP(3, 40, "b.tmj#in")}, {ROOM, SPOT(3, "in", 40)}},
     "leads to 40,24 in b.tmj, which has no room for agent \"ogre\" [warp-in-solid]",
     1,
     1},
    {GAME,
     {{HALL, ""}, {ROOM, ""}},
     "b.tmj: warning: the level cannot be reached from the start: no warp or border leads to it",
     0,
     1},
    {"{'start':'c.tmj'}", {{HALL, ""}}, "cubby.json:1:2: error: the game starts in c.tmj, which does not exist", 1, 0},
    {GAME,
     {{START, WARP(3, 40, "c.tmj")}, {END, ""}},
     "was not shown to be reachable: a level of the game could not be cooked [unproved]",
     1,
     2,
     {"c.tmj", "{"}},
    {GAME,
     {{START, WARP(3, 40, "c.cubs.json")}},
     "2 of 2 levels and 1 of 1 goal",
     0,
     0,
     {"c.cubs.json", "{'format':'cubs','version':1,'steps':[{'box':'a','size':[4,4,4]}],'objects':[{'class':'spawn','"
                     "position':[0,0,0]},{'class':'goal','position':[1,1,1]}]}"}},

    // A door that is drawn on a wall is touched from outside, but one under a gate stays shut.
    {GAME,
     {{START, SMALL_BOX(3, "", 128, 16, 16, 16, SMALL_PROPERTY("warp", "b.tmj"))}, {HALL, ""}},
     "2 of 2 levels",
     0,
     0},
    {GAME,
     {{START, SMALL_BOX(3, "", 112, 16, 16, 16, SMALL_PROPERTY("warp", "b.tmj")) "," DOOR(4, 112, 16, "k")},
      {HALL, KEY(3, 40, 24, "k")}},
     "no way in can be taken, such as warp (object 3) in a.tmj",
     2,
     1},

    {"{'start':'a.tmj','warps':[{'class':'door','level':'{to}.tmj','object':'{at}'}]}",
     {{START, SMALL_POINT(3, "", "Door", 40, 24, SMALL_PROPERTY("to", "b") "," SMALL_PROPERTY("at", "in"))},
      {END, SPOT(3, "in", 24)}},
     "2 of 2 levels",
     0,
     0},
    {"{'start':'a.tmj','warps':[{'pattern':'to (?<map>.) (?<x>.+) (?<y>.+)','level':'{map}.tmj'}]}",
     {{START, SPOT(3, "to b 8.5 24", 40)}, {ROOM, ""}},
     "leads to 8.5,24 in b.tmj, which is inside a solid",
     1,
     1},
    {"{'warps':[{'pattern':'to (?<level>.) (?<column>.+) (?<row>.+)'}]}",
     {{START, SPOT(3, "to b x 2", 40)}},
     "warps[0] reads \"x\" as where the warp arrives",
     1,
     0},
    {"{'warps':[{'level':'{map'}]}", {{START, ""}}, "its braces do not pair up", 1, 0},
    {"{'warps':[{'level':'{map}','x':'{x}'}]}", {{START, ""}}, "only part of a place", 1, 0},

    {GAME,
     {{"###|#S#|#..|###|", ""}, {"###|.G#|###|", ""}},
     "2 of 2 levels and 1 of 1 goal",
     0,
     0,
     {"w.world", SIDE_BY_SIDE}},
    {GAME,
     {{"###|#S.|#.#|###|", ""}, {"###|.G#|###|", ""}},
     "such as the border with a.tmj",
     1,
     1,
     {"w.world", SIDE_BY_SIDE}},
    {GAME, {{START, ""}}, "w.world:1:", 1, 0, {"w.world", "{'type':'world','maps':[{}]}"}},
    {"{}",
     {{"###|#S#|###|", SMALL_POINT(3, "", "", 24, 24, SMALL_PROPERTY("link", "b.tmj#exit"))}, {"###|#G#|###|", ""}},
     "reaches 1 of 1 goal",
     0,
     0,
     {"w.world", SIDE_BY_SIDE},
     "w.world"},
    {GAME,
     {{"###|#S#|###|", SMALL_POINT(3, "", "", 24, 24, SMALL_PROPERTY("link", "b.tmj#exit"))}, {"###|#G#|###|", ""}},
     "2 of 2 levels",
     0,
     0,
     {"w.world", SIDE_BY_SIDE}},
    {"{'start':'w.world'}",
     {{"###|#S#|###|", WARP(3, 24, "b.tmj#exit")}, {"###|#G#|###|", ""}},
     "1 of 1 goal and 1 of 1 warp",
     0,
     0,
     {"w.world", SIDE_BY_SIDE},
     "w.world"},

    {"{}", {{SHAFT, LEDGE(3, 16, 32, 16)}}, "0 warnings", 0, 0},
    {"{}",
     {{SHAFT, LEDGE(3, 16, 32, 16) "," LEDGE(4, 48, 32, 16)}},
     "a player who gets here is stranded: there is no way back, and no goal can be reached [softlock]",
     0,
     1},
    {"{}",
     {{SHAFT, LEDGE(3, 16, 32, 16) "," DOOR(4, 48, 32, "k") "," KEY(5, 56, 72, "k")}},
     "who gets here without the key \"k\" is stranded",
     0,
     1},
    {"{}", {{SHAFT, LEDGE(3, 16, 32, 16) "," DOOR(4, 48, 32, "k") "," KEY(5, 40, 24, "k")}}, "0 warnings", 0, 0},
    {GAME,
     {{START, WARP(3, 40, "b.tmj")}, {START, ""}},
     "a player who takes warp (object 3) is stranded: there is no way back to the start",
     0,
     1},

    {"{'agents':{'ant':{},'ogre':{'radius':9}}}",
     {{"#####|#..##|#S..#|#####|", SMALL_POINT(3, "", "goal", 56, 40, SMALL_PROPERTY("agent", "ant, bee"))}},
     "`agent` names \"bee\", which is not an agent",
     0,
     1},
    {"{'agents':{'a':{'drop':true}}}", {{"###|#S#|#.#|#G#|###|", LEDGE(3, 16, 32, 16)}}, "1 of 1 goal", 0, 0},
    {"{'agents':{'man':{'kind':'ground'}}}", {{HALL, ""}}, "[agent-mismatch]", 1, 0},
    {"{}",
     {{END, SPOT(3, "Player\\u0027s House Sign", 8) "," SPOT(4, "enemySpawn", 8)}},
     "reachability not checked: no spawn",
     0,
     0},
    {"{}", {{END, SPOT(3, "player_start_point 2", 24)}}, "reaches 1 of 1 goal", 0, 0},
    {"{'rules':[{'id':[4,'7-9'],'make':'solid'}]}",
     {{HALL, SMALL_BOX(3, "", 16, 16, 16, 16, "") "," SMALL_BOX(8, "", 64, 16, 16, 16, "")}},
     "walled off",
     1,
     1},

    {"{}",
     {{HALL, ""}},
     "c.json: warning: the file is empty, and so was not checked [empty-file]",
     0,
     1,
     {"c.json", "\n"}},
    {"{}",
     {{HALL, ""}},
     "skipped c.obj: an OBJ or glTF file is a level only if `sources` lists it\n",
     0,
     0,
     {"c.obj", TRIANGLE}},
    {"{}", {{HALL, ""}}, "c.obj:1: error: ", 1, 0, {"c.obj", "f 1"}},
    {"{}", {{HALL, ""}}, "c.obj:1: error: ", 1, 0, {"c.obj", "o room\n" TRIANGLE "o spawn\nv 0 0 0\n"}},
    {"{}", {{HALL, ""}}, "cut short", 1, 0, {"c.gltf", "{'asset': {'version': '2.0'}, 'nod"}},
    {"{}", {{HALL, ""}}, "skipped c.gltf", 0, 0, {"c.gltf", "{'asset': {'version': '2.0'}}"}},
    {"{'exclude':['*.obj']}", {{HALL, ""}}, "skipped c.obj", 0, 0, {"c.obj", "f 1"}},

    // An agent's material that no level has may be misspelt, unless there is nothing that it could have meant.
    {MASK("'wal'"), {{HALL, ""}}, "no level has as a material; did you mean \"wall\"? [unknown-material]", 1, 1},
    {MASK("'rock'"), {{HALL, ""}}, "`mask` of agent \"boat\" names \"rock\"", 1, 0},
    {MASK("'wall','lvaa'"), {{HALL, POOL("lava")}}, "[unknown-material]", 1, 0},
    {MASK("'wall','lava'"), {{HALL, ""}}, "1 level", 0, 0},
    {MASK("'wall','lava'"), {{HALL, POOL("mud")}, {HALL, POOL("lava")}}, "2 levels", 0, 0},
    {MASK("'wall','lava'"), {{HALL, POOL("mud")}, {HALL, POOL("lava")}}, "1 level", 0, 0, {0}, "a.tmj"},
    {"{'materials':{'lava':{}},'agents':{'boat':{'mask':['wall','lava']}}}", {{HALL, POOL("mud")}}, "1 level", 0, 0},

    {"{'exclude':['b.*']}", {{HALL, ""}, {ROOM, ""}}, "skipped b.tmj: `exclude` lists it\n", 0, 0},
    {"{}",
     {{HALL, ""}},
     "c.json: error: this is a Git LFS pointer",
     1,
     0,
     {"c.json", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"}},
    {"{}", {{HALL, ""}}, "[lfs-pointer]", 1, 0, {"c.cubby", "version https://git-lfs.github.com/spec/v1\n"}, "c.cubby"},
};

static void write_example(const example *given)
{
    write_quoted("cubby.json", given->settings);
    for (int i = 0; i < 2 && given->maps[i][0] != NULL; i++) {
        write_small_map(i == 0 ? "a.tmj" : "b.tmj", given->maps[i][0], given->maps[i][1]);
    }
    if (given->other[0] != NULL) {
        write_quoted(given->other[0], given->other[1]);
    }
}

START_TEST(a_small_game_gives_its_finding)
{
    const example *given = &examples[_i];
    write_example(given);
    const command_result result =
        run_cubby(NULL, "check %s --report report", given->operand != NULL ? given->operand : ".");
    assert_contains(result.output, given->expected);
    assert_contains(result.output, test_format(": %d error%s, %d warning", given->errors, given->errors == 1 ? "" : "s",
                                               given->warnings));
    ck_assert_int_eq(result.status, given->errors > 0);
}
END_TEST

START_TEST(a_game_follows_warps_from_the_blob)
{
    write_example(&examples[0]);
    const cubby_level *from = cook_and_open(scratch_path("a.tmj"));
    cubby_warp warp;
    ck_assert_uint_eq(cubby_find_warp(from, cubby_find_object_by_id(from, 4)), CUBBY_NONE);
    ck_assert(cubby_get_warp(from, cubby_find_warp(from, cubby_find_object_by_id(from, 3)), &warp));
    ck_assert(strcmp(warp.level, "b.tmj") == 0 && strcmp(warp.target, "in") == 0 && !cubby_get_warp(from, 1, &warp));
    cubby_vec3 point;
    ck_assert(cubby_find_arrival(cook_and_open(scratch_path(warp.level)), CUBBY_NONE, &warp, &point));
    ck_assert(point.x == 24 && point.y == 24 && !cubby_find_arrival(from, CUBBY_NONE, &warp, &point));
}
END_TEST

START_TEST(the_reports_hold_the_map_of_the_game)
{
    write_example(&examples[5]);
    const cJSON *game = find_value(parse_output(run_cubby(NULL, "check . --format json --report r").output), "games/0");
    ck_assert_str_eq(text_at(game, "levels/1/file"), "b.tmj");
    ck_assert(cJSON_IsFalse(find_value(game, "levels/1/reached")) && cJSON_IsTrue(find_value(game, "ways/0/broken")));
    const char *page = read_bytes(scratch_path("r/index.html"), NULL);
    assert_contains(page, "<a class=\"error cut\" href=\"#level-2\"><title>b.tmj</title>");
    ck_assert(strstr(page, "<path class=\"broken\"") != NULL &&
              strstr(page, "<path class=\"broken\"") < strstr(page, "<table>"));
}
END_TEST

// A walker can drop from the gallery into the hall, but cannot climb back to the gate.
START_TEST(a_walker_is_stranded_by_a_drop)
{
    static const char *const expected[] = {"there is no way back, and no goal can be reached [softlock]",
                                           "there is no way back with them [unreachable]"};
    write_quoted("cubby.json",
                 "{'agents':{'man':{'kind':'ground','radius':0.4,'step':0.4,'height':1,'drop_height':5}}}");
    write_quoted(
        "a.cubs.json",
        test_format("{'format':'cubs','version':1,'steps':[{'box':'vault','from':[-4,4,0],'to':[0,8,4]},"
                    "{'box':'gallery','from':[0,4,0],'to':[4,8,4]},{'box':'hall','from':[4,0,0],'to':[8,8,4]},"
                    "{'mark':'gallery:-x','gate':'door','needs':'k'}],'objects':[{'class':'spawn','position':[2,5,2]},"
                    "{'class':'goal','position':[-2,5,2]},{'key':'k','position':[%s]}]}",
                    _i == 0 ? "1,5,1" : "6,1,2"));
    assert_contains(run_cubby(NULL, "check a.cubs.json").output, expected[_i]);
}
END_TEST

START_TEST(the_broken_warp_of_the_sample_is_caught)
{
    const command_result result = run_shell(NULL, "sh '%s' \"$CUBBY\" .", project_path("samples/many_maps/run"));
    ck_assert_int_eq(result.status, 0);
    assert_contains(result.output,
                    "reaches 5 of 5 levels and 1 of 1 goal and 1 of 1 key\n5 levels: 0 errors, 0 warnings");
    assert_contains(result.output, "leads to tile 3,2 in cellar.tmx, which is inside a solid [warp-in-solid]");
}
END_TEST

#define LDTK_LEVEL(name, left, entity)                                                                                 \
    "{'identifier':'" name "','iid':'" name "','uid':" #left ",'worldX':" #left ",'worldY':0,'pxWid':32,'pxHei':16,"   \
    "'layerInstances':[{'__identifier':'Things','__type':'Entities','__cWid':2,'__cHei':1,'__gridSize':16,"            \
    "'layerDefUid':9,'entityInstances':[{'__identifier':'" entity "','iid':'e" name                                    \
    "','defUid':5,'px':[8,0],'__pivot':[0,0],"                                                                         \
    "'width':16,'height':16,'fieldInstances':[]}]}]}"

START_TEST(the_levels_of_an_ldtk_project_are_joined)
{
    write_quoted("cubby.json", "{'start':'a.ldtk#One'}");
    write_quoted("a.ldtk",
                 "{'jsonVersion':'1.5.3','defaultGridSize':16,'worldLayout':'Free','defs':{'layers':[{'uid':9,'"
                 "identifier':'Things',"
                 "'__type':'Entities'}],'entities':[{'uid':5}],'tilesets':[]},'levels':[" LDTK_LEVEL(
                     "One", 32, "Spawn") "," LDTK_LEVEL("Two", 64, "Goal") "," LDTK_LEVEL("Far", 99, "Rock") "]}");
    assert_contains(run_cubby(NULL, "check .").output,
                    "game from a.ldtk#One: a point reaches 2 of 3 levels and 1 of 1 goal");
}
END_TEST

static bool count_cooks(void *count, const char *stage, float fraction)
{
    (void)fraction;
    *(int *)count += strcmp(stage, "levels") == 0;
    return true;
}

START_TEST(a_later_check_cooks_only_what_changed)
{
    write_example(&examples[0]);
    cubby_check_request request = {
        .levels = &(cubby_source){.path = scratch_path(".")}, .level_count = 1, .remember = true};
    cubby_inspection results[3] = {0};
    int calls[3] = {0};
    for (int i = 0; i < 3; i++) {
        if (i == 2) {
            write_small_map("b.tmj", ROOM, SPOT(3, "in", 8));
        }
        request.previous = i > 0 ? &results[i - 1] : NULL;
        results[i] =
            cubby_inspect_check(&request, &(cubby_cook_options){.progress = count_cooks, .progress_user = &calls[i]});
    }
    ck_assert_msg(calls[1] == 0 && calls[2] > 0 && calls[2] < calls[0], "%d %d %d", calls[0], calls[1], calls[2]);
    ck_assert_str_eq(results[0].text.data, results[1].text.data);
    cubby_inspection_free(&results[0]);
    cubby_inspection_free(&results[1]);
    assert_contains(results[2].text.data, "[warp-in-solid]");
    cubby_inspection_free(&results[2]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_small_game_gives_its_finding, 0, COOK_LENGTH(examples));
    tcase_add_test(tests, a_game_follows_warps_from_the_blob);
    tcase_add_test(tests, the_reports_hold_the_map_of_the_game);
    tcase_add_loop_test(tests, a_walker_is_stranded_by_a_drop, 0, 2);
    tcase_add_test(tests, the_broken_warp_of_the_sample_is_caught);
    tcase_add_test(tests, the_levels_of_an_ldtk_project_are_joined);
    tcase_add_test(tests, a_later_check_cooks_only_what_changed);
}
