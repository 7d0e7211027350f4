// What a brush is by default, from its entity's class, its textures and its flags.
#ifndef CUBBY_COOKER_IMPORT_BRUSHES_KINDS_H
#define CUBBY_COOKER_IMPORT_BRUSHES_KINDS_H

#include "cooker/import/brushes/file.h"

typedef enum map_kind {
    MAP_HINT, // it only guides a compiler
    MAP_TRIGGER,
    MAP_DECOR,
    MAP_DOOR,
    MAP_LIFT,
    MAP_MOVER, // a train, a button or the like
    MAP_WATER,
    MAP_SLIME,
    MAP_LAVA,
    MAP_CLIP,
    MAP_SKY,
    MAP_REMOVABLE_WALL, // a func_wall that the game takes away, or has only in some modes
    MAP_REMOVABLE_CLIP, // a clip brush of such a wall
    MAP_SOLID,
} map_kind;

// What a class makes of all its brushes; MAP_SOLID if it leaves that to their textures.
map_kind cook_map_class_kind(const char *class_name);

map_kind cook_map_brush_kind(const map_file *map, const map_entity *entity, const map_brush *brush);

// Whether a name, in any case, matches one of a list of patterns that ends in NULL.
bool cook_map_matches(const char *name, const char *const *patterns);
#define MAP_MATCHES(name, ...) cook_map_matches((name), (const char *const[]){__VA_ARGS__, NULL})

#endif
