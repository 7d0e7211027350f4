// Records that every level has, in two dimensions or three.
#ifndef CUBBY_FORMATS_CORE_H
#define CUBBY_FORMATS_CORE_H

#include "formats/blob.h"

enum {
    BLOB_MOST_MATERIALS = 64,
    BLOB_MATERIAL_WALL = 0,
};

enum {
    BLOB_LEVEL_CLOSED_BORDER = 1,
    BLOB_LEVEL_WITHOUT_PATH_TABLES = 2, // they were not asked for; cooking again needs the same option
    BLOB_LEVEL_IN_OPEN_AIR = 256,       // 3D: a ray that leaves the extent and misses `obstacles3` is all in air
    BLOB_LEVEL_OMISSIONS_SHIFT = 16,    // the bits from here up are those of cubby_omission
};

typedef struct blob_level {
    uint32_t dimensions;
    uint32_t flags;
    uint64_t solid_materials; // the default mask
    float minimum[3];         // the extent
    float maximum[3];
    float up[3];
    uint32_t empty_cell_count; // 2D: the cells below this hold nothing, so a ray may start there without looking
} blob_level;

typedef struct blob_material {
    blob_string name;
    float friction;
    float restitution;
    float cost; // multiplies the length of a path through it; at least 1
} blob_material;

typedef struct blob_gate {
    blob_string name;
    blob_string needs; // the key that opens it
    uint32_t object;   // or BLOB_NONE
    uint8_t material;
    uint8_t open;
    uint16_t reserved;
    float center[3];
} blob_gate;

typedef struct blob_sensor {
    blob_string name;
    uint32_t object; // or BLOB_NONE, for the sensor tiles of one layer and material
    uint32_t layer;  // or BLOB_NONE
    uint32_t material;
} blob_sensor;

enum {
    BLOB_CONTENTS_EMPTY = 0,   // the first record of every level holds nothing
    BLOB_CONTENTS_OUTSIDE = 1, // a flag: beyond the extent of a 2D level
};

// What fills a cell, or stands on one of its faces. It stops a query if `materials` meets the query's mask, or if one
// of its gates is closed and has a material in that mask.
typedef struct blob_contents {
    uint64_t materials;
    uint64_t one_way_materials; // on an edge only: platforms, which a body may choose to drop through
    uint32_t first_member;      // in `contents_members`: the gates in rising order, then the sensors
    uint32_t gate_count;
    uint32_t sensor_count;
    uint32_t flags;
} blob_contents;

// X(name, kind, record, tier). Kinds 1 to 9.
#define BLOB_CORE_SECTIONS(X)                                                                                          \
    X(level, 1, blob_level, BLOB_HOT)                                                                                  \
    X(strings, 2, char, BLOB_HOT)                                                                                      \
    X(materials, 3, blob_material, BLOB_HOT)                                                                           \
    X(gates, 4, blob_gate, BLOB_HOT)                                                                                   \
    X(gates_by_name, 5, uint32_t, BLOB_HOT)                                                                            \
    X(sensors, 6, blob_sensor, BLOB_HOT)                                                                               \
    X(contents, 7, blob_contents, BLOB_HOT)                                                                            \
    X(contents_members, 8, uint32_t, BLOB_HOT)

#endif
