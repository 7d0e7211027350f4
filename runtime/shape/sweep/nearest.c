#include "runtime/shape/sweep/flood.h"

static bool meet_nearer_wall(cell_flood *flood, const flood_face *face)
{
    if (face->blocker.one_way) {
        return true;
    }
    cubby_nearest3 *nearest = (cubby_nearest3 *)flood->state;
    const triple from = flood->query->from;
    const rounded_box point = {{0, 0, 0}, 0};
    const shape_separation separation = cubbyi_face_separation(&face->geometry, &point, from);
    if (separation.gap < flood->radius || (separation.gap == flood->radius && !nearest->found)) {
        nearest->point = triple_to3(triple_step(from, separation.normal, -separation.gap));
        nearest->normal = triple_to3(separation.normal);
        nearest->distance = (float)separation.gap;
        nearest->gate = face->blocker.gate;
        nearest->material = face->blocker.material;
        nearest->found = true;
        cubbyi_narrow_flood(flood, 1, separation.gap);
    }
    return false;
}

static cubby_nearest3 find_nearest_wall(shape_query *query, float reach)
{
    cubby_nearest3 nearest = {.point = triple_to3(query->from), .cell = CUBBY_NONE, .gate = CUBBY_NONE, .found = true};
    query->shape.radius = reach > FLT_MAX ? FLT_MAX : reach;
    nearest.status = (uint8_t)cubbyi_admit_shape_query(query);
    if (nearest.status != CUBBY_OK) {
        return nearest;
    }
    const cubby_point_info start = cubbyi_test_shape_start(query);
    nearest.cell = start.cell;
    nearest.status = start.status;
    if (start.status != CUBBY_OK) {
        return nearest;
    }
    if (start.solid) {
        const cubby_hit3 hit = cubbyi_cast_shape_center(query, query->from);
        nearest.gate = hit.gate;
        nearest.material = hit.material;
        nearest.start_solid = true;
        return nearest;
    }
    nearest.found = false;
    nearest.distance = reach;
    if (start.cell != CUBBY_NONE) {
        query->cell = start.cell;
        cell_flood flood;
        cubbyi_begin_flood(&flood, query, FLOOD_MEET_WALLS, meet_nearer_wall, &nearest);
        spread_flood(&flood);
        cubbyi_end_flood(&flood);
    }
    return nearest;
}

cubby_nearest2 cubby_find_nearest_wall2(const cubby_level *level, cubby_vec2 point, uint32_t cell, float reach,
                                        const cubby_filter *filter, cubby_scratch *scratch)
{
    const cubby_ray2 spot = {point, point, cell};
    shape_query query = shape_query2(level, &spot, (cubby_shape2){0}, filter, scratch);
    const cubby_nearest3 nearest = find_nearest_wall(&query, reach);
    return (cubby_nearest2){vec2_from3(nearest.point),
                            vec2_from3(nearest.normal),
                            nearest.distance,
                            nearest.cell,
                            nearest.gate,
                            nearest.material,
                            nearest.found,
                            nearest.start_solid,
                            nearest.status,
                            {0}};
}

cubby_nearest3 cubby_find_nearest_wall3(const cubby_level *level, cubby_vec3 point, uint32_t cell, float reach,
                                        const cubby_filter *filter, cubby_scratch *scratch)
{
    const cubby_ray3 spot = {point, point, cell};
    shape_query query = shape_query3(level, &spot, 0, filter, scratch);
    return find_nearest_wall(&query, reach);
}
