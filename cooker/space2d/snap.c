// Snap rounding: every end and crossing makes its step "hot", and a segment is bent through each hot step it passes.
#include "cooker/base/report.h"
#include "cooker/space2d/nearby.h"
#include "cooker/space2d/outlines.h"

#include <stdlib.h>

enum {
    MOST_KEPT_UNCOUNTED = 1 << 18, // crossings or bends; past this, all are counted before any more is kept
    SAMPLING_BITS = 10,            // one in 2^10 of the bends at crossings is tallied
};

// A little over half the diagonal of a step.
static const double ROUNDING_REACH = 0.71;

typedef struct snapper {
    cook_context *cook;
    plane_outlines *outlines;
    plane_points hot_points; // the ends and the crossings
    cook_table crossings;
    COOK_ARRAY(cook_keyed) bends; // hot points, keyed by segment and then by the distance along it
    bool is_counted;              // the search in hand is known to stay within the limit, or near it
    size_t bend_count;
    cook_table sampled_bends;
} snapper;

static void warn_of_self_crossing(snapper *snap, plane_figure *figure, plane_point crossing)
{
    if (figure->shape == NULL || figure->shape->is_part || figure->is_line || figure->crosses_itself) {
        return;
    }
    figure->crosses_itself = true;
    const cook_vec2 position = {plane_pixels(crossing.x), plane_pixels(crossing.y)};
    const cubby_place place = cook_place_of_shape(snap->outlines->source, figure->shape, position);
    cook_report(snap->cook, CODE_SELF_CROSSING_POLYGON, &place,
                "Move its points until no two sides cross, or draw it as several polygons.",
                "a polygon crosses itself near (%.0f, %.0f), so any part that it covers twice is left empty",
                position.x, position.y);
}

// A crossing bends both of its segments, but many crossings may give one bend. Telling them apart would take
// gigabytes, so only those with certain hashes are told apart (Wegman's sampling). Near the limit the estimate is
// within 0.6% as a rule, and a tenth is taken off, so nothing is refused here that the exact count would pass.
static void sample_bend(snapper *snap, uint32_t segment, plane_point crossing, uint64_t key)
{
    const uint64_t hash = cook_random_bits(&(cook_random){key * 0xD6E8FEB86659FD93U + segment});
    const plane_segment *line = &snap->outlines->segments.items[segment];
    if (hash >> (64 - SAMPLING_BITS) == 0 && !plane_equal(crossing, line->from) && !plane_equal(crossing, line->to)) {
        cook_table_set(snap->cook, &snap->sampled_bends, hash, 0);
        const size_t bends = (snap->sampled_bends.count << SAMPLING_BITS) / 10 * 9;
        cook_check_point_count(snap->cook, snap->outlines, snap->outlines->segments.count + bends);
    }
}

static bool only_counts(const snapper *snap, size_t kept)
{
    return !snap->is_counted && kept >= MOST_KEPT_UNCOUNTED;
}

static void note_crossing(void *user, uint32_t segment, uint32_t other)
{
    snapper *snap = user;
    const plane_segment *first = &snap->outlines->segments.items[segment];
    const plane_segment *second = &snap->outlines->segments.items[other];
    plane_point crossing;
    if (!cook_find_crossing(first, second, &crossing)) {
        return;
    }
    if (first->tag == second->tag) {
        warn_of_self_crossing(snap, &snap->outlines->figures.items[first->tag], crossing);
    }
    const uint64_t key = cook_point_key(crossing);
    sample_bend(snap, segment, crossing, key);
    sample_bend(snap, other, crossing, key);
    if (!only_counts(snap, snap->crossings.count) && cook_table_get(&snap->crossings, key) == CUBBY_NONE) {
        cook_check_point_count(snap->cook, snap->outlines, snap->hot_points.count + 1);
        cook_table_set(snap->cook, &snap->crossings, key, 0);
        COOK_PUSH(snap->cook, snap->hot_points, crossing);
    }
}

static void note_bend(void *user, uint32_t segment, uint32_t hot_point)
{
    snapper *snap = user;
    const plane_segment *line = &snap->outlines->segments.items[segment];
    const plane_point point = snap->hot_points.items[hot_point];
    if (plane_equal(point, line->from) || plane_equal(point, line->to) || !cook_passes_through(line, point)) {
        return;
    }
    const uint32_t along = (uint32_t)(abs(point.x - line->from.x) + abs(point.y - line->from.y));
    cook_check_point_count(snap->cook, snap->outlines, snap->outlines->segments.count + ++snap->bend_count);
    if (!only_counts(snap, snap->bends.count)) {
        COOK_PUSH(snap->cook, snap->bends, (cook_keyed){(uint64_t)segment << 32 | along, hot_point});
    }
}

static void find_crossings(snapper *snap)
{
    snap->is_counted = false;
    cook_visit_crossing_segments(snap->cook, &snap->outlines->segments, note_crossing, snap);
    if (only_counts(snap, snap->crossings.count)) {
        snap->is_counted = true;
        cook_visit_crossing_segments(snap->cook, &snap->outlines->segments, note_crossing, snap);
    }
    cook_free(snap->cook, snap->crossings.slots);
    cook_free(snap->cook, snap->sampled_bends.slots);
}

static void find_bends(snapper *snap)
{
    const plane_segments *segments = &snap->outlines->segments;
    snap->is_counted = false;
    cook_visit_points_near_segments(snap->cook, segments, &snap->hot_points, ROUNDING_REACH, note_bend, snap);
    if (snap->bends.count < snap->bend_count) {
        COOK_RESERVE(snap->cook, snap->bends, snap->bend_count);
        snap->is_counted = true;
        snap->bends.count = 0;
        snap->bend_count = 0;
        cook_visit_points_near_segments(snap->cook, segments, &snap->hot_points, ROUNDING_REACH, note_bend, snap);
    }
}

// The first piece takes the place of its segment, and the others go at the end.
static void bend_segments(snapper *snap)
{
    plane_segments *segments = &snap->outlines->segments;
    cook_sort_keyed(snap->cook, snap->bends.items, snap->bends.count);
    COOK_RESERVE(snap->cook, *segments, segments->count + snap->bends.count);
    for (size_t index = snap->bends.count; index-- > 0;) {
        plane_segment *segment = &segments->items[snap->bends.items[index].key >> 32];
        const plane_point bend = snap->hot_points.items[snap->bends.items[index].value];
        if (!plane_equal(bend, segment->to)) {
            segments->items[segments->count++] = (plane_segment){bend, segment->to, segment->tag};
            segment->to = bend;
        }
    }
}

void cook_snap_outlines(cook_context *cook, plane_outlines *outlines)
{
    if (!outlines->may_cross) {
        return;
    }
    snapper snap = {.cook = cook, .outlines = outlines};
    snap.hot_points = cook_distinct_ends(cook, outlines->segments.items, outlines->segments.count, NULL);
    find_crossings(&snap);
    find_bends(&snap);
    bend_segments(&snap);
    cook_free(cook, snap.hot_points.items);
    cook_free(cook, snap.bends.items);
}
