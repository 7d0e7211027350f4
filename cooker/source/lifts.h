// Moving platforms, from the property `lift_path` and from the settings' `lifts`.
#ifndef CUBBY_COOKER_SOURCE_LIFTS_H
#define CUBBY_COOKER_SOURCE_LIFTS_H

#include "cooker/source/settings/settings.h"

// Fills the level's `lifts`, and takes their objects and paths out of its fixed geometry.
void cook_find_lifts(cook_context *cook, const cook_settings *settings, source_level *level);

#endif
