// What every stage of a cook is given, and the stages that need no geometry. cooker/library has their order.
#ifndef CUBBY_COOKER_WRITE_STAGE_H
#define CUBBY_COOKER_WRITE_STAGE_H

#include "cooker/source/settings/settings.h"
#include "cooker/write/sections.h"

typedef struct cook_stage {
    const source_level *source;
    const cook_settings *settings;
    cook_sections *sections;
} cook_stage;

// These read only the source.
void cook_write_core(cook_context *cook, const cook_stage *stage);   // adds materials, gates and sensors
void cook_write_agents(cook_context *cook, const cook_stage *stage); // adds agents, their triggers, and lifts
void cook_write_map(cook_context *cook, const cook_stage *stage);    // adds layers, tiles, objects and properties
void cook_write_warps(cook_context *cook, const cook_stage *stage);  // adds warps
void cook_write_pixels(cook_context *cook, const cook_stage *stage); // adds the bit masks of a painted level

#endif
