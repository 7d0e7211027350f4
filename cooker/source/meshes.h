// The meshes of a modelling tool, as volumes or as walls.
#ifndef CUBBY_COOKER_SOURCE_MESHES_H
#define CUBBY_COOKER_SOURCE_MESHES_H

#include "cooker/source/polyhedron.h"

// The arrays must last until the cook ends.
typedef struct source_mesh {
    source_cub cub; // its name, place, material, trigger and `solid`
    const source_face *faces;
    uint32_t face_count;
    const uint32_t *corners; // that the faces count from; indices into the volume's vertices
} source_mesh;

typedef struct open_mesh {
    source_mesh mesh;
    loose_edge edge;
} open_mesh;

typedef COOK_ARRAY(open_mesh) open_meshes;

// Adds a cub for each closed part of a mesh. One that is solid, concave or in several parts turns carving on. A mesh
// that is not closed adds nothing, and goes on the list.
void cook_add_mesh_volumes(cook_context *cook, source_level *level, const source_mesh *mesh, open_meshes *open);

// Adds a mesh to the carving as walls.
void cook_add_mesh_walls(cook_context *cook, source_level *level, const source_mesh *mesh);

// When carving, an open mesh whose middle is in a volume of air is a prop made of walls. Any other is an error.
void cook_settle_open_meshes(cook_context *cook, source_level *level, const open_meshes *open);

cook_box cook_mesh_box(const source_volume *volume, const source_mesh *mesh);

#endif
