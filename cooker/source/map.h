// The picture of a Tiled map: its layers, tiles and tilesets.
#ifndef CUBBY_COOKER_SOURCE_MAP_H
#define CUBBY_COOKER_SOURCE_MAP_H

#include "cooker/source/objects.h"

typedef struct source_map {
    bool is_present;
} source_map;

#endif
