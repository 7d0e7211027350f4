// Makes thin walls watertight. They lie on the tree's cuts only to within their slack, so where neighbours have gone to
// different cuts, a slender leaf may reach through between them.
//
// The cure is one rule: a piece stays open only if the way from the middle of one leaf, by the piece, to the middle of
// the other meets none of the source's own walls. Any walk through open pieces is then a real way round those walls, so
// there is none out of a closed mesh. A piece that breaks the rule becomes a wall if it lies wholly along walls. If it
// does not, its leaf is cut between the wall in the way and the open air, and the parts are judged again.
#include "cooker/base/release.h"
#include "cooker/space3d/carve/crossings.h"
#include "cooker/space3d/carve/leaves.h"
#include "cooker/space3d/carve/pieces.h"
#include "cooker/space3d/carve/risers.h"

#define RISER_ASPECT 64.0 // the length, over the width, of a piece that may hold a slit

typedef struct seam_closer {
    cook_context *cook;
    carve_faces *faces;
    carve_tree *tree;
    carve_pieces *pieces;
    double depth;          // no wall lies further than this inside a leaf
    volume_points middles; // for each leaf
    // Each leaf has a chain of the sides of its pieces, which go by twice the piece plus the side.
    cook_indices chains;
    cook_indices links;
    cook_indices doubtful; // pieces that are yet to be judged
    uint32_t piece;        // the one whose risers are sought
    riser_finder risers;
    region_store regions;
    volume_points clipped[2];
} seam_closer;

static triple leaf_middle(const carve_tree *tree, size_t leaf)
{
    const volume_points corners = points_in(&tree->leaf_vertices, tree->leaves.items[leaf].vertices);
    return cook_mean_point(&corners);
}

static void chain_side(seam_closer *closer, uint32_t piece, uint32_t side)
{
    const uint32_t leaf = closer->pieces->list.items[piece].leaves[side];
    if (leaf != CUBBY_NONE) {
        closer->links.items[2 * piece + side] = closer->chains.items[leaf];
        closer->chains.items[leaf] = 2 * piece + side;
    }
}

static void chain_piece(seam_closer *closer, uint32_t piece)
{
    for (uint32_t side = 0; side < 2; side++) {
        COOK_PUSH(closer->cook, closer->links, CUBBY_NONE);
        chain_side(closer, piece, side);
    }
}

static void append_piece(seam_closer *closer, carve_piece piece, const volume_points *points)
{
    const uint32_t index = (uint32_t)closer->pieces->list.count;
    piece.points = append_points(closer->cook, &closer->pieces->points, points);
    COOK_PUSH(closer->cook, closer->pieces->list, piece);
    COOK_PUSH(closer->cook, closer->doubtful, index);
    chain_piece(closer, index);
}

// Leaves a piece what is behind a plane, and the rest in `clipped[1]`. If none is behind, it stays whole: false.
static bool divide_piece(seam_closer *closer, uint32_t index, volume_plane plane)
{
    carve_pieces *pieces = closer->pieces;
    const volume_points points = points_in(&pieces->points, pieces->list.items[index].points);
    const double noise = closer->faces->planes.reach * SURELY_APART;
    cook_clip_polygon3(closer->cook, &points, volume_flip_plane(plane), noise, &closer->clipped[0]);
    cook_clip_polygon3(closer->cook, &points, plane, noise, &closer->clipped[1]);
    if (closer->clipped[0].count > 0 && closer->clipped[1].count > 0) {
        pieces->list.items[index].points = append_points(closer->cook, &pieces->points, &closer->clipped[0]);
    }
    return closer->clipped[0].count > 0;
}

// Gives a piece of a leaf that has just been cut to the half that it lies on, or a part of it to each.
static void share_piece(seam_closer *closer, uint32_t index, uint32_t side, volume_plane plane)
{
    carve_piece ahead = closer->pieces->list.items[index];
    ahead.leaves[side] = (uint32_t)closer->tree->leaves.count - 1;
    if (!divide_piece(closer, index, plane)) {
        closer->pieces->list.items[index] = ahead;
    } else if (closer->clipped[1].count > 0) {
        append_piece(closer, ahead, &closer->clipped[1]);
    }
    chain_side(closer, index, side);
    COOK_PUSH(closer->cook, closer->doubtful, index);
}

static void cut_leaf(seam_closer *closer, uint32_t leaf, uint32_t plane, double slack)
{
    const uint32_t ahead = (uint32_t)closer->tree->leaves.count;
    blob_range region = cook_region_of_leaf(closer->tree, &closer->regions, leaf);
    const exact_polygon cut =
        cook_split_leaf(closer->faces, closer->tree, &closer->regions, leaf, plane, slack, &region);
    closer->middles.items[leaf] = leaf_middle(closer->tree, leaf);
    COOK_PUSH(closer->cook, closer->middles, leaf_middle(closer->tree, ahead));
    COOK_PUSH(closer->cook, closer->chains, CUBBY_NONE);
    uint32_t next = closer->chains.items[leaf];
    closer->chains.items[leaf] = CUBBY_NONE;
    while (next != CUBBY_NONE) {
        const uint32_t link = next;
        next = closer->links.items[link];
        share_piece(closer, link / 2, link % 2, closer->faces->planes.rounded.items[plane]);
    }
    closer->clipped[0].count = 0;
    for (uint32_t i = cut.first; i < cut.first + cut.count; i++) {
        COOK_PUSH(closer->cook, closer->clipped[0], closer->regions.corners.items[i].position);
    }
    append_piece(closer, (carve_piece){.leaves = {leaf, ahead}, .plane = plane, .faces = {CUBBY_NONE, CUBBY_NONE}},
                 &closer->clipped[0]);
}

// Of the planes that wrap a face, on its two sides and along its edges, the one that a point is furthest beyond. A leaf
// is never cut twice by one plane and a face has few, so the cutting ends.
static uint32_t wrapping_plane(carve_faces *faces, uint32_t face, triple point)
{
    const volume_points corners = face_points(faces, face);
    const triple normal = triple_unit(faces->carving->polygons.items[face].normal);
    const triple middle = cook_mean_point(&corners);
    volume_plane best = volume_plane_at(normal, middle);
    best = volume_height(best, point) < 0 ? volume_flip_plane(best) : best;
    for (size_t i = 0; i < corners.count; i++) {
        const volume_plane edge = volume_edge_plane(normal, corners.items[(i + 1) % corners.count], corners.items[i]);
        best = volume_height(edge, point) > volume_height(best, point) ? edge : best;
    }
    const triple anchor = triple_step(middle, best.normal, faces->items[face].slack - volume_height(best, middle));
    return cook_add_exact_plane(&faces->planes, best.normal, anchor, anchor);
}

// Parts a face that is in a leaf from a point of that leaf. False if no plane does, as at the tip of a needle.
static bool cut_away_face(seam_closer *closer, uint32_t leaf, uint32_t face, triple point)
{
    const uint32_t plane = wrapping_plane(closer->faces, face, point);
    const volume_points corners = points_in(&closer->tree->leaf_vertices, closer->tree->leaves.items[leaf].vertices);
    const cook_vec2 heights = cook_height_range(closer->faces->planes.rounded.items[plane], &corners);
    if (smaller_double(-heights.x, heights.y) <= closer->faces->planes.reach * SURELY_APART) {
        return false;
    }
    cut_leaf(closer, leaf, plane, closer->faces->items[face].slack);
    return true;
}

// The wall between a point on a leaf and its middle, or CUBBY_NONE. Only what is near the leaf's sides is searched.
static uint32_t wall_on_way_in(const seam_closer *closer, uint32_t leaf, triple point)
{
    const triple middle = closer->middles.items[leaf];
    const blob_range planes = closer->tree->leaves.items[leaf].planes;
    double share = 0;
    for (uint32_t i = planes.first; i < planes.first + planes.count && share < 1; i++) {
        const volume_plane plane = closer->faces->planes.rounded.items[closer->tree->leaf_planes.items[i]];
        const double start = volume_height(plane, point) - closer->depth;
        const double end = volume_height(plane, middle) - closer->depth;
        share = end <= 0 ? 1 : start < 0 ? larger_double(share, start / (start - end)) : share;
    }
    return cook_find_sheet_across(closer->faces, point, share < 1 ? triple_between(point, middle, share) : middle);
}

static void wall_up_piece(const carve_faces *faces, carve_piece *piece, uint32_t face)
{
    piece->faces[1] = face_is_barrier(faces, piece->faces[0]) ? piece->faces[0] : CUBBY_NONE;
    piece->faces[0] = face;
}

// Makes a piece of its own of all that is above a plane.
static void cut_off_end(seam_closer *closer, uint32_t index, volume_plane plane)
{
    const carve_piece piece = closer->pieces->list.items[index];
    if (divide_piece(closer, index, plane) && closer->clipped[1].count > 0) {
        append_piece(closer, piece, &closer->clipped[1]);
    }
}

static bool is_hidden_from_leaves(void *user, triple point)
{
    const seam_closer *closer = user;
    const uint32_t *leaves = closer->pieces->list.items[closer->piece].leaves;
    return wall_on_way_in(closer, leaves[0], point) != CUBBY_NONE ||
           wall_on_way_in(closer, leaves[1], point) != CUBBY_NONE;
}

// The middle of a long, narrow piece may be in the open, even beyond the rim of a mesh, while some of it is a slit
// between two walls. Returns whether it has walled up such a stretch; the ends are then new pieces.
static bool close_riser(seam_closer *closer, uint32_t index)
{
    const volume_points points = points_in(&closer->pieces->points, closer->pieces->list.items[index].points);
    const double length = volume_box_diagonal(cook_bound_points(&points));
    if (cook_polygon_width(&points) > larger_double(length / RISER_ASPECT, closer->depth)) {
        return false;
    }
    closer->piece = index;
    const carve_riser riser = cook_find_riser(&closer->risers, &points);
    if (riser.face == CUBBY_NONE) {
        return false;
    }
    cut_off_end(closer, index, riser.ends[0]);
    cut_off_end(closer, index, riser.ends[1]);
    wall_up_piece(closer->faces, &closer->pieces->list.items[index], riser.face);
    return true;
}

static void judge_piece(seam_closer *closer, uint32_t index)
{
    const carve_faces *faces = closer->faces;
    carve_piece *piece = &closer->pieces->list.items[index];
    if (piece_is_wall(piece) || face_is_sheet(faces, piece->faces[0]) || face_is_sheet(faces, piece->faces[1]) ||
        close_riser(closer, index)) {
        return;
    }
    const volume_points points = points_in(&closer->pieces->points, piece->points);
    const triple middle = cook_mean_point(&points);
    for (int side = 0; side < 2; side++) {
        const uint32_t wall = wall_on_way_in(closer, piece->leaves[side], middle);
        if (wall == CUBBY_NONE) {
            continue;
        }
        triple open = middle;
        const uint32_t under = cook_face_under(closer->faces, &points, face_is_sheet, &open);
        if (under != CUBBY_NONE) {
            wall_up_piece(faces, piece, under);
            return;
        }
        if (cut_away_face(closer, piece->leaves[side], wall, open)) {
            return;
        }
    }
}

void cook_close_seams(carve_faces *faces, carve_tree *tree, carve_pieces *pieces)
{
    cook_context *cook = faces->cook;
    seam_closer closer = {
        .cook = cook, .faces = faces, .tree = tree, .pieces = pieces, .regions = {.planes = &faces->planes}};
    closer.risers = (riser_finder){.faces = faces, .matters = is_hidden_from_leaves, .user = &closer};
    for (uint32_t face = 0; face < faces->carving->polygons.count; face++) {
        if (face_is_sheet(faces, face)) {
            closer.depth = larger_double(closer.depth, FACE_REACH * faces->items[face].slack);
        }
    }
    if (closer.depth == 0) {
        return;
    }
    for (size_t leaf = 0; leaf < tree->leaves.count; leaf++) {
        COOK_PUSH(cook, closer.middles, leaf_middle(tree, leaf));
        COOK_PUSH(cook, closer.chains, CUBBY_NONE);
    }
    const uint32_t count = (uint32_t)pieces->list.count;
    for (uint32_t piece = 0; piece < count; piece++) {
        chain_piece(&closer, piece);
    }
    for (uint32_t piece = 0; piece < count; piece++) {
        if (piece % 4096 == 0) {
            cook_progress(cook, "seams", (double)piece / count);
        }
        judge_piece(&closer, piece);
        while (closer.doubtful.count > 0) {
            judge_piece(&closer, closer.doubtful.items[--closer.doubtful.count]);
        }
    }
    COOK_FREE_ALL(cook, closer.middles.items, closer.chains.items, closer.links.items, closer.doubtful.items,
                  closer.regions.sides.items, closer.regions.corners.items, closer.clipped[0].items,
                  closer.clipped[1].items, closer.risers.clipped[0].items, closer.risers.clipped[1].items);
}
