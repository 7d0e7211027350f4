// Writes outlines as chains. Snapping leaves small kinks where outlines crossed, and an engine catches on them or
// refuses them. Chains lose them; boxes, polygons and cells keep the exact outline.
#include "cooker/space2d/colliders/colliders.h"

enum {
    SHORTEST_EDGE = 4, // in steps
    MOST_KINKS = 64,   // under one edge, to keep the search linear
};

static const double KINK_DEPTH = 1; // in steps

static bool are_too_close(plane_point a, plane_point b)
{
    return plane_distance_squared(a, b) < SHORTEST_EDGE * SHORTEST_EDGE;
}

// Each of these keeps both ends of a path, and returns how many points are left.
static size_t drop_straight_points(chain_point *path, size_t count)
{
    size_t kept = 1;
    for (size_t index = 1; index < count; index++) {
        if (index + 1 == count || path[index].collider != path[kept - 1].collider ||
            !plane_is_straight(path[kept - 1].point, path[index].point, path[index + 1].point)) {
            path[kept++] = path[index];
        }
    }
    return kept;
}

static size_t drop_close_points(chain_point *path, size_t count)
{
    size_t kept = 1;
    for (size_t index = 1; index + 1 < count; index++) {
        if (are_too_close(path[kept - 1].point, path[index].point)) {
            path[kept - 1].collider = path[index].collider;
        } else {
            path[kept++] = path[index];
        }
    }
    while (kept > 0 && are_too_close(path[kept - 1].point, path[count - 1].point)) {
        kept--;
    }
    path[kept++] = path[count - 1];
    return kept;
}

static bool is_kink(plane_point from, plane_point to, plane_point point)
{
    const double offset = (double)plane_orient(from, to, point);
    return offset * offset <= KINK_DEPTH * KINK_DEPTH * (double)plane_distance_squared(from, to) &&
           plane_dot(plane_subtract(point, from), plane_subtract(to, point)) > 0;
}

static bool can_join(const chain_point *path, size_t first, size_t last)
{
    for (size_t index = first + 1; index < last; index++) {
        if (path[index].collider != path[first].collider ||
            !is_kink(path[first].point, path[last].point, path[index].point)) {
            return false;
        }
    }
    return true;
}

static size_t drop_kinks(chain_point *path, size_t count)
{
    size_t kept = 1;
    size_t anchor = 0;
    for (size_t index = 1; index < count; index++) {
        if (index + 1 == count || index - anchor > MOST_KINKS || !can_join(path, anchor, index + 1)) {
            path[kept++] = path[index];
            anchor = index;
        }
    }
    return kept;
}

static size_t simplify(chain_point *path, size_t count)
{
    count = drop_close_points(path, drop_straight_points(path, count));
    return drop_straight_points(path, drop_kinks(path, count));
}

static void add_chain(collider_shapes *shapes, const chain_point *path, size_t count, plane_point before,
                      plane_point after, uint32_t flags)
{
    COOK_PUSH(shapes->cook, shapes->chains,
              (blob_chain){path[0].collider, {(uint32_t)shapes->points.count, (uint32_t)count + 2}, flags});
    COOK_RESERVE(shapes->cook, shapes->points, shapes->points.count + count + 2);
    shapes->points.items[shapes->points.count++] = collider_point(before);
    for (size_t index = 0; index < count; index++) {
        shapes->points.items[shapes->points.count++] = collider_point(path[index].point);
    }
    shapes->points.items[shapes->points.count++] = collider_point(after);
}

static plane_point neighbour_of_end(plane_point inner, plane_point end, plane_point neighbour)
{
    return plane_equal(neighbour, end) ? (plane_point){2 * end.x - inner.x, 2 * end.y - inner.y} : neighbour;
}

void cook_add_open_chain(collider_shapes *shapes, plane_point before, plane_point after, uint32_t flags)
{
    chain_point *path = shapes->path.items;
    const size_t count = simplify(path, shapes->path.count);
    if (count >= 2) {
        add_chain(shapes, path, count, neighbour_of_end(path[1].point, path[0].point, before),
                  neighbour_of_end(path[count - 2].point, path[count - 1].point, after), flags);
    }
}

// The start of a loop is never dropped, so it should be a point that had to stay: where colliders change, or else the
// sharpest corner.
static size_t choose_start(const chain_point *path, size_t count)
{
    size_t start = 0;
    double deepest = 0;
    for (size_t index = 0; index < count; index++) {
        const chain_point *before = &path[index > 0 ? index - 1 : count - 1];
        const plane_point after = path[index + 1 < count ? index + 1 : 0].point;
        const double offset = (double)plane_orient(before->point, after, path[index].point);
        const double depth = offset * offset / (double)(1 + plane_distance_squared(before->point, after));
        if (before->collider != path[index].collider) {
            return index;
        }
        if (depth > deepest) {
            deepest = depth;
            start = index;
        }
    }
    return start;
}

// `path` has `count` points and then its first again.
static void add_runs(collider_shapes *shapes, const chain_point *path, size_t count, uint32_t flags)
{
    size_t first = 0;
    while (first < count) {
        size_t last = first + 1;
        while (last < count && path[last].collider == path[first].collider) {
            last++;
        }
        const plane_point before = path[first > 0 ? first - 1 : count - 1].point;
        if (last - first == count) {
            const bool is_straight = plane_is_straight(before, path[0].point, path[1].point);
            add_chain(shapes, path + is_straight, count - is_straight, before, path[is_straight].point,
                      flags | BLOB_CHAIN_LOOP);
        } else {
            add_chain(shapes, path + first, last - first + 1, before, path[last % count + 1].point, flags);
        }
        first = last;
    }
}

void cook_add_loop(collider_shapes *shapes, uint32_t flags)
{
    const size_t length = shapes->path.count;
    const size_t start = choose_start(shapes->path.items, length);
    for (size_t index = 0; index <= start; index++) {
        COOK_PUSH(shapes->cook, shapes->path, shapes->path.items[index]);
    }
    chain_point *path = shapes->path.items + start;
    const size_t count = simplify(path, length + 1) - 1;
    if (count >= 3) {
        add_runs(shapes, path, count, flags);
    } else if (count == 2) { // an area too thin to have two sides
        add_chain(shapes, path, 2, neighbour_of_end(path[1].point, path[0].point, path[0].point),
                  neighbour_of_end(path[0].point, path[1].point, path[1].point), BLOB_CHAIN_TWO_SIDED);
    }
}
