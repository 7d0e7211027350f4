// The copy step: cubs again with all their marks, mirrored, turned and moved.
#include "cooker/base/limits.h"
#include "cooker/import/cubs/blocks.h"
#include "cooker/import/cubs/marks.h"
#include "cooker/import/cubs/select.h"
#include "cooker/import/cubs/steps.h"
#include "cooker/source/polyhedron.h"

typedef struct cub_copier {
    cubs_document *document;
    cook_json step;
    cook_indices cubs; // in the order that they were built, so that the copies carve each other as they did
    triple about;
    triple mirror; // square to the mirror, or zero
    triple axis;
    double turn;
    triple by;
    // For the copy in hand.
    uint32_t number; // from 1
    cook_table vertices;
} cub_copier;

// Each copy is turned and moved once more than the last, and every other one is mirrored.
static uint32_t copy_vertex(cub_copier *copier, uint32_t vertex)
{
    uint32_t copy = cook_table_get(&copier->vertices, vertex);
    if (copy == CUBBY_NONE) {
        triple offset = triple_subtract(copier->document->volume->vertices.items[vertex], copier->about);
        offset = triple_step(offset, copier->mirror, -2.0 * (copier->number % 2) * triple_dot(offset, copier->mirror));
        offset = cook_rotate3(offset, copier->axis, fmod(copier->turn * copier->number, 360));
        copy = cook_cubs_add_vertex(copier->document, copier->step,
                                    triple_step(triple_add(copier->about, offset), copier->by, copier->number));
        cook_table_set(copier->document->cook, &copier->vertices, vertex, copy);
    }
    return copy;
}

static void copy_cub(cub_copier *copier, uint32_t original, const char *name)
{
    cook_context *cook = copier->document->cook;
    source_volume *volume = copier->document->volume;
    const source_cub model = volume->cubs.items[original];
    source_cub cub = model;
    cub.first_face = (uint32_t)volume->faces.count;
    cub.face_count = 0;
    COOK_PUSH(cook, volume->cubs, cub);
    cook_label_cub(volume, (uint32_t)volume->cubs.count - 1, name != NULL ? name : model.name,
                   cook_json_place(copier->step));
    for (uint32_t index = model.first_face; index < model.first_face + model.face_count; index++) {
        const source_face face = volume->faces.items[index];
        source_face *copy = cook_begin_face(cook, volume);
        *copy = face;
        copy->first_corner = (uint32_t)volume->corners.count;
        copy->corner_count = 0;
        for (uint32_t corner = 0; corner < face.corner_count; corner++) {
            cook_add_corner(cook, volume, copy_vertex(copier, volume->corners.items[face.first_corner + corner]));
        }
    }
}

// Returns the last selection.
static cubs_selection gather_cubs(cub_copier *copier, cook_json selectors)
{
    cubs_document *document = copier->document;
    COOK_ARRAY(cook_keyed) order = {0};
    cubs_selection selection = {0};
    CUBS_SELECTORS (text, selectors) {
        selection = cook_cubs_select(document, text);
        const cook_indices cubs = cook_cubs_whole_cubs(document, text, &selection, "copied");
        for (size_t i = 0; i < cubs.count; i++) {
            COOK_PUSH(document->cook, order, (cook_keyed){cubs.items[i], 0});
        }
        cook_free(document->cook, cubs.items);
    }
    if (order.count == 0) {
        cook_json_fail(selectors, "Name a cub or an earlier step.", "there is nothing to copy");
    }
    cook_sort_keyed(document->cook, order.items, order.count);
    for (size_t i = 0; i < order.count; i++) {
        if (i == 0 || order.items[i].key != order.items[i - 1].key) {
            COOK_PUSH(document->cook, copier->cubs, (uint32_t)order.items[i].key);
        }
    }
    cook_free(document->cook, order.items);
    return selection;
}

// Checks that there is room for the copies, and returns the middle of the box around the originals.
static triple measure_originals(const cub_copier *copier, uint64_t count)
{
    const source_volume *volume = copier->document->volume;
    cook_box box = cook_empty_box();
    uint64_t corner_count = 0;
    uint64_t face_count = 0;
    for (size_t i = 0; i < copier->cubs.count; i++) {
        const source_cub *cub = &volume->cubs.items[copier->cubs.items[i]];
        face_count += cub->face_count;
        for (uint32_t face = cub->first_face; face < cub->first_face + cub->face_count; face++) {
            for (uint32_t corner = 0; corner < volume->faces.items[face].corner_count; corner++, corner_count++) {
                cook_grow_box(&box, cook_face_corner(volume, face, corner));
            }
        }
    }
    cook_cubs_check_room(copier->document, copier->step, count * copier->cubs.count);
    if (volume->corners.count + count * corner_count > COOK_MOST_POINTS) {
        cook_cubs_fail(copier->document, CODE_LIMIT_EXCEEDED, copier->step, "Make fewer copies, or split the level.",
                       "with the copies, the level's faces have more than %d corners", COOK_MOST_POINTS);
    }
    if (copier->document->level->carving.is_on && count * face_count > COOK_MOST_CARVED_POLYGONS) {
        cook_cubs_fail(copier->document, CODE_LIMIT_EXCEEDED, copier->step, "Make fewer copies, or split the level.",
                       "the copies have more than %d faces to carve", COOK_MOST_CARVED_POLYGONS);
    }
    return cook_box_middle(&box);
}

// One copy of part of a grid is a grid, with the axes of the original.
static void copy_grid(cub_copier *copier, const cubs_selection *selection, cubs_block *block)
{
    uint32_t end[3];
    for (size_t axis = 0; axis < 3; axis++) {
        block->size[axis] = selection->end[axis] - selection->first[axis];
        end[axis] = selection->end[axis] + 1;
    }
    block->length_axis = selection->block.length_axis;
    block->is_loop = selection->block.is_loop && block->size[2] == selection->block.size[2];
    block->is_stepped = selection->block.is_stepped;
    if (selection->block.lattice == NULL) {
        return;
    }
    cook_indices lattice = {0};
    uint32_t at[3] = {selection->first[0], selection->first[1], selection->first[2]};
    do {
        const uint32_t vertex = copy_vertex(copier, *cook_cubs_lattice_point(&selection->block, at));
        COOK_PUSH(copier->document->cook, lattice, vertex);
    } while (cook_cubs_advance(at, selection->first, end));
    block->lattice = lattice.items;
}

static void make_copies(cub_copier *copier, uint32_t count, const char *name)
{
    cubs_document *document = copier->document;
    cook_table removed = {0};
    for (size_t i = 0; i < document->removed.count; i++) {
        cook_table_set(document->cook, &removed, document->removed.items[i], 0);
    }
    for (uint32_t number = 1; number <= count; number++) {
        cook_progress(document->cook, "steps", (double)(number - 1) / count);
        cook_free(document->cook, copier->vertices.slots);
        copier->vertices = (cook_table){0};
        copier->number = number;
        for (size_t i = 0; i < copier->cubs.count; i++) {
            if (cook_table_get(&removed, copier->cubs.items[i]) != CUBBY_NONE) {
                COOK_PUSH(document->cook, document->removed, (uint32_t)document->volume->cubs.count);
            }
            copy_cub(copier, copier->cubs.items[i], name);
        }
    }
    cook_free(document->cook, removed.slots);
}

void cook_cubs_copy(cubs_document *document, cook_json step)
{
    static const char *const keys[] = {"copy", "name", "count", "by", "turn", "axis", "mirror", "about", CUBS_CUB_KEYS};
    cook_json_check_keys(step, keys, COOK_LENGTH(keys));
    const cook_json selectors = cook_json_member(step, "copy");
    cub_copier copier = {.document = document, .step = step};
    const cubs_selection selection = gather_cubs(&copier, selectors);
    const uint32_t count = (uint32_t)cook_json_integer_or(cook_json_member(step, "count"), 1, COOK_MOST_CUBS, 1);
    copier.about = cook_cubs_point_or(cook_json_member(step, "about"), measure_originals(&copier, count));
    const cook_json mirror = cook_json_member(step, "mirror");
    copier.mirror = cook_json_exists(mirror) ? cook_cubs_direction_or(mirror, (triple){0}) : (triple){0};
    copier.axis = cook_cubs_direction_or(cook_json_member(step, "axis"), document->volume->up);
    copier.turn = cook_json_number_within_or(cook_json_member(step, "turn"), -360, 360, 0);
    copier.by = cook_cubs_point_or(cook_json_member(step, "by"), (triple){0});
    if (triple_largest(copier.mirror) == 0 && copier.turn == 0 && triple_largest(copier.by) == 0) {
        cook_cubs_fail(document, CODE_BAD_STEP, step, "Give it \"by\", \"turn\" or \"mirror\".",
                       "the copy would lie on its original");
    }
    cubs_block block = {.name = cook_cubs_name_or(cook_json_member(step, "name"), NULL),
                        .first_cub = (uint32_t)document->volume->cubs.count,
                        .size = {1, 1, count * (uint32_t)copier.cubs.count},
                        .length_axis = 2};
    make_copies(&copier, count, block.name);
    cook_cubs_mark_cubs(document, step, block.first_cub, block.size[2]);
    if (count == 1 && cook_json_kind_of(selectors) != COOK_JSON_ARRAY) {
        copy_grid(&copier, &selection, &block);
    }
    cook_cubs_name_block(document, block);
    cook_free(document->cook, copier.vertices.slots);
    cook_free(document->cook, copier.cubs.items);
}
