// Makes the colliders of thin walls, platforms, and gates and sensors that are lines. A group has both halves of each
// of its edges, and a chain runs until its line ends or branches.
#include "cooker/space2d/colliders/builder.h"

// Whether a one-way edge stops what comes from the outer side of this half of it. On a platform that half runs right.
static bool is_front(const collider_builder *builder, uint32_t edge)
{
    return builder->sections->contents.items[builder->overlay->edge_walls[edge ^ 1]].one_way_materials != 0;
}

// The half-edge that the line carries on by, or CUBBY_NONE. A platform does not turn back.
static uint32_t follow_line(const collider_builder *builder, uint32_t edge, bool is_platform)
{
    const plane_mesh *mesh = &builder->overlay->mesh;
    uint32_t onward = CUBBY_NONE;
    for (uint32_t other = mesh_next(mesh, edge); other != (edge ^ 1); other = mesh_turn(mesh, other)) {
        if (builder->edge_states[other] != EDGE_ELSEWHERE) {
            if (onward != CUBBY_NONE) {
                return CUBBY_NONE;
            }
            onward = other;
        }
    }
    const bool turns_back = onward != CUBBY_NONE && is_front(builder, onward) != is_front(builder, edge);
    return is_platform && turns_back ? CUBBY_NONE : onward;
}

// Whether something stops a body that comes to a half-edge from its outer side.
static bool is_surface(const collider_builder *builder, uint32_t edge)
{
    if (mesh_first_mark(&builder->overlay->mesh, edge) == 0 || is_solid_at(builder, edge ^ 1)) {
        return false;
    }
    const blob_contents *wall = &builder->sections->contents.items[builder->overlay->edge_walls[edge ^ 1]];
    return is_solid_at(builder, edge) ||
           ((wall->materials | wall->one_way_materials) & builder->outlines->solid_materials) != 0;
}

// The far end of the surface that leads to the start of a half-edge, or that start itself if there is none.
static plane_point find_point_before(const collider_builder *builder, uint32_t edge)
{
    const plane_mesh *mesh = &builder->overlay->mesh;
    for (uint32_t other = mesh_turn(mesh, edge); other != edge; other = mesh_turn(mesh, other)) {
        if (is_surface(builder, other ^ 1)) {
            return mesh_to(mesh, other);
        }
    }
    return mesh_from(mesh, edge);
}

static plane_point find_point_after(const collider_builder *builder, uint32_t edge)
{
    const plane_mesh *mesh = &builder->overlay->mesh;
    for (uint32_t other = mesh_turn_back(mesh, edge ^ 1); other != (edge ^ 1); other = mesh_turn_back(mesh, other)) {
        if (is_surface(builder, other)) {
            return mesh_to(mesh, other);
        }
    }
    return mesh_to(mesh, edge);
}

static void add_line(collider_builder *builder, uint32_t first, uint32_t collider, bool is_platform)
{
    const plane_mesh *mesh = &builder->overlay->mesh;
    builder->shapes.path.count = 0;
    uint32_t last = first;
    uint32_t edge = first;
    do {
        builder->edge_states[edge] = EDGE_TRACED;
        // Two one-way edges that stand back to back are two chains.
        if (!is_platform) {
            builder->edge_states[edge ^ 1] = EDGE_TRACED;
        }
        COOK_PUSH(builder->cook, builder->shapes.path, (chain_point){mesh_from(mesh, edge), collider});
        last = edge;
        edge = follow_line(builder, edge, is_platform);
    } while (edge != CUBBY_NONE && edge != first);
    if (edge == first) {
        cook_add_loop(&builder->shapes, BLOB_CHAIN_TWO_SIDED);
        return;
    }
    COOK_PUSH(builder->cook, builder->shapes.path, (chain_point){mesh_to(mesh, last), collider});
    cook_add_open_chain(&builder->shapes, find_point_before(builder, first), find_point_after(builder, last),
                        is_platform ? 0 : BLOB_CHAIN_TWO_SIDED);
}

// Lines are followed from their ends first. Whatever that leaves has none, and is a loop.
static void add_lines(collider_builder *builder, const cook_keyed *edges, size_t count)
{
    const uint32_t collider = cook_add_collider(builder, cook_describe_group(builder, edges[0].key));
    const bool is_platform = edges[0].key >> 32 == BLOB_COLLIDER_PLATFORM;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t index = 0; index < count; index++) {
            const uint32_t edge = edges[index].value;
            if (builder->edge_states[edge] == EDGE_WAITING && (!is_platform || is_front(builder, edge)) &&
                (pass == 1 || follow_line(builder, edge ^ 1, is_platform) == CUBBY_NONE)) {
                add_line(builder, edge, collider, is_platform);
            }
        }
    }
}

static uint64_t materials_of_sensors(const collider_builder *builder, const blob_contents *wall)
{
    uint64_t materials = 0;
    for (uint32_t index = 0; index < wall->sensor_count; index++) {
        const uint32_t sensor =
            builder->sections->contents_members.items[wall->first_member + wall->gate_count + index];
        materials |= 1ULL << builder->outlines->source->sensors.items[sensor].material;
    }
    return materials;
}

void cook_add_line_colliders(collider_builder *builder)
{
    const plane_overlay *overlay = builder->overlay;
    const uint64_t solid = builder->outlines->solid_materials;
    edge_groups lines = {0};
    for (size_t index = 0; index < overlay->borders.count; index++) {
        const uint32_t edge = overlay->borders.items[index];
        if (overlay->edge_walls[edge] == BLOB_CONTENTS_EMPTY) {
            continue;
        }
        const blob_contents *wall = &builder->sections->contents.items[overlay->edge_walls[edge]];
        if (!is_solid_at(builder, edge) && !is_solid_at(builder, edge ^ 1)) {
            cook_group_by_materials(builder, &lines, BLOB_COLLIDER_SOLID, wall->materials & solid, edge);
            cook_group_by_materials(builder, &lines, BLOB_COLLIDER_PLATFORM, wall->one_way_materials, edge);
            cook_group_by_materials(builder, &lines, BLOB_COLLIDER_PLATFORM, wall->one_way_materials, edge ^ 1);
        }
        cook_group_by_materials(builder, &lines, BLOB_COLLIDER_ZONE,
                                wall->materials & ~solid & ~materials_of_sensors(builder, wall), edge);
        cook_group_by_members(builder, &lines, overlay->edge_walls[edge], BLOB_CONTENTS_EMPTY, edge);
    }
    cook_visit_groups(builder, &lines, add_lines);
}
