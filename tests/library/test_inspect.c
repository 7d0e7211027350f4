// The tools as functions, and files that come from the caller.
#include "cubby/inspect.h"
#include "tests/support/small_maps.h"

#include <stdlib.h>

_Static_assert(sizeof(void *) != 8 || sizeof(cubby_cook_options) == 112, "release 1.0 fixed the size of the options");

typedef struct archive {
    struct {
        const char *path;
        cubby_bytes contents;
        cubby_file_kind kind;
    } entries[16];
    size_t count;
} archive;

static cubby_file_kind read_archive(void *user, const char *path, cubby_bytes *contents)
{
    const archive *files = user;
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->entries[i].path, path) == 0) {
            if (contents != NULL) {
                *contents = files->entries[i].contents;
            }
            return files->entries[i].kind;
        }
    }
    return CUBBY_FILE_MISSING;
}

static void add_entry(archive *files, const char *path, cubby_file_kind kind, const char *bytes, size_t size)
{
    files->entries[files->count].path = path;
    files->entries[files->count].kind = kind;
    files->entries[files->count++].contents = (cubby_bytes){bytes, size};
}

static void add_file(archive *files, const char *path, const char *disk_path)
{
    size_t size = 0;
    const char *bytes = read_bytes(disk_path, &size);
    add_entry(files, path, CUBBY_FILE_REGULAR, bytes, size);
}

// None of these paths exists from the test's working folder.
static cubby_cook_options make_archive(void)
{
    static const char top[] = "cubby.json\0maps";
    static const char maps[] = "shut.tmj\0open.tmj\0all.world\0room.cubs.json";
    archive *files = test_allocate(1, sizeof *files);
    add_entry(files, ".", CUBBY_FILE_FOLDER, top, sizeof top);
    add_entry(files, "maps", CUBBY_FILE_FOLDER, maps, sizeof maps);
    add_file(files, "cubby.json", write_quoted("cubby.json", "{'materials':{'ice':{'friction':0.125}}}"));
    add_file(files, "maps/open.tmj", write_small_map("maps/open.tmj", "#####|#S G#|#####|", ""));
    add_file(files, "maps/shut.tmj", write_small_map("maps/shut.tmj", "#####|#S#G#|#####|", ""));
    add_file(files, "maps/all.world",
             write_quoted("maps/all.world", "{'type':'world','patterns':[{'regexp':'o(x*)pe(x*)n.tmj',"
                                            "'multiplierX':80,'multiplierY':48}]}"));
    add_file(
        files, "maps/room.cubs.json",
        write_quoted("maps/room.cubs.json", "{'format':'cubs','version':1,'steps':[{'box':'room','size':[4,3,4]}]}"));
    add_entry(files, "locked.tmj", CUBBY_FILE_UNREADABLE, NULL, 0);
    return (cubby_cook_options){.read = read_archive, .read_user = files};
}

static const cubby_inspection *hold(cubby_inspection result)
{
    keep_result((cubby_cook_result){.owner = result.owner});
    return memcpy(test_allocate(1, sizeof result), &result, sizeof result);
}

#define assert_same(output, relative) assert_file_holds((cubby_bytes){(output).data, (output).size}, relative)

static void assert_file_holds(cubby_bytes bytes, const char *relative)
{
    size_t size = 0;
    const char *expected = read_bytes(scratch_path(relative), &size);
    ck_assert_uint_eq(bytes.size, size);
    ck_assert_mem_eq(bytes.data, expected, size);
}

START_TEST(the_callers_files_cook_as_the_disks_do)
{
    static const char *const paths[] = {"maps/open.tmj", "./maps/../maps/all.world", "maps/room.cubs.json"};
    const cubby_cook_options options = make_archive();
    const cubby_level *level = open_result(keep_result(cubby_cook_file(paths[_i], &options)));
    ck_assert_uint_ne(cubby_find_material(level, "ice"), CUBBY_NONE);
    ck_assert_uint_eq(cubby_get_level_info(level).content_hash,
                      cubby_get_level_info(cook_and_open(scratch_path(paths[_i]))).content_hash);
}
END_TEST

START_TEST(the_disk_is_hidden_by_the_callers_files)
{
    const cubby_cook_options options = make_archive();
    const char *const paths[] = {scratch_path("maps/open.tmj"), "locked.tmj", "maps"};
    for (size_t i = 0; i < COOK_LENGTH(paths); i++) {
        const cubby_cook_result *result = keep_result(cubby_cook_file(paths[i], &options));
        ck_assert_int_eq(result->status, CUBBY_COOK_BAD_FILE);
        expect_diagnostic(result, "unreadable-file");
    }
}
END_TEST

START_TEST(the_tools_give_what_the_command_writes)
{
    const cubby_cook_options options = make_archive();
    run_shell(NULL, "$CUBBY check maps --format json -o check.json --report .; $CUBBY view maps/shut.tmj -o view.png;"
                    "$CUBBY diff maps/open.tmj maps/shut.tmj -o diff.svg >diff.txt;"
                    "$CUBBY export maps/room.cubs.json -o room.obj");
    const cubby_source folder = {.path = "maps"};
    const cubby_inspection *check = hold(cubby_inspect_check(
        &(cubby_check_request){.levels = &folder, .level_count = 1, .format = CUBBY_REPORT_JSON, .page = true},
        &options));
    ck_assert_int_eq(check->status, CUBBY_COOK_BAD_CONTENT);
    ck_assert_str_eq(check->diagnostics[0].code, "unreachable");
    ck_assert_str_eq(check->diagnostics[0].place.file, "maps/shut.tmj");
    ck_assert_uint_ge(check->input_count, 5);
    assert_same(check->text, "check.json");
    assert_same(check->page, "index.html");

    const cubby_source shut = {.path = "maps/shut.tmj"};
    const cubby_view_request view = {.level = shut, .picture.format = CUBBY_PICTURE_PNG};
    assert_same(hold(cubby_inspect_view(&view, &options))->picture, "view.png");

    const cubby_diff_request pair = {
        .before.path = "maps/open.tmj", .after = shut, .picture = &(cubby_picture_options){0}};
    const cubby_inspection *diff = hold(cubby_inspect_diff(&pair, &options));
    ck_assert(diff->status == CUBBY_COOK_OK && diff->differs);
    assert_same(diff->text, "diff.txt");
    assert_same(diff->picture, "diff.svg");

    const cubby_export_request mesh = {.level.path = "maps/room.cubs.json", .format = CUBBY_EXPORT_OBJ};
    assert_same(hold(cubby_inspect_export(&mesh, &options))->text, "room.obj");
}
END_TEST

START_TEST(a_blob_in_memory_is_a_level)
{
    const cubby_cook_options options = make_archive();
    const cubby_cook_result *cooked = keep_result(cubby_cook_file("maps/open.tmj", &options));
    cubby_source blob = {.blob = {cooked->blob, cooked->blob_size}};
    const cubby_check_request check = {.levels = &blob, .level_count = 1};
    assert_contains(hold(cubby_inspect_check(&check, NULL))->text.data, "reaches 1 of 1 goal");
    const cubby_diff_request pair = {.before = blob, .after.path = "maps/open.tmj"};
    ck_assert_str_eq(hold(cubby_inspect_diff(&pair, &options))->text.data, "no difference\n");
    blob.blob.size--;
    ck_assert_str_eq(hold(cubby_inspect_check(&check, NULL))->diagnostics[0].code, "damaged-blob");
}
END_TEST

START_TEST(a_request_that_does_not_suit_is_refused)
{
    const cubby_cook_options options = make_archive();
    const cubby_source flat = {.path = "maps/open.tmj"};
    const cubby_view_route lost = {.from.object = "start", .to.object = "nowhere"};
    const cubby_inspection results[] = {
        cubby_inspect_check(NULL, NULL),
        cubby_inspect_check(&(cubby_check_request){.level_count = 1}, NULL),
        cubby_inspect_diff(&(cubby_diff_request){flat, flat, CUBBY_REPORT_SARIF}, &options),
        cubby_inspect_view(&(cubby_view_request){.level = flat, .first_person = true}, &options),
        cubby_inspect_view(&(cubby_view_request){.level = flat, .picture.width = 9000}, &options),
        cubby_inspect_view(&(cubby_view_request){.level = flat, .picture.region_size = {NAN, 1}}, &options),
        cubby_inspect_view(&(cubby_view_request){.level = flat, .routes = &lost, .route_count = 1}, &options),
        cubby_inspect_export(&(cubby_export_request){flat, CUBBY_EXPORT_OBJ}, &options),
    };
    for (size_t i = 0; i < COOK_LENGTH(results); i++) {
        const cubby_inspection *result = hold(results[i]);
        ck_assert_int_eq(result->status, CUBBY_COOK_BAD_REQUEST);
        ck_assert_str_eq(result->diagnostics[result->diagnostic_count - 1].code, "bad-request");
        ck_assert(result->text.data == NULL && result->picture.data == NULL);
    }
}
END_TEST

typedef struct failing_heap {
    size_t calls_left;
    size_t live;
} failing_heap;

static void *resize_or_fail(void *user, void *memory, size_t size)
{
    failing_heap *heap = user;
    if (size == 0) {
        heap->live -= memory != NULL;
        free(memory);
        return NULL;
    }
    if (heap->calls_left-- == 0) {
        return NULL;
    }
    heap->live += memory == NULL;
    return realloc(memory, size);
}

START_TEST(a_failed_allocation_is_reported_and_leaks_nothing)
{
    cubby_cook_options options = make_archive();
    const cubby_check_request request = {.levels = &(cubby_source){.path = "maps"}, .level_count = 1, .page = true};
    for (size_t failing = 0;; failing += 1 + failing / 40) {
        failing_heap heap = {.calls_left = failing};
        options.allocator = (cubby_allocator){resize_or_fail, &heap};
        cubby_inspection result = cubby_inspect_check(&request, &options);
        const bool has_failed = heap.calls_left > failing;
        ck_assert_int_eq(result.status, has_failed ? CUBBY_COOK_OUT_OF_MEMORY : CUBBY_COOK_BAD_CONTENT);
        cubby_inspection_free(&result);
        ck_assert_uint_eq(heap.live, 0);
        if (!has_failed) {
            return;
        }
    }
}
END_TEST

static bool cancel(void *user, const char *stage, float fraction)
{
    (void)user;
    (void)stage;
    (void)fraction;
    return false;
}

START_TEST(a_check_can_be_cancelled)
{
    cubby_cook_options options = make_archive();
    options.progress = cancel;
    const cubby_check_request request = {.levels = &(cubby_source){.path = "maps"}, .level_count = 1};
    ck_assert_int_eq(hold(cubby_inspect_check(&request, &options))->status, CUBBY_COOK_CANCELLED);
}
END_TEST

START_TEST(bindings_can_ask_what_the_headers_say)
{
    ck_assert_str_eq(cubby_version(), CUBBY_VERSION);
    ck_assert_uint_eq(cubby_level_size(), sizeof(cubby_level));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_callers_files_cook_as_the_disks_do, 0, 3);
    tcase_add_test(tests, the_disk_is_hidden_by_the_callers_files);
    tcase_add_test(tests, the_tools_give_what_the_command_writes);
    tcase_add_test(tests, a_blob_in_memory_is_a_level);
    tcase_add_test(tests, a_request_that_does_not_suit_is_refused);
    tcase_add_test(tests, a_failed_allocation_is_reported_and_leaks_nothing);
    tcase_add_test(tests, a_check_can_be_cancelled);
    tcase_add_test(tests, bindings_can_ask_what_the_headers_say);
}
