// Custom properties and classes. Those of type object hold Tiled's id, until cook_tiled_resolve_references().
#ifndef CUBBY_COOKER_IMPORT_TILED_PROPERTIES_H
#define CUBBY_COOKER_IMPORT_TILED_PROPERTIES_H

#include "cooker/import/tiled/reader.h"

// `types` is the table that JSON from before Tiled 1.2 keeps beside the values.
source_properties cook_tiled_read_properties(tiled_reader *reader, const tiled_file *file, cook_json values,
                                             cook_json types);
source_properties cook_tiled_own_properties(tiled_reader *reader, const tiled_file *file, cook_json owner);

// Appends those of `inherited` whose names are new.
void cook_tiled_inherit(tiled_reader *reader, source_properties *properties, source_properties inherited,
                        cook_json owner);

// The members of a class in the nearest project, if it may be used as `use`: "object", "tile", "layer" and so on.
source_properties cook_tiled_class_defaults(tiled_reader *reader, const char *name, const char *use);

// Turns the object ids in a map's properties into indices, and makes its links.
void cook_tiled_resolve_references(tiled_level *level, uint32_t part, uint32_t first_object);

// Tilesets outlive maps, so the object ids in their properties mean nothing.
void cook_tiled_clear_references(cook_context *cook, source_properties *properties);

// Once all the maps of a world are read, makes the links that lead from one into another.
void cook_tiled_link_across_maps(tiled_level *level);

#endif
