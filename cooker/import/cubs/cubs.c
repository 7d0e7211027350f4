// The top level of a .cubs.json file.
#include "cooker/base/limits.h"
#include "cooker/import/cubs/marks.h"
#include "cooker/import/cubs/steps.h"
#include "cooker/import/import.h"
#include "cooker/source/gates.h"
#include "cooker/source/json_properties.h"

enum {
    CUBS_VERSION = 1
};

static void read_header(cubs_document *document, cook_json root)
{
    static const char *const formats[] = {"cubs"};
    static const char *const links[] = {"touching", "explicit"};
    static const char *const keys[] = {"$schema",    "format",   "version", "comment", "up",      "weld", "links",
                                       "properties", "vertices", "cubs",    "steps",   "objects", "carve"};
    cook_json_choice(cook_json_member(root, "format"), formats, COOK_LENGTH(formats));
    const cook_json version = cook_json_member(root, "version");
    if (cook_json_integer(version, 1, INT32_MAX) > CUBS_VERSION) {
        cook_json_fail(version, "Cook it with a later release of Cubby.", "this release reads version %d only",
                       CUBS_VERSION);
    }
    cook_json_check_keys(root, keys, COOK_LENGTH(keys));

    source_volume *volume = document->volume;
    volume->up = cook_cubs_direction_or(cook_json_member(root, "up"), (triple){0, 1, 0});
    volume->weld = cook_json_number_within_or(cook_json_member(root, "weld"), 0, COOK_MOST_COORDINATE, volume->weld);
    const cook_json linking = cook_json_member(root, "links");
    volume->explicit_links = cook_json_exists(linking) && cook_json_choice(linking, links, COOK_LENGTH(links)) == 1;
    if (volume->explicit_links && cook_json_count(cook_json_member(root, "steps")) > 0) {
        cook_json_fail(linking, "Leave out \"links\", so that sides which touch are linked.",
                       "building steps cannot be used with explicit links");
    }
    const cook_json carve = cook_json_member(root, "carve");
    document->level->carving.is_on &= !volume->explicit_links && cook_json_bool_or(carve, true);
    if (cook_json_bool_or(carve, false)) {
        cook_cubs_need_carving(document, carve);
    }
    document->level->properties = cook_json_properties(document->cook, cook_json_member(root, "properties"));
}

void cook_import_cubs(cook_context *cook, cook_import *import)
{
    cubs_document document = {
        .cook = cook, .level = import->level, .volume = &import->level->volume, .step = CUBBY_NONE};
    const cook_json root = cook_json_require(cook_json_parse(cook, &import->file), COOK_JSON_OBJECT);
    import->level->dimensions = 3;
    read_header(&document, root);
    cook_cubs_read_plain(&document, root);
    cook_cubs_run_steps(&document, cook_json_member(root, "steps"));
    cook_cubs_drop_cleared_gates(&document);
    cook_cubs_read_objects(&document, cook_json_member(root, "objects"));
    cook_cubs_drop_removed(&document);
    if (document.volume->cubs.count == 0) {
        cook_json_fail(root, "Add a cub to \"cubs\", or a box to \"steps\".", "the level has no cubs");
    }
    cook_center_gates(cook, import->level);
    cook_assign_roles(import->level);
}
