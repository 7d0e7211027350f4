// Between the coords of a layer's grid and the level's pixels, in every orientation.
#include "runtime/map/records.h"

#include <math.h>

int32_t cubbyi_floor_coordinate(double value)
{
    const int32_t limit = BLOB_MOST_TILE_COORDINATE + 1;
    if (value >= limit) {
        return limit;
    }
    return value > -limit ? (int32_t)floor(value) : -limit;
}

// Narrows a run of columns or rows to the part that it shares with another.
static void intersect_runs(int32_t *first, uint32_t *count, int32_t other_first, uint32_t other_count)
{
    const int64_t limit = BLOB_MOST_TILE_COORDINATE;
    const int64_t end = (int64_t)*first + *count;
    const int64_t other_end = (int64_t)other_first + other_count;
    int64_t low = *first > other_first ? *first : other_first;
    int64_t high = end < other_end ? end : other_end;
    low = low > -limit ? low : -limit;
    high = high < limit ? high : limit;
    *first = low < high ? (int32_t)low : 0;
    *count = low < high ? (uint32_t)(high - low) : 0;
}

cubby_region cubbyi_intersect_regions(cubby_region one, cubby_region other)
{
    intersect_runs(&one.first.column, &one.columns, other.first.column, other.columns);
    intersect_runs(&one.first.row, &one.rows, other.first.row, other.rows);
    return one.columns != 0 && one.rows != 0 ? one : (cubby_region){{0, 0}, 0, 0};
}

cubby_vec2 cubbyi_lattice_center(const blob_lattice *lattice, cubby_coord coord)
{
    const double shift = lattice_is_shifted(lattice, coord) ? 1 : 0;
    float center[2];
    for (int axis = 0; axis < 2; axis++) {
        center[axis] = (float)((double)lattice->origin[axis] + coord.column * (double)lattice->column_step[axis] +
                               coord.row * (double)lattice->row_step[axis] + shift * (double)lattice->stagger[axis]);
    }
    return map_vec2(center);
}

// Writes the first half of an outline, about its centre, and returns how many corners that is.
static uint32_t lattice_half_outline(const blob_lattice *lattice, cubby_vec2 corners[3])
{
    if (!lattice_is_staggered(lattice)) {
        const cubby_vec2 across = {lattice->column_step[0] / 2, lattice->column_step[1] / 2};
        const cubby_vec2 down = {lattice->row_step[0] / 2, lattice->row_step[1] / 2};
        corners[0] = (cubby_vec2){-across.x - down.x, -across.y - down.y};
        corners[1] = (cubby_vec2){across.x - down.x, across.y - down.y};
        return 2;
    }
    const cubby_vec2 half = {-lattice->anchor[0], lattice->anchor[1]};
    const float side = lattice->hex_side / 2;
    const bool is_flat_topped = lattice->stagger_columns != 0 || side == 0;
    corners[0] = is_flat_topped ? (cubby_vec2){-half.x, 0} : (cubby_vec2){-half.x, -side};
    corners[1] = is_flat_topped ? (cubby_vec2){-side, -half.y} : (cubby_vec2){0, -half.y};
    corners[2] = is_flat_topped ? (cubby_vec2){side, -half.y} : (cubby_vec2){half.x, -side};
    return side == 0 ? 2 : 3;
}

uint32_t cubbyi_lattice_outline(const blob_lattice *lattice, cubby_coord coord, cubby_vec2 corners[6])
{
    const cubby_vec2 center = cubbyi_lattice_center(lattice, coord);
    const uint32_t half = lattice_half_outline(lattice, corners);
    for (uint32_t i = 0; i < half; i++) {
        corners[half + i] = (cubby_vec2){center.x - corners[i].x, center.y - corners[i].y};
        corners[i] = (cubby_vec2){center.x + corners[i].x, center.y + corners[i].y};
    }
    return 2 * half;
}

void cubbyi_lattice_measure(const blob_lattice *lattice, double x, double y, double measures[2])
{
    const double across[2] = {lattice->column_step[0], lattice->column_step[1]};
    const double down[2] = {lattice->row_step[0], lattice->row_step[1]};
    const double area = across[0] * down[1] - across[1] * down[0];
    x -= (double)lattice->origin[0];
    y -= (double)lattice->origin[1];
    measures[0] = (x * down[1] - y * down[0]) / area;
    measures[1] = (y * across[0] - x * across[1]) / area;
}

// An infinite side would turn into NaN when it met a step of zero.
static double lattice_bounded(float value)
{
    const double limit = 1e30;
    if ((double)value > limit) {
        return limit;
    }
    return (double)value < -limit ? -limit : (double)value;
}

cubby_region cubbyi_lattice_cover(const blob_lattice *lattice, cubby_vec2 minimum, cubby_vec2 maximum)
{
    int32_t low[2] = {INT32_MAX, INT32_MAX};
    int32_t high[2] = {INT32_MIN, INT32_MIN};
    for (uint32_t corner = 0; corner < 4; corner++) {
        double measures[2];
        cubbyi_lattice_measure(lattice, lattice_bounded((corner & 1U) != 0 ? maximum.x : minimum.x),
                               lattice_bounded((corner & 2U) != 0 ? maximum.y : minimum.y), measures);
        for (int axis = 0; axis < 2; axis++) {
            const int32_t value = cubbyi_floor_coordinate(measures[axis]);
            low[axis] = value < low[axis] ? value : low[axis];
            high[axis] = value > high[axis] ? value : high[axis];
        }
    }
    // The stagger moves a centre forward by half a step, which rounding down has allowed for.
    return (cubby_region){{low[0], low[1]}, (uint32_t)(high[0] - low[0] + 2), (uint32_t)(high[1] - low[1] + 2)};
}

// The coord of a staggered line (a row, or with `stagger_columns` a column) that lies level with a point, and how far
// the point is from its centre along that line, in steps.
static cubby_coord coord_on_line(const blob_lattice *lattice, int32_t line, double along, double *off_center)
{
    const double shifted = along - (lattice_is_shifted(lattice, (cubby_coord){line, line}) ? 0.5 : 0);
    const int32_t place = cubbyi_floor_coordinate(shifted + 0.5);
    *off_center = fabs(shifted - place);
    return lattice->stagger_columns != 0 ? (cubby_coord){line, place} : (cubby_coord){place, line};
}

// A point lies between the centres of two staggered lines, and the zigzag that parts them decides.
static cubby_coord staggered_coord(const blob_lattice *lattice, const double measures[2])
{
    const int axis = lattice->stagger_columns != 0 ? 0 : 1;
    const double pitch = axis == 0 ? lattice->column_step[0] : lattice->row_step[1];
    const double tip = fabs((double)lattice->anchor[axis]);
    const int32_t line = cubbyi_floor_coordinate(measures[axis]);
    double off_center = 0;
    const cubby_coord coord = coord_on_line(lattice, line, measures[1 - axis], &off_center);
    const double reach = tip - (tip - (double)lattice->hex_side / 2) * 2 * off_center;
    if ((measures[axis] - line) * pitch >= reach) {
        return coord_on_line(lattice, line + 1, measures[1 - axis], &off_center);
    }
    return coord;
}

cubby_vec2 cubby_coord_to_world(const cubby_level *level, uint32_t layer, cubby_coord coord)
{
    const blob_layer *record = map_layer(level, layer);
    return record != NULL ? cubbyi_lattice_center(&record->lattice, coord) : (cubby_vec2){0, 0};
}

cubby_coord cubby_world_to_coord(const cubby_level *level, uint32_t layer, cubby_vec2 point)
{
    const blob_layer *record = map_layer(level, layer);
    if (record == NULL) {
        return (cubby_coord){0, 0};
    }
    double measures[2];
    cubbyi_lattice_measure(&record->lattice, point.x, point.y, measures);
    if (lattice_is_staggered(&record->lattice)) {
        return staggered_coord(&record->lattice, measures);
    }
    return (cubby_coord){cubbyi_floor_coordinate(measures[0] + 0.5), cubbyi_floor_coordinate(measures[1] + 0.5)};
}

uint32_t cubby_coord_outline(const cubby_level *level, uint32_t layer, cubby_coord coord, cubby_vec2 corners[6])
{
    const blob_layer *record = map_layer(level, layer);
    return record != NULL ? cubbyi_lattice_outline(&record->lattice, coord, corners) : 0;
}
