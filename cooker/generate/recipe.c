// Recipes, and the seeds that follow from them.
#include "cooker/generate/generate.h"

#include "cooker/text/encoding.h"

#include <string.h>

const char *const cook_generator_kinds[GENERATE_KIND_COUNT] = {"dungeon", "cave", "terrain", "mine"};

enum {
    DUNGEON = 1 << GENERATE_DUNGEON,
    CAVE = 1 << GENERATE_CAVE,
    TERRAIN = 1 << GENERATE_TERRAIN,
    MINE = 1 << GENERATE_MINE,
    MAPS = DUNGEON | CAVE | TERRAIN,
    MOST_MINE_CUBS = 1 << 20,
};

typedef struct parameter_rule {
    const char *name;
    const char *fallback;
    uint32_t kinds;
    uint32_t least_count;
    uint32_t most_count;
    int32_t least;
    int32_t most;
    bool is_whole;
} parameter_rule;

static const parameter_rule rules[GENERATE_PARAMETER_COUNT] = {
    [GENERATE_SIZE] = {"size", "64x64", MAPS, 1, 2, 1, 8192, true},
    [GENERATE_CUBS] = {"size", "500", MINE, 1, 3, 1, MOST_MINE_CUBS, true},
    [GENERATE_TILE_SIZE] = {"tile-size", "16", MAPS, 1, 1, 4, 128, true},
    [GENERATE_ROOM_SIZE] = {"room-size", "12", DUNGEON, 1, 1, 4, 256, true},
    [GENERATE_DOORS] = {"doors", "0.6", DUNGEON, 1, 1, 0, 1, false},
    [GENERATE_FILL] = {"fill", "0.47", CAVE, 1, 1, 0, 1, false},
    [GENERATE_SMOOTHING] = {"smoothing", "4", CAVE, 1, 1, 0, 32, true},
    [GENERATE_ORIGIN] = {"origin", "0,0", TERRAIN, 2, 2, -1000000000, 1000000000, true},
    [GENERATE_SCALE] = {"scale", "48", TERRAIN, 1, 1, 1, 1000000, false},
    [GENERATE_WEIGHTS] = {"weights", "1,0.5,0.25,0.125", TERRAIN, 1, GENERATE_MOST_NUMBERS, 0, 1000000, false},
    [GENERATE_THRESHOLDS] = {"thresholds", "0.38,0.43,0.56,0.68", TERRAIN, 4, 4, 0, 1, false},
    [GENERATE_BLEND] = {"blend", "0.02", TERRAIN, 1, 1, 0, 1, false},
    [GENERATE_WARP] = {"warp", "0.2", MINE, 1, 1, 0, 1, false},
    [GENERATE_ROOMS] = {"rooms", "0.3", MINE, 1, 1, 0, 1, false},
    [GENERATE_LOOPS] = {"loops", "0.15", MINE, 1, 1, 0, 1, false},
};

static const char *parse_value(cook_context *cook, const parameter_rule *rule, const char *text, generate_value *value)
{
    const bool is_size = strcmp(rule->name, "size") == 0;
    for (const char *next = text; value->count < rule->most_count; next++) {
        double number = 0;
        next = cook_parse_number(next, &number);
        if (next == NULL || number < rule->least || number > rule->most ||
            (rule->is_whole && number != floor(number))) {
            break;
        }
        value->numbers[value->count++] = number;
        if (*next == '\0' && value->count >= rule->least_count) {
            return NULL;
        }
        if (*next != ',' && !(is_size && (*next == 'x' || *next == 'X'))) {
            break;
        }
    }
    const char *count = rule->most_count == 1                   ? "a"
                        : rule->least_count == rule->most_count ? cook_format(cook, "%u", rule->most_count)
                                                                : cook_format(cook, "up to %u", rule->most_count);
    return cook_format(cook, "%s takes %s %snumber%s from %d to %d, as in %s, and not '%s'", rule->name, count,
                       rule->is_whole ? "whole " : "", rule->most_count == 1 ? "" : "s", (int)rule->least,
                       (int)rule->most, rule->fallback, text);
}

// Sorts the words of "name=value name=value" into `texts`, by parameter.
static const char *split_parameters(cook_context *cook, const char *words, generate_kind kind, const char **texts)
{
    for (const char *word = words + strspn(words, " "); *word != '\0'; word += strspn(word, " ")) {
        const size_t length = strcspn(word, " ");
        const char *name = cook_copy_text(cook, word, strcspn(word, "= "));
        cook_text known = {0};
        size_t index = 0;
        for (; index < COOK_LENGTH(rules); index++) {
            if ((rules[index].kinds >> kind & 1) != 0) {
                if (strcmp(rules[index].name, name) == 0) {
                    break;
                }
                cook_append(cook, &known, "%s%s", known.count > 0 ? ", " : "", rules[index].name);
            }
        }
        if (index == COOK_LENGTH(rules)) {
            return cook_format(cook, "a %s has no parameter '%s'; it has %s", cook_generator_kinds[kind], name,
                               known.items);
        }
        if (texts[index] != NULL || strlen(name) == length) {
            return cook_format(cook, "%s must be given once, as in %s=%s", name, name, rules[index].fallback);
        }
        texts[index] = cook_copy_text(cook, word + strlen(name) + 1, length - strlen(name) - 1);
        word += length;
    }
    return NULL;
}

static const char *check_terrain(const generate_value *values)
{
    double total = 0;
    for (uint32_t octave = 0; octave < values[GENERATE_WEIGHTS].count; octave++) {
        total += values[GENERATE_WEIGHTS].numbers[octave];
    }
    const double *thresholds = values[GENERATE_THRESHOLDS].numbers;
    if (thresholds[0] > thresholds[1] || thresholds[1] > thresholds[2] || thresholds[2] > thresholds[3]) {
        return "thresholds must rise: they are the heights at which beach, grass, forest and mountain begin";
    }
    return total > 0 ? NULL : "weights must not all be 0";
}

static const char *settle_values(cook_context *cook, generate_recipe *recipe)
{
    if (recipe->kind == GENERATE_MINE) {
        generate_value *cubs = &recipe->values[GENERATE_CUBS];
        for (; cubs->count > 1; cubs->count--) {
            cubs->numbers[0] *= cubs->numbers[cubs->count - 1];
        }
        return cubs->numbers[0] >= 2 && cubs->numbers[0] <= MOST_MINE_CUBS
                   ? NULL
                   : cook_format(cook, "the size of a mine is its number of cubs, from 2 to %d", MOST_MINE_CUBS);
    }
    double *size = recipe->values[GENERATE_SIZE].numbers;
    size[1] = recipe->values[GENERATE_SIZE].count == 1 ? size[0] : size[1];
    if (recipe->kind == GENERATE_TERRAIN) {
        return check_terrain(recipe->values);
    }
    return size[0] >= 6 && size[1] >= 6 ? NULL : "the size must be at least 6x6, to hold walls, a spawn and a goal";
}

static bool is_utf8(const char *text)
{
    while (*text != '\0' && cook_utf8_length(text) > 0) {
        text += cook_utf8_length(text);
    }
    return *text == '\0';
}

const char *cook_parse_recipe(cook_context *cook, const cubby_recipe *given, generate_recipe *recipe)
{
    *recipe = (generate_recipe){.seed = given->seed != NULL ? given->seed : "0"};
    const char *kind = given->kind != NULL ? given->kind : "";
    while (recipe->kind < GENERATE_KIND_COUNT && strcmp(kind, cook_generator_kinds[recipe->kind]) != 0) {
        recipe->kind++;
    }
    if (recipe->kind == GENERATE_KIND_COUNT) {
        return cook_format(cook, "there is no kind '%s'; the kinds are dungeon, cave, terrain and mine", kind);
    }
    if (!is_utf8(recipe->seed)) {
        return "the seed is not UTF-8 text";
    }
    const char *texts[GENERATE_PARAMETER_COUNT] = {0};
    const char *problem =
        split_parameters(cook, given->parameters != NULL ? given->parameters : "", recipe->kind, texts);
    cook_text parameters = {0};
    for (size_t index = 0; index < COOK_LENGTH(rules) && problem == NULL; index++) {
        if ((rules[index].kinds >> recipe->kind & 1) != 0) {
            const char *text = texts[index] != NULL ? texts[index] : rules[index].fallback;
            problem = parse_value(cook, &rules[index], text, &recipe->values[index]);
            cook_append(cook, &parameters, "%s%s=%s", parameters.count > 0 ? " " : "", rules[index].name, text);
        }
    }
    recipe->parameters = parameters.items;
    return problem != NULL ? problem : settle_values(cook, recipe);
}

uint64_t cook_feature_seed(const generate_recipe *recipe, const char *feature)
{
    return cook_hash(feature, strlen(feature), cook_hash(recipe->seed, strlen(recipe->seed), 0));
}

cook_random cook_random_at(uint64_t seed, int64_t x, int64_t y, int64_t z)
{
    cook_random random = {seed ^ (uint64_t)x};
    random.state = cook_random_bits(&random) ^ (uint64_t)y;
    random.state = cook_random_bits(&random) ^ (uint64_t)z;
    return random;
}
