// Turns the cubs of a 3D level into cells.
#include "cooker/base/text.h"
#include "cooker/space3d/cooked.h"

enum {
    MOST_CUB_WARNINGS = 100,
};

triple cook_cub_position(const volume_model *model, uint32_t cub)
{
    const source_volume *source = model->source;
    volume_box box = volume_empty_box();
    for (uint32_t i = 0; i < source->cubs.items[cub].face_count; i++) {
        const source_face *face = &source->faces.items[source->cubs.items[cub].first_face + i];
        for (uint32_t j = 0; j < face->corner_count; j++) {
            box = volume_cover_point(box, source->vertices.items[source->corners.items[face->first_corner + j]]);
        }
    }
    return triple_between(box.minimum, box.maximum, 0.5);
}

void cook_warn_of_cub(volume_model *model, cook_code code, uint32_t cub, const triple *position, const char *remedy,
                      const char *format, ...)
{
    const source_cub *source = &model->source->cubs.items[cub];
    if (model->warning_counts[code]++ >= MOST_CUB_WARNINGS) {
        cook_report(model->cook, code, &(cubby_place){.file = model->level->path}, remedy,
                    "further cubs have the same fault");
        return;
    }
    const triple point = position != NULL ? *position : cook_cub_position(model, cub);
    cubby_place place = source->place;
    place.file = place.file != NULL ? place.file : model->level->path;
    place.has_cub = true;
    place.cub = cub;
    place.position_size = 3;
    place.position[0] = point.x;
    place.position[1] = point.y;
    place.position[2] = point.z;
    va_list arguments;
    va_start(arguments, format);
    const char *fault = cook_format_list(model->cook, format, arguments);
    va_end(arguments);
    if (source->name != NULL && source->name[0] != '\0') {
        cook_report(model->cook, code, &place, remedy, "cub %u (%s) %s", cub, source->name, fault);
    } else {
        cook_report(model->cook, code, &place, remedy, "cub %u %s", cub, fault);
    }
}

static void set_extent(const volume_model *model)
{
    const blob_cell3 *cells = level_cells3(&model->sections->level);
    volume_box box = cooked_cell_box(&cells[0]);
    for (uint32_t i = 1; i < model->cell_count; i++) {
        box = volume_join_boxes(box, cooked_cell_box(&cells[i]));
    }
    cook_set_extent(model->cook, model->sections,
                    (cubby_vec3){(float)box.minimum.x, (float)box.minimum.y, (float)box.minimum.z},
                    (cubby_vec3){(float)box.maximum.x, (float)box.maximum.y, (float)box.maximum.z});
}

void cook_build_space3d(cook_context *cook, const cook_stage *stage)
{
    static void (*const steps[])(volume_model *) = {
        cook_weld_volume,        cook_link_faces,      cook_link_contacts, cook_triangulate_panels,
        cook_split_concave_cubs, cook_write_cells3,    cook_find_overlaps, cook_write_cubs,
        cook_write_locator3,     cook_write_steering3, cook_write_walls3,  cook_write_cub_hulls,
    };
    if (stage->source->dimensions != 3) {
        return;
    }
    if (stage->source->volume.cubs.count == 0) {
        cook_fail(cook, CODE_NO_CUBS, &(cubby_place){.file = stage->source->path}, "Add a cub for the player to be in.",
                  "the level has no cubs");
    }
    volume_model model = {
        .cook = cook, .level = stage->source, .source = &stage->source->volume, .sections = stage->sections};
    const size_t step_count = COOK_LENGTH(steps);
    for (size_t i = 0; i < step_count; i++) {
        cook_progress(cook, "cells", (double)i / (double)step_count);
        steps[i](&model);
    }
    set_extent(&model);
    cook_free(cook, model.welded);
    cook_free(cook, model.vertices.items);
    cook_free(cook, model.corners.items);
    cook_free(cook, model.panels.items);
    cook_free(cook, model.triangles.items);
    cook_free(cook, model.cubs);
}
