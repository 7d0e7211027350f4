// Real Descent levels: their totals, and rays against the oracle.
#include "cooker/import/import.h"
#include "tests/space3d/oracle.h"

#include <stdio.h>

typedef struct expected_level {
    char file[128];
    double vertices;
    double cubs;
    double links;
    double components;
    double doors;
    double volume;
    double engine_volume;
} expected_level;

// Returns false past the last row.
static bool read_expected(int row, expected_level *level)
{
    const char *line = read_bytes(corpus_path("descent/expected.tsv"), NULL);
    for (int i = 0; i <= row && line != NULL; i++) {
        line = strchr(line + 1, '\n');
    }
    if (line == NULL || sscanf(line, "%127s", level->file) != 1) {
        return false;
    }
    char *rest = strchr(line, '\t');
    double *columns[] = {&level->vertices, &level->cubs,   &level->links,        &level->components,
                         &level->doors,    &level->volume, &level->engine_volume};
    for (size_t i = 0; i < COOK_LENGTH(columns); i++) {
        *columns[i] = strtod(rest, &rest);
    }
    return true;
}

typedef struct oracle_job {
    const char *path;
    oracle walls;
} oracle_job;

static void read_face(const source_volume *volume, uint32_t face, triple quad[4])
{
    for (uint32_t i = 0; i < 4; i++) {
        quad[i] = volume->vertices.items[volume->corners.items[volume->faces.items[face].first_corner + i]];
    }
}

// Finds the corner of a cub's +z face that shares an edge with one of its -z face.
static triple corner_above(const source_volume *volume, const source_cub *cub, uint32_t corner)
{
    const uint32_t *bottom = &volume->corners.items[volume->faces.items[cub->first_face + 4].first_corner];
    for (uint32_t i = 0; i < 16; i++) {
        const uint32_t *side = &volume->corners.items[volume->faces.items[cub->first_face + i / 4].first_corner];
        if (side[i % 4] == bottom[corner] && side[(i + 3) % 4] == bottom[(corner + 1) % 4]) {
            return volume->vertices.items[side[(i + 1) % 4]];
        }
    }
    return volume->vertices.items[bottom[corner]];
}

// The file winds every cub the same way, whichever that is, so the sign of the whole volume tells which.
static bool faces_inward(const source_volume *volume)
{
    double sum = 0;
    for (uint32_t face = 0; face < volume->faces.count; face++) {
        triple quad[4];
        read_face(volume, face, quad);
        sum +=
            triple_dot(quad[0], triple_cross(quad[1], quad[2])) + triple_dot(quad[0], triple_cross(quad[2], quad[3]));
    }
    return sum < 0;
}

static void build_oracle(cook_context *cook, void *argument)
{
    oracle_job *job = argument;
    const source_volume *volume = &cook_import_path(cook, job->path).level->volume;
    const bool is_inward = faces_inward(volume);
    job->walls = new_oracle(volume->cubs.count);
    for (uint32_t face = 0; face < volume->faces.count; face++) {
        triple quad[4];
        read_face(volume, face, quad);
        if (volume->faces.items[face].twin == CUBBY_NONE) {
            oracle_add_wall(&job->walls, is_inward ? quad : (triple[4]){quad[0], quad[3], quad[2], quad[1]});
        }
    }
    for (size_t cub = 0; cub < volume->cubs.count; cub++) {
        triple quad[4];
        read_face(volume, volume->cubs.items[cub].first_face + 4, quad);
        for (uint32_t i = 0; i < 4; i++) {
            job->walls.cubs[cub][0][i ^ (i >> 1)] = quad[i];
            job->walls.cubs[cub][1][i ^ (i >> 1)] = corner_above(volume, &volume->cubs.items[cub], i);
        }
    }
    oracle_arrange(&job->walls, 0, job->walls.count);
}

START_TEST(levels_have_their_totals_and_rays_agree_with_the_oracle)
{
    expected_level expected;
    ck_assert(read_expected(_i, &expected));
    oracle_job job = {.path = corpus_path(test_format("descent/%s", expected.file))};
    const cubby_cook_result *result = keep_result(cubby_cook_file(job.path, NULL));
    const cubby_level *level = open_result(result);
    const cubby_space_info3 info = cubby_get_space_info3(level);
    ck_assert_double_eq(info.source_vertex_count, expected.vertices);
    ck_assert_double_eq(info.cub_count, expected.cubs);
    ck_assert_double_eq(info.link_count, expected.links);
    ck_assert_double_eq(info.component_count, expected.components);
    ck_assert_double_eq_tol(info.volume, expected.volume, expected.volume * 0.005);
    ck_assert_double_eq_tol(info.volume, expected.engine_volume, expected.volume * 1e-5);

    ck_assert_int_eq(keep_result(cook_run(NULL, build_oracle, &job))->status, CUBBY_COOK_OK);
    check_random_rays(&job.walls, level, 1, expected.cubs >= 50 ? 150000 : 10000);
    check_aimed_rays(&job.walls, level, 2, expected.cubs >= 50 ? 6000 : 500);
    check_kernels_agree(result, make_mixed_rays(&job.walls, level, 4000), 4000, NULL);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, levels_have_their_totals_and_rays_agree_with_the_oracle, 0,
                        count_corpus_rows("descent/expected.tsv"));
}
