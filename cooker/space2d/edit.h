// Small changes to the faces of a layout, which can be taken back. They keep the half-edges consistent, and leave it to
// the caller to check the shapes.
#ifndef CUBBY_COOKER_SPACE2D_EDIT_H
#define CUBBY_COOKER_SPACE2D_EDIT_H

#include "cooker/space2d/cells.h"

typedef struct edit_record {
    uint32_t *word;
    uint32_t value; // that it had before
} edit_record;

typedef struct layout_editor {
    cook_context *cook;
    plane_layout *layout;
    plane_mesh *mesh;
    uint32_t spare_edge;      // the first of a list of removed edges, linked by `next`, or CUBBY_NONE
    uint32_t vertex_capacity; // of the mesh's points
    COOK_ARRAY(edit_record) journal;
} layout_editor;

// New edges take the places of those that merging has removed.
layout_editor cook_begin_editing(cook_context *cook, plane_layout *layout);

// Empties the journal, and makes room for so many more edges and vertices. Nothing below checks for room.
void cook_keep_edits(layout_editor *editor, uint32_t room);

// Takes back all that has been done since the journal had `count` records.
void cook_undo_edits(layout_editor *editor, size_t count);

// Cuts a face in two, from the start of one of its half-edges to the start of another. Returns the new half-edge that
// runs that way.
uint32_t cook_cut_face(layout_editor *editor, uint32_t from, uint32_t to);

// Joins the faces on the two sides of an edge.
void cook_remove_edge(layout_editor *editor, uint32_t edge);

// Makes `edge` end at a new vertex. Returns the half-edge that goes on from there, which is just like it.
uint32_t cook_split_edge(layout_editor *editor, uint32_t edge, plane_point point);

// The reverse: drops the vertex at the end of `edge`, where only two edges may meet.
void cook_join_edges(layout_editor *editor, uint32_t edge);

void cook_move_vertex(layout_editor *editor, uint32_t vertex, plane_point point);

// The half-edge that comes before one in its face.
static inline uint32_t mesh_previous(const plane_mesh *mesh, uint32_t edge)
{
    uint32_t before = mesh_next(mesh, edge);
    while (mesh_next(mesh, before) != edge) {
        before = mesh_next(mesh, before);
    }
    return before;
}

#endif
