// Gives faces their planes, and answers what is at a point.
#include "cooker/space3d/carve/faces.h"

#include "cooker/space3d/carve/crossings.h"

#define GRAZING_COSINE 0.99999

enum {
    FEW_POLYGONS = 64, // so few are quicker to try one by one than through the tree of boxes
};

static volume_box body_box(const source_body *body)
{
    return (volume_box){body->minimum, body->maximum};
}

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
    const cook_interner *equations = &faces->planes.equations;
    void *const spent[] = {faces->items, faces->planes.rounded.items, equations->bytes.items, equations->offsets.items,
                           equations->numbers.slots};
    for (size_t i = 0; i < COOK_LENGTH(spent); i++) {
        cook_free(faces->cook, spent[i]);
    }
    cook_free_box_tree(faces->cook, &faces->boxes);
}

// Counts the faces of one body that lie over a point, along z. The point is nudged off the round numbers that edges lie
// on, by less than any slack.
typedef struct parity_probe {
    const carve_faces *faces;
    uint32_t body;
    triple point;
    bool is_inside;
} parity_probe;

static bool probe_face(void *user, uint32_t face)
{
    parity_probe *probe = user;
    const source_polygon *polygon = &probe->faces->carving->polygons.items[face];
    if (polygon->body != probe->body) {
        return true;
    }
    const volume_points points = face_points(probe->faces, face);
    bool is_within = false;
    for (size_t i = 0; i < points.count; i++) {
        // From its lower end, so that the two faces of an edge do the same sum.
        const triple a = points.items[i];
        const triple b = points.items[(i + 1) % points.count];
        const triple low = triple_subtract(a.y < b.y ? a : b, probe->point);
        const triple high = triple_subtract(a.y < b.y ? b : a, probe->point);
        is_within ^= low.y <= 0 && high.y > 0 && low.x * high.y > low.y * high.x;
    }
    const double height = triple_dot(polygon->normal, triple_subtract(probe->point, points.items[0]));
    probe->is_inside ^= is_within && (height < 0) == (polygon->normal.z > 0);
    return true;
}

// A mesh may have cracks as wide as its weld, where an edge meets several. A line that slips through one is outvoted.
static bool mesh_holds(const carve_faces *faces, uint32_t index, triple point, double step)
{
    static const triple nudges[3] = {{0.31, 0.83, 0}, {-0.97, 0.17, 0}, {0.59, -0.71, 0}};
    const source_body *body = &faces->carving->bodies.items[index];
    int votes = 0;
    for (int i = 0; i < 3 && votes * votes < 4; i++) {
        parity_probe probe = {faces, index, triple_step(point, nudges[i], step), false};
        if (body->polygon_count > FEW_POLYGONS) {
            const volume_box column = {probe.point, {probe.point.x, probe.point.y, body->maximum.z}};
            cook_search_box_tree(&faces->boxes, &column, probe_face, &probe);
        }
        for (uint32_t face = 0; face < body->polygon_count && body->polygon_count <= FEW_POLYGONS; face++) {
            probe_face(&probe, body->first_polygon + face);
        }
        votes += probe.is_inside ? 1 : -1;
    }
    return votes > 0;
}

bool cook_body_holds(const carve_faces *faces, uint32_t index, triple point)
{
    const source_body *body = &faces->carving->bodies.items[index];
    const double slack = faces->items[body->first_polygon].slack;
    const volume_box box = volume_widen_box(body_box(body), slack);
    if (!volume_boxes_meet(&box, &(volume_box){point, point})) {
        return false;
    }
    if (!body->is_brush) {
        return mesh_holds(faces, index, point, slack / 4);
    }
    for (uint32_t face = body->first_polygon; face < body->first_polygon + body->polygon_count; face++) {
        const uint32_t plane = faces->items[face].plane;
        if (plane != CUBBY_NONE && volume_height(faces->planes.rounded.items[plane], point) > 0) {
            return false;
        }
    }
    return true;
}

typedef struct face_search {
    const carve_faces *faces;
    carve_face_test *accepts;
    triple point;
    uint32_t nearest;
    double distance;
    size_t looks;
} face_search;

static bool weigh_face(void *user, uint32_t face)
{
    face_search *search = user;
    const carve_face *record = &search->faces->items[face];
    search->looks++;
    if (record->plane == CUBBY_NONE) {
        return true;
    }
    const volume_plane plane = search->faces->planes.rounded.items[record->plane];
    double distance = fabs(volume_height(plane, search->point));
    if (distance > FACE_REACH * record->slack || !search->accepts(search->faces, face)) {
        return true;
    }
    const volume_points points = face_points(search->faces, face);
    for (size_t i = 0; i < points.count; i++) {
        const volume_plane edge =
            volume_edge_plane(plane.normal, points.items[i], points.items[(i + 1) % points.count]);
        distance = larger_double(distance, -volume_height(edge, search->point));
    }
    if (distance <= FACE_REACH * record->slack && distance < search->distance) {
        search->distance = distance;
        search->nearest = face;
    }
    return true;
}

uint32_t cook_count_to_face_at(const carve_faces *faces, triple point, carve_face_test *accepts, uint64_t *looks)
{
    face_search search = {faces, accepts, point, CUBBY_NONE, DBL_MAX, 0};
    cook_search_box_tree(&faces->boxes, &(volume_box){point, point}, weigh_face, &search);
    *looks += search.looks;
    return search.nearest;
}

uint32_t cook_face_at(const carve_faces *faces, triple point, carve_face_test *accepts)
{
    uint64_t looks = 0;
    return cook_count_to_face_at(faces, point, accepts, &looks);
}

// The fraction at which a segment goes more than `depth` below a plane, if that is less than `least`.
static double sink_below(volume_plane plane, double depth, triple from, triple to, double least)
{
    const double start = volume_height(plane, from) + depth;
    const double end = volume_height(plane, to) + depth;
    return end < 0 && end < start ? smaller_double(least, start / (start - end)) : least;
}

bool cook_segment_is_on_faces(const carve_faces *faces, triple from, triple to, carve_face_test *accepts)
{
    for (double fraction = 0; fraction < 1;) {
        const uint32_t face = cook_face_at(faces, triple_between(from, to, fraction), accepts);
        if (face == CUBBY_NONE) {
            return false;
        }
        const double reach = FACE_REACH * faces->items[face].slack;
        const volume_plane plane = faces->planes.rounded.items[faces->items[face].plane];
        const volume_points points = face_points(faces, face);
        double leaves = sink_below(volume_flip_plane(plane), reach, from, to, sink_below(plane, reach, from, to, 1));
        for (size_t i = 0; i < points.count; i++) {
            const triple next = points.items[(i + 1) % points.count];
            leaves = sink_below(volume_edge_plane(plane.normal, points.items[i], next), reach, from, to, leaves);
        }
        fraction = larger_double(fraction, leaves) + reach / larger_double(triple_distance(from, to), reach);
    }
    return true;
}

bool cook_find_grazing_part(const carve_faces *faces, uint32_t face, uint32_t plane, volume_points scratch[2])
{
    const carve_face *record = &faces->items[face];
    const volume_plane along = faces->planes.rounded.items[plane];
    if (record->plane == CUBBY_NONE ||
        fabs(triple_dot(along.normal, faces->planes.rounded.items[record->plane].normal)) < GRAZING_COSINE) {
        return false;
    }
    const double reach = FACE_REACH * record->slack;
    const volume_points points = face_points(faces, face);
    const volume_plane below = {along.normal, along.offset - reach};
    const volume_plane above = {along.normal, along.offset + reach};
    cook_clip_polygon3(faces->cook, &points, below, 0, &scratch[1]);
    cook_clip_polygon3(faces->cook, &scratch[1], volume_flip_plane(above), 0, &scratch[0]);
    return scratch[0].count > 0;
}
