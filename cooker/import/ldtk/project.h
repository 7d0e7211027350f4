// An LDtk project: its definitions, and where its levels are. docs/ldtk.md describes what is read.
#ifndef CUBBY_COOKER_IMPORT_LDTK_PROJECT_H
#define CUBBY_COOKER_IMPORT_LDTK_PROJECT_H

#include "cooker/base/numbers.h"
#include "cooker/text/json.h"

typedef struct ldtk_entry {
    cook_json json;  // in the project's file, where its layers may be absent. Read it by cook_ldtk_load_level()
    const char *iid; // or NULL
    const char *identifier;
    const char *world;  // NULL unless the project lists worlds
    const char *member; // what follows # to name it
    uint32_t world_index;
    int32_t depth;
    bool is_linear; // its position is only where the editor shows it
    cook_vec2 position;
    cook_vec2 size;
} ldtk_entry;

// The definitions of one kind, which levels refer to by `uid`.
typedef struct ldtk_definitions {
    const char *noun;
    COOK_ARRAY(cook_json) list;
    cook_table by_uid;
} ldtk_definitions;

typedef struct ldtk_project {
    cook_context *cook;
    const char *path;
    cook_json root;
    COOK_ARRAY(ldtk_entry) levels;
    cook_interner level_iids;
    cook_indices levels_by_iid;
    cook_interner level_names; // all that a level answers to
    cook_indices levels_by_name;
    ldtk_definitions layers;
    ldtk_definitions entities;
    ldtk_definitions tilesets;
} ldtk_project;

// The layers of its levels are not parsed yet, so the file's bytes must stay.
ldtk_project cook_ldtk_open(cook_context *cook, const cook_file *file);

// The same from a project that an outer job has opened, in a time that does not depend on its number of levels.
ldtk_project cook_ldtk_borrow(cook_context *cook, const ldtk_project *shared);

// The level that LEVEL, WORLD/LEVEL or an iid names. With NULL, the project must have just one.
const ldtk_entry *cook_ldtk_find_level(const ldtk_project *project, const char *member);

// A level's own record, from its external file if it has one, and in `layers` its array of layers.
cook_json cook_ldtk_load_level(const ldtk_project *project, const ldtk_entry *entry, cook_json *layers);

// The place among some definitions of the one that a value refers to, which must exist.
uint32_t cook_ldtk_find_definition(const ldtk_definitions *definitions, cook_json uid);

// LDtk writes null for what is not set. These take that as absent.
bool cook_ldtk_has(cook_json owner, const char *key);
const char *cook_ldtk_text(cook_json owner, const char *key); // NULL if absent or empty

// A number within the limit on coordinates, or the fallback.
double cook_ldtk_number(cook_json owner, const char *key, double fallback);

// An array of two such numbers.
cook_vec2 cook_ldtk_pair(cook_json value);

#endif
