// What the 2D and 3D ray benchmarks share.
#ifndef CUBBY_BENCH_RAYS_H
#define CUBBY_BENCH_RAYS_H

#include "tests/bench/bench.h"

#include <stdio.h>

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

enum {
    RAYS_SIGHT_UNITS = 20,         // a line of sight joins free points within so many tiles, or quarters of a cell
    RAYS_FOR_EACH_MISMATCH = 10000 // peers round differently where a ray grazes an edge; any more is a failure
};

// Embree would otherwise hold back from AVX-512, which Cubby uses.
#define RAYS_EMBREE_OPTIONS "threads=1,frequency_level=simd512"

// How Cubby is asked. A peer's fastest way counts against all but RAYS_SINGLY.
typedef enum rays_call {
    RAYS_SINGLY,
    RAYS_IN_BATCHES,
    RAYS_IN_COLUMNS,
} rays_call;

// Embree advises that denormal numbers be flushed to zero. Only its own thread and turn run that way.
static inline void rays_flush_to_zero(bool is_on)
{
#if defined(__SSE2__)
    const unsigned flags = 0x8040; // for results and for operands
    _mm_setcsr(is_on ? _mm_getcsr() | flags : _mm_getcsr() & ~flags);
#else
    (void)is_on;
#endif
}

// Prints a row, and fails the run if too many of its answers differ.
static inline void rays_report(bench_run *run, const bench_row *row, size_t ray_count)
{
    bench_report(run, row);
    if (row->mismatches * RAYS_FOR_EACH_MISMATCH > ray_count) {
        fprintf(stderr, "cubby-bench: %s, %s: %s disagrees on %llu of %zu rays\n", row->level, row->case_name,
                row->peer, (unsigned long long)row->mismatches, ray_count);
        run->has_failed = true;
    }
}

#endif
