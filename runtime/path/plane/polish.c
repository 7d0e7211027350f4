// A search crosses each change of cost at one of a few fixed points. Between its neighbours on the path, the best place
// is where it bends as light would (Snell's law).
#include "runtime/path/plane/route.h"

enum {
    POLISH_ROUNDS = 4,
    POLISH_HALVINGS = 20,
    POLISH_TRIES = 3,
};

// A crossing, and the legs before and after it.
typedef struct polish_bend {
    const plane_query *query;
    cubby_vec2 ends[2];
    double costs[2];
    uint32_t cell; // the cheaper one
} polish_bend;

// The cost is convex along the span, so the sign of its slope says on which side the least lies.
static cubby_vec2 polish_find_best(const polish_bend *bend, const cubby_vec2 span[2])
{
    const pair2 along = pair_between(span[0], span[1]);
    double range[2] = {0, 1};
    for (int i = 0; i < POLISH_HALVINGS; i++) {
        const double middle = (range[0] + range[1]) / 2;
        double slope = 0;
        for (int end = 0; end < 2; end++) {
            const pair2 way = pair_step(pair_between(bend->ends[end], span[0]), along, middle);
            slope += bend->costs[end] * pair_dot(pair_unit(way), along);
        }
        range[slope > 0] = middle;
    }
    return range[0] == 0 || range[1] == 1 ? span[range[0] > 0] : pair_move(span[0], along, range[0]);
}

static double polish_price(const polish_bend *bend, cubby_vec2 point)
{
    return cubbyi_price_leg(bend->query, bend->ends[0], point, bend->cell) +
           cubbyi_price_leg(bend->query, point, bend->ends[1], bend->cell);
}

static bool polish_is_free(const polish_bend *bend, cubby_vec2 point)
{
    const cubby_ray2 legs[2] = {{bend->ends[0], point, bend->cell}, {point, bend->ends[1], bend->cell}};
    return cubbyi_leg_is_free(bend->query, &legs[0]) && cubbyi_leg_is_free(bend->query, &legs[1]);
}

// Returns whether it moved by enough to matter to its neighbours.
static bool polish_slide(const plane_query *query, plane_site *site)
{
    const plane_chart *chart = &query->search.chart;
    const plane_site *next = &chart->sites[plane_next_site(site)];
    const polish_bend bend = {query,
                              {chart->sites[site->parent].point, next->point},
                              {chart->rooms[site->parent_room].cost, chart->rooms[next->parent_room].cost},
                              chart->rooms[chart->starts[site->first_start]].cell};
    const blob_cell2 *cell = &level_cells2(query->level)[bend.cell];
    const pair2 way = pair_between(site->point, polish_find_best(&bend, site->span));
    if (pair_is_within(way, 4 * query->agent->slop)) {
        return false;
    }
    const double price = polish_price(&bend, site->point);
    // It stops short of a vertex, where the path could slip between two solids that touch.
    double share = query->agent->radius > 0 ? 1 : 1 - 2 * query->agent->slop / pair_length(way);
    for (int i = 0; i < POLISH_TRIES; i++) {
        const cubby_vec2 point = cubbyi_settle_in_cell2(cell, pair_move(site->point, way, share));
        const double saving = price - polish_price(&bend, point);
        if (saving > 0 && polish_is_free(&bend, point)) {
            site->point = point;
            return saving > 1e-5 * price;
        }
        share /= 2;
    }
    return false;
}

void cubbyi_slide_crossings(plane_query *query)
{
    plane_site *sites = query->search.chart.sites;
    bool has_moved = true;
    for (int round = 0; round < POLISH_ROUNDS && has_moved; round++) {
        has_moved = false;
        for (uint32_t index = PLANE_START; index != PLANE_GOAL; index = plane_next_site(&sites[index])) {
            has_moved |= sites[index].kind == PLANE_SITE_CROSSING && polish_slide(query, &sites[index]);
        }
    }
}
