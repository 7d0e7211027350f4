// The convex cells of a 2D level. They tile a fixed square frame far larger than any map, solids and the empty space
// around the extent included, so no query needs a special case for the border. The extent's sides are cell edges.
//
// Cells meet edge to edge: a vertex of one never lies inside an edge of another. Vertices run so that
// cross(next - this, inside - this) > 0, which is clockwise on a screen with y down. Three in a row may be collinear.
#ifndef CUBBY_FORMATS_SPACE2D_H
#define CUBBY_FORMATS_SPACE2D_H

#include "formats/blob.h"

enum {
    BLOB_CELL2_EDGES = 8,
    BLOB_STEPS_PER_PIXEL = 16,       // vertices lie on this grid, so each is exact as a float
    BLOB_COORDINATE_LIMIT = 1 << 20, // pixels from the origin within which the extent lies
    BLOB_FRAME_LIMIT = 1 << 22,      // the frame's corners, the only vertices outside the extent
};

// An exit holds the cell beyond an edge in its low bits, and above them what crossing the edge means. That lets a ray
// cross most edges, and stop at most walls, without reading anything but the cell it is in.
enum {
    BLOB_EXIT2_CELL_BITS = 25,
    BLOB_EXIT2_CELL_MASK = (1 << BLOB_EXIT2_CELL_BITS) - 1,
    BLOB_CROSSING_FREE = 0,      // no wall on the edge, and no material or gate beyond it that this cell lacks
    BLOB_CROSSING_MATERIAL = 1,  // plus m: no wall on the edge, and beyond it material m alone, with no gate
    BLOB_CROSSING_OUT = 126,     // no wall on the edge, which leads from the extent into empty space outside it
    BLOB_CROSSING_LOOK_UP = 127, // anything else, and every other edge with an outside cell on either side
};

// Edge i runs from vertex i to vertex i + 1. Unused slots repeat vertex 0. They, and the four edges of the frame, have
// the exit BLOB_NONE.
typedef struct blob_cell2 {
    float x[BLOB_CELL2_EDGES];
    float y[BLOB_CELL2_EDGES];
    uint32_t exits[BLOB_CELL2_EDGES];
} blob_cell2;

// The rest of what is known about a cell. Most cells are alike in this, and share one record.
typedef struct blob_cell2_style {
    uint32_t vertex_count;
    uint32_t contents;
    uint32_t walls[BLOB_CELL2_EDGES]; // contents met in leaving by each edge: thin walls, thin gates and platforms
} blob_cell2_style;

// A grid over the extent, which gives for each square, row by row, a cell from which a short walk finds any point of
// the square. The cells are in `locator2_short_cells` if their numbers fit, or else in `locator2_cells`.
typedef struct blob_locator2 {
    float origin[2];
    float squares_per_pixel;
    uint32_t columns;
    uint32_t rows;
} blob_locator2;

typedef struct blob_summary2 {
    double solid_area;        // of the union of the solid materials inside the extent, without gates
    float expected_crossings; // portals that a long random ray crosses before it stops
    uint32_t portal_count;    // edges between two cells of the extent that hold no solid material, each counted once
} blob_summary2;

static inline uint32_t blob_exit2_cell(uint32_t exit)
{
    return exit & BLOB_EXIT2_CELL_MASK;
}

static inline uint32_t blob_exit2_crossing(uint32_t exit)
{
    return exit >> BLOB_EXIT2_CELL_BITS;
}

// Kinds 10 to 19. `cell2_style_indices` has one entry for each cell.
#define BLOB_SPACE2D_SECTIONS(X)                                                                                       \
    X(summary2, 10, blob_summary2, BLOB_HOT)                                                                           \
    X(cells2, 11, blob_cell2, BLOB_HOT)                                                                                \
    X(cell2_style_indices, 12, uint32_t, BLOB_HOT)                                                                     \
    X(cell2_styles, 13, blob_cell2_style, BLOB_HOT)                                                                    \
    X(locator2, 14, blob_locator2, BLOB_HOT)                                                                           \
    X(locator2_cells, 15, uint32_t, BLOB_HOT)                                                                          \
    X(locator2_short_cells, 16, uint16_t, BLOB_HOT)

#endif
