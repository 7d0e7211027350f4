// Mapping a file, which is all that the runtime asks of the operating system.
#include "runtime/core/sections.h"

#include <string.h>

typedef struct file_mapping {
    void *bytes; // NULL for an empty file
    size_t size;
} file_mapping;

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static bool map_file(const char *path, file_mapping *mapping)
{
    wchar_t wide[4096];
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, sizeof wide / sizeof *wide) == 0) {
        return false;
    }
    HANDLE file = CreateFileW(wide, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    LARGE_INTEGER size;
    bool is_mapped = GetFileSizeEx(file, &size) && (uint64_t)size.QuadPart <= (uint64_t)PTRDIFF_MAX;
    if (is_mapped && size.QuadPart > 0) {
        HANDLE section = CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL);
        if (section != NULL) {
            *mapping = (file_mapping){MapViewOfFile(section, FILE_MAP_READ, 0, 0, 0), (size_t)size.QuadPart};
            CloseHandle(section);
        }
        is_mapped = mapping->bytes != NULL;
    }
    CloseHandle(file);
    return is_mapped;
}

static void unmap_file(file_mapping mapping)
{
    UnmapViewOfFile(mapping.bytes);
}

#else

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool map_file(const char *path, file_mapping *mapping)
{
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK);
    if (descriptor < 0) {
        return false;
    }
    struct stat status;
    bool is_mapped =
        fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && (uint64_t)status.st_size <= (uint64_t)PTRDIFF_MAX;
    if (is_mapped && status.st_size > 0) {
        mapping->size = (size_t)status.st_size;
        mapping->bytes = mmap(NULL, mapping->size, PROT_READ, MAP_PRIVATE, descriptor, 0);
        is_mapped = mapping->bytes != MAP_FAILED;
    }
    close(descriptor);
    return is_mapped;
}

static void unmap_file(file_mapping mapping)
{
    munmap(mapping.bytes, mapping.size);
}

#endif

cubby_status cubby_open_file(cubby_level *level, const char *path, const cubby_open_options *options)
{
    file_mapping mapping = {0};
    if (path == NULL || !map_file(path, &mapping)) {
        memset(level, 0, sizeof *level);
        return CUBBY_ERROR_FILE;
    }
    const cubby_status status = cubby_open_memory(level, mapping.bytes, mapping.size, options);
    if (status == CUBBY_OK) {
        level->mapping = mapping.bytes;
        level->mapping_size = mapping.size;
    } else if (mapping.bytes != NULL) {
        unmap_file(mapping);
    }
    return status;
}

void cubby_close(cubby_level *level)
{
    if (level->mapping != NULL) {
        unmap_file((file_mapping){level->mapping, (size_t)level->mapping_size});
    }
    memset(level, 0, sizeof *level);
}
