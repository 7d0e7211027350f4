// The regular expressions by which a world finds its maps. C has none that work on every platform.
#ifndef CUBBY_COOKER_IMPORT_TILED_PATTERN_H
#define CUBBY_COOKER_IMPORT_TILED_PATTERN_H

#include "cooker/text/json.h"

// Searches a file name for the pattern that a JSON string holds, and gives the whole numbers that its two groups
// capture. It knows classes, anchors, alternatives, optional groups and repeats of one character, and fails on the
// rest.
bool cook_tiled_match_name(cook_json pattern, const char *name, double captures[2]);

#endif
