// The options that commands with a picture share.
#ifndef CUBBY_COOKER_CLI_PICTURES_H
#define CUBBY_COOKER_CLI_PICTURES_H

#include "cooker/cli/command.h"
#include "cooker/inspect/view/plan.h"

// Reads --size, --region and --hide, and checks that the file's name tells its format.
view_options cli_view_options(cli_call *call, const char *title, const char *output);

// As SVG or PNG, by --format or else by the file's name.
void cli_write_picture(cli_call *call, const char *path, const view_picture *picture);

#endif
