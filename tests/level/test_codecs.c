// Packing and the filters before zstd must give back the very records that they were given.
#include "cooker/write/codecs.h"
#include "cooker/write/sections.h"
#include "tests/support/blobs.h"
#include "tests/support/suite.h"

enum {
    PATTERN_COUNT = 9,
};

static uint32_t patterned_word(cook_random *random, uint32_t pattern, uint32_t index)
{
    const uint32_t noise = (uint32_t)cook_random_bits(random);
    const uint32_t words[PATTERN_COUNT] = {
        77,
        noise,
        noise % 5 * 0x3C6EF372U,                // few values, far apart
        (noise % 100 - 50) * 4096,              // signed, with low bits to spare
        noise % 3 == 0 ? BLOB_NONE : index / 2, // optional indices
        index << 31,                            // the largest difference
        0x7FFFFFF0U + noise % 32,
        1000003 * index,
        0U - 7 * index + noise % 2,
    };
    return words[pattern % PATTERN_COUNT];
}

typedef struct codec_trial {
    blob_kind kind;
    uint32_t count;
    uint32_t *words;
} codec_trial;

static codec_trial make_trial(blob_kind kind, uint32_t count, uint32_t seed)
{
    const uint32_t width = cubbyi_record_size(kind) / 4;
    const codec_trial trial = {kind, count, test_allocate((size_t)count * width, sizeof(uint32_t))};
    cook_random random = {seed};
    for (uint32_t i = 0; i < count * width; i++) {
        trial.words[i] = patterned_word(&random, seed + i % width, i / width);
    }
    return trial;
}

static void write_trial(cook_context *cook, void *argument)
{
    const codec_trial *trial = argument;
    cook_sections *sections = cook_new_sections(cook);
    cook_set_section(cook, sections, trial->kind, trial->words, trial->count);
    cook_write_blob(cook, sections);
}

// Returns the section's entry.
static blob_section expect_round_trip(codec_trial trial, cubby_compression compression)
{
    const cubby_cook_options options = {.compression = compression};
    const cubby_cook_result *result = keep_result(cook_run(&options, write_trial, &trial));
    cubby_level level;
    ck_assert_int_eq(cubby_open_memory(&level, result->blob, result->blob_size, &(cubby_open_options){.trusted = true}),
                     CUBBY_OK);
    ck_assert_int_eq(cubby_unpack(&level, test_allocate(cubby_unpack_size(&level), 1), cubby_unpack_size(&level)),
                     CUBBY_OK);
    ck_assert_uint_eq(level.counts[trial.kind], trial.count);
    const size_t size = cubbyi_record_size(trial.kind);
    uint8_t *records = test_allocate(trial.count, size);
    for (uint32_t i = 0; i < trial.count; i++) {
        cubbyi_read_record(level.arrays[trial.kind], size, i, records + i * size);
    }
    ck_assert(memcmp(records, trial.words, trial.count * size) == 0);
    const blob_section entry = cubbyi_section_entry(&level, container_header(&level)->section_count - 1);
    if (entry.codec == BLOB_CODEC_PACKED) {
        ck_assert(cubbyi_verify_packing(packing_of(level.arrays[trial.kind]), entry.stored_size, size, trial.count));
    }
    return entry;
}

START_TEST(packed_records_read_back)
{
    for (uint32_t count = 1; count < 3000; count = 3 * count + 1) {
        expect_round_trip(make_trial(BLOB_KIND_cub_properties, count, _i), CUBBY_COMPRESS_AUTO);
        const blob_section entry = expect_round_trip(make_trial(BLOB_KIND_objects, count, _i), CUBBY_COMPRESS_AUTO);
        ck_assert(count < 40 || (entry.codec == BLOB_CODEC_PACKED && entry.stored_size < entry.size / 2));
    }
}
END_TEST

// The longest has several runs of planes, and a short one at the end.
START_TEST(filtered_records_read_back)
{
    uint32_t filters = 0;
    for (uint32_t seed = 0; seed < PATTERN_COUNT; seed++) {
        filters |=
            expect_round_trip(make_trial(BLOB_KIND_collider_points, 1 + seed * seed * 9, seed), (cubby_compression)_i)
                .flags;
    }
    const blob_section entry = expect_round_trip(make_trial(BLOB_KIND_collider_boxes, 15000, 4), (cubby_compression)_i);
    ck_assert_uint_eq(filters & entry.flags,
                      _i == CUBBY_COMPRESS_NONE ? 0 : BLOB_FILTER_DIFFERENCES | BLOB_FILTER_PLANES);
}
END_TEST

// Strips of triangles, with now and then a vertex from far away.
START_TEST(triangles_read_back_from_recent_vertices)
{
    const codec_trial trial = make_trial(BLOB_KIND_cub_hull_triangles, 20000, 0);
    cook_random random = {1};
    for (uint32_t i = 0; i < 3 * trial.count; i++) {
        const uint32_t back = 1 + cook_random_below(&random, i % 16 == 0 ? 400 : 6);
        trial.words[i] = i < back || i % 7 == 0 ? i + (i % 700 == 0 ? cook_random_below(&random, 1U << 29) : 0)
                                                : trial.words[i - back];
    }
    ck_assert((expect_round_trip(trial, CUBBY_COMPRESS_ALL).flags & BLOB_FILTER_RECENT) != 0);
    // The difference of these would pass for the place of a recent word.
    trial.words[3 * trial.count - 2] = 0x80000001U;
    trial.words[3 * trial.count - 1] = 2;
    ck_assert((expect_round_trip(trial, CUBBY_COMPRESS_ALL).flags & BLOB_FILTER_RECENT) == 0);
}
END_TEST

// The same few planes in any lanes. A record of facets has four blocks of them, and a rest.
START_TEST(planes_read_back_from_columns)
{
    const codec_trial trial = make_trial(BLOB_KIND_facets3, 300, 0);
    const uint32_t width = sizeof(blob_facets3) / 4;
    cook_random random = {1};
    for (uint32_t i = 0; i < 32 * trial.count; i++) {
        cook_random plane = {cook_random_below(&random, 500)};
        for (uint32_t row = 0; row < 4; row++) {
            trial.words[i / 32 * width + i % 32 / 8 * 32 + row * 8 + i % 8] = (uint32_t)cook_random_bits(&plane);
        }
    }
    ck_assert_uint_eq(expect_round_trip(trial, CUBBY_COMPRESS_ALL).flags, BLOB_FILTER_LANES | BLOB_FILTER_PLANES);
}
END_TEST

static const cubby_cook_result *cook_objects(void)
{
    cubby_cook_object objects[40] = {0};
    for (uint32_t i = 0; i < COOK_LENGTH(objects); i++) {
        objects[i] = (cubby_cook_object){.name = i % 2 ? "bat" : "rat", .position = {i, 2, 0}};
    }
    static const uint8_t tiles[16] = {0};
    const cubby_geometry2 geometry = {.grid = {tiles, 4, 4},
                                      .common = {.objects = objects, .object_count = COOK_LENGTH(objects)}};
    return keep_result(cubby_cook_geometry2(&geometry, NULL));
}

// A blob that opens must have names within its strings, whichever bit of the packed objects was flipped.
START_TEST(a_damaged_packing_is_refused_or_safe)
{
    const cubby_cook_result *result = cook_objects();
    uint8_t *blob = memcpy(test_allocate(result->blob_size, 1), result->blob, result->blob_size);
    blob_section entry = {0};
    for (uint32_t i = 0; entry.kind != BLOB_KIND_objects; i++) {
        entry = blob_entry(blob, result->blob_size, i);
    }
    ck_assert_int_eq(entry.codec, BLOB_CODEC_PACKED);
    uint32_t refused = 0;
    uint32_t unsafe = 0;
    for (size_t bit = 0; bit < 8 * (size_t)entry.stored_size; bit++) {
        uint8_t *byte = blob + (size_t)entry.offset * BLOB_OFFSET_UNIT + bit / 8;
        *byte ^= 1U << bit % 8;
        rehash_blob(blob, result->blob_size);
        cubby_level level;
        refused += cubby_open_memory(&level, blob, result->blob_size, NULL) == CUBBY_ERROR_STRUCTURE;
        cubby_object object;
        for (uint32_t i = 0; cubby_get_object(&level, i, &object); i++) {
            unsafe += (size_t)(object.name - level_strings(&level)) >= level_strings_count(&level) ||
                      !isfinite(object.position.x);
        }
        *byte ^= 1U << bit % 8;
    }
    ck_assert_uint_gt(refused, 0);
    ck_assert_uint_eq(unsafe, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, packed_records_read_back, 0, PATTERN_COUNT);
    tcase_add_loop_test(tests, filtered_records_read_back, 0, 3);
    tcase_add_test(tests, triangles_read_back_from_recent_vertices);
    tcase_add_test(tests, planes_read_back_from_columns);
    tcase_add_test(tests, a_damaged_packing_is_refused_or_safe);
}
