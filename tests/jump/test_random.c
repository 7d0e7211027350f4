// Verdicts on seeded random levels, against a brute-force search with physics of its own, and against random play.
#include "tests/jump/course.h"

#include "cooker/nav/jump/reach.h"

#include <stdlib.h>

// A body on whole tiles, with instant steering. It shares no code with the runtime.
typedef struct brute {
    double x;
    double y;
    double speed;
    int air_jumps;
} brute;

static bool brute_meets(const char *rows, const cubby_platformer *hero, double x, double y, const char *tiles)
{
    const double hair = 1e-7;
    for (int row = (int)floor((y - hero->size.y / 2.0 + hair) / 16); row * 16 < y + hero->size.y / 2.0 - hair; row++) {
        for (int column = (int)floor((x - hero->size.x / 2.0 + hair) / 16); column * 16 < x + hero->size.x / 2.0 - hair;
             column++) {
            const bool is_side = column < 0 || column >= COURSE_WIDTH;
            const bool is_open = row < 0 || row >= COURSE_HEIGHT;
            if (is_side ? tiles[0] == '#' : !is_open && strchr(tiles, rows[row * COURSE_PITCH + column]) != NULL) {
                return true;
            }
        }
    }
    return false;
}

// Moves to the next line of the grid, and on from there unless a tile is in the way. Returns whether it was stopped.
static bool brute_move(const char *rows, const cubby_platformer *hero, brute *body, bool is_upright, double distance)
{
    double *at = is_upright ? &body->y : &body->x;
    const double sign = distance < 0 ? -1 : 1;
    const double front = sign * *at + (is_upright ? hero->size.y : hero->size.x) / 2.0;
    const double to_line = ceil((front - 1e-7) / 16) * 16 - front;
    if (fabs(distance) > to_line) {
        *at += sign * to_line;
        const double x = body->x + (is_upright ? 0 : sign * 0.01);
        const double y = body->y + (is_upright ? sign * 0.01 : 0);
        const cubby_platformer feet = {.size = {hero->size.x, 0.01F}};
        if (brute_meets(rows, hero, x, y, "#") ||
            (is_upright && sign > 0 && brute_meets(rows, &feet, x, y + hero->size.y / 2.0, "-"))) {
            return true;
        }
        distance -= sign * to_line;
    }
    *at += distance;
    return false;
}

static bool brute_tick(const char *rows, const cubby_platformer *hero, brute *body, int steer, bool jumps)
{
    brute probe = *body;
    const bool stands = body->speed >= 0 && brute_move(rows, hero, &probe, true, 1e-4);
    body->air_jumps = stands ? (int)hero->air_jumps : body->air_jumps - jumps;
    body->speed = (jumps ? -hero->jump_speed : body->speed) + hero->gravity / 60.0;
    brute_move(rows, hero, body, false, steer * hero->run_speed / 60.0);
    bool dies = brute_meets(rows, hero, body->x, body->y, "^");
    body->speed = brute_move(rows, hero, body, true, body->speed / 60) ? 0 : body->speed;
    dies |= brute_meets(rows, hero, body->x, body->y, "^") || body->y - hero->size.y / 2 >= 16 * COURSE_HEIGHT;
    return !dies && body->air_jumps >= 0;
}

static bool brute_touches(const course *made, const brute *body)
{
    return fabs(body->x - made->goal.x) <= made->hero.size.x / 2 &&
           fabs(body->y - made->goal.y) <= made->hero.size.y / 2;
}

// Breadth first, keeping the first state in each square of 1 px for each speed.
static bool brute_reaches(const course *made, const char *rows, brute start)
{
    const size_t most = 1 << 21;
    brute *queue = malloc(most * sizeof *queue);
    uint8_t *seen = calloc(1 << 23, 1);
    size_t count = 0;
    bool is_found = false;
    queue[count++] = start;
    for (size_t i = 0; i < count && count + 6 < most && !is_found; i++) {
        for (int choice = 0; choice < 6; choice++) {
            brute next = queue[i];
            if ((choice < 3 || next.speed >= 0) && brute_tick(rows, &made->hero, &next, choice % 3 - 1, choice >= 3)) {
                const size_t speed = (size_t)(next.speed * 60 / made->hero.gravity + 40) % 128;
                const size_t key =
                    (((size_t)(next.y + 200) % 512 * 512 + (size_t)next.x) * 128 + speed) * 2 + next.air_jumps;
                is_found |= brute_touches(made, &next);
                queue[count] = next;
                count += (seen[key / 8] >> key % 8 & 1) == 0;
                seen[key / 8] |= 1 << key % 8;
            }
        }
    }
    free(queue);
    free(seen);
    return is_found;
}

// A proof must hold under the other physics too.
static void replay_by_brute(const course *made, const char *rows, brute body)
{
    const cubby_proof_request request = {.platformer = made->hero, .from = made->start, .to = made->goal};
    cubby_proof proof = cubby_prove_jump(made->level, &request, NULL);
    for (size_t tick = 0; tick < proof.input_count; tick++) {
        ck_assert(brute_tick(rows, &made->hero, &body, (int)proof.inputs[tick].steer, proof.inputs[tick].buttons != 0));
        const cubby_vec2 point = proof.points[tick + 1];
        ck_assert_msg(fabs(body.x - point.x) + fabs(body.y - point.y) < 0.02, "%s: %g,%g for %g,%g after %g,%g", rows,
                      point.x, point.y, body.x, body.y, proof.points[tick].x, proof.points[tick].y);
    }
    cubby_proof_free(&proof);
}

START_TEST(verdicts_agree_with_brute_force)
{
    const int seeds = count_seeds(20);
    int counts[3] = {0};
    for (int seed = 0; seed < seeds; seed++) {
        cook_random random = {seed};
        const char *rows = draw_random_course(&random, "####--^");
        const double jump = cook_random_between(&random, 230, 350);
        const course made = cook_course(
            rows,
            test_format("'size':[10.317,13.7],'gravity':911,'jump_speed':%.2f,'run_speed':103.7131,'air_jumps':%d",
                        jump, seed % 5 == 0),
            "");
        const brute start = {made.start.x, made.start.y, 0, (int)made.hero.air_jumps};
        const cubby_verdict verdict = judge_course(&made, NULL);
        counts[verdict]++;
        if (verdict == CUBBY_VERDICT_PROVED) {
            replay_by_brute(&made, rows, start);
        } else if (verdict == CUBBY_VERDICT_IMPOSSIBLE) {
            ck_assert_msg(!brute_reaches(&made, rows, start), "seed %d", seed);
        }
    }
    printf("whole tiles: %d proved, %d impossible, %d unproved\n", counts[1], counts[2], counts[0]);
    ck_assert(counts[CUBBY_VERDICT_PROVED] > seeds / 5 && counts[CUBBY_VERDICT_IMPOSSIBLE] > seeds / 10);
    ck_assert_int_le(counts[CUBBY_VERDICT_UNPROVED] * 50, seeds);
}
END_TEST

START_TEST(few_are_unproved_with_every_rule_at_once)
{
    const int seeds = count_seeds(50);
    int counts[3] = {0};
    for (int seed = 0; seed < seeds; seed++) {
        cook_random random = {1000 + seed};
        const course made = cook_rich_course(&random);
        const bool fits = !cubby_place_platformer(made.level, &made.hero, made.start, NULL, made.scratch).dead;
        const cubby_verdict verdict = judge_course(&made, NULL);
        counts[verdict] += fits;
        if (fits && verdict == CUBBY_VERDICT_UNPROVED) {
            printf("seed %d is unproved\n", 1000 + seed);
        }
    }
    printf("every rule: %d proved, %d impossible, %d unproved\n", counts[1], counts[2], counts[0]);
    ck_assert(counts[CUBBY_VERDICT_PROVED] > seeds / 5 && counts[CUBBY_VERDICT_IMPOSSIBLE] > seeds / 20);
    ck_assert_int_le(counts[CUBBY_VERDICT_UNPROVED] * 50, seeds);
}
END_TEST

enum {
    WANDER_TICKS = 20000,
    WANDER_STATES = 64,
};

typedef struct wandering {
    jump_question question;
    jump_box places[WANDER_TICKS]; // of the centre
    double slice;
    size_t missed;
} wandering;

// Random inputs, with any steering, from states that earlier ones left. It keeps states from all over the level.
static void wander(const course *made, cook_random *random, wandering *walk)
{
    cubby_platformer_state kept[WANDER_STATES];
    for (size_t i = 0; i < WANDER_STATES; i++) {
        kept[i] = walk->question.start;
    }
    cubby_gates *gates[2] = {make_gates(made->level), make_gates(made->level)};
    cubby_gates_unlock(made->level, gates[1], 1);
    cubby_platformer_state state = kept[0];
    cubby_platformer_input input = {0};
    for (size_t tick = 0; tick < WANDER_TICKS; tick++) {
        state = state.dead || tick % 100 == 0 ? kept[cook_random_below(random, WANDER_STATES)] : state;
        input.buttons &= CUBBY_BUTTON_UP | CUBBY_BUTTON_DOWN;
        if (cook_random_below(random, 10) == 0) {
            input.steer = (float)cook_random_between(random, -3, 3);
            input.buttons = (1U << cook_random_below(random, 8)) | cook_random_below(random, 2);
        }
        cubby_tick_platformer(made->level, &made->hero, &state, input, gates[state.keys], made->scratch);
        const cubby_vec2 place = state.dead ? kept[0].position : state.position;
        walk->places[tick] = (jump_box){range_at(place.x), range_at(place.y)};
        if (state.on_ground && !state.dead) {
            kept[1 + ((uint32_t)place.x / 32 * 7 + (uint32_t)fabsf(place.y) / 32) % (WANDER_STATES - 1)] = state;
        }
    }
}

// Each place becomes a target so thin that only a centre that is exactly there touches it.
static void count_missed_places(cook_context *cook, void *argument)
{
    wandering *walk = argument;
    const cubby_vec2 size = walk->question.platformer.size;
    jump_box *targets = COOK_NEW(cook, jump_box, WANDER_TICKS / 8);
    for (size_t i = 0; i < WANDER_TICKS / 8; i++) {
        targets[i] = (jump_box){range_grown(walk->places[8 * i].x, -size.x / 2),
                                range_grown(walk->places[8 * i].y, -size.y / 2)};
    }
    walk->question.targets = targets;
    walk->question.target_count = WANDER_TICKS / 8;
    jump_reach *reach = cook_new_reach(cook_new_reach_world(cook, &walk->question, walk->slice), 1, 1);
    cook_offer_start(reach);
    while (reach->touches.count < WANDER_TICKS / 8 && cook_advance_reach(reach)) {
    }
    for (uint32_t i = 0; i < WANDER_TICKS / 8; i++) {
        if (cook_table_get(&reach->touches, i) == CUBBY_NONE && walk->missed++ == 0) {
            printf("missed tick %u at %.4f %.4f\n", 8 * i, walk->places[8 * i].x.low, walk->places[8 * i].y.low);
        }
    }
}

START_TEST(the_generous_search_covers_random_play)
{
    cook_random random = {5000 + _i};
    const course made = cook_rich_course(&random);
    wandering *walk = test_allocate(1, sizeof *walk);
    walk->question = (jump_question){made.level, made.hero,
                                     cubby_place_platformer(made.level, &made.hero, made.start, NULL, made.scratch)};
    walk->slice = _i % 2 == 0 ? 0.75 : 2;
    if (!walk->question.start.dead) {
        wander(&made, &random, walk);
        ck_assert_int_eq(keep_result(cook_run(NULL, count_missed_places, walk))->status, CUBBY_COOK_OK);
        ck_assert_uint_eq(walk->missed, 0);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, verdicts_agree_with_brute_force);
    tcase_add_test(tests, few_are_unproved_with_every_rule_at_once);
    tcase_add_loop_test(tests, the_generous_search_covers_random_play, 0, count_seeds(20));
}
