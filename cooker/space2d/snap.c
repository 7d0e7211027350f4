// Snap rounding: every end and crossing makes its step "hot", and a segment is bent through each hot step it passes.
#include "cooker/base/report.h"
#include "cooker/space2d/nearby.h"
#include "cooker/space2d/outlines.h"

#include <stdlib.h>

// A little over half the diagonal of a step.
static const double ROUNDING_REACH = 0.71;

typedef struct snapper {
    cook_context *cook;
    plane_outlines *outlines;
    plane_points hot_points; // the ends and the crossings
    cook_table crossings;
    COOK_ARRAY(cook_keyed) bends; // hot points, keyed by segment and then by the distance along it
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
    if (cook_table_get(&snap->crossings, key) == CUBBY_NONE) {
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
    cook_check_point_count(snap->cook, snap->outlines, snap->outlines->segments.count + snap->bends.count + 1);
    COOK_PUSH(snap->cook, snap->bends, (cook_keyed){(uint64_t)segment << 32 | along, hot_point});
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
    cook_visit_meeting_segments(cook, &outlines->segments, note_crossing, &snap);
    cook_free(cook, snap.crossings.slots);
    cook_visit_points_near_segments(cook, &outlines->segments, &snap.hot_points, ROUNDING_REACH, note_bend, &snap);
    bend_segments(&snap);
    cook_free(cook, snap.hot_points.items);
    cook_free(cook, snap.bends.items);
}
