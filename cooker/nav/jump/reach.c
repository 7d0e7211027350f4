// The generous search's bookkeeping: which ranges of which states have been seen, and which come next. Only what is new
// is followed, and offers for one state are gathered before it is taken up, so that ranges stay few and wide.
#include "cooker/nav/jump/reach.h"

#include "cooker/nav/jump/flight.h"
#include "runtime/internal.h"

enum {
    REACH_PROGRESS_NODES = 4096
};

reach_world *cook_new_reach_world(cook_context *cook, const jump_question *question, double slice)
{
    reach_world *world = COOK_NEW(cook, reach_world, 1);
    *world = (reach_world){cook, question, cook_new_scratch(cook, question->level), .slice = slice};
    for (uint32_t i = 0; i < level_lifts_count(question->level); i++) {
        world->lift_speed = larger_double(world->lift_speed, level_lifts(question->level)[i].speed);
    }
    return world;
}

uint8_t cook_find_phase(reach_world *world, uint64_t keys)
{
    const jump_question *question = world->question;
    for (uint8_t i = 0; i < world->phase_count; i++) {
        if (world->phases[i].keys == keys || i == REACH_MOST_PHASES - 1) {
            return i;
        }
    }
    const bool is_last = world->phase_count == REACH_MOST_PHASES - 1;
    reach_phase *phase = &world->phases[world->phase_count];
    phase->keys = is_last ? UINT64_MAX : keys;
    phase->rules = question->platformer;
    cubbyi_grant_abilities(question->level, &phase->rules, phase->keys);
    // A weaker jump is one that is cut short.
    phase->rules.jump_cut |= is_last && phase->rules.jump_speed != question->platformer.jump_speed;
    phase->gates = cook_unlocked_gates(world->cook, question->level, question->gates, phase->keys);
    const terrain_request request = {
        question->level,   &phase->rules,          phase->gates, is_last ? world->phases[0].gates : NULL,
        question->targets, question->target_count, world->slice};
    phase->terrain = cook_build_terrain(world->cook, &request);
    return world->phase_count++;
}

jump_reach *cook_new_reach(reach_world *world, float jump_boost, float run_boost)
{
    jump_reach *reach = COOK_NEW(world->cook, jump_reach, 1);
    *reach =
        (jump_reach){world, world->cook, jump_boost, run_boost, .spare_offers = CUBBY_NONE, .last_exit = CUBBY_NONE};
    return reach;
}

void cook_free_reach(jump_reach *reach)
{
    for (size_t i = 0; i < reach->slots.count; i++) {
        cook_free(reach->cook, reach->slots.items[i].seen.items);
    }
    void *const arrays[] = {reach->moments.bytes.items, reach->moments.offsets.items, reach->moments.numbers.slots,
                            reach->chains.items,        reach->slots.items,           reach->offers.items,
                            reach->nodes.items,         reach->queue.items,           reach->floors.slots,
                            reach->touches.slots,       reach->boarded.slots,         reach->fresh.items,
                            reach->strode.items,        reach->passed.items};
    for (size_t i = 0; i < COOK_LENGTH(arrays); i++) {
        cook_free(reach->cook, arrays[i]);
    }
    cook_free(reach->cook, reach);
}

static uint32_t find_slot(jump_reach *reach, const reach_state *state)
{
    const uint32_t moment = cook_intern(reach->cook, &reach->moments, &state->moment, sizeof state->moment);
    const uint32_t fresh = (uint32_t)reach->slots.count;
    uint32_t last = CUBBY_NONE;
    if (moment == reach->chains.count) {
        COOK_PUSH(reach->cook, reach->chains, fresh);
    }
    const uint32_t first = reach->chains.items[moment];
    for (uint32_t slot = first; slot < fresh; slot = reach->slots.items[slot].next) {
        if (reach->slots.items[slot].state.air_jumps_used == state->air_jumps_used) {
            return slot;
        }
        last = slot;
    }
    COOK_PUSH(reach->cook, reach->slots, (reach_slot){*state, {0}, CUBBY_NONE, first, CUBBY_NONE});
    if (last != CUBBY_NONE) {
        reach->slots.items[last].next = fresh;
    }
    return fresh;
}

// Floors come first and then the states with most jumps left, since those cover the ones with fewer.
static uint64_t slot_order(const reach_state *state)
{
    return (uint64_t)(state->moment.stage != STAGE_GROUND) << 48 | (uint64_t)state->air_jumps_used << 32 |
           state->moment.ticks;
}

void cook_offer_reach(jump_reach *reach, const reach_state *state, jump_range x, uint32_t parent)
{
    const uint32_t index = find_slot(reach, state);
    reach->looks += REACH_LOOKS_PER_OFFER;
    reach_slot *slot = &reach->slots.items[index];
    const size_t known = cook_find_range(&slot->seen, x.high);
    if (known < slot->seen.count && slot->seen.items[known].low <= x.low) {
        return;
    }
    if (slot->offers == CUBBY_NONE) {
        cook_push_heap(reach->cook, &reach->queue, slot_order(state), index);
    }
    if (reach->spare_offers == CUBBY_NONE) {
        reach->spare_offers = (uint32_t)reach->offers.count;
        COOK_PUSH(reach->cook, reach->offers, (reach_offer){.next = CUBBY_NONE});
    }
    const uint32_t offer = reach->spare_offers;
    reach->spare_offers = reach->offers.items[offer].next;
    reach->offers.items[offer] = (reach_offer){x, parent, slot->offers};
    slot->offers = offer;
}

void cook_offer_floor(jump_reach *reach, uint8_t phase, uint32_t surface, uint32_t parent)
{
    if (cook_table_get(&reach->floors, reach_floor_key(phase, surface)) == CUBBY_NONE) {
        const jump_box box = reach->world->phases[phase].terrain->surfaces.items[surface].box;
        const reach_state state = {
            .moment = {.start = box.y, .surface = surface, .stage = STAGE_GROUND, .phase = phase}};
        cook_offer_reach(reach, &state, box.x, parent);
    }
}

void cook_offer_start(jump_reach *reach)
{
    const cubby_platformer_state *start = &reach->world->question->start;
    const reach_state state = {.moment = {.start = range_at(start->position.y),
                                          .surface = CUBBY_NONE,
                                          .stage = STAGE_AIR,
                                          .phase = cook_find_phase(reach->world, start->keys)}};
    cook_offer_reach(reach, &state, range_at(start->position.x), CUBBY_NONE);
}

// Leaves in `fresh` what is offered to a slot, and has not been seen with as many jumps left. A range that is seen
// counts as a hair wider, so that its own ends go too.
static void find_fresh_ranges(jump_reach *reach, const reach_slot *slot)
{
    reach->fresh.count = 0;
    for (uint32_t offer = slot->offers; offer != CUBBY_NONE; offer = reach->offers.items[offer].next) {
        cook_add_range(reach->cook, &reach->fresh, reach->offers.items[offer].x);
    }
    for (uint32_t other = slot->first; other != CUBBY_NONE; other = reach->slots.items[other].next) {
        const jump_ranges *seen = &reach->slots.items[other].seen;
        if (reach->fresh.count == 0 || reach->slots.items[other].state.air_jumps_used > slot->state.air_jumps_used) {
            continue;
        }
        const double end = reach->fresh.items[reach->fresh.count - 1].high;
        for (size_t i = cook_find_range(seen, reach->fresh.items[0].low); i < seen->count && seen->items[i].low <= end;
             i++) {
            cook_remove_range(reach->cook, &reach->fresh, range_grown(seen->items[i], 0x1p-24));
        }
    }
}

// Gives each fresh range the parent of an offer that it meets, and frees the offers.
static void assign_parents(jump_reach *reach, reach_slot *slot, size_t first_node)
{
    while (slot->offers != CUBBY_NONE) {
        const uint32_t index = slot->offers;
        reach_offer *offer = &reach->offers.items[index];
        for (size_t i = cook_find_range(&reach->fresh, offer->x.low);
             i < reach->fresh.count && reach->fresh.items[i].low <= offer->x.high; i++) {
            reach->nodes.items[first_node + i].parent = offer->parent;
        }
        slot->offers = offer->next;
        offer->next = reach->spare_offers;
        reach->spare_offers = index;
    }
}

bool cook_advance_reach(jump_reach *reach)
{
    if (reach->queue.count == 0 || reach_effort(reach) > REACH_MOST_NODES) {
        return false;
    }
    const uint32_t index = cook_pop_heap(&reach->queue).value;
    reach_slot *slot = &reach->slots.items[index];
    const size_t first_node = reach->nodes.count;
    find_fresh_ranges(reach, slot);
    for (size_t i = 0; i < reach->fresh.count; i++) {
        cook_add_range(reach->cook, &slot->seen, range_grown(reach->fresh.items[i], 0x1p-23));
        COOK_PUSH(reach->cook, reach->nodes, (reach_node){reach->fresh.items[i], index, CUBBY_NONE});
    }
    assign_parents(reach, slot, first_node);
    if (slot->state.moment.stage == STAGE_GROUND && reach->fresh.count > 0) {
        cook_table_set(reach->cook, &reach->floors,
                       reach_floor_key(slot->state.moment.phase, slot->state.moment.surface), (uint32_t)first_node);
    }
    const jump_terrain *terrain = reach->world->phases[slot->state.moment.phase].terrain;
    const uint64_t looks = terrain->looks;
    for (size_t node = first_node; node < reach->nodes.count; node++) {
        cook_expand_reach(reach, (uint32_t)node);
        if (node % REACH_PROGRESS_NODES == REACH_PROGRESS_NODES - 1) {
            cook_progress(reach->cook, "jumps", (double)node / REACH_MOST_NODES);
        }
    }
    reach->looks += terrain->looks - looks;
    return true;
}
