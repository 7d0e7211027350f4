// Seeded games of a few small maps, against a search of our own over every tile and every set of keys.
#include "cubby/inspect.h"
#include "tests/support/small_maps.h"

enum {
    MAPS = 4, // the first two lie side by side in a world
    WIDTH = 6,
    HEIGHT = 5,
    TILES = MAPS * WIDTH * HEIGHT,
    KEYS = 4,
    STATES = TILES << KEYS,
    GAMES_A_TEST = 40,
};

// A tile is one of . # S G, - for a platform, a to d for a key, A to D for its gate, or w for a warp.
typedef struct game {
    char tiles[TILES];
    int arrivals[TILES];
} game;

static int place(game *made, cook_random *random, int map, char what)
{
    for (;;) {
        const int tile = map * WIDTH * HEIGHT + (int)cook_random_below(random, WIDTH * HEIGHT);
        if (made->tiles[tile] == '.' || made->tiles[tile] == '#') {
            made->tiles[tile] = what;
            return tile;
        }
    }
}

static game make_game(uint64_t seed)
{
    cook_random random = {seed};
    game made = {0};
    const uint32_t platforms = cook_random_below(&random, 4) * 8;
    for (int tile = 0; tile < TILES; tile++) {
        const uint32_t roll = cook_random_below(&random, 100);
        const char gate = (char)('A' + cook_random_below(&random, KEYS));
        made.tiles[tile] = (char)(roll < 18 ? '#' : roll < 32 ? gate : roll < 32 + platforms ? '-' : '.');
    }
    place(&made, &random, 0, 'S');
    for (int i = 0; i < KEYS + 2; i++) {
        place(&made, &random, (int)cook_random_below(&random, MAPS), (char)('a' + i % KEYS));
    }
    place(&made, &random, MAPS - 1, 'G');
    for (int i = 0; i < 7; i++) {
        const int arrival = place(&made, &random, (int)cook_random_below(&random, MAPS), ',');
        made.arrivals[place(&made, &random, i % MAPS, 'w')] = arrival;
    }
    return made;
}

static const char *object_text(const game *made, int tile)
{
    const char what = made->tiles[tile];
    const int to = made->arrivals[tile];
    const char *start = test_format(",{'id':%d,'x':%d,'y':%d,'width':16,'height':16,'properties':[", tile + 3,
                                    tile % WIDTH * 16, tile / WIDTH % HEIGHT * 16);
    if (what == 'w') {
        return test_format("%s" SMALL_PROPERTY("act1", "teleport m%d.tmj,%d,%d") "]}", start, to / (WIDTH * HEIGHT),
                           to % WIDTH, to / WIDTH % HEIGHT);
    }
    if (what == '-') {
        return test_format("%s" SMALL_PROPERTY("solid", "true") "," SMALL_PROPERTY("oneway", "true") "]}", start);
    }
    if (what >= 'A' && what < 'A' + KEYS) {
        return test_format("%s" SMALL_PROPERTY("gate", "g%d") "," SMALL_PROPERTY("needs", "%c") "]}", start, tile,
                           what - 'A' + 'a');
    }
    return what >= 'a' && what < 'a' + KEYS ? test_format("%s" SMALL_PROPERTY("key", "%c") "]}", start, what) : "";
}

static void write_game(const game *made)
{
    for (int map = 0; map < MAPS; map++) {
        const char *rows = "";
        const char *objects = "";
        for (int tile = map * WIDTH * HEIGHT; tile < (map + 1) * WIDTH * HEIGHT; tile++) {
            rows = test_format("%s%c%s", rows, strchr("#SG", made->tiles[tile]) != NULL ? made->tiles[tile] : '.',
                               tile % WIDTH == WIDTH - 1 ? "|" : "");
            objects = test_format("%s%s", objects, object_text(made, tile));
        }
        write_small_map(test_format("m%d.tmj", map), rows, objects + 1);
    }
}

// The tile that a move leads to, or -1. Moves are left, right, up, down, and through a warp.
static int move_from(const game *made, int tile, int move)
{
    const int map = tile / (WIDTH * HEIGHT);
    const int column = tile % WIDTH;
    const int row = tile / WIDTH % HEIGHT;
    const int across = WIDTH * HEIGHT - (WIDTH - 1);
    switch (move) {
    case 0:
        return column > 0 ? tile - 1 : (map == 1 ? tile - across : -1);
    case 1:
        return column < WIDTH - 1 ? tile + 1 : (map == 0 ? tile + across : -1);
    case 2:
        return row > 0 ? tile - WIDTH : -1;
    case 3:
        return row < HEIGHT - 1 && made->tiles[tile + WIDTH] != '-' ? tile + WIDTH : -1;
    default:
        return made->tiles[tile] == 'w' ? made->arrivals[tile] : -1;
    }
}

// The state that a move leads to, or -1. The sixth move picks up a key, which a player need not do.
static int next_state(const game *made, int state, int move)
{
    const int tile = state >> KEYS;
    if (move == 5) {
        return made->tiles[tile] >= 'a' && made->tiles[tile] < 'a' + KEYS ? state | 1 << (made->tiles[tile] - 'a') : -1;
    }
    const int to = move_from(made, tile, move);
    const char there = (char)(to >= 0 ? made->tiles[to] : '#');
    const bool is_locked = there >= 'A' && there < 'A' + KEYS && (state >> (there - 'A') & 1) == 0;
    return there == '#' || is_locked ? -1 : to << KEYS | (state & ((1 << KEYS) - 1));
}

typedef struct truth {
    bool reached[TILES];
    bool has_softlock;
} truth;

static truth search_all(const game *made)
{
    bool seen[STATES] = {0};
    bool wins[STATES] = {0};
    const int start = (int)((const char *)memchr(made->tiles, 'S', TILES) - made->tiles) << KEYS;
    seen[start] = true;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (int step = 0; step < STATES * 6; step++) {
            const int state = step / 6;
            const int next = seen[state] ? next_state(made, state, step % 6) : -1;
            const bool is_won = made->tiles[state >> KEYS] == 'G' || (next >= 0 && wins[next]);
            has_grown |= (next >= 0 && !seen[next]) || (is_won && !wins[state]);
            wins[state] |= is_won;
            seen[next >= 0 ? next : start] = true;
        }
    }
    truth found = {0};
    for (int state = 0; state < STATES; state++) {
        found.reached[state >> KEYS] |= seen[state];
        found.has_softlock |= seen[state] && !wins[state] && wins[start];
    }
    return found;
}

// With an id of 0, at any object.
static bool has_finding(const cubby_inspection *result, const char *code, int map, int id)
{
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        const cubby_diagnostic *finding = &result->diagnostics[i];
        const bool is_in_map = map < 0 || strstr(finding->place.file, test_format("m%d.tmj", map)) != NULL;
        if (strcmp(finding->code, code) == 0 && is_in_map && (id == 0 || (int)finding->place.object_id == id)) {
            return true;
        }
    }
    return false;
}

static void compare(const game *made, const truth *expected, const cubby_inspection *result, int seed)
{
    for (int tile = 0; tile < TILES; tile++) {
        const int map = tile / (WIDTH * HEIGHT);
        if (strchr("Gabcd", made->tiles[tile]) != NULL) {
            const bool is_reported = has_finding(result, "unreachable", map, made->tiles[tile] == 'G' ? 2 : tile + 3);
            ck_assert_msg(is_reported != expected->reached[tile], "seed %d, tile %d: %.1500s", seed, tile,
                          result->text.data);
        }
    }
    for (int map = 0; map < MAPS; map++) {
        const bool is_reached =
            memchr(&expected->reached[(size_t)map * WIDTH * HEIGHT], true, (size_t)WIDTH * HEIGHT) != NULL;
        ck_assert_msg(has_finding(result, "level-unreachable", map, 0) != is_reached, "seed %d, map %d", seed, map);
    }
    ck_assert_msg(has_finding(result, "softlock", -1, 0) == expected->has_softlock, "seed %d: %.1500s", seed,
                  result->text.data);
    ck_assert(!has_finding(result, "unproved", -1, 0) && !has_finding(result, "warp-in-solid", -1, 0));
}

// Odd tests play with a body, which fits wherever a point does on these tiles.
START_TEST(a_game_agrees_with_a_search_over_tiles_and_keys)
{
    write_quoted("cubby.json",
                 test_format("{'start':'m0.tmj','agents':{'hero':{'radius':%d}},'warps':[{'property':'act*',"
                             "'pattern':'teleport (?<level>[^,]+),(?<column>[0-9]+),(?<row>[0-9]+)'}]}",
                             _i % 2 * 5));
    write_quoted("a.world",
                 "{'type':'world','maps':[{'fileName':'m0.tmj','x':-96,'y':32},{'fileName':'m1.tmj','x':0,'y':32}]}");
    int softlocks = 0;
    int wins = 0;
    for (int seed = _i * GAMES_A_TEST; seed < (_i + 1) * GAMES_A_TEST; seed++) {
        const game made = make_game((uint64_t)seed);
        const truth expected = search_all(&made);
        write_game(&made);
        const cubby_source folder = {.path = scratch_path(".")};
        cubby_inspection result =
            cubby_inspect_check(&(cubby_check_request){.levels = &folder, .level_count = 1, .threads = 2}, NULL);
        compare(&made, &expected, &result, seed);
        cubby_inspection_free(&result);
        softlocks += expected.has_softlock;
        wins += expected.reached[(const char *)memchr(made.tiles, 'G', TILES) - made.tiles];
    }
    ck_assert_msg(softlocks > 0 && wins > softlocks && wins < GAMES_A_TEST, "%d wins, %d softlocks", wins, softlocks);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_game_agrees_with_a_search_over_tiles_and_keys, 0, 8);
}
