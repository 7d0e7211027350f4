// The physics of a 2D platformer, one tick at a time. `cubby check` proves levels with these very functions, so a game
// that calls them plays as it was proved. Lengths are in pixels with y down, and times in seconds.
//
// To a platformer the sides of the extent are walls, the top is open, and the bottom kills.
#ifndef CUBBY_PLATFORMER_H
#define CUBBY_PLATFORMER_H

#include "cubby/agent.h"

CUBBY_BEGIN_DECLARATIONS

/// How a body moves. cubby_get_platformer() fills it from the settings, and a game may also fill one itself.
typedef struct cubby_platformer {
    cubby_mask mask;   ///< the materials that block it; 0 for all the solid ones. A deadly one never blocks
    cubby_mask climbs; ///< the materials that are ladders to it
    cubby_mask deadly;
    cubby_vec2 size; ///< of its box
    float gravity;
    float jump_speed;
    float run_speed;
    float tick_rate;        ///< ticks a second; 0 for 60
    float max_fall;         ///< the top falling speed; 0 for none
    float acceleration;     ///< on the ground; 0 for instant. With it, only steering back slows the body
    float air_acceleration; ///< 0 for the same as on the ground
    float coyote;           ///< how long it can still jump after walking off an edge
    float step;             ///< it is lifted over a ledge this high, in the air too
    float climb_speed;
    float wall_jump; ///< the upward speed of a jump off a wall, never twice running from one side; 0 for none
    uint32_t air_jumps;
    uint32_t agent;   ///< with `has_agent`: the level's agent whose abilities and jump graph it has
    bool jump_cut;    ///< CUBBY_BUTTON_CUT ends a rise
    bool drop;        ///< CUBBY_BUTTON_DROP takes it down through platforms
    bool ladder_jump; ///< it can jump from a ladder as from the ground
    bool has_agent;   ///< without one, it meets no springs, keys or links, and cannot be steered
    uint32_t reserved[8];
} cubby_platformer;

/// Describes an agent with the abilities of the `keys` that it holds. Returns false unless it is a platformer.
CUBBY_API bool cubby_get_platformer(const cubby_level *level, uint32_t agent, uint64_t keys,
                                    cubby_platformer *platformer);

/// The name of bit `index` of a state's `keys`, or NULL past the last. Only the keys that a gate needs or that grant an
/// ability have a bit, and the bits hold for one blob only.
CUBBY_API const char *cubby_get_platformer_key(const cubby_level *level, uint32_t index);

/// Opens every gate that needs one of `keys`.
CUBBY_API void cubby_gates_unlock(const cubby_level *level, cubby_gates *gates, uint64_t keys);

/// All that changes from tick to tick. It is plain bytes: save it with memcpy.
typedef struct cubby_platformer_state {
    uint64_t keys;       ///< a bit for each that it holds
    cubby_vec2 position; ///< of the box's centre
    cubby_vec2 velocity;
    float launch;  ///< the speed that a spring gives it in the next tick, or 0
    uint32_t tick; ///< how many have passed, which says where the lifts are
    uint32_t cell;
    uint32_t lift;          ///< the one that it stands on, or CUBBY_NONE
    uint16_t coyote_ticks;  ///< left
    uint8_t air_jumps_used; ///< since it last stood
    int8_t last_wall;       ///< the side of the last wall jump since then: -1 left, 1 right, or 0
    bool on_ground;
    bool on_ladder; ///< it overlaps one, and can climb
    bool dead;      ///< no tick changes it any more
    uint8_t status; ///< a cubby_status
    uint32_t reserved[2];
} cubby_platformer_state;

/// A body at rest at tick 0, with its centre at `point`, or as near as it fits within its own size: a point on the
/// floor stands it there. Where it does not fit, or would die, the state is `dead`. `gates` may be NULL.
CUBBY_API cubby_platformer_state cubby_place_platformer(const cubby_level *level, const cubby_platformer *platformer,
                                                        cubby_vec2 point, const cubby_gates *gates,
                                                        cubby_scratch *scratch);

typedef enum cubby_button {
    CUBBY_BUTTON_JUMP = 1, ///< pressed in this tick, and not merely held
    CUBBY_BUTTON_CUT = 2,  ///< the jump button is up
    CUBBY_BUTTON_UP = 4,   ///< on a ladder; with DOWN too, it hangs still
    CUBBY_BUTTON_DOWN = 8,
    CUBBY_BUTTON_DROP = 16,
    CUBBY_BUTTON_USE = 32, ///< takes the link whose end it touches
} cubby_button;

typedef struct cubby_platformer_input {
    float steer;      ///< from -1 for left to 1 for right. Proofs use only -1, 0 and 1
    uint32_t buttons; ///< cubby_button
} cubby_platformer_input;

/// Values keep their numbers; later releases may add more.
typedef enum cubby_platformer_event {
    CUBBY_PLATFORMER_EVENT_JUMPED = 1,
    CUBBY_PLATFORMER_EVENT_LANDED = 2,
    CUBBY_PLATFORMER_EVENT_LAUNCHED = 4, ///< by a spring
    CUBBY_PLATFORMER_EVENT_TOOK_KEY = 8, ///< a proof calls cubby_gates_unlock() before the next tick
    CUBBY_PLATFORMER_EVENT_TOOK_LINK = 16,
    CUBBY_PLATFORMER_EVENT_DIED = 32,
} cubby_platformer_event;

/// Takes the input, adds gravity, and moves: first sideways, then up or down. Returns the cubby_platformer_event bits
/// of what happened. After an error only the state's `status` has changed. `gates` may be NULL.
CUBBY_API uint32_t cubby_tick_platformer(const cubby_level *level, const cubby_platformer *platformer,
                                         cubby_platformer_state *state, cubby_platformer_input input,
                                         const cubby_gates *gates, cubby_scratch *scratch);

/// A moving platform. It holds up what comes down on it, and nothing else meets it.
typedef struct cubby_lift {
    cubby_vec2 center;
    cubby_vec2 half; ///< half the width and half the height
    uint32_t object;
    uint32_t reserved[3];
} cubby_lift;

/// Describes a lift as it is at a time, which for a state is its `tick` over the tick rate. Returns false past the
/// last.
CUBBY_API bool cubby_get_lift(const cubby_level *level, uint32_t index, double seconds, cubby_lift *lift);

CUBBY_END_DECLARATIONS

#endif
