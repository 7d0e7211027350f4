// Diagnostics, places and points, as values and in words.
#ifndef CUBBY_COOKER_INSPECT_DESCRIBE_H
#define CUBBY_COOKER_INSPECT_DESCRIBE_H

#include "cooker/base/report.h"
#include "cooker/text/escape.h"

// With its code's own severity. Nothing is copied.
cubby_diagnostic cook_new_diagnostic(cook_code code, cubby_place place, const char *remedy, const char *message);

// A copy whose strings last until the job's result is freed.
cubby_diagnostic cook_keep_diagnostic(cook_context *cook, cubby_diagnostic diagnostic);

const char *cook_severity_name(cubby_severity severity);

// The parts of a place besides its file and line: `layer "Walls", tile 3,4, at 48,64`. It may be "", and is not
// escaped.
const char *cook_describe_place(cook_context *cook, const cubby_place *place);

// Appends a diagnostic as a compiler would print it, with its remedy on a second line.
void cook_append_diagnostic(cook_context *cook, cook_text *text, const cubby_diagnostic *diagnostic);

// "X,Y" or "X,Y,Z".
const char *cook_point_text(cook_context *cook, cubby_vec3 point, uint32_t dimensions);

const char *cook_first_sentence(cook_context *cook, const char *text);

// "s", unless the count is 1.
const char *cook_plural(uint64_t count);

#endif
