#include "cooker/export/export.h"

#include "cooker/base/report.h"

cook_text export_colliders_json(cook_context *cook, const cubby_level *level)
{
    (void)level;
    cook_fail(cook, CODE_UNKNOWN_FORMAT, NULL, "Choose another.", "this build does not have the format");
}
