// Reads the "rules" of the settings.
#include "cooker/source/settings/reader.h"
#include "cooker/source/solid/side.h"

#include "cooker/base/limits.h"
#include "cooker/base/text.h"

#include <string.h>

// Returns where the id and the spaces around it end, or NULL if there is none.
static const char *parse_tile_id(const char *text, uint32_t *id)
{
    text += strspn(text, " ");
    const size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > 9) {
        return NULL;
    }
    *id = 0;
    for (size_t i = 0; i < digits; i++) {
        *id = *id * 10 + (uint32_t)(text[i] - '0');
    }
    return text + digits + strspn(text + digits, " ");
}

static settings_tile_range read_id_range(cook_json value, const char *kind)
{
    if (cook_json_kind_of(value) != COOK_JSON_STRING) {
        const uint32_t id = (uint32_t)cook_json_integer(value, 0, SOURCE_TILE_NUMBER);
        return (settings_tile_range){id, id};
    }
    const char *text = cook_json_string(value);
    settings_tile_range range = {0};
    const char *end = parse_tile_id(text, &range.first);
    range.last = range.first;
    if (end != NULL && *end == '-') {
        end = parse_tile_id(end + 1, &range.last);
    }
    if (end == NULL || *end != '\0' || range.last < range.first || range.last > SOURCE_TILE_NUMBER) {
        cook_json_fail(value, "Write an id as 7, a range as \"7-12\", and several as [7, \"9-12\"].",
                       "\"%s\" is not %s id or a rising range of them", text, kind);
    }
    return range;
}

static settings_id_ranges read_ids(cook_context *cook, cook_json value, const char *kind)
{
    settings_id_ranges ranges = {0};
    if (cook_json_kind_of(value) == COOK_JSON_ARRAY) {
        COOK_JSON_ITEMS (item, value) {
            COOK_PUSH(cook, ranges, read_id_range(item, kind));
        }
        if (ranges.count == 0) {
            cook_json_fail(value, "List some ids, or remove it.", "the list of ids is empty");
        }
    } else if (cook_json_exists(value)) {
        COOK_PUSH(cook, ranges, read_id_range(value, kind));
    }
    return ranges;
}

// The text that cook_rule_accepts_property() reads back as the same value.
static const char *read_property_value(cook_context *cook, cook_json value)
{
    if (cook_json_kind_of(value) == COOK_JSON_BOOL) {
        return cook_json_bool(value) ? "true" : "false";
    }
    if (cook_json_kind_of(value) != COOK_JSON_NUMBER) {
        return cook_json_string_or(value, NULL);
    }
    return cook_format(cook, "%.17g", cook_json_number(value));
}

static void read_tests(cook_context *cook, cook_json value, settings_rule *rule)
{
    rule->map = cook_read_name(cook_json_member(value, "map"));
    rule->layer = cook_read_name(cook_json_member(value, "layer"));
    rule->class_name = cook_read_name(cook_json_member(value, "class"));
    rule->name = cook_read_name(cook_json_member(value, "name"));
    rule->property = cook_read_name(cook_json_member(value, "property"));
    rule->value = read_property_value(cook, cook_json_member(value, "value"));
    rule->tileset = cook_read_name(cook_json_member(value, "tileset"));
    rule->texture = cook_read_name(cook_json_member(value, "texture"));
    rule->tiles = read_ids(cook, cook_json_member(value, "tile"), "a tile");
    rule->ids = read_ids(cook, cook_json_member(value, "id"), "an object");
    if (rule->value != NULL && rule->property == NULL) {
        cook_json_fail(cook_json_member(value, "value"), "Add \"property\" with its name.",
                       "the rule has a \"value\", but does not say of which property");
    }
    if (rule->layer == NULL && rule->class_name == NULL && rule->name == NULL && rule->property == NULL &&
        rule->tileset == NULL && rule->texture == NULL && rule->tiles.count == 0 && rule->ids.count == 0) {
        cook_json_fail(
            value,
            "Add \"layer\", \"class\", \"name\", \"id\", \"property\", \"texture\", \"tileset\" or \"tile\". To match "
            "everything, write \"layer\": \"*\".",
            "the rule does not say what it matches");
    }
}

static bool has_area(const source_points *polygon)
{
    const cook_vec2 *points = polygon->items;
    cook_vec2 along = {0, 0};
    for (size_t i = 1; i < polygon->count; i++) {
        const cook_vec2 offset = {points[i].x - points[0].x, points[i].y - points[0].y};
        if (along.x * offset.y != along.y * offset.x) {
            return true;
        }
        along = along.x == 0 && along.y == 0 ? offset : along;
    }
    return false;
}

static void read_polygon(cook_context *cook, cook_json value, settings_rule *rule)
{
    COOK_JSON_ITEMS (item, value) {
        double point[2];
        cook_json_numbers(item, point, 2);
        if (fabs(point[0]) > COOK_MOST_COORDINATE || fabs(point[1]) > COOK_MOST_COORDINATE) {
            cook_json_fail(item, "Measure in pixels from the top left of the tile's image.",
                           "the point is more than %d pixels away", COOK_MOST_COORDINATE);
        }
        COOK_PUSH(cook, rule->polygon, (cook_vec2){point[0], point[1]});
    }
    if (cook_json_exists(value) && !has_area(&rule->polygon)) {
        cook_json_fail(value, "Give three or more points that are not in a line, as in [[0, 16], [16, 0], [16, 16]].",
                       "the polygon has no area");
    }
}

// Refuses a key that the rule's effect would ignore.
static void forbid_unless(bool is_allowed, cook_json rule, const char *key)
{
    const cook_json value = cook_json_member(rule, key);
    if (!is_allowed && cook_json_exists(value)) {
        cook_json_fail(value, "Remove it, or change \"make\".", "\"%s\" means nothing with \"make\": \"%s\"", key,
                       cook_json_string(cook_json_member(rule, "make")));
    }
}

static void read_side(cook_json value, settings_rule *rule)
{
    const cook_json side = cook_json_member(value, "side");
    if (!cook_json_exists(side)) {
        return;
    }
    rule->effect = rule->effect == SETTINGS_KEEP ? SETTINGS_ONE_WAY : rule->effect;
    forbid_unless(rule->effect == SETTINGS_ONE_WAY, value, "side");
    rule->side =
        cook_json_kind_of(side) == COOK_JSON_NUMBER
            ? cook_side_at(cook_json_number_within(side, -360, 360))
            : cook_side_at(90.0 * (double)cook_json_choice(side, cook_side_names, COOK_LENGTH(cook_side_names)));
}

static void read_effects(cook_context *cook, const cook_settings *settings, cook_json value, settings_rule *rule)
{
    static const char *const effects[] = {"solid", "empty", "one_way", "sensor", "gate", "spawn", "goal", "mask"};
    static const char *const gate_keys[] = {"gate", "needs", "open"};
    const cook_json make = cook_json_member(value, "make");
    if (cook_json_exists(make)) {
        rule->effect = (settings_effect)(SETTINGS_SOLID + cook_json_choice(make, effects, COOK_LENGTH(effects)));
    }
    read_side(value, rule);
    for (size_t i = 0; i < COOK_LENGTH(gate_keys); i++) {
        if (rule->effect == SETTINGS_KEEP && cook_json_exists(cook_json_member(value, gate_keys[i]))) {
            rule->effect = SETTINGS_GATE;
        }
        forbid_unless(rule->effect == SETTINGS_GATE || rule->effect == SETTINGS_KEEP, value, gate_keys[i]);
    }
    const bool has_shape = rule->effect != SETTINGS_EMPTY && rule->effect != SETTINGS_SPAWN &&
                           rule->effect != SETTINGS_GOAL && rule->effect != SETTINGS_MASK;
    forbid_unless(has_shape, value, "polygon");
    forbid_unless(has_shape || rule->effect == SETTINGS_MASK, value, "material");

    rule->material = cook_read_material_name(cook, settings, cook_json_member(value, "material"));
    rule->gate = cook_read_name(cook_json_member(value, "gate"));
    rule->needs = cook_read_name(cook_json_member(value, "needs"));
    rule->open = cook_json_bool_or(cook_json_member(value, "open"), false);
    read_polygon(cook, cook_json_member(value, "polygon"), rule);
    if (rule->effect == SETTINGS_KEEP && rule->material == NULL && rule->polygon.count == 0) {
        cook_json_fail(value, "Add \"make\", \"material\" or \"polygon\".", "the rule does nothing to what it matches");
    }
}

void cook_read_rules(cook_context *cook, cook_json rules, cook_settings *settings)
{
    static const char *const keys[] = {
        "map",  "layer",    "class", "name",  "id",   "property", "value", "tileset",  "tile",    "texture",
        "make", "material", "gate",  "needs", "open", "polygon",  "side",  "optional", "comment",
    };
    COOK_JSON_ITEMS (item, rules) {
        cook_json_check_keys(cook_json_require(item, COOK_JSON_OBJECT), keys, COOK_LENGTH(keys));
        settings_rule rule = {.place = cook_json_place(item)};
        rule.place.item = cook_format(cook, "rules[%zu]", settings->rules.count);
        rule.optional = cook_json_bool_or(cook_json_member(item, "optional"), false);
        read_tests(cook, item, &rule);
        read_effects(cook, settings, item, &rule);
        COOK_PUSH(cook, settings->rules, rule);
    }
}
