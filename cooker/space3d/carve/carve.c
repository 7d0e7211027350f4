// The order of the carver's passes. A quick draft of the tree finds which air can be reached and which faces it
// touches. The tree that is kept is built from those alone, with more care.
#include "cooker/space3d/carve/carve.h"

#include "cooker/base/release.h"
#include "cooker/space3d/carve/bodies.h"
#include "cooker/space3d/carve/output.h"
#include "cooker/space3d/mesh.h"

// A face's visible pieces become one fragment where they fill this much of their hull. What is hidden only guides cuts.
#define VISIBLE_SHARE 0.75

enum {
    MOST_FILM_ROUNDS = 4, // opening a film may lay another bare
};

static carve_fragments visible_faces(const carve_faces *faces, const carve_pieces *pieces)
{
    COOK_ARRAY(cook_keyed) order = {0};
    for (uint32_t i = 0; i < 2 * pieces->list.count; i++) {
        const uint32_t face = pieces->list.items[i / 2].faces[i % 2];
        if (face != CUBBY_NONE) {
            COOK_PUSH(faces->cook, order, (cook_keyed){face, i / 2});
        }
    }
    cook_sort_keyed(faces->cook, order.items, order.count);
    carve_fragments fragments = {0};
    outline_joiner joiner = {.cook = faces->cook};
    for (size_t next = 0; next < order.count;) {
        const uint32_t face = (uint32_t)order.items[next].key;
        cook_begin_outlines(&joiner, faces->planes.rounded.items[faces->items[face].plane].normal);
        for (; next < order.count && order.items[next].key == face; next++) {
            const carve_piece *piece = &pieces->list.items[order.items[next].value];
            const volume_points points = points_in(&pieces->points, piece->points);
            const double agreement = triple_dot(faces->planes.rounded.items[piece->plane].normal, joiner.normal);
            if (fabs(agreement) > 0.5) {
                cook_add_outline(&joiner, &points, agreement < 0);
            }
        }
        cook_join_outlines(&joiner, VISIBLE_SHARE);
        for (size_t i = 0; i < joiner.polygons.count; i++) {
            const volume_points points = points_in(&joiner.points, joiner.polygons.items[i].points);
            if (cook_polygon_width(&points) > faces->items[face].slack / 4) {
                cook_add_fragment(faces, &fragments, face, faces->items[face].plane, &points);
            }
        }
    }
    cook_free_outlines(&joiner);
    cook_free(faces->cook, order.items);
    return fragments;
}

static void free_pieces(cook_context *cook, carve_pieces *pieces)
{
    cook_free(cook, pieces->list.items);
    cook_free(cook, pieces->points.items);
}

// A sheet of sky has nothing beyond it, from either side.
static void part_at_sky(const carve_faces *faces, carve_pieces *pieces)
{
    for (size_t i = pieces->list.count; i-- > 0;) {
        carve_piece back = pieces->list.items[i];
        if (!piece_is_wall(&back) && face_seals(faces, back.faces[0]) && face_skin(faces, back.faces[0])->sky) {
            back.leaves[1] = CUBBY_NONE;
            pieces->list.items[i].leaves[0] = CUBBY_NONE;
            COOK_PUSH(faces->cook, pieces->list, back);
        }
    }
}

// Mends what the slack has done to a tree, fills the air that nothing reaches, and gives the pieces that are left.
static carve_pieces settle_tree(const carve_request *request, carve_tree *tree)
{
    carve_faces *faces = request->faces;
    carve_pieces pieces = cook_find_pieces(faces, tree);
    for (int round = 0; round < MOST_FILM_ROUNDS && !request->is_draft && cook_open_films(faces, tree, &pieces);
         round++) {
        free_pieces(faces->cook, &pieces);
        pieces = cook_find_pieces(faces, tree);
    }
    cook_close_seams(faces, tree, &pieces);
    part_at_sky(faces, &pieces);
    cook_fill_unreached_air(faces, tree, &pieces);
    return pieces;
}

// Replaces a draft and its pieces.
static void build_again(carve_request request, carve_tree *tree, carve_pieces *pieces)
{
    carve_tree draft = *tree;
    carve_fragments fragments = visible_faces(request.faces, pieces);
    free_pieces(request.faces->cook, pieces);
    request.earlier = &draft;
    request.is_draft = false;
    *tree = cook_build_carve_tree(&request, &fragments);
    cook_free_carve_tree(request.faces->cook, &draft);
    cook_plug_cracks(request.faces, tree);
    *pieces = settle_tree(&request, tree);
}

// Joins the cubs that have an open portal between them, and counts the pairs.
static uint32_t join_linked_cubs(const carve_output *output, uint32_t *sets)
{
    cook_table pairs = {0};
    for (size_t i = 0; i < output->pieces->list.count; i++) {
        const carve_piece *piece = &output->pieces->list.items[i];
        const uint32_t cells[2] = {cell_beside(output, piece, 0), cell_beside(output, piece, 1)};
        if (cells[0] == CUBBY_NONE || cells[1] == CUBBY_NONE || face_is_thin_wall(output->faces, piece->faces[0])) {
            continue;
        }
        const uint64_t here = level_cells3(&output->sections->level)[cells[cells[1] < cells[0]]].cub;
        const uint64_t beyond = level_cells3(&output->sections->level)[cells[cells[1] >= cells[0]]].cub;
        if (here != beyond) {
            cook_join_sets(sets, (uint32_t)here, (uint32_t)beyond);
            cook_table_set(output->cook, &pairs, here << 32 | beyond, 0);
        }
    }
    cook_free(output->cook, pairs.slots);
    return (uint32_t)pairs.count;
}

static void write_cubs(const carve_output *output, const carve_bodies *bodies)
{
    volume_cub *cubs = COOK_NEW(output->cook, volume_cub, bodies->cub_count);
    for (uint32_t cell = 0; cell < level_cells3_count(&output->sections->level); cell++) {
        volume_cub *cub = &cubs[level_cells3(&output->sections->level)[cell].cub];
        cub->cells.first = cub->cells.count++ == 0 ? cell : cub->cells.first;
        cub->volume += output->cell_volumes[cell];
    }
    uint32_t *sets = cook_new_sets(output->cook, bodies->cub_count);
    const cub_list list = {cubs, bodies->cub_count, sets, join_linked_cubs(output, sets), true};
    cook_write_cub_list(output->cook, output->faces->level, &list, output->sections);
    cook_free(output->cook, sets);
    cook_free(output->cook, cubs);
}

static void write_level(carve_output *output, const carve_bodies *bodies, const volume_surface *surface)
{
    cook_context *cook = output->cook;
    for (uint32_t leaf = 0; leaf < output->tree->leaves.count; leaf++) {
        output->leaf_cells[leaf] = cook_find_set(output->leaf_cells, leaf);
    }
    output->vertices =
        cook_start_vertices(output->faces, surface->corners.count > 0 ? &surface->vertices : &(volume_points){0});
    cook_write_carved_cells(output);
    if (level_cells3_count(&output->sections->level) == 0) {
        cook_fail(cook, CODE_NO_CUBS, &(cubby_place){.file = surface->level->path},
                  "Add a volume of air, or put it after the solids that cover it.", "all of the level is solid");
    }
    cook_write_carved_walls(output);
    cook_set_vertices3(cook, output->sections, output->vertices.used.items, output->vertices.used.count);
    write_cubs(output, bodies);
    cook_write_cub_hulls(surface, output->sections);
    cook_free_outlines(&output->joiner);
    COOK_FREE_ALL(cook, output->vertices.known.items, output->vertices.buckets.slots, output->leaf_cells,
                  output->cell_volumes);
}

static bool has_only_plain_cubs(const source_level *level)
{
    bool is_plain = level->carving.bodies.count == 0 && !level->carving.is_under_sky;
    for (size_t i = 0; i < level->volume.cubs.count; i++) {
        is_plain = is_plain && !level->volume.cubs.items[i].solid && !level->volume.cubs.items[i].concave;
    }
    return is_plain;
}

static bool has_overlap(const carve_bodies *bodies, const carve_tree *tree)
{
    bool is_found = false;
    for (size_t i = 0; i < bodies->carving.bodies.count; i++) {
        is_found = is_found || tree->is_overlapped[i];
    }
    return is_found;
}

// Walls alone hide nothing of each other, so their first tree is the one that is kept.
static bool has_volumes(const carve_bodies *bodies)
{
    bool is_found = false;
    for (size_t i = bodies->first_cub; i < bodies->carving.bodies.count; i++) {
        is_found = is_found || body_is_volume(&bodies->carving.bodies.items[i]);
    }
    return is_found;
}

static void finish_carving(const carve_request *request, const carve_bodies *bodies, const volume_surface *surface,
                           carve_tree *tree)
{
    cook_context *cook = surface->cook;
    const carve_faces *faces = request->faces;
    bool *is_whole = cook_find_whole_cubs(bodies, faces, tree->is_overlapped);
    carve_pieces pieces = settle_tree(request, tree);
    if (request->is_draft) {
        build_again(*request, tree, &pieces);
    }
    carve_output output = {.cook = cook,
                           .faces = faces,
                           .tree = tree,
                           .pieces = &pieces,
                           .body_cubs = bodies->cubs,
                           .sections = request->sections,
                           .joiner = {.cook = cook}};
    output.leaf_cells = cook_merge_leaves(faces, tree, &pieces, is_whole);
    write_level(&output, bodies, surface);
    free_pieces(cook, &pieces);
    cook_free(cook, is_whole);
}

bool cook_carve(const volume_surface *surface, cook_sections *sections)
{
    cook_context *cook = surface->cook;
    const bool is_plain = has_only_plain_cubs(surface->level);
    if (is_plain && !cook_cub_boxes_overlap(surface)) {
        return false;
    }
    cub_turn *plan = cook_plan_cubs(surface, sections);
    carve_bodies bodies = cook_gather_bodies(surface, plan, true);
    carve_faces faces = cook_prepare_faces(cook, surface->level, &bodies.carving);
    const carve_request request = {.faces = &faces, .sections = sections, .is_draft = has_volumes(&bodies)};
    carve_fragments fragments = cook_whole_faces(&faces);
    carve_tree tree = cook_build_carve_tree(&request, &fragments);
    const bool is_carved = !is_plain || has_overlap(&bodies, &tree);
    if (is_carved) {
        finish_carving(&request, &bodies, surface, &tree);
    }
    cook_free_carve_tree(cook, &tree);
    cook_free_faces(&faces);
    cook_free_bodies(cook, &bodies);
    cook_free(cook, plan);
    return is_carved;
}
