// Plays with one agent, and says what it cannot reach and why.
#include "cooker/inspect/check/explore.h"

#include <string.h>

// What one agent achieves.
typedef struct outcome {
    play_graph graph;
    const settings_agent *declared;
    cook_indices starts;      // spawns that it has room at
    cook_indices good_starts; // one for each area from which the game can be won
    cook_indices dead_starts; // those that lead to no goal
    const bool **proved;      // by node: the most keys that it is reached with, or NULL
    const bool **possible;    // the same, if unproved steps count
    cook_indices order;       // of the proved nodes
    bool *obtained;           // every key that is reached
    const char *doubt;        // why nothing at all is known to be unreachable, or NULL
} outcome;

static const play_agent *agent_at(const outcome *result, uint32_t node)
{
    return &result->graph.agents[result->graph.nodes.items[node].level];
}

static void add_finding(checker *check, check_finding finding, bool is_doubtful)
{
    if (is_doubtful && finding.diagnostic.severity == CUBBY_SEVERITY_ERROR) {
        finding.diagnostic.severity = CUBBY_SEVERITY_WARNING;
    }
    cook_check_add(check, finding);
}

// Why an agent has no room at a marker.
static const char *describe_lack_of_room(const play_agent *agent, const play_marker *marker)
{
    const cubby_point_info there = cook_travel_test_point(&agent->body, marker->spot);
    if (there.outside) {
        return "is outside the level";
    }
    if (there.solid) {
        return there.gate != CUBBY_NONE ? "is inside a closed gate" : "is inside a solid";
    }
    return cook_format(agent->body.cook, "has no room for agent \"%s\"", agent->declared->name);
}

// A fault that is the same for several agents is reported once.
static bool is_first_report(checker *check, uint32_t object, const char *message)
{
    const char *key = cook_format(check->cook, "%u %s", (unsigned)object, message);
    const size_t known = check->reported.offsets.count;
    cook_intern(check->cook, &check->reported, key, strlen(key));
    return check->reported.offsets.count > known;
}

static bool check_spawn(const play_agent *agent, const play_marker *spawn)
{
    checker *check = agent->check;
    if (agent->method->fits(agent, spawn, false)) {
        return true;
    }
    const char *remedy = spawn->is_guessed ? "Move it into free space, or give the true spawn the class `spawn`."
                                           : "Move it into free space. A shape stands for its centre.";
    const check_finding finding =
        cook_check_new_finding(check, CODE_SPAWN_IN_SOLID, cook_check_object_place(check, spawn->object), remedy,
                               "%s %s", cook_marker_text(check, spawn), describe_lack_of_room(agent, spawn));
    if (is_first_report(check, spawn->object, finding.diagnostic.message)) {
        add_finding(check, finding, spawn->is_guessed);
    }
    return false;
}

static bool is_goal(const void *graph, uint32_t node, const bool *held)
{
    (void)held;
    const play_marker *marker = graph_marker(graph, node);
    return marker->is_goal || (marker->kind == MARKER_EXIT && marker->to_level == CUBBY_NONE);
}

// Spawns of one area share a search, so that a thousand cost little more than one.
static void explore_from_spawns(outcome *result)
{
    play_graph *graph = &result->graph;
    cook_table wins_by_area = {0};
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        const play_marker *spawn = graph_marker(graph, node);
        if (!spawn->is_spawn || !check_spawn(agent_at(result, node), spawn) || graph->nodes.items[node].level != 0) {
            continue;
        }
        COOK_PUSH(graph->cook, result->starts, node);
        const uint32_t area = cook_area_of(graph, node, NULL);
        if (cook_table_get(&wins_by_area, area) == CUBBY_NONE) {
            cook_explore(graph, &(explore_request){.start = node, .keys_at = result->proved, .order = &result->order});
            if (graph->doubt != NULL) {
                cook_explore(graph,
                             &(explore_request){.start = node, .takes_unproved = true, .keys_at = result->possible});
            }
            const explore_request request = {.start = node, .takes_unproved = true, .is_end = is_goal, .user = graph};
            const bool wins = cook_explore(graph, &request) != CUBBY_NONE;
            cook_table_set(graph->cook, &wins_by_area, area, wins);
            if (wins) {
                COOK_PUSH(graph->cook, result->good_starts, node);
            }
        }
        if (cook_table_get(&wins_by_area, area) == 0) {
            COOK_PUSH(graph->cook, result->dead_starts, node);
        }
    }
    for (size_t i = 0; i < result->order.count; i++) {
        const uint32_t key = graph->nodes.items[result->order.items[i]].key;
        if (key != CUBBY_NONE) {
            result->obtained[key] = true;
        }
    }
}

static bool is_entry(const outcome *result, uint32_t node)
{
    const play_marker *marker = graph_marker(&result->graph, node);
    return marker->is_spawn || marker->kind == MARKER_ARRIVAL ||
           (marker->kind == MARKER_EXIT && marker->warp == CUBBY_NONE);
}

// Picks where to explain a failure from: an entry that only gates keep from the target gives the most useful cause.
static uint32_t find_nearest_miss(outcome *result, const cook_indices *entries, uint32_t target)
{
    play_graph *graph = &result->graph;
    const bool *all = memset(COOK_NEW(graph->cook, bool, graph->keys.count), true, graph->keys.count);
    const bool is_worth_asking = entries->count > 1 && !agent_at(result, target)->method->plays_whole_level;
    for (size_t i = 0; i < entries->count && is_worth_asking; i++) {
        if (cook_leads_within_level(graph, entries->items[i], target, all)) {
            return entries->items[i];
        }
    }
    return entries->items[0];
}

static const char *target_text(const checker *check, const play_marker *target)
{
    return cook_check_object_text(check, target->is_goal ? "goal" : "key", target->object);
}

static check_finding explain(outcome *result, uint32_t entry, uint32_t target, const bool *held)
{
    play_graph *graph = &result->graph;
    const play_node *from = &graph->nodes.items[entry];
    play_agent *agent = &graph->agents[from->level];
    checker *check = agent->check;
    check_finding finding = cook_check_new_finding(
        check, CODE_UNREACHABLE, cook_check_object_place(check, graph_marker(graph, target)->object), "",
        "%s cannot be reached from %s%s", target_text(check, graph_marker(graph, target)),
        cook_marker_text(check, graph_marker(graph, entry)), cook_by_agent_text(graph->cook, agent->declared));
    if (!agent->method->plays_whole_level && cook_leads_within_level(graph, entry, target, held)) {
        finding.diagnostic.message =
            cook_format(graph->cook, "%s: the keys for its gates can be had, but there is no way back with them",
                        finding.diagnostic.message);
        finding.diagnostic.remedy = "Add a way back from each key, or put it before the one-way step.";
    } else {
        agent->method->explain(agent, from->marker, cook_keys_in_level(graph, from->level, held),
                               graph->nodes.items[target].marker, &finding);
    }
    return finding;
}

// Why a node that was not reached may still be reachable, or NULL.
static const char *doubt_about(const outcome *result, uint32_t node)
{
    return result->doubt == NULL && result->possible[node] != NULL ? result->graph.doubt : result->doubt;
}

static void report_target(outcome *result, const cook_indices *entries, uint32_t node)
{
    const play_agent *agent = agent_at(result, node);
    const play_marker *target = graph_marker(&result->graph, node);
    checker *check = agent->check;
    const cubby_place place = cook_check_object_place(check, target->object);
    const char *who = cook_by_agent_text(check->cook, agent->declared);
    const bool is_spare_key = !target->is_goal && result->graph.nodes.items[node].key == CUBBY_NONE;
    if (doubt_about(result, node) != NULL) {
        cook_check_add(check, cook_check_new_finding(check, CODE_UNPROVED, place,
                                                     "Try it in the game, or make the way there simpler.",
                                                     "%s was not shown to be reachable%s: %s",
                                                     target_text(check, target), who, doubt_about(result, node)));
    } else if (entries->count == 0) {
        add_finding(check,
                    cook_check_new_finding(check, CODE_UNREACHABLE, place, "Open a way to the level.",
                                           "%s cannot be reached%s: nothing leads to its level",
                                           target_text(check, target), who),
                    is_spare_key || graph_marker(&result->graph, result->starts.items[0])->is_guessed);
    } else {
        const uint32_t entry = find_nearest_miss(result, entries, node);
        add_finding(check, explain(result, entry, node, result->obtained),
                    is_spare_key || graph_marker(&result->graph, entry)->is_guessed);
    }
}

// Every spawn of the first level must lead to some goal, if any does.
static void report_dead_starts(outcome *result, uint32_t goal)
{
    play_graph *graph = &result->graph;
    for (size_t i = 0; i < result->dead_starts.count && result->doubt == NULL; i++) {
        const uint32_t start = result->dead_starts.items[i];
        const play_marker *spawn = graph_marker(graph, start);
        checker *check = graph->agents[0].check;
        check_finding finding =
            cook_check_new_finding(check, CODE_UNREACHABLE, (cubby_place){0}, "Open a way from it, or move it.",
                                   "no goal can be reached from %s%s", cook_marker_text(check, spawn),
                                   cook_by_agent_text(graph->cook, result->declared));
        if (graph->nodes.items[goal].level == 0) {
            finding = explain(result, start, goal, result->proved[start]);
        }
        finding.diagnostic.place = cook_check_object_place(check, spawn->object);
        add_finding(check, finding, spawn->is_guessed);
    }
}

static void report_cut_off_level(outcome *result, uint32_t level)
{
    const play_graph *graph = &result->graph;
    checker *check = graph->agents[level].check;
    const char *doubt = result->doubt;
    const char *cause = "no warp or border leads to it";
    for (uint32_t node = graph->first_nodes[level]; node < graph->first_nodes[level + 1]; node++) {
        doubt = doubt != NULL ? doubt : doubt_about(result, node);
    }
    if (graph->game->levels.items[level].way_in != NULL) {
        cause = cook_format(graph->cook, "no way in can be taken, such as %s", graph->game->levels.items[level].way_in);
    }
    const char *who = cook_by_agent_text(graph->cook, result->declared);
    const cubby_place place = {.file = check->path};
    cook_check_add(
        check,
        doubt != NULL
            ? cook_check_new_finding(check, CODE_UNPROVED, place, "Mend what the other findings report.",
                                     "the level was not shown to be reachable%s: %s", who, doubt)
            : cook_check_new_finding(check, CODE_LEVEL_UNREACHABLE, place,
                                     "Add a warp to it, or list it under `exclude` if it is no part of the game.",
                                     "the level cannot be reached from the start%s: %s", who, cause));
}

typedef struct tally {
    const char *noun;
    uint32_t reached;
    uint32_t total;
} tally;

static void count(tally *counted, bool is_reached)
{
    counted->reached += is_reached;
    counted->total++;
}

// `agent "hero" reaches 1 of 2 goals and 1 of 1 key`, or NULL if there is nothing to count.
static const char *describe_tallies(cook_context *cook, const settings_agent *declared, const tally *tallies,
                                    size_t size)
{
    cook_text text = {0};
    for (size_t i = 0; i < size; i++) {
        if (tallies[i].total > 0) {
            cook_append(cook, &text, "%s%u of %u %s%s", text.count > 0 ? " and " : "", (unsigned)tallies[i].reached,
                        (unsigned)tallies[i].total, tallies[i].noun, cook_plural(tallies[i].total));
        }
    }
    const char *who = declared->name[0] != '\0' ? cook_format(cook, "agent \"%s\"", declared->name) : "a point";
    return text.count > 0 ? cook_format(cook, "%s reaches %s", who, text.items) : NULL;
}

// Gives the level's entries that are reached, and counts its warps.
static cook_indices survey_ways(outcome *result, uint32_t index, tally *warps)
{
    const play_graph *graph = &result->graph;
    play_level *level = &graph->game->levels.items[index];
    bool *is_reached = COOK_NEW(graph->cook, bool, level->warps.count);
    cook_indices entries = {0};
    for (uint32_t node = graph->first_nodes[index]; node < graph->first_nodes[index + 1]; node++) {
        const play_marker *marker = graph_marker(graph, node);
        if (result->proved[node] != NULL && is_entry(result, node)) {
            COOK_PUSH(graph->cook, entries, node);
        }
        if (result->proved[node] != NULL && marker->kind == MARKER_EXIT && marker->warp != CUBBY_NONE) {
            is_reached[marker->warp] = true;
            level->warps.items[marker->warp].is_reached = true;
        }
    }
    for (size_t i = 0; i < level->warps.count && graph->game->is_whole; i++) {
        count(warps, is_reached[i]);
    }
    level->is_reached |= entries.count > 0;
    level->is_cut_off |= entries.count == 0;
    return entries;
}

// Every goal and key must be reached from some start. `totals` counts levels, goals and keys.
static void judge_level(outcome *result, uint32_t index, tally totals[3])
{
    play_graph *graph = &result->graph;
    checker *check = graph->agents[index].check;
    const bool is_judged = result->starts.count > 0 && (graph->game->is_whole || !check->is_part_of_game);
    tally tallies[] = {{.noun = "goal"}, {.noun = "key"}, {.noun = "warp"}};
    const cook_indices entries = survey_ways(result, index, &tallies[2]);
    count(&totals[0], entries.count > 0);
    if (entries.count == 0 && index > 0 && is_judged) {
        report_cut_off_level(result, index);
    }
    for (uint32_t node = graph->first_nodes[index]; node < graph->first_nodes[index + 1]; node++) {
        const play_marker *marker = graph_marker(graph, node);
        const bool is_reached = result->proved[node] != NULL;
        if (!marker->is_goal && marker->key[0] == '\0') {
            continue;
        }
        if (!is_reached && is_judged) {
            report_target(result, &entries, node);
        }
        count(&tallies[!marker->is_goal], is_reached);
        count(&totals[marker->is_goal ? 1 : 2], is_reached);
        if (marker->is_goal && (is_reached || doubt_about(result, node) == NULL)) {
            COOK_PUSH(graph->cook, check->report.verdicts,
                      (check_verdict){marker->object, result->declared->name, is_reached});
        }
    }
    const char *summary = describe_tallies(graph->cook, result->declared, tallies, COOK_LENGTH(tallies));
    if (summary != NULL) {
        cook_check_summarize(check, "%s", summary);
    }
}

// A warp whose arrival is solid for every agent has been reported, and leads nowhere by now.
static void check_room_at_arrivals(const outcome *result)
{
    const play_graph *graph = &result->graph;
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        const play_marker *exit = graph_marker(graph, node);
        const uint32_t arrival = graph->nodes.items[node].leads_to;
        const bool is_next_warp = node == 0 || graph->nodes.items[node - 1].leads_to != arrival;
        if (arrival == CUBBY_NONE || exit->warp == CUBBY_NONE || !is_next_warp) {
            continue;
        }
        const play_agent *there = agent_at(result, arrival);
        const play_marker *marker = graph_marker(graph, arrival);
        checker *check = agent_at(result, node)->check;
        if (there->declared == result->declared && !marker->is_spawn && !there->method->fits(there, marker, true)) {
            cook_check_add(
                check, cook_check_new_finding(check, CODE_WARP_IN_SOLID, cook_check_object_place(check, exit->object),
                                              "Move the arrival, or make room there.", "%s leads to %s in %s, which %s",
                                              cook_check_object_text(check, "warp", exit->object),
                                              cook_check_point_text(there->check, marker->spot.point),
                                              there->check->path, describe_lack_of_room(there, marker)));
        }
    }
}

// A search that stopped early has still shown what it reached. If that is not all, the check must not seem to pass.
static void report_spent_budget(const outcome *result, const tally totals[3])
{
    const play_graph *graph = &result->graph;
    checker *check = graph->agents[0].check;
    bool is_open = false;
    for (size_t i = 0; i < 3; i++) {
        is_open |= totals[i].reached < totals[i].total;
    }
    if (is_open && graph->work_left == 0) {
        cook_check_add(
            check, cook_check_new_finding(
                       check, CODE_LIMIT_EXCEEDED, (cubby_place){.file = check->path},
                       "Give fewer keys past one-way steps, add ways back from them, or check the game in parts.",
                       "the search over %zu keys%s passed its limit of %u steps, and left some of the game unproved",
                       graph->keys.count, cook_by_agent_text(graph->cook, result->declared), EXPLORE_MOST_WORK));
    }
}

static void look_for_traps(outcome *result, bool has_goal)
{
    play_graph *graph = &result->graph;
    uint32_t reached_goal = CUBBY_NONE;
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        reached_goal = result->proved[node] != NULL && graph_marker(graph, node)->is_goal ? node : reached_goal;
    }
    if (reached_goal != CUBBY_NONE) {
        report_dead_starts(result, reached_goal);
    }
    if (result->doubt == NULL && (has_goal ? reached_goal != CUBBY_NONE : graph->game->is_whole)) {
        cook_find_softlocks(graph, has_goal ? &result->good_starts : &result->starts, &result->order);
        if (graph->work_left == 0) {
            cook_check_summarize(graph->agents[0].check, "the search for softlocks ran out of its budget");
        }
    }
}

static void gather_entries(const outcome *result)
{
    const play_graph *graph = &result->graph;
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        if (is_entry(result, node)) {
            COOK_PUSH(graph->cook, graph->game->levels.items[graph->nodes.items[node].level].entries,
                      *graph_marker(graph, node));
        }
    }
}

size_t cook_play_with(play_game *game, const settings_agent *declared)
{
    outcome result = {.graph = cook_make_graph(game, cook_place_agent(game, declared)), .declared = declared};
    play_graph *graph = &result.graph;
    result.proved = COOK_NEW(game->cook, const bool *, graph->nodes.count);
    result.possible = COOK_NEW(game->cook, const bool *, graph->nodes.count);
    result.obtained = COOK_NEW(game->cook, bool, graph->keys.count);
    check_room_at_arrivals(&result);
    explore_from_spawns(&result);
    result.doubt = game->has_gaps ? "a level of the game could not be cooked" : NULL;
    result.doubt = graph->work_left == 0 ? "the search over keys ran out of its budget" : result.doubt;
    tally totals[] = {{.noun = "level"}, {.noun = "goal"}, {.noun = "key"}};
    for (uint32_t level = 0; level < game->levels.count; level++) {
        if (graph->agents[level].declared == declared) {
            judge_level(&result, level, totals);
        }
    }
    if (game->is_whole || !graph->agents[0].check->is_part_of_game) {
        report_spent_budget(&result, totals);
        look_for_traps(&result, totals[1].total > 0);
    }
    const char *summary = describe_tallies(game->cook, declared, totals, COOK_LENGTH(totals));
    if (summary != NULL) {
        cook_append(game->cook, &game->summary, "%s%s", game->summary.count > 0 ? "; " : "", summary);
    }
    gather_entries(&result);
    return graph->agents[0].free_gates.count;
}
