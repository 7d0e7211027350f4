// Runs the two passes over a Tiled map or world.
#include "cooker/import/tiled/files.h"
#include "cooker/import/tiled/map.h"
#include "cooker/import/tiled/shapes.h"

#include <string.h>

static bool is_world(cook_context *cook, cook_json root)
{
    // Old files do not give their type.
    const bool has_maps =
        cook_json_exists(cook_json_member(root, "maps")) || cook_json_exists(cook_json_member(root, "patterns"));
    const char *guess = has_maps && !cook_json_exists(cook_json_member(root, "layers")) ? "world" : "map";
    const char *type = cook_json_string_or(cook_json_member(root, "type"), guess);
    if (strcmp(type, "map") != 0 && strcmp(type, "world") != 0) {
        const cubby_place place = cook_json_place(root);
        cook_fail(cook, CODE_UNKNOWN_FORMAT, &place, "Cook a map or a world; tilesets and templates come with it.",
                  "the file's type is \"%s\", and not \"map\" or \"world\"", type);
    }
    return strcmp(type, "world") == 0;
}

void cook_import_tiled(cook_context *cook, cook_import *import)
{
    source_level *source = import->level;
    tiled_level level = {.cook = cook, .path = import->file.path, .settings = import->settings, .source = source};
    tiled_reader reader = {.cook = cook, .level = &level};
    const tiled_file file = {.path = {import->file.path, cook_path_name(import->file.path), true},
                             .root = cook_tiled_parse(cook, &import->file)};
    source->dimensions = 2;
    source->map.is_present = true;
    if (is_world(cook, file.root)) {
        cook_tiled_read_world(&reader, &file);
    } else {
        cook_tiled_read_map(&reader, file, NULL, (cook_vec2){0, 0});
        source->properties = source->map.parts.items[0].properties;
    }
    cook_json_close(file.root);
    cook_tiled_number_tiles(&reader);
    cook_tiled_build_shapes(&level);
    cook_free(cook, level.objects.items);
}
