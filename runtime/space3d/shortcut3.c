// The short cuts for single rays, and the descent of the locator, which must be as quick.
#include "runtime/space3d/shortcut3.h"

blob_range cubbyi_find_candidates3(const cubby_level *level, const cubby_vec3 *point, uint32_t *margins)
{
    blob_bucket3 bucket = {0, BLOB_NONE};
    for (int depth = 0; depth < BLOB_LOCATOR3_DEPTH && bucket.first < level_grids3_count(level); depth++) {
        const blob_grid3 *grid = &level_grids3(level)[bucket.first];
        const uint32_t x = blob_grid3_place(grid, 0, point->x);
        const uint32_t y = blob_grid3_place(grid, 1, point->y);
        const uint32_t z = blob_grid3_place(grid, 2, point->z);
        const uint32_t layer = z / BLOB_BUCKET3_PLACES * (grid->size[0] * grid->size[1]);
        const uint32_t row = y / BLOB_BUCKET3_PLACES * grid->size[0];
        bucket = level_buckets3(level)[grid->first_bucket + x / BLOB_BUCKET3_PLACES + row + layer];
        if (lanes_likely(bucket.count != BLOB_NONE)) {
            *margins = blob_point3_margins(x, y, z);
            return bucket;
        }
    }
    return (blob_range){0, 0};
}

#define LANES_SET LANES_FOREMOST

// Bit 2n + 1 is set if the nth of four candidates covers a point, as blob_candidate3_covers() has it.
LANES_FUNCTION uint32_t find_covers3(const blob_candidate3 *candidates, lanes point_margins)
{
    const lanes top_bits = lanes_splat_bits(BLOB_CANDIDATE3_TOP_BITS);
    const lanes left = lanes_subtract_bits(point_margins, lanes_load(candidates));
    return lanes_signs(lanes_equal_bits(lanes_and(left, top_bits), top_bits));
}

LANES_NAME(LANES_TARGET) uint32_t cubbyi_find_plain_cell3(const cubby_level *level, const cubby_vec3 *point)
{
    uint32_t margins = 0;
    const blob_range bucket = cubbyi_find_candidates3(level, point, &margins);
    const lanes point_margins = lanes_splat_bits(margins | BLOB_CANDIDATE3_TOP_BITS);
    const blob_hull3 *hulls = level_hulls3(level);
    // Which candidates cover the point would be mispredicted, so eight are tried at once, even past the bucket's end.
    for (uint32_t done = 0; done < bucket.count && bucket.first + done + LANES_COUNT <= level_candidates3_count(level);
         done += LANES_COUNT) {
        const blob_candidate3 *candidates = &level_candidates3(level)[bucket.first + done];
        const uint32_t count = bucket.count - done < LANES_COUNT ? bucket.count - done : LANES_COUNT;
        uint32_t covers = find_covers3(candidates, point_margins) | find_covers3(candidates + 4, point_margins) << 8;
        for (covers &= 0xAAAAU >> 2 * (LANES_COUNT - count); covers != 0; covers &= covers - 1) {
            const uint32_t cell = candidates[lanes_first(covers) / 2].cell;
            const cell3_hold hold = test_hull3(hulls, cell, splat_point3(point));
            if (hold != CELL3_MISSES) {
                return lanes_likely(hold == CELL3_HOLDS && hulls[cell].contents == BLOB_CONTENTS_EMPTY) ? cell
                                                                                                        : CUBBY_NONE;
            }
        }
    }
    return CUBBY_NONE;
}

LANES_NAME(LANES_TARGET)
bool cubbyi_is_plainly_clear3(const cubby_level *level, const cubby_ray3 *ray, bool may_end_inside)
{
    const lanes3 from = splat_point3(&ray->from);
    const lanes3 to = splat_point3(&ray->to);
    if (!may_end_inside && lanes_signs(leaves_level3(level, from, to)) == 0) {
        return false;
    }
    const lines3 line = aim_lines3(from, to);
    const blob_obstacles3 *boxes = level_obstacles3(level);
    const ray_axes3 axes = aim_axes3(&line);
    const lanes is_missed = misses_box3(&axes, load_rows3(boxes->centers), load_rows3(boxes->halves));
    if (lanes_signs(lanes_and(is_missed, is_tame3(line.path))) != LANES_ALL) {
        return false;
    }
    if (!must_prove_start3(level, may_end_inside)) {
        return true;
    }
    if (ray->cell >= level_cells3_count(level)) {
        return cubbyi_find_plain_cell3(level, &ray->from) != CUBBY_NONE;
    }
    const blob_hull3 *hulls = level_hulls3(level);
    return (hulls[ray->cell].contents | hulls[ray->cell].shape) == 0 &&
           hulls_hold3(hulls, &hulls[ray->cell], line.from);
}

#undef LANES_SET
