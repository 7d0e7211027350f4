// How long cooking takes and how much memory, without path tables: beside cJSON's parse of the same file, beside one
// frame, and beside a level of a tenth the size.
#define _POSIX_C_SOURCE 200809L

#include "tests/bench/carved_levels.h"
#include "tests/bench/cook_levels.h"

#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CAVE_SIDE = 2048,
    CAVE_LAYERS = 4,
    DUNGEON_SIDE = 256,
    HEADER_SIZE = 16, // before each counted block, for its size
};

static const double FRAME_NANOSECONDS = 1e9 / 60;

typedef struct cook_task {
    const made_level *level; // or else a path
    const char *path;
    const char *settings_path;
    size_t bytes;
    size_t peak_bytes;
    size_t blob_size;
} cook_task;

static void *resize_and_count(void *user, void *memory, size_t size)
{
    cook_task *task = user;
    size_t *block = memory != NULL ? (size_t *)memory - HEADER_SIZE / sizeof(size_t) : NULL;
    task->bytes -= block != NULL ? *block : 0;
    if (size == 0) {
        free(block);
        return NULL;
    }
    size_t *resized = realloc(block, HEADER_SIZE + size);
    if (resized == NULL) {
        return NULL;
    }
    *resized = size;
    task->bytes += size;
    task->peak_bytes = task->bytes > task->peak_bytes ? task->bytes : task->peak_bytes;
    return resized + HEADER_SIZE / sizeof(size_t);
}

static cubby_cook_result cook_made(const made_level *level, const cubby_cook_options *options)
{
    return level->dug.geometry.cub_count > 0 ? cubby_cook_geometry3(&level->dug.geometry, options)
                                             : cubby_cook_geometry2(&level->geometry, options);
}

static void cook_once(void *state)
{
    cook_task *task = state;
    const cubby_cook_options options = {
        .no_path_tables = true, .settings_path = task->settings_path, .allocator = {resize_and_count, task}};
    cubby_cook_result result =
        task->level != NULL ? cook_made(task->level, &options) : cubby_cook_file(task->path, &options);
    task->blob_size = result.blob_size;
    cubby_cook_result_free(&result);
}

typedef struct parse_task {
    const char *text;
    size_t size;
    cJSON *tree;
} parse_task;

static void parse_once(void *state)
{
    parse_task *task = state;
    task->tree = cJSON_ParseWithLength(task->text, task->size);
}

static size_t count_nodes(const cJSON *node)
{
    size_t count = 0;
    for (; node != NULL; node = node->next) {
        count += 1 + count_nodes(node->child);
    }
    return count;
}

static void report(bench_run *run, const bench_row *row, const cook_task *task)
{
    if (task->blob_size == 0) {
        fprintf(stderr, "%s: could not be cooked\n", row->level);
        run->has_failed = true;
    } else {
        bench_report(run, row);
    }
}

// One round at a time, so that freeing the tree is not counted against cJSON.
static void cook_beside_parse(bench_run *run, const char *name, const char *path, const char *text, size_t size)
{
    cook_task ours = {.path = path};
    parse_task theirs = {text, size, NULL};
    bench_row row = {.level = name, .case_name = "file", .peer = "cjson"};
    size_t tree_bytes = 0;
    for (uint32_t round = 0; round < run->rounds; round++) {
        bench_task tasks[] = {{cook_once, &ours, 0}, {parse_once, &theirs, 0}};
        bench_time(&(bench_run){.rounds = 1}, tasks, 2, 1, false);
        row.ours_ns = round == 0 || tasks[0].nanoseconds < row.ours_ns ? tasks[0].nanoseconds : row.ours_ns;
        row.peer_ns = round == 0 || tasks[1].nanoseconds < row.peer_ns ? tasks[1].nanoseconds : row.peer_ns;
        tree_bytes = count_nodes(theirs.tree) * sizeof(cJSON);
        cJSON_Delete(theirs.tree);
    }
    row.figures[0] = (bench_figure){"ours_peak_bytes", (double)ours.peak_bytes};
    row.figures[1] = (bench_figure){"peer_peak_bytes", (double)(size + tree_bytes)};
    report(run, &row, &ours);
}

// Ground everywhere, the rock, and two sparse layers of decoration.
static void print_cave(FILE *stream, const uint8_t *rock)
{
    static const char *const names[CAVE_LAYERS] = {"ground", "collision", "moss", "stones"};
    fprintf(stream,
            "{\"type\":\"map\",\"orientation\":\"orthogonal\",\"width\":%d,\"height\":%d,\"tilewidth\":16,"
            "\"tileheight\":16,\"tilesets\":[{\"firstgid\":1,\"name\":\"cave\",\"image\":\"cave.png\",\"columns\":8,"
            "\"tilecount\":64,\"tilewidth\":16,\"tileheight\":16,\"imagewidth\":128,\"imageheight\":128}],\"layers\":[",
            CAVE_SIDE, CAVE_SIDE);
    for (uint32_t layer = 0; layer < CAVE_LAYERS; layer++) {
        fprintf(stream, "%s{\"type\":\"tilelayer\",\"name\":\"%s\",\"width\":%d,\"height\":%d,\"data\":[",
                layer > 0 ? "," : "", names[layer], CAVE_SIDE, CAVE_SIDE);
        for (uint32_t tile = 0; tile < CAVE_SIDE * CAVE_SIDE; tile++) {
            const uint32_t noise = (tile + layer) * 2654435761U >> 24;
            const bool is_set = layer == 0 || (layer == 1 ? rock[tile] != 0 : noise < 16);
            fprintf(stream, "%s%u", tile > 0 ? ", " : "", is_set ? 1 + 8 * layer + noise % 4 : 0);
        }
        fputs("]}", stream);
    }
    fputs("]}\n", stream);
}

static void cook_beside_frame(bench_run *run, const char *name, cook_task *ours)
{
    bench_task task = {cook_once, ours, 0};
    bench_time(run, &task, 1, 1, false);
    const bench_row row = {name,
                           "frame",
                           "60 Hz",
                           task.nanoseconds,
                           FRAME_NANOSECONDS,
                           0,
                           .figures = {{"ours_peak_bytes", (double)ours->peak_bytes}}};
    report(run, &row, ours);
}

static void time_file(bench_run *run, const char *name, const char *path)
{
    FILE *stream = fopen(path, "rb");
    const long size = stream != NULL && fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    char *text = bench_allocate((size_t)size + 2, 1);
    if (size >= 0 && fseek(stream, 0, SEEK_SET) == 0 && fread(text, 1, (size_t)size, stream) == (size_t)size) {
        if (text[0] == '{' && strstr(path, ".map") == NULL) {
            cook_beside_parse(run, name, path, text, (size_t)size);
        } else {
            cook_beside_frame(run, name, &(cook_task){.path = path});
        }
    } else {
        perror(path);
        run->has_failed = true;
    }
    if (stream != NULL) {
        fclose(stream);
    }
    free(text);
}

static void time_cave(bench_run *run)
{
    char path[] = "/tmp/cubby-cave-XXXXXX";
    const int descriptor = mkstemp(path);
    FILE *stream = descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
    if (stream == NULL) {
        perror(path);
        run->has_failed = true;
        return;
    }
    made_level cave = make_cave((size_t)CAVE_SIDE * CAVE_SIDE);
    print_cave(stream, cave.cells);
    fclose(stream);
    free_made_level(&cave);
    time_file(run, "cave 2048x2048", path);
    unlink(path);
}

static void time_dungeon(bench_run *run)
{
    made_level dungeon = make_dungeon((size_t)DUNGEON_SIDE * DUNGEON_SIDE);
    cook_task ours = {.level = &dungeon};
    cook_beside_frame(run, "dungeon 256x256", &ours);
    free_made_level(&dungeon);
}

typedef struct scale_case {
    const char *name;
    made_level (*make)(size_t size);
    size_t size; // of the larger level
} scale_case;

static void report_scaling(bench_run *run, const char *name, size_t size, cook_task cooks[2])
{
    bench_task tasks[] = {{cook_once, &cooks[0], 0}, {cook_once, &cooks[1], 0}};
    bench_time(run, tasks, 2, 1, false);
    const bench_row row = {strchr(name, '-') + 1,
                           name,
                           "a tenth",
                           tasks[0].nanoseconds,
                           tasks[1].nanoseconds,
                           0,
                           .figures = {{"size", (double)size},
                                       {"time_ratio", tasks[0].nanoseconds / tasks[1].nanoseconds},
                                       {"memory_ratio", (double)cooks[0].peak_bytes / (double)cooks[1].peak_bytes},
                                       {"ours_peak_bytes", (double)cooks[0].peak_bytes},
                                       {"blob_bytes", (double)cooks[0].blob_size}}};
    report(run, &row, &cooks[0]);
}

static void time_carving(bench_run *run, const carved_case *carved)
{
    char settings_path[64];
    snprintf(settings_path, sizeof settings_path, "/tmp/cubby-bench-%ld.json", (long)getpid());
    FILE *settings = fopen(settings_path, "wx");
    if (settings != NULL) {
        fputs("{\"meshes\": \"walls\"}", settings);
        fclose(settings);
    }
    char paths[2][64];
    cook_task cooks[2] = {{0}};
    for (size_t i = 0; i < 2; i++) {
        snprintf(paths[i], sizeof paths[i], "/tmp/cubby-bench-%ld-%zu.%s", (long)getpid(), i, carved->extension);
        FILE *stream = fopen(paths[i], "wx");
        if (stream != NULL) {
            carved->print(stream, i == 0 ? carved->size : carved->size / 10);
            fclose(stream);
        }
        cooks[i] = (cook_task){.path = paths[i], .settings_path = settings_path};
    }
    const uint32_t rounds = run->rounds;
    run->rounds = carved->is_slow ? 1 : rounds;
    report_scaling(run, carved->name, carved->size, cooks);
    run->rounds = rounds;
    remove(settings_path);
    remove(paths[0]);
    remove(paths[1]);
}

static void time_scaling(bench_run *run, const scale_case *scale)
{
    made_level large = scale->make(scale->size);
    made_level small = scale->make(scale->size / 10);
    cook_task cooks[] = {{.level = &large}, {.level = &small}};
    report_scaling(run, scale->name, scale->size, cooks);
    free_made_level(&large);
    free_made_level(&small);
}

void bench_cook(bench_run *run)
{
    static const scale_case scales[] = {
        {"scale-cave", make_cave, 2048 * 2048},
        {"scale-dungeon", make_dungeon, 4096 * 4096},
        {"scale-checkerboard", make_checkerboard, 640 * 640},
        {"scale-empty-room", make_empty_room, 8192 * 8192},
        {"scale-small-polygons", make_small_polygons, 100000},
        {"scale-crossing-beams", make_crossing_beams, 400000},
        {"scale-parallel-beams", make_parallel_beams, 50000},
        {"scale-nested-boxes", make_nested_boxes, 50000},
        {"scale-mine", make_mine, 50000},
    };
    for (size_t index = 0; index < run->source_count && bench_wants(run, "file"); index++) {
        time_file(run, run->sources[index], run->sources[index]);
    }
    if (run->source_count > 0) {
        return;
    }
    if (bench_wants(run, "frame")) {
        time_dungeon(run);
    }
    if (bench_wants(run, "file")) {
        time_cave(run);
    }
    for (size_t index = 0; index < sizeof(scales) / sizeof(scales[0]); index++) {
        if (bench_wants(run, scales[index].name)) {
            time_scaling(run, &scales[index]);
        }
    }
    for (const carved_case *carved = carved_cases; carved->name != NULL; carved++) {
        if (bench_wants(run, carved->name) && (run->only != NULL || !carved->is_slow)) {
            time_carving(run, carved);
        }
    }
}
