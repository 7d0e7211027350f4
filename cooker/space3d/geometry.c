// Measures and clips polygons, finds a point inside a set of planes, and builds the tree of boxes.
#include "cooker/space3d/geometry.h"

volume_box cook_bound_points(const volume_points *points)
{
    volume_box box = volume_empty_box();
    for (size_t i = 0; i < points->count; i++) {
        box = volume_cover_point(box, points->items[i]);
    }
    return box;
}

triple cook_mean_point(const volume_points *points)
{
    triple sum = {0, 0, 0};
    for (size_t i = 0; i < points->count; i++) {
        sum = triple_add(sum, points->items[i]);
    }
    return points->count == 0 ? sum : triple_scale(sum, 1 / (double)points->count);
}

cook_vec2 cook_height_range(volume_plane plane, const volume_points *points)
{
    cook_vec2 range = {1e30, -1e30};
    for (size_t i = 0; i < points->count; i++) {
        const double height = volume_height(plane, points->items[i]);
        range = (cook_vec2){smaller_double(range.x, height), larger_double(range.y, height)};
    }
    return range;
}

triple cook_polygon_cross(const volume_points *polygon)
{
    triple sum = {0, 0, 0};
    for (size_t i = 2; i < polygon->count; i++) {
        sum = triple_add(sum, volume_triangle_cross(polygon->items[0], polygon->items[i - 1], polygon->items[i]));
    }
    return sum;
}

double cook_polygon_width(const volume_points *polygon)
{
    double perimeter = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        perimeter += triple_distance(polygon->items[i], polygon->items[(i + 1) % polygon->count]);
    }
    return perimeter > 0 ? triple_length(cook_polygon_cross(polygon)) / perimeter : 0;
}

void cook_clip_polygon3(cook_context *cook, const volume_points *polygon, volume_plane plane, double slack,
                        volume_points *kept)
{
    kept->count = 0;
    if (cook_height_range(plane, polygon).y <= slack) {
        return;
    }
    for (size_t i = 0; i < polygon->count; i++) {
        const triple from = polygon->items[i];
        const triple to = polygon->items[(i + 1) % polygon->count];
        const double start = volume_height(plane, from);
        const double end = volume_height(plane, to);
        if (start >= -slack) {
            COOK_PUSH(cook, *kept, from);
        }
        if ((start > slack && end < -slack) || (start < -slack && end > slack)) {
            COOK_PUSH(cook, *kept, triple_between(from, to, start / (start - end)));
        }
    }
}

static const volume_plane *lowest_plane(const volume_planes *planes, triple point)
{
    const volume_plane *lowest = &planes->items[0];
    double least = volume_height(*lowest, point);
    for (size_t i = 1; i < planes->count; i++) {
        const double height = volume_height(planes->items[i], point);
        if (height < least) {
            least = height;
            lowest = &planes->items[i];
        }
    }
    return lowest;
}

// Steps away from the nearest plane, less far each time, and keeps the best point met.
double cook_find_kernel_point(const volume_planes *planes, double size, triple *point)
{
    if (planes->count == 0) {
        return 0;
    }
    double best = volume_height(*lowest_plane(planes, *point), *point);
    if (best > size / 1000) {
        return best;
    }
    triple trial = *point;
    double step = size / 16;
    for (int round = 0; round < 300; round++) {
        const volume_plane *lowest = lowest_plane(planes, trial);
        const double height = volume_height(*lowest, trial);
        if (height > best + size * 1e-9) {
            best = height;
            *point = trial;
        }
        trial = triple_add(trial, triple_scale(lowest->normal, step));
        step *= 0.97;
    }
    return best;
}

static uint64_t curve_key(triple point, volume_box bounds)
{
    const triple offset = triple_subtract(point, bounds.minimum);
    const double scale = 0x1p20 / (volume_box_diagonal(bounds) + 1e-30);
    const double columns[3] = {offset.x * scale, offset.y * scale, offset.z * scale};
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint64_t bits = (uint64_t)larger_double(0, smaller_double(columns[axis], 0x1p20));
        bits = (bits | bits << 32) & 0x1f00000000ffffULL;
        bits = (bits | bits << 16) & 0x1f0000ff0000ffULL;
        bits = (bits | bits << 8) & 0x100f00f00f00f00fULL;
        bits = (bits | bits << 4) & 0x10c30c30c30c30c3ULL;
        bits = (bits | bits << 2) & 0x1249249249249249ULL;
        key |= bits << axis;
    }
    return key;
}

volume_tree cook_build_box_tree(cook_context *cook, const volume_box *boxes, size_t count)
{
    volume_tree tree = {.leaves = COOK_NEW(cook, cook_keyed, count), .first_leaf = 1};
    volume_box bounds = volume_empty_box();
    for (size_t i = 0; i < count; i++) {
        bounds = volume_join_boxes(bounds, boxes[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        tree.leaves[i] = (cook_keyed){curve_key(triple_between(boxes[i].minimum, boxes[i].maximum, 0.5), bounds), i};
    }
    cook_sort_keyed(cook, tree.leaves, count);
    while (tree.first_leaf < count) {
        tree.first_leaf *= 2;
    }
    tree.nodes = COOK_NEW(cook, volume_box, 2 * tree.first_leaf);
    for (size_t i = 0; i < tree.first_leaf; i++) {
        tree.nodes[tree.first_leaf + i] = i < count ? boxes[tree.leaves[i].value] : volume_empty_box();
    }
    for (size_t node = tree.first_leaf - 1; node > 0; node--) {
        tree.nodes[node] = volume_join_boxes(tree.nodes[2 * node], tree.nodes[2 * node + 1]);
    }
    return tree;
}

void cook_free_box_tree(cook_context *cook, volume_tree *tree)
{
    cook_free(cook, tree->leaves);
    cook_free(cook, tree->nodes);
}

void cook_search_box_tree(const volume_tree *tree, const volume_box *box, volume_visitor *visit, void *user)
{
    size_t node = 1;
    while (node != 0) {
        if (volume_boxes_meet(&tree->nodes[node], box)) {
            if (node < tree->first_leaf) {
                node *= 2;
                continue;
            }
            if (!visit(user, tree->leaves[node - tree->first_leaf].value)) {
                return;
            }
        }
        while (node % 2 == 1) {
            node /= 2;
        }
        node += node != 0;
    }
}
