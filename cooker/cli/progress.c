// Draws the stage of a cook and its percentage, over and over on one line.
#include "cooker/cli/progress.h"

#include "cooker/base/system.h"

enum {
    FIRST_MILLISECONDS = 300, // a quick command shows nothing
    NEXT_MILLISECONDS = 100,
};

static bool draw(void *user, const char *stage, float fraction)
{
    cli_progress *progress = user;
    const uint64_t now = cook_system_milliseconds();
    if (now >= progress->due) {
        fprintf(stderr, "\r\033[K%s: %d%%", stage, (int)(100 * fraction));
        *progress = (cli_progress){now + NEXT_MILLISECONDS, true};
    }
    return true;
}

void cli_show_progress(cubby_cook_options *options, cli_progress *progress)
{
    *progress = (cli_progress){.due = cook_system_milliseconds() + FIRST_MILLISECONDS};
    if (cook_system_is_terminal(stderr)) {
        options->progress = draw;
        options->progress_user = progress;
    }
}

void cli_clear_progress(const cook_context *cook)
{
    cli_progress *progress = cook_options(cook)->progress_user;
    if (progress != NULL && progress->is_shown) {
        fputs("\r\033[K", stderr);
        progress->is_shown = false;
    }
}
