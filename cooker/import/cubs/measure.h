// Small questions about a source volume, which the 3D importers and exporters share.
#ifndef CUBBY_COOKER_IMPORT_MEASURE_H
#define CUBBY_COOKER_IMPORT_MEASURE_H

#include "cooker/source/level.h"

// The point a fraction of the way from `a` to `b`. The ends come out exactly.
cook_vec3 cook_mix3(cook_vec3 a, cook_vec3 b, double fraction);

// The position of a face's corner. `corner` wraps round.
cook_vec3 cook_face_corner(const source_volume *volume, uint32_t face, uint32_t corner);

// The mean of the corners, and for a cub the mean of its faces' centres.
cook_vec3 cook_face_center(const source_volume *volume, uint32_t face);
cook_vec3 cook_cub_center(const source_volume *volume, uint32_t cub);

// Square to a face by the right-hand rule, and as long as the face's area.
cook_vec3 cook_face_area(const source_volume *volume, uint32_t face);

// Positive if the cub's faces wind anticlockwise as seen from outside. A warped side counts as the mean of its folds.
double cook_cub_signed_volume(const source_volume *volume, uint32_t cub);

// Whether a point is within a cub, with each warped side folded about its centre.
bool cook_cub_holds(const source_volume *volume, uint32_t cub, cook_vec3 point);

// A copy of a place that also gives a position.
cubby_place cook_place_at3(const cubby_place *place, cook_vec3 position);

// Appends a nameless point object. The pointer holds until the next object is added.
source_object *cook_add_point_object(cook_context *cook, source_level *level, cook_vec3 position,
                                     const cubby_place *place);

#endif
