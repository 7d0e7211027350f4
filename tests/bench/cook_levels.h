// The levels that the cook suite makes for itself. `size` counts tiles, cubs or shapes; for long shapes, their
// crossings.
#ifndef CUBBY_BENCH_COOK_LEVELS_H
#define CUBBY_BENCH_COOK_LEVELS_H

#include "tests/bench/bench.h"
#include "tests/space3d/mine.h"

typedef struct made_level {
    cubby_geometry2 geometry;
    mine dug; // in its place, if this has cubs
    uint8_t *cells;
    cubby_cook_shape *shapes;
    cubby_vec2 *points;
} made_level;

made_level make_cave(size_t size);
made_level make_dungeon(size_t size);
made_level make_checkerboard(size_t size);
made_level make_empty_room(size_t size);
made_level make_small_polygons(size_t size);
made_level make_crossing_beams(size_t size);
made_level make_parallel_beams(size_t size);
made_level make_nested_boxes(size_t size);
made_level make_mine(size_t size);
void free_made_level(made_level *level);

#endif
