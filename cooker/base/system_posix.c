// The calls of system.h for POSIX.
#ifndef _WIN32
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
#define _FILE_OFFSET_BITS 64
#endif

#include "cooker/base/system.h"

#ifndef _WIN32

#include "cooker/base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

enum {
    MOST_THREADS = 256,
    MOST_TEMPORARY_NAMES = 10000,
    THREAD_STACK_BYTES = 8 << 20,
};

cook_entry_kind cook_system_entry_kind(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return COOK_ENTRY_MISSING;
    }
    if (S_ISDIR(status.st_mode)) {
        return COOK_ENTRY_FOLDER;
    }
    return S_ISREG(status.st_mode) ? COOK_ENTRY_FILE : COOK_ENTRY_OTHER;
}

static void close_file(void *file)
{
    fclose(file);
}

const char *cook_system_read(cook_context *cook, const char *path, uint64_t limit, char **bytes, size_t *size)
{
    // A map may name any path, and opening a pipe or a device could wait for ever.
    struct stat status;
    if (stat(path, &status) != 0) {
        return strerror(errno);
    }
    if (!S_ISREG(status.st_mode)) {
        return S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file";
    }
    if ((uint64_t)status.st_size > limit) {
        return cook_format(cook, "it is larger than the limit of %llu bytes", (unsigned long long)limit);
    }
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return strerror(errno);
    }
    cook_defer(cook, close_file, file);
    const size_t expected = (size_t)status.st_size;
    *bytes = cook_resize(cook, NULL, expected + 1, 1);
    *size = fread(*bytes, 1, expected + 1, file);
    const char *failure = ferror(file) ? strerror(errno) : NULL;
    cook_release(cook, file);
    (*bytes)[expected] = '\0';
    return failure == NULL && *size != expected ? "it changed while it was being read" : failure;
}

// Closes the descriptor, and returns 0 or an error number.
static int write_and_close(int descriptor, const char *bytes, size_t size, bool is_durable)
{
    int failure = 0;
    while (size > 0 && failure == 0) {
        const ssize_t written = write(descriptor, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno != EINTR) {
            failure = errno;
        }
    }
    // Some file systems report a full disk only now.
    if (failure == 0 && is_durable && fsync(descriptor) != 0 && errno != EINVAL) {
        failure = errno;
    }
    return close(descriptor) != 0 && failure == 0 ? errno : failure;
}

static int replace_file(cook_context *cook, const char *path, const void *bytes, size_t size)
{
    for (int attempt = 0; attempt < MOST_TEMPORARY_NAMES; attempt++) {
        const char *temporary = cook_format(cook, "%s.%ld-%d.tmp", path, (long)getpid(), attempt);
        const int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0 && errno == EEXIST) {
            continue;
        }
        if (descriptor < 0) {
            return errno;
        }
        int failure = write_and_close(descriptor, bytes, size, true);
        if (failure == 0 && rename(temporary, path) != 0) {
            failure = errno;
        }
        if (failure != 0) {
            unlink(temporary);
        }
        return failure;
    }
    return EEXIST;
}

const char *cook_system_write(cook_context *cook, const char *path, const void *bytes, size_t size)
{
    int failure = 0;
    if (cook_system_entry_kind(path) == COOK_ENTRY_OTHER) {
        // A device such as /dev/null must be written to, and not replaced.
        const int descriptor = open(path, O_WRONLY | O_CLOEXEC);
        failure = descriptor < 0 ? errno : write_and_close(descriptor, bytes, size, false);
    } else {
        const char *target = cook_system_real_path(cook, path);
        failure = replace_file(cook, target != NULL ? target : path, bytes, size);
    }
    return failure != 0 ? strerror(failure) : NULL;
}

bool cook_system_append(const char *path, const void *bytes, size_t size)
{
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    return descriptor >= 0 && write_and_close(descriptor, bytes, size, false) == 0;
}

uint64_t cook_system_file_mark(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
#ifdef __APPLE__
    const struct timespec changed = status.st_ctimespec;
#else
    const struct timespec changed = status.st_ctim;
#endif
    const uint64_t facts[] = {(uint64_t)changed.tv_sec, (uint64_t)changed.tv_nsec, (uint64_t)status.st_size,
                              status.st_ino};
    return cook_hash(facts, sizeof facts, 0);
}

uint64_t cook_system_milliseconds(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

void cook_system_sleep(uint32_t milliseconds)
{
    nanosleep(&(struct timespec){(time_t)(milliseconds / 1000), (long)(milliseconds % 1000) * 1000000}, NULL);
}

const char *cook_system_make_folders(cook_context *cook, const char *path)
{
    char *prefix = cook_format(cook, "%s/", path);
    int failure = 0;
    for (char *slash = strchr(prefix + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        failure = mkdir(prefix, 0777) != 0 ? errno : 0;
        *slash = '/';
    }
    cook_free(cook, prefix);
    return cook_system_entry_kind(path) == COOK_ENTRY_FOLDER ? NULL : strerror(failure);
}

static void close_folder(void *folder)
{
    closedir(folder);
}

const char *cook_system_list(cook_context *cook, const char *path, cook_names *names)
{
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return strerror(errno);
    }
    cook_defer(cook, close_folder, folder);
    for (const struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            const char *name = cook_copy_text(cook, entry->d_name, strlen(entry->d_name));
            COOK_PUSH(cook, *names, name);
        }
    }
    cook_release(cook, folder);
    return NULL;
}

char *cook_system_real_path(cook_context *cook, const char *path)
{
    char resolved[PATH_MAX];
    return realpath(path, resolved) != NULL ? cook_copy_text(cook, resolved, strlen(resolved)) : NULL;
}

char *cook_system_working_folder(cook_context *cook)
{
    char folder[PATH_MAX];
    return cook_format(cook, "%s", getcwd(folder, sizeof folder) != NULL ? folder : "/");
}

bool cook_system_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) != 0;
}

uint32_t cook_system_processor_count(void)
{
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}

typedef struct thread_work {
    void (*work)(void *argument);
    void *argument;
} thread_work;

static void *start_thread(void *shared)
{
    const thread_work *task = shared;
    task->work(task->argument);
    return NULL;
}

void cook_system_run_threads(uint32_t thread_count, void (*work)(void *argument), void *argument)
{
    thread_work task = {work, argument};
    pthread_t threads[MOST_THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    uint32_t started = 0;
    while (started + 1 < thread_count && started < MOST_THREADS &&
           pthread_create(&threads[started], &attributes, start_thread, &task) == 0) {
        started++;
    }
    pthread_attr_destroy(&attributes);
    work(argument);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
}

bool cook_system_run_in_c_locale(void (*work)(void *argument), void *argument)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (plain == (locale_t)0) {
        return false;
    }
    const locale_t before = uselocale(plain);
    work(argument);
    uselocale(before);
    freelocale(plain);
    return true;
}

// The cooker's one mutable global, which exists because cJSON has one of its own.
static pthread_mutex_t process_lock = PTHREAD_MUTEX_INITIALIZER;

void cook_system_lock(void)
{
    pthread_mutex_lock(&process_lock);
}

void cook_system_unlock(void)
{
    pthread_mutex_unlock(&process_lock);
}

#endif
