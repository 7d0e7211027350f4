// An index of objects by name.
#include "cooker/source/object_names.h"

#include "cooker/base/report.h"

#include <string.h>

cook_object_names cook_index_object_names(cook_context *cook, const source_level *level)
{
    cook_object_names index = {0};
    for (uint32_t object = 0; object < level->objects.count; object++) {
        const char *name = level->objects.items[object].name;
        if (name == NULL) {
            continue;
        }
        const uint32_t number = cook_intern(cook, &index.names, name, strlen(name));
        if (number == index.objects.count) {
            COOK_PUSH(cook, index.objects, object);
        } else {
            index.objects.items[number] = CUBBY_NONE;
        }
    }
    return index;
}

uint32_t cook_find_named_object(cook_context *cook, const cook_object_names *index, const char *name,
                                const cubby_place *place)
{
    const uint32_t number = cook_find_interned(&index->names, name, strlen(name));
    if (number == CUBBY_NONE) {
        cook_fail(cook, CODE_UNKNOWN_NAME, place, "Give the name of another object in this file.",
                  "no object is named \"%s\"", name);
    }
    if (index->objects.items[number] == CUBBY_NONE) {
        cook_fail(cook, CODE_AMBIGUOUS_NAME, place, "Give the one that is meant a name of its own.",
                  "several objects are named \"%s\"", name);
    }
    return index->objects.items[number];
}
