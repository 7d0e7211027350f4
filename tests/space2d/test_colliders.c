#include "tests/space2d/scene.h"

#include "cooker/inspect/export/export.h"

#include <cjson/cJSON.h>

static cook_vec2 widen(cubby_vec2 point)
{
    return (cook_vec2){point.x, point.y};
}

// How many times a loop, or a run of chains that join up into loops, goes round a point.
static int winding(const cubby_vec2 *points, uint32_t count, bool loop, cook_vec2 point)
{
    int turns = 0;
    for (uint32_t index = 0; index + !loop < count; index++) {
        const cook_vec2 from = widen(points[index]);
        const cook_vec2 to = widen(points[(index + 1) % count]);
        if ((from.y > point.y) != (to.y > point.y) && (side_of(from, to, point) > 0) == (to.y > from.y)) {
            turns += to.y > from.y ? 1 : -1;
        }
    }
    return turns;
}

typedef struct coverage {
    int counts[CUBBY_COLLIDER_ZONE + 1][MATERIAL_COUNT]; // by role, and then by gate, sensor or material
} coverage;

static int *count_for(coverage *cover, const cubby_collider *collider)
{
    const uint32_t owner = collider->gate & collider->sensor;
    return &cover->counts[collider->role][owner != CUBBY_NONE ? owner : collider->material];
}

static coverage cover_by_pieces(const cubby_level *level, cook_vec2 point)
{
    coverage cover = {0};
    cubby_box_collider box;
    for (uint32_t index = 0; cubby_get_box_collider(level, index, &box); index++) {
        *count_for(&cover, &box.collider) +=
            point.x > box.minimum.x && point.x < box.maximum.x && point.y > box.minimum.y && point.y < box.maximum.y;
    }
    cubby_polygon_collider polygon;
    for (uint32_t index = 0; cubby_get_polygon_collider(level, index, &polygon); index++) {
        *count_for(&cover, &polygon.collider) += winding(polygon.points, polygon.point_count, true, point);
    }
    return cover;
}

static coverage cover_by_chains(const cubby_level *level, cook_vec2 point)
{
    coverage cover = {0};
    cubby_chain_collider chain;
    for (uint32_t index = 0; cubby_get_chain_collider(level, index, &chain); index++) {
        if (!chain.two_sided && chain.collider.role != CUBBY_COLLIDER_PLATFORM) {
            *count_for(&cover, &chain.collider) += winding(chain.points, chain.point_count, chain.loop, point);
        }
    }
    cover.counts[CUBBY_COLLIDER_SOLID][WALL] += cover.counts[CUBBY_COLLIDER_SOLID][ICE];
    cover.counts[CUBBY_COLLIDER_SOLID][ICE] = 0;
    return cover;
}

static coverage cover_by_source(scene_sample sample)
{
    coverage cover = {0};
    cover.counts[CUBBY_COLLIDER_SOLID][WALL] = (sample.materials & 1 << WALL) != 0;
    cover.counts[CUBBY_COLLIDER_SOLID][ICE] = (sample.materials & SOLIDS) == 1 << ICE;
    cover.counts[CUBBY_COLLIDER_ZONE][WATER] = (sample.materials & 1 << WATER) != 0;
    for (int owner = 0; owner < OWNER_COUNT; owner++) {
        cover.counts[CUBBY_COLLIDER_GATE][owner] = sample.gates >> owner & 1;
        cover.counts[CUBBY_COLLIDER_SENSOR][owner] = sample.sensors >> owner & 1;
    }
    return cover;
}

static double solid_area_of_pieces(const cubby_level *level)
{
    double area = 0;
    cubby_box_collider box;
    for (uint32_t index = 0; cubby_get_box_collider(level, index, &box); index++) {
        const cook_vec2 size = {(double)box.maximum.x - box.minimum.x, (double)box.maximum.y - box.minimum.y};
        REQUIRE(size.x > 0 && size.y > 0);
        area += box.collider.role == CUBBY_COLLIDER_SOLID ? size.x * size.y : 0;
    }
    cubby_polygon_collider polygon;
    for (uint32_t index = 0; cubby_get_polygon_collider(level, index, &polygon); index++) {
        for (uint32_t vertex = 0; vertex < polygon.point_count; vertex++) {
            const cook_vec2 from = widen(polygon.points[vertex]);
            const cook_vec2 to = widen(polygon.points[(vertex + 1) % polygon.point_count]);
            REQUIRE(side_of(from, to, widen(polygon.points[(vertex + 2) % polygon.point_count])) > 0);
            area += polygon.collider.role == CUBBY_COLLIDER_SOLID ? side_of(from, to, widen(polygon.points[0])) / 2 : 0;
        }
    }
    return area;
}

static void check_chain_points(const cubby_level *level)
{
    cubby_chain_collider chain;
    for (uint32_t index = 0; cubby_get_chain_collider(level, index, &chain); index++) {
        const uint32_t count = chain.point_count;
        for (uint32_t vertex = 0; vertex + !chain.loop < count; vertex++) {
            const cook_vec2 from = widen(chain.points[vertex]);
            const cook_vec2 to = widen(chain.points[(vertex + 1) % count]);
            REQUIRE(hypot(to.x - from.x, to.y - from.y) >= 0.25);
            REQUIRE(chain.collider.role != CUBBY_COLLIDER_PLATFORM || to.x > from.x);
            if (chain.loop || vertex + 2 < count) {
                REQUIRE(distance_to_segment(from, widen(chain.points[(vertex + 2) % count]), to) > 1e-9);
            }
        }
    }
}

START_TEST(random_colliders_cover_what_the_source_does)
{
    for (uint32_t seed = _i; seed < 240; seed += SCENE_KINDS) {
        scene *world = random_scene(seed);
        const cubby_level *level = cook_scene(world);
        REQUIRE(solid_area_of_pieces(level) == cubby_get_space_info2(level).solid_area);
        check_chain_points(level);
        cook_random random = {seed};
        for (int attempt = 0; attempt < 60; attempt++) {
            const cook_vec2 point = random_point(level, &random);
            const scene_sample sample = sample_scene(world, point);
            coverage expected = cover_by_source(sample);
            const coverage pieces = cover_by_pieces(level, point);
            REQUIRE(sample.is_doubtful || memcmp(&pieces, &expected, sizeof(expected)) == 0);
            expected.counts[CUBBY_COLLIDER_SOLID][WALL] = (sample.materials & SOLIDS) != 0;
            expected.counts[CUBBY_COLLIDER_SOLID][ICE] = 0;
            const coverage chains = cover_by_chains(level, point);
            REQUIRE(memcmp(&chains, &expected, sizeof(expected)) == 0 || sample.is_doubtful || sample.clearance < 0.4);
        }
    }
}
END_TEST

enum {
    SMALL_SIDE = 5,
};

// Tries every box on the first tile that is left.
static uint32_t fewest_boxes(uint32_t tiles, uint32_t best)
{
    if (tiles == 0 || best <= 1) {
        return tiles == 0 ? 0 : best;
    }
    uint32_t first = 0;
    while ((tiles >> first & 1) == 0) {
        first++;
    }
    for (uint32_t width = SMALL_SIDE - first % SMALL_SIDE; width > 0; width--) {
        uint32_t box = 0;
        for (uint32_t row = ((1U << width) - 1) << first; (tiles & row) == row; row <<= SMALL_SIDE) {
            box |= row;
            best = 1 + fewest_boxes(tiles & ~box, best - 1);
        }
    }
    return best;
}

START_TEST(no_tiling_has_fewer_boxes)
{
    cook_random random = {7};
    for (int attempt = 0; attempt < 400; attempt++) {
        scene *world = new_scene(0, 0);
        const source_grid *grid = add_grid(world, SMALL_SIDE, SMALL_SIDE);
        uint32_t tiles = 0;
        for (int tile = 0; tile < SMALL_SIDE * SMALL_SIDE; tile++) {
            grid->cells[tile] = cook_random_below(&random, 10) < 6U + attempt % 4;
            tiles |= (uint32_t)grid->cells[tile] << tile;
        }
        const cubby_collider_info info = cubby_get_collider_info(cook_scene(world));
        REQUIRE(info.polygon_count == 0 && info.box_count == fewest_boxes(tiles, info.box_count + 1));
    }
}
END_TEST

static void export_job(cook_context *cook, void *argument)
{
    void **exchange = argument;
    *exchange = cJSON_Parse(cook_export_colliders_json(cook, cook_scene(*exchange)).items);
}

// The value at a key, or at a key inside another, as JSON with ' for ".
static const char *exported(scene *world, const char *outer_key, const char *key)
{
    void *exchange = world;
    keep_result(cook_run(NULL, export_job, &exchange));
    char *printed = cJSON_PrintUnformatted(
        cJSON_GetObjectItem(outer_key != NULL ? cJSON_GetObjectItem(exchange, outer_key) : exchange, key));
    char *text = test_format("%s", printed);
    cJSON_free(printed);
    cJSON_Delete(exchange);
    for (char *quote = strchr(text, '"'); quote != NULL; quote = strchr(quote, '"')) {
        *quote = '\'';
    }
    return text;
}

START_TEST(tiles_and_objects_merge_into_one_box)
{
    scene *world = new_scene(64, 64);
    add_tiles(world, 2, "..##");
    add_box(world, WALL, 20, 16, 30.5, 16);
    ck_assert_str_eq(exported(world, NULL, "boxes"), "[{'material':'wall','x':0,'y':16,'width':50.5,'height':16}]");
}
END_TEST

START_TEST(a_slope_leaves_the_tiles_boxes_and_joins_their_outline)
{
    scene *world = new_scene(64, 64);
    add_tiles(world, 4,
              "...."
              "...."
              "####");
    ADD_POLYGON(world, WALL, {32, 32}, {48, 16}, {48, 32});
    ADD_POLYGON(world, WALL, {48, 16}, {64, 0}, {64, 32}, {48, 32});
    const cubby_level *level = cook_scene(world);
    const cubby_collider_info info = cubby_get_collider_info(level);
    ck_assert(info.box_count == 1 && info.polygon_count == 1 && info.chain_count == 1);
    cubby_chain_collider chain;
    ck_assert(cubby_get_chain_collider(level, 0, &chain) && chain.loop && !chain.two_sided);
    ck_assert_uint_eq(chain.point_count, 5);
}
END_TEST

START_TEST(a_slope_that_a_sensor_crosses_is_still_one_edge)
{
    scene *world = new_scene(100, 100);
    ADD_POLYGON(world, WALL, {0, 70}, {97, 3}, {97, 70});
    add_box(world, WALL, 20, 0, 33, 90)->role = SOURCE_SHAPE_SENSOR;
    cubby_chain_collider chain;
    ck_assert(cubby_get_chain_collider(cook_scene(world), 0, &chain));
    ck_assert_uint_eq(chain.point_count, 3);
}
END_TEST

START_TEST(chains_of_two_materials_know_their_neighbours)
{
    scene *world = new_scene(0, 0);
    add_tiles(world, 3, "#ii");
    const char *chains = exported(world, NULL, "chains");
    assert_contains(chains, "'material':'wall','loop':false,'two_sided':false,"
                            "'points':[[16,16],[0,16],[0,0],[16,0]],'before':[48,16],'after':[48,0]");
    assert_contains(chains, "'material':'ice','loop':false,'two_sided':false,"
                            "'points':[[16,0],[48,0],[48,16],[16,16]],'before':[0,0],'after':[0,16]");
}
END_TEST

START_TEST(platforms_merge_and_lead_on_to_the_ground)
{
    scene *world = new_scene(100, 100);
    add_box(world, WALL, 10, 40, 10, 4)->role = SOURCE_SHAPE_ONE_WAY;
    add_box(world, WALL, 20, 40, 10, 4)->role = SOURCE_SHAPE_ONE_WAY;
    ADD_POLYGON(world, WALL, {30, 40}, {50, 30}, {50, 60}, {30, 60});
    ck_assert_str_eq(exported(world, "platforms", "chains"),
                     "[{'material':'wall','loop':false,'two_sided':false,'points':[[10,40],[30,40]],"
                     "'before':[-10,40],'after':[50,30]}]");
}
END_TEST

START_TEST(thin_walls_join_end_to_end_and_part_where_they_branch)
{
    scene *world = new_scene(100, 100);
    ADD_POLYGON(world, WALL, {10, 10}, {30, 10})->is_line = true;
    ADD_POLYGON(world, WALL, {30, 40}, {30, 10})->is_line = true;
    cubby_chain_collider chain;
    ck_assert(cubby_get_chain_collider(cook_scene(world), 0, &chain) && chain.two_sided && chain.point_count == 3);
    ADD_POLYGON(world, WALL, {30, 40}, {10, 10})->is_line = true;
    ck_assert(cubby_get_chain_collider(cook_scene(world), 0, &chain) && chain.two_sided && chain.loop);
    ADD_POLYGON(world, WALL, {20, 10}, {30, 20})->is_line = true;
    ck_assert_uint_eq(cubby_get_collider_info(cook_scene(world)).chain_count, 3);
}
END_TEST

START_TEST(gates_and_sensors_stay_apart_even_beyond_the_extent)
{
    scene *world = new_scene(64, 64);
    add_box(world, WALL, 0, 0, 16, 16);
    add_box(world, WALL, 16, 0, 16, 16)->role = SOURCE_SHAPE_GATE;
    add_box(world, WATER, -10, 60, 100, 40)->role = SOURCE_SHAPE_SENSOR;
    ck_assert_str_eq(exported(world, NULL, "boxes"), "[{'material':'wall','x':0,'y':0,'width':16,'height':16}]");
    ck_assert_str_eq(exported(world, "gates", "boxes"),
                     "[{'material':'wall','gate':'number 0','open':false,'x':16,'y':0,'width':16,'height':16}]");
    assert_contains(exported(world, "sensors", "boxes"), "'x':-10,'y':60,'width':100,'height':40}]");
    ck_assert_str_eq(exported(world, "zones", "boxes"), "[]");
}
END_TEST

static source_shape *add_circle(scene *world, uint32_t material, cook_vec2 center, double radius)
{
    cook_vec2 points[24];
    for (size_t index = 0; index < COOK_LENGTH(points); index++) {
        const cook_vec2 direction = cook_direction(15.0 * (double)index);
        points[index] = (cook_vec2){center.x + radius * direction.x, center.y + radius * direction.y};
    }
    source_shape *shape = add_points(world, material, points, COOK_LENGTH(points));
    shape->radius = radius;
    shape->centers[0] = center;
    shape->centers[1] = center;
    return shape;
}

START_TEST(only_a_circle_that_stands_alone_is_kept_exact)
{
    scene *world = new_scene(200, 100);
    add_circle(world, ICE, (cook_vec2){20, 20}, 10);
    add_circle(world, WALL, (cook_vec2){25, 25}, 9)->role = SOURCE_SHAPE_SENSOR;
    add_circle(world, WALL, (cook_vec2){60, 20}, 10);
    add_box(world, ICE, 60, 20, 30, 30);
    add_circle(world, WALL, (cook_vec2){120, 20}, 10);
    add_circle(world, WALL, (cook_vec2){125, 20}, 10);
    ck_assert_str_eq(exported(world, NULL, "rounds"),
                     "[{'material':'ice','round':0,'centers':[[20,20],[20,20]],'radius':10}]");
    assert_contains(exported(world, "sensors", "rounds"), "'radius':9}]");
    assert_contains(exported(world, NULL, "chains"), "'material':'ice','round':0,'loop':true");
    const cubby_level *level = cook_scene(world);
    cubby_polygon_collider polygon;
    for (uint32_t index = 0; cubby_get_polygon_collider(level, index, &polygon); index++) {
        ck_assert_int_eq(polygon.collider.round != CUBBY_NONE, polygon.points[0].x < 40);
    }
}
END_TEST

START_TEST(a_sensor_line_neither_hides_nor_makes_a_zone)
{
    scene *world = new_scene(64, 64);
    ADD_POLYGON(world, WATER, {0, 9}, {30, 9})->is_line = true;
    for (uint32_t sensor = 0; sensor < 2; sensor++) {
        source_shape *line = ADD_POLYGON(world, WALL, {40 - 40 * sensor, 9}, {50, 9 + 9 * !sensor});
        line->is_line = true;
        line->role = SOURCE_SHAPE_SENSOR;
        line->owner = sensor;
    }
    const char *zones = exported(world, "zones", "chains");
    ck_assert(strstr(zones, "[[0,9],[30,9]]") != NULL || strstr(zones, "[[30,9],[0,9]]") != NULL);
    ck_assert_ptr_null(strstr(zones, "},{"));
}
END_TEST

START_TEST(compressed_colliders_say_so)
{
    scene *world = new_scene(0, 0);
    add_tiles(world, 2, "#..#");
    const cubby_cook_result *result = keep_result(cook_run(NULL, cook_scene_job, world));
    cubby_level packed;
    ck_assert_int_eq(cubby_open_memory(&packed, result->blob, result->blob_size, NULL), CUBBY_OK);
    ck_assert_int_eq(cubby_get_collider_info(&packed).status, CUBBY_ERROR_PACKED);
    const cubby_collider_info info = cubby_get_collider_info(open_result(result));
    ck_assert(info.status == CUBBY_OK && info.box_count == 2 && info.chain_count == 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, random_colliders_cover_what_the_source_does, 0, SCENE_KINDS);
    tcase_add_test(tests, no_tiling_has_fewer_boxes);
    tcase_add_test(tests, tiles_and_objects_merge_into_one_box);
    tcase_add_test(tests, a_slope_leaves_the_tiles_boxes_and_joins_their_outline);
    tcase_add_test(tests, a_slope_that_a_sensor_crosses_is_still_one_edge);
    tcase_add_test(tests, chains_of_two_materials_know_their_neighbours);
    tcase_add_test(tests, platforms_merge_and_lead_on_to_the_ground);
    tcase_add_test(tests, thin_walls_join_end_to_end_and_part_where_they_branch);
    tcase_add_test(tests, gates_and_sensors_stay_apart_even_beyond_the_extent);
    tcase_add_test(tests, only_a_circle_that_stands_alone_is_kept_exact);
    tcase_add_test(tests, a_sensor_line_neither_hides_nor_makes_a_zone);
    tcase_add_test(tests, compressed_colliders_say_so);
}
