// Seeded levels, and one way to put questions to a level of either dimension.
#ifndef CUBBY_TESTS_WORLD_H
#define CUBBY_TESTS_WORLD_H

#include "tests/support/suite.h"

// Zero is the default of every field that these tests leave out.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

typedef struct world {
    const cubby_level *level;
    cubby_level_info info;
    cubby_scratch *scratch;
    cubby_filter filter;
    cook_random random;
    double tile; // the size of its features
} world;

typedef struct solid_shape {
    triple half;
    double radius;
} solid_shape;

static inline triple widened(cubby_vec3 v)
{
    return (triple){v.x, v.y, v.z};
}

static inline cubby_vec3 narrowed(triple v)
{
    return (cubby_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline cubby_vec3 lifted(cubby_vec2 v)
{
    return (cubby_vec3){v.x, v.y, 0};
}

static inline cubby_vec2 flat(cubby_vec3 v)
{
    return (cubby_vec2){v.x, v.y};
}

static inline cubby_shape2 flat_shape(solid_shape shape)
{
    return (cubby_shape2){(float)shape.radius, flat(narrowed(shape.half))};
}

static inline cubby_shape3 deep_shape(solid_shape shape)
{
    return (cubby_shape3){(float)shape.radius, narrowed(shape.half)};
}

static inline cubby_hit3 lifted_hit(cubby_hit2 hit)
{
    return (cubby_hit3){lifted(hit.point), lifted(hit.normal), hit.fraction, hit.cell, hit.gate, hit.body, hit.material,
                        hit.hit,           hit.start_solid,    hit.status,   0};
}

static inline double distance_between(cubby_vec3 a, cubby_vec3 b)
{
    return triple_length(triple_subtract(widened(a), widened(b)));
}

static inline world open_world(const cubby_level *level, double tile, uint64_t seed)
{
    const size_t size = cubby_scratch_size(level);
    return (world){
        level, cubby_get_level_info(level), cubby_scratch_init(level, test_allocate(size, 1), size), {0}, {seed}, tile};
}

static inline const cubby_cook_material *world_materials(void)
{
    static const cubby_cook_material materials[] = {
        {.name = "wall"}, {.name = "glass"}, {.name = "water", .passable = true}};
    return materials;
}

static inline world world_of_shapes(const cubby_cook_shape *shapes, size_t count)
{
    const cubby_geometry2 geometry = {.common = {world_materials(), 3}, .shapes = shapes, .shape_count = count};
    return open_world(
        open_result(keep_result(cubby_cook_geometry2(&geometry, &(cubby_cook_options){.no_path_tables = true}))), 16,
        1);
}

static inline cubby_cook_shape box_shape(float left, float top, float right, float bottom, uint32_t material)
{
    cubby_vec2 *points = test_allocate(4, sizeof(*points));
    memcpy(points, (cubby_vec2[]){{left, top}, {right, top}, {right, bottom}, {left, bottom}}, 4 * sizeof(*points));
    return (cubby_cook_shape){.material = material, .points = points, .point_count = 4};
}

// Switches a random half of the gates, and on some seeds lets water block in place of glass.
static inline void vary_filter(world *w)
{
    const size_t size = cubby_gates_size(w->level);
    cubby_gates *gates = cubby_gates_init(w->level, test_allocate(size, 1), size);
    for (uint32_t gate = 0; gate < w->info.gate_count; gate++) {
        cubby_gates_set(w->level, gates, gate, cook_random_below(&w->random, 2) == 0);
    }
    w->filter.gates = gates;
    w->filter.mask = cook_random_below(&w->random, 3) == 0 ? 1 | cubby_material_mask(w->level, "water") : 0;
}

// Tiles, triangles, thin walls, gates and sensors, all overlapping, with the top left corner at `origin`.
static inline world random_world2(uint64_t seed, float origin)
{
    enum {
        SIDE = 20,
        SHAPES = 24
    };
    cook_random random = {seed};
    uint8_t cells[SIDE * SIDE];
    for (size_t i = 0; i < sizeof(cells); i++) {
        cells[i] = cook_random_below(&random, 8) == 0 ? 1 + cook_random_below(&random, 3) : 0;
    }
    cubby_vec2 points[SHAPES][3];
    cubby_cook_shape shapes[SHAPES];
    for (int i = 0; i < SHAPES; i++) {
        const double x = origin + cook_random_between(&random, 30, 290);
        const double y = origin + cook_random_between(&random, 30, 290);
        for (int corner = 0; corner < 3; corner++) {
            points[i][corner].x = (float)(x + cook_random_between(&random, -28, 28));
            points[i][corner].y = (float)(y + cook_random_between(&random, -28, 28));
        }
        shapes[i] = (cubby_cook_shape){.kind = i % 3 == 0 ? CUBBY_SHAPE_POLYLINE : CUBBY_SHAPE_POLYGON,
                                       .material = cook_random_below(&random, 3),
                                       .points = points[i],
                                       .point_count = 3};
        shapes[i].gate.name = i % 4 == 0 ? test_format("gate %d", i) : NULL;
        shapes[i].sensor = i % 12 == 1 ? test_format("sensor %d", i) : NULL;
    }
    const cubby_geometry2 geometry = {.common = {world_materials(), 3},
                                      .grid = {cells, SIDE, SIDE, .origin = {origin, origin}},
                                      .shapes = shapes,
                                      .shape_count = SHAPES,
                                      .closed_border = seed % 2 == 0};
    const cubby_cook_options options = {.no_path_tables = true};
    world made = open_world(open_result(keep_result(cubby_cook_geometry2(&geometry, &options))), 16, seed);
    vary_filter(&made);
    return made;
}

// A lattice of cubs, 4 units on a side, with some left out. `warp` moves each vertex at random.
static inline world lattice_world3(uint64_t seed, int side, double warp, uint32_t one_missing_in)
{
    cook_random random = {seed};
    const int row = side + 1;
    cubby_vec3 *vertices = test_allocate(row * row * row, sizeof(*vertices));
    for (int i = 0; i < row * row * row; i++) {
        const int place[3] = {i % row, i / row % row, i / row / row};
        vertices[i].x = (float)(4 * place[0] + cook_random_between(&random, -warp, warp));
        vertices[i].y = (float)(4 * place[1] + cook_random_between(&random, -warp, warp));
        vertices[i].z = (float)(4 * place[2] + cook_random_between(&random, -warp, warp));
    }
    cubby_cook_cub *cubs = test_allocate(side * side * side, sizeof(*cubs));
    size_t count = 0;
    for (int i = 0; i < side * side * side; i++) {
        if (one_missing_in != 0 && cook_random_below(&random, one_missing_in) == 0) {
            continue;
        }
        const int first = i % side + i / side % side * row + i / side / side * row * row;
        cubby_cook_cub *cub = &cubs[count++];
        for (int corner = 0; corner < 8; corner++) {
            cub->corners[corner] = first + (corner & 1) + (corner >> 1 & 1) * row + (corner >> 2) * row * row;
        }
        if (one_missing_in != 0) {
            cub->fill = cook_random_below(&random, 8) == 0 ? 3 : 0;
            cub->sides[1] = (cubby_cook_side){.material = 1, .wall = cook_random_below(&random, 6) == 0};
            cub->sides[3].gate.name = cook_random_below(&random, 6) == 0 ? test_format("gate %d", i) : NULL;
        }
    }
    const cubby_geometry3 geometry = {{world_materials(), 3}, vertices, row * row * row, cubs, count};
    world made = open_world(open_result(keep_result(cubby_cook_geometry3(&geometry, NULL))), 4, seed);
    vary_filter(&made);
    return made;
}

enum {
    WORLD_KINDS = 8
};

// Four in 2D, one of them far from the origin, and four in 3D, one of them square.
static inline world numbered_world(int number)
{
    if (number < 4) {
        return random_world2(number + 1, number == 3 ? 60000 : 0);
    }
    return lattice_world3(number, 5, number == 4 ? 0 : 0.2 * (number - 3), 4);
}

// What rounding to floats may account for.
static inline double world_tolerance(const world *w)
{
    const double magnitude = fmax(triple_length(widened(w->info.minimum)), triple_length(widened(w->info.maximum)));
    return magnitude * 1e-6;
}

// One time in three it lies on a coarse grid, where ties are the rule.
static inline float random_length(world *w, double low, double high, bool is_round)
{
    const double length = cook_random_between(&w->random, low, high);
    return (float)(is_round ? round(length * 4 / w->tile) * w->tile / 4 : length);
}

static inline cubby_vec3 random_offset(world *w, cubby_vec3 from, double reach, bool is_round)
{
    from.x += random_length(w, -reach, reach, is_round);
    from.y += random_length(w, -reach, reach, is_round);
    from.z += w->info.dimensions == 3 ? random_length(w, -reach, reach, is_round) : 0;
    return from;
}

static inline cubby_vec3 random_point(world *w, bool is_round)
{
    cubby_vec3 point;
    point.x = random_length(w, w->info.minimum.x, w->info.maximum.x, is_round);
    point.y = random_length(w, w->info.minimum.y, w->info.maximum.y, is_round);
    point.z = random_length(w, w->info.minimum.z, w->info.maximum.z, is_round);
    return point;
}

// A ball, a box, a capsule or a rounded box.
static inline solid_shape random_shape(world *w, bool is_round, bool may_be_box)
{
    const uint32_t kind = may_be_box ? cook_random_below(&w->random, 4) : 0;
    const double largest = w->tile * (w->info.dimensions == 2 ? 0.5 : kind <= 1 ? 0.4 : 0.2);
    solid_shape shape;
    shape.radius = kind == 1 ? 0 : random_length(w, w->tile / 7, largest, is_round);
    shape.half.x = kind % 2 == 0 ? 0 : random_length(w, w->tile / 7, largest, is_round);
    shape.half.y = kind == 0 ? 0 : random_length(w, w->tile / 7, largest, is_round);
    shape.half.z = kind % 2 == 0 || w->info.dimensions == 2 ? 0 : random_length(w, w->tile / 7, largest, is_round);
    return shape;
}

static inline cubby_point_info world_point(const world *w, cubby_vec3 point, uint32_t cell)
{
    return w->info.dimensions == 2 ? cubby_test_point2(w->level, flat(point), cell, &w->filter)
                                   : cubby_test_point3(w->level, point, cell, &w->filter);
}

static inline cubby_hit3 world_sweep(const world *w, cubby_ray3 path, solid_shape shape)
{
    if (w->info.dimensions == 3) {
        return cubby_sweep_shape3(w->level, &path, deep_shape(shape), &w->filter, w->scratch);
    }
    const cubby_ray2 flat_path = {flat(path.from), flat(path.to), path.cell};
    return lifted_hit(cubby_sweep2(w->level, &flat_path, flat_shape(shape), &w->filter, w->scratch));
}

// Check writes a line to a pipe for each assertion that passes, which is too slow for a million of them.
#define require(condition, ...)                                                                                        \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            ck_abort_msg(__VA_ARGS__);                                                                                 \
        }                                                                                                              \
    } while (0)

#endif
