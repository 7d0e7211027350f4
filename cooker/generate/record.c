// The record of its recipe that a generated file carries, among the level's properties, where an editor keeps it.
#include "cooker/generate/generate.h"

#include "cooker/text/json.h"

#include <inttypes.h>
#include <string.h>

// In the order of their names, as Tiled writes them.
typedef enum record_field {
    FIELD_KIND,
    FIELD_PARAMETERS,
    FIELD_PARAMETERS_HASH,
    FIELD_SEED,
    FIELD_SEED_HASH,
    FIELD_TILESET_HASH,
    FIELD_VERSION,
    FIELD_COUNT
} record_field;

static const char *const field_names[FIELD_COUNT] = {
    "generator_kind",      "generator_parameters",   "generator_parameters_hash", "generator_seed",
    "generator_seed_hash", "generator_tileset_hash", "generator_version"};

static const char *hash_text(cook_context *cook, const void *bytes, size_t size)
{
    return cook_format(cook, "%016" PRIx64, cook_hash(bytes, size, 0));
}

static const char *hash_parameters(cook_context *cook, const char *kind, const char *parameters)
{
    const char *both = cook_format(cook, "%s %s", kind, parameters);
    return hash_text(cook, both, strlen(both));
}

static const char *hash_tileset(cook_context *cook, const generate_recipe *recipe)
{
    if (recipe->kind == GENERATE_MINE) {
        return "none";
    }
    const cook_bytes image = cook_generate_tileset(cook, recipe);
    return hash_text(cook, image.items, image.count);
}

static void append_string(cook_context *cook, cook_text *text, const char *string)
{
    cook_append(cook, text, "\"");
    for (const char *next = string; *next != '\0'; next++) {
        if ((unsigned char)*next < ' ') {
            cook_append(cook, text, "\\u%04x", (unsigned)*next);
        } else {
            cook_append(cook, text, "%s%c", *next == '"' || *next == '\\' ? "\\" : "", *next);
        }
    }
    cook_append(cook, text, "\"");
}

void cook_append_recipe(cook_context *cook, const generate_recipe *recipe, cook_text *text)
{
    const char *const fields[FIELD_COUNT] = {
        [FIELD_KIND] = cook_generator_kinds[recipe->kind],
        [FIELD_PARAMETERS] = recipe->parameters,
        [FIELD_PARAMETERS_HASH] = hash_parameters(cook, cook_generator_kinds[recipe->kind], recipe->parameters),
        [FIELD_SEED] = recipe->seed,
        [FIELD_SEED_HASH] = hash_text(cook, recipe->seed, strlen(recipe->seed)),
        [FIELD_TILESET_HASH] = hash_tileset(cook, recipe),
        [FIELD_VERSION] = cook_format(cook, "%d", GENERATE_VERSION),
    };
    const bool is_map = recipe->kind != GENERATE_MINE;
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        cook_append(cook, text, is_map ? "  {\"name\": \"%s\", \"type\": \"string\", \"value\": " : "  \"%s\": ",
                    field_names[field]);
        append_string(cook, text, fields[field]);
        cook_append(cook, text, "%s%s\n", is_map ? "}" : "", field + 1 < FIELD_COUNT ? "," : "");
    }
}

static cook_json find_field(cook_context *cook, cook_json root, const char *name)
{
    const cook_json properties = cook_json_member(root, "properties");
    if (cook_json_kind_of(properties) == COOK_JSON_ARRAY) {
        COOK_JSON_ITEMS (property, properties) {
            if (strcmp(cook_json_string_or(cook_json_member(property, "name"), ""), name) == 0) {
                return cook_json_member(property, "value");
            }
        }
    } else if (cook_json_exists(cook_json_member(properties, name))) {
        return cook_json_member(properties, name);
    }
    const cubby_place place = cook_json_place(root);
    cook_fail(cook, CODE_BAD_RECIPE, &place, "Name a file that `cubby generate` wrote.",
              "the file does not record how it was generated: it has no property %s", name);
}

static void expect_match(cook_context *cook, cook_json recorded, const char *actual, cook_json subject,
                         const char *message)
{
    if (strcmp(cook_json_string(recorded), actual) != 0) {
        const cubby_place place = cook_json_place(subject);
        cook_report(cook, CODE_RECIPE_MISMATCH, &place,
                    "Restore it, or make a new level with `cubby generate KIND --seed SEED`.", "%s", message);
    }
}

static void check_tileset(cook_context *cook, const cook_file *file, const generate_recipe *recipe, cook_json recorded)
{
    const char *hash = hash_tileset(cook, recipe);
    expect_match(cook, recorded, hash, recorded,
                 "the tileset hash no longer matches the tileset that this release draws");
    if (recipe->kind == GENERATE_MINE || strcmp(hash, cook_json_string(recorded)) != 0) {
        return;
    }
    const char *path = cook_path_join(cook, cook_path_folder(cook, file->path), cook_tileset_name(cook, recipe));
    cook_file image = {0};
    if (cook_try_read_file(cook, path, &image) == NULL) {
        expect_match(cook, recorded, hash_text(cook, image.bytes, image.size), recorded,
                     cook_format(cook, "the tileset hash no longer matches %s, which has been changed", path));
    }
}

generate_recipe cook_read_recipe(cook_context *cook, const cook_file *file)
{
    const cook_json root = cook_json_parse_bulk(cook, file, "data");
    cook_json fields[FIELD_COUNT];
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        fields[field] = find_field(cook, root, field_names[field]);
    }
    const cubby_recipe given = {.kind = cook_json_string(fields[FIELD_KIND]),
                                .seed = cook_json_string(fields[FIELD_SEED]),
                                .parameters = cook_json_string(fields[FIELD_PARAMETERS])};
    expect_match(cook, fields[FIELD_VERSION], cook_format(cook, "%d", GENERATE_VERSION), fields[FIELD_VERSION],
                 cook_format(cook,
                             "the generator version no longer matches: the file's is %s, and this release's is %d",
                             cook_json_string(fields[FIELD_VERSION]), GENERATE_VERSION));
    expect_match(cook, fields[FIELD_SEED_HASH], hash_text(cook, given.seed, strlen(given.seed)), fields[FIELD_SEED],
                 "the seed no longer matches the one that the level was made from");
    expect_match(cook, fields[FIELD_PARAMETERS_HASH], hash_parameters(cook, given.kind, given.parameters),
                 fields[FIELD_PARAMETERS], "the parameters no longer match those that the level was made with");
    generate_recipe recipe;
    const char *problem = cook_parse_recipe(cook, &given, &recipe);
    if (problem != NULL) {
        const cubby_place place = cook_json_place(fields[FIELD_PARAMETERS]);
        cook_fail(cook, CODE_BAD_RECIPE, &place, "Use the release of Cubby that made the file.", "%s", problem);
    }
    check_tileset(cook, file, &recipe, fields[FIELD_TILESET_HASH]);
    cook_stop_on_errors(cook);
    return recipe;
}
