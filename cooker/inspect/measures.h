// The figures of a level, which `info` prints, `diff` compares and budgets limit.
#ifndef CUBBY_COOKER_INSPECT_MEASURES_H
#define CUBBY_COOKER_INSPECT_MEASURES_H

#include "cooker/base/array.h"
#include "cubby/cubby.h"

typedef struct cli_measure {
    const char *name;  // its key in JSON
    const char *label; // the same with spaces
    double value;
} cli_measure;

typedef COOK_ARRAY(cli_measure) cli_measures;

// Levels of one dimension give the same measures, in the same order.
cli_measures cli_measure_level(cook_context *cook, const cubby_level *level);

// 0 for one that the level does not have.
double cli_find_measure(const cli_measures *measures, const char *name);

#endif
