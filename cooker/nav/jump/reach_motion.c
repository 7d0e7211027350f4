// Where one tick takes a node of the generous search: the match of runtime/path/jump/motion.c. A range loses only what
// is sure to be stopped, and every surface that it may meet starts an arc of its own.
#include "cooker/nav/jump/expansion.h"

#include "runtime/internal.h"

static const terrain_edge *near_edge(const reach_expansion *from, size_t index)
{
    return &from->terrain->edges.items[from->terrain->near_edges.items[index]];
}

// A target counts as touched anywhere in the box that a move passes through, and not only where the tick ends.
static void touch_targets(const reach_expansion *from, jump_box box)
{
    const jump_terrain *terrain = from->terrain;
    jump_reach *reach = from->reach;
    for (size_t i = 0; i < terrain->near_zones.count; i++) {
        const terrain_zone *zone = &terrain->zones.items[terrain->near_zones.items[i]];
        if (zone->kind == ZONE_TARGET && boxes_meet(zone->box, box)) {
            reach->last_exit = zone->index < reach->world->question->goal_count ? from->node : reach->last_exit;
            if (cook_table_get(&reach->touches, zone->index) == CUBBY_NONE) {
                cook_table_set(reach->cook, &reach->touches, zone->index, from->node);
            }
        }
    }
}

static void note_deaths(const reach_expansion *from, jump_box box)
{
    const jump_terrain *terrain = from->terrain;
    jump_reach *reach = from->reach;
    bool may_die = box.y.high >= terrain->bottom;
    for (size_t i = 0; from->rules->deadly != 0 && i < terrain->near_edges.count && !may_die; i++) {
        const terrain_edge *edge = near_edge(from, i);
        may_die = edge->kind == EDGE_DEADLY && ranges_meet(edge_possible_range(terrain, edge, box.y), box.x);
    }
    reach->last_exit = may_die ? from->node : reach->last_exit;
}

// Leaves in `strode` where a stride from `x` can end.
static void take_stride(const reach_expansion *from, jump_range x)
{
    jump_ranges *ends = &from->reach->strode;
    cook_reset_ranges(from->reach->cook, ends, range_common(range_grown(x, from->stride), from->terrain->sides));
    for (size_t i = 0; i < from->terrain->near_edges.count; i++) {
        const terrain_edge *edge = near_edge(from, i);
        const jump_range sure = edge_sure_range(from->terrain, edge, from->box.y, 0);
        const bool is_shut_valve =
            edge->kind == EDGE_VALVE && (edge->normal.x < 0 ? x.high <= sure.low : x.low >= sure.high);
        if (edge->kind == EDGE_SOLID || edge->kind == EDGE_DEADLY || is_shut_valve) {
            cook_remove_range(from->reach->cook, ends, sure);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < ends->count; i++) {
        ends->items[kept] = ends->items[i];
        kept += ranges_meet(ends->items[i], x);
    }
    ends->count = kept;
}

// A stride that runs into a ledge or a slope may be lifted onto it, and a body that was rising goes on from there.
static void step_up(const reach_expansion *from, jump_range x, bool is_rising)
{
    const jump_terrain *terrain = from->terrain;
    const jump_range lifted = {from->box.y.low - from->rules->step - 2 * terrain->slack, from->box.y.high};
    for (size_t i = 0; i < terrain->near_surfaces.count; i++) {
        const terrain_surface *surface = &terrain->surfaces.items[terrain->near_surfaces.items[i]];
        const jump_box box = {range_common(surface->box.x, range_grown(x, 2 * terrain->slack)), surface->box.y};
        const bool is_flat = box.y.low == box.y.high;
        const bool is_beneath = is_rising && box.y.low >= lifted.high - terrain->slack;
        if (surface->kind != SURFACE_FLOOR || surface->lift != CUBBY_NONE || (is_flat && surface->is_one_way) ||
            is_beneath || range_is_empty(box.x) || !ranges_meet(box.y, lifted)) {
            continue;
        }
        reach_state stepped = from->state;
        stepped.moment.stage = STAGE_STEPPED;
        stepped.moment.start = range_moved(box.y, -stepped.fallen);
        if (!is_rising) {
            cook_offer_floor(from->reach, stepped.moment.phase, terrain->near_surfaces.items[i], from->node);
        } else if (is_flat) {
            cook_offer_reach(from->reach, &stepped, box.x, from->node);
        } else {
            cook_offer_sliced(from, stepped, (jump_box){box.x, stepped.moment.start});
        }
    }
}

// A body that meets a ceiling is left at rest.
static void meet_ceiling(const reach_expansion *from, const terrain_surface *ceiling, jump_range x)
{
    reach_state state = cook_launched_state(from, 0);
    state.moment.start = ceiling->box.y;
    if (ceiling->box.y.low == ceiling->box.y.high) {
        cook_offer_reach(from->reach, &state, x, from->node);
    } else {
        cook_offer_sliced(from, state, (jump_box){x, ceiling->box.y});
    }
}

// On steep ground it slides down by between half a stride and a whole one, unless a floor stops it sooner.
static void slide_down(const reach_expansion *from, const terrain_surface *steep, jump_range x)
{
    const jump_terrain *terrain = from->terrain;
    const double top = larger_double(steep->box.y.low, from->box.y.low);
    const jump_box slid = {range_around(x, range_moved(x, (steep->falls_right ? from->stride : -from->stride) / 2)),
                           {top, steep->box.y.high + from->stride}};
    for (size_t i = 0; i < terrain->near_surfaces.count; i++) {
        const terrain_surface *floor = &terrain->surfaces.items[terrain->near_surfaces.items[i]];
        if (floor->kind == SURFACE_FLOOR && floor->box.y.high > top + terrain->slack && boxes_meet(floor->box, slid)) {
            cook_offer_floor(from->reach, from->state.moment.phase, terrain->near_surfaces.items[i], from->node);
        }
    }
    const double least = from->rules->run_speed / from->rate / 2;
    cook_offer_sliced(from, cook_launched_state(from, 0), (jump_box){slid.x, {top + least, slid.y.high}});
}

static void meet_surfaces(const reach_expansion *from, jump_box passed, double descent)
{
    const jump_terrain *terrain = from->terrain;
    for (size_t i = 0; i < terrain->near_surfaces.count; i++) {
        const terrain_surface *surface = &terrain->surfaces.items[terrain->near_surfaces.items[i]];
        const bool is_lift = surface->lift != CUBBY_NONE;
        const bool faces_body = is_lift || (surface->kind == SURFACE_CEILING ? descent < 0 : descent >= 0);
        const double margin = terrain->slack + (is_lift ? from->lift_travel + PLATFORMER_SKIN : 0);
        if (!faces_body || !boxes_meet(surface->box, (jump_box){passed.x, range_grown(passed.y, margin)})) {
            continue;
        }
        if (surface->kind == SURFACE_FLOOR) {
            cook_offer_floor(from->reach, from->state.moment.phase, terrain->near_surfaces.items[i], from->node);
        } else {
            (surface->kind == SURFACE_STEEP ? slide_down : meet_ceiling)(from, surface,
                                                                         range_common(surface->box.x, passed.x));
        }
    }
}

// A flat platform stops a body that is sure to start above it. Where the body may also stop just short, it goes on at
// heights that end at the platform, since from then on it could not otherwise be told from one that is below.
static void meet_platform(const reach_expansion *from, const terrain_edge *edge, double descent, bool ends_tick)
{
    const jump_range y = from->box.y;
    const jump_terrain *terrain = from->terrain;
    const double top = edge->top.y - terrain->half.y;
    const bool is_flat = edge->top.y == edge->bottom.y;
    const jump_range above = cook_hexagon_range(terrain, edge, y.high - TERRAIN_HAIR, -INFINITY);
    jump_range x = range_grown(cook_hexagon_range(terrain, edge, y.low + descent, -INFINITY), -TERRAIN_HAIR);
    if (ends_tick && is_flat && range_is_empty(above) && y.high + descent > top && y.low + descent <= top) {
        x = range_grown(cook_hexagon_range(terrain, edge, INFINITY, -INFINITY), -TERRAIN_HAIR);
        for (size_t i = 0; i < from->reach->passed.count; i++) {
            reach_state state = from->next;
            const jump_range over = range_common(x, from->reach->passed.items[i]);
            const double lowest = top - state.moment.ticks * terrain->spacing;
            state.moment.start =
                range_moved((jump_range){smaller_double(y.low + descent, lowest), lowest}, -state.fallen);
            if (!range_is_empty(over)) {
                cook_offer_reach(from->reach, &state, over, from->node);
            }
        }
    } else if (!range_is_empty(above) && edge->normal.x < 0) {
        x.high = smaller_double(x.high, above.low);
    } else if (!range_is_empty(above)) {
        x.low = larger_double(x.low, above.high);
    }
    cook_remove_range(from->reach->cook, &from->reach->passed, x);
}

// Leaves in `passed` what gets all the way. A long move is made in parts, so that a floor hides those behind it.
static void move_upright(const reach_expansion *from, jump_range x, double descent)
{
    jump_ranges *passed = &from->reach->passed;
    const uint32_t parts = (uint32_t)smaller_double(fabs(descent) / from->terrain->half.y, 255) + 1;
    const double part = descent / parts;
    cook_reset_ranges(from->reach->cook, passed, x);
    touch_targets(from, (jump_box){x, from->box.y});
    for (uint32_t done = 0; done < parts && passed->count > 0; done++) {
        const jump_range y = range_moved(from->box.y, done * part);
        for (size_t i = 0; i < passed->count; i++) {
            const jump_box box = {passed->items[i], range_around(y, range_moved(y, part))};
            note_deaths(from, box);
            meet_surfaces(from, box, descent);
        }
        for (size_t i = 0; i < from->terrain->near_edges.count; i++) {
            const terrain_edge *edge = near_edge(from, i);
            if (edge->kind == EDGE_SOLID || edge->kind == EDGE_DEADLY) {
                cook_remove_range(from->reach->cook, passed, edge_sure_range(from->terrain, edge, y, part));
            } else if (edge->kind == EDGE_PLATFORM && descent > 0) {
                meet_platform(from, edge, done + 1 < parts ? (done + 1) * part : descent, done + 1 == parts);
            }
        }
        for (size_t i = 0; i < passed->count; i++) {
            touch_targets(from, (jump_box){passed->items[i], range_around(y, range_moved(y, part))});
        }
    }
}

static reach_state state_after_flight(const reach_expansion *from)
{
    reach_state next = from->state;
    next.speed = platformer_pull(from->rules, next.speed);
    next.fallen += next.speed / (float)from->rate;
    next.moment.ticks++;
    next.moment.surface = CUBBY_NONE;
    const bool has_walked_off = next.moment.stage == STAGE_GROUND || next.moment.stage == STAGE_COYOTE;
    const bool may_jump = has_walked_off && next.moment.ticks <= platformer_coyote_ticks(from->rules);
    next.moment.stage = may_jump ? STAGE_COYOTE : STAGE_AIR;
    return next;
}

void cook_offer_flight(const reach_expansion *node)
{
    reach_expansion from = *node;
    jump_reach *reach = from.reach;
    from.next = state_after_flight(node);
    const double descent = from.next.fallen - from.state.fallen;
    take_stride(&from, from.box.x);
    for (size_t i = 0; i < reach->strode.count; i++) {
        step_up(&from, reach->strode.items[i], descent < 0);
        move_upright(&from, reach->strode.items[i], descent);
        for (size_t j = 0; j < reach->passed.count && from.box.y.low + descent < from.terrain->bottom; j++) {
            cook_offer_reach(reach, &from.next, reach->passed.items[j], from.node);
        }
    }
}

// A tick on a ladder goes up, down or nowhere, and leaves the body at rest.
void cook_offer_climb(const reach_expansion *node, jump_range x)
{
    reach_expansion from = *node;
    jump_reach *reach = from.reach;
    from.next = cook_launched_state(node, 0);
    take_stride(&from, x);
    for (size_t i = 0; i < reach->strode.count; i++) {
        step_up(&from, reach->strode.items[i], false);
        for (int direction = -1; direction <= 1; direction++) {
            const double descent = direction * (double)from.rules->climb_speed / from.rate;
            move_upright(&from, reach->strode.items[i], descent);
            for (size_t j = 0; j < reach->passed.count; j++) {
                cook_offer_sliced(&from, from.next,
                                  (jump_box){reach->passed.items[j], range_moved(from.box.y, descent)});
            }
        }
    }
}
