// Waypoints, links and what the general planner knows about them.
//
// The planner walks the level's own cells, so any filter works. What is stored here only makes it quick. It describes
// the most permissive graph of the default mask: every gate open, and every platform and link passable both ways.
#ifndef CUBBY_FORMATS_NAVIGATION_H
#define CUBBY_FORMATS_NAVIGATION_H

#include "formats/space2d.h"

enum {
    BLOB_LANDMARKS = 8,
    BLOB_LINK_KINDS = 64,
    BLOB_MOST_JOINED_REGIONS = 1024,
};

typedef struct blob_navigation {
    float landmark_unit;     // the length that 1 stands for in `landmarks`
    uint32_t door_limit;     // the most ways between cells that a search can try; it sizes the scratch
    uint32_t joined_regions; // regions below this number have a one-way connection to or from another
} blob_navigation;

// One for each cell in 3D, and in 2D in a blob of format 1. Its other words served the first release's planner.
typedef struct blob_nav_cell {
    uint32_t unused_first;
    // Cells that a point travels between both ways, with the gates as cooked; BLOB_NONE for a blocked cell.
    uint32_t region;
    uint32_t unused[2];
    uint8_t unused_bytes[3];
    uint8_t has_links;
} blob_nav_cell;

// In 2D, from format 2, these take the place of `nav_cells`. There is one for each cell, as
// far as the last that is not solid. A *dead end* is a set of cells that has one portal to the rest, and no link.
typedef struct blob_nav_cell2 {
    uint32_t region;                 // as in blob_nav_cell
    uint32_t rows[BLOB_CELL2_EDGES]; // of each vertex, used or not, in `landmarks2`, which may be empty
    uint32_t open_vertices;          // bit i is set if every edge at vertex i is BLOB_CROSSING_FREE both ways
    uint32_t dead_ends;              // bit i is set if edge i leads into one
    uint32_t way_out;                // 1 plus the edge by which it is the first cell of a dead end, or 0
} blob_nav_cell2;

// The middle of a 3D portal. In 2D the edge says it all.
typedef struct blob_portal3 {
    float position[3];
    float width;
} blob_portal3;

// Path lengths from a few far-flung places of the same connected part, in units of `landmark_unit`.
typedef struct blob_landmarks {
    int16_t distances[BLOB_LANDMARKS];
} blob_landmarks;

typedef struct blob_nav_link {
    blob_string kind;
    uint32_t objects[2];
    uint32_t cells[2]; // BLOB_NONE outside the level
    float ends[2][3];
    float length;
    uint8_t kind_index;
    uint8_t two_way;
    uint16_t reserved;
} blob_nav_link;

// Both ends of every usable link, in rising order of cell.
typedef struct blob_link_end {
    uint32_t cell;
    uint32_t link;
    uint32_t end; // 0 or 1
} blob_link_end;

// Kinds 80 to 99. A waypoint is a door of its first cell: in 2D eight times the cell plus the edge, and in 3D the side.
// They are in rising order, and the first cell is the lower. Kinds 82, 85 and 89 are retired.
// Bit `from * joined_regions + to` of `region_reach` says whether one region leads to another; with more than
// BLOB_MOST_JOINED_REGIONS it is empty.
#define BLOB_NAVIGATION_SECTIONS(X)                                                                                    \
    X(navigation, 80, blob_navigation, BLOB_HOT)                                                                       \
    X(nav_cells, 81, blob_nav_cell, BLOB_PACKED)                                                                       \
    X(waypoints, 83, uint32_t, BLOB_PACKED)                                                                            \
    X(portals3, 84, blob_portal3, BLOB_PACKED)                                                                         \
    X(nav_links, 86, blob_nav_link, BLOB_HOT)                                                                          \
    X(link_ends, 87, blob_link_end, BLOB_HOT)                                                                          \
    X(region_reach, 88, uint8_t, BLOB_HOT)                                                                             \
    X(nav_cells2, 90, blob_nav_cell2, BLOB_PACKED)                                                                     \
    X(landmarks2, 91, blob_landmarks, BLOB_HOT)

static inline uint32_t blob_count_edges(uint32_t edges)
{
    const uint32_t pairs = edges - ((edges >> 1) & 0x55U);
    const uint32_t fours = (pairs & 0x33U) + ((pairs >> 2) & 0x33U);
    return (fours + (fours >> 4)) & 0x0FU;
}

#endif
