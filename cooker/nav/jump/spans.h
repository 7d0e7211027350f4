// The spans of a jump graph: floors joined from left to right wherever a body can walk from one to the next.
#ifndef CUBBY_COOKER_NAV_JUMP_SPANS_H
#define CUBBY_COOKER_NAV_JUMP_SPANS_H

#include "cooker/nav/jump/terrain.h"

typedef struct jump_span {
    jump_range x;   // where the body is safely on it
    uint32_t first; // in `members`
    uint32_t count;
} jump_span;

typedef struct jump_spans {
    jump_terrain *terrain;
    COOK_ARRAY(jump_span) spans;
    cook_indices members; // the terrain's surfaces, by span and from left to right
    uint32_t *span_of;    // by surface; CUBBY_NONE for one that is in no span
} jump_spans;

// Lifts are left out, and a spring ends a span.
jump_spans cook_find_spans(jump_terrain *terrain, double step);

const terrain_surface *cook_span_surface(const jump_spans *spans, uint32_t span, double x);

// The point of a span that is nearest to x.
cubby_vec2 cook_span_point(const jump_spans *spans, uint32_t span, double x);

// The span that a body stands on, or CUBBY_NONE.
uint32_t cook_span_under(const jump_spans *spans, cubby_vec2 position);

#endif
