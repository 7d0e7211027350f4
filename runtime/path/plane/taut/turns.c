// The turns of a taut search: what it costs to reach one, which of two is better, and the ways on from it.
#include "runtime/path/plane/taut/taut.h"

#define LANES_SET LANES_BASELINE

// A bit for each vertex that is at a point, the unused ones included.
static inline uint32_t turns_match_vertices(const blob_cell2 *cell, cubby_vec2 point)
{
    const lanes has_x = lanes_equal(lanes_load(cell->x), lanes_splat(point.x));
    return lanes_signs(lanes_and(has_x, lanes_equal(lanes_load(cell->y), lanes_splat(point.y))));
}

#undef LANES_SET

static bool turns_touches_wall(const taut_search *search, uint32_t cell, uint32_t vertex)
{
    const corner2 corner = {cell, vertex};
    return !cubbyi_find_fan(search->query, corner).is_circle;
}

bool cubbyi_taut_edge_is_open(const taut_search *search, uint32_t cell, uint32_t edge)
{
    const blob_cell2 *record = &search->cells[cell];
    const uint32_t end = edge + 1 < cell2_style(search->query->level, cell)->vertex_count ? edge + 1 : 0;
    const pair2 along = pair_between(cell2_vertex(record, edge), cell2_vertex(record, end));
    return cubbyi_classify_edge(search->query, cell, edge) == PLANE_OPEN &&
           (pair_dot(along, along) >= search->least_square || !turns_touches_wall(search, cell, edge) ||
            !turns_touches_wall(search, cell, end));
}

// The same, with no call for most edges.
static inline bool turns_can_leave(const taut_search *search, uint32_t cell, uint32_t edge)
{
    const blob_cell2 *record = &search->cells[cell];
    const uint32_t crossing = record->exits[edge] & ~(uint32_t)BLOB_EXIT2_CELL_MASK;
    const pair2 along = pair_between(cell2_vertex(record, edge), cell2_vertex(record, edge + 1));
    return crossing != search->wall_crossing && ((crossing == 0 && pair_dot(along, along) >= search->least_square) ||
                                                 cubbyi_taut_edge_is_open(search, cell, edge));
}

// A little less than the angle between two unit vectors, from its chord.
static double turns_bound_angle(cubby_vec2 first, cubby_vec2 second)
{
    const double chord = pair_distance(first, second);
    return chord * (1 + chord * chord / 24);
}

// Sets the cost of a turn from its parent's. Round discs in place of points, a string is longer by the radius for each
// radian that it turns, and by a little more where a leg must swing out to a disc or across between two. So no body
// goes this way for less. Returns false if none can.
static inline bool turns_price(const taut_search *search, taut_turn *turn)
{
    const taut_turn *from = &search->turns[turn->parent];
    const pair2 way = pair_between(from->point, turn->point);
    const double length = pair_length(way);
    turn->cost = from->cost + length;
    if (search->choke_count > 0 && cubbyi_leg_is_choked(search, from->point, turn->point)) {
        return false;
    }
    if (search->radius == 0 || length == 0) {
        return true;
    }
    const double swing = path_clamp(fabs(search->radius * (turn->grip - from->grip)), 0, length);
    turn->heading = pair_to(pair_scale(way, 1 / length));
    turn->cost += swing * swing / (2 * length);
    turn->cost += from->grip != 0 ? search->radius * turns_bound_angle(from->heading, turn->heading) : 0;
    return turn->grip * from->grip >= 0 || length * length >= search->least_square;
}

// Of two paths to one corner, a body's is ahead by as much as it has already turned farther.
static inline bool turns_is_better(const taut_search *search, const taut_turn *turn, const taut_turn *rival)
{
    double lead = 0;
    if (search->radius > 0 && turn->grip != 0) {
        const double farther = turn->grip * pair_cross(pair_from(rival->heading), pair_from(turn->heading));
        lead = copysign(search->radius * turns_bound_angle(rival->heading, turn->heading), farther);
    }
    return turn->cost - lead < rival->cost * (1 - 1e-12);
}

// Where a path can go on from the end of a one-way edge or of a link depends on its cell.
static inline bool turns_are_rivals(const taut_turn *turn, const taut_turn *other)
{
    return same_point2(turn->point, other->point) && turn->side == other->side &&
           (turn->grip != 0 || turn->cell == other->cell);
}

// Keeps the turn that has just been begun, unless another is as good.
static inline bool turns_keep(taut_search *search, taut_turn *turn)
{
    // Adding 0 gives the two zeros the same bits. The low bits of a vertex are mostly clear.
    const uint32_t x = lanes_float_bits(turn->point.x + 0.0F) >> 7;
    const uint32_t y = lanes_float_bits(turn->point.y + 0.0F) >> 7;
    const uint32_t hash = (x * 0x9E3779B1U >> 7 ^ y) * 0x85EBCA6BU;
    turn->bucket = (uint32_t)((uint64_t)hash * level_cells2_count(search->query->level) >> 32);
    uint32_t *newest = &search->query->turn_buckets[turn->bucket];
    turn->older = *newest < search->turn_count && search->turns[*newest].bucket == turn->bucket ? *newest : CUBBY_NONE;
    for (uint32_t index = turn->older; index != CUBBY_NONE; index = search->turns[index].older) {
        taut_turn *rival = &search->turns[index];
        if (turns_are_rivals(turn, rival)) {
            if (!turns_is_better(search, turn, rival)) {
                return false;
            }
            rival->is_stale = true;
            break;
        }
    }
    *newest = search->turn_count++;
    return true;
}

// Fills in the next record, which does not count until it is kept.
static inline taut_turn *turns_begin(taut_search *search, uint32_t parent, cubby_vec2 point, uint32_t cell)
{
    const taut_turn turn = {point, {0, 0}, 0, parent, cell, CUBBY_NONE, CUBBY_NONE, CUBBY_NONE, 0, 0, false};
    search->turns[search->turn_count] = turn;
    return &search->turns[search->turn_count];
}

// A link takes two records.
static inline bool turns_have_room(taut_search *search)
{
    search->has_failed |= search->turn_count + 2 > search->capacity;
    return !search->has_failed;
}

static inline void turns_queue_newest(taut_search *search, uint32_t row)
{
    const taut_turn *turn = &search->turns[search->turn_count - 1];
    const double key = turn->cost + search->greed * aim_estimate(&search->aim, turn->point, row, 0);
    path_heap_push(&search->heap, (float)key, TAUT_TURN_BIT | (search->turn_count - 1));
}

void cubbyi_offer_taut_corner(taut_search *search, uint32_t from, corner2 corner, int side)
{
    const plane_query *query = search->query;
    if (!turns_have_room(search)) {
        return;
    }
    // The vertex may be an unused one, which repeats the first.
    corner.vertex *= (taut_list_edges(&search->cells[corner.cell]) >> corner.vertex) & 1U;
    taut_turn *turn = turns_begin(search, from, cell2_vertex(&search->cells[corner.cell], corner.vertex), corner.cell);
    turn->side = (int8_t)side;
    turn->grip = (int8_t)(query->meets_one_way && cubbyi_find_fan(query, corner).has_one_way ? 0 : side);
    if (turns_price(search, turn) && turns_keep(search, turn)) {
        turns_queue_newest(search, plane_find_row(query->level, corner));
    }
}

static void turns_take_link(taut_search *search, taut_turn *entrance, const taut_target *target)
{
    entrance->link = target->link;
    taut_turn *exit = turns_begin(search, search->turn_count++, target->exit, target->exit_cell);
    exit->cost = entrance->cost + level_nav_links(search->query->level)[target->link].length;
    if (turns_keep(search, exit)) {
        turns_queue_newest(search, CUBBY_NONE);
    } else {
        search->turn_count--;
    }
}

void cubbyi_offer_taut_target(taut_search *search, uint32_t from, const taut_target *target)
{
    if (!turns_have_room(search)) {
        return;
    }
    taut_turn *turn = turns_begin(search, from, target->point, target->cell);
    if (!turns_price(search, turn)) {
        return;
    }
    if (target->link != CUBBY_NONE) {
        turns_take_link(search, turn, target);
    } else if (search->goal == CUBBY_NONE || turn->cost < search->turns[search->goal].cost) {
        search->goal = search->turn_count++;
    }
}

// Lists the cells round a corner on its side, as far as the first edge that stops the agent. Returns how many, or 0 if
// the vertex stands in the open.
static uint32_t turns_list_fan(const taut_search *search, const taut_turn *turn)
{
    const plane_query *query = search->query;
    uint32_t count = 0;
    for (uint32_t cell = turn->cell; count < level_cells2_count(query->level);) {
        const blob_cell2 *record = &search->cells[cell];
        const uint32_t vertices = turns_match_vertices(record, turn->point);
        const uint32_t spokes =
            (turn->side == TAUT_RIGHT ? vertices : taut_edges_to(vertices)) & taut_list_edges(record);
        const uint32_t edge = lanes_first(spokes | 1U << (BLOB_CELL2_EDGES - 1));
        query->places[count++] = cell;
        if (!turns_can_leave(search, cell, edge)) {
            return count;
        }
        cell = blob_exit2_cell(record->exits[edge]);
        if (cell == turn->cell) {
            break;
        }
    }
    return turn->grip == 0 ? count : 0;
}

// A best path is taut, so it leaves a corner between the line that it came along and the obstacle.
static void turns_leave(taut_search *search, uint32_t index)
{
    plane_query *query = search->query;
    const taut_turn *turn = &search->turns[index];
    const bool is_corner = turn->side != 0;
    const taut_ray none = {turn->point, 0};
    const taut_ray onward = {is_corner ? search->turns[turn->parent].point : turn->point, -1};
    taut_cone cone = {turn->side == TAUT_LEFT ? onward : none, turn->side == TAUT_RIGHT ? onward : none, CUBBY_NONE,
                      index};
    const uint32_t count = is_corner ? turns_list_fan(search, turn)
                                     : cubbyi_find_places(query, turn->point, turn->cell, PLANE_PORTAL_FORWARD, 0);
    for (uint32_t i = 0; i < count; i++) {
        cone.cell = query->places[i];
        cubbyi_follow_taut_cone(search, &cone);
        cone.first = none;
        cone.last = none;
    }
}

static void turns_take_next(taut_search *search)
{
    const path_heap_entry next = path_heap_pop(&search->heap);
    const uint32_t index = next.item % TAUT_TURN_BIT;
    search->front = next.key;
    if (next.item >= TAUT_TURN_BIT) {
        if (!search->turns[index].is_stale) {
            turns_leave(search, index);
        }
        return;
    }
    const taut_cone cone = search->cones[index];
    search->cones[index].turn = search->free_cone;
    search->free_cone = index;
    if (!search->turns[cone.turn].is_stale) {
        cubbyi_follow_taut_cone(search, &cone);
    }
}

// Goes on while anything waits that is cheaper than the bound, and than the goal.
static void turns_search_below(taut_search *search, double bound)
{
    while (search->heap.count > 0 && !search->has_failed && search->heap.entries[0].key < bound &&
           (search->goal == CUBBY_NONE || search->heap.entries[0].key < search->turns[search->goal].cost)) {
        turns_take_next(search);
    }
}

void cubbyi_run_taut_search(taut_search *search, const cubby_trip2 *trip)
{
    search->turn_count = 0;
    search->cone_count = 0;
    search->free_cone = CUBBY_NONE;
    search->heap.count = 0;
    search->front = 0;
    search->urgent_count = 0;
    search->goal = CUBBY_NONE;
    search->steps_left = 256ULL * search->capacity;
    turns_keep(search, turns_begin(search, CUBBY_NONE, trip->from, trip->from_cell));
    turns_queue_newest(search, CUBBY_NONE);
    turns_search_below(search, DBL_MAX);
}

void cubbyi_finish_taut_search(taut_search *search, double bound)
{
    const uint32_t count = search->heap.count;
    search->heap.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const path_heap_entry entry = search->heap.entries[i];
        const uint32_t turn = entry.item >= TAUT_TURN_BIT ? entry.item - TAUT_TURN_BIT : search->cones[entry.item].turn;
        const double cost = search->turns[turn].cost;
        const double key = cost + (entry.key - cost) / search->greed;
        if (key < bound) {
            path_heap_push(&search->heap, (float)key, entry.item);
        }
    }
    search->greed = 1;
    search->front = 0;
    turns_search_below(search, bound);
}

static void turns_add_target(taut_search *search, taut_target target)
{
    plane_query *query = search->query;
    const uint32_t count = cubbyi_find_places(query, target.point, target.cell, PLANE_PORTAL_BACKWARD, 0);
    search->has_failed |= count > search->capacity - search->target_count;
    for (uint32_t i = 0; i < count && !search->has_failed; i++) {
        target.cell = query->places[i];
        target.next = taut_first_target(search, target.cell);
        query->cell_targets[target.cell] = search->target_count;
        search->targets[search->target_count++] = target;
    }
}

void cubbyi_place_taut_targets(taut_search *search, const cubby_trip2 *trip)
{
    plane_query *query = search->query;
    const taut_target goal = {trip->to, trip->to_cell, CUBBY_NONE, CUBBY_NONE, CUBBY_NONE, trip->to};
    search->target_count = 0;
    turns_add_target(search, goal);
    search->aim = cubbyi_take_aim(query, trip->to, search->target_count);
    for (uint32_t i = 0; i < level_link_ends_count(query->level); i++) {
        const blob_link_end *end = &level_link_ends(query->level)[i];
        cubby_spot2 spots[2];
        if (end->end != 0 || !cubbyi_find_link_spots(query, end, spots)) {
            continue;
        }
        for (uint32_t way = 0; way <= (level_nav_links(query->level)[end->link].two_way != 0); way++) {
            const taut_target entrance = {spots[way].point, spots[way].cell,     CUBBY_NONE,
                                          end->link,        spots[1 - way].cell, spots[1 - way].point};
            turns_add_target(search, entrance);
        }
    }
}
