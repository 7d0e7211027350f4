// The steps of cook_build_navigation(), in the order that they run.
#ifndef CUBBY_COOKER_NAV_NAVIGATION_H
#define CUBBY_COOKER_NAV_NAVIGATION_H

#include "cooker/nav/stages.h"

// A waypoint or a link, as a connection between two cells.
typedef struct nav_passage {
    uint32_t cells[2];
    bool is_open[2]; // from cells[i] to the other, with the gates as cooked
} nav_passage;

typedef struct nav_build {
    cook_context *cook;
    cook_sections *sections;
    const cubby_level *level;
    blob_navigation *facts;
    blob_nav_cell *cells;
    uint32_t cell_count;
    COOK_ARRAY(nav_passage) passages; // the waypoints, then the usable links
} nav_build;

// Whether something that no gate removes stops the default mask.
static inline bool nav_is_solid(const cubby_level *level, uint32_t contents)
{
    const blob_contents *record = &level_contents(level)[contents];
    return (record->materials & level->solid_materials) != 0 || (record->flags & BLOB_CONTENTS_OUTSIDE) != 0;
}

// A state of the gates in which all are open, or all closed. The caller frees it.
cubby_gates *cook_make_gates(const nav_build *build, bool are_open);

// Each sets the waypoints, and gives every cell that is free as cooked a region of 0.
void cook_find_waypoints2(nav_build *build);
void cook_find_waypoints3(nav_build *build);

// It also closes the passages that no path can take.
void cook_measure_clearances3(nav_build *build);

void cook_place_links(nav_build *build, const source_level *source);
void cook_find_regions(nav_build *build);
// 3D.
void cook_find_floors(nav_build *build);
void cook_place_landmarks3(nav_build *build);

// 2D. Each fills in its part of a record for every cell.
void cook_find_dead_ends2(const nav_build *build, blob_nav_cell2 *cells);
void cook_place_landmarks2(nav_build *build, blob_nav_cell2 *cells);

#endif
