// cubby.json, once read.
#ifndef CUBBY_COOKER_SETTINGS_H
#define CUBBY_COOKER_SETTINGS_H

#include "cooker/source/level.h"

typedef struct cook_settings {
    const char *path; // NULL if there is no settings file
} cook_settings;

// Reads the file that the cook's options name, or else the nearest cubby.json at or above `folder`. With neither, or
// with a NULL folder, it gives the defaults.
const cook_settings *cook_load_settings(cook_context *cook, const char *folder);

// Puts the declared materials, `weld` and the border into a level that is still empty.
void cook_apply_settings(cook_context *cook, const cook_settings *settings, source_level *level);

#endif
