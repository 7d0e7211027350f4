// A* over the portals of a 2D level. A waypoint is not fixed to the middle of its portal: it slides to where the path
// would cross, and lengths are measured along the pulled string, so long portals do not mislead the search.
#include "runtime/path/plane.h"

// The node that is being expanded.
typedef struct search2_step {
    path_search *search;
    const path_node *node;
    uint32_t index;
    float cost; // of its cell
    bool has_walls;
    bool is_roomy;
} search2_step;

// A portal out of its cell.
typedef struct search2_exit {
    cubby_vec2 left;
    cubby_vec2 right;
    float left_bound; // by the landmarks
    float right_bound;
} search2_exit;

static path_view search2_point_view(cubby_vec2 point)
{
    return (path_view){point, point, point, point, point};
}

static float search2_straight_bound(const path_search *search, cubby_vec2 point)
{
    const cubby_vec2 goal = {search->goal.point.x, search->goal.point.y};
    return search->is_aimed ? path_least(pair_distance(point, goal), search->teleport_bound) : 0;
}

void cubbyi_start_search2(path_search *search, cubby_vec2 point, uint32_t cell)
{
    const path_node node = {.parent = CUBBY_NONE, .cell = cell, .view = search2_point_view(point)};
    cubbyi_open_node(search, &node, CUBBY_NONE);
}

void cubbyi_aim_search2(path_search *search, cubby_vec2 point, uint32_t cell)
{
    cubbyi_aim_search(search, (path_place){plane_widen(point), cell});
    const blob_nav_cell *facts = &level_nav_cells(search->level)[cell];
    const blob_cell2 *record = &level_cells2(search->level)[cell];
    uint32_t door = facts->first_door;
    for (uint32_t edge = 0; edge < BLOB_CELL2_EDGES; edge++) {
        if ((((uint32_t)facts->open_edges >> edge) & 1U) != 0) {
            const uint32_t row = level_doors(search->level)[door++];
            cubbyi_reach_goal_by(search, row, pair_distance(point, cell2_vertex(record, edge)));
            cubbyi_reach_goal_by(search, row ^ 1U, pair_distance(point, cell2_vertex(record, edge + 1)));
        }
    }
}

static void search2_need_walls(search2_step *step)
{
    if (!step->has_walls) {
        cubbyi_gather_around2(step->search, step->node->cell, 2 * step->search->agent->least_gap);
        step->has_walls = true;
    }
}

static bool search2_can_cross(search2_step *step, cubby_vec2 point)
{
    if (step->is_roomy) {
        return true;
    }
    search2_need_walls(step);
    return !cubbyi_is_choked2(step->search, plane_anchor(step->node), point);
}

// Carries a view on to a portal of the cell that it looks into, and returns how far the root moved.
static float search2_narrow(path_view *view, cubby_vec2 left, cubby_vec2 right)
{
    float moved = 0;
    // A portal may hide behind the turn, and then behind the end of the portal before.
    for (int i = 0; i < 2; i++) {
        if (plane_side(view->root, view->left_turn, right) > 0) {
            moved += pair_distance(view->root, view->left_turn);
            *view = (path_view){view->left_turn, view->left, view->left_turn, view->left, view->right};
        } else if (plane_side(view->root, view->right_turn, left) < 0) {
            moved += pair_distance(view->root, view->right_turn);
            *view = (path_view){view->right_turn, view->right_turn, view->right, view->left, view->right};
        } else {
            break;
        }
    }
    view->left_turn = plane_side(view->root, view->left_turn, left) > 0 ? view->left_turn : left;
    view->right_turn = plane_side(view->root, view->right_turn, right) < 0 ? view->right_turn : right;
    view->left = left;
    view->right = right;
    return moved;
}

// The fraction of the way from right to left at which the distance from the root is least, when a term is added that
// grows by `rise` from one end to the other.
static float search2_slide(const path_view *view, float rise)
{
    const cubby_vec2 along = {view->left.x - view->right.x, view->left.y - view->right.y};
    const cubby_vec2 offset = {view->root.x - view->right.x, view->root.y - view->right.y};
    const float square = along.x * along.x + along.y * along.y;
    const float foot = offset.x * along.x + offset.y * along.y;
    const float height = fabsf(offset.x * along.y - offset.y * along.x);
    const float run = sqrtf(path_most(square - rise * rise, square * 1e-6F));
    return path_least(path_most((foot * run - height * rise) / (square * run), 0), 1);
}

// Completes a portal's node, whose identity and flags are set, and offers it.
static void search2_offer(const search2_step *step, path_node *node, const search2_exit *exit, uint32_t rival)
{
    path_search *search = step->search;
    node->view = step->node->view;
    node->cost = step->node->cost + step->cost * search2_narrow(&node->view, exit->left, exit->right);
    const float left = path_most(exit->left_bound, search2_straight_bound(search, exit->left));
    const float right = path_most(exit->right_bound, search2_straight_bound(search, exit->right));
    const float fraction = search2_slide(&node->view, (left - right) / step->cost);
    const cubby_vec2 point = {exit->right.x + (exit->left.x - exit->right.x) * fraction,
                              exit->right.y + (exit->left.y - exit->right.y) * fraction};
    const float cost = node->cost + step->cost * plane_view_distance(&node->view, point);
    const float bound = exit->right_bound + (exit->left_bound - exit->right_bound) * fraction;
    node->key = cost + path_most(bound, search2_straight_bound(search, point));
    if ((node->flags & PLANE_SLIDING) != 0) {
        node->cost = cost;
        node->view = (path_view){point, exit->left, exit->right, exit->left, exit->right};
    }
    if (path_beats(search, node->key, rival)) {
        cubbyi_open_node(search, node, rival);
    }
}

// Offers a node for each part of a portal where the agent fits.
static void search2_offer_spans(search2_step *step, path_node *node, const search2_exit *exit)
{
    path_search *search = step->search;
    const plane_vector along = plane_between(exit->right, exit->left);
    const plane_vector heading = search->is_backward ? plane_leftward(along) : (plane_vector){along.y, -along.x};
    plane_spans spans;
    spans.count = 1;
    spans.starts[0] = 0;
    spans.ends[0] = 1;
    search2_need_walls(step);
    cubbyi_cut_spans2(search, exit->right, exit->left, heading, &spans);
    node->flags &= PLANE_PINNED | PLANE_SLIDING;
    node->flags |= spans.count > 1 ? PLANE_IN_PART : 0;
    if (spans.count > 0 && (node->flags & PLANE_PINNED) == 0) {
        const plane_vector level = {0, 0};
        node->flags |= cubbyi_is_corner2(search, exit->left, level) ? PLANE_LEFT_CORNER : 0;
        node->flags |= cubbyi_is_corner2(search, exit->right, level) ? PLANE_RIGHT_CORNER : 0;
    }
    for (uint32_t i = 0; i < spans.count; i++) {
        const float rise = exit->left_bound - exit->right_bound;
        const search2_exit part = {
            plane_moved(exit->right, along, spans.ends[i]),
            plane_moved(exit->right, along, spans.starts[i]),
            exit->right_bound + rise * (float)spans.ends[i],
            exit->right_bound + rise * (float)spans.starts[i],
        };
        node->piece = (uint8_t)i;
        const uint32_t rival = path_find_rival(search, node);
        const cubby_vec2 middle = plane_moved(part.left, plane_between(part.left, part.right), 0.5);
        if (!path_is_closed(search, rival) && search2_can_cross(step, middle)) {
            search2_offer(step, node, &part, rival);
        }
    }
}

static bool search2_is_open(const path_search *search, uint32_t cell, uint32_t edge)
{
    if (search->is_permissive) {
        return true;
    }
    const uint32_t link = level_cells2(search->level)[cell].exits[edge];
    const plane_edge kind = plane_classify(search, cell, edge);
    if (!search->is_backward || kind == PLANE_WALL) {
        return kind == PLANE_OPEN;
    }
    return plane_classify(search, blob_exit2_cell(link), cell2_twin_edge(search->level, cell, edge)) == PLANE_OPEN;
}

// Whether the search has already come into this cell from that one, so that going there gains nothing.
static bool search2_came_from(const search2_step *step, uint32_t neighbour)
{
    const path_search *search = step->search;
    uint32_t index = search->first_nodes[step->node->cell];
    while (index != CUBBY_NONE) {
        const path_node *node = &search->nodes[index];
        if (node->door / BLOB_CELL2_EDGES == neighbour && node->kind == PATH_NODE_PORTAL && node->slot == CUBBY_NONE &&
            (step->is_roomy || index == step->index) && (node->flags & PLANE_IN_PART) == 0) {
            return true;
        }
        index = node->sibling;
    }
    return false;
}

static void search2_try_edge(search2_step *step, uint32_t edge, uint32_t door)
{
    path_search *search = step->search;
    const uint32_t cell = step->node->cell;
    const blob_cell2 *record = &level_cells2(search->level)[cell];
    const uint32_t next = blob_exit2_cell(record->exits[edge]);
    if (record->exits[edge] == BLOB_NONE || path_is_dead_end(search, cell, next) || search2_came_from(step, next) ||
        !search2_is_open(search, cell, edge)) {
        return;
    }
    path_node node;
    node.parent = step->index;
    node.cell = next;
    node.door = cell * BLOB_CELL2_EDGES + edge;
    node.kind = PATH_NODE_PORTAL;
    node.piece = 0;
    node.detour = 0;
    node.slot = 0;
    node.sibling = 0;
    node.flags = plane_cell_cost(search, next) != step->cost ? PLANE_PINNED | PLANE_SLIDING : 0;
    search2_exit exit = {cell2_vertex(record, edge + 1), cell2_vertex(record, edge), 0, 0};
    if (search->uses_landmarks) {
        exit.right_bound = path_landmark_bound(search, level_doors(search->level)[door]);
        exit.left_bound = path_landmark_bound(search, level_doors(search->level)[door] ^ 1U);
    }
    if (search->agent->radius > 0) {
        // Unused slots repeat vertex 0, in `corners` too.
        const uint32_t corners = level_nav_cells(search->level)[cell].corners * 0x101U;
        if (((corners >> edge) & 3U) != 3 || node.flags != 0 || !step->is_roomy || !plane_is_roomy(search, next)) {
            search2_offer_spans(step, &node, &exit);
            return;
        }
        node.flags = PLANE_LEFT_CORNER | PLANE_RIGHT_CORNER;
    }
    const uint32_t rival = path_find_rival(search, &node);
    if (!path_is_closed(search, rival)) {
        search2_offer(step, &node, &exit, rival);
    }
}

// Where a body stands to use one end of a link. The designer's point may be too near a wall for it.
static cubby_spot2 search2_link_spot(path_search *search, const blob_nav_link *link, uint32_t end)
{
    const cubby_vec2 point = {link->ends[end][0], link->ends[end][1]};
    cubby_spot2 spot = {point, link->cells[end], 2 * search->agent->least_gap, CUBBY_NONE, .found = false};
    if (search->is_permissive || !cell2_blocks(search->level, spot.cell, &search->agent->filter)) {
        spot.found = search->agent->radius == 0;
        if (!spot.found) {
            cubbyi_nearest_in_cell2(search, spot.cell, point, NULL, &spot);
        }
    }
    return spot;
}

static void search2_try_links(search2_step *step)
{
    path_search *search = step->search;
    const blob_range ends = cubbyi_find_link_ends(search->level, step->node->cell);
    for (uint32_t door = ends.first; door < ends.first + ends.count; door++) {
        const blob_link_end *end = &level_link_ends(search->level)[door];
        const blob_nav_link *link = &level_nav_links(search->level)[end->link];
        path_node node = {.parent = step->index, .cell = link->cells[1 - end->end], .door = door};
        node.kind = PATH_NODE_LINK;
        const uint32_t rival = path_find_rival(search, &node);
        if (!cubbyi_link_is_usable(search, end) || path_is_closed(search, rival)) {
            continue;
        }
        const cubby_spot2 near = search2_link_spot(search, link, end->end);
        const cubby_spot2 far = search2_link_spot(search, link, 1 - end->end);
        step->has_walls = false;
        node.cost = step->node->cost + step->cost * plane_view_distance(&step->node->view, near.point);
        node.cost += cubbyi_link_cost(search, link, node.cost);
        node.key = node.cost + search2_straight_bound(search, far.point);
        node.view = search2_point_view(far.point);
        node.view.left = near.point;
        if (near.found && far.found && path_beats(search, node.key, rival) && search2_can_cross(step, near.point)) {
            cubbyi_open_node(search, &node, rival);
        }
    }
}

static void search2_try_goal(search2_step *step)
{
    path_search *search = step->search;
    const cubby_vec2 goal = {search->goal.point.x, search->goal.point.y};
    path_node node = {.parent = step->index, .cell = search->goal.cell, .kind = PATH_NODE_GOAL};
    node.key = step->node->cost + step->cost * plane_view_distance(&step->node->view, goal);
    const uint32_t rival = path_find_rival(search, &node);
    if (path_beats(search, node.key, rival) && search2_can_cross(step, goal)) {
        cubbyi_open_node(search, &node, rival);
    }
}

uint32_t cubbyi_run_search2(path_search *search)
{
    uint32_t index = cubbyi_close_node(search);
    while (index != CUBBY_NONE && search->nodes[index].kind != PATH_NODE_GOAL) {
        const path_node *node = &search->nodes[index];
        const blob_nav_cell *facts = &level_nav_cells(search->level)[node->cell];
        search2_step step = {
            search, node, index, plane_cell_cost(search, node->cell), false, plane_is_roomy(search, node->cell),
        };
        if (search->is_aimed && node->cell == search->goal.cell) {
            search2_try_goal(&step);
        }
        uint32_t door = facts->first_door;
        for (uint32_t edges = search->agent->keeps_to_doors ? facts->open_edges : 0xFFU; edges != 0;
             edges &= edges - 1) {
            search2_try_edge(&step, plane_lowest_edge(edges), door++);
        }
        if (facts->has_links != 0) {
            search2_try_links(&step);
        }
        index = cubbyi_close_node(search);
    }
    return index;
}
