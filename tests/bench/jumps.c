// The platformer: judging real levels beside a brute-force program, how that grows, and paths over jump graphs.
//
// Its source is a levels.json, as tests/jump/test_corpus.c describes. CUBBY_JUMP_ORACLE may name a program that takes
// an entry's `oracle_arguments`, from the corpus's folder, and prints "yes" or "no" and then "seconds=S".
#define _POSIX_C_SOURCE 200809L
#include "tests/bench/bench.h"

#include "cooker/base/files.h"
#include "cooker/base/text.h"
#include "cooker/nav/jump/prove.h"
#include "cooker/text/json.h"

#include "cubby/jump.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TRIP_COUNT = 512,
    COURSE_COLUMNS = 200,
    COURSE_ROWS = 20,
};

typedef struct judgement {
    jump_question question;
    cubby_vec2 from;
    size_t counts[3]; // by verdict
} judgement;

static void judge_job(cook_context *cook, void *argument)
{
    judgement *job = argument;
    memset(job->counts, 0, sizeof job->counts);
    if (cook_start_question(cook, &job->question, job->from, 0)) {
        const jump_prover *prover = cook_prove_jumps(cook, &job->question);
        for (uint32_t i = 0; i < job->question.target_count; i++) {
            job->counts[cook_jump_verdict(prover, i)]++;
        }
    }
}

static void judge(void *state)
{
    cubby_cook_result result = cook_run(NULL, judge_job, state);
    cubby_cook_result_free(&result);
}

// In nanoseconds, or 0 with no such program.
static double run_oracle(cook_context *cook, const char *folder, const char *arguments, bool *says_yes)
{
    const char *program = getenv("CUBBY_JUMP_ORACLE");
    FILE *output =
        program != NULL ? popen(cook_format(cook, "cd '%s' && '%s' %s", folder, program, arguments), "r") : NULL;
    char line[256] = "";
    if (output == NULL) {
        return 0;
    }
    const char *seconds = fgets(line, sizeof line, output) != NULL ? strstr(line, "seconds=") : NULL;
    pclose(output);
    *says_yes = strncmp(line, "yes", 3) == 0;
    return seconds != NULL ? strtod(seconds + strlen("seconds="), NULL) * 1e9 : 0;
}

static void report_judgement(const bench_run *run, judgement *job, bench_row row)
{
    bench_task task = {judge, job, 0};
    bench_time(run, &task, 1, 1, false);
    row.ours_ns = task.nanoseconds;
    row.figures[0] = (bench_figure){"proved", (double)job->counts[CUBBY_VERDICT_PROVED]};
    row.figures[1] = (bench_figure){"impossible", (double)job->counts[CUBBY_VERDICT_IMPOSSIBLE]};
    row.figures[2] = (bench_figure){"unproved", (double)job->counts[CUBBY_VERDICT_UNPROVED]};
    row.mismatches = row.mismatches != 0 && job->counts[CUBBY_VERDICT_IMPOSSIBLE] > 0;
    bench_report(run, &row);
}

typedef struct trips {
    const cubby_level *level;
    cubby_jump_planner *jumps;
    cubby_planner *flights;
    cubby_path_options options;
    cubby_vec2 ends[TRIP_COUNT + 1];
    size_t found;
} trips;

static void find_jump_paths(void *state)
{
    trips *job = state;
    cubby_jump_leg legs[64];
    job->found = 0;
    for (size_t i = 0; i < TRIP_COUNT; i++) {
        job->found +=
            cubby_find_jump_path(job->level, job->jumps, 0, job->ends[i], job->ends[i + 1], NULL, legs, 64).found;
    }
}

static void find_flying_paths(void *state)
{
    trips *job = state;
    cubby_path_point2 points[64];
    for (size_t i = 0; i < TRIP_COUNT; i++) {
        const cubby_trip2 trip = {job->ends[i], job->ends[i + 1], CUBBY_NONE, CUBBY_NONE};
        cubby_find_path2(job->level, job->flights, &trip, &job->options, points, 64);
    }
}

// The ends are places where the agent stands.
static void measure_paths(cook_context *cook, const bench_run *run, const char *name, const jump_question *question)
{
    const cubby_level *level = question->level;
    const cubby_level_info info = cubby_get_level_info(level);
    trips *job = COOK_NEW(cook, trips, 1);
    job->level = level;
    job->jumps = cubby_jump_planner_init(level, cook_allocate(cook, cubby_jump_planner_size(level), 1),
                                         cubby_jump_planner_size(level));
    job->flights =
        cubby_planner_init(level, cook_allocate(cook, cubby_planner_size(level), 1), cubby_planner_size(level));
    job->options.radius = fminf(question->platformer.size.x, question->platformer.size.y) * 0.45F;
    cook_random random = {1};
    for (size_t count = 0, tries = 0; count <= TRIP_COUNT && tries < 100 * TRIP_COUNT; tries++) {
        const float x = (float)cook_random_between(&random, info.minimum.x, info.maximum.x);
        const cubby_vec2 point = {x, (float)cook_random_between(&random, info.minimum.y, info.maximum.y)};
        cubby_jump_leg leg;
        if (cubby_find_jump_path(level, job->jumps, 0, point, point, NULL, &leg, 1).found) {
            job->ends[count++] = leg.to;
        }
    }
    bench_task tasks[] = {{find_jump_paths, job, 0}, {find_flying_paths, job, 0}};
    bench_time(run, tasks, 2, TRIP_COUNT, false);
    bench_report(run, &(bench_row){name,
                                   "path",
                                   "a 2D path with a radius",
                                   tasks[0].nanoseconds,
                                   tasks[1].nanoseconds,
                                   0,
                                   {{"found", (double)job->found / TRIP_COUNT}}});
}

static judgement read_judgement(cook_context *cook, cook_json entry, const cubby_level *level)
{
    double numbers[4];
    cook_json_numbers(cook_json_member(entry, "start"), numbers, 2);
    judgement job = {.question.level = level, .from = {(float)numbers[0], (float)numbers[1]}};
    cubby_get_platformer(level, 0, 0, &job.question.platformer);
    jump_box *targets = COOK_NEW(cook, jump_box, cook_json_count(cook_json_member(entry, "goals")));
    COOK_JSON_ITEMS (goal, cook_json_member(entry, "goals")) {
        cook_json_numbers(goal, numbers, 4);
        targets[job.question.target_count++] =
            (jump_box){range_grown(range_at(numbers[0]), numbers[2]), range_grown(range_at(numbers[1]), numbers[3])};
    }
    job.question.targets = targets;
    return job;
}

static void measure_entry(cook_context *cook, bench_run *run, const char *folder, cook_json entry)
{
    const char *name = cook_json_string(cook_json_member(entry, "name"));
    const cubby_cook_options options = {
        .no_path_tables = true,
        .settings_path = cook_path_join(cook, folder, cook_json_string(cook_json_member(entry, "settings")))};
    bench_level level;
    if (!bench_open(run, cook_path_join(cook, folder, cook_json_string(cook_json_member(entry, "source"))), &options,
                    &level)) {
        return;
    }
    judgement job = read_judgement(cook, entry, &level.level);
    if (bench_wants(run, "path")) {
        measure_paths(cook, run, name, &job.question);
    }
    if (bench_wants(run, "judge")) {
        bool says_yes = false;
        const double peer =
            run_oracle(cook, folder, cook_json_string(cook_json_member(entry, "oracle_arguments")), &says_yes);
        report_judgement(
            run, &job,
            (bench_row){name, "judge", peer > 0 ? "brute force" : "none", .peer_ns = peer, .mismatches = says_yes});
    }
    if (bench_wants(run, "weak") && cook_json_kind_of(cook_json_member(entry, "too_weak_a_jump")) == COOK_JSON_NUMBER) {
        job.question.platformer.jump_speed = (float)cook_json_number(cook_json_member(entry, "too_weak_a_jump"));
        report_judgement(run, &job, (bench_row){.level = name, .case_name = "weak", .peer = "none"});
    }
    bench_close(&level);
}

// Rolling ground with pits and floating ledges. One target is at its far end, and one is out of reach above that.
static bool open_course(bench_run *run, uint32_t columns, bench_level *level)
{
    uint8_t *cells = bench_allocate((size_t)columns * COURSE_ROWS, 1);
    cook_random random = {7};
    for (uint32_t x = 0, ground = 16; x < columns; x++) {
        ground = x % 5 == 4 ? 15 + cook_random_below(&random, 3) : ground;
        for (uint32_t y = x % 20 == 11 || x % 20 == 12 ? COURSE_ROWS : ground; y < COURSE_ROWS; y++) {
            cells[y * columns + x] = 1;
        }
        cells[(ground - 4) * columns + x] = x % 20 < 3;
    }
    const cubby_cook_grid grid = {cells, columns, COURSE_ROWS, {0, 0}, {0, 0}, false, {0}};
    const cubby_geometry2 geometry = {.grid = grid};
    const bool is_open = bench_open_result(
        run, "course", cubby_cook_geometry2(&geometry, &(cubby_cook_options){.no_path_tables = true}), level);
    free(cells);
    return is_open;
}

static void measure_scale(bench_run *run)
{
    bench_level levels[2];
    judgement jobs[2];
    jump_box targets[2][2];
    for (uint32_t i = 0, columns = COURSE_COLUMNS; i < 2; i++, columns *= 10) {
        if (!open_course(run, columns, &levels[i])) {
            return;
        }
        targets[i][0] = (jump_box){range_at(16.0 * columns - 1), {0, 16 * COURSE_ROWS}};
        targets[i][1] = (jump_box){range_at(16.0 * columns - 1), range_at(0)};
        const cubby_platformer hero = {.size = {10, 14}, .gravity = 900, .jump_speed = 300, .run_speed = 100};
        jobs[i] = (judgement){{&levels[i].level, hero, .targets = targets[i], .target_count = 2}, {8, 240}, {0}};
    }
    bench_task tasks[] = {{judge, &jobs[0], 0}, {judge, &jobs[1], 0}};
    bench_time(run, tasks, 2, 1, false);
    const bool is_as_drawn = jobs[1].counts[CUBBY_VERDICT_PROVED] == 1 && jobs[1].counts[CUBBY_VERDICT_IMPOSSIBLE] == 1;
    bench_report(run, &(bench_row){"course",
                                   "scale",
                                   NULL,
                                   tasks[1].nanoseconds,
                                   0,
                                   !is_as_drawn,
                                   {{"growth", tasks[1].nanoseconds / tasks[0].nanoseconds}}});
    bench_close(&levels[0]);
    bench_close(&levels[1]);
}

static void measure_lists(cook_context *cook, void *argument)
{
    bench_run *run = argument;
    for (size_t i = 0; i < run->source_count; i++) {
        const cook_file file = cook_read_named_file(cook, run->sources[i]);
        COOK_JSON_ITEMS (entry, cook_json_parse(cook, &file)) {
            measure_entry(cook, run, cook_path_folder(cook, cook_path_folder(cook, run->sources[i])), entry);
        }
    }
}

void bench_jumps(bench_run *run)
{
    cubby_cook_result result = cook_run(NULL, measure_lists, run);
    run->has_failed |= result.status != CUBBY_COOK_OK;
    cubby_cook_result_free(&result);
    if (bench_wants(run, "scale")) {
        measure_scale(run);
    }
}
