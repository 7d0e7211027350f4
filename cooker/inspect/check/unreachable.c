// Finds the cause of an unreachable goal or key, by taking obstacles away until there is a way.
#include "cooker/inspect/check/gap.h"
#include "cooker/inspect/check/reach.h"

#include <string.h>

typedef struct inquiry {
    checker *check;
    traveller body; // with the gates that it has opened
    const play_marker *spawn;
    const play_marker *target;
    check_finding finding;
} inquiry;

static void conclude(inquiry *ask, const char *remedy, const char *cause)
{
    cubby_diagnostic *diagnostic = &ask->finding.diagnostic;
    diagnostic->message = cook_format(ask->check->cook, "%s: %s", diagnostic->message, cause);
    diagnostic->remedy = remedy;
}

// Returns whether a body can make the trip. Either way the finding gets its trail.
static bool try_trip(inquiry *ask, const traveller *body)
{
    travel_spot from = ask->spawn->spot;
    travel_spot to = ask->target->spot;
    cook_travel_fit(body, &from);
    const bool fits = cook_travel_fit(body, &to);
    ask->finding.trail = cook_travel_route(body, from, to, NULL);
    return fits && cook_travel_reaches(body, from, to);
}

// Cuts the trail at the first gate that is still closed, and returns that gate. With a radius, the body may be stopped
// by a gate that its centre misses.
static uint32_t cut_trail_at_gate(inquiry *ask)
{
    const traveller *body = &ask->body;
    check_points *trail = &ask->finding.trail;
    travel_spot at = ask->spawn->spot;
    for (size_t i = 1; i < trail->count; i++) {
        at.point = trail->items[i - 1];
        const cubby_hit3 hit = cook_travel_raycast(body, at, trail->items[i]);
        at.cell = hit.cell;
        if (hit.hit && hit.gate != CUBBY_NONE) {
            trail->items[i] = hit.point;
            trail->count = i + 1;
            return hit.gate;
        }
    }
    return CUBBY_NONE;
}

static void blame_gate(inquiry *ask)
{
    cook_context *cook = ask->check->cook;
    const char *remedy = "Put the key where it can be reached before the gate that needs it.";
    cubby_gate gate;
    if (!cubby_get_gate(ask->check->level, cut_trail_at_gate(ask), &gate)) {
        conclude(ask, remedy, "a gate whose key cannot be had narrows the way");
    } else if (strcmp(gate.needs, ask->target->key) == 0) {
        conclude(ask, remedy, cook_format(cook, "it is behind gate \"%s\", which needs this very key", gate.name));
    } else {
        conclude(ask, remedy,
                 cook_format(cook, "it is behind gate \"%s\", whose key \"%s\" cannot be had", gate.name, gate.needs));
    }
}

static float to_tenths(float value)
{
    return floorf(value * 10 + 0.5F) / 10;
}

static void blame_gap(inquiry *ask, const traveller *body)
{
    const check_gap gap = cook_check_find_gap(body, ask->spawn->spot, ask->target->spot);
    const checker *check = ask->check;
    const char *unit = check->info.dimensions == 2 ? " px" : "";
    const double needed = 2.0 * body->options.radius;
    ask->finding.trail = gap.trail;
    ask->finding.gap = gap.middle;
    ask->finding.gap_width = gap.width;
    const cubby_vec3 rounded = {to_tenths(gap.middle.x), to_tenths(gap.middle.y), to_tenths(gap.middle.z)};
    conclude(ask, "Widen the gap, or open another way.",
             cook_format(check->cook, "the narrowest gap on the way, at %s, is %.3g%s wide, and the agent needs %s%g%s",
                         cook_check_point_text(check, rounded), gap.width, unit,
                         gap.width * 1.001 >= needed ? "a little over " : "", needed, unit));
}

static void find_cause(inquiry *ask)
{
    traveller unlocked = ask->body;
    unlocked.options.filter.gates = cook_travel_make_gates(&unlocked, true);
    const cubby_point_info there = cook_travel_test_point(&unlocked, ask->target->spot);
    if (there.solid || there.outside) {
        conclude(ask, "Move it into free space. A shape stands for its centre.",
                 there.outside ? "it is outside the level" : "it is inside a solid");
        return;
    }
    if (cook_travel_is_out_of_reach(&ask->body, ask->target->spot)) {
        conclude(ask, "Move it, or make room to stand beside it.",
                 "it is too high above the floor, or too far from where the agent can stand");
        return;
    }
    if (try_trip(ask, &unlocked)) {
        blame_gate(ask);
        return;
    }
    traveller thin = unlocked;
    thin.options.radius = 0;
    if (try_trip(ask, &thin)) {
        blame_gap(ask, &unlocked);
        return;
    }
    traveller flying = thin;
    flying.options.agent = CUBBY_AGENT_AIR;
    const bool can_fly = thin.options.agent == CUBBY_AGENT_GROUND && try_trip(ask, &flying);
    traveller dropping = thin;
    dropping.options.filter.flags |= CUBBY_FILTER_DROP_THROUGH;
    const bool can_drop = try_trip(ask, &dropping);
    try_trip(ask, &thin);
    if (can_fly) {
        conclude(ask, "Add a ramp, stairs or a link, or raise the ceiling.",
                 "the only ways there are too steep, too low or over too high a step");
    } else if (can_drop) {
        conclude(ask, "Leave a gap beside the platform, or add a `link`.",
                 "the only ways there go down through a one-way platform");
    } else {
        conclude(ask, "Open a way to it, or add a `link`.", "every way there is walled off");
    }
}

void cook_explain_by_paths(play_agent *agent, uint32_t start, const bool *held, uint32_t target, check_finding *finding)
{
    inquiry ask = {agent->check, agent->body, &agent->markers.items[start], &agent->markers.items[target], *finding};
    ask.body.options.filter.gates = cook_open_gates(agent, held);
    find_cause(&ask);
    *finding = ask.finding;
}
