// The triangles that close each cell, and the passes that make them from a surface and write them as sections.
#ifndef CUBBY_COOKER_SPACE3D_MESH_H
#define CUBBY_COOKER_SPACE3D_MESH_H

#include "cooker/space3d/surface.h"
#include "cooker/write/sections.h"

typedef struct volume_triangle {
    uint32_t vertices[3];
    uint32_t panel; // CUBBY_NONE for a cut inside a concave cub
    uint32_t twin;  // the same triangle seen from beyond, or CUBBY_NONE
    uint32_t cell;
} volume_triangle;

typedef struct volume_cub {
    double volume;
    blob_range triangles;
    blob_range cells;
    uint32_t flags; // those of blob_cub
} volume_cub;

typedef struct volume_mesh {
    COOK_ARRAY(volume_triangle) triangles;
    blob_range *panel_triangles;
    volume_cub *cubs;
    uint32_t cell_count;
} volume_mesh;

// Gives triangles in the order of their cubs, with no cells yet.
volume_mesh cook_triangulate_panels(const volume_surface *surface);

// Gives each triangle its cell. Splitting a cub adds one vertex to the surface, and triangles to the mesh.
void cook_split_concave_cubs(volume_surface *surface, volume_mesh *mesh);

// Adds vertices3, triangles3, sides3 and cells3.
void cook_write_cells3(const volume_surface *surface, const volume_mesh *mesh, cook_sections *sections);

// Reads the cells that have been written. Sets BLOB_CUB_OVERLAPS in `cubs`, and warns.
void cook_find_overlaps(const volume_surface *surface, const cubby_level *level, volume_cub *cubs);

// If any cubs overlap, numbers the cells so that a query whose `cell` was left zero gets the answer of one with none.
// Returns whether they must be written again.
bool cook_renumber_overlapping_cells(const cubby_level *level, volume_mesh *mesh);

// Reads the sides that have been written. Adds cubs, cubs_by_name and space3.
void cook_write_cubs(const volume_surface *surface, const volume_mesh *mesh, cook_sections *sections);

// The source's cubs, and after them any nameless ones that carving has added.
typedef struct cub_list {
    const volume_cub *cubs;
    uint32_t count;
    uint32_t *sets; // of the cubs that links join
    uint32_t link_count;
    bool is_carved;
} cub_list;

// As cook_write_cubs(), for cubs however they became cells.
void cook_write_cub_list(cook_context *cook, const source_level *level, const cub_list *list, cook_sections *sections);

// These add the meshes for renderers and physics engines: walls3 with their corners, and the hulls of cubs.
void cook_write_walls3(const volume_surface *surface, const volume_mesh *mesh, cook_sections *sections);
void cook_write_cub_hulls(const volume_surface *surface, cook_sections *sections);

#endif
