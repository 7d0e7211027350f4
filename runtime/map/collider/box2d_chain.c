// Lays out chains as Box2D wants them.
#include "runtime/map/collider/box2d_rules.h"

typedef struct box2d_chain_writer {
    cubby_vec2 *points;
    uint32_t capacity;
    uint32_t count;
    cubby_vec2 first[3]; // in pixels, like the last
    cubby_vec2 last;
    float pixels_per_metre;
} box2d_chain_writer;

static bool is_box2d_edge(const box2d_chain_writer *writer, cubby_vec2 from, cubby_vec2 to)
{
    return box2d_gap(from, to) > BOX2D_LEAST_CHAIN_EDGE * (double)writer->pixels_per_metre;
}

static void put_box2d_point(box2d_chain_writer *writer, cubby_vec2 point)
{
    if (writer->count < writer->capacity) {
        writer->points[writer->count] = to_box2d_metres(point, writer->pixels_per_metre);
    }
    if (writer->count < 3) {
        writer->first[writer->count] = point;
    }
    writer->count++;
    writer->last = point;
}

// Writes all but the point where the chain ends, and leaves room for an edge to that.
static void put_box2d_run(box2d_chain_writer *writer, const cubby_chain_collider *chain, cubby_vec2 end)
{
    uint32_t stop = chain->point_count - (chain->loop ? 0 : 1);
    while (stop > 1 &&
           box2d_gap(chain->points[stop - 1], end) <= 2 * BOX2D_LEAST_CHAIN_EDGE * (double)writer->pixels_per_metre) {
        stop--;
    }
    put_box2d_point(writer, chain->points[0]);
    for (uint32_t index = 1; index < stop; index++) {
        if (is_box2d_edge(writer, writer->last, chain->points[index])) {
            put_box2d_point(writer, chain->points[index]);
        }
    }
}

// Box2D reads only the direction of a neighbour, so one that is too close moves further off.
static void put_box2d_neighbour(box2d_chain_writer *writer, cubby_vec2 end, cubby_vec2 neighbour)
{
    const triple outward = triple_unit(triple_subtract(triple_from2(neighbour), triple_from2(end)));
    const triple further =
        triple_step(triple_from2(end), outward, BOX2D_SLIVER_WIDTH * (double)writer->pixels_per_metre);
    put_box2d_point(writer, is_box2d_edge(writer, end, neighbour) ? neighbour : triple_to2(further));
}

static bool put_open_box2d_chain(box2d_chain_writer *writer, const cubby_chain_collider *chain)
{
    const cubby_vec2 end = chain->points[chain->point_count - 1];
    put_box2d_neighbour(writer, chain->points[0], chain->before);
    put_box2d_run(writer, chain, end);
    const bool has_length = is_box2d_edge(writer, writer->last, end);
    put_box2d_point(writer, end);
    put_box2d_neighbour(writer, end, chain->after);
    return has_length;
}

// Box2D 3 asserts that a loop has four points. So a triangle gets one more, in the middle of its longest edge, and a
// sliver that has shrunk to a line becomes a thin diamond.
static bool fill_box2d_loop(box2d_chain_writer *writer)
{
    const uint32_t count = writer->count;
    triple corners[3] = {{0, 0, 0}};
    uint32_t longest = 0;
    double length = 0;
    for (uint32_t index = 0; index < count; index++) {
        const double gap = box2d_gap(writer->first[index], writer->first[(index + 1) % count]);
        corners[index] = triple_from2(writer->first[index]);
        longest = gap > length ? index : longest;
        length = larger_double(gap, length);
    }
    const triple from = corners[longest];
    const triple to = corners[(longest + 1) % count];
    const triple middle = triple_between(from, to, 0.5);
    const double slop = BOX2D_SLOP * (double)writer->pixels_per_metre;
    const triple outward = triple_scale(triple_unit((triple){to.y - from.y, from.x - to.x, 0}), count == 2 ? slop : 0);
    writer->count = 0;
    put_box2d_point(writer, triple_to2(from));
    put_box2d_point(writer, triple_to2(triple_add(middle, outward)));
    put_box2d_point(writer, triple_to2(to));
    put_box2d_point(writer, triple_to2(count == 3 ? corners[(longest + 2) % 3] : triple_subtract(middle, outward)));
    return length > 2 * BOX2D_LEAST_CHAIN_EDGE * (double)writer->pixels_per_metre;
}

static bool put_box2d_loop(box2d_chain_writer *writer, const cubby_chain_collider *chain)
{
    put_box2d_run(writer, chain, chain->points[0]);
    return writer->count >= 4 || fill_box2d_loop(writer);
}

uint32_t cubby_get_box2d_chain(const cubby_level *level, uint32_t index, float pixels_per_metre, cubby_vec2 *points,
                               uint32_t capacity)
{
    cubby_chain_collider chain;
    if (!is_box2d_scale(pixels_per_metre) || !cubby_get_chain_collider(level, index, &chain)) {
        return 0;
    }
    box2d_chain_writer writer = {
        .points = points, .capacity = points != NULL ? capacity : 0, .pixels_per_metre = pixels_per_metre};
    const bool is_large_enough = chain.loop ? put_box2d_loop(&writer, &chain) : put_open_box2d_chain(&writer, &chain);
    return is_large_enough ? writer.count : 0;
}
