// What a source says, before it is cooked, in the terms that an editor shows: which step built each cub, and which rule
// made each thing solid. It follows the rules of cook.h: it never prints, and any number of threads may call it at
// once.
#ifndef CUBBY_OUTLINE_H
#define CUBBY_OUTLINE_H

#include "cubby/cook.h"

CUBBY_BEGIN_DECLARATIONS

/// The cubs that one building step made, or one cub of the plain form. They count along x fastest.
typedef struct cubby_outline_grid {
    const char *name; ///< or ""
    uint32_t step;    ///< its place in `steps`, from 0; CUBBY_NONE in the plain form
    uint32_t first;   ///< the `number` of its first cub
    uint32_t size[3];
    uint32_t length_axis; ///< the one that a single index counts along
    bool is_lattice;      ///< its cubs share corners, so a range of them has sides and edges
    bool is_ambiguous;    ///< another grid has its name, so no selection can use that
    uint32_t reserved[4];
} cubby_outline_grid;

typedef struct cubby_outline_cub {
    const char *material; ///< what fills it, or ""
    const char *trigger;  ///< or ""
    uint32_t grid;
    uint32_t number; ///< in the order of building, with removed cubs counted; the selection `#number` picks it
    uint32_t first_face;
    uint32_t face_count;
    bool has_sides; ///< its six faces are -x, +x, -y, +y, -z and +z, and a selection can call them so
    bool solid;
    bool yields; ///< it takes only the space that earlier cubs leave, as an outside does
    uint32_t reserved[4];
} cubby_outline_cub;

typedef struct cubby_outline_face {
    const char *material; ///< "" for the default
    const char *gate;     ///< or ""
    uint32_t first_corner;
    uint32_t corner_count;
    cubby_vec3 normal; ///< of unit length, out of its cub; zero if it has no area
    bool wall;
    bool sky;
    uint32_t reserved[2];
} cubby_outline_face;

/// What the rules made of a kind of tile in a layer, of an object, of a brush, or of a mesh's faces of one material.
typedef struct cubby_ruling {
    const char *outcome; ///< empty, solid, passable, one-way, sensor or gate
    const char *reason;  ///< in a designer's terms, as `cubby init` lists it
    /// A rule, as JSON. Last among the `rules` of cubby.json, it makes this empty if it blocks, and otherwise solid.
    /// It is "" if no rule could.
    const char *change;
    const char *name;    ///< of a glTF node, or ""
    const char *texture; ///< the material of its faces, or ""
    uint32_t layer;      ///< as in map.h; CUBBY_NONE in 3D
    uint32_t tile;       ///< as in map.h, without flips; 0 unless it is a tile of a layer
    uint32_t object;     ///< or CUBBY_NONE
    uint32_t brush;      ///< counted from 0 within the object, or CUBBY_NONE
    uint32_t line;       ///< of the rule of the settings that decided, or 0
    uint32_t reserved[4];
} cubby_ruling;

/// Owns everything that it points to, until cubby_outline_free(). Only a .cubs.json file has grids, cubs and faces, and
/// only Tiled, LDtk, .map and glTF files have rulings.
typedef struct cubby_outline {
    cubby_cook_status status;
    const cubby_diagnostic *diagnostics;
    size_t diagnostic_count;
    cubby_vec3 up;
    const cubby_outline_grid *grids;
    size_t grid_count;
    const cubby_outline_cub *cubs; ///< numbered as in the cooked level
    size_t cub_count;
    const cubby_outline_face *faces;
    size_t face_count;
    const uint32_t *corners; ///< indices into `vertices`, in order round each face
    size_t corner_count;
    const cubby_vec3 *vertices; ///< before welding
    size_t vertex_count;
    const cubby_vec3 *positions; ///< of a .cubs.json file's objects
    size_t position_count;
    const cubby_ruling *rulings;
    size_t ruling_count;
    void *owner; ///< private
    uint64_t reserved[8];
} cubby_outline;

/// Reads the source at a path, and builds no cells. A source that has an outline may still fail to cook.
CUBBY_API cubby_outline cubby_outline_file(const char *path, const cubby_cook_options *options);

/// Frees an outline, failed or not, and zeroes it.
CUBBY_API void cubby_outline_free(cubby_outline *outline);

CUBBY_END_DECLARATIONS

#endif
