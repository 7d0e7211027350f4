// The objects of a level, in 2D and 3D, and the typed properties of everything that can have them.
#ifndef CUBBY_OBJECT_H
#define CUBBY_OBJECT_H

#include "cubby/types.h"

CUBBY_BEGIN_DECLARATIONS

/// A list of properties in the level, in the order of their names' bytes. Pass it by value; zero is an empty list.
typedef struct cubby_properties {
    uint32_t first; ///< private
    uint32_t count;
} cubby_properties;

typedef enum cubby_property_type {
    CUBBY_PROPERTY_STRING,
    CUBBY_PROPERTY_INT,
    CUBBY_PROPERTY_FLOAT,
    CUBBY_PROPERTY_BOOL,
    CUBBY_PROPERTY_COLOR,  ///< `number` is 0xAARRGGBB
    CUBBY_PROPERTY_FILE,   ///< `text` is relative to the map's folder, with forward slashes
    CUBBY_PROPERTY_OBJECT, ///< see `object`
    CUBBY_PROPERTY_CLASS,  ///< see `members`
    CUBBY_PROPERTY_LIST,   ///< `members` have no names, and keep their order
} cubby_property_type;

typedef struct cubby_property {
    const char *name;
    const char *custom_type; ///< the name of its class or enum, or ""
    const char *text;        ///< of a string or a file; otherwise ""
    double number;           ///< of an int, a float, a bool or a colour; otherwise 0
    cubby_properties members;
    cubby_property_type type;
    uint32_t object; ///< the index of the object that it refers to, or CUBBY_NONE
    uint32_t reserved[4];
} cubby_property;

/// What has properties, and what its index means.
typedef enum cubby_owner {
    CUBBY_OWNER_LEVEL,    ///< the map itself; the index is 0
    CUBBY_OWNER_OBJECT,   ///< with those of its template, tile and class
    CUBBY_OWNER_MATERIAL, ///< as the settings declare them
    CUBBY_OWNER_CUB,      ///< the cub's number in the source
    CUBBY_OWNER_LAYER,
    CUBBY_OWNER_TILESET,
    CUBBY_OWNER_TILE, ///< the index is a tile as map.h gives it; its flips are ignored
} cubby_owner;

/// The properties of something. The list is empty if there is no such thing.
CUBBY_API cubby_properties cubby_get_properties(const cubby_level *level, cubby_owner owner, uint32_t index);

/// Describes one property of a list. Returns false past the last.
CUBBY_API bool cubby_get_property(const cubby_level *level, cubby_properties properties, uint32_t index,
                                  cubby_property *property);

/// Describes the property of a name, in logarithmic time. Returns false if there is none; `property` may be NULL.
CUBBY_API bool cubby_find_property(const cubby_level *level, cubby_properties properties, const char *name,
                                   cubby_property *property);

/// The value of an int, float, bool or colour; `fallback` if the property is absent or of another type.
CUBBY_API double cubby_property_number(const cubby_level *level, cubby_properties properties, const char *name,
                                       double fallback);

/// The value of a string or file; `fallback` if the property is absent or of another type.
CUBBY_API const char *cubby_property_text(const cubby_level *level, cubby_properties properties, const char *name,
                                          const char *fallback);

typedef enum cubby_object_shape {
    CUBBY_OBJECT_POINT,
    CUBBY_OBJECT_RECTANGLE,
    CUBBY_OBJECT_ELLIPSE,
    CUBBY_OBJECT_CAPSULE,
    CUBBY_OBJECT_POLYGON,
    CUBBY_OBJECT_POLYLINE,
    CUBBY_OBJECT_TILE,
    CUBBY_OBJECT_TEXT,
} cubby_object_shape;

typedef enum cubby_role {
    CUBBY_ROLE_SPAWN = 1,
    CUBBY_ROLE_GOAL = 2,
    CUBBY_ROLE_GUESSED = 4, ///< with CUBBY_ROLE_SPAWN: the level declares no spawn, and this one's name suggests it
} cubby_role;

/// Coordinates are the level's, with the map's projection and the layers' offsets applied; z is 0 in 2D. A string that
/// is absent is "".
typedef struct cubby_object {
    const char *name;
    const char *class_name;
    const char *key;          ///< it opens the gates that need this
    const char *text;         ///< of a text object
    const cubby_vec2 *points; ///< 2D: of a polygon or polyline, or else the four corners of its box; already rotated
    uint32_t point_count;
    uint32_t id;    ///< Tiled's; in other sources, its place in the file counted from 1
    uint32_t layer; ///< or CUBBY_NONE
    uint32_t cub;   ///< 3D: the cub that the source puts it in, or CUBBY_NONE
    uint32_t tile;  ///< of a tile object, with its flips; otherwise 0
    uint32_t roles; ///< cubby_role
    cubby_object_shape shape;
    cubby_vec3 position; ///< its anchor, as the editor shows it
    cubby_vec3 center;   ///< the point that it stands for in play
    cubby_vec2 size;     ///< before rotation
    float rotation;      ///< degrees, clockwise about the anchor
    float opacity;
    bool visible;
    cubby_properties properties;
    uint32_t reserved[6];
} cubby_object;

/// Objects are numbered from 0, in the order of the source.
CUBBY_API uint32_t cubby_object_count(const cubby_level *level);

/// Describes an object. Returns false past the last.
CUBBY_API bool cubby_get_object(const cubby_level *level, uint32_t index, cubby_object *object);

/// The index of the first object with a name, or with an id, or CUBBY_NONE. Both take logarithmic time.
CUBBY_API uint32_t cubby_find_object(const cubby_level *level, const char *name);
CUBBY_API uint32_t cubby_find_object_by_id(const cubby_level *level, uint32_t id);

/// Indices of objects, in rising order. They point into the level.
typedef struct cubby_object_list {
    const uint32_t *indices;
    uint32_t count;
} cubby_object_list;

/// All the objects with exactly this name, or this class, in logarithmic time.
CUBBY_API cubby_object_list cubby_find_objects_by_name(const cubby_level *level, const char *name);
CUBBY_API cubby_object_list cubby_find_objects_by_class(const cubby_level *level, const char *class_name);

typedef enum cubby_arrival {
    CUBBY_ARRIVE_AT_SPAWN,    ///< the level's first
    CUBBY_ARRIVE_AT_OBJECT,   ///< `target` is its name, or else its id
    CUBBY_ARRIVE_AT_TILE,     ///< `position` is a column and a row of the first tile layer
    CUBBY_ARRIVE_AT_POSITION, ///< `position` is in that level's units
} cubby_arrival;

/// A way to another level, which the player takes by touching an object.
typedef struct cubby_warp {
    const char *level;  ///< the path of its source, from the folder of this level's; "" for this level
    const char *target; ///< or ""
    uint32_t object;    ///< in this level
    cubby_arrival arrival;
    cubby_vec3 position;
    uint32_t reserved[5];
} cubby_warp;

/// Describes a warp. They are in the order of their objects. Returns false past the last.
CUBBY_API bool cubby_get_warp(const cubby_level *level, uint32_t index, cubby_warp *warp);

/// The index of an object's first warp, or CUBBY_NONE, in logarithmic time.
CUBBY_API uint32_t cubby_find_warp(const cubby_level *level, uint32_t object);

/// Where a warp arrives in `level`, which is the one that it leads to. If that is a world, `map` is the index of the
/// map that the warp names; otherwise it is CUBBY_NONE. Returns false if there is no such spawn, object or tile layer.
CUBBY_API bool cubby_find_arrival(const cubby_level *level, uint32_t map, const cubby_warp *warp, cubby_vec3 *point);

CUBBY_END_DECLARATIONS

#endif
