// Gates on the faces of a source volume.
#ifndef CUBBY_COOKER_SOURCE_GATES_H
#define CUBBY_COOKER_SOURCE_GATES_H

#include "cooker/source/level.h"

// The index of the gate of that name, which is added if it is new. All the faces that name a gate are one gate, and any
// of them may give its key, material or `open`; two that disagree are an error. `material` may be CUBBY_NONE.
uint32_t cook_use_gate(cook_context *cook, source_level *level, const source_gate *gate);

// Puts each gate's centre at the mean of its faces, and gives the faces the gate's material.
void cook_center_gates(cook_context *cook, source_level *level);

#endif
