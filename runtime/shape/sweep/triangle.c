// The gap between a triangle and a 3D box or capsule. A capsule is a box of no width, grown by a radius.
#include "runtime/shape/sweep/separation.h"

// Keeps an axis if the triangle and the box are farther apart along it. The corners are about the box's centre.
static void try_separating_axis(shape_separation *best, const triple *corners, triple half, triple axis)
{
    const double a = triple_dot(corners[0], axis);
    const double b = triple_dot(corners[1], axis);
    const double c = triple_dot(corners[2], axis);
    const double ahead = smaller_double(smaller_double(a, b), c);
    const double behind = -larger_double(larger_double(a, b), c);
    const double gap = larger_double(ahead, behind) - box_reach_along(half, axis);
    const double square = triple_dot(axis, axis);
    if (gap * fabs(gap) > best->gap * fabs(best->gap) * square && square > 0) {
        const double length = sqrt(square);
        *best = (shape_separation){gap / length, triple_divide(axis, ahead > behind ? -length : length)};
    }
}

// The best of the thirteen separating axes, starting from the face's own, which wins a tie. That is less than the
// distance past a corner, but it is convex and has the same zeros. It stops at the first gap above `enough`.
static shape_separation sharp_box_from_triangle(const triple *corners, triple half, shape_separation best,
                                                double enough)
{
    static const triple axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int axis = 0; axis < 3; axis++) {
        try_separating_axis(&best, corners, half, axes[axis]);
    }
    for (int edge = 0; edge < 3 && !(best.gap > enough); edge++) {
        const triple along = triple_subtract(corners[edge == 2 ? 0 : edge + 1], corners[edge]);
        try_separating_axis(&best, corners, half, (triple){0, along.z, -along.y});
        try_separating_axis(&best, corners, half, (triple){-along.z, 0, along.x});
        try_separating_axis(&best, corners, half, (triple){along.y, -along.x, 0});
    }
    return best;
}

// A stretch of an edge that holds its nearest point to a box, and how fast the distance shrinks at each end of it.
typedef struct edge_bracket {
    triple start;
    triple along;
    triple half;
    double ends[2];
    double closing[2];
} edge_bracket;

static inline triple offset_from_edge_point(const edge_bracket *edge, double fraction)
{
    return offset_to_box(triple_step(edge->start, edge->along, fraction), (triple){0, 0, 0}, edge->half);
}

// Cuts the stretch where the edge crosses the planes of two opposite faces of the box.
static inline void narrow_edge_bracket(edge_bracket *edge, double start, double along, double half)
{
    for (int side = 0; side < 2 && half > 0 && along != 0; side++) {
        const double fraction = ((side == 0 ? half : -half) - start) / along;
        if (fraction > edge->ends[0] && fraction < edge->ends[1]) {
            const double closing = triple_dot(offset_from_edge_point(edge, fraction), edge->along);
            const int end = closing > 0 ? 0 : 1;
            edge->ends[end] = fraction;
            edge->closing[end] = closing;
        }
    }
}

// From the nearest point of an edge to a box about the origin. The squared distance is convex along the edge, and its
// slope is linear between the planes of the box's faces, so the last step is one interpolation.
static triple offset_from_edge_to_box(triple a, triple b, triple half)
{
    edge_bracket edge = {a, triple_subtract(b, a), half, {0, 1}, {0, 0}};
    const triple from_a = offset_to_box(a, (triple){0, 0, 0}, half);
    edge.closing[0] = triple_dot(from_a, edge.along);
    if (edge.closing[0] <= 0) {
        return from_a;
    }
    const triple from_b = offset_to_box(b, (triple){0, 0, 0}, half);
    edge.closing[1] = triple_dot(from_b, edge.along);
    if (edge.closing[1] >= 0) {
        return from_b;
    }
    narrow_edge_bracket(&edge, a.x, edge.along.x, half.x);
    narrow_edge_bracket(&edge, a.y, edge.along.y, half.y);
    narrow_edge_bracket(&edge, a.z, edge.along.z, half.z);
    const double share = edge.closing[0] / (edge.closing[0] - edge.closing[1]);
    return offset_from_edge_point(&edge, edge.ends[0] + (edge.ends[1] - edge.ends[0]) * share);
}

// Of the triangle's three sides, seen along its normal, the one that a box about the origin is farthest beyond.
static int find_farthest_side(const triple *corners, triple normal, triple half, shape_separation *separation)
{
    int farthest = 0;
    triple best_axis = {0, 0, 0};
    double best_gap = -FLT_MAX;
    double best_square = 1;
    for (int i = 0; i < 3; i++) {
        const triple axis = triple_cross(triple_subtract(corners[i == 2 ? 0 : i + 1], corners[i]), normal);
        const double gap = -triple_dot(axis, corners[i]) - box_reach_along(half, axis);
        const double square = triple_dot(axis, axis);
        if (gap * fabs(gap) * best_square > best_gap * fabs(best_gap) * square) {
            farthest = i;
            best_axis = axis;
            best_gap = gap;
            best_square = square;
        }
    }
    const double inverse = 1 / sqrt(best_square);
    *separation = (shape_separation){best_gap * inverse, triple_scale(best_axis, inverse)};
    return farthest;
}

static bool is_over_triangle(const triple *corners, triple normal, triple point)
{
    bool is_over = true;
    for (int i = 0; i < 3; i++) {
        const triple along = triple_subtract(corners[i == 2 ? 0 : i + 1], corners[i]);
        is_over &= triple_dot(triple_cross(along, triple_subtract(point, corners[i])), normal) > 0;
    }
    return is_over;
}

// Gives the offset from the nearest edge, trying `edge` first. Returns true if the rest of the triangle lies behind the
// plane across that offset, which proves that nothing of it is nearer.
static bool find_nearest_edge(const triple *corners, triple half, int edge, triple *nearest)
{
    for (int tried = 0; tried < 3; tried++) {
        const int next = edge == 2 ? 0 : edge + 1;
        const triple offset = offset_from_edge_to_box(corners[edge], corners[next], half);
        const double square = triple_dot(offset, offset);
        if (square > 0 && -triple_dot(offset, corners[3 - edge - next]) >= square + box_reach_along(half, offset)) {
            *nearest = offset;
            return true;
        }
        *nearest = tried == 0 || square < triple_dot(*nearest, *nearest) ? offset : *nearest;
        edge = next;
    }
    return false;
}

// The nearest pair of points has the box's nearest corner over the face, or else a point of one of the triangle's
// edges. Well clear of the triangle, any plane between the two will do, since a sweep only needs a step that is safe.
shape_separation cubbyi_box_from_triangle(const wall_face *face, const rounded_box *shape, const triple *point)
{
    const triple half = shape->half;
    const double radius = shape->radius;
    const triple corners[3] = {triple_subtract(face->corners[0], *point), triple_subtract(face->corners[1], *point),
                               triple_subtract(face->corners[2], *point)};
    shape_separation core = separation_from_plane(face, reach_towards_face(face, half), *point);
    core.gap = triple_largest(face->normal) > 0 ? core.gap : -FLT_MAX;
    const triple corner = {copysign(half.x, -core.normal.x), copysign(half.y, -core.normal.y),
                           copysign(half.z, -core.normal.z)};
    if (core.gap > -SHAPE_OVERLAP * rounded_box_size(shape) && is_over_triangle(corners, face->normal, corner)) {
        return (shape_separation){core.gap - radius, core.normal};
    }
    shape_separation side;
    const int edge = find_farthest_side(corners, face->normal, half, &side);
    if (side.gap - radius > rounded_box_size(shape) / 16) {
        return (shape_separation){side.gap - radius, side.normal};
    }
    if (radius == 0) {
        return sharp_box_from_triangle(corners, half, core, INFINITY);
    }
    triple nearest = {0, 0, 0};
    if (!find_nearest_edge(corners, half, edge, &nearest) && core.gap <= 0) {
        core = sharp_box_from_triangle(corners, half, core, 0);
        if (core.gap <= 0) {
            return (shape_separation){core.gap - radius, core.normal};
        }
    }
    return separation_along(nearest, face, radius);
}
