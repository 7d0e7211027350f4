// Makes bodies of cubs and of the sky.
#include "cooker/space3d/carve/bodies.h"

#include "cooker/base/limits.h"

#define SKY_MARGIN 0.1    // of the level's size
#define DEEPEST_DENT 0.03 // of a cub's diagonal, as for cubs that are not carved

enum {
    MOST_WHOLE_POLYGONS = 8192, // since looking for dents takes quadratic time
};

static void add_sky_box(const volume_surface *surface, source_carving *carving)
{
    const source_carving *own = &surface->level->carving;
    volume_box box = volume_empty_box();
    for (size_t i = 0; i < surface->corners.count; i++) {
        box = volume_cover_point(box, surface->vertices.items[surface->corners.items[i]]);
    }
    for (size_t i = 0; i < own->points.count; i++) {
        box = volume_cover_point(box, own->points.items[i]);
    }
    if (box.minimum.x > box.maximum.x) {
        cook_fail(surface->cook, CODE_NO_CUBS, &(cubby_place){.file = surface->level->path},
                  "Add some geometry, or export the level with it.", "the level has no brushes and no triangles");
    }
    for (size_t i = 0; i < own->occupants.count; i++) {
        box = volume_cover_point(box, surface->level->objects.items[own->occupants.items[i]].position);
    }
    box = volume_widen_box(
        box, larger_double(SKY_MARGIN * triple_largest(triple_subtract(box.maximum, box.minimum)), own->least_margin));
    source_brush_face sides[6];
    for (int i = 0; i < 6; i++) {
        const double far_side = axis_part(i % 2 == 0 ? box.minimum : box.maximum, i / 2);
        const double within = larger_double(-COOK_MOST_COORDINATE, smaller_double(far_side, COOK_MOST_COORDINATE));
        sides[i] = (source_brush_face){axis_vector(i / 2, i % 2 == 0 ? -1 : 1), axis_vector(i / 2, (float)within),
                                       cook_plain_skin()};
        sides[i].skin.sky = true;
    }
    const source_body sky = cook_plain_body(SOURCE_BODY_AIR, &(cubby_place){.file = surface->level->path});
    if (cook_add_brush(surface->cook, carving, &sky, sides, 6) == CUBBY_NONE) {
        cook_fail(surface->cook, CODE_NO_CUBS, &sky.place, "Export the level at a larger scale.",
                  "the level is too small to have any space about it");
    }
}

typedef struct cub_reader {
    const volume_surface *surface;
    source_carving *carving;
    triple *positions; // of each welded vertex, for the cub in hand
    volume_points points;
    cook_indices triangles;
    uint32_t material; // of the faces that have none
} cub_reader;

static void add_panel(cub_reader *reader, uint32_t index)
{
    const volume_surface *surface = reader->surface;
    const volume_panel *panel = &surface->panels.items[index];
    const source_face *face = volume_face(surface, panel);
    const uint32_t material = face->material != CUBBY_NONE ? face->material : reader->material;
    const source_skin skin = {
        .texture = face->texture != NULL || material == CUBBY_NONE ? face->texture
                                                                   : surface->level->materials.items[material].name,
        .material = material,
        .gate = face->gate,
        .face = panel->face - surface->source->cubs.items[panel->cub].first_face,
        .wall = face->wall,
        .sky = face->sky,
    };
    reader->points.count = 0;
    for (uint32_t i = panel->corners.first; i < panel->corners.first + panel->corners.count; i++) {
        COOK_PUSH(surface->cook, reader->points, reader->positions[surface->corners.items[i]]);
    }
    const volume_plane plane = {triple_unit(cook_polygon_cross(&reader->points)), 0};
    const cook_vec2 heights = cook_height_range(plane, &reader->points);
    if (heights.y - heights.x <= volume_rounding(cook_bound_points(&reader->points)) / 4) {
        cook_add_body_polygon(surface->cook, reader->carving, reader->points.items, reader->points.count, &skin);
        return;
    }
    // Twins take the triangles of the first, so that they cannot disagree.
    reader->triangles.count = 0;
    cook_cut_panel(surface, panel->twin < index ? &surface->panels.items[panel->twin] : panel, &reader->triangles);
    for (size_t i = 0; i < reader->triangles.count; i += 3) {
        const uint32_t *corners = &reader->triangles.items[i];
        const triple *vertices = reader->positions;
        cook_add_body_polygon(surface->cook, reader->carving,
                              (triple[]){vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]}, 3, &skin);
    }
}

// Welding a corner to another cub's would warp flat faces, so a cub keeps its own, but for those of the faces that it
// shares whole. Faces that nearly touch are joined by sharing a plane instead.
static void place_corners(cub_reader *reader, const source_cub *cub)
{
    const volume_surface *surface = reader->surface;
    for (uint32_t face = cub->first_face; face < cub->first_face + cub->face_count; face++) {
        const source_face *record = &surface->source->faces.items[face];
        for (uint32_t i = record->first_corner; i < record->first_corner + record->corner_count; i++) {
            const uint32_t vertex = surface->source->corners.items[i];
            reader->positions[surface->welded[vertex]] = triple_rounded(surface->source->vertices.items[vertex]);
        }
    }
    for (uint32_t face = cub->first_face; face < cub->first_face + cub->face_count; face++) {
        const volume_panel *panel = &surface->panels.items[face];
        for (uint32_t i = 0; i < panel->corners.count && panel->twin != CUBBY_NONE; i++) {
            reader->positions[surface->corners.items[panel->corners.first + i]] = volume_corner(surface, panel, i);
        }
    }
}

static void add_cubs(const volume_surface *surface, const cub_turn *plan, source_carving *carving)
{
    cub_reader reader = {.surface = surface, .carving = carving};
    reader.positions = COOK_NEW(surface->cook, triple, surface->vertices.count);
    for (size_t i = 0; i < surface->source->cubs.count; i++) {
        const source_cub *cub = &surface->source->cubs.items[plan[i].cub];
        source_body body = cook_plain_body(plan[i].is_solid ? SOURCE_BODY_ROCK : SOURCE_BODY_AIR, &cub->place);
        body.material = plan[i].is_solid ? CUBBY_NONE : cub->material;
        reader.material = plan[i].is_solid ? cub->material : CUBBY_NONE;
        body.name = cub->name;
        cook_begin_body(surface->cook, carving, &body);
        place_corners(&reader, cub);
        for (uint32_t face = 0; face < cub->face_count; face++) {
            add_panel(&reader, cub->first_face + face);
        }
    }
    cook_free(surface->cook, reader.positions);
    cook_free(surface->cook, reader.points.items);
    cook_free(surface->cook, reader.triangles.items);
}

static void add_own_bodies(cook_context *cook, const source_carving *own, source_carving *carving)
{
    const uint32_t first_body = (uint32_t)carving->bodies.count;
    const uint32_t first_polygon = (uint32_t)carving->polygons.count;
    const uint32_t first_point = (uint32_t)carving->points.count;
    for (size_t i = 0; i < own->bodies.count; i++) {
        COOK_PUSH(cook, carving->bodies, own->bodies.items[i]);
        carving->bodies.items[first_body + i].first_polygon += first_polygon;
    }
    for (size_t i = 0; i < own->polygons.count; i++) {
        COOK_PUSH(cook, carving->polygons, own->polygons.items[i]);
        carving->polygons.items[first_polygon + i].first_point += first_point;
        carving->polygons.items[first_polygon + i].body += first_body;
    }
    for (size_t i = 0; i < own->points.count; i++) {
        COOK_PUSH(cook, carving->points, own->points.items[i]);
    }
}

carve_bodies cook_gather_bodies(const volume_surface *surface, const cub_turn *plan, bool is_whole_level)
{
    const source_carving *own = is_whole_level ? &surface->level->carving : &(source_carving){0};
    carve_bodies bodies = {.carving = {.is_under_sky = own->is_under_sky, .occupants = own->occupants}};
    bodies.carving.weld = larger_double(surface->level->carving.weld, surface->weld);
    if (own->is_under_sky) {
        add_sky_box(surface, &bodies.carving);
    }
    bodies.first_cub = (uint32_t)bodies.carving.bodies.count;
    add_cubs(surface, plan, &bodies.carving);
    add_own_bodies(surface->cook, own, &bodies.carving);
    bodies.cubs = COOK_NEW(surface->cook, uint32_t, bodies.carving.bodies.count);
    bodies.cub_count = (uint32_t)surface->source->cubs.count;
    for (uint32_t i = 0; i < bodies.carving.bodies.count; i++) {
        const bool is_air = bodies.carving.bodies.items[i].effect == SOURCE_BODY_AIR;
        bodies.cubs[i] = i - bodies.first_cub < surface->source->cubs.count ? plan[i - bodies.first_cub].cub
                         : is_air                                           ? bodies.cub_count++
                                                                            : CUBBY_NONE;
    }
    return bodies;
}

void cook_free_bodies(cook_context *cook, carve_bodies *bodies)
{
    cook_free(cook, bodies->carving.bodies.items);
    cook_free(cook, bodies->carving.polygons.items);
    cook_free(cook, bodies->carving.points.items);
    cook_free(cook, bodies->cubs);
}

static bool is_nearly_convex(const carve_faces *faces, const source_body *body)
{
    const volume_points first = face_points(faces, body->first_polygon);
    const volume_points last = face_points(faces, body->first_polygon + body->polygon_count - 1);
    const volume_points points = {first.items, (size_t)(last.items - first.items) + last.count, 0};
    const triple middle = cook_mean_point(&points);
    for (uint32_t face = body->first_polygon; face < body->first_polygon + body->polygon_count; face++) {
        if (faces->items[face].plane == CUBBY_NONE) {
            continue;
        }
        const bool faces_out = volume_height(faces->planes.rounded.items[faces->items[face].plane], middle) < 0;
        const volume_plane inward = faces->planes.rounded.items[faces->items[face].plane ^ faces_out];
        const double deepest = DEEPEST_DENT * triple_distance(body->minimum, body->maximum);
        if (-cook_height_range(inward, &points).x > smaller_double(deepest, volume_height(inward, middle) / 2)) {
            return false;
        }
    }
    return true;
}

typedef struct intrusion_search {
    const carve_faces *faces;
    bool is_found;
} intrusion_search;

static bool look_for_intruder(void *user, uint32_t face)
{
    intrusion_search *search = user;
    search->is_found = !body_replaces(face_body(search->faces, face));
    return !search->is_found;
}

bool *cook_find_whole_cubs(const carve_bodies *bodies, const carve_faces *faces, const bool *is_overlapped)
{
    bool *is_whole = COOK_NEW(faces->cook, bool, bodies->carving.bodies.count);
    for (size_t i = bodies->first_cub; i < bodies->first_cub + faces->level->volume.cubs.count; i++) {
        const source_body *body = &bodies->carving.bodies.items[i];
        intrusion_search search = {faces, false};
        if (faces->level->carving.bodies.count > 0) {
            cook_search_box_tree(&faces->boxes, &(volume_box){body->minimum, body->maximum}, look_for_intruder,
                                 &search);
        }
        is_whole[i] = body->effect == SOURCE_BODY_AIR && body->polygon_count > 0 &&
                      body->polygon_count <= MOST_WHOLE_POLYGONS && !is_overlapped[i] && !search.is_found &&
                      is_nearly_convex(faces, body);
    }
    return is_whole;
}

static bool count_box(void *user, uint32_t cub)
{
    (void)cub;
    return ++*(uint32_t *)user < 2;
}

bool cook_cub_boxes_overlap(const volume_surface *surface)
{
    const size_t count = surface->source->cubs.count;
    volume_box *boxes = COOK_NEW(surface->cook, volume_box, count);
    for (size_t cub = 0; cub < count; cub++) {
        boxes[cub] = volume_widen_box(cook_cub_box(surface, (uint32_t)cub), -surface->weld / 2);
    }
    volume_tree tree = cook_build_box_tree(surface->cook, boxes, count);
    uint32_t met = 0;
    for (size_t cub = 0; cub < count && met < 2; cub++) {
        met = 0;
        cook_search_box_tree(&tree, &boxes[cub], count_box, &met);
    }
    cook_free_box_tree(surface->cook, &tree);
    cook_free(surface->cook, boxes);
    return met >= 2;
}
