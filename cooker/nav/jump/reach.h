// The generous search: everywhere that a platformer might get to. It is an abstract interpretation of the tick. A state
// is a range of x, for one narrow range of height and one upright speed, and steering is instant. Where it cannot tell
// whether the body meets something it follows both outcomes, so no run of the real tick can leave what it covers.
//
// Heights are kept as the launch's, plus what the ticks since then add. So rounding to the terrain's slices costs
// something once for each launch and not for each tick, and a jump from a flat floor is exact.
#ifndef CUBBY_COOKER_NAV_JUMP_REACH_H
#define CUBBY_COOKER_NAV_JUMP_REACH_H

#include "cooker/base/heap.h"
#include "cooker/nav/jump/prove.h"
#include "cooker/nav/jump/terrain.h"

enum {
    REACH_MOST_PHASES = 32,
    REACH_MOST_NODES = 6000000,
    REACH_LOOKS_PER_NODE = 256, // at the terrain, which count as much against that
    REACH_LOOKS_PER_OFFER = 16,
    REACH_NODES_PER_SLOT = 4, // by their bytes
};

// The level for one set of keys. Past the limit on phases, the last has every key, and gates that may be shut or open.
typedef struct reach_phase {
    uint64_t keys;
    cubby_platformer rules;
    const cubby_gates *gates;
    jump_terrain *terrain;
} reach_phase;

typedef struct reach_world {
    cook_context *cook;
    const jump_question *question;
    cubby_scratch *scratch;
    double slice;
    double lift_speed; // the highest
    reach_phase phases[REACH_MOST_PHASES];
    uint8_t phase_count;
} reach_world;

typedef enum reach_stage {
    STAGE_GROUND,
    STAGE_AIR,
    STAGE_COYOTE,  // in the air, since walking off an edge
    STAGE_STEPPED, // in the middle of a rising tick, just lifted onto a ledge or a slope
} reach_stage;

// One tick of one arc. It has no padding, since it is hashed.
typedef struct reach_moment {
    jump_range start; // the height at the launch
    float launch;     // upward
    uint32_t ticks;   // since then
    uint32_t surface; // that it stands on, or CUBBY_NONE
    uint8_t stage;
    uint8_t phase;
    int8_t last_wall;
    uint8_t reserved;
} reach_moment;

typedef struct reach_state {
    reach_moment moment;
    double fallen; // since the launch
    float speed;   // downward
    uint32_t air_jumps_used;
} reach_state;

// A range that has been reached, and the one that it came from.
typedef struct reach_node {
    jump_range x;
    uint32_t slot;
    uint32_t parent;
} reach_node;

typedef struct reach_offer {
    jump_range x;
    uint32_t parent;
    uint32_t next;
} reach_offer;

// All that is known of one state. Those of one moment are chained.
typedef struct reach_slot {
    reach_state state;
    jump_ranges seen;
    uint32_t offers; // not yet taken up
    uint32_t first;  // of the chain
    uint32_t next;
} reach_slot;

typedef struct jump_reach {
    reach_world *world;
    cook_context *cook;
    float jump_boost; // these multiply the body's speeds
    float run_boost;
    cook_interner moments;
    cook_indices chains; // by moment
    COOK_ARRAY(reach_slot) slots;
    COOK_ARRAY(reach_offer) offers;
    uint32_t spare_offers;
    COOK_ARRAY(reach_node) nodes;
    cook_heap queue;
    cook_table floors;  // from reach_floor_key() to its node
    cook_table touches; // from a target to the first node that touches it
    cook_table boarded; // the lifts that have been stood on, in each phase
    uint32_t last_exit; // the last node that touched a goal or may have died, or CUBBY_NONE
    uint64_t looks;
    jump_ranges fresh; // these three are working space
    jump_ranges strode;
    jump_ranges passed;
} jump_reach;

// What a search has cost, in nodes. A body that crosses much of the level in a tick makes few, but dear ones, and
// one that stays very long in the air offers far more states than are ever taken up.
static inline size_t reach_effort(const jump_reach *reach)
{
    const size_t by_looks = (size_t)(reach->looks / REACH_LOOKS_PER_NODE);
    const size_t by_slots = reach->slots.count * REACH_NODES_PER_SLOT + reach->offers.count;
    const size_t by_memory = by_slots > reach->nodes.count ? by_slots : reach->nodes.count;
    return by_looks > by_memory ? by_looks : by_memory;
}

reach_world *cook_new_reach_world(cook_context *cook, const jump_question *question, double slice);
uint8_t cook_find_phase(reach_world *world, uint64_t keys);

jump_reach *cook_new_reach(reach_world *world, float jump_boost, float run_boost);
void cook_free_reach(jump_reach *reach);

// Adds a range of a state, to be taken up later.
void cook_offer_reach(jump_reach *reach, const reach_state *state, jump_range x, uint32_t parent);

// The same, for the question's start, and for all of a floor.
void cook_offer_start(jump_reach *reach);
void cook_offer_floor(jump_reach *reach, uint8_t phase, uint32_t surface, uint32_t parent);

// Takes up the offers for one state. Returns false if there are none, or the search has passed its limit.
bool cook_advance_reach(jump_reach *reach);

// Offers all that one tick can lead to from a node.
void cook_expand_reach(jump_reach *reach, uint32_t node);

static inline bool reach_is_complete(const jump_reach *reach)
{
    return reach->queue.count == 0;
}

static inline uint64_t reach_floor_key(uint8_t phase, uint32_t surface)
{
    return (uint64_t)phase << 32 | surface;
}

static inline const reach_moment *reach_node_moment(const jump_reach *reach, uint32_t node)
{
    return &reach->slots.items[reach->nodes.items[node].slot].state.moment;
}

static inline const terrain_surface *reach_moment_floor(const jump_reach *reach, const reach_moment *moment)
{
    return &reach->world->phases[moment->phase].terrain->surfaces.items[moment->surface];
}

#endif
