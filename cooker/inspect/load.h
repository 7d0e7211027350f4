// Gets a level from a blob or from a source.
#ifndef CUBBY_COOKER_INSPECT_LOAD_H
#define CUBBY_COOKER_INSPECT_LOAD_H

#include "cooker/cli/command.h"
#include "cubby/cubby.h"

// What --settings, --no-path-tables and --compress ask for.
cubby_cook_options cli_cook_options(const cli_call *call);

// Makes a result last as long as a job.
const cubby_cook_result *cli_keep_result(cook_context *cook, cubby_cook_result result);

// Opens a blob, verified and unpacked. The bytes must outlive the level.
cubby_status cli_open_blob(cook_context *cook, cubby_level *level, const void *bytes, size_t size);

// The bytes of a file that is a blob, or is named as one; otherwise NULL.
const char *cli_read_blob(cook_context *cook, const char *path, size_t *size);

// Opens a blob, or cooks a source in memory and prints its warnings. A failure ends the command.
const cubby_level *cli_load_level(cli_call *call, const char *path);

// The same, but faster, for a command that has no use for path tables.
const cubby_level *cli_load_geometry(cli_call *call, const char *path);

#endif
