#include "cooker/settings/settings.h"

const cook_settings *cook_load_settings(cook_context *cook, const char *folder)
{
    (void)folder;
    return COOK_NEW(cook, cook_settings, 1);
}

void cook_apply_settings(cook_context *cook, const cook_settings *settings, source_level *level)
{
    (void)cook;
    (void)settings;
    (void)level;
}
