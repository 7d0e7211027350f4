// What the general planner shares between two dimensions and three: its scratch, and A* over the doors of cells.
#ifndef CUBBY_RUNTIME_PATH_SEARCH_H
#define CUBBY_RUNTIME_PATH_SEARCH_H

#include "runtime/path/output.h"
#include "runtime/path/planner.h"

typedef enum path_node_kind {
    PATH_NODE_START,
    PATH_NODE_PORTAL,
    PATH_NODE_LINK,
    PATH_NODE_GOAL,
} path_node_kind;

// How a 2D node sees the cell that it enters. The path so far last bent at `root`, and goes straight on to any point
// between the two turns; to reach others it bends at a turn first. Left is the side of positive cross products.
typedef struct path_view {
    cubby_vec2 root;
    cubby_vec2 left_turn;
    cubby_vec2 right_turn;
    cubby_vec2 left; // the part of the portal that it enters by; for a link, the end that it left from
    cubby_vec2 right;
} path_view;

// A 3D point with the cell that holds it.
typedef struct path_place {
    cubby_vec3 point;
    uint32_t cell;
} path_place;

// A way into a cell.
typedef struct path_node {
    float cost; // up to `view.root`, or `place`
    float key;
    uint32_t parent;
    uint32_t sibling; // the next node that enters the same cell
    uint32_t slot;    // in the heap; CUBBY_NONE once it has been expanded
    uint32_t cell;
    uint32_t door; // a portal: 8 times the cell left plus the edge, or the 3D side; a link: its index in `link_ends`
    uint8_t kind;
    uint8_t piece; // which part of the portal
    uint8_t flags;
    uint8_t detour; // 3D: how it gets across the cell before
    union {
        path_view view;
        struct {
            path_place place;
            path_place departure; // of a link
        };
    };
} path_node;

typedef struct path_entry {
    float key;
    uint32_t node;
} path_entry;

// A portal of the corridor that a 2D search found, or a point that the path must visit.
typedef struct path_gate {
    cubby_vec2 left;
    cubby_vec2 right;
    cubby_vec2 pin; // where the path crosses, if that is fixed
    uint32_t cell;  // the one beyond
    uint32_t link;  // the link that leaves from it, or CUBBY_NONE
    float cost;     // of the cell beyond
    uint32_t flags;
} path_gate;

// A point of a 3D path.
typedef struct path_bend {
    path_place place;
    uint32_t side; // the portal that it may slide on, or CUBBY_NONE
    uint32_t link; // the link that leaves from it, or CUBBY_NONE
} path_bend;

// A 2D edge that stops the agent, with the free side on its left.
typedef struct path_wall {
    cubby_vec2 from;
    cubby_vec2 to;
    bool is_platform;
} path_wall;

// `first_nodes` and `flood_marks` are sparse sets: an entry counts only if what it points to points back. So a new
// search clears nothing, and its cost does not follow the size of the level.
typedef struct path_search {
    const cubby_level *level;
    const path_agent *agent;
    path_node *nodes;
    path_entry *heap;
    uint32_t *first_nodes;
    uint32_t *flood_marks;
    uint32_t *flood_cells;
    path_wall *walls;
    void *corridor;      // of path_gate in 2D, and path_bend in 3D
    void *exact_scratch; // NULL without path tables
    uint32_t node_capacity;
    uint32_t wall_capacity;
    uint32_t corridor_capacity;
    uint32_t node_count;
    uint32_t heap_count;
    uint32_t flood_count;
    uint32_t wall_count;
    bool overflowed;
    bool is_backward;   // it runs from the goal, against the direction of travel
    bool is_permissive; // for the cooker: every door is open and every link leads both ways
    bool is_aimed;      // it has a goal, and stops there
    bool uses_landmarks;
    bool skips_dead_ends;
    cubby_vec2 focus; // a point inside the cell that the walls were last gathered around
    path_place goal;
    uint32_t goal_branch;
    float teleport_bound; // no way to the goal by a teleport is shorter
    blob_landmarks goal_landmarks;
} path_search;

uint64_t cubbyi_space_planner_size(const cubby_level *level);
uint64_t cubbyi_space_field_size(const cubby_level *level);
void cubbyi_space_planner_init(const cubby_level *level, void *memory);

// Checks the level, the planner and the options, and readies an empty search.
cubby_status cubbyi_begin_search(const cubby_level *level, uint32_t dimensions, cubby_planner *planner,
                                 const cubby_path_options *options, path_agent *agent, path_search *search);

// Makes a search keep its nodes in a new field. NULL if the memory will not do.
cubby_field *cubbyi_begin_field(path_search *search, void *memory, size_t size);

// Gives `search` the field's agent, and `stored` its nodes, which must only be read.
bool cubbyi_open_field(const cubby_field *field, path_search *search, path_search *stored);

// Gives a search its goal. The caller fills in `goal_landmarks`.
void cubbyi_aim_search(path_search *search, path_place goal);

// Adds a node, or puts it in the place of `rival` if that is not CUBBY_NONE.
void cubbyi_open_node(path_search *search, const path_node *node, uint32_t rival);

// Puts a closed node back in the heap, with a new key.
void cubbyi_reopen_node(path_search *search, uint32_t index, float key);

// Empties a search, and takes its goal away.
void cubbyi_forget_goal(path_search *search);

// Takes the most promising node, or gives CUBBY_NONE.
uint32_t cubbyi_close_node(path_search *search);

// What a link adds to a cost so far. In a field even a teleport adds a little, or going back through it would tie with
// going on.
float cubbyi_link_cost(const path_search *search, const blob_nav_link *link, float cost);

static inline uint32_t path_first_node(const path_search *search, uint32_t cell)
{
    const uint32_t node = search->first_nodes[cell];
    return node < search->node_count && search->nodes[node].cell == cell ? node : CUBBY_NONE;
}

// The node that a new one would compete with, or CUBBY_NONE.
static inline uint32_t path_find_rival(const path_search *search, const path_node *node)
{
    uint32_t index = path_first_node(search, node->cell);
    while (index != CUBBY_NONE) {
        const path_node *other = &search->nodes[index];
        if (other->door == node->door && other->kind == node->kind && other->piece == node->piece) {
            break;
        }
        index = other->sibling;
    }
    return index;
}

static inline bool path_is_closed(const path_search *search, uint32_t node)
{
    return node != CUBBY_NONE && search->nodes[node].slot == CUBBY_NONE;
}

static inline bool path_beats(const path_search *search, float key, uint32_t rival)
{
    return rival == CUBBY_NONE || (!path_is_closed(search, rival) && key < search->nodes[rival].key);
}

// Whether a step leads deeper into a dead end that does not hold the goal.
static inline bool path_is_dead_end(const path_search *search, uint32_t cell, uint32_t next)
{
    const blob_nav_cell *cells = level_nav_cells(search->level);
    return search->skips_dead_ends && cells[next].branch_size < cells[cell].branch_size &&
           search->goal_branch - cells[next].branch >= cells[next].branch_size;
}

// By the triangle inequality, the goal is at least this far from the place that a row of landmarks describes.
static inline float path_landmark_bound(const path_search *search, uint32_t row)
{
    const int16_t *distances = level_landmarks(search->level)[row].distances;
    int16_t bound = 0;
    for (int i = 0; i < BLOB_LANDMARKS; i++) {
        const int16_t ahead = (int16_t)(distances[i] - search->goal_landmarks.distances[i]);
        const int16_t behind = (int16_t)-ahead;
        const int16_t apart = ahead > behind ? ahead : behind;
        bound = apart > bound ? apart : bound;
    }
    return (float)bound * level_navigation(search->level)->landmark_unit;
}

// Lowers the goal's distances to those by way of a row, whose place is `distance` from the goal.
void cubbyi_reach_goal_by(path_search *search, uint32_t row, float distance);

static inline bool path_is_flooded(const path_search *search, uint32_t cell)
{
    const uint32_t mark = search->flood_marks[cell];
    return mark < search->flood_count && search->flood_cells[mark] == cell;
}

static inline void path_flood_to(path_search *search, uint32_t cell)
{
    if (!path_is_flooded(search, cell)) {
        search->flood_marks[cell] = search->flood_count;
        search->flood_cells[search->flood_count++] = cell;
    }
}

#endif
