// Cuts panels into triangles: quads by a diagonal, and larger polygons by ear clipping. A warped wall bulges outward,
// and a warped portal folds along the diagonal at its lowest vertex, as in Descent. The second of two twins takes the
// triangles of the first, so the two cannot disagree.
#include "cooker/space3d/mesh.h"

#include <string.h>

static void add_triangle(const volume_surface *surface, uint32_t a, uint32_t b, uint32_t c, cook_indices *triangles)
{
    const triple *points = surface->vertices.items;
    const double longest = larger_double(triple_distance(points[a], points[b]), triple_distance(points[a], points[c]));
    if (triple_length(volume_triangle_cross(points[a], points[b], points[c])) > longest * longest * 1e-12) {
        COOK_PUSH(surface->cook, *triangles, a);
        COOK_PUSH(surface->cook, *triangles, b);
        COOK_PUSH(surface->cook, *triangles, c);
    }
}

static uint32_t lowest_corner(const uint32_t *corners, uint32_t count)
{
    uint32_t lowest = 0;
    for (uint32_t i = 1; i < count; i++) {
        lowest = corners[i] < corners[lowest] ? i : lowest;
    }
    return lowest;
}

// The height of the thinner of the two triangles about the diagonal from a corner: negative if one folds over.
static double diagonal_quality(const triple points[4], uint32_t start, triple normal)
{
    const triple from = points[start];
    const triple to = points[start + 2];
    const volume_plane diagonal = volume_edge_plane(normal, from, to);
    return smaller_double(-volume_height(diagonal, points[start + 1]),
                          volume_height(diagonal, points[(start + 3) % 4]));
}

static void cut_quad(const volume_surface *surface, const volume_panel *panel, cook_indices *triangles)
{
    const uint32_t *corners = &surface->corners.items[panel->corners.first];
    triple points[4];
    for (uint32_t i = 0; i < 4; i++) {
        points[i] = volume_corner(surface, panel, i);
    }
    const triple normal =
        triple_unit_quick(triple_cross(triple_subtract(points[2], points[0]), triple_subtract(points[3], points[1])));
    const double warp = triple_dot(normal, triple_subtract(points[1], points[0]));
    uint32_t start = panel->twin == CUBBY_NONE ? warp < 0 : lowest_corner(corners, 4) % 2;
    // On a flat side the rules have nothing to decide, so they must not pick a diagonal that lies outside a dart.
    if (fabs(warp) <= surface->weld && diagonal_quality(points, start, normal) <= surface->weld &&
        diagonal_quality(points, 1 - start, normal) > diagonal_quality(points, start, normal)) {
        start = 1 - start;
    }
    add_triangle(surface, corners[start], corners[start + 1], corners[start + 2], triangles);
    add_triangle(surface, corners[start], corners[start + 2], corners[(start + 3) % 4], triangles);
}

typedef struct ear_cutter {
    const triple *vertices;
    triple normal;
    double slack;
    uint32_t *loop;
    uint32_t count;
    bool is_convex;
} ear_cutter;

static triple loop_point(const ear_cutter *cutter, uint32_t place)
{
    return cutter->vertices[cutter->loop[place % cutter->count]];
}

// How far the corner after `place` stands out from the line that would cut it off.
static double ear_height(const ear_cutter *cutter, uint32_t place)
{
    const volume_plane base =
        volume_edge_plane(cutter->normal, loop_point(cutter, place + 2), loop_point(cutter, place));
    return volume_height(base, loop_point(cutter, place + 1));
}

static bool is_ear(const ear_cutter *cutter, uint32_t place)
{
    if (ear_height(cutter, place) <= cutter->slack) {
        return false;
    }
    volume_plane edges[3];
    for (uint32_t i = 0; i < 3; i++) {
        edges[i] =
            volume_edge_plane(cutter->normal, loop_point(cutter, place + i), loop_point(cutter, place + (i + 1) % 3));
    }
    // In a convex loop, only the corner that follows can lie on the cut.
    for (uint32_t i = 3; i < cutter->count && (i == 3 || !cutter->is_convex); i++) {
        const triple point = loop_point(cutter, place + i);
        if (volume_height(edges[0], point) > 0 && volume_height(edges[1], point) > 0 &&
            volume_height(edges[2], point) >= -cutter->slack) {
            return false;
        }
    }
    return true;
}

static void cut_ears(const volume_surface *surface, const volume_panel *panel, cook_indices *triangles)
{
    volume_points points = {0};
    cook_panel_points(surface, panel, &points);
    ear_cutter cutter = {
        .vertices = surface->vertices.items,
        .normal = triple_unit_quick(cook_polygon_cross(&points)),
        .slack = volume_rounding(cook_bound_points(&points)),
        .loop = COOK_NEW(surface->cook, uint32_t, points.count),
        .count = panel->corners.count,
        .is_convex = true,
    };
    memcpy(cutter.loop, &surface->corners.items[panel->corners.first], cutter.count * sizeof(uint32_t));
    for (uint32_t i = 0; i < cutter.count; i++) {
        cutter.is_convex = cutter.is_convex && ear_height(&cutter, i) >= -cutter.slack;
    }
    uint32_t place = lowest_corner(cutter.loop, cutter.count);
    while (cutter.count >= 3) {
        // A loop that crosses itself may have no ear, and then any corner goes.
        for (uint32_t tries = 0; tries < cutter.count && !is_ear(&cutter, place); tries++) {
            place = (place + 1) % cutter.count;
        }
        const uint32_t tip = (place + 1) % cutter.count;
        add_triangle(surface, cutter.loop[place], cutter.loop[tip], cutter.loop[(place + 2) % cutter.count], triangles);
        cutter.count--;
        memmove(&cutter.loop[tip], &cutter.loop[tip + 1], (cutter.count - tip) * sizeof(uint32_t));
        place = tip % cutter.count;
    }
    cook_free(surface->cook, cutter.loop);
    cook_free(surface->cook, points.items);
}

void cook_cut_panel(const volume_surface *surface, const volume_panel *panel, cook_indices *triangles)
{
    if (panel->corners.count == 3) {
        const uint32_t *corners = &surface->corners.items[panel->corners.first];
        add_triangle(surface, corners[0], corners[1], corners[2], triangles);
    } else if (panel->corners.count == 4) {
        cut_quad(surface, panel, triangles);
    } else if (panel->corners.count > 4) {
        cut_ears(surface, panel, triangles);
    }
}

static void triangulate_panel(const volume_surface *surface, volume_mesh *mesh, uint32_t index, cook_indices *scratch)
{
    const volume_panel *panel = &surface->panels.items[index];
    const uint32_t first = (uint32_t)mesh->triangles.count;
    if (panel->twin != CUBBY_NONE && surface->panels.items[panel->twin].cub < panel->cub) {
        const blob_range twin = mesh->panel_triangles[panel->twin];
        for (uint32_t i = twin.first; i < twin.first + twin.count; i++) {
            mesh->triangles.items[i].twin = (uint32_t)mesh->triangles.count;
            const volume_triangle other = mesh->triangles.items[i];
            COOK_PUSH(surface->cook, mesh->triangles,
                      (volume_triangle){{other.vertices[0], other.vertices[2], other.vertices[1]}, index, i, 0});
        }
    } else {
        scratch->count = 0;
        cook_cut_panel(surface, panel, scratch);
        for (size_t i = 0; i < scratch->count; i += 3) {
            const uint32_t *vertices = &scratch->items[i];
            COOK_PUSH(surface->cook, mesh->triangles,
                      (volume_triangle){{vertices[0], vertices[1], vertices[2]}, index, CUBBY_NONE, 0});
        }
    }
    mesh->panel_triangles[index] = (blob_range){first, (uint32_t)mesh->triangles.count - first};
}

static void measure_cub(const volume_surface *surface, volume_mesh *mesh, uint32_t index)
{
    volume_cub *cub = &mesh->cubs[index];
    const triple *points = surface->vertices.items;
    double area = 0;
    for (uint32_t i = 0; i < cub->triangles.count; i++) {
        const uint32_t *vertices = mesh->triangles.items[cub->triangles.first + i].vertices;
        const triple origin = points[mesh->triangles.items[cub->triangles.first].vertices[0]];
        const triple cross = volume_triangle_cross(points[vertices[0]], points[vertices[1]], points[vertices[2]]);
        cub->volume += triple_dot(cross, triple_subtract(origin, points[vertices[0]])) / 6;
        area += triple_length(cross) / 2;
    }
    if (2 * fabs(cub->volume) <= surface->weld * area) {
        cub->flags = BLOB_CUB_FLAT;
        cook_warn_of_cub(surface, CODE_FLAT_CUB, index, NULL, "Remove it, or move its sides apart.",
                         "has no volume, so queries pass straight through it");
    } else if (cub->volume < 0) {
        cub->flags = BLOB_CUB_INVERTED;
        cook_warn_of_cub(surface, CODE_INVERTED_CUB, index, NULL, "Move its sides back past each other.",
                         "is inside out, so queries pass straight through it");
    }
}

volume_mesh cook_triangulate_panels(const volume_surface *surface)
{
    volume_mesh mesh = {.cubs = COOK_NEW(surface->cook, volume_cub, surface->source->cubs.count)};
    mesh.panel_triangles = COOK_NEW(surface->cook, blob_range, surface->panels.count);
    cook_keyed *order = COOK_NEW(surface->cook, cook_keyed, surface->panels.count);
    for (uint32_t i = 0; i < surface->panels.count; i++) {
        order[i] = (cook_keyed){surface->panels.items[i].cub, i};
    }
    cook_sort_keyed(surface->cook, order, surface->panels.count);
    COOK_RESERVE(surface->cook, mesh.triangles, 2 * surface->panels.count);
    cook_indices scratch = {0};
    size_t next = 0;
    for (uint32_t cub = 0; cub < surface->source->cubs.count; cub++) {
        const uint32_t first = (uint32_t)mesh.triangles.count;
        for (; next < surface->panels.count && order[next].key == cub; next++) {
            triangulate_panel(surface, &mesh, order[next].value, &scratch);
        }
        mesh.cubs[cub].triangles = (blob_range){first, (uint32_t)mesh.triangles.count - first};
        measure_cub(surface, &mesh, cub);
    }
    cook_free(surface->cook, scratch.items);
    cook_free(surface->cook, order);
    return mesh;
}
