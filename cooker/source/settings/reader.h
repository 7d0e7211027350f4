// What the files that read cubby.json share. Strings point into the document, which stays open until the job ends.
#ifndef CUBBY_COOKER_SOURCE_SETTINGS_READER_H
#define CUBBY_COOKER_SOURCE_SETTINGS_READER_H

#include "cooker/source/settings/settings.h"
#include "cooker/text/json.h"

// A string that is not empty, or NULL if the value is absent.
const char *cook_read_name(cook_json value);

// An array of such strings.
cook_names cook_read_names(cook_context *cook, cook_json value);

// A number from 0 to the cooker's limit on coordinates, or 0 if the value is absent.
double cook_read_length(cook_json value);

// As cook_read_name(), with a warning if it looks like a declared material misspelt.
const char *cook_read_material_name(cook_context *cook, const cook_settings *settings, cook_json value);

void cook_read_rules(cook_context *cook, cook_json rules, cook_settings *settings);
void cook_read_painted(cook_context *cook, cook_json painted, cook_settings *settings);

// "start" and "warps".
void cook_read_warps(cook_context *cook, cook_json root, cook_settings *settings);

// Agents and lifts.
void cook_read_agents(cook_context *cook, cook_json root, cook_settings *settings);

// Checks and budgets.
void cook_read_check_settings(cook_context *cook, cook_json root, cook_settings *settings);

#endif
