// Layers, tiles, tilesets, objects and properties.
#ifndef CUBBY_FORMATS_MAP_H
#define CUBBY_FORMATS_MAP_H

#include "formats/blob.h"

// Kinds 50 to 79.
#define BLOB_MAP_SECTIONS(X)

#endif
