// Numbers the convex faces of the mesh, and writes them as cells with their exits and styles.
#include "cooker/space2d/cells.h"

#include "cooker/base/report.h"

enum {
    HILBERT_BITS = 16,
};

typedef struct cell_writer {
    cook_context *cook;
    const plane_outlines *outlines;
    const plane_layout *layout;
    cook_sections *sections;
    uint32_t *edge_cells;
    cook_interner styles;
    cook_table plain_styles; // those without walls, by contents and vertex count
    int64_t doubled_area;
    double portal_length; // from both sides
    double wall_length;
    uint32_t portal_sides;
} cell_writer;

static uint32_t hilbert_index(uint32_t x, uint32_t y)
{
    uint32_t index = 0;
    for (int bit = HILBERT_BITS - 1; bit >= 0; bit--) {
        const uint32_t right = (x >> bit) & 1;
        const uint32_t down = (y >> bit) & 1;
        index = index << 2 | ((3 * right) ^ down);
        const uint32_t mirror = 0U - (right & ~down);
        const uint32_t swap = (x ^ y) & (down - 1);
        x ^= swap ^ mirror;
        y ^= swap ^ mirror;
    }
    return index;
}

static const blob_contents *contents_at(const cell_writer *writer, uint32_t edge)
{
    return &writer->sections->contents.items[writer->layout->contents[edge]];
}

static bool is_outside(const blob_contents *contents)
{
    return (contents->flags & BLOB_CONTENTS_OUTSIDE) != 0;
}

static bool is_free(const cell_writer *writer, const blob_contents *contents)
{
    return !is_outside(contents) && (contents->materials & writer->outlines->solid_materials) == 0;
}

// Free cells come first, since most queries read no others, then solid ones, then those outside. Marks the face.
static uint64_t order_face(cell_writer *writer, uint32_t first, int shift)
{
    const plane_mesh *mesh = &writer->layout->mesh;
    int64_t x = 0;
    int64_t y = 0;
    int64_t count = 0;
    uint32_t edge = first;
    do {
        writer->edge_cells[edge] = 0;
        x += mesh_from(mesh, edge).x - writer->outlines->minimum.x;
        y += mesh_from(mesh, edge).y - writer->outlines->minimum.y;
        count++;
        edge = mesh_next(mesh, edge);
    } while (edge != first);
    const blob_contents *contents = contents_at(writer, first);
    if (is_outside(contents)) {
        return 3ULL << 32;
    }
    const bool is_empty = writer->layout->contents[first] == BLOB_CONTENTS_EMPTY;
    writer->sections->facts.empty_cell_count += is_empty;
    return (is_empty                    ? 0
            : is_free(writer, contents) ? 1ULL << 32
                                        : 2ULL << 32) |
           hilbert_index((uint32_t)(x / count) >> shift, (uint32_t)(y / count) >> shift);
}

// Whether no point of a face's border lies on a thin wall or where solids meet, so that no answer depends on its side.
static bool has_plain_border(const plane_layout *layout, uint32_t first)
{
    uint32_t edge = first;
    do {
        uint32_t marked = 0;
        uint32_t spoke = edge;
        do {
            marked += mesh_first_mark(&layout->mesh, spoke) != 0;
            if (marked > 2 || (layout->walls[spoke] | layout->walls[spoke ^ 1]) != BLOB_CONTENTS_EMPTY) {
                return false;
            }
            spoke = mesh_turn(&layout->mesh, spoke);
        } while (spoke != edge);
        edge = mesh_next(&layout->mesh, edge);
    } while (edge != first);
    return true;
}

// A query whose `cell` was left zero names cell 0, so that should be one which decides nothing.
static void put_plain_face_first(const cell_writer *writer, cook_keyed *faces)
{
    for (uint32_t index = 0; index < writer->sections->facts.empty_cell_count; index++) {
        if (has_plain_border(writer->layout, faces[index].value)) {
            const cook_keyed first = faces[0];
            faces[0] = faces[index];
            faces[index] = first;
            return;
        }
    }
}

// Fills `edge_cells`, and returns a half-edge of each cell.
static cook_keyed *number_cells(cell_writer *writer, size_t *count)
{
    const plane_mesh *mesh = &writer->layout->mesh;
    const plane_point size = plane_subtract(writer->outlines->maximum, writer->outlines->minimum);
    int shift = 0;
    while ((size.x | size.y) >> shift >= 1 << HILBERT_BITS) {
        shift++;
    }
    COOK_ARRAY(cook_keyed) faces = {0};
    for (uint32_t edge = 0; edge < mesh->half_edge_count; edge++) {
        if (writer->edge_cells[edge] == CUBBY_NONE && mesh_has_face(mesh, edge)) {
            COOK_PUSH(writer->cook, faces, (cook_keyed){order_face(writer, edge, shift), edge});
        }
    }
    if (faces.count >= BLOB_EXIT2_CELL_MASK) {
        cook_fail(writer->cook, CODE_LIMIT_EXCEEDED, &(cubby_place){.file = writer->outlines->source->path},
                  "Split the level, or give it simpler shapes.", "the level needs %zu cells, and a blob holds %d",
                  faces.count, BLOB_EXIT2_CELL_MASK - 1);
    }
    cook_sort_keyed(writer->cook, faces.items, faces.count);
    put_plain_face_first(writer, faces.items);
    for (uint32_t cell = 0; cell < faces.count; cell++) {
        uint32_t edge = faces.items[cell].value;
        do {
            writer->edge_cells[edge] = cell;
            edge = mesh_next(mesh, edge);
        } while (edge != faces.items[cell].value);
    }
    *count = faces.count;
    return faces.items;
}

static bool has_every_gate_of(const cook_sections *sections, const blob_contents *here, const blob_contents *beyond)
{
    const uint32_t *members = sections->contents_members.items;
    uint32_t found = 0;
    for (uint32_t index = 0; index < here->gate_count && found < beyond->gate_count; index++) {
        found += members[here->first_member + index] == members[beyond->first_member + found];
    }
    return found == beyond->gate_count;
}

static uint32_t classify_crossing(const cell_writer *writer, uint32_t edge)
{
    const blob_contents *here = contents_at(writer, edge);
    const blob_contents *beyond = contents_at(writer, edge ^ 1);
    if (writer->layout->walls[edge] != BLOB_CONTENTS_EMPTY || is_outside(here)) {
        return BLOB_CROSSING_LOOK_UP;
    }
    if (is_outside(beyond)) {
        return beyond->materials == 0 && beyond->gate_count == 0 ? BLOB_CROSSING_OUT : BLOB_CROSSING_LOOK_UP;
    }
    if ((beyond->materials & ~here->materials) == 0 && has_every_gate_of(writer->sections, here, beyond)) {
        return BLOB_CROSSING_FREE;
    }
    if (beyond->gate_count == 0 && (beyond->materials & (beyond->materials - 1)) == 0) {
        return BLOB_CROSSING_MATERIAL + plane_first_material(beyond->materials);
    }
    return BLOB_CROSSING_LOOK_UP;
}

static void measure_edge(cell_writer *writer, uint32_t edge, plane_point first_vertex)
{
    const plane_point from = mesh_from(&writer->layout->mesh, edge);
    const plane_point to = mesh_to(&writer->layout->mesh, edge);
    if (!is_free(writer, contents_at(writer, edge))) {
        writer->doubled_area += is_outside(contents_at(writer, edge)) ? 0 : plane_orient(first_vertex, from, to);
        return;
    }
    const blob_contents *wall = &writer->sections->contents.items[writer->layout->walls[edge]];
    const bool is_portal = is_free(writer, contents_at(writer, edge ^ 1));
    writer->portal_sides += is_portal;
    if (is_portal && ((wall->materials | wall->one_way_materials) & writer->outlines->solid_materials) == 0) {
        writer->portal_length += plane_distance(from, to);
    } else {
        writer->wall_length += plane_distance(from, to);
    }
}

static uint32_t add_style(cell_writer *writer, const blob_cell2_style *style, bool has_walls)
{
    const uint64_t key = (uint64_t)style->contents << 32 | style->vertex_count;
    uint32_t index = has_walls ? CUBBY_NONE : cook_table_get(&writer->plain_styles, key);
    if (index == CUBBY_NONE) {
        index = cook_intern(writer->cook, &writer->styles, style, sizeof(*style));
        if (!has_walls) {
            cook_table_set(writer->cook, &writer->plain_styles, key, index);
        }
    }
    return index;
}

// Returns the cell's style.
static uint32_t write_cell(cell_writer *writer, uint32_t first, blob_cell2 *cell)
{
    const plane_mesh *mesh = &writer->layout->mesh;
    for (int slot = 0; slot < BLOB_CELL2_EDGES; slot++) {
        cell->x[slot] = plane_pixels(mesh_from(mesh, first).x);
        cell->y[slot] = plane_pixels(mesh_from(mesh, first).y);
        cell->exits[slot] = BLOB_NONE;
    }
    blob_cell2_style style = {.contents = writer->layout->contents[first]};
    bool has_walls = false;
    uint32_t edge = first;
    do {
        const uint32_t slot = style.vertex_count++;
        cell->x[slot] = plane_pixels(mesh_from(mesh, edge).x);
        cell->y[slot] = plane_pixels(mesh_from(mesh, edge).y);
        if (edge >= MESH_FRAME_HALF_EDGES) {
            cell->exits[slot] = writer->edge_cells[edge ^ 1] | classify_crossing(writer, edge) << BLOB_EXIT2_CELL_BITS;
            style.walls[slot] = writer->layout->walls[edge];
            has_walls |= style.walls[slot] != BLOB_CONTENTS_EMPTY;
            measure_edge(writer, edge, mesh_from(mesh, first));
        }
        edge = mesh_next(mesh, edge);
    } while (edge != first);
    return add_style(writer, &style, has_walls);
}

// Random lines meet a curve in proportion to its length (Crofton), so the ratio of the two lengths is the mean number
// of portals between one wall and the next.
static void write_summary(const cell_writer *writer)
{
    blob_summary2 *summary = COOK_NEW(writer->cook, blob_summary2, 1);
    summary->solid_area = (double)writer->doubled_area / (2 * BLOB_STEPS_PER_PIXEL * BLOB_STEPS_PER_PIXEL);
    summary->expected_crossings = writer->wall_length > 0 ? (float)(writer->portal_length / writer->wall_length) : 0;
    summary->portal_count = writer->portal_sides / 2;
    cook_set_summary2(writer->cook, writer->sections, summary, 1);
}

void cook_write_cells2(cook_context *cook, const plane_outlines *outlines, const plane_layout *layout,
                       cook_sections *sections)
{
    cell_writer writer = {.cook = cook, .outlines = outlines, .layout = layout, .sections = sections};
    writer.edge_cells = cook_new_labels(cook, &layout->mesh);
    size_t count = 0;
    cook_keyed *faces = number_cells(&writer, &count);
    blob_cell2 *cells = cook_resize(cook, NULL, count, sizeof(*cells));
    uint32_t *style_indices = COOK_NEW(cook, uint32_t, count);
    for (size_t cell = 0; cell < count; cell++) {
        style_indices[cell] = write_cell(&writer, faces[cell].value, &cells[cell]);
    }
    cook_set_cells2(cook, sections, cells, count);
    cook_set_cell2_style_indices(cook, sections, style_indices, count);
    cook_set_cell2_styles(cook, sections, (const void *)writer.styles.bytes.items,
                          writer.styles.bytes.count / sizeof(blob_cell2_style));
    write_summary(&writer);
    cook_free(cook, faces);
    cook_free(cook, writer.edge_cells);
}
