// Hands out the merged colliders.
#include "runtime/core/sections.h"

#include "cubby/collider.h"

static_assert(sizeof(blob_vertex2) == sizeof(cubby_vec2), "points are handed out in place");

static cubby_collider describe_collider(const cubby_level *level, uint32_t index)
{
    const blob_collider *record = &level_colliders(level)[index];
    return (cubby_collider){.role = (cubby_collider_role)record->role,
                            .material = record->material,
                            .gate = record->gate,
                            .sensor = record->sensor,
                            .round = record->round};
}

static const cubby_vec2 *collider_points_at(const cubby_level *level, uint32_t first)
{
    return (const cubby_vec2 *)(const void *)(level_collider_points(level) + first);
}

static cubby_vec2 collider_point(blob_vertex2 point)
{
    return (cubby_vec2){point.x, point.y};
}

cubby_collider_info cubby_get_collider_info(const cubby_level *level)
{
    const bool is_packed = level->dimensions == 2 && (level->state & LEVEL_COLD_PACKED) != 0;
    const bool is_omitted =
        level->dimensions == 2 && (level_level(level)->flags >> BLOB_LEVEL_OMISSIONS_SHIFT & CUBBY_OMIT_COLLIDERS) != 0;
    const cubby_status status = is_packed ? CUBBY_ERROR_PACKED : level_admits(level, 2);
    return (cubby_collider_info){.box_count = level_collider_boxes_count(level),
                                 .polygon_count = level_collider_polygons_count(level),
                                 .chain_count = level_collider_chains_count(level),
                                 .round_count = level_collider_rounds_count(level),
                                 .status = is_omitted ? CUBBY_ERROR_OMITTED : status};
}

bool cubby_get_box_collider(const cubby_level *level, uint32_t index, cubby_box_collider *box)
{
    if (index >= level_collider_boxes_count(level)) {
        return false;
    }
    const blob_box *record = &level_collider_boxes(level)[index];
    *box = (cubby_box_collider){describe_collider(level, record->collider), collider_point(record->minimum),
                                collider_point(record->maximum)};
    return true;
}

bool cubby_get_polygon_collider(const cubby_level *level, uint32_t index, cubby_polygon_collider *polygon)
{
    if (index >= level_collider_polygons_count(level)) {
        return false;
    }
    const blob_polygon *record = &level_collider_polygons(level)[index];
    *polygon = (cubby_polygon_collider){.collider = describe_collider(level, record->collider),
                                        .points = collider_points_at(level, record->points.first),
                                        .point_count = record->points.count};
    return true;
}

bool cubby_get_chain_collider(const cubby_level *level, uint32_t index, cubby_chain_collider *chain)
{
    if (index >= level_collider_chains_count(level)) {
        return false;
    }
    const blob_chain *record = &level_collider_chains(level)[index];
    const cubby_vec2 *points = collider_points_at(level, record->points.first);
    *chain = (cubby_chain_collider){.collider = describe_collider(level, record->collider),
                                    .points = points + 1,
                                    .point_count = record->points.count - 2,
                                    .before = points[0],
                                    .after = points[record->points.count - 1],
                                    .loop = (record->flags & BLOB_CHAIN_LOOP) != 0,
                                    .two_sided = (record->flags & BLOB_CHAIN_TWO_SIDED) != 0};
    return true;
}

bool cubby_get_round_collider(const cubby_level *level, uint32_t index, cubby_round_collider *round)
{
    if (index >= level_collider_rounds_count(level)) {
        return false;
    }
    const blob_round *record = &level_collider_rounds(level)[index];
    *round = (cubby_round_collider){.collider = describe_collider(level, record->collider),
                                    .centers = {collider_point(record->centers[0]), collider_point(record->centers[1])},
                                    .radius = record->radius};
    return true;
}
