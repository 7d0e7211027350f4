// cubby_cook_geometry3(): turns vertices and cubs into the source model.
#include "cooker/base/limits.h"
#include "cooker/library/common.h"

static triple face_center(const source_volume *volume, const source_face *face)
{
    triple sum = {0};
    for (uint32_t corner = 0; corner < face->corner_count; corner++) {
        sum = triple_add(sum, volume->vertices.items[volume->corners.items[face->first_corner + corner]]);
    }
    return triple_scale(sum, 1.0 / face->corner_count);
}

static void read_cub(const geometry_reader *reader, const cubby_cook_cub *given, size_t index)
{
    source_volume *volume = &reader->level->volume;
    for (size_t corner = 0; corner < COOK_LENGTH(given->corners); corner++) {
        cook_geometry_require(reader, given->corners[corner] < volume->vertices.count, "cubs", index,
                              "a corner is not in `vertices`");
    }
    const uint32_t added = cook_add_hexahedron(reader->cook, volume, given->corners);
    source_cub *cub = &volume->cubs.items[added];
    cub->name = given->name;
    cub->material = given->fill == 0 ? CUBBY_NONE : cook_geometry_material(reader, given->fill - 1, "cubs", index);
    cub->place = (cubby_place){.cub = added, .has_cub = true};
    for (size_t side = 0; side < COOK_LENGTH(given->sides); side++) {
        source_face *face = &volume->faces.items[cub->first_face + side];
        face->material = cook_geometry_material(reader, given->sides[side].material, "cubs", index);
        face->gate = cook_geometry_gate(reader, &given->sides[side].gate, face->material, face_center(volume, face));
        face->wall = given->sides[side].wall;
        face->sky = given->sides[side].sky;
    }
}

static void cook_geometry3_job(cook_context *cook, void *argument)
{
    const cubby_geometry3 *geometry = *(const cubby_geometry3 **)argument;
    const geometry_reader reader = cook_start_geometry(cook, geometry != NULL ? &geometry->common : NULL, 3);
    cook_geometry_require(&reader, geometry->cubs != NULL && geometry->vertices != NULL, "cubs", GEOMETRY_NO_INDEX,
                          "a level needs `cubs` and `vertices`");
    source_volume *volume = &reader.level->volume;
    cook_geometry_require(&reader, geometry->cub_count > 0 && geometry->cub_count <= COOK_MOST_CUBS, "cubs",
                          GEOMETRY_NO_INDEX, "a level has from 1 to 2^22 cubs");
    cook_geometry_require(&reader, geometry->vertex_count <= COOK_MOST_POINTS, "vertices", GEOMETRY_NO_INDEX,
                          "a level has at most 2^25 vertices");
    const triple up = cook_geometry_point(&reader, geometry->up, "up", GEOMETRY_NO_INDEX);
    volume->up = triple_length(up) > 0 ? up : volume->up;
    for (size_t index = 0; index < geometry->vertex_count; index++) {
        COOK_PUSH(cook, volume->vertices, cook_geometry_point(&reader, geometry->vertices[index], "vertices", index));
    }
    for (size_t index = 0; index < geometry->cub_count; index++) {
        read_cub(&reader, &geometry->cubs[index], index);
    }
    cook_build_level(cook, reader.level, reader.settings);
}

cubby_cook_result cubby_cook_geometry3(const cubby_geometry3 *geometry, const cubby_cook_options *options)
{
    return cook_run(options, cook_geometry3_job, &geometry);
}
