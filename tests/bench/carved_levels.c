// A town of brushes; and of triangles a landscape, a smooth ring and a soup.
#include "tests/bench/carved_levels.h"

#include "cooker/base/numbers.h"

enum {
    PLOT = 512,
    BRUSHES_IN_PLOT = 10,
};

static void print_plane(FILE *stream, triple corner, triple first, triple second)
{
    const triple points[3] = {triple_add(corner, first), corner, triple_add(corner, second)};
    for (int i = 0; i < 3; i++) {
        fprintf(stream, "( %.9g %.9g %.9g ) ", points[i].x, points[i].y, points[i].z);
    }
    fputs("stone 0 0 0 1 1\n", stream);
}

// A box, turned about the vertical through its first corner.
static void print_brush(FILE *stream, triple corner, triple size, double degrees)
{
    const cook_vec2 turn = cook_direction(degrees);
    const triple edges[3] = {
        {turn.x * size.x, turn.y * size.x, 0}, {-turn.y * size.y, turn.x * size.y, 0}, {0, 0, size.z}};
    fputs("{\n", stream);
    for (int axis = 0; axis < 3; axis++) {
        print_plane(stream, corner, edges[(axis + 2) % 3], edges[(axis + 1) % 3]);
        print_plane(stream, triple_add(corner, edges[axis]), edges[(axis + 1) % 3], edges[(axis + 2) % 3]);
    }
    fputs("}\n", stream);
}

// Each plot has its ground, a house with a doorway, and three crates that are turned and may overlap anything.
static void print_town(FILE *stream, size_t size)
{
    const size_t plots = size / BRUSHES_IN_PLOT;
    const size_t across = (size_t)sqrt((double)plots);
    cook_random random = {1};
    fputs("{\n\"classname\" \"worldspawn\"\n", stream);
    for (size_t plot = 0; plot < plots; plot++) {
        const size_t row = plot / across;
        const triple origin = {(double)(plot % across * PLOT), (double)(row * PLOT), 0};
        const double side = 256 + 16 * cook_random_below(&random, 8);
        const double height = 128 + 16 * cook_random_below(&random, 8);
        const triple house[7][2] = {
            {{0, 0, -16}, {PLOT, PLOT, 16}},         {{0, 0, 0}, {16, side, height}},
            {{side - 16, 0, 0}, {16, side, height}}, {{0, side - 16, 0}, {side, 16, height}},
            {{0, 0, 0}, {96, 16, height}},           {{160, 0, 0}, {side - 160, 16, height}},
            {{0, 0, height}, {side, side, 16}},
        };
        for (size_t i = 0; i < 7; i++) {
            print_brush(stream, triple_add(origin, house[i][0]), house[i][1], 0);
        }
        for (size_t i = 7; i < BRUSHES_IN_PLOT; i++) {
            triple corner = origin;
            corner.x += cook_random_below(&random, PLOT);
            corner.y += cook_random_below(&random, PLOT);
            print_brush(stream, corner, (triple){48, 64, 48}, cook_random_below(&random, 90));
        }
    }
    fputs("}\n", stream);
}

static triple land_point(size_t column, size_t row)
{
    cook_random random = {column << 16 | row};
    const double hills = 4 * cook_direction(11.0 * (double)column).x * cook_direction(7.0 * (double)row).y;
    return (triple){(double)column, hills + cook_random_between(&random, 0, 0.3), (double)row};
}

static void print_land(FILE *stream, size_t size)
{
    const size_t across = (size_t)ceil(sqrt((double)size / 2));
    for (size_t i = 0; i < (across + 1) * (across + 1); i++) {
        const triple point = land_point(i % (across + 1), i / (across + 1));
        fprintf(stream, "v %.6f %.6f %.6f\n", point.x, point.y, point.z);
    }
    for (size_t square = 0; square < size / 2; square++) {
        const size_t first = 1 + square + square / across;
        fprintf(stream, "f %zu %zu %zu\nf %zu %zu %zu\n", first, first + 1, first + across + 2, first,
                first + across + 2, first + across + 1);
    }
}

// A torus with gentle bumps, so that no two triangles are in one plane.
static void print_ring(FILE *stream, size_t size)
{
    const size_t around = (size_t)sqrt((double)size / 8);
    const size_t along = size / 2 / around;
    for (size_t i = 0; i < along * around; i++) {
        const size_t row = i / around;
        const double major = 360.0 * (double)row / (double)along;
        const double minor = 360.0 * (double)(i % around) / (double)around;
        const double radius = 3 + 0.3 * cook_direction(5 * major).y * cook_direction(3 * minor).x;
        const double reach = 10 + radius * cook_direction(minor).x;
        fprintf(stream, "v %.6f %.6f %.6f\n", reach * cook_direction(major).x, radius * cook_direction(minor).y,
                reach * cook_direction(major).y);
    }
    for (size_t i = 0; i < along * around; i++) {
        const size_t beside = i - i % around + (i + 1) % around;
        const size_t across = (beside + around) % (along * around);
        fprintf(stream, "f %zu %zu %zu\nf %zu %zu %zu\n", i + 1, beside + 1, across + 1, i + 1, across + 1,
                (i + around) % (along * around) + 1);
    }
}

// Loose triangles that cross each other, one to each unit of volume.
static void print_soup(FILE *stream, size_t size)
{
    cook_random random = {1};
    const double side = cbrt((double)size);
    for (size_t i = 0; i < size; i++) {
        double middle[3];
        for (size_t axis = 0; axis < 3; axis++) {
            middle[axis] = cook_random_between(&random, 0, side);
        }
        for (size_t number = 0; number < 9; number++) {
            fprintf(stream, "%s %.6f%s", number % 3 == 0 ? "v" : "",
                    middle[number % 3] + cook_random_between(&random, -0.6, 0.6), number % 3 == 2 ? "\n" : "");
        }
        fputs("f -3 -2 -1\n", stream);
    }
}

const carved_case carved_cases[] = {
    {"scale-brushes", "map", print_town, 10000, false},
    {"scale-triangles", "obj", print_land, 100000, false},
    {"large-ring", "obj", print_ring, 100000, true},
    {"large-soup", "obj", print_soup, 100000, true},
    {"large-town", "map", print_town, 87380, true},  // the most that may be carved
    {"large-land", "obj", print_land, 262144, true}, // the same
    {NULL, NULL, NULL, 0, false},
};
