// The setting `omit`, which leaves out of a blob what its game does not read.
#ifndef CUBBY_COOKER_WRITE_OMIT_H
#define CUBBY_COOKER_WRITE_OMIT_H

#include "cooker/write/stage.h"

// The cubby_omission bits that hold for this cook.
uint32_t cook_omissions(const cook_context *cook, const cook_settings *settings);

// A copy of the source without the tiles and objects that are omitted, for the stages that store them. Geometry and
// navigation are made from the whole source, so they stay the same.
const source_level *cook_omit_from_source(cook_context *cook, const source_level *source, uint32_t omissions);

// Empties the sections of colliders and meshes that are omitted, and records every omission in the level's facts.
void cook_omit_sections(cook_sections *sections, uint32_t omissions);

#endif
