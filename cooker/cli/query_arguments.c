// Reads the words, points and settings of one query.
#include "cooker/cli/query.h"

#include <float.h>
#include <math.h>
#include <string.h>

void query_refuse(query_line *query, const char *format, ...)
{
    if (query->error != NULL) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    query->error = cook_format_list(query->cook, format, arguments);
    va_end(arguments);
}

bool query_accept(query_line *query, cubby_status status)
{
    if (status != CUBBY_OK) {
        query_refuse(query, "%s", cubby_status_text(status));
    }
    return query->error == NULL;
}

const char *query_text(const query_line *query, const char *key, const char *fallback)
{
    for (size_t i = 0; i < query->settings.count; i++) {
        if (strcmp(query->settings.items[i].key, key) == 0) {
            return query->settings.items[i].value;
        }
    }
    return fallback;
}

// Returns how many numbers the text holds, or 0 if it holds anything else.
static uint32_t parse_floats(const char *text, float *numbers, uint32_t capacity)
{
    double parsed[3 * QUERY_MOST_POINTS];
    const uint32_t count = cli_parse_numbers(text, parsed, capacity);
    for (uint32_t i = 0; i < count; i++) {
        if (fabs(parsed[i]) > FLT_MAX) {
            return 0;
        }
        numbers[i] = (float)parsed[i];
    }
    return count;
}

bool query_numbers(query_line *query, const char *key, float *numbers, uint32_t count)
{
    const char *text = query_text(query, key, NULL);
    if (text != NULL && parse_floats(text, numbers, count) != count) {
        query_refuse(query, "%s takes %u finite number%s, not '%s'.", key, (unsigned)count, count == 1 ? "" : "s",
                     text);
        return false;
    }
    return text != NULL;
}

float query_number(query_line *query, const char *key, float fallback)
{
    float number = 0;
    return query_numbers(query, key, &number, 1) ? number : fallback;
}

bool query_flag(query_line *query, const char *key)
{
    const char *text = query_text(query, key, "false");
    const bool is_on = strcmp(text, "true") == 0 || strcmp(text, "1") == 0;
    if (!is_on && strcmp(text, "false") != 0 && strcmp(text, "0") != 0) {
        query_refuse(query, "%s takes true or false, not '%s'.", key, text);
    }
    return is_on;
}

char *query_next_word(char **rest)
{
    static const char spaces[] = " \t\r";
    char *const word = *rest + strspn(*rest, spaces);
    if (*word == '\0') {
        return NULL;
    }
    char *read = word;
    char *write = word;
    for (bool is_quoted = false; *read != '\0' && (is_quoted || strchr(spaces, *read) == NULL); read++) {
        if (*read == '"') {
            is_quoted = !is_quoted;
        } else {
            read += is_quoted && read[0] == '\\' && read[1] != '\0';
            *write++ = *read;
        }
    }
    *rest = *read == '\0' ? read : read + 1;
    *write = '\0';
    return word;
}

static bool lists_key(const char *keys, const char *key)
{
    for (const char *at = keys; at != NULL && *at != '\0'; at += strspn(at, " ")) {
        const size_t length = strcspn(at, " ");
        if (length == strlen(key) && memcmp(at, key, length) == 0) {
            return true;
        }
        at += length;
    }
    return false;
}

static void add_setting(query_line *query, const query_verb *verb, char *word)
{
    static const char shared_keys[] = "mask drop cub";
    char *equals = strchr(word, '=');
    *equals = '\0';
    if (!lists_key(shared_keys, word) && !lists_key(verb->keys, word)) {
        const char *all = cook_format(query->cook, "%s %s", shared_keys, verb->keys != NULL ? verb->keys : "");
        const cook_names keys = cli_split(query->cook, all, ' ');
        query_refuse(query, "%s has no option '%s'.%s", verb->name, word,
                     cli_suggest(query->cook, word, keys.items, keys.count));
    } else if (query_text(query, word, NULL) != NULL) {
        query_refuse(query, "%s is given twice.", word);
    }
    COOK_PUSH(query->cook, query->settings, (query_setting){word, equals + 1});
}

static void refuse_material(query_line *query, const char *name)
{
    cook_text known = {0};
    cubby_material material;
    for (uint32_t i = 0; cubby_get_material(query->level, i, &material); i++) {
        cook_append(query->cook, &known, "%s%s", i == 0 ? "" : ", ", material.name);
    }
    query_refuse(query, "the level has no material '%s'. It has: %s.", name, known.items);
}

static void read_filter(query_line *query)
{
    query->filter = (cubby_filter){.gates = query->gates};
    query->filter.flags |= query_flag(query, "drop") ? CUBBY_FILTER_DROP_THROUGH : 0U;
    const char *names = query_text(query, "mask", NULL);
    query->filter.flags |= names != NULL ? CUBBY_FILTER_EXACT_MASK : 0U;
    while (names != NULL && *names != '\0') {
        const size_t length = strcspn(names, ",");
        char *name = cook_copy_text(query->cook, names, length);
        const cubby_mask mask = cubby_material_mask(query->level, name);
        if (mask == 0) {
            refuse_material(query, name);
        }
        query->filter.mask |= mask;
        cook_free(query->cook, name);
        names += length + (names[length] == ',');
    }
}

static void read_start_cub(query_line *query)
{
    query->cell = CUBBY_NONE;
    const char *text = query_text(query, "cub", NULL);
    if (text == NULL) {
        return;
    }
    double number = 0;
    const bool is_number =
        cli_parse_numbers(text, &number, 1) == 1 && number >= 0 && number < CUBBY_NONE && number == floor(number);
    const uint32_t index = is_number ? (uint32_t)number : cubby_find_cub(query->level, text);
    cubby_cub cub;
    if (!cubby_get_cub(query->level, index, &cub)) {
        query_refuse(query, "the level has no cub '%s'.", text);
        return;
    }
    const uint32_t cell = cubby_locate_in_cub(query->level, query->points[0], index);
    query->cell = cell != CUBBY_NONE ? cell : cub.first_cell;
}

void query_read_arguments(query_line *query, const query_verb *verb, char *rest)
{
    float numbers[3 * QUERY_MOST_POINTS] = {0};
    const uint32_t wanted = verb->point_count * query->dimensions;
    uint32_t count = 0;
    bool is_well_formed = true;
    for (char *word = query_next_word(&rest); word != NULL; word = query_next_word(&rest)) {
        if (query->words.count < verb->word_count) {
            COOK_PUSH(query->cook, query->words, word);
        } else if (strchr(word, '=') != NULL) {
            add_setting(query, verb, word);
        } else {
            const uint32_t added = parse_floats(word, numbers + count, wanted - count);
            is_well_formed = is_well_formed && added > 0;
            count += added;
        }
    }
    if (!is_well_formed || count != wanted || query->words.count != verb->word_count) {
        const char *hint = wanted == 0 ? "Put double quotes around a name with spaces"
                                       : cook_format(query->cook, "A point of this level is %u finite numbers",
                                                     (unsigned)query->dimensions);
        query_refuse(query, "expected '%s %s'. %s.", verb->name, verb->usage, hint);
    }
    for (uint32_t i = 0; i < verb->point_count; i++) {
        const float *point = numbers + i * query->dimensions;
        query->points[i] = (cubby_vec3){point[0], point[1], query->dimensions == 3 ? point[2] : 0};
    }
    read_filter(query);
    read_start_cub(query);
}
