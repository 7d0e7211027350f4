// On real maps: the view shows every tile, and every wall that a ray strikes can be traced to a tile or an object.
#include "tests/map/maps.h"

enum {
    RAYS_PER_MAP = 400
};

static void expect_every_tile_seen(const cubby_level *level, const char *path)
{
    const cubby_map_info info = cubby_get_map_info(level);
    uint64_t count = 0;
    for (uint32_t layer = 0; layer < info.layer_count; layer++) {
        cubby_tile_cursor cursor = cubby_visit_tiles(level, layer, NULL);
        for (cubby_placed_tile tile; cubby_next_tile(&cursor, &tile);) {
            count++;
        }
    }
    expect(count == info.tile_count, "%s shows %llu tiles", path, (unsigned long long)count);
}

static int expect_origins(const cubby_level *level, const char *path)
{
    const cubby_level_info info = cubby_get_level_info(level);
    cook_random random = {1};
    int hits = 0;
    for (int i = 0; i < RAYS_PER_MAP; i++) {
        cubby_vec2 ends[2];
        for (int k = 0; k < 2; k++) {
            ends[k].x = (float)cook_random_between(&random, info.minimum.x, info.maximum.x);
            ends[k].y = (float)cook_random_between(&random, info.minimum.y, info.maximum.y);
        }
        const cubby_hit2 hit = cubby_raycast2(level, &(cubby_ray2){ends[0], ends[1], CUBBY_NONE}, NULL);
        cubby_origin origin;
        expect(cubby_find_origin2(level, &hit, NULL, &origin) == hit.hit, "%s has nothing at %g, %g", path, hit.point.x,
               hit.point.y);
        hits += hit.hit;
    }
    return hits;
}

START_TEST(real_maps_are_served_whole)
{
    int hits = 0;
    char *table = read_bytes(corpus_path("tiled/expected.tsv"), NULL);
    for (char *line = strchr(table, '\n'); line != NULL && line[1] != '\0'; line = strchr(line + 1, '\n')) {
        const int length = (int)strcspn(line + 1, "\t");
        if (strncmp(line + 1 + length, "\tyes", 4) != 0) {
            continue;
        }
        const char *path = corpus_path(test_format("tiled/%.*s", length, line + 1));
        cubby_cook_result result = cubby_cook_file(path, &(cubby_cook_options){.no_path_tables = true});
        cubby_level level;
        expect(cubby_open_memory(&level, result.blob, result.blob_size, NULL) == CUBBY_OK, "%s does not open", path);
        expect_every_tile_seen(&level, path);
        hits += expect_origins(&level, path);
        cubby_cook_result_free(&result);
    }
    ck_assert_int_gt(hits, has_real_corpus() ? 1000 : RAYS_PER_MAP / 4);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, real_maps_are_served_whole);
}
