// What other commands draw on a plan.
#ifndef CUBBY_COOKER_INSPECT_VIEW_OVERLAYS_H
#define CUBBY_COOKER_INSPECT_VIEW_OVERLAYS_H

#include "cooker/inspect/diff/changes.h"
#include "cooker/inspect/view/plan.h"

// Marks each finding that has a place, with its number in the report counted from 1, and draws its trail.
// Beneath them go the floors and the runs of platformers.
void cook_view_draw_findings(view_plan *plan, const check_report *report);

// On the plan of the later level.
void cook_view_draw_changes(view_plan *plan, const cubby_level *before, const change_geometry *geometry,
                            const change_objects *objects);

#endif
