// Taking a cone of sight across a cell. Vectors here are from the cone's apex.
#include "runtime/path/plane/estimate.h"
#include "runtime/path/plane/taut/taut.h"

// A cell, as one turn sees it.
typedef struct cones_view {
    taut_search *search;
    const blob_cell2 *record;
    pair2 apex;
    uint32_t turn;
    uint32_t cell;
    uint32_t count; // of its vertices
    uint32_t dead_ends;
} cones_view;

typedef struct cones_edge {
    uint32_t start; // vertices
    uint32_t end;
    pair2 from;
    pair2 to;
} cones_edge;

static inline cones_view cones_look(taut_search *search, uint32_t turn, uint32_t cell)
{
    const blob_cell2 *record = &search->cells[cell];
    const cones_view view = {search,
                             record,
                             pair_from(search->turns[turn].point),
                             turn,
                             cell,
                             taut_count_vertices(record),
                             plane_find_dead_ends(search->query->level, cell)};
    return view;
}

static inline pair2 cones_vertex(const cones_view *view, uint32_t vertex)
{
    return pair_of(view->record->x[vertex] - view->apex.x, view->record->y[vertex] - view->apex.y);
}

static inline cones_edge cones_edge_from(const cones_view *view, uint32_t start, pair2 from)
{
    const uint32_t end = start + 1 < view->count ? start + 1 : 0;
    const cones_edge edge = {start, end, from, cones_vertex(view, end)};
    return edge;
}

static inline cones_edge cones_edge_to(const cones_view *view, uint32_t end, pair2 to)
{
    const uint32_t start = (end > 0 ? end : view->count) - 1;
    const cones_edge edge = {start, end, cones_vertex(view, start), to};
    return edge;
}

static inline bool cones_is_open(const cones_view *view, const cones_edge *edge)
{
    return taut_can_leave(view->search, view->cell, edge->start, pair_step(edge->to, edge->from, -1));
}

static inline float cones_estimate_vertex(const cones_view *view, uint32_t vertex)
{
    const corner2 corner = {view->cell, vertex};
    return aim_estimate_by_landmarks(&view->search->aim, plane_find_row(view->search->query->level, corner));
}

// No path by the part of an edge between two rays costs less.
static inline float cones_find_key(const cones_view *view, const cones_edge *edge, pair2 first, pair2 last)
{
    const taut_search *search = view->search;
    const taut_turn *turn = &search->turns[view->turn];
    const pair2 along = pair_step(edge->to, edge->from, -1);
    const plane_window window = {edge->from,
                                 along,
                                 pair_cross(edge->from, first) / pair_cross(first, along),
                                 pair_cross(edge->from, last) / pair_cross(last, along),
                                 NULL,
                                 NULL};
    const double straight = estimate_straight_on(&search->aim, &window, turn->point);
    const double by_landmarks = estimate_between_ends(
        &window, pair_length(along), cones_estimate_vertex(view, edge->start), cones_estimate_vertex(view, edge->end));
    // The start's own cones are not put off, so that a free straight line is found before any other path.
    const double greed = turn->parent == CUBBY_NONE ? 1 : search->greed;
    return (float)(turn->cost + greed * (by_landmarks > straight ? by_landmarks : straight));
}

// Queues a cone for the caller to fill in. Returns NULL if there is no room.
static taut_cone *cones_queue(taut_search *search, float key)
{
    uint32_t index = search->free_cone;
    if (index != CUBBY_NONE) {
        search->free_cone = search->cones[index].turn;
    } else if (search->cone_count < search->capacity) {
        index = search->cone_count++;
    } else {
        search->has_failed = true;
        return NULL;
    }
    path_heap_push(&search->heap, key, index);
    return &search->cones[index];
}

// Sends a cone on through an edge. Its key costs as much as crossing a cell, so it has none until it is split.
static inline void cones_send_on(const cones_view *view, const cones_edge *edge, pair2 first, pair2 last, bool is_split)
{
    taut_search *search = view->search;
    const uint32_t beyond = blob_exit2_cell(view->record->exits[edge->start]);
    if (!cones_is_open(view, edge) ||
        (((view->dead_ends >> edge->start) & 1U) != 0 && !aim_may_enter(&search->aim, beyond))) {
        return;
    }
    const float key = is_split ? cones_find_key(view, edge, first, last) : 0;
    const bool is_urgent = key <= search->front && search->urgent_count < TAUT_MOST_URGENT;
    taut_cone *cone = is_urgent ? &search->urgent[search->urgent_count++] : cones_queue(search, key);
    if (cone != NULL) {
        cone->first = first;
        cone->last = last;
        cone->entry = cell2_vertex(view->record, edge->start);
        cone->cell = beyond;
        cone->turn = view->turn;
    }
}

// A path may turn at the near end of an edge that starts on a ray and lies outside the cone, or on the ray too. `lean`
// is 0 for the latter, and then a wall hides nothing.
static inline void cones_try_turn(const cones_view *view, const cones_edge *edge, double lean, int side)
{
    if (lean != 0 || cones_is_open(view, edge)) {
        const corner2 corner = {view->cell, side == TAUT_LEFT ? edge->end : edge->start};
        cubbyi_offer_taut_corner(view->search, view->turn, corner, side);
    }
}

// Zero for both rays stands for every direction.
static inline void cones_offer_targets(const cones_view *view, pair2 first, pair2 last)
{
    taut_search *search = view->search;
    for (uint32_t i = taut_first_target(search, view->cell); i != CUBBY_NONE; i = search->targets[i].next) {
        const pair2 way = pair_step(pair_from(search->targets[i].point), view->apex, -1);
        if (pair_cross(first, way) >= 0 && pair_cross(way, last) >= 0) {
            cubbyi_offer_taut_target(search, view->turn, &search->targets[i]);
        }
    }
}

static inline void cones_try_left_turns(const cones_view *view, cones_edge entry, pair2 last)
{
    cones_edge edge = entry;
    for (uint32_t i = 1; i < view->count && pair_cross(edge.from, last) == 0; i++) {
        edge = cones_edge_to(view, edge.start, edge.from);
        const double lean = pair_cross(edge.from, last);
        if (lean <= 0) {
            cones_try_turn(view, &edge, lean, TAUT_LEFT);
        }
    }
}

// From the entry round to the left, the edges are first hidden, then those that the cone leaves by, then hidden again.
static inline void cones_cross_cell(taut_search *search, const taut_cone *cone)
{
    const cones_view view = cones_look(search, cone->turn, cone->cell);
    const uint32_t entry = taut_find_vertex(view.record, cone->entry);
    const pair2 last = cone->last;
    pair2 first = cone->first;
    cones_edge edge = cones_edge_from(&view, entry, cones_vertex(&view, entry));
    cones_offer_targets(&view, first, last);
    cones_try_left_turns(&view, cones_edge_to(&view, entry, edge.from), last);
    uint32_t edges_left = view.count;
    for (; pair_cross(first, edge.to) <= 0 && edges_left > 0; edges_left--) {
        if (pair_cross(first, edge.from) == 0) {
            cones_try_turn(&view, &edge, pair_cross(first, edge.to), TAUT_RIGHT);
        }
        edge = cones_edge_from(&view, edge.end, edge.to);
    }
    for (bool is_split = false; edges_left > 0; edges_left--) {
        const bool is_last = pair_cross(edge.to, last) <= 0;
        is_split |= !is_last;
        cones_send_on(&view, &edge, first, is_last ? last : edge.to, is_split);
        if (is_last) {
            break;
        }
        first = edge.to;
        edge = cones_edge_from(&view, edge.end, edge.to);
    }
}

void cubbyi_follow_taut_cones(taut_search *search)
{
    for (; search->urgent_count > 0 && search->steps_left > 0; search->steps_left--) {
        cones_cross_cell(search, &search->urgent[--search->urgent_count]);
    }
    search->has_failed |= search->steps_left == 0;
}

void cubbyi_start_taut_cones(taut_search *search, uint32_t turn, uint32_t cell, int side, pair2 heading)
{
    const cones_view view = cones_look(search, turn, cell);
    const pair2 inward = pair_scale(heading, side);
    cones_offer_targets(&view, inward, pair_of(0, 0));
    cones_edge edge = cones_edge_from(&view, 0, cones_vertex(&view, 0));
    for (uint32_t i = 0; i < view.count; i++, edge = cones_edge_from(&view, edge.end, edge.to)) {
        const double from_inside = pair_cross(inward, edge.from);
        const double to_inside = pair_cross(inward, edge.to);
        if (pair_cross(edge.from, edge.to) > 0) {
            if (side == 0 || from_inside > 0 || to_inside > 0) {
                cones_send_on(&view, &edge, from_inside < 0 ? heading : edge.from, to_inside < 0 ? heading : edge.to,
                              true);
            }
        } else if (pair_dot(edge.from, edge.to) > 0 && from_inside >= 0) {
            // It is in line with the apex.
            const bool leads_away = pair_dot(edge.from, edge.from) < pair_dot(edge.to, edge.to);
            cones_try_turn(&view, &edge, 0, leads_away ? TAUT_RIGHT : TAUT_LEFT);
        }
    }
}
