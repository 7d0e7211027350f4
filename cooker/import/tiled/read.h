// The first pass. Tiled's XML is turned into the tree that its JSON has, so that all else reads one notation.
#ifndef CUBBY_COOKER_IMPORT_TILED_READ_H
#define CUBBY_COOKER_IMPORT_TILED_READ_H

#include "cooker/import/tiled/model.h"
#include "cooker/text/encoding.h"
#include "cooker/text/json.h"

// Far past any level, and yet small enough that no product of a few such numbers overflows a float.
#define TILED_MOST_NUMBER 1e9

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
    source_properties members;
    bool is_started;
    bool is_read;
} tiled_class;

// A map that is being read.
typedef struct tiled_map {
    tiled_file file;
    uint8_t *checked; // a flag for each id below `checked_count` that has been seen to be good
    uint32_t checked_count;
} tiled_map;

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
    cook_interner class_names;
    COOK_ARRAY(tiled_class) classes;
} tiled_reader;

// Files and the references between them.

cook_json cook_tiled_parse_xml(cook_context *cook, const cook_decoded *text);

// Parses JSON or XML, whichever the bytes are.
cook_json cook_tiled_parse(cook_context *cook, const cook_file *file);

// Where a reference in a file leads. Letter case that differs from the disk is put right, with a warning.
tiled_path cook_tiled_resolve(tiled_reader *reader, const tiled_file *from, cook_json reference);

// The form that the blob keeps a path in. The file that it names need not exist.
const char *cook_tiled_stored_path(cook_context *cook, const tiled_file *from, const char *reference);

// Parses the file that a reference leads to, which must be of Tiled's type `kind`.
tiled_file cook_tiled_open(tiled_reader *reader, tiled_path path, cook_json reference, const char *kind);
void cook_tiled_close(tiled_reader *reader, const tiled_file *file);

// Members that many kinds of owner have. Strings are copies, and NULL if absent or empty.

const char *cook_tiled_text(cook_context *cook, cook_json owner, const char *key);
const char *cook_tiled_class_name(cook_context *cook, cook_json owner); // of an object or a tile
double cook_tiled_number(cook_json owner, const char *key, double fallback);
cook_vec2 cook_tiled_pair(cook_json owner, const char *x_key, const char *y_key, double fallback);
uint32_t cook_tiled_count(cook_json owner, const char *key, uint32_t fallback);
uint32_t cook_tiled_color(cook_json owner, const char *key, uint32_t fallback);
bool cook_tiled_parse_color(const char *text, uint32_t *color);

// The index of a member among `choices`, or 0 if it is absent.
size_t cook_tiled_choice(cook_json owner, const char *key, const char *const *choices, size_t count);

// `path` receives where the picture is on disk.
source_image cook_tiled_read_image(tiled_reader *reader, const tiled_file *file, cook_json owner, tiled_path *path);

// Properties. Those of type object hold Tiled's id, until cook_tiled_resolve_references().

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

// Tilesets, objects, layers and maps.

// Reads an entry of a map's "tilesets", or a template's "tileset", and numbers it in that file.
void cook_tiled_add_tileset(tiled_reader *reader, tiled_file *file, cook_json entry);

// The tile of an id that is in use at a place. It fails if there is no tileset, and warns if there is no such tile.
tiled_cell cook_tiled_use_tile(cook_context *cook, const tiled_file *file, uint32_t global_id,
                               const cubby_place *place);

tiled_object cook_tiled_read_object(tiled_reader *reader, const tiled_file *file, cook_json value);

// Appends an object of a layer to the level.
void cook_tiled_add_object(tiled_reader *reader, const tiled_file *file, cook_json value, uint32_t layer);

// Adds up the cells that layers claim, so that too many are refused before any is decoded.
void cook_tiled_count_cells(tiled_reader *reader, cook_json layers);
void cook_tiled_read_chunks(tiled_reader *reader, tiled_map *map, cook_json value, source_layer *layer);

// `name` is NULL unless the map is one of a world's.
void cook_tiled_read_map(tiled_reader *reader, tiled_file file, const char *name, cook_vec2 position);
void cook_tiled_read_world(tiled_reader *reader, const tiled_file *world);

// Numbers the tiles of all the maps as one, and hands the tilesets to the source.
void cook_tiled_number_tiles(tiled_reader *reader);

#endif
