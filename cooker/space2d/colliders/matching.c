// A maximum matching, by searching breadth first from all the unmatched left vertices at once. By König's theorem, the
// left vertices that the last search reaches and the right ones that it does not are a maximum independent set.
#include "cooker/space2d/colliders/colliders.h"

typedef struct left_vertex {
    uint32_t partner;
    uint32_t root; // the unmatched vertex that the search came from
} left_vertex;

typedef struct right_vertex {
    uint32_t partner;
    uint32_t parent;
    uint32_t search; // the last that reached it
} right_vertex;

typedef struct matcher {
    const bipartite_graph *graph;
    left_vertex *left;
    right_vertex *right;
    uint32_t *queue; // starts with the unmatched left vertices
    uint32_t unmatched_count;
    uint32_t search;
} matcher;

static void augment(matcher *state, uint32_t right)
{
    while (right != CUBBY_NONE) {
        const uint32_t left = state->right[right].parent;
        const uint32_t displaced = state->left[left].partner;
        state->left[left].partner = right;
        state->right[right].partner = left;
        right = displaced;
    }
}

// Returns whether the matching grew.
static bool search_for_paths(matcher *state)
{
    const uint32_t *starts = state->graph->starts.items;
    uint32_t length = state->unmatched_count;
    state->search++;
    for (uint32_t head = 0; head < length; head++) {
        const uint32_t left = state->queue[head];
        const uint32_t root = state->left[left].root;
        for (uint32_t arc = starts[left]; arc < starts[left + 1] && state->left[root].partner == CUBBY_NONE; arc++) {
            right_vertex *right = &state->right[state->graph->neighbours.items[arc]];
            if (right->search == state->search) {
                continue;
            }
            right->search = state->search;
            right->parent = left;
            if (right->partner == CUBBY_NONE) {
                augment(state, state->graph->neighbours.items[arc]);
            } else {
                state->left[right->partner].root = root;
                state->queue[length++] = right->partner;
            }
        }
    }
    const uint32_t count_before = state->unmatched_count;
    state->unmatched_count = 0;
    for (uint32_t index = 0; index < count_before; index++) {
        if (state->left[state->queue[index]].partner == CUBBY_NONE) {
            state->queue[state->unmatched_count++] = state->queue[index];
        }
    }
    return state->unmatched_count < count_before;
}

// Done for the vertices with the least choice first, this leaves little to search for even among the crowded chords of
// a painted disc.
static void match_greedily(matcher *state, uint32_t left)
{
    const bipartite_graph *graph = state->graph;
    state->left[left] = (left_vertex){CUBBY_NONE, left};
    for (uint32_t arc = graph->starts.items[left]; arc < graph->starts.items[left + 1]; arc++) {
        const uint32_t right = graph->neighbours.items[arc];
        if (state->right[right].partner == CUBBY_NONE) {
            state->right[right].partner = left;
            state->left[left].partner = right;
            return;
        }
    }
    state->queue[state->unmatched_count++] = left;
}

bool *cook_find_independent_set(cook_context *cook, const bipartite_graph *graph)
{
    const uint32_t left_count = (uint32_t)graph->starts.count - 1;
    matcher state = {.graph = graph,
                     .left = COOK_NEW(cook, left_vertex, left_count),
                     .right = COOK_NEW(cook, right_vertex, graph->right_count),
                     .queue = COOK_NEW(cook, uint32_t, left_count)};
    for (uint32_t right = 0; right < graph->right_count; right++) {
        state.right[right].partner = CUBBY_NONE;
    }
    cook_keyed *by_degree = COOK_NEW(cook, cook_keyed, left_count);
    for (uint32_t left = 0; left < left_count; left++) {
        by_degree[left] = (cook_keyed){graph->starts.items[left + 1] - graph->starts.items[left], left};
    }
    cook_sort_keyed(cook, by_degree, left_count);
    for (uint32_t index = 0; index < left_count; index++) {
        match_greedily(&state, by_degree[index].value);
    }
    cook_free(cook, by_degree);
    while (search_for_paths(&state)) {
    }
    bool *is_chosen = COOK_NEW(cook, bool, graph->right_count);
    for (uint32_t right = 0; right < graph->right_count; right++) {
        is_chosen[right] = state.right[right].search != state.search;
    }
    cook_free(cook, state.left);
    cook_free(cook, state.right);
    cook_free(cook, state.queue);
    return is_chosen;
}
