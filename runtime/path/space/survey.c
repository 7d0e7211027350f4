// Finds the cells and walls near a place, with the flood that sweeps use.
#include "runtime/path/space/space.h"

#include "cubby/ray.h"

typedef struct region_survey {
    const space_query *query;
    const space_region *region;
    space_wall_visit *visit;
    void *state;
} region_survey;

uint64_t cubbyi_find_contents_gates(const cubby_level *level, uint32_t contents)
{
    const blob_contents *record = &level_contents(level)[contents];
    uint64_t gates = 0;
    for (uint32_t i = 0; i < record->gate_count; i++) {
        gates |= (uint64_t)1 << (level_contents_members(level)[record->first_member + i] % 64);
    }
    return gates;
}

// The gates in a cell, on its sides, and just beyond them.
static uint64_t survey_cell_gates(const cubby_level *level, uint32_t cell)
{
    const blob_cell3 *cells = level_cells3(level);
    uint64_t gates = cubbyi_find_contents_gates(level, cells[cell].contents);
    for (uint32_t k = 0; k < cells[cell].sides.count; k++) {
        const blob_side3 side = level_sides3_at(level, cells[cell].sides.first + k);
        if (side.kind == BLOB_SIDE_PORTAL) {
            gates |= cubbyi_find_contents_gates(level, side.contents);
            gates |= cubbyi_find_contents_gates(level, cells[side.neighbour].contents);
        }
    }
    return gates;
}

void cubbyi_note_gates(space_query *query, cell_list list)
{
    for (uint32_t i = 0; query->is_drawing && level_gates_count(query->level) > 0 && i < list.count; i++) {
        query->seen_gates |= survey_cell_gates(query->level, list.cells[i]);
    }
}

static bool survey_goes_on(cell_flood *flood, uint32_t cell)
{
    (void)cell;
    return !((const region_survey *)flood->state)->query->has_seen_enough;
}

static bool survey_meet_in_region(cell_flood *flood, const flood_face *face)
{
    const region_survey *survey = (const region_survey *)flood->state;
    if ((face->blocker.blocks && survey->visit == NULL) || survey->query->has_seen_enough) {
        return false;
    }
    convex_polygon part;
    polygon_from_face(&part, &face->geometry);
    for (uint32_t i = 0; i < survey->region->side_count; i++) {
        if (!cubbyi_clip_polygon(&part, &survey->region->sides[i])) {
            return false;
        }
    }
    if (face->blocker.blocks) {
        survey->visit(survey->state, face, &part);
    }
    return !face->blocker.blocks;
}

static cell_list survey_flood(space_query *query, shape_query *shape, flood_mode mode, flood_meeting *meet, void *state)
{
    cell_flood flood;
    shape->sky_blocks = true; // as it does a mover
    cubbyi_begin_flood(&flood, shape, mode, meet, state);
    flood.needs_only_walls = !query->has_overlaps;
    flood.enter = meet == survey_meet_in_region ? survey_goes_on : NULL;
    cubbyi_spread_flood3(&flood);
    cubbyi_end_flood(&flood);
    const cell_list list = {flood.cells, flood.count};
    cubbyi_note_gates(query, list);
    return list;
}

static shape_query survey_shape(const space_query *query, uint32_t cell, triple from, triple to, double radius)
{
    const cubby_ray3 path = {triple_to3(from), triple_to3(to), cell};
    shape_query shape = shape_query3(query->level, &path, 0, &query->filter, query->scratch);
    shape.shape.radius = radius;
    return shape;
}

// The box moves along the longest edge, so that it need only be as large as the polygon is wide.
void cubbyi_enclose_region(space_region *region, const convex_polygon *polygon, triple lift, double radius)
{
    triple along = {0, 0, 0};
    for (uint32_t i = 0; i < polygon->count; i++) {
        const triple edge = triple_subtract(polygon->corners[corner_after(i, polygon->count)], polygon->corners[i]);
        along = triple_dot(edge, edge) > triple_dot(along, along) ? edge : along;
    }
    along = triple_unit_quick(along);
    double ahead[2] = {DBL_MAX, -DBL_MAX};
    triple low = {DBL_MAX, DBL_MAX, DBL_MAX};
    triple high = triple_scale(low, -1);
    for (uint32_t i = 0; i < polygon->count; i++) {
        const double place = triple_dot(polygon->corners[i], along);
        const triple rest = triple_step(polygon->corners[i], along, -place);
        ahead[0] = smaller_double(ahead[0], place);
        ahead[1] = larger_double(ahead[1], place);
        low = (triple){smaller_double(low.x, rest.x), smaller_double(low.y, rest.y), smaller_double(low.z, rest.z)};
        high = (triple){larger_double(high.x, rest.x), larger_double(high.y, rest.y), larger_double(high.z, rest.z)};
    }
    const triple middle = triple_scale(triple_add(triple_add(low, high), lift), 0.5);
    const triple size = triple_add(triple_subtract(high, low), (triple){fabs(lift.x), fabs(lift.y), fabs(lift.z)});
    region->from = triple_step(middle, along, ahead[0]);
    region->to = triple_step(middle, along, ahead[1]);
    region->shape = (rounded_box){triple_scale(size, 0.5), radius};
}

// Where cubs share space, the flood must enter no cell that the region itself does not reach, so it tests every portal.
cell_list cubbyi_survey_region(space_query *query, const space_region *region, space_wall_visit *visit, void *state)
{
    query->has_seen_enough = false;
    region_survey survey = {query, region, visit, state};
    shape_query shape =
        survey_shape(query, region->cell, region->from, region->to, region->shape.radius + query->nudge);
    shape.shape.half = region->shape.half;
    return survey_flood(query, &shape, query->has_overlaps ? FLOOD_MEET_ALL : FLOOD_MEET_WALLS, survey_meet_in_region,
                        &survey);
}

static bool survey_meet_nothing(cell_flood *flood, const flood_face *face)
{
    (void)flood;
    (void)face;
    return false;
}

cell_list cubbyi_survey_leg(space_query *query, space_place from, triple to, double radius, flood_meeting *meet,
                            void *state)
{
    shape_query shape = survey_shape(query, from.cell, place_point(from), to, radius);
    return survey_flood(query, &shape, FLOOD_MEET_WALLS, meet != NULL ? meet : survey_meet_nothing, state);
}

cubby_hit3 cubbyi_cast_space_ray(const space_query *query, space_place from, triple to)
{
    const cubby_ray3 ray = {from.point, triple_to3(to), from.cell};
    cubby_hit3 hit = cubby_raycast3(query->level, &ray, &query->filter);
    const bool has_left = !hit.hit && triple_largest(triple_subtract(triple_from3(hit.point), to)) > query->nudge;
    if (hit.cell >= level_cells3_count(query->level) || has_left) {
        hit.point = from.point;
        hit.normal = (cubby_vec3){0, 0, 0};
        hit.cell = from.cell;
        hit.hit = true;
    }
    return hit;
}

space_place cubbyi_locate_place(const space_query *query, cubby_vec3 point, uint32_t cell)
{
    const cubby_point_info info = cubby_test_point3(query->level, point, cell, &query->filter);
    return (space_place){point, info.solid ? CUBBY_NONE : info.cell, 0};
}

double cubbyi_distance_to_cell_box(const cubby_level *level, uint32_t cell, triple point)
{
    const blob_cell3 *box = &level_cells3(level)[cell];
    const triple nearest = {path_clamp(point.x, box->minimum[0], box->maximum[0]),
                            path_clamp(point.y, box->minimum[1], box->maximum[1]),
                            path_clamp(point.z, box->minimum[2], box->maximum[2])};
    return triple_distance(nearest, point);
}
