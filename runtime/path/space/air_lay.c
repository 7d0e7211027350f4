// Lays a flyer's way through the stops that a search has found, and proves each leg.
#include "runtime/path/space/air.h"

#include "cubby/ray.h"

// A ball swings round an edge by this many margins, unless the cosine of its turn is less than the second.
#define AIR_SWING 1.03F
#define AIR_SHARPEST_SWING 0.3F

// The search sees only the last two windows of a way. If the others add this share, the way is pulled through them all.
#define AIR_MOST_SURPRISE 0.02F

// A bend is set off its window to the outside of its turn. So no leg runs along a wall from one opening to another, and
// no ray starts on a surface, where rays are slow.
static space_place air_place_stop(const air_search *search, cubby_vec3 before, air_stop *stop)
{
    if (stop->is_fixed) {
        return air_anchor(stop->window, stop->cell);
    }
    const cubby_vec3 after = air_next_bend(stop)->point;
    const float turn = window_height(stop->window, before) * air_distance(stop->point, after) +
                       window_height(stop->window, after) * air_distance(before, stop->point);
    return cubbyi_settle_on_window(search->query, stop->window, stop->point, turn > 0);
}

// The way out from a window's edge that is square to a leg.
static cubby_vec3 air_find_way_out(const window_frame *edge, cubby_vec3 from, cubby_vec3 to)
{
    const cubby_vec3 across = air_cross(edge->axes[0], air_offset(from, to));
    return air_unit(air_dot(across, edge->axes[1]) < 0 ? air_offset(across, (cubby_vec3){0, 0, 0}) : across);
}

// A ball that crosses a window aslant would graze the edge that it bends round, and need more bends for that. This
// finds where its two legs meet if both keep clear, and returns whether the ball fits there and still touches the
// window.
static bool air_swing_wide(space_query *query, space_place here, const air_stop *from, air_stop *stop,
                           space_place *place)
{
    if (query->agent->radius == 0 || query->has_overlaps || stop->is_fixed || stop->missed == 0) {
        return false;
    }
    const window_frame edge = cubbyi_frame_edge(stop->window, lanes_first(stop->missed));
    const cubby_vec3 first = air_find_way_out(&edge, from->point, stop->point);
    const cubby_vec3 second = air_find_way_out(&edge, stop->point, air_next_bend(stop)->point);
    const float margin = (float)air_margin(query);
    const float cosine = path_most(air_dot(first, second), 0);
    const cubby_vec3 on_wall = air_step(stop->point, edge.axes[1], -margin);
    const cubby_vec3 point = air_step(on_wall, air_step(first, second, 1), AIR_SWING * margin / (1 + cosine));
    return cosine > AIR_SHARPEST_SWING && air_distance(point, stop->point) < 0.9F * query->agent->radius &&
           cubbyi_reach_room(query, here, triple_from3(point), place) && space_cell_cost(query, place->cell) == 1;
}

bool cubbyi_meets_costs(const space_query *query, space_place from, space_place to)
{
    const cubby_filter costly = {query->agent->costly, query->filter.gates, CUBBY_FILTER_EXACT_MASK, {0}};
    const cubby_ray3 ray = {from.point, to.point, from.cell};
    return costly.mask != 0 && cubby_raycast3(query->level, &ray, &costly).hit;
}

// Extends the way from one bend to the next. Returns false if it must go by further stops, or by the first's anchor.
static bool air_lay_leg(air_search *search, const air_stop *from, air_stop *to, bool is_hasty)
{
    space_query *query = search->query;
    air_way *way = &search->way;
    const space_place here = way->turns[way->count - 1].place;
    space_place there;
    if (!is_hasty || !air_swing_wide(query, here, from, to, &there)) {
        there = air_place_stop(search, here.point, to);
    }
    to->count = way->count;
    way->price = from->price;
    if (from->link != CUBBY_NONE) {
        way->turns[way->count - 1].link = from->link;
        cubbyi_extend_way(query, way, there);
        return true;
    }
    if (is_hasty && to != from + 1 && cubbyi_meets_costs(query, here, there)) {
        return false;
    }
    if (cubbyi_bend_leg(query, here, there, way)) {
        way->turns[way->count - 1].is_needed = (to->missed & to->window->walled_edges) != 0;
        return true;
    }
    if (to != from + 1) {
        return false;
    }
    if (cubbyi_fly_across_cell(query, from->cell, here, there, way)) {
        return true;
    }
    if (!cubbyi_fly_across_cell(query, from->cell, here, air_anchor(from->window, from->cell), way) ||
        !cubbyi_cross_cell(query, from->window, to->window, from->cell, way)) {
        way->count = to->count;
        return false;
    }
    cubbyi_fly_across_cell(query, from->cell, air_anchor(to->window, from->cell), there, way);
    return true;
}

bool cubbyi_lay_air_way(air_search *search, bool is_hasty)
{
    air_way *way = &search->way;
    float surprise = 0;
    cubbyi_pull_air_stops(search, is_hasty);
    way->count = 0;
    cubbyi_extend_way(search->query, way, search->start);
    for (air_stop *from = search->stops; from + 1 < search->stops + search->stop_count;) {
        air_stop *to = air_next_bend(from);
        if (air_lay_leg(search, from, to, is_hasty)) {
            from = to;
        } else if (to != from + 1) {
            surprise += cubbyi_split_air_leg(from, to);
            if (is_hasty && surprise > AIR_MOST_SURPRISE * search->cost) {
                return false;
            }
        } else if (!from->is_fixed) {
            from->is_fixed = true;
            from->point = from->window->anchor;
            way->count = from->count;
            while (!(--from)->is_bend) {
            }
        } else {
            return false;
        }
    }
    return true;
}
