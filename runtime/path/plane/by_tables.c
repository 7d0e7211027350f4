// Asking the path tables, which know nothing of closed gates or costs, and deciding whether their answer stands.
#include "runtime/path/plane/route.h"

#include "runtime/path/table/exact.h"

// The flood along one leg, through open cells of cost 1. A ray would not do: two legs can each be clear, and yet slip
// past the end of a gate at the corner between them.
typedef struct tables_leg {
    const plane_query *query;
    bool is_hindered;
} tables_leg;

// The flood may meet an edge that the leg just misses. That only hands the trip to the search.
static bool tables_meet(cell_flood *flood, const flood_face *face)
{
    tables_leg *leg = (tables_leg *)flood->state;
    leg->is_hindered |= face->blocker.blocks && face->blocker.gate != CUBBY_NONE;
    return !face->blocker.blocks;
}

static bool tables_enter(cell_flood *flood, uint32_t cell)
{
    tables_leg *leg = (tables_leg *)flood->state;
    leg->is_hindered |= plane_cell_cost(leg->query, cell) != 1;
    return !leg->is_hindered;
}

static bool tables_is_hindered(plane_query *query, const cubby_trip2 *trip, const exact_path *path)
{
    tables_leg leg = {query, false};
    uint32_t cell = trip->from_cell;
    for (uint32_t i = 0; i + 1 < path->point_count && !leg.is_hindered; i++) {
        const plane_flood flood = {{path->points[i], path->points[i + 1], cell}, 0, tables_meet, tables_enter, &leg};
        cell = cubbyi_flood_leg(query, &flood);
    }
    return leg.is_hindered;
}

bool cubbyi_try_path_tables(plane_query *query, void *scratch, const cubby_trip2 *trip, path_output *output)
{
    const path_agent *agent = query->agent;
    if (scratch == NULL || agent->radius > 0 || !agent->has_default_mask || (agent->flags & CUBBY_PATH_GENERAL) != 0) {
        return false;
    }
    const exact_path path = cubbyi_find_exact_path(query->level, scratch, trip);
    if (path.outcome != EXACT_FOUND) {
        return path.outcome == EXACT_NO_PATH;
    }
    if ((level_gates_count(query->level) > 0 || agent->costly != 0) && tables_is_hindered(query, trip, &path)) {
        return false;
    }
    cubby_path_point2 *points = (cubby_path_point2 *)output->points;
    double length = 0;
    for (uint32_t i = 0; i < path.point_count; i++) {
        length += pair_distance(path.points[i - (i > 0)], path.points[i]);
        if (i < output->capacity) {
            points[i].position = path.points[i];
            points[i].link = CUBBY_NONE;
        }
    }
    output->count = path.point_count;
    output->length = length;
    output->cost = length;
    output->cell = trip->to_cell;
    return true;
}
