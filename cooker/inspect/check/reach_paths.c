// What a flying or walking agent can reach: one flood of the level, and then a look-up for each marker.
#include "cooker/inspect/check/reach.h"

#include <string.h>

typedef struct path_state {
    cook_indices trapdoors;
    bool has_one_way; // reaching a marker does not prove that there is a way back
} path_state;

// A marker, moved to where the agent fits.
typedef struct fitted_spot {
    travel_spot spot;
    reach_verdict fits;
} fitted_spot;

static void add_landing(play_agent *agent, cubby_vec3 point)
{
    const play_marker landing = {.kind = MARKER_LANDING, .object = CUBBY_NONE, .spot = {point, CUBBY_NONE}, .key = ""};
    COOK_PUSH(agent->body.cook, agent->markers, landing);
    ((path_state *)agent->state)->has_one_way = true;
}

// A platform is met in leaving the cell above it, so that cell is where an agent lands and cannot go back.
static void add_platform_landings(play_agent *agent)
{
    const cubby_filter *filter = &agent->body.options.filter;
    cubby_cell2 cell;
    for (uint32_t i = 0; cubby_get_cell2(agent->body.level, i, filter, &cell); i++) {
        for (uint32_t edge = 0; edge < cell.vertex_count && !cell.outside; edge++) {
            if (cell.platforms[edge] != 0) {
                const triple from = triple_from2(cell.vertices[edge]);
                const triple to = triple_from2(cell.vertices[(edge + 1) % cell.vertex_count]);
                const triple inward = triple_unit((triple){from.y - to.y, to.x - from.x, 0});
                const double clearance = 1.05 * agent->body.options.radius + 0.25;
                add_landing(agent, triple_to3(triple_step(triple_between(from, to, 0.5), inward, clearance)));
            }
        }
    }
}

static void prepare(play_agent *agent)
{
    path_state *state = COOK_NEW(agent->body.cook, path_state, 1);
    agent->state = state;
    if (agent->body.options.agent == CUBBY_AGENT_GROUND) {
        state->trapdoors = cook_travel_find_trapdoors(&agent->body);
    }
    if ((agent->body.options.filter.flags & CUBBY_FILTER_DROP_THROUGH) == 0) {
        add_platform_landings(agent);
    }
    // A walker that drops may land on the floor of any cell.
    const cubby_path_options *options = &agent->body.options;
    cubby_cell3 cell;
    for (uint32_t i = 0;
         options->drop_height > options->step_height && cubby_get_cell3(agent->body.level, i, NULL, &cell); i++) {
        add_landing(agent, cell.center);
    }
    cubby_link link;
    for (uint32_t i = 0; cubby_get_link(agent->body.level, i, &link); i++) {
        if (!link.two_way) {
            add_landing(agent, link.ends[1]);
        }
    }
}

static bool fits(const play_agent *agent, const play_marker *marker, bool all_open)
{
    traveller body = agent->body;
    cubby_gates *gates = cook_travel_make_gates(&body, all_open);
    body.options.filter.gates = gates;
    travel_spot spot = marker->spot;
    const reach_verdict verdict = cook_travel_try_fit(&body, &spot);
    cook_free(body.cook, gates);
    return verdict != REACH_IMPOSSIBLE;
}

static fitted_spot fit_target(const traveller *body, const play_marker *marker)
{
    fitted_spot fitted = {marker->spot, REACH_IMPOSSIBLE};
    const bool must_be_touched = marker->kind == MARKER_EXIT || marker->is_goal || marker->key[0] != '\0';
    if (!must_be_touched || !cook_travel_is_out_of_reach(body, marker->spot)) {
        fitted.fits = cook_travel_try_fit(body, &fitted.spot);
    }
    return fitted;
}

// Raises the answer's verdicts to those of one body. Returns whether it has room at the start.
static bool flood(const play_agent *agent, const traveller *body, uint32_t start, reach_answer *answer)
{
    const path_state *state = agent->state;
    travel_spot from = agent->markers.items[start].spot;
    const reach_verdict starts = cook_travel_try_fit(body, &from);
    if (starts == REACH_IMPOSSIBLE) {
        return false;
    }
    const travel_flood back = cook_travel_flood(body, from, false);
    const travel_flood out = state->has_one_way ? cook_travel_flood(body, from, true) : back;
    for (size_t i = 0; i < agent->markers.count; i++) {
        const fitted_spot target = fit_target(body, &agent->markers.items[i]);
        reach_verdict verdict = target.fits;
        if (verdict == REACH_PROVED) {
            verdict = starts == REACH_PROVED ? cook_travel_flood_holds(body, &out, target.spot) : REACH_UNPROVED;
        }
        answer->verdicts[i] = (uint8_t)(verdict > answer->verdicts[i] ? verdict : answer->verdicts[i]);
        answer->doubt = verdict == REACH_UNPROVED ? "a path query failed" : answer->doubt;
        answer->is_alike[i] =
            verdict == REACH_PROVED && state->trapdoors.count == 0 &&
            (!state->has_one_way || cook_travel_flood_holds(body, &back, target.spot) == REACH_PROVED);
    }
    cook_free(body->cook, back.memory);
    cook_free(body->cook, state->has_one_way ? out.memory : NULL);
    return true;
}

static bool reach(play_agent *agent, uint32_t start, const bool *held, reach_answer *answer)
{
    const path_state *state = agent->state;
    traveller body = agent->body;
    cubby_gates *gates = cook_open_gates(agent, held);
    body.options.filter.gates = gates;
    bool can_start = flood(agent, &body, start, answer);
    // A walker may leave a trapdoor shut, and cross it as floor.
    for (size_t i = 0; i < state->trapdoors.count; i++) {
        const uint32_t gate = state->trapdoors.items[i];
        cubby_gates_set(body.level, gates, gate, cubby_gates_is_open(body.level, NULL, gate));
    }
    if (state->trapdoors.count > 0) {
        can_start |= flood(agent, &body, start, answer);
    }
    cook_free(body.cook, gates);
    return can_start;
}

const reach_method cook_reach_by_paths = {prepare, fits, reach, cook_explain_by_paths, false};
