// The side of a one-way shape that blocks, as a marking or a rule gives it.
#ifndef CUBBY_COOKER_SOURCE_SOLID_SIDE_H
#define CUBBY_COOKER_SOURCE_SOLID_SIDE_H

#include "cooker/source/solid/markings.h"

// A quarter turn apart, clockwise.
extern const char *const cook_side_names[4];

// The direction that a side faces, from degrees clockwise from the top, as Tiled counts rotation.
cook_vec2 cook_side_at(double degrees);

// The side that the property `one_way_side` gives, as a name or in degrees; zero if it gives none.
cook_vec2 cook_side_marking(source_properties properties);

// Warns if that property has a value which is no side.
void cook_review_side(cook_context *cook, source_properties properties, const cubby_place *place);

#endif
