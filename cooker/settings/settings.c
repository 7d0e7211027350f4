#include "cooker/settings/settings.h"

const cook_settings *cook_load_settings(cook_context *cook, const char *folder)
{
    (void)folder;
    return COOK_NEW(cook, cook_settings, 1);
}
