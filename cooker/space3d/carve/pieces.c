// Finds which leaves meet, by handing each node's cut down the trees on either side of it.
#include "cooker/space3d/carve/pieces.h"

#include "cooker/base/release.h"

enum {
    PIECES_FOR_EACH_LEAF = 8, // of the most leaves that the level may have
};

// A part of a cut, and how far down it has come on either side.
typedef struct descent {
    exact_polygon polygon;
    uint32_t children[2];
    blob_range covers;
    size_t corner_mark;
} descent;

typedef struct piece_finder {
    cook_context *cook;
    const carve_faces *faces;
    const carve_tree *tree;
    cover_cutter cutter;
    COOK_ARRAY(descent) stack;
    exact_corners corners;
    cook_indices covers;
} piece_finder;

// The leaf, or CUBBY_NONE if it is solid.
static uint32_t air_leaf(const carve_tree *tree, uint32_t child)
{
    return tree->leaves.items[child - CARVE_LEAF].filling.air == CUBBY_NONE ? CUBBY_NONE : child - CARVE_LEAF;
}

static void meet_leaves(piece_finder *finder, const descent *part)
{
    const carve_piece whole = {
        .leaves = {air_leaf(finder->tree, part->children[0]), air_leaf(finder->tree, part->children[1])},
        .plane = part->polygon.plane,
    };
    if (whole.leaves[0] == CUBBY_NONE && whole.leaves[1] == CUBBY_NONE) {
        return;
    }
    cover_cutter *cutter = &finder->cutter;
    cutter->points.count = 0;
    for (uint32_t i = 0; i < part->polygon.count; i++) {
        COOK_PUSH(finder->cook, cutter->points, finder->corners.items[part->polygon.first + i].position);
    }
    cutter->covers.count = 0;
    for (uint32_t i = 0; i < part->covers.count; i++) {
        COOK_PUSH(finder->cook, cutter->covers, finder->covers.items[part->covers.first + i]);
    }
    if (cutter->pieces->list.count > PIECES_FOR_EACH_LEAF * cook_most_leaves(finder->faces)) {
        cook_refuse_carving(finder->faces, cutter->points.items[0]);
    }
    cook_cut_by_covers(cutter, whole);
}

// The plane that stands upright on a cut, along the line where another meets it. Heights over the other itself would
// not do: if it is nearly parallel, a cover that is a slack off the cut may seem to be on the wrong side all over.
static volume_plane upright_plane(volume_plane cut, volume_plane other)
{
    const double lean = triple_dot(other.normal, cut.normal);
    const triple across = triple_step(other.normal, cut.normal, -lean);
    const double length = larger_double(triple_length(across), DBL_MIN);
    return (volume_plane){triple_divide(across, length), (other.offset - lean * cut.offset) / length};
}

// Appends those of some covers that reach in front of a plane.
static blob_range covers_in_front(piece_finder *finder, blob_range covers, volume_plane plane)
{
    const uint32_t first = (uint32_t)finder->covers.count;
    for (uint32_t i = covers.first; i < covers.first + covers.count; i++) {
        const uint32_t index = finder->covers.items[i];
        const carve_cover *cover = &finder->tree->covers.items[index];
        const volume_points points = points_in(&finder->tree->cover_points, cover->points);
        const cook_vec2 heights = cook_height_range(plane, &points);
        const double slack = finder->faces->items[cover->face].slack;
        if (heights.y > slack || heights.x >= -slack) {
            COOK_PUSH(finder->cook, finder->covers, index);
        }
    }
    return (blob_range){first, (uint32_t)finder->covers.count - first};
}

static void descend(piece_finder *finder, descent part)
{
    finder->corners.count = part.corner_mark;
    finder->covers.count = (size_t)part.covers.first + part.covers.count;
    while (part.children[0] < CARVE_LEAF || part.children[1] < CARVE_LEAF) {
        const int side = part.children[0] >= CARVE_LEAF;
        const carve_node *node = &finder->tree->nodes.items[part.children[side]];
        exact_polygon halves[2];
        cook_split_exactly(&finder->faces->planes, &finder->corners, part.polygon, node->cut.plane, halves);
        const int onward = halves[1].count > 0;
        if (halves[0].count > 0 && onward == 1) {
            const volume_plane *planes = finder->faces->planes.rounded.items;
            const volume_plane divider = upright_plane(planes[part.polygon.plane], planes[node->cut.plane]);
            descent behind = part;
            behind.polygon = halves[0];
            behind.children[side] = node->children[0];
            behind.covers = covers_in_front(finder, part.covers, volume_flip_plane(divider));
            behind.corner_mark = finder->corners.count;
            COOK_PUSH(finder->cook, finder->stack, behind);
            part.covers = covers_in_front(finder, part.covers, divider);
        }
        part.polygon = halves[onward];
        part.children[side] = node->children[onward];
    }
    meet_leaves(finder, &part);
}

static void hand_down_cut(piece_finder *finder, const carve_node *node)
{
    const carve_tree *tree = finder->tree;
    finder->corners.count = 0;
    for (uint32_t i = 0; i < node->cut.count; i++) {
        COOK_PUSH(finder->cook, finder->corners, tree->corners.items[node->cut.first + i]);
    }
    finder->covers.count = 0;
    for (uint32_t i = node->last_cover; i != CUBBY_NONE; i = tree->covers.items[i].earlier) {
        const volume_points points = points_in(&tree->cover_points, tree->covers.items[i].points);
        if (cook_cover_has_width(finder->faces, tree->covers.items[i].face, &points, node->cut.plane)) {
            COOK_PUSH(finder->cook, finder->covers, i);
        }
    }
    descend(finder, (descent){.polygon = {node->cut.plane, 0, node->cut.count},
                              .children = {node->children[0], node->children[1]},
                              .covers = {0, (uint32_t)finder->covers.count},
                              .corner_mark = finder->corners.count});
    while (finder->stack.count > 0) {
        descend(finder, finder->stack.items[--finder->stack.count]);
    }
}

carve_pieces cook_find_pieces(carve_faces *faces, carve_tree *tree)
{
    cook_context *cook = faces->cook;
    carve_pieces pieces = {0};
    piece_finder finder = {
        .cook = cook, .faces = faces, .tree = tree, .cutter = {.faces = faces, .tree = tree, .pieces = &pieces}};
    for (uint32_t face = 0; face < faces->carving->polygons.count; face++) {
        finder.cutter.has_thin_walls |= face_is_barrier(faces, face);
    }
    for (size_t node = 0; node < tree->nodes.count; node++) {
        if (node % 4096 == 0) {
            cook_progress(cook, "portals", (double)node / (double)tree->nodes.count);
        }
        hand_down_cut(&finder, &tree->nodes.items[node]);
    }
    COOK_FREE_ALL(cook, finder.stack.items, finder.corners.items, finder.covers.items, finder.cutter.tasks.items,
                  finder.cutter.covers.items, finder.cutter.points.items, finder.cutter.clipped[0].items,
                  finder.cutter.clipped[1].items);
    return pieces;
}
