// Finds the levels that paths stand for.
#ifndef CUBBY_COOKER_INSPECT_FIND_LEVELS_H
#define CUBBY_COOKER_INSPECT_FIND_LEVELS_H

#include "cooker/inspect/load.h"

typedef struct found_level {
    cubby_source source;
    const char *name; // its path from the folder that was named, without the extension
} found_level;

// Why a file in a folder is not taken as a level.
typedef enum skip_reason {
    SKIP_EMPTY,
    SKIP_UNREADABLE,
    SKIP_MESH,
    SKIP_PICTURE,
    SKIP_WORLD,
    SKIP_OTHER_CONTENT,
    SKIP_EXCLUDED,
    SKIP_SILENTLY, // nobody would take it for one
    SKIP_NONE,
} skip_reason;

typedef struct found_levels {
    COOK_ARRAY(found_level) found;
    COOK_ARRAY(cubby_diagnostic) problems; // folders and settings that could not be read, each once
    cook_names skipped[SKIP_SILENTLY];
    cubby_cook_status status; // the worst that the problems call for
} found_levels;

// A named file is always a level, and an archive is all of its levels. In a folder, Tiled maps, .cubs.json and Descent
// files are, with whatever the `sources` setting adds and without what `exclude` names. The order is by bytes.
// The job shares each LDtk project with those that are nested in it.
found_levels cook_find_levels(cook_context *cook, const cubby_source *named, size_t count);

const char *cook_skip_text(skip_reason reason);

// A file's name without its extension, of which .cubs.json is one.
const char *cook_file_stem(cook_context *cook, const char *path);

#endif
