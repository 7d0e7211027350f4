// Cuts a rectilinear area into the fewest boxes. Every concave corner needs a cut, and a chord, which joins two of
// them, serves both. So the fewest boxes come from the most chords that do not meet. Once the upright ones among those
// are drawn as walls, cutting level wherever a wall starts or ends draws the level ones and finishes the job.
#include "cooker/space2d/colliders/colliders.h"

#include "cooker/space2d/colliders/rank_set.h"

enum {
    X,
    Y,
    MOST_CHORD_CROSSINGS = 1 << 26, // more than a grid of 8192 by 8192 can have; past it, all cuts are level
};

typedef struct area_corner {
    uint32_t ranks[2]; // among the area's distinct coordinates
    bool opens[2];     // it is concave, and its side along this axis could be carried on towards greater coordinates
    bool is_left_wall; // the area is to the right of its upright side
} area_corner;

typedef struct area_chord {
    uint32_t line; // the rank that it lies on
    uint32_t from;
    uint32_t to;
} area_chord;

typedef COOK_ARRAY(area_chord) area_chords;

typedef struct box_cutter {
    cook_context *cook;
    area_corner *corners;
    size_t corner_count;
    cook_keyed *orders[2]; // the corners by that coordinate, and then by the other
    int32_t *coordinates[2];
    uint32_t rank_counts[2];
    area_chords chords[2]; // along each axis, in the order of their lines
    rank_set active;       // each sweep leaves it empty
} box_cutter;

static uint64_t pair_key(uint32_t major, uint32_t minor)
{
    return (uint64_t)major << 32 | minor;
}

static void read_corners(box_cutter *cutter, const plane_segments *sides)
{
    for (size_t index = 0; index < sides->count; index++) {
        const plane_segment *side = &sides->items[index];
        const plane_point in = plane_subtract(side->to, side->from);
        const plane_point out = plane_subtract(sides->items[side->tag].to, side->to);
        const bool is_concave = plane_cross(in, out) < 0;
        cutter->corners[index] =
            (area_corner){.opens = {is_concave && in.x - out.x > 0, is_concave && in.y - out.y > 0},
                          .is_left_wall = in.y + out.y < 0};
        const uint32_t x = (uint32_t)(side->to.x + BLOB_COORDINATE_LIMIT * BLOB_STEPS_PER_PIXEL);
        const uint32_t y = (uint32_t)(side->to.y + BLOB_COORDINATE_LIMIT * BLOB_STEPS_PER_PIXEL);
        cutter->orders[X][index] = (cook_keyed){pair_key(x, y), (uint32_t)index};
        cutter->orders[Y][index] = (cook_keyed){pair_key(y, x), (uint32_t)index};
    }
    for (int axis = X; axis <= Y; axis++) {
        const cook_keyed *order = cutter->orders[axis];
        cook_sort_keyed(cutter->cook, cutter->orders[axis], sides->count);
        for (size_t index = 0; index < sides->count; index++) {
            if (index == 0 || order[index].key >> 32 != order[index - 1].key >> 32) {
                const plane_point point = sides->items[order[index].value].to;
                cutter->coordinates[axis][cutter->rank_counts[axis]++] = axis == X ? point.x : point.y;
            }
            cutter->corners[order[index].value].ranks[axis] = cutter->rank_counts[axis] - 1;
        }
    }
}

// Each corner starts or ends one of the sides that could stand in a chord's way.
static void find_chords(box_cutter *cutter, int axis)
{
    const int across = 1 - axis;
    for (size_t index = 0; index < cutter->corner_count; index++) {
        const area_corner *corner = &cutter->corners[cutter->orders[across][index].value];
        cook_toggle_rank(&cutter->active, corner->ranks[axis]);
        if (!corner->opens[axis] || index + 1 == cutter->corner_count) {
            continue;
        }
        const area_corner *next = &cutter->corners[cutter->orders[across][index + 1].value];
        if (next->ranks[across] == corner->ranks[across] &&
            cook_rank_after(&cutter->active, corner->ranks[axis]) >= next->ranks[axis]) {
            COOK_PUSH(cutter->cook, cutter->chords[axis],
                      (area_chord){corner->ranks[across], corner->ranks[axis], next->ranks[axis]});
        }
    }
}

// Joins each level chord to the upright ones that it meets, if only at an end. Returns false if there are too many.
static bool find_chord_crossings(box_cutter *cutter, bipartite_graph *graph)
{
    const area_chords *upright = &cutter->chords[Y];
    cook_keyed *events = COOK_NEW(cutter->cook, cook_keyed, 2 * upright->count);
    uint32_t *chords_by_line = COOK_NEW(cutter->cook, uint32_t, cutter->rank_counts[X]);
    for (uint32_t index = 0; index < upright->count; index++) {
        events[2 * index] = (cook_keyed){2ULL * upright->items[index].from, index};
        events[2 * index + 1] = (cook_keyed){2ULL * upright->items[index].to + 1, index};
    }
    cook_sort_keyed(cutter->cook, events, 2 * upright->count);
    COOK_PUSH(cutter->cook, graph->starts, 0);
    size_t next_event = 0;
    for (size_t index = 0; index <= cutter->chords[X].count; index++) {
        const area_chord *level = index < cutter->chords[X].count ? &cutter->chords[X].items[index] : NULL;
        while (next_event < 2 * upright->count && (level == NULL || events[next_event].key <= 2ULL * level->line)) {
            const uint32_t chord = events[next_event++].value;
            chords_by_line[upright->items[chord].line] = chord;
            cook_toggle_rank(&cutter->active, upright->items[chord].line);
        }
        if (level == NULL || graph->neighbours.count > MOST_CHORD_CROSSINGS) {
            continue;
        }
        // A concave corner is never the leftmost, so `from` is not 0.
        for (uint32_t line = cook_rank_after(&cutter->active, level->from - 1); line <= level->to;
             line = cook_rank_after(&cutter->active, line)) {
            COOK_PUSH(cutter->cook, graph->neighbours, chords_by_line[line]);
        }
        COOK_PUSH(cutter->cook, graph->starts, (uint32_t)graph->neighbours.count);
    }
    cook_free(cutter->cook, events);
    cook_free(cutter->cook, chords_by_line);
    return graph->neighbours.count <= MOST_CHORD_CROSSINGS;
}

static void choose_upright_chords(box_cutter *cutter)
{
    area_chords *upright = &cutter->chords[Y];
    if (upright->count == 0 || cutter->chords[X].count == 0) {
        return;
    }
    bipartite_graph graph = {.right_count = (uint32_t)upright->count};
    size_t kept = 0;
    if (find_chord_crossings(cutter, &graph)) {
        bool *is_chosen = cook_find_independent_set(cutter->cook, &graph);
        for (size_t index = 0; index < upright->count; index++) {
            upright->items[kept] = upright->items[index];
            kept += is_chosen[index];
        }
        cook_free(cutter->cook, is_chosen);
    }
    upright->count = kept;
    cook_free(cutter->cook, graph.starts.items);
    cook_free(cutter->cook, graph.neighbours.items);
}

// The ends of walls, keyed by row and then by wall. A wall is numbered twice its rank, plus 1 if the area is on its
// right. Where one ends and another carries on in its place, neither is listed.
static size_t list_wall_ends(const box_cutter *cutter, cook_keyed *ends)
{
    size_t count = 0;
    for (size_t index = 0; index < cutter->corner_count; index++) {
        const area_corner *corner = &cutter->corners[index];
        ends[count++].key = pair_key(corner->ranks[Y], 2 * corner->ranks[X] + corner->is_left_wall);
    }
    for (size_t index = 0; index < cutter->chords[Y].count; index++) {
        const area_chord *chord = &cutter->chords[Y].items[index];
        for (uint32_t wall = 2 * chord->line; wall < 2 * chord->line + 2; wall++) {
            ends[count++].key = pair_key(chord->from, wall);
            ends[count++].key = pair_key(chord->to, wall);
        }
    }
    cook_sort_keyed(cutter->cook, ends, count);
    size_t kept = 0;
    for (size_t index = 0; index < count; index++) {
        if (kept > 0 && ends[kept - 1].key == ends[index].key) {
            kept--;
        } else {
            ends[kept++] = ends[index];
        }
    }
    return kept;
}

// Ends the box, if there is one, that a wall is about to start in or to stop being a side of.
static void end_box(const box_cutter *cutter, uint32_t *tops, uint64_t wall_end, collider_boxes *boxes,
                    uint32_t collider)
{
    const uint32_t row = (uint32_t)(wall_end >> 32);
    const uint32_t wall = (uint32_t)wall_end;
    const bool is_its_left_side = wall % 2 == 1 && rank_set_has(&cutter->active, wall);
    const uint32_t left = is_its_left_side ? wall : cook_rank_before(&cutter->active, wall);
    if (left == CUBBY_NONE || left % 2 == 0 || tops[left / 2] == row) {
        return;
    }
    const uint32_t right = cook_rank_after(&cutter->active, left);
    const plane_point minimum = {cutter->coordinates[X][left / 2], cutter->coordinates[Y][tops[left / 2]]};
    const plane_point maximum = {cutter->coordinates[X][right / 2], cutter->coordinates[Y][row]};
    COOK_PUSH(cutter->cook, *boxes, (blob_box){collider, collider_point(minimum), collider_point(maximum)});
    tops[left / 2] = row;
}

static void cut_level(const box_cutter *cutter, collider_boxes *boxes, uint32_t collider)
{
    cook_keyed *ends = COOK_NEW(cutter->cook, cook_keyed, cutter->corner_count + 4 * cutter->chords[Y].count);
    uint32_t *tops = COOK_NEW(cutter->cook, uint32_t, cutter->rank_counts[X]);
    const size_t count = list_wall_ends(cutter, ends);
    size_t index = 0;
    while (index < count) {
        const uint32_t row = (uint32_t)(ends[index].key >> 32);
        size_t row_end = index;
        for (; row_end < count && ends[row_end].key >> 32 == row; row_end++) {
            end_box(cutter, tops, ends[row_end].key, boxes, collider);
        }
        for (; index < row_end; index++) {
            const uint32_t wall = (uint32_t)ends[index].key;
            cook_toggle_rank(&cutter->active, wall);
            tops[wall / 2] = wall % 2 == 1 ? row : tops[wall / 2];
        }
    }
    cook_free(cutter->cook, ends);
    cook_free(cutter->cook, tops);
}

void cook_fill_with_boxes(collider_shapes *shapes, const plane_segments *sides, uint32_t collider)
{
    cook_context *cook = shapes->cook;
    box_cutter cutter = {.cook = cook, .corner_count = sides->count};
    cutter.corners = COOK_NEW(cook, area_corner, sides->count);
    cutter.active = cook_new_rank_set(cook, (uint32_t)sides->count);
    for (int axis = X; axis <= Y; axis++) {
        cutter.orders[axis] = COOK_NEW(cook, cook_keyed, sides->count);
        cutter.coordinates[axis] = COOK_NEW(cook, int32_t, sides->count / 2);
    }
    read_corners(&cutter, sides);
    find_chords(&cutter, X);
    find_chords(&cutter, Y);
    choose_upright_chords(&cutter);
    cut_level(&cutter, &shapes->boxes, collider);
    for (int axis = X; axis <= Y; axis++) {
        cook_free(cook, cutter.orders[axis]);
        cook_free(cook, cutter.coordinates[axis]);
        cook_free(cook, cutter.chords[axis].items);
    }
    cook_free(cook, cutter.corners);
    cook_free(cook, cutter.active.levels[0]);
}
