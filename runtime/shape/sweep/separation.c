// The gap between a ball and a triangle, and between a rounded box and a segment.
#include "runtime/shape/sweep/separation.h"

// From the nearest point of a segment to a point.
static triple offset_from_segment(triple a, triple b, triple point)
{
    const triple along = triple_subtract(b, a);
    const triple offset = triple_subtract(point, a);
    const double progress = triple_dot(offset, along);
    if (progress <= 0) {
        return offset;
    }
    const double squared_length = triple_dot(along, along);
    return progress >= squared_length ? triple_subtract(point, b)
                                      : triple_step(offset, along, -progress / squared_length);
}

static triple shorter_offset(triple a, triple b)
{
    return triple_dot(b, b) < triple_dot(a, a) ? b : a;
}

shape_separation cubbyi_ball_from_triangle(const wall_face *face, double radius, const triple *point)
{
    const triple center = *point;
    triple nearest = {0, 0, 0};
    bool is_beside = false;
    for (int i = 0; i < 3; i++) {
        const triple a = face->corners[i];
        const triple b = face->corners[i == 2 ? 0 : i + 1];
        if (triple_dot(triple_cross(triple_subtract(b, a), triple_subtract(center, a)), face->normal) <= 0) {
            const triple offset = offset_from_segment(a, b, center);
            nearest = is_beside ? shorter_offset(nearest, offset) : offset;
            is_beside = true;
        }
    }
    return is_beside ? separation_along(nearest, face, radius) : separation_from_plane(face, radius, center);
}

// The best of the three separating axes. That is less than the distance past a corner, but it is convex and has the
// same zeros, which is all that a box without a radius needs. The face's own normal wins a tie.
static shape_separation sharp_box_from_segment(const wall_face *face, triple half, triple center)
{
    const triple a = face->corners[0];
    const triple b = face->corners[1];
    const triple offset = triple_subtract(center, triple_scale(triple_add(a, b), 0.5));
    const double gap_x = fabs(offset.x) - fabs(b.x - a.x) / 2 - half.x;
    const double gap_y = fabs(offset.y) - fabs(b.y - a.y) / 2 - half.y;
    shape_separation best = separation_from_plane(face, reach_towards_face(face, half), center);
    if (gap_y > best.gap) {
        best = (shape_separation){gap_y, {0, offset.y < 0 ? -1.0 : 1.0, 0}};
    }
    if (gap_x > best.gap) {
        best = (shape_separation){gap_x, {offset.x < 0 ? -1.0 : 1.0, 0, 0}};
    }
    return best;
}

// The nearest pair of points has an end of the segment in it, or the corner of the box that is nearest its line.
shape_separation cubbyi_box_from_segment(const wall_face *face, const rounded_box *shape, const triple *point)
{
    const triple center = *point;
    shape_separation core = sharp_box_from_segment(face, shape->half, center);
    if (shape->radius == 0 || core.gap <= 0) {
        core.gap -= shape->radius;
        return core;
    }
    const triple half = shape->half;
    const triple away = separation_from_plane(face, 0, center).normal;
    const triple corner = {center.x + (away.x < 0 ? half.x : -half.x), center.y + (away.y < 0 ? half.y : -half.y), 0};
    const shape_separation from_corner = ball_from_segment(face, shape->radius, corner);
    const triple from_ends =
        shorter_offset(offset_to_box(face->corners[0], center, half), offset_to_box(face->corners[1], center, half));
    const shape_separation from_end = separation_along(from_ends, face, shape->radius);
    return from_end.gap < from_corner.gap ? from_end : from_corner;
}

shape_separation cubbyi_face_separation(const void *obstacle, const rounded_box *shape, triple center)
{
    return face_separation(obstacle, shape, center);
}
