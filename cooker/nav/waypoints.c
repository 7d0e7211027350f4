// A waypoint on every 3D portal that some state of the gates lets the default mask through.
#include "cooker/nav/navigation.h"

#include "runtime/internal.h"

enum {
    WIDENING_STEPS = 24,
};

typedef struct rim_edge {
    triple from;
    triple inward; // of unit length
} rim_edge;

typedef COOK_ARRAY(rim_edge) portal_rim;

static bool side_has_edge(const cubby_level *level, const blob_side3 *side, uint32_t from, uint32_t to)
{
    for (uint32_t corner = 0; corner < 3 * side->triangles.count; corner++) {
        const uint32_t *vertices = level_triangles3(level)[side->triangles.first + corner / 3].vertices;
        if (vertices[corner % 3] == from && vertices[(corner + 1) % 3] == to) {
            return true;
        }
    }
    return false;
}

// Lists the edges round a side, and gives the centre of its area.
static triple trace_rim(const nav_build *build, const blob_side3 *side, portal_rim *rim, double *area)
{
    triple sum = {0, 0, 0};
    triple any = {0, 0, 0};
    rim->count = 0;
    *area = 0;
    for (uint32_t t = side->triangles.first; t < side->triangles.first + side->triangles.count; t++) {
        const wall_face face = cubbyi_read_wall_face(build->level, t);
        const uint32_t *vertices = level_triangles3(build->level)[t].vertices;
        const double weight = triple_length(triple_cross(triple_subtract(face.corners[1], face.corners[0]),
                                                         triple_subtract(face.corners[2], face.corners[0])));
        for (int i = 0; i < 3; i++) {
            const triple along = triple_subtract(face.corners[(i + 1) % 3], face.corners[i]);
            sum = triple_step(sum, face.corners[i], weight / 3);
            if (weight > 0 && !side_has_edge(build->level, side, vertices[(i + 1) % 3], vertices[i])) {
                COOK_PUSH(build->cook, *rim,
                          (rim_edge){face.corners[i], triple_unit(triple_cross(face.normal, along))});
            }
        }
        any = face.corners[0];
        *area += weight;
    }
    return *area > 0 ? triple_divide(sum, *area) : any;
}

// The distance to the rim, and a direction that leads away from its two nearest edges.
static double measure_rim(const portal_rim *rim, triple point, triple *inward)
{
    double least[2] = {DBL_MAX, DBL_MAX};
    triple normals[2] = {{0, 0, 0}, {0, 0, 0}};
    for (size_t i = 0; i < rim->count; i++) {
        const double distance = triple_dot(rim->items[i].inward, triple_subtract(point, rim->items[i].from));
        const int place = distance < least[0] ? 0 : 1;
        if (distance < least[1]) {
            least[1] = least[0];
            normals[1] = normals[0];
            least[place] = distance;
            normals[place] = rim->items[i].inward;
        }
    }
    *inward = triple_add(normals[0], normals[1]);
    return rim->count > 0 ? least[0] : 0;
}

// The point of a warped side that is nearest to one just off it.
static triple project_on_side(const cubby_level *level, const blob_side3 *side, triple point)
{
    const rounded_box dot = {.radius = 0};
    shape_separation nearest = {DBL_MAX, {0, 0, 0}};
    for (uint32_t t = 0; t < side->triangles.count; t++) {
        const wall_face face = cubbyi_read_wall_face(level, side->triangles.first + t);
        const shape_separation separation = cubbyi_face_separation(&face, &dot, point);
        nearest = separation.gap < nearest.gap ? separation : nearest;
    }
    return triple_step(point, nearest.normal, side->triangles.count > 0 ? -nearest.gap : 0);
}

// Climbs from the centre of a side to that of the widest disc in it.
static blob_portal3 make_portal(const nav_build *build, const blob_side3 *side, portal_rim *rim, double *area)
{
    triple middle = trace_rim(build, side, rim, area);
    triple inward;
    double radius = measure_rim(rim, middle, &inward);
    double step = sqrt(*area) / 8;
    for (int i = 0; i < WIDENING_STEPS && triple_dot(inward, inward) > 1e-6; i++) {
        const triple moved = triple_step(middle, triple_unit(inward), step);
        triple new_inward;
        const double new_radius = measure_rim(rim, moved, &new_inward);
        if (new_radius > radius + 0.01 * step) {
            middle = moved;
            radius = new_radius;
            inward = new_inward;
        } else {
            step /= 2;
        }
    }
    const cubby_vec3 point = triple_to3(project_on_side(build->level, side, middle));
    return (blob_portal3){{point.x, point.y, point.z}, (float)larger_double(2 * radius, 0)};
}

void cook_find_waypoints3(nav_build *build)
{
    const cubby_level *level = build->level;
    const query_filter filter = resolve_filter(level, NULL);
    const uint32_t side_count = level_sides3_count(level);
    uint32_t *waypoints = COOK_NEW(build->cook, uint32_t, side_count / 2);
    blob_portal3 *portals = COOK_NEW(build->cook, blob_portal3, side_count / 2);
    portal_rim rim = {0};

    for (uint32_t cell = 0; cell < build->cell_count; cell++) {
        build->cells[cell].region = contents_block(level, level_cells3(level)[cell].contents, &filter) ? BLOB_NONE : 0;
    }
    for (uint32_t index = 0; index < side_count; index++) {
        const blob_side3 *side = &level_sides3(level)[index];
        const bool is_link = side->kind == BLOB_SIDE_PORTAL;
        if (!is_link || side->twin < index) {
            continue;
        }
        const uint32_t waypoint = (uint32_t)build->passages.count;
        double area = 0;
        portals[waypoint] = make_portal(build, side, &rim, &area);
        const blob_side3 *twin = &level_sides3(level)[side->twin];
        const bool is_free = build->cells[twin->neighbour].region == 0 && build->cells[side->neighbour].region == 0;
        // A side of several polygons may show no width, and still leads somewhere.
        if (area > 0) {
            waypoints[waypoint] = index;
            COOK_PUSH(build->cook, build->passages,
                      (nav_passage){{twin->neighbour, side->neighbour},
                                    {is_free && !contents_block(level, side->contents, &filter),
                                     is_free && !contents_block(level, twin->contents, &filter)}});
        }
    }
    cook_free(build->cook, rim.items);
    cook_set_waypoints(build->cook, build->sections, waypoints, build->passages.count);
    cook_set_portals3(build->cook, build->sections, portals, build->passages.count);
}
