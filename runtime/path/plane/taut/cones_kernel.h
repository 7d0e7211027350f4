// Taking a cone of sight across a cell. The cell's eight vertices, or the edges that start at them, are the lanes of a
// vector or the bits of a set. This is a kernel: see runtime/core/vector/lanes.h.

// The cross products of each vertex with something. The sets are exact.
typedef struct {
    lanes values;
    lanes errors;
    uint32_t positive;
    uint32_t negative;
} cones_sides;

// A cell, as one cone sees it.
typedef struct {
    lanes x; // from the apex
    lanes y;
    cones_sides first; // positive on the inner side of that ray
    cones_sides last;
    taut_search *search;
    const blob_cell2 *record;
    cubby_vec2 apex;
    taut_cone cone;
} cones_view;

LANES_FUNCTION lanes LANES_NAME(cones_dot)(lanes ax, lanes ay, lanes bx, lanes by)
{
    return lanes_add(lanes_multiply(ax, bx), lanes_multiply(ay, by));
}

LANES_FUNCTION lanes LANES_NAME(cones_cross)(lanes ax, lanes ay, lanes bx, lanes by)
{
    return lanes_subtract(lanes_multiply(ax, by), lanes_multiply(ay, bx));
}

LANES_FUNCTION lanes LANES_NAME(cones_length)(lanes x, lanes y)
{
    return lanes_square_root(LANES_NAME(cones_dot)(x, y, x, y));
}

LANES_FUNCTION lanes LANES_NAME(cones_run)(lanes coordinates)
{
    return lanes_subtract(lanes_rotate(coordinates), coordinates);
}

// The crosses of some vectors with the vertices. Returns those whose signs are in doubt.
LANES_FUNCTION uint32_t LANES_NAME(cones_guess_sides)(const cones_view *view, lanes x, lanes y, cones_sides *sides)
{
    const lanes left = lanes_multiply(x, view->y);
    const lanes right = lanes_multiply(y, view->x);
    sides->values = lanes_subtract(left, right);
    sides->errors = lanes_multiply(lanes_absolute(lanes_add(left, right)), lanes_splat(CONES_ROUNDING));
    sides->positive = lanes_signs(lanes_less(lanes_splat(0), sides->values));
    sides->negative = lanes_signs(lanes_less(sides->values, lanes_splat(0)));
    return lanes_signs(lanes_less(lanes_absolute(sides->values), sides->errors));
}

LANES_FUNCTION void LANES_NAME(cones_settle_side)(cones_sides *sides, uint32_t vertex, double value)
{
    sides->positive = (sides->positive & ~(1U << vertex)) | (uint32_t)(value > 0) << vertex;
    sides->negative = (sides->negative & ~(1U << vertex)) | (uint32_t)(value < 0) << vertex;
}

// `sense` is 1 for the first ray and -1 for the last. The ray's own point gives exactly 0.
LANES_FUNCTION void LANES_NAME(cones_find_sides)(const cones_view *view, taut_ray ray, float sense, cones_sides *sides)
{
    const float sign = sense * ray.sign;
    const lanes x = lanes_splat(sign * (ray.point.x - view->apex.x));
    const lanes y = lanes_splat(sign * (ray.point.y - view->apex.y));
    const lanes is_its_point = lanes_and(lanes_equal(lanes_load(view->record->x), lanes_splat(ray.point.x)),
                                         lanes_equal(lanes_load(view->record->y), lanes_splat(ray.point.y)));
    uint32_t doubts = LANES_NAME(cones_guess_sides)(view, x, y, sides) & ~lanes_signs(is_its_point);
    for (; doubts != 0; doubts &= doubts - 1) {
        const uint32_t vertex = lanes_first(doubts);
        LANES_NAME(cones_settle_side)
        (sides, vertex, sign * pair_side(view->apex, ray.point, cell2_vertex(view->record, vertex)));
    }
}

LANES_FUNCTION void LANES_NAME(cones_look)(cones_view *view, taut_search *search, const taut_cone *cone)
{
    view->search = search;
    view->cone = *cone;
    view->record = &search->cells[cone->cell];
    view->apex = search->turns[cone->turn].point;
    view->x = lanes_subtract(lanes_load(view->record->x), lanes_splat(view->apex.x));
    view->y = lanes_subtract(lanes_load(view->record->y), lanes_splat(view->apex.y));
    LANES_NAME(cones_find_sides)(view, view->cone.first, 1, &view->first);
    LANES_NAME(cones_find_sides)(view, cone->last, -1, &view->last);
}

// The edges of a set that the agent can leave by. Most are plainly open, or plainly walls.
LANES_FUNCTION uint32_t LANES_NAME(cones_keep_open)(const cones_view *view, uint32_t edges)
{
    const taut_search *search = view->search;
    const lanes crossings =
        lanes_and(lanes_load(view->record->exits), lanes_splat_bits(~(uint32_t)BLOB_EXIT2_CELL_MASK));
    const lanes run_x = LANES_NAME(cones_run)(view->x);
    const lanes run_y = LANES_NAME(cones_run)(view->y);
    const lanes is_wide =
        lanes_less_or_equal(lanes_splat(search->wide_square), LANES_NAME(cones_dot)(run_x, run_y, run_x, run_y));
    const uint32_t plain = lanes_signs(lanes_and(lanes_equal_bits(crossings, lanes_splat(0)), is_wide));
    edges &= ~lanes_signs(lanes_equal_bits(crossings, lanes_splat_bits(search->wall_crossing)));
    for (uint32_t others = edges & ~plain; others != 0; others &= others - 1) {
        const uint32_t edge = lanes_first(others);
        edges ^= (uint32_t)!cubbyi_taut_edge_is_open(search, view->cone.cell, edge) << edge;
    }
    return edges;
}

#include "runtime/path/plane/taut/keys_kernel.h"

LANES_FUNCTION uint32_t LANES_NAME(cones_drop_dead_ends)(const cones_view *view, uint32_t edges)
{
    const taut_search *search = view->search;
    for (uint32_t ends = edges & plane_find_dead_ends(search->query->level, view->cone.cell); ends != 0;
         ends &= ends - 1) {
        const uint32_t edge = lanes_first(ends);
        edges ^= (uint32_t)!aim_may_enter(&search->aim, blob_exit2_cell(view->record->exits[edge])) << edge;
    }
    return edges;
}

// Sends the cone on through some edges. Keys cost as much as crossing a cell, so it needs none until it is split.
LANES_FUNCTION void LANES_NAME(cones_send_on)(const cones_view *view, uint32_t edges)
{
    taut_search *search = view->search;
    float keys[BLOB_CELL2_EDGES] = {0};
    if ((edges & (edges - 1)) != 0) {
        LANES_NAME(cones_find_keys)(view, edges, keys);
    }
    for (; edges != 0; edges &= edges - 1) {
        const uint32_t edge = lanes_first(edges);
        const taut_ray firsts[2] = {{cell2_vertex(view->record, edge), 1}, view->cone.first};
        const taut_ray lasts[2] = {{cell2_vertex(view->record, edge + 1), 1}, view->cone.last};
        const taut_cone part = {firsts[(view->first.negative >> edge) & 1U],
                                lasts[(taut_edges_to(view->last.negative) >> edge) & 1U],
                                blob_exit2_cell(view->record->exits[edge]), view->cone.turn};
        // A cone from the start that holds the goal is not put off, so that a free straight line is found first.
        const bool is_urgent =
            keys[edge] <= search->front || (part.turn == 0 && cones_hold_point(&part, view->apex, search->aim.goal));
        if (is_urgent && search->urgent_count < TAUT_MOST_URGENT) {
            search->urgent[search->urgent_count++] = part;
        } else {
            cones_queue(search, &part, is_urgent ? 0 : keys[edge]);
        }
    }
}

// Offers turns at the starts of some edges, to the right, and at the ends of others, to the left.
LANES_FUNCTION void LANES_NAME(cones_offer_turns)(const cones_view *view, uint32_t right, uint32_t left)
{
    const cubby_level *level = view->search->query->level;
    const uint32_t cell = view->cone.cell;
    if ((right | left) == 0) {
        return;
    }
    const uint32_t open =
        cell < level_nav_cells2_count(level) ? LEVEL_FIELD(level, nav_cells2, blob_nav_cell2, cell, open_vertices) : 0;
    for (uint32_t turns = (right & ~open) | (left & ~taut_edges_to(open)) << BLOB_CELL2_EDGES; turns != 0;
         turns &= turns - 1) {
        const uint32_t bit = lanes_first(turns);
        const uint32_t is_left = bit / BLOB_CELL2_EDGES;
        const corner2 corner = {cell, (bit + is_left) % BLOB_CELL2_EDGES};
        cubbyi_offer_taut_corner(view->search, view->cone.turn, corner, 2 * (int)is_left - 1);
    }
}

// The edges that the cone could go on by, if the apex is in the cell. It also gives those in line with the apex, which
// lead away from it or towards it.
LANES_FUNCTION uint32_t LANES_NAME(cones_look_round)(const cones_view *view, uint32_t *away, uint32_t *towards)
{
    const lanes next_x = lanes_rotate(view->x);
    const lanes next_y = lanes_rotate(view->y);
    cones_sides sides;
    uint32_t doubts = LANES_NAME(cones_guess_sides)(view, next_x, next_y, &sides) & taut_list_edges(view->record);
    for (; doubts != 0; doubts &= doubts - 1) {
        const uint32_t edge = lanes_first(doubts);
        LANES_NAME(cones_settle_side)
        (&sides, edge, pair_side(view->apex, cell2_vertex(view->record, edge + 1), cell2_vertex(view->record, edge)));
    }
    const uint32_t in_line =
        ~(sides.negative | view->first.negative | view->last.negative) &
        lanes_signs(lanes_less(lanes_splat(0), LANES_NAME(cones_dot)(view->x, view->y, next_x, next_y)));
    const uint32_t recedes =
        lanes_signs(lanes_less(lanes_splat(0), LANES_NAME(cones_dot)(view->x, view->y, LANES_NAME(cones_run)(view->x),
                                                                     LANES_NAME(cones_run)(view->y))));
    const uint32_t inside = view->first.positive | view->last.positive;
    *away = in_line & recedes;
    *towards = in_line & ~recedes;
    return sides.negative &
           (view->cone.first.sign == view->cone.last.sign ? (uint32_t)LANES_ALL : inside | taut_edges_to(inside));
}

// A path may turn at the near end of an edge that starts on a ray, and then lies outside the cone or on the ray too. In
// the second case a wall hides nothing.
LANES_ENTRY void LANES_NAME(cones_cross_cell)(taut_search *search, const taut_cone *cone)
{
    cones_view view;
    LANES_NAME(cones_look)(&view, search, cone);
    const uint32_t on_first = ~(view.first.positive | view.first.negative) & LANES_ALL;
    const uint32_t on_last = ~(view.last.positive | view.last.negative) & LANES_ALL;
    const uint32_t edges = taut_list_edges(view.record);
    const bool is_home = view.cone.first.sign == 0 || view.cone.last.sign == 0;
    uint32_t away = on_first & taut_edges_to(on_first);
    uint32_t towards = on_last & taut_edges_to(on_last);
    uint32_t exits = taut_edges_to(view.first.positive) & view.last.positive;
    uint32_t right = on_first & taut_edges_to(view.first.negative);
    uint32_t left = taut_edges_to(on_last) & view.last.negative;
    if (is_home) {
        exits = LANES_NAME(cones_look_round)(&view, &away, &towards);
        right = 0;
        left = 0;
    }
    exits &= edges;
    for (uint32_t i = taut_first_target(search, view.cone.cell); i != CUBBY_NONE; i = search->targets[i].next) {
        if (cones_hold_point(&view.cone, view.apex, search->targets[i].point)) {
            cubbyi_offer_taut_target(search, view.cone.turn, &search->targets[i]);
        }
    }
    const uint32_t open = LANES_NAME(cones_keep_open)(&view, (exits | away | towards) & edges);
    LANES_NAME(cones_send_on)(&view, LANES_NAME(cones_drop_dead_ends)(&view, exits & open));
    LANES_NAME(cones_offer_turns)(&view, right | (away & open), left | (towards & open));
}
