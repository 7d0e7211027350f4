// The funnel algorithm (Lee and Preparata, 1984), in a form that lets many funnels share their beginnings. Walkers'
// searches carry one along each way that they try, so that every cost is that of a taut path.
#ifndef CUBBY_RUNTIME_PATH_SPACE_GROUND_FUNNEL_H
#define CUBBY_RUNTIME_PATH_SPACE_GROUND_FUNNEL_H

#include "runtime/path/plane/pair.h"

// A point where a path may bend, with the shortest way to it through the portals so far.
typedef struct ground_mark {
    const struct ground_mark *before; // where that way last bent; NULL where it is pinned
    cubby_vec2 point;
    cubby_vec2 way; // from there
    float length;   // of that
    float cost;     // without the climbing
    uint32_t depth; // the count of those before it
    uint32_t end;   // twice the `stop` of the funnel that holds it, plus 1 on the right
} ground_mark;

// The ways to the two ends of a portal, which part at the apex.
typedef struct ground_funnel {
    const ground_mark *ends[2]; // left and right
    const ground_mark *apex;
    ground_mark marks[2]; // for the ends that it does not share with the funnel before
    float seam;           // a path may cut a corner by this much
    uint32_t stop;        // the count of the funnels before it
} ground_funnel;

static inline cubby_vec2 ground_add(cubby_vec2 a, cubby_vec2 b)
{
    return (cubby_vec2){a.x + b.x, a.y + b.y};
}

// Positive if `point` is to the left of the line from `from` through `to`.
static inline float ground_side(cubby_vec2 from, cubby_vec2 to, cubby_vec2 point)
{
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

static inline float ground_distance(cubby_vec2 a, cubby_vec2 b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline bool ground_is_near(cubby_vec2 a, cubby_vec2 b, float seam)
{
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) <= seam;
}

// Makes a funnel of one point.
static inline void funnel_pin(ground_funnel *funnel, cubby_vec2 point, float cost, float seam, uint32_t stop)
{
    funnel->marks[0] = (ground_mark){NULL, point, {0, 0}, 0, cost, 0, 2 * stop};
    funnel->ends[0] = funnel->marks;
    funnel->ends[1] = funnel->marks;
    funnel->apex = funnel->marks;
    funnel->seam = seam;
    funnel->stop = stop;
}

// The last mark on one side of a funnel that hides a point beyond its mouth, or else NULL. A line that passes within a
// seam of a mark is not hidden, or rounding would decide for a point that is straight back along the way to it.
static inline const ground_mark *funnel_find_hider(const ground_funnel *funnel, uint32_t side, cubby_vec2 point)
{
    for (const ground_mark *mark = funnel->ends[side]; mark->depth > funnel->apex->depth; mark = mark->before) {
        const cubby_vec2 on = {point.x - mark->point.x, point.y - mark->point.y};
        const float turn =
            side == 0 ? mark->way.x * on.y - mark->way.y * on.x : mark->way.y * on.x - mark->way.x * on.y;
        if (turn > 0 && turn > funnel->seam * (mark->length + fabsf(on.x) + fabsf(on.y))) {
            return mark;
        }
    }
    return NULL;
}

// Where the way through a funnel to a point beyond it last bends.
static inline const ground_mark *funnel_last_bend(const ground_funnel *funnel, cubby_vec2 point)
{
    const ground_mark *bend = funnel_find_hider(funnel, 0, point);
    bend = bend != NULL ? bend : funnel_find_hider(funnel, 1, point);
    return bend != NULL ? bend : funnel->apex;
}

static inline void funnel_carry_end(const ground_funnel *old, uint32_t side, cubby_vec2 end, float cost,
                                    ground_funnel *funnel)
{
    funnel->ends[side] = old->ends[side];
    if (ground_is_near(end, old->ends[side]->point, old->seam)) {
        return;
    }
    const ground_mark *bend = funnel_find_hider(old, side, end);
    if (bend == NULL) {
        bend = funnel_find_hider(old, 1 - side, end);
        funnel->apex = bend != NULL ? bend : funnel->apex;
        bend = bend != NULL ? bend : old->apex;
    }
    const cubby_vec2 way = {end.x - bend->point.x, end.y - bend->point.y};
    const float length = sqrtf(way.x * way.x + way.y * way.y);
    funnel->marks[side] =
        (ground_mark){bend, end, way, length, bend->cost + cost * length, bend->depth + 1, 2 * funnel->stop + side};
    funnel->ends[side] = length <= old->seam ? bend : &funnel->marks[side];
}

// Makes the funnel of the next portal, across ground of some cost. It points into the old one. Both ends are placed by
// that, since a point behind a portal means nothing to that portal's funnel.
void cubbyi_carry_funnel(const ground_funnel *old, const cubby_vec2 ends[2], float cost, ground_funnel *funnel);

#endif
