#include "runtime/core/verify.h"

static const verify_rule navigation_rules[] = {
    VERIFY_FLOATS(navigation, blob_navigation, landmark_unit, 1),
    VERIFY_FLOATS(portals3, blob_portal3, position, 4),
    VERIFY_FIELD(nav_links, blob_nav_link, kind, VERIFY_INDEX, strings),
    VERIFY_FLOATS(nav_links, blob_nav_link, ends, 7),
    VERIFY_FIELD(link_ends, blob_link_end, link, VERIFY_INDEX, nav_links),
};

static const verify_rule navigation2_rules[] = {
    VERIFY_FIELDS(nav_links, blob_nav_link, cells, 2, VERIFY_OPTIONAL_INDEX, cells2),
};

static const verify_rule navigation3_rules[] = {
    VERIFY_FIELDS(nav_links, blob_nav_link, cells, 2, VERIFY_OPTIONAL_INDEX, nav_cells),
    VERIFY_ITEMS(waypoints, VERIFY_INDEX, sides3),
    VERIFY_FIELD(floors, blob_floor, first_corner, VERIFY_INDEX, floor_corners),
    VERIFY_FIELD(floors, blob_floor, cell, VERIFY_INDEX, cells3),
    VERIFY_FIELD(floors, blob_floor, side, VERIFY_INDEX, sides3),
    VERIFY_ITEMS(floor_corners, VERIFY_INDEX, vertices3),
    VERIFY_FIELD(cell_floors, blob_cell_floor, floor, VERIFY_INDEX, floors),
};

static bool verify_navigation2(const cubby_level *level)
{
    const uint32_t cell_count = level_cells2_count(level);
    bool holds = level_nav_cells2_count(level) <= cell_count &&
                 level_navigation(level)->door_limit <= cell_count * BLOB_CELL2_EDGES;
    for (uint32_t i = 0; holds && i < level_waypoints_count(level); i++) {
        const uint32_t cell = level_waypoints_at(level, i) / BLOB_CELL2_EDGES;
        const uint32_t edge = level_waypoints_at(level, i) % BLOB_CELL2_EDGES;
        holds = cell < cell_count && level_cells2(level)[cell].exits[edge] != BLOB_NONE;
    }
    return holds && VERIFY_RULES(level, navigation2_rules);
}

static bool verify_navigation3(const cubby_level *level)
{
    bool holds = level_nav_cells_count(level) == level_cells3_count(level) &&
                 (level_landmarks3_count(level) == 0 || level_landmarks3_count(level) == level_cells3_count(level)) &&
                 level_clearances3_count(level) <= level_waypoints_count(level) &&
                 level_portals3_count(level) == level_waypoints_count(level) && VERIFY_RULES(level, navigation3_rules);
    for (uint32_t i = 0; holds && i < level_waypoints_count(level); i++) {
        holds = level_sides3_at(level, level_waypoints_at(level, i)).twin < level_sides3_count(level);
    }
    return holds;
}

bool cubbyi_verify_navigation(const cubby_level *level)
{
    if (level_navigation_count(level) != 1) {
        return level_navigation_count(level) == 0 && level_nav_cells_count(level) == 0 &&
               level_waypoints_count(level) == 0 && level_nav_links_count(level) == 0;
    }
    const uint64_t joined = level_navigation(level)->joined_regions;
    bool holds = VERIFY_RULES(level, navigation_rules) &&
                 (joined > BLOB_MOST_JOINED_REGIONS || level_region_reach_count(level) == (joined * joined + 7) / 8);
    for (uint32_t i = 0; holds && i < level_link_ends_count(level); i++) {
        const blob_link_end *end = &level_link_ends(level)[i];
        const blob_nav_link *link = &level_nav_links(level)[end->link];
        holds = end->end < 2 && link->kind_index < BLOB_LINK_KINDS && link->cells[0] != BLOB_NONE &&
                link->cells[1] != BLOB_NONE;
    }
    return holds && (level_level(level)->dimensions == 2 ? verify_navigation2(level) : verify_navigation3(level));
}
