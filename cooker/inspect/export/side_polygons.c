// Joins the triangles of a cell's side back into polygons.
#include "cooker/inspect/export/side_polygons.h"

#include "cooker/source/polyhedron.h"

static uint32_t edge_end(const cubby_side3 *side, uint32_t edge)
{
    return side->triangles[edge - edge % 3 + (edge + 1) % 3];
}

static bool is_rim(const cubby_side3 *side, uint32_t edge)
{
    for (uint32_t other = 0; other < 3 * side->triangle_count; other++) {
        if (side->triangles[other] == edge_end(side, edge) && edge_end(side, other) == side->triangles[edge]) {
            return false;
        }
    }
    return true;
}

// The loop round a side's triangles, or nothing if they are not the triangles of one polygon.
static cook_indices trace_outline(cook_context *cook, const cubby_side3 *side)
{
    cook_indices rim = {0};
    for (uint32_t edge = 0; edge < 3 * side->triangle_count; edge++) {
        if (is_rim(side, edge)) {
            COOK_PUSH(cook, rim, edge);
        }
    }
    cook_indices outline = {0};
    uint32_t vertex = side->triangles[0];
    while (rim.count == side->triangle_count + 2 && outline.count < rim.count &&
           (outline.count == 0 || vertex != side->triangles[0])) {
        size_t next = 0;
        while (next + 1 < rim.count && side->triangles[rim.items[next]] != vertex) {
            next++;
        }
        COOK_PUSH(cook, outline, vertex);
        vertex = edge_end(side, rim.items[next]);
    }
    outline.count = outline.count == rim.count && vertex == side->triangles[0] ? outline.count : 0;
    cook_free(cook, rim.items);
    return outline;
}

static bool is_flat_and_convex(const source_volume *volume, uint32_t face)
{
    const triple normal = triple_unit_quick(cook_face_area(volume, face));
    const triple center = cook_face_center(volume, face);
    bool is_both = true;
    for (uint32_t corner = 0; corner < volume->faces.items[face].corner_count; corner++) {
        const triple point = cook_face_corner(volume, face, corner + 1);
        const triple before = triple_subtract(point, cook_face_corner(volume, face, corner));
        const triple after = triple_subtract(cook_face_corner(volume, face, corner + 2), point);
        const double rounding = 2.5e-7 * (triple_length(point) + triple_length(center));
        is_both &= fabs(triple_dot(normal, triple_subtract(point, center))) <= rounding &&
                   triple_dot(normal, triple_cross(before, after)) >=
                       -rounding * (triple_length(before) + triple_length(after));
    }
    return is_both;
}

static void add_face(cook_context *cook, source_volume *volume, const cubby_side3 *side, const uint32_t *corners,
                     size_t count)
{
    source_face *face = cook_begin_face(cook, volume);
    face->sky = side->kind == CUBBY_SIDE_SKY;
    face->material = face->sky ? CUBBY_NONE : side->material;
    face->gate = side->kind == CUBBY_SIDE_LINK ? side->gate : CUBBY_NONE;
    face->wall = face->material != CUBBY_NONE && face->gate == CUBBY_NONE;
    for (size_t i = 0; i < count; i++) {
        cook_add_corner(cook, volume, corners[i]);
    }
}

void cook_export_add_side(cook_context *cook, source_volume *volume, const cubby_side3 *side, bool warped_quads)
{
    const cook_indices outline =
        side->triangle_count <= COOK_MOST_CUB_CORNERS ? trace_outline(cook, side) : (cook_indices){0};
    bool is_whole = outline.count > 0;
    if (is_whole) {
        add_face(cook, volume, side, outline.items, outline.count);
        is_whole =
            (warped_quads && outline.count == 4) || is_flat_and_convex(volume, (uint32_t)volume->faces.count - 1);
        if (!is_whole) {
            volume->corners.count -= outline.count;
            volume->faces.count--;
            volume->cubs.items[volume->cubs.count - 1].face_count--;
        }
    }
    for (size_t triangle = 0; !is_whole && triangle < side->triangle_count; triangle++) {
        add_face(cook, volume, side, &side->triangles[3 * triangle], 3);
    }
    cook_free(cook, outline.items);
}
