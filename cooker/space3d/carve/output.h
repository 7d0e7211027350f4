// Writes a carved level as the sections that any 3D level has.
#ifndef CUBBY_COOKER_SPACE3D_CARVE_OUTPUT_H
#define CUBBY_COOKER_SPACE3D_CARVE_OUTPUT_H

#include "cooker/space3d/carve/outlines.h"
#include "cooker/space3d/carve/pieces.h"
#include "cooker/space3d/carve/vertices.h"

typedef struct carve_output {
    cook_context *cook;
    const carve_faces *faces;
    const carve_tree *tree;
    const carve_pieces *pieces;
    const uint32_t *body_cubs; // the cub of each body of air
    cook_sections *sections;
    carve_vertices vertices;
    outline_joiner joiner;
    // At first the root of each leaf's set. cook_write_carved_cells() makes it the leaf's cell, or CUBBY_NONE.
    uint32_t *leaf_cells;
    double *cell_volumes;
} carve_output;

// Adds triangles3, sides3 and cells3, in the order of their cubs.
void cook_write_carved_cells(carve_output *output);

// Adds walls3 with their corners, and the sections that name the source of a hit.
void cook_write_carved_walls(carve_output *output);

// The cell on one side of a piece, or CUBBY_NONE.
static inline uint32_t cell_beside(const carve_output *output, const carve_piece *piece, uint32_t side)
{
    return piece->leaves[side] == CUBBY_NONE ? CUBBY_NONE : output->leaf_cells[piece->leaves[side]];
}

// Whether a piece is a wall that a ray leaves by as a miss.
static inline bool piece_is_sky(const carve_faces *faces, const carve_piece *piece)
{
    return piece_is_wall(piece) && piece->faces[0] != CUBBY_NONE &&
           (face_skin(faces, piece->faces[0])->sky || face_body(faces, piece->faces[0])->effect == SOURCE_BODY_SKY);
}

// What a wall or thin wall is made of. A face may be CUBBY_NONE.
static inline uint32_t face_material(const carve_faces *faces, uint32_t face)
{
    const uint32_t material = face == CUBBY_NONE ? CUBBY_NONE : face_skin(faces, face)->material;
    return material == CUBBY_NONE ? BLOB_MATERIAL_WALL : material;
}

static inline bool face_is_thin_wall(const carve_faces *faces, uint32_t face)
{
    return face_is_barrier(faces, face) && (face_skin(faces, face)->wall || face_skin(faces, face)->gate == CUBBY_NONE);
}

// One side of a piece, in a list that is sorted so that those which may be joined are together.
typedef struct piece_view {
    uint32_t piece;
    uint32_t side;
    uint32_t cell;
    uint32_t beyond; // a cell, or CUBBY_NONE
    uint32_t label;  // what must be equal besides
    uint32_t plane;  // facing into the cell
} piece_view;

typedef COOK_ARRAY(piece_view) piece_views;

piece_view cook_view_piece(const carve_output *output, uint32_t piece, uint32_t side);

// Sorts by cell, then by what is beyond, by label and by plane.
void cook_sort_views(cook_context *cook, piece_views *views);

// Leaves in the joiner the polygons of the views from `first` on that are alike, and returns where they end.
size_t cook_join_views(carve_output *output, const piece_views *views, size_t first);

#endif
