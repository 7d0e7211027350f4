// Tiled maps in every orientation, and Tiled's own formulas for where their cells lie, as the answer to compare with.
#ifndef CUBBY_TESTS_MAP_MAPS_H
#define CUBBY_TESTS_MAP_MAPS_H

#include "tests/support/suite.h"

#include <stdio.h>

typedef struct test_grid {
    const char *orientation;
    int tile_width;
    int tile_height;
    int hex_side;
    char axis; // 'x' or 'y' if it is staggered
    bool even;
    int skew_x;
    int skew_y;
    const char *order;
} test_grid;

enum {
    DECLARED_SIDE = 20, // the width and height that a test map declares
    TEST_GRID_COUNT = 13,
};

static inline const test_grid *grid_at(int index)
{
    static const test_grid grids[TEST_GRID_COUNT] = {
        {"orthogonal", 16, 12, .order = "right-down"},
        {"isometric", 32, 16, .order = "right-down"},
        {"staggered", 32, 16, 0, 'y', false, .order = "right-down"},
        {"staggered", 24, 32, 0, 'x', true, .order = "right-down"},
        {"hexagonal", 28, 32, 16, 'y', true, .order = "right-down"},
        {"hexagonal", 32, 28, 16, 'x', false, .order = "right-down"},
        {"hexagonal", 15, 13, 6, 'y', false, .order = "left-up"},
        {"oblique", 16, 16, .skew_x = 8, .skew_y = -4, .order = "right-down"},
        {"orthogonal", 16, 16, .order = "left-up"},
        {"orthogonal", 8, 16, .order = "right-up"},
        {"orthogonal", 16, 8, .order = "left-down"},
        {"isometric", 20, 30, .order = "left-up"},
        {"staggered", 17, 9, 0, 'x', false, .order = "right-down"},
    };
    return &grids[index];
}

static inline int is_shifted(const test_grid *grid, int index)
{
    return (index & 1) != grid->even;
}

typedef struct test_outline {
    cook_vec2 points[8]; // clockwise; some may repeat
    int count;
    cook_vec2 anchor; // where the bottom left corner of its image goes
    cook_vec2 center;
} test_outline;

static inline test_outline staggered_outline(const test_grid *grid, int column, int row)
{
    const int side_x = grid->axis == 'x' ? grid->hex_side : 0;
    const int side_y = grid->axis == 'y' ? grid->hex_side : 0;
    const int sx = (grid->tile_width - side_x) / 2;
    const int sy = (grid->tile_height - side_y) / 2;
    const int cw = sx + side_x;
    const int rh = sy + side_y;
    const int x = grid->axis == 'x' ? column * cw : column * (cw + sx) + is_shifted(grid, row) * cw;
    const int y = grid->axis == 'x' ? row * (rh + sy) + is_shifted(grid, column) * rh : row * rh;
    const int corners[8][2] = {{0, rh},       {0, sy},       {sx, 0},       {cw, 0},
                               {cw + sx, sy}, {cw + sx, rh}, {cw, rh + sy}, {sx, rh + sy}};
    test_outline outline = {.count = 8, .anchor = {x, y + rh + sy}};
    for (int i = 0; i < 8; i++) {
        outline.points[i] = (cook_vec2){x + corners[i][0], y + corners[i][1]};
    }
    return outline;
}

static inline test_outline outline_of(const test_grid *grid, cubby_coord coord)
{
    const double width = grid->tile_width;
    const double height = grid->tile_height;
    test_outline outline = {.count = 4};
    for (int i = 0; i < 4; i++) {
        const double x = coord.column + (i == 1 || i == 2);
        const double y = coord.row + (i >= 2);
        outline.points[i] = strcmp(grid->orientation, "isometric") == 0
                                ? (cook_vec2){(x - y + DECLARED_SIDE) * width / 2, (x + y) * height / 2}
                                : (cook_vec2){x * width + y * grid->skew_x, y * height + x * grid->skew_y};
    }
    outline.anchor = outline.points[3];
    if (strcmp(grid->orientation, "isometric") == 0) {
        outline.anchor.y = outline.points[2].y;
    } else if (grid->axis != 0) {
        outline = staggered_outline(grid, coord.column, coord.row);
    }
    const cook_vec2 opposite = outline.points[outline.count / 2];
    outline.center = (cook_vec2){(outline.points[0].x + opposite.x) / 2, (outline.points[0].y + opposite.y) / 2};
    return outline;
}

static inline double side_of(cook_vec2 from, cook_vec2 to, cook_vec2 point)
{
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

static inline const char *list_numbers(const uint32_t *numbers, size_t count)
{
    char *text = test_allocate(count + 1, 11);
    for (size_t i = 0, length = 0; i < count; i++) {
        length += (size_t)snprintf(text + length, 12, "%s%u", i == 0 ? "" : ",", (unsigned)numbers[i]);
    }
    return text;
}

// Writes a map of a grid. `rest` gives its layers and tilesets, with ' for ".
static inline const char *write_grid_map(const test_grid *grid, const char *rest)
{
    const char *stagger = grid->axis == 0 ? ""
                                          : test_format("'staggeraxis':'%c','staggerindex':'%s','hexsidelength':%d,",
                                                        grid->axis, grid->even ? "even" : "odd", grid->hex_side);
    return write_quoted("map.tmj",
                        test_format("{'type':'map','orientation':'%s','renderorder':'%s','width':%d,"
                                    "'height':%d,'tilewidth':%d,'tileheight':%d,'skewx':%d,'skewy':%d,%s%s}",
                                    grid->orientation, grid->order, DECLARED_SIDE, DECLARED_SIDE, grid->tile_width,
                                    grid->tile_height, grid->skew_x, grid->skew_y, stagger, rest));
}

// Path tables would take most of the time, and nothing here uses them.
static inline const cubby_level *open_map(const char *path)
{
    return open_result(keep_result(cubby_cook_file(path, &(cubby_cook_options){.no_path_tables = true})));
}

// A finite tile layer of the declared size.
static inline const char *tile_layer(const char *name, const uint32_t *tiles, const char *rest)
{
    return test_format(
        "{'type':'tilelayer','name':'%s','visible':true,'opacity':1,'width':%d,'height':%d,%s'data':[%s]}", name,
        DECLARED_SIDE, DECLARED_SIDE, rest, list_numbers(tiles, DECLARED_SIDE * DECLARED_SIDE));
}

// A sheet of 8 columns.
static inline const char *sheet(int first, int count, int width, int height, const char *rest)
{
    return test_format("{'firstgid':%d,'name':'set%d','image':'set%d.png','imagewidth':%d,'imageheight':%d,'columns':8,"
                       "%s'tilecount':%d,'tilewidth':%d,'tileheight':%d}",
                       first, first, first, 8 * width, (count + 7) / 8 * height, rest, count, width, height);
}

// As ck_assert(), which writes to a file on every success and is too slow for an inner loop.
#define expect(condition, ...)                                                                                         \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            ck_abort_msg(__VA_ARGS__);                                                                                 \
        }                                                                                                              \
    } while (0)

#endif
