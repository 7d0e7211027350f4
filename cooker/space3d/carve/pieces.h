// The surfaces of a tree's leaves, in convex pieces that each have one thing on either side and one face on them.
#ifndef CUBBY_COOKER_SPACE3D_CARVE_PIECES_H
#define CUBBY_COOKER_SPACE3D_CARVE_PIECES_H

#include "cooker/space3d/carve/tree.h"

typedef struct carve_piece {
    uint32_t leaves[2]; // behind it and in front; CUBBY_NONE for what is solid
    uint32_t plane;
    blob_range points; // anticlockwise about the plane's normal
    // The face that it shows, and a second where a gate and a thin wall are in one place. CUBBY_NONE if it is open.
    uint32_t faces[2];
} carve_piece;

typedef struct carve_pieces {
    COOK_ARRAY(carve_piece) list;
    volume_points points;
} carve_pieces;

// All the pieces that have air on at least one side. It may add to the tree's covers.
carve_pieces cook_find_pieces(carve_faces *faces, carve_tree *tree);

// Turns rock to air where it is no thicker than noise and has air on both sides. If it returns true, it has done so,
// and the pieces must be found again.
bool cook_open_films(carve_faces *faces, carve_tree *tree, const carve_pieces *pieces);

// Fills the air that lies deep in a solid.
void cook_plug_cracks(carve_faces *faces, carve_tree *tree);

// Walls up pieces and cuts leaves, until no way through open pieces leads through a sheet.
void cook_close_seams(carve_faces *faces, carve_tree *tree, carve_pieces *pieces);

// A cover with no width to speak of, as seen along a plane's normal, has no edges that can be trusted.
bool cook_cover_has_width(const carve_faces *faces, uint32_t face, const volume_points *points, uint32_t plane);

// Cuts polygons along the edges of the faces that lie on them.
typedef struct cover_task {
    blob_range points;
    blob_range covers;
    uint32_t faces[2];
    bool has_searched; // for faces that graze it
} cover_task;

typedef struct cover_cutter {
    carve_faces *faces;
    carve_tree *tree;
    carve_pieces *pieces;
    bool has_thin_walls;
    size_t work;
    // Scratch.
    carve_piece whole;
    COOK_ARRAY(cover_task) tasks;
    cook_indices covers;
    volume_points points;
    volume_points clipped[2];
} cover_cutter;

// Appends the pieces of the polygon in the cutter's `points`, which lies between the leaves of `whole`. Its `covers`
// are the tree's that may overlap it.
void cook_cut_by_covers(cover_cutter *cutter, carve_piece whole);

// Turns air that nothing can be in to solid, and drops the pieces within it: slivers inside rock, and under the sky all
// that no occupant is connected to.
void cook_fill_unreached_air(const carve_faces *faces, carve_tree *tree, carve_pieces *pieces);

// Joins leaves of one filling whose union is convex, and those of a cub that `is_whole`. Gives the sets of leaves.
uint32_t *cook_merge_leaves(const carve_faces *faces, const carve_tree *tree, const carve_pieces *pieces,
                            const bool *is_whole);

static inline bool piece_is_wall(const carve_piece *piece)
{
    return piece->leaves[0] == CUBBY_NONE || piece->leaves[1] == CUBBY_NONE;
}

#endif
