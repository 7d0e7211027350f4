// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011). The relative velocities at which
// two discs collide within the horizon form a cone with a round tip. Each agent takes its share of the least change
// that leaves the cone, which rules out a half-plane, and an incremental linear program finds the best that is left.
#include "runtime/shape/crowd/velocity.h"

// Two limits whose normals have a smaller cross product are taken as parallel.
#define VELOCITY_PARALLEL 1e-5F

velocity_limit cubbyi_limit_for_encounter(const crowd_encounter *encounter, float horizon, float seconds)
{
    const cubby_vec2 offset = encounter->offset;
    const cubby_vec2 relative = flat_step(encounter->own_velocity, encounter->other_velocity, -1);
    const float radius = encounter->radius;
    const float square = flat_dot(offset, offset);
    const bool overlaps = square <= radius * radius;
    const float rate = 1 / (overlaps ? seconds : horizon);
    const cubby_vec2 from_tip = flat_step(relative, offset, -rate);
    const float tip_square = flat_dot(from_tip, from_tip);
    const float along = flat_dot(from_tip, offset);
    cubby_vec2 normal;
    float change = 0;
    if (overlaps || (along < 0 && along * along > radius * radius * tip_square)) {
        const float length = sqrtf(tip_square);
        normal = length > 0 ? flat_scale(from_tip, 1 / length) : (cubby_vec2){1, 0};
        change = radius * rate - length;
    } else {
        const float side = flat_cross(offset, from_tip) > 0 ? 1.0F : -1.0F;
        const float tangent = side * sqrtf(square - radius * radius);
        normal = flat_scale(flat_step(flat_scale(offset, -radius), flat_turned(offset), tangent), 1 / square);
        change = -flat_dot(relative, normal);
    }
    return (velocity_limit){normal, flat_dot(normal, encounter->own_velocity) + encounter->share * change};
}

// Finds the best velocity on the line of the last limit, or returns false if the others leave none of it.
static bool choose_velocity_on_line(const velocity_limit *limits, uint32_t last, cubby_vec2 wish, float speed,
                                    cubby_vec2 *best)
{
    const velocity_limit line = limits[last];
    const float room = speed * speed - line.least * line.least;
    if (room < 0) {
        return false;
    }
    const cubby_vec2 middle = flat_scale(line.normal, line.least);
    const cubby_vec2 along = flat_turned(line.normal);
    float high = sqrtf(room);
    float low = -high;
    for (uint32_t i = 0; i < last; i++) {
        const float rate = flat_dot(limits[i].normal, along);
        const float lack = limits[i].least - flat_dot(limits[i].normal, middle);
        if (rate > VELOCITY_PARALLEL) {
            low = lack > low * rate ? lack / rate : low;
        } else if (rate < -VELOCITY_PARALLEL) {
            high = lack > high * rate ? lack / rate : high;
        } else if (lack > speed * VELOCITY_PARALLEL) {
            return false;
        }
    }
    if (low > high) {
        return false;
    }
    const float wished = flat_dot(wish, along);
    *best = flat_step(middle, along, wished < low ? low : (wished > high ? high : wished));
    return true;
}

cubby_vec2 cubbyi_choose_velocity(velocity_limit *limits, uint32_t count, cubby_vec2 wish, float speed)
{
    cubby_vec2 best = flat_no_longer_than(wish, speed);
    for (uint32_t i = 0; i < count; i++) {
        const float reached = flat_dot(limits[i].normal, best);
        if (reached >= limits[i].least || choose_velocity_on_line(limits, i, wish, speed, &best)) {
            continue;
        }
        limits[i].least = (limits[i].least + reached) / 2;
        if (!choose_velocity_on_line(limits, i, wish, speed, &best)) {
            limits[i].least = reached;
        }
    }
    return best;
}
