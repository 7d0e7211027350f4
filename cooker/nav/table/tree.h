// Trees of the shortest paths that the labels made so far do not yet give.
#ifndef CUBBY_COOKER_NAV_TABLE_TREE_H
#define CUBBY_COOKER_NAV_TABLE_TREE_H

#include "cooker/nav/table/tables.h"

// A binary heap that gives the least key first.
typedef COOK_ARRAY(cook_keyed) exact_heap;
void cook_exact_heap_push(cook_context *cook, exact_heap *heap, cook_keyed item);
cook_keyed cook_exact_heap_pop(exact_heap *heap);

typedef struct exact_node {
    double distance;
    uint16_t corner;
    uint16_t parent; // its place in the tree
    uint8_t side;    // by which the path to the root leaves, or EXACT_BOTH_SIDES
} exact_node;

typedef struct exact_grower {
    exact_tables *tables;
    exact_node *tree; // the latest, root first, and parents before their children
    uint32_t tree_size;
    exact_node *offers;     // by corner: the best way to it so far
    double *root_distances; // by hub
    cook_indices touched;
    exact_heap heap;
} exact_grower;

exact_grower cook_new_exact_grower(exact_tables *tables);
void cook_grow_exact_tree(exact_grower *grower, uint32_t root);

#endif
