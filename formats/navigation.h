// Waypoints, links and what the general planner knows about them.
#ifndef CUBBY_FORMATS_NAVIGATION_H
#define CUBBY_FORMATS_NAVIGATION_H

#include "formats/blob.h"

// Kinds 80 to 99.
#define BLOB_NAVIGATION_SECTIONS(X)

#endif
