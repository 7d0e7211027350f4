// `cubby generate` and cubby_cook_recipe().
#include "cooker/generate/generators.h"
#include "tests/support/suite.h"

#include <png.h>
#include <stdlib.h>

static const char *const kinds[] = {"dungeon", "cave", "mine", "terrain"};

static void assert_goal_is_reachable(const cubby_level *level, const cubby_recipe *recipe)
{
    cubby_object spawn;
    cubby_object goal;
    const bool has_both = cubby_get_object(level, 0, &spawn) && cubby_get_object(level, 1, &goal) &&
                          spawn.roles == CUBBY_ROLE_SPAWN && goal.roles == CUBBY_ROLE_GOAL;
    const size_t size = cubby_planner_size(level);
    void *memory = malloc(size);
    cubby_planner *planner = cubby_planner_init(level, memory, size);
    const cubby_path_options options = {.radius = 2};
    cubby_path path = {0};
    if (has_both && cubby_get_level_info(level).dimensions == 3) {
        const cubby_trip3 trip = {spawn.center, goal.center, CUBBY_NONE, CUBBY_NONE};
        path = cubby_find_path3(level, planner, &trip, &options, NULL, 0);
    } else if (has_both) {
        const cubby_trip2 trip = {
            {spawn.center.x, spawn.center.y}, {goal.center.x, goal.center.y}, CUBBY_NONE, CUBBY_NONE};
        path = cubby_find_path2(level, planner, &trip, &options, NULL, 0);
    }
    free(memory);
    if (!path.found || !(path.length > 0)) {
        ck_abort_msg("no path in %s, seed %s, %s", recipe->kind, recipe->seed, recipe->parameters);
    }
}

static const char *draw_parameters(int kind, cook_random *random)
{
    const uint32_t width = 6 + cook_random_below(random, 26);
    const uint32_t height = 6 + cook_random_below(random, 26);
    const uint32_t tenths = cook_random_below(random, 11);
    const uint32_t other = cook_random_below(random, 6);
    if (kind == 0) {
        return test_format("size=%ux%u room-size=%u doors=%ue-1", width, height, 4 + other, tenths);
    }
    if (kind == 1) {
        return test_format("size=%ux%u smoothing=%u fill=%ue-2", width, height, other,
                           other == 5 ? 10 * tenths : 45 + tenths);
    }
    return test_format("size=%u warp=%ue-1 rooms=%ue-1", width - 4, tenths, 2 * other);
}

START_TEST(a_thousand_seeds_have_a_path_from_spawn_to_goal)
{
    cook_random random = {_i};
    for (int seed = 0; seed < 1000; seed++) {
        const cubby_recipe recipe = {
            .kind = kinds[_i], .seed = test_format("%d", seed), .parameters = draw_parameters(_i, &random)};
        cubby_cook_result result = cubby_cook_recipe(
            &recipe, &(cubby_cook_options){.no_path_tables = true, .compression = CUBBY_COMPRESS_NONE});
        cubby_level level;
        if (result.status != CUBBY_COOK_OK ||
            cubby_open_memory(&level, result.blob, result.blob_size, NULL) != CUBBY_OK) {
            ck_abort_msg("%s, seed %d, %s does not cook", recipe.kind, seed, recipe.parameters);
        }
        assert_goal_is_reachable(&level, &recipe);
        cubby_cook_result_free(&result);
    }
}
END_TEST

// If one of these changes, files in users' hands can no longer be made again: raise GENERATE_VERSION.
START_TEST(the_bytes_are_pinned_and_c_gets_the_same_level)
{
    static const uint64_t hashes[] = {5730377087230317796U, 10360006153358618226U, 17983876700197009270U,
                                      17570119230215018339U};
    ck_assert_int_eq(run_cubby(NULL, "generate %s --seed 'a \"b\"' -o level.json", kinds[_i]).status, 0);
    size_t size = 0;
    const char *text = read_bytes(scratch_path("level.json"), &size);
    ck_assert_uint_eq(cook_hash(text, size, 0), hashes[_i]);
    const cubby_cook_options options = {.no_path_tables = true};
    const cubby_cook_result *file = keep_result(cubby_cook_file(scratch_path("level.json"), &options));
    const cubby_cook_result *memory =
        keep_result(cubby_cook_recipe(&(cubby_recipe){.kind = kinds[_i], .seed = "a \"b\""}, &options));
    for (size_t index = 0; index < file->diagnostic_count; index++) {
        ck_assert_msg(file->diagnostics[index].severity == CUBBY_SEVERITY_NOTE, "%s", file->diagnostics[index].message);
    }
    ck_assert_uint_eq(cubby_get_level_info(open_result(file)).content_hash,
                      cubby_get_level_info(open_result(memory)).content_hash);
    for (size_t index = 0; index < memory->input_count; index++) {
        ck_assert_msg(memory->inputs[index].hash == 0, "it read %s", memory->inputs[index].path);
    }
    ck_assert_int_eq(
        run_shell(NULL, "$CUBBY generate --from level.json -o again.json && cmp level.json again.json").status, 0);
}
END_TEST

typedef struct map_job {
    cubby_recipe recipe;
    generate_map map;
} map_job;

static void run_map_job(cook_context *cook, void *argument)
{
    map_job *job = argument;
    generate_recipe recipe;
    ck_assert_ptr_null(cook_parse_recipe(cook, &job->recipe, &recipe));
    job->map = recipe.kind == GENERATE_DUNGEON ? cook_generate_dungeon(cook, &recipe)
               : recipe.kind == GENERATE_CAVE  ? cook_generate_cave(cook, &recipe)
                                               : cook_generate_terrain(cook, &recipe);
    cook_set_blob(cook, job->map.tiles, (size_t)job->map.width * job->map.height);
}

static generate_map map_of(const char *kind, const char *seed, const char *parameters)
{
    map_job job = {.recipe = {.kind = kind, .seed = seed, .parameters = parameters}};
    keep_result(cook_run(NULL, run_map_job, &job)); // which keeps the tiles, as its blob
    return job.map;
}

// How many tiles of a piece differ from those of a larger map, with the piece's corner at a tile of it.
static uint32_t count_differences(generate_map whole, generate_map piece, uint32_t left, uint32_t top)
{
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < piece.width * piece.height; cell++) {
        count += piece.tiles[cell] != whole.tiles[(top + cell / piece.width) * whole.width + left + cell % piece.width];
    }
    return count;
}

static uint32_t count_tiles(generate_map map, uint8_t tile)
{
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < map.width * map.height; cell++) {
        count += map.tiles[cell] == tile;
    }
    return count;
}

START_TEST(pieces_of_terrain_join_up)
{
    const generate_map whole = map_of("terrain", "isle", "size=160x160 origin=-80,-80 scale=24");
    for (uint32_t tile = GENERATE_FIRST_BIOME; tile < GENERATE_TILE_COUNT; tile++) {
        ck_assert_uint_gt(count_tiles(whole, tile), 0);
    }
    ck_assert_uint_eq(count_differences(whole, map_of("terrain", "isle", "size=80x50 origin=-80,-13 scale=24"), 0, 67),
                      0);
    ck_assert_uint_eq(count_differences(whole, map_of("terrain", "isle", "size=33x80 origin=0,0 scale=24"), 80, 80), 0);
    ck_assert_uint_gt(count_differences(whole, map_of("terrain", "isles", "size=33x80 origin=0,0 scale=24"), 80, 80),
                      1000);
}
END_TEST

START_TEST(a_change_to_one_feature_leaves_the_others_alone)
{
    const generate_map doors = map_of("dungeon", "7", "doors=1");
    ck_assert_uint_gt(count_tiles(doors, GENERATE_DOOR), 10);
    ck_assert_uint_eq(count_differences(doors, map_of("dungeon", "7", "doors=0"), 0, 0),
                      count_tiles(doors, GENERATE_DOOR));
    // A larger cave differs along the old border, and where its tunnels are dug.
    ck_assert_uint_lt(count_differences(map_of("cave", "7", "size=128"), map_of("cave", "7", "size=96"), 0, 0),
                      96 * 96 / 15);
    ck_assert_uint_eq(
        count_differences(map_of("terrain", "7", "weights=2,1"), map_of("terrain", "7", "weights=2,1,0"), 0, 0), 0);
    ck_assert_int_eq(run_shell(NULL, "$CUBBY generate mine --size 60 --warp 0 -o - | grep corners | head -59 > a && "
                                     "$CUBBY generate mine --size 90 --warp 1 -o - | grep corners | head -59 > b && "
                                     "test -s a && cmp a b")
                         .status,
                     0);
}
END_TEST

START_TEST(a_mine_has_the_cubs_and_the_warp_that_were_asked_for)
{
    const cubby_recipe recipe = {.kind = "mine", .parameters = _i ? "size=40x25" : "size=1000 warp=0"};
    const cubby_level *level = open_result(keep_result(cubby_cook_recipe(&recipe, NULL)));
    ck_assert_uint_eq(cubby_get_space_info3(level).cub_count, 1000);
    ck_assert_uint_eq(cubby_get_space_info3(level).component_count, 1);
    size_t vertex_count = 0;
    const cubby_vec3 *vertices = cubby_get_vertices3(level, &vertex_count);
    uint32_t walls = 0;
    uint32_t warped = 0;
    for (cubby_wall_side side; cubby_get_wall_side(level, walls, &side); walls++) {
        const cubby_vec3 corner = vertices[side.corners[0]];
        const triple offset = {corner.x - side.center.x, corner.y - side.center.y, corner.z - side.center.z};
        warped += fabs(triple_dot(offset, (triple){side.normal.x, side.normal.y, side.normal.z})) > 0.001;
    }
    ck_assert_double_eq_tol((double)warped / walls, _i ? 0.2 : 0, _i ? 0.04 : 1e-9);
}
END_TEST

START_TEST(the_heights_and_the_tileset_are_pictures)
{
    ck_assert_int_eq(
        run_cubby(NULL, "generate terrain --size 50x40 --blend 0 --origin -9,3 --heights h.png -o t.tmj").status, 0);
    png_image image = {.version = PNG_IMAGE_VERSION};
    uint16_t greys[50 * 40];
    ck_assert(png_image_begin_read_from_file(&image, scratch_path("h.png")) && image.width == 50 && image.height == 40);
    ck_assert(image.format == PNG_FORMAT_LINEAR_Y && png_image_finish_read(&image, NULL, greys, 0, NULL));
    const generate_map map = map_of("terrain", "0", "size=50x40 blend=0 origin=-9,3");
    for (size_t cell = 0; cell < COOK_LENGTH(greys); cell++) {
        const double height = greys[cell] / 65535.0;
        const int biome = (height >= 0.38) + (height >= 0.43) + (height >= 0.56) + (height >= 0.68);
        ck_assert_int_eq(map.tiles[cell], GENERATE_FIRST_BIOME + biome * GENERATE_BIOME_STRIDE);
    }
    image = (png_image){.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_file(&image, scratch_path("cubby-tiles-16.png")) && image.width == 80);
    ck_assert(png_image_finish_read(&image, NULL, test_allocate(80 * 80, 3), 0, NULL));
}
END_TEST

static const char *const changes[][2] = {
    {"sed '/generator_version/s/\"1\"/\"0\"/' a.tmj > b.tmj", "generator version no longer matches"},
    {"sed 's/\"moria\"/\"erebor\"/' a.tmj > b.tmj", "seed no longer matches"},
    {"sed 's/doors=0.6/doors=0.7/' a.tmj > b.tmj", "parameters no longer match"},
    {"sed '/generator_tileset_hash/s/\"}/0\"}/' a.tmj > b.tmj", "tileset hash no longer matches the tileset"},
    {"cp a.tmj b.tmj && echo >> cubby-tiles-16.png", "cubby-tiles-16.png, which has been changed"},
    {"sed 's/^1,1,/1,2,/' a.tmj > b.tmj", "has been edited"},
    {"sed 's/generator_kind/kind/' a.tmj > b.tmj", "does not record"},
};

START_TEST(from_says_what_no_longer_matches)
{
    ck_assert_int_eq(run_shell(NULL,
                               "$CUBBY generate dungeon --seed moria -o a.tmj && $CUBBY generate --from a.tmj && %s",
                               changes[_i][0])
                         .status,
                     0);
    const command_result result = run_cubby(NULL, "generate --from b.tmj");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.errors, changes[_i][1]);
}
END_TEST

static const char *const misuses[][2] = {
    {"-o a.tmj", "give a kind"},
    {"cave", "-o FILE"},
    {"maze -o a.tmj", "no kind 'maze'"},
    {"cave --doors 1 -o a.tmj", "a cave has no parameter 'doors'"},
    {"cave --size 5x64 -o a.tmj", "at least 6x6"},
    {"cave --size 64x -o a.tmj", "not '64x'"},
    {"cave --fill 0,5 -o a.tmj", "not '0,5'"},
    {"cave --heights h.png -o a.tmj", "only terrain"},
    {"terrain --thresholds '0.5, 0.4, 0.6, 0.7' -o a.tmj", "must rise"},
    {"mine --size 2000x2000 -o a.cubs.json", "number of cubs"},
    {"mine -o a.tmj", ".cubs.json"},
    {"--from a.tmj --seed 2", "give none"},
};

START_TEST(wrong_usage_is_explained)
{
    const command_result result = run_cubby(NULL, "generate %s", misuses[_i][0]);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.errors, misuses[_i][1]);
}
END_TEST

START_TEST(a_bad_recipe_is_a_diagnostic)
{
    expect_diagnostic(keep_result(cubby_cook_recipe(NULL, NULL)), "bad-recipe");
    expect_diagnostic(keep_result(cubby_cook_recipe(&(cubby_recipe){.kind = "cave", .parameters = "fill"}, NULL)),
                      "bad-recipe");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_thousand_seeds_have_a_path_from_spawn_to_goal, 0, 3);
    tcase_add_loop_test(tests, the_bytes_are_pinned_and_c_gets_the_same_level, 0, COOK_LENGTH(kinds));
    tcase_add_test(tests, pieces_of_terrain_join_up);
    tcase_add_test(tests, a_change_to_one_feature_leaves_the_others_alone);
    tcase_add_loop_test(tests, a_mine_has_the_cubs_and_the_warp_that_were_asked_for, 0, 2);
    tcase_add_test(tests, the_heights_and_the_tileset_are_pictures);
    tcase_add_loop_test(tests, from_says_what_no_longer_matches, 0, COOK_LENGTH(changes));
    tcase_add_loop_test(tests, wrong_usage_is_explained, 0, COOK_LENGTH(misuses));
    tcase_add_test(tests, a_bad_recipe_is_a_diagnostic);
}
