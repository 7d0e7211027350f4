// How far the cells of a level are from one of them, for the cooker's landmarks.
#ifndef CUBBY_RUNTIME_PATH_SPACE_AIR_SPANS_H
#define CUBBY_RUNTIME_PATH_SPACE_AIR_SPANS_H

#include "runtime/path/agent.h"

// The distances to a cell's portals and link ends lie between these.
typedef struct air_span {
    float least;
    float greatest;
} air_span;

// Floods from the centre of a cell, taking every link both ways. Lists the cells that it reaches, sets their spans, and
// returns their count. Both arrays have room for every cell. The planner is of no further use for paths.
uint32_t cubbyi_measure_air(const cubby_level *level, cubby_planner *planner, const cubby_path_options *options,
                            uint32_t start, uint32_t *cells, air_span *spans);

#endif
