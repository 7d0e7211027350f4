// The worlds and projects that place a game's levels side by side, and the pairs of levels that touch in them.
#ifndef CUBBY_COOKER_INSPECT_CHECK_LAYOUTS_H
#define CUBBY_COOKER_INSPECT_CHECK_LAYOUTS_H

#include "cooker/import/layout.h"
#include "cooker/inspect/check/checker.h"

typedef struct game_layout {
    cook_layout placements;
    bool is_in_game;
} game_layout;

typedef struct game_layouts {
    cook_context *cook;
    const char *working_folder;
    const cook_settings *settings;
    cook_interner seen; // the files that have been read, and the folders that have been listed
    COOK_ARRAY(game_layout) all;
    cook_interner placed;                // the absolute paths of levels
    COOK_ARRAY(cook_indices) layouts_of; // by level
    COOK_ARRAY(cubby_diagnostic) problems;
} game_layouts;

typedef struct layout_contact {
    uint32_t levels[2];
    cook_vec2 offset; // of the second's origin, from the first's
} layout_contact;

typedef COOK_ARRAY(layout_contact) layout_contacts;

// Reads the worlds that are listed, as far as the settings govern them.
game_layouts cook_begin_layouts(cook_context *cook, const cook_settings *settings, const cook_names *worlds);

// The levels of each layout that places this one, unless an earlier call gave them. It also reads the project that the
// level is in, and the worlds in its folder and in those above it, up to that of the settings.
cook_names cook_levels_laid_out_with(game_layouts *layouts, const char *path);

// Gives the level at a path and its number, or NULL.
typedef const checker *layout_level_finder(void *user, const char *path, uint32_t *number);
layout_contacts cook_find_contacts(const game_layouts *layouts, layout_level_finder *find, void *user);

#endif
