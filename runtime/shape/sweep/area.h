#ifndef CUBBY_RUNTIME_SHAPE_SWEEP_AREA_H
#define CUBBY_RUNTIME_SHAPE_SWEEP_AREA_H

#include "runtime/shape/sweep/separation.h"
#include "runtime/space2d/cell2.h"

// The area that a shape shares with a 2D cell.
double cubbyi_shared_area2(const cubby_level *level, uint32_t cell, const rounded_box *shape, triple center);

#endif
