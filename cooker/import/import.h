// Importers turn a file, and those it refers to, into the source model. They know nothing of the later stages.
#ifndef CUBBY_COOKER_IMPORT_IMPORT_H
#define CUBBY_COOKER_IMPORT_IMPORT_H

#include "cooker/base/files.h"
#include "cooker/source/settings/settings.h"

typedef struct cook_import {
    cook_file file;
    const char *member; // what follows # in ARCHIVE.hog#LEVEL.rdl or PROJECT.ldtk#LEVEL, or NULL
    const void *parsed; // the file as an outer job shares it, or NULL
    const cook_settings *settings;
    source_level *level; // to fill; it holds only what the settings declare
} cook_import;

typedef enum cook_source_kind {
    COOK_SOURCE_UNKNOWN, // tilesets, templates and settings among them
    COOK_SOURCE_TILED_MAP,
    COOK_SOURCE_TILED_WORLD,
    COOK_SOURCE_CUBS,
    COOK_SOURCE_OBJ,
    COOK_SOURCE_DESCENT,
    COOK_SOURCE_DESCENT_ARCHIVE,
    COOK_SOURCE_IMAGE,
    COOK_SOURCE_BRUSHES, // a .map
    COOK_SOURCE_GLTF,
    COOK_SOURCE_LDTK,
    COOK_SOURCE_BLOB,
} cook_source_kind;

// Tells by content, and by name where the content is too damaged to tell. It reports nothing.
cook_source_kind cook_identify_source(cook_context *cook, const cook_file *file);

// Reads the source at a path, with its settings. Ends the job if that finds an error.
cook_import cook_import_path(cook_context *cook, const char *path);

void cook_import_tiled(cook_context *cook, cook_import *import); // a map or a world
void cook_import_cubs(cook_context *cook, cook_import *import);
void cook_import_obj(cook_context *cook, cook_import *import);
void cook_import_descent(cook_context *cook, cook_import *import); // a level or an archive
void cook_import_brushes(cook_context *cook, cook_import *import);
void cook_import_gltf(cook_context *cook, cook_import *source); // text or .glb
void cook_import_ldtk(cook_context *cook, cook_import *import);
void cook_import_image(cook_context *cook, cook_import *import);

// The names of the levels in a .hog archive, or in an LDtk project.
cook_names cook_list_archive(cook_context *cook, const cook_file *file);
cook_names cook_list_ldtk_levels(cook_context *cook, const cook_file *file);

// Parses an LDtk project once, for the nested jobs that cook its levels.
void cook_share_ldtk_project(cook_context *cook, const char *path);

// The file that a source's path names: all of it, or what comes before the # of a member.
const char *cook_source_file(cook_context *cook, const char *path);

#endif
