// Asks the source's own faces what crosses them, with no slack and no tree of cuts.
#ifndef CUBBY_COOKER_SPACE3D_CARVE_CROSSINGS_H
#define CUBBY_COOKER_SPACE3D_CARVE_CROSSINGS_H

#include "cooker/space3d/carve/faces.h"

// Whether a segment meets a face that seals. None slips between two faces that share an edge.
bool cook_segment_is_sealed_off(const carve_faces *faces, triple from, triple to);

// Ends the job if so many pairs of thin walls pass through each other that the level would need too many cuts. That
// takes a small part of the time that making the cuts would, and the faces need no planes yet.
void cook_refuse_tangle(const carve_faces *faces);

#endif
