// Answers which bodies and faces are at a point, or along a polygon or a plane.
#include "cooker/space3d/carve/faces.h"

#define GRAZING_COSINE 0.99999

enum {
    FEW_POLYGONS = 64, // so few are quicker to try one by one than through the tree of boxes
};

static volume_box body_box(const source_body *body)
{
    return (volume_box){body->minimum, body->maximum};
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
        } else {
            for (uint32_t face = 0; face < body->polygon_count; face++) {
                probe_face(&probe, body->first_polygon + face);
            }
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
    carve_faces *faces;
    carve_face_test *accepts;
    triple point;
    uint32_t nearest;
    double distance;
} face_search;

static bool weigh_face(void *user, uint32_t face)
{
    face_search *search = user;
    const carve_face *record = &search->faces->items[face];
    search->faces->looks++;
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

uint32_t cook_face_at(carve_faces *faces, triple point, carve_face_test *accepts)
{
    face_search search = {faces, accepts, point, CUBBY_NONE, DBL_MAX};
    cook_search_box_tree(&faces->boxes, &(volume_box){point, point}, weigh_face, &search);
    return search.nearest;
}

// The fraction at which a segment goes more than `depth` below a plane, if that is less than `least`.
static double sink_below(volume_plane plane, double depth, triple from, triple to, double least)
{
    const double start = volume_height(plane, from) + depth;
    const double end = volume_height(plane, to) + depth;
    return end < 0 && end < start ? smaller_double(least, start / (start - end)) : least;
}

static bool segment_is_on_faces(carve_faces *faces, triple from, triple to, carve_face_test *accepts, triple *open)
{
    for (double fraction = 0; fraction < 1;) {
        *open = triple_between(from, to, fraction);
        const uint32_t face = cook_face_at(faces, *open, accepts);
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

// Its corners would not tell, since a long sliver may bridge the air between two walls.
uint32_t cook_face_under(carve_faces *faces, const volume_points *polygon, carve_face_test *accepts, triple *open)
{
    *open = cook_mean_point(polygon);
    const uint32_t face = cook_face_at(faces, *open, accepts);
    for (size_t i = 0; i < polygon->count && face != CUBBY_NONE; i++) {
        if (!segment_is_on_faces(faces, polygon->items[i], polygon->items[(i + 1) % polygon->count], accepts, open)) {
            return CUBBY_NONE;
        }
    }
    return face;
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
