// Reads the options that commands with a picture share.
#include "cooker/cli/pictures.h"

#include "cooker/inspect/view/request.h"

#include <string.h>

static uint32_t read_hidden_parts(cli_call *call)
{
    static const char *const parts[] = {"portals", "waypoints", "objects", "labels", "findings", "legend"};
    const cook_names names = cli_split(call->cook, cli_text(call, "hide", ""), ',');
    uint32_t hidden = 0;
    for (size_t i = 0; cli_has(call, "hide") && i < names.count; i++) {
        uint32_t part = 0;
        while (part < COOK_LENGTH(parts) && strcmp(parts[part], names.items[i]) != 0) {
            part++;
        }
        if (part == COOK_LENGTH(parts)) {
            cli_fail(call, CLI_BAD_USAGE, "there is no part '%s' to hide.%s", names.items[i],
                     cli_suggest(call->cook, names.items[i], parts, COOK_LENGTH(parts)));
        }
        hidden |= 1U << part;
    }
    return hidden;
}

cubby_picture_options cli_picture_options(cli_call *call, const char *output)
{
    if (output != NULL && strcmp(output, "-") != 0 && !cli_has(call, "format") &&
        !cook_ends_with_ignoring_case(output, ".svg") && !cook_ends_with_ignoring_case(output, ".png")) {
        cli_fail(call, CLI_BAD_USAGE, "the name of the picture, %s, must end in .svg or .png.", output);
    }
    uint32_t size[3] = {0};
    if (cli_size(call, "size", VIEW_MOST_PIXELS_A_SIDE, size) == 3) {
        cli_fail(call, CLI_BAD_USAGE, "--size takes a width and a height.");
    }
    double region[4] = {0};
    if (cli_has(call, "region") &&
        (cli_parse_numbers(cli_text(call, "region", ""), region, 4) != 4 || region[2] <= 0 || region[3] <= 0)) {
        cli_fail(call, CLI_BAD_USAGE, "--region takes X,Y,WIDTH,HEIGHT.");
    }
    const char *named = output != NULL && cook_ends_with_ignoring_case(output, ".png") ? "png" : "svg";
    return (cubby_picture_options){
        .format = strcmp(cli_text(call, "format", named), "png") == 0 ? CUBBY_PICTURE_PNG : CUBBY_PICTURE_SVG,
        .width = size[0],
        .height = size[1],
        .hidden = read_hidden_parts(call),
        .region_origin = {(float)region[0], (float)region[1]},
        .region_size = {(float)region[2], (float)region[3]},
    };
}
