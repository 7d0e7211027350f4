// Painted levels: every kind of PNG file, palettes, blended edges, reports, simplified outlines and image layers.
#include "tests/import/tiled_support.h"

#include <png.h>
#include <stdio.h>

enum {
    SIDE = 48,
    BLOT_COUNT = 14,
};

// Colours are 0xRRGGBBAA.
#define BLACK 0x000000FFU
#define WHITE 0xFFFFFFFFU
#define GREY 0x808080FFU
#define RED 0xFF0000FFU
#define GREEN 0x00FF00FFU
#define BLUE 0x0000FFFFU

#define MATERIALS "'materials':{'lava':{'solid':false},'ice':{}}"
#define WALL_AND_PAPER "{'color':'#000000','make':'solid'},{'color':'#ffffff','make':'empty'}"
#define LAVA_AND_ICE "{'color':'#ff0000','material':'lava'},{'color':'#0000ff','material':'ice'}"

typedef struct canvas {
    uint32_t pixels[SIDE][SIDE];
} canvas;

typedef struct png_kind {
    int type;
    int depth;
} png_kind;

static const png_kind png_kinds[] = {
    {PNG_COLOR_TYPE_GRAY, 1},       {PNG_COLOR_TYPE_GRAY, 2},        {PNG_COLOR_TYPE_GRAY, 4},
    {PNG_COLOR_TYPE_GRAY, 8},       {PNG_COLOR_TYPE_GRAY, 16},       {PNG_COLOR_TYPE_PALETTE, 1},
    {PNG_COLOR_TYPE_PALETTE, 2},    {PNG_COLOR_TYPE_PALETTE, 4},     {PNG_COLOR_TYPE_PALETTE, 8},
    {PNG_COLOR_TYPE_GRAY_ALPHA, 8}, {PNG_COLOR_TYPE_GRAY_ALPHA, 16}, {PNG_COLOR_TYPE_RGB, 8},
    {PNG_COLOR_TYPE_RGB, 16},       {PNG_COLOR_TYPE_RGB_ALPHA, 16},  {PNG_COLOR_TYPE_RGB_ALPHA, 8},
};

static void fill(canvas *picture, int left, int top, int width, int height, uint32_t color)
{
    for (int i = 0; i < width * height; i++) {
        picture->pixels[top + i / width][left + i % width] = color;
    }
}

static canvas *new_canvas(uint32_t color)
{
    canvas *picture = test_allocate(1, sizeof *picture);
    fill(picture, 0, 0, SIDE, SIDE, color);
    return picture;
}

// Discs and single pixels, which give thin slivers, holes and corners that only just meet.
static canvas *paint_blots(uint64_t seed, const uint32_t *colors, uint32_t count)
{
    cook_random random = {seed};
    canvas *picture = new_canvas(colors[0]);
    for (int blot = 0; blot < 2 * BLOT_COUNT; blot++) {
        const double x = cook_random_below(&random, SIDE);
        const double y = cook_random_below(&random, SIDE);
        const double radius = blot < BLOT_COUNT ? cook_random_between(&random, 2, 12) : 0.5;
        const uint32_t color = colors[cook_random_below(&random, count)];
        for (int i = 0; i < SIDE * SIDE; i++) {
            if (hypot(i % SIDE - x, floor((double)i / SIDE) - y) < radius) {
                picture->pixels[i / SIDE][i % SIDE] = color;
            }
        }
    }
    return picture;
}

// Grey is the red channel, and a palette has two entries: the first for the colour `first`.
static uint8_t *put_pixel(uint8_t *row, png_kind kind, uint32_t color, uint32_t first)
{
    if (kind.type == PNG_COLOR_TYPE_PALETTE || kind.depth < 8) {
        *row = (uint8_t)(kind.type == PNG_COLOR_TYPE_PALETTE ? color != first : color >> (32 - kind.depth));
        return row + 1;
    }
    for (int channel = 0; channel < 4; channel++) {
        const int needed = channel == 3 ? PNG_COLOR_MASK_ALPHA : PNG_COLOR_MASK_COLOR;
        if (channel == 0 || (kind.type & needed) != 0) {
            memset(row, (uint8_t)(color >> (24 - 8 * channel)), (size_t)kind.depth / 8);
            row += kind.depth / 8;
        }
    }
    return row;
}

// A kind without alpha shows that `colors[0]` is transparent in a tRNS chunk.
static void describe_colors(png_structp png, png_infop info, png_kind kind, const uint32_t colors[2])
{
    if (kind.type == PNG_COLOR_TYPE_PALETTE) {
        const png_color palette[] = {{colors[0] >> 24, colors[0] >> 16, colors[0] >> 8},
                                     {colors[1] >> 24, colors[1] >> 16, colors[1] >> 8}};
        png_set_PLTE(png, info, palette, 2);
    }
    if ((colors[0] & 0xFFU) == 0 && (kind.type & PNG_COLOR_MASK_ALPHA) == 0) {
        png_set_tRNS(png, info, (png_byte[]){0}, 1, &(png_color_16){0});
    }
}

static const char *write_png(const canvas *picture, png_kind kind, int interlace, const uint32_t colors[2])
{
    const char *path = scratch_path("level.png");
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, SIDE, SIDE, kind.depth, kind.type, interlace, 0, 0);
    describe_colors(png, info, kind, colors);
    png_bytep rows[SIDE];
    for (int y = 0; y < SIDE; y++) {
        rows[y] = test_allocate(SIDE, 8);
        uint8_t *next = rows[y];
        for (int x = 0; x < SIDE; x++) {
            next = put_pixel(next, kind, picture->pixels[y][x], colors[0]);
        }
    }
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    ck_assert_int_eq(fclose(file), 0);
    return path;
}

static const char *write_rgba(const canvas *picture)
{
    return write_png(picture, (png_kind){PNG_COLOR_TYPE_RGB_ALPHA, 8}, PNG_INTERLACE_NONE, (uint32_t[]){WHITE, BLACK});
}

// `options` are further members of "painted", each followed by a comma.
static const cubby_cook_result *cook_canvas(const canvas *picture, const char *options, const char *palette)
{
    write_quoted("cubby.json", test_format("{" MATERIALS ",'painted':{%s'palette':[%s]}}", options, palette));
    return cook_path(write_rgba(picture));
}

static cubby_mask materials_at(const cubby_level *level, double x, double y)
{
    return cubby_test_point2(level, (cubby_vec2){(float)x, (float)y}, CUBBY_NONE, NULL).materials;
}

static cubby_mask materials_of(const cubby_level *level, uint32_t color)
{
    return color == WHITE ? 0 : cubby_material_mask(level, color == BLACK ? "wall" : color == RED ? "lava" : "ice");
}

// `expected` is in white, black, red and blue.
static void expect_pixels(const cubby_level *level, const canvas *expected, cubby_vec2 origin)
{
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const cubby_mask wanted = materials_of(level, expected->pixels[y][x]);
            if (materials_at(level, origin.x + x + 0.1, origin.y + y + 0.9) != wanted ||
                materials_at(level, origin.x + x + 0.9, origin.y + y + 0.1) != wanted) {
                ck_abort_msg("pixel %d,%d is not %08x", x, y, expected->pixels[y][x]);
            }
        }
    }
}

static void expect_report_at(const cubby_cook_result *result, const char *code, double x, double y, const char *words)
{
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        const cubby_diagnostic *report = &result->diagnostics[i];
        if (strcmp(report->code, code) == 0 && report->place.position[0] == x && report->place.position[1] == y) {
            ck_assert_int_eq(report->severity, CUBBY_SEVERITY_WARNING);
            assert_contains(report->message, words);
            return;
        }
    }
    ck_abort_msg("no %s at %g,%g", code, x, y);
}

// In the transparent pictures the hidden colour is black and the walls are white, so darkness would get all wrong.
START_TEST(every_kind_of_file_gives_the_same_walls)
{
    static const uint32_t paints[][2] = {{WHITE, BLACK}, {0x00000000U, WHITE}};
    for (int variant = 0; variant < 4; variant++) {
        const uint32_t *colors = paints[variant / 2];
        const char *path = write_png(paint_blots(_i, colors, 2), png_kinds[_i], variant % 2, colors);
        expect_pixels(open_result(cook_path(path)), paint_blots(_i, paints[0], 2), (cubby_vec2){0, 0});
    }
}
END_TEST

START_TEST(a_hidden_colour_matches_nothing_in_a_palette)
{
    const canvas *picture = paint_blots(1, (uint32_t[]){0x00000000U, BLACK, 0x0000FF40U, RED}, 4);
    const cubby_cook_result *result = cook_canvas(picture, "", WALL_AND_PAPER "," LAVA_AND_ICE);
    expect_pixels(open_result(result), paint_blots(1, (uint32_t[]){WHITE, BLACK, WHITE, RED}, 4), (cubby_vec2){0, 0});
    ck_assert_ptr_null(find_diagnostic(result, "unmatched-color"));
}
END_TEST

static const cubby_level *open_with_dark_red(const canvas *picture, const char *keys)
{
    const char *palette = test_format(WALL_AND_PAPER ",{'color':'#800000','material':'lava'%s}", keys);
    return open_result(cook_canvas(picture, "'tolerance':100,", palette));
}

START_TEST(priority_and_then_nearness_choose_among_colours_within_tolerance)
{
    canvas *picture = new_canvas(WHITE);
    fill(picture, 0, 0, 8, 8, 0x300000FFU);
    fill(picture, 16, 0, 8, 8, 0x500000FFU);
    const cubby_level *level = open_with_dark_red(picture, "");
    ck_assert(materials_at(level, 4, 4) == materials_of(level, BLACK));
    ck_assert(materials_at(level, 20, 4) == materials_of(level, RED));

    level = open_with_dark_red(picture, ",'priority':1");
    ck_assert(materials_at(level, 4, 4) == materials_of(level, RED));

    level = open_with_dark_red(picture, ",'priority':1,'tolerance':60");
    ck_assert(materials_at(level, 4, 4) == materials_of(level, BLACK));
    ck_assert(materials_at(level, 20, 4) == materials_of(level, RED));
}
END_TEST

static uint32_t blend(uint32_t from, uint32_t to, double share)
{
    uint32_t mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        mixed |= (uint32_t)lround((from >> shift & 0xFFU) * (1 - share) + (to >> shift & 0xFFU) * share) << shift;
    }
    return mixed;
}

// The palette also has grey, which the edge between black and white passes through.
START_TEST(a_blended_edge_goes_to_the_nearer_colour)
{
    static const uint32_t pairs[][2] = {{WHITE, BLACK}, {BLUE, BLACK}, {WHITE, RED}, {RED, BLUE}};
    const uint32_t *pair = pairs[_i];
    canvas *picture = new_canvas(WHITE);
    canvas *expected = new_canvas(WHITE);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const double cover = fmin(fmax((17.3 - hypot(x - 23.2, y - 24.1)) / 1.5 + 0.5, 0), 1);
            const double share = fabs(cover - 0.5) < 0.02 ? 0.52 : cover;
            picture->pixels[y][x] = blend(pair[0], pair[1], share);
            expected->pixels[y][x] = pair[share > 0.5];
        }
    }
    const cubby_cook_result *result =
        cook_canvas(picture, "", WALL_AND_PAPER "," LAVA_AND_ICE ",{'color':'#808080','make':'goal'}");
    expect_pixels(open_result(result), expected, (cubby_vec2){0, 0});
    ck_assert_ptr_null(find_diagnostic(result, "unmatched-color"));
    ck_assert_ptr_null(find_diagnostic(result, "speck"));
}
END_TEST

START_TEST(a_thin_wall_across_two_pixels_stays_closed)
{
    canvas *picture = new_canvas(WHITE);
    fill(picture, 20, 0, 2, SIDE, GREY);
    const cubby_ray2 ray = {{4, 24}, {44, 24}, CUBBY_NONE};
    ck_assert(cubby_raycast2(open_result(cook_canvas(picture, "", "")), &ray, NULL).hit);
    ck_assert(cubby_raycast2(open_result(cook_canvas(picture, "", WALL_AND_PAPER)), &ray, NULL).hit);
}
END_TEST

START_TEST(strange_colours_and_specks_are_reported_where_they_are)
{
    canvas *picture = new_canvas(WHITE);
    fill(picture, 10, 20, 5, 3, 0x004000FFU);
    fill(picture, 40, 7, 1, 1, BLACK);
    fill(picture, 24, 30, 12, 12, BLACK);
    fill(picture, 28, 34, 2, 2, WHITE);
    const cubby_cook_result *result = cook_canvas(picture, "", WALL_AND_PAPER);
    expect_report_at(result, "unmatched-color", 12.5, 21.5, "#004000");
    expect_report_at(result, "speck", 40.5, 7.5, "1 pixel at 40,7 is \"wall\"");
    expect_report_at(result, "speck", 29, 35, "\"empty\"");

    fill(picture, 40, 7, 1, 1, WHITE);
    ck_assert_ptr_null(find_diagnostic(cook_canvas(picture, "'speck':3,", WALL_AND_PAPER), "speck"));
}
END_TEST

START_TEST(paper_that_the_palette_lacks_is_empty)
{
    const canvas *picture = paint_blots(2, (uint32_t[]){WHITE, BLACK}, 2);
    const cubby_cook_result *result = cook_canvas(picture, "", "{'color':'#000000','make':'solid'}");
    expect_pixels(open_result(result), picture, (cubby_vec2){0, 0});
    assert_contains(expect_diagnostic(result, "unmatched-color")->message, "empty background");
}
END_TEST

START_TEST(a_marker_becomes_an_object_within_its_patch)
{
    canvas *picture = new_canvas(WHITE);
    fill(picture, 2, 2, 4, 2, BLUE);
    fill(picture, 20, 20, 9, 9, GREEN);
    fill(picture, 21, 21, 7, 7, BLACK);
    const cubby_level *level = open_result(cook_canvas(
        picture, "", WALL_AND_PAPER ",{'color':'#0000ff','make':'spawn'},{'color':'#00ff00','make':'goal'}"));
    cubby_object spawn;
    cubby_object goal;
    ck_assert(cubby_object_count(level) == 2 && cubby_get_object(level, 0, &spawn) &&
              cubby_get_object(level, 1, &goal));
    ck_assert(strcmp(spawn.class_name, "spawn") == 0 && spawn.center.x == 4 && spawn.center.y == 3);
    ck_assert_str_eq(goal.class_name, "goal");
    ck_assert_uint_eq(picture->pixels[(int)goal.center.y][(int)goal.center.x], GREEN);
    ck_assert_double_eq(solid_area(level), 49);
}
END_TEST

static bool is_painted_near(const cubby_level *level, const canvas *picture, cubby_vec2 point, double reach)
{
    const cubby_mask found = materials_at(level, point.x, point.y);
    for (int y = (int)fmax(point.y - reach - 1, 0); y < SIDE && y <= point.y + reach; y++) {
        for (int x = (int)fmax(point.x - reach - 1, 0); x < SIDE && x <= point.x + reach; x++) {
            const double distance =
                hypot(fmax(fabs(x + 0.5 - point.x) - 0.5, 0), fmax(fabs(y + 0.5 - point.y) - 0.5, 0));
            if (distance <= reach && materials_of(level, picture->pixels[y][x]) == found) {
                return true;
            }
        }
    }
    return false;
}

// The picture is full of paint, so a gap would be a cell of no material and a crossing a cell of two.
static uint32_t expect_one_material_in_each_cell(const cubby_level *level)
{
    cubby_cell2 cell;
    uint32_t count = 0;
    for (; cubby_get_cell2(level, count, NULL, &cell); count++) {
        ck_assert(cell.outside || (cell.materials != 0 && (cell.materials & (cell.materials - 1)) == 0));
    }
    return count;
}

START_TEST(simplified_outlines_neither_cross_nor_part_nor_stray)
{
    const double tolerance = 0.75 * (1 + _i % 4);
    const canvas *picture = paint_blots(_i, (uint32_t[]){RED, BLACK, BLUE}, 3);
    const char *palette = WALL_AND_PAPER "," LAVA_AND_ICE;
    const cubby_level *exact = open_result(cook_canvas(picture, "", palette));
    const cubby_level *level = open_result(cook_canvas(picture, test_format("'simplify':%g,", tolerance), palette));
    expect_pixels(exact, picture, (cubby_vec2){0, 0});
    ck_assert_uint_lt(expect_one_material_in_each_cell(level), expect_one_material_in_each_cell(exact));
    cook_random random = {_i};
    for (int sample = 0; sample < 5000; sample++) {
        const float x = (float)cook_random_between(&random, 0.01, SIDE - 0.01);
        const cubby_vec2 point = {x, (float)cook_random_between(&random, 0.01, SIDE - 0.01)};
        if (!is_painted_near(level, picture, point, tolerance)) {
            ck_abort_msg("the material at %g,%g has strayed", point.x, point.y);
        }
    }
}
END_TEST

START_TEST(a_stair_becomes_one_slope_and_keeps_its_exact_masks)
{
    canvas *picture = new_canvas(WHITE);
    for (int x = 0; x < SIDE; x++) {
        fill(picture, x, SIDE - 1 - x, 1, x + 1, BLACK);
    }
    const cubby_level *level = open_result(cook_canvas(picture, "'simplify':1,'pixel_masks':true,", ""));
    uint64_t word = 1;
    const cubby_bitmap dot = {.words = &word, .width = 1, .height = 1};
    for (int x = 1; x < SIDE - 1; x++) {
        const cubby_hit2 hit = cubby_raycast2(level, &(cubby_ray2){{x + 0.5F, -1}, {x + 0.5F, SIDE}, CUBBY_NONE}, NULL);
        ck_assert(hit.hit && fabs(hit.normal.x + 0.707) < 0.02 && fabs(hit.normal.y + 0.707) < 0.02);
        ck_assert(cubby_first_pixel2(level, &dot, x, SIDE - 1 - x, NULL).hit);
        ck_assert(!cubby_first_pixel2(level, &dot, x, SIDE - 2 - x, NULL).hit);
    }
}
END_TEST

START_TEST(an_image_layer_is_a_mask_when_a_rule_says_so)
{
    write_rgba(paint_blots(3, (uint32_t[]){0xFF00FFFFU, WHITE}, 2));
    const char *layer = "{'type':'imagelayer','name':'cliffs','image':'level.png','offsetx':5,'offsety':-7,"
                        "'transparentcolor':'#ff00ff'}";
    ck_assert_double_eq(solid_area(open_result(cook_row("", layer))), 0);

    write_quoted("cubby.json", "{" MATERIALS ",'rules':[{'layer':'cliffs','make':'mask','material':'ice'}]}");
    const cubby_cook_result *result = cook_row("", layer);
    expect_pixels(open_result(result), paint_blots(3, (uint32_t[]){WHITE, BLUE}, 2), (cubby_vec2){5, -7});
    ck_assert_str_eq(expect_diagnostic(result, "speck")->place.layer, "cliffs");
}
END_TEST

START_TEST(a_blank_or_damaged_picture_is_explained)
{
    const char *path = write_rgba(new_canvas(WHITE));
    expect_diagnostic(cook_path(path), "nothing-solid");
    size_t size = 0;
    char *bytes = read_bytes(path, &size);
    for (size_t length = 8; length < size; length++) {
        expect_refusal(cook_path(write_bytes("short.png", bytes, length)), "bad-picture", "cannot be read");
    }
    bytes[size / 2] ^= 1;
    expect_refusal(cook_path(write_bytes("damaged.png", bytes, size)), "bad-picture", "cannot be read");
}
END_TEST

START_TEST(the_sample_cooks_without_a_warning_and_can_be_won)
{
    const command_result result = run_cubby(NULL, "check --strict '%s'", project_path("samples/painted/cavern.png"));
    ck_assert_int_eq(result.status, 0);
    assert_contains(result.output, "reaches 1 of 1 goal");
    // Its markers have classes, and no names.
    const command_result view =
        run_cubby(NULL, "view '%s' --path spawn,goal", project_path("samples/painted/cavern.png"));
    ck_assert_int_eq(view.status, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_kind_of_file_gives_the_same_walls, 0, COOK_LENGTH(png_kinds));
    tcase_add_test(tests, a_hidden_colour_matches_nothing_in_a_palette);
    tcase_add_test(tests, priority_and_then_nearness_choose_among_colours_within_tolerance);
    tcase_add_loop_test(tests, a_blended_edge_goes_to_the_nearer_colour, 0, 4);
    tcase_add_test(tests, a_thin_wall_across_two_pixels_stays_closed);
    tcase_add_test(tests, strange_colours_and_specks_are_reported_where_they_are);
    tcase_add_test(tests, paper_that_the_palette_lacks_is_empty);
    tcase_add_test(tests, a_marker_becomes_an_object_within_its_patch);
    tcase_add_loop_test(tests, simplified_outlines_neither_cross_nor_part_nor_stray, 0, 100);
    tcase_add_test(tests, a_stair_becomes_one_slope_and_keeps_its_exact_masks);
    tcase_add_test(tests, an_image_layer_is_a_mask_when_a_rule_says_so);
    tcase_add_test(tests, a_blank_or_damaged_picture_is_explained);
    tcase_add_test(tests, the_sample_cooks_without_a_warning_and_can_be_won);
}
