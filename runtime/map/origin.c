// What a hit struck. Merging keeps no record on the walls themselves, which would cost bytes for every tile. The
// answer is found again instead, as the nearest of the shapes that were merged.
#include "runtime/map/records.h"

#include <math.h>

// Shapes whose distances differ by less than this are level, since the cooker snaps each to its grid.
#define ORIGIN_TIE (1.0F / 1024)

enum {
    ORIGIN_WIDEST_SEARCH = 4096, // in coords; a damaged reach must not make the search endless
};

typedef struct origin_search {
    const cubby_level *level;
    cubby_vec2 ends[2]; // the part of the shape that touched: a point, or one side of a box
    cubby_vec2 minimum; // the box to search
    cubby_vec2 maximum;
    uint32_t material;
    bool is_gate;
    bool is_from_above;
    float distance; // of the best so far
    cubby_origin best;
} origin_search;

static float origin_squared_distance(cubby_vec2 point, cubby_vec2 from, cubby_vec2 to)
{
    const cubby_vec2 along = {to.x - from.x, to.y - from.y};
    const cubby_vec2 offset = {point.x - from.x, point.y - from.y};
    const float reach = offset.x * along.x + offset.y * along.y;
    const float length = along.x * along.x + along.y * along.y;
    float fraction = 0;
    if (reach > 0) {
        fraction = reach < length ? reach / length : 1;
    }
    const cubby_vec2 gap = {offset.x - fraction * along.x, offset.y - fraction * along.y};
    return gap.x * gap.x + gap.y * gap.y;
}

// From the part that touched to a shape whose points are relative to `center`.
static float origin_distance(const origin_search *search, const blob_origin_shape *shape, cubby_vec2 center)
{
    const cubby_vec2 one = {search->ends[0].x - center.x, search->ends[0].y - center.y};
    const cubby_vec2 other = {search->ends[1].x - center.x, search->ends[1].y - center.y};
    const blob_point2 *points = level_map_points(search->level);
    const uint32_t count = shape->points.count;
    bool is_inside = false;
    float least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const blob_point2 start = points[shape->points.first + i];
        const uint32_t last = (shape->flags & BLOB_ORIGIN_LINE) != 0 ? i : 0;
        const blob_point2 end = points[shape->points.first + (i + 1 < count ? i + 1 : last)];
        const cubby_vec2 from = {start.x, start.y};
        const cubby_vec2 to = {end.x, end.y};
        const float distances[3] = {origin_squared_distance(one, from, to), origin_squared_distance(other, from, to),
                                    origin_squared_distance(from, one, other)};
        for (int k = 0; k < 3; k++) {
            least = distances[k] < least ? distances[k] : least;
        }
        if ((from.y > one.y) != (to.y > one.y) &&
            one.x < from.x + (one.y - from.y) / (to.y - from.y) * (to.x - from.x)) {
            is_inside = !is_inside;
        }
    }
    return is_inside && (shape->flags & (BLOB_ORIGIN_LINE | BLOB_ORIGIN_ONE_WAY)) == 0 ? 0 : sqrtf(least);
}

static void consider_origin(origin_search *search, const blob_origin_shape *shape, cubby_vec2 center,
                            cubby_origin origin)
{
    // The shapes of one gate may name different materials, and a hit gives the gate's.
    const bool is_gate = (shape->flags & BLOB_ORIGIN_GATE) != 0;
    if (is_gate != search->is_gate || (!is_gate && shape->material != search->material) ||
        ((shape->flags & (BLOB_ORIGIN_ONE_WAY | BLOB_ORIGIN_SIDED)) == BLOB_ORIGIN_ONE_WAY && !search->is_from_above)) {
        return;
    }
    // A painted box is far larger than what is painted, so any true shape at the wall must beat it.
    const float handicap = (shape->flags & BLOB_ORIGIN_PAINTED) != 0 ? 0.25F : 0;
    const float distance = origin_distance(search, shape, center) + handicap;
    const bool is_higher = origin.layer + 1 > search->best.layer + 1;
    if (distance < search->distance + (is_higher ? ORIGIN_TIE : -ORIGIN_TIE)) {
        search->distance = distance;
        search->best = origin;
    }
}

static void search_stamps(origin_search *search, uint32_t index)
{
    const blob_layer *layer = &level_layers(search->level)[index];
    const float reach = layer->stamp_reach;
    const cubby_vec2 low = {search->minimum.x - reach, search->minimum.y - reach};
    const cubby_vec2 high = {search->maximum.x + reach, search->maximum.y + reach};
    const cubby_region region =
        cubbyi_intersect_regions(layer_region(layer), cubbyi_lattice_cover(&layer->lattice, low, high));
    for (int32_t row = 0; row < (int32_t)region.rows && row < ORIGIN_WIDEST_SEARCH; row++) {
        for (int32_t column = 0; column < (int32_t)region.columns && column < ORIGIN_WIDEST_SEARCH; column++) {
            const cubby_coord coord = {region.first.column + column, region.first.row + row};
            const cubby_origin origin = {index, CUBBY_NONE, cubby_get_tile(search->level, index, coord), coord, {0}};
            uint32_t i =
                MAP_FIND_FIRST(search->level, origin_shapes, blob_origin_shape, owner, layer->stamps, origin.tile);
            for (; i - layer->stamps.first < layer->stamps.count; i++) {
                const blob_origin_shape stamp = level_origin_shapes_at(search->level, i);
                if (stamp.owner != origin.tile) {
                    break;
                }
                consider_origin(search, &stamp, cubbyi_lattice_center(&layer->lattice, coord), origin);
            }
        }
    }
}

static cubby_origin origin_of_object(const cubby_level *level, uint32_t object)
{
    if (object >= level_objects_count(level)) {
        return (cubby_origin){.layer = CUBBY_NONE, .object = CUBBY_NONE};
    }
    return (cubby_origin){.layer = LEVEL_FIELD(level, objects, blob_object, object, layer), .object = object};
}

static void search_shape_tree(origin_search *search)
{
    const cubby_level *level = search->level;
    for (uint64_t i = 0; i < level_origin_nodes_count(level); i++) {
        const blob_origin_node *node = &level_origin_nodes(level)[i];
        if (node->minimum[0] > search->maximum.x || node->maximum[0] < search->minimum.x ||
            node->minimum[1] > search->maximum.y || node->maximum[1] < search->minimum.y) {
            i += node->descendants;
            continue;
        }
        for (uint32_t k = 0; k < node->shapes.count; k++) {
            const blob_origin_shape shape = level_origin_shapes_at(level, node->shapes.first + k);
            const bool is_painted = (shape.flags & BLOB_ORIGIN_PAINTED) != 0;
            cubby_origin origin = origin_of_object(level, is_painted ? CUBBY_NONE : shape.owner);
            if (is_painted && shape.owner < level_layers_count(level)) {
                origin.layer = shape.owner;
            }
            consider_origin(search, &shape, (cubby_vec2){0, 0}, origin);
        }
    }
}

static cubby_origin origin_of_gate(const cubby_level *level, const blob_gate_origin *gate)
{
    if (gate->object != BLOB_NONE) {
        return origin_of_object(level, gate->object);
    }
    const cubby_coord coord = {gate->column, gate->row};
    return (cubby_origin){gate->layer, CUBBY_NONE, cubby_get_tile(level, gate->layer, coord), coord, {0}};
}

// Along one axis, the part of a shape that lies farthest against a normal.
static void touching_part(float center, float normal, float half, float radius, float *low, float *high)
{
    // A side stops short of its corners, which may be resting on something else.
    const float side = half > 0.25F ? half - 0.125F : half / 2;
    const float corner = normal > 0 ? center - half : center + half;
    *low = (normal == 0 ? center - side : corner) - normal * radius;
    *high = (normal == 0 ? center + side : corner) - normal * radius;
}

static cubby_origin origin_of_wall(const cubby_level *level, const cubby_hit2 *hit, cubby_shape2 shape)
{
    const float reach = level_map_summary(level)->origin_reach;
    origin_search search = {
        .level = level,
        .material = hit->material,
        .is_gate = hit->gate != CUBBY_NONE,
        .is_from_above = hit->normal.y < 0,
        .distance = reach,
        .best = origin_of_object(level, CUBBY_NONE),
    };
    touching_part(hit->point.x, hit->normal.x, shape.half.x, shape.radius, &search.ends[0].x, &search.ends[1].x);
    touching_part(hit->point.y, hit->normal.y, shape.half.y, shape.radius, &search.ends[0].y, &search.ends[1].y);
    search.minimum = (cubby_vec2){search.ends[0].x - reach, search.ends[0].y - reach};
    search.maximum = (cubby_vec2){search.ends[1].x + reach, search.ends[1].y + reach};
    if (!(search.minimum.x <= search.maximum.x && search.minimum.y <= search.maximum.y)) {
        return search.best;
    }
    for (uint32_t i = 0; i < level_layers_count(level); i++) {
        if (level_layers(level)[i].stamps.count != 0) {
            search_stamps(&search, i);
        }
    }
    search_shape_tree(&search);
    return search.best;
}

bool cubby_find_origin2(const cubby_level *level, const cubby_hit2 *hit, const cubby_shape2 *shape,
                        cubby_origin *origin)
{
    *origin = origin_of_object(level, CUBBY_NONE);
    if (!hit->hit || hit->status != CUBBY_OK || hit->body != CUBBY_NONE || level_map_summary_count(level) == 0) {
        return false;
    }
    if (hit->gate < level_gate_origins_count(level) && level_gate_origins(level)[hit->gate].origin_count == 1) {
        *origin = origin_of_gate(level, &level_gate_origins(level)[hit->gate]);
    } else {
        *origin = origin_of_wall(level, hit, shape != NULL && !hit->start_solid ? *shape : (cubby_shape2){0, {0, 0}});
    }
    return origin->layer != CUBBY_NONE || origin->object != CUBBY_NONE;
}
