// Douglas and Peucker's simplification of each border between two junctions, with one more test: a shortcut may not
// touch or pass over any corner of the exact picture that is not its own. Two shortcuts could cross only if one passed
// over an end of the other, so they need no test against each other, except that no two may join the same corners.
#include "cooker/source/painted/borders.h"

#include <stdlib.h>

enum {
    DEEPEST_UNEVEN_SPLIT = 48, // past this, stretches are halved, so that a spiral does not take quadratic time
    FLAT_RATIO = 8,            // a run this many times as long as the step after it is a floor, and not part of a slope
};

typedef struct border_simplifier {
    cook_context *cook;
    const border_graph *graph;
    double tolerance;
    cook_indices chain;   // the corners of the border in hand
    uint32_t *places;     // for each corner, where it was last put in `chain`
    cook_table shortcuts; // by their two corners
    COOK_ARRAY(cook_keyed) crossings;
} border_simplifier;

// Part of the chain, with both ends.
typedef struct border_stretch {
    uint32_t first;
    uint32_t last;
} border_stretch;

static border_corner *corner_at(const border_simplifier *simplifier, uint32_t place)
{
    return &simplifier->graph->corners.items[simplifier->chain.items[place]];
}

static int64_t side_of(const border_corner *from, const border_corner *to, const border_corner *point)
{
    return (int64_t)(to->x - from->x) * (point->y - from->y) - (int64_t)(to->y - from->y) * (point->x - from->x);
}

// The square of the distance from a segment.
static double distance_from(const border_corner *from, const border_corner *to, const border_corner *point)
{
    const cook_vec2 way = {to->x - from->x, to->y - from->y};
    const cook_vec2 away = {point->x - from->x, point->y - from->y};
    const double span = way.x * way.x + way.y * way.y;
    const double along = way.x * away.x + way.y * away.y;
    const double reach = away.x * away.x + away.y * away.y;
    if (along <= 0 || along >= span) {
        return along <= 0 ? reach : reach - 2 * along + span;
    }
    const double side = (double)side_of(from, to, point);
    return side * side / span;
}

static uint64_t reading_key(int32_t x, int32_t y)
{
    return (uint64_t)y << 32 | (uint32_t)x;
}

// Lists, in reading order, where a stretch runs down a row of pixels.
static void list_crossings(border_simplifier *simplifier, border_stretch stretch)
{
    simplifier->crossings.count = 0;
    for (uint32_t place = stretch.first; place < stretch.last; place++) {
        const border_corner *from = corner_at(simplifier, place);
        const border_corner *to = corner_at(simplifier, place + 1);
        const int32_t top = from->y < to->y ? from->y : to->y;
        for (int32_t y = top; y < top + abs(to->y - from->y); y++) {
            COOK_PUSH(simplifier->cook, simplifier->crossings, (cook_keyed){reading_key(from->x, y), 0});
        }
    }
    cook_sort_keyed(simplifier->cook, simplifier->crossings.items, simplifier->crossings.count);
}

static uint32_t first_corner_from(const border_graph *graph, double x, int32_t y)
{
    uint32_t low = graph->row_starts[y];
    uint32_t high = graph->row_starts[y + 1];
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (graph->corners.items[middle].x < x) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is_in_stretch(const border_simplifier *simplifier, border_stretch stretch, uint32_t corner)
{
    const uint32_t place = simplifier->places[corner];
    return corner == simplifier->chain.items[stretch.first] ||
           (place > stretch.first && place <= stretch.last && simplifier->chain.items[place] == corner);
}

// Whether another's corner at one y is on the shortcut, or by the even-odd rule between it and the stretch.
static bool row_has_obstacle(const border_simplifier *simplifier, border_stretch stretch, int32_t y,
                             const cook_keyed *crossings, size_t count)
{
    const border_graph *graph = simplifier->graph;
    const bool runs_down = corner_at(simplifier, stretch.first)->y < corner_at(simplifier, stretch.last)->y;
    const border_corner *top = corner_at(simplifier, runs_down ? stretch.first : stretch.last);
    const border_corner *bottom = corner_at(simplifier, runs_down ? stretch.last : stretch.first);
    double left = count > 0 ? (double)(uint32_t)crossings[0].key : INFINITY;
    double right = count > 0 ? (double)(uint32_t)crossings[count - 1].key : -INFINITY;
    if (y >= top->y && y <= bottom->y) {
        const bool is_level = top->y == bottom->y;
        const double x =
            is_level ? bottom->x : top->x + (double)(bottom->x - top->x) * (y - top->y) / (bottom->y - top->y);
        left = fmin(left, fmin(x, is_level ? top->x : x));
        right = fmax(right, fmax(x, is_level ? top->x : x));
    }
    size_t passed = 0;
    for (uint32_t i = first_corner_from(graph, left, y);
         i < graph->row_starts[y + 1] && graph->corners.items[i].x <= right; i++) {
        const border_corner *corner = &graph->corners.items[i];
        while (passed < count && crossings[passed].key < reading_key(corner->x, y)) {
            passed++;
        }
        const bool passed_shortcut = y >= top->y && y < bottom->y && side_of(top, bottom, corner) < 0;
        if (!is_in_stretch(simplifier, stretch, i) &&
            ((passed % 2 == 1) != passed_shortcut || distance_from(top, bottom, corner) == 0)) {
            return true;
        }
    }
    return false;
}

static bool has_obstacle(border_simplifier *simplifier, border_stretch stretch)
{
    list_crossings(simplifier, stretch);
    const cook_keyed *crossings = simplifier->crossings.items;
    const size_t count = simplifier->crossings.count;
    const int32_t last_y = (int32_t)(crossings[count - 1].key >> 32) + 1;
    size_t end = 0;
    for (int32_t y = (int32_t)(crossings[0].key >> 32); y <= last_y; y++) {
        const size_t first = end;
        while (end < count && crossings[end].key < reading_key(0, y + 1)) {
            end++;
        }
        if (row_has_obstacle(simplifier, stretch, y, crossings + first, end - first)) {
            return true;
        }
    }
    return false;
}

static bool take_shortcut(border_simplifier *simplifier, border_stretch stretch)
{
    const uint32_t from = simplifier->chain.items[stretch.first];
    const uint32_t to = simplifier->chain.items[stretch.last];
    const uint64_t key = from < to ? (uint64_t)from << 32 | to : (uint64_t)to << 32 | from;
    bool is_joined = from == to || cook_table_get(&simplifier->shortcuts, key) != CUBBY_NONE;
    for (uint32_t direction = 0; direction < BORDER_DIRECTIONS; direction++) {
        is_joined |= corner_at(simplifier, stretch.first)->next[direction] == to;
    }
    if (is_joined || has_obstacle(simplifier, stretch)) {
        return false;
    }
    cook_table_set(simplifier->cook, &simplifier->shortcuts, key, 0);
    return true;
}

static void simplify_stretch(border_simplifier *simplifier, border_stretch stretch, uint32_t depth)
{
    if (stretch.last - stretch.first < 2) {
        return;
    }
    const border_corner *from = corner_at(simplifier, stretch.first);
    const border_corner *to = corner_at(simplifier, stretch.last);
    const uint32_t middle = stretch.first + (stretch.last - stretch.first) / 2;
    uint32_t farthest = middle;
    double greatest = distance_from(from, to, corner_at(simplifier, middle));
    for (uint32_t place = stretch.first + 1; place < stretch.last; place++) {
        const double distance = distance_from(from, to, corner_at(simplifier, place));
        // Among corners that are equally far, as a stair's are, this takes the nearest to the middle.
        if (distance > greatest || (distance == greatest && place <= middle && farthest != middle)) {
            greatest = distance;
            farthest = place;
        }
    }
    if (greatest <= simplifier->tolerance * simplifier->tolerance && take_shortcut(simplifier, stretch)) {
        return;
    }
    const uint32_t split = depth < DEEPEST_UNEVEN_SPLIT ? farthest : middle;
    corner_at(simplifier, split)->is_kept = true;
    simplify_stretch(simplifier, (border_stretch){stretch.first, split}, depth + 1);
    simplify_stretch(simplifier, (border_stretch){split, stretch.last}, depth + 1);
}

// The other way out of a corner that is not a junction, for one who arrives in a direction.
static uint32_t turn_at(const border_corner *corner, uint32_t direction)
{
    const uint32_t right = (direction + 1) % BORDER_DIRECTIONS;
    return corner->next[right] != CUBBY_NONE ? right : (direction + 3) % BORDER_DIRECTIONS;
}

// Simplifies the border from a kept corner to the next.
static void simplify_border(border_simplifier *simplifier, uint32_t index, uint32_t direction)
{
    border_corner *corners = simplifier->graph->corners.items;
    simplifier->chain.count = 0;
    COOK_PUSH(simplifier->cook, simplifier->chain, index);
    do {
        corners[index].walked |= (uint8_t)(1U << direction);
        index = corners[index].next[direction];
        corners[index].walked |= (uint8_t)(1U << (direction + 2) % BORDER_DIRECTIONS);
        simplifier->places[index] = (uint32_t)simplifier->chain.count;
        COOK_PUSH(simplifier->cook, simplifier->chain, index);
        direction = turn_at(&corners[index], direction);
    } while (!corners[index].is_kept);
    simplify_stretch(simplifier, (border_stretch){0, (uint32_t)simplifier->chain.count - 1}, 0);
}

static int32_t run_length(const border_graph *graph, const border_corner *corner, uint32_t direction)
{
    if (corner->next[direction] == CUBBY_NONE) {
        return 0;
    }
    const border_corner *next = &graph->corners.items[corner->next[direction]];
    return abs(next->x - corner->x) + abs(next->y - corner->y);
}

static int32_t step_length(const border_graph *graph, const border_corner *corner, uint32_t direction)
{
    const border_corner *next = &graph->corners.items[corner->next[direction]];
    return run_length(graph, corner, direction) + run_length(graph, next, turn_at(next, direction));
}

// Junctions and the picture's frame stay, and so do square corners and the ends of floors, which would otherwise tilt.
static bool is_fixed(const border_graph *graph, const border_corner *corner, double tolerance)
{
    const bool has_east = corner->next[BORDER_EAST] != CUBBY_NONE;
    const bool has_south = corner->next[BORDER_SOUTH] != CUBBY_NONE;
    if ((has_east && corner->next[BORDER_WEST] != CUBBY_NONE) ||
        (has_south && corner->next[BORDER_NORTH] != CUBBY_NONE) || corner->x == 0 ||
        corner->x == (int32_t)graph->picture->width) {
        return true;
    }
    const uint32_t level = has_east ? BORDER_EAST : BORDER_WEST;
    const uint32_t upright = has_south ? BORDER_SOUTH : BORDER_NORTH;
    const int32_t width = run_length(graph, corner, level);
    const int32_t height = run_length(graph, corner, upright);
    return (width > 2 * tolerance && height > 2 * tolerance) ||
           width >= FLAT_RATIO * step_length(graph, corner, upright) ||
           height >= FLAT_RATIO * step_length(graph, corner, level);
}

static void simplify_from(border_simplifier *simplifier, uint32_t index)
{
    const border_corner *corner = &simplifier->graph->corners.items[index];
    for (uint32_t direction = 0; direction < BORDER_DIRECTIONS; direction++) {
        if (corner->next[direction] != CUBBY_NONE && (corner->walked >> direction & 1U) == 0) {
            simplify_border(simplifier, index, direction);
        }
    }
}

void cook_simplify_borders(border_graph *graph, double tolerance)
{
    cook_context *cook = graph->picture->cook;
    border_corner *corners = graph->corners.items;
    border_simplifier simplifier = {.cook = cook, .graph = graph, .tolerance = tolerance};
    simplifier.places = COOK_NEW(cook, uint32_t, graph->corners.count);
    for (size_t i = 0; i < graph->corners.count; i++) {
        corners[i].is_kept = is_fixed(graph, &corners[i], tolerance);
    }
    for (uint32_t i = 0; i < graph->corners.count; i++) {
        if (corners[i].is_kept) {
            cook_progress(cook, "simplify", (double)i / (double)graph->corners.count);
            simplify_from(&simplifier, i);
        }
    }
    // What is left are loops with no fixed corner.
    for (uint32_t i = 0; i < graph->corners.count; i++) {
        if (corners[i].walked == 0) {
            corners[i].is_kept = true;
            simplify_from(&simplifier, i);
        }
    }
    cook_free(cook, simplifier.places);
    cook_free(cook, simplifier.chain.items);
    cook_free(cook, simplifier.shortcuts.slots);
    cook_free(cook, simplifier.crossings.items);
}
