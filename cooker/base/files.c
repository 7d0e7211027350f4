// Reads files and folders, from the disk or through the caller's function, and records each as an input.
#include "cooker/base/files.h"

#include "cooker/base/limits.h"
#include "cooker/base/state.h"

#include <string.h>

enum {
    MOST_LFS_POINTER_BYTES = 1024
};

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

void cook_adopt_inputs(cook_context *cook, const cubby_cook_input *inputs, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        cubby_cook_input *own = note_input(cook, inputs[index].path, inputs[index].pattern);
        own->exists = inputs[index].exists;
        own->is_folder = inputs[index].is_folder;
        // A file that two jobs found different gets a hash that no content has, so that it never seems up to date.
        const bool has_changed = own->hash != 0 && inputs[index].hash != 0 && own->hash != inputs[index].hash;
        own->hash = has_changed ? 1 : own->hash | inputs[index].hash;
    }
}

static cubby_file_kind ask_caller(cook_context *cook, const char *path, cubby_bytes *contents)
{
    char *folded = cook_path_join(cook, ".", path);
    const cubby_file_kind kind = cook->options.read(cook->options.read_user, folded, contents);
    cook_free(cook, folded);
    return kind;
}

static const char *read_from_caller(cook_context *cook, cubby_file_kind wanted, cook_file *file)
{
    cubby_bytes contents = {0};
    const cubby_file_kind kind = ask_caller(cook, file->path, &contents);
    if (kind == CUBBY_FILE_MISSING) {
        return "there is no such file or folder";
    }
    if (kind != wanted || (contents.data == NULL && contents.size > 0)) {
        return kind == CUBBY_FILE_FOLDER && kind != wanted ? "it is a folder" : "the `read` function did not give it";
    }
    if (contents.size > COOK_MOST_FILE_BYTES) {
        return cook_format(cook, "it is larger than the limit of %llu bytes", (unsigned long long)COOK_MOST_FILE_BYTES);
    }
    file->bytes = cook_copy_text(cook, contents.size > 0 ? contents.data : "", contents.size);
    file->size = contents.size;
    return NULL;
}

cook_entry_kind cook_entry_kind_of(cook_context *cook, const char *path)
{
    if (cook->options.read == NULL) {
        return cook_system_entry_kind(path);
    }
    const cubby_file_kind kind = ask_caller(cook, path, NULL);
    if (kind == CUBBY_FILE_FOLDER) {
        return COOK_ENTRY_FOLDER;
    }
    return kind == CUBBY_FILE_MISSING ? COOK_ENTRY_MISSING : COOK_ENTRY_FILE;
}

const char *cook_try_list_folder(cook_context *cook, const char *folder, cook_names *names)
{
    if (cook->options.read == NULL) {
        return cook_system_list(cook, folder, names);
    }
    cook_file list = {.path = folder};
    const char *failure = read_from_caller(cook, CUBBY_FILE_FOLDER, &list);
    for (size_t at = 0; at < list.size; at += strlen(list.bytes + at) + 1) {
        const char *name = list.bytes + at;
        if (name[0] != '\0' && strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
            COOK_PUSH(cook, *names, name);
        }
    }
    return failure;
}

char *cook_working_folder(cook_context *cook)
{
    return cook->options.read != NULL ? cook_format(cook, "/") : cook_system_working_folder(cook);
}

const char *cook_try_read_bytes(cook_context *cook, const char *path, cook_file *file)
{
    *file = (cook_file){.path = path};
    const char *failure = cook_options(cook)->read != NULL
                              ? read_from_caller(cook, CUBBY_FILE_REGULAR, file)
                              : cook_system_read(cook, path, COOK_MOST_FILE_BYTES, &file->bytes, &file->size);
    cubby_cook_input *input = note_input(cook, path, NULL);
    if (failure == NULL) {
        input->exists = true;
        input->hash = cook_hash(file->bytes, file->size, 0);
    }
    return failure;
}

bool cook_is_lfs_pointer(const cook_file *file)
{
    static const char start[] = "version https://git-lfs.github.com/spec/";
    return file->size < MOST_LFS_POINTER_BYTES && strncmp(file->bytes, start, strlen(start)) == 0;
}

void cook_report_lfs_pointer(cook_context *cook, const char *path)
{
    cook_report(cook, CODE_LFS_POINTER, &(cubby_place){.file = path},
                "Run `git lfs pull`. In CI, turn on LFS where the repository is checked out.",
                "this is a Git LFS pointer, and not the file that it stands for");
}

const char *cook_try_read_file(cook_context *cook, const char *path, cook_file *file)
{
    const char *failure = cook_try_read_bytes(cook, path, file);
    if (failure == NULL && cook_is_lfs_pointer(file)) {
        cook_report_lfs_pointer(cook, path);
        cook_stop_on_errors(cook);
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

void cook_share_file(cook_context *cook, const cook_file *file, const void *parsed)
{
    if (cook_intern(cook, &cook->shared_paths, file->path, strlen(file->path)) == cook->shared.count) {
        COOK_PUSH(cook, cook->shared, (cook_shared_file){*file, cook_hash(file->bytes, file->size, 0), parsed});
    }
}

const cook_shared_file *cook_use_shared_file(cook_context *cook, const char *path)
{
    for (const cook_context *owner = cook; owner != NULL; owner = owner->outer) {
        const uint32_t number = cook_find_interned(&owner->shared_paths, path, strlen(path));
        if (number != CUBBY_NONE) {
            cubby_cook_input *input = note_input(cook, path, NULL);
            input->exists = true;
            input->hash = owner->shared.items[number].hash;
            return &owner->shared.items[number];
        }
    }
    return NULL;
}

bool cook_file_exists(cook_context *cook, const char *path)
{
    const cook_entry_kind kind = cook_entry_kind_of(cook, path);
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
    cook_try_list_folder(cook, folder, &names);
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
    input->exists = cook_entry_kind_of(cook, folder) == COOK_ENTRY_FOLDER;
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
    // The folder is kept in the caller's terms, for messages, and its absolute form tells when the root is reached.
    const char *absolute = cook_path_join(cook, cook_working_folder(cook), folder);
    for (;;) {
        const char *found = find_in_folder(cook, folder, pattern);
        if (found != NULL || *cook_path_name(absolute) == '\0' || strcmp(absolute, ".") == 0) {
            return found;
        }
        absolute = cook_path_folder(cook, absolute);
        folder = cook_path_join(cook, folder, "..");
    }
}
