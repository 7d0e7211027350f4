// Writing a path into the caller's buffer, and measuring it on the way.
#ifndef CUBBY_RUNTIME_PATH_OUTPUT_H
#define CUBBY_RUNTIME_PATH_OUTPUT_H

#include "runtime/path/agent.h"

// Where the points of a path go.
typedef struct path_output {
    void *points; // of cubby_path_point2 or cubby_path_point3
    size_t capacity;
    uint32_t count;
    uint32_t cell;           // that of the last point
    uint32_t first_leg_cell; // 2D: the cell in which the path goes on from its second point
    cubby_vec3 last;
    uint32_t last_link;
    double length;
    double cost;
} path_output;

// Appends a point, unless it repeats the last. `cost` is that of each unit of the leg that ends there.
void cubbyi_put_point(const cubby_level *level, path_output *output, cubby_vec3 point, uint32_t link, float cost);

// Fills in a result's lengths, count and cell, and its status if the buffer was too small.
void cubbyi_finish_path(const cubby_level *level, path_output *output, cubby_path *path);

#endif
