// Grows a tree by nodes and leaves, and cuts a leaf further once the tree is built.
#ifndef CUBBY_COOKER_SPACE3D_CARVE_LEAVES_H
#define CUBBY_COOKER_SPACE3D_CARVE_LEAVES_H

#include "cooker/space3d/carve/regions.h"
#include "cooker/space3d/carve/tree.h"

#define SURELY_APART 0x1p-40 // of the reach; far more than the doubles of corners are out by

enum {
    THIN_SLACKS = 4,
};

// Hangs a node or a leaf under `parent`, which is twice a node plus a side, or CUBBY_NONE for the root. A node's cut
// has its corners in `regions`.
void cook_add_node(carve_tree *tree, const region_store *regions, uint32_t parent, exact_polygon cut);
void cook_add_leaf(cook_context *cook, carve_tree *tree, carve_leaf leaf);

// Sets what a leaf knows of its region, if it is air.
void cook_shape_leaf(carve_tree *tree, const region_store *regions, blob_range region, double slack, carve_leaf *leaf);

// Empties a store, and makes the region of a leaf of air again in it.
blob_range cook_region_of_leaf(const carve_tree *tree, region_store *regions, uint32_t leaf);

// Cuts a leaf by a plane that passes through its inside, and returns the cut. The leaf and its `region` become the part
// behind, and the part in front is the tree's last leaf. Ends the job if there are too many.
exact_polygon cook_split_leaf(const carve_faces *faces, carve_tree *tree, region_store *regions, uint32_t leaf,
                              uint32_t plane, double slack, blob_range *region);

#endif
