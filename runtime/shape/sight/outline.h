// Writing a visibility polygon from the stretches of wall that are seen, in order, and cutting it to the range.
#ifndef CUBBY_RUNTIME_SHAPE_SIGHT_OUTLINE_H
#define CUBBY_RUNTIME_SHAPE_SIGHT_OUTLINE_H

#include "runtime/core/triple.h"

typedef struct sight_outline {
    cubby_vec2 *points;
    size_t capacity;
    uint32_t count;
    cubby_vec2 first;
    cubby_vec2 last;
    triple eye;
    double range;
    triple turn;        // the cosine and sine of one side of the circle
    triple next_corner; // the direction of the circle's next corner
    bool is_on_circle;  // the outline has left the walls
    cubby_vec2 wall[2]; // otherwise, the edge that it is on
} sight_outline;

static inline triple sight_turned(triple direction, triple turn)
{
    return (triple){direction.x * turn.x - direction.y * turn.y, direction.x * turn.y + direction.y * turn.x, 0};
}

// Adds a corner, unless it repeats the last.
void cubbyi_add_sight_corner(sight_outline *outline, cubby_vec2 point);

// Adds what is seen of an edge between the rays through two points, which are less than half a turn apart.
void cubbyi_add_seen_edge(sight_outline *outline, const cubby_vec2 *edge, cubby_vec2 from, cubby_vec2 to);

// Ends the outline on the ray through a point.
void cubbyi_end_sight_outline(sight_outline *outline, cubby_vec2 to);

#endif
