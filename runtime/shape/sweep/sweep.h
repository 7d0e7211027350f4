// The steps of a sweep, which movement, bodies and bullets put together in their own ways.
#ifndef CUBBY_RUNTIME_SHAPE_SWEEP_SWEEP_H
#define CUBBY_RUNTIME_SHAPE_SWEEP_SWEEP_H

#include "runtime/shape/sweep/flood.h"

#include "cubby/body.h"

typedef struct shape_contact {
    double fraction; // 1 if nothing was struck
    double depth;    // of the deepest overlap at the start, or 0; infinite if the centre is in a solid
    triple normal;
    double clear_from; // between these fractions, no other wall is within a rounding error of the shape
    double clear_until;
    uint32_t gate;
    uint32_t body;
    uint32_t likely_cell; // where the centre probably ends
    bool stays_in_cell;   // the centre cannot leave the cell that it starts in
    uint8_t material;
    bool grazes_platform; // it starts only a rounding error deep in the front of a one-way edge or body
} shape_contact;

// Replaces a contact with the level if a body comes first.
typedef void mover_body_search(const shape_query *query, shape_contact *contact);

struct mover_rules {
    triple up;
    double ground_cosine; // of the steepest ground
    bool walks;
    uint8_t border;                 // the cubby_border sides that are walls
    bool passes_moved_bodies;       // those that have moved in this frame are no obstacle
    bool passes_overlapped_bodies;  // nor are those that it starts in
    mover_body_search *meet_bodies; // NULL without bodies, so that a game without them links none of their code
    const cubby_bodies *bodies;
    const cubby_body_filter *body_filter;
};

static inline bool mover_finds_ground(const mover_rules *mover, triple normal)
{
    return triple_dot(normal, mover->up) >= mover->ground_cosine;
}

// Of a query's shape at its start, from the side of a 2D extent whose cubby_border is 1 << side.
static inline shape_separation separation_from_border(const shape_query *query, uint32_t side)
{
    const blob_level *extent = level_level(query->level);
    const double sign = side % 2 == 0 ? 1 : -1;
    const triple normal = {side < 2 ? sign : 0, side < 2 ? 0 : sign, 0};
    const triple corner = triple_from_floats(side % 2 == 0 ? extent->minimum : extent->maximum);
    const double reach = query->shape.radius + box_reach_along(query->shape.half, normal);
    return (shape_separation){triple_dot(normal, triple_subtract(query->from, corner)) - reach, normal};
}

// The first wall that the shape meets, or the one that it starts deepest in. The query's cell must hold its start.
shape_contact cubbyi_find_wall_contact(const shape_query *query);

// Turns a contact into a hit at a point that floats can hold, and where the shape overlaps nothing.
cubby_hit3 cubbyi_settle_contact(const shape_query *query, const shape_contact *contact);

// Whether a 2D shape surely stays inside its query's cell, which is empty. Any number will do for the cell.
bool cubbyi_has_room2(const shape_query *query);

// A whole sweep, for a query that has been admitted. It corrects the query's cell.
cubby_hit3 cubbyi_sweep_shape(shape_query *query, shape_contact *contact);

// Whether a one-way edge stops a shape that reaches it from clear of it, with this normal.
bool cubbyi_one_way_edge_stops(const cell_flood *flood, const flood_face *face, triple normal);

// The same for a one-way body, or for an end of an edge that no other continues. `front` is the way that it faces.
bool cubbyi_one_way_end_stops(const shape_query *query, triple motion, triple front, triple normal);

static inline cubby_hit3 refused_shape_hit(const shape_query *query, cubby_status status)
{
    return (cubby_hit3){.point = triple_to3(query->from),
                        .cell = CUBBY_NONE,
                        .gate = CUBBY_NONE,
                        .body = CUBBY_NONE,
                        .hit = true,
                        .status = (uint8_t)status};
}

static inline cubby_hit3 hit3_from2(const cubby_hit2 *hit)
{
    return (cubby_hit3){vec3_from2(hit->point),
                        vec3_from2(hit->normal),
                        hit->fraction,
                        hit->cell,
                        hit->gate,
                        hit->body,
                        hit->material,
                        hit->hit,
                        hit->start_solid,
                        hit->status,
                        0};
}

static inline cubby_hit2 hit2_from3(const cubby_hit3 *hit)
{
    return (cubby_hit2){vec2_from3(hit->point),
                        vec2_from3(hit->normal),
                        hit->fraction,
                        hit->cell,
                        hit->gate,
                        hit->body,
                        hit->material,
                        hit->hit,
                        hit->start_solid,
                        hit->status,
                        0};
}

#endif
