// What the suites of cubby-bench share: opening levels, timing beside a peer, and printing rows.
#ifndef CUBBY_BENCH_H
#define CUBBY_BENCH_H

#include "cubby/cook.h"
#include "cubby/cubby.h"

CUBBY_BEGIN_DECLARATIONS

typedef struct bench_run {
    const char *const *sources;
    size_t source_count;
    const char *only; // run only the cases whose name starts with this; NULL for all
    uint32_t rounds;
    bool is_json;
    bool has_failed; // a level could not be cooked
} bench_run;

// A suite takes the sources that suit it, and may make levels of its own.
void bench_rays2(bench_run *run);
void bench_rays3(bench_run *run);
void bench_sweeps(bench_run *run);
void bench_frame(bench_run *run);
void bench_crowd(bench_run *run);
void bench_sight(bench_run *run);
void bench_paths(bench_run *run);
void bench_paths3(bench_run *run);
void bench_jumps(bench_run *run);
void bench_load(bench_run *run);
void bench_cook(bench_run *run);
void bench_pixels(bench_run *run);

typedef struct bench_level {
    const char *name;
    cubby_level level; // verified and unpacked, and aligned as a mapped file is
    void *blob;
    size_t blob_size;
    void *unpacked;
} bench_level;

// Cooks and opens a source. On failure it says why, marks the run and returns false. `options` may be NULL.
bool bench_open(bench_run *run, const char *source, const cubby_cook_options *options, bench_level *level);

// The same for a cook that the suite made itself. It frees the result.
bool bench_open_result(bench_run *run, const char *name, cubby_cook_result result, bench_level *level);
void bench_close(bench_level *level);

// Zeroed and aligned to 64 bytes, to be released with free(). It ends the program on failure.
void *bench_allocate(size_t count, size_t size);

bool bench_wants(const bench_run *run, const char *case_name);

typedef struct bench_task {
    void (*work)(void *state); // does one round
    void *state;
    double nanoseconds; // set by bench_time(): for one item, in the best round
} bench_task;

// Runs the tasks in turn, round after round, so that noise falls on all alike. Each round handles `item_count` items.
// It counts this thread's processor time, or with `is_parallel` the time on the wall.
void bench_time(const bench_run *run, bench_task *tasks, size_t task_count, size_t item_count, bool is_parallel);

typedef struct bench_figure {
    const char *name; // NULL ends the list
    double value;
} bench_figure;

typedef struct bench_row {
    const char *level;
    const char *case_name;
    const char *peer;
    double ours_ns;
    double peer_ns;
    uint64_t mismatches;
    bench_figure figures[8]; // further keys of the row
} bench_row;

void bench_report(const bench_run *run, const bench_row *row);

CUBBY_END_DECLARATIONS

#endif
