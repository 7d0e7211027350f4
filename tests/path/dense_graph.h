// The reference for 2D paths: Dijkstra's algorithm over a dense graph, whose every leg is tested against every edge of
// the level. It reads the cells through the public API, and shares nothing with the planner.
#ifndef CUBBY_TESTS_PATH_DENSE_GRAPH_H
#define CUBBY_TESTS_PATH_DENSE_GRAPH_H

#include "tests/support/travel.h"

enum {
    DENSE_MOST_EDGES = 2048,
    DENSE_MOST_NODES = 1 << 14,
    DENSE_RING = 32, // nodes round a corner
};

// Nodes stand this far off vertices and edges, so that no tie is left to decide.
#define DENSE_HAIR 0.001

typedef enum dense_edge_kind {
    DENSE_WALL,
    DENSE_ONE_WAY,
    DENSE_COST,
} dense_edge_kind;

typedef struct dense_edge {
    cook_vec2 from; // its cell is on the side of positive cross products
    cook_vec2 to;
    dense_edge_kind kind;
} dense_edge;

typedef struct dense_node {
    cook_vec2 point;
    double cost; // of the ground there
    uint32_t link_target;
    double link_length;
} dense_node;

typedef struct dense_graph {
    const traveller *agent;
    double radius;
    dense_edge edges[DENSE_MOST_EDGES];
    size_t edge_count;
    dense_node nodes[DENSE_MOST_NODES];
    size_t node_count;
} dense_graph;

static inline double dense_side(cook_vec2 from, cook_vec2 to, cook_vec2 point)
{
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

static inline double dense_foot(cook_vec2 from, cook_vec2 to, cook_vec2 point)
{
    const cook_vec2 way = {to.x - from.x, to.y - from.y};
    const double foot = ((point.x - from.x) * way.x + (point.y - from.y) * way.y) / (way.x * way.x + way.y * way.y);
    return foot > 0 ? (foot < 1 ? foot : 1) : 0;
}

static inline cook_vec2 dense_mix(cook_vec2 from, cook_vec2 to, double share)
{
    return (cook_vec2){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static inline double dense_distance(cook_vec2 a, cook_vec2 b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline double dense_gap(cook_vec2 from, cook_vec2 to, cook_vec2 point)
{
    return dense_distance(dense_mix(from, to, dense_foot(from, to, point)), point);
}

static inline double dense_materials_cost(const traveller *agent, cubby_mask materials)
{
    double cost = 1;
    for (uint32_t i = 0; i < agent->options.cost_count; i++) {
        cost = ((materials >> i) & 1U) != 0 ? fmax(cost, agent->options.costs[i]) : cost;
    }
    return cost;
}

// HUGE_VAL in a solid, or outside the level.
static inline double dense_ground_cost(const traveller *agent, cook_vec2 point)
{
    const cubby_point_info info = cubby_test_point2(agent->level, (cubby_vec2){(float)point.x, (float)point.y},
                                                    CUBBY_NONE, &agent->options.filter);
    return info.solid || info.outside ? HUGE_VAL : dense_materials_cost(agent, info.materials);
}

static inline void dense_read_edges(dense_graph *graph)
{
    const traveller *agent = graph->agent;
    const cubby_filter *filter = &agent->options.filter;
    const cubby_mask mask = filter->mask != 0 ? filter->mask : cubby_get_level_info(agent->level).solid_materials;
    cubby_cell2 cell;
    cubby_cell2 beyond;
    for (uint32_t index = 0; cubby_get_cell2(agent->level, index, filter, &cell); index++) {
        for (uint32_t i = 0; !cell.blocked && !cell.outside && i < cell.vertex_count; i++) {
            cubby_get_cell2(agent->level, cell.neighbours[i], filter, &beyond);
            const cubby_vec2 to = cell.vertices[(i + 1) % cell.vertex_count];
            dense_edge edge = {{cell.vertices[i].x, cell.vertices[i].y}, {to.x, to.y}, DENSE_WALL};
            ck_assert(graph->edge_count + 2 <= DENSE_MOST_EDGES);
            if (beyond.blocked || beyond.outside || (cell.walls[i] & ~cell.platforms[i] & mask) != 0) {
                graph->edges[graph->edge_count++] = edge;
                continue;
            }
            edge.kind = DENSE_ONE_WAY;
            graph->edges[graph->edge_count] = edge;
            graph->edge_count += (cell.platforms[i] & mask) != 0 && (filter->flags & CUBBY_FILTER_DROP_THROUGH) == 0;
            edge.kind = DENSE_COST;
            graph->edges[graph->edge_count] = edge;
            graph->edge_count +=
                dense_materials_cost(agent, cell.materials) < dense_materials_cost(agent, beyond.materials);
        }
    }
}

// Returns its index, or CUBBY_NONE if the body does not fit there.
static inline uint32_t dense_add_node(dense_graph *graph, cook_vec2 point)
{
    point = (cook_vec2){(float)point.x, (float)point.y};
    const double cost = dense_ground_cost(graph->agent, point);
    bool fits = cost < HUGE_VAL;
    for (size_t i = 0; i < graph->edge_count && fits; i++) {
        const dense_edge *edge = &graph->edges[i];
        fits = dense_gap(edge->from, edge->to, point) > (edge->kind == DENSE_WALL ? graph->radius : 0);
    }
    if (!fits) {
        return CUBBY_NONE;
    }
    if (graph->node_count == DENSE_MOST_NODES) {
        ck_abort_msg("the reference has too many nodes");
    }
    graph->nodes[graph->node_count] = (dense_node){point, cost, CUBBY_NONE, 0};
    return (uint32_t)graph->node_count++;
}

static inline void dense_add_ring(dense_graph *graph, cook_vec2 centre, double radius, int count)
{
    for (int step = 0; step < count; step++) {
        const cook_vec2 away = cook_direction(360.0 * (step + 0.49) / count);
        dense_add_node(graph, (cook_vec2){centre.x + radius * away.x, centre.y + radius * away.y});
    }
}

static inline void dense_add_crossing(dense_graph *graph, const dense_edge *edge, double share)
{
    const cook_vec2 point = dense_mix(edge->from, edge->to, share);
    const double scale = DENSE_HAIR / dense_distance(edge->from, edge->to);
    for (int side = -1; side <= 1; side += 2) {
        dense_add_node(graph, (cook_vec2){point.x + side * scale * (edge->from.y - edge->to.y),
                                          point.y + side * scale * (edge->to.x - edge->from.x)});
    }
}

// Adds the nodes at which paths may turn to those of the trips' ends. `spacing` is theirs along changes of cost.
static inline void dense_add_turns(dense_graph *graph, double spacing)
{
    const size_t end_count = graph->node_count;
    for (size_t i = 0; i < graph->edge_count; i++) {
        const dense_edge *edge = &graph->edges[i];
        for (int end = 0; end < (edge->kind == DENSE_ONE_WAY ? 2 : 1); end++) {
            const cook_vec2 vertex = end == 0 ? edge->from : edge->to;
            if (graph->radius == 0 || edge->kind != DENSE_WALL) {
                dense_add_ring(graph, vertex, DENSE_HAIR, 8);
            }
            if (graph->radius > 0 && edge->kind != DENSE_COST) {
                dense_add_ring(graph, vertex, graph->radius / cook_direction(180.0 / DENSE_RING).x + DENSE_HAIR,
                               DENSE_RING);
            }
        }
        const int count = edge->kind == DENSE_COST ? 1 + (int)(dense_distance(edge->from, edge->to) / spacing) : 0;
        for (int step = 0; step < count; step++) {
            dense_add_crossing(graph, edge, (step + 0.5) / count);
        }
        for (size_t end = 0; end < end_count && count > 0; end++) {
            if (dense_gap(edge->from, edge->to, graph->nodes[end].point) < 4 * spacing) {
                dense_add_crossing(graph, edge, dense_foot(edge->from, edge->to, graph->nodes[end].point));
            }
        }
    }
}

// Only a very short leg may cross a change of cost.
static inline bool dense_leg_is_free(const dense_graph *graph, cook_vec2 from, cook_vec2 to)
{
    const double length = dense_distance(from, to);
    const double reach = graph->radius * length;
    bool meets_one_way = false;
    for (size_t i = 0; i < graph->edge_count; i++) {
        const dense_edge *edge = &graph->edges[i];
        const double first = dense_side(from, to, edge->from);
        const double last = dense_side(from, to, edge->to);
        if ((first > reach && last > reach) || (first < -reach && last < -reach)) {
            continue;
        }
        const double before = dense_side(edge->from, edge->to, from);
        const bool crosses = first * last <= 0 && before * dense_side(edge->from, edge->to, to) < 0;
        if (crosses &&
            (edge->kind == DENSE_WALL || (edge->kind == DENSE_ONE_WAY ? before > 0 : length > 4 * DENSE_HAIR))) {
            return false;
        }
        if (edge->kind == DENSE_WALL && dense_gap(from, to, edge->from) < graph->radius) {
            return false;
        }
        meets_one_way |= edge->kind == DENSE_ONE_WAY && graph->radius > 0;
    }
    // What stops a body at a one-way edge is the sweeps' to say.
    traveller body = *graph->agent;
    body.options.radius = (float)graph->radius;
    return !meets_one_way ||
           leg_is_clear2(&body, (cubby_vec2){(float)from.x, (float)from.y}, (cubby_vec2){(float)to.x, (float)to.y});
}

// The cost from one node to every other.
static inline const double *dense_find_costs(const dense_graph *graph, uint32_t start)
{
    double *costs = test_allocate(graph->node_count, sizeof *costs);
    bool *is_done = test_allocate(graph->node_count, sizeof *is_done);
    for (size_t i = 0; i < graph->node_count; i++) {
        costs[i] = i == start ? 0 : HUGE_VAL;
    }
    for (uint32_t next = start; next != CUBBY_NONE;) {
        const dense_node *from = &graph->nodes[next];
        const double cost = costs[next];
        is_done[next] = true;
        next = CUBBY_NONE;
        if (from->link_target != CUBBY_NONE) {
            costs[from->link_target] = fmin(costs[from->link_target], cost + from->link_length);
        }
        for (uint32_t i = 0; i < graph->node_count; i++) {
            const dense_node *to = &graph->nodes[i];
            if (is_done[i]) {
                continue;
            }
            const double offer = cost + dense_distance(from->point, to->point) * (from->cost + to->cost) / 2;
            costs[i] = offer < costs[i] && dense_leg_is_free(graph, from->point, to->point) ? offer : costs[i];
            next = costs[i] < (next == CUBBY_NONE ? HUGE_VAL : costs[next]) ? i : next;
        }
    }
    return costs;
}

// The cost of a leg, cut at every change of cost that it crosses. Along one, it is that of the cheaper side.
static inline double dense_price_leg(const dense_graph *graph, cook_vec2 from, cook_vec2 to)
{
    const double length = dense_distance(from, to);
    const cook_vec2 aside = {(from.y - to.y) / length * DENSE_HAIR, (to.x - from.x) / length * DENSE_HAIR};
    double total = 0;
    for (double start = 0; start < 1 && length > 0;) {
        double end = 1;
        for (size_t i = 0; i < graph->edge_count; i++) {
            const double before = dense_side(graph->edges[i].from, graph->edges[i].to, from);
            const double after = dense_side(graph->edges[i].from, graph->edges[i].to, to);
            const double share = before / (before - after);
            end = share > start && share < end ? share : end;
        }
        const cook_vec2 middle = dense_mix(from, to, (start + end) / 2);
        const double cost = fmin(dense_ground_cost(graph->agent, (cook_vec2){middle.x + aside.x, middle.y + aside.y}),
                                 dense_ground_cost(graph->agent, (cook_vec2){middle.x - aside.x, middle.y - aside.y}));
        total += (cost < HUGE_VAL ? cost : 1) * (end - start) * length;
        start = end;
    }
    return total;
}

#endif
