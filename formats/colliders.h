// Merged 2D colliders, for a physics engine.
#ifndef CUBBY_FORMATS_COLLIDERS_H
#define CUBBY_FORMATS_COLLIDERS_H

#include "formats/blob.h"

// Kinds 20 to 29.
#define BLOB_COLLIDERS_SECTIONS(X)

#endif
