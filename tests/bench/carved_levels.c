// A town of brushes, and a landscape of triangles.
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
    // An open mesh that says that it is solid is walls, with no settings. It needs air to stand in.
    fputs("o land,solid\n", stream);
    for (size_t square = 0; square < size / 2; square++) {
        const size_t first = 1 + square + square / across;
        fprintf(stream, "f %zu %zu %zu\nf %zu %zu %zu\n", first, first + 1, first + across + 2, first,
                first + across + 2, first + across + 1);
    }
    fputs("o air\n", stream);
    for (size_t corner = 0; corner < 8; corner++) {
        fprintf(stream, "v %zu %d %zu\n", (corner & 1) * across, (corner & 2) != 0 ? 30 : -10, (corner >> 2) * across);
    }
    fputs("f -8 -6 -2 -4\nf -7 -3 -1 -5\nf -8 -4 -3 -7\nf -6 -5 -1 -2\nf -8 -7 -5 -6\nf -4 -2 -1 -3\n", stream);
}

const carved_case carved_cases[] = {
    {"scale-brushes", "map", print_town, 10000},
    {"scale-triangles", "obj", print_land, 100000},
    {NULL, NULL, NULL, 0},
};
