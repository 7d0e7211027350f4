// Opening, unpacking and refusing blobs.
#include "tests/support/blobs.h"
#include "tests/support/suite.h"

#include <stdlib.h>

static const cubby_cook_result *cook_room(cubby_compression compression)
{
    uint8_t tiles[12 * 12];
    for (size_t index = 0; index < sizeof tiles; index++) {
        tiles[index] = index % 7 == 3;
    }
    const cubby_cook_options options = {.compression = compression};
    return keep_result(cubby_cook_geometry2(&(cubby_geometry2){.grid = {tiles, 12, 12}}, &options));
}

static uint8_t *copy_blob(const cubby_cook_result *result)
{
    return memcpy(test_allocate(result->blob_size, 1), result->blob, result->blob_size);
}

static blob_section *last_section(uint8_t *blob)
{
    blob_header *header = (blob_header *)(void *)blob;
    return (blob_section *)(void *)(header + 1) + header->section_count - 1;
}

static cubby_hit2 cast_along_top(const cubby_level *level)
{
    return cubby_raycast2(level, &(cubby_ray2){{0, 8}, {96, 8}, CUBBY_NONE}, NULL);
}

START_TEST(every_compression_holds_the_same_content)
{
    const cubby_cook_result *plain = cook_room(CUBBY_COMPRESS_NONE);
    const cubby_cook_result *packed = cook_room((cubby_compression)_i);
    cubby_level level;
    ck_assert_int_eq(cubby_open_memory(&level, packed->blob, packed->blob_size, NULL), CUBBY_OK);
    ck_assert(cubby_get_level_info(&level).content_hash == cubby_get_level_info(open_result(plain)).content_hash);
    ck_assert_int_eq(cast_along_top(&level).status, _i == CUBBY_COMPRESS_ALL ? CUBBY_ERROR_PACKED : CUBBY_OK);
    ck_assert_int_eq(cubby_get_collider_info(&level).status, _i == CUBBY_COMPRESS_NONE ? CUBBY_OK : CUBBY_ERROR_PACKED);

    const size_t size = cubby_unpack_size(&level);
    uint8_t *buffer = (uint8_t *)test_allocate(size + 1, 1) + 1;
    if (_i != CUBBY_COMPRESS_NONE) {
        ck_assert_uint_lt(packed->blob_size, plain->blob_size);
        ck_assert_int_eq(cubby_unpack(&level, buffer, size - 1), CUBBY_ERROR_BUFFER_FULL);
    }
    ck_assert_int_eq(cubby_unpack(&level, buffer, size), CUBBY_OK);
    ck_assert_uint_eq(cubby_unpack_size(&level), 0);
    ck_assert_float_eq(cast_along_top(&level).fraction, 0.5F);
    ck_assert_uint_eq(cubby_get_collider_info(&level).box_count, 21);
}
END_TEST

START_TEST(every_truncation_is_refused)
{
    const cubby_cook_result *result = cook_room(CUBBY_COMPRESS_ALL);
    size_t accepted = 0;
    for (size_t size = 1; size < result->blob_size; size++) {
        void *prefix = memcpy(malloc(size), result->blob, size);
        cubby_level level;
        accepted += cubby_open_memory(&level, prefix, size, NULL) != CUBBY_ERROR_TRUNCATED;
        accepted +=
            cubby_open_memory(&level, prefix, size, &(cubby_open_options){.trusted = true}) != CUBBY_ERROR_TRUNCATED;
        free(prefix);
    }
    ck_assert_uint_eq(accepted, 0);
}
END_TEST

START_TEST(every_flipped_bit_is_refused)
{
    const cubby_cook_result *result = cook_room(CUBBY_COMPRESS_ALL);
    uint8_t *blob = copy_blob(result);
    size_t accepted = 0;
    for (size_t bit = 0; bit < 8 * result->blob_size; bit++) {
        blob[bit / 8] ^= 1U << bit % 8;
        cubby_level level;
        accepted += cubby_open_memory(&level, blob, result->blob_size, NULL) == CUBBY_OK;
        blob[bit / 8] ^= 1U << bit % 8;
    }
    ck_assert_uint_eq(accepted, 0);
}
END_TEST

START_TEST(a_bad_index_is_refused_though_the_hashes_hold)
{
    const cubby_cook_result *result = cook_room(CUBBY_COMPRESS_NONE);
    uint8_t *blob = copy_blob(result);
    const size_t offset = (size_t)((const uint8_t *)level_cells2(open_result(result)) - (const uint8_t *)result->blob);
    ((blob_cell2 *)(void *)(blob + offset))->exits[0] = 1 << 20;
    cubby_level level;
    ck_assert_int_eq(cubby_open_memory(&level, blob, result->blob_size, NULL), CUBBY_ERROR_HASH);
    rehash_blob(blob, result->blob_size);
    ck_assert_int_eq(cubby_open_memory(&level, blob, result->blob_size, NULL), CUBBY_ERROR_STRUCTURE);
    ck_assert(cast_along_top(&level).hit && cast_along_top(&level).status == CUBBY_ERROR_ARGUMENT);
}
END_TEST

START_TEST(a_later_release_may_add_optional_sections)
{
    const cubby_cook_options options = {.compression = CUBBY_COMPRESS_NONE};
    static const uint8_t tiles[] = {0, 0, 0, 1};
    const cubby_cook_result *result =
        keep_result(cubby_cook_geometry2(&(cubby_geometry2){.grid = {tiles, 4, 1}}, &options));
    uint8_t *blob = copy_blob(result);
    last_section(blob)->kind = 5000;
    rehash_blob(blob, result->blob_size);
    cubby_level level;
    ck_assert_int_eq(cubby_open_memory(&level, blob, result->blob_size, NULL), CUBBY_OK);
    ck_assert_float_eq(cast_along_top(&level).fraction, 0.5F);

    last_section(blob)->flags = BLOB_SECTION_REQUIRED;
    rehash_blob(blob, result->blob_size);
    ck_assert_int_eq(cubby_open_memory(&level, blob, result->blob_size, NULL), CUBBY_ERROR_VERSION);
}
END_TEST

START_TEST(files_are_mapped_or_refused_by_cause)
{
    const cubby_cook_result *result = cook_room(CUBBY_COMPRESS_AUTO);
    cubby_level level;
    ck_assert_int_eq(cubby_open_file(&level, write_bytes("комната.cubby", result->blob, result->blob_size), NULL),
                     CUBBY_OK);
    ck_assert_float_eq(cast_along_top(&level).fraction, 0.5F);
    cubby_close(&level);
    ck_assert_uint_eq(cubby_get_level_info(&level).cell_count, 0);
    ck_assert_int_eq(cubby_open_file(&level, scratch_path("missing"), NULL), CUBBY_ERROR_FILE);
    ck_assert_int_eq(cubby_open_file(&level, scratch_path("."), NULL), CUBBY_ERROR_FILE);
    ck_assert_int_eq(cubby_open_file(&level, write_text("empty", ""), NULL), CUBBY_ERROR_NOT_A_BLOB);
    ck_assert_int_eq(cubby_open_file(&level, write_text("map.tmj", "{}"), NULL), CUBBY_ERROR_NOT_A_BLOB);
    uint8_t *shifted = (uint8_t *)test_allocate(result->blob_size + 4, 1) + 4;
    memcpy(shifted, result->blob, result->blob_size);
    ck_assert_int_eq(cubby_open_memory(&level, shifted, result->blob_size, NULL), CUBBY_ERROR_ALIGNMENT);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_compression_holds_the_same_content, 0, 3);
    tcase_add_test(tests, every_truncation_is_refused);
    tcase_add_test(tests, every_flipped_bit_is_refused);
    tcase_add_test(tests, a_bad_index_is_refused_though_the_hashes_hold);
    tcase_add_test(tests, a_later_release_may_add_optional_sections);
    tcase_add_test(tests, files_are_mapped_or_refused_by_cause);
}
