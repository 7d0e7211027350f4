// What the carving suites share: their seeds, and a check that the cells of a level are closed.
#ifndef CUBBY_TESTS_CARVE_CLOSURE_H
#define CUBBY_TESTS_CARVE_CLOSURE_H

#include "tests/support/suite.h"

#include <stdlib.h>

// The areas of a closed surface cancel, as vectors. Rounding may leave cracks, each narrower than a tolerance.
static inline void check_cells_are_closed(const cubby_level *level)
{
    size_t vertex_count = 0;
    const cubby_vec3 *vertices = cubby_get_vertices3(level, &vertex_count);
    cubby_cell3 cell;
    for (uint32_t index = 0; cubby_get_cell3(level, index, NULL, &cell); index++) {
        triple sum = {0};
        for (uint32_t i = 0; i < cell.side_count; i++) {
            cubby_side3 side;
            cubby_get_side3(level, cell.first_side + i, NULL, &side);
            for (const uint32_t *corners = side.triangles; corners < side.triangles + 3 * side.triangle_count;
                 corners += 3) {
                const triple first = triple_from3(vertices[corners[0]]);
                sum = triple_add(sum, triple_cross(triple_subtract(triple_from3(vertices[corners[1]]), first),
                                                   triple_subtract(triple_from3(vertices[corners[2]]), first)));
            }
        }
        const triple low = triple_from3(cell.minimum);
        const triple high = triple_from3(cell.maximum);
        const double tolerance = larger_double(triple_largest(low), triple_largest(high)) * 0x1p-20;
        if (!cell.flat && triple_length(sum) / 2 > 4 * tolerance * triple_distance(low, high)) {
            ck_abort_msg("cell %u lacks an area of %g", index, triple_length(sum) / 2);
        }
        if (!cell.flat && cubby_locate3(level, cell.center, index) != index) {
            ck_abort_msg("cell %u does not hold its centre", index);
        }
    }
}

// Runs a test on `usual` seeds. CUBBY_SEEDS asks for more than CI has time for, and CUBBY_FIRST_SEED skips some.
static inline void add_seeded_test(TCase *tests, const TTest *test, int usual)
{
    const char *first = getenv("CUBBY_FIRST_SEED");
    const char *end = getenv("CUBBY_SEEDS");
    tcase_add_loop_test(tests, test, first != NULL ? (int)strtol(first, NULL, 10) : 0,
                        end != NULL ? (int)strtol(end, NULL, 10) : usual);
}

static inline cubby_scratch *new_scratch(const cubby_level *level)
{
    return cubby_scratch_init(level, test_allocate(1, cubby_scratch_size(level)), cubby_scratch_size(level));
}

#endif
