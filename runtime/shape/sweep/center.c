// The point and ray queries of either dimension, asked about the centre of a shape.
#include "runtime/shape/sweep/sweep.h"
#include "runtime/space3d/careful.h"

uint32_t cubbyi_locate_for_shape(const shape_query *query, triple point)
{
    if (in_2d(query->dimensions)) {
        return cubby_locate2(query->level, triple_to2(point), query->cell);
    }
    if (cubbyi_core_holds3(query->level, query->cell, point)) {
        return query->cell;
    }
    return cubby_locate3(query->level, triple_to3(point), query->cell);
}

cubby_point_info cubbyi_test_shape_start(const shape_query *query)
{
    if (in_2d(query->dimensions)) {
        return cubby_test_point2(query->level, triple_to2(query->from), query->cell, query->filter);
    }
    return cubby_test_point3(query->level, triple_to3(query->from), query->cell, query->filter);
}

cubby_hit3 cubbyi_cast_shape_center(const shape_query *query, triple to)
{
    if (in_2d(query->dimensions)) {
        const cubby_ray2 ray = {triple_to2(query->from), triple_to2(to), query->cell};
        const cubby_hit2 hit = cubby_raycast2(query->level, &ray, query->filter);
        return hit3_from2(&hit);
    }
    const cubby_ray3 ray = {triple_to3(query->from), triple_to3(to), query->cell};
    const cubby_hit3 hit = cubby_raycast3(query->level, &ray, query->filter);
    if (hit.hit || hit.cell != CUBBY_NONE || !query->sky_blocks) {
        return hit;
    }
    return cubbyi_cast_carefully3(query->level, &ray, query->filter, (careful_options){CUBBY_NONE, 0, true});
}
