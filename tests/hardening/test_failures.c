// Each allocation of a cook fails in turn.
#include "tests/support/suite.h"

#include <stdlib.h>

typedef struct failing_heap {
    size_t calls_left;
    size_t live_blocks;
    bool has_failed;
} failing_heap;

static void *resize_or_fail(void *user, void *memory, size_t size)
{
    failing_heap *heap = user;
    if (size == 0) {
        heap->live_blocks -= memory != NULL;
        free(memory);
        return NULL;
    }
    if (heap->calls_left-- == 0) {
        heap->has_failed = true;
        return NULL;
    }
    heap->live_blocks += memory == NULL;
    return realloc(memory, size);
}

static const char *write_tiled_xml(void)
{
    write_quoted("cubby.json", "{'weld': 1, 'rules': [{'layer': 'ground', 'make': 'solid'}]}");
    return write_text("level.tmx",
                      "<map orientation='orthogonal' width='3' height='1' tilewidth='16' tileheight='16'>"
                      "<tileset firstgid='1' name='set' tilewidth='16' tileheight='16' tilecount='1' columns='1'/>"
                      "<layer name='ground' width='3' height='1'><data encoding='base64' compression='zlib'>"
                      "eJxjYGBgYGSAAAAAFAAC</data></layer></map>");
}

static const char *const seeds[] = {"tmj/embedded", "cubs.json/plain", "obj/volumes", "rdl/grate.hog",
                                    "png/interlaced.png"};

static const char *write_source(size_t index)
{
    if (index == COOK_LENGTH(seeds)) {
        return write_tiled_xml();
    }
    size_t size = 0;
    const char *bytes = read_bytes(project_path(test_format("tests/fuzz/seeds/%s", seeds[index])), &size);
    return write_bytes(test_format("level.%.*s", (int)strcspn(seeds[index], "/"), seeds[index]), bytes, size);
}

START_TEST(any_allocation_may_fail)
{
    const char *path = write_source((size_t)_i);
    const cubby_cook_result *whole = keep_result(cubby_cook_file(path, NULL));
    open_result(whole);
    size_t allowed = 0;
    for (bool has_failed = true; has_failed; allowed++) {
        failing_heap heap = {.calls_left = allowed};
        cubby_cook_result result = cubby_cook_file(path, &(cubby_cook_options){.allocator = {resize_or_fail, &heap}});
        has_failed = heap.has_failed;
        // A library may do without what it asked for, and then the blob must be the same.
        const bool is_clean =
            result.status == CUBBY_COOK_OK
                ? result.blob_size == whole->blob_size && memcmp(result.blob, whole->blob, whole->blob_size) == 0
                : result.status == CUBBY_COOK_OUT_OF_MEMORY && has_failed && result.blob == NULL &&
                      find_diagnostic(&result, "out-of-memory") != NULL;
        const cubby_cook_status status = result.status;
        cubby_cook_result_free(&result);
        if (!is_clean || heap.live_blocks != 0) {
            ck_abort_msg("failing allocation %zu gave status %d and left %zu blocks", allowed, status,
                         heap.live_blocks);
        }
    }
    ck_assert_uint_gt(allowed, 100);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, COOK_LENGTH(seeds) + 1);
}
