// Real platformer levels with their games' own numbers. platformers/levels.json lists, for each, its `source` and
// `settings`, the `start`, the `goals` as centres and half sizes, and a jump speed that is `too_weak_a_jump` or null.
#include "tests/jump/course.h"

enum {
    REAL_LEVEL_COUNT = 11
};

// The game moves its one platform up and down by 430 px at half scale, from code.
static const char marked_lift[] =
    "{\"lifts\":[{\"layer\":\"Moving Platforms\",\"path\":[[0,0],[0,-860]],\"speed\":120}],";

static size_t count_verdicts(const cubby_level *level, const cJSON *entry, cubby_proof_request request,
                             cubby_verdict wanted)
{
    size_t count = 0;
    const cJSON *goal = NULL;
    cJSON_ArrayForEach (goal, find_value(entry, "goals")) {
        request.to = (cubby_vec2){(float)number_at(goal, "0"), (float)number_at(goal, "1")};
        request.half = (cubby_vec2){(float)number_at(goal, "2"), (float)number_at(goal, "3")};
        cubby_proof proof = cubby_prove_jump(level, &request, NULL);
        if (proof.verdict == CUBBY_VERDICT_PROVED) {
            replay_proof(level, &request, &proof);
        }
        count += proof.verdict == wanted;
        cubby_proof_free(&proof);
        if (count > 0 && wanted == CUBBY_VERDICT_IMPOSSIBLE) {
            break;
        }
    }
    return count;
}

START_TEST(a_real_level_is_proved_and_not_with_a_weak_jump)
{
    const cJSON *entry = cJSON_GetArrayItem(parse_output(read_bytes(corpus_path("platformers/levels.json"), NULL)), _i);
    const char *settings = read_bytes(corpus_path(text_at(entry, "settings")), NULL);
    if (cJSON_IsTrue(find_value(entry, "needs_moving_platform"))) {
        settings = test_format("%s%s", marked_lift, settings + 1);
    }
    const cubby_cook_options options = {.no_path_tables = true, .settings_path = write_text("cubby.json", settings)};
    const cubby_level *level =
        open_result(keep_result(cubby_cook_file(corpus_path(text_at(entry, "source")), &options)));
    cubby_proof_request request = {.from = {(float)number_at(entry, "start/0"), (float)number_at(entry, "start/1")}};
    ck_assert(cubby_get_platformer(level, cubby_find_agent(level, "hero"), 0, &request.platformer));
    ck_assert_uint_eq(count_verdicts(level, entry, request, CUBBY_VERDICT_PROVED), count_at(entry, "goals"));
    if (cJSON_IsNumber(find_value(entry, "too_weak_a_jump"))) {
        request.platformer.jump_speed = (float)number_at(entry, "too_weak_a_jump");
        ck_assert_uint_eq(count_verdicts(level, entry, request, CUBBY_VERDICT_IMPOSSIBLE), 1);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_real_level_is_proved_and_not_with_a_weak_jump, 0,
                        has_real_corpus() ? REAL_LEVEL_COUNT : 1);
}
