// Plays a level with each agent, from each spawn: it takes the keys that it can reach, opens their gates, and goes on.
#include "cooker/inspect/check/play.h"

#include <string.h>

typedef struct game {
    checker *check;
    play_markers spawns;
    play_markers targets; // goals and keys
    uint32_t goal_count;
    cook_interner needs; // the keys that closed gates need
    cook_indices *gates_by_need;
    cook_indices free_gates; // closed, but taken to open without a key
    cook_indices trapdoors;
} game;

// What one agent achieves from one spawn.
typedef struct attempt {
    const play_marker *spawn;
    cubby_gates *gates;
    bool *reached; // by target
} attempt;

typedef COOK_ARRAY(attempt) attempts;

static uint32_t find_need(const game *play, const char *key)
{
    return cook_find_interned(&play->needs, key, strlen(key));
}

static void gather_markers(game *play)
{
    const checker *check = play->check;
    cubby_object object;
    for (uint32_t i = 0; cubby_get_object(check->level, i, &object); i++) {
        const play_marker marker = {
            .object = i,
            .spot = {object.center, object.cub != CUBBY_NONE
                                        ? cubby_locate_in_cub(check->level, object.center, object.cub)
                                        : CUBBY_NONE},
            .key = object.key,
            .is_goal = (object.roles & CUBBY_ROLE_GOAL) != 0,
            .is_guessed = (object.roles & CUBBY_ROLE_GUESSED) != 0,
        };
        if ((object.roles & CUBBY_ROLE_SPAWN) != 0) {
            COOK_PUSH(check->cook, play->spawns, marker);
        }
        if (marker.is_goal || marker.key[0] != '\0') {
            COOK_PUSH(check->cook, play->targets, marker);
        }
        play->goal_count += marker.is_goal;
    }
}

static void report_missing_key(checker *check, const cubby_gate *gate)
{
    const cubby_place place = gate->object != CUBBY_NONE ? cook_check_object_place(check, gate->object)
                                                         : cook_check_point_place(check, gate->center);
    cook_check_add(check, cook_check_new_finding(check, CODE_MISSING_KEY, place,
                                                 "Give an object that `key`, or correct the gate's `needs`.",
                                                 "no object gives the key \"%s\", which a gate needs", gate->needs));
}

static void gather_gates(game *play)
{
    checker *check = play->check;
    cook_interner given = {0};
    for (size_t i = 0; i < play->targets.count; i++) {
        cook_intern(check->cook, &given, play->targets.items[i].key, strlen(play->targets.items[i].key));
    }
    play->gates_by_need = COOK_NEW(check->cook, cook_indices, check->info.gate_count);
    cubby_gate gate;
    for (uint32_t i = 0; cubby_get_gate(check->level, i, &gate); i++) {
        if (gate.open) {
            continue;
        }
        const size_t length = strlen(gate.needs);
        const bool is_missing = length > 0 && cook_find_interned(&given, gate.needs, length) == CUBBY_NONE;
        if (is_missing) {
            report_missing_key(check, &gate);
        }
        const bool is_free =
            length == 0 || (is_missing && cook_check_object_mutes(check, gate.object, CODE_MISSING_KEY));
        cook_indices *list = is_free ? &play->free_gates
                                     : &play->gates_by_need[cook_intern(check->cook, &play->needs, gate.needs, length)];
        COOK_PUSH(check->cook, *list, i);
    }
}

static void open_gates(const game *play, cubby_gates *gates, const cook_indices *list)
{
    for (size_t i = 0; i < list->count; i++) {
        cubby_gates_set(play->check->level, gates, list->items[i], true);
    }
}

static void add_playability_finding(checker *check, check_finding finding, bool is_doubtful)
{
    if (is_doubtful) {
        finding.diagnostic.severity = CUBBY_SEVERITY_WARNING;
    }
    cook_check_add(check, finding);
}

static const char *spawn_text(const checker *check, const play_marker *spawn)
{
    return cook_check_object_text(check, spawn->is_guessed ? "the guessed spawn" : "spawn", spawn->object);
}

// Finds where the agent starts. If it cannot, the reason is reported.
static bool enter(const game *play, const play_agent *agent, play_marker *spawn, travel_spot *start)
{
    checker *check = play->check;
    const cubby_point_info there = cook_travel_test_point(&agent->body, spawn->spot);
    *start = spawn->spot;
    if (cook_travel_fit(&agent->body, start)) {
        return true;
    }
    // One that no point fits in either is reported once, and not again for each agent.
    if (there.solid || there.outside) {
        if (spawn->is_stuck) {
            return false;
        }
        spawn->is_stuck = true;
    }
    const char *fault = cook_format(check->cook, "has no room for agent \"%s\"", agent->name);
    if (there.outside) {
        fault = "is outside the level";
    } else if (there.solid) {
        fault = there.gate != CUBBY_NONE ? "is inside a closed gate" : "is inside a solid";
    }
    const char *remedy = spawn->is_guessed ? "Move it into free space, or give the true spawn the class `spawn`."
                                           : "Move it into free space. A shape stands for its centre.";
    add_playability_finding(check,
                            cook_check_new_finding(check, CODE_SPAWN_IN_SOLID,
                                                   cook_check_object_place(check, spawn->object), remedy, "%s %s",
                                                   spawn_text(check, spawn), fault),
                            spawn->is_guessed);
    return false;
}

static bool gets_to(const traveller *body, travel_spot start, travel_spot spot)
{
    return !cook_travel_is_out_of_reach(body, spot) && cook_travel_fit(body, &spot) &&
           cook_travel_reaches(body, start, spot);
}

// A walker may leave a trapdoor shut, and cross it as floor. `spare` is a state of the gates to work in.
static bool gets_to_over_trapdoors(const game *play, traveller body, cubby_gates *spare, travel_spot start,
                                   travel_spot spot)
{
    if (body.options.agent != CUBBY_AGENT_GROUND || play->trapdoors.count == 0) {
        return false;
    }
    memcpy(spare, body.options.filter.gates, cubby_gates_size(body.level));
    for (size_t i = 0; i < play->trapdoors.count; i++) {
        const uint32_t gate = play->trapdoors.items[i];
        cubby_gates_set(body.level, spare, gate, cubby_gates_is_open(body.level, NULL, gate));
    }
    body.options.filter.gates = spare;
    return gets_to(&body, start, spot);
}

static attempt play_from(const game *play, traveller body, const play_marker *spawn, travel_spot start)
{
    const attempt run = {spawn, cook_travel_make_gates(&body, false), COOK_NEW(body.cook, bool, play->targets.count)};
    cubby_gates *spare = cook_travel_make_gates(&body, false);
    body.options.filter.gates = run.gates;
    open_gates(play, run.gates, &play->free_gates);
    for (bool has_opened = true; has_opened;) {
        has_opened = false;
        for (size_t i = 0; i < play->targets.count; i++) {
            const travel_spot spot = play->targets.items[i].spot;
            if (run.reached[i] ||
                !(gets_to(&body, start, spot) || gets_to_over_trapdoors(play, body, spare, start, spot))) {
                continue;
            }
            run.reached[i] = true;
            const uint32_t need = find_need(play, play->targets.items[i].key);
            if (need != CUBBY_NONE) {
                open_gates(play, run.gates, &play->gates_by_need[need]);
                has_opened = true;
            }
        }
    }
    return run;
}

static void report_unreachable(const game *play, play_agent agent, const attempt *run, const play_marker *target,
                               bool is_spawn_at_fault)
{
    checker *check = play->check;
    const char *who = agent.name[0] != '\0' ? cook_format(check->cook, " by agent \"%s\"", agent.name) : "";
    const char *claim = cook_format(check->cook, "%s cannot be reached from %s%s",
                                    cook_check_object_text(check, target->is_goal ? "goal" : "key", target->object),
                                    spawn_text(check, run->spawn), who);
    agent.body.options.filter.gates = run->gates;
    check_finding finding = cook_check_explain_unreachable(check, &agent, run->spawn, target, claim);
    finding.diagnostic.place = cook_check_object_place(check, is_spawn_at_fault ? run->spawn->object : target->object);
    const bool is_spare_key = !target->is_goal && find_need(play, target->key) == CUBBY_NONE;
    add_playability_finding(check, finding, run->spawn->is_guessed || is_spare_key);
}

static bool reaches_a_goal(const game *play, const attempt *run)
{
    for (size_t i = 0; i < play->targets.count; i++) {
        if (run->reached[i] && play->targets.items[i].is_goal) {
            return true;
        }
    }
    return false;
}

static void summarize_agent(const game *play, const play_agent *agent, const uint32_t reached[2])
{
    checker *check = play->check;
    const uint32_t totals[] = {play->goal_count, (uint32_t)play->targets.count - play->goal_count};
    const char *const nouns[] = {"goal", "key"};
    cook_text text = {0};
    for (size_t i = 0; i < COOK_LENGTH(totals); i++) {
        if (totals[i] > 0) {
            cook_append(check->cook, &text, "%s%u of %u %s%s", text.count > 0 ? " and " : "", (unsigned)reached[i],
                        (unsigned)totals[i], nouns[i], cook_plural(totals[i]));
        }
    }
    const char *who = agent->name[0] != '\0' ? cook_format(check->cook, "agent \"%s\"", agent->name) : "a point";
    cook_check_summarize(check, "%s reaches %s", who, text.items);
}

// Picks the spawn to explain a failure from: one that only gates keep from the target gives the most useful cause.
static const attempt *find_nearest_miss(const play_agent *agent, const attempts *runs, const play_marker *target)
{
    traveller unlocked = agent->body;
    unlocked.options.filter.gates = cook_travel_make_gates(&unlocked, true);
    for (size_t i = 0; i < runs->count && runs->count > 1; i++) {
        travel_spot start = runs->items[i].spawn->spot;
        if (cook_travel_fit(&unlocked, &start) && gets_to(&unlocked, start, target->spot)) {
            return &runs->items[i];
        }
    }
    return &runs->items[0];
}

// Every target must be reached from some spawn, and every spawn must lead to some goal.
static void judge(const game *play, const play_agent *agent, const attempts *runs)
{
    uint32_t reached[2] = {0};
    const play_marker *reached_goal = NULL;
    for (size_t i = 0; i < play->targets.count; i++) {
        const play_marker *target = &play->targets.items[i];
        bool is_reached = false;
        for (size_t j = 0; j < runs->count; j++) {
            is_reached |= runs->items[j].reached[i];
        }
        if (!is_reached && runs->count > 0) {
            report_unreachable(play, *agent, find_nearest_miss(agent, runs, target), target, false);
        }
        reached[!target->is_goal] += is_reached;
        if (target->is_goal) {
            reached_goal = is_reached ? target : reached_goal;
            COOK_PUSH(play->check->cook, play->check->report.verdicts,
                      (check_verdict){target->object, agent->name, is_reached});
        }
    }
    for (size_t i = 0; reached_goal != NULL && i < runs->count; i++) {
        if (!reaches_a_goal(play, &runs->items[i])) {
            report_unreachable(play, *agent, &runs->items[i], reached_goal, true);
        }
    }
    if (play->targets.count > 0) {
        summarize_agent(play, agent, reached);
    }
}

static play_agent make_agent(const checker *check, const traveller *point, const settings_agent *declared)
{
    play_agent agent = {declared->name, *point};
    cubby_path_options *options = &agent.body.options;
    options->radius = (float)declared->radius;
    if (declared->ground && check->info.dimensions == 3) {
        const cook_vec2 slope = cook_direction(fmin(declared->slope, 89.9));
        options->agent = CUBBY_AGENT_GROUND;
        options->height = (float)declared->height;
        options->step_height = (float)declared->step;
        options->slope = (float)(slope.y / slope.x);
    }
    options->filter.flags = declared->has_mask ? CUBBY_FILTER_EXACT_MASK : 0;
    for (size_t i = 0; i < declared->mask.count; i++) {
        options->filter.mask |= cubby_material_mask(check->level, declared->mask.items[i]);
    }
    return agent;
}

static void play_with(const game *play, const play_agent *agent)
{
    attempts runs = {0};
    for (size_t i = 0; i < play->spawns.count; i++) {
        travel_spot start;
        if (enter(play, agent, &play->spawns.items[i], &start)) {
            const attempt run = play_from(play, agent->body, &play->spawns.items[i], start);
            COOK_PUSH(play->check->cook, runs, run);
        }
    }
    judge(play, agent, &runs);
}

static void say_what_is_unchecked(const game *play)
{
    checker *check = play->check;
    const char *lacking = play->goal_count == 0 ? "goal" : "spawn";
    if (play->goal_count == 0 || play->spawns.count == 0) {
        cook_check_summarize(check, "reachability not checked: no %s", lacking);
    } else if (play->free_gates.count > 0) {
        cook_check_summarize(check, "%zu gate%s taken to open without a key", play->free_gates.count,
                             cook_plural(play->free_gates.count));
    }
    const settings_checks *checks = &check->settings->checks;
    const bool lacks_goal = checks->require_goal && play->goal_count == 0;
    if (lacks_goal || (play->spawns.count == 0 && (checks->require_goal || checks->sealed))) {
        lacking = lacks_goal ? "goal" : "spawn";
        cook_check_add(check, cook_check_new_finding(check, CODE_NOT_CHECKED, (cubby_place){.file = check->path},
                                                     cook_format(check->cook, "Add an object of class `%s`.", lacking),
                                                     "reachability not checked: no %s", lacking));
    }
}

void cook_check_playability(checker *check)
{
    game play = {.check = check};
    gather_markers(&play);
    gather_gates(&play);
    if (play.spawns.count == 0) {
        say_what_is_unchecked(&play);
        return;
    }
    const traveller point = cook_travel_begin(check->cook, check->level);
    play.trapdoors = cook_travel_find_trapdoors(&point);
    for (size_t i = 0; i < check->settings->agents.count; i++) {
        const play_agent agent = make_agent(check, &point, &check->settings->agents.items[i]);
        play_with(&play, &agent);
    }
    if (check->settings->agents.count == 0) {
        play_with(&play, &(play_agent){"", point});
    }
    say_what_is_unchecked(&play);
    cook_check_enclosure(check, &point, &play.spawns);
}
