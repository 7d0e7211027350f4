// A world: maps that are placed side by side in one level.
#include "cooker/import/layout.h"
#include "cooker/import/tiled/files.h"
#include "cooker/import/tiled/map.h"
#include "cooker/import/tiled/members.h"
#include "cooker/import/tiled/properties.h"
#include "cooker/text/regex.h"

#include <string.h>

typedef void map_visitor(tiled_reader *reader, tiled_path path, cook_json reference, cook_vec2 position, void *user);

static void add_map(tiled_reader *reader, tiled_path path, cook_json reference, cook_vec2 position, void *user)
{
    (void)user;
    const tiled_file file = cook_tiled_open(reader, path, reference, "map");
    cook_tiled_read_map(reader, file, path.stored, position);
    cook_tiled_close(reader, &file);
}

// As in Tiled, what is not a whole number counts as 0.
static double captured_number(const cook_regex *regex, uint32_t group)
{
    const char *text = cook_regex_group(regex, group);
    double number = 0;
    const char *end = text != NULL && strpbrk(text, ".eE") == NULL ? cook_parse_number(text, &number) : NULL;
    return end != NULL && *end == '\0' ? fmax(-INT32_MAX, fmin(number, INT32_MAX)) : 0;
}

static void visit_matching_maps(tiled_reader *reader, const tiled_file *world, cook_json entry, map_visitor *visit,
                                void *user)
{
    cook_context *cook = reader->cook;
    const cook_json pattern = cook_json_member(entry, "regexp");
    cook_regex *regex = cook_regex_compile(cook, pattern);
    if (cook_regex_group_count(regex) != 2) {
        cook_json_fail(pattern, "Correct the pattern, or list the maps under \"maps\".",
                       "the pattern must have two groups in brackets, which capture x and y");
    }
    const cook_vec2 multiplier = cook_tiled_pair(entry, "multiplierX", "multiplierY", 1);
    const cook_vec2 offset = cook_tiled_pair(entry, "offsetX", "offsetY", 0);
    const char *folder = cook_path_folder(cook, world->path.disk);
    const cook_names names = cook_list_folder(cook, folder, "*");
    for (size_t i = 0; i < names.count; i++) {
        if (!cook_regex_search(regex, names.items[i])) {
            continue;
        }
        // A loose pattern also catches pictures, backups and the blobs cooked from the maps.
        const tiled_path path = {cook_path_join(cook, folder, names.items[i]), names.items[i], true};
        if (cook_ends_with_ignoring_case(path.stored, ".tmx") || cook_ends_with_ignoring_case(path.stored, ".tmj") ||
            cook_ends_with_ignoring_case(path.stored, ".json") || cook_ends_with_ignoring_case(path.stored, ".xml")) {
            visit(reader, path, pattern,
                  (cook_vec2){captured_number(regex, 1) * multiplier.x + offset.x,
                              captured_number(regex, 2) * multiplier.y + offset.y},
                  user);
        }
    }
}

static void visit_maps(tiled_reader *reader, const tiled_file *world, map_visitor *visit, void *user)
{
    COOK_JSON_ITEMS (entry, cook_json_member(world->root, "maps")) {
        const cook_json reference = cook_json_member(entry, "fileName");
        const cook_vec2 position = cook_tiled_pair(entry, "x", "y", 0);
        visit(reader, cook_tiled_resolve(reader, world, reference), reference, position, user);
    }
    COOK_JSON_ITEMS (entry, cook_json_member(world->root, "patterns")) {
        visit_matching_maps(reader, world, entry, visit, user);
    }
}

void cook_tiled_read_world(tiled_reader *reader, const tiled_file *world)
{
    visit_maps(reader, world, add_map, NULL);
    source_properties *properties = &reader->level->source->properties;
    *properties = cook_tiled_own_properties(reader, world, world->root);
    cook_tiled_clear_references(reader->cook, properties);
    cook_tiled_link_across_maps(reader->level);
    if (reader->numberings.count == 0) {
        cook_json_fail(world->root, "Add a map to it, or correct its pattern.", "the world has no maps");
    }
}

static void place_map(tiled_reader *reader, tiled_path path, cook_json reference, cook_vec2 position, void *layout)
{
    (void)reference;
    COOK_PUSH(reader->cook, *(cook_layout *)layout, (cook_placement){path.disk, position, 0});
}

cook_layout cook_tiled_read_layout(cook_context *cook, const cook_file *file)
{
    tiled_reader reader = {.cook = cook};
    const tiled_file world = {.path = {file->path, cook_path_name(file->path), true},
                              .root = cook_tiled_parse(cook, file)};
    cook_layout layout = {0};
    visit_maps(&reader, &world, place_map, &layout);
    return layout;
}
