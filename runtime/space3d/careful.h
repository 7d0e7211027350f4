// The walk that settles every ray which the fast one has doubts about.
#ifndef CUBBY_RUNTIME_SPACE3D_CAREFUL_H
#define CUBBY_RUNTIME_SPACE3D_CAREFUL_H

#include "runtime/space3d/cell3.h"

#include "cubby/ray.h"

// Casts a finite ray from `cell`, which holds its start, against the true triangles.
void cubbyi_cast_carefully3(const cubby_level *level, const cubby_ray3 *ray, uint32_t cell, const query_filter *filter,
                            cubby_hit3 *hit);

#endif
