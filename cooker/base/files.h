// The files that a cook depends on. Importers reach the disk only through here, so that the result lists every input,
// and so that the caller's `read` function can stand in for the disk. Paths are UTF-8.
#ifndef CUBBY_COOKER_BASE_FILES_H
#define CUBBY_COOKER_BASE_FILES_H

#include "cooker/base/system.h"

typedef struct cook_file {
    const char *path;
    char *bytes; // followed by a zero; the caller may change or cook_free() them
    size_t size;
} cook_file;

// Returns NULL, or on failure the reason. A Git LFS pointer ends the job with an error.
const char *cook_try_read_file(cook_context *cook, const char *path, cook_file *file);

// The same, but it takes a pointer as it is.
const char *cook_try_read_bytes(cook_context *cook, const char *path, cook_file *file);
bool cook_is_lfs_pointer(const cook_file *file);
void cook_report_lfs_pointer(cook_context *cook, const char *path);

// Reads a file that the caller of the cook named, or ends the job with CUBBY_COOK_BAD_FILE.
cook_file cook_read_named_file(cook_context *cook, const char *path);

// A file that holds many levels, read and parsed once for all their jobs. None of them may change it.
typedef struct cook_shared_file {
    cook_file file;
    uint64_t hash;
    const void *parsed; // by its importer
} cook_shared_file;

void cook_share_file(cook_context *cook, const cook_file *file, const void *parsed);

// What this job or an outer one shares under a path, which then counts as read; or NULL.
const cook_shared_file *cook_use_shared_file(cook_context *cook, const char *path);

bool cook_file_exists(cook_context *cook, const char *path);

// The names in a folder that match a pattern, in any case, sorted by their bytes. None if it cannot be read.
cook_names cook_list_folder(cook_context *cook, const char *folder, const char *pattern);

// These two record no input, so a cook must record whatever it comes to depend on. The list is in no order, and a
// failure gives its reason.
cook_entry_kind cook_entry_kind_of(cook_context *cook, const char *path);
const char *cook_try_list_folder(cook_context *cook, const char *folder, cook_names *names);

// Records the inputs of a nested job as this job's too.
void cook_adopt_inputs(cook_context *cook, const cubby_cook_input *inputs, size_t count);

// Absolute, with forward slashes. Under a `read` function it is "/".
char *cook_working_folder(cook_context *cook);

// The nearest file that matches a pattern, in `folder` or above it, or NULL.
const char *cook_find_upwards(cook_context *cook, const char *folder, const char *pattern);

// Everything before the last name, or "." if that is nothing.
char *cook_path_folder(cook_context *cook, const char *path);
const char *cook_path_name(const char *path);

// Resolves `path` against `folder`, unless it is absolute. Backslashes in `path` become slashes, and "." and ".." are
// folded away where they can be.
char *cook_path_join(cook_context *cook, const char *folder, const char *path);

// The way from `folder` to `path`, with forward slashes.
char *cook_path_relative(cook_context *cook, const char *folder, const char *path);

#endif
