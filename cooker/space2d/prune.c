// Finds the straight runs of edges that separate something, so that cells need no other edges or vertices.
#include "cooker/space2d/cells.h"

static bool edge_matters(const plane_layout *layout, uint32_t edge)
{
    return mesh_first_mark(&layout->mesh, edge) != 0 && (layout->contents[edge] != layout->contents[edge ^ 1] ||
                                                         (layout->walls[edge] | layout->walls[edge ^ 1]) != 0);
}

// The half-edges that matter and leave one vertex.
typedef struct vertex_star {
    uint32_t count;
    uint32_t mix; // their exclusive or, so that either of two gives the other
} vertex_star;

// The edge that carries straight on from `edge` and is just like it, if no other that matters meets them.
static uint32_t find_continuation(const plane_layout *layout, const vertex_star *stars, uint32_t edge)
{
    const plane_mesh *mesh = &layout->mesh;
    const vertex_star star = stars[mesh->edges[edge ^ 1].origin];
    if (star.count != 2) {
        return CUBBY_NONE;
    }
    const uint32_t onward = star.mix ^ edge ^ 1;
    const bool is_alike =
        layout->walls[onward] == layout->walls[edge] && layout->walls[onward ^ 1] == layout->walls[edge ^ 1];
    const bool is_straight = plane_is_straight(mesh_from(mesh, edge), mesh_to(mesh, edge), mesh_to(mesh, onward));
    return is_alike && is_straight ? onward : CUBBY_NONE;
}

// The longest straight runs of edges that matter, each tagged with the half-edge that it starts with.
static plane_segments find_runs(cook_context *cook, const plane_layout *layout)
{
    const plane_mesh *mesh = &layout->mesh;
    vertex_star *stars = COOK_NEW(cook, vertex_star, mesh->vertex_count);
    for (uint32_t edge = MESH_FRAME_HALF_EDGES; edge < mesh->half_edge_count; edge++) {
        if (edge_matters(layout, edge)) {
            stars[mesh->edges[edge].origin].count++;
            stars[mesh->edges[edge].origin].mix ^= edge;
        }
    }
    plane_segments runs = {0};
    for (uint32_t pair = MESH_FRAME_HALF_EDGES; pair < mesh->half_edge_count; pair += 2) {
        if (!edge_matters(layout, pair)) {
            continue;
        }
        const plane_point along = plane_subtract(mesh_to(mesh, pair), mesh_from(mesh, pair));
        const uint32_t edge = along.x > 0 || (along.x == 0 && along.y > 0) ? pair : pair ^ 1;
        if (find_continuation(layout, stars, edge ^ 1) != CUBBY_NONE) {
            continue;
        }
        uint32_t last = edge;
        for (uint32_t onward = edge; onward != CUBBY_NONE; onward = find_continuation(layout, stars, onward)) {
            last = onward;
        }
        COOK_PUSH(cook, runs, (plane_segment){mesh_from(mesh, edge), mesh_to(mesh, last), edge});
    }
    cook_free(cook, stars);
    return runs;
}

static plane_layout lay_out_runs(cook_context *cook, const plane_layout *old, const plane_segments *runs)
{
    plane_layout layout = {.mesh = cook_triangulate(cook, runs->items, runs->count)};
    const plane_mesh *mesh = &layout.mesh;
    layout.walls = COOK_NEW(cook, uint32_t, mesh->half_edge_count);
    layout.contents = cook_new_labels(cook, mesh);
    cook_indices stack = {0};
    for (uint32_t edge = MESH_FRAME_HALF_EDGES; edge < mesh->half_edge_count; edge++) {
        if (mesh_first_mark(mesh, edge) == 0) {
            continue;
        }
        uint32_t old_edge = mesh->marks.items[mesh_first_mark(mesh, edge)].tag;
        old_edge ^= plane_equal(mesh_from(mesh, edge), mesh_from(&old->mesh, old_edge)) ? 0 : 1;
        layout.walls[edge] = old->walls[old_edge];
        cook_flood_mesh(cook, mesh, edge, layout.contents, old->contents[old_edge], &stack);
    }
    cook_free(cook, stack.items);
    return layout;
}

plane_layout cook_prune_overlay(cook_context *cook, plane_overlay *overlay, uint32_t outside)
{
    plane_layout layout = {overlay->mesh, overlay->edge_regions, overlay->edge_walls};
    for (size_t index = 0; index < overlay->borders.count; index++) {
        const uint32_t edge = overlay->borders.items[index];
        if (overlay_region(overlay, edge)->is_outside && overlay_region(overlay, edge ^ 1)->is_outside) {
            layout.walls[edge] = BLOB_CONTENTS_EMPTY;
        }
    }
    for (uint32_t edge = 0; edge < layout.mesh.half_edge_count; edge++) {
        if (mesh_has_face(&layout.mesh, edge)) {
            const plane_region *region = overlay_region(overlay, edge);
            layout.contents[edge] = region->is_outside ? outside : region->contents;
        }
    }
    const plane_segments runs = find_runs(cook, &layout);
    if (2 * runs.count == overlay->borders.count) {
        *overlay = (plane_overlay){.regions = overlay->regions, .borders = overlay->borders};
    } else {
        layout = lay_out_runs(cook, &layout, &runs);
    }
    cook_free(cook, runs.items);
    cook_free_overlay(cook, overlay);
    return layout;
}
