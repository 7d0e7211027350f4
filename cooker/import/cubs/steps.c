// Runs the building steps in order. Each is an object, with one key that says which step it is.
#include "cooker/import/cubs/steps.h"
#include "cooker/import/cubs/select.h"

#include <string.h>

static void remove_cubs(cubs_document *document, cook_json step)
{
    static const char *const keys[] = {"remove", "comment"};
    cook_json_check_keys(step, keys, COOK_LENGTH(keys));
    CUBS_SELECTORS (text, cook_json_member(step, "remove")) {
        const cubs_selection selection = cook_cubs_select(document, text);
        const cook_indices cubs = cook_cubs_whole_cubs(document, text, &selection, "removed");
        for (size_t i = 0; i < cubs.count; i++) {
            COOK_PUSH(document->cook, document->removed, cubs.items[i]);
        }
        cook_free(document->cook, cubs.items);
    }
}

static void run_step(cubs_document *document, cook_json step)
{
    static const char *const names[] = {"box",    "ring",     "cylinder", "extrude", "bridge", "move", "mark",
                                        "remove", "surround", "stairs",   "sphere",  "rock",   "copy"};
    static void (*const runners[])(cubs_document *, cook_json) = {
        cook_cubs_box,    cook_cubs_ring, cook_cubs_cylinder, cook_cubs_extrude,  cook_cubs_bridge,
        cook_cubs_move,   cook_cubs_mark, remove_cubs,        cook_cubs_surround, cook_cubs_stairs,
        cook_cubs_sphere, cook_cubs_rock, cook_cubs_copy};
    const char *closest = NULL;
    size_t other_keys = 0;
    COOK_JSON_MEMBERS (member, cook_json_require(step, COOK_JSON_OBJECT)) {
        for (size_t i = 0; i < COOK_LENGTH(names); i++) {
            if (strcmp(member.key, names[i]) == 0) {
                runners[i](document, step);
                return;
            }
        }
        closest = closest != NULL ? closest : cook_closest_word(member.key, names, COOK_LENGTH(names));
        other_keys += strcmp(member.key, "comment") != 0;
    }
    if (other_keys > 0) {
        cook_cubs_fail(document, CODE_UNKNOWN_KEY, step,
                       closest != NULL ? cook_format(document->cook, "Did you mean \"%s\"?", closest)
                                       : "Start it with box, ring, cylinder, stairs, sphere, rock, extrude, bridge, "
                                         "copy, move, mark, remove or "
                                         "surround.",
                       "the step does not say what it does");
    }
}

void cook_cubs_run_steps(cubs_document *document, cook_json steps)
{
    const size_t count = cook_json_count(steps);
    size_t done = 0;
    COOK_JSON_ITEMS (step, steps) {
        document->step = (uint32_t)done;
        cook_progress(document->cook, "steps", (double)done++ / (double)count);
        run_step(document, step);
    }
}

void cook_cubs_drop_removed(cubs_document *document)
{
    source_volume *volume = document->volume;
    uint32_t *numbers = COOK_NEW(document->cook, uint32_t, volume->cubs.count);
    for (size_t i = 0; i < document->removed.count; i++) {
        numbers[document->removed.items[i]] = CUBBY_NONE;
    }
    uint32_t cub_count = 0;
    uint32_t face_count = 0;
    for (size_t index = 0; index < volume->cubs.count; index++) {
        if (numbers[index] == CUBBY_NONE) {
            continue;
        }
        source_cub cub = volume->cubs.items[index];
        memmove(&volume->faces.items[face_count], &volume->faces.items[cub.first_face],
                cub.face_count * sizeof(source_face));
        cub.first_face = face_count;
        cub.number = (uint32_t)index;
        cub.place.cub = cub_count;
        face_count += cub.face_count;
        numbers[index] = cub_count;
        volume->cubs.items[cub_count++] = cub;
    }
    volume->cubs.count = cub_count;
    volume->faces.count = face_count;
    for (size_t i = 0; i < document->level->objects.count; i++) {
        source_object *object = &document->level->objects.items[i];
        object->cub = object->cub == CUBBY_NONE ? CUBBY_NONE : numbers[object->cub];
    }
    cook_free(document->cook, numbers);
}
