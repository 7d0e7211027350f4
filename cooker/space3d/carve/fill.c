// Fills the air that nothing can be in. Outside a sealed level that is most of its faces, which then need no cells.
#include "cooker/base/sets.h"
#include "cooker/space3d/carve/pieces.h"

// In slacks of the box of sky, which are the widest.
#define NARROWEST_WAY 2.0
#define OCCUPANT_LIFT 8.0

static bool is_passable(const carve_faces *faces, const carve_piece *piece)
{
    return !piece_is_wall(piece) && !face_seals(faces, piece->faces[0]) && !face_seals(faces, piece->faces[1]);
}

// An occupant often stands exactly on a floor, or hangs on a wall, so the places just beside it count too.
static uint32_t leaf_of_occupant(const carve_faces *faces, const carve_tree *tree, triple position)
{
    const double lift = OCCUPANT_LIFT * faces->items[0].slack;
    const triple lifted = triple_step(position, triple_unit(faces->level->volume.up), lift);
    for (int i = 0; i < 7; i++) {
        const triple point =
            i == 0 ? lifted : triple_add(lifted, axis_vector((i - 1) / 2, i % 2 == 0 ? 2 * lift : -2 * lift));
        const uint32_t leaf = cook_find_leaf(faces, tree, point);
        if (tree->leaves.items[leaf].filling.air != CUBBY_NONE && !tree->leaves.items[leaf].is_thin) {
            return leaf;
        }
    }
    return CUBBY_NONE;
}

// Sets a flag for each leaf that an occupant can get to, by ways that are wider than noise. False if none is in air.
static bool reach_from_occupants(const carve_faces *faces, const carve_tree *tree, const carve_pieces *pieces,
                                 bool *is_reached)
{
    const source_carving *carving = faces->carving;
    uint32_t *sets = cook_new_sets(faces->cook, tree->leaves.count);
    for (size_t i = 0; i < pieces->list.count; i++) {
        const carve_piece *piece = &pieces->list.items[i];
        const volume_points points = points_in(&pieces->points, piece->points);
        if (is_passable(faces, piece) &&
            cook_find_set(sets, piece->leaves[0]) != cook_find_set(sets, piece->leaves[1]) &&
            cook_polygon_width(&points) > NARROWEST_WAY * faces->items[0].slack) {
            cook_join_sets(sets, piece->leaves[0], piece->leaves[1]);
        }
    }
    bool has_occupant = false;
    for (size_t i = 0; i < carving->occupants.count; i++) {
        const uint32_t leaf =
            leaf_of_occupant(faces, tree, faces->level->objects.items[carving->occupants.items[i]].position);
        if (leaf != CUBBY_NONE) {
            is_reached[cook_find_set(sets, leaf)] = true;
            has_occupant = true;
        }
    }
    for (uint32_t leaf = 0; leaf < tree->leaves.count; leaf++) {
        is_reached[leaf] = is_reached[cook_find_set(sets, leaf)];
    }
    cook_free(faces->cook, sets);
    return has_occupant;
}

// Whether a leaf is too slender for any of its ways to count as wide.
static bool is_slender(const carve_faces *faces, const carve_tree *tree, uint32_t index)
{
    const carve_leaf *leaf = &tree->leaves.items[index];
    const volume_points points = points_in(&tree->leaf_vertices, leaf->vertices);
    for (uint32_t i = 0; i < leaf->planes.count && faces->carving->is_under_sky; i++) {
        const volume_plane plane = faces->planes.rounded.items[tree->leaf_planes.items[leaf->planes.first + i]];
        if (cook_height_range(plane, &points).y < 8 * NARROWEST_WAY * faces->items[0].slack) {
            return true;
        }
    }
    return leaf->is_thin;
}

// Slender leaves in the midst of air that is kept must stay air themselves.
static void reach_slender_leaves(const carve_faces *faces, const carve_tree *tree, const carve_pieces *pieces,
                                 bool *is_reached)
{
    uint32_t *sets = cook_new_sets(faces->cook, tree->leaves.count);
    bool *may_join = COOK_NEW(faces->cook, bool, tree->leaves.count);
    uint32_t reached = CUBBY_NONE;
    for (uint32_t leaf = 0; leaf < tree->leaves.count; leaf++) {
        may_join[leaf] = is_reached[leaf] || is_slender(faces, tree, leaf);
        if (is_reached[leaf]) {
            reached = reached == CUBBY_NONE ? leaf : reached;
            cook_join_sets(sets, leaf, reached);
        }
    }
    for (size_t i = 0; i < pieces->list.count; i++) {
        const carve_piece *piece = &pieces->list.items[i];
        if (is_passable(faces, piece) && may_join[piece->leaves[0]] && may_join[piece->leaves[1]]) {
            cook_join_sets(sets, piece->leaves[0], piece->leaves[1]);
        }
    }
    for (uint32_t leaf = 0; leaf < tree->leaves.count && reached != CUBBY_NONE; leaf++) {
        is_reached[leaf] = cook_find_set(sets, leaf) == cook_find_set(sets, reached);
    }
    cook_free(faces->cook, may_join);
    cook_free(faces->cook, sets);
}

static void wall_up(const carve_faces *faces, carve_pieces *pieces, const bool *is_reached)
{
    size_t kept = 0;
    for (size_t i = 0; i < pieces->list.count; i++) {
        carve_piece piece = pieces->list.items[i];
        for (int side = 0; side < 2; side++) {
            if (piece.leaves[side] != CUBBY_NONE && !is_reached[piece.leaves[side]]) {
                piece.leaves[side] = CUBBY_NONE;
                piece.faces[0] = piece.faces[face_seals(faces, piece.faces[1])];
                piece.faces[1] = CUBBY_NONE;
            }
        }
        if (piece.leaves[0] != CUBBY_NONE || piece.leaves[1] != CUBBY_NONE) {
            pieces->list.items[kept++] = piece;
        }
    }
    pieces->list.count = kept;
}

void cook_fill_unreached_air(const carve_faces *faces, carve_tree *tree, carve_pieces *pieces)
{
    bool *is_reached = COOK_NEW(faces->cook, bool, tree->leaves.count);
    if (faces->carving->occupants.count == 0 || !reach_from_occupants(faces, tree, pieces, is_reached)) {
        for (size_t leaf = 0; leaf < tree->leaves.count; leaf++) {
            is_reached[leaf] = tree->leaves.items[leaf].filling.air != CUBBY_NONE && !tree->leaves.items[leaf].is_thin;
        }
    }
    reach_slender_leaves(faces, tree, pieces, is_reached);
    for (size_t leaf = 0; leaf < tree->leaves.count; leaf++) {
        if (!is_reached[leaf]) {
            tree->leaves.items[leaf].filling = (carve_filling){CUBBY_NONE, BLOB_CONTENTS_EMPTY};
        }
    }
    wall_up(faces, pieces, is_reached);
    cook_free(faces->cook, is_reached);
}
