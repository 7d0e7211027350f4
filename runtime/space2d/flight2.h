// The scalar parts of the fast 2D walk, which its single and batch kernels share so as to give the same bits.
#ifndef CUBBY_RUNTIME_SPACE2D_FLIGHT2_H
#define CUBBY_RUNTIME_SPACE2D_FLIGHT2_H

#include "runtime/space2d/cast2.h"
#include "runtime/space2d/inside2.h"

// A ray, as the kernels read it. They measure its start from each vertex, across and along its path and scaled by it.
typedef struct line2 {
    cubby_vec2 from;
    cubby_vec2 path;
    float error; // of either figure, for any vertex of the extent
    float limit; // with a figure above this along the path, a vertex is surely before the ray's end
} line2;

// Returns false for a ray of no length, or one so long that products could overflow, or one with a NaN.
LANES_INLINE bool make_line2(const cubby_level *level, const cubby_ray2 *ray, line2 *line)
{
    const cubby_vec2 path = {ray->to.x - ray->from.x, ray->to.y - ray->from.y};
    const float size = fabsf(path.x) + fabsf(path.y);
    // Each term is rounded three times, and no vertex is more than twice the reach from the start along an axis.
    const float error = size * (level->reach * 0x1p-21F);
    line->from = ray->from;
    line->path = path;
    line->error = error;
    line->limit = 3 * error - (path.x * path.x + path.y * path.y);
    return size > 1e-18F && size < 1e18F;
}

// The cell for a ray whose hint is not an empty cell that holds it. CUBBY_NONE if a kernel may not start there: in a
// solid, or outside the extent, where the error bound fails.
uint32_t cubbyi_find_plain_start2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter);

// By the bits of the vertices that are on a ray's positive side: the edge that leads from the other side to that one.
extern const uint8_t cubbyi_exit_edges2[256];

// What makes a kernel unsure of its step. Each has a bit for each vertex.
enum {
    DOUBT2_END = 0x00FF, // it is as far along as the ray's end, which may therefore be in this cell
    DOUBT2_TIE = 0xFF00, // it is so near the line that its side is unsure
};

// Outcomes of a step, besides the next cell.
#define FLIGHT2_ANSWERED CUBBY_NONE
#define FLIGHT2_IN_DOUBT (CUBBY_NONE - 1)

// Where a kernel has brought a ray.
typedef struct exit2 {
    uint32_t cell;
    uint32_t edge;
    uint32_t doubts;
} exit2;

LANES_INLINE float clamp_between(float value, float one, float other)
{
    const float low = one < other ? one : other;
    const float high = other < one ? one : other;
    const float raised = value > low ? value : low;
    return raised < high ? raised : high;
}

// A hit on an upright or level face of a solid, the usual kind, needs no root and no step back.
LANES_INLINE cubby_hit2 make_square_hit2(const line2 *line, cubby_vec2 start, cubby_vec2 end, uint32_t cell,
                                         uint32_t material)
{
    const cubby_vec2 inward = {start.y - end.y, end.x - start.x};
    const float length = fabsf(inward.x + inward.y);
    const float gap = (start.x - line->from.x) * inward.x + (start.y - line->from.y) * inward.y;
    const float share = fabsf(gap / (line->path.x * inward.x + line->path.y * inward.y));
    const float fraction = share < 1 ? share : 1;
    return make_hit2((cubby_vec2){clamp_between(line->from.x + fraction * line->path.x, start.x, end.x),
                                  clamp_between(line->from.y + fraction * line->path.y, start.y, end.y)},
                     (cubby_vec2){inward.x / length, inward.y / length}, fraction, cell, CUBBY_NONE, (uint8_t)material);
}

// Takes a ray out of a cell where a doubt or the exit has halted it, if that needs nothing but the cell. Returns the
// next cell or an outcome, and writes the hit only for FLIGHT2_ANSWERED.
LANES_INLINE uint32_t leave_plainly2(const blob_cell2 *cells, const cubby_ray2 *ray, const line2 *line, cubby_mask mask,
                                     exit2 exit, cubby_hit2 *hit)
{
    const cubby_vec2 start = cell2_vertex(&cells[exit.cell], exit.edge);
    const cubby_vec2 end = cell2_vertex(&cells[exit.cell], exit.edge + 1);
    if (exit.doubts != 0) {
        const float left = (end.x - start.x) * (ray->to.y - start.y);
        const float right = (end.y - start.y) * (ray->to.x - start.x);
        if (!lanes_likely((exit.doubts & DOUBT2_TIE) == 0 && fabsf(left - right) > fabsf(left + right) * 0x1p-21F)) {
            return FLIGHT2_IN_DOUBT;
        }
        if (left > right) {
            *hit = make_miss2(ray->to, exit.cell);
            return FLIGHT2_ANSWERED;
        }
    }
    const uint32_t code = cells[exit.cell].exits[exit.edge];
    const uint32_t material = blob_exit2_crossing(code) - BLOB_CROSSING_MATERIAL;
    if (lanes_likely(material < BLOB_MOST_MATERIALS && ((mask >> material) & 1U) != 0)) {
        if (!lanes_likely((start.y - end.y) * (end.x - start.x) == 0)) {
            return FLIGHT2_IN_DOUBT;
        }
        *hit = make_square_hit2(line, start, end, exit.cell, material);
        return FLIGHT2_ANSWERED;
    }
    if (blob_exit2_crossing(code) == BLOB_CROSSING_OUT) {
        *hit = make_miss2(ray->to, CUBBY_NONE);
        return FLIGHT2_ANSWERED;
    }
    return blob_exit2_crossing(code) == BLOB_CROSSING_LOOK_UP ? FLIGHT2_IN_DOUBT : blob_exit2_cell(code);
}

// The same for any exit at all, so it never returns FLIGHT2_IN_DOUBT.
uint32_t cubbyi_leave_cell2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter, exit2 exit,
                            cubby_hit2 *hit);

#define LANES_KERNEL "runtime/space2d/flight2_kernel.h"
#include "runtime/core/vector/each_set.h"

#endif
