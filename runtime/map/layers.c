// Maps, layers and tilesets, as the public structs.
#include "runtime/map/records.h"

#include <string.h>

static cubby_image describe_image(const cubby_level *level, const blob_image *image)
{
    return (cubby_image){level_string(level, image->path), image->width, image->height, image->transparent_color, 0};
}

cubby_map_info cubby_get_map_info(const cubby_level *level)
{
    if (level_map_summary_count(level) == 0) {
        return (cubby_map_info){0};
    }
    return (cubby_map_info){
        .tile_count = level_map_summary(level)->tile_count,
        .map_count = level_maps_count(level),
        .layer_count = level_layers_count(level),
        .tile_layer_count = level_map_summary(level)->tile_layer_count,
        .tileset_count = level_tilesets_count(level),
    };
}

bool cubby_get_map(const cubby_level *level, uint32_t index, cubby_map *map)
{
    if (index >= level_maps_count(level)) {
        return false;
    }
    const blob_map *record = &level_maps(level)[index];
    const uint8_t orientation = record->lattice.orientation;
    *map = (cubby_map){
        .name = level_string(level, record->name),
        .class_name = level_string(level, record->class_name),
        .orientation = orientation <= CUBBY_OBLIQUE ? (cubby_orientation)orientation : CUBBY_ORTHOGONAL,
        .columns = (uint32_t)record->size[0],
        .rows = (uint32_t)record->size[1],
        .tile_size = map_vec2(record->lattice.tile_size),
        .position = map_vec2(record->position),
        .parallax_origin = map_vec2(record->parallax_origin),
        .background_color = record->background_color,
        .first_layer = record->layers.first,
        .layer_count = record->layers.count,
        .infinite = record->infinite != 0,
        .properties = map_properties(record->properties),
    };
    return true;
}

bool cubby_get_layer(const cubby_level *level, uint32_t index, cubby_layer *layer)
{
    const blob_layer *record = map_layer(level, index);
    if (record == NULL) {
        return false;
    }
    *layer = (cubby_layer){
        .name = level_string(level, record->name),
        .class_name = level_string(level, record->class_name),
        .blend_mode = level_string(level, record->blend_mode),
        .image = describe_image(level, &record->image),
        .kind = record->kind <= CUBBY_LAYER_GROUP ? (cubby_layer_kind)record->kind : CUBBY_LAYER_GROUP,
        .id = record->id,
        .parent = record->parent < index ? record->parent : CUBBY_NONE,
        .map = record->map,
        .region = layer_region(record),
        .first_object = record->objects.first,
        .object_count = record->objects.count,
        .tint = record->tint,
        .opacity = record->opacity,
        .offset = map_vec2(record->offset),
        .parallax = map_vec2(record->parallax),
        .visible = (record->flags & BLOB_LAYER_VISIBLE) != 0,
        .repeat_x = (record->flags & BLOB_LAYER_REPEAT_X) != 0,
        .repeat_y = (record->flags & BLOB_LAYER_REPEAT_Y) != 0,
        .draw_by_index = (record->flags & BLOB_LAYER_DRAW_BY_INDEX) != 0,
        .properties = map_properties(record->properties),
    };
    return true;
}

uint32_t cubby_find_layer(const cubby_level *level, const char *name)
{
    for (uint32_t i = 0; name != NULL && i < level_layers_count(level); i++) {
        if (strcmp(level_string(level, level_layers(level)[i].name), name) == 0) {
            return i;
        }
    }
    return CUBBY_NONE;
}

static float parallax_along(float camera, float origin, float factor)
{
    const float shift = (camera - origin) * (1 - factor);
    return shift * 0 == 0 ? shift : 0; // A camera at infinity, or NaN, moves nothing.
}

cubby_vec2 cubby_parallax_shift(const cubby_level *level, uint32_t layer, cubby_vec2 camera)
{
    const blob_layer *record = map_layer(level, layer);
    if (record == NULL) {
        return (cubby_vec2){0, 0};
    }
    const float *origin = level_maps(level)[record->map].parallax_origin;
    return (cubby_vec2){parallax_along(camera.x, origin[0], record->parallax[0]),
                        parallax_along(camera.y, origin[1], record->parallax[1])};
}

bool cubby_get_tileset(const cubby_level *level, uint32_t index, cubby_tileset *tileset)
{
    if (index >= level_tilesets_count(level)) {
        return false;
    }
    const blob_tileset *record = &level_tilesets(level)[index];
    *tileset = (cubby_tileset){
        .name = level_string(level, record->name),
        .class_name = level_string(level, record->class_name),
        .image = describe_image(level, &record->image),
        .first_tile = record->first_tile,
        .tile_count = record->tile_count,
        .columns = record->columns,
        .tile_width = record->tile_size[0],
        .tile_height = record->tile_size[1],
        .margin = record->margin,
        .spacing = record->spacing,
        .tile_offset = map_vec2(record->tile_offset),
        .alignment = map_vec2(record->alignment),
        .has_alignment = (record->flags & BLOB_TILESET_HAS_ALIGNMENT) != 0,
        .fit_to_grid = (record->flags & BLOB_TILESET_FIT_TO_GRID) != 0,
        .preserve_aspect = (record->flags & BLOB_TILESET_PRESERVE_ASPECT) != 0,
        .properties = map_properties(record->properties),
    };
    return true;
}

uint32_t cubbyi_find_first(const void *array, size_t size, size_t offset, blob_range range, uint32_t key)
{
    uint32_t low = range.first;
    for (uint32_t high = range.first + range.count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (packed_or_plain_word(array, size, middle, offset / 4) < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Adds what the tileset says about this tile in particular.
static void describe_own_tile(const cubby_level *level, const blob_tileset *tileset, cubby_tile_info *info)
{
    const uint32_t index = MAP_FIND_FIRST(level, tiles, blob_tile, id, tileset->tiles, info->id);
    if (index - tileset->tiles.first == tileset->tiles.count ||
        LEVEL_FIELD(level, tiles, blob_tile, index, id) != info->id) {
        return;
    }
    const blob_tile tile = level_tiles_at(level, index);
    info->class_name = level_string(level, tile.class_name);
    info->properties = map_properties(tile.properties);
    if (tile.frames.count != 0) {
        info->frames = (const cubby_frame *)&level_frames(level)[tile.frames.first];
        info->frame_count = tile.frames.count;
    }
    if (tile.image.path != 0) {
        info->image = describe_image(level, &tile.image);
        info->x = tile.rectangle[0];
        info->y = tile.rectangle[1];
        info->width = tile.rectangle[2];
        info->height = tile.rectangle[3];
    }
}

bool cubby_get_tile_info(const cubby_level *level, uint32_t tile, cubby_tile_info *info)
{
    const uint32_t number = tile & CUBBY_TILE_NUMBER;
    const blob_range all = {0, level_tilesets_count(level)};
    const uint32_t before = MAP_FIND_FIRST(level, tilesets, blob_tileset, first_tile, all, number + 1);
    if (number == 0 || before == 0) {
        return false;
    }
    const blob_tileset *tileset = &level_tilesets(level)[before - 1];
    *info = (cubby_tile_info){
        .class_name = "",
        .image = {.path = ""},
        .width = tileset->tile_size[0],
        .height = tileset->tile_size[1],
        .tileset = before - 1,
        .id = number - tileset->first_tile,
    };
    if (tileset->image.path != 0 && (info->id < tileset->tile_count || tileset->tile_count == 0)) {
        const uint32_t columns = tileset->columns != 0 ? tileset->columns : UINT32_MAX;
        info->image = describe_image(level, &tileset->image);
        info->x = tileset->margin + info->id % columns * (info->width + tileset->spacing);
        info->y = tileset->margin + info->id / columns * (info->height + tileset->spacing);
    }
    describe_own_tile(level, tileset, info);
    return true;
}

uint32_t cubby_animate_tile(const cubby_level *level, uint32_t tile, uint64_t milliseconds)
{
    cubby_tile_info info;
    if (!cubby_get_tile_info(level, tile, &info) || info.frame_count == 0) {
        return tile;
    }
    // A frame of no duration never ends, so the time does not wrap.
    uint64_t period = 0;
    bool loops = true;
    for (uint32_t i = 0; i < info.frame_count; i++) {
        period += info.frames[i].milliseconds;
        loops = loops && info.frames[i].milliseconds != 0;
    }
    const cubby_frame *frame = info.frames;
    for (uint64_t time = loops ? milliseconds % period : milliseconds;
         frame->milliseconds != 0 && time >= frame->milliseconds; frame++) {
        time -= frame->milliseconds;
    }
    return (tile & ~CUBBY_TILE_NUMBER) | (frame->tile & CUBBY_TILE_NUMBER);
}
