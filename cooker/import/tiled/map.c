// A map and its layers.
#include "cooker/import/tiled/map.h"
#include "cooker/import/tiled/members.h"
#include "cooker/import/tiled/placement.h"
#include "cooker/import/tiled/properties.h"

#include <string.h>

enum {
    MOST_CHECKED_IDS = 1 << 20,
};

static source_geometry read_geometry(cook_json root)
{
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up"};
    static const char *const axes[] = {"y", "x"};
    static const char *const indices[] = {"odd", "even"};
    source_geometry geometry = {0};
    geometry.orientation = (source_orientation)cook_json_choice(cook_json_member(root, "orientation"), orientations,
                                                                COOK_LENGTH(orientations));
    geometry.render_order = (source_render_order)cook_tiled_choice(root, "renderorder", orders, COOK_LENGTH(orders));
    geometry.infinite = cook_json_bool_or(cook_json_member(root, "infinite"), false);
    geometry.width = (int32_t)cook_json_integer(cook_json_member(root, "width"), 0, INT32_MAX);
    geometry.height = (int32_t)cook_json_integer(cook_json_member(root, "height"), 0, INT32_MAX);
    const bool is_staggered = geometry.orientation == SOURCE_STAGGERED || geometry.orientation == SOURCE_HEXAGONAL;
    const int64_t least = is_staggered ? 2 : 1; // half a pixel rounds down to no cell at all
    geometry.tile_width = (int32_t)cook_json_integer(cook_json_member(root, "tilewidth"), least, COOK_MOST_COORDINATE);
    geometry.tile_height =
        (int32_t)cook_json_integer(cook_json_member(root, "tileheight"), least, COOK_MOST_COORDINATE);
    if (is_staggered) {
        geometry.stagger_x = cook_tiled_choice(root, "staggeraxis", axes, COOK_LENGTH(axes)) == 1;
        geometry.stagger_even = cook_tiled_choice(root, "staggerindex", indices, COOK_LENGTH(indices)) == 1;
    }
    if (geometry.orientation == SOURCE_HEXAGONAL) {
        geometry.hex_side =
            (int32_t)cook_json_integer_or(cook_json_member(root, "hexsidelength"), 0, COOK_MOST_COORDINATE, 0);
    }
    if (geometry.orientation == SOURCE_OBLIQUE) {
        geometry.skew = cook_tiled_pair(root, "skewx", "skewy", 0);
    }
    return geometry;
}

static uint32_t multiply_colors(uint32_t left, uint32_t right)
{
    uint32_t product = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        product |= ((left >> shift & 0xFF) * (right >> shift & 0xFF) + 127) / 255 << shift;
    }
    return product;
}

// What a layer has whatever its kind, with its group's folded in.
static source_layer read_common(tiled_reader *reader, const tiled_file *file, cook_json value,
                                const source_layer *group)
{
    static const char *const kinds[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
    cook_context *cook = reader->cook;
    source_layer layer = {.part = group->part, .geometry = group->geometry};
    layer.name = cook_tiled_text(cook, value, "name");
    layer.name = layer.name != NULL ? layer.name : "";
    cook_json_set_scope(value, layer.name, 0);
    layer.kind = (source_layer_kind)cook_json_choice(cook_json_member(value, "type"), kinds, COOK_LENGTH(kinds));
    layer.id = cook_tiled_count(value, "id", 0);
    layer.class_name = cook_tiled_text(cook, value, "class");
    const char *mode = cook_tiled_text(cook, value, "mode");
    layer.blend_mode = mode != NULL && strcmp(mode, "normal") != 0 ? mode : NULL;
    layer.visible = cook_json_bool_or(cook_json_member(value, "visible"), true) && group->visible;
    layer.opacity = fmax(0, fmin(cook_tiled_number(value, "opacity", 1), 1)) * group->opacity;
    layer.tint = multiply_colors(cook_tiled_color(value, "tintcolor", UINT32_MAX), group->tint);

    // Before offsets, an image layer kept its place in pixels under x and y.
    const bool is_old_image = layer.kind == SOURCE_LAYER_IMAGE && !cook_json_exists(cook_json_member(value, "offsetx"));
    const cook_vec2 old = is_old_image ? cook_tiled_pair(value, "x", "y", 0) : (cook_vec2){0, 0};
    layer.offset.x = group->offset.x + cook_tiled_number(value, "offsetx", old.x);
    layer.offset.y = group->offset.y + cook_tiled_number(value, "offsety", old.y);
    const cook_vec2 parallax = cook_tiled_pair(value, "parallaxx", "parallaxy", 1);
    layer.parallax = (cook_vec2){parallax.x * group->parallax.x, parallax.y * group->parallax.y};
    if (fmax(fabs(layer.parallax.x), fabs(layer.parallax.y)) > TILED_MOST_NUMBER) {
        cook_json_fail(value, "Use smaller factors.", "the parallax factors of the layer and its groups are too large");
    }
    layer.properties = cook_tiled_own_properties(reader, file, value);
    cook_tiled_inherit(reader, &layer.properties, cook_tiled_class_defaults(reader, layer.class_name, "layer"), value);
    return layer;
}

static const char *read_picture(tiled_reader *reader, const tiled_file *file, cook_json value, source_layer *layer)
{
    tiled_path path;
    layer->image = cook_tiled_read_image(reader, file, value, &path);
    layer->repeat_x = cook_json_bool_or(cook_json_member(value, "repeatx"), false);
    layer->repeat_y = cook_json_bool_or(cook_json_member(value, "repeaty"), false);
    if (layer->image.path != NULL && !path.exists) {
        const cook_json reference = cook_json_member(value, "image");
        const cubby_place place = cook_json_place(reference);
        cook_report(reader->cook, CODE_MISSING_IMAGE, &place, "Cooking does not need it, but the game will.",
                    "the image \"%s\" is missing", cook_json_string(reference));
    }
    return path.exists ? path.disk : NULL;
}

static void read_objects(tiled_reader *reader, const tiled_file *file, cook_json value, uint32_t index)
{
    static const char *const orders[] = {"topdown", "index"};
    source_level *source = reader->level->source;
    source_layer *layer = &source->map.layers.items[index];
    layer->draw_by_index = cook_tiled_choice(value, "draworder", orders, COOK_LENGTH(orders)) == 1;
    layer->first_object = (uint32_t)source->objects.count;
    COOK_JSON_ITEMS (item, cook_json_member(value, "objects")) {
        cook_tiled_add_object(reader, file, item, index);
        layer->object_count++;
    }
}

static void read_layers(tiled_reader *reader, tiled_map *map, cook_json values, const source_layer *group,
                        uint32_t parent, uint32_t depth)
{
    cook_context *cook = reader->cook;
    tiled_level *level = reader->level;
    const size_t count = cook_json_count(values);
    size_t done = 0;
    COOK_JSON_ITEMS (value, values) {
        cook_progress(cook, "read", depth == 0 ? (double)done++ / (double)count : 0.5);
        source_layer layer = read_common(reader, &map->file, value, group);
        tiled_layer extra = {.place = cook_json_place(value)};
        if (depth > COOK_MOST_NESTING) {
            cook_fail(cook, CODE_LIMIT_EXCEEDED, &extra.place, "Flatten the groups.",
                      "groups are nested more than %d deep", COOK_MOST_NESTING);
        }
        layer.parent = parent;
        if (layer.kind == SOURCE_LAYER_TILES) {
            cook_tiled_read_chunks(reader, map, value, &layer);
        } else if (layer.kind == SOURCE_LAYER_IMAGE) {
            extra.image_path = read_picture(reader, &map->file, value, &layer);
        }
        const uint32_t index = (uint32_t)level->layers.count;
        COOK_PUSH(cook, level->layers, extra);
        COOK_PUSH(cook, level->source->map.layers, layer);
        COOK_PUSH(cook, level->source->plane.layer_names, layer.name);
        if (layer.kind == SOURCE_LAYER_OBJECTS) {
            read_objects(reader, &map->file, value, index);
        } else if (layer.kind == SOURCE_LAYER_GROUP) {
            read_layers(reader, map, cook_json_member(value, "layers"), &layer, index, depth + 1);
        }
        cook_json_set_scope(value, NULL, 0);
    }
}

// The box around a map's cells. Those of an infinite map are its chunks', if it has any.
static void extend_level(tiled_reader *reader, const source_part *part, cook_json root)
{
    source_level *source = reader->level->source;
    tiled_box box = cook_tiled_empty_box();
    for (size_t i = part->first_layer; i < source->map.layers.count && part->geometry.infinite; i++) {
        const source_layer *layer = &source->map.layers.items[i];
        for (size_t chunk = 0; chunk < layer->chunks.count; chunk++) {
            box = cook_tiled_join(box,
                                  cook_tiled_chunk_box(&part->geometry, part->position, &layer->chunks.items[chunk]));
        }
    }
    if (box.minimum.x > box.maximum.x) {
        const source_chunk whole = {.width = (uint32_t)part->geometry.width, .height = (uint32_t)part->geometry.height};
        box = cook_tiled_chunk_box(&part->geometry, part->position, &whole);
    }
    const cubby_place place = cook_json_place(cook_json_member(root, "width"));
    cook_tiled_check_box(reader->cook, box, &place);
    if (source->map.parts.count > 0) {
        box = cook_tiled_join(box, (tiled_box){source->plane.minimum, source->plane.maximum});
    }
    source->plane.minimum = box.minimum;
    source->plane.maximum = box.maximum;
}

static tiled_map read_tilesets(tiled_reader *reader, tiled_file file)
{
    COOK_JSON_ITEMS (entry, cook_json_member(file.root, "tilesets")) {
        cook_tiled_add_tileset(reader, &file, entry);
    }
    uint64_t id_count = 1;
    if (file.tilesets.count > 0) {
        const tiled_numbered last = file.tilesets.items[file.tilesets.count - 1];
        id_count = (uint64_t)last.first + last.tileset->span + 1024; // old files do not say how many there are
    }
    tiled_map map = {.file = file,
                     .checked_count = id_count < MOST_CHECKED_IDS ? (uint32_t)id_count : MOST_CHECKED_IDS};
    map.checked = COOK_NEW(reader->cook, uint8_t, map.checked_count);
    map.checked[0] = 1;
    return map;
}

void cook_tiled_read_map(tiled_reader *reader, tiled_file file, const char *name, cook_vec2 position)
{
    cook_context *cook = reader->cook;
    source_level *source = reader->level->source;
    const cook_json root = file.root;
    const uint32_t first_object = (uint32_t)source->objects.count;
    // A map that was made in memory has no path, and so no project.
    if (reader->numberings.count == 0 && source->path != NULL) {
        reader->project_folder = cook_path_folder(cook, file.path.disk);
    }
    source_part part = {.name = name, .position = position, .first_layer = (uint32_t)source->map.layers.count};
    part.geometry = read_geometry(root);
    part.class_name = cook_tiled_text(cook, root, "class");
    part.parallax_origin = cook_tiled_pair(root, "parallaxoriginx", "parallaxoriginy", 0);
    part.background_color = cook_tiled_color(root, "backgroundcolor", 0);
    part.properties = cook_tiled_own_properties(reader, &file, root);
    cook_tiled_inherit(reader, &part.properties, cook_tiled_class_defaults(reader, part.class_name, "map"), root);

    const cook_json layers = cook_json_require(cook_json_member(root, "layers"), COOK_JSON_ARRAY);
    cook_tiled_count_cells(reader, layers);
    tiled_map map = read_tilesets(reader, file);
    const source_layer top = {.part = (uint32_t)source->map.parts.count,
                              .visible = true,
                              .opacity = 1,
                              .tint = UINT32_MAX,
                              .offset = position,
                              .parallax = {1, 1},
                              .geometry = part.geometry};
    read_layers(reader, &map, layers, &top, CUBBY_NONE, 0);
    part.layer_count = (uint32_t)source->map.layers.count - part.first_layer;
    extend_level(reader, &part, root);
    cook_free(cook, map.checked);

    COOK_PUSH(cook, reader->numberings, map.file.tilesets);
    COOK_PUSH(cook, reader->level->part_paths, file.path.disk);
    COOK_PUSH(cook, source->map.parts, part);
    cook_tiled_resolve_references(reader->level, top.part, first_object);
}
