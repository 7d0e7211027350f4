// The shape of a cub that a modelling tool made: whether it is convex, and its true faces once triangulation is undone.
#include "cooker/source/polyhedron.h"

#include <string.h>

typedef struct face_plane {
    triple point;
    triple normal; // inward
    double width;  // across its narrowest part, roughly
} face_plane;

static face_plane plane_of(triple point, triple area, double longest)
{
    return (face_plane){point, triple_unit_quick(area), longest > 0 ? triple_length(area) / longest : 0};
}

static face_plane plane_of_face(const source_volume *volume, uint32_t face)
{
    const triple center = cook_face_center(volume, face);
    double radius = 0;
    for (uint32_t corner = 0; corner < volume->faces.items[face].corner_count; corner++) {
        const double distance = triple_length(triple_subtract(cook_face_corner(volume, face, corner), center));
        radius = distance > radius ? distance : radius;
    }
    return plane_of(center, cook_face_area(volume, face), radius);
}

// How far a point is outside a plane, beyond what rounding explains: the narrower the face, the more its plane may
// tilt.
static double excess(const face_plane *plane, triple point, double tolerance)
{
    if (plane->width <= tolerance) {
        return -INFINITY;
    }
    const triple offset = triple_subtract(point, plane->point);
    return -triple_dot(plane->normal, offset) - tolerance * (1 + triple_length(offset) / plane->width);
}

// How far a face's own corners are from its plane.
static double warp_of(const source_volume *volume, uint32_t face, const face_plane *plane)
{
    double warp = 0;
    for (uint32_t corner = 0; corner < volume->faces.items[face].corner_count; corner++) {
        const double height =
            fabs(triple_dot(plane->normal, triple_subtract(cook_face_corner(volume, face, corner), plane->point)));
        warp = height > warp ? height : warp;
    }
    return warp;
}

static uint32_t first_corner_of(const source_volume *volume, uint32_t cub)
{
    return volume->faces.items[volume->cubs.items[cub].first_face].first_corner;
}

// A warped face passes if the rest of the object is behind its deepest corner, since it can be folded outward.
bool cook_cub_is_convex(const source_volume *volume, uint32_t cub)
{
    const source_cub *record = &volume->cubs.items[cub];
    const double tolerance = cook_cub_tolerance(volume, cub);
    const source_face *last = &volume->faces.items[record->first_face + record->face_count - 1];
    for (uint32_t face = record->first_face; face < record->first_face + record->face_count; face++) {
        const face_plane plane = plane_of_face(volume, face);
        const double warp = warp_of(volume, face, &plane);
        for (uint32_t corner = first_corner_of(volume, cub); corner < last->first_corner + last->corner_count;
             corner++) {
            const triple point = volume->vertices.items[volume->corners.items[corner]];
            if (excess(&plane, point, tolerance) > warp) {
                return false;
            }
        }
    }
    return true;
}

typedef struct face_merger {
    cook_context *cook;
    const source_volume *volume;
    double tolerance;
    COOK_ARRAY(source_face) faces; // the result, with corners counted from the start of `corners`
    cook_indices corners;
} face_merger;

static bool belongs_with(const face_merger *merger, uint32_t leader, const face_plane *plane, uint32_t face)
{
    const source_face *first = &merger->volume->faces.items[leader];
    const source_face *other = &merger->volume->faces.items[face];
    return first->material == other->material && first->gate == other->gate && first->wall == other->wall &&
           first->sky == other->sky && first->texture == other->texture &&
           triple_dot(plane->normal, cook_face_area(merger->volume, face)) >= 0 &&
           warp_of(merger->volume, face, plane) <= merger->tolerance;
}

// Appends the convex outline of faces that lie in one plane, by wrapping: each corner is the one that has all the
// others to its left. Vertices within the outline, or along its edges, drop out.
static void append_outline(face_merger *merger, const cook_indices *vertices, const face_plane *plane)
{
    const triple *positions = merger->volume->vertices.items;
    uint32_t start = vertices->items[0];
    for (size_t i = 1; i < vertices->count; i++) {
        const double distance = triple_length(triple_subtract(positions[vertices->items[i]], plane->point));
        start = distance > triple_length(triple_subtract(positions[start], plane->point)) ? vertices->items[i] : start;
    }
    uint32_t current = start;
    for (size_t count = 0; count < vertices->count && (count == 0 || current != start); count++) {
        COOK_PUSH(merger->cook, merger->corners, current);
        uint32_t best = current;
        for (size_t i = 0; i < vertices->count; i++) {
            const triple ahead = triple_subtract(positions[best], positions[current]);
            const triple other = triple_subtract(positions[vertices->items[i]], positions[current]);
            const bool is_farther = triple_length(other) > triple_length(ahead);
            const double slack = merger->tolerance * triple_length(is_farther ? other : ahead);
            const double turn = triple_dot(plane->normal, triple_cross(ahead, other));
            best = turn < -slack || (turn <= slack && is_farther) ? vertices->items[i] : best;
        }
        current = best;
    }
}

static triple area_of_corners(const face_merger *merger, size_t first, double *perimeter)
{
    const triple *positions = merger->volume->vertices.items;
    const triple origin = positions[merger->corners.items[first]];
    triple area = {0};
    for (size_t i = first; i < merger->corners.count; i++) {
        const triple from = triple_subtract(positions[merger->corners.items[i]], origin);
        const triple to =
            triple_subtract(positions[merger->corners.items[i + 1 < merger->corners.count ? i + 1 : first]], origin);
        area = triple_add(area, triple_scale(triple_cross(from, to), 0.5));
        *perimeter += triple_length(triple_subtract(to, from));
    }
    return area;
}

static void append_corners_of(const face_merger *merger, uint32_t face, cook_indices *corners)
{
    const source_face *record = &merger->volume->faces.items[face];
    for (uint32_t corner = 0; corner < record->corner_count; corner++) {
        COOK_PUSH(merger->cook, *corners, merger->volume->corners.items[record->first_corner + corner]);
    }
}

static void finish_face(face_merger *merger, uint32_t model, size_t first)
{
    source_face face = merger->volume->faces.items[model];
    face.first_corner = (uint32_t)first;
    face.corner_count = (uint32_t)(merger->corners.count - first);
    COOK_PUSH(merger->cook, merger->faces, face);
}

// The outline takes the group's place only if they have one area: a wall round a door is not convex, and stays as it
// is.
static void merge_group(face_merger *merger, const cook_indices *group, const face_plane *plane)
{
    const size_t first = merger->corners.count;
    if (group->count > 1) {
        cook_indices vertices = {0};
        triple missing = {0};
        for (size_t i = 0; i < group->count; i++) {
            append_corners_of(merger, group->items[i], &vertices);
            missing = triple_subtract(missing, cook_face_area(merger->volume, group->items[i]));
        }
        append_outline(merger, &vertices, plane);
        cook_free(merger->cook, vertices.items);
        double perimeter = 0;
        missing = triple_add(missing, area_of_corners(merger, first, &perimeter));
        if (merger->corners.count >= first + 3 && triple_length(missing) <= merger->tolerance * perimeter) {
            finish_face(merger, group->items[0], first);
            return;
        }
        merger->corners.count = first;
    }
    for (size_t i = 0; i < group->count; i++) {
        const size_t start = merger->corners.count;
        append_corners_of(merger, group->items[i], &merger->corners);
        finish_face(merger, group->items[i], start);
    }
}

// The widest faces come first, since rounding tilts their planes least.
static cook_keyed *order_by_width(cook_context *cook, const source_volume *volume, const source_cub *cub)
{
    cook_keyed *order = COOK_NEW(cook, cook_keyed, cub->face_count);
    for (uint32_t face = 0; face < cub->face_count; face++) {
        const double width = plane_of_face(volume, cub->first_face + face).width;
        order[face] = (cook_keyed){UINT64_MAX - (uint64_t)(width * 1024), cub->first_face + face};
    }
    cook_sort_keyed(cook, order, cub->face_count);
    return order;
}

void cook_merge_flat_faces(cook_context *cook, source_volume *volume)
{
    const uint32_t index = (uint32_t)volume->cubs.count - 1;
    source_cub *cub = &volume->cubs.items[index];
    face_merger merger = {.cook = cook, .volume = volume, .tolerance = cook_cub_tolerance(volume, index)};
    cook_keyed *order = order_by_width(cook, volume, cub);
    cook_indices group = {0};
    for (uint32_t leader = 0; leader < cub->face_count; leader++) {
        if (order[leader].value == CUBBY_NONE) {
            continue;
        }
        const face_plane plane = plane_of_face(volume, order[leader].value);
        const bool is_flat = plane.width > 0 && warp_of(volume, order[leader].value, &plane) <= merger.tolerance;
        group.count = 0;
        COOK_PUSH(cook, group, order[leader].value);
        for (uint32_t other = leader + 1; is_flat && other < cub->face_count; other++) {
            if (order[other].value != CUBBY_NONE && belongs_with(&merger, group.items[0], &plane, order[other].value)) {
                COOK_PUSH(cook, group, order[other].value);
                order[other].value = CUBBY_NONE;
            }
        }
        merge_group(&merger, &group, &plane);
    }
    // If nothing merged, the faces keep the file's order.
    if (merger.faces.count < cub->face_count) {
        const uint32_t first_corner = first_corner_of(volume, index);
        memcpy(&volume->corners.items[first_corner], merger.corners.items, merger.corners.count * sizeof(uint32_t));
        volume->corners.count = first_corner + merger.corners.count;
        cub->face_count = (uint32_t)merger.faces.count;
        volume->faces.count = cub->first_face;
        for (size_t face = 0; face < merger.faces.count; face++) {
            merger.faces.items[face].first_corner += first_corner;
            COOK_PUSH(cook, volume->faces, merger.faces.items[face]);
        }
    }
    cook_free(cook, order);
    cook_free(cook, group.items);
    cook_free(cook, merger.faces.items);
    cook_free(cook, merger.corners.items);
}
