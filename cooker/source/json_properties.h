// Properties as Cubby's own files write them: a plain JSON object.
#ifndef CUBBY_COOKER_SOURCE_JSON_PROPERTIES_H
#define CUBBY_COOKER_SOURCE_JSON_PROPERTIES_H

#include "cooker/source/objects.h"
#include "cooker/text/json.h"

// Whole numbers become ints, objects classes and arrays lists. An absent object has none. The strings are the
// document's, so it must stay open.
source_properties cook_json_properties(cook_context *cook, cook_json object);

// As above, for the formats of other tools, where a null is no error: it is left out.
source_properties cook_json_properties_without_nulls(cook_context *cook, cook_json object);

#endif
