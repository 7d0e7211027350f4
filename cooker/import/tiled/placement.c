// The transforms by which Tiled's renderers place cells, tiles and objects.
#include "cooker/import/tiled/placement.h"

static cook_vec2 apply_axes(tiled_transform transform, cook_vec2 point)
{
    return (cook_vec2){point.x * transform.x_axis.x + point.y * transform.y_axis.x,
                       point.x * transform.x_axis.y + point.y * transform.y_axis.y};
}

cook_vec2 cook_tiled_apply(tiled_transform transform, cook_vec2 point)
{
    return cook_tiled_add(transform.origin, apply_axes(transform, point));
}

tiled_transform cook_tiled_compose(tiled_transform outer, tiled_transform inner)
{
    return (tiled_transform){apply_axes(outer, inner.x_axis), apply_axes(outer, inner.y_axis),
                             cook_tiled_apply(outer, inner.origin)};
}

static tiled_transform scaling(double x, double y, cook_vec2 origin)
{
    return (tiled_transform){{x, 0}, {0, y}, origin};
}

static tiled_transform turning(double degrees, cook_vec2 origin)
{
    const cook_vec2 direction = cook_direction(degrees);
    return (tiled_transform){direction, {-direction.y, direction.x}, origin};
}

tiled_box cook_tiled_empty_box(void)
{
    return (tiled_box){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
}

tiled_box cook_tiled_join(tiled_box a, tiled_box b)
{
    a.minimum.x = b.minimum.x < a.minimum.x ? b.minimum.x : a.minimum.x;
    a.minimum.y = b.minimum.y < a.minimum.y ? b.minimum.y : a.minimum.y;
    a.maximum.x = b.maximum.x > a.maximum.x ? b.maximum.x : a.maximum.x;
    a.maximum.y = b.maximum.y > a.maximum.y ? b.maximum.y : a.maximum.y;
    return a;
}

tiled_box cook_tiled_bound(const cook_vec2 *points, size_t count)
{
    tiled_box box = cook_tiled_empty_box();
    for (size_t i = 0; i < count; i++) {
        box = cook_tiled_join(box, (tiled_box){points[i], points[i]});
    }
    return box;
}

cook_vec2 cook_tiled_middle(const cook_vec2 *points, size_t count)
{
    const tiled_box box = cook_tiled_bound(points, count);
    return (cook_vec2){(box.minimum.x + box.maximum.x) / 2, (box.minimum.y + box.maximum.y) / 2};
}

void cook_tiled_check_box(cook_context *cook, tiled_box box, const cubby_place *place)
{
    const double reach = fmax(fmax(-box.minimum.x, -box.minimum.y), fmax(box.maximum.x, box.maximum.y));
    if (reach > COOK_MOST_COORDINATE) {
        cook_fail(cook, CODE_LIMIT_EXCEEDED, place, "Move it nearer to the origin, or split the map.",
                  "this lies more than %d pixels from the origin", COOK_MOST_COORDINATE);
    }
}

void cook_tiled_check_point_count(cook_context *cook, uint64_t count, const cubby_place *place)
{
    if (count > COOK_MOST_POINTS) {
        cook_fail(cook, CODE_LIMIT_EXCEEDED, place, "Use simpler shapes, or split the map.",
                  "the level's shapes have more than %d points", COOK_MOST_POINTS);
    }
}

// The measures of a hexagon, rounded as Tiled rounds them. A staggered map's has sides of no length.
typedef struct hexagon {
    cook_vec2 slant; // the run and the rise of a slanted side
    cook_vec2 step;  // from one staggered column or row to the next
    cook_vec2 size;
} hexagon;

static hexagon measure_hexagon(const source_geometry *geometry)
{
    const int32_t side_x = geometry->stagger_x ? geometry->hex_side : 0;
    const int32_t side_y = geometry->stagger_x ? 0 : geometry->hex_side;
    const int32_t run = (geometry->tile_width - side_x) / 2;
    const int32_t rise = (geometry->tile_height - side_y) / 2;
    return (hexagon){{run, rise}, {run + side_x, rise + side_y}, {2 * run + side_x, 2 * rise + side_y}};
}

// From the units that objects are stored in to pixels.
static tiled_transform projection(const source_geometry *geometry)
{
    const double width = geometry->tile_width;
    const double height = geometry->tile_height;
    if (geometry->orientation == SOURCE_ISOMETRIC) {
        const double slope = width / (2 * height);
        return (tiled_transform){{slope, 0.5}, {-slope, 0.5}, {floor(geometry->height * width / 2), 0}};
    }
    return (tiled_transform){{1, geometry->skew.y / width}, {geometry->skew.x / height, 1}, {0, 0}};
}

cook_vec2 cook_tiled_cell_anchor(const source_geometry *geometry, int64_t column, int64_t row)
{
    const double x = (double)column;
    const double y = (double)row;
    const double width = geometry->tile_width;
    const double height = geometry->tile_height;
    if (geometry->orientation == SOURCE_ISOMETRIC) {
        return (cook_vec2){(x - y - 1) * width / 2 + floor(geometry->height * width / 2), (x + y + 2) * height / 2};
    }
    if (geometry->orientation == SOURCE_STAGGERED || geometry->orientation == SOURCE_HEXAGONAL) {
        const hexagon hex = measure_hexagon(geometry);
        const double shift = (((geometry->stagger_x ? column : row) % 2 != 0) != geometry->stagger_even) ? 1 : 0;
        return geometry->stagger_x ? (cook_vec2){x * hex.step.x, (y + 1) * hex.size.y + shift * hex.step.y}
                                   : (cook_vec2){x * hex.size.x + shift * hex.step.x, y * hex.step.y + hex.size.y};
    }
    return (cook_vec2){x * width + (y + 1) * geometry->skew.x, (y + 1) * height + x * geometry->skew.y};
}

static uint32_t hexagon_outline(const source_geometry *geometry, cook_vec2 *corners)
{
    const hexagon hex = measure_hexagon(geometry);
    const cook_vec2 ring[TILED_MOST_CELL_CORNERS] = {
        {0, hex.step.y},           {0, hex.slant.y},         {hex.slant.x, 0},         {hex.step.x, 0},
        {hex.size.x, hex.slant.y}, {hex.size.x, hex.step.y}, {hex.step.x, hex.size.y}, {hex.slant.x, hex.size.y},
    };
    uint32_t count = 0;
    for (size_t i = 0; i < TILED_MOST_CELL_CORNERS; i++) {
        const cook_vec2 next = ring[(i + 1) % TILED_MOST_CELL_CORNERS];
        if (ring[i].x != next.x || ring[i].y != next.y) {
            corners[count++] = (cook_vec2){ring[i].x, ring[i].y - hex.size.y};
        }
    }
    return count;
}

uint32_t cook_tiled_cell_outline(const source_geometry *geometry, cook_vec2 corners[TILED_MOST_CELL_CORNERS])
{
    if (geometry->orientation == SOURCE_STAGGERED || geometry->orientation == SOURCE_HEXAGONAL) {
        return hexagon_outline(geometry, corners);
    }
    const double width = geometry->tile_width;
    const double height = geometry->tile_height;
    const bool is_diamond = geometry->orientation == SOURCE_ISOMETRIC;
    const cook_vec2 across = is_diamond ? (cook_vec2){width / 2, height / 2} : (cook_vec2){width, geometry->skew.y};
    const cook_vec2 up = is_diamond ? (cook_vec2){width / 2, -height / 2} : (cook_vec2){-geometry->skew.x, -height};
    corners[0] = (cook_vec2){0, is_diamond ? -height / 2 : 0};
    corners[1] = cook_tiled_add(corners[0], up);
    corners[2] = cook_tiled_add(corners[1], across);
    corners[3] = cook_tiled_add(corners[0], across);
    return 4;
}

tiled_box cook_tiled_chunk_box(const source_geometry *geometry, cook_vec2 offset, const source_chunk *chunk)
{
    if (chunk->width == 0 || chunk->height == 0) {
        return (tiled_box){offset, offset};
    }
    // With staggering, the outermost cell may be the one next to a corner.
    const int64_t columns[4] = {0, chunk->width > 1, (int64_t)chunk->width - 1 - (chunk->width > 1), chunk->width - 1};
    const int64_t rows[4] = {0, chunk->height > 1, (int64_t)chunk->height - 1 - (chunk->height > 1), chunk->height - 1};
    cook_vec2 anchors[16];
    for (size_t i = 0; i < COOK_LENGTH(anchors); i++) {
        const cook_vec2 anchor =
            cook_tiled_cell_anchor(geometry, chunk->column + columns[i % 4], chunk->row + rows[i / 4]);
        anchors[i] = cook_tiled_add(anchor, offset);
    }
    cook_vec2 corners[TILED_MOST_CELL_CORNERS];
    const tiled_box cell = cook_tiled_bound(corners, cook_tiled_cell_outline(geometry, corners));
    const tiled_box box = cook_tiled_bound(anchors, COOK_LENGTH(anchors));
    return (tiled_box){cook_tiled_add(box.minimum, cell.minimum), cook_tiled_add(box.maximum, cell.maximum)};
}

static cook_vec2 picture_scale(tiled_cell cell, cook_vec2 drawn)
{
    const cook_vec2 size = cook_tiled_tile_size(cell);
    const cook_vec2 scale = {drawn.x / size.x, drawn.y / size.y};
    const double smaller = scale.x < scale.y ? scale.x : scale.y;
    return cell.tileset->source.preserve_aspect ? (cook_vec2){smaller, smaller} : scale;
}

static cook_vec2 picture_offset(tiled_cell cell, cook_vec2 drawn)
{
    const cook_vec2 scale = picture_scale(cell, drawn);
    return (cook_vec2){scale.x * cell.tileset->source.tile_offset.x, scale.y * cell.tileset->source.tile_offset.y};
}

// From a tile's picture to a box of size `drawn` whose bottom left corner is the origin, before the tile offset.
static tiled_transform flip_picture(const source_geometry *geometry, tiled_cell cell, cook_vec2 drawn)
{
    const cook_vec2 size = cook_tiled_tile_size(cell);
    const cook_vec2 scale = picture_scale(cell, drawn);
    const bool is_hexagonal = geometry->orientation == SOURCE_HEXAGONAL;
    const bool is_diagonal = (cell.flips & SOURCE_FLIP_DIAGONAL) != 0;
    const cook_vec2 zero = {0, 0};
    tiled_transform transform = scaling(scale.x, scale.y, (cook_vec2){-scale.x * size.x / 2, -scale.y * size.y / 2});
    if (is_diagonal && !is_hexagonal) {
        transform = cook_tiled_compose((tiled_transform){{0, 1}, {1, 0}, zero}, transform);
        drawn = (cook_vec2){drawn.y, drawn.x};
    }
    const double mirror_x = (cell.flips & SOURCE_FLIP_HORIZONTAL) != 0 ? -1 : 1;
    const double mirror_y = (cell.flips & SOURCE_FLIP_VERTICAL) != 0 ? -1 : 1;
    transform = cook_tiled_compose(scaling(mirror_x, mirror_y, zero), transform);
    const double turn = is_hexagonal ? 60 * is_diagonal + 120 * ((cell.flips & SOURCE_TURN_120) != 0) : 0;
    return cook_tiled_compose(turning(turn, (cook_vec2){drawn.x / 2, -drawn.y / 2}), transform);
}

tiled_transform cook_tiled_cell_picture(const source_geometry *geometry, tiled_cell cell)
{
    const cook_vec2 grid = {geometry->tile_width, geometry->tile_height};
    const cook_vec2 drawn = cell.tileset->source.fit_to_grid ? grid : cook_tiled_tile_size(cell);
    return cook_tiled_compose(scaling(1, 1, picture_offset(cell, drawn)), flip_picture(geometry, cell, drawn));
}

// Rotation comes after projection, and is about the object's position.
static tiled_transform project_object(tiled_transform project, const tiled_object *object)
{
    const tiled_transform axes = {project.x_axis, project.y_axis, {0, 0}};
    return cook_tiled_compose(turning(object->rotation, cook_tiled_apply(project, object->position)), axes);
}

tiled_transform cook_tiled_shape_transform(tiled_cell cell, const tiled_object *shape)
{
    const cook_vec2 grid = cell.tileset->isometric_grid;
    if (grid.y == 0) {
        return turning(shape->rotation, shape->position);
    }
    const double slope = grid.x / (2 * grid.y);
    const cook_vec2 top = {grid.x / 2, cook_tiled_tile_size(cell).y - grid.y};
    return project_object((tiled_transform){{slope, 0.5}, {-slope, 0.5}, top}, shape);
}

cook_vec2 cook_tiled_project(const source_layer *layer, cook_vec2 position)
{
    return cook_tiled_add(cook_tiled_apply(projection(&layer->geometry), position), layer->offset);
}

tiled_transform cook_tiled_object_transform(const source_layer *layer, const tiled_object *object)
{
    if (object->shape != SOURCE_OBJECT_TILE && object->shape != SOURCE_OBJECT_TEXT) {
        return cook_tiled_compose(scaling(1, 1, layer->offset), project_object(projection(&layer->geometry), object));
    }
    // Pictures and text stand upright: only their position is projected.
    cook_vec2 corner = {0, 0};
    if (object->shape == SOURCE_OBJECT_TILE) {
        const source_tileset *tileset = &object->cell.tileset->source;
        const cook_vec2 usual = {layer->geometry.orientation == SOURCE_ISOMETRIC ? 0.5 : 0, 1};
        const cook_vec2 anchor = tileset->has_alignment ? tileset->alignment : usual;
        corner = cook_tiled_add((cook_vec2){-anchor.x * object->size.x, -anchor.y * object->size.y},
                                picture_offset(object->cell, object->size));
    }
    return cook_tiled_compose(turning(object->rotation, cook_tiled_project(layer, object->position)),
                              scaling(1, 1, corner));
}

tiled_transform cook_tiled_object_picture(const source_layer *layer, const tiled_object *object)
{
    const tiled_transform in_box = cook_tiled_compose(scaling(1, 1, (cook_vec2){0, object->size.y}),
                                                      flip_picture(&layer->geometry, object->cell, object->size));
    return cook_tiled_compose(cook_tiled_object_transform(layer, object), in_box);
}
