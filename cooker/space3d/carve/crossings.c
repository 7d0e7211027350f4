// Segments against faces, by the side of each edge that they pass.
#include "cooker/space3d/carve/crossings.h"

#include "cooker/space3d/carve/tree.h"

#define TOUCHING 0x1p-44 // of the reach: what doubles cannot tell from a crossing

enum {
    CUTS_FOR_EACH_CROSSING = 3, // as measured in heaps of loose triangles
};

// The two faces of an edge get the same number for it with opposite signs, so a line cannot miss both.
static bool line_meets_polygon(triple from, triple to, const volume_points *polygon)
{
    const triple way = triple_subtract(to, from);
    bool passes_left = false;
    bool passes_right = false;
    triple previous = triple_subtract(polygon->items[polygon->count - 1], from);
    for (size_t i = 0; i < polygon->count; i++) {
        const triple corner = triple_subtract(polygon->items[i], from);
        const double turn = triple_dot(way, triple_cross(previous, corner));
        passes_left = passes_left || turn > 0;
        passes_right = passes_right || turn < 0;
        previous = corner;
    }
    return passes_left != passes_right;
}

typedef struct sheet_search {
    const carve_faces *faces;
    triple from;
    triple to;
    uint32_t found;
} sheet_search;

static bool look_for_sheet(void *user, uint32_t face)
{
    sheet_search *search = user;
    const volume_points points = face_points(search->faces, face);
    if (!line_meets_polygon(search->from, search->to, &points) || !face_is_sheet(search->faces, face)) {
        return true;
    }
    const volume_plane plane = volume_plane_at(search->faces->carving->polygons.items[face].normal, points.items[0]);
    const cook_vec2 own = cook_height_range(plane, &points);
    const double start = volume_height(plane, search->from);
    const double end = volume_height(plane, search->to);
    const double touch = search->faces->planes.reach * TOUCHING;
    if (smaller_double(start, end) <= own.y + touch && larger_double(start, end) >= own.x - touch) {
        search->found = face;
    }
    return search->found == CUBBY_NONE;
}

uint32_t cook_find_sheet_across(const carve_faces *faces, triple from, triple to)
{
    sheet_search search = {faces, from, to, CUBBY_NONE};
    const volume_box box = volume_cover_point((volume_box){from, from}, to);
    cook_search_box_tree(&faces->boxes, &box, look_for_sheet, &search);
    return search.found;
}

// Whether an edge of one face goes through another, from well on one side of it to well on the other.
static bool edge_pierces(const carve_faces *faces, uint32_t face, uint32_t other)
{
    const double reach = FACE_REACH * faces->items[face].slack;
    const volume_points points = face_points(faces, face);
    const volume_points pierced = face_points(faces, other);
    const volume_plane plane = volume_plane_at(faces->carving->polygons.items[other].normal, pierced.items[0]);
    triple from = points.items[points.count - 1];
    for (size_t i = 0; i < points.count; i++) {
        const double start = volume_height(plane, from);
        const double end = volume_height(plane, points.items[i]);
        if (smaller_double(start, end) < -reach && larger_double(start, end) > reach &&
            line_meets_polygon(from, points.items[i], &pierced)) {
            return true;
        }
        from = points.items[i];
    }
    return false;
}

static bool is_thin_wall(const carve_faces *faces, uint32_t face)
{
    return !body_is_volume(face_body(faces, face));
}

typedef struct tangle_count {
    const carve_faces *faces;
    uint32_t face;
    uint32_t tries;
    size_t pairs;
} tangle_count;

static bool count_crossing(void *user, uint32_t other)
{
    tangle_count *count = user;
    count->pairs += other > count->face && is_thin_wall(count->faces, other) &&
                    (edge_pierces(count->faces, count->face, other) || edge_pierces(count->faces, other, count->face));
    return ++count->tries < FACE_MOST_NEIGHBOURS;
}

void cook_refuse_tangle(const carve_faces *faces)
{
    tangle_count count = {.faces = faces};
    for (; count.face < faces->carving->polygons.count; count.face++) {
        if (!is_thin_wall(faces, count.face)) {
            continue;
        }
        const volume_points points = face_points(faces, count.face);
        const volume_box box = cook_bound_points(&points);
        count.tries = 0;
        cook_search_box_tree(&faces->boxes, &box, count_crossing, &count);
        if (CUTS_FOR_EACH_CROSSING * count.pairs > cook_most_leaves(faces)) {
            cook_refuse_carving(faces, cook_mean_point(&points));
        }
    }
}
