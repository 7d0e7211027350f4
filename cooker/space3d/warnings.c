// Reports a fault of a cub, with its name and place.
#include "cooker/base/text.h"
#include "cooker/space3d/surface.h"

enum {
    MOST_CUB_WARNINGS = 100,
};

volume_box cook_cub_box(const volume_surface *surface, uint32_t cub)
{
    const source_volume *source = surface->source;
    volume_box box = volume_empty_box();
    for (uint32_t i = 0; i < source->cubs.items[cub].face_count; i++) {
        const source_face *face = &source->faces.items[source->cubs.items[cub].first_face + i];
        for (uint32_t j = 0; j < face->corner_count; j++) {
            box = volume_cover_point(box, source->vertices.items[source->corners.items[face->first_corner + j]]);
        }
    }
    return box;
}

triple cook_cub_position(const volume_surface *surface, uint32_t cub)
{
    const volume_box box = cook_cub_box(surface, cub);
    return triple_between(box.minimum, box.maximum, 0.5);
}

void cook_warn_of_cub(const volume_surface *surface, cook_code code, uint32_t cub, const triple *position,
                      const char *remedy, const char *format, ...)
{
    const source_cub *source = &surface->source->cubs.items[cub];
    if (surface->warning_counts[code]++ >= MOST_CUB_WARNINGS) {
        cook_report(surface->cook, code, &(cubby_place){.file = surface->level->path}, remedy,
                    "further cubs have the same fault");
        return;
    }
    const triple point = position != NULL ? *position : cook_cub_position(surface, cub);
    cubby_place place = source->place;
    place.file = place.file != NULL ? place.file : surface->level->path;
    place.has_cub = true;
    place.cub = cub;
    place.position_size = 3;
    place.position[0] = point.x;
    place.position[1] = point.y;
    place.position[2] = point.z;
    va_list arguments;
    va_start(arguments, format);
    const char *fault = cook_format_list(surface->cook, format, arguments);
    va_end(arguments);
    if (source->name != NULL && source->name[0] != '\0') {
        cook_report(surface->cook, code, &place, remedy, "cub %u (%s) %s", cub, source->name, fault);
    } else {
        cook_report(surface->cook, code, &place, remedy, "cub %u %s", cub, fault);
    }
}
