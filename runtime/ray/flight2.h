// The scalar parts of the fast 2D walk, which its single and batch kernels share so as to give the same bits.
#ifndef CUBBY_RUNTIME_FLIGHT2_H
#define CUBBY_RUNTIME_FLIGHT2_H

#include "runtime/ray/cast2.h"
#include "runtime/ray/inside2.h"

// The ray's line, as minor = offset + slope * major, where the major axis is the one it moves along most. That keeps
// the slope within 1, so one bound covers the rounding error of every vertex in the level.
typedef struct line2 {
    float slope;
    float offset;
    float heading;  // 1 or -1, along the major axis
    float limit;    // heading * major, at the ray's end
    uint32_t major; // the byte offset of that axis in a cell
    uint32_t minor;
    uint32_t flip; // 0 or 0xFF: turns "below the line" into "on the positive side of the ray"
    uint32_t unused;
} line2;

// The error of a vertex's height above the line is under 13 * reach / 2^24.
static inline float line2_error(const cubby_level *level)
{
    return level->reach * 0x1p-20F;
}

// Picked by address and not by a branch, which random rays would mispredict half of the time.
LANES_INLINE float coordinate2(const cubby_vec2 *point, uint32_t axis)
{
    return *(const float *)(const void *)((const char *)point + axis * sizeof(float));
}

// Returns false for a ray of no length, or one so long that products could overflow, or one with a NaN.
LANES_INLINE bool make_line2(const cubby_ray2 *ray, line2 *line)
{
    const float width = fabsf(ray->to.x - ray->from.x);
    const float height = fabsf(ray->to.y - ray->from.y);
    const uint32_t major = height > width;
    const float run = coordinate2(&ray->to, major) - coordinate2(&ray->from, major);
    line->slope = (coordinate2(&ray->to, major ^ 1) - coordinate2(&ray->from, major ^ 1)) / run;
    line->offset = coordinate2(&ray->from, major ^ 1) - line->slope * coordinate2(&ray->from, major);
    line->heading = copysignf(1, run);
    line->limit = line->heading * coordinate2(&ray->to, major);
    line->major = major * (uint32_t)offsetof(blob_cell2, y);
    line->minor = line->major ^ (uint32_t)offsetof(blob_cell2, y);
    line->flip = ((major ^ (run < 0)) - 1) & 0xFFU;
    return width + height > 0 && width + height < 1e18F;
}

// The cell for a ray whose hint is not an empty cell that holds it. CUBBY_NONE if a kernel may not start there: in a
// solid, or outside the extent, where the error bound fails.
uint32_t cubbyi_find_plain_start2(const cubby_level *level, const cubby_ray2 *ray, const query_filter *filter);

// By the bits of the vertices that are on a ray's positive side: the edge that leads from the other side to that one.
extern const uint8_t cubbyi_exit_edges2[256];

// What makes a kernel unsure of its step.
enum {
    DOUBT2_TIE = 1, // a vertex is so near the line that its side is unsure
    DOUBT2_END = 2, // a vertex is as far along as the ray's end, which may therefore be in this cell
};

LANES_INLINE float clamp_between(float value, float one, float other)
{
    const float low = one < other ? one : other;
    const float high = other < one ? one : other;
    const float raised = value > low ? value : low;
    return raised < high ? raised : high;
}

// Writes a hit on a solid. An upright or level face, the usual kind, needs no root and no step back.
LANES_INLINE void stop_at_solid2(const cast2 *cast, uint32_t cell, uint32_t edge, uint32_t material)
{
    const blob_cell2 *record = &level_cells2(cast->level)[cell];
    const cubby_vec2 start = cell2_vertex(record, edge);
    const cubby_vec2 end = cell2_vertex(record, edge + 1);
    const cubby_vec2 inward = {start.y - end.y, end.x - start.x};
    if (!lanes_likely(inward.x * inward.y == 0)) {
        const cast2 copy = *cast;
        cubbyi_stop_at_edge2(&copy, cell, edge, (query_blocker){CUBBY_NONE, (uint8_t)material, true, false});
        return;
    }
    const float length = fabsf(inward.x + inward.y);
    const cubby_vec2 normal = {inward.x / length, inward.y / length};
    const cubby_vec2 from = cast->ray->from;
    const cubby_vec2 path = {cast->ray->to.x - from.x, cast->ray->to.y - from.y};
    const float gap = (start.x - from.x) * inward.x + (start.y - from.y) * inward.y;
    const float share = fabsf(gap / (path.x * inward.x + path.y * inward.y));
    const float fraction = share < 1 ? share : 1;
    *cast->hit = (cubby_hit2){
        .point = {clamp_between(from.x + fraction * path.x, start.x, end.x),
                  clamp_between(from.y + fraction * path.y, start.y, end.y)},
        .normal = normal,
        .fraction = fraction,
        .cell = cell,
        .gate = CUBBY_NONE,
        .body = CUBBY_NONE,
        .material = (uint8_t)material,
        .hit = true,
    };
}

// Takes a ray out of a cell where a doubt, or the link, called for a closer look. Returns the next cell, or
// CUBBY_NONE once the answer is written. Only copies of `cast` escape, so that it can stay in registers.
LANES_INLINE uint32_t leave_cell2(const cast2 *cast, uint32_t cell, uint32_t edge, uint32_t doubts)
{
    const blob_cell2 *record = &level_cells2(cast->level)[cell];
    if (!lanes_likely((doubts & DOUBT2_TIE) == 0)) {
        edge = cubbyi_find_clean_exit2(cast->ray, record);
        if (edge == CUBBY_NONE) {
            const cast2 copy = *cast;
            cubbyi_walk_exactly2(&copy, cell, false);
            return CUBBY_NONE;
        }
    }
    if ((doubts & DOUBT2_END) != 0 &&
        cubbyi_orient2(cell2_vertex(record, edge), cell2_vertex(record, edge + 1), cast->ray->to) >= 0) {
        *cast->hit = make_miss2(cast->ray->to, cell);
        return CUBBY_NONE;
    }
    const uint32_t crossing = blob_link_crossing(record->links[edge]);
    if (!lanes_likely(crossing != BLOB_CROSSING_LOOK_UP)) {
        const cast2 copy = *cast;
        return cubbyi_cross_edge2(&copy, cell, edge);
    }
    if (crossing != BLOB_CROSSING_FREE && ((cast->filter->mask >> (crossing - BLOB_CROSSING_MATERIAL)) & 1U) != 0) {
        stop_at_solid2(cast, cell, edge, crossing - BLOB_CROSSING_MATERIAL);
        return CUBBY_NONE;
    }
    return blob_link_cell(record->links[edge]);
}

// The same, not inlined.
uint32_t cubbyi_leave_cell2(const cast2 *cast, uint32_t cell, uint32_t edge, uint32_t doubts);

#define LANES_SET scalar
#include "runtime/ray/flight2_kernel.h"
#undef LANES_SET
#if LANES_HAVE_NARROW
#define LANES_SET narrow
#include "runtime/ray/flight2_kernel.h"
#undef LANES_SET
#endif
#if LANES_HAVE_X86
#define LANES_SET avx2
#include "runtime/ray/flight2_kernel.h"
#undef LANES_SET
#endif

#endif
