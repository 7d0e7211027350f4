// A finding here is placed in the settings, and its `item` is the doubted name.
#include "cooker/inspect/check/materials.h"

#include "cooker/import/import.h"

#include <string.h>

// The materials of the level that a list leaves out, and so that a misspelt name in it could have meant.
static cook_names list_left_out(const checker *check, const cook_names *listed, cubby_mask ruled_out)
{
    for (size_t i = 0; i < listed->count; i++) {
        ruled_out |= cubby_material_mask(check->level, listed->items[i]);
    }
    cook_names names = {0};
    cubby_material material;
    for (uint32_t i = 0; cubby_get_material(check->level, i, &material); i++) {
        if ((ruled_out >> i & 1) == 0) {
            COOK_PUSH(check->cook, names, material.name);
        }
    }
    return names;
}

static bool is_declared(const cook_settings *settings, const char *name)
{
    for (size_t i = 0; i < settings->materials.count; i++) {
        if (strcmp(settings->materials.items[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void check_list(checker *check, const settings_agent *agent, const char *key, const cook_names *listed,
                       cubby_mask ruled_out)
{
    const cook_names left_out = list_left_out(check, listed, ruled_out);
    for (size_t i = 0; i < listed->count && left_out.count > 0; i++) {
        const char *name = listed->items[i];
        if (name == NULL || cubby_material_mask(check->level, name) != 0 || is_declared(check->settings, name)) {
            continue;
        }
        const char *nearest = cook_closest_word(name, left_out.items, left_out.count);
        const char *guess = nearest != NULL ? cook_format(check->cook, "; did you mean \"%s\"?", nearest) : "";
        cubby_place place = agent->place;
        place.item = name;
        cook_check_add(check,
                       cook_check_new_finding(check, CODE_UNKNOWN_MATERIAL, place,
                                              "Correct its spelling, or declare it under \"materials\".",
                                              "`%s` of agent \"%s\" names \"%s\", which no level has as a material%s",
                                              key, agent->name, name, guess));
    }
}

void cook_check_agent_materials(checker *check)
{
    const cubby_mask wall = cubby_material_mask(check->level, "wall");
    for (size_t i = 0; i < check->settings->agents.count; i++) {
        const settings_agent *agent = &check->settings->agents.items[i];
        if (cook_setting_concerns(agent->map, check->path)) {
            check_list(check, agent, "mask", &agent->mask, 0);
            check_list(check, agent, "deadly", &agent->deadly, wall);
            check_list(check, agent, "climbs", &agent->climbs, wall);
        }
    }
}

// Levels are read one by one, and only until the material in question turns up.
typedef struct material_search {
    cook_context *cook;
    cook_names paths;
    size_t read_count;
    cook_interner known_paths; // of levels and of folders
    cook_interner materials;
} material_search;

typedef struct material_reading {
    const char *path;
    cook_names names;
} material_reading;

static bool is_new_path(material_search *search, const char *path)
{
    const size_t count = search->known_paths.offsets.count;
    cook_intern(search->cook, &search->known_paths, path, strlen(path));
    return search->known_paths.offsets.count > count;
}

static void add_path(material_search *search, const char *path)
{
    if (is_new_path(search, path)) {
        COOK_PUSH(search->cook, search->paths, path);
    }
}

static void read_materials(cook_context *cook, void *argument)
{
    material_reading *reading = argument;
    const source_level *level = cook_import_path(cook, reading->path).level;
    for (size_t i = 0; i < level->materials.count; i++) {
        COOK_PUSH(cook, reading->names, cook_keep_text(cook, level->materials.items[i].name));
        cook_keep(cook, (void *)reading->names.items);
    }
}

static bool find_material(material_search *search, const char *name)
{
    cook_context *cook = search->cook;
    while (cook_find_interned(&search->materials, name, strlen(name)) == CUBBY_NONE) {
        if (search->read_count == search->paths.count) {
            return false;
        }
        material_reading reading = {.path = search->paths.items[search->read_count++]};
        const cubby_cook_result *result =
            cook_hold_result(cook, cook_run_nested(cook, cook_options(cook), read_materials, &reading));
        if (result->status == CUBBY_COOK_OUT_OF_MEMORY) {
            cook_abort(cook, result->status);
        }
        for (size_t i = 0; i < reading.names.count; i++) {
            cook_intern(cook, &search->materials, reading.names.items[i], strlen(reading.names.items[i]));
        }
    }
    return true;
}

static bool is_withdrawn(material_search *search, const cubby_diagnostic *doubt)
{
    if (cook_find_code(doubt->code) != CODE_UNKNOWN_MATERIAL) {
        return false;
    }
    const char *folder = cook_path_folder(search->cook, doubt->place.file);
    if (!find_material(search, doubt->place.item) && is_new_path(search, folder)) {
        const found_levels levels = cook_find_levels(search->cook, &(cubby_source){.path = folder}, 1);
        for (size_t i = 0; i < levels.found.count; i++) {
            add_path(search, levels.found.items[i].source.path);
        }
    }
    return find_material(search, doubt->place.item);
}

void cook_settle_agent_materials(cook_context *cook, check_run *run)
{
    material_search search = {.cook = cook};
    for (size_t i = 0; i < run->reports.count; i++) {
        if (run->reports.items[i].dimensions != 0) {
            add_path(&search, run->reports.items[i].path);
        }
    }
    for (size_t i = 0; i < run->reports.count; i++) {
        check_findings *findings = &run->reports.items[i].findings;
        size_t kept = 0;
        for (size_t j = 0; j < findings->count; j++) {
            findings->items[kept] = findings->items[j];
            kept += !is_withdrawn(&search, &findings->items[j].diagnostic);
        }
        findings->count = kept;
    }
}
