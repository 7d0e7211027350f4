// Warps: objects that lead to another level.
#ifndef CUBBY_COOKER_SOURCE_WARPS_H
#define CUBBY_COOKER_SOURCE_WARPS_H

#include "cooker/source/settings/settings.h"

// Adds the warps that `warp` properties and the settings' warp rules make, and sorts all of them by object.
void cook_find_warps(cook_context *cook, source_level *level, const cook_settings *settings);

// Splits FILE or FILE#OBJECT. The first # after a .ldtk or .hog file belongs to the level.
source_warp cook_parse_warp(cook_context *cook, const char *text);

#endif
