// Crowds. One call steers many agents toward the velocities that they wish for, round each other, the walls and other
// bodies, and moves them. An agent that starts clear of the others never overlaps them. Where a crowd jams, those who
// have waited longest get the right of way, and the rest step aside or back.
//
// The crowd only looks a moment ahead: take each wish from a path or a field.
#ifndef CUBBY_CROWD_H
#define CUBBY_CROWD_H

#include "cubby/move.h"

CUBBY_BEGIN_DECLARATIONS

/// What an agent remembers from one step to the next. Its fields are private, and zero for a new agent.
typedef struct cubby_crowd_memory {
    cubby_vec2 velocity;
    cubby_vec2 intent;
    uint32_t leader;
    uint32_t hops;
    float waited;
    float stalled;
    float sight;
    uint32_t reserved[3];
} cubby_crowd_memory;

/// A circle. The caller may change any field but `memory` between steps.
typedef struct cubby_crowd_agent2 {
    cubby_vec2 position;
    cubby_vec2 wish;     ///< the velocity that it would have if it were alone, in units a second
    cubby_vec2 velocity; ///< set by each step: how it really went
    float radius;        ///< above 0
    float top_speed;     ///< also when it steps aside; 0 for an agent that goes nowhere but along up
    uint32_t cell;       ///< the cell that holds `position`, if known
    bool absent;         ///< it is passed over, and its body is removed
    uint8_t status;      ///< set by each step: a cubby_status; after an error it has not moved
    uint16_t reserved_flags;
    uint32_t reserved[2];
    cubby_crowd_memory memory;
} cubby_crowd_agent2;

/// An upright capsule, which is steered across the level's up. The part of `wish` along up is kept as it is: put
/// gravity there. Agents pass over each other on different floors.
typedef struct cubby_crowd_agent3 {
    cubby_vec3 position; ///< of its centre
    cubby_vec3 wish;
    cubby_vec3 velocity;
    float radius;
    float height; ///< in all; it is at least twice the radius
    float top_speed;
    uint32_t cell;
    bool absent;
    uint8_t status;
    bool on_ground; ///< as in cubby_mover3
    uint8_t reserved_flags;
    uint32_t reserved[2];
    cubby_crowd_memory memory;
} cubby_crowd_agent3;

typedef struct cubby_crowd_options {
    cubby_move_options move; ///< how each agent moves: set `border` in 2D, and `walks` and `step_height` in 3D
    uint32_t first_body;     ///< agent i is body `first_body + i`
    uint32_t groups;         ///< that the agents' bodies are given
    uint32_t avoided_groups; ///< of the bodies that are no agents, only these are avoided; 0 for all
    float horizon;           ///< how many seconds ahead it avoids a collision; 0 for 1
    uint32_t reserved[6];
} cubby_crowd_options;

/// Advances `count` agents by `seconds`, in order, and sets their bodies, so that bullets and movers meet them. Returns
/// the first error of the arguments or of any agent; the other agents still advance. `bodies` needs a capacity of
/// `first_body + count`, and is changed, so no other thread may be using it. To take an agent out, set `absent`: a
/// smaller count leaves its body behind.
CUBBY_API cubby_status cubby_advance_crowd2(const cubby_level *level, cubby_bodies *bodies, cubby_crowd_agent2 *agents,
                                            size_t count, float seconds, const cubby_crowd_options *options,
                                            const cubby_filter *filter, cubby_scratch *scratch);
CUBBY_API cubby_status cubby_advance_crowd3(const cubby_level *level, cubby_bodies *bodies, cubby_crowd_agent3 *agents,
                                            size_t count, float seconds, const cubby_crowd_options *options,
                                            const cubby_filter *filter, cubby_scratch *scratch);

CUBBY_END_DECLARATIONS

#endif
