// Turns pieces into the sides of cells. Until they are numbered, cells go by the root of their set of leaves.
#include "cooker/base/release.h"
#include "cooker/space3d/carve/output.h"

enum {
    LABEL_SKY = BLOB_MOST_MATERIALS, // a wall's label is otherwise its material, and a portal's is its contents
    LABEL_SEALING_SKY,
};

// A side, or both sides of a portal.
typedef struct side_draft {
    piece_view view;
    blob_range triangles; // wound for the view's cell
    uint32_t material;
    uint32_t numbers[2]; // in the blob: its own, and its twin's
} side_draft;

// Sums over the surface of a cell, about one of its corners.
typedef struct cell_measures {
    triple origin;
    double area;
    double volume;
    triple moment;
    uint32_t side_count;
} cell_measures;

typedef struct cell_writer {
    carve_output *output;
    cook_context *cook;
    piece_views views;
    COOK_ARRAY(side_draft) drafts;
    COOK_ARRAY(blob_triangle3) triangles;
    cook_indices corners;
    cell_measures *measures; // by root
    uint32_t *numbers;       // of the cells, by root
    blob_cell3 *cells;
    uint32_t cell_count;
} cell_writer;

static uint32_t portal_contents(const carve_output *output, const carve_piece *piece)
{
    blob_contents contents = {0};
    uint32_t gates[2] = {CUBBY_NONE, CUBBY_NONE};
    for (int i = 0; i < 2 && face_is_barrier(output->faces, piece->faces[i]); i++) {
        if (face_is_thin_wall(output->faces, piece->faces[i])) {
            contents.materials |= (uint64_t)1 << face_material(output->faces, piece->faces[i]);
        }
        gates[i] = face_skin(output->faces, piece->faces[i])->gate;
    }
    const uint32_t rising[2] = {gates[gates[1] < gates[0]], gates[gates[1] >= gates[0]]};
    contents.gate_count = (uint32_t)(rising[0] != CUBBY_NONE) + (rising[1] != CUBBY_NONE && rising[1] != rising[0]);
    if (contents.materials == 0 && contents.gate_count == 0) {
        return BLOB_CONTENTS_EMPTY;
    }
    return cook_add_contents(output->cook, output->sections, &contents, rising);
}

// The sky of a volume of air is open, be it a cub or the box round the level.
static uint32_t sky_label(const carve_output *output, const carve_piece *piece)
{
    return face_body(output->faces, piece->faces[0])->effect == SOURCE_BODY_AIR ? LABEL_SKY : LABEL_SEALING_SKY;
}

static void list_views(cell_writer *writer)
{
    const carve_output *output = writer->output;
    for (uint32_t i = 0; i < output->pieces->list.count; i++) {
        const carve_piece *piece = &output->pieces->list.items[i];
        piece_view view = cook_view_piece(output, i, cell_beside(output, piece, 1) < cell_beside(output, piece, 0));
        if (view.cell == view.beyond) {
            continue;
        }
        view.label = !piece_is_wall(piece)                ? portal_contents(output, piece)
                     : piece_is_sky(output->faces, piece) ? sky_label(output, piece)
                                                          : face_material(output->faces, piece->faces[0]);
        COOK_PUSH(writer->cook, writer->views, view);
    }
    cook_sort_views(writer->cook, &writer->views);
}

// `sign` is 1 if the polygon runs anticlockwise as seen from within the cell, and -1 if not.
static void measure_polygon(cell_measures *measures, const volume_points *polygon, double sign)
{
    const triple first = triple_subtract(polygon->items[0], measures->origin);
    for (size_t i = 2; i < polygon->count; i++) {
        const triple second = triple_subtract(polygon->items[i - 1], measures->origin);
        const triple third = triple_subtract(polygon->items[i], measures->origin);
        const double volume = -sign * triple_dot(first, triple_cross(second, third)) / 6;
        measures->area += triple_length(volume_triangle_cross(first, second, third)) / 2;
        measures->volume += volume;
        measures->moment = triple_step(measures->moment, triple_add(first, triple_add(second, third)), volume / 4);
    }
}

static double corner_width(const cell_writer *writer, const uint32_t *loop, uint32_t count, uint32_t apex)
{
    double least = DBL_MAX;
    for (uint32_t i = 2; i < count; i++) {
        triple points[3];
        for (uint32_t corner = 0; corner < 3; corner++) {
            const uint32_t vertex = loop[(apex + (corner == 0 ? 0 : i - 2 + corner)) % count];
            points[corner] = triple_from_floats(writer->output->vertices.used.items[vertex].position);
        }
        least = smaller_double(least, cook_polygon_width(&(volume_points){points, 3, 3}));
    }
    return least;
}

// A fan from the corner that makes the thinnest triangle widest, since a thin one's plane is mostly rounding.
static void add_fan(cell_writer *writer, const uint32_t *loop, uint32_t count)
{
    uint32_t apex = 0;
    double widest = 0;
    for (uint32_t corner = 0; count > 3 && corner < (count == 4 ? 2 : count) && corner < 8; corner++) {
        const double width = corner_width(writer, loop, count, corner);
        apex = width > widest ? corner : apex;
        widest = larger_double(widest, width);
    }
    for (uint32_t i = 2; i < count; i++) {
        COOK_PUSH(writer->cook, writer->triangles,
                  (blob_triangle3){{loop[apex], loop[(apex + i - 1) % count], loop[(apex + i) % count]}});
    }
}

static uint32_t material_of_view(const carve_output *output, const piece_view *view)
{
    const carve_piece *piece = &output->pieces->list.items[view->piece];
    if (piece_is_wall(piece)) {
        return view->label >= LABEL_SKY ? BLOB_MATERIAL_WALL : view->label;
    }
    const uint32_t face = piece->faces[!face_is_thin_wall(output->faces, piece->faces[0])];
    return face_is_thin_wall(output->faces, face) ? face_material(output->faces, face) : BLOB_MATERIAL_WALL;
}

// The two halves of a warped portal are one side, though they lie in two planes.
static void add_draft(cell_writer *writer, const piece_view *view, blob_range triangles)
{
    side_draft *last = writer->drafts.count > 0 ? &writer->drafts.items[writer->drafts.count - 1] : NULL;
    if (last != NULL && view->beyond != CUBBY_NONE && last->view.cell == view->cell &&
        last->view.beyond == view->beyond && last->view.label == view->label &&
        triple_dot(writer->output->faces->planes.rounded.items[last->view.plane].normal,
                   writer->output->joiner.normal) > 0.5) {
        last->triangles.count += triangles.count;
        return;
    }
    COOK_PUSH(writer->cook, writer->drafts,
              (side_draft){.view = *view, .triangles = triangles, .material = material_of_view(writer->output, view)});
    writer->measures[view->cell].side_count++;
    if (view->beyond != CUBBY_NONE) {
        writer->measures[view->beyond].side_count++;
    }
}

static void draft_sides(cell_writer *writer)
{
    carve_output *output = writer->output;
    for (size_t first = 0; first < writer->views.count;) {
        const piece_view *view = &writer->views.items[first];
        first = cook_join_views(output, &writer->views, first);
        const uint32_t first_triangle = (uint32_t)writer->triangles.count;
        for (size_t i = 0; i < output->joiner.polygons.count; i++) {
            const volume_points polygon = points_in(&output->joiner.points, output->joiner.polygons.items[i].points);
            measure_polygon(&writer->measures[view->cell], &polygon, 1);
            if (view->beyond != CUBBY_NONE) {
                measure_polygon(&writer->measures[view->beyond], &polygon, -1);
            }
            writer->corners.count = 0;
            cook_round_polygon(&output->vertices, &polygon, output->joiner.normal, &writer->corners);
            add_fan(writer, writer->corners.items, (uint32_t)writer->corners.count);
        }
        if (writer->triangles.count > first_triangle) {
            add_draft(writer, view, (blob_range){first_triangle, (uint32_t)writer->triangles.count - first_triangle});
        }
    }
}

// A set that rounding has left no side is no cell.
static void number_cells(cell_writer *writer)
{
    carve_output *output = writer->output;
    const carve_tree *tree = output->tree;
    cook_keyed *order = COOK_NEW(writer->cook, cook_keyed, tree->leaves.count);
    for (uint32_t leaf = 0; leaf < tree->leaves.count; leaf++) {
        writer->numbers[leaf] = CUBBY_NONE;
        if (writer->measures[leaf].side_count > 0) {
            order[writer->cell_count++] = (cook_keyed){output->body_cubs[tree->leaves.items[leaf].filling.air], leaf};
        }
    }
    cook_sort_keyed(writer->cook, order, writer->cell_count);
    writer->cells = COOK_NEW(writer->cook, blob_cell3, writer->cell_count);
    output->cell_volumes = COOK_NEW(writer->cook, double, writer->cell_count);
    for (uint32_t i = 0, side_count = 0; i < writer->cell_count; i++) {
        const cell_measures *measures = &writer->measures[order[i].value];
        writer->numbers[order[i].value] = i;
        writer->cells[i] = (blob_cell3){.sides = {side_count, 0},
                                        .cub = (uint32_t)order[i].key,
                                        .contents = tree->leaves.items[order[i].value].filling.contents};
        volume_to_floats(
            triple_step(measures->origin, measures->moment, measures->volume > 0 ? 1 / measures->volume : 0),
            writer->cells[i].center);
        output->cell_volumes[i] = measures->volume;
        side_count += measures->side_count;
    }
    cook_free(writer->cook, order);
}

// Gives each draft its places among the sides, and returns how many sides there are.
static uint32_t place_sides(cell_writer *writer)
{
    uint32_t count = 0;
    for (size_t i = 0; i < writer->drafts.count; i++) {
        side_draft *draft = &writer->drafts.items[i];
        draft->numbers[1] = BLOB_NONE;
        for (int twin = 0; twin < (draft->view.beyond != CUBBY_NONE ? 2 : 1); twin++) {
            blob_range *sides =
                &writer->cells[writer->numbers[twin == 0 ? draft->view.cell : draft->view.beyond]].sides;
            draft->numbers[twin] = sides->first + sides->count++;
            count++;
        }
    }
    return count;
}

static blob_side3 side_of_draft(const cell_writer *writer, const side_draft *draft, int twin)
{
    blob_side3 side = {.triangles = draft->triangles,
                       .neighbour = BLOB_NONE,
                       .twin = draft->numbers[1 - twin],
                       .kind = draft->view.label >= LABEL_SKY ? BLOB_SIDE_SKY : BLOB_SIDE_WALL,
                       .material = (uint8_t)draft->material};
    if (draft->view.beyond != CUBBY_NONE) {
        side.kind = BLOB_SIDE_PORTAL;
        side.neighbour = writer->numbers[twin == 0 ? draft->view.beyond : draft->view.cell];
        side.contents = draft->view.label;
    }
    side.seals = side.kind == BLOB_SIDE_SKY && draft->view.label == LABEL_SEALING_SKY;
    return side;
}

static void write_sides(cell_writer *writer)
{
    const uint32_t count = place_sides(writer);
    blob_side3 *sides = COOK_NEW(writer->cook, blob_side3, count);
    bool *is_twin = COOK_NEW(writer->cook, bool, count);
    size_t triangle_count = 0;
    for (size_t i = 0; i < writer->drafts.count; i++) {
        const side_draft *draft = &writer->drafts.items[i];
        for (int twin = 0; twin < 2 && draft->numbers[twin] != BLOB_NONE; twin++) {
            sides[draft->numbers[twin]] = side_of_draft(writer, draft, twin);
            is_twin[draft->numbers[twin]] = twin == 1;
            triangle_count += draft->triangles.count;
        }
    }
    blob_triangle3 *triangles = COOK_NEW(writer->cook, blob_triangle3, triangle_count);
    for (uint32_t i = 0, next = 0; i < count; i++) {
        const blob_triangle3 *drafted = &writer->triangles.items[sides[i].triangles.first];
        sides[i].triangles.first = next;
        for (uint32_t j = 0; j < sides[i].triangles.count; j++) {
            const uint32_t *corners = drafted[j].vertices;
            triangles[next++] = (blob_triangle3){{corners[0], corners[1 + is_twin[i]], corners[2 - is_twin[i]]}};
        }
    }
    cook_set_triangles3(writer->cook, writer->output->sections, triangles, triangle_count);
    cook_set_sides3(writer->cook, writer->output->sections, sides, count);
    cook_free(writer->cook, is_twin);
}

// Gives a cell its box. One that is no thicker than rounding holds no point.
static void shape_cell(const cell_writer *writer, const cell_measures *measures, blob_cell3 *cell)
{
    const cubby_level *level = &writer->output->sections->level;
    const blob_range last = level_sides3(level)[cell->sides.first + cell->sides.count - 1].triangles;
    volume_box box = volume_empty_box();
    for (uint32_t i = level_sides3(level)[cell->sides.first].triangles.first; i < last.first + last.count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            const uint32_t vertex = level_triangles3(level)[i].vertices[corner];
            box = volume_cover_point(box, triple_from_floats(writer->output->vertices.used.items[vertex].position));
        }
    }
    volume_to_floats(box.minimum, cell->minimum);
    volume_to_floats(box.maximum, cell->maximum);
    const double rounding = larger_double(blob_cell3_tolerance(cell) / 2, writer->output->vertices.reach * LEAST_WELD);
    cell->flags = 2 * measures->volume <= measures->area * rounding ? BLOB_CELL3_FLAT : 0;
}

void cook_write_carved_cells(carve_output *output)
{
    cook_context *cook = output->cook;
    const carve_tree *tree = output->tree;
    cell_writer writer = {.output = output, .cook = cook};
    writer.measures = COOK_NEW(cook, cell_measures, tree->leaves.count);
    writer.numbers = COOK_NEW(cook, uint32_t, tree->leaves.count);
    for (size_t leaf = 0; leaf < tree->leaves.count; leaf++) {
        const volume_points corners = points_in(&tree->leaf_vertices, tree->leaves.items[leaf].vertices);
        writer.measures[leaf].origin = cook_mean_point(&corners);
    }
    list_views(&writer);
    draft_sides(&writer);
    number_cells(&writer);
    write_sides(&writer);
    for (size_t leaf = 0; leaf < tree->leaves.count; leaf++) {
        if (writer.numbers[leaf] != CUBBY_NONE) {
            shape_cell(&writer, &writer.measures[leaf], &writer.cells[writer.numbers[leaf]]);
        }
    }
    cook_set_cells3(cook, output->sections, writer.cells, writer.cell_count);
    for (size_t leaf = 0; leaf < tree->leaves.count; leaf++) {
        output->leaf_cells[leaf] = writer.numbers[output->leaf_cells[leaf]];
    }
    COOK_FREE_ALL(cook, writer.views.items, writer.drafts.items, writer.triangles.items, writer.corners.items,
                  writer.measures, writer.numbers);
}
