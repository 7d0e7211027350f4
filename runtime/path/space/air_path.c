// From the nodes of a search to the points of a flyer's path.
#include "runtime/path/space/air.h"

#include "cubby/ray.h"

// Holds back each point until the next is known, so that one which the path can do without is dropped.
typedef struct air_writer {
    space_query *query;
    path_output *output;
    space_place written;
    space_place held; // its cell is CUBBY_NONE if there is none
    float cost;       // of each unit of the leg to `held`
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

static void air_write_place(air_writer *writer, space_place place, float cost)
{
    const bool is_needed =
        writer->held.cell != CUBBY_NONE &&
        (cost != 1 || writer->cost != 1 || !cubbyi_can_fly_cheaply(writer->query, writer->written, place));
    if (is_needed) {
        air_flush(writer);
    }
    writer->held = place;
    writer->cost = cost;
}

static void air_write_way(air_writer *writer, const air_way *way, float cost)
{
    for (uint32_t i = 0; i < way->count; i++) {
        air_write_place(writer, way->places[i], cost);
    }
}

bool cubbyi_fly_between_stops(space_query *query, const air_stop *from, const air_stop *to, air_way *way)
{
    way->count = 0;
    if (cubbyi_fly_across_cell(query, from->place.cell, from->place, to->place, way)) {
        return true;
    }
    way->places[way->count++] = air_stop_anchor(query, from);
    if (!cubbyi_fly_across_cell(query, from->place.cell, way->places[0], air_stop_anchor(query, to), way)) {
        return false;
    }
    way->places[way->count++] = to->place;
    return true;
}

static bool air_write_leg(air_writer *writer, const air_stop *from, const air_stop *to)
{
    air_way way;
    way.count = 0;
    if (from->link != CUBBY_NONE) {
        air_flush(writer);
        cubbyi_put_point(writer->query->level, writer->output, from->place.point, from->link, 1);
        writer->held = to->place;
        air_flush(writer);
    } else if (cubbyi_bend_leg(writer->query, from->place, to->place, &way)) {
        air_write_way(writer, &way, from->cost);
    } else {
        for (; from < to; from++) {
            if (!cubbyi_fly_between_stops(writer->query, from, from + 1, &way)) {
                return false;
            }
            air_write_way(writer, &way, from->cost);
        }
    }
    return true;
}

air_stop cubbyi_air_node_stop(const space_query *query, const air_node *node)
{
    const uint32_t link = node->kind == AIR_LINK ? level_link_ends(query->level)[node->exit].link : CUBBY_NONE;
    return (air_stop){node->place, node->window, space_cell_cost(query, node->place.cell), link, node->is_pinned};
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

void cubbyi_write_air_path(air_search *search, uint32_t last, path_output *output)
{
    space_query *query = search->query;
    if (!air_lay_corridor(search, last)) {
        query->is_full = true;
        return;
    }
    cubbyi_pull_air_corridor(search);
    const air_stop *from = search->corridor.items;
    air_writer writer = {query, output, from->place, from->place, 1};
    air_flush(&writer);
    for (const air_stop *to = from + 1; to < search->corridor.items + search->corridor.count; to++) {
        if (to->is_bend) {
            query->is_full |= !air_write_leg(&writer, from, to);
            from = to;
        }
    }
    air_flush(&writer);
    output->cell = from->place.cell;
}
