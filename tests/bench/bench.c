#define _POSIX_C_SOURCE 200809L

#include "tests/bench/bench.h"

#include "cooker/base/files.h"

#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void *bench_allocate(size_t count, size_t size)
{
    const size_t bytes = (count * size / 64 + 1) * 64;
    void *memory = aligned_alloc(64, bytes);
    if (memory == NULL) {
        fputs("cubby-bench: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memset(memory, 0, bytes);
}

static cubby_status open_copy(const cubby_cook_result *result, bench_level *level)
{
    level->blob = memcpy(bench_allocate(result->blob_size, 1), result->blob, result->blob_size);
    level->blob_size = result->blob_size;
    const cubby_status status = cubby_open_memory(&level->level, level->blob, level->blob_size, NULL);
    const size_t size = cubby_unpack_size(&level->level);
    level->unpacked = bench_allocate(size, 1);
    return status == CUBBY_OK ? cubby_unpack(&level->level, level->unpacked, size) : status;
}

bool bench_open_result(bench_run *run, const char *name, cubby_cook_result result, bench_level *level)
{
    *level = (bench_level){.name = name};
    for (size_t index = 0; index < result.diagnostic_count; index++) {
        if (result.diagnostics[index].severity == CUBBY_SEVERITY_ERROR) {
            fprintf(stderr, "cubby-bench: %s: %s\n", name, result.diagnostics[index].message);
        }
    }
    const cubby_status status = result.status == CUBBY_COOK_OK ? open_copy(&result, level) : CUBBY_ERROR_NOT_A_BLOB;
    if (status != CUBBY_OK && result.status == CUBBY_COOK_OK) {
        fprintf(stderr, "cubby-bench: %s: %s\n", name, cubby_status_text(status));
        bench_close(level);
    }
    cubby_cook_result_free(&result);
    run->has_failed |= status != CUBBY_OK;
    return status == CUBBY_OK;
}

bool bench_open(bench_run *run, const char *source, const cubby_cook_options *options, bench_level *level)
{
    return bench_open_result(run, cook_path_name(source), cubby_cook_file(source, options), level);
}

void bench_close(bench_level *level)
{
    free(level->blob);
    free(level->unpacked);
    *level = (bench_level){0};
}

bool bench_wants(const bench_run *run, const char *case_name)
{
    return run->only == NULL || strncmp(case_name, run->only, strlen(run->only)) == 0;
}

static double read_clock(bool is_parallel)
{
    struct timespec time;
    clock_gettime(is_parallel ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

void bench_time(const bench_run *run, bench_task *tasks, size_t task_count, size_t item_count, bool is_parallel)
{
    for (uint32_t round = 0; round < run->rounds; round++) {
        for (bench_task *task = tasks; task < tasks + task_count; task++) {
            const double start = read_clock(is_parallel);
            task->work(task->state);
            const double each = (read_clock(is_parallel) - start) / (double)item_count;
            task->nanoseconds = round == 0 || each < task->nanoseconds ? each : task->nanoseconds;
        }
    }
}

static void print_json(const bench_row *row)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "level", row->level);
    cJSON_AddStringToObject(object, "case", row->case_name);
    cJSON_AddStringToObject(object, "peer", row->peer);
    cJSON_AddNumberToObject(object, "ours_ns", row->ours_ns);
    cJSON_AddNumberToObject(object, "peer_ns", row->peer_ns);
    cJSON_AddNumberToObject(object, "mismatches", (double)row->mismatches);
    for (size_t index = 0; index < COOK_LENGTH(row->figures) && row->figures[index].name != NULL; index++) {
        cJSON_AddNumberToObject(object, row->figures[index].name, row->figures[index].value);
    }
    char *line = cJSON_PrintUnformatted(object);
    puts(line);
    cJSON_free(line);
    cJSON_Delete(object);
}

static void print_text(const bench_row *row)
{
    printf("%-26s %-18s %-8s ours %11.1f ns  peer %11.1f ns  %7.2fx  mismatches %llu", row->level, row->case_name,
           row->peer, row->ours_ns, row->peer_ns, row->peer_ns / row->ours_ns, (unsigned long long)row->mismatches);
    for (size_t index = 0; index < COOK_LENGTH(row->figures) && row->figures[index].name != NULL; index++) {
        printf("  %s %.5g", row->figures[index].name, row->figures[index].value);
    }
    putchar('\n');
}

void bench_report(const bench_run *run, const bench_row *row)
{
    (run->is_json ? print_json : print_text)(row);
    fflush(stdout);
}
