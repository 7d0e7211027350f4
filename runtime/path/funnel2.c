// String pulling: from the nodes of a 2D search to the shortest thin path through their portals.
#include "runtime/path/plane.h"

enum {
    FUNNEL_SLIDE_ROUNDS = 6,
    FUNNEL_BISECTIONS = 16,
};

static path_gate funnel_stop(const path_search *search, cubby_vec2 point, uint32_t cell, uint32_t link)
{
    return (path_gate){point, point, point, cell, link, plane_cell_cost(search, cell), PLANE_PINNED};
}

// The gate of a portal's node. For a backward search, it is the way out of the node's cell.
static path_gate funnel_portal(const path_search *found, const path_node *node)
{
    const uint32_t parent_cell = node->door / BLOB_CELL2_EDGES;
    const blob_cell2 *cell = &level_cells2(found->level)[parent_cell];
    const bool has_left = (node->flags & PLANE_LEFT_CORNER) != 0;
    const bool has_right = (node->flags & PLANE_RIGHT_CORNER) != 0;
    const cubby_vec2 left = has_left ? cell2_vertex(cell, node->door + 1) : node->view.left;
    const cubby_vec2 right = has_right ? cell2_vertex(cell, node->door) : node->view.right;
    if (!found->is_backward) {
        const float cost = plane_cell_cost(found, node->cell);
        return (path_gate){left, right, node->view.root, node->cell, CUBBY_NONE, cost, node->flags};
    }
    const uint32_t flags = (node->flags & (PLANE_PINNED | PLANE_SLIDING)) | (has_left ? PLANE_RIGHT_CORNER : 0U) |
                           (has_right ? PLANE_LEFT_CORNER : 0U);
    return (path_gate){right, left, node->view.root, parent_cell, CUBBY_NONE, plane_cell_cost(found, parent_cell),
                       flags};
}

// To get round a choke, a search may step into a cell and straight back. The string has no need to.
static bool funnel_undoes(const path_gate *gate, const path_gate *other)
{
    return ((gate->flags | other->flags) & PLANE_PINNED) == 0 && plane_same(gate->left, other->right) &&
           plane_same(gate->right, other->left);
}

// Lists the gates in the order of travel. The range is empty if they do not fit.
static blob_range funnel_lay_gates(path_search *search, const path_search *found, uint32_t last, cubby_vec2 end)
{
    path_gate *gates = search->corridor;
    // Parents lead against the search, so a forward one fills the array from its end.
    const uint32_t stride = found->is_backward ? 1 : UINT32_MAX;
    uint32_t slot = found->is_backward ? 0 : search->corridor_capacity - 1;
    uint32_t count = 1;
    gates[slot] = funnel_stop(search, end, found->nodes[last].cell, CUBBY_NONE);
    for (uint32_t index = last; index != CUBBY_NONE; index = found->nodes[index].parent) {
        const path_node *node = &found->nodes[index];
        if (count + 2 > search->corridor_capacity) {
            search->overflowed = true;
            return (blob_range){0, 0};
        }
        slot += stride;
        count++;
        gates[slot] = node->kind == PATH_NODE_PORTAL ? funnel_portal(found, node)
                                                     : funnel_stop(search, node->view.root, node->cell, CUBBY_NONE);
        if (node->kind == PATH_NODE_LINK) {
            const blob_link_end *link_end = &level_link_ends(search->level)[node->door];
            gates[slot + stride] = funnel_stop(search, node->view.left, found->nodes[node->parent].cell, CUBBY_NONE);
            gates[found->is_backward ? slot : slot + stride].link = link_end->link;
            slot += stride;
            count++;
        } else if (funnel_undoes(&gates[slot], &gates[slot - stride])) {
            slot -= 2 * stride;
            count -= 2;
        }
    }
    return (blob_range){found->is_backward ? 0 : slot, count};
}

static plane_corner funnel_corner(const path_gate *gates, uint32_t gate, bool is_left)
{
    const bool is_obstacle = (gates[gate].flags & (is_left ? PLANE_LEFT_CORNER : PLANE_RIGHT_CORNER)) != 0;
    const float side = is_left ? 1 : -1;
    return (plane_corner){is_left ? gates[gate].left : gates[gate].right, gate, is_obstacle ? side : 0};
}

// The next point that the string bends at, or else the next pin. The last gate is always pinned.
static plane_corner funnel_next(const path_gate *gates, plane_corner apex)
{
    plane_vector left = {0, 0};
    plane_vector right = {0, 0};
    uint32_t left_gate = apex.gate;
    uint32_t right_gate = apex.gate;
    for (uint32_t gate = apex.gate + 1;; gate++) {
        const bool is_pinned = (gates[gate].flags & PLANE_PINNED) != 0;
        const plane_vector new_left = plane_between(apex.point, is_pinned ? gates[gate].pin : gates[gate].left);
        const plane_vector new_right = plane_between(apex.point, is_pinned ? gates[gate].pin : gates[gate].right);
        if (pair_cross(left, new_right) > 0 && pair_cross(right, new_right) >= 0) {
            return funnel_corner(gates, left_gate, true);
        }
        if (pair_cross(right, new_left) < 0 && pair_cross(left, new_left) <= 0) {
            return funnel_corner(gates, right_gate, false);
        }
        if (is_pinned) {
            // Behind the apex both tests fail, and the string goes round whichever side hides the pin.
            if (pair_cross(left, new_left) > 0) {
                return funnel_corner(gates, left_gate, true);
            }
            return pair_cross(right, new_right) < 0 ? funnel_corner(gates, right_gate, false)
                                                    : (plane_corner){gates[gate].pin, gate, 0};
        }
        if (pair_cross(left, new_left) <= 0) {
            left = new_left;
            left_gate = gate;
        }
        if (pair_cross(right, new_right) >= 0) {
            right = new_right;
            right_gate = gate;
        }
    }
}

// A body's string may bend at a rounded point. Seen edge on from there, a gate can seem to hide a pin that lies on it.
static plane_corner funnel_next_for_body(const path_search *search, plane_corner apex)
{
    const path_gate *gates = search->corridor;
    const plane_corner next = funnel_next(gates, apex);
    const path_gate *gate = &gates[next.gate];
    const bool is_on_the_way =
        (gate->flags & PLANE_PINNED) == 0 && (gate[1].flags & PLANE_PINNED) != 0 &&
        !plane_same(apex.point, next.point) &&
        plane_is_within(plane_to_segment(gate[1].pin, apex.point, next.point), search->agent->slop);
    return is_on_the_way ? (plane_corner){gate[1].pin, next.gate + 1, 0} : next;
}

// Snell's law: moves a pin to where the cost from `before` to `after` is least.
static void funnel_slide_pin(const path_search *search, path_gate *gate, cubby_vec2 before, cubby_vec2 after)
{
    const plane_vector along = plane_between(gate->right, gate->left);
    double low = 0;
    double high = 1;
    for (int i = 0; i < FUNNEL_BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        const cubby_vec2 point = plane_moved(gate->right, along, middle);
        const double slope = gate[-1].cost * pair_dot(along, plane_unit(plane_between(before, point))) +
                             gate->cost * pair_dot(along, plane_unit(plane_between(after, point)));
        *(slope > 0 ? &high : &low) = middle;
    }
    const cubby_vec2 point = high == 1 ? gate->left : plane_moved(gate->right, along, low);
    // A path that runs along the boundary does so in the cheaper cell.
    const uint32_t cell = gate[-1].cost < gate->cost ? gate[-1].cell : gate->cell;
    gate->pin = cubbyi_settle_in_cell2(&level_cells2(search->level)[cell], point);
}

static void funnel_slide_pins(const path_search *search, blob_range range)
{
    path_gate *gates = search->corridor;
    plane_corner corner = {gates[range.first].pin, range.first, 0};
    while (corner.gate + 1 < range.first + range.count) {
        plane_corner next = funnel_next(gates, corner);
        if ((gates[next.gate].flags & PLANE_SLIDING) != 0) {
            funnel_slide_pin(search, &gates[next.gate], corner.point, funnel_next(gates, next).point);
            next.point = gates[next.gate].pin;
        }
        corner = next;
    }
}

void cubbyi_pull_string2(path_search *search, const path_search *found, uint32_t last, cubby_vec2 end,
                         path_output *output)
{
    const blob_range range = funnel_lay_gates(search, found, last, end);
    if (range.count == 0) {
        return;
    }
    // A field's costs were measured through its pins as they are. Moved, they could lead an agent round in a circle.
    for (int round = 0; round < FUNNEL_SLIDE_ROUNDS && search->agent->costly != 0 && !found->is_backward; round++) {
        funnel_slide_pins(search, range);
    }
    const path_gate *gates = search->corridor;
    plane_corner corner = {gates[range.first].pin, range.first, 0};
    plane_pen pen = {.search = search, .output = output, .corner = corner};
    cubbyi_put_point(search->level, output, plane_widen(corner.point), CUBBY_NONE, 1);
    while (corner.gate + 1 < range.first + range.count && !(found->is_backward && output->count > output->capacity)) {
        const plane_corner next =
            search->agent->radius > 0 ? funnel_next_for_body(search, corner) : funnel_next(gates, corner);
        const uint32_t written = output->count;
        pen.cost = gates[corner.gate].cost;
        if (search->agent->radius > 0 && gates[corner.gate].link == CUBBY_NONE) {
            cubbyi_thicken_leg2(&pen, next, gates[next.gate].link);
        } else {
            cubbyi_put_point(search->level, output, plane_widen(next.point), gates[next.gate].link, pen.cost);
            pen.corner = next;
        }
        corner = next;
        output->first_leg_cell = written < 2 ? gates[corner.gate].cell : output->first_leg_cell;
    }
    output->cell = gates[corner.gate].cell;
}
