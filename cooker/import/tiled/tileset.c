// Reads tilesets, embedded or external, with their tiles and collision shapes.
#include "cooker/import/tiled/files.h"
#include "cooker/import/tiled/map.h"
#include "cooker/import/tiled/members.h"
#include "cooker/import/tiled/placement.h"
#include "cooker/import/tiled/properties.h"

#include <string.h>

typedef struct tileset_reader {
    tiled_reader *reader;
    tiled_file file; // with no tilesets: a tile's shapes cannot be tiles
    tiled_tileset *tileset;
    cook_table tiles_by_id;
    uint32_t missing_images;
    cook_json first_missing;
    const char *last_image; // where the picture last read is on disk, or NULL
} tileset_reader;

static uint32_t big_endian(const char *bytes)
{
    const uint8_t *at = (const uint8_t *)bytes;
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

// Old files leave the size to the picture.
static void measure_image(cook_context *cook, const char *path, source_image *image)
{
    cook_file file;
    if (cook_try_read_bytes(cook, path, &file) != NULL) {
        return;
    }
    if (cook_is_lfs_pointer(&file)) {
        cook_report(cook, CODE_MISSING_IMAGE, &(cubby_place){.file = path}, "Run `git lfs pull`.",
                    "the image is only a Git LFS pointer, so its size is not known");
    }
    if (file.size >= 24 && memcmp(file.bytes, "\x89PNG", 4) == 0) {
        image->width = big_endian(file.bytes + 16) & INT32_MAX;
        image->height = big_endian(file.bytes + 20) & INT32_MAX;
    }
    cook_free(cook, file.bytes);
}

static source_image read_image(tileset_reader *read, cook_json owner)
{
    tiled_path path;
    source_image image = cook_tiled_read_image(read->reader, &read->file, owner, &path);
    read->last_image = path.exists ? path.disk : NULL;
    if (image.path != NULL && !path.exists && read->missing_images++ == 0) {
        read->first_missing = cook_json_member(owner, "image");
    }
    if (path.exists && (image.width == 0 || image.height == 0)) {
        measure_image(read->reader->cook, path.disk, &image);
    }
    return image;
}

static tiled_tile *tile_with_id(tileset_reader *read, uint32_t id)
{
    tiled_tileset *tileset = read->tileset;
    uint32_t index = cook_table_get(&read->tiles_by_id, id);
    if (index == CUBBY_NONE) {
        index = (uint32_t)tileset->tiles.count;
        cook_table_set(read->reader->cook, &read->tiles_by_id, id, index);
        COOK_PUSH(read->reader->cook, tileset->tiles, (tiled_tile){.source.id = id});
        tileset->span = id >= tileset->span ? id + 1 : tileset->span;
    }
    return &tileset->tiles.items[index];
}

// JSON from before Tiled 1.2 keeps tiles under their ids.
static uint32_t id_from_key(cook_json member)
{
    double id = 0;
    const char *end = cook_parse_number(member.key, &id);
    if (end == NULL || *end != 0 || id < 0 || id >= SOURCE_TILE_NUMBER || id != floor(id)) {
        cook_json_fail(member, "Correct the key.", "\"%s\" is not the id of a tile", member.key);
    }
    return (uint32_t)id;
}

static void read_tile(tileset_reader *read, cook_json value, uint32_t id)
{
    tiled_reader *reader = read->reader;
    if (cook_table_get(&read->tiles_by_id, id) != CUBBY_NONE) {
        cook_json_fail(value, "Keep one of the two.", "the tileset describes tile %u twice", id);
    }
    tiled_tile *tile = tile_with_id(read, id);
    source_tile *source = &tile->source;
    source->class_name = cook_tiled_class_name(reader->cook, value);
    source->image = read_image(read, value);
    source->x = cook_tiled_count(value, "x", 0);
    source->y = cook_tiled_count(value, "y", 0);
    source->width = cook_tiled_count(value, "width", source->image.width);
    source->height = cook_tiled_count(value, "height", source->image.height);
    if (read->tileset->is_collection && (source->width == 0 || source->height == 0)) {
        source->width = read->tileset->source.tile_width;
        source->height = read->tileset->source.tile_height;
    }
    COOK_JSON_ITEMS (item, cook_json_member(value, "animation")) {
        const source_frame frame = {
            .tile = (uint32_t)cook_json_integer(cook_json_member(item, "tileid"), 0, SOURCE_TILE_NUMBER - 1),
            .milliseconds = cook_tiled_count(item, "duration", 0),
        };
        COOK_PUSH(reader->cook, source->frames, frame);
        read->tileset->span = frame.tile >= read->tileset->span ? frame.tile + 1 : read->tileset->span;
    }
    const cook_json group = cook_json_member(value, "objectgroup");
    source->properties = cook_tiled_own_properties(reader, &read->file, value);
    cook_tiled_inherit(reader, &source->properties, cook_tiled_own_properties(reader, &read->file, group), value);
    COOK_JSON_ITEMS (item, cook_json_member(group, "objects")) {
        tiled_object shape = cook_tiled_read_object(reader, &read->file, item);
        cook_tiled_inherit(reader, &shape.properties, cook_tiled_class_defaults(reader, shape.class_name, "object"),
                           item);
        if (cook_tiled_has_extent(&shape)) {
            COOK_PUSH(reader->cook, tile->shapes, shape);
        }
    }
}

static int compare_tiles(const void *left, const void *right, const void *user)
{
    (void)user;
    return (int)((const tiled_tile *)left)->source.id - (int)((const tiled_tile *)right)->source.id;
}

static void read_tiles(tileset_reader *read, cook_json value)
{
    tiled_reader *reader = read->reader;
    const cook_json tiles = cook_json_member(value, "tiles");
    if (cook_json_kind_of(tiles) == COOK_JSON_OBJECT) {
        COOK_JSON_MEMBERS (item, tiles) {
            read_tile(read, item, id_from_key(item));
        }
    } else {
        COOK_JSON_ITEMS (item, tiles) {
            read_tile(read, item, (uint32_t)cook_json_integer(cook_json_member(item, "id"), 0, SOURCE_TILE_NUMBER - 1));
        }
    }
    COOK_JSON_MEMBERS (item, cook_json_member(value, "tileproperties")) {
        const cook_json types = cook_json_member(cook_json_member(value, "tilepropertytypes"), item.key);
        source_properties properties = cook_tiled_read_properties(reader, &read->file, item, types);
        source_tile *tile = &tile_with_id(read, id_from_key(item))->source;
        cook_tiled_inherit(reader, &properties, tile->properties, item);
        tile->properties = properties;
    }
    tiled_tileset *tileset = read->tileset;
    cook_sort(reader->cook, tileset->tiles.items, tileset->tiles.count, sizeof(tiled_tile), compare_tiles, NULL);
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        source_tile *tile = &tileset->tiles.items[i].source;
        tileset->tiles.items[i].own_property_count = tile->properties.count;
        cook_tiled_inherit(reader, &tile->properties, cook_tiled_class_defaults(reader, tile->class_name, "tile"),
                           value);
    }
}

static uint32_t tiles_along(uint32_t image, uint32_t tile, const source_tileset *source)
{
    const int64_t room = (int64_t)image - source->margin + source->spacing;
    return room > 0 ? (uint32_t)(room / ((int64_t)tile + source->spacing)) : 0;
}

static void read_sheet(tileset_reader *read, cook_json value)
{
    source_tileset *source = &read->tileset->source;
    source->image = read_image(read, value);
    read->tileset->unmeasured_sheet = read->last_image;
    source->margin = cook_tiled_count(value, "margin", 0);
    source->spacing = cook_tiled_count(value, "spacing", 0);
    // A sheet that is embedded in the file has a size but no path.
    read->tileset->is_collection = source->image.path == NULL && source->image.width == 0;
    const int64_t least = read->tileset->is_collection ? 0 : 1;
    source->tile_width = (uint32_t)cook_json_integer(cook_json_member(value, "tilewidth"), least, COOK_MOST_COORDINATE);
    source->tile_height =
        (uint32_t)cook_json_integer(cook_json_member(value, "tileheight"), least, COOK_MOST_COORDINATE);
    source->columns = cook_tiled_count(value, "columns", 0);
    uint64_t count = cook_tiled_count(value, "tilecount", 0);
    if (!read->tileset->is_collection) {
        const uint32_t columns = tiles_along(source->image.width, source->tile_width, source);
        source->columns = source->columns > 0 ? source->columns : columns;
        count = count > 0 ? count : (uint64_t)columns * tiles_along(source->image.height, source->tile_height, source);
    }
    source->tile_count = count < SOURCE_TILE_NUMBER ? (uint32_t)count : SOURCE_TILE_NUMBER;
    read->tileset->span = source->tile_count;
}

void cook_tiled_measure_sheet(cook_context *cook, tiled_tileset *tileset)
{
    source_tileset *source = &tileset->source;
    source_image image = source->image;
    if (tileset->unmeasured_sheet == NULL) {
        return;
    }
    measure_image(cook, tileset->unmeasured_sheet, &image);
    tileset->unmeasured_sheet = NULL;
    const uint32_t columns = tiles_along(image.width, source->tile_width, source);
    const uint64_t count = (uint64_t)columns * tiles_along(image.height, source->tile_height, source);
    if (count > source->tile_count && count < SOURCE_TILE_NUMBER) {
        source->image = image;
        source->columns = columns;
        source->tile_count = (uint32_t)count;
        tileset->span = source->tile_count > tileset->span ? source->tile_count : tileset->span;
    }
}

static void read_drawing(tiled_tileset *tileset, cook_json value)
{
    static const char *const alignments[] = {"unspecified", "topleft", "top",        "topright", "left",
                                             "center",      "right",   "bottomleft", "bottom",   "bottomright"};
    static const char *const render_sizes[] = {"tile", "grid"};
    static const char *const fill_modes[] = {"stretch", "preserve-aspect-fit"};
    static const char *const grids[] = {"orthogonal", "isometric"};
    source_tileset *source = &tileset->source;
    const size_t alignment = cook_tiled_choice(value, "objectalignment", alignments, COOK_LENGTH(alignments));
    source->has_alignment = alignment > 0;
    if (alignment > 0) {
        const size_t row = (alignment - 1) / 3;
        source->alignment = (cook_vec2){(double)((alignment - 1) % 3) / 2, (double)row / 2};
    }
    source->tile_offset = cook_tiled_pair(cook_json_member(value, "tileoffset"), "x", "y", 0);
    source->fit_to_grid = cook_tiled_choice(value, "tilerendersize", render_sizes, COOK_LENGTH(render_sizes)) == 1;
    source->preserve_aspect = cook_tiled_choice(value, "fillmode", fill_modes, COOK_LENGTH(fill_modes)) == 1;
    const cook_json grid = cook_json_member(value, "grid");
    if (cook_tiled_choice(grid, "orientation", grids, COOK_LENGTH(grids)) == 1) {
        tileset->isometric_grid.x = cook_json_number_within(cook_json_member(grid, "width"), 1, COOK_MOST_COORDINATE);
        tileset->isometric_grid.y = cook_json_number_within(cook_json_member(grid, "height"), 1, COOK_MOST_COORDINATE);
    }
}

static void read_tileset(tiled_reader *reader, const tiled_file *file, cook_json value, tiled_tileset *tileset)
{
    cook_context *cook = reader->cook;
    tileset_reader read = {.reader = reader, .file = {.path = file->path, .root = file->root}, .tileset = tileset};
    source_tileset *source = &tileset->source;
    source->name = cook_tiled_text(cook, value, "name");
    source->name = source->name != NULL ? source->name : "";
    source->class_name = cook_tiled_text(cook, value, "class");
    source->properties = cook_tiled_own_properties(reader, file, value);
    cook_tiled_inherit(reader, &source->properties, cook_tiled_class_defaults(reader, source->class_name, "tileset"),
                       value);
    read_sheet(&read, value);
    read_drawing(tileset, value);
    read_tiles(&read, value);
    cook_free(cook, read.tiles_by_id.slots);
    if (tileset->span > source->tile_count) {
        cook_tiled_measure_sheet(cook, tileset);
    }
    if (read.missing_images > 0) {
        const cubby_place place = cook_json_place(read.first_missing);
        const char *others =
            read.missing_images > 1 ? cook_format(cook, ", as are %u more", read.missing_images - 1) : "";
        cook_report(cook, CODE_MISSING_IMAGE, &place, "Cooking does not need it, but the game will.",
                    "the image \"%s\" of tileset \"%s\" is missing%s", cook_json_string(read.first_missing),
                    source->name, others);
    }
}

static tiled_tileset *new_tileset(tiled_reader *reader)
{
    tiled_tileset *tileset = COOK_NEW(reader->cook, tiled_tileset, 1);
    tileset->source.name = "";
    COOK_PUSH(reader->cook, reader->tilesets, tileset);
    return tileset;
}

static tiled_tileset *load_tileset(tiled_reader *reader, const tiled_file *from, cook_json reference)
{
    // Automapping rules use a tileset that is built into the editor.
    const char *written = cook_json_string(reference);
    if (strcmp(written, ":/automap-tiles.tsx") == 0 || strcmp(written, "qrc:/automap-tiles.tsx") == 0) {
        return new_tileset(reader);
    }
    const tiled_path path = cook_tiled_resolve(reader, from, reference);
    const uint32_t index = cook_intern(reader->cook, &reader->tileset_paths, path.stored, strlen(path.stored));
    if (index == reader->external_tilesets.count) {
        tiled_tileset *tileset = new_tileset(reader);
        COOK_PUSH(reader->cook, reader->external_tilesets, tileset);
        const tiled_file file = cook_tiled_open(reader, path, reference, "tileset");
        read_tileset(reader, &file, file.root, tileset);
        cook_tiled_close(reader, &file);
    }
    return reader->external_tilesets.items[index];
}

void cook_tiled_add_tileset(tiled_reader *reader, tiled_file *file, cook_json entry)
{
    tiled_numbered added = {(uint32_t)cook_json_integer(cook_json_member(entry, "firstgid"), 1, SOURCE_TILE_NUMBER),
                            NULL};
    const cook_json reference = cook_json_member(entry, "source");
    if (cook_json_string_or(reference, "")[0] != 0) {
        added.tileset = load_tileset(reader, file, reference);
    } else {
        added.tileset = new_tileset(reader);
        read_tileset(reader, file, entry, added.tileset);
    }
    // Tiled writes them in order. Of two with one first id, the earlier has no tiles, and the later owns the ids.
    COOK_PUSH(reader->cook, file->tilesets, added);
    tiled_numbered *items = file->tilesets.items;
    for (size_t i = file->tilesets.count - 1; i > 0 && items[i - 1].first > added.first; i--) {
        items[i] = items[i - 1];
        items[i - 1] = added;
    }
}
