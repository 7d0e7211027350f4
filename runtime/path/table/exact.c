#include "runtime/path/table/tables.h"

#include "runtime/core/vector/lanes.h"

#include "cubby/gate.h"
#include "cubby/ray.h"

// The scratch is an exact_head, then a mark for each hub, the path's points, the corners that each end sees, and a
// state with every gate open.
//
// A mark holds, from the top, 16 bits of the query's number, 32 of the distance from the start, and 16 of the corner by
// which that distance was found. Queries count down, so taking the lesser mark also replaces an old one.
typedef struct exact_scratch {
    exact_head *head;
    const uint8_t *labels;
    uint32_t corner_mask; // of a label's two corners
    uint64_t *marks;
    uint32_t hub_mask; // there are marks up to a power of two, so that any hub of a damaged label has one
    cubby_vec2 *points;
    uint32_t point_capacity;
    exact_view views[2]; // from the start, and from the goal
    cubby_gates *gates;
} exact_scratch;

enum {
    EXACT_FIRST_QUERY = 0xFFFE,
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

// Even, so that what follows stays aligned.
static uint32_t count_exact_seen(const cubby_level *level)
{
    return 2 * level_path_corners_count(level) + 64;
}

static exact_scratch lay_out_exact_scratch(const cubby_level *level, void *memory)
{
    const bool is_narrow = level_path_narrow_sights_count(level) > 0;
    exact_scratch scratch;
    scratch.head = (exact_head *)memory;
    scratch.labels = is_narrow ? level_path_narrow_labels(level) : (const uint8_t *)level_path_labels(level);
    scratch.corner_mask = (1U << scratch.head->widths.label_corner) - 1;
    scratch.marks = (uint64_t *)(void *)(scratch.head + 1);
    scratch.hub_mask = (scratch.head->mark_count - 1) & scratch.corner_mask;
    scratch.points = (cubby_vec2 *)(void *)(scratch.marks + scratch.head->mark_count);
    scratch.point_capacity = level_path_corners_count(level) + 3;
    exact_seen *seen = (exact_seen *)(void *)(scratch.points + scratch.point_capacity);
    for (int end = 0; end < 2; end++, seen += count_exact_seen(level)) {
        const exact_view view = {seen, count_exact_seen(level), 0, {0, 0}, NULL};
        scratch.views[end] = view;
    }
    scratch.gates = (cubby_gates *)(void *)seen;
    return scratch;
}

size_t cubbyi_exact_scratch_size(const cubby_level *level)
{
    const size_t words = sizeof(exact_head) / 8 + count_exact_marks(level) + level_path_corners_count(level) + 3 +
                         2 * sizeof(exact_seen) * count_exact_seen(level) / 8;
    return level_path_tables_count(level) == 0 ? 0 : 8 * (words + cubby_gates_size(level) / 8 + 1);
}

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

static float exact_bits_to_float(uint32_t bits)
{
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// The labels of a corner from one of its bounds to another.
typedef struct exact_run {
    const uint8_t *first;
    const uint8_t *end;
} exact_run;

static inline exact_run find_labels(const cubby_level *level, const exact_scratch *scratch, uint32_t corner,
                                    uint32_t from, uint32_t to)
{
    const uint32_t first = level_path_corners(level)[corner].bounds[from];
    const uint32_t end = level_path_corners(level)[corner].bounds[to];
    const uint32_t count = scratch->head->label_count;
    const size_t size = scratch->head->widths.label_size;
    const exact_run run = {scratch->labels + (first < count ? first : count) * size,
                           scratch->labels + (end < count ? end : count) * size};
    return run;
}

static inline void fetch_labels(const cubby_level *level, const exact_scratch *scratch, exact_seen seen)
{
    const exact_run run = find_labels(level, scratch, seen.corner, seen.side, seen.side + 2U);
    lanes_prefetch(run.first);
    lanes_prefetch(run.end);
}

// Marks the hubs of a corner that the start sees.
static void mark_hubs(const cubby_level *level, const exact_scratch *scratch, exact_seen seen)
{
    const uint32_t size = scratch->head->widths.label_size;
    const uint32_t hub_mask = scratch->hub_mask;
    const uint64_t origin = scratch->head->query << 48 | seen.corner;
    const exact_run run = find_labels(level, scratch, seen.corner, seen.side, seen.side + 2U);
    uint64_t *marks = scratch->marks;
    for (const uint8_t *bytes = run.first; bytes < run.end; bytes += size) {
        const uint64_t label = read_exact_entry(bytes);
        const float distance = seen.distance + exact_bits_to_float((uint32_t)label);
        uint64_t *mark = &marks[(label >> 32) & hub_mask];
        const uint64_t offer = origin | (uint64_t)lanes_float_bits(distance) << 16;
        *mark = offer < *mark ? offer : *mark;
    }
}

// The last corner of the shortest path so far, which the goal sees, and a marked hub on that path.
typedef struct exact_meeting {
    uint32_t corner; // CUBBY_NONE if there is no path
    uint32_t hub;
    float length;
} exact_meeting;

static exact_meeting meet_at_hubs(const cubby_level *level, const exact_scratch *scratch, exact_seen seen,
                                  exact_meeting best)
{
    const uint32_t size = scratch->head->widths.label_size;
    const uint64_t origin = scratch->head->query << 32;
    const exact_run run = find_labels(level, scratch, seen.corner, seen.side, seen.side + 2U);
    for (const uint8_t *bytes = run.first; bytes < run.end; bytes += size) {
        const uint64_t label = read_exact_entry(bytes);
        const uint32_t hub = (uint32_t)(label >> 32) & scratch->hub_mask;
        const uint64_t mark = (scratch->marks[hub] >> 16) - origin;
        const float length =
            exact_bits_to_float((uint32_t)(mark < EXACT_INFINITY_BITS ? mark : (uint64_t)EXACT_INFINITY_BITS)) +
            (seen.distance + exact_bits_to_float((uint32_t)label));
        if (length < best.length) {
            best = (exact_meeting){seen.corner, hub, length};
        }
    }
    return best;
}

// Keeps the first corner of a view, and those others that could be on a path shorter than this.
static void drop_long_ways(const cubby_level *level, const exact_scratch *scratch, exact_view *view, float length)
{
    uint32_t count = 1;
    for (uint32_t i = 1; i < view->count; i++) {
        const exact_seen seen = view->corners[i];
        view->corners[count] = seen;
        count += seen.least < length;
    }
    view->count = count;
    for (uint32_t i = 1; i < count; i++) {
        fetch_labels(level, scratch, view->corners[i]);
    }
}

// The way between the two most promising corners is nearly always good enough to rule out most of the others.
static exact_meeting find_meeting(const cubby_level *level, exact_scratch *scratch)
{
    exact_view *views = scratch->views;
    exact_meeting best = {CUBBY_NONE, 0, INFINITY};
    if (views[0].count == 0 || views[1].count == 0) {
        return best;
    }
    fetch_labels(level, scratch, views[1].corners[0]);
    mark_hubs(level, scratch, views[0].corners[0]);
    best = meet_at_hubs(level, scratch, views[1].corners[0], best);
    drop_long_ways(level, scratch, &views[0], best.length);
    for (uint32_t i = 1; i < views[0].count; i++) {
        mark_hubs(level, scratch, views[0].corners[i]);
    }
    best = views[0].count > 1 ? meet_at_hubs(level, scratch, views[1].corners[0], best) : best;
    drop_long_ways(level, scratch, &views[1], best.length);
    for (uint32_t i = 1; i < views[1].count; i++) {
        best = meet_at_hubs(level, scratch, views[1].corners[i], best);
    }
    return best;
}

// The corner after this one on its way to a hub. Release 1.0 kept that in a tree for each hub.
static inline uint32_t find_next_corner(const cubby_level *level, const exact_scratch *scratch, uint32_t corner,
                                        uint32_t hub)
{
    const blob_path_widths *widths = &scratch->head->widths;
    const exact_run run = find_labels(level, scratch, corner, 0, 3);
    const uint8_t *bytes = run.first;
    while (bytes < run.end && ((read_exact_entry(bytes) >> 32) & scratch->hub_mask) != hub) {
        bytes += widths->label_size;
    }
    if (bytes >= run.end) {
        return CUBBY_NONE;
    }
    const uint32_t field = (uint32_t)(read_exact_entry(bytes) >> (32 + widths->label_corner)) & scratch->corner_mask;
    const uint32_t step_count = level_path_steps_count(level);
    if (step_count == 0) {
        return field;
    }
    const uint32_t first = level_path_corners(level)[exact_index_below(hub, level_path_corners_count(level))].row;
    const uint32_t parent = level_path_steps(level)[exact_index_below(first + field, step_count)].parent;
    return level_path_steps(level)[exact_index_below(first + parent, step_count)].corner;
}

static inline cubby_vec2 read_corner(const cubby_level *level, uint32_t corner)
{
    const blob_path_point point = level_path_points(level)[corner];
    return (cubby_vec2){(float)point.x / BLOB_STEPS_PER_PIXEL, (float)point.y / BLOB_STEPS_PER_PIXEL};
}

// The start's half grows from the front of the points, and the goal's from the back, until both are at the hub. Each
// step waits for memory, so they take turns.
static exact_path join_halves(const cubby_level *level, const exact_scratch *scratch, const cubby_trip2 *trip,
                              exact_meeting last)
{
    cubby_vec2 *points = scratch->points;
    const uint32_t room = scratch->point_capacity - 2;
    const uint32_t corner_count = level_path_corners_count(level);
    uint32_t corners[2] = {(uint16_t)scratch->marks[last.hub], last.corner};
    uint32_t front = 1;
    uint32_t back = 1;
    for (;;) {
        if (corners[0] >= corner_count || corners[1] >= corner_count || front + back > room) {
            return (exact_path){EXACT_DECLINED, 0, NULL};
        }
        points[front] = read_corner(level, corners[0]);
        points[room + 1 - back] = read_corner(level, corners[1]);
        if (corners[0] == last.hub && corners[1] == last.hub) {
            break;
        }
        if (corners[0] != last.hub) {
            corners[0] = find_next_corner(level, scratch, corners[0], last.hub);
            front++;
        }
        if (corners[1] != last.hub) {
            corners[1] = find_next_corner(level, scratch, corners[1], last.hub);
            back++;
        }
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
    exact_scratch parts = lay_out_exact_scratch(level, scratch);
    cubbyi_find_sights(level, parts.head, trip->from, trip->from_cell, &parts.views[0]);
    cubbyi_find_sights(level, parts.head, trip->to, trip->to_cell, &parts.views[1]);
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
    const cubby_trip2 back = {trip->to, trip->from, trip->to_cell, trip->from_cell};
    if (!cubbyi_look_for_corners(level, parts.head, trip, &parts.views[0]) ||
        !cubbyi_look_for_corners(level, parts.head, &back, &parts.views[1])) {
        return (exact_path){EXACT_DECLINED, 0, NULL};
    }
    const exact_meeting last = find_meeting(level, &parts);
    if (last.corner == CUBBY_NONE) {
        return (exact_path){EXACT_NO_PATH, 0, NULL};
    }
    return join_halves(level, &parts, trip, last);
}
