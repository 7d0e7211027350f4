#include "runtime/path/agent.h"

static bool agent_is_size(float value)
{
    return value >= 0 && value <= FLT_MAX;
}

static bool agent_resolve_costs(const cubby_level *level, const cubby_path_options *options, path_agent *agent)
{
    agent->costly = 0;
    for (uint32_t material = 0; material < level_materials_count(level); material++) {
        const float given = options->costs != NULL && material < options->cost_count ? options->costs[material] : 0;
        if (given != 0 && !(given >= 1 && given <= FLT_MAX)) {
            return false;
        }
        const float cost = given != 0 ? given : level_materials(level)[material].cost;
        if (cost > 1 && (options->flags & CUBBY_PATH_IGNORE_COSTS) == 0) {
            agent->costs[material] = path_least(cost, 1e12F); // so that sums stay finite
            agent->costly |= (cubby_mask)1 << material;
        }
    }
    return true;
}

cubby_status cubbyi_resolve_agent(const cubby_level *level, const cubby_path_options *options, path_agent *agent)
{
    static const cubby_path_options defaults = {0};
    options = options != NULL ? options : &defaults;
    const uint32_t last_kind = level->dimensions == 3 ? CUBBY_AGENT_GROUND : CUBBY_AGENT_AIR;
    if (!agent_is_size(options->radius) || !agent_is_size(options->height) || !agent_is_size(options->step_height) ||
        !agent_is_size(options->drop_height) || !agent_is_size(options->slope) || options->agent > last_kind ||
        !agent_resolve_costs(level, options, agent)) {
        return CUBBY_ERROR_ARGUMENT;
    }
    float magnitude = 0;
    for (int axis = 0; axis < 3; axis++) {
        magnitude =
            path_most(magnitude, path_most(level_level(level)->maximum[axis], -level_level(level)->minimum[axis]));
    }
    const float slope = options->slope > 0 ? path_least(options->slope, 100) : 1;
    agent->filter = resolve_filter(level, &options->filter);
    agent->ignored_link_kinds = options->ignored_link_kinds;
    agent->flags = options->flags;
    agent->is_ground = options->agent == CUBBY_AGENT_GROUND;
    agent->has_default_mask = agent->filter.mask == level->solid_materials;
    agent->keeps_to_doors = (agent->filter.mask & level->solid_materials) == level->solid_materials;
    agent->radius = path_least(options->radius, BLOB_FRAME_LIMIT);
    agent->slop = magnitude * 0x1p-22F;
    agent->height = path_least(options->height, BLOB_FRAME_LIMIT);
    agent->step_height = path_least(options->step_height, BLOB_FRAME_LIMIT);
    agent->drop_height = path_least(options->drop_height, BLOB_FRAME_LIMIT);
    agent->floor_cosine = 0.9999F / sqrtf(1 + slope * slope);
    return CUBBY_OK;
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

bool cubbyi_link_is_usable(const cubby_level *level, const path_agent *agent, const blob_link_end *end,
                           bool is_backward)
{
    const blob_nav_link *link = &level_nav_links(level)[end->link];
    const bool leads_away = link->two_way != 0 || (end->end != 0) == is_backward;
    return leads_away && ((agent->ignored_link_kinds >> link->kind_index) & 1U) == 0;
}

float cubbyi_contents_cost(const cubby_level *level, const path_agent *agent, uint32_t contents)
{
    float cost = 1;
    if (agent->costly != 0 && contents != BLOB_CONTENTS_EMPTY) {
        cubby_mask present = cubbyi_present_materials(level, contents, agent->filter.gates) & agent->costly;
        for (uint32_t material = 0; present != 0; material++, present >>= 1) {
            cost = (present & 1U) != 0 ? path_most(cost, agent->costs[material]) : cost;
        }
    }
    return cost;
}

static uint32_t agent_find_region(const cubby_level *level, uint32_t cell)
{
    if (cell < level_nav_cells2_count(level)) {
        return LEVEL_FIELD(level, nav_cells2, blob_nav_cell2, cell, region);
    }
    return cell < level_nav_cells_count(level) ? LEVEL_FIELD(level, nav_cells, blob_nav_cell, cell, region) : BLOB_NONE;
}

path_verdict cubbyi_judge_trip(const cubby_level *level, const path_agent *agent, uint32_t from_cell, uint32_t to_cell)
{
    if (!agent->keeps_to_doors || agent->filter.one_way_mask == 0 || !gates_are_as_cooked(agent->filter.gates)) {
        return PATH_UNKNOWN;
    }
    const uint32_t from = agent_find_region(level, from_cell);
    const uint32_t to = agent_find_region(level, to_cell);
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
