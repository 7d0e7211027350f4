// What the cooker accepts. Each is checked before memory is spent on the thing that it limits; docs/limits.md lists
// them for users.
#ifndef CUBBY_COOKER_BASE_LIMITS_H
#define CUBBY_COOKER_BASE_LIMITS_H

enum {
    COOK_MOST_FILE_BYTES = 2000 * 1000 * 1000,
    COOK_MOST_LAYER_CELLS = 16384 * 16384, // tiles of one layer, or pixels of one picture
    COOK_MOST_LEVEL_CELLS = 1 << 29,       // the same, over all layers
    COOK_MOST_POINTS = 1 << 25,            // of 2D outlines, crossings included; or 3D vertices
    COOK_MOST_CUBS = 1 << 22,
    COOK_MOST_COORDINATE = 1 << 20, // from the origin, in pixels or 3D units
    COOK_MOST_NESTING = 100,        // of groups, properties, elements and templates
};

#endif
