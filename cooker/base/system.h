// Every call that the cooker makes to the operating system, in system_posix.c and its twin system_win32.c.
// Paths are UTF-8. A function that returns a string returns NULL on success, and otherwise the reason.
#ifndef CUBBY_COOKER_BASE_SYSTEM_H
#define CUBBY_COOKER_BASE_SYSTEM_H

#include "cooker/base/array.h"

#include <stdio.h>

typedef enum cook_entry_kind {
    COOK_ENTRY_MISSING,
    COOK_ENTRY_FILE,
    COOK_ENTRY_FOLDER,
    COOK_ENTRY_OTHER,
} cook_entry_kind;

// Follows symbolic links.
cook_entry_kind cook_system_entry_kind(const char *path);

// Reads a whole file of at most `limit` bytes, and puts a zero after it.
const char *cook_system_read(cook_context *cook, const char *path, uint64_t limit, char **bytes, size_t *size);

// Replaces a file whole or not at all, by renaming a new one over it. A process that has the old one open keeps it.
const char *cook_system_write(cook_context *cook, const char *path, const void *bytes, size_t size);

// Adds to the end of a file, which is made if it is missing. Returns whether it could.
bool cook_system_append(const char *path, const void *bytes, size_t size);

// A number that changes when the file or folder at a path is written or replaced; 0 if there is none.
uint64_t cook_system_file_mark(const char *path);

// Makes a folder and those above it.
const char *cook_system_make_folders(cook_context *cook, const char *path);

// Appends the names in a folder, in no order, without "." and "..".
const char *cook_system_list(cook_context *cook, const char *path, cook_names *names);

// The absolute path of something that exists, with links resolved and forward slashes, or NULL.
char *cook_system_real_path(cook_context *cook, const char *path);

// The working folder, with forward slashes.
char *cook_system_working_folder(cook_context *cook);

// From some fixed moment; it never runs back.
uint64_t cook_system_milliseconds(void);
void cook_system_sleep(uint32_t milliseconds);

bool cook_system_is_terminal(FILE *stream);
uint32_t cook_system_processor_count(void);

// Runs `work` on up to `thread_count` threads, the caller's among them, and waits for all.
void cook_system_run_threads(uint32_t thread_count, void (*work)(void *argument), void *argument);

// Runs `work` with this thread alone in the C locale, whatever the host program has set. False if memory is lacking.
bool cook_system_run_in_c_locale(void (*work)(void *argument), void *argument);

// The process's one lock, for brief turns at what threads must share. Do not jump out of a job while holding it.
void cook_system_lock(void);
void cook_system_unlock(void);

#endif
