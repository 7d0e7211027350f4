// Finds softlocks: places that a player can get to, with some set of keys, from which no goal can be reached.
//
// The first such place on any way lies just past a one-way step, so only those steps are tried. Fewer keys are always
// worse. So for each step, a backtracking search looks for a set of keys that is enough to get to the step but not to
// win after it, starting from the keys that every way there needs.
#include "cooker/inspect/check/explore.h"

#include <string.h>

typedef struct softlock_search {
    play_graph *graph;
    const cook_indices *starts;
    bool has_goal;          // otherwise the aim is to get back to the start
    bool *is_reported;      // by node: it is past a step that has been reported
    const bool **wins_with; // by node: keys that are known to be enough there, or NULL
    uint32_t before;        // the nodes on each side of the step in hand; for a landing, both are the landing
    uint32_t after;
    bool *held; // the keys that are decided so far, one way or the other
    bool *withheld;
} softlock_search;

static bool is_safe(const void *user, uint32_t node, const bool *held)
{
    const softlock_search *search = user;
    const play_marker *marker = graph_marker(search->graph, node);
    const bool leads_out = marker->kind == MARKER_EXIT && marker->to_level == CUBBY_NONE;
    // A step that can be taken back does no harm.
    const bool is_undone = node == search->before && node != search->after;
    return marker->is_goal || leads_out || is_undone ||
           (search->wins_with[node] != NULL && cook_holds_all(search->graph, held, search->wins_with[node]));
}

static uint32_t find_safety(softlock_search *search, const bool *held)
{
    return cook_explore(
        search->graph,
        &(explore_request){
            .start = search->after, .held = held, .takes_unproved = true, .is_end = is_safe, .user = search});
}

static bool is_before(const void *user, uint32_t node, const bool *held)
{
    const softlock_search *search = user;
    return node == search->before && cook_area_of(search->graph, search->after, held) != CUBBY_NONE;
}

static bool can_take_step(softlock_search *search)
{
    for (size_t i = 0; i < search->starts->count; i++) {
        const explore_request request = {
            .start = search->starts->items[i], .withheld = search->withheld, .is_end = is_before, .user = search};
        if (cook_explore(search->graph, &request) != CUBBY_NONE) {
            return true;
        }
    }
    return false;
}

// Whether the keys that are undecided can be held or withheld so that the player is stuck. On entry the step can be
// taken without those that are withheld, and the game is not won after it with those that are held.
static bool decide_keys(softlock_search *search, size_t key)
{
    while (key < search->graph->keys.count && search->held[key]) {
        key++;
    }
    if (key == search->graph->keys.count || search->graph->work_left == 0) {
        return search->graph->work_left > 0;
    }
    search->withheld[key] = true;
    if (can_take_step(search) && decide_keys(search, key + 1)) {
        return true;
    }
    search->withheld[key] = false;
    search->held[key] = true;
    if (find_safety(search, search->held) == CUBBY_NONE && decide_keys(search, key + 1)) {
        return true;
    }
    search->held[key] = false;
    return false;
}

// Leaves in `held` the keys that the player is stuck with, if there are such.
static bool is_softlock(softlock_search *search)
{
    play_graph *graph = search->graph;
    search->held = COOK_NEW(graph->cook, bool, graph->keys.count);
    memset(search->withheld, 0, graph->keys.count);
    uint32_t safety = find_safety(search, search->held);
    for (size_t key = 0; key < graph->keys.count && safety == CUBBY_NONE && graph->work_left > 0; key++) {
        search->withheld[key] = true;
        search->held[key] = !can_take_step(search);
        search->withheld[key] = false;
        safety = search->held[key] ? find_safety(search, search->held) : CUBBY_NONE;
    }
    if (safety != CUBBY_NONE && safety != search->before) {
        search->wins_with[search->after] = search->held;
    }
    return safety == CUBBY_NONE && can_take_step(search) && decide_keys(search, 0);
}

// A key that would have saved the player, in words, or "".
static const char *name_saving_key(softlock_search *search)
{
    const play_graph *graph = search->graph;
    bool *more = memcpy(COOK_NEW(graph->cook, bool, graph->keys.count), search->held, graph->keys.count);
    for (size_t key = 0; key < graph->keys.count; key++) {
        const char *name = graph->keys.items[key];
        more[key] |= cook_find_interned(&graph->game->given, name, strlen(name)) != CUBBY_NONE;
        if (more[key] && !search->held[key] && find_safety(search, more) != CUBBY_NONE) {
            return cook_format(graph->cook, " without the key \"%s\"", name);
        }
    }
    return "";
}

static void report(softlock_search *search)
{
    play_graph *graph = search->graph;
    const play_agent *agent = &graph->agents[graph->nodes.items[search->before].level];
    const play_marker *marker = graph_marker(graph, search->before);
    checker *check = agent->check;
    const bool is_warp = marker->kind == MARKER_EXIT;
    const char *name = agent->declared->name;
    const char *key = name_saving_key(search);
    check_finding finding = cook_check_new_finding(
        check, CODE_SOFTLOCK,
        is_warp ? cook_check_object_place(check, marker->object) : cook_check_point_place(check, marker->spot.point),
        key[0] != '\0' ? "Add a way back, or make the key needed to get here." : "Add a way back, or a way on.",
        "%s who %s%s is stranded: there is no way back%s",
        name[0] != '\0' ? cook_format(graph->cook, "agent \"%s\"", name) : "a player",
        is_warp ? cook_format(graph->cook, "takes %s", cook_check_object_text(check, "warp", marker->object))
                : "gets here",
        key, search->has_goal ? ", and no goal can be reached" : " to the start");
    cook_check_add(check, finding);
    const bool **keys_at = COOK_NEW(graph->cook, const bool *, graph->nodes.count);
    cook_explore(graph, &(explore_request){.start = search->after, .held = search->held, .keys_at = keys_at});
    for (size_t node = 0; node < graph->nodes.count; node++) {
        search->is_reported[node] |= keys_at[node] != NULL;
    }
    cook_free(graph->cook, (void *)keys_at);
}

// Makes a node the step in hand, and returns whether it may be a one-way step.
static bool choose_step(softlock_search *search, uint32_t node)
{
    const play_marker *marker = graph_marker(search->graph, node);
    const bool is_warp = marker->kind == MARKER_EXIT && marker->warp != CUBBY_NONE;
    search->before = node;
    search->after = is_warp ? search->graph->nodes.items[node].leads_to : node;
    return (is_warp || marker->kind == MARKER_LANDING) && search->after != CUBBY_NONE && search->graph->work_left > 0;
}

void cook_find_softlocks(play_graph *graph, const cook_indices *starts, const cook_indices *order)
{
    softlock_search search = {.graph = graph, .starts = starts};
    search.is_reported = COOK_NEW(graph->cook, bool, graph->nodes.count);
    search.wins_with = COOK_NEW(graph->cook, const bool *, graph->nodes.count);
    search.withheld = COOK_NEW(graph->cook, bool, graph->keys.count);
    const bool *none = COOK_NEW(graph->cook, bool, graph->keys.count);
    for (size_t i = 0; i < starts->count; i++) {
        search.wins_with[starts->items[i]] = none;
    }
    for (size_t i = 0; i < order->count; i++) {
        search.has_goal |= graph_marker(graph, order->items[i])->is_goal;
    }
    // The farthest steps are judged first, so that each search can end at one that is known to be safe. They are
    // reported nearest first, so that one report covers the steps beyond it.
    bool **stuck_with = COOK_NEW(graph->cook, bool *, order->count);
    for (size_t i = order->count; i-- > 0;) {
        stuck_with[i] = choose_step(&search, order->items[i]) && is_softlock(&search) ? search.held : NULL;
    }
    for (size_t i = 0; i < order->count; i++) {
        choose_step(&search, order->items[i]);
        search.held = stuck_with[i];
        if (search.held != NULL && !search.is_reported[search.after]) {
            report(&search);
        }
    }
}
