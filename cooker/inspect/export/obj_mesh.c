// The blockout mesh of a 3D level's walls, with one object for each material.
#include "cooker/inspect/export/export.h"

// An OBJ name ends at white space, and a hash or a backslash would change how the line is read.
static const char *obj_name(cook_context *cook, const char *name)
{
    char *copy = cook_format(cook, "%s", name);
    for (char *letter = copy; *letter != '\0'; letter++) {
        if ((unsigned char)*letter <= ' ' || *letter == '#' || *letter == '\\' || *letter == '\x7f') {
            *letter = '_';
        }
    }
    return copy;
}

// OBJ numbers its vertices from 1 as they are written, and only those that a wall uses are.
typedef struct obj_numbering {
    uint32_t *numbers;
    uint32_t count;
} obj_numbering;

static void append_walls(cook_context *cook, const cubby_level *level, uint32_t material, obj_numbering *numbering,
                         cook_text *text)
{
    const size_t count = cubby_get_wall_mesh(level, (cubby_mask)1 << material, NULL, 0);
    if (count == 0) {
        return;
    }
    uint32_t *indices = COOK_NEW(cook, uint32_t, count);
    cubby_get_wall_mesh(level, (cubby_mask)1 << material, indices, count);
    size_t vertex_count = 0;
    const cubby_vec3 *vertices = cubby_get_vertices3(level, &vertex_count);
    cubby_material description;
    cubby_get_material(level, material, &description);
    const char *name = obj_name(cook, description.name);
    cook_append(cook, text, "o %s\n", name);
    for (size_t i = 0; i < count; i++) {
        if (numbering->numbers[indices[i]] == 0) {
            const cubby_vec3 vertex = vertices[indices[i]];
            numbering->numbers[indices[i]] = ++numbering->count;
            cook_append(cook, text, "v %.9g %.9g %.9g\n", vertex.x, vertex.y, vertex.z);
        }
    }
    cook_append(cook, text, "usemtl %s\n", name);
    for (size_t i = 0; i < count; i += 3) {
        cook_append(cook, text, "f %u %u %u\n", numbering->numbers[indices[i]], numbering->numbers[indices[i + 1]],
                    numbering->numbers[indices[i + 2]]);
    }
    cook_free(cook, indices);
}

cook_text cook_export_obj_mesh(cook_context *cook, const cubby_level *level)
{
    size_t vertex_count = 0;
    cubby_get_vertices3(level, &vertex_count);
    obj_numbering numbering = {COOK_NEW(cook, uint32_t, vertex_count), 0};
    cook_text text = {0};
    cook_append(cook, &text, "# The walls of a Cubby level. Faces look into the air.\n");
    const uint32_t material_count = cubby_get_level_info(level).material_count;
    for (uint32_t material = 0; material < material_count; material++) {
        append_walls(cook, level, material, &numbering, &text);
    }
    return text;
}
