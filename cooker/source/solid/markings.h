// The properties and names by which designers say what a thing is.
#ifndef CUBBY_COOKER_SOURCE_SOLID_MARKINGS_H
#define CUBBY_COOKER_SOURCE_SOLID_MARKINGS_H

#include "cooker/source/level.h"

// In rising order of strength: among several on one owner, the greatest wins.
typedef enum source_switch {
    SOURCE_UNSET,
    SOURCE_OFF,
    SOURCE_ON,
} source_switch;

// The first property of a name, in any case, or NULL.
const source_property *cook_find_property(source_properties properties, const char *name);

// `property` may be NULL.
source_switch cook_property_truth(const source_property *property);

// What a string or a whole number spells; NULL for anything else, an empty string or no property.
const char *cook_marking_text(cook_context *cook, const source_property *property);

// What a number or a string spells; NaN for anything else, or no property.
double cook_marking_number(const source_property *property);

// The collision flag among some properties, and the one-way flag.
source_switch cook_solid_flag(source_properties properties);
source_switch cook_one_way_flag(source_properties properties);

// Warns of properties that look like markings, but are spelt so that they are not.
void cook_review_markings(cook_context *cook, const source_level *level, source_properties properties,
                          const cubby_place *place);

// On if a name has a collision word, and off if that is negated. `name` may be NULL.
source_switch cook_collision_name(const char *name);

// Whether a name, split at punctuation, digits and camelCase, has one of some words. These are in lower case, each
// between spaces: " wall walls ". `name` may be NULL.
bool cook_has_word(const char *name, const char *words);

#endif
