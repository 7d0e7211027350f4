// Lower bounds on the way to a goal in 3D: the straight line, or the way by a teleport if that may be shorter; and what
// the landmarks say.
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
    double other_teleports;    // a bound on the ways by those that are not listed
    blob_landmarks3 landmarks; // what a place's limits must exceed, for it to be any way from the goal
    float landmark_unit;       // the length of each step by which they do; 0 if there are no landmarks to go by
    uint32_t teleport_count;
    bool is_aimed;
} space_aim;

// With no goal, every estimate is 0.
void cubbyi_aim_at(const space_query *query, const cubby_vec3 *goal, space_aim *aim);

// Whether the level has landmarks, and they hold for the agent.
static inline bool space_has_landmarks(const space_query *query)
{
    return level_landmarks3_count(query->level) > 0 && query->agent->keeps_to_doors &&
           level_navigation(query->level)->landmark_unit > 0;
}

// `limits` are those of every place from which the goal is reached, each with the rest of the way from there added.
void cubbyi_set_space_landmarks(const space_query *query, const blob_landmarks3 *limits, space_aim *aim);

// It is written so that compilers make a few vector instructions of it.
static inline float space_bound(const space_aim *aim, const blob_landmarks3 *place)
{
    uint8_t gaps[2 * BLOB_LANDMARKS3];
    for (int k = 0; k < 2 * BLOB_LANDMARKS3; k++) {
        const uint8_t goal = aim->landmarks.limits[k];
        gaps[k] = (uint8_t)(place->limits[k] - (place->limits[k] < goal ? place->limits[k] : goal));
    }
    uint8_t most = 0;
    for (int k = 0; k < 2 * BLOB_LANDMARKS3; k++) {
        most = gaps[k] > most ? gaps[k] : most;
    }
    return aim->landmark_unit * (float)most;
}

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
