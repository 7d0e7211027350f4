// A PNG picture that is a whole level.
#include "cooker/import/import.h"
#include "cooker/source/painted/painted.h"

void cook_import_image(cook_context *cook, cook_import *import)
{
    const painted_request request = {
        .file = &import->file, .settings = &import->settings->painted, .level = import->level, .layer = CUBBY_NONE};
    import->level->dimensions = 2;
    const painted_summary summary = cook_paint_level(cook, &request);
    import->level->plane.maximum = (cook_vec2){summary.width, summary.height};
    if (summary.solid_pixels == 0) {
        cook_report(cook, CODE_NOTHING_SOLID, &(cubby_place){.file = import->file.path},
                    "Paint walls dark, or opaque on a transparent ground, or name their colour under \"painted\" in "
                    "cubby.json.",
                    "no pixel of the picture is solid");
    }
}
