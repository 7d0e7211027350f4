// Hands a layout to the reader of its format.
#include "cooker/import/layout.h"

#include "cooker/base/text.h"

bool cook_is_layout(const char *path)
{
    return cook_ends_with_ignoring_case(path, ".world") || cook_ends_with_ignoring_case(path, ".ldtk");
}

cook_layout cook_read_layout(cook_context *cook, const char *path)
{
    const cook_file file = cook_read_named_file(cook, path);
    return cook_ends_with_ignoring_case(path, ".ldtk") ? cook_ldtk_read_layout(cook, &file)
                                                       : cook_tiled_read_layout(cook, &file);
}
