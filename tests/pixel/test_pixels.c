#include "runtime/core/verify.h"
#include "tests/support/suite.h"
#include "tests/support/survey.h"

#include <math.h>

static const cubby_cook_material materials[] = {
    {.name = "wall"}, {.name = "unused"}, {.name = "water", .passable = true}, {.name = "ice"}};

static const cubby_cook_result *cook_grid(cubby_cook_grid grid, cubby_compression compression)
{
    const cubby_geometry2 geometry = {.common = {materials, COOK_LENGTH(materials)}, .grid = grid};
    const cubby_cook_options options = {.compression = compression, .no_path_tables = true};
    return keep_result(cubby_cook_geometry2(&geometry, &options));
}

static const uint8_t small_cells[] = {0, 0, 4, 3, 1, 1};
static const cubby_cook_grid small_grid = {small_cells, 3, 2, {1, 1}, {10, 20}, true};

static cubby_bitmap new_bitmap(uint16_t width, uint16_t height)
{
    const size_t size = cubby_bitmap_size(width, height);
    return (cubby_bitmap){memset(test_allocate(size + 1, 1), 0xFF, size), width, height};
}

static cubby_cook_grid random_grid(survey *dice, int kind)
{
    static const cubby_vec2 sizes[] = {{1, 1}, {1, 1}, {1, 1}, {4, 2}, {2.5F, 0.75F}};
    static const uint32_t widths[] = {1, 63, 64, 65, 128, 150};
    static const uint8_t kinds[] = {0, 0, 1, 3, 4};
    cubby_cook_grid grid = {.width = widths[kind % 6], .height = 1 + survey_below(dice, 140), .pixel_masks = true};
    grid.cell_size = sizes[kind % 5];
    grid.origin.x = ((float)survey_below(dice, 800) - 400) / 4;
    grid.origin.y = ((float)survey_below(dice, 800) - 400) / 4;
    uint8_t *cells = test_allocate(grid.width, grid.height);
    for (uint32_t patch = 0; patch < 30; patch++) {
        const uint32_t left = survey_below(dice, grid.width);
        const uint32_t top = survey_below(dice, grid.height);
        const uint32_t side = 1 + survey_below(dice, patch < 4 ? 60 : 6);
        const uint8_t cell = kinds[survey_below(dice, COOK_LENGTH(kinds))];
        for (uint32_t y = top; y < top + side && y < grid.height; y++) {
            memset(cells + y * grid.width + left, cell, side < grid.width - left ? side : grid.width - left);
        }
    }
    grid.cells = cells;
    return grid;
}

static uint8_t cell_under(const cubby_cook_grid *grid, int32_t x, int32_t y)
{
    const double column = floor((x + 0.5 - grid->origin.x) / grid->cell_size.x);
    const double row = floor((y + 0.5 - grid->origin.y) / grid->cell_size.y);
    const bool is_inside = column >= 0 && row >= 0 && column < grid->width && row < grid->height;
    return is_inside ? grid->cells[(size_t)(row * grid->width + column)] : 0;
}

static void assert_same_first(cubby_pixel_hit found, cubby_pixel_hit expected)
{
    ck_assert_msg(found.status == CUBBY_OK && found.hit == expected.hit && found.x == expected.x &&
                      found.y == expected.y && found.material == expected.material,
                  "(%d, %d) of material %d, and not (%d, %d) of %d", found.x, found.y, found.material, expected.x,
                  expected.y, expected.material);
}

// Returns whether the sprite hit.
static bool compare_with_a_loop(survey *dice, const cubby_level *level, const cubby_cook_grid *grid)
{
    static const uint16_t sides[] = {1, 2, 7, 33, 63, 64, 65, 130};
    const cubby_bitmap sprite = new_bitmap(sides[survey_below(dice, 8)], sides[survey_below(dice, 8)]);
    const cubby_bitmap overlap = new_bitmap(sprite.width, sprite.height);
    const size_t stride = 4U * sprite.width + survey_below(dice, 6);
    const uint8_t threshold = (uint8_t)survey_below(dice, 256);
    uint8_t *rgba = test_allocate(stride, sprite.height);
    for (size_t index = 0; index < stride * sprite.height; index++) {
        rgba[index] = (uint8_t)survey_below(dice, 256);
    }
    cubby_bitmap_from_rgba(&sprite, rgba, stride == 4U * sprite.width ? 0 : stride, threshold);
    const int32_t left = (int32_t)grid->origin.x - sprite.width - 2 +
                         survey_below(dice, grid->width * grid->cell_size.x + sprite.width + 4);
    const int32_t top = (int32_t)grid->origin.y - sprite.height - 2 +
                        survey_below(dice, grid->height * grid->cell_size.y + sprite.height + 4);
    const cubby_filter filter = {.mask = survey_below(dice, 16)};
    const cubby_mask mask = filter.mask != 0 ? filter.mask : 0xB;
    const cubby_pixel_hit found = cubby_overlap_pixels2(level, &sprite, left, top, &filter, &overlap);

    cubby_pixel_hit expected = {0};
    uint32_t wrong_bits = 0;
    for (int32_t y = 0; y < sprite.height; y++) {
        for (int32_t x = 0; x < sprite.width; x++) {
            const uint8_t cell = cell_under(grid, left + x, top + y);
            const bool is_opaque = rgba[y * stride + 4 * (size_t)x + 3] > threshold;
            const bool is_shared = is_opaque && (mask << 1 >> cell & 1) != 0;
            if (is_shared && !expected.hit) {
                expected = (cubby_pixel_hit){.x = left + x, .y = top + y, .material = cell - 1, .hit = true};
            }
            expected.area += is_shared;
            wrong_bits += cubby_bitmap_get(&sprite, x, y) != is_opaque || cubby_bitmap_get(&overlap, x, y) != is_shared;
        }
    }
    ck_assert_uint_eq(wrong_bits, 0);
    ck_assert_uint_eq(found.area, expected.area);
    ck_assert_uint_eq(cubby_overlap_pixels2(level, &sprite, left, top, &filter, NULL).area, expected.area);
    assert_same_first(found, expected);
    assert_same_first(cubby_first_pixel2(level, &sprite, left, top, &filter), expected);
    return expected.hit;
}

START_TEST(sprites_agree_with_a_loop_over_their_pixels)
{
    survey dice = {.random = 77U + _i};
    const cubby_cook_grid grid = random_grid(&dice, _i);
    const cubby_level *level = open_result(cook_grid(grid, (cubby_compression)(_i % 3)));
    uint32_t hits = 0;
    for (int round = 0; round < 200; round++) {
        hits += compare_with_a_loop(&dice, level, &grid);
    }
    ck_assert(hits > 0 && hits < 200);
}
END_TEST

START_TEST(bits_beyond_the_width_and_far_places_count_for_nothing)
{
    const cubby_level *level = open_result(cook_grid(small_grid, CUBBY_COMPRESS_AUTO));
    const cubby_bitmap sprite = new_bitmap(2, 2);
    ck_assert_uint_eq(cubby_overlap_pixels2(level, &sprite, 10, 20, NULL, NULL).area, 1);
    ck_assert(!cubby_bitmap_get(&sprite, 2, 0) && !cubby_bitmap_get(&sprite, -1, 0));
    ck_assert(!cubby_first_pixel2(level, &sprite, 10, 20, &(cubby_filter){.flags = CUBBY_FILTER_EXACT_MASK}).hit);
    ck_assert(!cubby_overlap_pixels2(level, &(cubby_bitmap){0}, 11, 21, NULL, &(cubby_bitmap){0}).hit);
    const cubby_bitmap large = new_bitmap(200, 200);
    const int32_t places[] = {INT32_MIN, 0, INT32_MAX};
    for (int index = 0; index < 9; index++) {
        ck_assert(cubby_first_pixel2(level, &large, places[index / 3], places[index % 3], NULL).hit == (index == 4));
    }
    cubby_pixel_info info;
    ck_assert(cubby_get_pixel_info(level, &info));
    ck_assert(info.x == 10 && info.y == 20 && info.width == 3 && info.height == 2 && info.materials == 0xD);
}
END_TEST

START_TEST(a_query_that_cannot_be_answered_reads_as_a_hit)
{
    const cubby_bitmap sprite = new_bitmap(2, 2);
    const cubby_bitmap narrow = new_bitmap(1, 2);
    const cubby_cook_result *packed = cook_grid(small_grid, CUBBY_COMPRESS_ALL);
    ck_assert_int_eq(cubby_overlap_pixels2(open_result(packed), &sprite, 0, 0, NULL, &narrow).status,
                     CUBBY_ERROR_ARGUMENT);
    cubby_level level;
    ck_assert_int_eq(cubby_open_memory(&level, packed->blob, packed->blob_size, NULL), CUBBY_OK);
    ck_assert_int_eq(cubby_first_pixel2(&level, &sprite, 0, 0, NULL).status, CUBBY_ERROR_PACKED);
    cubby_cook_grid plain = small_grid;
    plain.pixel_masks = false;
    const cubby_pixel_hit hit = cubby_first_pixel2(open_result(cook_grid(plain, 0)), &sprite, 0, 0, NULL);
    ck_assert(hit.hit && hit.status == CUBBY_ERROR_ARGUMENT);
}
END_TEST

START_TEST(masks_may_be_empty_but_not_huge)
{
    const cubby_bitmap sprite = new_bitmap(2, 2);
    const cubby_cook_grid empty = {small_cells, 2, 1, .pixel_masks = true};
    ck_assert(!cubby_first_pixel2(open_result(cook_grid(empty, 0)), &sprite, 0, 0, NULL).hit);
    const cubby_cook_grid huge = {small_cells, 3, 2, {100000, 100000}, .pixel_masks = true};
    assert_contains(expect_diagnostic(cook_grid(huge, 0), "limit-exceeded")->message, "pixel masks");
}
END_TEST

START_TEST(a_box_that_disagrees_with_its_words_is_refused)
{
    cubby_level level = *open_result(cook_grid(small_grid, CUBBY_COMPRESS_NONE));
    const blob_pixel_box boxes[] = {{0xD, 10, 20, 3, 2},        {0xF, 10, 20, 3, 2},         {0x1C, 10, 20, 3, 2},
                                    {0xD, 10, 20, 65, 2},       {0xD, 10, 20, 3, 3},         {0xD, INT32_MAX, 20, 3, 2},
                                    {0xD, 10, INT32_MIN, 3, 2}, {0xD, 10, 20, UINT32_MAX, 2}};
    for (size_t index = 0; index < COOK_LENGTH(boxes); index++) {
        level.arrays[BLOB_KIND_pixel_box] = &boxes[index];
        ck_assert(cubbyi_verify_level(&level) == (index == 0));
    }
}
END_TEST

START_TEST(the_command_answers_and_draws)
{
    const cubby_cook_result *result = cook_grid(small_grid, CUBBY_COMPRESS_AUTO);
    write_bytes("small.cubby", result->blob, result->blob_size);
    const char *output = run_cubby("pixels 10 20 sprite=.##/##. draw=true\npixels 10 20\n"
                                   "pixels 0 0 size=99,99 mask=water\npixels 0.5 0\npixels 0 0 sprite=#/##\n"
                                   "pixels 0 0 size=0,1\n",
                                   "query small.cubby")
                             .output;
    assert_contains(output, "\"area\": 2, \"first\": [12, 20], \"material\": \"ice\", \"overlap\": [\"..#\", \".#.\"]");
    assert_contains(output, "\"hit\": false, \"area\": 0, \"first\": null");
    assert_contains(output, "\"area\": 1, \"first\": [10, 21], \"material\": \"water\"");
    assert_contains(output, "a whole pixel");
    assert_contains(output, "equal rows");
    assert_contains(output, "two whole numbers");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, sprites_agree_with_a_loop_over_their_pixels, 0, 30);
    tcase_add_test(tests, bits_beyond_the_width_and_far_places_count_for_nothing);
    tcase_add_test(tests, a_query_that_cannot_be_answered_reads_as_a_hit);
    tcase_add_test(tests, masks_may_be_empty_but_not_huge);
    tcase_add_test(tests, a_box_that_disagrees_with_its_words_is_refused);
    tcase_add_test(tests, the_command_answers_and_draws);
}
