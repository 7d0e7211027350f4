// Packs the planes of cells into the records of hulls.
#include "cooker/space3d/hulls.h"

blob_hull3 cook_empty_hull(uint32_t exit)
{
    blob_hull3 hull = {0};
    for (uint32_t lane = 0; lane < BLOB_LANES3; lane++) {
        hull.planes.offset[lane] = -STEERING_FAR;
        hull.exits[lane] = exit;
    }
    return hull;
}

uint32_t cook_append_hull(hull_writer *writer)
{
    COOK_PUSH(writer->cook, writer->records, cook_empty_hull(BLOB_EXIT_WALL));
    return (uint32_t)writer->records.count - 1;
}

static bool is_far_above(const blob_cell3 *cell, volume_plane plane)
{
    const volume_box box = cooked_cell_box(cell);
    const triple lowest = {(plane.normal.x < 0 ? box.maximum : box.minimum).x,
                           (plane.normal.y < 0 ? box.maximum : box.minimum).y,
                           (plane.normal.z < 0 ? box.maximum : box.minimum).z};
    return volume_height(plane, lowest) > volume_box_diagonal(box) / 8 + 64 * (double)blob_cell3_tolerance(cell);
}

// `cell` is CUBBY_NONE for folds, which start at an even lane and are told from the other lanes by a mask.
static bool can_share(const cubby_level *level, const shared_hull *shared, const hull_lane *lanes, uint32_t count,
                      uint32_t cell)
{
    const blob_cell3 *cells = level_cells3(level);
    bool fits = shared->count + (cell == CUBBY_NONE ? shared->count % 2 : 0) + count <= BLOB_LANES3;
    for (uint32_t lane = 0; lane < shared->count && fits; lane++) {
        fits = cell == CUBBY_NONE || is_far_above(&cells[cell], shared->planes[lane]);
        for (uint32_t i = 0; i < count && fits && shared->cells[lane] != CUBBY_NONE; i++) {
            fits = is_far_above(&cells[shared->cells[lane]], lanes[i].plane);
        }
    }
    return fits;
}

hull_place cook_share_hull(hull_writer *writer, const hull_lane *lanes, uint32_t count, uint32_t cell)
{
    shared_hull *shared = NULL;
    for (uint32_t i = 0; i < writer->shared_count && i < SHARED_HULLS && shared == NULL; i++) {
        shared = can_share(writer->level, &writer->shared[i], lanes, count, cell) ? &writer->shared[i] : NULL;
    }
    if (shared == NULL) {
        shared = &writer->shared[writer->shared_count++ % SHARED_HULLS];
        *shared = (shared_hull){.hull = cook_append_hull(writer)};
    }
    if (cell == CUBBY_NONE && shared->count % 2 != 0) {
        shared->planes[shared->count] = (volume_plane){{0, 0, 0}, -STEERING_FAR};
        shared->cells[shared->count++] = CUBBY_NONE;
    }
    const hull_place place = {shared->hull, shared->count};
    for (uint32_t i = 0; i < count; i++) {
        shared->planes[shared->count] = lanes[i].plane;
        shared->cells[shared->count++] = cell;
    }
    return place;
}

void cook_set_hull_lane(hull_writer *writer, uint32_t cell, hull_place place, hull_lane lane)
{
    const triple center = triple_from_floats(level_cells3(writer->level)[cell].center);
    cook_set_plane3(&writer->records.items[place.hull].planes, place.lane, lane.plane, center);
    writer->records.items[place.hull].exits[place.lane] = lane.exit;
}
