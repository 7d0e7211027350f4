// Objects and properties, which 2D and 3D levels share.
#ifndef CUBBY_COOKER_SOURCE_OBJECTS_H
#define CUBBY_COOKER_SOURCE_OBJECTS_H

#include "cooker/base/array.h"
#include "cooker/base/numbers.h"

typedef enum source_property_type {
    SOURCE_STRING,
    SOURCE_INT,
    SOURCE_FLOAT,
    SOURCE_BOOL,
    SOURCE_COLOR,  // 0xAARRGGBB in `number`
    SOURCE_FILE,   // relative to the level's folder, with forward slashes
    SOURCE_OBJECT, // the object's index in the level, or -1 for none
    SOURCE_CLASS,
    SOURCE_LIST, // its members have no names
} source_property_type;

typedef struct source_property source_property;
typedef COOK_ARRAY(source_property) source_properties;

struct source_property {
    const char *name;
    const char *custom_type; // the name of its class or enum
    source_property_type type;
    const char *text;
    double number;
    source_properties members;
};

typedef enum source_object_shape {
    SOURCE_OBJECT_POINT,
    SOURCE_OBJECT_RECTANGLE,
    SOURCE_OBJECT_ELLIPSE,
    SOURCE_OBJECT_CAPSULE,
    SOURCE_OBJECT_POLYGON,
    SOURCE_OBJECT_POLYLINE,
    SOURCE_OBJECT_TILE,
    SOURCE_OBJECT_TEXT,
} source_object_shape;

typedef enum source_role {
    SOURCE_ROLE_SPAWN = 1,
    SOURCE_ROLE_GOAL = 2,
    SOURCE_ROLE_GUESSED = 4, // with SPAWN: only its name suggests it
} source_role;

typedef COOK_ARRAY(cook_vec2) source_points;

// Templates, tiles and class defaults are already folded in. Coordinates are the level's: projected, with offsets.
typedef struct source_object {
    uint32_t id; // Tiled's; in other sources, its place in the file counted from 1
    const char *name;
    const char *class_name;
    const char *key;  // it opens the gates that need this
    const char *text; // of a text object
    uint32_t roles;
    uint32_t layer;
    uint32_t cub;  // 3D: the cub that the source puts it in, to decide where cubs share space
    uint32_t tile; // of a tile object: in the level's numbering, with Tiled's flip bits; otherwise 0
    source_object_shape shape;
    bool visible;
    double opacity;
    triple position; // its anchor
    triple center;   // the point that it stands for in play
    cook_vec2 size;
    double rotation;       // degrees, clockwise about the anchor
    source_points outline; // the points of a polygon or polyline, or else the four corners of its box
    source_properties properties;
    cubby_place place;
} source_object;

// The length of the word at the start of a name: "player" in playerStart, and "NPC" in NPCSpawn. 0 if no letter starts
// it.
size_t cook_word_length(const char *text);

#endif
