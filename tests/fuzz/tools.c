#include "tests/fuzz/tools.h"

#include "cooker/base/numbers.h"

#include "cubby/cubby.h"
#include "cubby/outline.h"
#include "cubby/prove.h"

#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_ALLOCATION = 16 << 20,
    MOST_MILLISECONDS = 300,
};

void fuzz_require(bool holds, const char *promise)
{
    if (!holds) {
        fprintf(stderr, "broken promise: %s\n", promise);
        abort();
    }
}

static void *resize_within_reason(void *user, void *memory, size_t size)
{
    (void)user;
    if (size == 0) {
        free(memory);
    }
    return size == 0 || size > LARGEST_ALLOCATION ? NULL : realloc(memory, size);
}

static bool has_time_left(void *start, const char *stage, float fraction)
{
    (void)stage;
    (void)fraction;
    return clock() - *(const clock_t *)start < MOST_MILLISECONDS * (CLOCKS_PER_SEC / 1000);
}

cubby_cook_options fuzz_limited_options(clock_t *start)
{
    *start = clock();
    return (cubby_cook_options){.compression = CUBBY_COMPRESS_NONE,
                                .allocator = {resize_within_reason, NULL},
                                .progress = has_time_left,
                                .progress_user = start};
}

static void review(cubby_inspection result, bool is_json)
{
    fuzz_require(result.status == CUBBY_COOK_OK || result.status == CUBBY_COOK_CANCELLED || result.diagnostic_count > 0,
                 "a tool that fails says why");
    if (result.text.data != NULL) {
        fuzz_require(strlen(result.text.data) == result.text.size, "a text has no zero in it");
        cJSON *parsed = is_json ? cJSON_Parse(result.text.data) : NULL;
        fuzz_require(!is_json || parsed != NULL, "JSON that is written can be read");
        cJSON_Delete(parsed);
    }
    cubby_inspection_free(&result);
}

static void run_check(const cubby_source *source, cook_random *random, const cubby_cook_options *options)
{
    cubby_check_request request = {.levels = source, .level_count = 1, .notes = true};
    request.format = (cubby_report_format)cook_random_below(random, CUBBY_REPORT_POINT_FILE + 1);
    request.page = cook_random_below(random, 2) == 0;
    review(cubby_inspect_check(&request, options),
           request.format == CUBBY_REPORT_JSON || request.format == CUBBY_REPORT_SARIF);
}

static cubby_picture_options small_picture(cook_random *random)
{
    return (cubby_picture_options){.format = cook_random_below(random, 2) == 0 ? CUBBY_PICTURE_SVG : CUBBY_PICTURE_PNG,
                                   .width = 96,
                                   .hidden = CUBBY_PICTURE_PART_FINDINGS};
}

static void run_view(const cubby_source *source, cook_random *random, const cubby_cook_options *options)
{
    const cubby_view_route route = {.from.object = "spawn", .to.object = "goal"};
    cubby_view_request request = {.level = *source, .picture = small_picture(random), .routes = &route};
    request.first_person = cook_random_below(random, 4) == 0;
    request.route_count = cook_random_below(random, 4) == 0;
    review(cubby_inspect_view(&request, options), false);
}

static void run_export(const cubby_source *source, uint32_t dimensions, cook_random *random,
                       const cubby_cook_options *options)
{
    cubby_export_request request = {.level = *source};
    request.format = dimensions == 2 ? CUBBY_EXPORT_COLLIDERS : CUBBY_EXPORT_CUBS + cook_random_below(random, 4);
    review(cubby_inspect_export(&request, options),
           request.format != CUBBY_EXPORT_OBJ && request.format != CUBBY_EXPORT_OBJ_VOLUMES);
}

static void run_diff(const cubby_source *source, cook_random *random, const cubby_cook_options *options)
{
    const cubby_picture_options picture = small_picture(random);
    const cubby_diff_request request = {*source, *source, CUBBY_REPORT_JSON, .picture = &picture};
    review(cubby_inspect_diff(&request, options), true);
}

static void run_proof(const cubby_level *level, const cubby_cook_options *options)
{
    const cubby_level_info info = cubby_get_level_info(level);
    cubby_proof_request request = {.platformer = {.size = {6, 10}, .gravity = 900, .jump_speed = 300, .run_speed = 100},
                                   .from = {info.minimum.x + 24, info.minimum.y + 8},
                                   .to = {info.maximum.x - 24, info.minimum.y + 24},
                                   .half = {4, 4}};
    cubby_get_platformer(level, 0, 0, &request.platformer);
    cubby_proof proof = cubby_prove_jump(level, &request, options);
    cubby_proof_free(&proof);
}

void fuzz_run_tool(const cubby_source *source, const cubby_level *level, uint64_t choice)
{
    clock_t start = 0;
    const cubby_cook_options options = fuzz_limited_options(&start);
    cook_random random = {choice};
    const uint32_t tool = cook_random_below(&random, 32);
    if (tool < 10) {
        run_check(source, &random, &options);
    } else if (tool < 18) {
        run_view(source, &random, &options);
    } else if (tool < 28) {
        run_export(source, cubby_get_level_info(level).dimensions, &random, &options);
    } else if (tool < 29) {
        run_diff(source, &random, &options);
    } else if (tool < 30) {
        run_proof(level, &options);
    } else if (source->path != NULL) {
        cubby_outline outline = cubby_outline_file(source->path, &options);
        cubby_outline_free(&outline);
    }
}

void fuzz_check_folder(const char *folder, uint64_t choice)
{
    clock_t start = 0;
    const cubby_cook_options options = fuzz_limited_options(&start);
    run_check(&(cubby_source){.path = folder}, &(cook_random){choice}, &options);
}
