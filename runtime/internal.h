// The one way from the cooker into the runtime's internals. A stage queries the arrays of earlier stages with the
// code that will read them in the game, so that the two cannot disagree.
#ifndef CUBBY_RUNTIME_INTERNAL_H
#define CUBBY_RUNTIME_INTERNAL_H

#include "runtime/core/container.h"
#include "runtime/core/sections.h"
#include "runtime/core/triple.h"
#include "runtime/map/records.h"
#include "runtime/path/jump/agent.h"
#include "runtime/path/jump/pilot.h"
#include "runtime/path/plane.h"
#include "runtime/path/space/air.h"
#include "runtime/path/space/floors.h"
#include "runtime/shape/sweep/separation.h"
#include "runtime/space2d/cell2.h"
#include "runtime/space2d/corner2.h"
#include "runtime/space3d/cell3.h"

#endif
