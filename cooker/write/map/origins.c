// Keeps the shapes as they were before merging, so that a game can ask what it struck. A tile collides alike wherever
// it stands in a layer, so its shapes are kept once, as a stamp. Objects' shapes go into a tree of boxes.
#include "cooker/write/map/writer.h"

#include "runtime/internal.h"

#include <string.h>

enum {
    SHAPES_PER_LEAF = 16,
    NODES_PER_BRANCH = 8,
};

typedef struct origin_box {
    cook_vec2 minimum;
    cook_vec2 maximum;
} origin_box;

typedef struct origin_entry {
    blob_origin_shape shape;
    uint32_t layer;
    origin_box box;
} origin_entry;

typedef COOK_ARRAY(origin_entry) origin_entries;

typedef struct origin_builder {
    map_writer *writer;
    const blob_gate_origin *gates;
    origin_entries stamps;
    origin_entries loose;
    cook_table first_shapes;  // by layer and tile: the first of the source's shapes, whose coord gives the stamp
    cook_table painted_boxes; // by layer and material: its place in `loose`
    COOK_ARRAY(blob_origin_shape) shapes;
    COOK_ARRAY(blob_origin_node) nodes;
} origin_builder;

static origin_box join_boxes(origin_box one, origin_box other)
{
    return (origin_box){{fmin(one.minimum.x, other.minimum.x), fmin(one.minimum.y, other.minimum.y)},
                        {fmax(one.maximum.x, other.maximum.x), fmax(one.maximum.y, other.maximum.y)}};
}

static origin_box box_around(const cook_vec2 *points, size_t count)
{
    origin_box box = {points[0], points[0]};
    for (size_t i = 1; i < count; i++) {
        box = join_boxes(box, (origin_box){points[i], points[i]});
    }
    return box;
}

static blob_range add_corners(map_writer *writer, origin_box box, cook_vec2 origin)
{
    const cook_vec2 corners[4] = {
        box.minimum, {box.maximum.x, box.minimum.y}, box.maximum, {box.minimum.x, box.maximum.y}};
    return cook_add_points(writer, corners, 4, origin, NULL);
}

static cook_vec2 coord_center(const map_writer *writer, uint32_t layer, cubby_coord coord)
{
    const cubby_vec2 center = cubbyi_lattice_center(&writer->layers[layer].lattice, coord);
    return (cook_vec2){center.x, center.y};
}

static void add_stamp(origin_builder *builder, origin_entry stamp, cook_vec2 center)
{
    const origin_box box = stamp.box;
    const double reach = fmax(fmax(center.x - box.minimum.x, box.maximum.x - center.x),
                              fmax(center.y - box.minimum.y, box.maximum.y - center.y));
    blob_layer *layer = &builder->writer->layers[stamp.layer];
    layer->stamp_reach = cook_narrow(builder->writer, fmax(layer->stamp_reach, reach), NULL);
    COOK_PUSH(builder->writer->cook, builder->stamps, stamp);
}

static void add_painted(origin_builder *builder, uint32_t layer, uint32_t material, origin_box box)
{
    const uint64_t key = (uint64_t)layer << 32 | material;
    const uint32_t place = cook_table_get(&builder->painted_boxes, key);
    if (place != CUBBY_NONE) {
        builder->loose.items[place].box = join_boxes(builder->loose.items[place].box, box);
        return;
    }
    cook_table_set(builder->writer->cook, &builder->painted_boxes, key, (uint32_t)builder->loose.count);
    const blob_origin_shape shape = {.owner = layer, .material = (uint16_t)material, .flags = BLOB_ORIGIN_PAINTED};
    COOK_PUSH(builder->writer->cook, builder->loose, (origin_entry){shape, layer, box});
}

static origin_box grid_box(const source_grid *grid, uint32_t column, uint32_t row, uint32_t width)
{
    const cook_vec2 corner = {grid->origin.x + column * grid->cell_size.x, grid->origin.y + row * grid->cell_size.y};
    return (origin_box){corner, {corner.x + width * grid->cell_size.x, corner.y + grid->cell_size.y}};
}

static void add_painted_grid(origin_builder *builder, const source_grid *grid)
{
    for (uint32_t row = 0; row < grid->height; row++) {
        const uint8_t *cells = &grid->cells[(size_t)row * grid->width];
        for (uint32_t first = 0, end = 0; first < grid->width; first = end) {
            while (end < grid->width && cells[end] == cells[first]) {
                end++;
            }
            if (cells[first] != 0) {
                add_painted(builder, grid->layer, cells[first] - 1U, grid_box(grid, first, row, end - first));
            }
        }
    }
}

static void add_tile_grid(origin_builder *builder, const source_grid *grid)
{
    map_writer *writer = builder->writer;
    cook_table seen = {0};
    uint32_t previous = 0;
    for (uint32_t row = 0; row < grid->height; row++) {
        const uint8_t *cells = &grid->cells[(size_t)row * grid->width];
        for (uint32_t column = 0; column < grid->width; column++) {
            const cubby_coord coord = {grid->first_column + (int32_t)column, grid->first_row + (int32_t)row};
            const uint32_t tile = cells[column] != 0 ? cubby_get_tile(&writer->sections->level, grid->layer, coord) : 0;
            if (tile == 0 || tile == previous) {
                continue;
            }
            previous = tile;
            if (cook_table_get(&seen, tile) == CUBBY_NONE) {
                cook_table_set(writer->cook, &seen, tile, 0);
                const cook_vec2 center = coord_center(writer, grid->layer, coord);
                const origin_box box = grid_box(grid, column, row, 1);
                const blob_origin_shape shape = {tile, add_corners(writer, box, center), (uint16_t)(cells[column] - 1),
                                                 0};
                add_stamp(builder, (origin_entry){shape, grid->layer, box}, center);
            }
        }
    }
    cook_free(writer->cook, seen.slots);
}

static void add_tile_shape(origin_builder *builder, uint32_t index, origin_entry entry)
{
    map_writer *writer = builder->writer;
    const source_plane *plane = &writer->source->plane;
    const source_shape *shape = &plane->shapes.items[index];
    const cubby_coord coord = {shape->origin.column, shape->origin.row};
    entry.shape.owner = cubby_get_tile(&writer->sections->level, entry.layer, coord);
    const uint64_t key = (uint64_t)entry.layer << 32 | entry.shape.owner;
    uint32_t first = cook_table_get(&builder->first_shapes, key);
    if (first == CUBBY_NONE) {
        first = index;
        cook_table_set(writer->cook, &builder->first_shapes, key, first);
    }
    const source_origin *model = &plane->shapes.items[first].origin;
    if (entry.shape.owner != 0 && model->column == coord.column && model->row == coord.row) {
        const cook_vec2 center = coord_center(writer, entry.layer, coord);
        entry.shape.points =
            cook_add_points(writer, &plane->points.items[shape->first_point], shape->point_count, center, NULL);
        add_stamp(builder, entry, center);
    }
}

static bool layer_is(const source_level *source, uint32_t layer, source_layer_kind kind)
{
    return layer < source->map.layers.count && source->map.layers.items[layer].kind == kind;
}

static void add_shape(origin_builder *builder, uint32_t index)
{
    map_writer *writer = builder->writer;
    const source_level *source = writer->source;
    const source_shape *shape = &source->plane.shapes.items[index];
    // A hit names its gate, which is enough if that has one origin. A sensor of a solid material stops nothing.
    const bool is_gate = shape->role == SOURCE_SHAPE_GATE;
    if (shape->point_count == 0 || (is_gate && builder->gates[shape->owner].origin_count == 1) ||
        (shape->role == SOURCE_SHAPE_SENSOR && source->materials.items[shape->material].solid)) {
        return;
    }
    const cook_vec2 *points = &source->plane.points.items[shape->first_point];
    const uint32_t flags = (shape->is_line ? BLOB_ORIGIN_LINE : 0U) | (is_gate ? BLOB_ORIGIN_GATE : 0U) |
                           (shape->role == SOURCE_SHAPE_ONE_WAY ? BLOB_ORIGIN_ONE_WAY : 0U) |
                           (shape->role == SOURCE_SHAPE_ONE_WAY && cook_is_side(shape->side) ? BLOB_ORIGIN_SIDED : 0U);
    origin_entry entry = {
        .shape = {.owner = shape->origin.object, .material = (uint16_t)shape->material, .flags = (uint16_t)flags},
        .layer = shape->origin.layer,
        .box = box_around(points, shape->point_count),
    };
    if (shape->origin.object < source->objects.count) {
        entry.shape.points = cook_add_points(writer, points, shape->point_count, (cook_vec2){0, 0}, NULL);
        COOK_PUSH(writer->cook, builder->loose, entry);
    } else if (layer_is(source, entry.layer, SOURCE_LAYER_TILES)) {
        add_tile_shape(builder, index, entry);
    } else if (layer_is(source, entry.layer, SOURCE_LAYER_IMAGE)) {
        add_painted(builder, entry.layer, shape->material, entry.box);
    }
}

// Puts the entries' shapes after those already stored, in the order of their keys, and returns that order.
static cook_keyed *store_in_order(origin_builder *builder, const origin_entries *entries,
                                  uint64_t key_of(const origin_entry *entry))
{
    cook_context *cook = builder->writer->cook;
    cook_keyed *order = COOK_NEW(cook, cook_keyed, entries->count);
    for (size_t i = 0; i < entries->count; i++) {
        order[i] = (cook_keyed){key_of(&entries->items[i]), (uint32_t)i};
    }
    cook_sort_keyed(cook, order, entries->count);
    for (size_t i = 0; i < entries->count; i++) {
        const origin_entry *entry = &entries->items[order[i].value];
        blob_origin_shape shape = entry->shape;
        if ((shape.flags & BLOB_ORIGIN_PAINTED) != 0) {
            shape.points = add_corners(builder->writer, entry->box, (cook_vec2){0, 0});
        }
        COOK_PUSH(cook, builder->shapes, shape);
    }
    return order;
}

static uint64_t stamp_key(const origin_entry *entry)
{
    return (uint64_t)entry->layer << 32 | entry->shape.owner;
}

// Interleaves the bits of the centre's coordinates, so that shapes near in order are near in space.
static uint64_t morton_key(const origin_entry *entry)
{
    const origin_box box = entry->box;
    const uint64_t x = (uint32_t)cubbyi_floor_coordinate((box.minimum.x + box.maximum.x) / 2) + (1U << 23);
    const uint64_t y = (uint32_t)cubbyi_floor_coordinate((box.minimum.y + box.maximum.y) / 2) + (1U << 23);
    uint64_t key = 0;
    for (uint32_t bit = 0; bit < 24; bit++) {
        key |= (((x >> bit) & 1U) | ((y >> bit) & 1U) << 1) << (2 * bit);
    }
    return key;
}

static origin_box add_node(origin_builder *builder, const cook_keyed *order, uint32_t first, uint32_t count)
{
    const size_t index = builder->nodes.count;
    blob_origin_node node = {0};
    COOK_PUSH(builder->writer->cook, builder->nodes, node);
    origin_box box = builder->loose.items[order[first].value].box;
    if (count <= SHAPES_PER_LEAF) {
        node.shapes = (blob_range){(uint32_t)builder->stamps.count + first, count};
        for (uint32_t i = 1; i < count; i++) {
            box = join_boxes(box, builder->loose.items[order[first + i].value].box);
        }
    } else {
        uint32_t share = SHAPES_PER_LEAF;
        while (share * NODES_PER_BRANCH < count) {
            share *= NODES_PER_BRANCH;
        }
        for (uint32_t i = 0; i < count; i += share) {
            box = join_boxes(box, add_node(builder, order, first + i, count - i < share ? count - i : share));
        }
    }
    node.minimum[0] = cook_narrow(builder->writer, box.minimum.x, NULL);
    node.minimum[1] = cook_narrow(builder->writer, box.minimum.y, NULL);
    node.maximum[0] = cook_narrow(builder->writer, box.maximum.x, NULL);
    node.maximum[1] = cook_narrow(builder->writer, box.maximum.y, NULL);
    node.descendants = (uint32_t)(builder->nodes.count - index - 1);
    builder->nodes.items[index] = node;
    return box;
}

static void store_shapes(origin_builder *builder)
{
    map_writer *writer = builder->writer;
    cook_keyed *order = store_in_order(builder, &builder->stamps, stamp_key);
    for (uint32_t i = 0; i < builder->stamps.count; i++) {
        blob_range *stamps = &writer->layers[order[i].key >> 32].stamps;
        stamps->first = i - stamps->count++;
    }
    cook_free(writer->cook, order);
    order = store_in_order(builder, &builder->loose, morton_key);
    if (builder->loose.count != 0) {
        add_node(builder, order, 0, (uint32_t)builder->loose.count);
    }
    cook_free(writer->cook, order);
    cook_set_origin_shapes(writer->cook, writer->sections, builder->shapes.items, builder->shapes.count);
    cook_set_origin_nodes(writer->cook, writer->sections, builder->nodes.items, builder->nodes.count);
}

static const blob_gate_origin *write_gate_origins(const map_writer *writer)
{
    const source_level *source = writer->source;
    blob_gate_origin *origins = COOK_NEW(writer->cook, blob_gate_origin, source->gates.count);
    for (size_t i = 0; i < source->plane.shapes.count; i++) {
        const source_shape *shape = &source->plane.shapes.items[i];
        if (shape->role != SOURCE_SHAPE_GATE) {
            continue;
        }
        const source_origin origin = shape->origin;
        const blob_gate_origin single = {origin.layer, origin.object, origin.column, origin.row, 1};
        blob_gate_origin *record = &origins[shape->owner];
        if (record->origin_count == 0) {
            *record = single;
        } else if (memcmp(record, &single, sizeof(single)) != 0) {
            record->origin_count = 2;
        }
    }
    cook_set_gate_origins(writer->cook, writer->sections, origins, source->map.is_present ? source->gates.count : 0);
    return origins;
}

void cook_write_origins(map_writer *writer)
{
    const source_level *source = writer->source;
    origin_builder builder = {.writer = writer, .gates = write_gate_origins(writer)};
    for (size_t i = 0; i < source->plane.grids.count; i++) {
        const source_grid *grid = &source->plane.grids.items[i];
        if (layer_is(source, grid->layer, SOURCE_LAYER_TILES)) {
            add_tile_grid(&builder, grid);
        } else if (layer_is(source, grid->layer, SOURCE_LAYER_IMAGE)) {
            add_painted_grid(&builder, grid);
        }
    }
    for (uint32_t i = 0; i < source->plane.shapes.count; i++) {
        add_shape(&builder, i);
    }
    store_shapes(&builder);
    writer->summary->origin_reach = cook_narrow(writer, 0.5 + source->plane.weld, NULL);
    cook_free(writer->cook, builder.stamps.items);
    cook_free(writer->cook, builder.loose.items);
}
