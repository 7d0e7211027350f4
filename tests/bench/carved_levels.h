// Sources of any size for the carver, to see how its cost grows.
#ifndef CUBBY_BENCH_CARVED_LEVELS_H
#define CUBBY_BENCH_CARVED_LEVELS_H

#include <stdbool.h>
#include <stdio.h>

typedef struct carved_case {
    const char *name; // NULL ends the list
    const char *extension;
    void (*print)(FILE *stream, size_t size);
    size_t size;  // in brushes or triangles
    bool is_slow; // it runs once, and only if it is asked for by name
} carved_case;

extern const carved_case carved_cases[];

#endif
