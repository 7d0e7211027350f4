// Finds gaps of under a pixel. A gap is a corner and a wall that face each other across free space, and come no nearer
// by following either outline. That leaves out the tip of a wedge, a small step, and the short sides of a curve.
#include "cooker/inspect/check/checker.h"

#define HAIRLINE_WIDTH 1.0

typedef struct wall {
    cook_vec2 ends[2];
    uint32_t number; // 8 times its cell, plus its edge
} wall;

typedef struct gap_search {
    checker *check;
    uint8_t *wall_edges;     // for each cell, a bit for each edge that is a wall
    uint8_t *reported_edges; // and for each that is the side of a gap already reported
    uint32_t *visits;        // the corner from which each cell was last reached
    uint32_t visit;
    cook_indices queue;
    COOK_ARRAY(wall) walls; // near the present corner
} gap_search;

static cook_vec2 corner_of(const cubby_cell2 *cell, uint32_t index)
{
    const cubby_vec2 vertex = cell->vertices[index % cell->vertex_count];
    return (cook_vec2){vertex.x, vertex.y};
}

static cook_vec2 offset_to(cook_vec2 from, cook_vec2 to)
{
    return (cook_vec2){to.x - from.x, to.y - from.y};
}

static double dot(cook_vec2 a, cook_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static bool is_same(cook_vec2 a, cook_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static cook_vec2 nearest_point(const wall *side, cook_vec2 point)
{
    const cook_vec2 along = offset_to(side->ends[0], side->ends[1]);
    const double fraction = dot(offset_to(side->ends[0], point), along) / dot(along, along);
    if (fraction > 0 && fraction < 1) {
        return (cook_vec2){side->ends[0].x + along.x * fraction, side->ends[0].y + along.y * fraction};
    }
    return side->ends[fraction >= 1];
}

// The border of the map is no solid, even when it is closed.
static uint8_t find_wall_edges(const checker *check, const cubby_cell2 *cell)
{
    uint32_t edges = 0;
    for (uint32_t edge = 0; !cell->blocked && !cell->outside && edge < cell->vertex_count; edge++) {
        cubby_cell2 beyond;
        if (cubby_get_cell2(check->level, cell->neighbours[edge], NULL, &beyond) && !beyond.outside &&
            (beyond.blocked || (cell->walls[edge] & check->info.solid_materials) != 0)) {
            edges |= 1U << edge;
        }
    }
    return (uint8_t)edges;
}

// Floods the free space within a pixel of a corner.
static void gather_walls(gap_search *search, uint32_t first_cell, cook_vec2 corner)
{
    cook_context *cook = search->check->cook;
    search->walls.count = 0;
    search->queue.count = 0;
    search->visits[first_cell] = ++search->visit;
    COOK_PUSH(cook, search->queue, first_cell);
    for (size_t next = 0; next < search->queue.count; next++) {
        const uint32_t index = search->queue.items[next];
        cubby_cell2 cell;
        cubby_get_cell2(search->check->level, index, NULL, &cell);
        for (uint32_t edge = 0; !cell.outside && edge < cell.vertex_count; edge++) {
            const wall side = {{corner_of(&cell, edge), corner_of(&cell, edge + 1)}, 8 * index + edge};
            const cook_vec2 across = offset_to(corner, nearest_point(&side, corner));
            const uint32_t beyond = cell.neighbours[edge];
            if (!(dot(across, across) < HAIRLINE_WIDTH * HAIRLINE_WIDTH)) {
                continue;
            }
            if ((search->wall_edges[index] & (1U << edge)) != 0) {
                COOK_PUSH(cook, search->walls, side);
            } else if (beyond != CUBBY_NONE && search->visits[beyond] != search->visit) {
                search->visits[beyond] = search->visit;
                COOK_PUSH(cook, search->queue, beyond);
            }
        }
    }
}

// Whether a wall that ends at `from` runs towards `to`.
static bool closes_in(const gap_search *search, cook_vec2 from, cook_vec2 to)
{
    const cook_vec2 across = offset_to(from, to);
    for (size_t i = 0; i < 2 * search->walls.count; i++) {
        const cook_vec2 *ends = search->walls.items[i / 2].ends;
        const cook_vec2 along = offset_to(from, ends[1 - i % 2]);
        if (is_same(ends[i % 2], from) && dot(along, across) > 1e-6 * sqrt(dot(along, along) * dot(across, across))) {
            return true;
        }
    }
    return false;
}

// Marks the walls that meet at a point, or `side` alone, and says whether any was marked before.
static bool mark_walls_at(gap_search *search, cook_vec2 point, const wall *side)
{
    bool was_marked = false;
    for (size_t i = 0; i < search->walls.count; i++) {
        const wall *other = &search->walls.items[i];
        if (other == side || is_same(other->ends[0], point) || is_same(other->ends[1], point)) {
            const uint8_t bit = (uint8_t)(1U << other->number % 8);
            was_marked |= (search->reported_edges[other->number / 8] & bit) != 0;
            search->reported_edges[other->number / 8] |= bit;
        }
    }
    return was_marked;
}

// What a ray from the middle of the gap strikes on one side. One aimed at a corner may only graze it.
static cubby_origin find_origin(const checker *check, cubby_vec2 middle, cook_vec2 side)
{
    static const double leans[] = {0, 0.5, -0.5};
    const cook_vec2 across = {2 * (side.x - middle.x), 2 * (side.y - middle.y)};
    for (size_t i = 0; i < COOK_LENGTH(leans); i++) {
        const cubby_vec2 end = {(float)(middle.x + across.x - across.y * leans[i]),
                                (float)(middle.y + across.y + across.x * leans[i])};
        const cubby_hit2 hit = cubby_raycast2(check->level, &(cubby_ray2){middle, end, CUBBY_NONE}, NULL);
        cubby_origin origin;
        if (cubby_find_origin2(check->level, &hit, NULL, &origin)) {
            return origin;
        }
    }
    return (cubby_origin){.layer = CUBBY_NONE, .object = CUBBY_NONE};
}

static cubby_place place_gap(const checker *check, cubby_vec2 middle, const cubby_origin origins[2])
{
    // An object is easier to find and to mend than a tile, and one that mutes the gap must be the one named.
    const bool prefers_second = origins[0].layer == CUBBY_NONE ||
                                cook_check_object_mutes(check, origins[1].object, CODE_HAIRLINE_GAP) ||
                                (origins[0].object == CUBBY_NONE && origins[1].object != CUBBY_NONE);
    const cubby_origin *origin = &origins[prefers_second];
    cubby_place place = cook_check_object_place(check, origin->object);
    cubby_layer layer;
    if (origin->tile != 0 && cubby_get_layer(check->level, origin->layer, &layer)) {
        place.layer = layer.name;
        place.has_tile = true;
        place.tile_x = origin->coord.column;
        place.tile_y = origin->coord.row;
    }
    place.position[0] = middle.x;
    place.position[1] = middle.y;
    place.position_size = 2;
    return place;
}

static void test_pair(gap_search *search, cook_vec2 corner, const wall *side)
{
    checker *check = search->check;
    const cook_vec2 facing = nearest_point(side, corner);
    const cook_vec2 across = offset_to(corner, facing);
    const cook_vec2 along = offset_to(side->ends[0], side->ends[1]);
    const bool is_in_front = along.y * across.x - along.x * across.y >= 0;
    if (dot(across, across) < 1e-12 || !is_in_front || closes_in(search, corner, facing) ||
        closes_in(search, facing, corner)) {
        return;
    }
    const cubby_vec2 middle = {(float)((corner.x + facing.x) / 2), (float)((corner.y + facing.y) / 2)};
    if (cubby_test_point2(check->level, middle, CUBBY_NONE, NULL).solid) {
        return;
    }
    // Both mouths of a slot, and both sides of each, are one gap.
    const bool knows_corner = mark_walls_at(search, corner, NULL);
    if (mark_walls_at(search, facing, side) && knows_corner) {
        return;
    }
    const cubby_origin origins[] = {find_origin(check, middle, corner), find_origin(check, middle, facing)};
    const double width = sqrt(dot(across, across));
    const char *remedy =
        cook_format(check->cook,
                    "Move one shape by %.2g px to meet the other, or set `weld` to 1 in cubby.json. If that leaves "
                    "a lip on a floor, give walkers a step height of 1.",
                    fmin(width, 0.99));
    check_finding finding = cook_check_new_finding(check, CODE_HAIRLINE_GAP, place_gap(check, middle, origins), remedy,
                                                   "a gap of %.2g px lies between two solids", fmin(width, 0.99));
    finding.gap_width = width;
    finding.gap = (cubby_vec3){middle.x, middle.y, 0};
    cook_check_add(check, finding);
}

void cook_check_hairlines(checker *check)
{
    const uint32_t count = check->info.cell_count;
    gap_search search = {
        .check = check,
        .wall_edges = COOK_NEW(check->cook, uint8_t, count),
        .reported_edges = COOK_NEW(check->cook, uint8_t, count),
        .visits = COOK_NEW(check->cook, uint32_t, count),
    };
    cubby_cell2 cell;
    for (uint32_t i = 0; cubby_get_cell2(check->level, i, NULL, &cell); i++) {
        search.wall_edges[i] = find_wall_edges(check, &cell);
    }
    for (uint32_t i = 0; cubby_get_cell2(check->level, i, NULL, &cell); i++) {
        for (uint32_t edge = 0; edge < cell.vertex_count; edge++) {
            if ((search.wall_edges[i] & (1U << edge)) == 0) {
                continue;
            }
            gather_walls(&search, i, corner_of(&cell, edge));
            for (size_t j = 0; j < search.walls.count; j++) {
                test_pair(&search, corner_of(&cell, edge), &search.walls.items[j]);
            }
        }
    }
}
