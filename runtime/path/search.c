// The open list of A*, and the facts that steer it.
#include "runtime/path/search.h"

#include <string.h>

static void search_place_entry(path_search *search, uint32_t slot, path_entry entry)
{
    search->heap[slot] = entry;
    search->nodes[entry.node].slot = slot;
}

static void search_raise_entry(path_search *search, uint32_t slot, path_entry entry)
{
    while (slot > 0 && entry.key <= search->heap[(slot - 1) / 2].key) {
        search_place_entry(search, slot, search->heap[(slot - 1) / 2]);
        slot = (slot - 1) / 2;
    }
    search_place_entry(search, slot, entry);
}

void cubbyi_open_node(path_search *search, const path_node *node, uint32_t rival)
{
    uint32_t index = rival;
    uint32_t sibling = 0;
    uint32_t slot = 0;
    if (rival != CUBBY_NONE) {
        sibling = search->nodes[rival].sibling;
        slot = search->nodes[rival].slot;
    } else if (search->node_count < search->node_capacity) {
        sibling = path_first_node(search, node->cell);
        slot = search->heap_count++;
        index = search->node_count++;
        search->first_nodes[node->cell] = index;
    } else {
        search->overflowed = true;
        return;
    }
    search->nodes[index] = *node;
    search->nodes[index].sibling = sibling;
    search_raise_entry(search, slot, (path_entry){node->key, index});
}

void cubbyi_reopen_node(path_search *search, uint32_t index, float key)
{
    search->nodes[index].key = key;
    search_raise_entry(search, search->heap_count++, (path_entry){key, index});
}

void cubbyi_forget_goal(path_search *search)
{
    search->node_count = 0;
    search->heap_count = 0;
    search->is_aimed = false;
    search->uses_landmarks = false;
    search->skips_dead_ends = false;
}

uint32_t cubbyi_close_node(path_search *search)
{
    if (search->heap_count == 0) {
        return CUBBY_NONE;
    }
    const path_entry *heap = search->heap;
    const uint32_t best = heap[0].node;
    const uint32_t count = --search->heap_count;
    // The hole sinks to a leaf without a branch to mispredict, and the last entry rises from there, seldom far.
    uint32_t slot = 0;
    for (uint32_t child = 1; child < count; child = 2 * slot + 1) {
        child += heap[child + 1].key < heap[child].key;
        if (child == count) {
            break;
        }
        search_place_entry(search, slot, heap[child]);
        slot = child;
    }
    search_raise_entry(search, slot, heap[count]);
    search->nodes[best].slot = CUBBY_NONE;
    return best;
}

float cubbyi_link_cost(const path_search *search, const blob_nav_link *link, float cost)
{
    return search->is_backward ? path_most(link->length, 16 * search->agent->slop + 1e-5F * cost) : link->length;
}

void cubbyi_aim_search(path_search *search, path_place goal)
{
    const cubby_level *level = search->level;
    search->is_aimed = true;
    search->goal = goal;
    search->goal_branch = level_nav_cells(level)[goal.cell].branch;
    search->skips_dead_ends = search->agent->keeps_to_doors && !search->agent->is_ground;
    search->uses_landmarks = search->skips_dead_ends;
    search->teleport_bound = FLT_MAX;
    for (uint32_t i = 0; i < level_link_ends_count(level); i++) {
        const blob_link_end *end = &level_link_ends(level)[i];
        const blob_nav_link *link = &level_nav_links(level)[end->link];
        if (link->length == 0 && cubbyi_link_is_usable(level, search->agent, end, search->is_backward)) {
            const float *exit = link->ends[1 - end->end];
            const cubby_vec3 apart = {exit[0] - goal.point.x, exit[1] - goal.point.y, exit[2] - goal.point.z};
            const float distance = sqrtf(apart.x * apart.x + apart.y * apart.y + apart.z * apart.z);
            search->teleport_bound = path_least(search->teleport_bound, distance);
        }
    }
    for (int i = 0; i < BLOB_LANDMARKS; i++) {
        search->goal_landmarks.distances[i] = INT16_MAX;
    }
    // A link may be the shortest way to the goal's cell, and the doors' rows know nothing of that last stretch.
    search->uses_landmarks &= level_nav_cells(level)[goal.cell].has_links == 0;
}

void cubbyi_reach_goal_by(path_search *search, uint32_t row, float distance)
{
    const int16_t extra = (int16_t)path_clamp(distance / level_navigation(search->level)->landmark_unit, 0, INT16_MAX);
    const blob_landmarks door = level_landmarks(search->level)[row];
    int16_t *goal = search->goal_landmarks.distances;
    for (int i = 0; i < BLOB_LANDMARKS; i++) {
        // Subtracting first keeps it within 16 bits.
        const int16_t limit = (int16_t)(goal[i] - extra);
        goal[i] = (int16_t)((door.distances[i] < limit ? door.distances[i] : limit) + extra);
    }
}

static uint32_t search_node_capacity(const cubby_level *level)
{
    const uint32_t doors = level_navigation_count(level) == 0 ? 0 : level_navigation(level)->door_limit;
    return doors + level_link_ends_count(level) + 256;
}

// A path may need three more points to get across each cell.
static uint32_t search_corridor_capacity(const cubby_level *level)
{
    return 4 * (level_nav_cells_count(level) + 2 * level_link_ends_count(level) + 256);
}

uint64_t cubbyi_space_planner_size(const cubby_level *level)
{
    return (uint64_t)level_nav_cells_count(level) * 3 * sizeof(uint32_t) +
           (uint64_t)search_node_capacity(level) * (sizeof(path_node) + sizeof(path_entry)) +
           (uint64_t)search_corridor_capacity(level) * sizeof(path_bend);
}

void cubbyi_space_planner_init(const cubby_level *level, void *memory)
{
    memset(memory, 0, 2 * sizeof(uint32_t) * level_nav_cells_count(level));
}

cubby_status cubbyi_begin_search(const cubby_level *level, uint32_t dimensions, cubby_planner *planner,
                                 const cubby_path_options *options, path_agent *agent, path_search *search)
{
    const cubby_status status = cubbyi_admit_planner(level, dimensions, planner);
    if (status != CUBBY_OK) {
        return status;
    }
    *search = (path_search){
        .level = level,
        .agent = agent,
        .first_nodes = planner_memory(planner),
        .node_capacity = search_node_capacity(level),
        .corridor_capacity = search_corridor_capacity(level),
    };
    search->flood_marks = search->first_nodes + level_nav_cells_count(level);
    search->flood_cells = search->flood_marks + level_nav_cells_count(level);
    search->nodes = (path_node *)(void *)(search->flood_cells + level_nav_cells_count(level));
    search->heap = (path_entry *)(void *)(search->nodes + search->node_capacity);
    search->corridor = search->heap + search->node_capacity;
    return cubbyi_resolve_agent(level, options, agent);
}

uint64_t cubbyi_space_field_size(const cubby_level *level)
{
    return (level_nav_cells_count(level) + 1ULL) * sizeof(uint32_t) +
           (uint64_t)search_node_capacity(level) * sizeof(path_node);
}

// A field holds the count of its nodes, `first_nodes`, and the nodes.
static void search_use_field(path_search *search, const cubby_field *field)
{
    // Only the search that builds a field writes through these.
    search->first_nodes = (uint32_t *)(uintptr_t)(field + 1) + 1;
    search->nodes = (path_node *)(void *)(search->first_nodes + level_nav_cells_count(search->level));
    search->is_backward = true;
}

cubby_field *cubbyi_begin_field(path_search *search, void *memory, size_t size)
{
    cubby_field *field = cubbyi_make_field(search->level, search->agent, memory, size);
    if (field != NULL) {
        search_use_field(search, field);
        memset(search->first_nodes, 0, sizeof(uint32_t) * level_nav_cells_count(search->level));
    }
    return field;
}

bool cubbyi_open_field(const cubby_field *field, path_search *search, path_search *stored)
{
    if (!field_is_of_level(field, search->level)) {
        return false;
    }
    search->agent = &field->agent;
    *stored = *search;
    search_use_field(stored, field);
    stored->node_count = stored->first_nodes[-1];
    return true;
}
