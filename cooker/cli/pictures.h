// The options that commands with a picture share.
#ifndef CUBBY_COOKER_CLI_PICTURES_H
#define CUBBY_COOKER_CLI_PICTURES_H

#include "cooker/cli/command.h"
#include "cubby/inspect.h"

// Reads --size, --region and --hide. The format is that of --format, or else of the file's name, which must tell it.
cubby_picture_options cli_picture_options(cli_call *call, const char *output);

#endif
