// Runs the stages of a cook in their order.
#ifndef CUBBY_COOKER_LIBRARY_BUILD_H
#define CUBBY_COOKER_LIBRARY_BUILD_H

#include "cooker/write/stage.h"

// Turns a source level into the job's blob.
void cook_build_level(cook_context *cook, source_level *source, const cook_settings *settings);

// As cubby_cook_file(), in a job that sees the files which `outer` shares.
cubby_cook_result cook_file_within(const cook_context *outer, const char *path, const cubby_cook_options *options);

#endif
