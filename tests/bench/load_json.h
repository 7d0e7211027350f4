// The file that a game without Cubby would parse: a .tmj whose layers are arrays.
#ifndef CUBBY_BENCH_LOAD_JSON_H
#define CUBBY_BENCH_LOAD_JSON_H

#include "cooker/base/text.h"
#include "tests/bench/bench.h"

#include <cjson/cJSON.h>

// A source that is already such a file is taken as it is. Any other is written out from its level, with the arrays
// spaced as Tiled spaces them, but with no indentation and no tilesets, so the peer has less to do than in life.
cook_text bench_map_as_json(cook_context *cook, const char *source, const cubby_level *level);

// How many tiles differ between a parsed file and a level.
uint64_t bench_count_tile_mismatches(const cJSON *map, const cubby_level *level);

#endif
