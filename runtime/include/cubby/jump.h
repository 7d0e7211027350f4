// Paths for platformers, over the graph of jumps that the cooker made for each such agent, and the steering that
// follows them. The graph has the agent's own powers, without abilities, wall jumps or lifts. Units are as in
// platformer.h.
#ifndef CUBBY_JUMP_H
#define CUBBY_JUMP_H

#include "cubby/platformer.h"

CUBBY_BEGIN_DECLARATIONS

/// The scratch of a search, in the caller's memory. It serves every agent of one level, one call at a time.
typedef struct cubby_jump_planner cubby_jump_planner;

/// The bytes that a planner takes.
CUBBY_API size_t cubby_jump_planner_size(const cubby_level *level);

/// Makes a planner in `memory`. Returns NULL if the memory is too small or misaligned.
CUBBY_API cubby_jump_planner *cubby_jump_planner_init(const cubby_level *level, void *memory, size_t size);

typedef enum cubby_leg_kind {
    CUBBY_LEG_WALK,
    CUBBY_LEG_JUMP,
    CUBBY_LEG_FALL, ///< off the end of a floor
    CUBBY_LEG_DROP, ///< through a platform
    CUBBY_LEG_CLIMB,
    CUBBY_LEG_LINK,
    CUBBY_LEG_SPRING,
} cubby_leg_kind;

/// A part of a path, which starts and ends at rest on a floor. Positions are those of the body's centre.
typedef struct cubby_jump_leg {
    cubby_vec2 from;
    cubby_vec2 to;
    float takeoff;  ///< the x at which a jump leaves the ground, after any run-up
    float via;      ///< the x to keep to until the body is clear: beside the ledge, past the edge, or on the ladder
    uint32_t kind;  ///< a cubby_leg_kind
    uint32_t ticks; ///< that it takes; for a walk, at full speed
    uint32_t reserved[2];
} cubby_jump_leg;

typedef struct cubby_jump_path {
    uint32_t leg_count; ///< the full count, even if the buffer was too small
    uint32_t ticks;     ///< of all its legs
    bool found;         ///< if not, the legs lead as near to the goal as the graph does
    uint8_t status;     ///< a cubby_status; with CUBBY_ERROR_BUFFER_FULL the buffer holds the first legs
    uint16_t reserved_flags;
    uint32_t reserved[3];
} cubby_jump_path;

/// Finds the quickest path from the floor beneath `from` to the floor beneath `to`, and writes up to `capacity` of its
/// legs. `gates` may be NULL, and with a capacity of 0 so may `legs`.
CUBBY_API cubby_jump_path cubby_find_jump_path(const cubby_level *level, cubby_jump_planner *planner, uint32_t agent,
                                               cubby_vec2 from, cubby_vec2 to, const cubby_gates *gates,
                                               cubby_jump_leg *legs, size_t capacity);

/// What one body remembers of its chase from tick to tick. Start with it zeroed.
typedef struct cubby_chase {
    cubby_jump_leg leg; ///< the one that it is on
    uint32_t ticks;     ///< spent on that leg
    bool has_leg;
    bool has_left_ground; ///< on that leg
    bool is_clear;        ///< of `via`
    bool found;           ///< the target could be reached when it last looked
    uint8_t status;       ///< a cubby_status, of that look
    uint8_t reserved_flags[3];
    uint32_t reserved[3];
} cubby_chase;

/// The input for this tick that takes a body toward a target, which may move. It looks for a path whenever it is free
/// to choose, so a body that is knocked off its way finds a new one when it lands. With no path it goes as near as it
/// can, and waits.
CUBBY_API cubby_platformer_input cubby_steer_platformer(const cubby_level *level, cubby_jump_planner *planner,
                                                        const cubby_platformer *platformer,
                                                        const cubby_platformer_state *state, cubby_vec2 target,
                                                        const cubby_gates *gates, cubby_chase *chase);

CUBBY_END_DECLARATIONS

#endif
