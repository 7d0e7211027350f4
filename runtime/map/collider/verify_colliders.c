// Verifies the collider sections.
#include "runtime/core/verify.h"

static const verify_rule collider_rules[] = {
    VERIFY_FIELD(colliders, blob_collider, material, VERIFY_INDEX, materials),
    VERIFY_FIELD(colliders, blob_collider, gate, VERIFY_OPTIONAL_INDEX, gates),
    VERIFY_FIELD(colliders, blob_collider, sensor, VERIFY_OPTIONAL_INDEX, sensors),
    VERIFY_FIELD(colliders, blob_collider, round, VERIFY_OPTIONAL_INDEX, collider_rounds),
    VERIFY_FIELD(collider_boxes, blob_box, collider, VERIFY_INDEX, colliders),
    VERIFY_FLOATS(collider_boxes, blob_box, minimum, 4),
    VERIFY_FIELD(collider_polygons, blob_polygon, collider, VERIFY_INDEX, colliders),
    VERIFY_FIELD(collider_polygons, blob_polygon, points, VERIFY_RANGE, collider_points),
    VERIFY_FIELD(collider_chains, blob_chain, collider, VERIFY_INDEX, colliders),
    VERIFY_FIELD(collider_chains, blob_chain, points, VERIFY_RANGE, collider_points),
    VERIFY_FIELD(collider_rounds, blob_round, collider, VERIFY_INDEX, colliders),
    VERIFY_FLOATS(collider_rounds, blob_round, centers, 5),
    VERIFY_FLOATS(collider_points, blob_vertex2, x, 2),
};

// A game may index a table by role, and copy a polygon into an array of eight.
bool cubbyi_verify_colliders(const cubby_level *level)
{
    bool holds = VERIFY_RULES(level, collider_rules);
    for (uint32_t index = 0; index < level_colliders_count(level); index++) {
        holds &= level_colliders(level)[index].role <= BLOB_COLLIDER_ZONE;
    }
    for (uint32_t index = 0; index < level_collider_polygons_count(level); index++) {
        const uint32_t count = level_collider_polygons(level)[index].points.count;
        holds &= count >= 3 && count <= BLOB_POLYGON_MOST_POINTS;
    }
    for (uint32_t index = 0; index < level_collider_chains_count(level); index++) {
        holds &= level_collider_chains(level)[index].points.count >= 4;
    }
    return holds;
}
