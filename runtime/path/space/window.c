#include "runtime/path/space/window.h"

#include "runtime/core/vector/lanes.h"
#include "runtime/path/agent.h"

// The corner of a triangle that another lacks, if there is just one; otherwise 3.
static uint32_t window_find_lone_corner(const uint32_t *own, const uint32_t *other)
{
    uint32_t lone = 0;
    for (uint32_t i = 0; i < 3; i++) {
        lone |= (uint32_t)((own[i] != other[0]) & (own[i] != other[1]) & (own[i] != other[2])) << i;
    }
    return lone == 1 || lone == 2 || lone == 4 ? lone / 2 : 3;
}

bool cubbyi_read_rim(const cubby_level *level, blob_range triangles, double tolerance, convex_polygon *rim)
{
    if (triangles.count != 2) {
        rim->count = 0;
        if (triangles.count > 0) {
            cubbyi_take_polygon(level, &triangles, tolerance, rim);
        }
        return triangles.count == 0 && rim->count >= 3;
    }
    const uint32_t *first = level_triangles3(level)[triangles.first].vertices;
    const uint32_t *second = level_triangles3(level)[triangles.first + 1].vertices;
    const uint32_t lone = window_find_lone_corner(first, second);
    const uint32_t vertices[4] = {first[lone % 3], first[(lone + 1) % 3],
                                  second[window_find_lone_corner(second, first) % 3], first[(lone + 2) % 3]};
    for (rim->count = 0; rim->count < 4; rim->count++) {
        rim->corners[rim->count] = triple_from_floats(level_vertices3(level)[vertices[rim->count]].position);
    }
    return lone < 3;
}

// Lists the first edges that cut more than a twentieth of its width off the frame.
static void window_find_cuts(air_window *window)
{
    const window_frame *frame = &window->frame;
    const cubby_vec3 *corners = window_corners(window);
    for (uint32_t i = 0; i < window->corner_count && window->cut_count < WINDOW_MOST_CUTS; i++) {
        const cubby_vec3 along = air_offset(corners[i], corners[corner_after(i, window->corner_count)]);
        const float run[2] = {air_dot(along, frame->axes[0]), air_dot(along, frame->axes[1])};
        if (path_least(fabsf(run[0]), fabsf(run[1])) > 0.1F * frame->halves[1]) {
            const cubby_vec3 out = air_unit(air_cross(along, frame->axes[2]));
            window->cuts[window->cut_count++] =
                (window_cut){{air_dot(out, frame->axes[0]), air_dot(out, frame->axes[1])},
                             air_dot(out, air_offset(frame->center, corners[i]))};
        }
    }
}

// The frame lies along the longest edge.
void cubbyi_shape_window(air_window *window, const convex_polygon *polygon, float tolerance)
{
    cubby_vec3 *corners = (cubby_vec3 *)(void *)(window + 1);
    window_frame *frame = &window->frame;
    cubby_vec3 longest = {0, 0, 0};
    cubby_vec3 before = triple_to3(polygon->corners[polygon->count - 1]);
    window->corner_count = polygon->count;
    for (uint32_t i = 0; i < polygon->count; before = corners[i++]) {
        corners[i] = triple_to3(polygon->corners[i]);
        const cubby_vec3 edge = air_offset(before, corners[i]);
        longest = air_dot(edge, edge) > air_dot(longest, longest) ? edge : longest;
    }
    frame->center = before;
    frame->axes[2] = triple_to3(triple_unit_quick(cubbyi_polygon_normal(polygon)));
    frame->axes[1] = air_unit(air_cross(frame->axes[2], longest));
    frame->axes[0] = air_cross(frame->axes[1], frame->axes[2]);
    for (int axis = 0; axis < 3; axis++) {
        float low = 0;
        float high = 0;
        for (uint32_t i = 0; i + 1 < polygon->count; i++) {
            const float place = air_dot(frame->axes[axis], air_offset(before, corners[i]));
            low = path_least(low, place);
            high = path_most(high, place);
        }
        frame->center = air_step(frame->center, frame->axes[axis], (low + high) / 2);
        if (axis < 2) {
            frame->halves[axis] = (high - low) / 2;
        }
        window->is_warped = high - low > tolerance;
    }
    window_find_cuts(window);
}

window_frame cubbyi_frame_edge(const air_window *window, uint32_t corner)
{
    const cubby_vec3 from = window_corners(window)[corner];
    const cubby_vec3 to = window_corners(window)[corner_after(corner, window->corner_count)];
    const cubby_vec3 along = air_unit(air_offset(from, to));
    const cubby_vec3 normal = window->frame.axes[2];
    return (window_frame){
        air_between(from, to, 0.5F), {along, air_cross(normal, along), normal}, {air_distance(from, to) / 2, 0}};
}

// Unfolding the two points about an edge into one plane makes the way by that edge a straight line.
float cubbyi_aim_at_edge(const air_window *window, uint32_t edge, const cubby_vec3 *from, const cubby_vec3 *to,
                         cubby_vec3 *point)
{
    const cubby_vec3 corner = window_corners(window)[edge];
    const cubby_vec3 along = air_offset(corner, window_corners(window)[corner_after(edge, window->corner_count)]);
    const cubby_vec3 offsets[2] = {air_offset(corner, *from), air_offset(corner, *to)};
    const cubby_vec3 asides[2] = {air_cross(along, offsets[0]), air_cross(along, offsets[1])};
    const float before = sqrtf(air_dot(asides[0], asides[0])) + 0x1p-60F;
    const float after = sqrtf(air_dot(asides[1], asides[1]));
    const float share = (air_dot(along, offsets[0]) * after + air_dot(along, offsets[1]) * before) /
                        ((before + after) * air_dot(along, along) + FLT_MIN);
    *point = air_step(corner, along, path_least(path_most(share, 0), 1));
    return air_distance(*from, *point) + air_distance(*point, *to);
}

// The length is convex, so if its least in the plane is outside, the answer is on an edge which that point is beyond.
// A line that crosses is tested along itself, which is exact for a warped window too.
float cubbyi_aim_through_window(const air_window *window, const cubby_vec3 *from, const cubby_vec3 *to,
                                cubby_vec3 *point, uint32_t *edges)
{
    const cubby_vec3 *corners = window_corners(window);
    const cubby_vec3 normal = window->frame.axes[2];
    const float heights[2] = {window_height(window, *from), window_height(window, *to)};
    const bool crosses = heights[0] * heights[1] < 0;
    const float share = fabsf(heights[0]) / (fabsf(heights[0]) + fabsf(heights[1]) + FLT_MIN);
    const cubby_vec3 view = !crosses ? normal : (heights[0] > 0 ? air_offset(*to, *from) : air_offset(*from, *to));
    const cubby_vec3 met =
        air_step(air_between(*from, *to, share), normal, (heights[0] - heights[1]) * share - heights[0]);
    const uint32_t count = window->corner_count;
    uint32_t missed = 0;
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        const cubby_vec3 across = air_cross(air_offset(corners[before], corners[i]), view);
        missed |= (uint32_t)(air_dot(across, air_offset(corners[i], met)) > 0) << before;
    }
    *edges = missed;
    float least = FLT_MAX;
    *point = count > 0 ? met : window->anchor;
    for (; missed != 0; missed &= missed - 1) {
        cubby_vec3 on_edge;
        const float length = cubbyi_aim_at_edge(window, lanes_first(missed), from, to, &on_edge);
        *point = length < least ? on_edge : *point;
        least = path_least(least, length);
    }
    if (least == FLT_MAX && crosses) {
        return 0;
    }
    return (least < FLT_MAX ? least : air_distance(*from, *point) + air_distance(*point, *to)) -
           air_distance(*from, *to);
}
