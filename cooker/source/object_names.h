// Finds the objects of a source by name, for the links between them.
#ifndef CUBBY_COOKER_SOURCE_OBJECT_NAMES_H
#define CUBBY_COOKER_SOURCE_OBJECT_NAMES_H

#include "cooker/source/level.h"

typedef struct cook_object_names {
    cook_interner names;
    cook_indices objects; // for each name, its object, or CUBBY_NONE if several have it
} cook_object_names;

cook_object_names cook_index_object_names(cook_context *cook, const source_level *level);

// The one object of that name. None, or several, ends the job with an error at `place`.
uint32_t cook_find_named_object(cook_context *cook, const cook_object_names *index, const char *name,
                                const cubby_place *place);

#endif
