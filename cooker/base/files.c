#include "cooker/base/files.h"

#include "cooker/base/limits.h"
#include "cooker/base/state.h"
#include "cooker/base/system.h"

#include <string.h>

static cubby_cook_input *note_input(cook_context *cook, const char *path, const char *pattern)
{
    char *key = cook_format(cook, "%s\n%s", path, pattern != NULL ? pattern : "");
    const uint32_t number = cook_intern(cook, &cook->input_paths, key, strlen(key));
    cook_free(cook, key);
    if (number == cook->inputs.count) {
        const cubby_cook_input input = {.path = cook_keep_text(cook, path), .pattern = cook_keep_text(cook, pattern)};
        COOK_PUSH(cook, cook->inputs, input);
    }
    return &cook->inputs.items[number];
}

const char *cook_try_read_file(cook_context *cook, const char *path, cook_file *file)
{
    *file = (cook_file){.path = path};
    const char *failure = cook_system_read(cook, path, COOK_MOST_FILE_BYTES, &file->bytes, &file->size);
    cubby_cook_input *input = note_input(cook, path, NULL);
    if (failure == NULL) {
        input->exists = true;
        input->hash = cook_hash(file->bytes, file->size, 0);
    }
    return failure;
}

cook_file cook_read_named_file(cook_context *cook, const char *path)
{
    cook_file file;
    const char *failure = cook_try_read_file(cook, path, &file);
    if (failure != NULL) {
        const cubby_place place = {.file = path};
        cook_report(cook, CODE_UNREADABLE_FILE, &place, "Check the path and its permissions.",
                    "the file cannot be read: %s", failure);
        cook_abort(cook, CUBBY_COOK_BAD_FILE);
    }
    return file;
}

bool cook_file_exists(cook_context *cook, const char *path)
{
    const cook_entry_kind kind = cook_system_entry_kind(path);
    if (kind != COOK_ENTRY_FOLDER) {
        note_input(cook, path, NULL)->exists = kind == COOK_ENTRY_FILE;
    }
    return kind == COOK_ENTRY_FILE;
}

static int compare_names(const void *left, const void *right, const void *user)
{
    (void)user;
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static cook_names list_matches(cook_context *cook, const char *folder, const char *pattern)
{
    cook_names names = {0};
    cook_system_list(cook, folder, &names);
    size_t kept = 0;
    for (size_t index = 0; index < names.count; index++) {
        if (cook_matches_pattern(pattern, names.items[index], true)) {
            names.items[kept++] = names.items[index];
        }
    }
    names.count = kept;
    cook_sort(cook, names.items, names.count, sizeof *names.items, compare_names, NULL);
    return names;
}

cook_names cook_list_folder(cook_context *cook, const char *folder, const char *pattern)
{
    const cook_names names = list_matches(cook, folder, pattern);
    cubby_cook_input *input = note_input(cook, folder, pattern);
    input->hash = 0;
    input->is_folder = true;
    input->exists = cook_system_entry_kind(folder) == COOK_ENTRY_FOLDER;
    for (size_t index = 0; index < names.count; index++) {
        input->hash = cook_hash(names.items[index], strlen(names.items[index]), input->hash);
    }
    return names;
}

static const char *find_in_folder(cook_context *cook, const char *folder, const char *pattern)
{
    if (strpbrk(pattern, "*?") == NULL) {
        const char *path = cook_path_join(cook, folder, pattern);
        return cook_file_exists(cook, path) ? path : NULL;
    }
    const cook_names names = cook_list_folder(cook, folder, pattern);
    return names.count > 0 ? cook_path_join(cook, folder, names.items[0]) : NULL;
}

const char *cook_find_upwards(cook_context *cook, const char *folder, const char *pattern)
{
    // The folder is kept in the caller's terms, for messages, and its absolute twin tells when the root is reached.
    const char *absolute = cook_path_join(cook, cook_system_working_folder(cook), folder);
    for (;;) {
        const char *found = find_in_folder(cook, folder, pattern);
        if (found != NULL || *cook_path_name(absolute) == '\0' || strcmp(absolute, ".") == 0) {
            return found;
        }
        absolute = cook_path_folder(cook, absolute);
        folder = cook_path_join(cook, folder, "..");
    }
}
