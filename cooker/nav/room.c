// How wide a body may be before the planner has to look for chokes in a 2D cell, and which vertices are on walls.
//
// A choke that matters is a shortest way between two walls, so it leaves a jutting corner at a right angle or more to
// both of that corner's walls. Each such fan is followed through the portals, and marks the cells that its chokes
// cross.
#include "cooker/nav/navigation.h"

#include "runtime/internal.h"

enum {
    MOST_ROOM = 96,       // pixels; gaps that are wider are not looked for
    MOST_FAN_STEPS = 512, // a fan that would see more edges lowers the limit for the whole level instead
};

typedef struct room_fan {
    nav_build *build;
    cubby_vec2 corner;
    uint32_t steps;
    double limit;
} room_fan;

static bool is_open_edge(const nav_build *build, uint32_t cell, uint32_t edge)
{
    return (((uint32_t)build->cells[cell].open_edges >> edge) & 1U) != 0;
}

static void lower_room(nav_build *build, uint32_t cell, double room)
{
    if (room < build->cells[cell].room) {
        build->cells[cell].room = (uint8_t)room;
    }
}

// The distance from the corner to the part of an edge that lies between two directions, or DBL_MAX if none does. The
// directions are narrowed to that part.
static double clip_to_fan(plane_vector from, plane_vector to, plane_vector *right, plane_vector *left)
{
    const double height = pair_cross(from, to);
    if (height <= 0) {
        return DBL_MAX;
    }
    const bool cuts_right = pair_cross(*right, from) < 0;
    const bool cuts_left = pair_cross(*left, to) > 0;
    if ((cuts_right && pair_cross(*right, to) < 0) || (cuts_left && pair_cross(*left, from) > 0)) {
        return DBL_MAX;
    }
    *right = cuts_right ? *right : from;
    *left = cuts_left ? *left : to;
    const plane_vector along = {to.x - from.x, to.y - from.y};
    if (pair_dot(*right, along) < 0 && pair_dot(*left, along) > 0) {
        return height / sqrt(pair_dot(along, along));
    }
    const plane_vector nearest = pair_dot(*right, along) >= 0 ? *right : *left;
    const double rate = pair_cross(nearest, along);
    return rate > 0 ? height / rate * sqrt(pair_dot(nearest, nearest)) : DBL_MAX;
}

// The distance to the nearest wall that the corner sees through a cell, between two directions.
static double follow_fan(room_fan *fan, uint32_t cell, plane_vector right, plane_vector left)
{
    const blob_cell2 *record = &level_cells2(fan->build->level)[cell];
    double least = DBL_MAX;
    for (uint32_t edge = 0; edge < BLOB_CELL2_EDGES && record->exits[edge] != BLOB_NONE; edge++) {
        plane_vector new_right = right;
        plane_vector new_left = left;
        double distance =
            clip_to_fan(plane_between(fan->corner, cell2_vertex(record, edge)),
                        plane_between(fan->corner, cell2_vertex(record, edge + 1)), &new_right, &new_left);
        if (distance < fan->limit && is_open_edge(fan->build, cell, edge)) {
            if (++fan->steps > MOST_FAN_STEPS) {
                fan->limit = distance;
            } else {
                distance = follow_fan(fan, blob_exit2_cell(record->exits[edge]), new_right, new_left);
            }
        }
        least = distance < least ? distance : least;
    }
    lower_room(fan->build, cell, least);
    return least;
}

static uint32_t previous_edge(const cubby_level *level, uint32_t cell, uint32_t edge)
{
    return edge > 0 ? edge - 1 : cell2_style(level, cell)->vertex_count - 1;
}

// Turns left round the start of a wall until the next wall, and lists the cells on the way as 8 times the cell plus
// the vertex. Gives the direction of that wall.
static plane_vector turn_round_corner(nav_build *build, uint32_t cell, uint32_t vertex, cook_indices *wedges)
{
    const cubby_level *level = build->level;
    wedges->count = 0;
    for (;;) {
        const blob_cell2 *record = &level_cells2(level)[cell];
        const uint32_t edge = previous_edge(level, cell, vertex);
        build->cells[cell].corners |= (uint8_t)(1U << vertex);
        COOK_PUSH(build->cook, *wedges, cell * BLOB_CELL2_EDGES + vertex);
        if (!is_open_edge(build, cell, edge)) {
            return plane_between(cell2_vertex(record, vertex), cell2_vertex(record, edge));
        }
        vertex = cell2_twin_edge(level, cell, edge);
        cell = blob_exit2_cell(record->exits[edge]);
    }
}

static void measure_corner(room_fan *fan, uint32_t cell, uint32_t edge, cook_indices *wedges)
{
    const blob_cell2 *record = &level_cells2(fan->build->level)[cell];
    fan->corner = cell2_vertex(record, edge);
    fan->steps = 0;
    const plane_vector first_wall = plane_between(fan->corner, cell2_vertex(record, edge + 1));
    const plane_vector last_wall = turn_round_corner(fan->build, cell, edge, wedges);
    if (pair_cross(first_wall, last_wall) > 0) {
        return;
    }
    const plane_vector right = plane_leftward(first_wall);
    const plane_vector left = {last_wall.y, -last_wall.x};
    // Two halves, since the end of a thin wall has a fan of 180 degrees, and signs cannot bound that.
    const plane_vector first_unit = plane_unit(first_wall);
    const plane_vector middle = pair_dot(right, left) >= 0 ? left : (plane_vector){-first_unit.x, -first_unit.y};
    for (size_t i = 0; i < wedges->count; i++) {
        const uint32_t here = wedges->items[i] / BLOB_CELL2_EDGES;
        follow_fan(fan, here, right, middle);
        if (pair_dot(right, left) < 0) {
            follow_fan(fan, here, middle, left);
        }
    }
}

// Whether an edge with a waypoint may stop the default mask in some state of the gates.
static bool is_changeable(const cubby_level *level, uint32_t cell, uint32_t edge)
{
    const uint32_t link = level_cells2(level)[cell].exits[edge];
    if (blob_exit2_crossing(link) != BLOB_CROSSING_LOOK_UP) {
        return false;
    }
    const blob_contents *wall = &level_contents(level)[cell2_style(level, cell)->walls[edge]];
    return wall->gate_count != 0 || wall->one_way_materials != 0 ||
           cell2_contents(level, blob_exit2_cell(link))->gate_count != 0;
}

static double distance_between_edges(cubby_vec2 a, cubby_vec2 b, cubby_vec2 c, cubby_vec2 d)
{
    const plane_vector ways[] = {plane_to_segment(a, c, d), plane_to_segment(b, c, d), plane_to_segment(c, a, b),
                                 plane_to_segment(d, a, b)};
    double least = DBL_MAX;
    for (size_t i = 0; i < COOK_LENGTH(ways); i++) {
        least = path_clamp(pair_dot(ways[i], ways[i]), 0, least);
    }
    return sqrt(least);
}

// A choke that ends on a gate or a platform is at least as long as the way from there to any cell that it crosses.
static void spread_from_edge(room_fan *fan, uint32_t door, uint32_t *marks, cook_indices *queue)
{
    nav_build *build = fan->build;
    const blob_cell2 *cells = level_cells2(build->level);
    const cubby_vec2 from = cell2_vertex(&cells[door / BLOB_CELL2_EDGES], door);
    const cubby_vec2 to = cell2_vertex(&cells[door / BLOB_CELL2_EDGES], door + 1);
    queue->count = 0;
    COOK_PUSH(build->cook, *queue, door / BLOB_CELL2_EDGES);
    for (size_t i = 0; i < queue->count; i++) {
        const blob_cell2 *cell = &cells[queue->items[i]];
        for (uint32_t edge = 0; edge < BLOB_CELL2_EDGES; edge++) {
            if (!is_open_edge(build, queue->items[i], edge)) {
                continue;
            }
            const uint32_t beyond = blob_exit2_cell(cell->exits[edge]);
            const double distance =
                distance_between_edges(from, to, cell2_vertex(cell, edge), cell2_vertex(cell, edge + 1));
            lower_room(build, beyond, distance);
            if (distance < fan->limit && marks[beyond] != door + 1) {
                marks[beyond] = door + 1;
                fan->limit = queue->count < MOST_FAN_STEPS ? fan->limit : distance;
                COOK_PUSH(build->cook, *queue, beyond);
            }
        }
    }
}

void cook_measure_room(nav_build *build)
{
    const cubby_level *level = build->level;
    room_fan fan = {.build = build, .limit = MOST_ROOM};
    cook_indices list = {0};
    uint32_t *marks = COOK_NEW(build->cook, uint32_t, build->cell_count);
    for (uint32_t cell = 0; cell < build->cell_count; cell++) {
        build->cells[cell].room = nav_is_solid(level, cell2_style(level, cell)->contents) ? 0 : MOST_ROOM;
    }
    for (uint32_t cell = 0; cell < build->cell_count; cell++) {
        const blob_cell2_style *style = cell2_style(level, cell);
        for (uint32_t edge = 0; edge < style->vertex_count && !nav_is_solid(level, style->contents); edge++) {
            if (!is_open_edge(build, cell, edge)) {
                measure_corner(&fan, cell, edge, &list);
            } else if (is_changeable(level, cell, edge)) {
                spread_from_edge(&fan, cell * BLOB_CELL2_EDGES + edge, marks, &list);
            }
        }
        if (cell % 16384 == 16383) {
            cook_progress(build->cook, "navigation", 0.2 * cell / build->cell_count);
        }
    }
    for (uint32_t cell = 0; cell < build->cell_count; cell++) {
        blob_nav_cell *record = &build->cells[cell];
        lower_room(build, cell, fan.limit);
        // Unused slots repeat vertex 0.
        record->corners |= (uint8_t)((record->corners & 1U) * (0xFFU << cell2_style(level, cell)->vertex_count));
    }
    cook_free(build->cook, marks);
    cook_free(build->cook, list.items);
}
