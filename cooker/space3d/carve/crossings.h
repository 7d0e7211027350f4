// Asks the source's own faces what crosses them, with no slack and no tree of cuts.
#ifndef CUBBY_COOKER_SPACE3D_CARVE_CROSSINGS_H
#define CUBBY_COOKER_SPACE3D_CARVE_CROSSINGS_H

#include "cooker/space3d/carve/faces.h"

// A sheet that a segment passes through or touches, or CUBBY_NONE. None slips between two that share an edge.
uint32_t cook_find_sheet_across(const carve_faces *faces, triple from, triple to);

// Ends the job if so many pairs of thin walls pass through each other that the level would need too many cuts. That
// takes a small part of the time that making the cuts would, and the faces need no planes yet.
void cook_refuse_tangle(const carve_faces *faces);

#endif
