// A leaf keeps its planes and corners, from which its region can be made again.
#include "cooker/space3d/carve/leaves.h"

static void attach_child(carve_tree *tree, uint32_t parent, uint32_t child)
{
    if (parent == CUBBY_NONE) {
        tree->root = child;
    } else {
        tree->nodes.items[parent / 2].children[parent % 2] = child;
    }
}

void cook_add_node(carve_tree *tree, const region_store *regions, uint32_t parent, exact_polygon cut)
{
    cook_context *cook = regions->planes->cook;
    attach_child(tree, parent, (uint32_t)tree->nodes.count);
    COOK_PUSH(cook, tree->nodes,
              (carve_node){.cut = {cut.plane, (uint32_t)tree->corners.count, cut.count}, .last_cover = CUBBY_NONE});
    for (uint32_t i = cut.first; i < cut.first + cut.count; i++) {
        COOK_PUSH(cook, tree->corners, regions->corners.items[i]);
    }
}

void cook_add_leaf(cook_context *cook, carve_tree *tree, carve_leaf leaf)
{
    attach_child(tree, leaf.parent, CARVE_LEAF + (uint32_t)tree->leaves.count);
    COOK_PUSH(cook, tree->leaves, leaf);
}

static void add_leaf_vertex(cook_context *cook, carve_tree *tree, size_t first, triple point)
{
    for (size_t known = first; known < tree->leaf_vertices.count; known++) {
        if (triple_largest(triple_subtract(tree->leaf_vertices.items[known], point)) == 0) {
            return;
        }
    }
    COOK_PUSH(cook, tree->leaf_vertices, point);
}

void cook_shape_leaf(carve_tree *tree, const region_store *regions, blob_range region, double slack, carve_leaf *leaf)
{
    if (leaf->filling.air == CUBBY_NONE) {
        return;
    }
    cook_context *cook = regions->planes->cook;
    leaf->is_thin = cook_region_is_thin(regions, region, THIN_SLACKS * slack);
    leaf->volume = cook_region_volume(regions, region);
    leaf->planes = (blob_range){(uint32_t)tree->leaf_planes.count, region.count};
    leaf->vertices.first = (uint32_t)tree->leaf_vertices.count;
    for (uint32_t i = region.first; i < region.first + region.count; i++) {
        const region_side *side = &regions->sides.items[i];
        COOK_PUSH(cook, tree->leaf_planes, side->inward);
        for (uint32_t corner = side->polygon.first; corner < side->polygon.first + side->polygon.count; corner++) {
            add_leaf_vertex(cook, tree, leaf->vertices.first, regions->corners.items[corner].position);
        }
    }
    leaf->vertices.count = (uint32_t)tree->leaf_vertices.count - leaf->vertices.first;
}

blob_range cook_region_of_leaf(const carve_tree *tree, region_store *regions, uint32_t leaf)
{
    const blob_range planes = tree->leaves.items[leaf].planes;
    regions->sides.count = 0;
    regions->corners.count = 0;
    blob_range parts[2] = {{0, 0}, cook_whole_region(regions)};
    for (uint32_t i = planes.first; i < planes.first + planes.count; i++) {
        cook_split_region(regions, parts[1], tree->leaf_planes.items[i], CUBBY_NONE, parts);
    }
    return parts[1];
}

exact_polygon cook_split_leaf(const carve_faces *faces, carve_tree *tree, region_store *regions, uint32_t leaf,
                              uint32_t plane, double slack, blob_range *region)
{
    const uint32_t node = (uint32_t)tree->nodes.count;
    if (node >= cook_most_leaves(faces)) {
        cook_refuse_carving(faces, cook_region_middle(regions, *region));
    }
    blob_range parts[2];
    const exact_polygon cut = cook_split_region(regions, *region, plane, node, parts);
    carve_leaf halves[2] = {tree->leaves.items[leaf], tree->leaves.items[leaf]};
    cook_add_node(tree, regions, halves[0].parent, cut);
    for (uint32_t side = 0; side < 2; side++) {
        halves[side].parent = 2 * node + side;
        cook_shape_leaf(tree, regions, parts[side], slack, &halves[side]);
    }
    tree->leaves.items[leaf] = halves[0];
    attach_child(tree, halves[0].parent, CARVE_LEAF + leaf);
    cook_add_leaf(faces->cook, tree, halves[1]);
    *region = parts[0];
    return cut;
}
