// Reading the path tables of either format. Nothing in them was checked at opening, so every index is bounded here.
#ifndef CUBBY_RUNTIME_PATH_TABLE_TABLES_H
#define CUBBY_RUNTIME_PATH_TABLE_TABLES_H

#include "runtime/path/plane/aim.h"
#include "runtime/path/table/exact.h"

#include <string.h>

// The start of the scratch.
typedef struct exact_head {
    uint64_t query;
    blob_path_widths widths;
    uint32_t sight_count;
    uint32_t label_count;
    uint32_t mark_count;
} exact_head;

// A corner that one end of a trip sees.
typedef struct exact_seen {
    uint16_t corner;
    uint16_t side;  // by which a path from that end goes on
    float distance; // from that end
    float least;    // no path by this corner is shorter
} exact_seen;

typedef struct exact_view {
    exact_seen *corners; // the first has the lowest `least`
    uint32_t capacity;
    uint32_t count;
    blob_range sights;   // of its cell
    const uint8_t *zone; // the bits that say which of them reach its part of the cell, or NULL
} exact_view;

// Sets a view's sights and zone, and starts to fetch them, since a query mostly waits for memory.
void cubbyi_find_sights(const cubby_level *level, const exact_head *head, cubby_vec2 point, uint32_t cell,
                        exact_view *view);

// Lists the corners that the start of a trip sees. Returns false if they do not fit.
bool cubbyi_look_for_corners(const cubby_level *level, const exact_head *head, const cubby_trip2 *trip,
                             exact_view *view);

// Each entry is read as eight bytes, whatever its size.
static inline uint64_t read_exact_entry(const uint8_t *bytes)
{
    uint64_t entry = 0;
    memcpy(&entry, bytes, sizeof entry);
    return entry;
}

static inline uint32_t exact_index_below(uint32_t index, uint32_t count)
{
    return index < count ? index : 0;
}

#endif
