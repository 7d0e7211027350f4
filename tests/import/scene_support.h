// Questions that the tests of the 3D importers ask of a cooked level.
#ifndef CUBBY_TESTS_IMPORT_SCENE_SUPPORT_H
#define CUBBY_TESTS_IMPORT_SCENE_SUPPORT_H

#include "tests/import/tiled_support.h"

// With a material's name, only that blocks.
static inline cubby_hit3 cast(const cubby_level *level, cubby_vec3 from, cubby_vec3 to, const char *material)
{
    const cubby_filter filter = {.mask = material != NULL ? cubby_material_mask(level, material) : 0};
    return cubby_raycast3(level, &(cubby_ray3){from, to, CUBBY_NONE}, &filter);
}

static inline const char *material_name(const cubby_level *level, uint32_t index)
{
    cubby_material material;
    ck_assert(cubby_get_material(level, index, &material));
    return material.name;
}

static inline bool holds_material(const cubby_level *level, cubby_vec3 point, const char *material)
{
    return (cubby_test_point3(level, point, CUBBY_NONE, NULL).materials & cubby_material_mask(level, material)) != 0;
}

static inline cubby_object object_named(const cubby_level *level, const char *name)
{
    cubby_object object;
    ck_assert_msg(cubby_get_object(level, cubby_find_object(level, name), &object), "no object %s", name);
    return object;
}

#endif
