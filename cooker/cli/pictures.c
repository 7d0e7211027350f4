#include "cooker/cli/pictures.h"

#include "cooker/cli/output.h"

#include <string.h>

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 960,
    MOST_PIXELS_A_SIDE = 8192,
};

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

view_options cli_view_options(cli_call *call, const char *title, const char *output)
{
    if (output != NULL && strcmp(output, "-") != 0 && !cli_has(call, "format") &&
        !cook_ends_with_ignoring_case(output, ".svg") && !cook_ends_with_ignoring_case(output, ".png")) {
        cli_fail(call, CLI_BAD_USAGE, "the name of the picture, %s, must end in .svg or .png.", output);
    }
    uint32_t size[3] = {DEFAULT_WIDTH, DEFAULT_HEIGHT};
    if (cli_size(call, "size", MOST_PIXELS_A_SIDE, size) == 3) {
        cli_fail(call, CLI_BAD_USAGE, "--size takes a width and a height.");
    }
    view_options options = {.title = title, .width = size[0], .height = size[1], .hidden = read_hidden_parts(call)};
    options.has_region = cli_has(call, "region");
    double region[4] = {0};
    if (options.has_region && (cli_parse_numbers(cli_text(call, "region", ""), region, 4) != 4 || region[2] <= 0 ||
                               region[3] <= 0 || fabs(region[0]) + fabs(region[1]) + region[2] + region[3] > 1e9)) {
        cli_fail(call, CLI_BAD_USAGE, "--region takes X,Y,WIDTH,HEIGHT.");
    }
    options.region[0] = (cook_vec2){region[0], region[1]};
    options.region[1] = (cook_vec2){region[0] + region[2], region[1] + region[3]};
    return options;
}

void cli_write_picture(cli_call *call, const char *path, const view_picture *picture)
{
    const char *named = path != NULL && cook_ends_with_ignoring_case(path, ".png") ? "png" : "svg";
    cook_text file;
    if (strcmp(cli_text(call, "format", named), "png") == 0) {
        const view_image image = view_render(picture);
        file = view_encode_png(call->cook, &image);
    } else {
        file = view_encode_svg(picture);
    }
    cli_write(call, path, file.items, file.count);
}
