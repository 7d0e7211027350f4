// A platformer's numbers, as the tick, the steering and the cooker's searches all read them.
#ifndef CUBBY_RUNTIME_PATH_JUMP_AGENT_H
#define CUBBY_RUNTIME_PATH_JUMP_AGENT_H

#include "runtime/core/sections.h"

#include "cubby/platformer.h"

// The steepest ground, as rise over run.
#define PLATFORMER_SLOPE 1.2F

// How near a wall, a spring or a trigger counts as touching it, in pixels.
#define PLATFORMER_SKIN 0.0625F

// Positions are rounded, so a gap or an overlap of this many pixels is still a touch.
#define PLATFORMER_ROUNDING (1.0F / 256)

// The cooked agent that a platformer stands for, or NULL.
static inline const blob_agent *platformer_record(const cubby_level *level, uint32_t agent)
{
    const bool exists = agent < level_agents_count(level) && level_agents(level)[agent].kind == BLOB_AGENT_PLATFORMER;
    return exists ? &level_agents(level)[agent] : NULL;
}

static inline float platformer_tick_rate(const cubby_platformer *platformer)
{
    return platformer->tick_rate != 0 ? platformer->tick_rate : 60;
}

// 0 is instant.
static inline float platformer_acceleration(const cubby_platformer *platformer, bool on_ground)
{
    return on_ground || platformer->air_acceleration == 0 ? platformer->acceleration : platformer->air_acceleration;
}

static inline uint16_t platformer_coyote_ticks(const cubby_platformer *platformer)
{
    const float ticks = platformer->coyote * platformer_tick_rate(platformer) + 0.5F;
    return ticks >= 1 ? (uint16_t)(ticks < UINT16_MAX ? ticks : UINT16_MAX) : 0;
}

// The downward speed after a tick of gravity.
static inline float platformer_pull(const cubby_platformer *platformer, float speed)
{
    const float pulled = speed + platformer->gravity / platformer_tick_rate(platformer);
    return platformer->max_fall > 0 && pulled > platformer->max_fall ? platformer->max_fall : pulled;
}

static inline cubby_filter platformer_filter(const cubby_level *level, const cubby_platformer *platformer,
                                             const cubby_gates *gates)
{
    const cubby_mask mask = platformer->mask != 0 ? platformer->mask : level->solid_materials;
    const cubby_filter filter = {mask & ~platformer->deadly, gates, CUBBY_FILTER_EXACT_MASK, {0}};
    return filter;
}

static inline uint32_t platformer_agent(const cubby_platformer *platformer)
{
    return platformer->has_agent ? platformer->agent : CUBBY_NONE;
}

static inline bool trigger_concerns(const blob_trigger *trigger, uint32_t agent)
{
    return agent < BLOB_MOST_AGENTS && ((trigger->agents >> agent) & 1U) != 0;
}

// Raises a platformer's powers by the abilities that `keys` grant.
void cubbyi_grant_abilities(const cubby_level *level, cubby_platformer *platformer, uint64_t keys);

#endif
