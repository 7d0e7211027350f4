// The stages of a cook, in the order that they run. Each adds nothing to a level that has no use for it.
#ifndef CUBBY_COOKER_WRITE_STAGES_H
#define CUBBY_COOKER_WRITE_STAGES_H

#include "cooker/source/settings/settings.h"
#include "cooker/write/sections.h"

typedef struct cook_stage {
    const source_level *source;
    const cook_settings *settings;
    cook_sections *sections;
} cook_stage;

void cook_write_core(cook_context *cook, const cook_stage *stage);        // materials, gates and sensors
void cook_write_map(cook_context *cook, const cook_stage *stage);         // layers, tiles, objects and properties
void cook_write_pixels(cook_context *cook, const cook_stage *stage);      // the bit masks of a painted level
void cook_build_space2d(cook_context *cook, const cook_stage *stage);     // cells and colliders; 2D levels only
void cook_build_space3d(cook_context *cook, const cook_stage *stage);     // cells and meshes; 3D levels only
void cook_build_slabs(cook_context *cook, const cook_stage *stage);       // for sphere sweeps; 3D levels only
void cook_build_navigation(cook_context *cook, const cook_stage *stage);  // for the general planner
void cook_build_path_tables(cook_context *cook, const cook_stage *stage); // for the exact planner; 2D levels only

// Runs them all, and gives the blob to the job's result.
void cook_build_level(cook_context *cook, source_level *source, const cook_settings *settings);

#endif
