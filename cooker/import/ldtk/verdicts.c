// What each IntGrid value and tile of a layer is: by its names, by a guess, and then by the rules of the settings.
#include "cooker/base/text.h"
#include "cooker/import/ldtk/level.h"
#include "cooker/text/escape.h"
#include "formats/core.h"

#include <string.h>

typedef struct default_meaning {
    ldtk_meaning meaning;
    const char *name; // that a material is named after
    const char *cause;
} default_meaning;

static const char *const guess = "a guess, since no name in the project says what is solid";

static const source_tile *find_tile(const source_tileset *tileset, uint32_t id)
{
    size_t low = 0;
    size_t high = tileset->tiles.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        *(tileset->tiles.items[middle].id < id ? &low : &high) = middle + (tileset->tiles.items[middle].id < id);
    }
    return low < tileset->tiles.count && tileset->tiles.items[low].id == id ? &tileset->tiles.items[low] : NULL;
}

static default_meaning value_meaning(const source_tileset *values, const source_tile *value)
{
    static const char *const causes[] = {"its name", "its group's name", "its layer's name"};
    const source_property *group = cook_find_property(value->properties, "__group");
    const char *const names[] = {value->class_name, group != NULL ? group->text : NULL, values->name};
    for (size_t i = 0; i < COOK_LENGTH(names); i++) {
        const ldtk_meaning meaning = cook_ldtk_meaning(names[i]);
        if (meaning != LDTK_UNDECIDED) {
            return (default_meaning){
                meaning, value->class_name != NULL || meaning == LDTK_SOLID ? value->class_name : names[i], causes[i]};
        }
    }
    return (default_meaning){LDTK_UNDECIDED, value->class_name, "no name says what it is"};
}

// Of a tile's tags, a solid one wins.
static default_meaning tag_meaning(const source_tile *tile)
{
    default_meaning found = {0};
    for (size_t i = 0; i < tile->properties.count && found.meaning != LDTK_SOLID; i++) {
        const source_property *tag = &tile->properties.items[i];
        const ldtk_meaning meaning = tag->type == SOURCE_BOOL ? cook_ldtk_meaning(tag->name) : LDTK_UNDECIDED;
        if (meaning == LDTK_SOLID || (meaning != LDTK_UNDECIDED && found.meaning <= LDTK_EMPTY)) {
            found = (default_meaning){meaning, tag->name, "its enum tag"};
        }
    }
    return found;
}

bool cook_ldtk_defines_a_solid(const ldtk_level *level)
{
    const source_tileset *tilesets = level->source->map.tilesets.items;
    bool has_solid = false;
    for (size_t index = 0; index < level->project.tilesets.list.count; index++) {
        for (size_t i = 0; i < tilesets[index].tiles.count; i++) {
            has_solid |= tag_meaning(&tilesets[index].tiles.items[i]).meaning == LDTK_SOLID;
        }
    }
    for (uint32_t layer = 0; layer < level->project.layers.list.count; layer++) {
        const uint32_t index = cook_ldtk_value_tileset(level, layer);
        if (index == CUBBY_NONE || cook_ldtk_is_backdrop(level->project.layers.list.items[layer])) {
            continue;
        }
        for (size_t i = 0; i < tilesets[index].tiles.count; i++) {
            has_solid |= value_meaning(&tilesets[index], &tilesets[index].tiles.items[i]).meaning == LDTK_SOLID;
        }
    }
    return has_solid;
}

// The name itself if the settings declare it, and otherwise in lower case. NULL stands for `wall`.
static const char *name_material(const ldtk_level *level, default_meaning found)
{
    if (found.name == NULL || cook_find_material(level->source, found.name) != CUBBY_NONE) {
        return found.name;
    }
    char *name = cook_format(level->cook, "%s", found.meaning == LDTK_LADDER ? "ladder" : found.name);
    for (char *at = name; *at != '\0'; at++) {
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    }
    const bool is_plain = strcmp(name, "walls") == 0 || cook_collision_name(name) == SOURCE_ON ||
                          level->source->materials.count == BLOB_MOST_MATERIALS;
    const bool blocks = found.meaning == LDTK_SOLID || found.meaning == LDTK_ONE_WAY;
    return blocks && is_plain && cook_find_material(level->source, name) == CUBBY_NONE ? NULL : name;
}

const char *cook_ldtk_keep_cause(ldtk_level *level, const char *text)
{
    const uint32_t number = cook_intern(level->cook, &level->causes, text, strlen(text));
    if (number == level->cause_texts.count) {
        COOK_PUSH(level->cook, level->cause_texts, text);
    }
    return level->cause_texts.items[number];
}

static default_meaning find_meaning(const ldtk_level *level, uint32_t index, const source_tileset *tileset,
                                    const source_tile *tile)
{
    const bool is_value = level->source->map.layers.items[index].holds_values;
    default_meaning found = is_value ? value_meaning(tileset, tile) : tag_meaning(tile);
    if (level->layers.items[index].is_backdrop) {
        return (default_meaning){LDTK_EMPTY, NULL, "its layer's name or parallax"};
    }
    if (is_value && level->guesses && found.meaning == LDTK_UNDECIDED &&
        cook_ldtk_suggests_ground(tile->class_name, tile->id)) {
        found.meaning = LDTK_SOLID;
        found.cause = guess;
    }
    return found;
}

static const char *describe_value(cook_context *cook, const source_tile *value)
{
    return value->class_name != NULL ? cook_format(cook, "value %u, \"%s\"", value->id, value->class_name)
                                     : cook_format(cook, "value %u", value->id);
}

static void report_guess(const ldtk_level *level, uint32_t index, const source_tile *value)
{
    cook_context *cook = level->cook;
    const char *layer = level->source->map.layers.items[index].name;
    cook_text remedy = {0};
    cook_append(cook, &remedy,
                "Name it \"wall\", or say \"solid\" or \"empty\" in the \"rules\" of cubby.json: {\"layer\": ");
    cook_append_json_string(cook, &remedy, layer);
    cook_append(cook, &remedy, ", \"tile\": %u, \"make\": \"solid\"}", value->id);
    cook_report(cook, CODE_GUESSED_SOLID, &level->layers.items[index].place, remedy.items,
                "%s of layer \"%s\" is taken to be solid, though no name says so", describe_value(cook, value), layer);
}

source_verdict cook_ldtk_judge_tile(ldtk_level *level, uint32_t index, uint32_t number)
{
    static const source_outcome outcomes[] = {
        [LDTK_ONE_WAY] = SOURCE_OUTCOME_ONE_WAY, [LDTK_LADDER] = SOURCE_OUTCOME_PASSABLE,
        [LDTK_HAZARD] = SOURCE_OUTCOME_PASSABLE, [LDTK_WATER] = SOURCE_OUTCOME_PASSABLE,
        [LDTK_SOLID] = SOURCE_OUTCOME_SOLID,
    };
    const bool is_value = level->source->map.layers.items[index].holds_values;
    const source_tileset *tileset = &level->source->map.tilesets.items[level->layers.items[index].tileset];
    const source_tile plain = {.id = number - tileset->first_tile};
    const source_tile *tile = find_tile(tileset, plain.id) != NULL ? find_tile(tileset, plain.id) : &plain;
    source_subject subject = {.layer = index, .tileset = tileset->name, .tile_id = tile->id, .tile = tile};
    const default_meaning found = find_meaning(level, index, tileset, tile);
    for (size_t i = 0; i < tile->properties.count; i++) {
        COOK_PUSH(level->cook, subject.properties, tile->properties.items[i]);
    }
    COOK_PUSH(level->cook, subject.properties, cook_ldtk_string_property("material", name_material(level, found)));
    source_verdict verdict = {.outcome = outcomes[found.meaning],
                              .reason = found.meaning != LDTK_UNDECIDED ? REASON_FORMAT : REASON_NONE};
    if (level->judge.settings->no_defaults) {
        verdict = (source_verdict){.reason = REASON_SWITCHED_OFF};
    }
    verdict = cook_refine_verdict(&level->judge, &subject, verdict);
    cook_free(level->cook, subject.properties.items);
    if (verdict.reason == REASON_FORMAT && found.cause == guess) {
        report_guess(level, index, tile);
    }
    const bool is_default = verdict.reason == REASON_FORMAT || (is_value && verdict.reason == REASON_NONE);
    verdict.cause = is_default ? found.cause : cook_reason_name(&level->judge, verdict.reason);
    if (is_value) {
        verdict.cause = cook_ldtk_keep_cause(
            level, cook_format(level->cook, "%s (%s)", verdict.cause, describe_value(level->cook, tile)));
    }
    cook_note_ruling(&level->judge, &subject, &verdict,
                     (source_ruling){.tile = number, .object = CUBBY_NONE, .brush = CUBBY_NONE});
    return verdict;
}

void cook_ldtk_try_rules(ldtk_level *level, uint32_t index)
{
    const source_layer *layer = &level->source->map.layers.items[index];
    for (size_t rule = 0; rule < level->judge.settings->rules.count; rule++) {
        for (size_t i = 0; layer->kind == SOURCE_LAYER_OBJECTS && i < level->project.entities.list.count; i++) {
            const char *name = cook_ldtk_text(level->project.entities.list.items[i], "identifier");
            cook_rule_matches(&level->judge, rule,
                              &(source_subject){.layer = index, .is_object = true, .class_name = name});
        }
        const source_tileset *values =
            layer->holds_values ? &level->source->map.tilesets.items[level->layers.items[index].tileset] : NULL;
        for (size_t i = 0; values != NULL && i < values->tiles.count; i++) {
            const source_tile *value = &values->tiles.items[i];
            const source_subject subject = {.layer = index,
                                            .properties = value->properties,
                                            .tileset = values->name,
                                            .tile_id = value->id,
                                            .tile = value};
            cook_rule_matches(&level->judge, rule, &subject);
        }
    }
}
