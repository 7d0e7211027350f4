// A whole trip by the taut search: the search, the body's string, and the proof that the path is short enough.
#include "runtime/path/plane/taut/taut.h"

// A body's search first hurries to any good way, with its estimates raised by this factor.
#define TRIP_GREED 1.06F
// It then goes on until no way is left that could be shorter by this one (optimistic search: Thayer and Ruml, 2008).
#define TRIP_MOST_EXCESS 1.03

enum {
    TRIP_SPARE = 1024,
};

static uint32_t trip_capacity(const cubby_level *level)
{
    return plane_count_edges(level) / 2 + 4 * level_link_ends_count(level) + TRIP_SPARE;
}

uint64_t cubbyi_taut_memory_size(const cubby_level *level)
{
    return (uint64_t)trip_capacity(level) * (sizeof(taut_turn) + sizeof(taut_cone) + sizeof(taut_pin) +
                                             sizeof(taut_target) + 2 * sizeof(path_heap_entry));
}

static void trip_begin(taut_search *search, plane_query *query, const cubby_trip2 *trip)
{
    const double least_gap = path_most(2 * query->agent->radius - 4 * query->agent->slop, 0);
    search->query = query;
    search->cells = level_cells2(query->level);
    search->greed = 1;
    search->radius = 0;
    search->least_square = least_gap * least_gap;
    search->wide_square =
        least_gap > 0 ? (float)((least_gap + 8 * query->agent->slop) * (least_gap + 8 * query->agent->slop)) : 0;
    const bool minds_walls = ((query->agent->filter.mask >> BLOB_MATERIAL_WALL) & 1U) != 0;
    search->wall_crossing = (uint32_t)(minds_walls ? BLOB_CROSSING_MATERIAL + BLOB_MATERIAL_WALL : BLOB_CROSSING_OUT)
                            << BLOB_EXIT2_CELL_BITS;
    search->capacity = trip_capacity(query->level);
    search->turns = (taut_turn *)query->workspace;
    search->cones = (taut_cone *)(void *)(search->turns + search->capacity);
    search->pins = (taut_pin *)(void *)(search->cones + search->capacity);
    search->targets = (taut_target *)(void *)(search->pins + search->capacity);
    search->heap.entries = (path_heap_entry *)(void *)(search->targets + search->capacity);
    search->choke_count = 0;
    search->passes_one_way = false;
    search->has_failed = false;
    cubbyi_place_taut_targets(search, trip);
}

// Whether a point's path goes straight on past a corner.
static bool trip_is_idle(const taut_search *search, const taut_turn *turn, cubby_vec2 next)
{
    if (turn->grip == 0 || search->query->agent->radius > 0) {
        return false;
    }
    const cubby_vec2 from = search->turns[turn->parent].point;
    return pair_side(from, turn->point, next) == 0 &&
           pair_dot(pair_between(turn->point, from), pair_between(turn->point, next)) <= 0;
}

// Fills the end of the pins with the path that was found, and returns the first.
static uint32_t trip_pin_turns(taut_search *search)
{
    uint32_t first = search->capacity;
    for (uint32_t index = search->goal; index != CUBBY_NONE; index = search->turns[index].parent) {
        const taut_turn *turn = &search->turns[index];
        if (index == search->goal || !trip_is_idle(search, turn, search->pins[first].point)) {
            const cubby_vec2 from = search->turns[turn->parent != CUBBY_NONE ? turn->parent : index].point;
            const taut_pin pin = {turn->point, {from, turn->point}, {0, 0}, turn->cell,
                                  turn->link,  turn->side,          false,  false};
            search->pins[--first] = pin;
        }
    }
    return first;
}

// Appends the leg to a point of a pin. Returns false if a one-way edge stops the body on it.
static bool trip_put_leg(const taut_search *search, path_output *output, const taut_pin *pin, cubby_vec2 point)
{
    const plane_query *query = search->query;
    const cubby_vec3 place = {point.x, point.y, 0};
    cubby_ray2 leg = {{output->last.x, output->last.y}, point, pin->cell};
    const bool is_walked = output->count > 0 && output->last_link == CUBBY_NONE && !same_point2(leg.from, point);
    double rate = 1;
    if (is_walked && query->agent->costly != 0) {
        const uint32_t cell = query->agent->radius > 0 ? cubby_locate2(query->level, point, pin->cell) : pin->cell;
        rate = cell != CUBBY_NONE ? cubbyi_price_leg(query, leg.from, point, cell) / pair_distance(leg.from, point) : 1;
    }
    cubbyi_put_point(query->level, output, place, pin->link, (float)rate);
    return !is_walked || !search->passes_one_way || cubbyi_leg_is_free(query, &leg);
}

static bool trip_write(const taut_search *search, const taut_pin *pins, uint32_t count, path_output *output)
{
    const plane_query *query = search->query;
    bool is_free = true;
    plane_restart_output(output);
    for (const taut_pin *pin = pins; pin < pins + count && is_free; pin++) {
        cubby_vec2 points[TAUT_MOST_ARC_POINTS];
        points[0] = pin->point;
        const bool has_arc = pin->side != 0 && query->agent->radius > 0;
        const uint32_t point_count = has_arc ? cubbyi_list_arc_points(query, pin, pin[1].heading, points) : 1;
        for (uint32_t i = 0; i < point_count; i++) {
            is_free &= trip_put_leg(search, output, pin, points[i]);
        }
    }
    return is_free;
}

// Only the search with a point's costs is sure to miss nothing.
static plane_outcome trip_give_up(taut_search *search, const cubby_trip2 *trip)
{
    if (search->radius > 0 && !search->has_failed) {
        search->radius = 0;
        search->greed = 1;
        cubbyi_run_taut_search(search, trip);
    }
    return search->goal == CUBBY_NONE && !search->has_failed ? PLANE_NO_PATH : PLANE_UNDECIDED;
}

// Looks where the string stuck.
static bool trip_find_chokes(taut_search *search)
{
    bool is_found = false;
    for (uint32_t back = 1; back <= 3 && back <= search->pin_count && !is_found; back++) {
        is_found = cubbyi_find_chokes(search, &search->pins[search->pin_count - back]);
    }
    return is_found;
}

// A way through a teleport can have the lower bound, and still be longer than the straight line.
static void trip_prefer_straight_line(taut_search *search, const cubby_trip2 *trip, path_output *output)
{
    const cubby_ray2 line = {trip->from, trip->to, trip->from_cell};
    const double length = pair_distance(trip->from, trip->to);
    if (search->turns[search->goal].cost < length && length < output->length &&
        cubbyi_leg_is_free(search->query, &line)) {
        search->pins[1] = search->pins[search->pin_count - 1];
        trip_write(search, search->pins, 2, output);
    }
}

typedef enum trip_laying {
    TRIP_LAID,
    TRIP_STUCK,    // the string met a wall
    TRIP_UNPROVED, // a one-way edge stops the body, or its path is too far above the lower bound
} trip_laying;

// Writes the body's path along each better way that the search finds, until no other could be much shorter.
static trip_laying trip_lay_body(taut_search *search, path_output *output)
{
    double shortest = DBL_MAX;
    for (uint32_t laid = CUBBY_NONE; laid != search->goal && !search->has_failed;) {
        laid = search->goal;
        if (!cubbyi_wrap_taut_path(search, trip_pin_turns(search))) {
            return TRIP_STUCK;
        }
        if (!trip_write(search, search->pins, search->pin_count, output)) {
            return TRIP_UNPROVED;
        }
        shortest = smaller_double(shortest, output->length);
        cubbyi_finish_taut_search(search, shortest / TRIP_MOST_EXCESS);
    }
    const bool is_short =
        output->length <= smaller_double(shortest, TRIP_MOST_EXCESS * search->turns[search->goal].cost);
    return is_short && !search->has_failed ? TRIP_LAID : TRIP_UNPROVED;
}

static plane_outcome trip_find_for_body(taut_search *search, const cubby_trip2 *trip, path_output *output)
{
    search->radius = search->query->agent->radius;
    for (;;) {
        search->greed = TRIP_GREED;
        cubbyi_run_taut_search(search, trip);
        if (search->goal == CUBBY_NONE || search->has_failed) {
            return trip_give_up(search, trip);
        }
        const trip_laying laying = trip_lay_body(search, output);
        if (laying == TRIP_LAID) {
            trip_prefer_straight_line(search, trip, output);
            return PLANE_FOUND;
        }
        if (laying == TRIP_UNPROVED || !trip_find_chokes(search)) {
            return PLANE_UNDECIDED;
        }
    }
}

plane_outcome cubbyi_find_taut_route(plane_query *query, const cubby_trip2 *trip, path_output *output)
{
    taut_search search;
    trip_begin(&search, query, trip);
    if (query->agent->radius > 0) {
        return trip_find_for_body(&search, trip, output);
    }
    cubbyi_run_taut_search(&search, trip);
    if (search.goal == CUBBY_NONE || search.has_failed) {
        return trip_give_up(&search, trip);
    }
    const uint32_t first = trip_pin_turns(&search);
    trip_write(&search, search.pins + first, search.capacity - first, output);
    return PLANE_FOUND;
}
