// Each allocation of a cook or a tool fails in turn. Where there are thousands, the later ones are sampled.
#include "cubby/inspect.h"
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

static const char *const seeds[] = {"tmj/embedded",  "cubs.json/plain",    "obj/volumes",
                                    "rdl/grate.hog", "png/interlaced.png", "ldtk/embedded",
                                    "map/quake.map", "gltf/embedded",      "cubs.json/carved"};

enum {
    FIRST_SAMPLED = 6 // of those: the carved ones
};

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
    const bool is_sampled = _i >= FIRST_SAMPLED && _i < (int)COOK_LENGTH(seeds);
    size_t allowed = 0;
    for (bool has_failed = true; has_failed; allowed += 1 + (is_sampled ? allowed / 16 : 0)) {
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

static cubby_inspection run_tool(int tool, const cubby_cook_options *options)
{
    const cubby_source game = {.path = project_path("samples/many_maps")};
    const cubby_source rooms = {.path = project_path("tests/compatibility/format1/rooms.cubby")};
    switch (tool) {
    case 0:
        return cubby_inspect_check(&(cubby_check_request){&game, 1, .page = true}, options);
    case 1:
        return cubby_inspect_view(&(cubby_view_request){rooms, {CUBBY_PICTURE_PNG, 64}}, options);
    default:
        return cubby_inspect_export(&(cubby_export_request){rooms, CUBBY_EXPORT_GLTF}, options);
    }
}

START_TEST(any_allocation_of_a_tool_may_fail)
{
    cubby_inspection whole = run_tool(_i, NULL);
    ck_assert_int_le(whole.status, CUBBY_COOK_BAD_CONTENT);
    size_t allowed = 0;
    for (bool has_failed = true; has_failed; allowed += 1 + allowed / 16) {
        failing_heap heap = {.calls_left = allowed};
        cubby_inspection result = run_tool(_i, &(cubby_cook_options){.allocator = {resize_or_fail, &heap}});
        has_failed = heap.has_failed;
        const bool is_whole = result.status == whole.status && result.text.size == whole.text.size &&
                              result.picture.size == whole.picture.size;
        const cubby_cook_status status = result.status;
        cubby_inspection_free(&result);
        if (!(is_whole || (has_failed && status == CUBBY_COOK_OUT_OF_MEMORY)) || heap.live_blocks != 0) {
            ck_abort_msg("failing allocation %zu gave status %d and left %zu blocks", allowed, status,
                         heap.live_blocks);
        }
    }
    ck_assert_uint_gt(allowed, 20);
    cubby_inspection_free(&whole);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, COOK_LENGTH(seeds) + 1);
    tcase_add_loop_test(tests, any_allocation_of_a_tool_may_fail, 0, 3);
}
