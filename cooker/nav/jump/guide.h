// A rough measure of the way that is left: the distance to the nearest target over a coarse grid, for a body that
// flies. It only orders the search for a proof, so it may be as wrong as it likes.
#ifndef CUBBY_COOKER_NAV_JUMP_GUIDE_H
#define CUBBY_COOKER_NAV_JUMP_GUIDE_H

#include "cooker/nav/jump/prove.h"

typedef struct jump_guide {
    cook_vec2 origin;
    double size; // of a square
    uint32_t columns;
    uint32_t rows;
    uint8_t *costs; // of entering each square
} jump_guide;

jump_guide cook_lay_guide(cook_context *cook, const jump_question *question, double size);

// Fills in, for each square, its distance from the nearest of some squares.
void cook_spread_guide(cook_context *cook, const jump_guide *guide, const cook_indices *sources, uint32_t *distances);

static inline uint32_t guide_squares(const jump_guide *guide)
{
    return guide->columns * guide->rows;
}

// Points beyond the grid count as in its outermost squares.
static inline uint32_t guide_square(const jump_guide *guide, double x, double y)
{
    const double column = range_clamp((jump_range){0, guide->columns - 1}, (x - guide->origin.x) / guide->size);
    const double row = range_clamp((jump_range){0, guide->rows - 1}, (y - guide->origin.y) / guide->size);
    return (uint32_t)row * guide->columns + (uint32_t)column;
}

#endif
