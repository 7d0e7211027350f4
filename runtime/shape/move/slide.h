// A move in progress, and the stages that it goes through: bodies act on it, it is freed from walls, and it slides.
#ifndef CUBBY_RUNTIME_SHAPE_MOVE_SLIDE_H
#define CUBBY_RUNTIME_SHAPE_MOVE_SLIDE_H

#include "runtime/shape/sweep/sweep.h"

#include "cubby/move.h"

enum {
    MOVE_STANDING_SPACINGS = 16, // sliding leaves a walker no farther than this above the ground, in float spacings
};

// The query's start and cell are where the shape is now. An altitude is that of its centre, along `up`.
typedef struct slide_state {
    shape_query query;
    mover_rules *rules; // the query's
    const cubby_move_options *options;
    double slope_limit;
    bool walks;             // off while a body moves it
    bool is_grounded;       // steps are measured from the ground at their foot, and not from the altitude below
    double stride_altitude; // at which the stride began
    double step_height;     // that it may go up at present
    double raised;          // by steps, in this stride
    double pushed;          // how far bodies have pushed it
    triple stride;
    cubby_move_result3 result;
} slide_state;

typedef enum slide_outcome {
    SLIDE_ARRIVED, // the motion was used up
    SLIDE_HALTED,  // no way was left to go on
    SLIDE_OVERLAPS,
} slide_outcome;

// Is shown each contact of a slide, and may change it. Returns true if it has moved the shape out of the way instead.
typedef bool slide_helper(slide_state *state, shape_contact *contact);

// Moves the shape, unless it starts overlapping a wall, and adds what it meets to the result. A walker's motion must be
// either level or upright. `helper` may be NULL.
slide_outcome cubbyi_slide(slide_state *state, triple motion, slide_helper *helper);

// Moves a walker. Returns false if it starts overlapping a wall.
bool cubbyi_walk(slide_state *state, triple motion, bool was_on_ground);

// For a stride: raises the shape to the top of a step, or lowers it under a lintel.
slide_helper cubbyi_step_up;

// For a fall: makes level ground of the edge of a step that the shape is part of the way up.
slide_helper cubbyi_stand_on_step;

// For a rise: moves the shape sideways, past a corner.
slide_helper cubbyi_nudge_past_corner;

// Frees a shape that overlaps walls, by no more than `limit`. Returns false, and leaves it, if that cannot be done.
bool cubbyi_push_out(slide_state *state, double limit);

// Lets the bodies that have moved in this frame carry and push the shape. Returns false if one crushes it.
bool cubbyi_yield_to_bodies(slide_state *state, bool was_on_ground);

// Adds a surface to the result, unless it is already there.
void cubbyi_note_slide_contact(slide_state *state, const shape_contact *contact);

// The point nearest `target` that floats can hold, and that is not behind any plane through it with these normals.
triple cubbyi_round_off_planes(triple target, const rounded_box *shape, const triple *normals, uint32_t count);

// Moves a query's start straight on until something stops it. Returns whether anything did, and gives its normal.
bool cubbyi_advance_shape(shape_query *query, triple motion, triple *normal);

static inline double mover_altitude(const shape_query *query)
{
    return triple_dot(query->from, query->mover->up);
}

static inline double mover_standing_gap(const shape_query *query)
{
    return MOVE_STANDING_SPACINGS * float_spacing_at(query->from, &query->shape);
}

#endif
