// The first body in the way of a ray, a sweep or a mover.
#include "runtime/shape/body/search.h"

// A fraction of the motion before which the bounding spheres do not touch. Starting there saves most of the search.
static double entry_to_body(const body_search *search, const body_record *record)
{
    const triple motion = search->flood.motion;
    const triple offset = triple_subtract(triple_from_floats(record->center), search->flood.query->from);
    const double reach = record->reach + search->reach;
    const double excess = triple_dot(offset, offset) - reach * reach;
    const double progress = triple_dot(offset, motion);
    const double room = progress * progress - triple_dot(motion, motion) * excess;
    return excess > 0 && progress > 0 ? excess / (progress + sqrt(larger_double(room, 0))) : 0;
}

static triple front_of_body(const cubby_level *level, const body_record *record)
{
    if (record->one_way >= CUBBY_SIDE_LEFT) {
        return (triple){record->one_way == CUBBY_SIDE_LEFT ? -1.0 : 1.0, 0, 0};
    }
    const triple up = in_2d(level->dimensions) ? (triple){0, -1, 0} : triple_from_floats(level_level(level)->up);
    return triple_scale(up, record->one_way == CUBBY_SIDE_TOP ? 1 : -1);
}

bool cubbyi_body_stops(const shape_query *query, triple motion, const body_record *record, triple normal)
{
    if (record->one_way == CUBBY_SIDE_ALL) {
        return true;
    }
    const cubby_filter *filter = query->filter;
    return (filter == NULL || (filter->flags & CUBBY_FILTER_DROP_THROUGH) == 0) &&
           cubbyi_one_way_end_stops(query, motion, front_of_body(query->level, record), normal);
}

static void cast_at_body(body_search *search, const bucket_place *place)
{
    cell_flood *flood = &search->flood;
    const shape_query *query = flood->query;
    const mover_rules *mover = query->mover;
    const body_record *record = &search->arrays.records[place->body];
    shape_contact *contact = (shape_contact *)search->state;
    // Rounding the contact must now be checked against this body too.
    contact->clear_until = -1;
    const double entry = entry_to_body(search, record);
    if (entry > flood->limit ||
        (mover != NULL && mover->passes_moved_bodies && triple_largest(body_motion(mover->bodies, record)) > 0)) {
        return;
    }
    const triple center = triple_from_floats(record->center);
    const rounded_box sum = body_plus_shape(query, record);
    shape_approach approach = {
        entry, cubbyi_separation_from_body(&center, &sum, triple_step(query->from, flood->motion, entry))};
    if (entry == 0 && separation_overlaps(&approach.separation, &sum)) {
        if (record->one_way != CUBBY_SIDE_ALL) {
            contact->grazes_platform |= -approach.separation.gap < flood->rounding &&
                                        triple_dot(approach.separation.normal, front_of_body(query->level, record)) > 0;
            return;
        }
        if (mover != NULL && mover->passes_overlapped_bodies) {
            return;
        }
        contact->depth = -approach.separation.gap;
        search->is_done = true;
    } else if (rounded_box_size(&sum) == 0 ||
               !approach_obstacle(&approach, cubbyi_separation_from_body, &center, &sum, query->from, flood->motion,
                                  flood->limit) ||
               !cubbyi_body_stops(query, flood->motion, record, approach.separation.normal)) {
        return;
    }
    contact->fraction = approach.fraction;
    contact->normal = approach.separation.normal;
    contact->body = place->body;
    contact->gate = CUBBY_NONE;
    contact->material = 0;
    cubbyi_narrow_flood(flood, approach.fraction, flood->radius);
}

// The contact's fraction is how far to look.
static void find_body_contact(const shape_query *query, const cubby_bodies *bodies, const cubby_body_filter *filter,
                              shape_contact *contact)
{
    body_search search;
    cell_flood *flood = &search.flood;
    cubbyi_begin_body_search(&search, query, bodies, filter, cast_at_body, contact);
    cubbyi_narrow_flood(flood, contact->fraction, flood->radius);
    spread_flood(flood);
    if (contact->body != CUBBY_NONE) {
        contact->likely_cell = in_2d(query->dimensions) ? flood->end_cell : flood->cells[flood->count - 1];
        contact->stays_in_cell = flood->count == 1 && !flood->is_under_sky;
    }
    cubbyi_end_flood(flood);
}

void cubbyi_meet_mover_bodies(const shape_query *query, shape_contact *contact)
{
    find_body_contact(query, query->mover->bodies, query->mover->body_filter, contact);
}

void cubbyi_strike_bodies(shape_query *query, const cubby_bodies *bodies, const cubby_body_filter *filter,
                          cubby_hit3 *hit)
{
    if (hit->start_solid || hit->status != CUBBY_OK) {
        return;
    }
    query->cell = cubbyi_locate_for_shape(query, query->from);
    if (query->cell == CUBBY_NONE) {
        return;
    }
    shape_contact contact = {.fraction = hit->fraction, .gate = CUBBY_NONE, .body = CUBBY_NONE};
    find_body_contact(query, bodies, filter, &contact);
    if (contact.body != CUBBY_NONE) {
        *hit = cubbyi_settle_contact(query, &contact);
    }
}

static cubby_hit3 cast_among_bodies(shape_query *query, const cubby_bodies *bodies, const cubby_body_filter *filter)
{
    const cubby_status status = cubbyi_admit_body_query(query, bodies);
    if (status != CUBBY_OK) {
        return refused_shape_hit(query, status);
    }
    shape_contact wall;
    cubby_hit3 hit = cubbyi_sweep_shape(query, &wall);
    cubbyi_strike_bodies(query, bodies, filter, &hit);
    return hit;
}

cubby_hit2 cubby_bodies_cast2(const cubby_level *level, const cubby_bodies *bodies, const cubby_ray2 *path,
                              cubby_shape2 shape, const cubby_body_filter *body_filter, const cubby_filter *filter,
                              cubby_scratch *scratch)
{
    shape_query query = shape_query2(level, path, shape, filter, scratch);
    const cubby_hit3 hit = cast_among_bodies(&query, bodies, body_filter);
    return hit2_from3(&hit);
}

cubby_hit3 cubby_bodies_cast3(const cubby_level *level, const cubby_bodies *bodies, const cubby_ray3 *path,
                              float radius, const cubby_body_filter *body_filter, const cubby_filter *filter,
                              cubby_scratch *scratch)
{
    shape_query query = shape_query3(level, path, radius, filter, scratch);
    return cast_among_bodies(&query, bodies, body_filter);
}

cubby_hit3 cubby_bodies_cast_shape3(const cubby_level *level, const cubby_bodies *bodies, const cubby_ray3 *path,
                                    cubby_shape3 shape, const cubby_body_filter *body_filter,
                                    const cubby_filter *filter, cubby_scratch *scratch)
{
    shape_query query = shape_query3_of(level, path, shape, filter, scratch);
    return cast_among_bodies(&query, bodies, body_filter);
}
