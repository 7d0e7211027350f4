#include "cooker/base/report.h"
#include "cooker/import/import.h"

void cook_import_obj(cook_context *cook, cook_import *import)
{
    const cubby_place place = {.file = import->file.path};
    cook_fail(cook, CODE_UNKNOWN_FORMAT, &place, "Use another kind of source.", "this build does not read obj sources");
}
