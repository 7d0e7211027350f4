// The calls of system.h for Windows.
#include "cooker/base/system.h"

#ifdef _WIN32

#include "cooker/base/text.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <io.h>
#include <locale.h>
#include <process.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum {
    MOST_THREADS = 256,
    MOST_TEMPORARY_NAMES = 10000,
    THREAD_STACK_BYTES = 8 << 20,
    MOST_PATH_LENGTH = 4096, // in UTF-16 units
    MOST_BYTES_AT_ONCE = 1 << 30,
    REPLACE_ATTEMPTS = 40,
    REPLACE_PAUSE_MILLISECONDS = 25,
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
};

typedef struct wide_path {
    wchar_t units[MOST_PATH_LENGTH];
} wide_path;

// A path that is not UTF-8, or is too long, becomes an empty one, which every call refuses.
static wide_path widen(const char *path)
{
    static const wchar_t verbatim[] = L"\\\\?\\";
    static const wchar_t verbatim_share[] = L"\\\\?\\UNC";
    wide_path given;
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given.units, MOST_PATH_LENGTH) == 0) {
        given.units[0] = L'\0';
    }
    // Only a full path with a prefix may pass MAX_PATH, of which a folder must leave room for a short name.
    wide_path full;
    const DWORD room = (DWORD)(MOST_PATH_LENGTH - wcslen(verbatim_share));
    const DWORD length = GetFullPathNameW(given.units, room, full.units, NULL);
    if (length < MAX_PATH - 12 || length >= room || wcsncmp(full.units, verbatim, wcslen(verbatim)) == 0) {
        return given;
    }
    const bool is_share = full.units[0] == L'\\';
    wcscpy(given.units, is_share ? verbatim_share : verbatim);
    wcscat(given.units, full.units + is_share);
    return given;
}

// With forward slashes, and without the prefix of a long path.
static char *narrow(cook_context *cook, const wchar_t *wide)
{
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = cook_allocate(cook, (size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    for (char *slash = strchr(text, '\\'); slash != NULL; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    if (strncmp(text, "//?/UNC/", strlen("//?/UNC/")) == 0) {
        memmove(text + 1, text + strlen("//?/UNC"), strlen(text) - strlen("//?/UNC") + 1);
    } else if (strncmp(text, "//?/", strlen("//?/")) == 0) {
        memmove(text, text + strlen("//?/"), strlen(text) - strlen("//?/") + 1);
    }
    return text;
}

// NULL for success.
static const char *describe(cook_context *cook, DWORD failure)
{
    if (failure == ERROR_SUCCESS) {
        return NULL;
    }
    wchar_t message[512];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, failure, 0, message,
                                  (DWORD)COOK_LENGTH(message), NULL);
    while (length > 0 && wcschr(L".\r\n ", message[length - 1]) != NULL) {
        message[--length] = L'\0';
    }
    return length > 0 ? narrow(cook, message) : cook_format(cook, "Windows error %lu", failure);
}

// Opens a file or a folder only to ask about it, following links.
static HANDLE open_entry(const char *path)
{
    const wide_path wide = widen(path);
    return CreateFileW(wide.units, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

cook_entry_kind cook_system_entry_kind(const char *path)
{
    HANDLE entry = open_entry(path);
    if (entry == INVALID_HANDLE_VALUE) {
        return COOK_ENTRY_MISSING;
    }
    BY_HANDLE_FILE_INFORMATION facts;
    const bool is_on_disk = GetFileType(entry) == FILE_TYPE_DISK && GetFileInformationByHandle(entry, &facts);
    CloseHandle(entry);
    if (!is_on_disk) {
        return COOK_ENTRY_OTHER;
    }
    return (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? COOK_ENTRY_FOLDER : COOK_ENTRY_FILE;
}

static void close_file(void *file)
{
    CloseHandle(file);
}

static DWORD piece_of(size_t size)
{
    return size < MOST_BYTES_AT_ONCE ? (DWORD)size : MOST_BYTES_AT_ONCE;
}

static const char *read_open_file(cook_context *cook, HANDLE file, uint64_t limit, char **bytes, size_t *size)
{
    LARGE_INTEGER length;
    if (!GetFileSizeEx(file, &length)) {
        return describe(cook, GetLastError());
    }
    if ((uint64_t)length.QuadPart > limit) {
        return cook_format(cook, "it is larger than the limit of %llu bytes", (unsigned long long)limit);
    }
    const size_t expected = (size_t)length.QuadPart;
    *bytes = cook_resize(cook, NULL, expected + 1, 1);
    *size = 0;
    for (DWORD count = 1; count > 0 && *size <= expected; *size += count) {
        if (!ReadFile(file, *bytes + *size, piece_of(expected + 1 - *size), &count, NULL)) {
            return describe(cook, GetLastError());
        }
    }
    (*bytes)[expected] = '\0';
    return *size != expected ? "it changed while it was being read" : NULL;
}

const char *cook_system_read(cook_context *cook, const char *path, uint64_t limit, char **bytes, size_t *size)
{
    // A map may name any path, and reading a pipe or a device could wait for ever.
    const cook_entry_kind kind = cook_system_entry_kind(path);
    if (kind == COOK_ENTRY_FOLDER || kind == COOK_ENTRY_OTHER) {
        return kind == COOK_ENTRY_FOLDER ? "it is a folder" : "it is not a regular file";
    }
    const wide_path wide = widen(path);
    HANDLE file = CreateFileW(wide.units, GENERIC_READ, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return describe(cook, GetLastError());
    }
    cook_defer(cook, close_file, file);
    const char *failure = read_open_file(cook, file, limit, bytes, size);
    cook_release(cook, file);
    return failure;
}

// Opens a file, writes it and closes it; with OPEN_ALWAYS it appends. Returns ERROR_SUCCESS or the reason.
static DWORD write_file(const wide_path *path, DWORD disposition, const char *bytes, size_t size)
{
    const DWORD access = disposition == OPEN_ALWAYS ? FILE_APPEND_DATA : GENERIC_WRITE;
    HANDLE file = CreateFileW(path->units, access, SHARE_ALL, NULL, disposition, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return GetLastError();
    }
    bool is_written = true;
    for (DWORD count = 0; size > 0 && is_written; size -= count) {
        is_written = WriteFile(file, bytes, piece_of(size), &count, NULL);
        bytes += count;
    }
    // Some file systems report a full disk only now.
    is_written = is_written && (disposition != CREATE_NEW || FlushFileBuffers(file));
    const DWORD failure = is_written ? ERROR_SUCCESS : GetLastError();
    CloseHandle(file);
    return failure;
}

// A virus scanner, an indexer or another cook may hold either file for a moment.
static DWORD move_over(const wide_path *from, const wide_path *to)
{
    for (int attempt = 1;; attempt++) {
        if (MoveFileExW(from->units, to->units, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
            return ERROR_SUCCESS;
        }
        const DWORD failure = GetLastError();
        if (attempt == REPLACE_ATTEMPTS || (failure != ERROR_ACCESS_DENIED && failure != ERROR_SHARING_VIOLATION)) {
            return failure;
        }
        Sleep(REPLACE_PAUSE_MILLISECONDS);
    }
}

static DWORD replace_file(cook_context *cook, const char *path, const void *bytes, size_t size)
{
    const wide_path target = widen(path);
    for (int attempt = 0; attempt < MOST_TEMPORARY_NAMES; attempt++) {
        const wide_path temporary = widen(cook_format(cook, "%s.%lu-%d.tmp", path, GetCurrentProcessId(), attempt));
        DWORD failure = write_file(&temporary, CREATE_NEW, bytes, size);
        if (failure == ERROR_FILE_EXISTS) {
            continue;
        }
        failure = failure != ERROR_SUCCESS ? failure : move_over(&temporary, &target);
        if (failure != ERROR_SUCCESS) {
            DeleteFileW(temporary.units);
        }
        return failure;
    }
    return ERROR_FILE_EXISTS;
}

const char *cook_system_write(cook_context *cook, const char *path, const void *bytes, size_t size)
{
    if (cook_system_entry_kind(path) == COOK_ENTRY_OTHER) {
        // A device such as NUL must be written to, and not replaced.
        const wide_path device = widen(path);
        return describe(cook, write_file(&device, OPEN_EXISTING, bytes, size));
    }
    const char *target = cook_system_real_path(cook, path);
    return describe(cook, replace_file(cook, target != NULL ? target : path, bytes, size));
}

bool cook_system_append(const char *path, const void *bytes, size_t size)
{
    const wide_path wide = widen(path);
    return write_file(&wide, OPEN_ALWAYS, bytes, size) == ERROR_SUCCESS;
}

uint64_t cook_system_file_mark(const char *path)
{
    HANDLE entry = open_entry(path);
    if (entry == INVALID_HANDLE_VALUE) {
        return 0;
    }
    BY_HANDLE_FILE_INFORMATION facts = {0};
    GetFileInformationByHandle(entry, &facts);
    CloseHandle(entry);
    facts.ftLastAccessTime = facts.ftLastWriteTime;
    return cook_hash(&facts, sizeof facts, 0);
}

uint64_t cook_system_milliseconds(void)
{
    return GetTickCount64();
}

void cook_system_sleep(uint32_t milliseconds)
{
    Sleep(milliseconds);
}

const char *cook_system_make_folders(cook_context *cook, const char *path)
{
    char *prefix = cook_format(cook, "%s/", path);
    DWORD failure = ERROR_PATH_NOT_FOUND;
    for (char *slash = strpbrk(prefix + 1, "/\\"); slash != NULL; slash = strpbrk(slash + 1, "/\\")) {
        *slash = '\0';
        const wide_path wide = widen(prefix);
        failure = CreateDirectoryW(wide.units, NULL) ? failure : GetLastError();
        *slash = '/';
    }
    cook_free(cook, prefix);
    return cook_system_entry_kind(path) == COOK_ENTRY_FOLDER ? NULL : describe(cook, failure);
}

static void close_search(void *search)
{
    FindClose(search);
}

const char *cook_system_list(cook_context *cook, const char *path, cook_names *names)
{
    const wide_path pattern = widen(cook_format(cook, "%s/*", path));
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern.units, &entry);
    if (search == INVALID_HANDLE_VALUE) {
        // The root of an empty drive has not even "." in it.
        return GetLastError() == ERROR_FILE_NOT_FOUND ? NULL : describe(cook, GetLastError());
    }
    cook_defer(cook, close_search, search);
    do {
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0) {
            const char *name = narrow(cook, entry.cFileName);
            COOK_PUSH(cook, *names, name);
        }
    } while (FindNextFileW(search, &entry));
    cook_release(cook, search);
    return NULL;
}

char *cook_system_real_path(cook_context *cook, const char *path)
{
    HANDLE entry = open_entry(path);
    if (entry == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    wide_path real;
    DWORD length = GetFinalPathNameByHandleW(entry, real.units, MOST_PATH_LENGTH, FILE_NAME_NORMALIZED);
    CloseHandle(entry);
    if (length == 0) {
        // Some drivers, such as those of RAM disks, cannot say.
        const wide_path given = widen(path);
        length = GetFullPathNameW(given.units, MOST_PATH_LENGTH, real.units, NULL);
    }
    return length > 0 && length < MOST_PATH_LENGTH ? narrow(cook, real.units) : NULL;
}

char *cook_system_working_folder(cook_context *cook)
{
    wide_path folder;
    const DWORD length = GetCurrentDirectoryW(MOST_PATH_LENGTH, folder.units);
    return narrow(cook, length > 0 && length < MOST_PATH_LENGTH ? folder.units : L"/");
}

// A console counts only if it can be made to obey escape sequences.
bool cook_system_is_terminal(FILE *stream)
{
    HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

uint32_t cook_system_processor_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

typedef struct thread_work {
    void (*work)(void *argument);
    void *argument;
} thread_work;

static unsigned __stdcall start_thread(void *shared)
{
    const thread_work *task = shared;
    task->work(task->argument);
    return 0;
}

void cook_system_run_threads(uint32_t thread_count, void (*work)(void *argument), void *argument)
{
    thread_work task = {work, argument};
    HANDLE threads[MOST_THREADS];
    uint32_t started = 0;
    for (; started + 1 < thread_count && started < MOST_THREADS; started++) {
        threads[started] = (HANDLE)_beginthreadex(NULL, THREAD_STACK_BYTES, start_thread, &task,
                                                  STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
        if (threads[started] == NULL) {
            break;
        }
    }
    work(argument);
    while (started > 0) {
        WaitForSingleObject(threads[--started], INFINITE);
        CloseHandle(threads[started]);
    }
}

bool cook_system_run_in_c_locale(void (*work)(void *argument), void *argument)
{
    const int mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    char *before = _strdup(setlocale(LC_NUMERIC, NULL));
    const bool can_restore = before != NULL;
    if (can_restore) {
        setlocale(LC_NUMERIC, "C");
        work(argument);
        setlocale(LC_NUMERIC, before);
    }
    free(before);
    _configthreadlocale(mode == _ENABLE_PER_THREAD_LOCALE ? mode : _DISABLE_PER_THREAD_LOCALE);
    return can_restore;
}

// The cooker's one mutable global, which exists because cJSON has one of its own.
static SRWLOCK process_lock = SRWLOCK_INIT;

void cook_system_lock(void)
{
    AcquireSRWLockExclusive(&process_lock);
}

void cook_system_unlock(void)
{
    ReleaseSRWLockExclusive(&process_lock);
}

#endif
