// The place nearest to a point where a flyer fits, or that it can reach.
#include "runtime/path/space/air.h"

#include "runtime/space3d/cell3.h"

#include "cubby/ray.h"

enum {
    NEAREST_RETREATS = 6,
};

// The point of a cell, just inside it, that is nearest to `target`.
static space_place nearest_place_in_cell(const space_query *query, uint32_t cell, triple target)
{
    const cubby_level *level = query->level;
    const blob_range triangles = cell3_triangles(level, cell);
    const triple center = triple_from_floats(level_cells3(level)[cell].center);
    triple nearest = center;
    double least = DBL_MAX;
    for (uint32_t t = triangles.first; t < triangles.first + triangles.count; t++) {
        const wall_face face = cubbyi_read_wall_face(level, t);
        const shape_separation separation = cubbyi_ball_from_triangle(&face, 0, &target);
        if (separation.gap < least) {
            least = separation.gap;
            nearest = triple_step(target, separation.normal, -least);
        }
    }
    nearest = triple_step(nearest, triple_unit(triple_subtract(center, nearest)), 4 * query->nudge);
    if (cubbyi_distance_to_cell_box(level, cell, target) == 0 &&
        cubby_locate3(level, triple_to3(target), cell) == cell) {
        nearest = target;
    }
    const cubby_hit3 hit = cubbyi_cast_space_ray(query, air_cell_center(query, cell), nearest);
    return air_place(query, hit.point, hit.cell);
}

static void nearest_try_air_cell(space_query *query, uint32_t cell, triple target, space_place *best, double *least)
{
    const blob_cell3 *record = &level_cells3(query->level)[cell];
    if (cubbyi_distance_to_cell_box(query->level, cell, target) > *least || (record->flags & BLOB_CELL3_FLAT) != 0 ||
        contents_block(query->level, record->contents, &query->agent->filter)) {
        return;
    }
    space_place place = nearest_place_in_cell(query, cell, target);
    if (cubbyi_push_ball_clear(query, &place) && triple_distance(place_point(place), target) <= *least) {
        *least = triple_distance(place_point(place), target);
        *best = place;
    }
}

// Nothing leads from the rock to the cells, so every box is looked at. The nearest comes first, to rule out most.
space_place cubbyi_find_nearest_air(space_query *query, triple target, double reach)
{
    const uint32_t count = level_cells3_count(query->level);
    uint32_t first = 0;
    double least = DBL_MAX;
    for (uint32_t i = 0; i < count; i++) {
        const double distance = cubbyi_distance_to_cell_box(query->level, i, target);
        first = distance < least ? i : first;
        least = smaller_double(least, distance);
    }
    space_place best = air_place(query, triple_to3(target), CUBBY_NONE);
    for (uint32_t i = 0; i < count; i++) {
        nearest_try_air_cell(query, (first + i) % count, target, &best, &reach);
    }
    return best;
}

// Improves `best` with the nearest place of a node's cell, or one on the way there.
static void nearest_try_node(space_query *query, const air_node *node, triple target, space_place *best)
{
    const space_place anchor = air_place(query, node->window->anchor, node->cell);
    space_place place = nearest_place_in_cell(query, anchor.cell, target);
    triple point = place_point(place);
    for (int retreat = 0; retreat <= NEAREST_RETREATS; retreat++) {
        const bool fits = cubbyi_push_ball_clear(query, &place);
        if (fits && triple_distance(place_point(place), target) >= triple_distance(place_point(*best), target)) {
            return;
        }
        if (fits && cubbyi_fly_across_cell(query, anchor.cell, anchor, place, NULL)) {
            *best = place;
            return;
        }
        point = triple_between(point, place_point(anchor), 1.0 / (NEAREST_RETREATS + 1 - retreat));
        const cubby_hit3 hit = cubbyi_cast_space_ray(query, anchor, point);
        place = air_place(query, hit.point, hit.cell);
    }
}

space_place cubbyi_find_nearest_reachable_air(air_search *search, triple target)
{
    space_place best = search->start;
    search->heap.count = 0;
    for (uint32_t i = 0; i < search->node_count; i++) {
        if (search->nodes[i].cell != CUBBY_NONE) {
            const double distance = cubbyi_distance_to_cell_box(search->query->level, search->nodes[i].cell, target);
            path_heap_push(&search->heap, (float)smaller_double(distance, FLT_MAX), i);
        }
    }
    while (search->heap.count > 0 && search->heap.entries[0].key < triple_distance(place_point(best), target)) {
        nearest_try_node(search->query, &search->nodes[path_heap_pop(&search->heap).item], target, &best);
    }
    return best;
}
