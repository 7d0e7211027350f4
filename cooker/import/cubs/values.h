// Points, lengths and names, read from the file and checked. Each ends the job on a bad value.
#ifndef CUBBY_COOKER_IMPORT_CUBS_VALUES_H
#define CUBBY_COOKER_IMPORT_CUBS_VALUES_H

#include "cooker/import/cubs/document.h"

triple cook_cubs_point(cook_json value);
triple cook_cubs_point_or(cook_json value, triple fallback);
triple cook_cubs_direction_or(cook_json value, triple fallback);      // of unit length
double cook_cubs_length(cook_json value);                             // more than zero
const char *cook_cubs_name_or(cook_json value, const char *fallback); // not empty
_Noreturn void cook_cubs_fail(const cubs_document *document, cook_code code, cook_json value, const char *remedy,
                              const char *format, ...) COOK_PRINTF(5);

#endif
