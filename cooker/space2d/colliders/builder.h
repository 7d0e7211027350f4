// What the collider stages share. A group is the half-edges round the area, or along the lines, of one collider.
#ifndef CUBBY_COOKER_SPACE2D_COLLIDERS_BUILDER_H
#define CUBBY_COOKER_SPACE2D_COLLIDERS_BUILDER_H

#include "cooker/space2d/colliders/colliders.h"

typedef COOK_ARRAY(cook_keyed) edge_groups; // half-edges, keyed by group

typedef enum edge_state {
    EDGE_ELSEWHERE,
    EDGE_WAITING, // in the group in hand
    EDGE_TRACED,
} edge_state;

typedef struct collider_builder {
    cook_context *cook;
    const plane_outlines *outlines;
    const plane_overlay *overlay;
    const cook_sections *sections;
    collider_shapes shapes;
    cook_interner colliders;
    COOK_ARRAY(blob_round) rounds;
    uint32_t solid_colliders[BLOB_MOST_MATERIALS]; // each plus 1, or 0 until it is needed
    uint32_t *region_solids;                       // the solid material of each region, or CUBBY_NONE
    uint32_t *figure_edge_counts;
    uint32_t *figure_colliders; // of those that are kept as rounds, plus 1
    uint8_t *edge_states;
    cook_indices loop;
    plane_segments sides;
} collider_builder;

typedef void group_visitor(collider_builder *builder, const cook_keyed *edges, size_t count);

// The key of the group for a role and its gate, sensor or material.
static inline uint64_t group_key(blob_collider_role role, uint32_t subject)
{
    return (uint64_t)role << 32 | subject;
}

static inline bool is_solid_at(const collider_builder *builder, uint32_t edge)
{
    return builder->region_solids[builder->overlay->edge_regions[edge]] != CUBBY_NONE;
}

blob_collider cook_describe_group(const collider_builder *builder, uint64_t key);
uint32_t cook_add_collider(collider_builder *builder, blob_collider collider);

// Adds a half-edge to the group of each material in a set.
void cook_group_by_materials(collider_builder *builder, edge_groups *groups, blob_collider_role role,
                             uint64_t materials, uint32_t edge);

// Adds a half-edge to the group of each gate and sensor that is in one contents and not in another.
void cook_group_by_members(collider_builder *builder, edge_groups *groups, uint32_t contents, uint32_t other_contents,
                           uint32_t edge);

// Visits each group with its edges marked as waiting, and then frees them all.
void cook_visit_groups(collider_builder *builder, edge_groups *groups, group_visitor *visit);

void cook_add_area_colliders(collider_builder *builder);
void cook_add_line_colliders(collider_builder *builder);

#endif
