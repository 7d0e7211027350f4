// What each cell and object is: by the default rules, then by its markings, then by the rules of the settings.
#include "cooker/import/tiled/mark.h"

static bool name_matches(const char *pattern, const char *name)
{
    return name != NULL && cook_matches_pattern(pattern, name, true);
}

static bool rule_covers_layer(const tiled_marker *marker, const settings_rule *rule, uint32_t index)
{
    const source_layer *layers = marker->source->map.layers.items;
    if (rule->map != NULL && !name_matches(rule->map, cook_path_name(marker->level->path)) &&
        !name_matches(rule->map, cook_path_name(marker->level->part_paths.items[layers[index].part]))) {
        return false;
    }
    while (rule->layer != NULL && index != CUBBY_NONE && !name_matches(rule->layer, layers[index].name)) {
        index = layers[index].parent;
    }
    return index != CUBBY_NONE;
}

static tiled_switch switch_named(source_properties properties, const char *name)
{
    return cook_tiled_truth(cook_tiled_find_property(properties, name));
}

static const char *text_named(cook_context *cook, source_properties properties, const char *name)
{
    return cook_tiled_marking_text(cook, cook_tiled_find_property(properties, name));
}

static tiled_switch first_set(tiled_switch first, tiled_switch second)
{
    return first != TILED_UNSET ? first : second;
}

// `gate` is a name, or else just true.
static const char *gate_name(cook_context *cook, source_properties properties, const char *owner_name)
{
    const source_property *gate = cook_tiled_find_property(properties, "gate");
    if (gate != NULL && gate->type == SOURCE_BOOL && gate->number != 0) {
        return owner_name != NULL && owner_name[0] != 0 ? owner_name : "gate";
    }
    return cook_tiled_marking_text(cook, gate);
}

void cook_tiled_judge_layer(tiled_marker *marker, uint32_t index)
{
    const source_layer *layer = &marker->source->map.layers.items[index];
    tiled_layer_marks marks = layer->parent != CUBBY_NONE ? marker->layers[layer->parent] : (tiled_layer_marks){0};
    const tiled_switch by_flag = cook_tiled_solid_flag(layer->properties);
    const tiled_switch by_name = cook_tiled_collision_name(layer->name);
    marks.solid = first_set(by_flag, first_set(by_name, marks.solid));
    marks.reason = by_name != TILED_UNSET ? REASON_LAYER_NAME : REASON_GROUP;
    marks.reason = by_flag != TILED_UNSET ? REASON_LAYER_FLAG : marks.reason;
    marks.one_way = first_set(cook_tiled_one_way_flag(layer->properties), marks.one_way);
    marks.sensor = first_set(switch_named(layer->properties, "sensor"), marks.sensor);
    const char *material = text_named(marker->cook, layer->properties, "material");
    marks.material = material != NULL ? material : marks.material;
    marks.gate_owner = gate_name(marker->cook, layer->properties, layer->name) != NULL ? layer : marks.gate_owner;
    marks.rules = COOK_NEW(marker->cook, bool, marker->settings->rules.count);
    for (size_t i = 0; i < marker->settings->rules.count; i++) {
        marks.rules[i] = rule_covers_layer(marker, &marker->settings->rules.items[i], index);
    }
    marker->layers[index] = marks;
}

// A tile object's include those of its tile.
static source_properties properties_of(tiled_subject subject)
{
    if (subject.object != NULL) {
        return subject.object->properties;
    }
    const tiled_tile *tile = cook_tiled_find_tile(subject.cell);
    return tile != NULL ? tile->source.properties : (source_properties){0};
}

static tiled_verdict decided(bool is_solid, tiled_reason reason)
{
    return (tiled_verdict){.outcome = is_solid ? SOURCE_OUTCOME_SOLID : SOURCE_OUTCOME_EMPTY, .reason = reason};
}

// The first rule that applies decides.
static tiled_verdict judge_by_defaults(const tiled_marker *marker, tiled_subject subject)
{
    const tiled_layer_marks *layer = &marker->layers[subject.layer];
    const tiled_object *object = subject.object;
    const tiled_tile *tile = cook_tiled_find_tile(subject.cell);
    if (marker->settings->no_defaults || (object != NULL && marker->settings->no_object_collision)) {
        return decided(false, REASON_SWITCHED_OFF);
    }
    const tiled_switch tile_flag = tile != NULL ? cook_tiled_solid_flag(tile->source.properties) : TILED_UNSET;
    if (object != NULL) {
        // A default of the object's class counts as its own, unless its tile has a say.
        const size_t own_count = tile_flag == TILED_UNSET ? object->properties.count : object->own_property_count;
        const tiled_switch own = cook_tiled_solid_flag((source_properties){object->properties.items, own_count, 0});
        if (own != TILED_UNSET) {
            return decided(own == TILED_ON, REASON_OBJECT_FLAG);
        }
    }
    if (tile_flag == TILED_OFF || layer->solid == TILED_OFF) {
        return decided(false, tile_flag == TILED_OFF ? REASON_TILE_FLAG : layer->reason);
    }
    if (tile_flag == TILED_ON || layer->solid == TILED_ON) {
        return decided(true, tile_flag == TILED_ON ? REASON_TILE_FLAG : layer->reason);
    }
    if (object != NULL) {
        const char *name = object->class_name != NULL ? object->class_name : object->name;
        return cook_tiled_collision_name(name) == TILED_ON ? decided(true, REASON_OBJECT_CLASS)
                                                           : decided(false, REASON_NONE);
    }
    if (tile != NULL && tile->shapes.count > 0) {
        return decided(true, REASON_TILE_SHAPES);
    }
    const bool is_one_way = tile != NULL && cook_tiled_one_way_flag(tile->source.properties) == TILED_ON;
    return decided(is_one_way, is_one_way ? REASON_TILE_ONE_WAY : REASON_NONE);
}

static void apply_markings(const tiled_marker *marker, tiled_subject subject, tiled_verdict *verdict)
{
    cook_context *cook = marker->cook;
    const tiled_layer_marks *layer = &marker->layers[subject.layer];
    const tiled_object *object = subject.object;
    source_properties properties = properties_of(subject);
    const char *material = text_named(cook, properties, "material");
    verdict->material = material != NULL ? material : layer->material;

    const bool is_platform =
        object != NULL && object->class_name != NULL && cook_equal_ignoring_case(object->class_name, "platform");
    const tiled_switch one_way =
        first_set(cook_tiled_one_way_flag(properties), is_platform ? TILED_ON : layer->one_way);
    if (verdict->outcome == SOURCE_OUTCOME_SOLID && one_way == TILED_ON) {
        verdict->outcome = SOURCE_OUTCOME_ONE_WAY;
    }
    if (first_set(switch_named(properties, "sensor"), layer->sensor) == TILED_ON) {
        verdict->outcome = SOURCE_OUTCOME_SENSOR;
        verdict->reason = REASON_MARKING;
    }
    verdict->gate = gate_name(cook, properties, object != NULL ? object->name : NULL);
    const char *own_needs = text_named(cook, properties, "needs");
    if (verdict->gate == NULL && layer->gate_owner != NULL) {
        properties = layer->gate_owner->properties;
        verdict->gate = gate_name(cook, properties, layer->gate_owner->name);
        verdict->shares_gate = true;
    }
    verdict->needs = own_needs != NULL ? own_needs : text_named(cook, properties, "needs");
    verdict->open = switch_named(properties, "open") == TILED_ON;
    if (verdict->gate != NULL) {
        verdict->outcome = SOURCE_OUTCOME_GATE;
        verdict->reason = REASON_MARKING;
    }
}

static bool has_property(cook_context *cook, const settings_rule *rule, source_properties properties)
{
    for (size_t i = 0; i < properties.count; i++) {
        if (cook_rule_accepts_property(cook, rule, &properties.items[i])) {
            return true;
        }
    }
    return false;
}

bool cook_tiled_rule_matches(tiled_marker *marker, size_t index, tiled_subject subject)
{
    const settings_rule *rule = &marker->settings->rules.items[index];
    const source_layer *layer = &marker->source->map.layers.items[subject.layer];
    const tiled_object *object = subject.object;
    const tiled_tileset *tileset = subject.cell.tileset;
    if (!marker->layers[subject.layer].rules[index] ||
        (rule->effect == SETTINGS_MASK) != (layer->kind == SOURCE_LAYER_IMAGE) ||
        (rule->name != NULL && !name_matches(rule->name, object != NULL ? object->name : NULL))) {
        return false;
    }
    if ((rule->tileset != NULL || rule->tiles.count > 0 || rule->polygon.count > 0) &&
        (tileset == NULL || !cook_rule_accepts_tile(rule, subject.cell.id) ||
         (rule->tileset != NULL && !name_matches(rule->tileset, tileset->source.name)))) {
        return false;
    }
    const tiled_tile *tile = cook_tiled_find_tile(subject.cell);
    if (rule->class_name != NULL && !name_matches(rule->class_name, object != NULL ? object->class_name : NULL) &&
        !name_matches(rule->class_name, tile != NULL ? tile->source.class_name : NULL) &&
        !name_matches(rule->class_name, layer->class_name)) {
        return false;
    }
    if (rule->property != NULL && !has_property(marker->cook, rule, properties_of(subject)) &&
        !has_property(marker->cook, rule, layer->properties)) {
        return false;
    }
    marker->rule_matched[index] = true;
    return true;
}

static void apply_gate_rule(const tiled_marker *marker, const settings_rule *rule, tiled_subject subject,
                            tiled_verdict *verdict)
{
    const char *own_name = subject.object != NULL ? subject.object->name : NULL;
    const bool picks_tiles =
        rule->tileset != NULL || rule->tiles.count > 0 || rule->class_name != NULL || rule->property != NULL;
    const char *layer_name = marker->source->map.layers.items[subject.layer].name;
    verdict->gate = rule->gate != NULL ? rule->gate : own_name;
    verdict->shares_gate = subject.object != NULL ? rule->gate != NULL || own_name == NULL : !picks_tiles;
    if (verdict->gate == NULL) {
        verdict->gate = layer_name[0] != 0 ? layer_name : "gate";
    }
    verdict->needs = rule->needs != NULL ? rule->needs : verdict->needs;
    verdict->open = verdict->open || rule->open;
}

static void apply_rule(const tiled_marker *marker, size_t index, tiled_subject subject, tiled_verdict *verdict)
{
    static const source_outcome outcomes[] = {
        [SETTINGS_SOLID] = SOURCE_OUTCOME_SOLID,     [SETTINGS_EMPTY] = SOURCE_OUTCOME_EMPTY,
        [SETTINGS_ONE_WAY] = SOURCE_OUTCOME_ONE_WAY, [SETTINGS_SENSOR] = SOURCE_OUTCOME_SENSOR,
        [SETTINGS_GATE] = SOURCE_OUTCOME_GATE,       [SETTINGS_SPAWN] = SOURCE_OUTCOME_EMPTY,
        [SETTINGS_GOAL] = SOURCE_OUTCOME_EMPTY,      [SETTINGS_MASK] = SOURCE_OUTCOME_EMPTY,
    };
    const settings_rule *rule = &marker->settings->rules.items[index];
    const uint32_t reason = REASON_RULE + (uint32_t)index;
    if (rule->effect != SETTINGS_KEEP) {
        verdict->outcome = outcomes[rule->effect];
        verdict->reason = reason;
        verdict->material = verdict->outcome == SOURCE_OUTCOME_EMPTY ? NULL : verdict->material;
        verdict->roles = rule->effect == SETTINGS_SPAWN ? SOURCE_ROLE_SPAWN : 0;
        verdict->roles |= rule->effect == SETTINGS_GOAL ? SOURCE_ROLE_GOAL : 0;
    }
    if (rule->effect == SETTINGS_GATE) {
        apply_gate_rule(marker, rule, subject, verdict);
    }
    if (rule->polygon.count > 0) {
        verdict->polygon = &rule->polygon;
        verdict->reason = reason;
        if (rule->effect == SETTINGS_KEEP && verdict->outcome == SOURCE_OUTCOME_EMPTY) {
            verdict->outcome = SOURCE_OUTCOME_SOLID;
        }
    }
    if (rule->material != NULL) {
        verdict->material = rule->material;
        verdict->reason = verdict->outcome == SOURCE_OUTCOME_EMPTY ? reason : verdict->reason;
    }
}

// A declared material fills even what is not solid, unless it is a solid one and the thing is marked as not solid.
static void apply_material(const tiled_marker *marker, tiled_verdict *verdict)
{
    const uint32_t index =
        verdict->material != NULL ? cook_find_material(marker->source, verdict->material) : CUBBY_NONE;
    const source_material *material = index != CUBBY_NONE ? &marker->source->materials.items[index] : NULL;
    if (material == NULL || !material->declared) {
        return;
    }
    const bool is_marked_empty = verdict->reason != REASON_NONE && verdict->reason < REASON_RULE;
    if (verdict->outcome == SOURCE_OUTCOME_EMPTY && !(material->solid && is_marked_empty)) {
        verdict->outcome = SOURCE_OUTCOME_SOLID;
        verdict->reason = verdict->reason < REASON_RULE ? REASON_MARKING : verdict->reason;
    }
    if (verdict->outcome == SOURCE_OUTCOME_SOLID && !material->solid) {
        verdict->outcome = SOURCE_OUTCOME_PASSABLE;
    }
}

tiled_verdict cook_tiled_judge(tiled_marker *marker, tiled_subject subject)
{
    tiled_verdict verdict = judge_by_defaults(marker, subject);
    apply_markings(marker, subject, &verdict);
    for (size_t i = 0; i < marker->settings->rules.count; i++) {
        if (cook_tiled_rule_matches(marker, i, subject)) {
            apply_rule(marker, i, subject, &verdict);
        }
    }
    apply_material(marker, &verdict);
    return verdict;
}
