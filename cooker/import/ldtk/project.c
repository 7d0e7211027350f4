// Lists a project's worlds, levels and definitions. Versions differ by which keys they have, and are told apart by
// those.
#include "cooker/import/ldtk/project.h"

#include "cooker/base/limits.h"
#include "cooker/base/text.h"
#include "cooker/import/import.h"
#include "cooker/import/layout.h"

#include <string.h>

enum {
    LINEAR_GAP = 48, // between the levels of a linear layout, as the editor shows them
    MOST_NAMES_SHOWN = 12,
};

// Stands for the level of a name that several have.
static const uint32_t AMBIGUOUS = CUBBY_NONE - 1;

bool cook_ldtk_has(cook_json owner, const char *key)
{
    return cook_json_kind_of(cook_json_member(owner, key)) > COOK_JSON_NULL;
}

const char *cook_ldtk_text(cook_json owner, const char *key)
{
    const char *text = cook_json_string_or(cook_json_member(owner, key), "");
    return text[0] != '\0' ? text : NULL;
}

double cook_ldtk_number(cook_json owner, const char *key, double fallback)
{
    if (!cook_ldtk_has(owner, key)) {
        return fallback;
    }
    return cook_json_number_within(cook_json_member(owner, key), -COOK_MOST_COORDINATE, COOK_MOST_COORDINATE);
}

cook_vec2 cook_ldtk_pair(cook_json value)
{
    double numbers[2];
    cook_json_numbers(value, numbers, 2);
    if (fabs(numbers[0]) > COOK_MOST_COORDINATE || fabs(numbers[1]) > COOK_MOST_COORDINATE) {
        cook_json_fail(value, "Move it nearer to its level.", "a coordinate is more than %d from the origin",
                       COOK_MOST_COORDINATE);
    }
    return (cook_vec2){numbers[0], numbers[1]};
}

static ldtk_definitions list_definitions(const ldtk_project *project, const char *key, const char *noun)
{
    ldtk_definitions definitions = {.noun = noun};
    COOK_JSON_ITEMS (item, cook_json_member(cook_json_member(project->root, "defs"), key)) {
        const int64_t uid = cook_json_integer(cook_json_member(item, "uid"), 0, INT32_MAX);
        cook_table_set(project->cook, &definitions.by_uid, (uint64_t)uid, (uint32_t)definitions.list.count);
        COOK_PUSH(project->cook, definitions.list, item);
    }
    return definitions;
}

static void list_all_definitions(ldtk_project *project)
{
    project->layers = list_definitions(project, "layers", "layer");
    project->entities = list_definitions(project, "entities", "entity");
    project->tilesets = list_definitions(project, "tilesets", "tileset");
}

uint32_t cook_ldtk_find_definition(const ldtk_definitions *definitions, cook_json uid)
{
    const uint32_t index = cook_table_get(&definitions->by_uid, (uint64_t)cook_json_integer(uid, 0, INT32_MAX));
    if (index == CUBBY_NONE) {
        cook_json_fail(uid, "Open the project in LDtk, and save it again.",
                       "the project defines no %s with the uid %.0f", definitions->noun, cook_json_number(uid));
    }
    return index;
}

static double read_world_coordinate(cook_json level, const char *key)
{
    return cook_ldtk_has(level, key) ? (double)cook_json_integer(cook_json_member(level, key), INT32_MIN, INT32_MAX)
                                     : 0;
}

// The level is the next to be listed.
static void add_name(ldtk_project *project, const char *name)
{
    const uint32_t level = (uint32_t)project->levels.count;
    const uint32_t number = cook_intern(project->cook, &project->level_names, name, strlen(name));
    if (number == project->levels_by_name.count) {
        COOK_PUSH(project->cook, project->levels_by_name, level);
    } else if (project->levels_by_name.items[number] != level) {
        project->levels_by_name.items[number] = AMBIGUOUS;
    }
}

static void list_levels(ldtk_project *project, cook_json world, const char *world_name, uint32_t world_index)
{
    const char *layout = cook_json_string_or(cook_json_member(world, "worldLayout"), "Free");
    const bool is_linear = strncmp(layout, "Linear", 6) == 0;
    cook_vec2 next = {0, 0};
    COOK_JSON_ITEMS (json, cook_json_member(world, "levels")) {
        ldtk_entry entry = {.json = json, .world = world_name, .world_index = world_index, .is_linear = is_linear};
        entry.identifier = cook_json_string(cook_json_member(json, "identifier"));
        entry.member =
            world_name != NULL ? cook_format(project->cook, "%s/%s", world_name, entry.identifier) : entry.identifier;
        entry.depth = (int32_t)cook_ldtk_number(json, "worldDepth", 0);
        entry.size.x = (double)cook_json_integer(cook_json_member(json, "pxWid"), 1, COOK_MOST_COORDINATE);
        entry.size.y = (double)cook_json_integer(cook_json_member(json, "pxHei"), 1, COOK_MOST_COORDINATE);
        entry.position.x = read_world_coordinate(json, "worldX");
        entry.position.y = read_world_coordinate(json, "worldY");
        if (is_linear && entry.position.x == -1 && entry.position.y == -1) {
            entry.position = strcmp(layout, "LinearVertical") == 0 ? (cook_vec2){0, next.y} : (cook_vec2){next.x, 0};
        }
        next = (cook_vec2){next.x + entry.size.x + LINEAR_GAP, next.y + entry.size.y + LINEAR_GAP};
        const char *iid = cook_ldtk_text(json, "iid");
        entry.iid = iid;
        if (iid != NULL &&
            cook_intern(project->cook, &project->level_iids, iid, strlen(iid)) == project->levels_by_iid.count) {
            COOK_PUSH(project->cook, project->levels_by_iid, (uint32_t)project->levels.count);
        }
        add_name(project, entry.member);
        add_name(project, entry.identifier);
        add_name(project, iid != NULL ? iid : entry.member);
        COOK_PUSH(project->cook, project->levels, entry);
    }
}

ldtk_project cook_ldtk_open(cook_context *cook, const cook_file *file)
{
    ldtk_project project = {.cook = cook, .path = file->path};
    project.root = cook_json_require(cook_json_parse_deferring(cook, file, "layerInstances"), COOK_JSON_OBJECT);
    cook_json_loosen(project.root);
    if (cook_json_exists(cook_json_member(project.root, "layerInstances"))) {
        cook_fail(cook, CODE_UNKNOWN_FORMAT, &(cubby_place){.file = file->path},
                  "Name it through its project, as in PROJECT.ldtk#LEVEL.",
                  "this is one level of an LDtk project, without the project's definitions");
    }
    cook_json_require(cook_json_member(project.root, "defs"), COOK_JSON_OBJECT);
    list_all_definitions(&project);
    uint32_t world_count = 0;
    COOK_JSON_ITEMS (world, cook_json_member(project.root, "worlds")) {
        list_levels(&project, world, cook_json_string(cook_json_member(world, "identifier")), world_count++);
    }
    if (world_count == 0) {
        list_levels(&project, project.root, NULL, 0);
    }
    if (project.levels.count == 0) {
        cook_json_fail(project.root, "Add a level to it.", "the project has no levels");
    }
    return project;
}

void cook_share_ldtk_project(cook_context *cook, const char *path)
{
    const cook_file file = cook_read_named_file(cook, path);
    ldtk_project *project = COOK_NEW(cook, ldtk_project, 1);
    *project = cook_ldtk_open(cook, &file);
    cook_share_file(cook, &file, project);
}

ldtk_project cook_ldtk_borrow(cook_context *cook, const ldtk_project *shared)
{
    ldtk_project project = *shared;
    project.cook = cook;
    project.root.document = cook_json_borrow(cook, shared->root.document);
    list_all_definitions(&project);
    return project;
}

_Noreturn static void fail_finding(const ldtk_project *project, const char *member, bool is_ambiguous)
{
    cook_context *cook = project->cook;
    const char **members = COOK_NEW(cook, const char *, project->levels.count);
    cook_text names = {0};
    for (size_t i = 0; i < project->levels.count; i++) {
        members[i] = project->levels.items[i].member;
        if (i <= MOST_NAMES_SHOWN) {
            cook_append(cook, &names, "%s%s", i > 0 ? ", " : "", i < MOST_NAMES_SHOWN ? members[i] : "and more");
        }
    }
    const char *nearest = member != NULL ? cook_closest_word(member, members, project->levels.count) : NULL;
    const char *remedy = cook_format(cook, "Name one of them, as in %s#%s, or cook them all into a folder.",
                                     cook_path_name(project->path), nearest != NULL ? nearest : members[0]);
    const cubby_place place = {.file = project->path};
    if (member == NULL) {
        cook_fail(cook, CODE_ARCHIVE_LEVEL, &place, remedy, "the project holds %zu levels: %s", project->levels.count,
                  names.items);
    }
    cook_fail(cook, CODE_ARCHIVE_LEVEL, &place, remedy, "the project has %s level \"%s\"; it holds %s",
              is_ambiguous ? "more than one" : "no", member, names.items);
}

const ldtk_entry *cook_ldtk_find_level(const ldtk_project *project, const char *member)
{
    uint32_t level = project->levels.count == 1 ? 0 : AMBIGUOUS;
    if (member != NULL) {
        const uint32_t number = cook_find_interned(&project->level_names, member, strlen(member));
        level = number != CUBBY_NONE ? project->levels_by_name.items[number] : CUBBY_NONE;
    }
    if (level >= project->levels.count) {
        fail_finding(project, member, level == AMBIGUOUS);
    }
    return &project->levels.items[level];
}

cook_json cook_ldtk_load_level(const ldtk_project *project, const ldtk_entry *entry, cook_json *layers)
{
    cook_context *cook = project->cook;
    cook_json level = entry->json;
    level.document = project->root.document;
    if (!cook_ldtk_has(level, "layerInstances") && cook_ldtk_has(level, "externalRelPath")) {
        const cook_json reference = cook_json_member(level, "externalRelPath");
        cook_file file;
        const char *failure = cook_try_read_file(
            cook, cook_path_join(cook, cook_path_folder(cook, project->path), cook_json_string(reference)), &file);
        if (failure != NULL) {
            const cubby_place place = cook_json_place(reference);
            cook_fail(cook, CODE_MISSING_REFERENCE, &place, "Restore the file, or save the project again from LDtk.",
                      "level \"%s\" is kept in \"%s\", which cannot be read: %s", entry->identifier,
                      cook_json_string(reference), failure);
        }
        level = cook_json_require(cook_json_parse_bulk(cook, &file, "intGridCsv"), COOK_JSON_OBJECT);
        cook_free(cook, file.bytes);
        const cook_json identifier = cook_json_member(level, "identifier");
        if (strcmp(cook_json_string(identifier), entry->identifier) != 0) {
            cook_json_fail(identifier, "Save the project again from LDtk.",
                           "the project expects level \"%s\" in this file", entry->identifier);
        }
    }
    *layers = cook_json_parse_deferred(cook_json_require(cook_json_member(level, "layerInstances"), COOK_JSON_ARRAY),
                                       "intGridCsv");
    cook_json_loosen(*layers);
    return level;
}

cook_names cook_list_ldtk_levels(cook_context *cook, const cook_file *file)
{
    const ldtk_project project = cook_ldtk_open(cook, file);
    cook_names names = {0};
    for (size_t i = 0; i < project.levels.count; i++) {
        COOK_PUSH(cook, names, project.levels.items[i].member);
    }
    return names;
}

cook_layout cook_ldtk_read_layout(cook_context *cook, const cook_file *file)
{
    const ldtk_project project = cook_ldtk_open(cook, file);
    cook_layout layout = {0};
    cook_interner groups = {0};
    for (size_t i = 0; i < project.levels.count; i++) {
        const ldtk_entry *entry = &project.levels.items[i];
        const uint32_t plane[2] = {entry->world_index, (uint32_t)entry->depth};
        if (!entry->is_linear) {
            const char *path = cook_format(cook, "%s#%s", file->path, entry->member);
            COOK_PUSH(cook, layout,
                      (cook_placement){path, entry->position, cook_intern(cook, &groups, plane, sizeof plane)});
        }
    }
    return layout;
}
