// A step of a crowd. Each agent in turn looks around, chooses a velocity, moves, and is filed again.
#ifndef CUBBY_RUNTIME_SHAPE_CROWD_CROWD_H
#define CUBBY_RUNTIME_SHAPE_CROWD_CROWD_H

#include "runtime/shape/body/search.h"
#include "runtime/shape/crowd/velocity.h"

#include "cubby/crowd.h"

enum {
    CROWD_NEIGHBOURS = 6,       // the nearest agents that it swerves for
    CROWD_MOST_NEIGHBOURS = 24, // it also keeps any others that it could touch in this step, up to this many in all
    CROWD_MOST_WALLS = 12,      // the nearest
};

typedef struct crowd_step {
    shape_query query; // with no place or shape
    cubby_bodies *bodies;
    cubby_crowd_options options;
    float seconds;
    triple up;      // zero in 2D
    triple axes[2]; // of the plane in which agents are steered
    uint32_t count;
    char *first_memory;
    size_t agent_size;
} crowd_step;

typedef struct crowd_neighbour {
    cubby_vec2 offset; // from the agent
    float distance;
    float gap;
    uint32_t body;
} crowd_neighbour;

// What an agent sees, each list with the nearest first. A wall's limit holds its gap, negated.
typedef struct crowd_view {
    crowd_neighbour neighbours[CROWD_MOST_NEIGHBOURS];
    velocity_limit walls[CROWD_MOST_WALLS];
    uint32_t neighbour_count;
    uint32_t wall_count;
    double room; // the least gap to anything that a mover would meet, as far as it looked
} crowd_view;

// An agent of either dimension.
typedef struct crowd_member {
    shape_query query; // its place and shape
    uint32_t body;
    cubby_vec2 wish;
    float top_speed;
    cubby_crowd_memory *memory;
} crowd_member;

// Lists the agents, walls and other bodies around one agent.
void cubbyi_look_around(const crowd_step *step, const crowd_member *member, crowd_view *view);

// The velocity that an agent should take, in the plane.
cubby_vec2 cubbyi_steer_agent(const crowd_step *step, const crowd_member *member, const crowd_view *view);

static inline cubby_vec2 crowd_flatten(const crowd_step *step, triple v)
{
    return (cubby_vec2){(float)triple_dot(v, step->axes[0]), (float)triple_dot(v, step->axes[1])};
}

static inline const cubby_crowd_memory *crowd_memory_of(const crowd_step *step, uint32_t body)
{
    return (const cubby_crowd_memory *)(const void *)(step->first_memory +
                                                      (body - step->options.first_body) * step->agent_size);
}

#endif
