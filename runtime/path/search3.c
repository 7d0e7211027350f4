// A* over the portals of a 3D level.
#include "runtime/path/volume.h"

enum {
    SEARCH3_DETOURS = 3,
};

static float search3_straight_bound(const path_search *search, path_place place)
{
    return search->is_aimed ? path_least((float)place_distance(place, search->goal), search->teleport_bound) : 0;
}

void cubbyi_start_search3(path_search *search, path_place start)
{
    const path_node node = {.parent = CUBBY_NONE, .cell = start.cell, .place = start};
    cubbyi_open_node(search, &node, CUBBY_NONE);
}

void cubbyi_aim_search3(path_search *search, path_place goal)
{
    cubbyi_aim_search(search, goal);
    const blob_range sides = level_cells3(search->level)[goal.cell].sides;
    for (uint32_t side = sides.first; side < sides.first + sides.count; side++) {
        const uint32_t waypoint = level_doors(search->level)[side];
        if (waypoint != BLOB_NONE) {
            const triple middle = triple_from_floats(level_portals3(search->level)[waypoint].position);
            cubbyi_reach_goal_by(search, waypoint, (float)triple_length(triple_subtract(middle, volume_point(goal))));
        }
    }
}

// Points into the cell that owns the side.
static triple search3_side_normal(const cubby_level *level, uint32_t side)
{
    const blob_range triangles = level_sides3(level)[side].triangles;
    triple sum = {0, 0, 0};
    for (uint32_t t = 0; t < triangles.count; t++) {
        sum = triple_add(sum, cubbyi_path_face3(level, triangles.first + t).normal);
    }
    return triple_unit(sum);
}

// An end of a trip may lie close to a portal, behind an edge of the next cell. It gets clear as it would from a portal.
static triple search3_clear_of_sides(const path_search *search, path_place place)
{
    const cubby_level *level = search->level;
    const blob_range sides = level_cells3(level)[place.cell].sides;
    triple point = volume_point(place);
    for (uint32_t side = sides.first; side < sides.first + sides.count; side++) {
        const blob_range triangles = level_sides3(level)[side].triangles;
        for (uint32_t t = 0; t < triangles.count; t++) {
            const wall_face face = cubbyi_path_face3(level, triangles.first + t);
            const double height = triple_dot(face.normal, triple_subtract(point, face.corners[0]));
            point = triple_step(point, face.normal, larger_double(search->agent->least_gap - height, 0));
        }
    }
    return point;
}

// A body that cannot cut across a cell may still get in and out at right angles to the portals: that is detour 1.
// Detour 2 visits the cell's centre too.
uint32_t cubbyi_list_detour3(path_search *search, const path_node *node, path_place to, uint32_t exit, uint8_t detour,
                             path_place places[VOLUME_MOST_DETOUR])
{
    const double depth = search->agent->least_gap;
    const bool clears_ends = detour > 0 && depth > 0 && !search->agent->is_ground;
    uint32_t count = 0;
    if (detour > 0 && depth > 0 && node->kind == PATH_NODE_PORTAL) {
        const triple inside =
            triple_step(volume_point(node->place), search3_side_normal(search->level, node->door), -depth);
        count += cubbyi_shift3(search, node->place, inside, &places[count]);
    } else if (clears_ends) {
        count += cubbyi_shift3(search, node->place, search3_clear_of_sides(search, node->place), &places[count]);
    }
    if (detour > 1) {
        const triple center = triple_from_floats(level_cells3(search->level)[node->cell].center);
        places[count] = (path_place){triple_to3(center), node->cell};
        count += cubbyi_settle3(search, &places[count], true);
    }
    if (detour > 0 && depth > 0 && exit != CUBBY_NONE) {
        const triple inside = triple_step(volume_point(to), search3_side_normal(search->level, exit), depth);
        count += cubbyi_shift3(search, to, inside, &places[count]);
    } else if (clears_ends) {
        count += cubbyi_shift3(search, to, search3_clear_of_sides(search, to), &places[count]);
    }
    return count;
}

double cubbyi_cross_cell3(path_search *search, const path_node *node, path_place to, uint32_t exit, uint8_t *detour)
{
    *detour = 0;
    if (search->is_permissive) {
        return place_distance(node->place, to);
    }
    for (; *detour < SEARCH3_DETOURS; ++*detour) {
        path_place places[VOLUME_MOST_DETOUR + 1];
        const uint32_t count = cubbyi_list_detour3(search, node, to, exit, *detour, places);
        places[count] = to;
        double total = *detour > 0 && count == 0 ? -1 : 0;
        for (uint32_t i = 0; i <= count && total >= 0; i++) {
            const path_place from = i == 0 ? node->place : places[i - 1];
            const double cost = search->is_backward ? cubbyi_take_leg3(search, places[i], from, NULL)
                                                    : cubbyi_take_leg3(search, from, places[i], NULL);
            total = cost < 0 ? -1 : total + cost;
        }
        if (total >= 0) {
            return total;
        }
    }
    return -1;
}

// Offers a node whose place is set, if it can be got to and would beat its rival. Returns false if it cannot be got to.
static bool search3_offer(path_search *search, path_node *node, path_place to, float extra, float bound)
{
    const path_node *parent = &search->nodes[node->parent];
    const uint32_t rival = path_find_rival(search, node);

    bound = path_most(bound, search3_straight_bound(search, node->place));
    if (!path_beats(search, parent->cost + (float)place_distance(parent->place, to) + extra + bound, rival)) {
        return true;
    }
    const uint32_t exit = node->kind == PATH_NODE_PORTAL ? node->door : CUBBY_NONE;
    const double cost = cubbyi_cross_cell3(search, parent, to, exit, &node->detour);
    node->cost = parent->cost + (float)cost + extra;
    node->key = node->cost + bound;
    if (cost >= 0 && path_beats(search, node->key, rival)) {
        cubbyi_open_node(search, node, rival);
    }
    return cost >= 0;
}

// Finds where the agent passes a portal: at its middle, or failing that near one of its corners.
static bool search3_find_spot(path_search *search, uint32_t door, uint32_t spot, path_place *place)
{
    const cubby_level *level = search->level;
    const blob_side3 *side = &level_sides3(level)[door];
    triple point = triple_from_floats(level_portals3(level)[level_doors(level)[door]].position);
    if (spot > 0) {
        const blob_triangle3 *triangles = &level_triangles3(level)[side->triangles.first];
        const uint32_t vertex = triangles[(spot - 1) / 3].vertices[(spot - 1) % 3];
        if (spot > 3 && (vertex == triangles->vertices[0] || vertex == triangles->vertices[1] ||
                         vertex == triangles->vertices[2])) {
            return false;
        }
        point = volume_mix(point, triple_from_floats(level_vertices3(level)[vertex].position), 0.9);
    }
    *place = (path_place){triple_to3(point), side->neighbour};
    if (!search->agent->is_ground) {
        return search->agent->radius == 0 || cubbyi_settle3(search, place, true);
    }
    const triple beyond = triple_step(point, search3_side_normal(level, door), -4 * volume_nudge(search));
    const cubby_hit3 hit = cubbyi_path_ray3(search, *place, beyond);
    *place = (path_place){hit.point, hit.cell};
    if (!cubbyi_settle3(search, place, true)) {
        return false;
    }
    // A portal that is out of a step's reach leads only to the air above.
    const triple up = volume_up(search);
    double sill = DBL_MAX;
    for (uint32_t corner = 0; corner < 3 * side->triangles.count; corner++) {
        const uint32_t vertex = level_triangles3(level)[side->triangles.first + corner / 3].vertices[corner % 3];
        sill = smaller_double(sill, triple_dot(up, triple_from_floats(level_vertices3(level)[vertex].position)));
    }
    return place->cell == side->neighbour ||
           sill <= triple_dot(up, volume_point(*place)) + search->agent->step_height + volume_nudge(search);
}

static void search3_try_side(path_search *search, uint32_t parent, uint32_t door)
{
    const cubby_level *level = search->level;
    const blob_side3 *side = &level_sides3(level)[door];
    const uint32_t waypoint = level_doors(level)[door];
    const path_node *from = &search->nodes[parent];
    if (waypoint == BLOB_NONE || (from->kind == PATH_NODE_PORTAL && from->door == side->twin) ||
        path_is_dead_end(search, from->cell, side->neighbour) ||
        !(search->is_permissive || cubbyi_side_is_open3(search, side))) {
        return;
    }
    path_node node = {.parent = parent, .cell = side->neighbour, .door = door, .kind = PATH_NODE_PORTAL};
    const float bound = search->uses_landmarks ? path_landmark_bound(search, waypoint) : 0;
    // The cheapest way may skirt a costly cell, which the middles of its portals cannot show. So every spot counts
    // there.
    const bool tries_all = volume_cell_cost(search, from->cell) > 1 || volume_cell_cost(search, node.cell) > 1;
    for (uint32_t spot = 0; spot < BLOB_PORTAL3_SPOTS && spot <= 3 * side->triangles.count; spot++) {
        node.piece = (uint8_t)(tries_all ? spot : 0);
        const bool is_done =
            path_is_closed(search, path_find_rival(search, &node)) ||
            (search3_find_spot(search, door, spot, &node.place) && search3_offer(search, &node, node.place, 0, bound));
        if (is_done && !tries_all) {
            return;
        }
    }
}

static bool search3_link_spot(path_search *search, const blob_nav_link *link, uint32_t end, path_place *place)
{
    *place = (path_place){triple_to3(triple_from_floats(link->ends[end])), link->cells[end]};
    const uint32_t contents = level_cells3(search->level)[place->cell].contents;
    return search->is_permissive ||
           (!contents_block(search->level, contents, &search->agent->filter) && cubbyi_settle3(search, place, true));
}

static void search3_try_link(path_search *search, uint32_t parent, uint32_t door)
{
    const blob_link_end *end = &level_link_ends(search->level)[door];
    const blob_nav_link *link = &level_nav_links(search->level)[end->link];
    path_node node = {.parent = parent, .door = door, .kind = PATH_NODE_LINK};
    if (!(search->is_permissive || cubbyi_link_is_usable(search->level, search->agent, end, search->is_backward)) ||
        !search3_link_spot(search, link, end->end, &node.departure)) {
        return;
    }
    const bool is_here = !search->agent->is_ground || node.departure.cell == search->nodes[parent].cell;
    if (is_here && search3_link_spot(search, link, 1 - end->end, &node.place)) {
        node.cell = search->agent->is_ground ? node.place.cell : link->cells[1 - end->end];
        search3_offer(search, &node, node.departure, cubbyi_link_cost(search, link, search->nodes[parent].cost), 0);
    }
}

static void search3_try_links(path_search *search, uint32_t parent)
{
    const cubby_level *level = search->level;
    const uint32_t cell = search->nodes[parent].cell;
    // A walker uses a link from the floor below it, which may be in another cell.
    const bool is_ground = search->agent->is_ground;
    const blob_range ends =
        is_ground ? (blob_range){0, level_link_ends_count(level)} : cubbyi_find_link_ends(level, cell);
    for (uint32_t door = ends.first; door < ends.first + ends.count; door++) {
        const blob_link_end *end = &level_link_ends(level)[door];
        const triple point = triple_from_floats(level_nav_links(level)[end->link].ends[end->end]);
        const triple center = triple_from_floats(level_cells3(level)[cell].center);
        const triple beside = triple_add(center, triple_across(triple_subtract(point, center), volume_up(search)));
        if (!is_ground ||
            cubbyi_distance_to_box3(level, cell, beside) <= 2 * search->agent->least_gap + volume_nudge(search)) {
            search3_try_link(search, parent, door);
        }
    }
}

uint32_t cubbyi_run_search3(path_search *search)
{
    uint32_t index = cubbyi_close_node(search);
    while (index != CUBBY_NONE && search->nodes[index].kind != PATH_NODE_GOAL) {
        const uint32_t cell = search->nodes[index].cell;
        if (search->is_aimed && cell == search->goal.cell) {
            path_node goal = {.parent = index, .cell = cell, .kind = PATH_NODE_GOAL, .place = search->goal};
            search3_offer(search, &goal, search->goal, 0, 0);
        }
        const blob_range sides = level_cells3(search->level)[cell].sides;
        for (uint32_t side = sides.first; side < sides.first + sides.count; side++) {
            search3_try_side(search, index, side);
        }
        search3_try_links(search, index);
        index = cubbyi_close_node(search);
    }
    return index;
}
