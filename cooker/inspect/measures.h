// The figures of a level, which `info` prints, `diff` compares and budgets limit.
#ifndef CUBBY_COOKER_INSPECT_MEASURES_H
#define CUBBY_COOKER_INSPECT_MEASURES_H

#include "cooker/base/array.h"
#include "cubby/cubby.h"

typedef struct level_measure {
    const char *name;  // its key in JSON
    const char *label; // the same with spaces
    double value;
} level_measure;

typedef COOK_ARRAY(level_measure) level_measures;

// Levels of one dimension give the same measures, in the same order.
level_measures cook_measure_level(cook_context *cook, const cubby_level *level);

// 0 for one that the level does not have.
double cook_find_measure(const level_measures *measures, const char *name);

#endif
