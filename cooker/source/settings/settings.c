// Finds cubby.json and reads its top level. formats/schemas/cubby.schema.json must accept the same files.
#include "cooker/source/settings/reader.h"

#include "cooker/base/limits.h"
#include "cooker/base/text.h"
#include "cooker/source/json_properties.h"
#include "formats/core.h"

#include <string.h>

const char *cook_read_name(cook_json value)
{
    const char *name = cook_json_string_or(value, NULL);
    if (name != NULL && name[0] == '\0') {
        cook_json_fail(value, "Fill it in, or remove it.", "the text is empty");
    }
    return name;
}

cook_names cook_read_names(cook_context *cook, cook_json value)
{
    cook_names names = {0};
    COOK_JSON_ITEMS (item, value) {
        COOK_PUSH(cook, names, cook_read_name(item));
    }
    return names;
}

double cook_read_length(cook_json value)
{
    return cook_json_number_within_or(value, 0, COOK_MOST_COORDINATE, 0);
}

const char *cook_read_material_name(cook_context *cook, const cook_settings *settings, cook_json value)
{
    const char *name = cook_read_name(value);
    if (name == NULL || strcmp(name, "wall") == 0) {
        return name;
    }
    const char *declared[BLOB_MOST_MATERIALS + 1];
    for (size_t i = 0; i < settings->materials.count; i++) {
        declared[i] = settings->materials.items[i].name;
        if (strcmp(declared[i], name) == 0) {
            return name;
        }
    }
    declared[settings->materials.count] = "wall";
    const char *nearest = cook_closest_word(name, declared, settings->materials.count + 1);
    if (nearest != NULL) {
        const cubby_place place = cook_json_place(value);
        cook_report(cook, CODE_UNDECLARED_MATERIAL, &place, "Correct its spelling, or declare it under \"materials\".",
                    "material \"%s\" is not declared; did you mean \"%s\"?", name, nearest);
    }
    return name;
}

static source_material read_material(cook_context *cook, cook_json value)
{
    static const char *const keys[] = {"solid", "friction", "restitution", "cost", "properties", "comment"};
    const double most = 1e6;
    cook_json_check_keys(cook_json_require(value, COOK_JSON_OBJECT), keys, COOK_LENGTH(keys));
    if (value.key[0] == '\0') {
        cook_json_fail(value, "Give it a name.", "a material's name is empty");
    }
    source_material material = {.name = value.key, .declared = true};
    material.solid = cook_json_bool_or(cook_json_member(value, "solid"), true);
    material.friction = cook_json_number_within_or(cook_json_member(value, "friction"), 0, most, 0.6);
    material.restitution = cook_json_number_within_or(cook_json_member(value, "restitution"), 0, most, 0);
    material.cost = cook_json_number_within_or(cook_json_member(value, "cost"), 1, most, 1);
    material.properties = cook_json_properties(cook, cook_json_member(value, "properties"));
    return material;
}

static void read_materials(cook_context *cook, cook_json materials, cook_settings *settings)
{
    size_t count = 1; // `wall` is always there
    COOK_JSON_MEMBERS (member, materials) {
        const source_material material = read_material(cook, member);
        const bool is_wall = strcmp(material.name, "wall") == 0;
        if (is_wall && !material.solid) {
            cook_json_fail(cook_json_member(member, "solid"), "Declare another material for what can be passed.",
                           "\"wall\" is always solid");
        }
        count += !is_wall;
        if (count > BLOB_MOST_MATERIALS) {
            cook_json_fail(member, "Merge some materials, and tell them apart by a property.",
                           "a level can have %d materials, \"wall\" among them", BLOB_MOST_MATERIALS);
        }
        COOK_PUSH(cook, settings->materials, material);
    }
}

static settings_path_tables read_path_tables(cook_json value)
{
    static const char *const keys[] = {"entries", "visibility_tests", "comment"};
    const int64_t most = INT64_C(1) << 53;
    cook_json_check_keys(value, keys, COOK_LENGTH(keys));
    settings_path_tables budgets = {0};
    budgets.entries = (uint64_t)cook_json_integer_or(cook_json_member(value, "entries"), 1, most, 0);
    budgets.visibility_tests = (uint64_t)cook_json_integer_or(cook_json_member(value, "visibility_tests"), 1, most, 0);
    return budgets;
}

static settings_meshes read_meshes(cook_json value)
{
    static const char *const choices[] = {"air", "walls"};
    if (!cook_json_exists(value)) {
        return SETTINGS_MESHES_DEFAULT;
    }
    return cook_json_choice(value, choices, COOK_LENGTH(choices)) == 0 ? SETTINGS_MESHES_AIR : SETTINGS_MESHES_WALLS;
}

// The names are in the order of the bits of cubby_omission.
static uint32_t read_omissions(cook_json list)
{
    static const char *const names[] = {"unplaced_tiles", "tiles", "objects", "navigation", "colliders", "meshes"};
    uint32_t omissions = 0;
    COOK_JSON_ITEMS (item, list) {
        omissions |= 1U << cook_json_choice(item, names, COOK_LENGTH(names));
    }
    return omissions;
}

static void read_settings(cook_context *cook, cook_json root, cook_settings *settings)
{
    static const char *const keys[] = {
        "$schema",       "comment", "materials",   "rules",   "defaults", "object_collision",
        "closed_border", "weld",    "cub_weld",    "painted", "agents",   "lifts",
        "checks",        "budgets", "path_tables", "sources", "exclude",  "start",
        "warps",         "carve",   "meshes",      "omit",
    };
    cook_json_check_keys(cook_json_require(root, COOK_JSON_OBJECT), keys, COOK_LENGTH(keys));
    read_materials(cook, cook_json_member(root, "materials"), settings);
    cook_read_rules(cook, cook_json_member(root, "rules"), settings);
    settings->no_defaults = !cook_json_bool_or(cook_json_member(root, "defaults"), true);
    settings->no_object_collision = !cook_json_bool_or(cook_json_member(root, "object_collision"), true);
    settings->closed_border = cook_json_bool_or(cook_json_member(root, "closed_border"), false);
    settings->weld = cook_read_length(cook_json_member(root, "weld"));
    settings->cub_weld = cook_read_length(cook_json_member(root, "cub_weld"));
    settings->carve = cook_json_bool_or(cook_json_member(root, "carve"), false);
    settings->meshes = read_meshes(cook_json_member(root, "meshes"));
    cook_read_painted(cook, cook_json_member(root, "painted"), settings);
    cook_read_agents(cook, root, settings);
    cook_read_check_settings(cook, root, settings);
    cook_read_warps(cook, root, settings);
    settings->path_tables = read_path_tables(cook_json_member(root, "path_tables"));
    settings->omit = read_omissions(cook_json_member(root, "omit"));
    settings->sources = cook_read_names(cook, cook_json_member(root, "sources"));
    settings->exclude = cook_read_names(cook, cook_json_member(root, "exclude"));
}

// A file that the caller named is the caller's fault if it cannot be read. One that was found is the content's.
static cook_file read_settings_file(cook_context *cook, const char *path, bool is_named)
{
    if (is_named) {
        return cook_read_named_file(cook, path);
    }
    cook_file file;
    const char *reason = cook_try_read_file(cook, path, &file);
    if (reason != NULL) {
        const cubby_place place = {.file = path};
        cook_fail(cook, CODE_UNREADABLE_FILE, &place, "Make it readable, or name other settings with --settings.",
                  "the settings cannot be read: %s", reason);
    }
    return file;
}

const cook_settings *cook_load_settings(cook_context *cook, const char *folder)
{
    cook_settings *settings = COOK_NEW(cook, cook_settings, 1);
    const char *named = cook_options(cook)->settings_path;
    settings->path = named != NULL || folder == NULL ? named : cook_find_upwards(cook, folder, "cubby.json");
    if (settings->path == NULL) {
        return settings;
    }
    settings->folder = cook_path_folder(cook, settings->path);
    const cook_file file = read_settings_file(cook, settings->path, named != NULL);
    read_settings(cook, cook_json_parse(cook, &file), settings);
    cook_free(cook, file.bytes);
    return settings;
}
