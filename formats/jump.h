// Agents, and what a platformer needs besides the cells: keys, springs, lifts, and a graph of jumps for each agent.
// Lengths are in pixels, times in seconds, and every position is that of the body's centre unless it says otherwise.
#ifndef CUBBY_FORMATS_JUMP_H
#define CUBBY_FORMATS_JUMP_H

#include "formats/blob.h"

enum {
    BLOB_MOST_AGENTS = 64,
    BLOB_MOST_JUMP_KEYS = 64,
    BLOB_MOST_AIR_JUMPS = 100,
    BLOB_JUMP_COLUMN = 128, // the width of the columns that index floors
};

typedef enum blob_agent_kind {
    BLOB_AGENT_AIR,
    BLOB_AGENT_GROUND,
    BLOB_AGENT_PLATFORMER,
} blob_agent_kind;

enum {
    BLOB_AGENT_DROPS = 1,
    BLOB_AGENT_CUTS_JUMPS = 2,
    BLOB_AGENT_JUMPS_OFF_LADDERS = 4,
    BLOB_AGENT_HAS_LINKS = 8, // its jump graph takes a link
};

// What a key can raise. The highest value among the agent's own and those of its keys counts.
typedef struct blob_powers {
    float jump_speed;
    float run_speed;
    float climb_speed;
    float wall_jump;
    uint32_t air_jumps;
} blob_powers;

typedef struct blob_ability {
    uint32_t key; // in `jump_keys`
    blob_powers powers;
} blob_ability;

typedef struct blob_agent {
    uint64_t mask;
    uint64_t climbs;
    uint64_t deadly;
    uint64_t springs;
    blob_string name;
    uint8_t kind;
    uint8_t flags;
    uint16_t reserved;
    float radius;
    float size[2]; // of a ground agent, only the height
    float step;
    float slope; // rise over run
    float gravity;
    float tick_rate;
    float max_fall; // a speed; of a ground agent, the height that it drops from
    float acceleration;
    float air_acceleration;
    float coyote;
    blob_powers powers;
    blob_range abilities;
    blob_range floors;
} blob_agent;

typedef enum blob_trigger_kind {
    BLOB_TRIGGER_KEY,             // `index` is in `jump_keys`
    BLOB_TRIGGER_SPRING,          // an object
    BLOB_TRIGGER_SPRING_MATERIAL, // `index` is the material, and the box is not used
    BLOB_TRIGGER_LINK,            // `index` is the link
} blob_trigger_kind;

// A box of the level that does something to a body that touches it.
typedef struct blob_trigger {
    uint64_t agents; // a bit for each that it concerns
    float low[2];
    float high[2];
    uint32_t kind;
    uint32_t index;
    float to[2]; // where a link leads
    float launch;
    uint32_t object; // or BLOB_NONE
} blob_trigger;

// A moving platform. One whose path ends where it starts goes round, and any other goes to and fro.
typedef struct blob_lift {
    uint32_t object;
    blob_range points;
    float half[2];
    float speed;
    float low[2]; // around all that the platform ever covers
    float high[2];
} blob_lift;

typedef struct blob_lift_point {
    float center[2];
    float distance; // along the path from its start
} blob_lift_point;

// A place on a span where a move starts or ends. A span is a stretch of floor that the agent can walk from end to end.
// Its stops are consecutive, from left to right.
typedef struct blob_jump_stop {
    float position[2];
    uint32_t span;
    blob_range moves;
} blob_jump_stop;

// A way from one stop to another that the cooker has seen the runtime's own steering take.
typedef struct blob_jump_move {
    uint32_t to;
    uint32_t gate; // that must be open, or BLOB_NONE
    float takeoff; // see cubby_jump_leg
    float via;
    uint16_t ticks;
    uint16_t kind; // a cubby_leg_kind
} blob_jump_move;

// A straight part of a span. One that lies in several columns is listed in each, and the columns are in rising order.
typedef struct blob_jump_floor {
    int32_t column;
    float left[2];
    float right[2];
    blob_range stops; // all those of its span
} blob_jump_floor;

// Kinds 179 to 187. `jump_keys` names the keys that a gate needs or an ability comes with.
#define BLOB_JUMP_SECTIONS(X)                                                                                          \
    X(agents, 179, blob_agent, BLOB_HOT)                                                                               \
    X(abilities, 180, blob_ability, BLOB_HOT)                                                                          \
    X(jump_keys, 181, blob_string, BLOB_HOT)                                                                           \
    X(triggers, 182, blob_trigger, BLOB_HOT)                                                                           \
    X(lifts, 183, blob_lift, BLOB_HOT)                                                                                 \
    X(lift_points, 184, blob_lift_point, BLOB_HOT)                                                                     \
    X(jump_stops, 185, blob_jump_stop, BLOB_HOT)                                                                       \
    X(jump_moves, 186, blob_jump_move, BLOB_HOT)                                                                       \
    X(jump_floors, 187, blob_jump_floor, BLOB_HOT)

#endif
