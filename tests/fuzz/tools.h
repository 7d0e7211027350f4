// The tools that the fuzz targets run on whatever they have cooked or opened, and what all of the targets share.
#ifndef CUBBY_FUZZ_TOOLS_H
#define CUBBY_FUZZ_TOOLS_H

#include "cubby/inspect.h"

#include <time.h>

// Aborts unless a promise holds.
void fuzz_require(bool holds, const char *promise);

// A valid file may ask for a huge level. These options end its job cleanly, which is one more path to test. The clock
// starts now, and `start` must outlive the job.
cubby_cook_options fuzz_limited_options(clock_t *start);

// Runs one of check, view, export, diff, outline and the proof of a jump, in a form that `choice` picks. The level must
// be the source's blob, opened.
void fuzz_run_tool(const cubby_source *source, const cubby_level *level, uint64_t choice);

// Checks a folder, which plays any game in it.
void fuzz_check_folder(const char *folder, uint64_t choice);

#endif
