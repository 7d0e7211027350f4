// Finds what is close together without trying every pair. Both searches may also visit pairs that are not close.
#ifndef CUBBY_COOKER_SPACE2D_NEARBY_H
#define CUBBY_COOKER_SPACE2D_NEARBY_H

#include "cooker/space2d/exact.h"

typedef void plane_pair_visitor(void *user, uint32_t segment, uint32_t other);

// Visits, at least once, each pair of segments that meet.
void cook_visit_meeting_segments(cook_context *cook, const plane_segments *segments, plane_pair_visitor *visit,
                                 void *user);

// Visits, once, each segment with each point that is within `reach` steps of it.
void cook_visit_points_near_segments(cook_context *cook, const plane_segments *segments, const plane_points *points,
                                     double reach, plane_pair_visitor *visit, void *user);

#endif
