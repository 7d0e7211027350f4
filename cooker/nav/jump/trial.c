// Plays one move of a jump graph.
#include "cooker/nav/jump/trial.h"

#include "runtime/internal.h"

enum {
    TRIAL_MOST_TICKS = 4000
};

typedef struct trial {
    const graph_builder *builder;
    cubby_platformer_state state;
    cubby_chase chase;
    uint32_t gate;
} trial;

static trial begin_trial(const graph_builder *builder, const cubby_jump_leg *leg)
{
    return (trial){
        builder,
        cubby_place_platformer(builder->level, &builder->platformer, leg->from, builder->open_gates, builder->scratch),
        {.leg = *leg},
        CUBBY_NONE};
}

// A move may depend on one gate.
static bool note_gates(trial *run)
{
    const graph_builder *builder = run->builder;
    uint32_t gates[2];
    cubby_overlap_details details = {.gates = {gates, COOK_LENGTH(gates), 0}};
    const cubby_shape2 shape = {0, {builder->platformer.size.x / 2, builder->platformer.size.y / 2}};
    cubby_overlap2(builder->level, run->state.position, run->state.cell, shape, NULL, builder->scratch, &details);
    if (details.gates.count == 1 && run->gate == CUBBY_NONE) {
        run->gate = gates[0];
    }
    return details.gates.count == 0 || (details.gates.count == 1 && run->gate == gates[0]);
}

// Returns false if the move has gone wrong, or has come to a standstill.
static bool play_tick(trial *run)
{
    const graph_builder *builder = run->builder;
    const cubby_platformer_state before = run->state;
    const cubby_platformer_input input = cubbyi_pilot_leg(&builder->platformer, &run->state, &run->chase);
    cubby_tick_platformer(builder->level, &builder->platformer, &run->state, input, builder->open_gates,
                          builder->scratch);
    run->state.keys = 0;
    const bool has_moved = before.position.x != run->state.position.x || before.position.y != run->state.position.y ||
                           before.velocity.x != run->state.velocity.x || before.velocity.y != run->state.velocity.y;
    return has_moved && !run->state.dead && run->state.lift == CUBBY_NONE && run->chase.ticks < TRIAL_MOST_TICKS &&
           (level_gates_count(builder->level) == 0 || note_gates(run));
}

graph_move cook_plan_move(const graph_builder *builder, cubby_leg_kind kind, uint32_t from, double from_x, uint32_t to,
                          double to_x, double via)
{
    const cubby_vec2 start = cook_span_point(&builder->spans, from, from_x);
    const cubby_vec2 end = cook_span_point(&builder->spans, to, to_x);
    return (graph_move){{start, end, start.x, (float)via, kind, 0, {0}}, {from, to}, CUBBY_NONE};
}

static bool is_lost(const trial *run, const graph_move *move)
{
    const graph_builder *builder = run->builder;
    const cubby_platformer_state *state = &run->state;
    const bool is_flight = move->leg.kind == CUBBY_LEG_JUMP || move->leg.kind == CUBBY_LEG_DROP;
    if (state->on_ground) {
        return is_flight && run->chase.has_left_ground &&
               cook_span_under(&builder->spans, state->position) != move->spans[1];
    }
    const bool can_rise = state->velocity.y < 0 || state->air_jumps_used < builder->platformer.air_jumps;
    return is_flight && !can_rise && state->position.y > move->leg.to.y + builder->platformer.size.y;
}

bool cook_try_move(graph_builder *builder, graph_move move)
{
    trial run = begin_trial(builder, &move.leg);
    if (!run.state.on_ground || !cubbyi_is_at_rest(&builder->platformer, &run.state, move.leg.from)) {
        return false;
    }
    while (!cubbyi_is_at_rest(&builder->platformer, &run.state, move.leg.to)) {
        if (!play_tick(&run) || is_lost(&run, &move)) {
            return false;
        }
    }
    move.leg.ticks = run.chase.ticks;
    move.gate = run.gate;
    if (move.leg.ticks > 0) {
        COOK_PUSH(builder->cook, builder->moves, move);
        cook_table_set(builder->cook, &builder->joined, (uint64_t)move.spans[0] << 32 | move.spans[1], 0);
    }
    return true;
}

void cook_try_blind_move(graph_builder *builder, cubby_leg_kind kind, uint32_t from, double from_x, double toward)
{
    graph_move move = cook_plan_move(builder, kind, from, from_x, from, from_x, toward);
    move.leg.to = (cubby_vec2){(float)toward, INFINITY};
    trial run = begin_trial(builder, &move.leg);
    uint32_t landing = from;
    while (landing == from || landing == CUBBY_NONE) {
        if (!play_tick(&run) || (run.state.on_ground && run.chase.has_left_ground && kind == CUBBY_LEG_JUMP &&
                                 cook_span_under(&builder->spans, run.state.position) == from)) {
            return;
        }
        landing = run.state.on_ground ? cook_span_under(&builder->spans, run.state.position) : CUBBY_NONE;
    }
    // A body that can walk off to a floor looks foolish if it leaps there.
    if (kind != CUBBY_LEG_JUMP || cook_table_get(&builder->joined, (uint64_t)from << 32 | landing) == CUBBY_NONE) {
        cook_try_move(builder, cook_plan_move(builder, kind, from, from_x, landing, run.state.position.x, toward));
    }
}
