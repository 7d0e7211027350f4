// `cubby diff`: what changed for the player.
#include "cooker/cli/levels.h"
#include "cooker/cli/pictures.h"

static cli_status run_diff(cli_call *call)
{
    const char *picture_path = cli_text(call, "picture", NULL);
    const cubby_picture_options picture = cli_picture_options(call, picture_path);
    const cubby_diff_request request = {
        .before.path = call->operands.items[0],
        .after.path = call->operands.items[1],
        .format = cli_has(call, "json") ? CUBBY_REPORT_JSON : CUBBY_REPORT_TEXT,
        .tolerance = (float)cli_number(call, "tolerance", 0, 0, 1e6),
        .picture = picture_path != NULL ? &picture : NULL,
    };
    const cubby_inspection *result = cli_expect_success(call, cubby_inspect_diff(&request, cook_options(call->cook)));
    cli_write(call, NULL, result->text.data, result->text.size);
    if (picture_path != NULL) {
        cli_write(call, picture_path, result->picture.data, result->picture.size);
    }
    return result->differs ? CLI_BAD_CONTENT : CLI_FINE;
}

static const cli_option own_options[] = {
    {.name = "json", .help = "Print one JSON object."},
    {.name = "picture", .letter = 'o', .value = "FILE", .help = "Draw the changes into a .svg or .png file."},
    {.name = "size", .value = "WxH", .help = "Fit the picture into so many pixels."},
    {.name = "region", .value = "X,Y,W,H", .help = "Draw only this part."},
    {.name = "tolerance", .value = "N", .help = "Ignore cubs, gates and objects that moved no further than this."},
    {0},
};

const cli_command cli_command_diff = {
    .name = "diff",
    .operands = "OLD NEW",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Say what changed for the player between two levels",
    .description =
        "Compares two sources or blobs: solids, cubs, thin walls, platforms, gates and tiles, objects that moved, "
        "goals that "
        "became unreachable, findings that are new or mended, budgets among them, and sizes. The exit status "
        "is 1 if their cooked content differs in any way.",
    .options = own_options,
    .cooks = true,
    .run = run_diff,
};
