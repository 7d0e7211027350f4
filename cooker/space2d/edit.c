// Edits a layout's half-edges, and keeps the old value of every word that it changes.
#include "cooker/space2d/edit.h"

static void put(layout_editor *editor, uint32_t *word, uint32_t value)
{
    COOK_PUSH(editor->cook, editor->journal, (edit_record){word, *word});
    *word = value;
}

static void put_next(layout_editor *editor, uint32_t edge, uint32_t next)
{
    put(editor, &editor->mesh->edges[edge].next, next);
}

static void put_origin(layout_editor *editor, uint32_t edge, uint32_t vertex)
{
    put(editor, &editor->mesh->edges[edge].origin, vertex);
}

static void list_spare_edges(layout_editor *editor, uint32_t first)
{
    plane_mesh *mesh = editor->mesh;
    for (uint32_t edge = first; edge < mesh->half_edge_count; edge += 2) {
        if (!mesh_has_face(mesh, edge)) {
            mesh->edges[edge].next = editor->spare_edge;
            editor->spare_edge = edge;
        }
    }
}

layout_editor cook_begin_editing(cook_context *cook, plane_layout *layout)
{
    layout_editor editor = {cook, layout, &layout->mesh, CUBBY_NONE, layout->mesh.vertex_count, {0}};
    list_spare_edges(&editor, MESH_FRAME_HALF_EDGES);
    return editor;
}

static void add_spare_edges(layout_editor *editor, uint32_t count)
{
    plane_layout *layout = editor->layout;
    plane_mesh *mesh = editor->mesh;
    const uint32_t first = mesh->half_edge_count;
    const uint32_t total = first + 2 * count;
    mesh->edges = cook_resize(editor->cook, mesh->edges, total, sizeof(*mesh->edges));
    mesh->first_marks = cook_resize(editor->cook, mesh->first_marks, total / 2, sizeof(*mesh->first_marks));
    layout->contents = cook_resize(editor->cook, layout->contents, total, sizeof(*layout->contents));
    layout->walls = cook_resize(editor->cook, layout->walls, total, sizeof(*layout->walls));
    for (uint32_t edge = first; edge < total; edge++) {
        mesh->edges[edge] = (mesh_half_edge){CUBBY_NONE, CUBBY_NONE};
        mesh->first_marks[edge / 2] = 0;
        layout->contents[edge] = CUBBY_NONE;
        layout->walls[edge] = BLOB_CONTENTS_EMPTY;
    }
    mesh->half_edge_count = total;
    list_spare_edges(editor, first);
}

void cook_keep_edits(layout_editor *editor, uint32_t room)
{
    plane_mesh *mesh = editor->mesh;
    editor->journal.count = 0;
    if (mesh->vertex_count + room > editor->vertex_capacity) {
        editor->vertex_capacity = mesh->vertex_count + mesh->vertex_count / 4 + room;
        mesh->points = cook_resize(editor->cook, mesh->points, editor->vertex_capacity, sizeof(*mesh->points));
    }
    uint32_t found = 0;
    for (uint32_t edge = editor->spare_edge; edge != CUBBY_NONE && found < room; edge = mesh_next(mesh, edge)) {
        found++;
    }
    if (found < room) {
        add_spare_edges(editor, mesh->half_edge_count / 8 + room);
    }
}

void cook_undo_edits(layout_editor *editor, size_t count)
{
    while (editor->journal.count > count) {
        const edit_record record = editor->journal.items[--editor->journal.count];
        *record.word = record.value;
    }
}

// An unmarked edge with no walls, and with the given contents on its two sides.
static uint32_t take_edge(layout_editor *editor, uint32_t contents, uint32_t twin_contents)
{
    const uint32_t edge = editor->spare_edge;
    put(editor, &editor->spare_edge, mesh_next(editor->mesh, edge));
    put(editor, &editor->mesh->first_marks[edge / 2], 0);
    put(editor, &editor->layout->contents[edge], contents);
    put(editor, &editor->layout->contents[edge ^ 1], twin_contents);
    put(editor, &editor->layout->walls[edge], BLOB_CONTENTS_EMPTY);
    put(editor, &editor->layout->walls[edge ^ 1], BLOB_CONTENTS_EMPTY);
    return edge;
}

static void give_edge_back(layout_editor *editor, uint32_t edge)
{
    put_origin(editor, edge, CUBBY_NONE);
    put_origin(editor, edge ^ 1, CUBBY_NONE);
    put_next(editor, edge & ~1U, editor->spare_edge);
    put(editor, &editor->spare_edge, edge & ~1U);
}

uint32_t cook_cut_face(layout_editor *editor, uint32_t from, uint32_t to)
{
    const plane_mesh *mesh = editor->mesh;
    const uint32_t before_from = mesh_previous(mesh, from);
    const uint32_t before_to = mesh_previous(mesh, to);
    const uint32_t edge = take_edge(editor, editor->layout->contents[from], editor->layout->contents[from]);
    put_origin(editor, edge, mesh->edges[from].origin);
    put_origin(editor, edge ^ 1, mesh->edges[to].origin);
    put_next(editor, before_from, edge);
    put_next(editor, edge, to);
    put_next(editor, before_to, edge ^ 1);
    put_next(editor, edge ^ 1, from);
    return edge;
}

void cook_remove_edge(layout_editor *editor, uint32_t edge)
{
    const plane_mesh *mesh = editor->mesh;
    const uint32_t before = mesh_previous(mesh, edge);
    const uint32_t before_twin = mesh_previous(mesh, edge ^ 1);
    put_next(editor, before, mesh_next(mesh, edge ^ 1));
    put_next(editor, before_twin, mesh_next(mesh, edge));
    give_edge_back(editor, edge);
}

uint32_t cook_split_edge(layout_editor *editor, uint32_t edge, plane_point point)
{
    plane_mesh *mesh = editor->mesh;
    const plane_layout *layout = editor->layout;
    const uint32_t before_twin = mesh_previous(mesh, edge ^ 1);
    const uint32_t vertex = mesh->vertex_count;
    put(editor, &mesh->vertex_count, vertex + 1);
    mesh->points[vertex] = point;
    const uint32_t onward = take_edge(editor, layout->contents[edge], layout->contents[edge ^ 1]);
    put(editor, &mesh->first_marks[onward / 2], mesh_first_mark(mesh, edge));
    put(editor, &layout->walls[onward], layout->walls[edge]);
    put(editor, &layout->walls[onward ^ 1], layout->walls[edge ^ 1]);
    put_origin(editor, onward, vertex);
    put_origin(editor, onward ^ 1, mesh->edges[edge ^ 1].origin);
    put_origin(editor, edge ^ 1, vertex);
    put_next(editor, onward, mesh_next(mesh, edge));
    put_next(editor, before_twin, onward ^ 1);
    put_next(editor, edge, onward);
    put_next(editor, onward ^ 1, edge ^ 1);
    return onward;
}

void cook_join_edges(layout_editor *editor, uint32_t edge)
{
    const plane_mesh *mesh = editor->mesh;
    const uint32_t onward = mesh_next(mesh, edge);
    const uint32_t before_twin = mesh_previous(mesh, onward ^ 1);
    put_origin(editor, edge ^ 1, mesh->edges[onward ^ 1].origin);
    put_next(editor, edge, mesh_next(mesh, onward));
    put_next(editor, before_twin, edge ^ 1);
    give_edge_back(editor, onward);
}

void cook_move_vertex(layout_editor *editor, uint32_t vertex, plane_point point)
{
    put(editor, (uint32_t *)&editor->mesh->points[vertex].x, (uint32_t)point.x);
    put(editor, (uint32_t *)&editor->mesh->points[vertex].y, (uint32_t)point.y);
}
