// What the cooker uses of the 2D planner: it measures the landmarks with the search that will rely on them.
#ifndef CUBBY_RUNTIME_PATH_PLANE_H
#define CUBBY_RUNTIME_PATH_PLANE_H

#include "runtime/path/plane/rooms.h"

#endif
