// The agents and the lifts that the settings declare. Lengths are in the level's units, and times in seconds.
#ifndef CUBBY_COOKER_SOURCE_AGENTS_H
#define CUBBY_COOKER_SOURCE_AGENTS_H

#include "cooker/source/objects.h"
#include "formats/jump.h"

// The bounds on a platformer's sizes and speeds. One that it cannot do without is at least the first.
#define JUMP_LEAST_NUMBER 0.5
#define JUMP_MOST_NUMBER 1e6

typedef struct settings_ability {
    const char *key;
    blob_powers powers;
} settings_ability;

// A body that `check` proves the level for.
typedef struct settings_agent {
    const char *name;
    const char *map; // a pattern for the names of the levels that it plays; NULL for all
    double radius;
    bool ground;     // 3D: it walks, and does not fly
    bool platformer; // 2D: it runs and jumps
    bool drop;       // it can pass down through platforms
    double height;   // these four are for a ground agent, and 0 is the planner's default
    double step;
    double drop_height;
    double slope; // degrees
    bool has_mask;
    cook_names mask; // the materials that block it, if not all the solid ones

    blob_agent physics; // a platformer's numbers and flags
    bool has_climbs;
    cook_names climbs;
    cook_names deadly;
    COOK_ARRAY(settings_ability) abilities;
    cubby_place place;
} settings_agent;

// Makes moving platforms of the objects that pass all its tests.
typedef struct settings_lift {
    const char *map; // these four are patterns, and may be NULL
    const char *layer;
    const char *class_name;
    const char *name;
    uint32_t id;        // or 0
    source_points path; // offsets from where the object is
    double speed;
    cubby_place place;
} settings_lift;

// An object that moves along a path, and is no part of the level's fixed geometry.
typedef struct source_lift {
    uint32_t object;
    source_points path; // offsets from where the object is; at least two
    double speed;
} source_lift;

#endif
