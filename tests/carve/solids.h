// Random scenes of air, water and rock, and answers about them that know nothing of cells: the last block that holds a
// point says what is there.
#ifndef CUBBY_TESTS_CARVE_SOLIDS_H
#define CUBBY_TESTS_CARVE_SOLIDS_H

#include "cooker/source/measure.h"
#include "tests/support/suite.h"

#include <stdlib.h>

#define SCENE_SIZE 16.0
#define SCENE_NEAR 0.004 // answers may differ this near to a wall; the scene's weld is a tenth of it
#define SCENE_NOISE 1e-5 // of rounding its corners to floats
#define SCENE_EXACT 1e-9 // of the blocks themselves, so that air which touches has no rock between

enum {
    SCENE_MOST_BLOCKS = 32,
};

typedef enum block_kind {
    BLOCK_AIR,
    BLOCK_WATER,
    BLOCK_ROCK,
} block_kind;

// A corner and three edges.
typedef struct block {
    block_kind kind;
    triple corner;
    triple edges[3];
    triple normals[3]; // between each pair of opposite faces
    double low[3];
    double high[3];
} block;

typedef enum scene_style {
    SCENE_TURNED = 1,  // as a whole, so that no face is square to an axis
    SCENE_SLANTED = 2, // blocks are sheared and turned by themselves
    SCENE_SLIVERS = 4, // they miss each other's planes by anything from a hair's breadth up
    SCENE_STYLES = 8,
} scene_style;

typedef struct scene {
    block blocks[SCENE_MOST_BLOCKS];
    size_t count;
    uint32_t style;
    cook_random random;
} scene;

static inline triple random_within(cook_random *random, double low, double high)
{
    const double x = cook_random_between(random, low, high);
    const double y = cook_random_between(random, low, high);
    return (triple){x, y, cook_random_between(random, low, high)};
}

static inline triple turn_with_scene(const scene *world, triple vector)
{
    return (world->style & SCENE_TURNED) != 0 ? cook_rotate3(vector, triple_unit((triple){1, 2, 3}), 37) : vector;
}

static inline triple sliver(scene *world)
{
    const double size = ldexp(1, -4 - (int)cook_random_below(&world->random, 20));
    const triple offset = random_within(&world->random, -size, size);
    return (world->style & SCENE_SLIVERS) != 0 && cook_random_below(&world->random, 3) == 0 ? offset : (triple){0};
}

// On a coarse grid, so that faces often touch and share planes.
static inline block random_block(scene *world, block_kind kind)
{
    cook_random *random = &world->random;
    block made = {.kind = kind, .corner = sliver(world)};
    const bool is_slanted = (world->style & SCENE_SLANTED) != 0 && cook_random_below(random, 2) == 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const uint32_t size = 1 + cook_random_below(random, kind == BLOCK_AIR ? 6 : 3);
        made.corner = triple_add(made.corner, cook_along_axis(axis, 2.0 * cook_random_below(random, 9 - size)));
        made.edges[axis] = triple_add(cook_along_axis(axis, 2.0 * size), sliver(world));
        if (is_slanted && cook_random_below(random, 2) == 0) {
            made.edges[axis] = triple_step(made.edges[axis], random_within(random, -0.6, 0.6), size);
        }
        made.edges[axis] = turn_with_scene(world, made.edges[axis]);
    }
    made.corner = turn_with_scene(world, made.corner);
    for (uint32_t axis = 0; axis < 3; axis++) {
        const triple across = triple_unit(triple_cross(made.edges[(axis + 1) % 3], made.edges[(axis + 2) % 3]));
        made.normals[axis] = triple_scale(across, triple_dot(across, made.edges[axis]) < 0 ? -1 : 1);
        made.low[axis] = triple_dot(made.normals[axis], made.corner);
        made.high[axis] = made.low[axis] + triple_dot(made.normals[axis], made.edges[axis]);
    }
    return made;
}

static inline scene random_scene(uint64_t seed, uint32_t style)
{
    scene world = {.style = style, .random = {seed}};
    world.count = 6 + cook_random_below(&world.random, SCENE_MOST_BLOCKS - 6);
    for (size_t i = 0; i < world.count; i++) {
        const uint32_t pick = i < 3 || i + 1 == world.count ? 0 : cook_random_below(&world.random, 8);
        world.blocks[i] = random_block(&world, pick < 3 ? BLOCK_AIR : pick < 4 ? BLOCK_WATER : BLOCK_ROCK);
    }
    return world;
}

static inline triple block_corner(const block *shape, uint32_t corner)
{
    triple point = shape->corner;
    for (uint32_t axis = 0; axis < 3; axis++) {
        point = triple_step(point, shape->edges[axis], corner >> axis & 1);
    }
    return point;
}

static inline const char *write_scene(const scene *world)
{
    static const char *const marks[] = {"", ", 'material': 'water'", ", 'solid': true"};
    const char *vertices = "";
    const char *cubs = "";
    for (size_t i = 0; i < world->count; i++) {
        const char *points = "";
        for (uint32_t corner = 0; corner < 8; corner++) {
            const triple point = block_corner(&world->blocks[i], corner);
            points =
                test_format("%s%s[%.9g, %.9g, %.9g]", points, i + corner > 0 ? ", " : "", point.x, point.y, point.z);
        }
        vertices = test_format("%s%s", vertices, points);
        const size_t first = 8 * i;
        cubs = test_format("%s%s{'corners': [%zu, %zu, %zu, %zu, %zu, %zu, %zu, %zu]%s}", cubs, i > 0 ? ", " : "",
                           first, first + 1, first + 2, first + 3, first + 4, first + 5, first + 6, first + 7,
                           marks[world->blocks[i].kind]);
    }
    return write_quoted("scene.cubs.json", test_format("{'format': 'cubs', 'version': 1, 'carve': true, 'weld': %g, "
                                                       "'vertices': [%s], 'cubs': [%s]}",
                                                       SCENE_NEAR / 10, vertices, cubs));
}

// `favour` grows the air and shrinks the rock by so much.
static inline double growth_of(const block *shape, double favour)
{
    return shape->kind == BLOCK_ROCK ? -favour : favour;
}

static inline block_kind kind_at(const scene *world, triple point, double favour)
{
    for (size_t i = world->count; i-- > 0;) {
        const block *shape = &world->blocks[i];
        bool holds = true;
        for (int axis = 0; axis < 3 && holds; axis++) {
            const double height = triple_dot(shape->normals[axis], point);
            holds = height >= shape->low[axis] - growth_of(shape, favour) &&
                    height <= shape->high[axis] + growth_of(shape, favour);
        }
        if (holds) {
            return shape->kind;
        }
    }
    return BLOCK_ROCK;
}

static inline int compare_doubles(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) - (*(const double *)left < *(const double *)right);
}

typedef struct segment_survey {
    double first_rock; // as a fraction; above 1 if there is none
    double free_share;
} segment_survey;

// Cuts a segment where it enters and leaves each block, and looks at the middle of each part.
static inline segment_survey survey_segment(const scene *world, triple from, triple to, double favour)
{
    double cuts[2 * SCENE_MOST_BLOCKS + 2] = {0, 1};
    size_t count = 2;
    for (size_t i = 0; i < world->count; i++) {
        const block *shape = &world->blocks[i];
        double enters = 0;
        double leaves = 1;
        for (int axis = 0; axis < 3; axis++) {
            const double start = triple_dot(shape->normals[axis], from);
            const double climb = triple_dot(shape->normals[axis], to) - start + 1e-300;
            const double low = (shape->low[axis] - growth_of(shape, favour) - start) / climb;
            const double high = (shape->high[axis] + growth_of(shape, favour) - start) / climb;
            enters = larger_double(enters, smaller_double(low, high));
            leaves = smaller_double(leaves, larger_double(low, high));
        }
        cuts[count] = enters;
        cuts[count + 1] = leaves;
        count += enters < leaves ? 2 : 0;
    }
    qsort(cuts, count, sizeof(double), compare_doubles);
    segment_survey survey = {2, 0};
    for (size_t i = 1; i < count; i++) {
        if (kind_at(world, triple_between(from, to, (cuts[i - 1] + cuts[i]) / 2), favour) != BLOCK_ROCK) {
            survey.free_share += cuts[i] - cuts[i - 1];
        } else if (cuts[i] > cuts[i - 1]) {
            survey.first_rock = smaller_double(survey.first_rock, cuts[i - 1]);
        }
    }
    return survey;
}

// Whether any of many short segments near a point meets rock that is thicker than `noise`.
static inline bool has_rock_near(const scene *world, triple point, double noise)
{
    cook_random random = {1};
    for (int i = 0; i < 2000; i++) {
        const triple from = triple_add(point, random_within(&random, -SCENE_NEAR, SCENE_NEAR));
        const triple to = triple_add(point, random_within(&random, -SCENE_NEAR, SCENE_NEAR));
        if (survey_segment(world, from, to, noise).first_rock <= 1) {
            return true;
        }
    }
    return false;
}

#endif
