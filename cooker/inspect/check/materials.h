// Finds the misspelt materials of agents. One level cannot tell, since its settings may serve others that have them.
#ifndef CUBBY_COOKER_INSPECT_CHECK_MATERIALS_H
#define CUBBY_COOKER_INSPECT_CHECK_MATERIALS_H

#include "cooker/inspect/check/checker.h"
#include "cooker/inspect/check/formats.h"

// Adds a finding for each name that is neither declared nor in this level, and might stand for a material that is.
void cook_check_agent_materials(checker *check);

// Withdraws those whose material is in some level of the run, or of the settings' folder.
void cook_settle_agent_materials(cook_context *cook, check_run *run);

#endif
