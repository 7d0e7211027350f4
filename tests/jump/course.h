// Platformer levels drawn as text, in tiles of 16 px, and random ones.
#ifndef CUBBY_TESTS_JUMP_COURSE_H
#define CUBBY_TESTS_JUMP_COURSE_H

#include "tests/support/small_maps.h"

#include "cubby/jump.h"
#include "cubby/prove.h"

#include <stdio.h>
#include <stdlib.h>

// Its jump rises 47.5 px, so that it gets onto 2 tiles and not onto 3.
#define HERO "'size':[10,14],'gravity':900,'jump_speed':300,'run_speed':100"

// Solid, two slopes, two steep slopes, a low step, a platform, spikes, a ladder and a spring.
static const char course_tiles[] = "#/\\()_-^HT";

static const char course_rules[] =
    "'defaults':false,'materials':{'spikes':{'solid':false},'ladder':{'solid':false},"
    "'spring':{'properties':{'launch':480}}},'checks':{'severity':{'unused-rule':'off','pocket':'off'}},'rules':["
    "{'tile':0,'make':'solid'},{'tile':1,'polygon':[[0,16],[16,0],[16,16]]},{'tile':2,'polygon':[[0,0],[16,16],[0,16]]}"
    ","
    "{'tile':3,'polygon':[[8,16],[16,0],[16,16]]},{'tile':4,'polygon':[[0,0],[8,16],[0,16]]},"
    "{'tile':5,'polygon':[[0,13],[16,13],[16,16],[0,16]]},{'tile':6,'make':'one_way'},"
    "{'tile':7,'make':'sensor','material':'spikes'},{'tile':8,'make':'sensor','material':'ladder'},"
    "{'tile':9,'make':'solid','material':'spring'},{'class':'door','make':'gate','needs':'gold'}]";

typedef struct course {
    const char *rows;
    const char *path;
    const cubby_level *level;
    cubby_platformer hero;
    cubby_scratch *scratch;
    cubby_vec2 start; // the middle of the tile S
    cubby_vec2 goal;  // and of G
} course;

// Rows end in |. `hero` holds the keys of the agent, and `objects` further Tiled objects; both have ' for ".
static inline course write_course(const char *rows, const char *hero, const char *objects)
{
    course made = {rows};
    const int width = (int)strcspn(rows, "|");
    char *data = test_allocate(4, strlen(rows));
    size_t used = 0;
    int count = 0;
    for (const char *at = rows; *at != '\0'; at++) {
        if (*at != '|') {
            const char *tile = strchr(course_tiles, *at);
            const int row = count / width;
            const cubby_vec2 middle = {(float)(count % width * 16 + 8), (float)(row * 16 + 8)};
            made.start = *at == 'S' ? middle : made.start;
            made.goal = *at == 'G' ? middle : made.goal;
            used +=
                sprintf(data + used, "%s%d", count++ > 0 ? "," : "", tile != NULL ? (int)(tile - course_tiles) + 1 : 0);
        }
    }
    write_quoted("cubby.json", test_format("{%s,'agents':{'hero':{'kind':'platformer','deadly':['spikes'],%s}}}",
                                           course_rules, hero));
    made.path = write_quoted(
        "course.tmj",
        test_format("{'type':'map','orientation':'orthogonal','width':%d,'height':%d,'tilewidth':16,'tileheight':16,"
                    "'tilesets':[{'firstgid':1,'name':'t','tilewidth':16,'tileheight':16,'tilecount':16,'columns':16}],"
                    "'layers':[{'type':'tilelayer','name':'tiles','width':%d,'height':%d,'data':[%s]},"
                    "{'type':'objectgroup','name':'things','objects':["
                    "{'id':1,'name':'start','type':'spawn','point':true,'x':%g,'y':%g},"
                    "{'id':2,'name':'exit','type':'goal','point':true,'x':%g,'y':%g}%s%s]}]}",
                    width, count / width, width, count / width, data, made.start.x, made.start.y, made.goal.x,
                    made.goal.y, objects[0] != '\0' ? "," : "", objects));
    return made;
}

static inline cubby_scratch *make_scratch(const cubby_level *level)
{
    const size_t size = cubby_scratch_size(level);
    return cubby_scratch_init(level, test_allocate(size, 1), size);
}

static inline cubby_gates *make_gates(const cubby_level *level)
{
    const size_t size = cubby_gates_size(level);
    return cubby_gates_init(level, test_allocate(size, 1), size);
}

static inline course cook_course(const char *rows, const char *hero, const char *objects)
{
    course made = write_course(rows, hero, objects);
    made.level = open_result(keep_result(cubby_cook_file(made.path, &(cubby_cook_options){.no_path_tables = true})));
    ck_assert(cubby_get_platformer(made.level, cubby_find_agent(made.level, "hero"), 0, &made.hero));
    made.scratch = make_scratch(made.level);
    return made;
}

// Plays a proof's inputs, and fails unless they pass through its points, clear of every wall, and touch the target.
static inline void replay_proof(const cubby_level *level, const cubby_proof_request *request, const cubby_proof *proof)
{
    const cubby_platformer *hero = &request->platformer;
    cubby_scratch *scratch = make_scratch(level);
    cubby_gates *gates = make_gates(level);
    const cubby_shape2 box = {0, {hero->size.x / 2, hero->size.y / 2}};
    cubby_platformer_state state = cubby_place_platformer(level, hero, request->from, gates, scratch);
    bool holds = proof->point_count == proof->input_count + 1;
    for (size_t tick = 0; holds && tick < proof->input_count; tick++) {
        cubby_gates_unlock(level, gates, state.keys);
        cubby_tick_platformer(level, hero, &state, proof->inputs[tick], gates, scratch);
        holds = !state.dead && state.position.x == proof->points[tick + 1].x &&
                state.position.y == proof->points[tick + 1].y &&
                !cubby_overlap2(level, state.position, CUBBY_NONE, box, &(cubby_filter){.gates = gates}, scratch, NULL)
                     .solid;
    }
    ck_assert_msg(holds, "the run goes wrong at tick %u", state.tick);
    ck_assert(fabs((double)state.position.x - request->to.x) <= box.half.x + request->half.x + 0.004 &&
              fabs((double)state.position.y - request->to.y) <= box.half.y + request->half.y + 0.004);
}

// The verdict on getting from S to G, once any proof has been replayed. `reason` may be NULL.
static inline cubby_verdict judge_course(const course *made, const char **reason)
{
    const cubby_proof_request request = {.platformer = made->hero, .from = made->start, .to = made->goal};
    cubby_proof proof = cubby_prove_jump(made->level, &request, NULL);
    ck_assert_int_eq(proof.status, CUBBY_COOK_OK);
    const cubby_verdict verdict = proof.verdict;
    if (verdict == CUBBY_VERDICT_PROVED) {
        replay_proof(made->level, &request, &proof);
    }
    if (reason != NULL) {
        *reason = test_format("%s", proof.reason);
    }
    cubby_proof_free(&proof);
    return verdict;
}

// CUBBY_JUMP_SEEDS asks for a longer run.
static inline int count_seeds(int usual)
{
    const char *wanted = getenv("CUBBY_JUMP_SEEDS");
    return wanted != NULL ? (int)strtol(wanted, NULL, 10) : usual;
}

enum {
    COURSE_WIDTH = 26,
    COURSE_HEIGHT = 14,
    COURSE_PITCH = COURSE_WIDTH + 1,
};

// Uneven ground with pits, and runs of the given tiles strewn above it. S stands on the left, and G on some tile.
static inline char *draw_random_course(cook_random *random, const char *strewn)
{
    char *rows = test_allocate(COURSE_PITCH * COURSE_HEIGHT + 1, 1);
    memset(rows, '.', COURSE_PITCH * COURSE_HEIGHT);
    for (int x = 0, ground = COURSE_HEIGHT - 2; x < COURSE_WIDTH; x++) {
        ground =
            x > 1 && cook_random_below(random, 3) == 0 ? COURSE_HEIGHT - (int)cook_random_below(random, 5) : ground;
        for (int y = 0; y < COURSE_HEIGHT; y++) {
            rows[y * COURSE_PITCH + x] = y >= ground ? '#' : '.';
            rows[y * COURSE_PITCH + COURSE_WIDTH] = '|';
        }
    }
    for (int run = 0; run < 26; run++) {
        const char tile = strewn[cook_random_below(random, strlen(strewn))];
        const bool is_upright = tile == 'H' || (tile == '#' && cook_random_below(random, 3) == 0);
        int x = (int)cook_random_below(random, COURSE_WIDTH);
        int y = (int)cook_random_below(random, COURSE_HEIGHT);
        for (int left = 1 + (int)cook_random_below(random, strchr("#-H", tile) != NULL ? 4 : 1);
             left > 0 && x < COURSE_WIDTH && y < COURSE_HEIGHT; left--) {
            rows[y * COURSE_PITCH + x] = tile;
            x += !is_upright;
            y += is_upright;
        }
    }
    rows[(COURSE_HEIGHT - 3) * COURSE_PITCH] = 'S';
    rows[(COURSE_HEIGHT - 2) * COURSE_PITCH] = '#';
    size_t goal = 0;
    do {
        goal = cook_random_below(random, COURSE_PITCH * (COURSE_HEIGHT - 1));
    } while (rows[goal] != '.' || rows[goal + COURSE_PITCH] == '.');
    rows[goal] = 'G';
    return rows;
}

// An agent with odd numbers, and with each further power now and then.
static inline char *draw_random_hero(cook_random *random)
{
    static const char *const powers[] = {
        ",'jump_cut':true",  ",'air_jumps':1", ",'coyote':0.1",   ",'step':3.5",
        ",'climb_speed':70", ",'drop':true",   ",'max_fall':260", ",'acceleration':700,'air_acceleration':500",
        ",'wall_jump':240"};
    double numbers[5];
    for (size_t i = 0; i < COOK_LENGTH(numbers); i++) {
        numbers[i] = cook_random_between(random, 0, 1);
    }
    char *hero = test_format("'size':[%.2f,%.2f],'gravity':%.1f,'jump_speed':%.1f,'run_speed':%.1f", 7 + 8 * numbers[0],
                             9 + 18 * numbers[1], 800 + 400 * numbers[2], 240 + 110 * numbers[3], 70 + 70 * numbers[4]);
    for (size_t i = 0; i < COOK_LENGTH(powers); i++) {
        hero = cook_random_below(random, 4) == 0 ? test_format("%s%s", hero, powers[i]) : hero;
    }
    return hero;
}

#define COURSE_KEY(id, name, x, y) SMALL_POINT(id, name, "", x, y, SMALL_PROPERTY("key", name))
#define COURSE_LIFT(x, y, to_x, to_y)                                                                                  \
    SMALL_BOX(20, "", x, y, 24, 4, SMALL_PROPERTY("lift_path", "track") "," SMALL_PROPERTY("lift_speed", "40"))        \
    ",{'id':21,'name':'track','x':0,'y':0,'polyline':[{'x':0,'y':0},{'x':" #to_x ",'y':" #to_y "}]}"

// A random level and agent, with every rule.
static inline course cook_rich_course(cook_random *random)
{
    static const char *const objects[] = {
        "", "", COURSE_LIFT(100, 150, 90, -80),
        SMALL_BOX(8, "door", 192, 0, 16, 224, "") "," COURSE_KEY(9, "gold", 120, 140),
        SMALL_POINT(9, "a", "", 40, 180, SMALL_PROPERTY("link", "b")) "," SMALL_POINT(10, "b", "", 300, -20, "")};
    const char *rows = draw_random_course(random, "#####/\\()_--^^HT");
    const char *hero = draw_random_hero(random);
    return cook_course(rows, hero, objects[cook_random_below(random, COOK_LENGTH(objects))]);
}

#endif
