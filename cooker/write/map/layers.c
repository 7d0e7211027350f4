// Tilesets, maps and layers.
#include "cooker/write/map/writer.h"

#include "cubby/map.h"

_Static_assert((int)SOURCE_OBLIQUE == (int)CUBBY_OBLIQUE, "orientations are stored as they are");
_Static_assert((int)SOURCE_LAYER_GROUP == (int)CUBBY_LAYER_GROUP, "kinds of layer are stored as they are");
_Static_assert(SOURCE_RIGHT_UP == 1 && SOURCE_LEFT_DOWN == 2, "the runtime reads the render order as two bits");

static blob_string add_text(const map_writer *writer, const char *text)
{
    return cook_add_string(writer->cook, writer->sections, text);
}

static void narrow_vec2(const map_writer *writer, cook_vec2 vector, float values[2])
{
    values[0] = cook_narrow(writer, vector.x, NULL);
    values[1] = cook_narrow(writer, vector.y, NULL);
}

static blob_image make_image(const map_writer *writer, const source_image *image)
{
    return (blob_image){add_text(writer, image->path), image->width, image->height, image->transparent_color};
}

static blob_tile make_tile(map_writer *writer, map_pool *frames, const source_tileset *tileset, const source_tile *tile)
{
    blob_frame *sequence = COOK_NEW(writer->cook, blob_frame, tile->frames.count);
    for (size_t i = 0; i < tile->frames.count; i++) {
        sequence[i] =
            (blob_frame){tileset->first_tile + tile->frames.items[i].tile, tile->frames.items[i].milliseconds};
    }
    blob_tile record = {.id = tile->id, .rectangle = {tile->x, tile->y, tile->width, tile->height}};
    record.class_name = add_text(writer, tile->class_name);
    record.image = make_image(writer, &tile->image);
    record.frames = cook_add_to_pool(writer->cook, frames, sequence, tile->frames.count);
    record.properties = cook_add_properties(writer, &tile->properties);
    cook_free(writer->cook, sequence);
    return record;
}

static blob_tileset make_tileset(map_writer *writer, const source_tileset *tileset)
{
    blob_tileset record = {
        .first_tile = tileset->first_tile,
        .tile_count = tileset->image.path != NULL ? tileset->tile_count : (uint32_t)tileset->tiles.count,
        .columns = tileset->columns,
        .tile_size = {tileset->tile_width, tileset->tile_height},
        .margin = tileset->margin,
        .spacing = tileset->spacing,
        .flags = (tileset->fit_to_grid ? BLOB_TILESET_FIT_TO_GRID : 0U) |
                 (tileset->preserve_aspect ? BLOB_TILESET_PRESERVE_ASPECT : 0U) |
                 (tileset->has_alignment ? BLOB_TILESET_HAS_ALIGNMENT : 0U),
    };
    narrow_vec2(writer, tileset->tile_offset, record.tile_offset);
    narrow_vec2(writer, tileset->alignment, record.alignment);
    record.name = add_text(writer, tileset->name);
    record.class_name = add_text(writer, tileset->class_name);
    record.image = make_image(writer, &tileset->image);
    record.properties = cook_add_properties(writer, &tileset->properties);
    return record;
}

void cook_write_tilesets(map_writer *writer)
{
    const source_map *map = &writer->source->map;
    blob_tileset *tilesets = COOK_NEW(writer->cook, blob_tileset, map->tilesets.count);
    COOK_ARRAY(blob_tile) tiles = {0};
    map_pool frames = {.record_size = sizeof(blob_frame)};
    for (size_t i = 0; i < map->tilesets.count; i++) {
        const source_tileset *tileset = &map->tilesets.items[i];
        tilesets[i] = make_tileset(writer, tileset);
        tilesets[i].tiles.first = (uint32_t)tiles.count;
        for (size_t k = 0; k < tileset->tiles.count; k++) {
            const blob_tile tile = make_tile(writer, &frames, tileset, &tileset->tiles.items[k]);
            // Many are listed only for their collision shapes.
            if ((tile.class_name | tile.image.path | tile.frames.count | tile.properties.count) != 0) {
                COOK_PUSH(writer->cook, tiles, tile);
            }
        }
        tilesets[i].tiles.count = (uint32_t)tiles.count - tilesets[i].tiles.first;
    }
    cook_set_tilesets(writer->cook, writer->sections, tilesets, map->tilesets.count);
    cook_set_tiles(writer->cook, writer->sections, tiles.items, tiles.count);
    cook_set_frames(writer->cook, writer->sections, (const void *)frames.runs.bytes.items,
                    frames.runs.bytes.count / sizeof(blob_frame));
}

typedef struct lattice_vectors {
    cook_vec2 center; // of coord 0, 0 before the stagger
    cook_vec2 column_step;
    cook_vec2 row_step;
    cook_vec2 stagger;
    cook_vec2 anchor;
} lattice_vectors;

// Tiled halves in whole pixels here, so a tile of odd size loses one.
static lattice_vectors staggered_vectors(const source_geometry *geometry)
{
    const int32_t side_x = geometry->stagger_x ? geometry->hex_side : 0;
    const int32_t side_y = geometry->stagger_x ? 0 : geometry->hex_side;
    const int32_t slope_x = (geometry->tile_width - side_x) / 2;
    const int32_t slope_y = (geometry->tile_height - side_y) / 2;
    const cook_vec2 size = {2.0 * slope_x + side_x, 2.0 * slope_y + side_y};
    const cook_vec2 pitch = {size.x - slope_x, size.y - slope_y};
    return (lattice_vectors){
        .center = {size.x / 2, size.y / 2},
        .column_step = {geometry->stagger_x ? pitch.x : size.x, 0},
        .row_step = {0, geometry->stagger_x ? size.y : pitch.y},
        .stagger = geometry->stagger_x ? (cook_vec2){0, pitch.y} : (cook_vec2){pitch.x, 0},
        .anchor = {-size.x / 2, size.y / 2},
    };
}

static lattice_vectors find_vectors(const source_geometry *geometry)
{
    const cook_vec2 size = {geometry->tile_width, geometry->tile_height};
    if (geometry->orientation == SOURCE_STAGGERED || geometry->orientation == SOURCE_HEXAGONAL) {
        return staggered_vectors(geometry);
    }
    if (geometry->orientation == SOURCE_ISOMETRIC) {
        return (lattice_vectors){
            .center = {floor(geometry->height * size.x / 2), size.y / 2},
            .column_step = {size.x / 2, size.y / 2},
            .row_step = {-size.x / 2, size.y / 2},
            .anchor = {-size.x / 2, size.y / 2},
        };
    }
    const cook_vec2 skew = geometry->skew;
    return (lattice_vectors){
        .center = {(size.x + skew.x) / 2, (size.y + skew.y) / 2},
        .column_step = {size.x, skew.y},
        .row_step = {skew.x, size.y},
        .anchor = {(skew.x - size.x) / 2, (size.y - skew.y) / 2},
    };
}

static blob_lattice make_lattice(const map_writer *writer, const source_geometry *geometry, cook_vec2 offset)
{
    const lattice_vectors vectors = find_vectors(geometry);
    const bool is_staggered = geometry->orientation == SOURCE_STAGGERED || geometry->orientation == SOURCE_HEXAGONAL;
    const bool has_order = !is_staggered && geometry->orientation != SOURCE_ISOMETRIC;
    blob_lattice lattice = {
        .tile_size = {(float)geometry->tile_width, (float)geometry->tile_height},
        .hex_side = (float)geometry->hex_side,
        .orientation = (uint8_t)geometry->orientation,
        .render_order = (uint8_t)(has_order ? geometry->render_order : SOURCE_RIGHT_DOWN),
        .stagger_columns = is_staggered && geometry->stagger_x,
        .stagger_even = is_staggered && geometry->stagger_even,
    };
    narrow_vec2(writer, (cook_vec2){vectors.center.x + offset.x, vectors.center.y + offset.y}, lattice.origin);
    narrow_vec2(writer, vectors.column_step, lattice.column_step);
    narrow_vec2(writer, vectors.row_step, lattice.row_step);
    narrow_vec2(writer, vectors.stagger, lattice.stagger);
    narrow_vec2(writer, vectors.anchor, lattice.anchor);
    return lattice;
}

// The longest and the shortest side among a tileset's images.
typedef struct side_range {
    double longest;
    double shortest;
} side_range;

static void add_sides(side_range *range, uint32_t width, uint32_t height)
{
    if (width != 0 && height != 0) {
        range->longest = fmax(range->longest, fmax(width, height));
        range->shortest = fmin(range->shortest, fmin(width, height));
    }
}

static side_range *measure_tilesets(const map_writer *writer)
{
    const source_map *map = &writer->source->map;
    side_range *ranges = COOK_NEW(writer->cook, side_range, map->tilesets.count);
    for (size_t i = 0; i < map->tilesets.count; i++) {
        const source_tileset *tileset = &map->tilesets.items[i];
        ranges[i].shortest = UINT32_MAX;
        add_sides(&ranges[i], tileset->tile_width, tileset->tile_height);
        for (size_t k = 0; k < tileset->tiles.count; k++) {
            add_sides(&ranges[i], tileset->tiles.items[k].width, tileset->tiles.items[k].height);
        }
    }
    return ranges;
}

// How far from its anchor the image of any tile in a span can reach, however it is flipped.
static float image_reach(const map_writer *writer, const side_range *sides, const source_geometry *geometry,
                         map_tile_span span)
{
    const source_map *map = &writer->source->map;
    const double grid = fmax(geometry->tile_width, geometry->tile_height);
    const double turning = geometry->orientation == SOURCE_HEXAGONAL ? 1.25 : 1;
    double reach = 0;
    for (size_t i = 0; i < map->tilesets.count && map->tilesets.items[i].first_tile <= span.highest; i++) {
        const source_tileset *tileset = &map->tilesets.items[i];
        if (i + 1 == map->tilesets.count || tileset[1].first_tile > span.lowest) {
            const double offset = fmax(fabs(tileset->tile_offset.x), fabs(tileset->tile_offset.y));
            reach = fmax(reach, tileset->fit_to_grid ? grid * turning + offset * grid / sides[i].shortest
                                                     : sides[i].longest * turning + offset);
        }
    }
    return cook_narrow(writer, reach, NULL);
}

static blob_layer make_layer(map_writer *writer, const source_layer *layer)
{
    const source_geometry *geometry = &layer->geometry;
    blob_layer record = {
        .kind = layer->kind,
        .id = layer->id,
        .parent = layer->parent,
        .map = layer->part,
        .flags = (layer->visible ? BLOB_LAYER_VISIBLE : 0U) | (layer->repeat_x ? BLOB_LAYER_REPEAT_X : 0U) |
                 (layer->repeat_y ? BLOB_LAYER_REPEAT_Y : 0U) | (layer->draw_by_index ? BLOB_LAYER_DRAW_BY_INDEX : 0U),
        .tint = layer->tint,
        .size = {(uint32_t)geometry->width, (uint32_t)geometry->height},
        .objects = {layer->object_count != 0 ? layer->first_object : 0, layer->object_count},
        .opacity = cook_narrow(writer, layer->opacity, NULL),
        .lattice = make_lattice(writer, geometry, layer->offset),
    };
    narrow_vec2(writer, layer->offset, record.offset);
    narrow_vec2(writer, layer->parallax, record.parallax);
    record.name = add_text(writer, layer->name);
    record.class_name = add_text(writer, layer->class_name);
    record.blend_mode = add_text(writer, layer->blend_mode);
    record.image = make_image(writer, &layer->image);
    record.properties = cook_add_properties(writer, &layer->properties);
    return record;
}

static blob_map make_map(map_writer *writer, const source_part *part)
{
    blob_map record = {
        .layers = {part->first_layer, part->layer_count},
        .size = {part->geometry.width, part->geometry.height},
        .background_color = part->background_color,
        .infinite = part->geometry.infinite,
        .lattice = make_lattice(writer, &part->geometry, part->position),
    };
    const cook_vec2 origin = {part->position.x + part->parallax_origin.x, part->position.y + part->parallax_origin.y};
    narrow_vec2(writer, part->position, record.position);
    narrow_vec2(writer, origin, record.parallax_origin);
    record.name = add_text(writer, part->name);
    record.class_name = add_text(writer, part->class_name);
    record.properties = cook_add_properties(writer, &part->properties);
    return record;
}

void cook_write_layers(map_writer *writer)
{
    const source_map *map = &writer->source->map;
    blob_map *maps = COOK_NEW(writer->cook, blob_map, map->parts.count);
    for (size_t i = 0; i < map->parts.count; i++) {
        maps[i] = make_map(writer, &map->parts.items[i]);
    }
    side_range *sides = measure_tilesets(writer);
    writer->layers = COOK_NEW(writer->cook, blob_layer, map->layers.count);
    for (size_t i = 0; i < map->layers.count; i++) {
        const source_layer *layer = &map->layers.items[i];
        blob_layer *record = &writer->layers[i];
        cook_progress(writer->cook, "tiles", (double)i / (double)map->layers.count);
        *record = make_layer(writer, layer);
        record->any_image_reach = image_reach(writer, sides, &layer->geometry, (map_tile_span){0, SOURCE_TILE_NUMBER});
        if (layer->kind == SOURCE_LAYER_TILES) {
            record->image_reach =
                image_reach(writer, sides, &layer->geometry, cook_write_chunks(writer, layer, record));
            writer->summary->tile_layer_count++;
        }
    }
    cook_free(writer->cook, sides);
    cook_set_maps(writer->cook, writer->sections, maps, map->parts.count);
    cook_set_layers(writer->cook, writer->sections, writer->layers, map->layers.count);
    cook_set_chunks(writer->cook, writer->sections, writer->chunks.items, writer->chunks.count);
}
