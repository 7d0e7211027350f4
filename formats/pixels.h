// One bit for each pixel and material of a painted level.
#ifndef CUBBY_FORMATS_PIXELS_H
#define CUBBY_FORMATS_PIXELS_H

#include "formats/blob.h"

// Kinds 115 to 119.
#define BLOB_PIXELS_SECTIONS(X)

#endif
