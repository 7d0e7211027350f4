#include "runtime/shape/sweep/flood.h"

#include <string.h>

// A mark for each cell, and from the next word on for each cub, gate and sensor. No level has more cubs than cells.
static size_t scratch_mark_words(const cubby_level *level)
{
    return (2 * (size_t)flood_cell_count(level) + level_gates_count(level) + level_sensors_count(level)) / 32 + 2;
}

size_t cubby_scratch_size(const cubby_level *level)
{
    return sizeof(cubby_scratch) + (scratch_mark_words(level) + flood_cell_count(level) + 1) * sizeof(uint32_t);
}

cubby_scratch *cubby_scratch_init(const cubby_level *level, void *memory, size_t size)
{
    if (memory == NULL || size < cubby_scratch_size(level) || (uintptr_t)memory % sizeof(uint32_t) != 0) {
        return NULL;
    }
    cubby_scratch *scratch = (cubby_scratch *)memory;
    scratch->cell_capacity = flood_cell_count(level);
    scratch->mark_words = (uint32_t)scratch_mark_words(level);
    memset(scratch + 1, 0, scratch->mark_words * sizeof(uint32_t));
    return scratch;
}

cubby_status cubbyi_admit_shape_query(shape_query *query)
{
    const cubby_status status = level_admits(query->level, query->dimensions);
    if (status != CUBBY_OK) {
        return status;
    }
    const cubby_scratch *scratch = query->scratch;
    if (scratch == NULL || scratch->cell_capacity < flood_cell_count(query->level) ||
        scratch->mark_words < scratch_mark_words(query->level)) {
        return CUBBY_ERROR_BUFFER_FULL;
    }
    rounded_box *shape = &query->shape;
    const double size = rounded_box_size(shape);
    if (!(shape->radius >= 0 && shape->half.x >= 0 && shape->half.y >= 0 && shape->half.z >= 0 && size <= FLT_MAX) ||
        !triple_is_finite(query->from) || !triple_is_finite(query->to)) {
        return CUBBY_ERROR_ARGUMENT;
    }
    if (shape->radius == 0) {
        shape->half.x = larger_double(shape->half.x, size * FLT_EPSILON);
        shape->half.y = larger_double(shape->half.y, size * FLT_EPSILON);
        shape->half.z = in_3d(query->dimensions) ? larger_double(shape->half.z, size * FLT_EPSILON) : 0;
    }
    return CUBBY_OK;
}

void cubbyi_begin_flood(cell_flood *flood, const shape_query *query, flood_mode mode, flood_meeting *meet, void *state)
{
    flood->query = query;
    flood->filter = resolve_filter(query->level, query->filter);
    flood->mode = mode;
    flood->meet = meet;
    flood->enter = NULL;
    flood->state = state;
    flood->motion = triple_subtract(query->to, query->from);
    flood->marks = (uint32_t *)(query->scratch + 1);
    flood->cells = flood->marks + query->scratch->mark_words;
    flood->count = 0;
    flood->end_cell = query->cell;
    flood->is_under_sky = false;
    flood->needs_only_walls = false;
    flood_reach_cell(flood, query->cell);
    cubbyi_narrow_flood(flood, 1, query->shape.radius);
}

void cubbyi_narrow_flood(cell_flood *flood, double limit, double radius)
{
    const triple half_motion = triple_scale(flood->motion, limit / 2);
    const triple middle = triple_add(flood->query->from, half_motion);
    const triple half = flood->query->shape.half;
    const double magnitude = triple_largest(middle) + triple_largest(half_motion) + triple_largest(half) + radius;
    flood->rounding = magnitude * FLOOD_ROUNDING;
    const double grown = radius + flood->rounding;
    const triple reach = {half.x + grown, half.y + grown, half.z + grown};
    const triple run = {fabs(half_motion.x), fabs(half_motion.y), fabs(half_motion.z)};
    const double half_length = sqrt(run.x * run.x + run.y * run.y);
    flood->limit = limit;
    flood->radius = radius;
    flood->corridor = (flood_corridor){
        {(float)middle.x, (float)middle.y, (float)middle.z},
        {(float)half_motion.x, (float)half_motion.y, (float)half_motion.z},
        {(float)reach.x, (float)reach.y, (float)reach.z},
        {(float)(reach.x + run.x), (float)(reach.y + run.y), (float)(reach.z + run.z)},
        (float)half_length,
        (float)(grown * half_length + half.x * run.y + half.y * run.x),
        (float)(rounded_box_is_ball(&flood->query->shape) ? grown : grown + triple_length(half)),
        {(float)half.x, (float)half.y, (float)half.z},
        (float)grown,
    };
}

void cubbyi_end_flood(cell_flood *flood)
{
    uint32_t *marks = flood->marks;
    const uint32_t *end = flood->cells + flood->count;
    for (const uint32_t *cell = flood->cells; cell < end; cell++) {
        marks[*cell / 32] = 0;
    }
}
