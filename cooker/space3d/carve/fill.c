// Fills the air that nothing can be in. Outside a sealed level that is most of its faces, which then need no cells.
#include "cooker/base/sets.h"
#include "cooker/space3d/carve/pieces.h"

// In slacks of the box of sky or the first cub, which are the widest.
#define NARROWEST_WAY 2.0
#define OCCUPANT_LIFT 8.0
#define SLENDER 16.0 // a leaf that is thinner may have no way that counts as wide

typedef struct air_filler {
    const carve_faces *faces;
    const carve_tree *tree;
    const carve_pieces *pieces;
    double slack;
    bool has_seals;
    uint32_t *rooms;  // sets of leaves that wide ways join
    bool *is_reached; // for each leaf
} air_filler;

static bool is_passable(const carve_faces *faces, const carve_piece *piece)
{
    return !piece_is_wall(piece) && !face_seals(faces, piece->faces[0]) && !face_seals(faces, piece->faces[1]);
}

static bool is_air(const air_filler *filler, uint32_t leaf)
{
    return filler->tree->leaves.items[leaf].filling.air != CUBBY_NONE;
}

// An occupant often stands exactly on a floor, or hangs on a wall, so the places just beside it count too.
static uint32_t leaf_of_occupant(const air_filler *filler, triple position)
{
    const double lift = OCCUPANT_LIFT * filler->slack;
    const triple lifted = triple_step(position, triple_unit(filler->faces->level->volume.up), lift);
    for (int i = 0; i < 7; i++) {
        const triple point =
            i == 0 ? lifted : triple_add(lifted, axis_vector((i - 1) / 2, i % 2 == 0 ? 2 * lift : -2 * lift));
        const uint32_t leaf = cook_find_leaf(filler->faces, filler->tree, point);
        if (is_air(filler, leaf) && !filler->tree->leaves.items[leaf].is_thin) {
            return leaf;
        }
    }
    return CUBBY_NONE;
}

// Reaches each leaf that an occupant can get to, by ways that are wider than noise. False if none is in air.
static bool reach_from_occupants(air_filler *filler)
{
    const carve_faces *faces = filler->faces;
    for (size_t i = 0; i < filler->pieces->list.count; i++) {
        const carve_piece *piece = &filler->pieces->list.items[i];
        const volume_points points = points_in(&filler->pieces->points, piece->points);
        if (is_passable(faces, piece) && cook_polygon_width(&points) > NARROWEST_WAY * filler->slack) {
            cook_join_sets(filler->rooms, piece->leaves[0], piece->leaves[1]);
        }
    }
    bool has_occupant = false;
    for (size_t i = 0; i < faces->carving->occupants.count; i++) {
        const uint32_t leaf =
            leaf_of_occupant(filler, faces->level->objects.items[faces->carving->occupants.items[i]].position);
        if (leaf != CUBBY_NONE) {
            filler->is_reached[cook_find_set(filler->rooms, leaf)] = true;
            has_occupant = true;
        }
    }
    for (uint32_t leaf = 0; leaf < filler->tree->leaves.count; leaf++) {
        filler->is_reached[leaf] = filler->is_reached[cook_find_set(filler->rooms, leaf)];
    }
    return has_occupant;
}

static bool is_slender(const air_filler *filler, uint32_t index)
{
    const carve_tree *tree = filler->tree;
    const carve_leaf *leaf = &tree->leaves.items[index];
    const volume_points points = points_in(&tree->leaf_vertices, leaf->vertices);
    const bool may_be_filled = filler->has_seals || filler->faces->carving->is_under_sky;
    for (uint32_t i = 0; i < leaf->planes.count && may_be_filled; i++) {
        const volume_plane plane = filler->faces->planes.rounded.items[tree->leaf_planes.items[leaf->planes.first + i]];
        if (cook_height_range(plane, &points).y < SLENDER * filler->slack) {
            return true;
        }
    }
    return leaf->is_thin;
}

// A flag for each leaf that is reached, or is in a room that has only slender leaves.
static bool *find_joinable_leaves(const air_filler *filler)
{
    const size_t count = filler->tree->leaves.count;
    bool *has_bulk = COOK_NEW(filler->faces->cook, bool, count);
    for (uint32_t leaf = 0; leaf < count; leaf++) {
        bool *flag = &has_bulk[cook_find_set(filler->rooms, leaf)];
        *flag = *flag || filler->is_reached[leaf] || !is_slender(filler, leaf);
    }
    bool *may_join = COOK_NEW(filler->faces->cook, bool, count);
    for (uint32_t leaf = 0; leaf < count; leaf++) {
        may_join[leaf] = filler->is_reached[leaf] || !has_bulk[cook_find_set(filler->rooms, leaf)];
    }
    cook_free(filler->faces->cook, has_bulk);
    return may_join;
}

// Slender leaves in the midst of air that is kept must stay air themselves.
static void reach_slender_leaves(air_filler *filler)
{
    const carve_faces *faces = filler->faces;
    const size_t count = filler->tree->leaves.count;
    uint32_t *sets = cook_new_sets(faces->cook, count);
    bool *may_join = find_joinable_leaves(filler);
    uint32_t reached = CUBBY_NONE;
    for (uint32_t leaf = 0; leaf < count; leaf++) {
        if (filler->is_reached[leaf]) {
            reached = reached == CUBBY_NONE ? leaf : reached;
            cook_join_sets(sets, leaf, reached);
        }
    }
    for (size_t i = 0; i < filler->pieces->list.count; i++) {
        const carve_piece *piece = &filler->pieces->list.items[i];
        if (is_passable(faces, piece) && may_join[piece->leaves[0]] && may_join[piece->leaves[1]]) {
            cook_join_sets(sets, piece->leaves[0], piece->leaves[1]);
        }
    }
    for (uint32_t leaf = 0; leaf < count && reached != CUBBY_NONE; leaf++) {
        filler->is_reached[leaf] = cook_find_set(sets, leaf) == cook_find_set(sets, reached);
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
    air_filler filler = {.faces = faces,
                         .tree = tree,
                         .pieces = pieces,
                         .rooms = cook_new_sets(faces->cook, tree->leaves.count),
                         .is_reached = COOK_NEW(faces->cook, bool, tree->leaves.count)};
    for (uint32_t face = 0; face < faces->carving->polygons.count; face++) {
        filler.has_seals = filler.has_seals || face_seals(faces, face);
        filler.slack = face < 6 ? larger_double(filler.slack, faces->items[face].slack) : filler.slack;
    }
    if (faces->carving->occupants.count == 0 || !reach_from_occupants(&filler)) {
        for (uint32_t leaf = 0; leaf < tree->leaves.count; leaf++) {
            filler.is_reached[leaf] = is_air(&filler, leaf) && !(filler.has_seals ? is_slender(&filler, leaf)
                                                                                  : tree->leaves.items[leaf].is_thin);
        }
    }
    reach_slender_leaves(&filler);
    for (size_t leaf = 0; leaf < tree->leaves.count; leaf++) {
        if (!filler.is_reached[leaf]) {
            tree->leaves.items[leaf].filling = (carve_filling){CUBBY_NONE, BLOB_CONTENTS_EMPTY};
        }
    }
    wall_up(faces, pieces, filler.is_reached);
    cook_free(faces->cook, filler.rooms);
    cook_free(faces->cook, filler.is_reached);
}
