// Makes the colliders of areas. Solids are filled piece by piece, and outlined all together. A piece is a connected
// area of one material; if it has a slope, its tiles and other square figures are one piece, so that they stay boxes,
// and the rest are others.
#include "cooker/base/sets.h"
#include "cooker/space2d/colliders/builder.h"

// Follows the group's boundary into `loop`. Where it touches itself at a corner, the loop keeps to its own side.
static void trace_loop(collider_builder *builder, uint32_t edge)
{
    const plane_mesh *mesh = &builder->overlay->mesh;
    builder->loop.count = 0;
    while (builder->edge_states[edge] == EDGE_WAITING) {
        builder->edge_states[edge] = EDGE_TRACED;
        COOK_PUSH(builder->cook, builder->loop, edge);
        edge = mesh_next(mesh, edge);
        while (builder->edge_states[edge] == EDGE_ELSEWHERE) {
            edge = mesh_turn(mesh, edge);
        }
    }
}

static void add_sides_of_loop(collider_builder *builder, plane_segments *sides)
{
    const plane_mesh *mesh = &builder->overlay->mesh;
    const size_t first = sides->count;
    plane_point last = mesh_from(mesh, builder->loop.items[builder->loop.count - 1]);
    for (size_t index = 0; index < builder->loop.count; index++) {
        const plane_point corner = mesh_from(mesh, builder->loop.items[index]);
        if (plane_orient(last, corner, mesh_to(mesh, builder->loop.items[index])) != 0) {
            COOK_PUSH(builder->cook, *sides, (plane_segment){.from = corner});
        }
        last = corner;
    }
    for (size_t index = first; index < sides->count; index++) {
        sides->items[index].tag = (uint32_t)(index + 1 < sides->count ? index + 1 : first);
        sides->items[index].to = sides->items[sides->items[index].tag].from;
    }
}

static bool has_mark(const plane_mesh *mesh, uint32_t edge, uint32_t figure)
{
    uint32_t mark = mesh_first_mark(mesh, edge);
    while (mark != 0 && mesh->marks.items[mark].tag != figure) {
        mark = mesh->marks.items[mark].next;
    }
    return mark != 0;
}

static bool is_round_part_of(const plane_figure *figure, const blob_collider *collider)
{
    if (figure->shape == NULL || !(figure->shape->radius > 0) || figure->is_line) {
        return false;
    }
    if (collider->role == BLOB_COLLIDER_GATE) {
        return figure->role == SOURCE_SHAPE_GATE && figure->owner == collider->gate;
    }
    if (collider->role == BLOB_COLLIDER_SENSOR) {
        return figure->role == SOURCE_SHAPE_SENSOR && figure->owner == collider->sensor;
    }
    return figure->role == SOURCE_SHAPE_MATERIAL && figure->material == collider->material;
}

// Whether the loop is the whole outline of a figure, with no solid against it if it is solid itself.
static bool loop_is_figure(const collider_builder *builder, uint32_t figure, const blob_collider *collider)
{
    const plane_mesh *mesh = &builder->overlay->mesh;
    int64_t area = 0;
    for (size_t index = 0; index < builder->loop.count; index++) {
        const uint32_t edge = builder->loop.items[index];
        if (!has_mark(mesh, edge, figure) ||
            (collider->role == BLOB_COLLIDER_SOLID && is_solid_at(builder, edge ^ 1))) {
            return false;
        }
        area += plane_orient(mesh_from(mesh, builder->loop.items[0]), mesh_from(mesh, edge), mesh_to(mesh, edge));
    }
    return area > 0 && builder->loop.count == builder->figure_edge_counts[figure];
}

// The round figure that the loop outlines, or CUBBY_NONE.
static uint32_t find_round_figure(const collider_builder *builder, const blob_collider *collider)
{
    const plane_mesh *mesh = &builder->overlay->mesh;
    for (uint32_t mark = mesh_first_mark(mesh, builder->loop.items[0]); mark != 0;
         mark = mesh->marks.items[mark].next) {
        const uint32_t figure = mesh->marks.items[mark].tag;
        if (is_round_part_of(&builder->outlines->figures.items[figure], collider) &&
            loop_is_figure(builder, figure, collider)) {
            return figure;
        }
    }
    return CUBBY_NONE;
}

// Adds the exact shape and the polygons that stand for it, and returns their collider.
static uint32_t add_round(collider_builder *builder, uint32_t figure, blob_collider collider)
{
    const source_shape *shape = builder->outlines->figures.items[figure].shape;
    collider.round = (uint32_t)builder->rounds.count;
    blob_round round = {.collider = cook_add_collider(builder, collider), .radius = (float)shape->radius};
    for (int end = 0; end < 2; end++) {
        round.centers[end] = (blob_vertex2){(float)shape->centers[end].x, (float)shape->centers[end].y};
    }
    COOK_PUSH(builder->cook, builder->rounds, round);
    builder->figure_colliders[figure] = round.collider + 1;
    plane_segments sides = {0};
    add_sides_of_loop(builder, &sides);
    cook_fill_area(&builder->shapes, &sides, round.collider);
    cook_free(builder->cook, sides.items);
    return round.collider;
}

static blob_collider describe_solid_at(const collider_builder *builder, uint32_t edge)
{
    const uint32_t material = builder->region_solids[builder->overlay->edge_regions[edge]];
    return cook_describe_group(builder, group_key(BLOB_COLLIDER_SOLID, material));
}

static uint32_t solid_collider_at(collider_builder *builder, uint32_t edge)
{
    uint32_t *known = &builder->solid_colliders[builder->region_solids[builder->overlay->edge_regions[edge]]];
    if (*known == 0) {
        *known = cook_add_collider(builder, describe_solid_at(builder, edge)) + 1;
    }
    return *known - 1;
}

// With a collider of CUBBY_NONE, each edge takes that of the solid that it borders.
static void add_chain_of_loop(collider_builder *builder, uint32_t collider)
{
    builder->shapes.path.count = 0;
    for (size_t index = 0; index < builder->loop.count; index++) {
        const uint32_t edge = builder->loop.items[index];
        const chain_point point = {mesh_from(&builder->overlay->mesh, edge),
                                   collider != CUBBY_NONE ? collider : solid_collider_at(builder, edge)};
        COOK_PUSH(builder->cook, builder->shapes.path, point);
    }
    cook_add_loop(&builder->shapes, 0);
}

static void fill_solid_piece(collider_builder *builder, const cook_keyed *edges, size_t count)
{
    const blob_collider collider = describe_solid_at(builder, edges[0].value);
    builder->sides.count = 0;
    for (size_t index = 0; index < count; index++) {
        if (builder->edge_states[edges[index].value] != EDGE_WAITING) {
            continue;
        }
        trace_loop(builder, edges[index].value);
        const uint32_t figure = builder->loop.count == count ? find_round_figure(builder, &collider) : CUBBY_NONE;
        if (figure != CUBBY_NONE) {
            add_round(builder, figure, collider);
            return;
        }
        add_sides_of_loop(builder, &builder->sides);
    }
    cook_fill_area(&builder->shapes, &builder->sides, solid_collider_at(builder, edges[0].value));
}

static void outline_solids(collider_builder *builder, const cook_keyed *edges, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        if (builder->edge_states[edges[index].value] == EDGE_WAITING) {
            trace_loop(builder, edges[index].value);
            const blob_collider collider = describe_solid_at(builder, edges[index].value);
            const uint32_t figure = find_round_figure(builder, &collider);
            add_chain_of_loop(builder, figure != CUBBY_NONE ? builder->figure_colliders[figure] - 1 : CUBBY_NONE);
        }
    }
}

static void fill_and_outline(collider_builder *builder, const cook_keyed *edges, size_t count)
{
    const blob_collider collider = cook_describe_group(builder, edges[0].key);
    builder->sides.count = 0;
    for (size_t index = 0; index < count; index++) {
        if (builder->edge_states[edges[index].value] != EDGE_WAITING) {
            continue;
        }
        trace_loop(builder, edges[index].value);
        const uint32_t figure = find_round_figure(builder, &collider);
        if (figure != CUBBY_NONE) {
            add_chain_of_loop(builder, add_round(builder, figure, collider));
        } else {
            add_sides_of_loop(builder, &builder->sides);
            add_chain_of_loop(builder, cook_add_collider(builder, collider));
        }
    }
    if (builder->sides.count > 0) {
        cook_fill_area(&builder->shapes, &builder->sides, cook_add_collider(builder, collider));
    }
}

// For each region, one that stands for all those that it is joined to by neighbours of the same kind.
static uint32_t *join_regions(const collider_builder *builder, const uint32_t *kinds)
{
    const plane_overlay *overlay = builder->overlay;
    uint32_t *roots = cook_new_sets(builder->cook, overlay->regions.count);
    for (size_t index = 0; index < overlay->borders.count; index++) {
        const uint32_t here = overlay->edge_regions[overlay->borders.items[index]];
        const uint32_t beyond = overlay->edge_regions[overlay->borders.items[index] ^ 1];
        if (here < beyond && kinds[here] == kinds[beyond]) {
            cook_attach_set(roots, beyond, here);
        }
    }
    for (uint32_t region = 0; region < overlay->regions.count; region++) {
        roots[region] = cook_find_set(roots, region);
    }
    return roots;
}

// The piece of each region.
static uint32_t *find_pieces(const collider_builder *builder)
{
    const plane_overlay *overlay = builder->overlay;
    uint32_t *wholes = join_regions(builder, builder->region_solids);
    bool *has_slope = COOK_NEW(builder->cook, bool, overlay->regions.count);
    for (size_t index = 0; index < overlay->borders.count; index++) {
        const uint32_t edge = overlay->borders.items[index];
        const uint32_t whole = wholes[overlay->edge_regions[edge]];
        has_slope[whole] |= whole != wholes[overlay->edge_regions[edge ^ 1]] &&
                            plane_is_slanted(mesh_from(&overlay->mesh, edge), mesh_to(&overlay->mesh, edge));
    }
    uint32_t *kinds = COOK_NEW(builder->cook, uint32_t, overlay->regions.count);
    for (size_t region = 0; region < overlay->regions.count; region++) {
        kinds[region] = builder->region_solids[region];
        if (kinds[region] != CUBBY_NONE && has_slope[wholes[region]] &&
            (overlay->regions.items[region].square_materials >> kinds[region] & 1) != 0) {
            kinds[region] += BLOB_MOST_MATERIALS;
        }
    }
    uint32_t *pieces = join_regions(builder, kinds);
    cook_free(builder->cook, wholes);
    cook_free(builder->cook, has_slope);
    cook_free(builder->cook, kinds);
    return pieces;
}

void cook_add_area_colliders(collider_builder *builder)
{
    cook_context *cook = builder->cook;
    const plane_overlay *overlay = builder->overlay;
    builder->figure_colliders = COOK_NEW(cook, uint32_t, builder->outlines->figures.count);
    builder->figure_edge_counts = COOK_NEW(cook, uint32_t, builder->outlines->figures.count);
    for (size_t mark = 1; mark < overlay->mesh.marks.count; mark++) {
        builder->figure_edge_counts[overlay->mesh.marks.items[mark].tag]++;
    }
    uint32_t *region_pieces = find_pieces(builder);
    edge_groups pieces = {0};
    edge_groups solids = {0};
    edge_groups others = {0};
    for (size_t index = 0; index < overlay->borders.count; index++) {
        const uint32_t edge = overlay->borders.items[index];
        const uint32_t piece = region_pieces[overlay->edge_regions[edge]];
        if (is_solid_at(builder, edge) && piece != region_pieces[overlay->edge_regions[edge ^ 1]]) {
            COOK_PUSH(cook, pieces, (cook_keyed){piece, edge});
        }
        if (is_solid_at(builder, edge) && !is_solid_at(builder, edge ^ 1)) {
            COOK_PUSH(cook, solids, (cook_keyed){0, edge});
        }
        const plane_region *here = overlay_region(overlay, edge);
        const plane_region *beyond = overlay_region(overlay, edge ^ 1);
        cook_group_by_materials(builder, &others, BLOB_COLLIDER_ZONE,
                                here->materials & ~beyond->materials & ~builder->outlines->solid_materials, edge);
        cook_group_by_members(builder, &others, here->contents, beyond->contents, edge);
    }
    cook_free(cook, region_pieces);
    cook_visit_groups(builder, &pieces, fill_solid_piece);
    cook_visit_groups(builder, &solids, outline_solids);
    cook_visit_groups(builder, &others, fill_and_outline);
    cook_free(cook, builder->figure_colliders);
    cook_free(cook, builder->figure_edge_counts);
}
