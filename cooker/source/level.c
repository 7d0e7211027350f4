// A level's materials and gates, by name.
#include "cooker/source/level.h"

#include "cooker/base/report.h"
#include "cooker/base/text.h"
#include "formats/core.h"

#include <string.h>

source_level *cook_new_source(cook_context *cook, const char *path)
{
    source_level *level = COOK_NEW(cook, source_level, 1);
    level->path = path;
    level->volume.up = (triple){0, 1, 0};
    cook_use_material(cook, level, "wall", true, NULL);
    return level;
}

uint32_t cook_find_material(const source_level *level, const char *name)
{
    for (uint32_t index = 0; index < level->materials.count; index++) {
        if (strcmp(level->materials.items[index].name, name) == 0) {
            return index;
        }
    }
    return CUBBY_NONE;
}

uint32_t cook_use_material(cook_context *cook, source_level *level, const char *name, bool solid,
                           const cubby_place *place)
{
    const uint32_t found = cook_find_material(level, name);
    if (found != CUBBY_NONE) {
        source_material *material = &level->materials.items[found];
        material->solid |= solid && !material->declared;
        return found;
    }
    if (level->materials.count == BLOB_MOST_MATERIALS) {
        cook_fail(cook, CODE_LIMIT_EXCEEDED, place, "Merge some materials, and tell them apart by a property.",
                  "material \"%s\" is past the limit of %d materials in a level", name, BLOB_MOST_MATERIALS);
    }
    const source_material material = {
        .name = cook_copy_text(cook, name, strlen(name)),
        .solid = solid,
        .friction = 0.6,
        .cost = 1,
    };
    COOK_PUSH(cook, level->materials, material);
    return (uint32_t)level->materials.count - 1;
}

uint32_t cook_add_gate(cook_context *cook, source_level *level, const source_gate *gate)
{
    const uint32_t index = cook_intern(cook, &level->gate_names, gate->name, strlen(gate->name));
    if (index == level->gates.count) {
        COOK_PUSH(cook, level->gates, *gate);
    } else {
        cook_report(cook, CODE_DUPLICATE_GATE, &gate->place, "Rename one, unless they should open together.",
                    "another gate is already named \"%s\"", gate->name);
    }
    return index;
}

uint32_t cook_find_gate(const source_level *level, const char *name)
{
    return cook_find_interned(&level->gate_names, name, strlen(name));
}
