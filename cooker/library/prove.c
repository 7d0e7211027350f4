// The public form of the platformer's prover.
#include "cooker/nav/jump/prove.h"
#include "cooker/base/release.h"

#include "cooker/source/agents.h"

#include "cubby/level.h"

typedef struct proof_call {
    const cubby_level *level;
    const cubby_proof_request *request;
    cubby_proof proof;
} proof_call;

static bool is_sound(const cubby_proof_request *request)
{
    const cubby_platformer *body = &request->platformer;
    const float positive[] = {body->size.x, body->size.y, body->gravity, body->run_speed};
    const float others[] = {body->jump_speed,       body->tick_rate, body->max_fall, body->acceleration,
                            body->air_acceleration, body->coyote,    body->step,     body->climb_speed,
                            body->wall_jump,        request->half.x, request->half.y};
    bool is_within = isfinite(request->from.x + request->from.y + request->to.x + request->to.y);
    for (size_t i = 0; i < COOK_LENGTH(positive); i++) {
        is_within &= positive[i] >= JUMP_LEAST_NUMBER && positive[i] <= JUMP_MOST_NUMBER;
    }
    for (size_t i = 0; i < COOK_LENGTH(others); i++) {
        is_within &= others[i] >= 0 && others[i] <= JUMP_MOST_NUMBER;
    }
    return is_within && body->air_jumps <= BLOB_MOST_AIR_JUMPS && (body->tick_rate == 0 || body->tick_rate >= 1);
}

static void keep_answer(cook_context *cook, jump_prover *prover, cubby_proof *proof)
{
    proof->verdict = cook_jump_verdict(prover, 0);
    if (proof->verdict == CUBBY_VERDICT_PROVED) {
        const jump_run run = cook_proved_run(prover, 0);
        cook_keep(cook, run.inputs.items);
        cook_keep(cook, run.points.items);
        *proof =
            (cubby_proof){CUBBY_COOK_OK,    proof->verdict, "", run.inputs.items, run.inputs.count, run.points.items,
                          run.points.count, NULL,           {0}};
    } else if (proof->verdict == CUBBY_VERDICT_IMPOSSIBLE) {
        const jump_failure failure = cook_explain_impossible(prover, 0);
        cook_keep(cook, failure.arc.items);
        proof->points = failure.arc.items;
        proof->point_count = failure.arc.count;
        proof->reason = cook_keep_text(cook, failure.cause != NULL ? failure.cause : JUMP_CUT_OFF);
    } else {
        proof->reason = cook_explain_unproved(prover);
    }
}

static void prove_job(cook_context *cook, void *argument)
{
    proof_call *call = argument;
    const cubby_proof_request *request = call->request;
    if (call->level == NULL || request == NULL || cubby_get_level_info(call->level).dimensions != 2 ||
        !is_sound(request)) {
        cook_abort(cook, CUBBY_COOK_BAD_REQUEST);
    }
    const jump_box target = {range_grown(range_at(request->to.x), request->half.x),
                             range_grown(range_at(request->to.y), request->half.y)};
    jump_question question = {call->level, request->platformer, .gates = request->gates, .targets = &target,
                              .target_count = 1};
    if (cook_start_question(cook, &question, request->from, request->keys)) {
        keep_answer(cook, cook_prove_jumps(cook, &question), &call->proof);
    } else {
        call->proof.reason = "the body does not fit at the start, or dies there";
    }
}

cubby_proof cubby_prove_jump(const cubby_level *level, const cubby_proof_request *request,
                             const cubby_cook_options *options)
{
    proof_call call = {level, request, {.reason = ""}};
    const cubby_cook_result ended = cook_run(options, prove_job, &call);
    cubby_proof proof = ended.status == CUBBY_COOK_OK ? call.proof : (cubby_proof){ended.status, .reason = ""};
    proof.owner = ended.owner;
    return proof;
}

void cubby_proof_free(cubby_proof *proof)
{
    COOK_FREE_RESULT(proof);
}
