// Finds the levels that the operands of a command stand for.
#ifndef CUBBY_COOKER_CLI_FIND_LEVELS_H
#define CUBBY_COOKER_CLI_FIND_LEVELS_H

#include "cooker/cli/command.h"

typedef struct cli_level {
    const char *path; // for cubby_cook_file()
    const char *name; // its path from the folder that was named, without the extension
} cli_level;

typedef struct cli_levels {
    COOK_ARRAY(cli_level) found;
    COOK_ARRAY(cubby_diagnostic) problems; // folders and settings that could not be read, each once
    cli_status status;                     // the worst that the problems call for
} cli_levels;

// A named file is always a level, and an archive is all of its levels. In a folder, Tiled maps, .cubs.json and Descent
// files are, with whatever the `sources` setting adds and without what `exclude` names. The order is by bytes.
cli_levels cli_find_levels(cli_call *call);

// A file's name without its extension, of which .cubs.json is one.
const char *cli_file_stem(cook_context *cook, const char *path);

#endif
