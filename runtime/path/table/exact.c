#include "runtime/path/table/exact.h"

#include "runtime/core/blocking.h"

#include "cubby/gate.h"
#include "cubby/ray.h"

#include <math.h>
#include <string.h>

// The scratch is the number of the query, then a mark for each hub, the path's points, and a state with every gate
// open.
//
// A mark holds, from the top, 16 bits of the query's number, 32 of the distance from the start, and 16 of the corner by
// which that distance was found. Queries count down, so taking the lesser mark also replaces an old one.
typedef struct exact_scratch {
    uint64_t *query;
    uint64_t *marks;
    uint32_t hub_mask; // there are marks up to a power of two, so that any hub of a damaged label has one
    cubby_vec2 *points;
    uint32_t point_capacity;
    void *gates;
} exact_scratch;

enum {
    EXACT_FIRST_QUERY = 0xFFFE,
    EXACT_SIGHT_BATCH = 64,
    EXACT_INFINITY_BITS = 0x7F800000,
};

static uint32_t count_exact_marks(const cubby_level *level)
{
    uint32_t count = level_path_corners_count(level);
    for (uint32_t shift = 1; shift < 16; shift *= 2) {
        count |= count >> shift;
    }
    return count + 1;
}

static exact_scratch lay_out_exact_scratch(const cubby_level *level, void *memory)
{
    exact_scratch scratch = {.query = memory, .marks = (uint64_t *)memory + 1};
    scratch.hub_mask = count_exact_marks(level) - 1;
    scratch.points = (cubby_vec2 *)(void *)(scratch.marks + scratch.hub_mask + 1);
    scratch.point_capacity = level_path_corners_count(level) + 3;
    scratch.gates = scratch.points + scratch.point_capacity;
    return scratch;
}

size_t cubbyi_exact_scratch_size(const cubby_level *level)
{
    const size_t words = 1 + (size_t)count_exact_marks(level) + level_path_corners_count(level) + 3;
    return level_path_tables_count(level) == 0 ? 0 : 8 * (words + cubby_gates_size(level) / 8 + 1);
}

void cubbyi_exact_init(const cubby_level *level, void *scratch)
{
    if (level_path_tables_count(level) == 0) {
        return;
    }
    const exact_scratch parts = lay_out_exact_scratch(level, scratch);
    *parts.query = 0;
    cubby_gates *gates = cubby_gates_init(level, parts.gates, cubby_gates_size(level));
    for (uint32_t gate = 0; gate < level_gates_count(level); gate++) {
        cubby_gates_set(level, gates, gate, true);
    }
}

// A ray may run between a solid and the border, but a path may not. So a line on the border is tested just inside it.
static void move_off_border(float *from, float *to, float minimum, float maximum)
{
    if (*from == *to && (*from == minimum || *from == maximum)) {
        const float step = 0x1p-6F + fabsf(*from) * 0x1p-23F;
        *from += *from == minimum ? step : -step;
        *to = *from;
    }
}

static bool is_straight_path(const cubby_level *level, const exact_scratch *scratch, const cubby_trip2 *trip)
{
    const blob_level *facts = level_level(level);
    cubby_ray2 ray = {trip->from, trip->to, trip->from_cell};
    move_off_border(&ray.from.x, &ray.to.x, facts->minimum[0], facts->maximum[0]);
    move_off_border(&ray.from.y, &ray.to.y, facts->minimum[1], facts->maximum[1]);
    return trip->from_cell == trip->to_cell ||
           cubby_line_of_sight2(level, &ray, &(cubby_filter){.gates = scratch->gates});
}

// The corners that one end of a trip sees, a batch at a time.
typedef struct exact_lookout {
    double x; // in the points' units
    double y;
    blob_range rest;
    uint32_t count;
    blob_sight seen[EXACT_SIGHT_BATCH];
} exact_lookout;

static void start_lookout(const cubby_level *level, cubby_vec2 point, uint32_t cell, exact_lookout *lookout)
{
    lookout->x = (double)point.x * BLOB_STEPS_PER_PIXEL;
    lookout->y = (double)point.y * BLOB_STEPS_PER_PIXEL;
    lookout->rest = cell < level_path_cell_sights_count(level) ? level_path_cell_sights(level)[cell] : (blob_range){0};
}

static uint32_t index_below(uint32_t index, uint32_t count)
{
    return index < count ? index : 0;
}

// Returns false when there are no more. Rounding keeps the order of two products, so a tie stays a tie.
static bool look_further(const cubby_level *level, exact_lookout *lookout)
{
    const uint32_t batch = lookout->rest.count < EXACT_SIGHT_BATCH ? lookout->rest.count : EXACT_SIGHT_BATCH;
    const blob_path_point *points = level_path_points(level);
    const uint32_t point_count = level_path_points_count(level);
    uint32_t count = 0;
    for (uint32_t index = 0; index < batch; index++) {
        const blob_sight sight = level_path_sights(level)[lookout->rest.first + index];
        const blob_path_point corner = points[index_below(blob_sight_point(sight, 0), point_count)];
        const blob_path_point first = points[index_below(blob_sight_point(sight, 1), point_count)];
        const blob_path_point last = points[index_below(blob_sight_point(sight, 2), point_count)];
        const double x = lookout->x - corner.x;
        const double y = lookout->y - corner.y;
        const uint32_t is_after = ((double)first.x - corner.x) * y >= ((double)first.y - corner.y) * x;
        const uint32_t is_before = ((double)last.y - corner.y) * x >= ((double)last.x - corner.x) * y;
        lookout->seen[count] = sight;
        count += is_after & is_before;
    }
    lookout->count = count;
    lookout->rest = (blob_range){lookout->rest.first + batch, lookout->rest.count - batch};
    return batch > 0;
}

// A corner that an end sees, and the labels of the paths that go on by its other side.
typedef struct exact_onward {
    uint32_t corner;
    float distance;
    uint32_t first_label;
    uint32_t end_label;
} exact_onward;

static exact_onward look_onward(const cubby_level *level, const exact_lookout *lookout, uint32_t index)
{
    const uint32_t corner = index_below(blob_sight_point(lookout->seen[index], 0), level_path_corners_count(level));
    const uint32_t *bounds = level_path_corners(level)[corner].bounds + (blob_sight_side(lookout->seen[index]) ^ 1);
    const float x = (float)(lookout->x - level_path_points(level)[corner].x);
    const float y = (float)(lookout->y - level_path_points(level)[corner].y);
    return (exact_onward){corner, sqrtf(x * x + y * y) / BLOB_STEPS_PER_PIXEL, bounds[0], bounds[2]};
}

static void mark_hubs(const cubby_level *level, const exact_scratch *scratch, const cubby_trip2 *trip)
{
    const blob_path_label *labels = level_path_labels(level);
    uint64_t *marks = scratch->marks;
    exact_lookout lookout;
    for (start_lookout(level, trip->from, trip->from_cell, &lookout); look_further(level, &lookout);) {
        for (uint32_t index = 0; index < lookout.count; index++) {
            const exact_onward onward = look_onward(level, &lookout, index);
            const uint64_t origin = *scratch->query << 48 | onward.corner;
            for (uint32_t label = onward.first_label; label < onward.end_label; label++) {
                const float distance = onward.distance + labels[label].distance;
                uint32_t bits = 0;
                memcpy(&bits, &distance, sizeof bits);
                uint64_t *mark = &marks[labels[label].hub & scratch->hub_mask];
                const uint64_t offer = origin | (uint64_t)bits << 16;
                *mark = offer < *mark ? offer : *mark;
            }
        }
    }
}

// The label, of a corner that the goal sees, that makes the shortest path with a marked hub; or CUBBY_NONE.
static uint32_t meet_at_hub(const cubby_level *level, const exact_scratch *scratch, const cubby_trip2 *trip)
{
    const blob_path_label *labels = level_path_labels(level);
    const uint64_t origin = *scratch->query << 32;
    float shortest = INFINITY;
    uint32_t best = CUBBY_NONE;
    exact_lookout lookout;
    for (start_lookout(level, trip->to, trip->to_cell, &lookout); look_further(level, &lookout);) {
        for (uint32_t index = 0; index < lookout.count; index++) {
            const exact_onward onward = look_onward(level, &lookout, index);
            for (uint32_t label = onward.first_label; label < onward.end_label; label++) {
                const uint64_t mark = (scratch->marks[labels[label].hub & scratch->hub_mask] >> 16) - origin;
                const uint32_t bits = (uint32_t)(mark < EXACT_INFINITY_BITS ? mark : EXACT_INFINITY_BITS);
                float distance = 0;
                memcpy(&distance, &bits, sizeof distance);
                distance += onward.distance + labels[label].distance;
                if (distance < shortest) {
                    shortest = distance;
                    best = label;
                }
            }
        }
    }
    return best;
}

static const blob_path_label *find_hub_label(const cubby_level *level, uint32_t corner, uint32_t hub)
{
    const uint32_t *bounds = level_path_corners(level)[corner].bounds;
    for (uint32_t label = bounds[0]; label < bounds[3]; label++) {
        if (level_path_labels(level)[label].hub == hub) {
            return &level_path_labels(level)[label];
        }
    }
    return NULL;
}

// Writes the corners from a label's own to its hub, `stride` apart. Returns how many, or 0 if they do not fit.
static uint32_t climb_to_hub(const cubby_level *level, const blob_path_label *label, cubby_vec2 *points,
                             ptrdiff_t stride, uint32_t room)
{
    const uint32_t corner_count = level_path_corners_count(level);
    const uint64_t first = level_path_corners(level)[index_below(label->hub, corner_count)].first_step;
    uint32_t place = label->step;
    for (uint32_t count = 0; count < room && first + place < level_path_steps_count(level); count++) {
        const blob_path_step step = level_path_steps(level)[first + place];
        const blob_path_point point = level_path_points(level)[index_below(step.corner, corner_count)];
        points[stride * (ptrdiff_t)count] =
            (cubby_vec2){(float)point.x / BLOB_STEPS_PER_PIXEL, (float)point.y / BLOB_STEPS_PER_PIXEL};
        if (place == 0) {
            return count + 1;
        }
        place = step.parent;
    }
    return 0;
}

// The start's half grows from the front of the points, and the goal's from the back. Both end at the hub.
static exact_path join_halves(const cubby_level *level, const exact_scratch *scratch, const cubby_trip2 *trip,
                              const blob_path_label *last)
{
    cubby_vec2 *points = scratch->points;
    const uint32_t room = scratch->point_capacity - 2;
    const uint32_t first_corner = (uint16_t)scratch->marks[last->hub & scratch->hub_mask];
    const blob_path_label *first =
        find_hub_label(level, index_below(first_corner, level_path_corners_count(level)), last->hub);
    const uint32_t front = first != NULL ? climb_to_hub(level, first, points + 1, 1, room) : 0;
    const uint32_t back = front > 0 ? climb_to_hub(level, last, points + room, -1, room - front) : 0;
    if (back == 0) {
        return (exact_path){EXACT_DECLINED, 0, NULL};
    }
    memmove(points + front, points + room + 1 - back, back * sizeof *points);
    // An end that is itself a corner is given once.
    uint32_t count = front + back;
    count -= points[count - 1].x == trip->to.x && points[count - 1].y == trip->to.y;
    points[count++] = trip->to;
    const bool starts_at_corner = count > 2 && points[1].x == trip->from.x && points[1].y == trip->from.y;
    points[0] = trip->from;
    return (exact_path){EXACT_FOUND, count - starts_at_corner, points + starts_at_corner};
}

exact_path cubbyi_find_exact_path(const cubby_level *level, void *scratch, const cubby_trip2 *trip)
{
    if (level_path_tables_count(level) == 0) {
        return (exact_path){EXACT_DECLINED, 0, NULL};
    }
    const exact_scratch parts = lay_out_exact_scratch(level, scratch);
    if (is_straight_path(level, &parts, trip)) {
        parts.points[0] = trip->from;
        parts.points[1] = trip->to;
        return (exact_path){EXACT_FOUND, 2, parts.points};
    }
    if (*parts.query == 0) {
        memset(parts.marks, 0xFF, ((size_t)parts.hub_mask + 1) * sizeof *parts.marks);
        *parts.query = EXACT_FIRST_QUERY;
    }
    --*parts.query;
    mark_hubs(level, &parts, trip);
    const uint32_t label = meet_at_hub(level, &parts, trip);
    if (label == CUBBY_NONE) {
        return (exact_path){EXACT_NO_PATH, 0, NULL};
    }
    return join_halves(level, &parts, trip, &level_path_labels(level)[label]);
}
