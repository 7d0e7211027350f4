// The open list of A*, and the facts that steer it.
#include "runtime/path/search.h"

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

blob_range cubbyi_find_link_ends(const cubby_level *level, uint32_t cell)
{
    const blob_link_end *ends = level_link_ends(level);
    blob_range range = {0, 0};
    for (uint32_t count = level_link_ends_count(level); count > 0; count /= 2) {
        range.first += ends[range.first + count / 2].cell < cell ? (count + 1) / 2 : 0;
    }
    while (range.first + range.count < level_link_ends_count(level) && ends[range.first + range.count].cell == cell) {
        range.count++;
    }
    return range;
}

bool cubbyi_link_is_usable(const path_search *search, const blob_link_end *end)
{
    const blob_nav_link *link = &level_nav_links(search->level)[end->link];
    const bool leads_away = link->two_way != 0 || search->is_permissive || (end->end != 0) == search->is_backward;
    return leads_away && ((search->agent->ignored_link_kinds >> link->kind_index) & 1U) == 0;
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
        if (link->length == 0 && cubbyi_link_is_usable(search, end)) {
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

float cubbyi_contents_cost(const path_search *search, uint32_t contents)
{
    const path_agent *agent = search->agent;
    float cost = 1;
    if (agent->costly != 0 && contents != BLOB_CONTENTS_EMPTY) {
        cubby_mask present = cubbyi_present_materials(search->level, contents, agent->filter.gates) & agent->costly;
        for (uint32_t material = 0; present != 0; material++, present >>= 1) {
            cost = (present & 1U) != 0 ? path_most(cost, agent->costs[material]) : cost;
        }
    }
    return cost;
}

path_verdict cubbyi_judge_trip(const path_search *search, uint32_t from_cell, uint32_t to_cell)
{
    const cubby_level *level = search->level;
    const path_agent *agent = search->agent;
    if (!agent->keeps_to_doors || agent->filter.one_way_mask == 0 || !gates_are_as_cooked(agent->filter.gates)) {
        return PATH_UNKNOWN;
    }
    const uint32_t from = level_nav_cells(level)[from_cell].region;
    const uint32_t to = level_nav_cells(level)[to_cell].region;
    const uint32_t joined = level_navigation(level)->joined_regions;
    if (from != to) {
        if (from >= joined || to >= joined) {
            return PATH_CUT_OFF;
        }
        if (joined > BLOB_MOST_JOINED_REGIONS) {
            return PATH_UNKNOWN;
        }
        const uint32_t bit = from * joined + to;
        if ((((uint32_t)level_region_reach(level)[bit / 8] >> (bit % 8)) & 1U) == 0) {
            return PATH_CUT_OFF;
        }
    }
    const bool is_plain =
        agent->has_default_mask && agent->radius == 0 && !agent->is_ground && agent->ignored_link_kinds == 0;
    return is_plain ? PATH_CONNECTED : PATH_UNKNOWN;
}
