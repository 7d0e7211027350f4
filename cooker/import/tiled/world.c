// A world: maps that are placed side by side in one level.
#include "cooker/import/tiled/pattern.h"
#include "cooker/import/tiled/read.h"

static void add_map(tiled_reader *reader, tiled_path path, cook_json reference, cook_vec2 position)
{
    const tiled_file file = cook_tiled_open(reader, path, reference, "map");
    cook_tiled_read_map(reader, file, path.stored, position);
    cook_tiled_close(reader, &file);
}

static void add_matching_maps(tiled_reader *reader, const tiled_file *world, cook_json entry)
{
    cook_context *cook = reader->cook;
    const cook_json pattern = cook_json_member(entry, "regexp");
    const cook_vec2 multiplier = cook_tiled_pair(entry, "multiplierX", "multiplierY", 1);
    const cook_vec2 offset = cook_tiled_pair(entry, "offsetX", "offsetY", 0);
    const char *folder = cook_path_folder(cook, world->path.disk);
    const cook_names names = cook_list_folder(cook, folder, "*");
    for (size_t i = 0; i < names.count; i++) {
        double captures[2];
        if (!cook_tiled_match_name(pattern, names.items[i], captures)) {
            continue;
        }
        // A loose pattern also catches pictures, backups and the blobs cooked from the maps.
        const tiled_path path = {cook_path_join(cook, folder, names.items[i]), names.items[i], true};
        if (cook_ends_with_ignoring_case(path.stored, ".tmx") || cook_ends_with_ignoring_case(path.stored, ".tmj") ||
            cook_ends_with_ignoring_case(path.stored, ".json") || cook_ends_with_ignoring_case(path.stored, ".xml")) {
            add_map(reader, path, pattern,
                    (cook_vec2){captures[0] * multiplier.x + offset.x, captures[1] * multiplier.y + offset.y});
        }
    }
}

void cook_tiled_read_world(tiled_reader *reader, const tiled_file *world)
{
    COOK_JSON_ITEMS (entry, cook_json_member(world->root, "maps")) {
        const cook_json reference = cook_json_member(entry, "fileName");
        const cook_vec2 position = cook_tiled_pair(entry, "x", "y", 0);
        add_map(reader, cook_tiled_resolve(reader, world, reference), reference, position);
    }
    COOK_JSON_ITEMS (entry, cook_json_member(world->root, "patterns")) {
        add_matching_maps(reader, world, entry);
    }
    if (reader->numberings.count == 0) {
        cook_json_fail(world->root, "Add a map to it, or correct its pattern.", "the world has no maps");
    }
}
