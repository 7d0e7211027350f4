#include "runtime/path/table/exact.h"

#include "runtime/core/blocking.h"

#include "cubby/gate.h"
#include "cubby/ray.h"

#include <math.h>
#include <string.h>

// The scratch is an exact_head, then a mark for each hub, the path's points, and a state with every gate
// open.
//
// A mark holds, from the top, 16 bits of the query's number, 32 of the distance from the start, and 16 of the corner by
// which that distance was found. Queries count down, so taking the lesser mark also replaces an old one.
typedef struct exact_head {
    uint64_t query;
    blob_path_widths widths;
    uint32_t sight_count;
    uint32_t label_count;
    uint32_t mark_count;
} exact_head;

typedef struct exact_scratch {
    exact_head *head;
    const uint8_t *sights;
    const uint8_t *labels;
    uint32_t corner_mask; // of a label's two corners
    uint64_t *marks;
    uint32_t hub_mask; // there are marks up to a power of two, so that any hub of a damaged label has one
    cubby_vec2 *points;
    uint32_t point_capacity;
    cubby_gates *gates;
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
    const bool is_narrow = level_path_narrow_sights_count(level) > 0;
    exact_scratch scratch;
    scratch.head = (exact_head *)memory;
    scratch.sights = is_narrow ? level_path_narrow_sights(level) : (const uint8_t *)level_path_sights(level);
    scratch.labels = is_narrow ? level_path_narrow_labels(level) : (const uint8_t *)level_path_labels(level);
    scratch.corner_mask = (1U << scratch.head->widths.label_corner) - 1;
    scratch.marks = (uint64_t *)(void *)(scratch.head + 1);
    scratch.hub_mask = (scratch.head->mark_count - 1) & scratch.corner_mask;
    scratch.points = (cubby_vec2 *)(void *)(scratch.marks + scratch.head->mark_count);
    scratch.point_capacity = level_path_corners_count(level) + 3;
    scratch.gates = (cubby_gates *)(void *)(scratch.points + scratch.point_capacity);
    return scratch;
}

size_t cubbyi_exact_scratch_size(const cubby_level *level)
{
    const size_t words = sizeof(exact_head) / 8 + count_exact_marks(level) + level_path_corners_count(level) + 3;
    return level_path_tables_count(level) == 0 ? 0 : 8 * (words + cubby_gates_size(level) / 8 + 1);
}

// Each entry is read as eight bytes, whatever its size.
static uint32_t count_exact_entries(uint32_t byte_count, uint32_t size)
{
    return byte_count < 8 ? 0 : (byte_count - 8) / size;
}

static exact_head describe_exact_tables(const cubby_level *level)
{
    exact_head head = {0,
                       {BLOB_SIGHT_POINT_BITS, BLOB_SIGHT_POINT_BITS, 16, 8, 8},
                       level_path_sights_count(level),
                       level_path_labels_count(level),
                       count_exact_marks(level)};
    if (level_path_narrow_sights_count(level) > 0) {
        head.widths = blob_narrow_path_widths(level_path_corners_count(level), level_path_points_count(level));
        head.sight_count = count_exact_entries(level_path_narrow_sights_count(level), head.widths.sight_size);
        head.label_count = count_exact_entries(level_path_narrow_labels_count(level), head.widths.label_size);
    }
    head.sight_count = level_path_corners_count(level) > 0 ? head.sight_count : 0;
    return head;
}

void cubbyi_exact_init(const cubby_level *level, void *scratch)
{
    if (level_path_tables_count(level) == 0) {
        return;
    }
    *(exact_head *)scratch = describe_exact_tables(level);
    const exact_scratch parts = lay_out_exact_scratch(level, scratch);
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
    const cubby_filter all_open = {0, scratch->gates, 0, {0}};
    return trip->from_cell == trip->to_cell || cubby_line_of_sight2(level, &ray, &all_open);
}

static uint64_t read_exact_entry(const uint8_t *bytes)
{
    uint64_t entry = 0;
    memcpy(&entry, bytes, sizeof entry);
    return entry;
}

static float exact_bits_to_float(uint32_t bits)
{
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static uint32_t index_below(uint32_t index, uint32_t count)
{
    return index < count ? index : 0;
}

// The corners that one end of a trip sees, a batch at a time.
typedef struct exact_lookout {
    double x; // in the points' units
    double y;
    blob_range rest;
    uint32_t count;
    uint32_t seen[EXACT_SIGHT_BATCH]; // twice the corner, plus the side
} exact_lookout;

static void start_lookout(const cubby_level *level, const exact_scratch *scratch, cubby_vec2 point, uint32_t cell,
                          exact_lookout *lookout)
{
    lookout->x = (double)point.x * BLOB_STEPS_PER_PIXEL;
    lookout->y = (double)point.y * BLOB_STEPS_PER_PIXEL;
    lookout->rest =
        cell < level_path_cell_sights_count(level) ? level_path_cell_sights_at(level, cell) : (blob_range){0};
    lookout->rest.count *= (uint64_t)lookout->rest.first + lookout->rest.count <= scratch->head->sight_count;
}

// Returns false when there are no more. Rounding keeps the order of two products, so a tie stays a tie.
static bool look_further(const cubby_level *level, const exact_scratch *scratch, exact_lookout *lookout)
{
    const uint32_t batch = lookout->rest.count < EXACT_SIGHT_BATCH ? lookout->rest.count : EXACT_SIGHT_BATCH;
    const blob_path_widths widths = scratch->head->widths;
    const blob_path_point *points = level_path_points(level);
    const uint32_t point_count = level_path_points_count(level);
    const uint32_t point_mask = (1U << widths.sight_point) - 1;
    const uint8_t *bytes = scratch->sights + (size_t)lookout->rest.first * widths.sight_size;
    uint32_t count = 0;
    for (uint32_t index = 0; index < batch; index++, bytes += widths.sight_size) {
        const uint64_t sight = read_exact_entry(bytes);
        const uint64_t rays = sight >> widths.sight_corner;
        const uint64_t rest = rays >> widths.sight_point;
        const uint32_t number = (uint32_t)sight & ((1U << widths.sight_corner) - 1);
        const blob_path_point corner = points[index_below(number, point_count)];
        const blob_path_point first = points[index_below((uint32_t)rays & point_mask, point_count)];
        const blob_path_point last = points[index_below((uint32_t)rest & point_mask, point_count)];
        const double x = lookout->x - corner.x;
        const double y = lookout->y - corner.y;
        const uint32_t is_after = ((double)first.x - corner.x) * y >= ((double)first.y - corner.y) * x;
        const uint32_t is_before = ((double)last.y - corner.y) * x >= ((double)last.x - corner.x) * y;
        lookout->seen[count] = 2 * number + ((rest & (point_mask + 1)) != 0);
        count += is_after & is_before;
    }
    lookout->count = count;
    lookout->rest = (blob_range){lookout->rest.first + batch, lookout->rest.count - batch};
    return batch > 0;
}

// Where one of a corner's bounds lies among the labels.
static const uint8_t *find_label_bound(const cubby_level *level, const exact_scratch *scratch, uint32_t corner,
                                       uint32_t which)
{
    const uint32_t bound =
        packed_or_plain_word(level->arrays[BLOB_KIND_path_corners], sizeof(blob_path_corner), corner, which);
    const uint32_t count = scratch->head->label_count;
    return scratch->labels + (size_t)(bound < count ? bound : count) * scratch->head->widths.label_size;
}

// A corner that an end sees, and the labels of the paths that go on by its other side.
typedef struct exact_onward {
    uint32_t corner;
    float distance;
    const uint8_t *first_label;
    const uint8_t *end_label;
} exact_onward;

static exact_onward look_onward(const cubby_level *level, const exact_scratch *scratch, const exact_lookout *lookout,
                                uint32_t index)
{
    const uint32_t corner = index_below(lookout->seen[index] / 2, level_path_corners_count(level));
    const uint32_t side = (lookout->seen[index] & 1U) ^ 1U;
    const float x = (float)(lookout->x - level_path_points(level)[corner].x);
    const float y = (float)(lookout->y - level_path_points(level)[corner].y);
    return (exact_onward){corner, sqrtf(x * x + y * y) / BLOB_STEPS_PER_PIXEL,
                          find_label_bound(level, scratch, corner, side),
                          find_label_bound(level, scratch, corner, side + 2)};
}

static void mark_hubs(const cubby_level *level, const exact_scratch *scratch, const cubby_trip2 *trip)
{
    const uint32_t size = scratch->head->widths.label_size;
    const uint32_t hub_mask = scratch->hub_mask;
    uint64_t *marks = scratch->marks;
    exact_lookout lookout;
    for (start_lookout(level, scratch, trip->from, trip->from_cell, &lookout);
         look_further(level, scratch, &lookout);) {
        for (uint32_t index = 0; index < lookout.count; index++) {
            const exact_onward onward = look_onward(level, scratch, &lookout, index);
            const uint64_t origin = scratch->head->query << 48 | onward.corner;
            for (const uint8_t *bytes = onward.first_label; bytes < onward.end_label; bytes += size) {
                const uint64_t label = read_exact_entry(bytes);
                const float distance = onward.distance + exact_bits_to_float((uint32_t)label);
                uint32_t bits = 0;
                memcpy(&bits, &distance, sizeof bits);
                uint64_t *mark = &marks[(label >> 32) & hub_mask];
                const uint64_t offer = origin | (uint64_t)bits << 16;
                *mark = offer < *mark ? offer : *mark;
            }
        }
    }
}

// The last corner of the shortest path, which the goal sees, and a marked hub on that path.
typedef struct exact_meeting {
    uint32_t corner; // CUBBY_NONE if there is no path
    uint32_t hub;
} exact_meeting;

static exact_meeting meet_at_hub(const cubby_level *level, const exact_scratch *scratch, const cubby_trip2 *trip)
{
    const uint32_t size = scratch->head->widths.label_size;
    const uint64_t origin = scratch->head->query << 32;
    float shortest = INFINITY;
    exact_meeting best = {CUBBY_NONE, 0};
    exact_lookout lookout;
    for (start_lookout(level, scratch, trip->to, trip->to_cell, &lookout); look_further(level, scratch, &lookout);) {
        for (uint32_t index = 0; index < lookout.count; index++) {
            const exact_onward onward = look_onward(level, scratch, &lookout, index);
            for (const uint8_t *bytes = onward.first_label; bytes < onward.end_label; bytes += size) {
                const uint64_t label = read_exact_entry(bytes);
                const uint32_t hub = (uint32_t)(label >> 32) & scratch->hub_mask;
                const uint64_t mark = (scratch->marks[hub] >> 16) - origin;
                const float distance =
                    exact_bits_to_float((uint32_t)(mark < EXACT_INFINITY_BITS ? mark : EXACT_INFINITY_BITS)) +
                    (onward.distance + exact_bits_to_float((uint32_t)label));
                if (distance < shortest) {
                    shortest = distance;
                    best = (exact_meeting){onward.corner, hub};
                }
            }
        }
    }
    return best;
}

// The corner after this one on its way to a hub. Release 1.0 kept that in a tree for each hub.
static uint32_t find_next_corner(const cubby_level *level, const exact_scratch *scratch, uint32_t corner, uint32_t hub)
{
    const blob_path_widths *widths = &scratch->head->widths;
    const uint8_t *bytes = find_label_bound(level, scratch, corner, 0);
    const uint8_t *end = find_label_bound(level, scratch, corner, 3);
    while (bytes < end && ((read_exact_entry(bytes) >> 32) & scratch->hub_mask) != hub) {
        bytes += widths->label_size;
    }
    if (bytes >= end) {
        return CUBBY_NONE;
    }
    const uint32_t field = (uint32_t)(read_exact_entry(bytes) >> (32 + widths->label_corner)) & scratch->corner_mask;
    const uint32_t step_count = level_path_steps_count(level);
    if (step_count == 0) {
        return field;
    }
    const uint32_t first = level_path_corners_at(level, index_below(hub, level_path_corners_count(level))).first_step;
    const uint32_t parent = level_path_steps(level)[index_below(first + field, step_count)].parent;
    return level_path_steps(level)[index_below(first + parent, step_count)].corner;
}

// Writes the corners from one to its hub, `stride` apart. Returns how many, or 0 if they do not fit.
static uint32_t climb_to_hub(const cubby_level *level, const exact_scratch *scratch, exact_meeting way,
                             cubby_vec2 *points, ptrdiff_t stride, uint32_t room)
{
    for (uint32_t count = 0; count < room && way.corner < level_path_corners_count(level); count++) {
        const blob_path_point point = level_path_points(level)[way.corner];
        points[stride * (ptrdiff_t)count] =
            (cubby_vec2){(float)point.x / BLOB_STEPS_PER_PIXEL, (float)point.y / BLOB_STEPS_PER_PIXEL};
        if (way.corner == way.hub) {
            return count + 1;
        }
        way.corner = find_next_corner(level, scratch, way.corner, way.hub);
    }
    return 0;
}

// The start's half grows from the front of the points, and the goal's from the back. Both end at the hub.
static exact_path join_halves(const cubby_level *level, const exact_scratch *scratch, const cubby_trip2 *trip,
                              exact_meeting last)
{
    cubby_vec2 *points = scratch->points;
    const uint32_t room = scratch->point_capacity - 2;
    const exact_meeting first = {(uint16_t)scratch->marks[last.hub], last.hub};
    const uint32_t front = climb_to_hub(level, scratch, first, points + 1, 1, room);
    const uint32_t back = front > 0 ? climb_to_hub(level, scratch, last, points + room, -1, room - front) : 0;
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
    if (parts.head->query == 0) {
        memset(parts.marks, 0xFF, ((size_t)parts.hub_mask + 1) * sizeof *parts.marks);
        parts.head->query = EXACT_FIRST_QUERY;
    }
    --parts.head->query;
    mark_hubs(level, &parts, trip);
    const exact_meeting last = meet_at_hub(level, &parts, trip);
    if (last.corner == CUBBY_NONE) {
        return (exact_path){EXACT_NO_PATH, 0, NULL};
    }
    return join_halves(level, &parts, trip, last);
}
