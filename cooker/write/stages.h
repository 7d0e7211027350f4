// The stages that cooker/library runs.
#ifndef CUBBY_COOKER_WRITE_STAGES_H
#define CUBBY_COOKER_WRITE_STAGES_H

#include "cooker/write/stage.h"

void cook_build_space2d(cook_context *cook, const cook_stage *stage);
void cook_build_space3d(cook_context *cook, const cook_stage *stage);
void cook_build_slabs(cook_context *cook, const cook_stage *stage);
void cook_build_navigation(cook_context *cook, const cook_stage *stage);
void cook_build_path_tables(cook_context *cook, const cook_stage *stage);
void cook_build_level(cook_context *cook, source_level *source, const cook_settings *settings);

#endif
