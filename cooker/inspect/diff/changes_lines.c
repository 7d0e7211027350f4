// Compares the thin walls and platforms of two 2D levels. The cells cut a line into different pieces in each, so the
// pieces are sorted onto the exact lines that carry them, and each line is swept for the stretches that only one level
// has.
#include "cooker/inspect/check/travel.h"
#include "cooker/inspect/diff/changes.h"

#define STEPS_A_PIXEL 16 // every vertex is on this grid

// One end of a piece.
typedef struct line_event {
    uint64_t line; // a hash of the line and the material
    int64_t along;
    cubby_vec3 point;
    int32_t change[2]; // in how many pieces of each level cover the line
} line_event;

typedef COOK_ARRAY(line_event) line_events;

static int64_t greatest_common_divisor(int64_t one, int64_t other)
{
    return other == 0 ? one : greatest_common_divisor(other, one % other);
}

static void add_piece(cook_context *cook, line_events *events, const cubby_vec2 ends[2], uint64_t material,
                      size_t version)
{
    const int64_t x = llroundf(ends[0].x * STEPS_A_PIXEL);
    const int64_t y = llroundf(ends[0].y * STEPS_A_PIXEL);
    const int64_t across = llroundf(ends[1].x * STEPS_A_PIXEL) - x;
    const int64_t down = llroundf(ends[1].y * STEPS_A_PIXEL) - y;
    const int64_t steps = greatest_common_divisor(across < 0 ? -across : across, down < 0 ? -down : down);
    if (steps == 0) {
        return;
    }
    const int32_t sign = across > 0 || (across == 0 && down > 0) ? 1 : -1;
    int64_t line[3] = {sign * across / steps, sign * down / steps};
    line[2] = line[0] * y - line[1] * x;
    for (int32_t end = 0; end < 2; end++) {
        line_event event = {cook_hash(line, sizeof line, material),
                            across != 0 ? x + end * across : y + end * down,
                            vec3_from2(ends[end]),
                            {0, 0}};
        event.change[version] = end == 0 ? sign : -sign;
        COOK_PUSH(cook, *events, event);
    }
}

// Gates are compared by themselves, so here they are open.
static void add_level(cook_context *cook, line_events *events, const cubby_level *level, bool wants_platforms,
                      size_t version)
{
    const cubby_filter filter = {.gates = cook_travel_make_gates(&(traveller){.cook = cook, .level = level}, true)};
    cubby_cell2 cell;
    for (uint32_t i = 0; cubby_get_cell2(level, i, &filter, &cell); i++) {
        for (uint32_t edge = 0; edge < cell.vertex_count && !cell.outside; edge++) {
            const cubby_vec2 ends[] = {cell.vertices[edge], cell.vertices[(edge + 1) % cell.vertex_count]};
            const cubby_mask materials = wants_platforms ? cell.platforms[edge] : cell.walls[edge];
            if (materials != 0) {
                add_piece(cook, events, ends, cook_hash_materials(level, materials, false), version);
            }
        }
    }
}

static int compare_events(const void *left, const void *right, const void *user)
{
    (void)user;
    const line_event *one = left;
    const line_event *other = right;
    if (one->line != other->line) {
        return one->line < other->line ? -1 : 1;
    }
    return (one->along > other->along) - (one->along < other->along);
}

void cook_compare_lines(cook_context *cook, const cubby_level *before, const cubby_level *after, bool wants_platforms,
                        change_shapes changes[2])
{
    line_events events = {0};
    add_level(cook, &events, before, wants_platforms, 0);
    add_level(cook, &events, after, wants_platforms, 1);
    cook_sort(cook, events.items, events.count, sizeof(line_event), compare_events, NULL);
    int32_t cover[2] = {0, 0};
    for (size_t i = 0; i + 1 < events.count; i++) {
        const line_event *event = &events.items[i];
        cover[0] += event->change[0];
        cover[1] += event->change[1];
        if ((cover[0] > 0) != (cover[1] > 0) && event[1].along > event->along) {
            change_shapes *shapes = &changes[cover[1] > 0 ? CHANGE_ADDED : CHANGE_REMOVED];
            shapes->amount += cook_travel_distance(event->point, event[1].point);
            COOK_PUSH(cook, shapes->points, event->point);
            COOK_PUSH(cook, shapes->points, event[1].point);
            COOK_PUSH(cook, shapes->sizes, 2);
        }
    }
}
