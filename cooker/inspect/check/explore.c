// Finds everything that an agent can reach, with the keys that it gathers on the way.
//
// A key only ever opens ways. So a key from which the agent can come back is taken at once, and the search branches
// only on keys that lie past a one-way step. A branch is dropped if its key has been held with all of its others and
// more. Each level is flooded once for each area and set of the keys that matter in it, when that is first needed.
#include "cooker/inspect/check/explore.h"

#include <stdlib.h>
#include <string.h>

enum {
    KEYS_A_STEP = 8, // that two sets are compared in, for the budget
};

// Markers that lead to each other, and so to the same nodes.
typedef struct area {
    cook_indices targets[2]; // proved, and unproved; in rising order
    uint32_t flood;          // the last that met it
    uint32_t first_node;     // by which that flood came in
} area;

// One level under one set of its keys.
typedef struct level_state {
    const bool *held;
    uint32_t *areas; // by marker: 0 until asked, and then the area plus 1, or CUBBY_NONE for no room
} level_state;

typedef struct node_marks {
    uint32_t flood;      // the last that reached it
    uint32_t returns;    // the last in which it led back to the flood's origin
    uint32_t first_step; // into it, in that flood
} node_marks;

typedef struct step {
    uint32_t from;
    uint32_t next; // into the same node
} step;

typedef struct branch {
    uint32_t node;
    bool *held;
} branch;

typedef COOK_ARRAY(branch) branches;

typedef struct explore_memory {
    COOK_ARRAY(area) areas;
    COOK_ARRAY(level_state) states;
    cook_interner state_numbers;
    cook_keyed *latest_states; // by level: a flood, and the level's state in it
    node_marks *marks;
    uint32_t flood;
    cook_indices queue;
    COOK_ARRAY(step) steps;
    cook_text state_key;
} explore_memory;

static uint32_t add_key(play_graph *graph, cook_interner *numbers, const char *key)
{
    const uint32_t number = cook_intern(graph->cook, numbers, key, strlen(key));
    if (number == graph->keys.count) {
        COOK_PUSH(graph->cook, graph->keys, key);
    }
    return number;
}

play_graph cook_make_graph(play_game *game, play_agent *agents)
{
    cook_context *cook = game->cook;
    const size_t level_count = game->levels.count;
    play_graph graph = {.cook = cook, .game = game, .agents = agents, .work_left = EXPLORE_MOST_WORK};
    graph.first_nodes = COOK_NEW(cook, uint32_t, level_count + 1);
    graph.level_keys = COOK_NEW(cook, uint32_t *, level_count);
    cook_interner numbers = {0};
    for (size_t level = 0; level < level_count; level++) {
        graph.first_nodes[level + 1] = graph.first_nodes[level] + (uint32_t)agents[level].markers.count;
        graph.level_keys[level] = COOK_NEW(cook, uint32_t, agents[level].keys.count);
        for (size_t i = 0; i < agents[level].keys.count; i++) {
            graph.level_keys[level][i] = add_key(&graph, &numbers, agents[level].keys.items[i]);
        }
    }
    for (uint32_t level = 0; level < level_count; level++) {
        for (uint32_t i = 0; i < agents[level].markers.count; i++) {
            const play_marker *marker = &agents[level].markers.items[i];
            const bool leads_on = marker->kind == MARKER_EXIT && marker->to_level != CUBBY_NONE;
            COOK_PUSH(cook, graph.nodes,
                      (play_node){level, i, cook_find_interned(&numbers, marker->key, strlen(marker->key)),
                                  leads_on ? graph.first_nodes[marker->to_level] + marker->to_marker : CUBBY_NONE});
        }
    }
    graph.memory = COOK_NEW(cook, explore_memory, 1);
    graph.memory->latest_states = COOK_NEW(cook, cook_keyed, level_count);
    graph.memory->marks = COOK_NEW(cook, node_marks, graph.nodes.count);
    return graph;
}

static void spend(play_graph *graph, size_t work)
{
    graph->work_left -= work < graph->work_left ? work : graph->work_left;
}

bool *cook_keys_in_level(const play_graph *graph, uint32_t level, const bool *held)
{
    bool *own = COOK_NEW(graph->cook, bool, graph->agents[level].keys.count);
    for (size_t i = 0; held != NULL && i < graph->agents[level].keys.count; i++) {
        own[i] = held[graph->level_keys[level][i]];
    }
    return own;
}

static uint32_t find_state(play_graph *graph, uint32_t level, const bool *held)
{
    explore_memory *memory = graph->memory;
    const play_agent *agent = &graph->agents[level];
    memory->state_key.count = 0;
    cook_append_bytes(graph->cook, &memory->state_key, &level, sizeof level);
    for (size_t i = 0; i < agent->keys.count; i++) {
        cook_append_bytes(graph->cook, &memory->state_key,
                          held != NULL && held[graph->level_keys[level][i]] ? "1" : "0", 1);
    }
    spend(graph, 8 + agent->keys.count);
    const uint32_t number =
        cook_intern(graph->cook, &memory->state_numbers, memory->state_key.items, memory->state_key.count);
    if (number == memory->states.count) {
        level_state state = {.held = cook_keys_in_level(graph, level, held)};
        state.areas = COOK_NEW(graph->cook, uint32_t, agent->markers.count);
        COOK_PUSH(graph->cook, memory->states, state);
    }
    return number;
}

static void make_area(play_graph *graph, const level_state *state, const play_node *node)
{
    play_agent *agent = &graph->agents[node->level];
    const size_t count = agent->markers.count;
    cook_progress(graph->cook, "play",
                  fmin((double)(graph->memory->states.count - 1) / (double)graph->game->levels.count, 1));
    spend(graph, 20 * count + agent->check->info.cell_count);
    reach_answer answer = {.verdicts = COOK_NEW(graph->cook, uint8_t, count)};
    answer.is_alike = COOK_NEW(graph->cook, bool, count);
    state->areas[node->marker] = CUBBY_NONE;
    if (agent->method->reach(agent, node->marker, state->held, &answer)) {
        area made = {0};
        answer.is_alike[node->marker] = true;
        for (uint32_t i = 0; i < count; i++) {
            if (answer.verdicts[i] != REACH_IMPOSSIBLE) {
                COOK_PUSH(graph->cook, made.targets[answer.verdicts[i] == REACH_UNPROVED],
                          graph->first_nodes[node->level] + i);
            }
            state->areas[i] = answer.is_alike[i] ? (uint32_t)graph->memory->areas.count + 1 : state->areas[i];
        }
        if (made.targets[1].count > 0) {
            graph->doubt = answer.doubt != NULL ? answer.doubt : "the search could not decide";
        }
        COOK_PUSH(graph->cook, graph->memory->areas, made);
    }
    cook_free(graph->cook, answer.verdicts);
    cook_free(graph->cook, answer.is_alike);
}

static uint32_t area_in_state(play_graph *graph, uint32_t node, uint32_t state_number)
{
    const play_node *place = &graph->nodes.items[node];
    const level_state *state = &graph->memory->states.items[state_number];
    if (state->areas[place->marker] == 0) {
        make_area(graph, state, place);
    }
    return state->areas[place->marker] != CUBBY_NONE ? state->areas[place->marker] - 1 : CUBBY_NONE;
}

uint32_t cook_area_of(play_graph *graph, uint32_t node, const bool *held)
{
    return area_in_state(graph, node, find_state(graph, graph->nodes.items[node].level, held));
}

static int compare_nodes(const void *left, const void *right)
{
    return (*(const uint32_t *)left > *(const uint32_t *)right) - (*(const uint32_t *)left < *(const uint32_t *)right);
}

bool cook_leads_within_level(play_graph *graph, uint32_t from, uint32_t to, const bool *held)
{
    const uint32_t number = cook_area_of(graph, from, held);
    const cook_indices *targets = number != CUBBY_NONE ? &graph->memory->areas.items[number].targets[0] : NULL;
    return targets != NULL && targets->count > 0 &&
           bsearch(&to, targets->items, targets->count, sizeof to, compare_nodes) != NULL;
}

// The keys do not change during a flood, so a level's state is looked up once.
static uint32_t area_in_flood(play_graph *graph, uint32_t node, const bool *held)
{
    const uint32_t level = graph->nodes.items[node].level;
    cook_keyed *latest = &graph->memory->latest_states[level];
    if (latest->key != graph->memory->flood) {
        *latest = (cook_keyed){graph->memory->flood, find_state(graph, level, held)};
    }
    return area_in_state(graph, node, latest->value);
}

static void take_step(play_graph *graph, uint32_t from, uint32_t to)
{
    explore_memory *memory = graph->memory;
    node_marks *marks = &memory->marks[to];
    if (marks->flood != memory->flood) {
        marks->flood = memory->flood;
        marks->first_step = CUBBY_NONE;
        COOK_PUSH(graph->cook, memory->queue, to);
    }
    COOK_PUSH(graph->cook, memory->steps, (step){from, marks->first_step});
    marks->first_step = (uint32_t)memory->steps.count - 1;
}

static void enter_area(play_graph *graph, uint32_t node, uint32_t number, bool takes_unproved)
{
    area *entered = &graph->memory->areas.items[number];
    if (entered->flood == graph->memory->flood) {
        take_step(graph, node, entered->first_node);
        return;
    }
    entered->flood = graph->memory->flood;
    entered->first_node = node;
    for (size_t kind = 0; kind <= takes_unproved; kind++) {
        for (size_t i = 0; i < entered->targets[kind].count; i++) {
            take_step(graph, node, entered->targets[kind].items[i]);
        }
    }
}

static bool is_new_key(const play_graph *graph, const explore_request *request, uint32_t node, const bool *held)
{
    const uint32_t key = graph->nodes.items[node].key;
    return key != CUBBY_NONE && !held[key] && (request->withheld == NULL || !request->withheld[key]);
}

static bool plays_whole_level(const play_graph *graph, uint32_t node)
{
    return graph->agents[graph->nodes.items[node].level].method->plays_whole_level;
}

// Fills the queue with the nodes that a branch reaches with no further key. Returns one that ends the search, if any.
static uint32_t flood_nodes(play_graph *graph, const explore_request *request, const branch *origin)
{
    explore_memory *memory = graph->memory;
    memory->flood++;
    memory->queue.count = 0;
    memory->steps.count = 0;
    const uint32_t first_area = area_in_flood(graph, origin->node, origin->held);
    if (first_area == CUBBY_NONE) {
        return CUBBY_NONE;
    }
    take_step(graph, origin->node, origin->node);
    enter_area(graph, origin->node, first_area, request->takes_unproved);
    for (size_t next = 0; next < memory->queue.count; next++) {
        const uint32_t node = memory->queue.items[next];
        if (request->is_end != NULL && request->is_end(request->user, node, origin->held)) {
            return node;
        }
        // Only from a new key is it worth asking whether there is a way back.
        const uint32_t beyond = graph->nodes.items[node].leads_to;
        const bool asks_way_back = is_new_key(graph, request, node, origin->held) && !plays_whole_level(graph, node);
        const uint32_t onward = asks_way_back ? node : beyond;
        const uint32_t number = onward != CUBBY_NONE ? area_in_flood(graph, onward, origin->held) : CUBBY_NONE;
        if (number != CUBBY_NONE) {
            take_step(graph, node, onward);
            enter_area(graph, onward, number, request->takes_unproved);
        }
    }
    return CUBBY_NONE;
}

// Marks the nodes of the latest flood that lead back to its origin.
static void mark_returns(play_graph *graph, uint32_t origin, cook_indices *stack)
{
    explore_memory *memory = graph->memory;
    memory->marks[origin].returns = memory->flood;
    COOK_PUSH(graph->cook, *stack, origin);
    while (stack->count > 0) {
        const uint32_t node = stack->items[--stack->count];
        for (uint32_t i = memory->marks[node].first_step; i != CUBBY_NONE; i = memory->steps.items[i].next) {
            const uint32_t from = memory->steps.items[i].from;
            if (memory->marks[from].returns != memory->flood) {
                memory->marks[from].returns = memory->flood;
                COOK_PUSH(graph->cook, *stack, from);
            }
        }
    }
}

typedef struct new_key {
    uint32_t node;
    uint32_t key;
} new_key;

typedef struct search {
    play_graph *graph;
    const explore_request *request;
    branches waiting;
    branches settled; // a node that gives a key, and all that was held there
    COOK_ARRAY(new_key) new_keys;
    cook_indices stack;
    COOK_ARRAY(bool *) sets; // to free at the end
} search;

static bool *copy_keys(search *run, const bool *held)
{
    bool *copy = COOK_NEW(run->graph->cook, bool, run->graph->keys.count);
    COOK_PUSH(run->graph->cook, run->sets, copy);
    spend(run->graph, 16 + run->graph->keys.count);
    return held != NULL ? memcpy(copy, held, run->graph->keys.count) : copy;
}

bool cook_holds_all(const play_graph *graph, const bool *held, const bool *wanted)
{
    unsigned char lacking = 0;
    for (size_t i = 0; i < graph->keys.count; i++) {
        lacking |= (unsigned char)(wanted[i] > held[i]);
    }
    return lacking == 0;
}

static bool is_outdone(const search *run, const branch *tried)
{
    spend(run->graph, run->settled.count);
    for (size_t i = run->settled.count; i-- > 0;) {
        if (run->settled.items[i].node != tried->node) {
            continue;
        }
        spend(run->graph, run->graph->keys.count / KEYS_A_STEP);
        if (cook_holds_all(run->graph, run->settled.items[i].held, tried->held)) {
            return true;
        }
    }
    return false;
}

// Lists each new key of the latest flood, as the node at which the agent is once it has it. That is where the key lies,
// or for an agent that plays a level whole, each entry from which it gets the key.
static void list_new_keys(search *run, const branch *at)
{
    const explore_memory *memory = run->graph->memory;
    run->new_keys.count = 0;
    for (size_t i = 0; i < memory->queue.count; i++) {
        const uint32_t node = memory->queue.items[i];
        const uint32_t key = run->graph->nodes.items[node].key;
        if (!is_new_key(run->graph, run->request, node, at->held)) {
            continue;
        }
        if (!plays_whole_level(run->graph, node)) {
            COOK_PUSH(run->graph->cook, run->new_keys, (new_key){node, key});
            continue;
        }
        for (uint32_t j = memory->marks[node].first_step; j != CUBBY_NONE; j = memory->steps.items[j].next) {
            COOK_PUSH(run->graph->cook, run->new_keys, (new_key){memory->steps.items[j].from, key});
        }
    }
}

// Takes the new keys from which there is a way back, and returns whether there were any.
static bool take_keys(search *run, const branch *at)
{
    const explore_memory *memory = run->graph->memory;
    bool has_taken = false;
    list_new_keys(run, at);
    if (run->new_keys.count > 0) {
        mark_returns(run->graph, at->node, &run->stack);
    }
    for (size_t i = 0; i < run->new_keys.count; i++) {
        const new_key *found = &run->new_keys.items[i];
        if (memory->marks[found->node].returns == memory->flood) {
            at->held[found->key] = true;
            COOK_PUSH(run->graph->cook, run->settled, (branch){found->node, at->held});
            has_taken = true;
        }
    }
    return has_taken;
}

// Records a branch that has all the keys that it can come back from, and starts one at each of the others, the nearest
// to be tried first.
static void settle(search *run, const branch *at)
{
    play_graph *graph = run->graph;
    const explore_request *request = run->request;
    const cook_indices *reached = &graph->memory->queue;
    COOK_PUSH(graph->cook, run->settled, *at);
    for (size_t i = 0; request->keys_at != NULL && i < reached->count; i++) {
        const bool **known = &request->keys_at[reached->items[i]];
        if (*known == NULL && request->order != NULL) {
            COOK_PUSH(graph->cook, *request->order, reached->items[i]);
        }
        *known = *known == NULL || cook_holds_all(graph, at->held, *known) ? at->held : *known;
    }
    for (size_t i = run->new_keys.count; i-- > 0;) {
        const branch onward = {run->new_keys.items[i].node, copy_keys(run, at->held)};
        onward.held[run->new_keys.items[i].key] = true;
        COOK_PUSH(graph->cook, run->waiting, onward);
    }
}

static uint32_t follow_branch(search *run, const branch *at)
{
    play_graph *graph = run->graph;
    do {
        const uint32_t end = flood_nodes(graph, run->request, at);
        spend(graph, graph->memory->steps.count);
        if (end != CUBBY_NONE || graph->memory->queue.count == 0) {
            return end;
        }
    } while (take_keys(run, at) && graph->work_left > 0);
    settle(run, at);
    return CUBBY_NONE;
}

uint32_t cook_explore(play_graph *graph, const explore_request *request)
{
    search run = {.graph = graph, .request = request};
    const branch first = {request->start, copy_keys(&run, request->held)};
    uint32_t end = follow_branch(&run, &first);
    while (end == CUBBY_NONE && run.waiting.count > 0 && graph->work_left > 0) {
        const branch next = run.waiting.items[--run.waiting.count];
        end = is_outdone(&run, &next) ? CUBBY_NONE : follow_branch(&run, &next);
    }
    for (size_t i = 0; request->keys_at == NULL && i < run.sets.count; i++) {
        cook_free(graph->cook, run.sets.items[i]);
    }
    cook_free(graph->cook, (void *)run.sets.items);
    cook_free(graph->cook, run.waiting.items);
    cook_free(graph->cook, run.settled.items);
    cook_free(graph->cook, run.new_keys.items);
    cook_free(graph->cook, run.stack.items);
    return end;
}
