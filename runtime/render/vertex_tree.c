// Builds the tree of vertices by Hoare's selection, and searches it along a segment as a ray tracer would.
#include "runtime/render/vertex_tree.h"

enum {
    TREE_LEAF_SIZE = 6,
};

static float tree_key(const vertex_tree *tree, uint32_t place, uint32_t axis)
{
    return tree->vertices[tree->order[place]].position[axis];
}

static uint8_t widest_tree_axis(const vertex_tree *tree, uint32_t first, uint32_t end)
{
    uint8_t widest = 0;
    double most = 0;
    for (uint8_t axis = 0; axis < 3; axis++) {
        double low = DBL_MAX;
        double high = -DBL_MAX;
        for (uint32_t place = first; place < end; place++) {
            low = smaller_double(low, tree_key(tree, place, axis));
            high = larger_double(high, tree_key(tree, place, axis));
        }
        widest = high - low > most ? axis : widest;
        most = larger_double(high - low, most);
    }
    return widest;
}

// Leaves no higher key before `middle`, and no lower one after it.
static void select_in_tree(const vertex_tree *tree, uint32_t first, uint32_t last, uint32_t middle, uint32_t axis)
{
    while (first < last) {
        const float pivot = tree_key(tree, first + (first + last) * 0x9E3779B1U % (last - first), axis);
        uint32_t low = first;
        uint32_t high = last;
        for (;; low++, high--) {
            while (tree_key(tree, low, axis) < pivot) {
                low++;
            }
            while (tree_key(tree, high, axis) > pivot) {
                high--;
            }
            if (low >= high) {
                break;
            }
            const uint32_t swapped = tree->order[low];
            tree->order[low] = tree->order[high];
            tree->order[high] = swapped;
        }
        first = middle > high ? high + 1 : first;
        last = middle > high ? last : high;
    }
}

static void build_tree_range(const vertex_tree *tree, uint32_t first, uint32_t end)
{
    while (end - first > TREE_LEAF_SIZE) {
        const uint32_t middle = first + (end - first) / 2;
        tree->axes[middle] = widest_tree_axis(tree, first, end);
        select_in_tree(tree, first, end - 1, middle, tree->axes[middle]);
        build_tree_range(tree, first, middle);
        first = middle + 1;
    }
}

void cubbyi_build_vertex_tree(const vertex_tree *tree)
{
    build_tree_range(tree, 0, tree->count);
}

// Looks for the vertex that is nearest to a segment; or, if that is a point, for the lowest that is near it.
typedef struct segment_search {
    const vertex_tree *tree;
    triple start;
    triple along;
    double square; // of its length
    double tolerance;
    double best_gap;   // squared
    double best_reach; // the longer of the two edges that the vertex would make, squared
    uint32_t best;
} segment_search;

// A vertex is on an edge only if it parts it into two shorter ones, so cutting ends. Of those that are equally near,
// the middle one keeps the cuts shallow.
static void consider_on_segment(segment_search *search, uint32_t vertex)
{
    const triple offset = triple_subtract(triple_from_floats(search->tree->vertices[vertex].position), search->start);
    if (search->square == 0) {
        search->best = vertex < search->best && triple_dot(offset, offset) <= search->best_gap ? vertex : search->best;
        return;
    }
    const triple rest = triple_subtract(search->along, offset);
    const triple cross = triple_cross(offset, search->along);
    const double gap = triple_dot(cross, cross) / search->square;
    const double reach = larger_double(triple_dot(offset, offset), triple_dot(rest, rest));
    if (reach < search->square && (gap < search->best_gap || (gap == search->best_gap && reach < search->best_reach))) {
        search->best = vertex;
        search->best_gap = gap;
        search->best_reach = reach;
    }
}

static double part_on_axis(triple vector, uint32_t axis)
{
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

// Only the fractions of the segment from `low` to `high` are near the range's box.
static void search_tree_range(segment_search *search, uint32_t first, uint32_t end, double low, double high)
{
    const vertex_tree *tree = search->tree;
    if (low > high) {
        return;
    }
    if (end - first <= TREE_LEAF_SIZE) {
        for (uint32_t place = first; place < end; place++) {
            consider_on_segment(search, tree->order[place]);
        }
        return;
    }
    const uint32_t middle = first + (end - first) / 2;
    const uint32_t axis = tree->axes[middle];
    const double speed = part_on_axis(search->along, axis);
    const double gap = tree_key(tree, middle, axis) - part_on_axis(search->start, axis);
    // The segment leaves the earlier half at one fraction, and comes near the later half at another, which is less.
    const double reach = speed < 0 ? -2 * search->tolerance : 2 * search->tolerance;
    const double leaves = speed != 0 ? (gap + reach) / speed : gap >= -reach ? DBL_MAX : -DBL_MAX;
    const double enters = speed != 0 ? (gap - reach) / speed : gap <= reach ? -DBL_MAX : DBL_MAX;
    search_tree_range(search, speed < 0 ? middle + 1 : first, speed < 0 ? end : middle, low,
                      smaller_double(high, leaves));
    consider_on_segment(search, tree->order[middle]);
    search_tree_range(search, speed < 0 ? first : middle + 1, speed < 0 ? middle : end, larger_double(low, enters),
                      high);
}

uint32_t cubbyi_find_vertex_near(const vertex_tree *tree, uint32_t from, uint32_t to, double tolerance)
{
    const triple start = triple_from_floats(tree->vertices[from < to ? from : to].position);
    const triple end = triple_from_floats(tree->vertices[from < to ? to : from].position);
    const triple along = triple_subtract(end, start);
    segment_search search = {tree,    start,    along, triple_dot(along, along), tolerance, tolerance * tolerance,
                             DBL_MAX, BLOB_NONE};
    search_tree_range(&search, 0, tree->count, 0, 1);
    return search.best;
}
