// Groups the mesh's edges by the collider that they belong to, and writes the collider sections.
#include "cooker/space2d/colliders/builder.h"

enum {
    PROGRESS_MASK = (1 << 12) - 1,
};

blob_collider cook_describe_group(const collider_builder *builder, uint64_t key)
{
    const uint32_t subject = (uint32_t)key;
    blob_collider collider = {(uint32_t)(key >> 32), subject, BLOB_NONE, BLOB_NONE, BLOB_NONE};
    if (collider.role == BLOB_COLLIDER_GATE) {
        collider.gate = subject;
        collider.material = builder->outlines->source->gates.items[subject].material;
    } else if (collider.role == BLOB_COLLIDER_SENSOR) {
        collider.sensor = subject;
        collider.material = builder->outlines->source->sensors.items[subject].material;
    }
    return collider;
}

uint32_t cook_add_collider(collider_builder *builder, blob_collider collider)
{
    return cook_intern(builder->cook, &builder->colliders, &collider, sizeof(collider));
}

void cook_group_by_materials(collider_builder *builder, edge_groups *groups, blob_collider_role role,
                             uint64_t materials, uint32_t edge)
{
    for (; materials != 0; materials &= materials - 1) {
        COOK_PUSH(builder->cook, *groups, (cook_keyed){group_key(role, plane_first_material(materials)), edge});
    }
}

static void group_by_difference(collider_builder *builder, edge_groups *groups, blob_collider_role role,
                                blob_range these, blob_range others, uint32_t edge)
{
    const uint32_t *members = builder->sections->contents_members.items;
    uint32_t other = others.first;
    for (uint32_t index = these.first; index < these.first + these.count; index++) {
        while (other < others.first + others.count && members[other] < members[index]) {
            other++;
        }
        if (other == others.first + others.count || members[other] != members[index]) {
            COOK_PUSH(builder->cook, *groups, (cook_keyed){group_key(role, members[index]), edge});
        }
    }
}

void cook_group_by_members(collider_builder *builder, edge_groups *groups, uint32_t contents, uint32_t other_contents,
                           uint32_t edge)
{
    const blob_contents *here = &builder->sections->contents.items[contents];
    const blob_contents *other = &builder->sections->contents.items[other_contents];
    group_by_difference(builder, groups, BLOB_COLLIDER_GATE, (blob_range){here->first_member, here->gate_count},
                        (blob_range){other->first_member, other->gate_count}, edge);
    group_by_difference(builder, groups, BLOB_COLLIDER_SENSOR,
                        (blob_range){here->first_member + here->gate_count, here->sensor_count},
                        (blob_range){other->first_member + other->gate_count, other->sensor_count}, edge);
}

void cook_visit_groups(collider_builder *builder, edge_groups *groups, group_visitor *visit)
{
    cook_sort_keyed(builder->cook, groups->items, groups->count);
    size_t first = 0;
    for (size_t visited = 1; first < groups->count; visited++) {
        size_t end = first;
        for (; end < groups->count && groups->items[end].key == groups->items[first].key; end++) {
            builder->edge_states[groups->items[end].value] = EDGE_WAITING;
        }
        visit(builder, groups->items + first, end - first);
        for (; first < end; first++) {
            builder->edge_states[groups->items[first].value] = EDGE_ELSEWHERE;
        }
        if ((visited & PROGRESS_MASK) == 0) {
            cook_progress(builder->cook, "colliders", (double)first / (double)groups->count);
        }
    }
    cook_free(builder->cook, groups->items);
}

void cook_write_colliders(cook_context *cook, const plane_outlines *outlines, const plane_overlay *overlay,
                          cook_sections *sections)
{
    collider_builder builder = {
        .cook = cook, .outlines = outlines, .overlay = overlay, .sections = sections, .shapes = {.cook = cook}};
    builder.edge_states = COOK_NEW(cook, uint8_t, overlay->mesh.half_edge_count);
    builder.region_solids = COOK_NEW(cook, uint32_t, overlay->regions.count);
    for (size_t region = 0; region < overlay->regions.count; region++) {
        builder.region_solids[region] =
            plane_first_material(overlay->regions.items[region].materials & outlines->solid_materials);
    }
    cook_add_area_colliders(&builder);
    cook_add_line_colliders(&builder);
    const collider_shapes *shapes = &builder.shapes;
    cook_set_colliders(cook, sections, (const void *)builder.colliders.bytes.items,
                       builder.colliders.bytes.count / sizeof(blob_collider));
    cook_set_collider_boxes(cook, sections, shapes->boxes.items, shapes->boxes.count);
    cook_set_collider_polygons(cook, sections, shapes->polygons.items, shapes->polygons.count);
    cook_set_collider_chains(cook, sections, shapes->chains.items, shapes->chains.count);
    cook_set_collider_rounds(cook, sections, builder.rounds.items, builder.rounds.count);
    cook_set_collider_points(cook, sections, shapes->points.items, shapes->points.count);
    cook_free(cook, builder.edge_states);
    cook_free(cook, builder.region_solids);
    cook_free(cook, builder.loop.items);
    cook_free(cook, builder.sides.items);
    cook_free(cook, shapes->path.items);
}
