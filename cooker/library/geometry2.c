// cubby_cook_geometry2(): turns a grid and shapes into the source model.
#include "cooker/base/limits.h"
#include "cooker/library/common.h"

static void cover(source_plane *plane, cook_vec2 minimum, cook_vec2 maximum, bool is_first)
{
    plane->minimum.x = is_first || minimum.x < plane->minimum.x ? minimum.x : plane->minimum.x;
    plane->minimum.y = is_first || minimum.y < plane->minimum.y ? minimum.y : plane->minimum.y;
    plane->maximum.x = is_first || maximum.x > plane->maximum.x ? maximum.x : plane->maximum.x;
    plane->maximum.y = is_first || maximum.y > plane->maximum.y ? maximum.y : plane->maximum.y;
}

static bool is_box(cook_vec2 minimum, cook_vec2 maximum)
{
    return cook_geometry_is_near(minimum.x) && cook_geometry_is_near(minimum.y) && cook_geometry_is_near(maximum.x) &&
           cook_geometry_is_near(maximum.y) && minimum.x < maximum.x && minimum.y < maximum.y;
}

static void read_grid(const geometry_reader *reader, const cubby_cook_grid *given)
{
    const uint64_t count = (uint64_t)given->width * given->height;
    const bool has_size = given->cell_size.x != 0 || given->cell_size.y != 0;
    source_grid grid = {
        .width = given->width,
        .height = given->height,
        .origin = {given->origin.x, given->origin.y},
        .cell_size = {has_size ? given->cell_size.x : 16, has_size ? given->cell_size.y : 16},
        .layer = CUBBY_NONE,
    };
    const cook_vec2 end = {grid.origin.x + grid.cell_size.x * grid.width,
                           grid.origin.y + grid.cell_size.y * grid.height};
    cook_geometry_require(reader, given->cells != NULL && count <= COOK_MOST_LAYER_CELLS, "grid", GEOMETRY_NO_INDEX,
                          "a grid needs cells, and at most 2^28 of them");
    cook_geometry_require(reader, is_box(grid.origin, end), "grid", GEOMETRY_NO_INDEX,
                          "the grid must have a positive cell size, and lie within 2^20 pixels of the origin");
    grid.cells = cook_resize(reader->cook, NULL, (size_t)count, 1);
    uint8_t translations[UINT8_MAX + 1] = {0};
    for (size_t index = 0; index < count; index++) {
        const uint32_t cell = given->cells[index];
        if (translations[cell] == 0 && cell != 0) {
            translations[cell] = (uint8_t)(cook_geometry_material(reader, cell - 1, "grid.cells", index) + 1);
        }
        grid.cells[index] = translations[cell];
    }
    COOK_PUSH(reader->cook, reader->level->plane.grids, grid);
    if (given->pixel_masks) {
        COOK_PUSH(reader->cook, reader->level->plane.pixel_grids, grid);
    }
    cover(&reader->level->plane, grid.origin, end, true);
}

static void add_circle(const geometry_reader *reader, const cubby_cook_shape *given, source_shape *shape)
{
    const cook_vec2 center = {given->points[0].x, given->points[0].y};
    shape->radius = given->radius;
    shape->centers[0] = center;
    shape->centers[1] = center;
    shape->point_count = cook_circle_sides(shape->radius);
    for (uint32_t side = 0; side < shape->point_count; side++) {
        const cook_vec2 direction = cook_direction(360.0 * side / shape->point_count);
        const cook_vec2 point = {center.x + direction.x * shape->radius, center.y + direction.y * shape->radius};
        COOK_PUSH(reader->cook, reader->level->plane.points, point);
    }
}

// Checks a shape's points, and returns their mean.
static triple check_points(const geometry_reader *reader, const cubby_cook_shape *given, size_t index)
{
    static const size_t fewest_points[] = {3, 2, 1};
    cook_geometry_require(reader, (size_t)given->kind < COOK_LENGTH(fewest_points), "shapes", index,
                          "its kind is unknown");
    cook_geometry_require(reader, given->points != NULL && given->point_count >= fewest_points[given->kind], "shapes",
                          index, "a polygon needs three points, a polyline two and a circle one");
    cook_geometry_require(
        reader, given->point_count <= COOK_MOST_POINTS && reader->level->plane.points.count <= COOK_MOST_POINTS,
        "shapes", index, "a level has at most 2^25 points");
    cook_geometry_require(
        reader, given->kind != CUBBY_SHAPE_CIRCLE || (given->radius > 0 && cook_geometry_is_near(given->radius)),
        "shapes", index, "a circle needs a radius above 0");
    triple sum = {0};
    for (size_t point = 0; point < given->point_count; point++) {
        const cubby_vec3 position = {given->points[point].x, given->points[point].y, 0};
        sum = triple_add(sum, cook_geometry_point(reader, position, "shapes", index));
    }
    return triple_scale(sum, 1 / (double)given->point_count);
}

static void read_shape(const geometry_reader *reader, const cubby_cook_shape *given, size_t index)
{
    source_level *level = reader->level;
    const triple center = check_points(reader, given, index);
    source_shape shape = {
        .first_point = (uint32_t)level->plane.points.count,
        .point_count = (uint32_t)given->point_count,
        .role = given->one_way ? SOURCE_SHAPE_ONE_WAY : SOURCE_SHAPE_MATERIAL,
        .material = cook_geometry_material(reader, given->material, "shapes", index),
        .owner = CUBBY_NONE,
        .is_line = given->kind == CUBBY_SHAPE_POLYLINE,
        .side = {given->side.x, given->side.y},
        .origin = {.layer = CUBBY_NONE, .object = CUBBY_NONE},
    };
    cook_geometry_require(reader, given->one_way + (given->sensor != NULL) + (given->gate.name != NULL) <= 1, "shapes",
                          index, "a shape is at most one of a platform, a sensor and a gate");
    cook_geometry_require(reader,
                          !cook_is_side(shape.side) || (given->one_way && triple_is_finite(triple_from2(given->side))),
                          "shapes", index, "only a one-way shape has a side, and it must be finite");
    if (given->gate.name != NULL) {
        shape.role = SOURCE_SHAPE_GATE;
        shape.owner = cook_geometry_gate(reader, &given->gate, shape.material, center);
    } else if (given->sensor != NULL) {
        const source_sensor sensor = {given->sensor, shape.material, CUBBY_NONE, CUBBY_NONE};
        shape.role = SOURCE_SHAPE_SENSOR;
        shape.owner = (uint32_t)level->sensors.count;
        COOK_PUSH(reader->cook, level->sensors, sensor);
    }
    if (given->kind == CUBBY_SHAPE_CIRCLE) {
        add_circle(reader, given, &shape);
    } else {
        for (size_t point = 0; point < given->point_count; point++) {
            COOK_PUSH(reader->cook, level->plane.points, (cook_vec2){given->points[point].x, given->points[point].y});
        }
    }
    COOK_PUSH(reader->cook, level->plane.shapes, shape);
}

static void cook_geometry2_job(cook_context *cook, void *argument)
{
    const cubby_geometry2 *geometry = *(const cubby_geometry2 **)argument;
    const geometry_reader reader = cook_start_geometry(cook, geometry != NULL ? &geometry->common : NULL, 2);
    cook_geometry_require(&reader, geometry->shapes != NULL || geometry->shape_count == 0, "shapes", GEOMETRY_NO_INDEX,
                          "it is NULL, but its count is not 0");
    source_plane *plane = &reader.level->plane;
    cook_geometry_require(&reader, geometry->weld >= 0 && cook_geometry_is_near(geometry->weld), "weld",
                          GEOMETRY_NO_INDEX, "it must be from 0 to 2^20");
    plane->weld = geometry->weld > 0 ? geometry->weld : plane->weld;
    plane->closed_border |= geometry->closed_border;
    if (geometry->grid.width > 0 && geometry->grid.height > 0) {
        read_grid(&reader, &geometry->grid);
    }
    for (size_t index = 0; index < geometry->shape_count; index++) {
        read_shape(&reader, &geometry->shapes[index], index);
    }
    const cook_vec2 minimum = {geometry->minimum.x, geometry->minimum.y};
    const cook_vec2 maximum = {geometry->maximum.x, geometry->maximum.y};
    if (minimum.x != 0 || minimum.y != 0 || maximum.x != 0 || maximum.y != 0) {
        cook_geometry_require(&reader, is_box(minimum, maximum), "minimum", GEOMETRY_NO_INDEX,
                              "it must be below `maximum`, and both within 2^20 pixels of the origin");
        cover(plane, minimum, maximum, plane->grids.count == 0);
    } else if (plane->grids.count == 0 && plane->points.count > 0) {
        cover(plane, plane->points.items[0], plane->points.items[0], true);
    }
    cook_build_level(cook, reader.level, reader.settings);
}

cubby_cook_result cubby_cook_geometry2(const cubby_geometry2 *geometry, const cubby_cook_options *options)
{
    return cook_run(options, cook_geometry2_job, &geometry);
}
