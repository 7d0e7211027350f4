// The corpus's tables of expected answers, and the measures that they are compared with.
#ifndef CUBBY_TESTS_IMPORT_CORPUS_SUPPORT_H
#define CUBBY_TESTS_IMPORT_CORPUS_SUPPORT_H

#include "tests/import/tiled_support.h"

#include <stdlib.h>

enum {
    MOST_ROWS = 1000,
    MOST_COLUMNS = 14,
};

typedef struct table {
    const char *cells[MOST_ROWS][MOST_COLUMNS];
    int row_count;
} table;

static inline const table *read_table(const char *relative)
{
    table *rows = test_allocate(1, sizeof *rows);
    char *at = strchr(read_bytes(corpus_path(relative), NULL), '\n') + 1;
    for (int column = 0; *at != 0 && rows->row_count < MOST_ROWS && column < MOST_COLUMNS; at++) {
        rows->cells[rows->row_count][column++] = at;
        at += strcspn(at, "\t\n");
        rows->row_count += *at == '\n';
        column = *at == '\n' ? 0 : column;
        *at = 0;
    }
    ck_assert_int_gt(rows->row_count, 0);
    return rows;
}

static inline double number(const char *text)
{
    return strtod(text, NULL);
}

typedef struct moments {
    double area;
    double x;
    double y;
} moments;

static inline void add_polygon(moments *sum, const cubby_vec2 *points, uint32_t count)
{
    moments own = {0};
    for (uint32_t i = 0; i < count; i++) {
        const cubby_vec2 a = points[i];
        const cubby_vec2 b = points[(i + 1) % count];
        const double cross = (double)a.x * b.y - (double)b.x * a.y;
        own = (moments){own.area + cross / 2, own.x + ((double)a.x + b.x) * cross / 6,
                        own.y + ((double)a.y + b.y) * cross / 6};
    }
    const double sign = own.area < 0 ? -1 : 1;
    *sum = (moments){sum->area + sign * own.area, sum->x + sign * own.x, sum->y + sign * own.y};
}

static inline cook_vec2 centroid_of_solids(const cubby_level *level)
{
    moments sum = {0};
    cubby_box_collider box;
    for (uint32_t i = 0; cubby_get_box_collider(level, i, &box); i++) {
        const cubby_vec2 corners[4] = {
            box.minimum, {box.maximum.x, box.minimum.y}, box.maximum, {box.minimum.x, box.maximum.y}};
        add_polygon(&sum, corners, box.collider.role == CUBBY_COLLIDER_SOLID ? 4 : 0);
    }
    cubby_polygon_collider polygon;
    for (uint32_t i = 0; cubby_get_polygon_collider(level, i, &polygon); i++) {
        add_polygon(&sum, polygon.points, polygon.collider.role == CUBBY_COLLIDER_SOLID ? polygon.point_count : 0);
    }
    return (cook_vec2){sum.x / sum.area, sum.y / sum.area};
}

static inline void expect_near(const char *path, const char *what, double found, double expected, double tolerance)
{
    ck_assert_msg(fabs(found - expected) <= tolerance, "%s: %s is %.2f, not %.2f", path, what, found, expected);
}

#endif
