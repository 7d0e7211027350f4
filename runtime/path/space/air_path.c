// From the nodes of a search to the points of a flyer's path.
#include "runtime/path/space/air.h"

#include "cubby/ray.h"

#include <string.h>

// A path that costs this much more than its search thought has met a crossing that should not have been trusted.
#define AIR_MOST_SURPRISE 1.06

// Holds back each point until the next is known, so that one which the path can do without is dropped.
typedef struct air_writer {
    space_query *query;
    path_output *output;
    space_place written;
    space_place held;    // its cell is CUBBY_NONE if there is none
    cubby_vec3 pivot[2]; // as in an air_way
    float cost;          // of each unit of the leg to `held`
} air_writer;

static bool air_touches_cost(const space_query *query, space_place from, space_place to)
{
    const cubby_filter costly = {query->agent->costly, query->filter.gates, CUBBY_FILTER_EXACT_MASK, {0}};
    const cubby_ray3 ray = {from.point, to.point, from.cell};
    return costly.mask != 0 && cubby_raycast3(query->level, &ray, &costly).hit;
}

bool cubbyi_can_fly_cheaply(space_query *query, space_place from, space_place to)
{
    return cubbyi_can_fly_straight(query, from, to) && !air_touches_cost(query, from, to);
}

static void air_flush(air_writer *writer)
{
    if (writer->held.cell != CUBBY_NONE) {
        cubbyi_put_point(writer->query->level, writer->output, writer->held.point, CUBBY_NONE, writer->cost);
        writer->written = writer->held;
        writer->held.cell = CUBBY_NONE;
    }
}

static bool air_can_drop_held(const air_writer *writer, space_place next)
{
    const bool has_pivot = air_distance(writer->pivot[0], writer->pivot[1]) > 0;
    return !(has_pivot && cubbyi_grazes_edge(writer->query, writer->written.point, next.point, writer->pivot)) &&
           cubbyi_can_fly_cheaply(writer->query, writer->written, next);
}

static void air_write_way(air_writer *writer, const air_way *way, float cost)
{
    for (uint32_t i = 0; i < way->count; i++) {
        if (writer->held.cell != CUBBY_NONE &&
            (cost != 1 || writer->cost != 1 || !air_can_drop_held(writer, way->places[i]))) {
            air_flush(writer);
        }
        writer->held = way->places[i];
        writer->pivot[0] = way->pivots[i][0];
        writer->pivot[1] = way->pivots[i][1];
        writer->cost = cost;
    }
}

bool cubbyi_fly_between_stops(space_query *query, const air_stop *from, const air_stop *to, air_way *way)
{
    way->count = 0;
    if (cubbyi_fly_across_cell(query, from->place.cell, from->place, to->place, way)) {
        return true;
    }
    air_extend_way(way, air_stop_anchor(query, from));
    if (!cubbyi_fly_across_cell(query, from->place.cell, way->places[0], air_stop_anchor(query, to), way)) {
        return false;
    }
    air_extend_way(way, to->place);
    return true;
}

// Moves a bend a hair to the outside of its turn and off its portal. So no leg runs along a wall from one opening to
// another, and no ray starts on a surface, where rays are slow.
static space_place air_lift_bend(const air_search *search, cubby_vec3 before, const air_stop *stop)
{
    if (stop->window == NULL) {
        return stop->place;
    }
    const air_stop *after = stop + 1;
    while (!after->is_bend) {
        after++;
    }
    const cubby_vec3 point = stop->place.point;
    const cubby_vec3 in = air_offset(before, point);
    const cubby_vec3 out = air_offset(point, after->place.point);
    const float turn = window_height(stop->window, air_step(point, in, 1)) * sqrtf(air_dot(out, out)) -
                       window_height(stop->window, after->place.point) * sqrtf(air_dot(in, in));
    const cubby_vec3 lifted = air_step(point, window_normal(stop->window), (turn > 0 ? 0.2F : -0.2F) * search->nudge);
    return (space_place){lifted, stop->window->cells[turn > 0 ? 0 : 1],
                         search->query->agent->radius + search->query->agent->slop};
}

// Goes from stop to stop, where the straight leg between two bends will not do.
static bool air_write_stops(air_writer *writer, const air_stop *from, const air_stop *to)
{
    air_way way;
    way.count = 0;
    air_extend_way(&way, from->place);
    air_write_way(writer, &way, writer->cost);
    for (; from < to; from++) {
        if (!cubbyi_fly_between_stops(writer->query, from, from + 1, &way)) {
            return false;
        }
        air_write_way(writer, &way, from->cost);
    }
    return true;
}

static bool air_write_leg(const air_search *search, air_writer *writer, const air_stop *from, const air_stop *to)
{
    if (from->link != CUBBY_NONE) {
        air_flush(writer);
        cubbyi_put_point(writer->query->level, writer->output, from->place.point, from->link, 1);
        writer->held = to->place;
        air_flush(writer);
        return true;
    }
    const space_place start = writer->held.cell != CUBBY_NONE ? writer->held : writer->written;
    air_way way;
    way.count = 0;
    if (!cubbyi_bend_leg(writer->query, start, air_lift_bend(search, start.point, to), &way)) {
        return air_write_stops(writer, from, to);
    }
    air_write_way(writer, &way, from->cost);
    return true;
}

air_stop cubbyi_air_node_stop(const space_query *query, const air_node *node)
{
    const uint32_t link = node->kind == AIR_LINK ? level_link_ends(query->level)[node->exit].link : CUBBY_NONE;
    return (air_stop){node->place, node->window,    space_cell_cost(query, node->place.cell),
                      link,        node->is_pinned, false};
}

// The search's own bends are the first guess.
static bool air_lay_corridor(air_search *search, uint32_t last)
{
    air_stops *corridor = &search->corridor;
    corridor->count = 0;
    for (uint32_t i = last; i != CUBBY_NONE; i = search->nodes[i].parent) {
        corridor->count++;
    }
    if (corridor->count > corridor->capacity) {
        return false;
    }
    air_root root = search->nodes[last].root;
    for (uint32_t i = last, k = corridor->count; i != CUBBY_NONE; i = search->nodes[i].parent) {
        air_stop *stop = &corridor->items[--k];
        *stop = cubbyi_air_node_stop(search->query, &search->nodes[i]);
        if (i == root.node && !stop->is_bend) {
            stop->place.point = root.point;
            stop->is_bend = true;
        }
        root = stop->is_bend ? search->nodes[i].root : root;
    }
    corridor->items[corridor->count - 1].is_bend = true;
    corridor->items[corridor->count - 1].window = NULL;
    return true;
}

bool cubbyi_write_air_path(air_search *search, uint32_t last, path_output *output)
{
    space_query *query = search->query;
    if (!air_lay_corridor(search, last)) {
        query->is_full = true;
        return true;
    }
    cubbyi_pull_air_corridor(search);
    const air_stop *from = search->corridor.items;
    air_writer writer = {query, output, from->place, from->place, {{0, 0, 0}, {0, 0, 0}}, 1};
    air_flush(&writer);
    for (const air_stop *to = from + 1; to < search->corridor.items + search->corridor.count; to++) {
        if (to->is_bend && !air_write_leg(search, &writer, from, to)) {
            return false;
        }
        from = to->is_bend ? to : from;
    }
    air_flush(&writer);
    output->cell = from->place.cell;
    return true;
}

// The cost of the path that a search finds: FLT_MAX if it fails to be written, and below 0 if there is none.
static double air_try_search(air_search *search, space_place start, bool is_careful, path_output *output,
                             float *expected)
{
    search->is_careful = is_careful;
    const uint32_t last = cubbyi_run_air_search(search, start);
    if (last == CUBBY_NONE) {
        return -1;
    }
    *expected = search->nodes[last].cost;
    return cubbyi_write_air_path(search, last, output) ? output->cost : FLT_MAX;
}

bool cubbyi_find_air_path(air_search *search, space_place start, path_output *output)
{
    path_output unwanted;
    memset(&unwanted, 0, sizeof unwanted);
    path_output *written = output != NULL ? output : &unwanted;
    const path_output blank = *written;
    float expected = 0;
    const double trusted = air_try_search(search, start, false, written, &expected);
    if (trusted < FLT_MAX && (output == NULL || trusted <= AIR_MOST_SURPRISE * expected + 8 * search->nudge)) {
        return trusted >= 0;
    }
    *written = blank;
    const double careful = air_try_search(search, start, true, written, &expected);
    if (careful >= 0 && careful <= trusted && careful < FLT_MAX) {
        return true;
    }
    *written = blank;
    search->query->is_full |= careful == FLT_MAX; // nothing else can fail a path whose crossings are proved
    return trusted < FLT_MAX && air_try_search(search, start, false, written, &expected) >= 0;
}
