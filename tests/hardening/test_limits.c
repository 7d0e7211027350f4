// The limits of docs/limits.md, tried on the command under `ulimit -v`. Past one, the refusal must come before the
// memory is spent. Within them, a lack of memory must be an error like any other.
#include "tests/support/small_maps.h"

#include <stdio.h>

enum {
    REFUSAL_MEGABYTES = 128,
};

// A sanitizer reserves terabytes, so under one the commands run without a limit.
static command_result run_within(int kilobytes, const char *input, const char *arguments)
{
    const char *limit = IS_SANITIZED ? "" : test_format("ulimit -v %d;", kilobytes);
    return run_shell(input, "%s exec \"$CUBBY\" %s 2>&1", limit, arguments);
}

typedef struct excess {
    const char *name;
    const char *words; // of the refusal
    const char *head;  // these three have ' for "
    const char *piece; // written `count` times, with its number for @, and that and one more for &
    int count;
    const char *tail;
} excess;

#define STEPS(steps) "{'format':'cubs','version':1,'steps':[" steps "]}"
#define ROOM "{'box':'room','size':[9,9,9]},"
#define WORLD "{\n'classname' 'worldspawn'\n"
#define FACE "( 0 0 @ ) ( 0 1 @ ) ( 1 0 @ ) stone 0 0 0 1 1\n"
#define GLTF "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],"
#define POINTS(count)                                                                                                  \
    "'accessors':[{'bufferView':0,'componentType':5126,'count':" #count ",'type':'VEC3'}],"                            \
    "'bufferViews':[{'buffer':0,'byteLength':12}],"                                                                    \
    "'buffers':[{'uri':'data:application/octet-stream;base64,AAAAAAAAAAAAAAAA','byteLength':12}],"
#define MESH "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
#define LDTK(side, grid)                                                                                               \
    "{'jsonVersion':'1.5.3','defaultGridSize':16,'defs':{'layers':[{'uid':2,'__type':'IntGrid','identifier':'Walls',"  \
    "'gridSize':16,'intGridValues':[]}],'tilesets':[{'uid':1,'identifier':'Art','pxWid':64,'pxHei':64,"                \
    "'tileGridSize':16}]},'levels':[{'identifier':'One','pxWid':" #side ",'pxHei':" #side ",'layerInstances':["        \
    "{'__identifier':'Walls','__type':'IntGrid','layerDefUid':2,'__gridSize':" #grid ",'__cWid':" #side                \
    ",'__cHei':" #side ",'__tilesetDefUid':1,"
#define OBJECTS                                                                                                        \
    "{'type':'map','orientation':'orthogonal','width':9,'height':9,'tilewidth':16,'tileheight':16,"                    \
    "'layers':[{'type':'objectgroup','name':'collision','objects':["

static const excess excesses[] = {
    {"a.cubs.json", "more than 4194304 cubs", STEPS(ROOM "{'copy':'room','by':[0.1,0,0],'count':4194304}")},
    {"a.cubs.json", "33554432 corners", STEPS(ROOM "{'copy':'room','by':[0.1,0,0],'count':1400000}")},
    {"a.cubs.json", "524288 faces to carve",
     STEPS("{'rock':'stone','radius':1,'detail':4},{'copy':'stone','by':[3,0,0],'count':2000}")},
    {"a.cubs.json", "too many pieces", STEPS(ROOM "{'copy':'room','turn':0.01,'count':800,'carve':true}")},
    {"a.cubs.json", "from 0 to 4", STEPS("{'rock':'stone','radius':1,'detail':5}")},
    {"a.cubs.json", "from 1 to 4096",
     STEPS("{'stairs':'flight','from':[0,0,0],'to':[9,9,0],'width':1,'height':2,'steps':4097}")},
    {"a.map", "more than 1024 keys", WORLD, "'key@' 'value'\n", 1024, "}\n"},
    {"a.map", "the limit is 1024", WORLD "{\n", FACE, 1025, "}\n}\n"},
    {"a.map", "255", WORLD "{\npatchDef2\n{\nstone\n( 257 257 0 0 0 )\n(\n)\n}\n}\n}\n"},
    {"a.map", "more than 4096 doors", WORLD "}\n",
     "{\n'classname' 'trigger_changelevel'\n{\n"
     "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) t 0 0 0 1 1\n( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) t 0 0 0 1 1\n"
     "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) t 0 0 0 1 1\n( 9 0 0 ) ( 0 0 9 ) ( 0 9 0 ) t 0 0 0 1 1\n}\n}\n",
     4097, ""},
    {"a.gltf", "more than 33554432 numbers", GLTF POINTS(11184811) MESH "'nodes':[{'mesh':0}]}"},
    {"a.gltf", "nested more than 256 deep", GLTF "'nodes':[", "{'children':[&]},", 257, "{}]}"},
    {"a.ldtk", "limit of 268435456 cells", LDTK(16385, 1) "'intGrid':[]}]}]}"},
    {"a.ldtk", "more than 256 tiles", LDTK(1, 16) "'intGridCsv':[0],'autoLayerTiles':[", "{'px':[0,0],'t':1,'f':0},",
     256, "{'px':[0,0],'t':1,'f':0}]}]}]}"},
    // 64 million crossings.
    {"a.tmj", "more than 33554432 points", OBJECTS,
     "{'x':@.25,'y':-1,'width':0.5,'height':4002},{'x':-1,'y':@.25,'width':4002,'height':0.5},", 4000, "{}]}]}"},
};

static void write_excess(const excess *given)
{
    FILE *file = fopen(scratch_path(given->name), "wb");
    ck_assert_ptr_nonnull(file);
    for (int index = -1; index <= given->count; index++) {
        const char *text = index < 0 ? given->head : (index < given->count ? given->piece : given->tail);
        for (; text != NULL && *text != '\0'; text++) {
            if (*text == '@' || *text == '&') {
                fprintf(file, "%d", index + (*text == '&'));
            } else {
                putc(*text == '\'' ? '"' : *text, file);
            }
        }
    }
    fclose(file);
}

static void expect_refusal_of(const char *name, const char *words)
{
    const command_result run = run_within(REFUSAL_MEGABYTES << 10, NULL, test_format("cook %s -o a.cubby", name));
    assert_contains(run.output, words);
    ck_assert_int_eq(run.status, 1);
}

START_TEST(a_source_past_a_limit_is_refused_in_little_memory)
{
    write_excess(&excesses[_i]);
    expect_refusal_of(excesses[_i].name, excesses[_i].words);
}
END_TEST

START_TEST(a_picture_past_the_limit_is_refused_by_its_header)
{
    static const char header[] =
        "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x40\x01\0\0\x40\0\x08\0\0\0\0\x63\x61\x24\x66\0\0\0\0IDAT";
    write_bytes("a.png", header, sizeof header - 1);
    expect_refusal_of("a.png", "16385 by 16384 pixels");
}
END_TEST

START_TEST(a_pattern_that_would_match_for_ever_is_refused)
{
    write_quoted("cubby.json", "{'warps':[{'pattern':'^(?<level>(a|a?)+)+$'}]}");
    write_small_map("a.tmj", "S.|", SMALL_POINT(3, "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab", "", 8, 8, ""));
    expect_refusal_of("a.tmj", "takes too long to match");
}
END_TEST

START_TEST(a_query_past_its_limit_is_refused_and_the_next_is_answered)
{
    write_small_map("a.tmj", "####|#S.#|####|", "");
    const command_result run = run_shell(NULL, "{ yes 'member 24 24 1 0 radius=2' | head -n 4097;"
                                               "echo 'crowd seconds=9999'; echo 'visible 24 24'; } >lines");
    ck_assert_int_eq(run.status, 0);
    const char *answers = run_within(REFUSAL_MEGABYTES << 10, NULL, "query a.tmj <lines | tail -n 4").output;
    assert_contains(answers, "the crowd is full");
    assert_contains(answers, "seconds= is from 0");
    assert_contains(answers, "\"points\"");
}
END_TEST

// It would take days to cross the level, and is in the air for an hour at each jump.
START_TEST(a_platformer_with_endless_states_is_unproved_in_bounded_memory)
{
    write_quoted("cubby.json", "{'agents':{'snail':{'kind':'platformer','size':[0.5,0.5],'gravity':0.5,"
                               "'jump_speed':900,'run_speed':0.5,'tick_rate':1000,'air_jumps':100}}}");
    write_quoted("a.tmj", OBJECTS "{'id':1,'x':0,'y':999000,'width':1000000,'height':9}]},"
                                  "{'type':'objectgroup','name':'things','objects':["
                                  "{'id':2,'x':9,'y':998990,'point':true,'type':'spawn'},"
                                  "{'id':3,'x':999000,'y':9,'point':true,'type':'goal'}]}]}");
    const command_result run = run_within(1 << 20, NULL, "check a.tmj");
    assert_contains(run.output, "[unproved]");
    ck_assert_int_eq(run.status, 0);
}
END_TEST

// Each list ends in a comma.
static void write_strip(const char *name, const char *walls, const char *things)
{
    write_quoted(name, test_format("{'type':'map','orientation':'orthogonal','width':160,'height':4,'tilewidth':16,"
                                   "'tileheight':16,'layers':[{'type':'objectgroup','name':'collision','objects':["
                                   "%s{'x':0,'y':0,'width':1,'height':1}]},{'type':'objectgroup','name':'things',"
                                   "'objects':[%s{'type':'spawn','x':8,'y':8,'point':true}]}]}",
                                   walls, things));
}

// Rooms in pairs, each with a key, and one-way warps to both rooms of the next pair: 2^40 ways through. The last lead
// to a level whose goal needs every key.
static void write_game_of_forks(void)
{
    const char *walls = "";
    const char *rooms = "";
    const char *doors = "";
    for (int room = 0; room < 80; room++) {
        const int x = 32 * room;
        walls = test_format("%s{'x':%d,'y':0,'width':8,'height':64},", walls, x + 24);
        rooms =
            test_format("%s{'name':'r%d','x':%d,'y':16,'point':true,'properties':[" SMALL_PROPERTY("key", "k%d") "]},",
                        rooms, room, x + 12, room);
        for (int next = room / 2 * 2 + 2; next < room / 2 * 2 + 4; next++) {
            rooms = test_format("%s{'x':%d,'y':40,'point':true,'properties':[" SMALL_PROPERTY("warp", "%s") "]},",
                                rooms, x + 8 + next % 2 * 8, next < 80 ? test_format("#r%d", next) : "b.tmj");
        }
        doors = test_format("%s{'x':%d,'y':0,'width':4,'height':64,'properties':[" SMALL_PROPERTY(
                                "gate", "d%d") "," SMALL_PROPERTY("needs", "k%d") "]},",
                            doors, x + 20, room, room);
    }
    write_strip("game/a.tmj", walls, rooms);
    write_strip("game/b.tmj", "", test_format("%s{'type':'goal','x':2556,'y':8,'point':true},", doors));
    write_quoted("game/cubby.json", "{'start':'a.tmj'}");
}

START_TEST(a_game_with_too_many_ways_through_is_an_error_and_no_verdict)
{
    write_game_of_forks();
    const command_result run = run_within(REFUSAL_MEGABYTES << 10, NULL, "check -j 1 game");
    assert_contains(run.output, "a.tmj: error: the search over 80 keys passed its limit of 400000000 steps");
    assert_contains(run.output, "ran out of its budget [unproved]");
    ck_assert_ptr_null(strstr(run.output, "unreachable]"));
    ck_assert_int_eq(run.status, 1);
}
END_TEST

static const struct {
    const char *command;
    const char *path;
    const char *input;
} jobs[] = {
    {"check", "tests/fuzz/seeds/map/quake3.map"},
    {"check", "tests/fuzz/seeds/gltf/rocks.glb"},
    {"check", "tests/fuzz/seeds/ldtk/embedded"},
    {"check", "tests/fuzz/seeds/cubs.json/carved"},
    {"check -j 4", "samples/many_maps"},
    {"cook -o a.cubby", "samples/painted/cavern.png"},
    {"query", "tests/corpus/platformers/gap.tmj", "visible 24 24\nmember 24 24 1 0 radius=2\ncrowd\npath 9 9 200 9\n"},
    {"query", "samples/platformer/crag.tmj", "jump 32 310 200 278 agent=hero half=4,4\n"},
    {"query", "samples/levels/station.cubs.json", "path 1 1 1 9 1 9 radius=0.4\n"},
    {"view -o a.png", "samples/levels/station.cubs.json"},
    {"export --format gltf", "samples/levels/station.cubs.json"},
};

// Below this the system cannot even load the command.
static int find_least_kilobytes(void)
{
    int kilobytes = 2048;
    while (run_within(kilobytes, NULL, "--version").status != 0) {
        kilobytes += kilobytes / 16;
    }
    return kilobytes;
}

START_TEST(a_job_that_lacks_memory_says_so)
{
    const char *arguments = test_format("%s '%s'", jobs[_i].command, project_path(jobs[_i].path));
    const int least = find_least_kilobytes();
    int failures = 0;
    for (int spare = 0;; spare += 64 + spare / 2, failures++) {
        const command_result run = run_within(least + spare, jobs[_i].input, arguments);
        if (strstr(run.output, "out of memory") == NULL) {
            ck_assert_msg(run.status == 0, "with %d KB to spare, status %d: %.900s", spare, run.status, run.output);
            break;
        }
        ck_assert_int_eq(run.status, 1);
    }
    ck_assert(failures > 0 || IS_SANITIZED);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_source_past_a_limit_is_refused_in_little_memory, 0, COOK_LENGTH(excesses));
    tcase_add_test(tests, a_picture_past_the_limit_is_refused_by_its_header);
    tcase_add_test(tests, a_pattern_that_would_match_for_ever_is_refused);
    tcase_add_test(tests, a_query_past_its_limit_is_refused_and_the_next_is_answered);
    if (!IS_SANITIZED) {
        tcase_add_test(tests, a_game_with_too_many_ways_through_is_an_error_and_no_verdict);
        tcase_add_test(tests, a_platformer_with_endless_states_is_unproved_in_bounded_memory);
    }
    tcase_add_loop_test(tests, a_job_that_lacks_memory_says_so, 0, COOK_LENGTH(jobs));
}
