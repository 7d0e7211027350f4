// Planes with integer coefficients, and polygons whose corners are where three of them meet. Which side of a plane a
// corner is on is decided exactly, so cuts never disagree with each other, however many are made. See Sugihara and
// Iri, "A solid modelling system free from topological inconsistency" (1989).
#ifndef CUBBY_COOKER_SPACE3D_CARVE_EXACT_H
#define CUBBY_COOKER_SPACE3D_CARVE_EXACT_H

#include "cooker/space3d/geometry.h"

// normal . point = offset, for points in the units of `exact_planes.scale`.
typedef struct exact_equation {
    int64_t normal[3]; // the largest is from 2^29 to 2^30
    int64_t offset;
} exact_equation;

// Each plane is kept once, under an even number. The odd number after it is the same plane facing the other way.
typedef struct exact_planes {
    cook_context *cook;
    double reach; // a power of two that no coordinate exceeds
    double scale; // 2^28 / reach
    cook_interner equations;
    volume_planes rounded; // for every number, in the level's units
    uint32_t bounds[3][2]; // of the cube of that reach, facing up each axis
} exact_planes;

typedef struct exact_corner {
    triple position; // rounded
    uint32_t edge;   // the plane of the edge from here to the next corner
} exact_corner;

typedef COOK_ARRAY(exact_corner) exact_corners;

// Convex, and anticlockwise about its plane's normal.
typedef struct exact_polygon {
    uint32_t plane;
    uint32_t first; // in some exact_corners
    uint32_t count;
} exact_polygon;

// For a level whose coordinates are no larger than `magnitude`.
exact_planes cook_new_exact_planes(cook_context *cook, double magnitude);

// The plane through `anchor`. If its normal has more than 30 significant bits, it is rounded to be truest at `middle`.
uint32_t cook_add_exact_plane(exact_planes *planes, triple normal, triple anchor, triple middle);
uint32_t cook_add_axial_plane(exact_planes *planes, int axis, double coordinate);

// Appends a polygon that covers all of a plane within reach.
exact_polygon cook_whole_plane(const exact_planes *planes, exact_corners *corners, uint32_t plane);

// Gives the part behind `cut` in parts[0], and the part in front in parts[1]. A part that is the whole polygon shares
// its corners; others are appended. One with no area has a count of 0.
void cook_split_exactly(const exact_planes *planes, exact_corners *corners, exact_polygon polygon, uint32_t cut,
                        exact_polygon parts[2]);

static inline double axis_part(triple vector, int axis)
{
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

static inline triple axis_vector(int axis, double length)
{
    return (triple){axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0};
}

static inline int main_axis(triple vector)
{
    const double largest = triple_largest(vector);
    return fabs(vector.x) == largest ? 0 : fabs(vector.y) == largest ? 1 : 2;
}

#endif
