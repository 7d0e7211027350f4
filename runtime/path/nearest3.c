// The nearest place where an agent fits, in 3D.
#include "runtime/path/volume.h"

double cubbyi_distance_to_box3(const cubby_level *level, uint32_t cell, triple point)
{
    const blob_cell3 *box = &level_cells3(level)[cell];
    const triple nearest = {path_clamp(point.x, box->minimum[0], box->maximum[0]),
                            path_clamp(point.y, box->minimum[1], box->maximum[1]),
                            path_clamp(point.z, box->minimum[2], box->maximum[2])};
    return triple_length(triple_subtract(nearest, point));
}

path_place cubbyi_nearest_in_cell3(const path_search *search, uint32_t cell, triple target)
{
    const cubby_level *level = search->level;
    const blob_cell3 *record = &level_cells3(level)[cell];
    const rounded_box point = {.radius = 0};
    const triple center = triple_from_floats(record->center);
    triple nearest = center;
    double least = DBL_MAX;
    for (uint32_t k = 0; k < record->sides.count; k++) {
        const blob_range triangles = level_sides3(level)[record->sides.first + k].triangles;
        for (uint32_t t = 0; t < triangles.count; t++) {
            const wall_face face = cubbyi_path_face3(level, triangles.first + t);
            const shape_separation separation = cubbyi_face_separation(&face, &point, target);
            if (separation.gap < least) {
                least = separation.gap;
                nearest = triple_step(target, separation.normal, -least);
            }
        }
    }
    nearest = triple_step(nearest, triple_unit(triple_subtract(center, nearest)), 4 * volume_nudge(search));
    if (cubbyi_distance_to_box3(level, cell, target) == 0 && cubby_locate3(level, triple_to3(target), cell) == cell) {
        nearest = target;
    }
    const cubby_hit3 hit = cubbyi_path_ray3(search, (path_place){triple_to3(center), cell}, nearest);
    return (path_place){hit.point, hit.cell};
}

static void nearest3_try_cell(path_search *search, uint32_t cell, triple target, cubby_spot3 *best)
{
    const blob_cell3 *record = &level_cells3(search->level)[cell];
    if (cubbyi_distance_to_box3(search->level, cell, target) > best->distance ||
        (record->flags & BLOB_CELL3_FLAT) != 0 ||
        contents_block(search->level, record->contents, &search->agent->filter)) {
        return;
    }
    path_place place = cubbyi_nearest_in_cell3(search, cell, target);
    if (cubbyi_settle3(search, &place, true)) {
        const double distance = triple_length(triple_subtract(volume_point(place), target));
        if (distance <= best->distance) {
            *best = (cubby_spot3){place.point, place.cell, (float)distance, CUBBY_NONE, .found = true};
        }
    }
}

cubby_spot3 cubby_nearest_free3(const cubby_level *level, cubby_planner *planner, cubby_vec3 point, uint32_t cell,
                                float reach, const cubby_path_options *options)
{
    path_agent agent;
    path_search search;
    const triple target = triple_from3(point);
    const cubby_spot3 nothing = {point, CUBBY_NONE, 0, CUBBY_NONE, .found = false};
    cubby_spot3 best = nothing;
    best.status = (uint8_t)cubbyi_begin_search(level, 3, planner, options, &agent, &search);
    if (best.status == CUBBY_OK && !(triple_is_finite(target) && reach >= 0)) {
        best.status = CUBBY_ERROR_ARGUMENT;
    }
    if (best.status != CUBBY_OK) {
        return best;
    }
    best.distance = reach > 0 ? reach : FLT_MAX;
    const path_place own = cubbyi_admit3(&search, point, cell);
    const double drop = triple_length(triple_subtract(volume_point(own), target));
    if (own.cell != CUBBY_NONE && drop <= best.distance) {
        return (cubby_spot3){own.point, own.cell, (float)drop, CUBBY_NONE, .found = true};
    }
    // Nothing leads from the rock to the cells, so every box is looked at. The nearest comes first, to rule out most.
    uint32_t first = 0;
    double least = DBL_MAX;
    for (uint32_t i = 0; i < level_cells3_count(level); i++) {
        const double distance = cubbyi_distance_to_box3(level, i, target);
        first = distance < least ? i : first;
        least = smaller_double(least, distance);
    }
    for (uint32_t i = 0; i < level_cells3_count(level); i++) {
        nearest3_try_cell(&search, (first + i) % level_cells3_count(level), target, &best);
    }
    return best.found ? best : nothing;
}

path_place cubbyi_admit3(path_search *search, cubby_vec3 point, uint32_t cell)
{
    const cubby_filter filter = path_filter(search->agent);
    const cubby_point_info info = cubby_test_point3(search->level, point, cell, &filter);
    path_place place = {point, info.cell};
    if (info.solid || info.cell == CUBBY_NONE || !cubbyi_settle3(search, &place, false)) {
        return (path_place){point, CUBBY_NONE};
    }
    return place;
}
