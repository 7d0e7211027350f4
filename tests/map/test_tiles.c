#include "tests/map/maps.h"

#include <stdlib.h>

enum {
    PIECE_COUNT = 6,
    PIECE_WIDTH = 21,
    PIECE_HEIGHT = 10,
    PIECE_CELLS = PIECE_WIDTH * PIECE_HEIGHT,
    BIG_TILES = 70001, // the first of the oversized tileset
};

static const cook_vec2 layer_offset = {5.5, -3};

typedef struct known_tile {
    cubby_coord coord;
    uint32_t tile;
    int64_t order;
} known_tile;

typedef struct tile_fixture {
    const test_grid *grid;
    const cubby_level *level;
    known_tile tiles[PIECE_COUNT * PIECE_CELLS];
    size_t count;
    cook_random random;
} tile_fixture;

// Each piece needs a different encoding.
static uint32_t random_tile(cook_random *random, int piece)
{
    static const uint32_t limits[PIECE_COUNT] = {255, 60000, 4000, BIG_TILES + 7, 8, 8};
    const uint32_t number = 1 + cook_random_below(random, limits[piece]) + (piece >= 4 ? BIG_TILES - 1 : 0);
    const uint32_t flips = piece >= 2 ? cook_random_below(random, 16) << 28 : 0;
    return cook_random_below(random, 3) == 0 ? 0 : number | flips;
}

static int64_t drawing_order(const test_grid *grid, cubby_coord coord)
{
    const int64_t line = 1 << 20;
    if (strcmp(grid->orientation, "isometric") == 0) {
        return (coord.column + coord.row) * line + coord.column;
    }
    if (grid->axis != 0) {
        return (2 * coord.row + (grid->axis == 'x' && is_shifted(grid, coord.column))) * line + coord.column;
    }
    return (strstr(grid->order, "up") != NULL ? -coord.row : coord.row) * line +
           (strstr(grid->order, "left") != NULL ? -coord.column : coord.column);
}

static int compare_order(const void *left, const void *right)
{
    const int64_t difference = ((const known_tile *)left)->order - ((const known_tile *)right)->order;
    return (difference > 0) - (difference < 0);
}

// An infinite layer whose pieces are close together in the first round of grids, and far apart in the second.
static tile_fixture *make_fixture(int index)
{
    static const cubby_coord near[PIECE_COUNT] = {{-25, -13}, {-4, -13}, {-20, -3}, {3, 0}, {-30, 10}, {0, 16}};
    static const cubby_coord far[PIECE_COUNT] = {{-9000, -13}, {-4, -13},   {7001, -3},
                                                 {3, 0},       {-30, 9000}, {900, -8000}};
    tile_fixture *fixture = test_allocate(1, sizeof(*fixture));
    fixture->grid = grid_at(index % TEST_GRID_COUNT);
    fixture->random.state = (uint64_t)index;
    const char *chunks = "";
    for (int piece = 0; piece < PIECE_COUNT; piece++) {
        const cubby_coord first = index < TEST_GRID_COUNT ? near[piece] : far[piece];
        uint32_t tiles[PIECE_CELLS];
        for (int i = 0; i < PIECE_CELLS; i++) {
            const cubby_coord coord = {first.column + i % PIECE_WIDTH, first.row + i / PIECE_WIDTH};
            tiles[i] = random_tile(&fixture->random, piece);
            fixture->tiles[fixture->count] = (known_tile){coord, tiles[i], drawing_order(fixture->grid, coord)};
            fixture->count += tiles[i] != 0;
        }
        chunks =
            test_format("{'x':%d,'y':%d,'width':%d,'height':%d,'data':[%s]}%s%s", first.column, first.row, PIECE_WIDTH,
                        PIECE_HEIGHT, list_numbers(tiles, PIECE_CELLS), piece == 0 ? "" : ",", chunks);
    }
    qsort(fixture->tiles, fixture->count, sizeof(known_tile), compare_order);
    fixture->level = open_map(write_grid_map(
        fixture->grid,
        test_format("'infinite':true,'parallaxoriginx':40,'parallaxoriginy':-8,'tilesets':[%s,%s],'layers':[{'type':"
                    "'tilelayer','name':'a','offsetx':%g,'offsety':%g,'parallaxx':0.5,'parallaxy':2,'chunks':[%s]}]",
                    sheet(1, BIG_TILES - 1, fixture->grid->tile_width, fixture->grid->tile_height, ""),
                    sheet(BIG_TILES, 8, 40, 70, "'tileoffset':{'x':-9,'y':6},"), layer_offset.x, layer_offset.y,
                    chunks)));
    return fixture;
}

static uint32_t known_at(const tile_fixture *fixture, cubby_coord coord)
{
    const known_tile key = {.order = drawing_order(fixture->grid, coord)};
    const known_tile *found = bsearch(&key, fixture->tiles, fixture->count, sizeof(key), compare_order);
    return found != NULL ? found->tile : 0;
}

START_TEST(every_tile_reads_back)
{
    tile_fixture *fixture = make_fixture(_i * TEST_GRID_COUNT);
    ck_assert_uint_eq(cubby_get_map_info(fixture->level).tile_count, fixture->count);
    ck_assert_uint_eq(cubby_get_map_info(fixture->level).tile_layer_count, 1);
    for (size_t i = 0; i < fixture->count; i++) {
        for (int step = -20; step <= 20; step++) {
            const cubby_coord base = fixture->tiles[i].coord;
            const cubby_coord coord = {base.column + step, base.row + step * (int)(i % 3)};
            expect(cubby_get_tile(fixture->level, 0, coord) == known_at(fixture, coord), "at %d,%d", coord.column,
                   coord.row);
        }
    }
    ck_assert_uint_eq(cubby_get_tile(fixture->level, 0, (cubby_coord){INT32_MIN, INT32_MAX}), 0);
    ck_assert_uint_eq(cubby_get_tile(fixture->level, 1, fixture->tiles[0].coord), 0);
    ck_assert_uint_lt(cubby_get_level_info(fixture->level).blob_size, 32768);
}
END_TEST

static bool outline_holds(const test_outline *outline, cook_vec2 point)
{
    for (int i = 0; i < outline->count; i++) {
        if (side_of(outline->points[i], outline->points[(i + 1) % outline->count], point) < -1e-9) {
            return false;
        }
    }
    return true;
}

static void expect_outline(const cubby_level *level, cubby_coord coord, const test_outline *outline)
{
    cubby_vec2 corners[6];
    const uint32_t count = cubby_coord_outline(level, 0, coord, corners);
    cook_vec2 points[6];
    for (uint32_t i = 0; i < count; i++) {
        points[i] = (cook_vec2){corners[i].x - layer_offset.x, corners[i].y - layer_offset.y};
    }
    for (int k = 0; k < outline->count; k++) {
        int matches = 0;
        for (uint32_t i = 0; i < count; i++) {
            matches += points[i].x == outline->points[k].x && points[i].y == outline->points[k].y;
            expect(side_of(points[i], points[(i + 1) % count], outline->center) > 0, "not clockwise");
        }
        expect(matches == 1, "corner %d of %d,%d", k, coord.column, coord.row);
    }
}

START_TEST(coords_and_points_convert_both_ways)
{
    tile_fixture *fixture = make_fixture(_i);
    for (int i = 0; i < 4000; i++) {
        // Whole pixels fall on edges and corners all the time.
        const double step = i % 2 == 0 ? 1 : 1.0 / 64;
        const cubby_vec2 point = {floor(cook_random_between(&fixture->random, -300, 300) / step) * step + 0.5,
                                  floor(cook_random_between(&fixture->random, -300, 300) / step) * step};
        const cubby_coord coord = cubby_world_to_coord(fixture->level, 0, point);
        const test_outline outline = outline_of(fixture->grid, coord);
        expect(outline_holds(&outline, (cook_vec2){point.x - layer_offset.x, point.y - layer_offset.y}),
               "%g,%g is not in %d,%d", point.x, point.y, coord.column, coord.row);
        const cubby_vec2 center = cubby_coord_to_world(fixture->level, 0, coord);
        expect(center.x == outline.center.x + layer_offset.x && center.y == outline.center.y + layer_offset.y,
               "centre of %d,%d", coord.column, coord.row);
        expect_outline(fixture->level, coord, &outline);
    }
    const cubby_coord nowhere = cubby_world_to_coord(fixture->level, 0, (cubby_vec2){NAN, INFINITY});
    ck_assert_uint_eq(cubby_get_tile(fixture->level, 0, nowhere), 0);
}
END_TEST

static cook_vec2 expected_corner(const test_grid *grid, const known_tile *known, int corner, cook_vec2 shift)
{
    const bool is_big = (known->tile & CUBBY_TILE_NUMBER) >= BIG_TILES;
    const bool is_diagonal = (known->tile & CUBBY_TILE_FLIP_DIAGONAL) != 0;
    const bool is_hexagonal = strcmp(grid->orientation, "hexagonal") == 0;
    cook_vec2 half = is_big ? (cook_vec2){20, 35} : (cook_vec2){grid->tile_width / 2.0, grid->tile_height / 2.0};
    cook_vec2 q = {corner == 1 || corner == 2 ? half.x : -half.x, corner >= 2 ? half.y : -half.y};
    if (is_diagonal && !is_hexagonal) {
        q = (cook_vec2){q.y, q.x};
        half = (cook_vec2){half.y, half.x};
    }
    q.x *= (known->tile & CUBBY_TILE_FLIP_X) != 0 ? -1 : 1;
    q.y *= (known->tile & CUBBY_TILE_FLIP_Y) != 0 ? -1 : 1;
    const cook_vec2 turn = cook_direction(is_hexagonal * (60 * is_diagonal + 120 * (int)(known->tile >> 28 & 1)));
    const cook_vec2 anchor = outline_of(grid, known->coord).anchor;
    return (cook_vec2){anchor.x + half.x + q.x * turn.x - q.y * turn.y - 9 * is_big + layer_offset.x + shift.x,
                       anchor.y - half.y + q.x * turn.y + q.y * turn.x + 6 * is_big + layer_offset.y + shift.y};
}

// Returns how many tiles the view shows.
static size_t expect_view(const tile_fixture *fixture, const cubby_view *view, cook_vec2 shift)
{
    cubby_tile_cursor cursor = cubby_visit_tiles(fixture->level, 0, view);
    cubby_placed_tile placed;
    bool has_tile = cubby_next_tile(&cursor, &placed);
    size_t count = 0;
    for (const known_tile *known = fixture->tiles; known < fixture->tiles + fixture->count; known++) {
        const bool is_next = has_tile && memcmp(&placed.coord, &known->coord, sizeof(cubby_coord)) == 0;
        double reach[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY}; // past each side of the view
        for (int i = 0; i < 4; i++) {
            const cook_vec2 corner = expected_corner(fixture->grid, known, i, shift);
            reach[0] = fmax(reach[0], corner.x - view->minimum.x);
            reach[1] = fmax(reach[1], corner.y - view->minimum.y);
            reach[2] = fmax(reach[2], view->maximum.x - corner.x);
            reach[3] = fmax(reach[3], view->maximum.y - corner.y);
            expect(!is_next || hypot(corner.x - placed.corners[i].x, corner.y - placed.corners[i].y) < 0.1,
                   "corner %d of %x", i, (unsigned)known->tile);
        }
        const double overlap = fmin(fmin(reach[0], reach[1]), fmin(reach[2], reach[3]));
        expect(is_next ? overlap > -0.1 && placed.tile == known->tile : overlap < 0.1, "%d,%d overlaps by %g",
               known->coord.column, known->coord.row, overlap);
        has_tile = is_next ? cubby_next_tile(&cursor, &placed) : has_tile;
        count += is_next;
    }
    expect(!has_tile, "%d,%d is out of order", placed.coord.column, placed.coord.row);
    return count;
}

START_TEST(a_view_gives_what_overlaps_it_in_drawing_order)
{
    tile_fixture *fixture = make_fixture(_i);
    const cubby_view everything = {.minimum = {-INFINITY, -INFINITY}, .maximum = {INFINITY, INFINITY}};
    ck_assert_uint_eq(expect_view(fixture, &everything, (cook_vec2){0, 0}), fixture->count);
    size_t seen = 0;
    for (int i = 0; i < 24; i++) {
        // The camera is put where parallax brings a known tile into the middle.
        const cubby_coord coord = fixture->tiles[cook_random_below(&fixture->random, fixture->count)].coord;
        const cook_vec2 target = outline_of(fixture->grid, coord).center;
        const cook_vec2 camera = {floor(40 + (target.x - 40) / 0.5), floor(-8 + (target.y + 8) / 2)};
        const cook_vec2 half = {cook_random_below(&fixture->random, 200), cook_random_below(&fixture->random, 120)};
        const cubby_view view = {.minimum = {camera.x - half.x, camera.y - half.y},
                                 .maximum = {camera.x + half.x, camera.y + half.y}};
        seen += expect_view(fixture, &view, (cook_vec2){(camera.x - 40) * 0.5, -(camera.y + 8)});
    }
    ck_assert_uint_gt(seen, 200);
    ck_assert_uint_eq(expect_view(fixture, &(cubby_view){.minimum = {4e6, 0}, .maximum = {5e6, 1}}, (cook_vec2){0}), 0);
    cubby_tile_cursor cursor = cubby_visit_tiles(fixture->level, 0, &(cubby_view){.minimum = {NAN, 0}});
    ck_assert(!cubby_next_tile(&cursor, &(cubby_placed_tile){0}));
}
END_TEST

START_TEST(a_copy_is_edited_and_the_level_is_not)
{
    const uint32_t tiles[DECLARED_SIDE * DECLARED_SIDE] = {1, 2, [DECLARED_SIDE] = 3};
    const cubby_level *level =
        open_map(write_grid_map(grid_at(0), test_format("'tilesets':[%s,%s],'layers':[%s]", sheet(1, 8, 16, 12, ""),
                                                        sheet(9, 8, 16, 120, ""), tile_layer("collision", tiles, ""))));
    const cubby_region region = {{-2, 0}, 4, 10};
    const size_t size = cubby_tiles_size(level, 0, &region);
    char *memory = test_allocate(size + 1, 1);
    ck_assert_ptr_null(cubby_tiles_init(level, 0, &region, memory, size - 1));
    ck_assert_ptr_null(cubby_tiles_init(level, 0, &region, memory + 1, size));
    ck_assert_uint_eq(cubby_tiles_size(level, 0, NULL), size + (400 - 40) * sizeof(uint32_t));
    ck_assert_uint_eq(cubby_tiles_size(level, 0, &(cubby_region){{0, 0}, UINT32_MAX, UINT32_MAX}), 0);
    cubby_tiles *copy = cubby_tiles_init(level, 0, &region, memory, size);
    ck_assert_uint_eq(cubby_tiles_get(copy, (cubby_coord){0, 1}), 3);

    ck_assert(!cubby_tiles_set(copy, (cubby_coord){2, 0}, 5));
    ck_assert(cubby_tiles_fill(copy, (cubby_region){{0, 0}, 2, 1}, 7));
    ck_assert(!cubby_tiles_fill(copy, (cubby_region){{1, -5}, UINT32_MAX, 7}, 4));
    ck_assert_uint_eq(cubby_tiles_get(copy, (cubby_coord){0, 0}), 7);
    ck_assert_uint_eq(cubby_tiles_get(copy, (cubby_coord){1, 1}), 4);
    ck_assert_uint_eq(cubby_tiles_get(copy, (cubby_coord){1, 2}), 0);
    const uint32_t empty[40] = {0};
    ck_assert(!cubby_tiles_assign(copy, empty, 39));
    ck_assert(cubby_tiles_assign(copy, empty, 40));

    // A tall tile that the layer never had reaches into the view from far below.
    ck_assert(cubby_tiles_set(copy, (cubby_coord){-1, 9}, 9));
    cubby_tile_cursor cursor = cubby_visit_tiles(level, 0, &(cubby_view){{-40, 0}, {40, 4}, .tiles = copy});
    cubby_placed_tile placed;
    ck_assert(cubby_next_tile(&cursor, &placed) && placed.tile == 9 && placed.coord.column == -1);
    ck_assert(!cubby_next_tile(&cursor, &placed));
    ck_assert_uint_eq(cubby_get_tile(level, 0, (cubby_coord){0, 0}), 1);
    ck_assert(cubby_test_point2(level, (cubby_vec2){8, 6}, CUBBY_NONE, NULL).solid);
}
END_TEST

START_TEST(tiles_have_rectangles_and_animations)
{
    const uint32_t tiles[DECLARED_SIDE * DECLARED_SIDE] = {2 | CUBBY_TILE_FLIP_X, 107};
    const cubby_level *level = open_map(write_grid_map(
        grid_at(0),
        test_format(
            "'layers':[%s],'tilesets':[{'firstgid':1,'name':'sheet','image':'art\\\\a.png','imagewidth':56,"
            "'imageheight':56,'columns':3,'tilecount':9,'tilewidth':16,'tileheight':16,'margin':2,'spacing':2,"
            "'tiles':[{'id':1,'type':'torch','animation':[{'tileid':4,'duration':100},{'tileid':8,'duration':1},"
            "{'tileid':8,'duration':49}]}]},{'firstgid':100,'name':'props','columns':0,'tilecount':1,"
            "'tilewidth':30,'tileheight':30,'tilerendersize':'grid','fillmode':'preserve-aspect-fit','tiles':[{"
            "'id':7,'image':'tree.png','imagewidth':64,'imageheight':64,'x':4,'y':6,'width':30,'height':30}]}]",
            tile_layer("a", tiles, ""))));
    cubby_tile_info info;
    ck_assert(cubby_get_tile_info(level, tiles[0], &info) && info.id == 1 && info.x == 20 && info.y == 2);
    ck_assert_str_eq(info.image.path, "art/a.png");
    ck_assert_str_eq(info.class_name, "torch");
    ck_assert(info.frame_count == 3 && info.frames[2].tile == 9 && info.frames[2].milliseconds == 49);
    ck_assert_uint_eq(cubby_animate_tile(level, tiles[0], 99), 5 | CUBBY_TILE_FLIP_X);
    ck_assert_uint_eq(cubby_animate_tile(level, 2, 100), 9);
    ck_assert_uint_eq(cubby_animate_tile(level, 2, 150), 5);
    ck_assert_uint_eq(cubby_animate_tile(level, 3, 150), 3);
    ck_assert(!cubby_get_tile_info(level, CUBBY_TILE_FLIP_X, &info));
    ck_assert(cubby_get_tile_info(level, 10, &info) && info.image.path[0] == '\0');

    cubby_tile_cursor cursor = cubby_visit_tiles(level, 0, &(cubby_view){{0, 0}, {64, 12}, .milliseconds = 120});
    cubby_placed_tile placed;
    ck_assert(cubby_next_tile(&cursor, &placed) && placed.tile == tiles[0] && placed.info.id == 8);
    ck_assert(placed.info.x == 38 && placed.info.y == 38 && placed.corners[0].x == 16 && placed.corners[0].y == -4);
    ck_assert(cubby_next_tile(&cursor, &placed) && placed.info.tileset == 1 && placed.info.id == 7);
    ck_assert_str_eq(placed.info.image.path, "tree.png");
    ck_assert(placed.info.x == 4 && placed.info.y == 6 && placed.info.width == 30);
    ck_assert(placed.corners[0].x == 18 && placed.corners[0].y == 0 && placed.corners[2].x == 30);
    cubby_tileset tileset;
    ck_assert(cubby_get_tileset(level, 1, &tileset) && tileset.first_tile == 100 && tileset.fit_to_grid);
    ck_assert(!cubby_get_tileset(level, 2, &tileset));
}
END_TEST

START_TEST(equal_chunks_are_stored_once)
{
    const size_t side = 256;
    uint32_t *tiles = test_allocate(side * side, sizeof(*tiles));
    for (size_t i = 0; i < side * side; i++) {
        tiles[i] = 1 + i % 8;
    }
    const cubby_level *level = open_map(write_grid_map(
        grid_at(0), test_format("'infinite':true,'tilesets':[%s],'layers':[{'type':'tilelayer','name':'a','chunks':[{"
                                "'x':0,'y':0,'width':256,'height':256,'data':[%s]}]}]",
                                sheet(1, 8, 16, 12, ""), list_numbers(tiles, side * side))));
    cubby_section_info section;
    for (uint32_t i = 0; cubby_get_section(level, i, &section) && strcmp(section.name, "tile_bytes") != 0; i++) {
    }
    ck_assert_str_eq(section.name, "tile_bytes");
    ck_assert_uint_eq(section.size, 8 + 256 * 3 / 8 + 1);
    ck_assert_uint_eq(cubby_get_tile(level, 0, (cubby_coord){255, 255}), 8);
}
END_TEST

// Each chunk has its own number of distinct tiles, share of background and width of tile, so every layout occurs.
START_TEST(every_layout_of_a_chunk_reads_back)
{
    const uint32_t side = 320;
    const uint32_t varieties[] = {1, 2, 3, 4, 5, 17, 64, 129, 255, 4000};
    const uint32_t shares[] = {1, 10, 50, 95, 100};
    const uint32_t firsts[] = {1, 300, 1 | CUBBY_TILE_FLIP_X, 70000 | CUBBY_TILE_FLIP_Y};
    uint32_t *tiles = test_allocate(side * side, sizeof(*tiles));
    cook_random random = {7};
    for (uint32_t i = 0; i < side * side; i++) {
        const uint32_t chunk = i / side / 16 * (side / 16) + i % side / 16;
        const bool is_background = cook_random_below(&random, 100) >= shares[chunk / 10 % 5];
        tiles[i] = is_background ? chunk / 200 * 9
                                 : firsts[chunk / 50 % 4] + cook_random_below(&random, varieties[chunk % 10]);
    }
    const cubby_level *level = open_map(write_grid_map(
        grid_at(0), test_format("'infinite':true,'tilesets':[%s],'layers':[{'type':'tilelayer','name':'a','chunks':[{"
                                "'x':0,'y':0,'width':320,'height':320,'data':[%s]}]}]",
                                sheet(1, 80000, 16, 12, ""), list_numbers(tiles, side * side))));
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < side * side; i++) {
        wrong += cubby_get_tile(level, 0, (cubby_coord){i % side, i / side}) != tiles[i];
    }
    ck_assert_uint_eq(wrong, 0);
}
END_TEST

START_TEST(a_tile_costs_what_its_tileset_says_of_it)
{
    const uint32_t tiles[DECLARED_SIDE * DECLARED_SIDE] = {1};
    char *records = test_allocate(2000, 64);
    for (size_t id = 0, length = 0; id < 2000; id++) {
        length += sprintf(records + length, "%s{'id':%zu,'type':'%s'}", id > 0 ? "," : "'tiles':[", id,
                          id % 3 ? "grass" : "sand");
    }
    const char *tilesets[] = {sheet(1, 8, 16, 12, ""), sheet(1, 80000, 16, 12, ""),
                              sheet(1, 80000, 16, 12, test_format("%s],", records))};
    uint64_t sizes[3];
    for (size_t i = 0; i < 3; i++) {
        const char *members = test_format("'tilesets':[%s],'layers':[%s]", tilesets[i], tile_layer("a", tiles, ""));
        sizes[i] = cubby_get_level_info(open_map(write_grid_map(grid_at(0), members))).blob_size;
    }
    ck_assert_uint_eq(sizes[1], sizes[0]);
    ck_assert_uint_le(sizes[2], sizes[0] + 2000 * 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_tile_reads_back, 0, 2);
    tcase_add_loop_test(tests, coords_and_points_convert_both_ways, 0, TEST_GRID_COUNT);
    tcase_add_loop_test(tests, a_view_gives_what_overlaps_it_in_drawing_order, 0, 2 * TEST_GRID_COUNT);
    tcase_add_test(tests, a_copy_is_edited_and_the_level_is_not);
    tcase_add_test(tests, tiles_have_rectangles_and_animations);
    tcase_add_test(tests, equal_chunks_are_stored_once);
    tcase_add_test(tests, every_layout_of_a_chunk_reads_back);
    tcase_add_test(tests, a_tile_costs_what_its_tileset_says_of_it);
}
