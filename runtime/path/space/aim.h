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
    bool is_backward; // teleports are taken from their exits
} space_aim;

// With no goal, every estimate is 0.
void cubbyi_aim_at(const space_query *query, const cubby_vec3 *goal, bool is_backward, space_aim *aim);

// Whether the level has landmarks, and they hold for the agent.
static inline bool space_has_landmarks(const space_query *query)
{
    return level_landmarks3_count(query->level) > 0 && query->agent->keeps_to_doors &&
           level_navigation(query->level)->landmark_unit > 0;
}

// How far a cell is from its nearest landmark, in their units.
uint8_t cubbyi_nearest_landmark(const space_query *query, uint32_t cell);

// `limits` are those of every place from which the goal is reached, each with the rest of the way from there added.
void cubbyi_set_space_landmarks(const space_query *query, const blob_landmarks3 *limits, space_aim *aim);

// By how much a place's limit exceeds the goal's.
static inline uint8_t space_gap(uint8_t place, uint8_t goal)
{
    return (uint8_t)(place - (place < goal ? place : goal));
}

static inline uint8_t space_wider_gap(uint8_t a, uint8_t b)
{
    return a > b ? a : b;
}

// What the landmarks say of the way from the portals of a cell; 0 if there are none to go by.
float cubbyi_bound_cell(const space_query *query, const space_aim *aim, uint32_t cell);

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
