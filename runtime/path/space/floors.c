// Merges a level's upward triangles into convex floors, greedily: first within each cell, then across open portals. A
// polygon finds its partners in a hash table of edges, so the work is in proportion to the triangles.
#include "runtime/path/space/floors.h"

#include <string.h>

enum {
    FLOORS_SLOTS_PER_TRIANGLE = 8, // it brings three edges, and its merge seldom more than two
};

// An agent's slope is at most 100, so nothing steeper is a floor.
#define FLOORS_LEAST_COSINE 0.01

typedef struct floor_corner {
    uint32_t vertex;
    uint32_t cells[2]; // that stand on the edge before it and on the edge after it, where those reach it
} floor_corner;

// A triangle, and the polygon that it has grown into unless it has been merged into another.
typedef struct floor_draft {
    uint32_t owner;
    uint32_t cell;
    uint32_t side;
    uint32_t count;
    floor_corner corners[BLOB_FLOOR_MOST_CORNERS];
} floor_draft;

typedef struct floor_edge {
    uint32_t from;
    uint32_t to;
    uint32_t draft; // one that had it, or BLOB_NONE in an empty slot
} floor_edge;

typedef struct floor_drafts {
    const cubby_level *level;
    floor_draft *drafts;
    floor_edge *edges;
    uint64_t free_slots;
    uint32_t count;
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
                    drafts[count] = (floor_draft){
                        count,
                        cell,
                        side,
                        3,
                        {{vertices[0], {cell, cell}}, {vertices[1], {cell, cell}}, {vertices[2], {cell, cell}}}};
                }
                count++;
            }
        }
    }
    return count;
}

uint32_t cubbyi_count_floor_triangles(const cubby_level *level)
{
    const uint32_t triangle_count = level_triangles3_count(level);
    return triangle_count > 0 ? floors_list_triangles(level, NULL, triangle_count) : 0;
}

uint64_t cubbyi_floors_memory_size(uint32_t triangle_count)
{
    const uint64_t each = sizeof(blob_cell_floor) + sizeof(blob_floor) + 3 * sizeof(uint32_t) + sizeof(floor_draft) +
                          FLOORS_SLOTS_PER_TRIANGLE * sizeof(floor_edge);
    return triangle_count * each;
}

void cubbyi_find_derived_floors(floor_set *set, uint32_t triangle_count, const void *memory)
{
    set->cell_floors = memory;
    set->floors = (const blob_cell_floor *)set->cell_floors + triangle_count;
    set->corners = (const blob_floor *)set->floors + triangle_count;
}

bool cubbyi_read_floor_polygon(const cubby_level *level, const floor_set *set, uint32_t floor, convex_polygon *polygon)
{
    const uint32_t first = floor_at(set, floor).first_corner;
    const uint32_t end = floor + 1 < set->count ? floor_at(set, floor + 1).first_corner : set->corner_count;
    polygon->count = end - first;
    if (end < first || polygon->count < 3 || polygon->count > BLOB_FLOOR_MOST_CORNERS) {
        return false;
    }
    for (uint32_t i = 0; i < polygon->count; i++) {
        const uint32_t vertex = packed_or_plain_word(set->corners, sizeof vertex, first + i, 0);
        polygon->corners[i] = triple_from_floats(level_vertices3(level)[vertex].position);
    }
    return true;
}

static uint32_t floors_entry_cell(const floor_set *set, uint32_t entry)
{
    return packed_or_plain_word(set->cell_floors, sizeof(blob_cell_floor), entry, offsetof(blob_cell_floor, cell) / 4);
}

void cubbyi_index_cell_floors(const floor_set *set, uint32_t cell_count, uint32_t *starts)
{
    uint32_t entry = 0;
    for (uint32_t cell = 0; cell <= cell_count; cell++) {
        while (entry < set->cell_floor_count && floors_entry_cell(set, entry) < cell) {
            entry++;
        }
        starts[cell] = entry;
    }
}

uint32_t cubbyi_list_floors(const floor_set *set, const uint32_t *cells, uint32_t cell_count, uint32_t *floors,
                            uint32_t capacity)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < cell_count; i++) {
        const blob_range entries = find_cell_floors(set, cells[i]);
        for (uint32_t k = entries.first; k < entries.first + entries.count && count < capacity; k++) {
            const uint32_t floor = floor_of_entry(set, k);
            uint32_t known = 0;
            while (known < count && floors[known] != floor) {
                known++;
            }
            floors[known] = floor;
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
        polygon->corners[i] = triple_from_floats(level_vertices3(level)[draft->corners[i].vertex].position);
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

// A floor spans only portals that nothing can close, so a flood from any of its cells finds the rest.
static bool floors_cells_are_joined(const cubby_level *level, uint32_t first, uint32_t second)
{
    const blob_cell3 *cells = level_cells3(level);
    const uint32_t simpler = cells[first].sides.count <= cells[second].sides.count ? first : second;
    for (uint32_t k = 0; k < cells[simpler].sides.count; k++) {
        const uint32_t side = cells[simpler].sides.first + k;
        if (LEVEL_FIELD(level, sides3, blob_side3, side, neighbour) == (simpler == first ? second : first) &&
            LEVEL_FIELD(level, sides3, blob_side3, side, contents) == BLOB_CONTENTS_EMPTY) {
            return true;
        }
    }
    return false;
}

// The slot that holds an edge, or else the empty one where it belongs.
static floor_edge *floors_find_edge(const floor_drafts *state, uint32_t from, uint32_t to)
{
    const uint64_t count = (uint64_t)FLOORS_SLOTS_PER_TRIANGLE * state->count;
    uint64_t slot = ((((uint64_t)from << 32 | to) * 0x9E3779B97F4A7C15U) >> 24) % count;
    while (state->edges[slot].draft != BLOB_NONE && (state->edges[slot].from != from || state->edges[slot].to != to)) {
        slot = slot + 1 == count ? 0 : slot + 1;
    }
    return &state->edges[slot];
}

static void floors_list_edges(floor_drafts *state, const floor_draft *draft)
{
    for (uint32_t i = 0; i < draft->count; i++) {
        const floor_edge edge = {draft->corners[i].vertex, draft->corners[corner_after(i, draft->count)].vertex,
                                 draft->owner};
        floor_edge *slot = floors_find_edge(state, edge.from, edge.to);
        if (slot->draft != BLOB_NONE || state->free_slots > state->count) {
            state->free_slots -= slot->draft == BLOB_NONE;
            *slot = edge;
        }
    }
}

// Joins two rings of corners at the edges that start at `corner` and at `other_corner`, and keeps those of `merged`.
static void floors_splice(const cubby_level *level, floor_draft *draft, uint32_t corner, const floor_draft *other,
                          uint32_t other_corner, const convex_polygon *merged)
{
    const floor_draft own = *draft;
    const uint32_t count = own.count + other->count - 2;
    draft->count = 0;
    for (uint32_t i = 1; i <= count && draft->count < merged->count; i++) {
        floor_corner next = i <= own.count ? own.corners[(corner + i) % own.count]
                                           : other->corners[(other_corner + i - own.count + 1) % other->count];
        if (i == 1) {
            next.cells[0] = other->corners[other_corner].cells[0];
        } else if (i == own.count) {
            next.cells[1] = other->corners[corner_after(other_corner, other->count)].cells[1];
        }
        const triple point = triple_from_floats(level_vertices3(level)[next.vertex].position);
        if (triple_largest(triple_subtract(merged->corners[draft->count], point)) == 0) {
            draft->corners[draft->count++] = next;
        }
    }
}

// Grows a polygon by the one beyond the edge that starts at a corner, if it can.
static bool floors_merge_at(floor_drafts *state, floor_draft *draft, uint32_t corner, bool crosses_portals)
{
    const floor_corner from = draft->corners[corner];
    const uint32_t to = draft->corners[corner_after(corner, draft->count)].vertex;
    const uint32_t partner = floors_find_edge(state, to, from.vertex)->draft;
    floor_draft *other = partner != BLOB_NONE ? &state->drafts[floors_find_owner(state->drafts, partner)] : draft;
    uint32_t other_corner = 0;
    while (other_corner + 1 < other->count && other->corners[other_corner].vertex != to) {
        other_corner++;
    }
    const floor_corner beyond = other->corners[corner_after(other_corner, other->count)];
    if (other == draft || other->corners[other_corner].vertex != to || beyond.vertex != from.vertex ||
        (from.cells[1] != beyond.cells[0] && !crosses_portals)) {
        return false;
    }
    convex_polygon polygons[2];
    floors_read_draft(state->level, draft, &polygons[0]);
    floors_read_draft(state->level, other, &polygons[1]);
    if (!cubbyi_merge_polygons_at(&polygons[0], corner, &polygons[1], other_corner, state->slop) ||
        !floors_are_alike(state->level, draft, other) ||
        (from.cells[1] != beyond.cells[0] && !floors_cells_are_joined(state->level, from.cells[1], beyond.cells[0]))) {
        return false;
    }
    floors_splice(state->level, draft, corner, other, other_corner, &polygons[0]);
    other->owner = draft->owner;
    return true;
}

static void floors_merge_all(floor_drafts *state, bool crosses_portals)
{
    state->free_slots = (uint64_t)FLOORS_SLOTS_PER_TRIANGLE * state->count;
    memset(state->edges, 0xFF, (size_t)state->free_slots * sizeof(floor_edge));
    for (uint32_t i = 0; i < state->count; i++) {
        floor_draft *draft = &state->drafts[i];
        if (draft->owner != i) {
            continue;
        }
        for (uint32_t corner = 0; corner < draft->count;) {
            corner = floors_merge_at(state, draft, corner, crosses_portals) ? 0 : corner + 1;
        }
        floors_list_edges(state, draft);
    }
}

// Each merge takes two corners away, so the floors have no more than three for each triangle.
static void floors_write(floor_drafts *state, floor_set *set, blob_floor *floors, uint32_t *corners)
{
    for (uint32_t i = 0; i < state->count; i++) {
        floor_draft *draft = &state->drafts[i];
        if (draft->owner == i) {
            floors[set->count] = (blob_floor){set->corner_count, draft->cell, draft->side};
            for (uint32_t k = 0; k < draft->count; k++) {
                corners[set->corner_count++] = draft->corners[k].vertex;
            }
            draft->side = set->count++; // from here on, its number
            draft->count = BLOB_NONE;   // and the latest cell that lists it
        }
    }
}

floor_set cubbyi_derive_floors(const cubby_level *level, uint32_t triangle_count, void *memory)
{
    blob_cell_floor *cell_floors = (blob_cell_floor *)memory;
    blob_floor *floors = (blob_floor *)(void *)(cell_floors + triangle_count);
    uint32_t *corners = (uint32_t *)(void *)(floors + triangle_count);
    floor_draft *drafts = (floor_draft *)(void *)(corners + 3 * (size_t)triangle_count);
    floor_drafts state = {level,
                          drafts,
                          (floor_edge *)(void *)(drafts + triangle_count),
                          0,
                          floors_list_triangles(level, drafts, triangle_count),
                          cubbyi_level_slop(level)};
    floor_set set = {floors, corners, cell_floors, NULL, 0, 0, 0};
    floors_merge_all(&state, false);
    floors_merge_all(&state, true);
    floors_write(&state, &set, floors, corners);
    for (uint32_t i = 0; i < state.count; i++) {
        floor_draft *owner = &drafts[floors_find_owner(drafts, i)];
        if (owner->count != drafts[i].cell) {
            owner->count = drafts[i].cell;
            cell_floors[set.cell_floor_count++] = (blob_cell_floor){drafts[i].cell, owner->side};
        }
    }
    return set;
}
