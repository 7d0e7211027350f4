// The cubs of a 3D level, the cells that they became, and the meshes of their walls.
//
// A cub is a volume of air, numbered as in its source. It becomes one cell, or several if it is concave or
// carved; a solid one has none. The air of a brush map or of a mesh of walls is one cub. Triangles and
// corners are indices into one array of vertices. A 2D level has none of any of these.
#ifndef CUBBY_CUB_H
#define CUBBY_CUB_H

#include "cubby/types.h"

CUBBY_BEGIN_DECLARATIONS

typedef struct cubby_space_info3 {
    double volume; ///< of all the cubs, in cubic units; space that cubs share counts once for each
    uint32_t cub_count;
    uint32_t link_count;          ///< linked pairs of sides, gates included; a wall counts only if the source links it
    uint32_t portal_count;        ///< pairs of sides between cells, whatever stands on them
    uint32_t component_count;     ///< groups of cubs joined by links
    uint32_t source_vertex_count; ///< before welding
    float expected_crossings;     ///< portals that a long random ray crosses before it stops
    bool carved;                  ///< a cub may then have any shape, and any number of cells
    uint32_t reserved[3];
} cubby_space_info3;

/// All zero for a 2D level.
CUBBY_API cubby_space_info3 cubby_get_space_info3(const cubby_level *level);

typedef struct cubby_cub {
    const char *name;    ///< or ""
    const char *trigger; ///< or ""
    uint32_t material;   ///< what fills it, or CUBBY_NONE for air
    uint32_t component;  ///< from 0, in the order of each component's first cub; CUBBY_NONE if it has no cell
    uint32_t first_cell;
    uint32_t cell_count;
    cubby_vec3 center; ///< a point inside it, unless it is flat or inverted
    cubby_vec3 minimum;
    cubby_vec3 maximum;
    float volume;  ///< negative if it is inverted
    bool flat;     ///< it has no volume, and holds no point
    bool inverted; ///< it is inside out, and holds no point
    bool concave;
    bool overlaps; ///< it shares space with another cub
    uint32_t reserved[4];
} cubby_cub;

/// Describes a cub. Returns false past the last.
CUBBY_API bool cubby_get_cub(const cubby_level *level, uint32_t index, cubby_cub *cub);

/// The first cub of a name, or CUBBY_NONE, in logarithmic time.
CUBBY_API uint32_t cubby_find_cub(const cubby_level *level, const char *name);

/// The cub that holds a point, trying `cell` first, or CUBBY_NONE.
CUBBY_API uint32_t cubby_locate_cub(const cubby_level *level, cubby_vec3 point, uint32_t cell);

/// The smallest cub that holds a point and has a name or a trigger, or CUBBY_NONE.
CUBBY_API uint32_t cubby_locate_named_cub(const cubby_level *level, cubby_vec3 point);

/// The cell of one cub that holds a point, or CUBBY_NONE. Start a query there to choose among cubs that share space.
CUBBY_API uint32_t cubby_locate_in_cub(const cubby_level *level, cubby_vec3 point, uint32_t cub);

typedef struct cubby_cell3 {
    uint32_t cub;
    uint32_t first_side;
    uint32_t side_count;
    bool flat;            ///< it holds no point, and queries pass straight through it
    bool blocked;         ///< the filter lets nothing in
    cubby_mask materials; ///< what fills it
    cubby_vec3 center;    ///< a point inside it, unless it is flat
    cubby_vec3 minimum;
    cubby_vec3 maximum;
    uint32_t reserved[5];
} cubby_cell3;

/// Describes a cell. Returns false past the last.
CUBBY_API bool cubby_get_cell3(const cubby_level *level, uint32_t index, const cubby_filter *filter, cubby_cell3 *cell);

typedef enum cubby_side_kind {
    CUBBY_SIDE_WALL, ///< nothing lies beyond, so it stops every query whatever the mask
    CUBBY_SIDE_LINK, ///< it leads to another cell, and may carry a thin wall or a gate
    CUBBY_SIDE_SKY,  ///< a ray leaves by it as a miss
} cubby_side_kind;

typedef struct cubby_side3 {
    const uint32_t *triangles; ///< three vertices each; cross(b - a, c - a) points into the cell
    uint32_t triangle_count;
    cubby_side_kind kind;
    uint32_t neighbour; ///< the cell beyond a link, or CUBBY_NONE
    uint32_t twin;      ///< that cell's side which leads back, or CUBBY_NONE
    uint32_t material;  ///< of the wall or thin wall, or else of the gate; CUBBY_NONE if there is neither
    uint32_t gate;      ///< the first gate on it, open or closed, or CUBBY_NONE
    bool blocked;       ///< the filter stops at it, or at what fills the cell beyond
    bool seals;         ///< sky that is built as a wall is, such as a sky brush, and so is no leak
    uint32_t reserved[5];
} cubby_side3;

/// Describes a side; cubby_cell3 gives the range of each cell's. Returns false past the last.
CUBBY_API bool cubby_get_side3(const cubby_level *level, uint32_t index, const cubby_filter *filter, cubby_side3 *side);

/// The welded vertices, and in `count` how many there are.
CUBBY_API const cubby_vec3 *cubby_get_vertices3(const cubby_level *level, size_t *count);

/// The blockout mesh: lists three vertices for each triangle of the walls and thin walls made of `materials`, and gives
/// the number of indices. cross(b - a, c - a) points into the air, so a thin wall has triangles that face each way.
/// Gates and the sky are left out. It takes time in proportion to the level.
CUBBY_API size_t cubby_get_wall_mesh(const cubby_level *level, cubby_mask materials, uint32_t *indices,
                                     size_t capacity);

/// A wall, thin wall or gate as one polygon, to place decoration on. A face with openings gives several.
typedef struct cubby_wall_side {
    const uint32_t *corners; ///< vertices, wound as the triangles of the wall mesh are; they need not lie in one plane
    uint32_t corner_count;
    uint32_t cub;  ///< the cub that it faces
    uint32_t face; ///< counted within the cub: -x, +x, -y, +y, -z, +z if it has six
    uint32_t material;
    uint32_t gate;      ///< or CUBBY_NONE
    uint32_t neighbour; ///< the cub behind a thin wall or a gate, or CUBBY_NONE
    cubby_vec3 center;
    cubby_vec3 normal; ///< of unit length, into the cub
    uint32_t reserved[4];
} cubby_wall_side;

/// Describes a wall side, in the order of the cubs. Returns false past the last, and until cubby_unpack() if the blob
/// is compressed.
CUBBY_API bool cubby_get_wall_side(const cubby_level *level, uint32_t index, cubby_wall_side *side);

typedef struct cubby_cub_hull {
    const uint32_t *triangles; ///< three vertices each; cross(b - a, c - a) points outward
    uint32_t triangle_count;   ///< 0 if the cub's corners lie in one plane
    uint32_t reserved[3];
} cubby_cub_hull;

/// The convex hull of a cub, for an engine's trigger volumes. Returns false past the last cub, and until cubby_unpack()
/// if the blob is compressed.
CUBBY_API bool cubby_get_cub_hull(const cubby_level *level, uint32_t cub, cubby_cub_hull *hull);

CUBBY_END_DECLARATIONS

#endif
