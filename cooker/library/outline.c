// cubby_outline_file(): runs an importer, and copies out what an editor needs of the source model.
#include "cubby/outline.h"

#include "cooker/base/release.h"
#include "cooker/import/import.h"
#include "cooker/source/measure.h"
#include "cooker/text/json_writer.h"

typedef struct outline_job {
    cook_context *cook;
    const char *path;
    const source_level *level;
    cubby_outline outline;
} outline_job;

static void *kept_array(const outline_job *job, size_t count, size_t size)
{
    void *items = cook_allocate(job->cook, count, size);
    cook_keep(job->cook, items);
    return items;
}

static const char *kept_text(const outline_job *job, const char *text)
{
    return text != NULL ? cook_keep_text(job->cook, text) : "";
}

static const char *material_name(const outline_job *job, uint32_t material)
{
    return kept_text(job, material != CUBBY_NONE ? job->level->materials.items[material].name : NULL);
}

static cubby_vec3 rounded(triple point)
{
    return (cubby_vec3){(float)point.x, (float)point.y, (float)point.z};
}

static void outline_grids(outline_job *job)
{
    const source_volume *volume = &job->level->volume;
    cubby_outline_grid *grids = kept_array(job, volume->blocks.count, sizeof *grids);
    for (size_t i = 0; i < volume->blocks.count; i++) {
        const source_block *block = &volume->blocks.items[i];
        grids[i] = (cubby_outline_grid){.name = kept_text(job, block->name),
                                        .step = block->step,
                                        .first = block->first_cub,
                                        .size = {block->size[0], block->size[1], block->size[2]},
                                        .length_axis = block->length_axis,
                                        .is_lattice = block->lattice != NULL,
                                        .is_ambiguous = block->is_ambiguous};
    }
    job->outline.grids = grids;
    job->outline.grid_count = volume->blocks.count;
}

static void outline_faces(const outline_job *job, uint32_t index, cubby_outline_face *faces)
{
    const source_volume *volume = &job->level->volume;
    const source_cub *cub = &volume->cubs.items[index];
    const double outward = cook_cub_signed_volume(volume, index) > 0 ? 1 : -1;
    for (uint32_t i = cub->first_face; i < cub->first_face + cub->face_count; i++) {
        const source_face *face = &volume->faces.items[i];
        faces[i] = (cubby_outline_face){
            .material = material_name(job, face->material),
            .gate = kept_text(job, face->gate != CUBBY_NONE ? job->level->gates.items[face->gate].name : NULL),
            .first_corner = face->first_corner,
            .corner_count = face->corner_count,
            .normal = rounded(triple_scale(triple_unit_quick(cook_face_area(volume, i)), outward)),
            .wall = face->wall,
            .sky = face->sky};
    }
}

static void outline_cubs(outline_job *job)
{
    const source_volume *volume = &job->level->volume;
    cubby_outline_cub *cubs = kept_array(job, volume->cubs.count, sizeof *cubs);
    cubby_outline_face *faces = kept_array(job, volume->faces.count, sizeof *faces);
    uint32_t grid = 0;
    for (uint32_t i = 0; i < volume->cubs.count; i++) {
        const source_cub *cub = &volume->cubs.items[i];
        while (grid + 1 < volume->blocks.count && volume->blocks.items[grid + 1].first_cub <= cub->number) {
            grid++;
        }
        cubs[i] = (cubby_outline_cub){.material = material_name(job, cub->material),
                                      .trigger = kept_text(job, cub->trigger),
                                      .grid = grid,
                                      .number = cub->number,
                                      .first_face = cub->first_face,
                                      .face_count = cub->face_count,
                                      .has_sides = cook_is_hexahedron(volume, i),
                                      .solid = cub->solid,
                                      .yields = cub->yields};
        outline_faces(job, i, faces);
    }
    job->outline.cubs = cubs;
    job->outline.cub_count = volume->cubs.count;
    job->outline.faces = faces;
    job->outline.face_count = volume->faces.count;
}

static void outline_points(outline_job *job)
{
    const source_level *level = job->level;
    cubby_vec3 *vertices = kept_array(job, level->volume.vertices.count, sizeof *vertices);
    for (size_t i = 0; i < level->volume.vertices.count; i++) {
        vertices[i] = rounded(level->volume.vertices.items[i]);
    }
    cubby_vec3 *positions = kept_array(job, level->objects.count, sizeof *positions);
    for (size_t i = 0; i < level->objects.count; i++) {
        positions[i] = rounded(level->objects.items[i].position);
    }
    cook_keep(job->cook, level->volume.corners.items);
    job->outline.corners = level->volume.corners.items;
    job->outline.corner_count = level->volume.corners.count;
    job->outline.vertices = vertices;
    job->outline.vertex_count = level->volume.vertices.count;
    job->outline.positions = positions;
    job->outline.position_count = level->objects.count;
}

// An id means something in one map only. The other tests may well suit the project's other maps too.
static void put_tests(const outline_job *job, json_writer *json, const source_ruling *ruling)
{
    if (ruling->tile != 0) {
        cook_put_string(json, "layer", ruling->layer_name);
        cook_put_string(json, "tileset", ruling->tileset);
        cook_put_integer(json, "tile", ruling->tile_id);
    } else if (ruling->object == CUBBY_NONE) {
        cook_put_string(json, "name", ruling->name);
    } else {
        cook_put_string(json, "map", ruling->map);
        cook_put_integer(json, "id", job->level->objects.items[ruling->object].id);
    }
    if (ruling->texture != NULL) {
        cook_put_string(json, "texture", ruling->texture);
    }
}

static const char *change_of(const outline_job *job, const source_ruling *ruling)
{
    if (ruling->is_fixed) {
        return "";
    }
    const bool is_filled = ruling->outcome == SOURCE_OUTCOME_PASSABLE || ruling->outcome == SOURCE_OUTCOME_SENSOR;
    json_writer json = {.cook = job->cook};
    cook_begin_object(&json, NULL);
    put_tests(job, &json, ruling);
    cook_put_string(&json, "make", is_filled || ruling->outcome == SOURCE_OUTCOME_EMPTY ? "solid" : "empty");
    if (is_filled) {
        cook_put_string(&json, "material", "wall");
    }
    if (ruling->object == CUBBY_NONE) {
        cook_put_bool(&json, "optional", true);
    }
    cook_end_object(&json);
    json.text.items[json.text.count - 1] = '\0'; // in place of the end of the line
    cook_keep(job->cook, json.text.items);
    return json.text.items;
}

static void outline_rulings(outline_job *job)
{
    const source_level *level = job->level;
    cubby_ruling *rulings = kept_array(job, level->rulings.count, sizeof *rulings);
    for (size_t i = 0; i < level->rulings.count; i++) {
        const source_ruling *ruling = &level->rulings.items[i];
        rulings[i] = (cubby_ruling){.outcome = cook_outcome_name(ruling->outcome),
                                    .reason = kept_text(job, ruling->reason),
                                    .change = change_of(job, ruling),
                                    .name = kept_text(job, ruling->name),
                                    .texture = kept_text(job, ruling->texture),
                                    .layer = level->dimensions == 2 ? ruling->layer : CUBBY_NONE,
                                    .tile = ruling->tile,
                                    .object = ruling->object,
                                    .brush = ruling->brush,
                                    .line = ruling->line};
    }
    job->outline.rulings = rulings;
    job->outline.ruling_count = level->rulings.count;
}

static void run_outline(cook_context *cook, void *argument)
{
    outline_job *job = argument;
    job->cook = cook;
    job->level = cook_import_path(cook, job->path).level;
    job->outline.up = rounded(job->level->volume.up);
    if (job->level->volume.blocks.count > 0) {
        outline_grids(job);
        outline_cubs(job);
        outline_points(job);
    }
    outline_rulings(job);
}

cubby_outline cubby_outline_file(const char *path, const cubby_cook_options *options)
{
    outline_job job = {.path = path != NULL ? path : ""};
    const cubby_cook_result ended = cook_run(options, run_outline, &job);
    cubby_outline outline = ended.status == CUBBY_COOK_OK ? job.outline : (cubby_outline){0};
    outline.status = ended.status;
    outline.diagnostics = ended.diagnostics;
    outline.diagnostic_count = ended.diagnostic_count;
    outline.owner = ended.owner;
    return outline;
}

void cubby_outline_free(cubby_outline *outline)
{
    COOK_FREE_RESULT(outline);
}
