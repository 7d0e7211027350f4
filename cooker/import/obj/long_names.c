// Joins the names that an export has cut up so that they pass through Blender whole.
#include "cooker/import/obj/obj.h"

#include <string.h>

#define DIGITS "0123456789"

// The length of the "~N~M~" that starts the name of a continuation, or 0 for any other name.
static size_t tag_length(const char *name)
{
    size_t length = 0;
    for (int number = 0; number < 2; number++) {
        const size_t digits = name[length] == '~' ? strspn(name + length + 1, DIGITS) : 0;
        if (digits == 0) {
            return 0;
        }
        length += 1 + digits;
    }
    return name[length] == '~' ? length + 1 : 0;
}

typedef struct name_joiner {
    cook_context *cook;
    cook_interner tags;
    cook_names rests; // by tag; NULL once a name has taken it, so that names stay no longer than the file
} name_joiner;

static const char *join_name(name_joiner *joiner, const char *name)
{
    const char *stem = cook_copy_text(joiner->cook, name, cook_obj_stem_length(name));
    const char *mark = strrchr(stem, '~');
    if (mark == NULL) {
        return name;
    }
    cook_text whole = {0};
    cook_append_bytes(joiner->cook, &whole, stem, (size_t)(mark - stem));
    for (uint32_t part = 1;; part++) {
        const char *tag = cook_format(joiner->cook, "%s~%u~", mark, part);
        const uint32_t found = cook_find_interned(&joiner->tags, tag, strlen(tag));
        if (found == CUBBY_NONE || joiner->rests.items[found] == NULL) {
            return part > 1 ? whole.items : name;
        }
        cook_append(joiner->cook, &whole, "%s", joiner->rests.items[found]);
        joiner->rests.items[found] = NULL;
    }
}

void cook_obj_join_long_names(cook_context *cook, obj_model *model)
{
    name_joiner joiner = {.cook = cook};
    size_t kept = 0;
    for (size_t i = 0; i < model->objects.count; i++) {
        const char *name = model->objects.items[i].name;
        const size_t length = tag_length(name);
        if (length == 0) {
            model->objects.items[kept++] = model->objects.items[i];
        } else if (cook_intern(cook, &joiner.tags, name, length) == joiner.rests.count) {
            COOK_PUSH(cook, joiner.rests, name + length);
        }
    }
    model->objects.count = kept;
    for (size_t i = 0; i < model->objects.count && joiner.rests.count > 0; i++) {
        model->objects.items[i].name = join_name(&joiner, model->objects.items[i].name);
    }
    for (size_t i = 0; i < model->materials.count && joiner.rests.count > 0; i++) {
        model->materials.items[i].name = join_name(&joiner, model->materials.items[i].name);
    }
}
