// Opens faces that touch without having the same corners, as where a corridor meets the middle of a hall's wall. The
// part in common becomes a pair of twin panels, and the rest of each face is cut into convex walls around it.
#include "cooker/space3d/surface.h"

// A flat, convex part of a face with no twin: all of it, or one of its triangles.
typedef struct contact_patch {
    blob_range corners;
    uint32_t panel;
    double area;
    volume_plane plane;
    cook_indices openings; // the panels that have been opened within it
} contact_patch;

typedef struct contact_pair {
    uint32_t small;
    uint32_t large;
} contact_pair;

typedef struct contact_search {
    volume_surface *surface;
    COOK_ARRAY(contact_patch) patches;
    COOK_ARRAY(volume_box) boxes;
    COOK_ARRAY(contact_pair) pairs;
    uint32_t current;
    volume_points small;
    volume_points large;
    volume_points common;
    volume_points scratch;
} contact_search;

// Faces within this share of the smaller one's size were probably meant to meet.
#define NEAR_MISS 0.01

static void patch_points(const volume_surface *surface, const contact_patch *patch, volume_points *points)
{
    cook_panel_points(surface, &(volume_panel){.corners = patch->corners}, points);
}

static volume_plane polygon_plane(const volume_points *polygon)
{
    return volume_plane_at(cook_polygon_cross(polygon), cook_mean_point(polygon));
}

static bool is_flat_and_convex(const volume_points *polygon, double tolerance)
{
    const volume_plane plane = polygon_plane(polygon);
    const cook_vec2 heights = cook_height_range(plane, polygon);
    for (size_t i = 0; i < polygon->count; i++) {
        const volume_plane edge =
            volume_edge_plane(plane.normal, polygon->items[i], polygon->items[(i + 1) % polygon->count]);
        if (volume_height(edge, polygon->items[(i + 2) % polygon->count]) < -tolerance) {
            return false;
        }
    }
    return heights.y - heights.x <= 2 * tolerance;
}

static void add_patch(contact_search *search, uint32_t panel, blob_range corners)
{
    contact_patch patch = {.corners = corners, .panel = panel};
    patch_points(search->surface, &patch, &search->scratch);
    patch.area = triple_length(cook_polygon_cross(&search->scratch)) / 2;
    patch.plane = polygon_plane(&search->scratch);
    COOK_PUSH(search->surface->cook, search->patches, patch);
    COOK_PUSH(search->surface->cook, search->boxes, cook_bound_points(&search->scratch));
}

static void gather_patches(contact_search *search)
{
    volume_surface *surface = search->surface;
    cook_indices triangles = {0};
    for (uint32_t i = 0; i < surface->panels.count; i++) {
        const volume_panel *panel = &surface->panels.items[i];
        const volume_measures *cub = &surface->cubs[panel->cub];
        if (panel->twin != CUBBY_NONE || panel->corners.count == 0 || cub->flags != 0 || cub->volume < 0) {
            continue;
        }
        cook_panel_points(surface, panel, &search->small);
        if (is_flat_and_convex(&search->small, volume_rounding(cook_bound_points(&search->small)))) {
            add_patch(search, i, panel->corners);
            continue;
        }
        triangles.count = 0;
        cook_cut_panel(surface, panel, &triangles);
        for (size_t corner = 0; corner < triangles.count; corner++) {
            COOK_PUSH(surface->cook, surface->corners, triangles.items[corner]);
            if (corner % 3 == 2) {
                add_patch(search, i, (blob_range){(uint32_t)surface->corners.count - 3, 3});
            }
        }
    }
    cook_free(surface->cook, triangles.items);
}

static void swap_points(volume_points *left, volume_points *right)
{
    const volume_points swapped = *left;
    *left = *right;
    *right = swapped;
}

// Leaves in `common` the part of the small patch that lies over the large one.
static void intersect_patches(contact_search *search, contact_pair pair)
{
    const contact_patch *large = &search->patches.items[pair.large];
    const double slack = volume_rounding(search->boxes.items[pair.small]);
    patch_points(search->surface, &search->patches.items[pair.small], &search->common);
    patch_points(search->surface, large, &search->large);
    for (size_t i = 0; i < search->large.count && search->common.count > 0; i++) {
        const volume_plane edge = volume_edge_plane(large->plane.normal, search->large.items[i],
                                                    search->large.items[(i + 1) % search->large.count]);
        cook_clip_polygon3(search->surface->cook, &search->common, edge, slack, &search->scratch);
        swap_points(&search->common, &search->scratch);
    }
}

static double near_miss_distance(const contact_search *search, const contact_patch *patch)
{
    return larger_double(sqrt(patch->area) * NEAR_MISS, 2 * search->surface->weld);
}

static bool consider_pair(void *user, uint32_t other)
{
    contact_search *search = user;
    volume_surface *surface = search->surface;
    const contact_pair pair = {search->current, other};
    const contact_patch *small = &search->patches.items[pair.small];
    const contact_patch *large = &search->patches.items[pair.large];
    const volume_panel *here = &surface->panels.items[small->panel];
    const volume_panel *beyond = &surface->panels.items[large->panel];
    if (triple_dot(small->plane.normal, large->plane.normal) > -0.99 || here->cub == beyond->cub ||
        large->area < small->area || (large->area == small->area && pair.large < pair.small)) {
        return true;
    }
    intersect_patches(search, pair);
    const double width = cook_polygon_width(&search->common);
    if (width <= surface->weld) {
        return true;
    }
    const cook_vec2 heights = cook_height_range(large->plane, &search->common);
    const double gap = larger_double(-heights.x, heights.y);
    if (gap <= larger_double(surface->weld, volume_rounding(search->boxes.items[pair.large]))) {
        COOK_PUSH(surface->cook, search->pairs, pair);
    } else if (gap <= near_miss_distance(search, small) && width > 4 * gap && !volume_face(surface, here)->wall &&
               !volume_face(surface, beyond)->wall) {
        const triple middle = cook_mean_point(&search->common);
        cook_warn_of_cub(surface, CODE_SIDES_NEARLY_MEET, here->cub, &middle,
                         "Move the sides together or raise \"weld\" to join them, or mark one as a wall.",
                         "has a side that nearly meets one of cub %u, but both are walls", beyond->cub);
    }
    return true;
}

static void find_pairs(contact_search *search)
{
    cook_context *cook = search->surface->cook;
    volume_tree tree = cook_build_box_tree(cook, search->boxes.items, search->boxes.count);
    for (uint32_t i = 0; i < search->patches.count; i++) {
        if (i % 65536 == 0) {
            cook_progress(cook, "contacts", (double)i / (double)search->patches.count);
        }
        search->current = i;
        const volume_box box =
            volume_widen_box(search->boxes.items[i], near_miss_distance(search, &search->patches.items[i]));
        cook_search_box_tree(&tree, &box, consider_pair, search);
    }
    cook_free_box_tree(cook, &tree);
}

// Welds the small patch to the plane of the large one, which would otherwise be dented by its opening.
static void flatten_contact(contact_search *search, contact_pair pair)
{
    volume_surface *surface = search->surface;
    const blob_range corners = search->patches.items[pair.small].corners;
    const volume_plane plane = search->patches.items[pair.large].plane;
    for (uint32_t i = 0; i < corners.count; i++) {
        triple *vertex = &surface->vertices.items[surface->corners.items[corners.first + i]];
        const double height = volume_height(plane, *vertex);
        if (fabs(height) <= surface->weld && fabs(height) > volume_rounding(search->boxes.items[pair.small]) / 2) {
            float position[3];
            volume_to_floats(triple_subtract(*vertex, triple_scale(plane.normal, height)), position);
            *vertex = triple_from_floats(position);
        }
    }
}

static uint32_t add_panel(volume_surface *surface, uint32_t original, const volume_points *polygon, bool is_reversed)
{
    const uint32_t first = (uint32_t)surface->corners.count;
    for (size_t i = 0; i < polygon->count; i++) {
        const uint32_t vertex =
            cook_add_volume_vertex(surface, polygon->items[is_reversed ? polygon->count - 1 - i : i]);
        COOK_PUSH(surface->cook, surface->corners, vertex);
    }
    volume_panel panel = surface->panels.items[original];
    panel.corners = cook_close_corner_loop(surface, first);
    surface->panels.items[original].corners.count = 0;
    COOK_PUSH(surface->cook, surface->panels, panel);
    return (uint32_t)surface->panels.count - 1;
}

static void open_contact(contact_search *search, contact_pair pair)
{
    volume_surface *surface = search->surface;
    contact_patch *small = &search->patches.items[pair.small];
    contact_patch *large = &search->patches.items[pair.large];
    intersect_patches(search, pair);
    const uint32_t here = add_panel(surface, small->panel, &search->common, false);
    const uint32_t beyond = add_panel(surface, large->panel, &search->common, true);
    surface->panels.items[here].twin = beyond;
    surface->panels.items[beyond].twin = here;
    COOK_PUSH(surface->cook, small->openings, here);
    COOK_PUSH(surface->cook, large->openings, beyond);
}

// A convex part of a patch, and the openings that may still reach into it.
typedef struct contact_piece {
    volume_points polygon;
    cook_indices openings;
} contact_piece;

typedef COOK_ARRAY(contact_piece) contact_pieces;

// Those of the openings that rise above a plane, but for the one that the plane came from.
static cook_indices openings_above(contact_search *search, const cook_indices *openings, uint32_t skipped,
                                   volume_plane plane, double slack)
{
    cook_indices above = {0};
    for (size_t i = 0; i < openings->count; i++) {
        cook_panel_points(search->surface, &search->surface->panels.items[openings->items[i]], &search->scratch);
        if (openings->items[i] != skipped && cook_height_range(plane, &search->scratch).y > slack) {
            COOK_PUSH(search->surface->cook, above, openings->items[i]);
        }
    }
    return above;
}

// Cuts away what lies outside each edge of one opening. Taking the middle one shares the others out evenly.
static void cut_around_opening(contact_search *search, contact_piece *piece, triple normal, contact_pieces *pieces)
{
    cook_context *cook = search->surface->cook;
    const uint32_t opening = piece->openings.items[piece->openings.count / 2];
    volume_points *edges = &search->small;
    cook_panel_points(search->surface, &search->surface->panels.items[opening], edges);
    const double slack = volume_rounding(cook_bound_points(edges));
    if (edges->count == 0) {
        piece->openings.items[piece->openings.count / 2] = piece->openings.items[piece->openings.count - 1];
        piece->openings.count--;
        COOK_PUSH(cook, *pieces, *piece);
        return;
    }
    for (size_t i = 0; i < edges->count && piece->polygon.count > 0; i++) {
        const triple from = edges->items[i];
        const triple to = edges->items[(i + 1) % edges->count];
        if (triple_distance(from, to) <= 4 * slack) {
            continue;
        }
        const volume_plane inner = volume_edge_plane(normal, from, to);
        contact_piece outside = {0};
        cook_clip_polygon3(cook, &piece->polygon, volume_flip_plane(inner), slack, &outside.polygon);
        if (outside.polygon.count > 0) {
            outside.openings = openings_above(search, &piece->openings, opening, volume_flip_plane(inner), slack);
            COOK_PUSH(cook, *pieces, outside);
        }
        cook_clip_polygon3(cook, &piece->polygon, inner, slack, &search->common);
        swap_points(&piece->polygon, &search->common);
        const cook_indices inside = openings_above(search, &piece->openings, opening, inner, slack);
        cook_free(cook, piece->openings.items);
        piece->openings = inside;
    }
    cook_free(cook, piece->polygon.items);
    cook_free(cook, piece->openings.items);
}

static void wall_up_patch(contact_search *search, const contact_patch *patch, contact_pieces *pieces)
{
    volume_surface *surface = search->surface;
    contact_piece whole = {.openings = patch->openings};
    patch_points(surface, patch, &whole.polygon);
    COOK_PUSH(surface->cook, *pieces, whole);
    while (pieces->count > 0) {
        contact_piece piece = pieces->items[--pieces->count];
        if (piece.openings.count > 0) {
            cut_around_opening(search, &piece, patch->plane.normal, pieces);
            continue;
        }
        if (cook_polygon_width(&piece.polygon) > volume_rounding(cook_bound_points(&piece.polygon))) {
            add_panel(surface, patch->panel, &piece.polygon, false);
        }
        cook_free(surface->cook, piece.polygon.items);
        cook_free(surface->cook, piece.openings.items);
    }
}

// Lets cuts reuse the vertices that the patches already have, so that the mesh stays joined there.
static void offer_patch_vertices(contact_search *search, const contact_patch *patch)
{
    for (uint32_t i = 0; i < patch->corners.count; i++) {
        cook_offer_volume_vertex(search->surface, search->surface->corners.items[patch->corners.first + i]);
    }
}

void cook_pair_contacts(volume_surface *surface)
{
    if (surface->source->explicit_links) {
        return;
    }
    contact_search search = {.surface = surface};
    gather_patches(&search);
    find_pairs(&search);
    for (size_t i = 0; i < search.pairs.count; i++) {
        flatten_contact(&search, search.pairs.items[i]);
    }
    for (size_t i = 0; i < search.pairs.count; i++) {
        offer_patch_vertices(&search, &search.patches.items[search.pairs.items[i].small]);
        offer_patch_vertices(&search, &search.patches.items[search.pairs.items[i].large]);
    }
    for (size_t i = 0; i < search.pairs.count; i++) {
        open_contact(&search, search.pairs.items[i]);
    }
    contact_pieces pieces = {0};
    for (size_t i = 0; i < search.patches.count; i++) {
        if (surface->panels.items[search.patches.items[i].panel].corners.count == 0) {
            wall_up_patch(&search, &search.patches.items[i], &pieces);
        }
    }
    cook_free(surface->cook, search.patches.items);
    cook_free(surface->cook, search.boxes.items);
    cook_free(surface->cook, search.pairs.items);
}
