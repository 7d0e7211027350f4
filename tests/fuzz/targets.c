#include "tests/fuzz/targets.h"

#include "cooker/base/array.h"
#include "tests/fuzz/tools.h"
#include "tests/support/blobs.h"
#include "tests/support/survey.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SURVEY_BYTES = 16 << 20,
    MOST_FILES = 8,
    LONGEST_NAME = 40,
    PATH_SIZE = 1024,
};

static void survey_open_level(const cubby_level *level, uint32_t rounds)
{
    static _Alignas(16) unsigned char memory[SURVEY_BYTES];
    survey state = {.level = level, .rounds = rounds, .memory = memory, .memory_size = sizeof memory};
    survey_level(&state);
}

static bool cook_and_survey(const char *path, uint64_t choice)
{
    clock_t start = 0;
    const cubby_cook_options options = fuzz_limited_options(&start);
    cubby_cook_result result = cubby_cook_file(path, &options);
    bool has_error = false;
    for (const cubby_diagnostic *found = result.diagnostics;
         found != NULL && found < result.diagnostics + result.diagnostic_count; found++) {
        has_error |= found->severity == CUBBY_SEVERITY_ERROR;
        fuzz_require(found->severity != CUBBY_SEVERITY_ERROR || *found->remedy != '\0', "every error has a remedy");
    }
    fuzz_require(result.status == CUBBY_COOK_CANCELLED || has_error == (result.status != CUBBY_COOK_OK),
                 "a cook fails if and only if it reports an error");
    if (result.status == CUBBY_COOK_OK) {
        cubby_level level;
        fuzz_require(cubby_open_memory(&level, result.blob, result.blob_size, NULL) == CUBBY_OK, "a cooked blob opens");
        survey_open_level(&level, 2);
        fuzz_run_tool(&(cubby_source){.path = path, .blob = {result.blob, result.blob_size}}, &level, choice);
    }
    cubby_cook_result_free(&result);
    return !has_error;
}

static void write_file(char path[PATH_SIZE], const char *folder, const char *name, const uint8_t *bytes, size_t size)
{
    snprintf(path, PATH_SIZE, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    fuzz_require(file != NULL && (size == 0 || fwrite(bytes, 1, size, file) == size),
                 "the fuzzer's folder can be written");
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

static bool run_source(const char *folder, const char *name, const uint8_t *bytes, size_t size, uint64_t choice)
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
    const bool has_cooked = cook_and_survey(paths[0], choice);
    if (strcmp(name, "level.game") == 0) {
        fuzz_check_folder(folder, choice);
    }
    for (size_t index = 0; index <= count; index++) {
        remove(paths[index]);
    }
    return has_cooked;
}

static bool run_settings(const char *folder, const uint8_t *bytes, size_t size, uint64_t choice)
{
    static const char map[] =
        "<map orientation='orthogonal' width='3' height='2' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' name='set' tilewidth='16' tileheight='16' tilecount='4' columns='4'><tile id='1' "
        "type='crate'>"
        "<properties><property name='slope' value='left'/></properties></tile></tileset>"
        "<layer name='ground' width='3' height='2'><data encoding='csv'>0,0,3,1,2,1</data></layer>"
        "<objectgroup name='things'><object id='1' name='exit' type='door' x='2' y='2' width='9' "
        "height='9'/><object id='2' type='spawn' x='20' y='8'/><object id='3' type='goal' x='40' "
        "y='8'/></objectgroup></map>";
    char path[PATH_SIZE];
    write_file(path, folder, "cubby.json", bytes, size);
    const bool has_cooked = run_source(folder, "level.tmx", (const uint8_t *)map, sizeof map - 1, choice);
    remove(path);
    return has_cooked;
}

bool fuzz_source(const char *target, const char *folder, const uint8_t *bytes, size_t size)
{
    char name[LONGEST_NAME];
    snprintf(name, sizeof name, "level.%s", target);
    const uint64_t choice = cook_hash(bytes, size, 0);
    return strcmp(target, "settings") == 0 ? run_settings(folder, bytes, size, choice)
                                           : run_source(folder, name, bytes, size, choice);
}

bool fuzz_blob(const uint8_t *bytes, size_t size)
{
    const uint64_t choice = cook_hash(bytes, size, 0);
    const cubby_open_options options = {.kernel = choice % 4 == 0 ? CUBBY_KERNEL_SCALAR : CUBBY_KERNEL_BEST};
    uint8_t *blob = malloc(size + (size == 0));
    memcpy(blob, bytes, size);
    rehash_blob(blob, size);
    cubby_level level;
    const bool has_opened = cubby_open_memory(&level, blob, size, &options) == CUBBY_OK;
    if (has_opened) {
        const size_t unpack_size = cubby_unpack_size(&level);
        void *unpacked = unpack_size > 0 && unpack_size < SURVEY_BYTES ? malloc(unpack_size) : NULL;
        cubby_unpack(&level, unpacked, unpack_size);
        survey_open_level(&level, 6);
        fuzz_run_tool(&(cubby_source){.blob = {blob, size}}, &level, choice);
        free(unpacked);
    }
    free(blob);
    return has_opened;
}
