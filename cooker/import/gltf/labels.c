// What the names and extras of nodes and materials say, and what the rules make of them.
#include "cooker/base/text.h"
#include "cooker/import/gltf/level.h"
#include "cooker/source/json_properties.h"

#include <string.h>

static size_t stem_length(const char *name)
{
    const size_t length = strlen(name);
    return length > 4 && name[length - 4] == '.' && strspn(name + length - 3, "0123456789") == 3 ? length - 4 : length;
}

// Blender exports no extras unless it is asked to, so a name may carry them: "card,class=key,key=red".
gltf_label cook_gltf_read_label(cook_context *cook, cook_json owner)
{
    const cook_json extras = cook_json_member(owner, "extras");
    const char *text = cook_json_string_or(cook_json_member(owner, "name"), "");
    gltf_label label = {.name = text, .stem = cook_copy_text(cook, text, stem_length(text))};
    if (cook_json_kind_of(extras) == COOK_JSON_OBJECT) {
        label.properties = cook_json_properties_without_nulls(cook, extras);
    }
    if (cook_matches_pattern("*,*=*", text, false)) {
        for (const char *option = strchr(label.stem, ','); option != NULL; option = strchr(option, ',')) {
            option += 1 + strspn(option + 1, " ");
            const size_t length = strcspn(option, "=,");
            const char *value = option + length + 1;
            source_property property = {.name = cook_copy_text(cook, option, length), .type = SOURCE_BOOL, .number = 1};
            if (option[length] == '=') {
                property =
                    (source_property){.name = property.name, .text = cook_copy_text(cook, value, strcspn(value, ","))};
            }
            COOK_PUSH(cook, label.properties, property);
        }
        const char *copy_number = text + strlen(label.stem);
        label.stem = cook_copy_text(cook, text, strcspn(text, ","));
        label.name = cook_format(cook, "%s%s", label.stem, copy_number);
    }
    label.name = label.name[0] != '\0' ? label.name : NULL;
    return label;
}

gltf_label *cook_gltf_read_labels(cook_context *cook, const gltf_list *list)
{
    gltf_label *labels = COOK_NEW(cook, gltf_label, list->count);
    for (size_t i = 0; i < list->count; i++) {
        labels[i] = cook_gltf_read_label(cook, list->items[i]);
    }
    return labels;
}

// A material of the scene is one of the level only if the settings declare it, since a scene may have hundreds.
static const char *declared_material(const gltf_import *import, const gltf_label *label)
{
    const char *name = cook_matches_pattern("wall_?*", label->stem, true) ? label->stem + strlen("wall_") : label->stem;
    name = cook_find_material(import->level, label->stem) != CUBBY_NONE ? label->stem : name;
    const uint32_t index = cook_find_material(import->level, name);
    return index != CUBBY_NONE && import->level->materials.items[index].declared ? name : NULL;
}

source_verdict cook_gltf_judge_part(gltf_import *import, source_subject subject, uint32_t material)
{
    cook_context *cook = import->cook;
    const gltf_label *label = material != CUBBY_NONE ? &import->materials[material] : &(gltf_label){.stem = ""};
    const char *names[2] = {label->stem, label->name};
    subject.textures = names;
    subject.texture_count = label->name != NULL ? 2 : 0;
    source_properties all = {0};
    for (size_t i = 0; i < subject.properties.count + label->properties.count; i++) {
        const size_t own = subject.properties.count;
        COOK_PUSH(cook, all, i < own ? subject.properties.items[i] : label->properties.items[i - own]);
    }
    if (declared_material(import, label) != NULL) {
        COOK_PUSH(cook, all, (source_property){.name = "material", .text = declared_material(import, label)});
    }
    subject.properties = all;
    source_verdict verdict = {
        .outcome = SOURCE_OUTCOME_SOLID, .reason = REASON_FORMAT, .cause = "the default for meshes"};
    const source_switch flag = cook_solid_flag(all);
    const source_layer_markings *layer = &import->judge.markings[subject.layer];
    if (import->judge.settings->no_defaults) {
        verdict = (source_verdict){.reason = REASON_SWITCHED_OFF};
    } else if (flag == SOURCE_OFF || (flag == SOURCE_UNSET && layer->solid == SOURCE_OFF)) {
        verdict = (source_verdict){.reason = flag == SOURCE_OFF ? REASON_OBJECT_FLAG : layer->reason};
    }
    verdict = cook_refine_verdict(&import->judge, &subject, verdict);
    cook_note_ruling(&import->judge, &subject, &verdict,
                     (source_ruling){.object = CUBBY_NONE, .brush = CUBBY_NONE, .texture = label->name});
    cook_free(cook, all.items);
    return verdict;
}
