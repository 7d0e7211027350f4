// The search over places and keys. Its nodes are the markers of every level, numbered level by level.
#ifndef CUBBY_COOKER_INSPECT_CHECK_EXPLORE_H
#define CUBBY_COOKER_INSPECT_CHECK_EXPLORE_H

#include "cooker/inspect/check/play.h"

#define EXPLORE_MOST_WORK 400000000U // steps from node to node: a few seconds

typedef struct play_node {
    uint32_t level;
    uint32_t marker;
    uint32_t key;      // that it gives, if that makes a difference anywhere; otherwise CUBBY_NONE
    uint32_t leads_to; // the node in another level, or CUBBY_NONE
} play_node;

typedef struct play_graph {
    cook_context *cook;
    play_game *game;
    play_agent *agents; // by level
    COOK_ARRAY(play_node) nodes;
    uint32_t *first_nodes; // by level
    cook_names keys;       // a set of keys is a flag for each of these
    uint32_t **level_keys; // by level, the place in `keys` of each of its agent's
    const char *doubt;     // the reason for the latest unproved step, or NULL if there has been none
    uint64_t work_left;    // at 0, searches stop where they are
    struct explore_memory *memory;
} play_graph;

typedef struct explore_request {
    uint32_t start;
    const bool *held;     // NULL for none
    const bool *withheld; // keys that are left lying; NULL for none
    bool takes_unproved;  // an unproved step counts as a way
    // Optional: ends the search at the first node for which it holds.
    bool (*is_end)(const void *user, uint32_t node, const bool *held);
    const void *user;
    // Optional: by node, the most keys that it is reached with, or NULL. Entries are only ever raised.
    const bool **keys_at;
    cook_indices *order; // optional, with `keys_at`: nodes are appended as they are first reached
} explore_request;

play_graph cook_make_graph(play_game *game, play_agent *agents);

// Returns the node at which the search ended early, or CUBBY_NONE.
uint32_t cook_explore(play_graph *graph, const explore_request *request);

// A number that two nodes share only if they reach the same with these keys. CUBBY_NONE if the agent has no room there.
uint32_t cook_area_of(play_graph *graph, uint32_t node, const bool *held);

// Whether one node leads to another of its level, with no further key.
bool cook_leads_within_level(play_graph *graph, uint32_t from, uint32_t to, const bool *held);

bool cook_holds_all(const play_graph *graph, const bool *held, const bool *wanted);

// The flags of a set for the keys of one level's agent.
bool *cook_keys_in_level(const play_graph *graph, uint32_t level, const bool *held);

static inline const play_marker *graph_marker(const play_graph *graph, uint32_t node)
{
    return &graph->agents[graph->nodes.items[node].level].markers.items[graph->nodes.items[node].marker];
}

// Reports the one-way steps, among the nodes that are reached in this order, after which the game cannot be won.
// Each of the starts must lead to a goal, if there is one.
void cook_find_softlocks(play_graph *graph, const cook_indices *starts, const cook_indices *order);

#endif
