// Sliding a shape along the surfaces that it meets.
#ifndef CUBBY_RUNTIME_SHAPE_MOVE_SLIDE_H
#define CUBBY_RUNTIME_SHAPE_MOVE_SLIDE_H

#include "runtime/shape/sweep/sweep.h"

#include "cubby/move.h"

// A move in progress. The query's start and cell are where the shape is now.
typedef struct slide_state {
    shape_query query;
    triple up;
    double ground_cosine; // of the steepest ground
    double slope_limit;
    double snap_distance;
    bool walks;
    cubby_move_result3 result;
} slide_state;

typedef enum slide_outcome {
    SLIDE_ARRIVED, // the motion was used up
    SLIDE_HALTED,  // no way was left to go on
    SLIDE_OVERLAPS,
} slide_outcome;

// Moves the shape, unless it starts overlapping a wall, and adds what it meets to the result. A walker's motion must be
// either level or upright.
slide_outcome cubbyi_slide(slide_state *state, triple motion);

// Frees a shape that overlaps walls, by no more than `limit`. Returns false, and leaves it, if that cannot be done.
bool cubbyi_push_out(slide_state *state, double limit);

// Adds a surface to the result, unless it is already there.
void cubbyi_note_slide_contact(slide_state *state, const shape_contact *contact);

// The point nearest `target` that floats can hold, and that is not behind any plane through it with these normals.
triple cubbyi_round_off_planes(triple target, const rounded_box *shape, const triple *normals, uint32_t count);

#endif
