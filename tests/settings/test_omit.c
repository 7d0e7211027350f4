// The setting `omit`: what it leaves out is gone, and all else answers as before.
#include "tests/support/suite.h"
#include "tests/support/survey.h"

static const char *const names[] = {"unplaced_tiles", "tiles", "objects", "navigation", "colliders", "meshes"};
static const char *const sources[] = {"tests/compatibility/format1/vault.tmx",
                                      "tests/compatibility/format1/rooms.cubs.json"};

static const cubby_level *cook_omitting(const char *source, const char *list)
{
    const cubby_cook_options options = {.settings_path = write_quoted("omit.json", test_format("{'omit':[%s]}", list))};
    return open_result(keep_result(cubby_cook_file(source, &options)));
}

static survey survey_of(const cubby_level *level)
{
    survey state = {.level = level, .rounds = 40, .memory = test_allocate(16 << 20, 1), .memory_size = 16 << 20};
    survey_level(&state);
    return state;
}

START_TEST(queries_answer_as_before)
{
    const char *source = project_path(sources[_i % 2]);
    const cubby_level *level = cook_omitting(source, test_format("'%s'", names[_i / 2]));
    const survey whole = survey_of(cook_omitting(source, ""));
    const survey rest = survey_of(level);
    ck_assert_uint_eq(cubby_get_level_info(level).omitted, 1U << _i / 2);
    ck_assert(rest.digests[SURVEY_SWEEPS] == whole.digests[SURVEY_SWEEPS] ||
              rest.info.omitted == CUBBY_OMIT_NAVIGATION);
    ck_assert(rest.digests[SURVEY_RENDER] == whole.digests[SURVEY_RENDER]);
    ck_assert((rest.digests[SURVEY_PATHS] == whole.digests[SURVEY_PATHS]) ==
              (rest.info.omitted != CUBBY_OMIT_NAVIGATION));
}
END_TEST

START_TEST(what_is_omitted_is_gone_and_says_so)
{
    const char *all = "'tiles','objects','navigation','colliders','meshes'";
    const cubby_level *level = cook_omitting(project_path(sources[_i]), all);
    cubby_section_info section;
    for (uint32_t i = 0; cubby_get_section(level, i, &section); i++) {
        const char *name = section.name;
        ck_assert_msg(!strstr(name, "tile") && !strstr(name, "object") && !strstr(name, "nav") &&
                          !strstr(name, "path") && !section.compressed,
                      "%s is still there", name);
    }
    const size_t size = cubby_planner_size(level);
    cubby_planner *planner = cubby_planner_init(level, test_allocate(size, 1), size);
    const cubby_path path = _i == 0 ? cubby_find_path2(level, planner, &(cubby_trip2){0}, NULL, NULL, 0)
                                    : cubby_find_path3(level, planner, &(cubby_trip3){0}, NULL, NULL, 0);
    ck_assert_int_eq(path.status, CUBBY_ERROR_OMITTED);
    ck_assert(_i == 1 || cubby_get_collider_info(level).status == CUBBY_ERROR_OMITTED);
}
END_TEST

// Tile 1 is in a layer and turns into 2, tile 3 is an object's, and 4 is nowhere.
static const char *const props_map =
    "{'type':'map','orientation':'orthogonal','width':2,'height':1,'tilewidth':8,'tileheight':8,'layers':["
    "{'type':'tilelayer','name':'art','width':2,'height':1,'data':[2147483649,0]},"
    "{'type':'objectgroup','name':'things','objects':[{'id':1,'gid':3,'x':8,'y':8,'width':8,'height':8},"
    "{'id':2,'type':'spawn','point':true,'x':2,'y':2},{'id':3,'type':'goal','point':true,'x':6,'y':2}]}],"
    "'tilesets':[{'firstgid':1,'name':'props','columns':0,'tilecount':4,'tilewidth':8,'tileheight':8,'tiles':["
    "{'id':0,'image':'a.png','imagewidth':8,'imageheight':8,'animation':[{'tileid':1,'duration':9}]},"
    "{'id':1,'image':'b.png','imagewidth':8,'imageheight':8},{'id':2,'image':'c.png','imagewidth':8,'imageheight':8},"
    "{'id':3,'image':'d.png','imagewidth':8,'imageheight':8,'type':'unused'}]}]}";

START_TEST(only_tiles_that_are_never_shown_lose_their_records)
{
    const cubby_level *level = cook_omitting(write_quoted("props.tmj", props_map), "'unplaced_tiles'");
    const char *const images[] = {"a.png", "b.png", "c.png", ""};
    for (uint32_t id = 0; id < 4; id++) {
        cubby_tile_info info;
        ck_assert(cubby_get_tile_info(level, id + 1, &info));
        ck_assert_str_eq(info.image.path, images[id]);
    }
    cubby_tileset tileset;
    ck_assert(cubby_get_tileset(level, 0, &tileset) && tileset.tile_count == 4);
}
END_TEST

START_TEST(the_tools_see_a_source_whole_and_know_a_blob_that_is_not)
{
    write_quoted("props.tmj", props_map);
    write_quoted("cubby.json", "{'omit':['objects','navigation','colliders']}");
    ck_assert_int_eq(run_cubby(NULL, "cook props.tmj -o props.cubby").status, 0);
    size_t size = 0;
    read_bytes(scratch_path("props.cubby"), &size);
    write_quoted(
        "cubby.json",
        test_format(
            "{'omit':['objects','navigation','colliders'],'checks':{'require_goal':true},'budgets':{'bytes':%zu}}",
            size));
    ck_assert_int_eq(run_cubby(NULL, "check props.tmj").status, 0);
    ck_assert_int_eq(run_cubby(NULL, "export props.tmj").status, 0);
    ck_assert_int_eq(run_cubby(NULL, "diff props.cubby props.tmj").status, 0);
    assert_contains(run_shell(NULL, "$CUBBY check props.cubby 2>&1").output, "omitted-data");
    assert_contains(run_shell(NULL, "$CUBBY check props.cubby --source props.tmj 2>&1").output, "up to date");
    assert_contains(run_cubby(NULL, "export props.cubby").errors, "omit");
    write_quoted("cubby.json", "{'omit':['object']}");
    assert_contains(run_cubby(NULL, "cook props.tmj -o props.cubby").errors, "objects");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, queries_answer_as_before, 0, 2 * COOK_LENGTH(names));
    tcase_add_loop_test(tests, what_is_omitted_is_gone_and_says_so, 0, 2);
    tcase_add_test(tests, only_tiles_that_are_never_shown_lose_their_records);
    tcase_add_test(tests, the_tools_see_a_source_whole_and_know_a_blob_that_is_not);
}
