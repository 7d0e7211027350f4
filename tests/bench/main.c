#include "tests/bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct bench_suite {
    const char *name;
    void (*run)(bench_run *run);
} bench_suite;

static const bench_suite suites[] = {
    {"rays", bench_rays2},  {"rays", bench_rays3},  {"sweeps", bench_sweeps}, {"frame", bench_frame},
    {"crowd", bench_crowd}, {"sight", bench_sight}, {"paths", bench_paths},   {"paths3", bench_paths3},
    {"load", bench_load},   {"cook", bench_cook},   {"pixels", bench_pixels}, {"jumps", bench_jumps},
    {NULL, NULL},
};

static int print_usage(FILE *stream, int status)
{
    fputs("Usage: cubby-bench SUITE [--json] [--case NAME] [--rounds N] [SOURCE...]\n\n"
          "Times Cubby beside its peers, in interleaved rounds, and compares their answers.\n\n"
          "  --json       print one object a line\n"
          "  --case NAME  run only the cases whose name starts with NAME\n"
          "  --rounds N   take the best of N rounds (default 7)\n\n"
          "Suites:",
          stream);
    for (const bench_suite *suite = suites; suite->name != NULL; suite++) {
        if (suite == suites || strcmp(suite[-1].name, suite->name) != 0) {
            fprintf(stream, " %s", suite->name);
        }
    }
    fputc('\n', stream);
    return status;
}

// Moves the words that are not options to the front, and returns how many there are, or 0 for wrong usage.
static size_t read_options(size_t count, char **words, bench_run *run)
{
    size_t kept = 0;
    for (size_t index = 0; index < count; index++) {
        if (strcmp(words[index], "--json") == 0) {
            run->is_json = true;
        } else if (strcmp(words[index], "--case") == 0 && index + 1 < count) {
            run->only = words[++index];
        } else if (strcmp(words[index], "--rounds") == 0 && index + 1 < count) {
            run->rounds = (uint32_t)strtoul(words[++index], NULL, 10);
        } else if (words[index][0] == '-') {
            return 0;
        } else {
            words[kept++] = words[index];
        }
    }
    return run->rounds > 0 ? kept : 0;
}

int main(int count, char **arguments)
{
    if (count > 1 && strcmp(arguments[count - 1], "--help") == 0) {
        return print_usage(stdout, 0);
    }
    bench_run run = {.rounds = 7};
    const size_t word_count = read_options((size_t)count - 1, arguments + 1, &run);
    bool is_known = false;
    for (const bench_suite *suite = suites; suite->name != NULL && word_count > 0; suite++) {
        if (strcmp(suite->name, arguments[1]) == 0) {
            run.sources = (const char *const *)arguments + 2;
            run.source_count = word_count - 1;
            suite->run(&run);
            is_known = true;
        }
    }
    if (!is_known) {
        return print_usage(stderr, 2);
    }
    return run.has_failed ? 1 : 0;
}
