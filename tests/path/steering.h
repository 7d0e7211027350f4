// Agents that follow a 2D field, as a game would move them.
#ifndef CUBBY_TESTS_PATH_STEERING_H
#define CUBBY_TESTS_PATH_STEERING_H

#include "tests/support/travel.h"

typedef struct steered_agent {
    const traveller *agent;
    const cubby_field *field;
    cubby_vec2 goal;
    float speed;     // for each frame; HUGE_VALF hops from point to point
    bool keeps_cell; // it passes the cell of a point that it has reached, as the manual says
} steered_agent;

static inline cubby_vec2 other_end_of_link(const cubby_level *level, uint32_t index, cubby_vec2 point)
{
    cubby_link link;
    ck_assert(cubby_get_link(level, index, &link));
    const cubby_vec2 ends[2] = {{link.ends[0].x, link.ends[0].y}, {link.ends[1].x, link.ends[1].y}};
    return ends[!link.two_way || distance2(point, ends[0]) < distance2(point, ends[1])];
}

// A hair smaller than the agent, since a point part of the way along a leg is rounded off it.
static inline bool step_is_clear(const traveller *agent, cubby_vec2 from, cubby_vec2 to)
{
    traveller smaller = *agent;
    smaller.options.radius *= 0.995F;
    if (agent->options.radius > 0) {
        return leg_is_clear2(agent, from, to) || leg_is_clear2(&smaller, from, to);
    }
    const float length = (float)distance2(from, to);
    const float hair = 0x1p-18F * (fabsf(from.x) + fabsf(from.y) + 256) / length;
    const cubby_vec2 aside = {(from.y - to.y) * hair, (to.x - from.x) * hair};
    return leg_is_clear2(agent, from, to) ||
           leg_is_clear2(agent, (cubby_vec2){from.x + aside.x, from.y + aside.y},
                         (cubby_vec2){to.x + aside.x, to.y + aside.y}) ||
           leg_is_clear2(agent, (cubby_vec2){from.x - aside.x, from.y - aside.y},
                         (cubby_vec2){to.x - aside.x, to.y - aside.y});
}

// Returns the cost that the field first gave, or -1 if it has no way from there. Fails the test unless the agent then
// arrives, by clear steps, with a lower cost after each.
static inline double steer_to_goal(const steered_agent *walker, cubby_vec2 start)
{
    const traveller *agent = walker->agent;
    cubby_vec2 point = start;
    uint32_t cell = CUBBY_NONE;
    double first = distance2(point, walker->goal) > 0 ? -1 : 0;
    double latest = HUGE_VAL;
    bool has_landed = false; // from a link, perhaps where it does not quite fit
    for (int frame = 0; distance2(point, walker->goal) > 0; frame++) {
        const cubby_spot2 next = cubby_follow_field2(agent->level, agent->planner, walker->field, point, cell);
        if (frame == 0 && !next.found) {
            return -1;
        }
        const double length = distance2(point, next.point);
        const bool arrives = length <= 1.05 * walker->speed || has_landed;
        const float share = arrives ? 1 : (float)(walker->speed / length);
        const cubby_vec2 step = {point.x + (next.point.x - point.x) * share,
                                 point.y + (next.point.y - point.y) * share};
        const cubby_vec2 to = arrives ? next.point : step;
        const bool is_clear = length == 0 || has_landed || step_is_clear(agent, point, to);
        if (!next.found || !(next.distance < latest) || !is_clear) {
            ck_abort_msg(
                "from %.9g %.9g to %.9g %.9g, radius %.9g, speed %g: at %.9g %.9g in frame %d, found %d, clear "
                "%d, cost %.9g after %.9g, next %.9g %.9g",
                start.x, start.y, walker->goal.x, walker->goal.y, agent->options.radius, walker->speed, point.x,
                point.y, frame, next.found, is_clear, next.distance, latest, next.point.x, next.point.y);
        }
        first = frame == 0 ? next.distance : first;
        latest = next.distance;
        has_landed = arrives && next.link != CUBBY_NONE;
        point = has_landed ? other_end_of_link(agent->level, next.link, to) : to;
        cell = arrives && !has_landed && walker->keeps_cell ? next.cell : CUBBY_NONE;
    }
    return first;
}

#endif
