// The narrowest place on the widest way between two points.
#ifndef CUBBY_COOKER_INSPECT_CHECK_GAP_H
#define CUBBY_COOKER_INSPECT_CHECK_GAP_H

#include "cooker/inspect/check/travel.h"

typedef struct check_gap {
    double width;
    cubby_vec3 middle;
    check_points trail; // from the start to the gap
} check_gap;

// For an agent that is too wide to get from one free point to the other, though a point can.
check_gap cook_check_find_gap(const traveller *agent, travel_spot from, travel_spot to);

#endif
