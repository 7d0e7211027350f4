// Exact answers about points and lines, for the cases that floats leave in doubt.
#include "runtime/space2d/step2.h"

#include <math.h>

// The sign of a sum of six doubles. Each is added into a list of parts that do not overlap and that lose nothing
// (Shewchuk, "Adaptive Precision Floating-Point Arithmetic", 1997), so the largest part has the sign of the whole.
static int sign_of_exact_sum(double terms[6])
{
    for (size_t added = 1; added < 6; added++) {
        for (size_t part = 0; part < added; part++) {
            const double sum = terms[added] + terms[part];
            const double share = sum - terms[added];
            terms[part] = (terms[added] - (sum - share)) + (terms[part] - share);
            terms[added] = sum;
        }
    }
    for (size_t part = 6; part-- > 0;) {
        if (terms[part] != 0) {
            return terms[part] > 0 ? 1 : -1;
        }
    }
    return 0;
}

int cubbyi_orient_slowly2(cubby_vec2 a, cubby_vec2 b, cubby_vec2 c)
{
    // The product of two floats is exact as a double.
    double terms[6] = {(double)a.x * b.y,  -(double)a.y * b.x, (double)b.x * c.y,
                       -(double)b.y * c.x, (double)c.x * a.y,  -(double)c.y * a.x};
    return sign_of_exact_sum(terms);
}

uint32_t cubbyi_find_edges_passed2(const blob_cell2 *cell, cubby_vec2 point, uint32_t doubts)
{
    uint32_t passed = 0;
    for (; doubts != 0; doubts &= doubts - 1) {
        const uint32_t edge = lanes_first(doubts);
        passed |= (uint32_t)(cubbyi_orient2(cell2_vertex(cell, edge), cell2_vertex(cell, edge + 1), point) < 0) << edge;
    }
    return passed;
}

#define LANES_SET LANES_BASELINE

bool cubbyi_cell2_holds(const blob_cell2 *cell, cubby_vec2 point)
{
    return cubbyi_find_edges_passed2(cell, point, test_edges2(cell, splat_point2(point)).within ^ EVERY_EDGE2) == 0;
}

#undef LANES_SET

// The point of a cell's boundary that is nearest to a point, and the vertex that is.
static void find_nearest_on_cell2(const blob_cell2 *cell, cubby_vec2 point, double nearest[2], cubby_vec2 *corner)
{
    double least = INFINITY;
    for (uint32_t edge = 0; edge < BLOB_CELL2_EDGES; edge++) {
        const cubby_vec2 start = cell2_vertex(cell, edge);
        const cubby_vec2 end = cell2_vertex(cell, edge + 1);
        const double run_x = (double)end.x - start.x;
        const double run_y = (double)end.y - start.y;
        const double square = run_x * run_x + run_y * run_y;
        const double along = ((double)point.x - start.x) * run_x + ((double)point.y - start.y) * run_y;
        const double share = along <= 0 ? 0 : along >= square ? 1 : along / square;
        const double x = start.x + share * run_x;
        const double y = start.y + share * run_y;
        const double distance = (x - point.x) * (x - point.x) + (y - point.y) * (y - point.y);
        if (distance < least) {
            least = distance;
            nearest[0] = x;
            nearest[1] = y;
            *corner = share < 0.5 ? start : end;
        }
    }
}

cubby_vec2 cubbyi_settle_in_cell2(const blob_cell2 *cell, cubby_vec2 point)
{
    if (cubbyi_cell2_holds(cell, point)) {
        return point;
    }
    double nearest[2] = {cell->x[0], cell->y[0]};
    cubby_vec2 corner = cell2_vertex(cell, 0);
    find_nearest_on_cell2(cell, point, nearest, &corner);
    // Try the eight floats around it, and then ever farther ones, for a cell that is narrower here than their spacing.
    static const int8_t steps[9][2] = {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    const double ulp = (fabs(nearest[0]) + fabs(nearest[1]) + 0x1p-10) * 0x1p-24;
    for (uint32_t spread = 1; spread <= 8; spread *= 2) {
        for (size_t step = 0; step < 9; step++) {
            const cubby_vec2 candidate = {(float)(nearest[0] + ulp * spread * steps[step][0]),
                                          (float)(nearest[1] + ulp * spread * steps[step][1])};
            if (cubbyi_cell2_holds(cell, candidate)) {
                return candidate;
            }
        }
    }
    // In a sliver, slide along it: somewhere near, a float falls between its sides. Its vertices always do.
    for (uint32_t step = 1; step < 4096; step++) {
        const double share = (double)step * step * 0x1p-24;
        const cubby_vec2 candidate = {(float)(nearest[0] + (corner.x - nearest[0]) * share),
                                      (float)(nearest[1] + (corner.y - nearest[1]) * share)};
        if (cubbyi_cell2_holds(cell, candidate)) {
            return candidate;
        }
    }
    return corner;
}
