// Finds the headings in which every ray from a cell reaches the sky, so that such rays need not be walked there.
#ifndef CUBBY_COOKER_SPACE3D_ESCAPES_H
#define CUBBY_COOKER_SPACE3D_ESCAPES_H

#include "cooker/space3d/facets.h"

// Sets `escapes` in the first hulls of the level's larger cells. Returns whether any has one.
bool cook_find_escapes(cook_context *cook, const cubby_level *level, blob_hull3 *hulls);

#endif
