// The search for the bodies near a shape's path, which casts, movers and the list of near bodies share.
#ifndef CUBBY_RUNTIME_SHAPE_BODY_SEARCH_H
#define CUBBY_RUNTIME_SHAPE_BODY_SEARCH_H

#include "runtime/shape/body/buckets.h"

typedef struct body_search body_search;

// Is shown each body that the filter sees and the shape may touch, once for each cell that they share.
typedef void body_meeting(body_search *search, const bucket_place *entry);

struct body_search {
    cell_flood flood;
    bucket_arrays arrays;
    cubby_body_filter filter;
    double reach; // of the shape, with room for rounding
    body_meeting *meet;
    void *state;  // for `meet`
    bool is_done; // set by `meet` to end the search
};

// Begins the search's flood, which the caller spreads and ends. `filter` may be NULL.
void cubbyi_begin_body_search(body_search *search, const shape_query *query, const cubby_bodies *bodies,
                              const cubby_body_filter *filter, body_meeting *meet, void *state);

// Meets the bodies of one cell, as the flood does on entering it.
void cubbyi_search_cell_buckets(body_search *search, uint32_t cell);

// The obstacle is the centre of a body, and the shape is body_plus_shape().
separation_measure cubbyi_separation_from_body;

// Whether a body stops a shape that comes from clear of it by this motion, and reaches it with this normal.
bool cubbyi_body_stops(const shape_query *query, triple motion, const body_record *record, triple normal);

// A mover's search for a body that comes before its contact with the level.
mover_body_search cubbyi_meet_mover_bodies;

// The Minkowski sum, which is a rounded box again.
static inline rounded_box body_plus_shape(const shape_query *query, const body_record *record)
{
    rounded_box sum = {triple_add(query->shape.half, triple_from_floats(record->half)),
                       query->shape.radius + record->radius};
    // A flat box has no inside, so in 2D it is given a depth that never decides.
    sum.half.z = in_2d(query->dimensions) ? sum.half.x + sum.half.y : sum.half.z;
    return sum;
}

#endif
