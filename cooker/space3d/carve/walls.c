// Writes the surfaces of a carved level as its author drew them: face by face, each with its origin.
#include "cooker/space3d/carve/output.h"

typedef struct wall_writer {
    carve_output *output;
    cook_context *cook;
    cook_interner origins;
    cook_interner labels;
    uint32_t *face_labels; // one more than the number of each face's label, or 0 until it is needed
    cook_indices corners;
    COOK_ARRAY(blob_wall3) walls;
    COOK_ARRAY(blob_patch3) patches;
    blob_range *cell_patches;
} wall_writer;

// Faces with equal labels may be joined.
typedef struct face_label {
    uint32_t origin;
    uint32_t wall_material; // where it has rock behind it
    uint32_t thin_material; // where it has air on both sides; CUBBY_NONE if it is no wall there
    uint32_t gate;
} face_label;

static uint32_t origin_of_face(wall_writer *writer, uint32_t face)
{
    const carve_output *output = writer->output;
    blob_origin3 origin = {0, 0, BLOB_NONE, BLOB_NONE, BLOB_NONE, BLOB_NONE};
    if (face != CUBBY_NONE) {
        const source_body *body = face_body(output->faces, face);
        origin.name = cook_add_string(writer->cook, output->sections, body->name);
        origin.texture = cook_add_string(writer->cook, output->sections, face_skin(output->faces, face)->texture);
        origin.object = body->object;
        origin.cub = output->body_cubs[output->faces->carving->polygons.items[face].body];
        origin.brush = body->number;
        origin.face = face_skin(output->faces, face)->face;
    }
    return cook_intern(writer->cook, &writer->origins, &origin, sizeof(origin));
}

static uint32_t label_of_face(wall_writer *writer, uint32_t face)
{
    const carve_faces *faces = writer->output->faces;
    uint32_t *known = &writer->face_labels[face != CUBBY_NONE ? face : faces->carving->polygons.count];
    if (*known == 0) {
        face_label label = {origin_of_face(writer, face), face_material(faces, face), CUBBY_NONE, BLOB_NONE};
        if (face != CUBBY_NONE) {
            const source_body *body = face_body(faces, face);
            label.gate = body->effect == SOURCE_BODY_GATE ? body->owner : face_skin(faces, face)->gate;
            label.thin_material = face_is_thin_wall(faces, face) ? face_material(faces, face)
                                  : label.gate != BLOB_NONE      ? faces->level->gates.items[label.gate].material
                                                                 : CUBBY_NONE;
        }
        *known = 1 + cook_intern(writer->cook, &writer->labels, &label, sizeof(label));
    }
    return *known - 1;
}

// Whether a query in the cell on one side of a portal could be stopped there.
static bool could_stop(const carve_output *output, const carve_piece *piece, uint32_t side)
{
    const uint32_t own = output->tree->leaves.items[piece->leaves[side]].filling.contents;
    const uint32_t other = output->tree->leaves.items[piece->leaves[1 - side]].filling.contents;
    const blob_contents *here = &output->sections->contents.items[own];
    const blob_contents *beyond = &output->sections->contents.items[other];
    return face_is_barrier(output->faces, piece->faces[0]) || (beyond->materials & ~here->materials) != 0 ||
           (own != other && beyond->gate_count > 0 && beyond->gate_count >= here->gate_count);
}

static piece_views list_seen_pieces(wall_writer *writer)
{
    const carve_output *output = writer->output;
    piece_views views = {0};
    for (uint32_t i = 0; i < 2 * output->pieces->list.count; i++) {
        const carve_piece *piece = &output->pieces->list.items[i / 2];
        piece_view view = cook_view_piece(output, i / 2, i % 2);
        if (view.cell == CUBBY_NONE || piece_is_sky(output->faces, piece) ||
            (!piece_is_wall(piece) && (view.beyond == CUBBY_NONE || !could_stop(output, piece, i % 2)))) {
            continue;
        }
        view.label = label_of_face(writer, piece->faces[0]);
        // Only the cub beyond is recorded, so a wall is not cut up by the cells behind it.
        view.beyond = view.beyond == CUBBY_NONE ? CUBBY_NONE : level_cells3(&output->sections->level)[view.beyond].cub;
        COOK_PUSH(writer->cook, views, view);
    }
    cook_sort_views(writer->cook, &views);
    return views;
}

static void add_polygon(wall_writer *writer, const piece_view *view, blob_range corners)
{
    const carve_output *output = writer->output;
    const uint32_t face = output->pieces->list.items[view->piece].faces[0];
    const face_label *label = (const face_label *)(const void *)writer->labels.bytes.items + view->label;
    blob_range *patches = &writer->cell_patches[view->cell];
    patches->first = patches->count++ == 0 ? (uint32_t)writer->patches.count : patches->first;
    COOK_PUSH(writer->cook, writer->patches, (blob_patch3){corners, label->origin});
    const bool is_solid = view->beyond == CUBBY_NONE;
    const blob_wall3 wall = {
        .corners = corners,
        .cub = level_cells3(&output->sections->level)[view->cell].cub,
        .face = face == CUBBY_NONE ? BLOB_NONE : face_skin(output->faces, face)->face,
        .material = is_solid ? label->wall_material : label->thin_material,
        .gate = is_solid ? BLOB_NONE : label->gate,
        .neighbour = view->beyond,
    };
    if (wall.material != CUBBY_NONE) {
        COOK_PUSH(writer->cook, writer->walls, wall);
    }
}

void cook_write_carved_walls(carve_output *output)
{
    cook_context *cook = output->cook;
    const uint32_t cell_count = level_cells3_count(&output->sections->level);
    wall_writer writer = {.output = output, .cook = cook, .cell_patches = COOK_NEW(cook, blob_range, cell_count)};
    writer.face_labels = COOK_NEW(cook, uint32_t, output->faces->carving->polygons.count + 1);
    const piece_views views = list_seen_pieces(&writer);
    for (size_t first = 0; first < views.count;) {
        const piece_view *view = &views.items[first];
        first = cook_join_views(output, &views, first);
        for (size_t i = 0; i < output->joiner.polygons.count; i++) {
            const volume_points polygon = points_in(&output->joiner.points, output->joiner.polygons.items[i].points);
            const blob_range corners =
                cook_round_polygon(&output->vertices, &polygon, output->joiner.normal, &writer.corners);
            if (corners.count > 0) {
                add_polygon(&writer, view, corners);
            }
        }
    }
    cook_set_walls3(cook, output->sections, writer.walls.items, writer.walls.count);
    cook_set_wall_corners3(cook, output->sections, writer.corners.items, writer.corners.count);
    cook_set_origins3(cook, output->sections, (const blob_origin3 *)(const void *)writer.origins.bytes.items,
                      writer.origins.bytes.count / sizeof(blob_origin3));
    cook_set_patches3(cook, output->sections, writer.patches.items, writer.patches.count);
    cook_set_cell_patches3(cook, output->sections, writer.cell_patches, cell_count);
    cook_free(cook, views.items);
    cook_free(cook, writer.face_labels);
}
