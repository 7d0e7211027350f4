// Measures how much of its jump a body needs, by bisection over the generous search. That covers the tightest ledge and
// the widest gap alike, on whichever way asks least.
#include "cooker/nav/jump/prover.h"

#include "cooker/nav/jump/flight.h"

enum {
    SPARE_MOST_NODES = 1000000 // over all the searches; past that the answer is coarser
};

#define SPARE_PRECISION 0.05 // pixels

static bool touches_proved_goals(const jump_prover *prover, const jump_reach *reach, uint32_t *goal)
{
    while (*goal < prover->question->goal_count &&
           (prover->verdicts[*goal] != CUBBY_VERDICT_PROVED || cook_table_get(&reach->touches, *goal) != CUBBY_NONE)) {
        ++*goal;
    }
    return *goal == prover->question->goal_count;
}

static bool is_enough(jump_prover *prover, float part, size_t *nodes)
{
    jump_reach *reach = cook_new_reach(cook_prover_reach(prover)->world, part, 1);
    uint32_t goal = 0;
    cook_offer_start(reach);
    while (!touches_proved_goals(prover, reach, &goal) && cook_advance_reach(reach)) {
    }
    *nodes += reach_effort(reach);
    cook_free_reach(reach);
    return goal == prover->question->goal_count;
}

double cook_measure_spare_height(jump_prover *prover)
{
    const cubby_platformer *platformer = &prover->question->platformer;
    size_t nodes = 0;
    if (is_enough(prover, 0, &nodes)) {
        return INFINITY;
    }
    float weak = 0;
    float enough = 1;
    const double height = cook_launch_height(platformer, platformer->jump_speed);
    while (nodes < SPARE_MOST_NODES + 2 * prover->reach->nodes.count &&
           (enough * enough - weak * weak) * height > SPARE_PRECISION && enough - weak > 0x1p-16F) {
        const float middle = (weak + enough) / 2;
        *(is_enough(prover, middle, &nodes) ? &enough : &weak) = middle;
    }
    return height - cook_launch_height(platformer, platformer->jump_speed * enough);
}
