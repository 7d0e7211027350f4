// Sweeps: the flood offers each wall near the path, and the earliest contact is rounded to a point that is clear.
#include "runtime/shape/sweep/sweep.h"

#include "runtime/space2d/cell2.h"

enum {
    // Rounding moves a point by less than this many float spacings.
    SETTLE_ROUNDING = 4,
    SWEEP_MOST_GUESSES = 8,
};

static const shape_contact no_shape_contact = {.fraction = 1, .clear_until = 1, .gate = CUBBY_NONE, .body = CUBBY_NONE};

// The gap to a wall is at least what its tangent at any fraction says, since it is convex.
static void note_other_wall(cell_flood *flood, double fraction, double gap, triple normal)
{
    shape_contact *contact = (shape_contact *)flood->state;
    const double closing = -triple_dot(normal, flood->motion);
    const double room = gap - flood->rounding;
    if (closing > 0) {
        contact->clear_until = smaller_double(contact->clear_until, fraction + room / closing);
    } else if (closing < 0) {
        contact->clear_from = larger_double(contact->clear_from, fraction + room / closing);
    } else if (room < 0) {
        contact->clear_until = -1;
    }
}

static void note_wall_contact(cell_flood *flood, const flood_face *face, const shape_approach *approach)
{
    shape_contact *contact = (shape_contact *)flood->state;
    if (contact->fraction < 1) {
        note_other_wall(flood, contact->fraction, 0, contact->normal);
    }
    contact->fraction = approach->fraction;
    contact->normal = approach->separation.normal;
    contact->gate = face->blocker.gate;
    contact->material = face->blocker.material;
    contact->likely_cell = face->cell;
    cubbyi_narrow_flood(flood, approach->fraction, flood->radius);
}

static bool meet_swept_wall(cell_flood *flood, const flood_face *face)
{
    const shape_query *query = flood->query;
    const bool is_platform = face->blocker.one_way && !face->geometry.is_triangle;
    shape_contact *contact = (shape_contact *)flood->state;
    shape_approach approach = {0, first_face_separation(&face->geometry, &query->shape, query->from)};
    const double depth = -approach.separation.gap;
    bool is_struck = false;
    if (!separation_overlaps(&approach.separation, &query->shape)) {
        is_struck = approach_obstacle(&approach, face_separation, &face->geometry, &query->shape, query->from,
                                      flood->motion, flood->limit) &&
                    (!is_platform || cubbyi_one_way_edge_stops(flood, face, approach.separation.normal));
    } else if (is_platform) {
        contact->grazes_platform |=
            triple_dot(approach.separation.normal, face->geometry.normal) > 0 && depth < flood->rounding;
    } else if (depth > contact->depth) {
        contact->depth = depth;
        is_struck = true;
    }
    if (is_struck) {
        note_wall_contact(flood, face, &approach);
    } else {
        note_other_wall(flood, approach.fraction, approach.separation.gap, approach.separation.normal);
    }
    return is_platform;
}

// A point has met the level's walls already, as a ray.
static bool pass_wall_with_point(cell_flood *flood, const flood_face *face)
{
    (void)flood;
    return face->blocker.one_way;
}

// Each side of the border is a half-plane.
static void meet_border(cell_flood *flood, uint32_t sides)
{
    const shape_query *query = flood->query;
    shape_contact *contact = (shape_contact *)flood->state;
    const flood_face face = {.blocker = {CUBBY_NONE, BLOB_MATERIAL_WALL, true, false}, .cell = query->cell};
    for (uint32_t side = 0; side < 4; side++) {
        if (((sides >> side) & 1U) == 0) {
            continue;
        }
        const shape_separation start = separation_from_border(query, side);
        const triple normal = start.normal;
        const double closing = -triple_dot(normal, flood->motion);
        // A point has no slack, so rounding must leave it short.
        const double room =
            larger_double(start.gap * (1 - 8 * DBL_EPSILON) + SHAPE_SLACK * rounded_box_size(&query->shape), 0);
        if (separation_overlaps(&start, &query->shape) && -start.gap > contact->depth) {
            contact->depth = -start.gap;
            const shape_approach at_once = {0, start};
            note_wall_contact(flood, &face, &at_once);
        } else if (room < closing * flood->limit) {
            const shape_approach later = {room / closing, start};
            note_wall_contact(flood, &face, &later);
        } else {
            note_other_wall(flood, 0, start.gap, normal);
        }
    }
}

// The cells near the end of an unbroken sweep are the last that the flood reaches.
static uint32_t guess_end_cell(const cell_flood *flood)
{
    const shape_query *query = flood->query;
    if (in_2d(query->dimensions)) {
        return flood->end_cell;
    }
    uint32_t place = flood->count - 1;
    while (place > 0 && flood->count - place < SWEEP_MOST_GUESSES &&
           !cubbyi_core_holds3(query->level, flood->cells[place], query->to)) {
        place--;
    }
    return flood->cells[place];
}

shape_contact cubbyi_find_wall_contact(const shape_query *query)
{
    shape_contact contact = no_shape_contact;
    cell_flood flood;
    const mover_rules *mover = query->mover;
    const bool is_point = mover != NULL && rounded_box_size(&query->shape) == 0;
    cubbyi_begin_flood(&flood, query, FLOOD_MEET_WALLS, is_point ? pass_wall_with_point : meet_swept_wall, &contact);
    flood.needs_only_walls = true;
    const uint32_t contents = flood_cell_contents(query->level, query->cell);
    if (contents_block(query->level, contents, &flood.filter)) {
        const query_blocker blocker = cubbyi_find_blocker(query->level, contents, &flood.filter);
        contact =
            (shape_contact){.depth = INFINITY, .gate = blocker.gate, .body = CUBBY_NONE, .material = blocker.material};
    } else {
        spread_flood(&flood);
    }
    if (mover != NULL && mover->border != 0) {
        meet_border(&flood, mover->border);
    }
    contact.likely_cell = contact.fraction < 1 ? contact.likely_cell : guess_end_cell(&flood);
    contact.stays_in_cell = flood.count == 1 && !flood.is_under_sky;
    cubbyi_end_flood(&flood);
    if (mover != NULL && mover->meet_bodies != NULL && contact.depth == 0) {
        mover->meet_bodies(query, &contact);
    }
    return contact;
}

// Finds the cell in which the centre ends, or returns false if it cannot go straight there. Only a ray tells between
// cubs that share space, or shows that rounding has not carried a very small shape through a wall.
static bool follow_shape_center(const shape_query *query, const shape_contact *contact, triple point, uint32_t *cell)
{
    const bool is_thick = shape_thickness(query) > SETTLE_ROUNDING * float_spacing_at(point, &query->shape);
    if (is_thick && contact->stays_in_cell) {
        *cell = query->cell;
        return true;
    }
    if (is_thick && in_2d(query->dimensions)) {
        *cell = cubby_locate2(query->level, triple_to2(point), contact->likely_cell);
        return true;
    }
    if (cubbyi_core_holds3(query->level, contact->likely_cell, point)) {
        *cell = contact->likely_cell;
        return true;
    }
    const cubby_hit3 hit = cubbyi_cast_shape_center(query, point);
    *cell = hit.cell;
    return !hit.hit;
}

static bool shape_can_stop_at(const shape_query *query, const shape_contact *contact, triple point, double fraction,
                              uint32_t *cell)
{
    if (!follow_shape_center(query, contact, point, cell)) {
        return false;
    }
    if ((fraction > contact->clear_from && fraction < contact->clear_until) || *cell == CUBBY_NONE ||
        rounded_box_size(&query->shape) == 0) {
        return true;
    }
    shape_query standing = *query;
    standing.from = point;
    standing.to = point;
    standing.cell = *cell;
    const shape_contact overlap = cubbyi_find_wall_contact(&standing);
    return overlap.depth == 0 && !overlap.grazes_platform;
}

// Tries the point of contact, and then points ever farther back along the path. Every other try also lifts off the
// wall, since at a grazing angle it is a long way back to any clearance. The start itself is known to be clear.
cubby_hit3 cubbyi_settle_contact(const shape_query *query, const shape_contact *contact)
{
    cubby_hit3 hit = {triple_to3(query->from),
                      triple_to3(contact->normal),
                      0,
                      query->cell,
                      contact->gate,
                      contact->body,
                      contact->material,
                      true,
                      false,
                      CUBBY_OK,
                      0};
    if (contact->depth > 0) {
        hit.normal = (cubby_vec3){0, 0, 0};
        hit.start_solid = true;
        return hit;
    }
    const triple motion = triple_subtract(query->to, query->from);
    const triple touch = triple_step(query->from, motion, contact->fraction);
    const double spacing = float_spacing_at(touch, &query->shape);
    const double least_retreat = larger_double(spacing / triple_length(motion), contact->fraction * DBL_EPSILON);
    double retreat = 0;
    for (uint32_t attempt = 0; retreat < contact->fraction; attempt++) {
        const bool lifts = attempt != 0 && attempt % 2 == 0;
        const triple back = triple_step(touch, motion, -retreat);
        const triple point = triple_rounded(triple_step(back, contact->normal, lifts ? spacing : 0));
        uint32_t cell = CUBBY_NONE;
        if (triple_dot(contact->normal, triple_subtract(point, touch)) >= 0 &&
            shape_can_stop_at(query, contact, point, contact->fraction - retreat, &cell)) {
            hit.point = triple_to3(point);
            hit.fraction = (float)(contact->fraction - retreat);
            hit.cell = cell;
            break;
        }
        if (attempt % 2 == 0) {
            retreat = larger_double(2 * retreat, least_retreat);
        }
    }
    return hit;
}

static cubby_hit3 sweep_as_ray(const shape_query *query, shape_contact *contact)
{
    const cubby_hit3 hit = cubbyi_cast_shape_center(query, query->to);
    *contact = (shape_contact){.fraction = hit.fraction,
                               .normal = triple_from3(hit.normal),
                               .gate = hit.gate,
                               .body = CUBBY_NONE,
                               .material = hit.material};
    return hit;
}

// A mover of no size is a ray, which the border and bodies stop too.
static cubby_hit3 sweep_point(shape_query *query, shape_contact *contact)
{
    const cubby_hit3 hit = sweep_as_ray(query, contact);
    const mover_rules *mover = query->mover;
    if (mover == NULL || hit.start_solid || (mover->border == 0 && mover->meet_bodies == NULL)) {
        return hit;
    }
    query->cell = cubbyi_test_shape_start(query).cell;
    const shape_contact other = query->cell != CUBBY_NONE ? cubbyi_find_wall_contact(query) : no_shape_contact;
    if (other.fraction >= contact->fraction && other.depth == 0) {
        return hit;
    }
    *contact = other;
    return cubbyi_settle_contact(query, contact);
}

// Whether a mover's sweep may meet something that is no edge of its cell.
static bool sweep_meets_more_than_cells(const shape_query *query)
{
    const mover_rules *mover = query->mover;
    return mover != NULL &&
           (mover->meet_bodies != NULL || (mover->border != 0 && cell2_is_outside(query->level, query->cell)));
}

static cubby_hit3 make_sweep_miss(const shape_query *query, uint32_t cell)
{
    return (cubby_hit3){
        triple_to3(query->to), {0, 0, 0}, 1, cell, CUBBY_NONE, CUBBY_NONE, 0, false, false, CUBBY_OK, 0};
}

cubby_hit3 cubbyi_sweep_shape(shape_query *query, shape_contact *contact)
{
    if (cubbyi_has_room2(query) && !sweep_meets_more_than_cells(query)) {
        *contact = no_shape_contact;
        return make_sweep_miss(query, query->cell);
    }
    if (rounded_box_size(&query->shape) == 0) {
        return sweep_point(query, contact);
    }
    query->cell = cubbyi_locate_for_shape(query, query->from);
    if (query->cell == CUBBY_NONE) {
        // In 2D that is millions of pixels away, and where the centre stops, the shape would be in the wall.
        const cubby_hit3 hit = sweep_as_ray(query, contact);
        return in_2d(query->dimensions) && hit.hit && !hit.start_solid ? refused_shape_hit(query, CUBBY_ERROR_ARGUMENT)
                                                                       : hit;
    }
    *contact = cubbyi_find_wall_contact(query);
    if (contact->fraction < 1) {
        const cubby_hit3 hit = cubbyi_settle_contact(query, contact);
        // A centre that is in no cell has left by the sky before the contact.
        return hit.cell != CUBBY_NONE || in_2d(query->dimensions) ? hit : sweep_as_ray(query, contact);
    }
    uint32_t cell = query->cell;
    return follow_shape_center(query, contact, query->to, &cell) ? make_sweep_miss(query, cell)
                                                                 : sweep_as_ray(query, contact);
}

static cubby_hit3 admit_and_sweep(shape_query *query)
{
    const cubby_status status = cubbyi_admit_shape_query(query);
    shape_contact contact;
    return status == CUBBY_OK ? cubbyi_sweep_shape(query, &contact) : refused_shape_hit(query, status);
}

cubby_hit2 cubby_sweep2(const cubby_level *level, const cubby_ray2 *path, cubby_shape2 shape,
                        const cubby_filter *filter, cubby_scratch *scratch)
{
    shape_query query = shape_query2(level, path, shape, filter, scratch);
    const cubby_hit3 hit = admit_and_sweep(&query);
    return hit2_from3(&hit);
}

cubby_hit3 cubby_sweep3(const cubby_level *level, const cubby_ray3 *path, float radius, const cubby_filter *filter,
                        cubby_scratch *scratch)
{
    shape_query query = shape_query3(level, path, radius, filter, scratch);
    return admit_and_sweep(&query);
}

cubby_hit3 cubby_sweep_shape3(const cubby_level *level, const cubby_ray3 *path, cubby_shape3 shape,
                              const cubby_filter *filter, cubby_scratch *scratch)
{
    shape_query query = shape_query3_of(level, path, shape, filter, scratch);
    return admit_and_sweep(&query);
}
