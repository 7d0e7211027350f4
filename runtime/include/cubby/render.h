// For the renderer of a 3D level: a blockout mesh that is ready to draw, and the cells that a camera can see.
// Neither needs cubby_unpack() in a default blob.
#ifndef CUBBY_RENDER_H
#define CUBBY_RENDER_H

#include "cubby/types.h"

CUBBY_BEGIN_DECLARATIONS

/// Working memory that builds the mesh. Free it once the mesh is written.
typedef struct cubby_mesher cubby_mesher;

/// The bytes that a mesher takes: 17 for each vertex of the level, and 1 for each triangle.
CUBBY_API size_t cubby_mesher_size(const cubby_level *level);

/// Makes a mesher in `memory`, and plans the mesh, in time a little over linear in the level. Returns NULL if the
/// memory is too small or misaligned, or the level is not 3D. The level must outlive it.
CUBBY_API cubby_mesher *cubby_mesher_init(const cubby_level *level, void *memory, size_t size);

typedef struct cubby_mesh_vertex {
    cubby_vec3 position;
    cubby_vec3 normal; ///< of unit length, into the cell that sees it
    cubby_vec2 uv;     ///< in the level's units, projected along the nearest axis; on a wall, u runs right and v down
} cubby_mesh_vertex;

typedef struct cubby_mesh_range {
    uint32_t first;
    uint32_t count;
} cubby_mesh_range;

/// Triangles of one material that face into one cell.
typedef struct cubby_mesh_part {
    cubby_mesh_range indices;
    uint32_t cell;
    uint32_t material;
    uint32_t gate; ///< draw the part only while this gate is closed; or CUBBY_NONE
    uint32_t reserved[3];
} cubby_mesh_part;

/// Walls, thin walls, gates, and the surfaces of what fills cells, such as water. The sky is left out. Triangles are
/// anticlockwise from the front, and no vertex lies inside an edge of another triangle (a T-junction).
typedef struct cubby_mesh {
    cubby_mesh_vertex *vertices; ///< these three arrays are the caller's
    uint32_t *indices;
    cubby_mesh_part *parts; ///< in the order of their cells
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t part_count;
    cubby_mesh_range materials[64]; ///< the indices of each material, without gates
    cubby_mesh_range gates;         ///< the indices of all the gates, which come last
    uint32_t reserved[7];
} cubby_mesh;

/// The counts and ranges of the mesh, with no arrays yet. All zero for NULL.
CUBBY_API cubby_mesh cubby_measure_mesh(const cubby_mesher *mesher);

/// Fills the arrays of a measured mesh; CUBBY_ERROR_BUFFER_FULL if one is missing or its count too small. It never
/// reads `vertices` or `indices`, so they may be a mapped GPU buffer. A mesher serves one call at a time.
CUBBY_API cubby_status cubby_write_mesh(cubby_mesher *mesher, const cubby_mesh *mesh);

/// The range of a written mesh's `parts` that face into a cell, in logarithmic time.
CUBBY_API cubby_mesh_range cubby_find_mesh_parts(const cubby_mesh *mesh, uint32_t cell);

/// Working memory for cubby_find_visible_cells(). Make one for each thread, once.
typedef struct cubby_viewer cubby_viewer;

/// The bytes that a viewer takes: 16 for each cell. No query can fill it.
CUBBY_API size_t cubby_viewer_size(const cubby_level *level);

/// Makes a viewer in `memory`. Returns NULL if the memory is too small or misaligned. It also serves any smaller level.
CUBBY_API cubby_viewer *cubby_viewer_init(const cubby_level *level, void *memory, size_t size);

typedef struct cubby_camera {
    cubby_vec3 position;
    uint32_t cell;      ///< a hint, as for rays
    cubby_vec3 forward; ///< of any length; zero looks all round, as a light does
    cubby_vec3 up;      ///< need not be at right angles to `forward`, but not along it; zero for the level's
    cubby_vec2 spread;  ///< the tangents of half the field of view, across and up; 0 for 1, which is 90 degrees
    float range;        ///< the distance to the far plane; 0 for none
    uint32_t reserved[3];
} cubby_camera;

typedef struct cubby_visible_cells {
    uint32_t cell_count; ///< the full count, even if the array holds fewer, which is CUBBY_ERROR_BUFFER_FULL
    uint32_t cell;       ///< the camera's; CUBBY_NONE if it is in rock or beyond the sky, and then every cell is listed
    uint8_t status;      ///< a cubby_status
    uint8_t reserved_flags[3];
    uint32_t reserved;
} cubby_visible_cells;

/// Lists each cell that the camera can see through the portals once, roughly from front to back. It may list a few that
/// are hidden, but never omits one that a ray within the view could reach. The filter says what is opaque, and which
/// gates are open: leave glass, grates and clip brushes out of its mask, since by default every solid material is.
CUBBY_API cubby_visible_cells cubby_find_visible_cells(const cubby_level *level, const cubby_camera *camera,
                                                       const cubby_filter *filter, cubby_viewer *viewer,
                                                       uint32_t *cells, size_t capacity);

CUBBY_END_DECLARATIONS

#endif
