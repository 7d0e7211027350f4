// The queries `jump` and `jump-path`.
#include "cooker/cli/query.h"

#include "cubby/jump.h"
#include "cubby/prove.h"

static bool find_platformer(query_line *query, cubby_platformer *platformer)
{
    const char *name = query_text(query, "agent", NULL);
    if (name == NULL) {
        query_refuse(query, "name a platformer of the level's settings, with agent=NAME.");
    } else if (!cubby_get_platformer(query->level, cubby_find_agent(query->level, name), 0, platformer)) {
        query_refuse(query, "the level was cooked with no platformer named '%s'.", name);
    } else if (query_text(query, "mask", NULL) != NULL || query_text(query, "drop", NULL) != NULL) {
        query_refuse(query, "an agent's mask and drop are in its settings.");
    }
    return query->error == NULL;
}

// Such as "right jump", or "" for none.
static const char *describe_input(cubby_platformer_input input, cook_context *cook, cook_text *text)
{
    static const char *const buttons[] = {"jump", "cut", "up", "down", "drop", "use"};
    text->count = 0;
    cook_append(cook, text, "%s%s", input.steer < 0 ? "left" : "", input.steer > 0 ? "right" : "");
    for (size_t i = 0; i < COOK_LENGTH(buttons); i++) {
        if (((input.buttons >> i) & 1U) != 0) {
            cook_append(cook, text, "%s%s", text->count > 0 ? " " : "", buttons[i]);
        }
    }
    return text->items;
}

static void write_run(query_line *query, const cubby_proof *proof)
{
    cook_begin_array(query->json, "points");
    for (size_t i = 0; i < proof->point_count; i++) {
        cook_put_point2(query->json, NULL, proof->points[i]);
    }
    cook_end_array(query->json);
    cook_begin_array(query->json, "inputs");
    cook_text text = {0};
    for (size_t i = 0; i < proof->input_count; i++) {
        cook_put_string(query->json, NULL, describe_input(proof->inputs[i], query->cook, &text));
    }
    cook_free(query->cook, text.items);
    cook_end_array(query->json);
}

static void answer_jump(query_line *query)
{
    static const char *const verdicts[] = {"unproved", "proved", "impossible"};
    float half[2] = {0, 0};
    query_numbers(query, "half", half, 2);
    cubby_proof_request request = {.from = query_point2(query, 0),
                                   .to = query_point2(query, 1),
                                   .half = {half[0], half[1]},
                                   .gates = query->gates};
    if (!find_platformer(query, &request.platformer)) {
        return;
    }
    cubby_proof proof = cubby_prove_jump(query->level, &request, NULL);
    if (proof.status != CUBBY_COOK_OK) {
        query_refuse(query, proof.status == CUBBY_COOK_BAD_REQUEST ? "half= may not be negative." : "out of memory.");
    }
    cook_put_string(query->json, "verdict", verdicts[proof.verdict]);
    if (proof.verdict == CUBBY_VERDICT_PROVED) {
        write_run(query, &proof);
    } else {
        cook_put_string(query->json, "reason", proof.reason);
    }
    cubby_proof_free(&proof);
}

static void answer_jump_path(query_line *query)
{
    static const char *const kinds[] = {"walk", "jump", "fall", "drop", "climb", "link", "spring"};
    cubby_platformer platformer;
    if (!find_platformer(query, &platformer)) {
        return;
    }
    const size_t size = cubby_jump_planner_size(query->level);
    if (*query->state == NULL) {
        *query->state = cubby_jump_planner_init(query->level, cook_allocate(query->cook, size, 1), size);
    }
    cubby_jump_leg *legs = NULL;
    cubby_jump_path path = {0};
    for (int pass = 0; pass < 2; pass++) {
        legs = cook_resize(query->cook, legs, path.leg_count + 1, sizeof *legs);
        path = cubby_find_jump_path(query->level, *query->state, platformer.agent, query_point2(query, 0),
                                    query_point2(query, 1), query->gates, legs, path.leg_count);
    }
    query_accept(query, (cubby_status)path.status);
    cook_put_bool(query->json, "found", path.found);
    cook_put_index(query->json, "ticks", path.ticks);
    cook_begin_array(query->json, "legs");
    for (uint32_t i = 0; i < path.leg_count; i++) {
        cook_begin_object(query->json, NULL);
        cook_put_string(query->json, "kind", legs[i].kind < COOK_LENGTH(kinds) ? kinds[legs[i].kind] : NULL);
        cook_put_point2(query->json, "from", legs[i].from);
        cook_put_point2(query->json, "to", legs[i].to);
        cook_end_object(query->json);
    }
    cook_end_array(query->json);
    cook_free(query->cook, legs);
}

const query_verb query_jump_verbs[] = {
    {.name = "jump",
     .usage = "FROM TO agent=NAME [half=W,H]",
     .summary = "verdict (proved, impossible or unproved), and points and inputs for each tick, or else reason",
     .point_count = 2,
     .keys = "agent half",
     .dimensions = 2,
     .answer = answer_jump},
    {.name = "jump-path",
     .usage = "FROM TO agent=NAME",
     .summary = "found, ticks, and legs over the platformer's jump graph",
     .point_count = 2,
     .keys = "agent",
     .dimensions = 2,
     .answer = answer_jump_path},
    {0},
};
