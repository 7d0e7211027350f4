// Small Tiled maps drawn as text, and the command's JSON read back.
#ifndef CUBBY_TESTS_SMALL_MAPS_H
#define CUBBY_TESTS_SMALL_MAPS_H

#include "tests/support/suite.h"

#include <cjson/cJSON.h>

// Writes a map of 16 px tiles, whose rows end in |. In the layer "collision", # is a tile. In the layer "things", S is
// the spawn "start" with id 1 and G is the goal "exit" with id 2; `objects` adds others, with ' for ". Each object is
// on a line of its own, from line 2.
const char *write_small_map(const char *relative, const char *rows, const char *objects);

// Objects for it. `properties` is zero or more SMALL_PROPERTY(), with commas between.
#define SMALL_PROPERTY(name, value) "{'name':'" name "','type':'string','value':'" value "'}"
#define SMALL_BOX(id, class_name, left, top, wide, high, properties)                                                   \
    "{'id':" #id ",'type':'" class_name "','x':" #left ",'y':" #top ",'width':" #wide ",'height':" #high               \
    ",'properties':[" properties "]}"
#define SMALL_POINT(id, name, class_name, left, top, properties)                                                       \
    "{'id':" #id ",'name':'" name "','type':'" class_name "','point':true,'x':" #left ",'y':" #top                     \
    ",'properties':[" properties "]}"

// Fails the test unless the text is one JSON value. It lasts as long as the test.
const cJSON *parse_output(const char *text);

// Follows keys and indices, as in "findings/0/code". All but the first fail the test if there is no such value.
const cJSON *find_value(const cJSON *root, const char *path);
const char *text_at(const cJSON *root, const char *path);
double number_at(const cJSON *root, const char *path);
int count_at(const cJSON *root, const char *path);

#endif
