// Finds what is close together without trying every pair. Both searches may also visit pairs that are not close.
#ifndef CUBBY_COOKER_SPACE2D_NEARBY_H
#define CUBBY_COOKER_SPACE2D_NEARBY_H

#include "cooker/space2d/exact.h"

typedef void plane_pair_visitor(void *user, uint32_t segment, uint32_t other);

// For each step that a crossing rounds to, unless a segment ends there, visits a pair that crosses there. It visits all
// such pairs except where hundreds of segments meet.
void cook_visit_crossing_segments(cook_context *cook, const plane_segments *segments, plane_pair_visitor *visit,
                                  void *user);

// Visits, once, each segment with each point that is within `reach` steps of it.
void cook_visit_points_near_segments(cook_context *cook, const plane_segments *segments, const plane_points *points,
                                     double reach, plane_pair_visitor *visit, void *user);

#endif
