#include "tests/fuzz/targets.h"

#include "cooker/base/numbers.h"
#include "tests/support/blobs.h"
#include "tests/support/survey.h"

#include "cubby/cook.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// A valid file may ask for a huge level. These end its cook cleanly, which is one more path to test.
enum {
    LARGEST_ALLOCATION = 16 << 20,
    MOST_MILLISECONDS = 300,
    SURVEY_BYTES = 4 << 20,
    MOST_FILES = 8,
    LONGEST_NAME = 40,
    PATH_SIZE = 1024,
};

static void require(bool holds, const char *promise)
{
    if (!holds) {
        fprintf(stderr, "broken promise: %s\n", promise);
        abort();
    }
}

static void *resize_within_reason(void *user, void *memory, size_t size)
{
    (void)user;
    if (size == 0) {
        free(memory);
    }
    return size == 0 || size > LARGEST_ALLOCATION ? NULL : realloc(memory, size);
}

static bool has_time_left(void *start, const char *stage, float fraction)
{
    (void)stage;
    (void)fraction;
    return clock() - *(const clock_t *)start < MOST_MILLISECONDS * (CLOCKS_PER_SEC / 1000);
}

static void survey_open_level(const cubby_level *level, uint32_t rounds)
{
    static _Alignas(16) unsigned char memory[SURVEY_BYTES];
    survey state = {.level = level, .rounds = rounds, .memory = memory, .memory_size = sizeof memory};
    survey_level(&state);
}

static bool cook_and_survey(const char *path)
{
    clock_t start = clock();
    const cubby_cook_options options = {.compression = CUBBY_COMPRESS_NONE,
                                        .allocator = {resize_within_reason, NULL},
                                        .progress = has_time_left,
                                        .progress_user = &start};
    cubby_cook_result result = cubby_cook_file(path, &options);
    bool has_error = false;
    for (const cubby_diagnostic *found = result.diagnostics;
         found != NULL && found < result.diagnostics + result.diagnostic_count; found++) {
        has_error |= found->severity == CUBBY_SEVERITY_ERROR;
        require(found->severity != CUBBY_SEVERITY_ERROR || *found->remedy != '\0', "every error has a remedy");
    }
    require(result.status == CUBBY_COOK_CANCELLED || has_error == (result.status != CUBBY_COOK_OK),
            "a cook fails if and only if it reports an error");
    if (result.status == CUBBY_COOK_OK) {
        cubby_level level;
        require(cubby_open_memory(&level, result.blob, result.blob_size, NULL) == CUBBY_OK, "a cooked blob opens");
        survey_open_level(&level, 2);
    }
    cubby_cook_result_free(&result);
    return !has_error;
}

static void write_file(char path[PATH_SIZE], const char *folder, const char *name, const uint8_t *bytes, size_t size)
{
    snprintf(path, PATH_SIZE, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    require(file != NULL && (size == 0 || fwrite(bytes, 1, size, file) == size), "the fuzzer's folder can be written");
    fclose(file);
}

// The length of a "\n--- NAME\n" at the start of the bytes, or 0. A name is plain, so that it stays in the folder.
static size_t read_divider(const uint8_t *bytes, size_t size, char name[LONGEST_NAME])
{
    size_t length = 0;
    if (size < 7 || memcmp(bytes, "\n--- ", 5) != 0 || bytes[5] == '.') {
        return 0;
    }
    for (; length + 6 < size && length + 1 < LONGEST_NAME && bytes[5 + length] != '\0' &&
           strchr("abcdefghijklmnopqrstuvwxyz0123456789.-_", bytes[5 + length]) != NULL;
         length++) {
        name[length] = (char)bytes[5 + length];
    }
    name[length] = '\0';
    return length > 0 && bytes[5 + length] == '\n' ? length + 6 : 0;
}

bool fuzz_source(const char *folder, const char *name, const uint8_t *bytes, size_t size)
{
    char paths[MOST_FILES][PATH_SIZE];
    char names[MOST_FILES][LONGEST_NAME];
    snprintf(names[0], LONGEST_NAME, "%s", name);
    size_t count = 0;
    size_t start = 0;
    for (size_t end = 0; end < size && count + 1 < MOST_FILES; end++) {
        const size_t divider = bytes[end] == '\n' ? read_divider(bytes + end, size - end, names[count + 1]) : 0;
        if (divider > 0) {
            write_file(paths[count], folder, names[count], bytes + start, end - start);
            count++;
            start = end + divider;
            end = start - 1;
        }
    }
    write_file(paths[count], folder, names[count], bytes + start, size - start);
    const bool has_cooked = cook_and_survey(paths[0]);
    for (size_t index = 0; index <= count; index++) {
        remove(paths[index]);
    }
    return has_cooked;
}

bool fuzz_settings(const char *folder, const uint8_t *bytes, size_t size)
{
    static const char map[] =
        "<map orientation='orthogonal' width='3' height='2' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' name='set' tilewidth='16' tileheight='16' tilecount='4' columns='4'><tile id='1' "
        "type='crate'>"
        "<properties><property name='slope' value='left'/></properties></tile></tileset>"
        "<layer name='ground' width='3' height='2'><data encoding='csv'>0,0,3,1,2,1</data></layer>"
        "<objectgroup name='things'><object id='1' name='exit' type='door' x='2' y='2' width='9' "
        "height='9'/></objectgroup></map>";
    char path[PATH_SIZE];
    write_file(path, folder, "cubby.json", bytes, size);
    const bool has_cooked = fuzz_source(folder, "level.tmx", (const uint8_t *)map, sizeof map - 1);
    remove(path);
    return has_cooked;
}

bool fuzz_blob(const uint8_t *bytes, size_t size)
{
    uint8_t *blob = malloc(size + (size == 0));
    memcpy(blob, bytes, size);
    rehash_blob(blob, size);
    cubby_level level;
    const bool has_opened = cubby_open_memory(&level, blob, size, NULL) == CUBBY_OK;
    if (has_opened) {
        const size_t unpack_size = cubby_unpack_size(&level);
        void *unpacked = resize_within_reason(NULL, NULL, unpack_size);
        cubby_unpack(&level, unpacked, unpack_size);
        survey_open_level(&level, 6);
        free(unpacked);
    }
    free(blob);
    return has_opened;
}

static uint32_t damage_word(cook_random *random, uint32_t word, uint32_t other)
{
    // Among them 1, 2^22, the largest float, infinity, NaN and the least float above 0.
    static const uint32_t extremes[] = {0,          BLOB_NONE,  0x80000000, 0x3F800000, 0x4A800000,
                                        0x7F7FFFFF, 0x7F800000, 0x7FC00000, 1};
    switch (cook_random_below(random, 5)) {
    case 0:
        return word ^ 1U << cook_random_below(random, 32);
    case 1:
        return word + cook_random_below(random, 5) - 2;
    case 2:
        return extremes[cook_random_below(random, sizeof extremes / sizeof extremes[0])];
    case 3:
        return cook_random_below(random, 40);
    default:
        return other;
    }
}

void fuzz_damage_blob(uint8_t *bytes, size_t size, uint64_t seed)
{
    const uint32_t count = blob_has_table(bytes, size) ? ((const blob_header *)(void *)bytes)->section_count : 0;
    cook_random random = {seed};
    for (uint32_t changes = 1 + cook_random_below(&random, 3); count > 0 && changes > 0; changes--) {
        const blob_section section = blob_entry(bytes, size, cook_random_below(&random, count));
        if (section.stored_size >= 4) {
            uint32_t words[2];
            uint8_t *start = bytes + (size_t)section.offset * BLOB_OFFSET_UNIT;
            uint8_t *place = start + 4 * (size_t)cook_random_below(&random, section.stored_size / 4);
            memcpy(&words[0], place, 4);
            memcpy(&words[1], start + 4 * (size_t)cook_random_below(&random, section.stored_size / 4), 4);
            words[0] = damage_word(&random, words[0], words[1]);
            memcpy(place, &words[0], 4);
        }
    }
}
