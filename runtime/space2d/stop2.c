// Turns the place where a 2D ray stopped into its answer.
#include "runtime/space2d/step2.h"

cubby_vec2 cubbyi_edge_normal2(const blob_cell2 *cell, uint32_t edge)
{
    const cubby_vec2 start = cell2_vertex(cell, edge);
    const cubby_vec2 end = cell2_vertex(cell, edge + 1);
    const double x = (double)start.y - end.y;
    const double y = (double)end.x - start.x;
    const double length = sqrt(x * x + y * y);
    return length > 0 ? (cubby_vec2){(float)(x / length), (float)(y / length)} : (cubby_vec2){0, 0};
}

static double clamp_share(double share)
{
    return share > 0 ? (share < 1 ? share : 1) : 0;
}

static void write_stop2(const cast2 *cast, uint32_t cell, cubby_vec2 point, cubby_vec2 normal, double fraction,
                        query_blocker blocker)
{
    const cubby_vec2 settled = cubbyi_settle_in_cell2(&level_cells2(cast->level)[cell], point);
    *cast->hit = make_hit2(settled, normal, (float)clamp_share(fraction), cell, blocker.gate, blocker.material);
}

// A few ulps of a point: enough that rounding cannot undo a step of this length.
static double step_back_length(double x, double y)
{
    return (fabs(x) + fabs(y) + 1) * 0x1p-23;
}

// For a ray that comes in flat, or from far away.
static void stop_at_edge_in_doubles2(const cast2 *cast, uint32_t cell, uint32_t edge, query_blocker blocker)
{
    const blob_cell2 *record = &level_cells2(cast->level)[cell];
    const cubby_vec2 from = cast->ray->from;
    const cubby_vec2 start = cell2_vertex(record, edge);
    const cubby_vec2 end = cell2_vertex(record, edge + 1);
    const double run[2] = {(double)end.x - start.x, (double)end.y - start.y};
    const double path[2] = {(double)cast->ray->to.x - from.x, (double)cast->ray->to.y - from.y};
    const double gap[2] = {(double)start.x - from.x, (double)start.y - from.y};
    const double slant = path[0] * run[1] - path[1] * run[0];
    const double share = clamp_share((gap[0] * path[1] - gap[1] * path[0]) / slant);
    const double x = start.x + share * run[0];
    const double y = start.y + share * run[1];

    // A point may stay exactly on a solid's face, if floats can say so. On a thin wall it must keep its side.
    const bool is_face = (run[0] == 0 || run[1] == 0) && cell2_style(cast->level, cell)->walls[edge] == 0;
    const double back = is_face ? 0 : step_back_length(x, y);
    const cubby_vec2 normal = cubbyi_edge_normal2(record, edge);
    const cubby_vec2 point = {(float)(x + normal.x * back), (float)(y + normal.y * back)};
    write_stop2(cast, cell, point, normal, (gap[0] * run[1] - gap[1] * run[0]) / slant, blocker);
}

#define LANES_SET LANES_BASELINE

// Wherever the fast walk could have made this hit, it is made just as there.
void cubbyi_stop_at_edge2(const cast2 *cast, uint32_t cell, uint32_t edge, query_blocker blocker)
{
    const cubby_level *level = cast->level;
    const cubby_vec2 from = cast->ray->from;
    const cubby_vec2 path = {cast->ray->to.x - from.x, cast->ray->to.y - from.y};
    const float size = fabsf(path.x) + fabsf(path.y);
    const blob_cell2 *record = &level_cells2(level)[cell];
    const lanes2 start = splat_vertex2(record, edge);
    const lanes2 end = splat_vertex2(record, (edge + 1) % BLOB_CELL2_EDGES);
    const strikes2 strike = strike_edge2(splat_point2(from), splat_point2(path), start, end);
    if (!lanes_front_holds(strike.is_precise) || size <= STEP2_SHORTEST_RAY || size >= STEP2_LONGEST_RAY ||
        fabsf(from.x) > level->reach || fabsf(from.y) > level->reach) {
        stop_at_edge_in_doubles2(cast, cell, edge, blocker);
        return;
    }
    cubby_vec2 point = front_point2(strike.point);
    if (lanes_front_holds(is_slanted2(start, end)) || cell2_style(level, cell)->walls[edge] != BLOB_CONTENTS_EMPTY) {
        point = cubbyi_settle_in_cell2(record, front_point2(lift_off_edge2(&strike, start)));
    }
    *cast->hit = make_hit2(point, front_point2(strike.normal), lanes_front(strike.fraction), cell, blocker.gate,
                           blocker.material);
}

#undef LANES_SET

void cubbyi_stop_at_vertex2(const cast2 *cast, corner2 corner, cubby_vec2 normal, query_blocker blocker)
{
    const blob_cell2 *record = &level_cells2(cast->level)[corner.cell];
    const cubby_vec2 from = cast->ray->from;
    const cubby_vec2 vertex = cell2_vertex(record, corner.vertex);
    const double path[2] = {(double)cast->ray->to.x - from.x, (double)cast->ray->to.y - from.y};
    const double along = ((double)vertex.x - from.x) * path[0] + ((double)vertex.y - from.y) * path[1];

    // The vertex may be where solids meet, so step off it, between the two edges of the corner.
    const cubby_vec2 after = cubbyi_edge_normal2(record, corner.vertex);
    const cubby_vec2 before = cubbyi_edge_normal2(record, cubbyi_corner_edge2(cast->level, corner, true));
    const double back = step_back_length(vertex.x, vertex.y);
    const cubby_vec2 point = {(float)(vertex.x + back * ((double)after.x + before.x + after.y - before.y)),
                              (float)(vertex.y + back * ((double)after.y + before.y - after.x + before.x))};
    write_stop2(cast, corner.cell, point, normal, along / (path[0] * path[0] + path[1] * path[1]), blocker);
}

void cubbyi_stop_at_start2(const cast2 *cast, uint32_t cell, cubby_status status)
{
    const bool is_in_cell = status == CUBBY_OK && cell != CUBBY_NONE;
    const query_blocker blocker =
        is_in_cell ? cubbyi_find_blocker(cast->level, cell2_style(cast->level, cell)->contents, cast->filter)
                   : (query_blocker){.gate = CUBBY_NONE};
    *cast->hit = (cubby_hit2){
        .point = cast->ray->from,
        .cell = cell,
        .gate = blocker.gate,
        .body = CUBBY_NONE,
        .material = blocker.material,
        .hit = true,
        .start_solid = status == CUBBY_OK,
        .status = (uint8_t)status,
    };
}
