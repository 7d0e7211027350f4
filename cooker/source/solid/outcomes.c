// What follows from verdicts: counts for reports, the roles of shapes, and gates.
#include "cooker/base/text.h"
#include "cooker/source/solid/verdict.h"

#include <string.h>

static const char *const reason_names[REASON_RULE] = {
    [REASON_NONE] = "no rule applies",
    [REASON_OBJECT_FLAG] = "the object's flag",
    [REASON_TILE_FLAG] = "the tile's flag",
    [REASON_LAYER_FLAG] = "the layer's flag",
    [REASON_LAYER_NAME] = "the layer's name",
    [REASON_GROUP] = "the layer's group",
    [REASON_OBJECT_CLASS] = "the object's class or name",
    [REASON_TILE_SHAPES] = "the tile's collision shapes",
    [REASON_TILE_ONE_WAY] = "the tile's one-way flag",
    [REASON_MARKING] = "a gate, sensor or material property",
    [REASON_SWITCHED_OFF] = "the settings turn the defaults off",
    [REASON_NO_SIZE] = "it has no size",
};

const char *cook_reason_name(const source_judge *judge, uint32_t reason)
{
    if (reason < REASON_RULE) {
        return reason_names[reason];
    }
    const char *item = judge->settings->rules.items[reason - REASON_RULE].place.item;
    return item != NULL ? item : "a rule";
}

void cook_add_tally(cook_context *cook, source_layer *layer, source_tally tally)
{
    for (size_t i = 0; i < layer->tallies.count; i++) {
        source_tally *known = &layer->tallies.items[i];
        if (known->outcome == tally.outcome && known->reason == tally.reason) {
            known->count += tally.count;
            return;
        }
    }
    COOK_PUSH(cook, layer->tallies, tally);
}

void cook_tally(source_judge *judge, uint32_t index, const source_verdict *verdict, uint64_t count)
{
    const char *reason = verdict->reason == REASON_FORMAT ? verdict->cause : cook_reason_name(judge, verdict->reason);
    cook_add_tally(judge->cook, &judge->layers[index],
                   (source_tally){verdict->outcome, verdict->reason >= REASON_RULE, reason, count});
}

void cook_note_ruling(source_judge *judge, const source_subject *subject, const source_verdict *verdict,
                      source_ruling which)
{
    const bool is_by_rule = verdict->reason >= REASON_RULE;
    const bool has_cause = verdict->cause != NULL && (verdict->reason == REASON_FORMAT || which.tile != 0);
    which.outcome = verdict->outcome;
    which.reason = has_cause ? verdict->cause : cook_reason_name(judge, verdict->reason);
    which.line = is_by_rule ? judge->settings->rules.items[verdict->reason - REASON_RULE].place.line : 0;
    which.is_fixed = verdict->reason == REASON_NO_SIZE;
    which.layer = subject->layer;
    which.layer_name = judge->layers[subject->layer].name;
    which.map = judge->markings[subject->layer].map;
    which.name = subject->name;
    which.tileset = subject->tileset;
    which.tile_id = subject->tile_id;
    COOK_PUSH(judge->cook, judge->level->rulings, which);
}

source_shape cook_verdict_shape(source_judge *judge, const source_verdict *verdict, const cubby_place *place)
{
    static const source_shape_role roles[] = {
        [SOURCE_OUTCOME_ONE_WAY] = SOURCE_SHAPE_ONE_WAY,
        [SOURCE_OUTCOME_SENSOR] = SOURCE_SHAPE_SENSOR,
        [SOURCE_OUTCOME_GATE] = SOURCE_SHAPE_GATE,
    };
    source_shape style = {.role = roles[verdict->outcome], .owner = CUBBY_NONE, .side = verdict->side};
    if (verdict->material != NULL) {
        const bool is_solid = style.role != SOURCE_SHAPE_SENSOR && verdict->outcome != SOURCE_OUTCOME_PASSABLE;
        style.material = cook_use_material(judge->cook, judge->level, verdict->material, is_solid, place);
    }
    return style;
}

static void review_shared_gate(const source_judge *judge, const source_gate *shared, const char *needs,
                               const cubby_place *place)
{
    if (strcmp(shared->needs != NULL ? shared->needs : "", needs != NULL ? needs : "") != 0) {
        cook_report(judge->cook, CODE_DUPLICATE_GATE, place,
                    "Give each door a name of its own, with `gate` on the object or in its rule.",
                    "this is part of gate \"%s\", whose first part needs another key, and so decides", shared->name);
    }
}

uint32_t cook_verdict_gate(source_judge *judge, const source_verdict *verdict, source_gate gate)
{
    const uint32_t shared = verdict->shares_gate ? cook_find_gate(judge->level, gate.name) : CUBBY_NONE;
    if (shared != CUBBY_NONE) {
        review_shared_gate(judge, &judge->level->gates.items[shared], verdict->needs, &gate.place);
        return shared;
    }
    gate.needs = verdict->needs;
    gate.open = verdict->open;
    gate.material = cook_verdict_shape(judge, verdict, &gate.place).material;
    return cook_add_gate(judge->cook, judge->level, &gate);
}

void cook_report_unused_rules(const source_judge *judge)
{
    const char *name = judge->map_name;
    for (size_t i = 0; i < judge->settings->rules.count; i++) {
        const settings_rule *rule = &judge->settings->rules.items[i];
        if (!judge->rule_matched[i] && !rule->optional &&
            (rule->map == NULL || cook_matches_pattern(rule->map, name, true))) {
            cook_report(judge->cook, CODE_UNUSED_RULE, &rule->place,
                        "Check its spelling. If it is for other maps, give it a \"map\" pattern or \"optional\": true.",
                        "%s matches nothing in %s", rule->place.item, name);
        }
    }
}
