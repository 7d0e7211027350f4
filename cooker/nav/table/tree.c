#include "cooker/nav/table/tree.h"

#include <string.h>

void cook_exact_heap_push(cook_context *cook, exact_heap *heap, cook_keyed item)
{
    COOK_PUSH(cook, *heap, item);
    size_t place = heap->count - 1;
    for (; place > 0 && heap->items[(place - 1) / 2].key > item.key; place = (place - 1) / 2) {
        heap->items[place] = heap->items[(place - 1) / 2];
    }
    heap->items[place] = item;
}

cook_keyed cook_exact_heap_pop(exact_heap *heap)
{
    const cook_keyed least = heap->items[0];
    const cook_keyed item = heap->items[--heap->count];
    size_t place = 0;
    for (size_t child = 1; child < heap->count; child = 2 * place + 1) {
        child += child + 1 < heap->count && heap->items[child + 1].key < heap->items[child].key;
        if (heap->items[child].key >= item.key) {
            break;
        }
        heap->items[place] = heap->items[child];
        place = child;
    }
    heap->items[place] = item;
    return least;
}

exact_grower cook_new_exact_grower(exact_tables *tables)
{
    const size_t count = tables->corners.count;
    exact_grower grower = {.tables = tables, .tree = COOK_NEW(tables->cook, exact_node, count)};
    grower.offers = COOK_NEW(tables->cook, exact_node, count);
    grower.root_distances = COOK_NEW(tables->cook, double, count);
    for (size_t corner = 0; corner < count; corner++) {
        grower.offers[corner].distance = INFINITY;
        grower.root_distances[corner] = INFINITY;
    }
    return grower;
}

// Doubles that are not negative are in the order of their bits.
static uint64_t distance_key(double distance)
{
    uint64_t key = 0;
    memcpy(&key, &distance, sizeof key);
    return key;
}

static void offer_node(exact_grower *grower, exact_node node)
{
    exact_tables *tables = grower->tables;
    if (grower->offers[node.corner].distance == INFINITY) {
        COOK_PUSH(tables->cook, grower->touched, node.corner);
    }
    node.side = tables->corners.items[node.corner].is_tip ? EXACT_BOTH_SIDES : node.side;
    grower->offers[node.corner] = node;
    cook_exact_heap_push(tables->cook, &grower->heap, (cook_keyed){distance_key(node.distance), node.corner});
}

static bool is_covered(const exact_grower *grower, const exact_node *node)
{
    // Equal paths sum their legs in different orders, so their lengths differ in the last bits.
    const double enough = node->distance * (1 + 1e-12);
    const exact_labels *labels = &grower->tables->labels[node->corner];
    for (size_t index = labels->count; index-- > 0;) {
        if (grower->root_distances[labels->items[index].hub] + labels->items[index].distance <= enough) {
            return true;
        }
    }
    return false;
}

// Goes on only by the edges that keep the path taut, since no other path is a shortest one.
static void expand_node(exact_grower *grower, uint16_t place)
{
    exact_tables *tables = grower->tables;
    const exact_node node = grower->tree[place];
    const uint32_t *bounds = tables->corners.items[node.corner].edge_bounds;
    const blob_path_point *points = tables->points.items;
    const blob_path_point previous = points[grower->tree[node.parent].corner];
    const uint32_t first = bounds[node.side == 0];
    const uint32_t end = bounds[node.side == 1 ? 1 : 2];
    const int64_t turn = node.side == EXACT_BOTH_SIDES ? 0 : 1 - 2 * node.side;
    for (uint32_t index = first; index < end; index++) {
        const exact_edge *edge = &tables->edges.items[index];
        const double distance = node.distance + edge->length;
        if (distance < grower->offers[edge->target].distance &&
            turn * exact_cross(points[node.corner], previous, points[edge->target]) <= 0) {
            offer_node(grower, (exact_node){distance, edge->target, place, edge->target_side});
        }
    }
    tables->tests_left -= (int64_t)(end - first + tables->labels[node.corner].count) / 8 + 1;
}

void cook_grow_exact_tree(exact_grower *grower, uint32_t root)
{
    const exact_labels *labels = &grower->tables->labels[root];
    for (size_t index = 0; index < labels->count; index++) {
        grower->root_distances[labels->items[index].hub] = labels->items[index].distance;
    }
    grower->tree_size = 0;
    offer_node(grower, (exact_node){0, (uint16_t)root, 0, EXACT_BOTH_SIDES});
    while (grower->heap.count > 0) {
        const cook_keyed next = cook_exact_heap_pop(&grower->heap);
        const exact_node *node = &grower->offers[next.value];
        if (next.key == distance_key(node->distance) && !is_covered(grower, node)) {
            grower->tree[grower->tree_size++] = *node;
            expand_node(grower, (uint16_t)(grower->tree_size - 1));
        }
    }
    while (grower->touched.count > 0) {
        grower->offers[grower->touched.items[--grower->touched.count]].distance = INFINITY;
    }
    for (size_t index = 0; index < labels->count; index++) {
        grower->root_distances[labels->items[index].hub] = INFINITY;
    }
}
