// Layouts: files that place levels side by side, so that a player can walk from one into the next.
#ifndef CUBBY_COOKER_IMPORT_LAYOUT_H
#define CUBBY_COOKER_IMPORT_LAYOUT_H

#include "cooker/base/files.h"
#include "cooker/base/numbers.h"

typedef struct cook_placement {
    const char *path;   // for cubby_cook_file()
    cook_vec2 position; // of the level's own origin, in pixels
    uint32_t group;     // only the levels of one group can touch
} cook_placement;

typedef COOK_ARRAY(cook_placement) cook_layout;

// Whether a file is named as a layout is.
bool cook_is_layout(const char *path);

// It reads none of the levels. A fault ends the job.
cook_layout cook_read_layout(cook_context *cook, const char *path);

cook_layout cook_tiled_read_layout(cook_context *cook, const cook_file *file);
cook_layout cook_ldtk_read_layout(cook_context *cook, const cook_file *file);

#endif
