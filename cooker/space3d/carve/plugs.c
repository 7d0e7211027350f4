// Plugs cracks where they run into a solid.
//
// Where a hairline crack between two solids ends at a third, the face that ends it may be too narrow to count. The
// crack then runs on into that solid as far as the next cut, and no point of it can tell, since all are near some face.
// So each leaf of air is tried against the solids themselves.
#include "cooker/base/release.h"
#include "cooker/space3d/carve/leaves.h"
#include "cooker/space3d/carve/pieces.h"

typedef struct crack_plugger {
    cook_context *cook;
    const carve_faces *faces;
    carve_tree *tree;
    uint32_t leaf; // the one in hand
    region_store regions;
    volume_points clipped[2];
} crack_plugger;

// A body's *core* is what lies behind all its faces by more than they may have moved. This plane faces into it.
static volume_plane core_plane(const carve_faces *faces, uint32_t face)
{
    const volume_plane plane = faces->planes.rounded.items[faces->items[face].plane];
    return volume_flip_plane((volume_plane){plane.normal, plane.offset - FACE_REACH * faces->items[face].slack});
}

static bool is_plainly_outside(const crack_plugger *plugger, const source_body *body)
{
    const volume_points corners =
        points_in(&plugger->tree->leaf_vertices, plugger->tree->leaves.items[plugger->leaf].vertices);
    for (uint32_t face = body->first_polygon; face < body->first_polygon + body->polygon_count; face++) {
        if (plugger->faces->items[face].plane != CUBBY_NONE &&
            cook_height_range(core_plane(plugger->faces, face), &corners).y <= 0) {
            return true;
        }
    }
    return false;
}

// No face passes through a core, so one point shows whether it is truly inside a body of any shape.
static bool side_meets_core(crack_plugger *plugger, exact_polygon side, uint32_t index)
{
    const source_body *body = &plugger->faces->carving->bodies.items[index];
    volume_points *rest = &plugger->clipped[0];
    rest->count = 0;
    for (uint32_t i = side.first; i < side.first + side.count; i++) {
        COOK_PUSH(plugger->cook, *rest, plugger->regions.corners.items[i].position);
    }
    for (uint32_t face = body->first_polygon; face < body->first_polygon + body->polygon_count; face++) {
        if (plugger->faces->items[face].plane != CUBBY_NONE && rest->count > 0) {
            volume_points *next = &plugger->clipped[rest == plugger->clipped];
            cook_clip_polygon3(plugger->cook, rest, core_plane(plugger->faces, face), 0, next);
            rest = next;
        }
    }
    return rest->count > 0 && cook_body_holds(plugger->faces, index, cook_mean_point(rest));
}

// Turns the part of the leaf that is in a body to rock. The other parts become new leaves.
static void fill_leaf(crack_plugger *plugger, blob_range region, const source_body *body)
{
    const carve_faces *faces = plugger->faces;
    for (uint32_t face = body->first_polygon; face < body->first_polygon + body->polygon_count; face++) {
        const carve_face *record = &faces->items[face];
        if (record->plane != CUBBY_NONE &&
            cook_region_heights(&plugger->regions, region, faces->planes.rounded.items[record->plane]).y >
                faces->planes.reach * SURELY_APART) {
            cook_split_leaf(faces, plugger->tree, &plugger->regions, plugger->leaf, record->plane, record->slack,
                            &region);
        }
    }
    plugger->tree->leaves.items[plugger->leaf].filling = (carve_filling){CUBBY_NONE, BLOB_CONTENTS_EMPTY};
}

// Returns whether the leaf is still air.
static bool try_body(void *user, uint32_t index)
{
    crack_plugger *plugger = user;
    const source_body *body = &plugger->faces->carving->bodies.items[index];
    const bool is_solid = body_replaces(body) && body->effect != SOURCE_BODY_AIR;
    if (!is_solid || index < plugger->tree->leaves.items[plugger->leaf].filling.air ||
        is_plainly_outside(plugger, body)) {
        return true;
    }
    const blob_range region = cook_region_of_leaf(plugger->tree, &plugger->regions, plugger->leaf);
    for (uint32_t i = region.first; i < region.first + region.count; i++) {
        if (side_meets_core(plugger, plugger->regions.sides.items[i].polygon, index)) {
            fill_leaf(plugger, region, body);
            return false;
        }
    }
    return true;
}

void cook_plug_cracks(carve_faces *faces, carve_tree *tree)
{
    cook_context *cook = faces->cook;
    const size_t count = faces->carving->bodies.count;
    volume_box *boxes = COOK_NEW(cook, volume_box, count);
    for (size_t i = 0; i < count; i++) {
        boxes[i] = (volume_box){faces->carving->bodies.items[i].minimum, faces->carving->bodies.items[i].maximum};
    }
    volume_tree bodies = cook_build_box_tree(cook, boxes, count);
    crack_plugger plugger = {.cook = cook, .faces = faces, .tree = tree, .regions = {.planes = &faces->planes}};
    for (; plugger.leaf < tree->leaves.count; plugger.leaf++) {
        const carve_leaf *leaf = &tree->leaves.items[plugger.leaf];
        if (leaf->filling.air != CUBBY_NONE) {
            const volume_points corners = points_in(&tree->leaf_vertices, leaf->vertices);
            const volume_box box = cook_bound_points(&corners);
            cook_search_box_tree(&bodies, &box, try_body, &plugger);
        }
    }
    cook_free_box_tree(cook, &bodies);
    COOK_FREE_ALL(cook, boxes, plugger.regions.sides.items, plugger.regions.corners.items, plugger.clipped[0].items,
                  plugger.clipped[1].items);
}
