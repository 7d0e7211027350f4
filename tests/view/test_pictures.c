// Pictures, judged by their pixels.
#include "cooker/inspect/view/font.h"
#include "cooker/inspect/view/plan.h"
#include "tests/support/small_maps.h"

#include <png.h>

static view_image read_png(const char *relative)
{
    png_image header = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_file(&header, scratch_path(relative)));
    header.format = PNG_FORMAT_RGB;
    const view_image image = {test_allocate((size_t)header.width * header.height, 3), header.width, header.height};
    ck_assert(png_image_finish_read(&header, NULL, image.pixels, 0, NULL));
    return image;
}

static view_color color_at(const view_image *image, uint32_t x, uint32_t y)
{
    const uint8_t *pixel = image->pixels + 3 * ((size_t)y * image->width + x);
    return (uint32_t)pixel[0] << 24 | (uint32_t)pixel[1] << 16 | (uint32_t)pixel[2] << 8 | 0xFF;
}

static double share_inside(const cook_vec2 *corners, uint32_t x, uint32_t y)
{
    int inside = 0;
    for (int row = 0; row < 32; row++) {
        for (int column = 0; column < 32; column++) {
            const cook_vec2 at = {x + (column + 0.5) / 32, y + (row + 0.5) / 32};
            int left = 0;
            for (int i = 0; i < 3; i++) {
                const cook_vec2 from = corners[i];
                const cook_vec2 to = corners[(i + 1) % 3];
                left += (to.x - from.x) * (at.y - from.y) > (to.y - from.y) * (at.x - from.x);
            }
            inside += left % 3 == 0;
        }
    }
    return inside / 1024.0;
}

// The triangles reach past every side of the picture, and each is drawn as two halves that must leave no seam.
static void coverage_job(cook_context *cook, void *argument)
{
    cook_random *random = argument;
    for (int round = 0; round < 30; round++) {
        cook_vec2 corners[3];
        for (size_t i = 0; i < COOK_LENGTH(corners); i++) {
            corners[i] = (cook_vec2){cook_random_between(random, -10, 22), cook_random_between(random, -10, 22)};
        }
        const cook_vec2 middle = {(corners[1].x + corners[2].x) / 2, (corners[1].y + corners[2].y) / 2};
        view_picture picture = {.cook = cook, .width = 12, .height = 12, .background = 0x000000FF};
        cook_view_begin(&picture, "test", (view_style){.fill = VIEW_PAPER});
        cook_view_add_ring(&picture, (const cook_vec2[]){corners[0], corners[1], middle}, 3, true);
        cook_view_add_ring(&picture, (const cook_vec2[]){corners[0], corners[2], middle}, 3, true);
        const view_image image = cook_view_render(&picture);
        for (uint32_t i = 0; i < 12 * 12; i++) {
            ck_assert_double_eq_tol(image.pixels[3 * i] / 255.0, share_inside(corners, i % 12, i / 12), 0.025);
        }
    }
}

START_TEST(coverage_matches_sampling)
{
    cook_random random = {7};
    ck_assert_int_eq(keep_result(cook_run(NULL, coverage_job, &random))->status, CUBBY_COOK_OK);
}
END_TEST

START_TEST(every_glyph_is_whole_strokes)
{
    for (uint32_t character = '!'; character <= 127; character++) {
        const char *glyph = cook_view_glyph(character);
        ck_assert(glyph[0] != '\0');
        for (; *glyph != '\0'; glyph += strspn(glyph, " ")) {
            const size_t length = strspn(glyph, "0123456789");
            ck_assert_msg(length >= 4 && length % 2 == 0, "character %c", (int)character);
            glyph += length;
        }
    }
}
END_TEST

START_TEST(a_plan_shows_solids_a_ray_and_a_path_where_they_are)
{
    const char *path = write_small_map("a.tmj", "#######|#S.#.G#|#.....#|#######|", "");
    const char *frame = "--region 0,0,112,64 --size 448x256 --hide legend,labels,portals,waypoints";
    ck_assert_int_eq(run_cubby(NULL, "view a.tmj -o a.png %s --ray 20,20,100,20 --path start,exit", frame).status, 0);
    const view_image image = read_png("a.png");
    ck_assert(image.width == 448 && image.height == 256);
    const view_color wall = cook_view_material_color(cook_and_open(path), 0);
    ck_assert_uint_eq(color_at(&image, 4 * 56, 4 * 26), wall);
    ck_assert_uint_eq(color_at(&image, 4 * 56, 4 * 42), VIEW_FLOOR);
    ck_assert_uint_eq(color_at(&image, 4 * 56, 4 * 32), VIEW_BLUE);
    ck_assert_uint_eq(color_at(&image, 4 * 36, 4 * 20), 0xE0399BFF);
    ck_assert_uint_ne(color_at(&image, 4 * 76, 4 * 20), 0xE0399BFF);
}
END_TEST

START_TEST(an_svg_has_a_legend_and_findings)
{
    write_small_map("a.tmj", "######|#S.#G#|######|", SMALL_POINT(3, "<b>&", "", 40, 24, ""));
    const command_result result = run_cubby(NULL, "view a.tmj --path start,exit");
    ck_assert_int_eq(result.status, 0);
    static const char *const parts[] = {">wall<", ">spawn<", ">1 unreachable<", ">&lt;b&gt;&amp;<",
                                        "path that is cut off"};
    for (size_t i = 0; i < COOK_LENGTH(parts); i++) {
        assert_contains(result.output, parts[i]);
    }
    ck_assert_ptr_null(strstr(run_cubby(NULL, "view a.tmj --hide findings").output, "unreachable"));
}
END_TEST

static bool is_red(view_color color)
{
    return color >> 24 > ((color >> 8) & 0xFF) + 30;
}

// Looking down -z with y up, +x is on the right. From above, it is too, and -z is at the top.
START_TEST(a_3d_level_is_not_mirrored)
{
    write_quoted("a.cubs.json", "{'format':'cubs','version':1,'steps':[{'box':'a','from':[0,0,0],'to':[4,4,8]},"
                                "{'mark':['a:+x','a:-z'],'material':'lava'}]}");
    ck_assert_int_eq(run_cubby(NULL, "view a.cubs.json -o a.png --eye 2,2,6 --look 2,2,0 --size 40x40").status, 0);
    const view_image eye = read_png("a.png");
    ck_assert(is_red(color_at(&eye, 38, 20)) && is_red(color_at(&eye, 20, 20)) && !is_red(color_at(&eye, 1, 20)));
    ck_assert_int_eq(
        run_cubby(NULL, "view a.cubs.json -o a.png --region=-1,-1,6,10 --size 60x100 --hide legend").status, 0);
    const view_image plan = read_png("a.png");
    ck_assert(is_red(color_at(&plan, 50, 50)) && is_red(color_at(&plan, 30, 9)));
    ck_assert(!is_red(color_at(&plan, 9, 50)) && !is_red(color_at(&plan, 30, 90)));
    assert_contains(run_cubby(NULL, "view a.cubs.json --first-person --size 8x8").output, "base64,iVBORw0KGgo");
    assert_contains(run_cubby(NULL, "view a.cubs.json --eye 9,9,9").errors, "not in free space");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, coverage_matches_sampling);
    tcase_add_test(tests, every_glyph_is_whole_strokes);
    tcase_add_test(tests, a_plan_shows_solids_a_ray_and_a_path_where_they_are);
    tcase_add_test(tests, an_svg_has_a_legend_and_findings);
    tcase_add_test(tests, a_3d_level_is_not_mirrored);
}
