// What the first pass remembers while it reads a level's files.
#ifndef CUBBY_COOKER_IMPORT_TILED_READER_H
#define CUBBY_COOKER_IMPORT_TILED_READER_H

#include "cooker/import/tiled/model.h"
#include "cooker/text/json.h"

typedef struct tiled_path {
    const char *disk;   // to open it by
    const char *stored; // from the level's folder, for the blob
    bool exists;
} tiled_path;

// A file that is being read.
typedef struct tiled_file {
    tiled_path path;
    cook_json root;
    tiled_numbering tilesets;
} tiled_file;

typedef struct tiled_template {
    tiled_object object;
    bool is_read; // false while it is being read
} tiled_template;

typedef struct tiled_class {
    cook_json definition;
    const tiled_file *file; // the project, or its object types
    source_properties members;
    bool is_started;
    bool is_read;
} tiled_class;

typedef struct tiled_reader {
    cook_context *cook;
    tiled_level *level;
    COOK_ARRAY(tiled_numbering) numberings; // of each map, whose layers hold its own ids until all are read
    uint64_t cell_count;
    uint64_t property_count;
    uint64_t point_count;
    uint32_t depth; // of files within files

    COOK_ARRAY(tiled_tileset *) tilesets;
    cook_interner tileset_paths;
    COOK_ARRAY(tiled_tileset *) external_tilesets;
    cook_interner template_paths;
    COOK_ARRAY(tiled_template) templates;

    cook_interner listed_folders;
    cook_interner entry_keys; // each name in those folders, as it is and in lower case
    cook_names entries;

    const char *project_folder; // where to look for a project from; NULL once that is done
    tiled_file project;
    tiled_file object_types;
    cook_interner class_names;
    COOK_ARRAY(tiled_class) classes;
} tiled_reader;

#endif
