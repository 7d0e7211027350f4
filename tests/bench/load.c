// Opening a blob, beside cJSON's parse of the same map. Both start from bytes in memory, and freeing is not timed.
//
//   verified    the default blob, with every hash and index checked
//   trusted     the same blob, unchecked; `pages` is how far into the blob the open reads
//   compressed  `--compress all --no-path-tables`, verified and unpacked; `size_ratio` is its bytes over the file's
#define _POSIX_C_SOURCE 200809L

#include "tests/bench/load_json.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TRUSTED_REPEATS = 1000 // one trusted open is shorter than a reading of the clock
};

typedef struct open_task {
    const bench_level *level;
    cubby_open_options options;
    uint32_t repeats;
    bool unpacks;
    uint64_t failures;
} open_task;

static void open_blob(void *state)
{
    open_task *task = state;
    for (uint32_t i = 0; i < task->repeats; i++) {
        cubby_level level;
        cubby_status status = cubby_open_memory(&level, task->level->blob, task->level->blob_size, &task->options);
        if (status == CUBBY_OK && task->unpacks) {
            status = cubby_unpack(&level, task->level->unpacked, cubby_unpack_size(&level));
        }
        task->failures += status != CUBBY_OK;
    }
}

typedef struct parse_task {
    cook_text text;
    cJSON *tree;
} parse_task;

static void parse_map(void *state)
{
    parse_task *task = state;
    task->tree = cJSON_ParseWithLength(task->text.items, task->text.count);
}

static void free_map(void *state)
{
    parse_task *task = state;
    cJSON_Delete(task->tree);
    task->tree = NULL;
}

// Tries a trusted open in a child process, with all but the first pages of the blob made unreadable.
static bool opens_within(const bench_level *level, size_t pages)
{
    const pid_t child = fork();
    if (child == 0) {
        const size_t page = (size_t)sysconf(_SC_PAGESIZE);
        const size_t size = (level->blob_size / page + pages + 1) * page;
        char *copy = memcpy(aligned_alloc(page, size), level->blob, level->blob_size);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        cubby_level opened;
        _exit(mprotect(copy + pages * page, size - pages * page, PROT_NONE) != 0 ||
              cubby_open_memory(&opened, copy, level->blob_size, &(cubby_open_options){.trusted = true}) != CUBBY_OK);
    }
    int status = 1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

// Rounded up to a power of two.
static double count_trusted_pages(const bench_level *level)
{
    size_t pages = 1;
    while (pages * (size_t)sysconf(_SC_PAGESIZE) < level->blob_size && !opens_within(level, pages)) {
        pages *= 2;
    }
    return (double)pages;
}

static void measure_case(const bench_run *run, const char *name, open_task ours, cook_text text)
{
    if (!bench_wants(run, name)) {
        return;
    }
    parse_task peer = {.text = text};
    bench_task tasks[] = {{open_blob, &ours, 0}, {parse_map, &peer, 0}, {free_map, &peer, 0}};
    bench_time(run, tasks, COOK_LENGTH(tasks), 1, false);
    parse_map(&peer);
    const bench_level *level = ours.level;
    bench_row row = {
        .level = level->name,
        .case_name = name,
        .peer = "cjson",
        .ours_ns = tasks[0].nanoseconds / ours.repeats,
        .peer_ns = tasks[1].nanoseconds,
        .mismatches = ours.failures + bench_count_tile_mismatches(peer.tree, &level->level),
        .figures = {{"tiles", (double)cubby_get_map_info(&level->level).tile_count},
                    {"json_bytes", (double)text.count},
                    {"blob_bytes", (double)level->blob_size},
                    {"size_ratio", (double)level->blob_size / (double)text.count}},
    };
    free_map(&peer);
    if (ours.options.trusted) {
        row.figures[4] = (bench_figure){"pages", count_trusted_pages(level)};
    }
    bench_report(run, &row);
}

typedef struct load_job {
    bench_run *run;
    const char *source;
    const bench_level *level;
} load_job;

static void measure_level(cook_context *cook, void *argument)
{
    const load_job *job = argument;
    const cook_text text = bench_map_as_json(cook, job->source, &job->level->level);
    measure_case(job->run, "verified", (open_task){.level = job->level, .repeats = 1}, text);
    measure_case(job->run, "trusted",
                 (open_task){.level = job->level, .options = {.trusted = true}, .repeats = TRUSTED_REPEATS}, text);
    const cubby_cook_options smallest = {.compression = CUBBY_COMPRESS_ALL, .no_path_tables = true};
    bench_level packed;
    if (bench_wants(job->run, "compressed") && bench_open(job->run, job->source, &smallest, &packed)) {
        measure_case(job->run, "compressed", (open_task){.level = &packed, .repeats = 1, .unpacks = true}, text);
        bench_close(&packed);
    }
}

void bench_load(bench_run *run)
{
    for (size_t i = 0; i < run->source_count; i++) {
        bench_level level;
        if (!bench_open(run, run->sources[i], NULL, &level)) {
            continue;
        }
        if (cubby_get_map_info(&level.level).map_count != 0) {
            load_job job = {run, run->sources[i], &level};
            cubby_cook_result result = cook_run(NULL, measure_level, &job);
            run->has_failed |= result.status != CUBBY_COOK_OK;
            cubby_cook_result_free(&result);
        }
        bench_close(&level);
    }
}
