// Judges whether a platformer can reach targets. Two searches close in from either side. One plays real ticks, and
// what it finds is a proof. The other covers all that the body could do and a little more, so what it misses is
// impossible. What lies between them is unproved.
#ifndef CUBBY_COOKER_NAV_JUMP_PROVE_H
#define CUBBY_COOKER_NAV_JUMP_PROVE_H

#include "cooker/nav/jump/ranges.h"

#include "cubby/prove.h"

typedef struct jump_question {
    const cubby_level *level;
    cubby_platformer platformer;
    cubby_platformer_state start; // not dead
    const cubby_gates *gates;     // at the start, or NULL; keys open more
    const jump_box *targets;      // to touch, in the level's coordinates
    size_t target_count;
    size_t goal_count; // so many of the first targets end the level, for cook_find_traps()
} jump_question;

// Places the body with some keys, as the question's `start`. Returns false if it does not fit, or dies there.
bool cook_start_question(cook_context *cook, jump_question *question, cubby_vec2 from, uint64_t keys);

typedef struct jump_run {
    COOK_ARRAY(cubby_platformer_input) inputs;
    COOK_ARRAY(cubby_vec2) points; // the start, and then one for each input
} jump_run;

#define JUMP_CUT_OFF "no jump of any strength leads there: walls, closed gates or something deadly cut it off"

// Why a target is impossible, in a designer's terms.
typedef struct jump_failure {
    const char *cause; // NULL if no stronger jump would help
    const char *remedy;
    COOK_ARRAY(cubby_vec2) arc; // of the jump that fails
} jump_failure;

// A stretch of floor that the body's feet can be on.
typedef struct jump_floor {
    cubby_vec2 ends[2];
} jump_floor;

typedef COOK_ARRAY(jump_floor) jump_floors;

// A place that can be reached, but from which no goal can be and where the body cannot die.
typedef struct jump_trap {
    jump_run run; // that leads into it
    uint64_t keys;
} jump_trap;

typedef COOK_ARRAY(jump_trap) jump_traps;

typedef struct jump_prover jump_prover;

// Judges every target. The question must outlive the prover.
jump_prover *cook_prove_jumps(cook_context *cook, const jump_question *question);

cubby_verdict cook_jump_verdict(const jump_prover *prover, uint32_t target);

// Each of these three is for a target with the one verdict.
jump_run cook_proved_run(jump_prover *prover, uint32_t target);
jump_failure cook_explain_impossible(jump_prover *prover, uint32_t target);
const char *cook_explain_unproved(const jump_prover *prover);

// By about how much the body's jump could be lower before a goal that is proved becomes impossible. Infinite if it
// need not jump at all.
double cook_measure_spare_height(jump_prover *prover);

// Where the generous search can stand.
jump_floors cook_list_floors(jump_prover *prover);

// `is_whole` is set to whether every floor was judged within the budget.
jump_traps cook_find_traps(jump_prover *prover, bool *is_whole);

#endif
