// Tries moves between spans by playing them with the runtime's own tick and steering, and keeps those that arrive.
#ifndef CUBBY_COOKER_NAV_JUMP_TRIAL_H
#define CUBBY_COOKER_NAV_JUMP_TRIAL_H

#include "cooker/nav/jump/spans.h"

#include "cubby/jump.h"

typedef struct graph_move {
    cubby_jump_leg leg;
    uint32_t spans[2]; // that it starts and ends on
    uint32_t gate;     // that it passes, or CUBBY_NONE
} graph_move;

typedef struct graph_builder {
    cook_context *cook;
    const cubby_level *level;
    cubby_platformer platformer;
    const cubby_gates *open_gates;
    cubby_scratch *scratch;
    jump_spans spans;
    double height; // of the highest ledge that the body gets onto
    COOK_ARRAY(graph_move) moves;
    cook_table joined; // the pairs of spans that have one
} graph_builder;

// A move between two places of spans, with no run-up.
graph_move cook_plan_move(const graph_builder *builder, cubby_leg_kind kind, uint32_t from, double from_x, uint32_t to,
                          double to_x, double via);

// Keeps a move if it arrives, and returns whether it did.
bool cook_try_move(graph_builder *builder, graph_move move);

// Steers toward an x to see where that lands, and then tries a move to there.
void cook_try_blind_move(graph_builder *builder, cubby_leg_kind kind, uint32_t from, double from_x, double toward);

// Tries the moves that the spans suggest.
void cook_find_moves(graph_builder *builder);

#endif
