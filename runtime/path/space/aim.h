// A lower bound on the way to a goal in 3D: the straight line, or the way by a teleport if that may be shorter.
#ifndef CUBBY_RUNTIME_PATH_SPACE_AIM_H
#define CUBBY_RUNTIME_PATH_SPACE_AIM_H

#include "runtime/path/space/space.h"

enum {
    AIM_MOST_TELEPORTS = 6,
};

// A way by this teleport is no shorter than the line to its entrance and `rest`.
typedef struct aim_teleport {
    triple entrance;
    double rest;
} aim_teleport;

typedef struct space_aim {
    triple goal;
    aim_teleport teleports[AIM_MOST_TELEPORTS];
    double other_teleports; // a bound on the ways by those that are not listed
    uint32_t teleport_count;
    bool is_aimed;
} space_aim;

// With no goal, every estimate is 0.
void cubbyi_aim_at(const space_query *query, const cubby_vec3 *goal, space_aim *aim);

// `direct` bounds the ways that take no teleport.
static inline double space_estimate_beside(const space_aim *aim, triple point, double direct)
{
    double bound = smaller_double(direct, aim->other_teleports);
    for (uint32_t i = 0; i < aim->teleport_count && aim->teleports[i].rest < bound; i++) {
        bound = smaller_double(bound, aim->teleports[i].rest + triple_distance(point, aim->teleports[i].entrance));
    }
    return bound;
}

static inline double space_estimate(const space_aim *aim, triple point)
{
    return space_estimate_beside(aim, point, triple_distance(point, aim->goal));
}

#endif
