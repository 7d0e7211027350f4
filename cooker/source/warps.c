// Reads warps from the `warp` property, and from a game's own convention by the settings' rules.
#include "cooker/source/warps.h"

#include "cooker/base/limits.h"
#include "cooker/base/text.h"
#include "cooker/source/solid/markings.h"
#include "cooker/text/regex.h"

#include <string.h>

typedef struct warp_match {
    cook_context *cook;
    const settings_warp *rule;
    const source_object *object;
    const char *value; // of the property that the rule picked, or NULL
} warp_match;

source_warp cook_parse_warp(cook_context *cook, const char *text)
{
    const char *mark = strchr(text, '#');
    const char *file = cook_copy_text(cook, text, mark != NULL ? (size_t)(mark - text) : strlen(text));
    if (mark != NULL && (cook_ends_with_ignoring_case(file, ".ldtk") || cook_ends_with_ignoring_case(file, ".hog"))) {
        mark = strchr(mark + 1, '#');
    }
    if (mark == NULL) {
        return (source_warp){.level = text};
    }
    return (source_warp){.level = cook_copy_text(cook, text, (size_t)(mark - text)),
                         .arrival = mark[1] != '\0' ? SOURCE_ARRIVE_AT_OBJECT : SOURCE_ARRIVE_AT_SPAWN,
                         .target = mark + 1};
}

// NULL for no property, an empty one, or one that is neither text nor a number.
static const char *property_text(cook_context *cook, const source_property *property)
{
    if (property != NULL && property->type == SOURCE_FLOAT) {
        return cook_format(cook, "%.17g", property->number);
    }
    if (property != NULL && property->type == SOURCE_FILE) {
        return property->text != NULL && property->text[0] != '\0' ? property->text : NULL;
    }
    return cook_marking_text(cook, property);
}

static const char *look_up(const warp_match *match, const char *name)
{
    const cook_regex *pattern = match->rule->pattern;
    const uint32_t group = pattern != NULL ? cook_regex_find_group(pattern, name) : CUBBY_NONE;
    const char *text = NULL;
    if (group != CUBBY_NONE) {
        text = cook_regex_group(pattern, group);
    } else if (strcmp(name, "$name") == 0 || strcmp(name, "$class") == 0) {
        text = name[1] == 'n' ? match->object->name : match->object->class_name;
    } else {
        text = property_text(match->cook, cook_find_property(match->object->properties, name));
    }
    return text != NULL && text[0] != '\0' ? text : NULL;
}

// Fills in a template. NULL if the rule has none, or the object lacks something that it names.
static const char *fill(const warp_match *match, settings_warp_part part)
{
    cook_text text = {0};
    for (const char *at = match->rule->parts[part]; at != NULL && *at != '\0';) {
        const size_t length = strcspn(at + 1, "{}") + 1;
        const char *piece = *at == '{' ? look_up(match, cook_copy_text(match->cook, at + 1, length - 1))
                                       : cook_copy_text(match->cook, at, length);
        if (piece == NULL) {
            return NULL;
        }
        cook_append(match->cook, &text, "%s", piece);
        at += length + (*at == '{');
    }
    return text.items;
}

// Reads some parts as numbers, and returns whether the first two are there.
static bool fill_numbers(const warp_match *match, settings_warp_part first, size_t count, triple *position)
{
    double numbers[3] = {0};
    size_t given = 0;
    for (size_t i = 0; i < count; i++) {
        const char *text = fill(match, (settings_warp_part)(first + i));
        const char *end = text != NULL ? cook_parse_number(text + strspn(text, " "), &numbers[i]) : "";
        const bool is_whole = first != SETTINGS_WARP_COLUMN || numbers[i] == floor(numbers[i]);
        if (end == NULL || end[strspn(end, " ")] != '\0' || fabs(numbers[i]) > COOK_MOST_COORDINATE || !is_whole) {
            cook_report(match->cook, CODE_BAD_VALUE, &match->object->place, "Correct the object, or the rule.",
                        "%s reads \"%s\" as where the warp arrives, but that is no %s", match->rule->place.item, text,
                        first == SETTINGS_WARP_COLUMN ? "column or row" : "coordinate");
            return false;
        }
        given += text != NULL && i < 2;
    }
    if (given == 1) {
        cook_report(match->cook, CODE_BAD_VALUE, &match->object->place, "Give both, or neither.",
                    "%s finds only one of the two numbers that say where the warp arrives", match->rule->place.item);
    }
    *position = (triple){numbers[0], numbers[1], numbers[2]};
    return given == 2;
}

static void add_if_matched(const warp_match *match, source_level *level)
{
    if (match->rule->pattern != NULL &&
        (match->value == NULL || !cook_regex_search(match->rule->pattern, match->value))) {
        return;
    }
    const char *file = fill(match, SETTINGS_WARP_LEVEL);
    if (file == NULL) {
        return;
    }
    source_warp warp = cook_parse_warp(match->cook, file);
    warp.object = (uint32_t)(match->object - level->objects.items);
    const char *target = fill(match, SETTINGS_WARP_OBJECT);
    if (target != NULL) {
        warp.arrival = SOURCE_ARRIVE_AT_OBJECT;
        warp.target = target;
    } else if (fill_numbers(match, SETTINGS_WARP_COLUMN, 2, &warp.position)) {
        warp.arrival = SOURCE_ARRIVE_AT_TILE;
    } else if (fill_numbers(match, SETTINGS_WARP_X, 3, &warp.position)) {
        warp.arrival = SOURCE_ARRIVE_AT_POSITION;
    }
    COOK_PUSH(match->cook, level->warps, warp);
}

static bool passes(const char *pattern, const char *text)
{
    return pattern == NULL || cook_matches_pattern(pattern, text != NULL ? text : "", true);
}

static bool is_in_layer(const source_level *level, uint32_t layer, const char *pattern)
{
    for (; pattern != NULL && layer < level->map.layers.count; layer = level->map.layers.items[layer].parent) {
        if (passes(pattern, level->map.layers.items[layer].name)) {
            return true;
        }
    }
    return pattern == NULL;
}

// A rule that picks properties is tried on each of them, since a script may hold several warps.
static void apply_rule(warp_match match, source_level *level, const char *map_path)
{
    const settings_warp *rule = match.rule;
    const source_object *object = match.object;
    if (!passes(rule->map, cook_path_name(map_path)) || !passes(rule->class_name, object->class_name) ||
        !passes(rule->name, object->name) || !is_in_layer(level, object->layer, rule->layer)) {
        return;
    }
    if (rule->property == NULL) {
        match.value = object->name;
        add_if_matched(&match, level);
    }
    for (size_t i = 0; rule->property != NULL && i < object->properties.count; i++) {
        if (passes(rule->property, object->properties.items[i].name)) {
            match.value = property_text(match.cook, &object->properties.items[i]);
            add_if_matched(&match, level);
        }
    }
}

// In a world, the path of an object's own map from the world's folder; otherwise NULL.
static const char *map_of(const source_level *level, const source_object *object)
{
    const source_map *map = &level->map;
    const uint32_t part = object->layer < map->layers.count ? map->layers.items[object->layer].part : CUBBY_NONE;
    return part < map->parts.count ? map->parts.items[part].name : NULL;
}

static void add_warps_of(cook_context *cook, source_level *level, const cook_settings *settings, uint32_t index)
{
    const source_object *object = &level->objects.items[index];
    const char *map = map_of(level, object);
    const source_property *marking = cook_find_property(object->properties, "warp");
    size_t first = level->warps.count;
    for (size_t i = 0; i < settings->warps.count && level->warps.count == first; i++) {
        const char *path = map != NULL ? map : level->path;
        apply_rule((warp_match){cook, &settings->warps.items[i], object, NULL}, level, path != NULL ? path : "");
    }
    const bool is_text = marking != NULL && (marking->type == SOURCE_STRING || marking->type == SOURCE_FILE);
    if (level->warps.count == first && is_text && property_text(cook, marking) != NULL) {
        COOK_PUSH(cook, level->warps, cook_parse_warp(cook, marking->text));
        level->warps.items[first].object = index;
        first += marking->type == SOURCE_FILE; // the importer has made such a path relative to the world
    }
    for (; map != NULL && first < level->warps.count; first++) {
        source_warp *warp = &level->warps.items[first];
        warp->level = warp->level[0] != '\0' ? cook_path_join(cook, cook_path_folder(cook, map), warp->level) : map;
    }
}

static int compare_objects(const void *left, const void *right, const void *user)
{
    (void)user;
    const uint32_t one = ((const source_warp *)left)->object;
    const uint32_t other = ((const source_warp *)right)->object;
    return (one > other) - (one < other);
}

void cook_find_warps(cook_context *cook, source_level *level, const cook_settings *settings)
{
    for (uint32_t i = 0; i < level->objects.count; i++) {
        add_warps_of(cook, level, settings, i);
    }
    cook_sort(cook, level->warps.items, level->warps.count, sizeof(source_warp), compare_objects, NULL);
}
