// The steps from a parsed .map to a level, in their order.
#ifndef CUBBY_COOKER_IMPORT_BRUSHES_LEVEL_H
#define CUBBY_COOKER_IMPORT_BRUSHES_LEVEL_H

#include "cooker/import/brushes/kinds.h"
#include "cooker/source/measure.h"
#include "cooker/source/solid/verdict.h"

// What has been made of an entity.
typedef struct map_placed {
    uint32_t layer; // CUBBY_NONE if it is left out of the level
    uint32_t object;
    uint32_t first_body;
    uint32_t body_count;
    cook_box box;     // around its brushes; empty for a point entity
    uint32_t sensor;  // or CUBBY_NONE
    source_gate gate; // of a door or mover; it has no name unless some body awaits it
} map_placed;

typedef struct map_level {
    cook_context *cook;
    const map_file *map;
    source_level *level;
    map_placed *placed; // for each entity
    source_judge judge;
    bool is_for_deathmatch;
} map_level;

// Makes a layer of each of TrenchBroom's layers and groups, and gives each entity its own.
void cook_map_sort_into_layers(map_level *build);

// Adds an entity's object, and a body for each of its brushes and patches that the rules keep.
void cook_map_add_entity(map_level *build, uint32_t index);

// Adds a patch's polygons to the last body.
void cook_map_add_patch(map_level *build, const map_brush *patch, const source_skin *skin);

// Makes gates of doors and movers, and links of teleports, jump pads and lifts.
void cook_map_connect_entities(map_level *build);

#endif
