// The points that are tried are a region's middle, and those short of its corners.
#include "cooker/space3d/carve/samples.h"

// Of the way from the middle of a region to a corner.
#define ALL_BUT_THERE 0.9999
#define NEARLY_THERE 0.98

enum {
    HALVINGS = 24, // of the way between two points, to find where what fills it changes
};

static bool any_face(const carve_faces *faces, uint32_t face)
{
    return faces->items[face].plane != CUBBY_NONE;
}

static bool is_clear(carve_faces *faces, triple point)
{
    return cook_face_at(faces, point, any_face) == CUBBY_NONE;
}

triple cook_telling_point(carve_faces *faces, const region_store *regions, blob_range region, double slack)
{
    const triple middle = cook_region_middle(regions, region);
    if (!cook_region_is_thin(regions, region, THIN_SLACKS * slack) || is_clear(faces, middle)) {
        return middle;
    }
    for (uint32_t i = region.first; i < region.first + region.count; i++) {
        const exact_polygon polygon = regions->sides.items[i].polygon;
        for (uint32_t corner = polygon.first; corner < polygon.first + polygon.count; corner++) {
            const triple point = triple_between(middle, regions->corners.items[corner].position, ALL_BUT_THERE);
            if (is_clear(faces, point)) {
                return point;
            }
        }
    }
    return middle;
}

static carve_filling filling_at(const region_audit *audit, triple point)
{
    return audit->draft->leaves.items[cook_find_leaf(audit->faces, audit->draft, point)].filling;
}

// The plane of the draft at which the way from the telling point to another leaves the filling that it starts in.
static uint32_t plane_on_way_to(const region_audit *audit, triple to)
{
    triple from = audit->point;
    for (int i = 0; i < HALVINGS; i++) {
        const triple halfway = triple_between(from, to, 0.5);
        *(fillings_match(filling_at(audit, halfway), audit->filling) ? &from : &to) = halfway;
    }
    for (const carve_node *node = &audit->draft->nodes.items[audit->draft->root];;) {
        const volume_plane plane = audit->faces->planes.rounded.items[node->cut.plane];
        const bool side = volume_height(plane, from) >= 0;
        if (side != (volume_height(plane, to) >= 0)) {
            return node->cut.plane;
        }
        node = &audit->draft->nodes.items[node->children[side]];
    }
}

// Near a face the two trees may differ by noise. But rock is not left in the air if a plane goes well through it.
static uint32_t plane_lost_at(const region_audit *audit, triple point)
{
    if (fillings_match(filling_at(audit, point), audit->filling)) {
        return CUBBY_NONE;
    }
    const bool is_sure = is_clear(audit->faces, point);
    if (!is_sure && audit->filling.air != CUBBY_NONE) {
        return CUBBY_NONE;
    }
    const exact_planes *planes = &audit->faces->planes;
    const uint32_t plane = plane_on_way_to(audit, point);
    const cook_vec2 heights = cook_region_heights(audit->regions, audit->region, planes->rounded.items[plane]);
    const double least = larger_double(planes->reach * SURELY_APART, is_sure ? 0 : FACE_REACH * audit->slack);
    return smaller_double(-heights.x, heights.y) > least ? plane : CUBBY_NONE;
}

uint32_t cook_find_lost_plane(const region_audit *audit)
{
    const region_store *regions = audit->regions;
    const triple middle = cook_region_middle(regions, audit->region);
    uint32_t plane = CUBBY_NONE;
    for (uint32_t i = audit->region.first; i < audit->region.first + audit->region.count; i++) {
        const exact_polygon polygon = regions->sides.items[i].polygon;
        for (uint32_t corner = 0; corner < polygon.count && plane == CUBBY_NONE; corner++) {
            const triple end = regions->corners.items[polygon.first + corner].position;
            plane = plane_lost_at(audit, triple_between(middle, end, ALL_BUT_THERE));
            if (plane == CUBBY_NONE && audit->filling.air == CUBBY_NONE) {
                plane = plane_lost_at(audit, triple_between(middle, end, NEARLY_THERE));
            }
        }
    }
    return plane;
}
