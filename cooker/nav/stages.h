// The stages that prepare for path queries.
#ifndef CUBBY_COOKER_NAV_STAGES_H
#define CUBBY_COOKER_NAV_STAGES_H

#include "cooker/write/stage.h"

// Reads cells and the source's links. Adds what the general planner searches.
void cook_build_navigation(cook_context *cook, const cook_stage *stage);

// Reads 2D cells and the navigation sections. Adds the exact planner's tables.
void cook_build_path_tables(cook_context *cook, const cook_stage *stage);

// Reads 2D cells and the agents. Adds a graph of jumps for each platformer.
void cook_build_jump_graphs(cook_context *cook, const cook_stage *stage);

#endif
