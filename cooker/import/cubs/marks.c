// What a file says of sides and cubs, besides their shape.
#include "cooker/import/cubs/marks.h"
#include "cooker/import/cubs/select.h"
#include "cooker/import/cubs/steps.h"
#include "cooker/source/gates.h"
#include "cooker/source/json_properties.h"

// In place of a name, `false` takes away what an earlier step gave.
static bool clears(cook_json name)
{
    return cook_json_kind_of(name) == COOK_JSON_BOOL && !cook_json_bool(name);
}

static const char *read_name(cook_json name, const char *earlier)
{
    return clears(name) ? NULL : cook_cubs_name_or(name, earlier);
}

static uint32_t read_material(const cubs_document *document, cook_json name, bool solid)
{
    if (!cook_json_exists(name)) {
        return CUBBY_NONE;
    }
    const cubby_place place = cook_json_place(name);
    return cook_use_material(document->cook, document->level, cook_cubs_name_or(name, NULL), solid, &place);
}

void cook_cubs_mark_face(cubs_document *document, cook_json marks, uint32_t face)
{
    source_face *record = &document->volume->faces.items[face];
    const source_gate gate = {
        .name = read_name(cook_json_member(marks, "gate"), NULL),
        .needs = cook_cubs_name_or(cook_json_member(marks, "needs"), NULL),
        .material = read_material(document, cook_json_member(marks, "material"), true),
        .object = CUBBY_NONE,
        .open = cook_json_bool_or(cook_json_member(marks, "open"), false),
        .place = cook_json_place(marks),
    };
    if (gate.name != NULL) {
        record->gate = cook_use_gate(document->cook, document->level, &gate);
    } else if (gate.needs != NULL || gate.open) {
        cook_json_fail(marks, "Add \"gate\": \"NAME\".", "\"needs\" and \"open\" belong to a gate, and none is named");
    }
    if (clears(cook_json_member(marks, "gate"))) {
        record->gate = CUBBY_NONE;
        document->has_cleared_gate = true;
    }
    record->material = gate.material != CUBBY_NONE ? gate.material : record->material;
    record->wall = cook_json_bool_or(cook_json_member(marks, "wall"), record->wall && gate.name == NULL);
    record->sky = cook_json_bool_or(cook_json_member(marks, "sky"), record->sky);
    if (record->wall + record->sky + (record->gate != CUBBY_NONE) > 1) {
        cook_json_fail(marks, "Keep one of \"wall\", \"sky\" and \"gate\".",
                       "a side can be only one of a wall, the sky and a gate");
    }
}

void cook_cubs_drop_cleared_gates(cubs_document *document)
{
    if (!document->has_cleared_gate) {
        return;
    }
    source_level *level = document->level;
    const source_gate *gates = level->gates.items;
    level->gates.items = NULL;
    level->gates.count = level->gates.capacity = 0;
    level->gate_names = (cook_interner){0};
    for (size_t i = 0; i < document->volume->faces.count; i++) {
        source_face *face = &document->volume->faces.items[i];
        face->gate = face->gate != CUBBY_NONE ? cook_use_gate(document->cook, level, &gates[face->gate]) : CUBBY_NONE;
    }
}

void cook_cubs_need_carving(cubs_document *document, cook_json step)
{
    if (document->volume->explicit_links) {
        cook_json_fail(step, "Leave out \"links\", so that sides which touch are linked.",
                       "a level with explicit links cannot be carved");
    }
    document->level->carving.is_on = true;
}

static void mark_carving(cubs_document *document, cook_json marks, source_cub *cub)
{
    const cook_json carve = cook_json_member(marks, "carve");
    cub->yields = !cook_json_bool_or(carve, !cub->yields);
    cub->solid = cook_json_bool_or(cook_json_member(marks, "solid"), cub->solid);
    if (cub->solid && (cub->material != CUBBY_NONE || cub->trigger != NULL)) {
        cook_json_fail(marks, "Say what a solid is made of with \"walls\".",
                       "a solid has no air for a \"material\" to fill, or for a \"trigger\" to be in");
    }
    if (cub->solid || cook_json_bool_or(carve, false)) {
        cook_cubs_need_carving(document, marks);
    }
}

void cook_cubs_mark_cubs(cubs_document *document, cook_json marks, uint32_t first, uint32_t count)
{
    const cook_json material = cook_json_member(marks, "material");
    const uint32_t fill = clears(material) ? CUBBY_NONE : read_material(document, material, false);
    const uint32_t walls = read_material(document, cook_json_member(marks, "walls"), true);
    const cook_json json = cook_json_member(marks, "properties");
    const source_properties properties = cook_json_properties(document->cook, json);
    for (uint32_t index = first; index < first + count; index++) {
        source_cub *cub = &document->volume->cubs.items[index];
        cub->material = cook_json_exists(material) ? fill : cub->material;
        cub->trigger = read_name(cook_json_member(marks, "trigger"), cub->trigger);
        cub->properties = cook_json_exists(json) ? properties : cub->properties;
        for (uint32_t face = 0; walls != CUBBY_NONE && face < cub->face_count; face++) {
            document->volume->faces.items[cub->first_face + face].material = walls;
        }
        mark_carving(document, marks, cub);
    }
}

static void mark_selection(cubs_document *document, cook_json step, cook_json text)
{
    static const char *const side_keys[] = {"mark", CUBS_SIDE_KEYS};
    static const char *const cub_keys[] = {"mark", "name", CUBS_CUB_KEYS};
    const cubs_selection selection = cook_cubs_select(document, text);
    const bool is_sides = selection.sign_count == 1 || selection.all_sides || selection.face != CUBBY_NONE;
    const bool wants_sides = cook_json_exists(cook_json_member(step, "wall")) ||
                             cook_json_exists(cook_json_member(step, "gate")) ||
                             cook_json_exists(cook_json_member(step, "sky"));
    if (selection.sign_count > 1 || selection.corner != CUBBY_NONE || (wants_sides && !is_sides)) {
        cook_cubs_fail(document, CODE_BAD_STEP, text, "End it with one side, as in \"hall:+x\", or with :* for all.",
                       "\"%s\" is not a side", cook_json_string(text));
    }
    cook_json_check_keys(step, is_sides ? side_keys : cub_keys,
                         is_sides ? COOK_LENGTH(side_keys) : COOK_LENGTH(cub_keys));
    const cook_indices chosen =
        is_sides ? cook_cubs_selected_faces(document, &selection) : cook_cubs_selected_cubs(document, &selection);
    for (size_t i = 0; i < chosen.count; i++) {
        if (is_sides) {
            cook_cubs_mark_face(document, step, chosen.items[i]);
        } else {
            source_cub *cub = &document->volume->cubs.items[chosen.items[i]];
            cub->name = cook_cubs_name_or(cook_json_member(step, "name"), cub->name);
            cook_cubs_mark_cubs(document, step, chosen.items[i], 1);
        }
    }
    cook_free(document->cook, chosen.items);
}

void cook_cubs_mark(cubs_document *document, cook_json step)
{
    CUBS_SELECTORS (text, cook_json_member(step, "mark")) {
        mark_selection(document, step, text);
    }
}
