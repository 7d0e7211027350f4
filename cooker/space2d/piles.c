// Sides that lie on top of each other would each be cut at the ends of all the others, which is quadratic. So a pile
// of them becomes one row of stretches, and each stretch knows by how many figures it deepens the union.
#include "cooker/space2d/outlines.h"

#include <string.h>

enum {
    PILE_DEPTH = 8,   // this many sides stay as they are, so that a round shape with a few copies is still known
    MOST_SIDES = 256, // of a polygon that is tested for being simple
    POSITION_BIAS = 1 << 30,
};

typedef enum figure_fate {
    FATE_UNTESTED,
    FATE_KEPT,
    FATE_MERGED,
} figure_fate;

// A line, and what the sides on it must share to be merged. It has no padding, so its bytes are its key.
typedef struct pile_line {
    cook_vec2 side;
    int64_t offset;
    plane_point heading;
    uint32_t material;
    uint32_t traits;
} pile_line;

typedef struct pile_search {
    cook_context *cook;
    plane_outlines *outlines;
    COOK_ARRAY(cook_keyed) ends; // keyed by line and position; twice the segment, and 1 more for its later end
    uint8_t *fates;              // for each figure
    int8_t *turns;               // for each merged area: 1 if it is on the inner side of its segments, or else -1
} pile_search;

static bool runs_forward(const plane_segment *segment)
{
    return segment->from.x != segment->to.x ? segment->from.x < segment->to.x : segment->from.y < segment->to.y;
}

static plane_point end_of(const plane_segment *segment, bool is_later)
{
    return runs_forward(segment) == is_later ? segment->to : segment->from;
}

static pile_line line_of(const plane_figure *figure, const plane_segment *segment)
{
    int32_t step_count = 0;
    const plane_point heading =
        plane_lattice_step(plane_subtract(end_of(segment, true), end_of(segment, false)), &step_count);
    const uint32_t traits = (uint32_t)figure->role << 2 | (uint32_t)figure->is_line << 1 | figure->is_slanted;
    return (pile_line){figure->side, plane_cross(heading, segment->from), heading, figure->material, traits};
}

// Gates and sensors are told apart wherever they overlap, so theirs cannot be merged.
static void list_ends(pile_search *search)
{
    const plane_outlines *outlines = search->outlines;
    cook_interner lines = {0};
    for (uint32_t index = 0; index < outlines->segments.count; index++) {
        const plane_segment *segment = &outlines->segments.items[index];
        const plane_figure *figure = &outlines->figures.items[segment->tag];
        if (figure->shape == NULL || (figure->role != SOURCE_SHAPE_MATERIAL && figure->role != SOURCE_SHAPE_ONE_WAY)) {
            continue;
        }
        const pile_line line = line_of(figure, segment);
        const uint64_t number = cook_intern(search->cook, &lines, &line, sizeof line);
        for (uint32_t is_later = 0; is_later < 2; is_later++) {
            const plane_point end = end_of(segment, is_later);
            const uint32_t position = (uint32_t)((line.heading.x != 0 ? end.x : end.y) + POSITION_BIAS);
            // At one position, those that end come before those that start.
            const uint64_t key = number << 32 | position << 1 | !is_later;
            COOK_PUSH(search->cook, search->ends, (cook_keyed){key, 2 * index + is_later});
        }
    }
    cook_free_interner(search->cook, &lines);
    cook_sort_keyed(search->cook, search->ends.items, search->ends.count);
}

static bool holds_point(const plane_segment *segment, plane_point point)
{
    return plane_equal(segment->from, point) || plane_is_straight(segment->from, point, segment->to);
}

// Whether sides form one ring that never meets itself. Only then does going in by each side agree with even-odd.
static bool is_simple_ring(const plane_segment *sides, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        if (!plane_equal(sides[index].to, sides[(index + 1) % count].from)) {
            return false;
        }
        for (size_t other = 0; other < index; other++) {
            plane_point crossing;
            if (holds_point(&sides[index], sides[other].from) || holds_point(&sides[other], sides[index].from) ||
                cook_find_crossing(&sides[index], &sides[other], &crossing)) {
                return false;
            }
        }
    }
    return count >= 3;
}

// A simple ring turns its own way at its first corner in the order of x and y.
static int8_t turn_of_ring(const plane_segment *sides, size_t count)
{
    size_t first = 0;
    for (size_t index = 1; index < count; index++) {
        first = runs_forward(&(plane_segment){sides[index].to, sides[first].to, 0}) ? index : first;
    }
    return plane_orient(sides[first].from, sides[first].to, sides[(first + 1) % count].to) > 0 ? 1 : -1;
}

// A figure's segments are all in a row.
static figure_fate judge_figure(pile_search *search, size_t segment)
{
    const plane_segments *segments = &search->outlines->segments;
    const uint32_t figure = segments->items[segment].tag;
    if (search->outlines->figures.items[figure].is_line) {
        return FATE_MERGED;
    }
    while (segment > 0 && segments->items[segment - 1].tag == figure) {
        segment--;
    }
    size_t count = 0;
    while (segment + count < segments->count && segments->items[segment + count].tag == figure) {
        count++;
    }
    if (count > MOST_SIDES || !is_simple_ring(segments->items + segment, count)) {
        return FATE_KEPT;
    }
    search->turns[figure] = turn_of_ring(segments->items + segment, count);
    return FATE_MERGED;
}

// Returns whether any is to be merged.
static bool choose_figures(pile_search *search)
{
    bool has_pile = false;
    size_t depth = 0;
    for (size_t index = 0; index < search->ends.count; index++) {
        const uint32_t end = search->ends.items[index].value;
        uint8_t *fate = &search->fates[search->outlines->segments.items[end / 2].tag];
        depth = end % 2 == 0 ? depth + 1 : depth - 1;
        if (end % 2 == 0 && depth > PILE_DEPTH && *fate == FATE_UNTESTED) {
            *fate = (uint8_t)judge_figure(search, end / 2);
            has_pile |= *fate == FATE_MERGED;
        }
    }
    return has_pile;
}

static void add_stretch(pile_search *search, plane_figure like, plane_point from, plane_point to,
                        const uint32_t depths[2])
{
    like.shape = NULL;
    like.heading = plane_subtract(to, from);
    memcpy(like.depths, depths, sizeof like.depths);
    cook_add_segment(search->cook, search->outlines, from, to, cook_add_figure(search->cook, search->outlines, like));
}

static void add_stretches(pile_search *search)
{
    uint32_t depths[2] = {0, 0};
    plane_point last = {0, 0};
    for (size_t index = 0; index < search->ends.count; index++) {
        const uint32_t end = search->ends.items[index].value;
        const plane_segment segment = search->outlines->segments.items[end / 2];
        if (search->fates[segment.tag] != FATE_MERGED) {
            continue;
        }
        const plane_point point = end_of(&segment, end % 2 != 0);
        if (depths[0] + depths[1] > 0 && !plane_equal(last, point)) {
            add_stretch(search, search->outlines->figures.items[segment.tag], last, point, depths);
        }
        depths[runs_forward(&segment) != (search->turns[segment.tag] > 0)] += end % 2 == 0 ? 1 : UINT32_MAX;
        last = point;
    }
}

static void drop_merged_segments(pile_search *search, size_t old_count)
{
    plane_segments *segments = &search->outlines->segments;
    size_t kept = 0;
    for (size_t index = 0; index < segments->count; index++) {
        segments->items[kept] = segments->items[index];
        kept += index >= old_count || search->fates[segments->items[index].tag] != FATE_MERGED;
    }
    segments->count = kept;
}

void cook_merge_piles(cook_context *cook, plane_outlines *outlines)
{
    pile_search search = {.cook = cook, .outlines = outlines};
    search.fates = COOK_NEW(cook, uint8_t, outlines->figures.count);
    search.turns = COOK_NEW(cook, int8_t, outlines->figures.count);
    list_ends(&search);
    if (choose_figures(&search)) {
        const size_t old_count = outlines->segments.count;
        add_stretches(&search);
        drop_merged_segments(&search, old_count);
    }
    cook_free(cook, search.ends.items);
    cook_free(cook, search.fates);
    cook_free(cook, search.turns);
}
