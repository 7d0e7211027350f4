// Small questions about a source volume, which the 3D importers and exporters share.
#ifndef CUBBY_COOKER_SOURCE_MEASURE_H
#define CUBBY_COOKER_SOURCE_MEASURE_H

#include "cooker/source/level.h"

#define COOK_RADIANS_PER_DEGREE 0.017453292519943295

typedef struct cook_box {
    double low[3];
    double high[3];
} cook_box;

// A box that holds nothing, and overlaps nothing, until it is grown.
cook_box cook_empty_box(void);
void cook_grow_box(cook_box *box, triple point);
triple cook_box_middle(const cook_box *box);
bool cook_box_holds(const cook_box *box, triple point, double margin);

// Axes 0, 1 and 2 are x, y and z.
double cook_coordinate(triple point, uint32_t axis);
triple cook_along_axis(uint32_t axis, double length);

// Anticlockwise as seen from the tip of `axis`, which is of unit length.
triple cook_rotate3(triple vector, triple axis, double degrees);
double cook_distance_to_segment3(triple point, triple from, triple to);
triple cook_mean_position(const source_volume *volume, const uint32_t *vertices, size_t count);

// The point a fraction of the way from `a` to `b`. The ends come out exactly.
triple cook_mix3(triple a, triple b, double fraction);

// The position of a face's corner. `corner` wraps round.
triple cook_face_corner(const source_volume *volume, uint32_t face, uint32_t corner);

// The mean of the corners, and for a cub the mean of its faces' centres.
triple cook_face_center(const source_volume *volume, uint32_t face);
triple cook_cub_center(const source_volume *volume, uint32_t cub);

// Square to a face by the right-hand rule, and as long as the face's area.
triple cook_face_area(const source_volume *volume, uint32_t face);

// Positive if the cub's faces wind anticlockwise as seen from outside. A warped side counts as the mean of its folds.
double cook_cub_signed_volume(const source_volume *volume, uint32_t cub);

// Whether a point is within a cub, with each warped side folded about its centre.
bool cook_cub_holds(const source_volume *volume, uint32_t cub, triple point);

// A copy of a place that also gives a position.
cubby_place cook_place_at3(const cubby_place *place, triple position);

// Appends a nameless point object. The pointer holds until the next object is added.
source_object *cook_add_point_object(cook_context *cook, source_level *level, triple position,
                                     const cubby_place *place);

// Appends the object that stands for a tile which a rule makes a spawn or a goal.
void cook_add_tile_marker(cook_context *cook, source_level *level, uint32_t layer, uint32_t roles, triple center,
                          const cubby_place *place);

#endif
