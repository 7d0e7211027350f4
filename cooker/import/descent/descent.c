// A Descent level, alone or from an archive.
#include "cooker/import/descent/descent.h"

#include "cooker/base/text.h"

#include <string.h>

static descent_reader open_level(cook_context *cook, const cook_import *import)
{
    const cook_file *file = &import->file;
    const bool is_level = file->size >= 4 && memcmp(file->bytes, "LVLP", 4) == 0;
    const bool is_archive =
        file->size >= 3 && (memcmp(file->bytes, "DHF", 3) == 0 || memcmp(file->bytes, "D2X", 3) == 0);
    if (is_archive || (!is_level && cook_ends_with_ignoring_case(file->path, ".hog"))) {
        return cook_descent_open_member(cook, file, import->member);
    }
    if (import->member != NULL) {
        const cubby_place place = {.file = file->path};
        cook_fail(cook, CODE_ARCHIVE_LEVEL, &place, "Leave out the # and what follows it.",
                  "this is one level and not an archive, so it holds no %s", import->member);
    }
    return (descent_reader){
        .cook = cook, .path = file->path, .bytes = (const uint8_t *)file->bytes, .size = file->size};
}

void cook_import_descent(cook_context *cook, cook_import *import)
{
    descent_level descent = {.reader = open_level(cook, import), .level = import->level};
    descent.version = cook_descent_read_version(&descent.reader);
    const int32_t mine_offset = cook_descent_int(&descent.reader);
    const int32_t game_offset = cook_descent_int(&descent.reader);

    import->level->dimensions = 3;
    import->level->volume.up = (triple){0, 1, 0};
    import->level->volume.explicit_links = true;
    cook_descent_seek(&descent.reader, mine_offset, "the mine data");
    cook_descent_read_mine(&descent);
    cook_descent_seek(&descent.reader, game_offset, "the game data");
    cook_descent_read_game(&descent);
    cook_assign_roles(import->level);
}
