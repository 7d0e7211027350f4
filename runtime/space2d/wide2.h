// A wave of 2D rays for AVX-512, with a ray in each of sixteen lanes throughout.
//
// After each step the rays are packed apart, into those that go on and those that have halted, so that no lane idles.
// The halted ones are answered last, in the order that they came. With fewer lanes the packing costs more than it
// saves, which is why wave2.c leaves its rays where they are.
#ifndef CUBBY_RUNTIME_SPACE2D_WIDE2_H
#define CUBBY_RUNTIME_SPACE2D_WIDE2_H

#include "runtime/core/vector/avx512_waves.h"
#include "runtime/space2d/batch2.h"

#if LANES_HAVE_AVX512
#define LANES_SET avx512
#include "runtime/space2d/step2_kernel.h"

enum {
    WIDE2_ROOM = WAVE_SIZE + LANES_WIDTH, // packing writes whole vectors
};

// The columns of a list of rays. The first five are the fields of a cubby_ray2.
enum {
    WIDE2_FROM,
    WIDE2_TO = WIDE2_FROM + 2,
    WIDE2_CELL = WIDE2_TO + 2,
    WIDE2_NUMBER, // within the wave
    WIDE2_MOVING_COLUMNS,
    WIDE2_CODE = WIDE2_MOVING_COLUMNS, // why it has halted: a crossing code, perhaps with FATE2_THIN
    WIDE2_EDGE,                        // where, modulo 8
    WIDE2_START,                       // of that edge
    WIDE2_END = WIDE2_START + 2,
    WIDE2_HALTED_COLUMNS = WIDE2_END + 2,
};

typedef union wide_column2 {
    float values[WIDE2_ROOM];
    uint32_t words[WIDE2_ROOM];
    lanes alignment;
} wide_column2;

typedef struct wide2 {
    wide_column2 moving[WIDE2_MOVING_COLUMNS];
    wide_column2 offsets; // in bytes, of the moving rays' cells
    wide_column2 halted[WIDE2_HALTED_COLUMNS];
    uint32_t gates[WAVE_SIZE]; // by number, for the rays in `gated`
    wave_set gated;
    uint32_t passing[4]; // a bit for each crossing code that lets a ray through
    const wave_job *job;
    wave_set *handed_over;
    size_t moving_count; // the rest have halted
    size_t count;
} wide2;

LANES_FUNCTION lanes2 load_wide_points2(const wide_column2 *columns, size_t first)
{
    return (lanes2){lanes_load(&columns[0].values[first]), lanes_load(&columns[1].values[first])};
}

// Takes each moving ray through one cell. Returns whether any has halted with a code from BLOB_CROSSING_LOOK_UP upward,
// which plain code must mend.
bool cubbyi_advance_wide2(wide2 *wave, bool is_first);

#undef LANES_SET
#endif

#endif
