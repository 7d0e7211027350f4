// .hog archives: three bytes of magic, then a name, a length and the bytes of each file.
#include "cooker/import/descent/descent.h"

#include "cooker/base/text.h"

#include <string.h>

enum {
    MAGIC_BYTES = 3,
    NAME_BYTES = 13,
    LONG_NAME_BYTES = 256,
};

typedef struct archived_level {
    const char *name;
    const uint8_t *bytes;
    size_t size;
} archived_level;

typedef COOK_ARRAY(archived_level) archived_levels;

static archived_levels find_levels(cook_context *cook, const cook_file *file)
{
    descent_reader reader = {cook, file->path, (const uint8_t *)file->bytes, file->size, 0, "the archive"};
    const uint8_t *magic = cook_descent_take(&reader, MAGIC_BYTES);
    const bool has_long_names = memcmp(magic, "D2X", MAGIC_BYTES) == 0;
    if (!has_long_names && memcmp(magic, "DHF", MAGIC_BYTES) != 0) {
        cook_descent_damaged(&reader, "it does not start with DHF, as a .hog archive does");
    }
    archived_levels levels = {0};
    while (reader.offset < reader.size) {
        char *name = cook_descent_text(cook, cook_descent_take(&reader, NAME_BYTES), NAME_BYTES);
        int64_t size = cook_descent_int(&reader);
        if (size < 0 && has_long_names) {
            name = cook_descent_text(cook, cook_descent_take(&reader, LONG_NAME_BYTES), LONG_NAME_BYTES);
            size = -size;
        }
        if (size < 0) {
            cook_descent_damaged(&reader, "a file in it has a negative length");
        }
        const uint8_t *bytes = cook_descent_take(&reader, (size_t)size);
        if (cook_ends_with_ignoring_case(name, ".rdl") || cook_ends_with_ignoring_case(name, ".rl2")) {
            COOK_PUSH(cook, levels, (archived_level){name, bytes, (size_t)size});
        } else {
            cook_free(cook, name);
        }
    }
    return levels;
}

cook_names cook_list_archive(cook_context *cook, const cook_file *file)
{
    const archived_levels levels = find_levels(cook, file);
    cook_names names = {0};
    for (size_t i = 0; i < levels.count; i++) {
        COOK_PUSH(cook, names, levels.items[i].name);
    }
    return names;
}

static descent_reader open_level(cook_context *cook, const cook_file *file, const archived_level *level)
{
    const char *path = cook_format(cook, "%s#%s", file->path, level->name);
    return (descent_reader){.cook = cook, .path = path, .bytes = level->bytes, .size = level->size};
}

descent_reader cook_descent_open_member(cook_context *cook, const cook_file *file, const char *member)
{
    const archived_levels levels = find_levels(cook, file);
    const cubby_place place = {.file = file->path};
    if (levels.count == 0) {
        cook_fail(cook, CODE_ARCHIVE_LEVEL, &place, "Cook an archive that holds .rdl or .rl2 files.",
                  "the archive holds no level");
    }
    cook_text names = {0};
    for (size_t i = 0; i < levels.count; i++) {
        if (member != NULL ? cook_equal_ignoring_case(member, levels.items[i].name) : levels.count == 1) {
            return open_level(cook, file, &levels.items[i]);
        }
        cook_append(cook, &names, "%s%s", i > 0 ? ", " : "", levels.items[i].name);
    }
    const char *remedy =
        cook_format(cook, "Name one of them, as in %s#%s.", cook_path_name(file->path), levels.items[0].name);
    if (member != NULL) {
        cook_fail(cook, CODE_ARCHIVE_LEVEL, &place, remedy, "the archive has no level %s; it holds %s", member,
                  names.items);
    }
    // The remedy names the first level, so an error in that one is reported instead.
    descent_reader first = open_level(cook, file, &levels.items[0]);
    cook_descent_read_version(&first);
    cook_fail(cook, CODE_ARCHIVE_LEVEL, &place, remedy, "the archive holds %zu levels: %s", levels.count, names.items);
}
