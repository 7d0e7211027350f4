// The walls near a place in 2D, and what they leave free for a body.
#include "runtime/path/plane.h"

// A box in a frame of its own, whose x axis is a unit vector.
typedef struct walls_box {
    cubby_vec2 origin;
    cubby_vec2 axis;
    cubby_vec2 low;
    cubby_vec2 high;
} walls_box;

plane_edge cubbyi_look_up_edge2(const path_search *search, uint32_t cell, uint32_t edge)
{
    const uint32_t link = level_cells2(search->level)[cell].exits[edge];
    if (link == BLOB_NONE || cell2_is_outside(search->level, blob_exit2_cell(link))) {
        return PLANE_WALL;
    }
    const query_blocker blocker = cubbyi_find_edge_blocker2(search->level, cell, edge, &search->agent->filter);
    if (!blocker.blocks) {
        return PLANE_OPEN;
    }
    return blocker.one_way ? PLANE_PLATFORM : PLANE_WALL;
}

// A bit for each edge of a cell, unless both of its ends are beyond one side of the box.
static uint32_t walls_edges_near(const blob_cell2 *cell, const walls_box *box)
{
    // A byte for each side, with a bit for each vertex. Written so that the compiler does all vertices at once.
    static const uint32_t bits[BLOB_CELL2_EDGES] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint32_t beyond = 0;
    uint32_t used = 0;
    for (uint32_t i = 0; i < BLOB_CELL2_EDGES; i++) {
        const float x = (cell->x[i] - box->origin.x) * box->axis.x + (cell->y[i] - box->origin.y) * box->axis.y;
        const float y = (cell->y[i] - box->origin.y) * box->axis.x - (cell->x[i] - box->origin.x) * box->axis.y;
        beyond |= (UINT32_MAX * (uint32_t)(x < box->low.x) & bits[i]) |
                  (UINT32_MAX * (uint32_t)(x > box->high.x) & bits[i] << 8) |
                  (UINT32_MAX * (uint32_t)(y < box->low.y) & bits[i] << 16) |
                  (UINT32_MAX * (uint32_t)(y > box->high.y) & bits[i] << 24);
        used |= UINT32_MAX * (uint32_t)(cell->exits[i] != BLOB_NONE) & bits[i];
    }
    const uint32_t both = beyond & (((beyond >> 1) & 0x7F7F7F7FU) | ((beyond << 7) & 0x80808080U));
    return used & ~(both | both >> 8 | both >> 16 | both >> 24);
}

static void walls_gather_cell(path_search *search, uint32_t index, const walls_box *box)
{
    const blob_cell2 *cell = &level_cells2(search->level)[index];
    for (uint32_t edges = walls_edges_near(cell, box); edges != 0; edges &= edges - 1) {
        const uint32_t edge = plane_lowest_edge(edges);
        const plane_edge kind = plane_classify(search, index, edge);
        if (kind != PLANE_WALL) {
            path_flood_to(search, blob_exit2_cell(cell->exits[edge]));
        }
        if (kind != PLANE_OPEN && search->wall_count < search->wall_capacity) {
            search->walls[search->wall_count++] =
                (path_wall){cell2_vertex(cell, edge), cell2_vertex(cell, edge + 1), kind == PLANE_PLATFORM};
        }
    }
}

static void walls_gather(path_search *search, uint32_t cell, walls_box box, float reach)
{
    reach += 4 * search->agent->slop;
    box.low = (cubby_vec2){box.low.x - reach, box.low.y - reach};
    box.high = (cubby_vec2){box.high.x + reach, box.high.y + reach};
    search->wall_count = 0;
    search->flood_count = 0;
    path_flood_to(search, cell);
    for (uint32_t i = 0; i < search->flood_count; i++) {
        walls_gather_cell(search, search->flood_cells[i], &box);
    }
}

void cubbyi_gather_along2(path_search *search, uint32_t cell, cubby_vec2 from, cubby_vec2 to, float reach)
{
    const float length = pair_distance(from, to);
    const cubby_vec2 axis =
        length > 0 ? (cubby_vec2){(to.x - from.x) / length, (to.y - from.y) / length} : (cubby_vec2){1, 0};
    walls_gather(search, cell, (walls_box){from, axis, {0, 0}, {length, 0}}, reach);
}

void cubbyi_gather_around2(path_search *search, uint32_t cell, float reach)
{
    // A box along the way to the farthest vertex stays tight round a long, slanted cell.
    const blob_cell2 *record = &level_cells2(search->level)[cell];
    const cubby_vec2 origin = cell2_vertex(record, 0);
    plane_vector axis = {0, 0};
    plane_vector sum = {0, 0};
    for (uint32_t i = 1; i < BLOB_CELL2_EDGES; i++) {
        const plane_vector way = plane_between(origin, cell2_vertex(record, i));
        axis = pair_dot(way, way) > pair_dot(axis, axis) ? way : axis;
        sum = (plane_vector){sum.x + way.x, sum.y + way.y};
    }
    axis = plane_unit(axis);
    search->focus = plane_moved(origin, sum, 1.0 / BLOB_CELL2_EDGES);
    walls_box box = {origin, {(float)axis.x, (float)axis.y}, {0, 0}, {0, 0}};
    for (uint32_t i = 1; i < BLOB_CELL2_EDGES; i++) {
        const plane_vector way = plane_between(origin, cell2_vertex(record, i));
        const cubby_vec2 local = {(float)pair_dot(axis, way), (float)pair_cross(axis, way)};
        box.low = (cubby_vec2){path_least(box.low.x, local.x), path_least(box.low.y, local.y)};
        box.high = (cubby_vec2){path_most(box.high.x, local.x), path_most(box.high.y, local.y)};
    }
    walls_gather(search, cell, box, reach);
}

bool cubbyi_fits2(const path_search *search, cubby_vec2 point)
{
    const double radius = path_most(search->agent->radius - search->agent->slop, 0);
    for (uint32_t i = 0; i < search->wall_count; i++) {
        const path_wall *wall = &search->walls[i];
        if (!wall->is_platform && plane_is_within(plane_to_segment(point, wall->from, wall->to), radius)) {
            return false;
        }
    }
    return true;
}

// Positive for a heading that leads down through a platform.
static double walls_descent(const path_wall *platform, plane_vector heading)
{
    return pair_cross(heading, plane_between(platform->from, platform->to));
}

// A body may overlap a platform, unless it comes down on it. So a gap at a platform stops only a body that is on its
// way down past an end, or that would have to squeeze under something above it.
static bool walls_platform_chokes(const path_wall *owner, bool is_end, const path_wall *wall, plane_vector gap,
                                  bool turns_right)
{
    if (!owner->is_platform) {
        return plane_side(wall->from, wall->to, is_end ? owner->to : owner->from) > 0 &&
               fabs(pair_dot(gap, plane_unit(plane_between(wall->from, wall->to)))) < 1e-3;
    }
    const plane_vector along = plane_between(owner->from, owner->to);
    if (pair_dot(along, gap) * (is_end ? 1 : -1) > 0) {
        return turns_right == is_end;
    }
    return !wall->is_platform && pair_cross(along, gap) > 0 && pair_dot(along, gap) == 0;
}

// Whether the shortest way from one end of a wall to another wall is a choke that the segment crosses.
static bool walls_choke_crosses(const path_search *search, const path_wall *owner, bool is_end, const path_wall *wall,
                                cubby_vec2 from, cubby_vec2 to)
{
    const cubby_vec2 corner = is_end ? owner->to : owner->from;
    const plane_vector gap = plane_to_segment(corner, wall->from, wall->to);
    if (!plane_is_within(gap, 2.0 * search->agent->least_gap)) {
        return false;
    }
    const plane_vector way = plane_between(from, to);
    // A segment along the cell's boundary counts as just inside it, and so crosses the chokes that end there.
    const double inward = plane_side(from, to, search->focus) > 0 ? 1 : -1;
    const double corner_side =
        plane_side(from, to, corner) - inward * search->agent->slop * (fabs(way.x) + fabs(way.y));
    const double wall_side = corner_side + pair_cross(way, gap);
    const double from_side = pair_cross(gap, plane_between(corner, from));
    const double to_side = pair_cross(gap, plane_between(corner, to));
    if ((corner_side > 0) == (wall_side > 0) || (from_side > 0) == (to_side > 0)) {
        return false;
    }
    return !(owner->is_platform || wall->is_platform) ||
           walls_platform_chokes(owner, is_end, wall, gap, (from_side > 0) != search->is_backward);
}

static bool walls_pair_chokes(const path_search *search, const path_wall *corners, const path_wall *wall,
                              cubby_vec2 from, cubby_vec2 to)
{
    return walls_choke_crosses(search, corners, false, wall, from, to) ||
           walls_choke_crosses(search, corners, true, wall, from, to);
}

bool cubbyi_is_choked2(const path_search *search, cubby_vec2 from, cubby_vec2 to)
{
    // One end of such a choke is within half its length of the segment, and then so is an end of that wall.
    const double reach = search->agent->least_gap;
    for (uint32_t i = 0; i < search->wall_count; i++) {
        const path_wall *near = &search->walls[i];
        if (!plane_is_within(plane_to_segment(near->from, from, to), reach) &&
            !plane_is_within(plane_to_segment(near->to, from, to), reach) &&
            !plane_is_within(plane_to_segment(from, near->from, near->to), reach) &&
            !plane_is_within(plane_to_segment(to, near->from, near->to), reach)) {
            continue;
        }
        for (uint32_t k = 0; k < search->wall_count; k++) {
            if (walls_pair_chokes(search, near, &search->walls[k], from, to) ||
                walls_pair_chokes(search, &search->walls[k], near, from, to)) {
                return true;
            }
        }
    }
    return false;
}

bool cubbyi_is_corner2(const path_search *search, cubby_vec2 point, plane_vector heading)
{
    for (uint32_t i = 0; i < search->wall_count; i++) {
        const path_wall *wall = &search->walls[i];
        if ((plane_same(wall->from, point) || plane_same(wall->to, point)) &&
            (!wall->is_platform || walls_descent(wall, heading) > 0)) {
            return true;
        }
    }
    return false;
}

static void walls_remove_span(plane_spans *spans, double start, double end)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < spans->count; i++) {
        if (spans->starts[i] < start && end < spans->ends[i] && spans->count < PLANE_MOST_SPANS) {
            for (uint32_t k = spans->count++; k > i; k--) {
                spans->starts[k] = spans->starts[k - 1];
                spans->ends[k] = spans->ends[k - 1];
            }
            spans->ends[i] = start;
            spans->starts[i + 1] = end;
            return;
        }
        double low = spans->starts[i];
        double high = spans->ends[i];
        if (start <= low) {
            low = end > low ? end : low;
        } else if (start < high) {
            high = start;
        }
        if (low <= high) {
            spans->starts[count] = low;
            spans->ends[count++] = high;
        }
    }
    spans->count = count;
}

static void walls_widen(double range[2], double value)
{
    range[0] = value < range[0] ? value : range[0];
    range[1] = value > range[1] ? value : range[1];
}

// Where the x axis is within `radius` of the segment from `a` to `b`.
static void walls_shadow(plane_vector a, plane_vector b, double radius, double range[2])
{
    const plane_vector normal = plane_leftward(plane_unit((plane_vector){b.x - a.x, b.y - a.y}));
    for (int i = 0; i < 2; i++) {
        const plane_vector end = i == 0 ? a : b;
        if (fabs(end.y) < radius) {
            const double half = sqrt(radius * radius - end.y * end.y);
            walls_widen(range, end.x - half);
            walls_widen(range, end.x + half);
        }
        const double shift = i == 0 ? radius : -radius;
        const double first = a.y + normal.y * shift;
        const double second = b.y + normal.y * shift;
        if ((first > 0) != (second > 0)) {
            walls_widen(range, a.x + normal.x * shift + (b.x - a.x) * first / (first - second));
        }
    }
}

void cubbyi_cut_spans2(const path_search *search, cubby_vec2 from, cubby_vec2 to, plane_vector heading,
                       plane_spans *spans)
{
    const plane_vector axis = plane_unit(plane_between(from, to));
    const double length = pair_dot(axis, plane_between(from, to));
    const double radius = search->agent->least_gap;
    for (uint32_t i = 0; i < search->wall_count && spans->count > 0; i++) {
        const path_wall *wall = &search->walls[i];
        if (wall->is_platform && !(walls_descent(wall, heading) > 0 && plane_side(wall->from, wall->to, from) >= 0 &&
                                   plane_side(wall->from, wall->to, to) >= 0)) {
            continue;
        }
        const plane_vector first = plane_between(from, wall->from);
        const plane_vector second = plane_between(from, wall->to);
        const plane_vector a = {pair_dot(axis, first), pair_cross(axis, first)};
        const plane_vector b = {pair_dot(axis, second), pair_cross(axis, second)};
        if ((a.y >= radius && b.y >= radius) || (a.y <= -radius && b.y <= -radius)) {
            continue;
        }
        double range[2] = {DBL_MAX, -DBL_MAX};
        walls_shadow(a, b, radius, range);
        if (range[0] < range[1]) {
            walls_remove_span(spans, range[0] / length, range[1] / length);
        }
    }
}
