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
    const cubby_hit3 hit = cubbyi_cast_space_ray(query, air_place(query, triple_to3(center), cell), nearest);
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

// Improves `best`, whose key is its distance, with the nearest place of a node's cell or one on the way there.
static void nearest_try_node(air_search *search, uint32_t index, triple target, air_node *best)
{
    space_query *query = search->query;
    const air_node *node = &search->nodes[index];
    const space_place anchor = cubbyi_air_node_anchor(query, node);
    space_place place = nearest_place_in_cell(query, anchor.cell, target);
    triple point = place_point(place);
    for (int retreat = 0; retreat <= NEAREST_RETREATS; retreat++) {
        air_way way;
        way.count = 0;
        const bool fits = cubbyi_push_ball_clear(query, &place);
        const float distance = (float)smaller_double(triple_distance(place_point(place), target), FLT_MAX);
        if (fits && distance >= best->key) {
            return;
        }
        if (fits && cubbyi_fly_across_cell(query, anchor.cell, anchor, place, &way)) {
            *best = (air_node){place, node->root, 0,          distance,   0,        index,      NULL,
                               0,     0,          CUBBY_NONE, CUBBY_NONE, AIR_GOAL, AIR_CLOSED, true};
            return;
        }
        point = triple_between(point, place_point(anchor), 1.0 / (NEAREST_RETREATS + 1 - retreat));
        const cubby_hit3 hit = cubbyi_cast_space_ray(query, anchor, point);
        place = air_place(query, hit.point, hit.cell);
    }
}

uint32_t cubbyi_find_nearest_air_node(air_search *search, triple target)
{
    air_node best = search->nodes[0];
    best.key = (float)smaller_double(triple_distance(place_point(best.place), target), FLT_MAX);
    search->heap.count = 0;
    for (uint32_t i = 0; i < search->node_count; i++) {
        const air_node *node = &search->nodes[i];
        if (node->state == AIR_EXPANDED) {
            const double distance = cubbyi_distance_to_cell_box(search->query->level, node->place.cell, target);
            path_heap_push(&search->heap, (float)smaller_double(distance, FLT_MAX), i);
        }
    }
    while (search->heap.count > 0 && search->heap.entries[0].key < best.key) {
        nearest_try_node(search, path_heap_pop(&search->heap).item, target, &best);
    }
    if (best.kind == AIR_START || search->node_count == search->node_capacity) {
        return 0;
    }
    search->nodes[search->node_count] = best;
    return search->node_count++;
}
