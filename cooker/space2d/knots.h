// Thins out a knot: a place where so many segments meet that no cut of space parts them.
#ifndef CUBBY_COOKER_SPACE2D_KNOTS_H
#define CUBBY_COOKER_SPACE2D_KNOTS_H

#include "cooker/space2d/exact.h"

// In steps. Far more than the rounding error of all the clipping that a piece goes through.
#define PIECE_SLACK (1.0 / 4096)

// What is left of a segment in one part of space.
typedef struct segment_piece {
    cook_vec2 from;
    cook_vec2 to;
    uint32_t segment;
} segment_piece;

static inline cook_vec2 piece_point(const segment_piece *piece, double fraction)
{
    return (cook_vec2){piece->from.x + (piece->to.x - piece->from.x) * fraction,
                       piece->from.y + (piece->to.y - piece->from.y) * fraction};
}

// Writes the first of each set of equal pieces to `kept`, and returns how many that is.
size_t cook_drop_equal_pieces(cook_context *cook, const segment_piece *pieces, size_t count, segment_piece *kept);

// Whether two segments cross or touch, and if so a step where they do.
bool cook_find_meeting(const plane_segment *first, const plane_segment *second, plane_point *step);

// How many of the pieces have a stretch that rounds to `step`.
size_t cook_count_pieces_in_step(const segment_piece *pieces, size_t count, plane_point step);

// Writes the pieces without those stretches to `kept`, which must have room for twice as many, and returns their count.
size_t cook_punch_out_step(const segment_piece *pieces, size_t count, plane_point step, segment_piece *kept);

#endif
