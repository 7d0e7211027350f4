// A riser is what is left of a polygon's length, once each part that is out of a face's reach has been taken off.
#include "cooker/space3d/carve/risers.h"

typedef struct riser_search {
    riser_finder *finder;
    const volume_points *polygon;
    volume_plane along;
    cook_vec2 whole; // the polygon's heights along its length
    cook_vec2 part;  // those that are left
    carve_riser riser;
} riser_search;

static void shorten_riser(riser_search *search, volume_plane outward, double reach)
{
    volume_points *beyond = &search->finder->clipped[0];
    outward.offset += reach;
    cook_clip_polygon3(search->finder->faces->cook, search->polygon, outward, 0, beyond);
    const cook_vec2 heights = cook_height_range(search->along, beyond);
    if (heights.x < search->whole.x + reach) {
        search->part.x = larger_double(search->part.x, heights.y);
    } else {
        search->part.y = smaller_double(search->part.y, heights.x);
    }
}

static bool offer_riser(riser_search *search, uint32_t face)
{
    riser_finder *finder = search->finder;
    const volume_plane low = {search->along.normal, search->along.offset + search->part.x};
    const volume_plane high = {search->along.normal, search->along.offset + search->part.y};
    cook_clip_polygon3(finder->faces->cook, search->polygon, low, 0, &finder->clipped[0]);
    cook_clip_polygon3(finder->faces->cook, &finder->clipped[0], volume_flip_plane(high), 0, &finder->clipped[1]);
    if (finder->clipped[1].count == 0 || !finder->matters(finder->user, cook_mean_point(&finder->clipped[1]))) {
        return false;
    }
    search->riser = (carve_riser){face, {volume_flip_plane(low), high}};
    return true;
}

static bool look_for_riser(void *user, uint32_t face)
{
    riser_search *search = user;
    const carve_faces *faces = search->finder->faces;
    if (faces->items[face].plane == CUBBY_NONE || !face_is_sheet(faces, face)) {
        return true;
    }
    const double reach = FACE_REACH * faces->items[face].slack;
    const volume_plane plane = faces->planes.rounded.items[faces->items[face].plane];
    const cook_vec2 heights = cook_height_range(plane, search->polygon);
    if (heights.x > reach || heights.y < -reach) {
        return true;
    }
    search->part = search->whole;
    shorten_riser(search, plane, reach);
    shorten_riser(search, volume_flip_plane(plane), reach);
    const volume_points corners = face_points(faces, face);
    const double shortest = smaller_double(reach, search->whole.y - search->whole.x);
    for (size_t i = 0; i < corners.count && search->part.y - search->part.x >= shortest; i++) {
        const triple next = corners.items[(i + 1) % corners.count];
        shorten_riser(search, volume_edge_plane(plane.normal, next, corners.items[i]), reach);
    }
    return search->part.y - search->part.x < shortest || !offer_riser(search, face);
}

static triple furthest_corner(const volume_points *polygon, triple from)
{
    triple furthest = from;
    for (size_t i = 0; i < polygon->count; i++) {
        if (triple_distance(polygon->items[i], from) > triple_distance(furthest, from)) {
            furthest = polygon->items[i];
        }
    }
    return furthest;
}

carve_riser cook_find_riser(riser_finder *finder, const volume_points *polygon)
{
    const triple start = furthest_corner(polygon, polygon->items[0]);
    const volume_plane along = volume_plane_at(triple_subtract(furthest_corner(polygon, start), start), start);
    riser_search search = {finder, polygon, along, cook_height_range(along, polygon), .riser = {.face = CUBBY_NONE}};
    const volume_box box = cook_bound_points(polygon);
    cook_search_box_tree(&finder->faces->boxes, &box, look_for_riser, &search);
    return search.riser;
}
