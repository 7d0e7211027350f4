// The geometry of a 3D level: volumes of air, each closed by its faces.
#ifndef CUBBY_COOKER_SOURCE_CUBS_H
#define CUBBY_COOKER_SOURCE_CUBS_H

#include "cooker/source/objects.h"

// A polygon that need not be flat, and may repeat corners where an edge has collapsed.
typedef struct source_face {
    uint32_t first_corner;
    uint32_t corner_count;
    uint32_t material; // CUBBY_NONE for the default
    uint32_t gate;
    uint32_t twin; // only with `explicit_links`: the face that this one is linked to
    bool wall;     // it blocks even where it meets another cub, as a thin wall of its material
    bool sky;
    const char *texture; // the name of a mesh's material, for a hit to report
} source_face;

// Its faces all wind the same way, as seen from inside, but either way will do. A six-sided cub from `corners` lists
// them as -x, +x, -y, +y, -z, +z.
typedef struct source_cub {
    uint32_t first_face;
    uint32_t face_count;
    uint32_t number; // in a .cubs.json file: its index before removed cubs were dropped
    const char *name;
    const char *trigger;
    uint32_t material; // what fills it; CUBBY_NONE for air
    bool solid;        // it is rock, and not air; the level must be carved
    bool yields;       // when carved, it takes only the space that the cubs before it leave
    bool concave;      // it may have any shape, which only carving can cut up
    bool may_be_prop;  // a mesh: when carved, it is solid if it lies within the air of larger ones
    source_properties properties;
    cubby_place place;
} source_cub;

// A material of a modelling tool whose name makes thin walls of its faces.
typedef struct source_wall_name {
    const char *name;
    uint32_t material;
    cubby_place place;
} source_wall_name;

// The cubs that one step of a .cubs.json file built, or one of its plain cubs: a grid, with x counting fastest.
typedef struct source_block {
    const char *name;
    uint32_t step;      // CUBBY_NONE for a plain cub
    uint32_t first_cub; // by `number`
    uint32_t size[3];
    uint32_t *lattice;    // a vertex for each point of the grid; NULL if the cubs are only a list
    uint32_t length_axis; // the one that a single index counts along
    bool is_stepped;      // it has no lattice, but is a row along z of six-sided cubs that share no corners
    bool is_loop;         // its two ends along z are one
    bool is_ambiguous;    // another block has its name
} source_block;

typedef struct source_volume {
    COOK_ARRAY(triple) vertices;
    cook_indices corners; // indices into `vertices`
    COOK_ARRAY(source_face) faces;
    COOK_ARRAY(source_cub) cubs;
    COOK_ARRAY(source_wall_name) wall_names;
    COOK_ARRAY(source_block) blocks; // for selections and outlines; never stored
    triple up;
    double weld;         // vertices nearer than this are one; 0 picks a tolerance from the level's size
    bool explicit_links; // `twin` gives every link; otherwise faces that touch, wholly or in part, are linked
} source_volume;

extern const char *const cook_cubs_side_names[6];

// Appends a six-sided cub, with plain faces, and returns its index. Bits 0, 1 and 2 of a corner's place put it on the
// cub's own +x, +y and +z side.
uint32_t cook_add_hexahedron(cook_context *cook, source_volume *volume, const uint32_t corners[8]);

// The corners of a cub that the function above made, and that nothing has wound anew.
void cook_hexahedron_corners(const source_volume *volume, uint32_t cub, uint32_t corners[8]);

// Whether a cub's faces are still as that function makes them.
bool cook_is_hexahedron(const source_volume *volume, uint32_t cub);

#endif
