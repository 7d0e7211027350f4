// Fills an area with boxes, or with convex polygons merged from its triangles.
#include "cooker/space2d/colliders/colliders.h"

static bool is_box(const plane_point *corners, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        if (plane_is_slanted(corners[index], corners[(index + 1) % count])) {
            return false;
        }
    }
    return true;
}

static void add_convex_shape(collider_shapes *shapes, const plane_point *corners, size_t count, uint32_t collider)
{
    if (is_box(corners, count)) {
        size_t first = 0;
        while (corners[first].x >= corners[(first + 1) % count].x) {
            first++;
        }
        COOK_PUSH(shapes->cook, shapes->boxes,
                  (blob_box){collider, collider_point(corners[first]), collider_point(corners[(first + 2) % count])});
        return;
    }
    COOK_PUSH(shapes->cook, shapes->polygons,
              (blob_polygon){collider, {(uint32_t)shapes->points.count, (uint32_t)count}});
    for (size_t index = 0; index < count; index++) {
        COOK_PUSH(shapes->cook, shapes->points, collider_point(corners[index]));
    }
}

// Adds a face, and takes its label away so that it is added once.
static void add_face(collider_shapes *shapes, const plane_mesh *mesh, uint32_t *labels, uint32_t edge)
{
    const uint32_t collider = labels[edge];
    plane_point corners[BLOB_CELL2_EDGES];
    size_t count = 0;
    for (; labels[edge] != CUBBY_NONE; edge = mesh_next(mesh, edge)) {
        labels[edge] = CUBBY_NONE;
        if (plane_orient(mesh_from(mesh, edge), mesh_to(mesh, edge), mesh_to(mesh, mesh_next(mesh, edge))) != 0) {
            corners[count++] = mesh_to(mesh, edge);
        }
    }
    add_convex_shape(shapes, corners, count, collider);
}

static void fill_with_polygons(collider_shapes *shapes, const plane_segments *sides, uint32_t collider)
{
    cook_context *cook = shapes->cook;
    plane_mesh mesh = cook_triangulate(cook, sides->items, sides->count);
    uint32_t *labels = cook_new_labels(cook, &mesh);
    cook_indices stack = {0};
    for (uint32_t edge = MESH_FRAME_HALF_EDGES; edge < mesh.half_edge_count; edge += 2) {
        if (mesh_first_mark(&mesh, edge) != 0) {
            // The tag leads to the next side, which starts where this one ends: ahead of the half-edge inside.
            const plane_point end = sides->items[mesh.marks.items[mesh_first_mark(&mesh, edge)].tag].from;
            const bool is_inside =
                plane_distance_squared(mesh_to(&mesh, edge), end) < plane_distance_squared(mesh_from(&mesh, edge), end);
            cook_flood_mesh(cook, &mesh, is_inside ? edge : edge ^ 1, labels, collider, &stack);
        }
    }
    cook_merge_triangles(cook, &mesh, labels);
    for (uint32_t edge = MESH_FRAME_HALF_EDGES; edge < mesh.half_edge_count; edge++) {
        if (labels[edge] != CUBBY_NONE && mesh_has_face(&mesh, edge)) {
            add_face(shapes, &mesh, labels, edge);
        }
    }
    cook_free(cook, stack.items);
    cook_free(cook, labels);
    cook_free_mesh(cook, &mesh);
}

void cook_fill_area(collider_shapes *shapes, const plane_segments *sides, uint32_t collider)
{
    bool is_slanted = false;
    bool is_small_and_convex = sides->count <= BLOB_POLYGON_MOST_POINTS;
    for (size_t index = 0; index < sides->count; index++) {
        const plane_segment *side = &sides->items[index];
        is_slanted |= plane_is_slanted(side->from, side->to);
        is_small_and_convex = is_small_and_convex && side->tag == (index + 1) % sides->count &&
                              plane_orient(side->from, side->to, sides->items[side->tag].to) > 0;
    }
    if (sides->count == 0) {
        return;
    }
    if (is_small_and_convex) {
        plane_point corners[BLOB_POLYGON_MOST_POINTS];
        for (size_t index = 0; index < sides->count; index++) {
            corners[index] = sides->items[index].from;
        }
        add_convex_shape(shapes, corners, sides->count, collider);
    } else if (is_slanted) {
        fill_with_polygons(shapes, sides, collider);
    } else {
        cook_fill_with_boxes(shapes, sides, collider);
    }
}
