// The walk that settles every ray which the fast one has doubts about.
#ifndef CUBBY_RUNTIME_SPACE3D_CAREFUL_H
#define CUBBY_RUNTIME_SPACE3D_CAREFUL_H

#include "runtime/space3d/cell3.h"

#include "cubby/ray.h"

typedef struct careful_options {
    // A convex cell that the fast walk has brought the ray to, or CUBBY_NONE, and where the ray would leave it. If that
    // cell holds the ray a little before there, the walk need not go over the rest again.
    uint32_t last_cell;
    float last_fraction;
    bool sky_blocks; // as a wall does, which is how a mover meets it
} careful_options;

bool cubbyi_ray3_is_finite(const cubby_ray3 *ray);

// The cell that holds the start of a finite ray, or CUBBY_NONE.
uint32_t cubbyi_locate_ray3(const cubby_level *level, const cubby_ray3 *ray, const query_filter *filter);

// Answers any ray at all, against the true triangles.
cubby_hit3 cubbyi_cast_carefully3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter,
                                  careful_options options);

#endif
