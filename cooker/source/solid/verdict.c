// What each cell and object is: by the default rules, then by its markings, then by the rules of the settings.
#include "cooker/source/solid/verdict.h"

#include "cooker/base/files.h"
#include "cooker/base/text.h"

static bool name_matches(const char *pattern, const char *name)
{
    return name != NULL && cook_matches_pattern(pattern, name, true);
}

static bool rule_covers_layer(const source_judge *judge, const settings_rule *rule, uint32_t index,
                              const char *map_path)
{
    const source_layer *layers = judge->layers;
    if (rule->map != NULL && !name_matches(rule->map, cook_path_name(judge->level->path)) &&
        !name_matches(rule->map, cook_path_name(map_path))) {
        return false;
    }
    while (rule->layer != NULL && index != CUBBY_NONE && !name_matches(rule->layer, layers[index].name)) {
        index = layers[index].parent;
    }
    return index != CUBBY_NONE;
}

static source_switch switch_named(source_properties properties, const char *name)
{
    return cook_property_truth(cook_find_property(properties, name));
}

static const char *text_named(cook_context *cook, source_properties properties, const char *name)
{
    return cook_marking_text(cook, cook_find_property(properties, name));
}

static source_switch first_set(source_switch first, source_switch second)
{
    return first != SOURCE_UNSET ? first : second;
}

source_switch cook_one_way_marking(source_properties properties)
{
    return first_set(cook_one_way_flag(properties),
                     cook_is_side(cook_side_marking(properties)) ? SOURCE_ON : SOURCE_UNSET);
}

void cook_apply_own_side(source_verdict *verdict, source_properties properties)
{
    const cook_vec2 side = cook_side_marking(properties);
    if (cook_is_side(side)) {
        verdict->side = side;
        verdict->side_turns = true;
    }
}

// `gate` is a name, or else just true.
static const char *gate_name(cook_context *cook, source_properties properties, const char *owner_name)
{
    const source_property *gate = cook_find_property(properties, "gate");
    if (gate != NULL && gate->type == SOURCE_BOOL && gate->number != 0) {
        return owner_name != NULL && owner_name[0] != 0 ? owner_name : "gate";
    }
    return cook_marking_text(cook, gate);
}

source_judge cook_new_judge(cook_context *cook, source_level *level, const cook_settings *settings,
                            source_layer *layers, size_t layer_count)
{
    source_judge judge = {.cook = cook, .level = level, .settings = settings, .layers = layers};
    judge.map_name = cook_path_name(level->path);
    judge.markings = COOK_NEW(cook, source_layer_markings, layer_count);
    judge.rule_matched = COOK_NEW(cook, bool, settings->rules.count);
    return judge;
}

void cook_judge_layer(source_judge *judge, uint32_t index, const char *map_path)
{
    const source_layer *layer = &judge->layers[index];
    source_layer_markings markings =
        layer->parent != CUBBY_NONE ? judge->markings[layer->parent] : (source_layer_markings){0};
    const source_switch by_flag = cook_solid_flag(layer->properties);
    const source_switch by_name = cook_collision_name(layer->name);
    markings.solid = first_set(by_flag, first_set(by_name, markings.solid));
    markings.reason = by_name != SOURCE_UNSET ? REASON_LAYER_NAME : REASON_GROUP;
    markings.reason = by_flag != SOURCE_UNSET ? REASON_LAYER_FLAG : markings.reason;
    markings.one_way = first_set(cook_one_way_marking(layer->properties), markings.one_way);
    const cook_vec2 side = cook_side_marking(layer->properties);
    markings.side = cook_is_side(side) ? side : markings.side;
    markings.sensor = first_set(switch_named(layer->properties, "sensor"), markings.sensor);
    const char *material = text_named(judge->cook, layer->properties, "material");
    markings.material = material != NULL ? material : markings.material;
    markings.gate_owner = gate_name(judge->cook, layer->properties, layer->name) != NULL ? layer : markings.gate_owner;
    markings.map = cook_path_name(map_path);
    markings.rules = COOK_NEW(judge->cook, bool, judge->settings->rules.count);
    for (size_t i = 0; i < judge->settings->rules.count; i++) {
        markings.rules[i] = rule_covers_layer(judge, &judge->settings->rules.items[i], index, map_path);
    }
    judge->markings[index] = markings;
}

static source_verdict decided(bool is_solid, source_reason reason)
{
    return (source_verdict){.outcome = is_solid ? SOURCE_OUTCOME_SOLID : SOURCE_OUTCOME_EMPTY, .reason = reason};
}

// The first rule that applies decides.
static source_verdict judge_by_defaults(const source_judge *judge, const source_subject *subject)
{
    const source_layer_markings *layer = &judge->markings[subject->layer];
    const source_tile *tile = subject->tile;
    if (judge->settings->no_defaults || (subject->is_object && judge->settings->no_object_collision)) {
        return decided(false, REASON_SWITCHED_OFF);
    }
    const source_switch tile_flag = tile != NULL ? cook_solid_flag(tile->properties) : SOURCE_UNSET;
    if (subject->is_object) {
        // A default of the object's class counts as its own, unless its tile has a say.
        const size_t own_count = tile_flag == SOURCE_UNSET ? subject->properties.count : subject->own_property_count;
        const source_switch own = cook_solid_flag((source_properties){subject->properties.items, own_count, 0});
        if (own != SOURCE_UNSET) {
            return decided(own == SOURCE_ON, REASON_OBJECT_FLAG);
        }
    }
    if (tile_flag == SOURCE_OFF || layer->solid == SOURCE_OFF) {
        return decided(false, tile_flag == SOURCE_OFF ? REASON_TILE_FLAG : layer->reason);
    }
    if (tile_flag == SOURCE_ON || layer->solid == SOURCE_ON) {
        return decided(true, tile_flag == SOURCE_ON ? REASON_TILE_FLAG : layer->reason);
    }
    if (subject->is_object) {
        const char *name = subject->class_name != NULL ? subject->class_name : subject->name;
        return cook_collision_name(name) == SOURCE_ON ? decided(true, REASON_OBJECT_CLASS)
                                                      : decided(false, REASON_NONE);
    }
    if (subject->has_shapes) {
        return decided(true, REASON_TILE_SHAPES);
    }
    const bool is_one_way = tile != NULL && cook_one_way_marking(tile->properties) == SOURCE_ON;
    return decided(is_one_way, is_one_way ? REASON_TILE_ONE_WAY : REASON_NONE);
}

static void apply_markings(const source_judge *judge, const source_subject *subject, source_verdict *verdict)
{
    cook_context *cook = judge->cook;
    const source_layer_markings *layer = &judge->markings[subject->layer];
    source_properties properties = subject->properties;
    const char *material = text_named(cook, properties, "material");
    verdict->material = material != NULL ? material : layer->material;

    const bool is_platform = subject->class_name != NULL && cook_equal_ignoring_case(subject->class_name, "platform");
    const source_switch one_way = first_set(cook_one_way_marking(properties), is_platform ? SOURCE_ON : layer->one_way);
    if (verdict->outcome == SOURCE_OUTCOME_SOLID && one_way == SOURCE_ON) {
        verdict->outcome = SOURCE_OUTCOME_ONE_WAY;
    }
    verdict->side = layer->side;
    cook_apply_own_side(verdict, properties);
    if (first_set(switch_named(properties, "sensor"), layer->sensor) == SOURCE_ON) {
        verdict->outcome = SOURCE_OUTCOME_SENSOR;
        verdict->reason = REASON_MARKING;
    }
    verdict->gate = gate_name(cook, properties, subject->name);
    const char *own_needs = text_named(cook, properties, "needs");
    if (verdict->gate == NULL && layer->gate_owner != NULL) {
        properties = layer->gate_owner->properties;
        verdict->gate = gate_name(cook, properties, layer->gate_owner->name);
        verdict->shares_gate = true;
    }
    verdict->needs = own_needs != NULL ? own_needs : text_named(cook, properties, "needs");
    verdict->open = switch_named(properties, "open") == SOURCE_ON;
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

// A pattern without a slash is also tried on the name without its folders.
static bool has_texture(const char *pattern, const source_subject *subject)
{
    for (size_t i = 0; i < subject->texture_count; i++) {
        if (name_matches(pattern, subject->textures[i]) ||
            name_matches(pattern, cook_path_name(subject->textures[i]))) {
            return true;
        }
    }
    return false;
}

bool cook_rule_matches(source_judge *judge, size_t index, const source_subject *subject)
{
    const settings_rule *rule = &judge->settings->rules.items[index];
    const source_layer *layer = &judge->layers[subject->layer];
    if (!judge->markings[subject->layer].rules[index] ||
        (rule->effect == SETTINGS_MASK) != (layer->kind == SOURCE_LAYER_IMAGE) ||
        !cook_ranges_hold(&rule->ids, subject->is_object ? subject->id : CUBBY_NONE) ||
        (rule->name != NULL && !name_matches(rule->name, subject->name))) {
        return false;
    }
    if ((rule->tileset != NULL || rule->tiles.count > 0 || rule->polygon.count > 0) &&
        (subject->tileset == NULL || !cook_rule_accepts_tile(rule, subject->tile_id) ||
         (rule->tileset != NULL && !name_matches(rule->tileset, subject->tileset)))) {
        return false;
    }
    const source_tile *tile = subject->tile;
    if (rule->class_name != NULL && !name_matches(rule->class_name, subject->class_name) &&
        !name_matches(rule->class_name, tile != NULL ? tile->class_name : NULL) &&
        !name_matches(rule->class_name, layer->class_name)) {
        return false;
    }
    if (rule->property != NULL && !has_property(judge->cook, rule, subject->properties) &&
        !has_property(judge->cook, rule, layer->properties)) {
        return false;
    }
    if (rule->texture != NULL && !has_texture(rule->texture, subject)) {
        return false;
    }
    judge->rule_matched[index] = true;
    return true;
}

static void apply_gate_rule(const source_judge *judge, const settings_rule *rule, const source_subject *subject,
                            source_verdict *verdict)
{
    const char *own_name = subject->name;
    const bool picks_tiles =
        rule->tileset != NULL || rule->tiles.count > 0 || rule->class_name != NULL || rule->property != NULL;
    const char *layer_name = judge->layers[subject->layer].name;
    verdict->gate = rule->gate != NULL ? rule->gate : own_name;
    verdict->shares_gate = subject->is_object ? rule->gate != NULL || own_name == NULL : !picks_tiles;
    if (verdict->gate == NULL) {
        verdict->gate = layer_name[0] != 0 ? layer_name : "gate";
    }
    verdict->needs = rule->needs != NULL ? rule->needs : verdict->needs;
    verdict->open = verdict->open || rule->open;
}

static void apply_rule(const source_judge *judge, size_t index, const source_subject *subject, source_verdict *verdict)
{
    static const source_outcome outcomes[] = {
        [SETTINGS_SOLID] = SOURCE_OUTCOME_SOLID,     [SETTINGS_EMPTY] = SOURCE_OUTCOME_EMPTY,
        [SETTINGS_ONE_WAY] = SOURCE_OUTCOME_ONE_WAY, [SETTINGS_SENSOR] = SOURCE_OUTCOME_SENSOR,
        [SETTINGS_GATE] = SOURCE_OUTCOME_GATE,       [SETTINGS_SPAWN] = SOURCE_OUTCOME_EMPTY,
        [SETTINGS_GOAL] = SOURCE_OUTCOME_EMPTY,      [SETTINGS_MASK] = SOURCE_OUTCOME_EMPTY,
    };
    const settings_rule *rule = &judge->settings->rules.items[index];
    const uint32_t reason = REASON_RULE + (uint32_t)index;
    if (rule->effect != SETTINGS_KEEP) {
        verdict->outcome = outcomes[rule->effect];
        verdict->reason = reason;
        verdict->material = verdict->outcome == SOURCE_OUTCOME_EMPTY ? NULL : verdict->material;
        verdict->roles = rule->effect == SETTINGS_SPAWN ? SOURCE_ROLE_SPAWN : 0;
        verdict->roles |= rule->effect == SETTINGS_GOAL ? SOURCE_ROLE_GOAL : 0;
    }
    if (cook_is_side(rule->side)) {
        verdict->side = rule->side;
        verdict->side_turns = false;
    }
    if (rule->effect == SETTINGS_GATE) {
        apply_gate_rule(judge, rule, subject, verdict);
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
static void apply_material(const source_judge *judge, source_verdict *verdict)
{
    const uint32_t index = verdict->material != NULL ? cook_find_material(judge->level, verdict->material) : CUBBY_NONE;
    const source_material *material = index != CUBBY_NONE ? &judge->level->materials.items[index] : NULL;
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

source_verdict cook_refine_verdict(source_judge *judge, const source_subject *subject, source_verdict verdict)
{
    apply_markings(judge, subject, &verdict);
    for (size_t i = 0; i < judge->settings->rules.count; i++) {
        if (cook_rule_matches(judge, i, subject)) {
            apply_rule(judge, i, subject, &verdict);
        }
    }
    apply_material(judge, &verdict);
    return verdict;
}

source_verdict cook_judge(source_judge *judge, const source_subject *subject)
{
    return cook_refine_verdict(judge, subject, judge_by_defaults(judge, subject));
}
