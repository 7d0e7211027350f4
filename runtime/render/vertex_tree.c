// Builds the tree of vertices by Hoare's selection, and searches it along a segment as a ray tracer would.
#include "runtime/render/vertex_tree.h"

enum {
    TREE_LEAF_SIZE = 6,
    WELD_TOLERANCES = 4, // or else two vertices could each lie on the other's edges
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

// Looks for the first vertex that is within the tolerance of a segment. Vertices are in the order of their keys, which
// are their fractions of the segment, and then of their numbers.
typedef struct segment_search {
    const vertex_tree *tree;
    triple start;
    triple along;
    double inverse_square; // of its length, or 0 for a point
    double tolerance;
    double after_key; // no vertex with this key or less counts
    double best_key;
    uint32_t best;
} segment_search;

static double segment_key(const segment_search *search, uint32_t vertex)
{
    const triple offset = triple_subtract(triple_from_floats(search->tree->vertices[vertex].position), search->start);
    return triple_dot(offset, search->along) * search->inverse_square;
}

static void consider_on_segment(segment_search *search, uint32_t vertex)
{
    const double key = segment_key(search, vertex);
    if (key <= search->after_key || key > search->best_key || (key == search->best_key && vertex >= search->best)) {
        return;
    }
    const triple point = triple_from_floats(search->tree->vertices[vertex].position);
    const triple gap = triple_subtract(point, triple_step(search->start, search->along, key));
    if (triple_dot(gap, gap) <= search->tolerance * search->tolerance) {
        search->best = vertex;
        search->best_key = key;
    }
}

static double part_on_axis(triple vector, uint32_t axis)
{
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

// Only the keys from `low` to `high` are near the range's box.
static void search_tree_range(segment_search *search, uint32_t first, uint32_t end, double low, double high)
{
    const vertex_tree *tree = search->tree;
    if (low > smaller_double(high, search->best_key)) {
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
    // The segment leaves the earlier half at one key, and comes near the later half at another, which is less.
    const double reach = speed < 0 ? -2 * search->tolerance : 2 * search->tolerance;
    const double leaves = speed != 0 ? (gap + reach) / speed : gap >= -reach ? DBL_MAX : -DBL_MAX;
    const double enters = speed != 0 ? (gap - reach) / speed : gap <= reach ? -DBL_MAX : DBL_MAX;
    search_tree_range(search, speed < 0 ? middle + 1 : first, speed < 0 ? end : middle, low,
                      smaller_double(high, leaves));
    consider_on_segment(search, tree->order[middle]);
    search_tree_range(search, speed < 0 ? first : middle + 1, speed < 0 ? middle : end, larger_double(low, enters),
                      high);
}

uint32_t cubbyi_find_equal_vertex(const vertex_tree *tree, uint32_t vertex)
{
    const triple point = triple_from_floats(tree->vertices[vertex].position);
    segment_search search = {.tree = tree,
                             .start = point,
                             .tolerance = WELD_TOLERANCES * vertex_tolerance(point),
                             .after_key = -1,
                             .best = vertex};
    search_tree_range(&search, 0, tree->count, 0, 0);
    return search.best;
}

uint32_t cubbyi_find_vertex_on_edge(const vertex_tree *tree, uint32_t from, uint32_t to)
{
    const uint32_t last = from < to ? to : from;
    const triple start = triple_from_floats(tree->vertices[from < to ? from : to].position);
    const triple end = triple_from_floats(tree->vertices[last].position);
    segment_search search = {
        .tree = tree,
        .start = start,
        .along = triple_subtract(end, start),
        .tolerance = larger_double(vertex_tolerance(start), vertex_tolerance(end)),
        .best = last,
    };
    const double square = triple_dot(search.along, search.along);
    search.inverse_square = square > 0 ? 1 / square : 0;
    search.best_key = segment_key(&search, last);
    search_tree_range(&search, 0, tree->count, 0, search.best_key);
    return search.best == last ? BLOB_NONE : search.best;
}
