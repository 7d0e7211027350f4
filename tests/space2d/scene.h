// Small 2D levels for the suites of this folder, and what is at a point of one by brute force.
#ifndef CUBBY_TESTS_SPACE2D_SCENE_H
#define CUBBY_TESTS_SPACE2D_SCENE_H

#include "cooker/base/text.h"
#include "cooker/library/build.h"
#include "tests/support/suite.h"

enum {
    WALL,
    ICE,
    WATER, // not solid
    MATERIAL_COUNT,
    SOLIDS = 1 << WALL | 1 << ICE,
    OWNER_COUNT = 3, // of gates, and of sensors
    MOST_SHAPES = 64,
    MOST_POINTS = 1024,
    MOST_GRIDS = 2,
    SCENE_KINDS = 6,
};

typedef struct scene {
    source_grid grids[MOST_GRIDS];
    source_shape shapes[MOST_SHAPES];
    cook_vec2 points[MOST_POINTS];
    uint32_t grid_count;
    uint32_t shape_count;
    uint32_t point_count;
    uint32_t further_materials; // after those above
    cook_vec2 minimum;
    cook_vec2 maximum;
    double weld;
    bool closed_border;
} scene;

static inline scene *new_scene(double width, double height)
{
    scene *world = test_allocate(1, sizeof(scene));
    world->maximum = (cook_vec2){width, height};
    return world;
}

static inline source_shape *add_points(scene *world, uint32_t material, const cook_vec2 *points, uint32_t count)
{
    source_shape *shape = &world->shapes[world->shape_count++];
    *shape = (source_shape){.first_point = world->point_count, .point_count = count, .material = material};
    shape->origin = (source_origin){CUBBY_NONE, CUBBY_NONE, 0, 0};
    memcpy(world->points + world->point_count, points, count * sizeof(*points));
    world->point_count += count;
    return shape;
}

#define ADD_POLYGON(world, material, ...)                                                                              \
    add_points((world), (material), (cook_vec2[]){__VA_ARGS__}, COOK_LENGTH(((cook_vec2[]){__VA_ARGS__})))

static inline source_shape *add_box(scene *world, uint32_t material, double x, double y, double width, double height)
{
    return ADD_POLYGON(world, material, {x, y}, {x + width, y}, {x + width, y + height}, {x, y + height});
}

static inline source_grid *add_grid(scene *world, uint32_t width, uint32_t height)
{
    source_grid *grid = &world->grids[world->grid_count++];
    *grid = (source_grid){.width = width, .height = height, .cell_size = {16, 16}, .layer = CUBBY_NONE};
    grid->cells = test_allocate((size_t)width * height, 1);
    return grid;
}

// A row of the picture is `width` characters: # is wall, i is ice and ~ is water.
static inline void add_tiles(scene *world, uint32_t width, const char *picture)
{
    const source_grid *grid = add_grid(world, width, (uint32_t)strlen(picture) / width);
    for (size_t index = 0; picture[index] != 0; index++) {
        grid->cells[index] = (uint8_t)strcspn(".#i~", (char[]){picture[index], 0});
    }
}

static inline void cook_scene_job(cook_context *cook, void *argument)
{
    scene *world = argument;
    source_level *level = cook_new_source(cook, "scene");
    level->dimensions = 2;
    cook_use_material(cook, level, "ice", true, NULL);
    cook_use_material(cook, level, "water", false, NULL);
    for (uint32_t index = 0; index < world->further_materials; index++) {
        cook_use_material(cook, level, cook_format(cook, "further %u", index), true, NULL);
    }
    for (uint32_t owner = 0; owner < OWNER_COUNT; owner++) {
        const char *name = cook_format(cook, "number %u", owner);
        cook_add_gate(cook, level, &(source_gate){.name = name, .material = WALL, .object = CUBBY_NONE});
        COOK_PUSH(cook, level->sensors, (source_sensor){name, owner == 0 ? WATER : WALL, CUBBY_NONE, CUBBY_NONE});
    }
    level->plane = (source_plane){.grids = {world->grids, world->grid_count, 0},
                                  .shapes = {world->shapes, world->shape_count, 0},
                                  .points = {world->points, world->point_count, 0},
                                  .minimum = world->minimum,
                                  .maximum = world->maximum,
                                  .weld = world->weld,
                                  .closed_border = world->closed_border};
    cook_build_level(cook, level, cook_load_settings(cook, NULL));
}

static inline const cubby_cook_result *try_scene(scene *world)
{
    const cubby_cook_options options = {.compression = CUBBY_COMPRESS_NONE, .no_path_tables = true};
    return keep_result(cook_run(&options, cook_scene_job, world));
}

static inline const cubby_level *cook_scene(scene *world)
{
    return open_result(try_scene(world));
}

static inline void add_random_tiles(scene *world, cook_random *random, uint32_t material_count)
{
    source_grid *grid = add_grid(world, 1 + cook_random_below(random, 19), 1 + cook_random_below(random, 12));
    const uint32_t density = 2 + cook_random_below(random, 8);
    for (uint32_t index = 0; index < grid->width * grid->height; index++) {
        const bool is_filled = cook_random_below(random, 10) < density;
        grid->cells[index] = is_filled ? (uint8_t)(1 + cook_random_below(random, material_count)) : 0;
    }
}

// With a coarse `step`, shapes share vertices and sides all the time.
static inline void add_random_shapes(scene *world, cook_random *random, double size, double step, bool has_roles)
{
    for (uint32_t left = 1 + cook_random_below(random, 12); left > 0; left--) {
        cook_vec2 points[7];
        const uint32_t count = 3 + cook_random_below(random, 5);
        for (uint32_t index = 0; index < count; index++) {
            points[index].x = world->minimum.x + step * floor(cook_random_between(random, 0, size / step));
            points[index].y = world->minimum.y + step * floor(cook_random_between(random, 0, size / step));
        }
        const uint32_t material = cook_random_below(random, MATERIAL_COUNT);
        source_shape *shape = cook_random_below(random, 3) == 0
                                  ? ADD_POLYGON(world, material, points[0], {points[1].x, points[0].y}, points[1],
                                                {points[0].x, points[1].y})
                                  : add_points(world, material, points, count);
        if (has_roles) {
            shape->role = (source_shape_role)(cook_random_below(random, 6) % 4);
            shape->owner = cook_random_below(random, OWNER_COUNT);
            shape->is_line = cook_random_below(random, 4) == 0;
        }
    }
}

static inline scene *random_scene(uint32_t seed)
{
    cook_random random = {seed};
    scene *world = new_scene(200, 200);
    world->closed_border = seed % 5 == 0;
    switch (seed % SCENE_KINDS) {
    case 0:
        add_random_tiles(world, &random, 1 + seed / SCENE_KINDS % MATERIAL_COUNT);
        break;
    case 1:
        add_random_tiles(world, &random, 1);
        add_random_tiles(world, &random, MATERIAL_COUNT);
        world->grids[1].origin = (cook_vec2){8.0 * cook_random_below(&random, 3), -16};
        add_random_shapes(world, &random, 200, 16, true);
        break;
    case 2:
        add_random_shapes(world, &random, 200, 1e-6, false);
        break;
    case 3:
        add_random_shapes(world, &random, 200, 25, true);
        break;
    case 4: // so small that nearly every crossing disturbs another
        world->maximum = (cook_vec2){3, 3};
        add_random_shapes(world, &random, 3, 1.0 / 16, true);
        break;
    default:
        world->minimum = (cook_vec2){-1048576, -1048576};
        world->maximum = (cook_vec2){1048576, 1048576};
        add_random_shapes(world, &random, 2097152, 1e-3, true);
        break;
    }
    return world;
}

static inline double side_of(cook_vec2 from, cook_vec2 to, cook_vec2 point)
{
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

static inline double distance_to_segment(cook_vec2 from, cook_vec2 to, cook_vec2 point)
{
    const cook_vec2 along = {to.x - from.x, to.y - from.y};
    const double squared = along.x * along.x + along.y * along.y;
    const double dot = (point.x - from.x) * along.x + (point.y - from.y) * along.y;
    const double fraction = dot <= 0 ? 0 : fmin(dot / squared, 1);
    return hypot(from.x + along.x * fraction - point.x, from.y + along.y * fraction - point.y);
}

static inline bool ring_holds(const cook_vec2 *points, uint32_t count, cook_vec2 point)
{
    bool is_inside = false;
    for (uint32_t index = 0; index < count; index++) {
        const cook_vec2 from = points[index];
        const cook_vec2 to = points[(index + 1) % count];
        is_inside ^= (from.y > point.y) != (to.y > point.y) && (side_of(from, to, point) > 0) == (to.y > from.y);
    }
    return is_inside;
}

typedef struct scene_sample {
    uint64_t materials; // without those of sensors
    uint32_t gates;     // a bit for each
    uint32_t sensors;
    double clearance; // to the nearest side of a shape
    bool is_doubtful; // so near an outline that snapping may have moved it past
} scene_sample;

static inline void sample_grid(const source_grid *grid, cook_vec2 point, scene_sample *sample)
{
    const double column = (point.x - grid->origin.x) / grid->cell_size.x;
    const double row = (point.y - grid->origin.y) / grid->cell_size.y;
    sample->is_doubtful |= fabs(column - round(column)) < 1e-4 || fabs(row - round(row)) < 1e-4;
    if (column >= 0 && column < grid->width && row >= 0 && row < grid->height) {
        sample->materials |= (1U << grid->cells[(size_t)row * grid->width + (size_t)column]) >> 1;
    }
}

static inline scene_sample sample_scene(const scene *world, cook_vec2 point)
{
    scene_sample sample = {.clearance = INFINITY};
    for (uint32_t index = 0; index < world->grid_count; index++) {
        sample_grid(&world->grids[index], point, &sample);
    }
    for (const source_shape *shape = world->shapes; shape < world->shapes + world->shape_count; shape++) {
        const cook_vec2 *points = world->points + shape->first_point;
        for (uint32_t index = 0; index < shape->point_count; index++) {
            const cook_vec2 next = points[(index + 1) % shape->point_count];
            sample.clearance = fmin(sample.clearance, distance_to_segment(points[index], next, point));
        }
        if (!shape->is_line && ring_holds(points, shape->point_count, point)) {
            sample.materials |= shape->role == SOURCE_SHAPE_MATERIAL ? 1U << shape->material : 0;
            sample.gates |= shape->role == SOURCE_SHAPE_GATE ? 1U << shape->owner : 0;
            sample.sensors |= shape->role == SOURCE_SHAPE_SENSOR ? 1U << shape->owner : 0;
        }
    }
    sample.is_doubtful |= sample.clearance < 0.09;
    return sample;
}

static inline cook_vec2 random_point(const cubby_level *level, cook_random *random)
{
    const cubby_level_info info = cubby_get_level_info(level);
    const double x = cook_random_between(random, info.minimum.x, info.maximum.x);
    return (cook_vec2){x, cook_random_between(random, info.minimum.y, info.maximum.y)};
}

// Check's own assertions write to a pipe even when they hold, which is too slow for the inner loops here.
#define REQUIRE(condition)                                                                                             \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            ck_abort_msg("%s", #condition);                                                                            \
        }                                                                                                              \
    } while (0)

#endif
