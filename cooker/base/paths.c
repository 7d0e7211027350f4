// Splits, joins and relates paths, as text.
#include "cooker/base/files.h"
#include "cooker/base/text.h"

#include <string.h>

static bool is_separator(char character)
{
#ifdef _WIN32
    return character == '/' || character == '\\';
#else
    return character == '/';
#endif
}

const char *cook_path_name(const char *path)
{
    if (path == NULL) {
        return ""; // a level made in memory has no file
    }
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1])) {
        name--;
    }
    return name;
}

// The length of the "/", "C:/" or, on Windows, "//" that makes a path absolute; otherwise 0.
static size_t root_length(const char *path)
{
    const int drive = path[0] | 0x20;
    if (drive >= 'a' && drive <= 'z' && path[1] == ':' && is_separator(path[2])) {
        return 3;
    }
#ifdef _WIN32
    if (is_separator(path[0]) && is_separator(path[1])) {
        return 2;
    }
#endif
    return is_separator(path[0]) ? 1 : 0;
}

char *cook_path_folder(cook_context *cook, const char *path)
{
    const size_t length = (size_t)(cook_path_name(path) - path);
    if (length == 0) {
        return cook_copy_text(cook, ".", 1);
    }
    return cook_copy_text(cook, path, length > root_length(path) ? length - 1 : length);
}

static void append_name(cook_context *cook, cook_text *path, const char *name, size_t length)
{
    const size_t root = root_length(path->items);
    const bool is_parent = length == 2 && name[0] == '.' && name[1] == '.';
    if (length == 0 || (length == 1 && name[0] == '.') || (is_parent && root > 0 && path->count == root)) {
        return;
    }
    const char *last = cook_path_name(path->items);
    if (is_parent && *last != '\0' && strcmp(last, "..") != 0) {
        const size_t start = (size_t)(last - path->items);
        path->count = start > root ? start - 1 : start;
        path->items[path->count] = '\0';
        return;
    }
    cook_append_bytes(cook, path, "/", path->count > root ? 1 : 0);
    cook_append_bytes(cook, path, name, length);
}

static void append_names(cook_context *cook, cook_text *path, const char *names)
{
    const size_t root = root_length(names);
    if (root > 0) {
        path->count = 0;
        cook_append_bytes(cook, path, names, root);
        path->items[root - 1] = '/';
    }
    for (const char *name = names + root; *name != '\0';) {
        size_t length = 0;
        while (name[length] != '\0' && !is_separator(name[length])) {
            length++;
        }
        append_name(cook, path, name, length);
        name += length + (name[length] != '\0');
    }
}

char *cook_path_join(cook_context *cook, const char *folder, const char *path)
{
    char *slashed = cook_copy_text(cook, path, strlen(path));
    for (char *slash = strchr(slashed, '\\'); slash != NULL; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    cook_text joined = {0};
    cook_append_bytes(cook, &joined, "", 0);
    append_names(cook, &joined, folder);
    append_names(cook, &joined, slashed);
    cook_append_bytes(cook, &joined, ".", joined.count == 0 ? 1 : 0);
    cook_free(cook, slashed);
    return joined.items;
}

// An absolute path that ends in a slash.
static char *absolute_prefix(cook_context *cook, const char *working, const char *path)
{
    char *joined = cook_path_join(cook, working, path);
    char *prefix = cook_format(cook, "%s%s", joined, *cook_path_name(joined) == '\0' ? "" : "/");
    cook_free(cook, joined);
    return prefix;
}

char *cook_path_relative(cook_context *cook, const char *folder, const char *path)
{
    char *working = cook_working_folder(cook);
    char *from = absolute_prefix(cook, working, folder);
    char *to = absolute_prefix(cook, working, path);
    size_t shared = 0;
    for (size_t index = 0; from[index] != '\0' && from[index] == to[index]; index++) {
        shared = from[index] == '/' ? index + 1 : shared;
    }
    cook_text upwards = {0};
    cook_append(cook, &upwards, ".");
    for (const char *slash = strchr(from + shared, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        cook_append(cook, &upwards, "/..");
    }
    char *relative = cook_path_join(cook, upwards.items, to + shared);
    cook_free(cook, upwards.items);
    cook_free(cook, to);
    cook_free(cook, from);
    cook_free(cook, working);
    return relative;
}
