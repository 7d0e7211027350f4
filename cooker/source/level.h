// The source model: what every importer makes, and all that the later stages see. It lives in the context's memory.
// A string that is absent is NULL, and an index that is absent is CUBBY_NONE.
#ifndef CUBBY_COOKER_SOURCE_LEVEL_H
#define CUBBY_COOKER_SOURCE_LEVEL_H

#include "cooker/source/agents.h"
#include "cooker/source/carving.h"
#include "cooker/source/cubs.h"
#include "cooker/source/map.h"
#include "cooker/source/objects.h"
#include "cooker/source/shapes.h"

typedef struct source_material {
    const char *name;
    bool solid;
    bool declared; // by the settings or the caller, and not merely named by the level
    double friction;
    double restitution;
    double cost;
    source_properties properties;
} source_material;

typedef struct source_gate {
    const char *name;
    const char *needs;
    uint32_t material;
    uint32_t object;
    bool open;
    triple center;
    cubby_place place;
} source_gate;

// One for each sensor object, and one for the sensor tiles of each layer and material.
typedef struct source_sensor {
    const char *name;
    uint32_t material;
    uint32_t object;
    uint32_t layer;
} source_sensor;

typedef struct source_link {
    uint32_t from_object;
    uint32_t to_object;
    const char *kind;
    bool two_way;
    bool has_ends; // `ends` stand in for the objects' centres, as for a lift, which is one object
    triple ends[2];
} source_link;

typedef enum source_arrival {
    SOURCE_ARRIVE_AT_SPAWN,
    SOURCE_ARRIVE_AT_OBJECT,
    SOURCE_ARRIVE_AT_TILE,
    SOURCE_ARRIVE_AT_POSITION,
} source_arrival;

typedef struct source_warp {
    uint32_t object;
    const char *level; // from this level's folder; "" for this level
    source_arrival arrival;
    const char *target; // the name or id of the object to arrive at
    triple position;    // or the column and row
} source_warp;

// What the rules made of one thing, and what another rule could know it by. It is for outlines, and is never stored.
typedef struct source_ruling {
    uint32_t tile;   // of a layer, without flips; or 0
    uint32_t object; // CUBBY_NONE for such a tile, and for a mesh
    uint32_t brush;
    const char *texture;
    // cook_note_ruling() sets the rest.
    source_outcome outcome;
    const char *reason;
    uint32_t line; // of the rule that decided, or 0
    bool is_fixed; // no rule could change it
    uint32_t layer;
    const char *layer_name;
    const char *map;
    const char *name;
    const char *tileset;
    uint32_t tile_id;
} source_ruling;

typedef struct source_level {
    const char *path; // for diagnostics; never stored
    uint32_t dimensions;
    COOK_ARRAY(source_material) materials; // `wall` comes first, then those that the settings declare
    COOK_ARRAY(source_gate) gates;
    COOK_ARRAY(source_sensor) sensors;
    COOK_ARRAY(source_object) objects;
    COOK_ARRAY(source_link) links;
    COOK_ARRAY(source_lift) lifts;
    COOK_ARRAY(source_warp) warps; // an importer adds only those that its format has by itself
    source_properties properties;
    source_plane plane;              // 2D
    source_map map;                  // 2D, from Tiled
    source_volume volume;            // 3D
    source_carving carving;          // 3D
    COOK_ARRAY(source_layer) groups; // 3D: the editor's layers and groups, for rules and reports; never stored
    COOK_ARRAY(source_ruling) rulings;
    cook_interner gate_names;
} source_level;

// An empty level that has the material `wall`.
source_level *cook_new_source(cook_context *cook, const char *path);

// The index of a material, or CUBBY_NONE.
uint32_t cook_find_material(const source_level *level, const char *name);

// The index of a material, which is added if it is new. An undeclared one is solid once any use of it is `solid`.
uint32_t cook_use_material(cook_context *cook, source_level *level, const char *name, bool solid,
                           const cubby_place *place);

// The index of a gate, which is added if its name is new. A second gate of one name joins the first, with a warning;
// for the further shapes or sides of one gate, keep the index.
uint32_t cook_add_gate(cook_context *cook, source_level *level, const source_gate *gate);

// The index of a gate, or CUBBY_NONE.
uint32_t cook_find_gate(const source_level *level, const char *name);

// Gives objects of class `spawn` and `goal` their roles, and guesses at spawns if there are none.
void cook_assign_roles(source_level *level);

#endif
