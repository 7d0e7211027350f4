// Opens blobs, and holds the results of nested jobs.
#ifndef CUBBY_COOKER_INSPECT_LOAD_H
#define CUBBY_COOKER_INSPECT_LOAD_H

#include "cooker/inspect/describe.h"
#include "cubby/cubby.h"
#include "cubby/inspect.h"

// Makes a nested job's result last as long as this job, which takes over its inputs, and ends if it was cancelled.
const cubby_cook_result *cook_hold_result(cook_context *cook, cubby_cook_result result);

// Looks at each input as a cook did. The result lists them as they are now, or as `outer` shares them; that may be
// NULL.
cubby_cook_result cook_probe_inputs(const cook_context *outer, const cubby_cook_options *options,
                                    const cubby_cook_input *inputs, size_t count);

// Whether they are all as they were.
bool cook_inputs_hold(const cook_context *outer, const cubby_cook_options *options, const cubby_cook_input *inputs,
                      size_t count);

// Its path, or a stand-in.
const char *cook_source_name(const cubby_source *source);

// The blob that is given, or the bytes of a file that is a blob or is named as one; otherwise zero.
cubby_bytes cook_find_blob(cook_context *cook, const cubby_source *source);

// Opens a blob, verified and unpacked. The bytes must outlive the level. On failure it gives NULL, and the fault.
const cubby_level *cook_open_blob(cook_context *cook, cubby_bytes blob, const char *path, cubby_diagnostic *fault);

#endif
