// What a platformer can reach, by the prover of cooker/nav/jump. It plays a level whole, with its keys and its traps.
#include "cooker/inspect/check/play.h"

#include "cooker/nav/jump/prove.h"

#include <string.h>

enum {
    JUMPS_MOST_DRAWN_RUNS = 16
};

#define JUMPS_BORDER_TOUCH 1.0 // pixels from a border that count as crossing it

// One start, with one set of keys.
typedef struct jump_attempt {
    uint32_t start;
    uint64_t keys;
    jump_prover *prover; // NULL if the agent has no room there
} jump_attempt;

typedef struct jump_player {
    cubby_platformer platformer;
    COOK_ARRAY(jump_box) targets; // the goals and ways out, and then the keys
    size_t goal_count;
    uint32_t *target_of; // by marker; CUBBY_NONE for one that is only a start
    COOK_ARRAY(jump_attempt) attempts;
} jump_player;

static jump_box box_of_marker(const cubby_level *level, const play_marker *marker)
{
    jump_box box = {range_at(marker->spot.point.x), range_at(marker->spot.point.y)};
    cubby_object object;
    if (!cubby_get_object(level, marker->object, &object)) {
        return (jump_box){range_grown(box.x, marker->half.x + JUMPS_BORDER_TOUCH),
                          range_grown(box.y, marker->half.y + JUMPS_BORDER_TOUCH)};
    }
    for (uint32_t i = 0; i < object.point_count; i++) {
        box.x = range_around(box.x, range_at(object.points[i].x));
        box.y = range_around(box.y, range_at(object.points[i].y));
    }
    return box;
}

static bool ends_level(const play_marker *marker)
{
    return marker->is_goal || marker->kind == MARKER_EXIT;
}

static void add_targets(const play_agent *agent, jump_player *player, bool wants_ends)
{
    for (size_t i = 0; i < agent->markers.count; i++) {
        const play_marker *marker = &agent->markers.items[i];
        if (wants_ends ? ends_level(marker) : !ends_level(marker) && marker->key[0] != '\0') {
            player->target_of[i] = (uint32_t)player->targets.count;
            COOK_PUSH(agent->body.cook, player->targets, box_of_marker(agent->body.level, marker));
        }
    }
}

static uint32_t find_key(const play_agent *agent, const char *name)
{
    for (uint32_t i = 0; i < agent->keys.count; i++) {
        if (strcmp(agent->keys.items[i], name) == 0) {
            return i;
        }
    }
    return CUBBY_NONE;
}

static void prepare(play_agent *agent)
{
    cook_context *cook = agent->body.cook;
    const cubby_level *level = agent->body.level;
    jump_player *player = COOK_NEW(cook, jump_player, 1);
    cubby_get_platformer(level, cubby_find_agent(level, agent->declared->name), 0, &player->platformer);
    player->target_of =
        memset(COOK_NEW(cook, uint32_t, agent->markers.count), 0xFF, agent->markers.count * sizeof(uint32_t));
    add_targets(agent, player, true);
    player->goal_count = player->targets.count;
    add_targets(agent, player, false);
    for (size_t i = 0; i < agent->declared->abilities.count; i++) {
        if (find_key(agent, agent->declared->abilities.items[i].key) == CUBBY_NONE) {
            COOK_PUSH(cook, agent->keys, agent->declared->abilities.items[i].key);
        }
    }
    agent->state = player;
}

static bool gives_key(const play_agent *agent, const char *name)
{
    for (size_t i = 0; i < agent->markers.count; i++) {
        if (strcmp(agent->markers.items[i].key, name) == 0) {
            return true;
        }
    }
    return false;
}

// A key that lies in the level must be fetched by the run itself, unless the agent has come in from another level.
static uint64_t keys_at_start(const play_agent *agent, uint32_t start, const bool *held)
{
    const bool is_spawn = agent->markers.items[start].is_spawn;
    uint64_t keys = 0;
    const char *name = NULL;
    for (uint32_t bit = 0; (name = cubby_get_platformer_key(agent->body.level, bit)) != NULL; bit++) {
        const uint32_t key = find_key(agent, name);
        keys |= (uint64_t)(key != CUBBY_NONE && held[key] && !(is_spawn && gives_key(agent, name))) << bit;
    }
    return keys;
}

static bool fits(const play_agent *agent, const play_marker *marker, bool all_open)
{
    const jump_player *player = agent->state;
    const cubby_gates *gates = cook_travel_make_gates(&agent->body, all_open);
    return !cubby_place_platformer(agent->body.level, &player->platformer, vec2_from3(marker->spot.point), gates,
                                   agent->body.scratch)
                .dead;
}

static check_points points_of(cook_context *cook, const cubby_vec2 *points, size_t count)
{
    check_points widened = {0};
    for (size_t i = 0; i < count; i++) {
        COOK_PUSH(cook, widened, vec3_from2(points[i]));
    }
    return widened;
}

// Returns how many goals are proved.
static size_t show_runs(const play_agent *agent, jump_prover *prover, check_play *shown)
{
    const jump_player *player = agent->state;
    size_t proved = 0;
    for (uint32_t i = 0; i < player->goal_count; i++) {
        const bool is_proved = cook_jump_verdict(prover, i) == CUBBY_VERDICT_PROVED;
        if (is_proved && shown->runs.count < JUMPS_MOST_DRAWN_RUNS) {
            const jump_run run = cook_proved_run(prover, i);
            COOK_PUSH(agent->body.cook, shown->runs, points_of(agent->body.cook, run.points.items, run.points.count));
        }
        proved += is_proved;
    }
    return proved;
}

static const char *describe_missing_key(const play_agent *agent, uint64_t keys)
{
    const char *name = NULL;
    for (uint32_t bit = 0; (name = cubby_get_platformer_key(agent->body.level, bit)) != NULL; bit++) {
        if (((keys >> bit) & 1U) == 0 && gives_key(agent, name)) {
            return cook_format(agent->body.cook, " without the key \"%s\"", name);
        }
    }
    return "";
}

static void report_traps(const play_agent *agent, jump_prover *prover)
{
    checker *check = agent->check;
    bool is_whole = true;
    const jump_traps traps = cook_find_traps(prover, &is_whole);
    if (!is_whole) {
        cook_check_summarize(check, "the search for softlocks of agent \"%s\" ran out of its budget",
                             agent->declared->name);
    }
    for (size_t i = 0; i < traps.count; i++) {
        const jump_run *run = &traps.items[i].run;
        const cubby_vec3 place = vec3_from2(run->points.items[run->points.count - 1]);
        check_finding finding = cook_check_new_finding(
            check, CODE_SOFTLOCK, cook_check_point_place(check, place), "Add a way out, or make the place deadly.",
            "agent \"%s\" who gets here%s is stranded: it can neither reach a goal nor die", agent->declared->name,
            describe_missing_key(agent, traps.items[i].keys));
        finding.trail = points_of(check->cook, run->points.items, run->points.count);
        cook_check_add(check, finding);
    }
}

// A trap means something only where there is a way to win.
static void review_attempt(const play_agent *agent, jump_prover *prover)
{
    const jump_player *player = agent->state;
    check_play *shown = &agent->check->report.play;
    const jump_floors floors = cook_list_floors(prover);
    for (size_t i = 0; i < 2 * floors.count; i++) {
        COOK_PUSH(agent->body.cook, shown->floors, vec3_from2(floors.items[i / 2].ends[i % 2]));
    }
    if (show_runs(agent, prover, shown) == 0) {
        return;
    }
    report_traps(agent, prover);
    const double spare = player->attempts.count == 1 ? cook_measure_spare_height(prover) : INFINITY;
    if (spare < INFINITY) {
        cook_check_summarize(agent->check, "the tightest jump of agent \"%s\" has %.1f px of height to spare",
                             agent->declared->name, spare);
    }
}

static jump_prover *find_prover(play_agent *agent, uint32_t start, const bool *held)
{
    jump_player *player = agent->state;
    cook_context *cook = agent->body.cook;
    jump_attempt attempt = {start, keys_at_start(agent, start, held), NULL};
    for (size_t i = 0; i < player->attempts.count; i++) {
        if (player->attempts.items[i].start == start && player->attempts.items[i].keys == attempt.keys) {
            return player->attempts.items[i].prover;
        }
    }
    jump_question *question = COOK_NEW(cook, jump_question, 1);
    *question = (jump_question){agent->body.level,
                                player->platformer,
                                .gates = cook_open_gates(agent, COOK_NEW(cook, bool, agent->keys.count)),
                                .targets = player->targets.items,
                                .target_count = player->targets.count,
                                .goal_count = player->goal_count};
    if (cook_start_question(cook, question, vec2_from3(agent->markers.items[start].spot.point), attempt.keys)) {
        attempt.prover = cook_prove_jumps(cook, question);
    }
    COOK_PUSH(cook, player->attempts, attempt);
    if (attempt.prover != NULL && player->targets.count > 0) {
        review_attempt(agent, attempt.prover);
    }
    return attempt.prover;
}

static bool reach(play_agent *agent, uint32_t start, const bool *held, reach_answer *answer)
{
    const jump_player *player = agent->state;
    const jump_prover *prover = find_prover(agent, start, held);
    for (size_t i = 0; prover != NULL && i < agent->markers.count; i++) {
        const uint32_t target = player->target_of[i];
        const cubby_verdict verdict =
            target != CUBBY_NONE ? cook_jump_verdict(prover, target) : CUBBY_VERDICT_IMPOSSIBLE;
        if (verdict == CUBBY_VERDICT_PROVED) {
            answer->verdicts[i] = REACH_PROVED;
        } else if (verdict == CUBBY_VERDICT_UNPROVED) {
            answer->verdicts[i] = REACH_UNPROVED;
            answer->doubt = cook_explain_unproved(prover);
        }
    }
    return prover != NULL;
}

// Where no stronger jump would help, a gate or a wall may be to blame, and a flying point can say which.
static void explain(play_agent *agent, uint32_t start, const bool *held, uint32_t target, check_finding *finding)
{
    const jump_player *player = agent->state;
    cook_context *cook = agent->body.cook;
    jump_prover *prover = find_prover(agent, start, held);
    jump_failure failure =
        prover != NULL ? cook_explain_impossible(prover, player->target_of[target]) : (jump_failure){0};
    traveller flyer = agent->body;
    flyer.options.filter.gates = cook_open_gates(agent, held);
    cubby_path path;
    cook_travel_route(&flyer, agent->markers.items[start].spot, agent->markers.items[target].spot, &path);
    if (failure.cause == NULL && !path.found) {
        cook_explain_by_paths(agent, start, held, target, finding);
        return;
    }
    finding->diagnostic.message =
        cook_format(cook, "%s: %s", finding->diagnostic.message, failure.cause != NULL ? failure.cause : JUMP_CUT_OFF);
    finding->diagnostic.remedy =
        failure.cause != NULL ? failure.remedy : "Make room for the agent's box, and a safe way.";
    finding->trail = points_of(cook, failure.arc.items, failure.arc.count);
}

const reach_method cook_reach_by_jumps = {prepare, fits, reach, explain, true};
