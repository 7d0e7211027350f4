// Pruned hub labelling (Akiba, Iwata and Yoshida, 2013): corners become hubs one by one, and each labels the corners
// to which no earlier hub gives the way. The order decides the size. So each round samples the paths that are still
// without a hub, and greedily takes the corners that lie on most of them, until half the sample is served.
#include "cooker/base/numbers.h"
#include "cooker/nav/table/tree.h"

#include <string.h>

enum {
    SAMPLE_NODES_PER_CORNER = 16,
};

// A node of a sampled tree, which stands for the path from the root to it.
typedef struct sample_node {
    uint32_t parent;
    uint32_t first_child;
    uint32_t next_sibling;
    uint32_t next_of_corner;
    uint32_t size; // of its subtree: the sampled paths through it that no hub serves yet
    uint16_t corner;
} sample_node;

typedef struct labeller {
    exact_tables *tables;
    exact_grower grower;
    cook_indices waiting; // the corners that are not yet hubs
    bool *is_hub;
    COOK_ARRAY(sample_node) nodes;
    uint32_t *first_nodes; // by corner
    uint32_t *scores;      // by corner: the sum of the sizes of its nodes, as a root aside
    size_t unserved;
    cook_indices stack;
    exact_heap heap;
    cook_random random;
} labeller;

static void make_hub(labeller *state, uint32_t hub)
{
    exact_tables *tables = state->tables;
    cook_grow_exact_tree(&state->grower, hub);
    for (uint32_t place = 0; place < state->grower.tree_size; place++) {
        const exact_node *node = &state->grower.tree[place];
        const exact_label label = {node->distance, (uint16_t)hub, state->grower.tree[node->parent].corner, node->side};
        COOK_PUSH(tables->cook, tables->labels[node->corner], label);
    }
    tables->entries_left -= state->grower.tree_size;
    tables->label_count += state->grower.tree_size;
    state->is_hub[hub] = true;
}

static void sample_tree(labeller *state, uint32_t root)
{
    cook_grow_exact_tree(&state->grower, root);
    const uint32_t base = (uint32_t)state->nodes.count;
    for (uint32_t place = 0; place < state->grower.tree_size; place++) {
        const exact_node *grown = &state->grower.tree[place];
        const uint32_t parent = place > 0 ? base + grown->parent : CUBBY_NONE;
        const sample_node node = {parent, CUBBY_NONE, CUBBY_NONE, state->first_nodes[grown->corner], 1, grown->corner};
        COOK_PUSH(state->tables->cook, state->nodes, node);
        state->first_nodes[grown->corner] = base + place;
    }
    sample_node *nodes = state->nodes.items;
    for (uint32_t index = (uint32_t)state->nodes.count; index-- > base + 1;) {
        sample_node *parent = &nodes[nodes[index].parent];
        parent->size += nodes[index].size;
        nodes[index].next_sibling = parent->first_child;
        parent->first_child = index;
        state->scores[nodes[index].corner] += nodes[index].size;
    }
}

static void take_sample(labeller *state)
{
    const size_t corner_count = state->tables->corners.count;
    memset(state->first_nodes, 0xFF, corner_count * sizeof *state->first_nodes);
    memset(state->scores, 0, corner_count * sizeof *state->scores);
    state->nodes.count = 0;
    uint32_t *waiting = state->waiting.items;
    const size_t wanted = SAMPLE_NODES_PER_CORNER * corner_count;
    for (size_t index = 0; index < state->waiting.count && state->nodes.count < wanted; index++) {
        const size_t pick = index + cook_random_below(&state->random, (uint32_t)(state->waiting.count - index));
        const uint32_t root = waiting[pick];
        waiting[pick] = waiting[index];
        waiting[index] = root;
        sample_tree(state, root);
    }
    state->unserved = state->nodes.count;
}

// Takes the paths through a node out of the sample.
static void serve_node(labeller *state, uint32_t top)
{
    sample_node *nodes = state->nodes.items;
    const uint32_t served = nodes[top].size;
    state->unserved -= served;
    for (uint32_t above = nodes[top].parent; served > 0 && above != CUBBY_NONE; above = nodes[above].parent) {
        nodes[above].size -= served;
        state->scores[nodes[above].corner] -= nodes[above].parent != CUBBY_NONE ? served : 0;
    }
    COOK_PUSH(state->tables->cook, state->stack, top);
    while (state->stack.count > 0) {
        sample_node *node = &nodes[state->stack.items[--state->stack.count]];
        for (uint32_t child = node->first_child; node->size > 0 && child != CUBBY_NONE;
             child = nodes[child].next_sibling) {
            COOK_PUSH(state->tables->cook, state->stack, child);
        }
        state->scores[node->corner] -= node->parent != CUBBY_NONE ? node->size : 0;
        node->size = 0;
    }
}

static void queue_corner(labeller *state, uint32_t corner)
{
    cook_exact_heap_push(state->tables->cook, &state->heap, (cook_keyed){UINT32_MAX - state->scores[corner], corner});
}

static void choose_hubs(labeller *state)
{
    state->heap.count = 0;
    for (size_t index = 0; index < state->waiting.count; index++) {
        queue_corner(state, state->waiting.items[index]);
    }
    // A sample that did not fill up held every path, so there is nothing to learn from another.
    const bool is_complete = state->nodes.count < SAMPLE_NODES_PER_CORNER * state->tables->corners.count;
    while (state->heap.count > 0 && (is_complete || 2 * state->unserved > state->nodes.count)) {
        const cook_keyed best = cook_exact_heap_pop(&state->heap);
        if (best.key != UINT32_MAX - state->scores[best.value]) {
            queue_corner(state, best.value);
            continue;
        }
        make_hub(state, best.value);
        for (uint32_t node = state->first_nodes[best.value]; node != CUBBY_NONE;
             node = state->nodes.items[node].next_of_corner) {
            serve_node(state, node);
        }
        if (!exact_is_within_budget(state->tables)) {
            return;
        }
    }
}

void cook_find_exact_labels(exact_tables *tables)
{
    cook_context *cook = tables->cook;
    const size_t count = tables->corners.count;
    tables->labels = COOK_NEW(cook, exact_labels, count);
    labeller state = {.tables = tables, .grower = cook_new_exact_grower(tables)};
    state.is_hub = COOK_NEW(cook, bool, count);
    state.first_nodes = COOK_NEW(cook, uint32_t, count);
    state.scores = COOK_NEW(cook, uint32_t, count);
    while (exact_is_within_budget(tables)) {
        state.waiting.count = 0;
        for (uint32_t corner = 0; corner < count; corner++) {
            if (!state.is_hub[corner]) {
                COOK_PUSH(cook, state.waiting, corner);
            }
        }
        if (state.waiting.count == 0) {
            break;
        }
        cook_progress(cook, "path tables", 1 - 0.7 * (double)state.waiting.count / (double)count);
        take_sample(&state);
        choose_hubs(&state);
    }
    cook_free(cook, state.nodes.items);
}
