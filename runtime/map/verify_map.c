// Chunks, and the numbers that only steer a search, are checked where they are used, which keeps this small and quick.
#include "runtime/core/verify.h"

enum {
    LATTICE_FLOATS = offsetof(blob_lattice, orientation) / sizeof(float)
};

static const verify_rule map_rules[] = {
    VERIFY_FIELD(map_summary, blob_map_summary, properties, VERIFY_RANGE, properties),
    VERIFY_FIELDS(properties, blob_property, name, 3, VERIFY_INDEX, strings),
    VERIFY_ITEMS(material_properties, VERIFY_RANGE, properties),
    VERIFY_ITEMS(cub_properties, VERIFY_RANGE, properties),
    VERIFY_FLOATS(map_points, blob_point2, x, 2),

    VERIFY_FIELDS(objects, blob_object, name, 4, VERIFY_INDEX, strings),
    VERIFY_FIELD(objects, blob_object, layer, VERIFY_OPTIONAL_INDEX, layers),
    VERIFY_FIELD(objects, blob_object, points, VERIFY_RANGE, map_points),
    VERIFY_FIELD(objects, blob_object, properties, VERIFY_RANGE, properties),
    VERIFY_FLOATS(objects, blob_object, position, 10),
    VERIFY_FIELDS(warps, blob_warp, level, 2, VERIFY_INDEX, strings),
    VERIFY_FIELD(warps, blob_warp, object, VERIFY_INDEX, objects),
    VERIFY_FLOATS(warps, blob_warp, position, 3),
    VERIFY_ITEMS(objects_by_name, VERIFY_INDEX, objects),
    VERIFY_ITEMS(objects_by_class, VERIFY_INDEX, objects),
    VERIFY_ITEMS(objects_by_id, VERIFY_INDEX, objects),

    VERIFY_FIELDS(maps, blob_map, name, 2, VERIFY_INDEX, strings),
    VERIFY_FIELD(maps, blob_map, layers, VERIFY_RANGE, layers),
    VERIFY_FIELD(maps, blob_map, properties, VERIFY_RANGE, properties),
    VERIFY_FLOATS(maps, blob_map, position, 4 + LATTICE_FLOATS),

    VERIFY_FIELDS(layers, blob_layer, name, 4, VERIFY_INDEX, strings),
    VERIFY_FIELD(layers, blob_layer, map, VERIFY_INDEX, maps),
    VERIFY_FIELD(layers, blob_layer, chunks, VERIFY_RANGE, chunks),
    VERIFY_FIELD(layers, blob_layer, objects, VERIFY_RANGE, objects),
    VERIFY_FIELD(layers, blob_layer, properties, VERIFY_RANGE, properties),
    VERIFY_FIELD(layers, blob_layer, stamps, VERIFY_RANGE, origin_shapes),
    VERIFY_FLOATS(layers, blob_layer, opacity, 8 + LATTICE_FLOATS),

    VERIFY_FIELDS(tilesets, blob_tileset, name, 3, VERIFY_INDEX, strings),
    VERIFY_FIELD(tilesets, blob_tileset, tiles, VERIFY_RANGE, tiles),
    VERIFY_FIELD(tilesets, blob_tileset, properties, VERIFY_RANGE, properties),
    VERIFY_FLOATS(tilesets, blob_tileset, tile_offset, 4),
    VERIFY_FIELDS(tiles, blob_tile, class_name, 2, VERIFY_INDEX, strings),
    VERIFY_FIELD(tiles, blob_tile, frames, VERIFY_RANGE, frames),
    VERIFY_FIELD(tiles, blob_tile, properties, VERIFY_RANGE, properties),

    VERIFY_FIELD(origin_shapes, blob_origin_shape, points, VERIFY_RANGE, map_points),
    VERIFY_FIELD(origin_nodes, blob_origin_node, shapes, VERIFY_RANGE, origin_shapes),
    VERIFY_FIELD(gate_origins, blob_gate_origin, layer, VERIFY_OPTIONAL_INDEX, layers),
};

bool cubbyi_verify_map(const cubby_level *level)
{
    for (uint32_t i = 0; i < level_properties_count(level); i++) {
        const uint64_t first = LEVEL_FIELD(level, properties, blob_property, i, members.first);
        if (first + LEVEL_FIELD(level, properties, blob_property, i, members.count) > i) {
            return false;
        }
    }
    return VERIFY_RULES(level, map_rules);
}
