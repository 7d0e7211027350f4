// Reads a source and its settings, and hands them to the importer of its format.
#include "cooker/import/import.h"

#include "cooker/base/report.h"
#include "cooker/base/text.h"

#include <string.h>

// A # starts the name of a member only if no file has the whole name. Only LDtk's members have a slash in them.
const char *cook_source_file(cook_context *cook, const char *path)
{
    const char *mark = strrchr(path, '#');
    if (mark == NULL || cook_entry_kind_of(cook, path) != COOK_ENTRY_MISSING) {
        return path;
    }
    const char *file = cook_copy_text(cook, path, (size_t)(mark - path));
    const bool may_have_worlds =
        cook_ends_with_ignoring_case(file, ".ldtk") || cook_ends_with_ignoring_case(file, ".json");
    return mark >= cook_path_name(path) || may_have_worlds ? file : path;
}

static cook_import read_source(cook_context *cook, const char *path)
{
    const char *file = cook_source_file(cook, path);
    const cook_shared_file *shared = cook_use_shared_file(cook, file);
    return (cook_import){.file = shared != NULL ? shared->file : cook_read_named_file(cook, file),
                         .member = file != path ? path + strlen(file) + 1 : NULL,
                         .parsed = shared != NULL ? shared->parsed : NULL};
}

static void run_importer(cook_context *cook, cook_import *import, cook_source_kind kind)
{
    const cubby_place place = {.file = import->file.path};
    switch (kind) {
    case COOK_SOURCE_TILED_MAP:
    case COOK_SOURCE_TILED_WORLD:
        cook_import_tiled(cook, import);
        break;
    case COOK_SOURCE_CUBS:
        cook_import_cubs(cook, import);
        break;
    case COOK_SOURCE_OBJ:
        cook_import_obj(cook, import);
        break;
    case COOK_SOURCE_DESCENT:
    case COOK_SOURCE_DESCENT_ARCHIVE:
        cook_import_descent(cook, import);
        break;
    case COOK_SOURCE_IMAGE:
        cook_import_image(cook, import);
        break;
    case COOK_SOURCE_BRUSHES:
        cook_import_brushes(cook, import);
        break;
    case COOK_SOURCE_GLTF:
        cook_import_gltf(cook, import);
        break;
    case COOK_SOURCE_LDTK:
        cook_import_ldtk(cook, import);
        break;
    case COOK_SOURCE_BLOB:
        cook_fail(cook, CODE_UNKNOWN_FORMAT, &place, "Name the source that it was cooked from.",
                  "this is a blob, and so is already cooked");
    case COOK_SOURCE_UNKNOWN:
        cook_fail(cook, CODE_UNKNOWN_FORMAT, &place,
                  "Name a Tiled map or world, an LDtk project, a PNG picture, a .map, glTF, OBJ or .cubs.json file, or "
                  "a Descent level. "
                  "Tilesets and templates are read through the maps that use them.",
                  import->file.size == 0 ? "the file is empty" : "this is not a level of any kind that Cubby reads");
    }
}

cook_import cook_import_path(cook_context *cook, const char *path)
{
    cook_import import = read_source(cook, path);
    const cook_source_kind kind = cook_identify_source(cook, &import.file);
    if (import.member != NULL && kind != COOK_SOURCE_DESCENT_ARCHIVE && kind != COOK_SOURCE_LDTK) {
        const cubby_place place = {.file = import.file.path};
        cook_fail(cook, CODE_UNKNOWN_FORMAT, &place, "Leave out the # and what follows it.",
                  "this is not a .hog archive or an LDtk project, so it has no level \"%s\"", import.member);
    }
    import.settings = cook_load_settings(cook, cook_path_folder(cook, import.file.path));
    import.level = cook_new_source(cook, path);
    cook_apply_settings(cook, import.settings, import.level);
    run_importer(cook, &import, kind);
    cook_stop_on_errors(cook);
    return import;
}
