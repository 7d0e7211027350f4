// Gives faces their slack and their planes.
#include "cooker/space3d/carve/faces.h"

#include "cooker/space3d/carve/crossings.h"

// The level's weld, unless that could swallow the body: its thickness is judged across its largest face. Thin
// walls do not take the weld that the cubs' size suggests, since a prop's detail may be far finer than its room's.
static double weld_of_body(const carve_faces *faces, const source_body *body)
{
    if (!body_is_volume(body) || body->polygon_count == 0) {
        return faces->level->carving.weld;
    }
    triple largest = {0, 0, 0};
    size_t point_count = 0;
    for (uint32_t face = body->first_polygon; face < body->first_polygon + body->polygon_count; face++) {
        const volume_points points = face_points(faces, face);
        const triple cross = cook_polygon_cross(&points);
        largest = triple_dot(cross, cross) > triple_dot(largest, largest) ? cross : largest;
        point_count += points.count;
    }
    const volume_points points = {face_points(faces, body->first_polygon).items, point_count, 0};
    const cook_vec2 heights = cook_height_range((volume_plane){triple_unit(largest), 0}, &points);
    return smaller_double(faces->carving->weld, (heights.y - heights.x) / 8);
}

static void measure_faces(carve_faces *faces, volume_box *boxes, cook_keyed *order)
{
    for (size_t i = 0; i < faces->carving->bodies.count; i++) {
        const source_body *body = &faces->carving->bodies.items[i];
        const double least = larger_double(weld_of_body(faces, body), faces->planes.reach * 0x1p-29);
        for (uint32_t face = body->first_polygon; face < body->first_polygon + body->polygon_count; face++) {
            const volume_points points = face_points(faces, face);
            const volume_box box = cook_bound_points(&points);
            faces->items[face] = (carve_face){CUBBY_NONE, larger_double(least, volume_rounding(box))};
            boxes[face] = volume_widen_box(box, FACE_REACH * faces->items[face].slack);
            order[face] = (cook_keyed){volume_falling_key(triple_length(cook_polygon_cross(&points))), face};
        }
    }
}

static bool is_too_narrow(const carve_faces *faces, uint32_t face)
{
    const volume_points points = face_points(faces, face);
    return cook_polygon_width(&points) < faces->items[face].slack / 4;
}

static bool lies_in_plane(const carve_faces *faces, uint32_t face, volume_plane plane, double share)
{
    const volume_points points = face_points(faces, face);
    const cook_vec2 heights = cook_height_range(plane, &points);
    return larger_double(-heights.x, heights.y) <= share * faces->items[face].slack;
}

// A face that is square to an axis but for noise is made exactly so.
static uint32_t own_plane(carve_faces *faces, uint32_t face)
{
    const source_polygon *polygon = &faces->carving->polygons.items[face];
    const volume_points points = face_points(faces, face);
    const triple middle = cook_mean_point(&points);
    const int axis = main_axis(polygon->normal);
    const triple square = axis_vector(axis, axis_part(polygon->normal, axis));
    const triple anchor = triple_rounded(triple_distance(square, polygon->normal) == 0 ? polygon->anchor : middle);
    if (lies_in_plane(faces, face, volume_plane_at(square, anchor), 0.5)) {
        return cook_add_exact_plane(&faces->planes, square, anchor, anchor);
    }
    return cook_add_exact_plane(&faces->planes, polygon->normal, polygon->anchor, middle);
}

typedef struct plane_offer {
    carve_faces *faces;
    uint32_t plane;
    cook_indices takers;
    uint32_t tries;
} plane_offer;

static bool offer_plane(void *user, uint32_t face)
{
    plane_offer *offer = user;
    carve_faces *faces = offer->faces;
    const volume_plane plane = faces->planes.rounded.items[offer->plane];
    if (faces->items[face].plane == CUBBY_NONE && lies_in_plane(faces, face, plane, 1) && !is_too_narrow(faces, face)) {
        const double agreement = triple_dot(plane.normal, triple_unit(faces->carving->polygons.items[face].normal));
        if (fabs(agreement) > 0.99) {
            faces->items[face].plane = offer->plane ^ (agreement < 0);
            COOK_PUSH(faces->cook, offer->takers, face);
        }
    }
    return ++offer->tries < FACE_MOST_NEIGHBOURS;
}

carve_faces cook_prepare_faces(cook_context *cook, const source_level *level, const source_carving *carving)
{
    const size_t count = carving->polygons.count;
    double magnitude = 0;
    for (size_t i = 0; i < carving->points.count; i++) {
        magnitude = larger_double(magnitude, triple_largest(carving->points.items[i]));
    }
    carve_faces faces = {.cook = cook, .level = level, .carving = carving, .items = COOK_NEW(cook, carve_face, count)};
    faces.planes = cook_new_exact_planes(cook, magnitude);
    volume_box *boxes = COOK_NEW(cook, volume_box, count);
    cook_keyed *order = COOK_NEW(cook, cook_keyed, count);
    measure_faces(&faces, boxes, order);
    faces.boxes = cook_build_box_tree(cook, boxes, count);
    cook_refuse_tangle(&faces);
    cook_sort_keyed(cook, order, count);
    plane_offer offer = {.faces = &faces};
    for (size_t i = 0; i < count; i++) {
        const uint32_t face = order[i].value;
        if (faces.items[face].plane != CUBBY_NONE || is_too_narrow(&faces, face)) {
            continue;
        }
        offer.plane = own_plane(&faces, face);
        faces.items[face].plane = offer.plane;
        COOK_PUSH(cook, offer.takers, face);
        while (offer.takers.count > 0) {
            offer.tries = 0;
            cook_search_box_tree(&faces.boxes, &boxes[offer.takers.items[--offer.takers.count]], offer_plane, &offer);
        }
    }
    cook_free(cook, offer.takers.items);
    cook_free(cook, order);
    cook_free(cook, boxes);
    return faces;
}

void cook_free_faces(carve_faces *faces)
{
    cook_free(faces->cook, faces->items);
    cook_free(faces->cook, faces->planes.rounded.items);
    cook_free_interner(faces->cook, &faces->planes.equations);
    cook_free_box_tree(faces->cook, &faces->boxes);
}
