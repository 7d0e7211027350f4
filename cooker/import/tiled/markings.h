// The properties and names by which designers say what a thing is.
#ifndef CUBBY_COOKER_IMPORT_TILED_MARKINGS_H
#define CUBBY_COOKER_IMPORT_TILED_MARKINGS_H

#include "cooker/import/tiled/model.h"

// In rising order of strength: among several on one owner, the greatest wins.
typedef enum tiled_switch {
    TILED_UNSET,
    TILED_OFF,
    TILED_ON,
} tiled_switch;

// `property` may be NULL.
tiled_switch cook_tiled_truth(const source_property *property);

// What a string or a whole number spells; NULL for anything else, an empty string or no property.
const char *cook_tiled_marking_text(cook_context *cook, const source_property *property);

// The collision flag among some properties, and the one-way flag.
tiled_switch cook_tiled_solid_flag(source_properties properties);
tiled_switch cook_tiled_one_way_flag(source_properties properties);

// Warns of properties that look like markings, but are spelt so that they are not.
void cook_tiled_review_markings(const tiled_level *level, source_properties properties, const cubby_place *place);

// On if a name has a collision word, and off if that is negated. `name` may be NULL.
tiled_switch cook_tiled_collision_name(const char *name);

// Whether a name, split at punctuation, digits and camelCase, has one of some words. These are in lower case, each
// between spaces: " wall walls ". `name` may be NULL.
bool cook_tiled_has_word(const char *name, const char *words);

#endif
