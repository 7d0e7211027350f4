// Merges a level's upward triangles into convex floors, greedily: first within each cell, then across open portals.
#include "runtime/path/space/floors.h"

#include <string.h>

enum {
    FLOORS_MOST_PASSES = 8,
    FLOORS_MOST_PARTNERS = 64, // of one cell's triangles, so many are tried against each
};

// An agent's slope is at most 100, so nothing steeper is a floor.
#define FLOORS_LEAST_COSINE 0.01

// A triangle, and the polygon that it has grown into unless it has been merged into another.
typedef struct floor_draft {
    uint32_t owner;
    uint32_t cell;
    uint32_t side;
    uint32_t count;
    uint32_t vertices[BLOB_FLOOR_MOST_CORNERS];
} floor_draft;

typedef struct floor_drafts {
    const cubby_level *level;
    floor_draft *drafts;
    blob_cell_floor *cell_floors; // at first, each draft's cell
    floor_set set;
    double slop;
} floor_drafts;

double cubbyi_level_slop(const cubby_level *level)
{
    const blob_level *facts = level_level(level);
    return 0x1p-22 * larger_double(triple_largest(triple_from_floats(facts->minimum)),
                                   triple_largest(triple_from_floats(facts->maximum)));
}

// Whether some filter is stopped by a side, in a cell that it can be in.
static bool floors_side_may_block(const cubby_level *level, uint32_t cell, const blob_side3 *side)
{
    if (side->kind != BLOB_SIDE_PORTAL) {
        return side->kind == BLOB_SIDE_WALL;
    }
    const uint32_t below = level_cells3(level)[side->neighbour].contents;
    return side->contents != BLOB_CONTENTS_EMPTY ||
           (below != BLOB_CONTENTS_EMPTY && below != level_cells3(level)[cell].contents);
}

static bool floors_faces_up(const cubby_level *level, uint32_t triangle, double slop)
{
    convex_polygon polygon;
    cubbyi_read_triangle_polygon(level, triangle, &polygon);
    const triple normal = triple_unit(cubbyi_polygon_normal(&polygon));
    return triple_dot(normal, triple_from_floats(level_level(level)->up)) >= FLOORS_LEAST_COSINE &&
           cubbyi_tidy_polygon(&polygon, slop);
}

// Counts the triangles that may be floors, and lists them unless `drafts` is NULL.
static uint32_t floors_list_triangles(const cubby_level *level, floor_draft *drafts, uint32_t capacity)
{
    const double slop = cubbyi_level_slop(level);
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < level_cells3_count(level); cell++) {
        const blob_range sides = level_cells3(level)[cell].sides;
        for (uint32_t side = sides.first; side < sides.first + sides.count; side++) {
            const blob_side3 record = level_sides3_at(level, side);
            const uint32_t triangles = floors_side_may_block(level, cell, &record) ? record.triangles.count : 0;
            for (uint32_t t = record.triangles.first; t < record.triangles.first + triangles; t++) {
                if (count == capacity || !floors_faces_up(level, t, slop)) {
                    continue;
                }
                if (drafts != NULL) {
                    const uint32_t *vertices = level_triangles3(level)[t].vertices;
                    drafts[count] = (floor_draft){count, cell, side, 3, {vertices[0], vertices[1], vertices[2]}};
                }
                count++;
            }
        }
    }
    return count;
}

uint32_t cubbyi_count_floor_triangles(const cubby_level *level)
{
    return floors_list_triangles(level, NULL, level_triangles3_count(level));
}

uint64_t cubbyi_floors_memory_size(uint32_t triangle_count)
{
    const uint64_t each = sizeof(blob_cell_floor) + sizeof(blob_floor) + 3 * sizeof(uint32_t) + sizeof(floor_draft);
    return triangle_count * each;
}

void cubbyi_find_derived_floors(floor_set *set, uint32_t triangle_count, const void *memory)
{
    set->cell_floors = (const blob_cell_floor *)memory;
    set->floors = (const blob_floor *)(const void *)(set->cell_floors + triangle_count);
    set->corners = (const uint32_t *)(const void *)(set->floors + triangle_count);
}

blob_range cubbyi_find_cell_floors(const floor_set *set, uint32_t cell)
{
    blob_range range = {0, 0};
    for (uint32_t count = set->cell_floor_count; count > 0; count /= 2) {
        range.first += set->cell_floors[range.first + count / 2].cell < cell ? (count + 1) / 2 : 0;
    }
    while (range.first + range.count < set->cell_floor_count &&
           set->cell_floors[range.first + range.count].cell == cell) {
        range.count++;
    }
    return range;
}

uint32_t cubbyi_list_floors(const floor_set *set, const uint32_t *cells, uint32_t cell_count, uint32_t *floors,
                            uint32_t capacity)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < cell_count; i++) {
        const blob_range entries = cubbyi_find_cell_floors(set, cells[i]);
        for (uint32_t k = entries.first; k < entries.first + entries.count && count < capacity; k++) {
            uint32_t known = 0;
            while (known < count && floors[known] != set->cell_floors[k].floor) {
                known++;
            }
            floors[known] = set->cell_floors[k].floor;
            count += known == count;
        }
    }
    return count;
}

static uint32_t floors_find_owner(floor_draft *drafts, uint32_t index)
{
    while (drafts[index].owner != index) {
        drafts[index].owner = drafts[drafts[index].owner].owner;
        index = drafts[index].owner;
    }
    return index;
}

static void floors_read_draft(const cubby_level *level, const floor_draft *draft, convex_polygon *polygon)
{
    polygon->count = draft->count;
    for (uint32_t i = 0; i < draft->count; i++) {
        polygon->corners[i] = triple_from_floats(level_vertices3(level)[draft->vertices[i]].position);
    }
}

// Whether every filter treats two floors alike.
static bool floors_are_alike(const cubby_level *level, const floor_draft *a, const floor_draft *b)
{
    const blob_cell3 *cells = level_cells3(level);
    const blob_side3 first = level_sides3_at(level, a->side);
    const blob_side3 second = level_sides3_at(level, b->side);
    return first.kind == second.kind && cells[a->cell].contents == cells[b->cell].contents &&
           (first.kind == BLOB_SIDE_WALL ||
            (first.contents == second.contents && cells[first.neighbour].contents == cells[second.neighbour].contents));
}

static void floors_name_corners(const cubby_level *level, const convex_polygon *merged, const floor_draft *source,
                                floor_draft *result)
{
    for (uint32_t i = 0; i < source->count; i++) {
        const triple point = triple_from_floats(level_vertices3(level)[source->vertices[i]].position);
        for (uint32_t k = 0; k < merged->count; k++) {
            if (triple_largest(triple_subtract(merged->corners[k], point)) == 0) {
                result->vertices[k] = source->vertices[i];
            }
        }
    }
}

static bool floors_try_merge(floor_drafts *state, uint32_t first, uint32_t second)
{
    floor_draft *a = &state->drafts[floors_find_owner(state->drafts, first)];
    floor_draft *b = &state->drafts[floors_find_owner(state->drafts, second)];
    if (a == b || !floors_are_alike(state->level, a, b)) {
        return false;
    }
    convex_polygon merged;
    convex_polygon other;
    floors_read_draft(state->level, a, &merged);
    floors_read_draft(state->level, b, &other);
    if (!cubbyi_merge_polygons(&merged, &other, state->slop)) {
        return false;
    }
    floor_draft result = *a;
    result.count = merged.count;
    floors_name_corners(state->level, &merged, b, &result);
    floors_name_corners(state->level, &merged, a, &result);
    *a = result;
    b->owner = a->owner;
    return true;
}

static bool floors_merge_ranges(floor_drafts *state, blob_range own, blob_range other)
{
    bool has_merged = false;
    for (uint32_t i = own.first; i < own.first + own.count; i++) {
        const uint32_t first = own.first == other.first ? i + 1 : other.first;
        for (uint32_t k = first; k < other.first + other.count && k < first + FLOORS_MOST_PARTNERS; k++) {
            has_merged |= floors_try_merge(state, i, k);
        }
    }
    return has_merged;
}

// A floor spans only portals that nothing can close, so a flood from any of its cells finds the rest.
static bool floors_merge_all(floor_drafts *state, bool crosses_portals)
{
    const cubby_level *level = state->level;
    bool has_merged = false;
    for (uint32_t next = 0; next < state->set.cell_floor_count;) {
        const uint32_t cell = state->drafts[next].cell;
        const blob_range own = cubbyi_find_cell_floors(&state->set, cell);
        const blob_range sides = level_cells3(level)[cell].sides;
        has_merged |= floors_merge_ranges(state, own, own);
        for (uint32_t k = 0; crosses_portals && k < sides.count; k++) {
            const blob_side3 side = level_sides3_at(level, sides.first + k);
            if (side.kind == BLOB_SIDE_PORTAL && side.contents == BLOB_CONTENTS_EMPTY && side.neighbour > cell) {
                has_merged |= floors_merge_ranges(state, own, cubbyi_find_cell_floors(&state->set, side.neighbour));
            }
        }
        next += own.count;
    }
    return has_merged;
}

// Each merge takes two corners away, so the floors have no more than three for each triangle.
static void floors_write(floor_drafts *state, blob_floor *floors, uint32_t *corners)
{
    floor_set *set = &state->set;
    const uint32_t draft_count = set->cell_floor_count;
    for (uint32_t i = 0; i < draft_count; i++) {
        floor_draft *draft = &state->drafts[i];
        if (draft->owner == i) {
            floors[set->count] = (blob_floor){set->corner_count, draft->cell, draft->side};
            memcpy(&corners[set->corner_count], draft->vertices, draft->count * sizeof(uint32_t));
            set->corner_count += draft->count;
            draft->side = set->count++; // from here on, its number
        }
    }
    set->cell_floor_count = 0;
    for (uint32_t i = 0; i < draft_count; i++) {
        const blob_cell_floor entry = {state->drafts[i].cell, state->drafts[floors_find_owner(state->drafts, i)].side};
        uint32_t same = set->cell_floor_count;
        while (same > 0 && state->cell_floors[same - 1].cell == entry.cell &&
               state->cell_floors[same - 1].floor != entry.floor) {
            same--;
        }
        if (same == 0 || state->cell_floors[same - 1].cell != entry.cell) {
            state->cell_floors[set->cell_floor_count++] = entry;
        }
    }
}

floor_set cubbyi_derive_floors(const cubby_level *level, uint32_t triangle_count, void *memory)
{
    blob_cell_floor *cell_floors = (blob_cell_floor *)memory;
    blob_floor *floors = (blob_floor *)(void *)(cell_floors + triangle_count);
    uint32_t *corners = (uint32_t *)(void *)(floors + triangle_count);
    floor_draft *drafts = (floor_draft *)(void *)(corners + 3 * (size_t)triangle_count);
    const uint32_t count = floors_list_triangles(level, drafts, triangle_count);
    floor_drafts state = {
        level, drafts, cell_floors, {floors, corners, cell_floors, 0, 0, count}, cubbyi_level_slop(level)};
    for (uint32_t i = 0; i < count; i++) {
        cell_floors[i] = (blob_cell_floor){drafts[i].cell, i};
    }
    floors_merge_all(&state, false);
    for (int pass = 0; pass < FLOORS_MOST_PASSES && floors_merge_all(&state, true); pass++) {
    }
    floors_write(&state, floors, corners);
    return state.set;
}
