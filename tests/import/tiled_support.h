// Small Tiled maps for tests, written with ' for ".
#ifndef CUBBY_TESTS_IMPORT_TILED_SUPPORT_H
#define CUBBY_TESTS_IMPORT_TILED_SUPPORT_H

#include "tests/support/suite.h"

// The start of a map of four cells in a row, each 16 pixels square.
#define ROW_OF_FOUR "'orientation':'orthogonal','width':4,'height':1,'tilewidth':16,'tileheight':16"
#define SHEET "'name':'set','image':'set.png','tilewidth':16,'tileheight':16,'tilecount':16,'columns':4"
#define FLAG(name, value) "'properties':[{'name':'" name "','value':" value "}]"
#define SHAPES(objects) "'objectgroup':{'objects':[" objects "]}"
#define BOX_AT(x) "'x':" #x ",'y':0,'width':16,'height':16"

static inline const cubby_cook_result *cook_path(const char *path)
{
    const cubby_cook_options options = {.no_path_tables = true, .compression = CUBBY_COMPRESS_NONE};
    return keep_result(cubby_cook_file(path, &options));
}

static inline const cubby_cook_result *cook_quoted(const char *name, const char *text)
{
    return cook_path(write_quoted(name, text));
}

// `tileset` is the members of the one tileset, and `layers` the items of the list.
static inline const cubby_cook_result *cook_map(const char *geometry, const char *tileset, const char *layers)
{
    return cook_quoted("map.tmj", test_format("{'type':'map',%s,\n'tilesets':[{'firstgid':1,%s}],\n'layers':[%s]}",
                                              geometry, tileset, layers));
}

static inline const cubby_cook_result *cook_row(const char *tiles, const char *layers)
{
    return cook_map(ROW_OF_FOUR, test_format(SHEET ",'tiles':[%s]", tiles), layers);
}

// `members` are further members of the layer, each followed by a comma.
static inline const char *row_layer(const char *name, const char *members, const char *data)
{
    return test_format("{'type':'tilelayer','name':'%s',%s'width':4,'height':1,'data':[%s]}", name, members, data);
}

static inline const char *object_layer(const char *name, const char *objects)
{
    return test_format("{'type':'objectgroup','name':'%s','objects':[%s]}", name, objects);
}

static inline bool is_solid(const cubby_level *level, double x, double y)
{
    return cubby_test_point2(level, (cubby_vec2){(float)x, (float)y}, CUBBY_NONE, NULL).solid;
}

static inline double solid_area(const cubby_level *level)
{
    return cubby_get_space_info2(level).solid_area;
}

// The row of four: # is solid or a closed gate, - stops only what falls, ~ holds a material and . is nothing.
static inline const char *picture_of(const cubby_level *level)
{
    char *picture = test_allocate(5, 1);
    for (int i = 0; i < 4; i++) {
        const float x = (float)(8 + 16 * i);
        const cubby_point_info point = cubby_test_point2(level, (cubby_vec2){x, 8}, CUBBY_NONE, NULL);
        const cubby_ray2 down = {.from = {x, -8}, .to = {x, 8}, .cell = CUBBY_NONE};
        const int kind = point.solid ? 0 : cubby_raycast2(level, &down, NULL).hit ? 1 : point.materials != 0 ? 2 : 3;
        picture[i] = "#-~."[kind];
    }
    return picture;
}

static inline const cubby_diagnostic *expect_refusal(const cubby_cook_result *result, const char *code,
                                                     const char *words)
{
    ck_assert_int_eq(result->status, CUBBY_COOK_BAD_CONTENT);
    const cubby_diagnostic *diagnostic = expect_diagnostic(result, code);
    assert_contains(diagnostic->message, words);
    ck_assert_ptr_nonnull(diagnostic->place.file);
    ck_assert_str_ne(diagnostic->remedy, "");
    return diagnostic;
}

#endif
