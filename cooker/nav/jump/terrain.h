// A level as the centre of one platformer's box meets it: its configuration space. Each blocking edge, grown by the
// box, is a convex hexagon. The tops of those are the floors, and their undersides are the ceilings.
#ifndef CUBBY_COOKER_NAV_JUMP_TERRAIN_H
#define CUBBY_COOKER_NAV_JUMP_TERRAIN_H

#include "cooker/nav/jump/ranges.h"

#include "cubby/platformer.h"

// In pixels: more than a double's rounding, and less than a body can make use of.
#define TERRAIN_HAIR 0x1p-20

typedef enum terrain_edge_kind {
    EDGE_SOLID,
    EDGE_DEADLY,
    EDGE_PLATFORM, // it stops what comes down on it
    EDGE_VALVE,    // an upright one-way edge, which stops what moves against its normal
    EDGE_DOUBTFUL, // it may stop the body, or may not
} terrain_edge_kind;

// In the level's own coordinates.
typedef struct terrain_edge {
    cook_vec2 top; // the higher end
    cook_vec2 bottom;
    cook_vec2 normal; // toward the free side, of any length
    terrain_edge_kind kind;
} terrain_edge;

typedef enum terrain_surface_kind {
    SURFACE_FLOOR,
    SURFACE_STEEP, // the body slides down it
    SURFACE_CEILING,
} terrain_surface_kind;

// A straight part of the top or the underside of the hexagons, no higher than the terrain's `slice`.
typedef struct terrain_surface {
    jump_box box;
    terrain_surface_kind kind;
    bool falls_right;
    bool is_one_way;
    uint32_t lift; // whose path it lies on, or CUBBY_NONE
} terrain_surface;

typedef enum terrain_zone_kind {
    ZONE_LADDER,
    ZONE_SPRING,
    ZONE_KEY,    // `index` is its bit
    ZONE_LINK,   // `index` is its trigger
    ZONE_TARGET, // `index` is the caller's
} terrain_zone_kind;

// A box that holds every place where the body touches something.
typedef struct terrain_zone {
    jump_box box;
    terrain_zone_kind kind;
    uint32_t index;
    float launch;
} terrain_zone;

typedef struct terrain_request {
    const cubby_level *level;
    const cubby_platformer *platformer;
    const cubby_gates *gates;
    const cubby_gates *doubtful_gates; // if not NULL, what these close besides is doubtful
    const jump_box *targets;           // in the level's coordinates
    size_t target_count;
    double slice;
} terrain_request;

typedef struct terrain_grid {
    cook_vec2 origin;
    double size;
    uint32_t columns;
    uint32_t rows;
    uint32_t *starts; // of each square's list in `items`
    uint32_t *items;  // indices into `boxes`
    jump_box *boxes;  // of the edges, then the surfaces, then the zones
} terrain_grid;

typedef struct jump_terrain {
    cook_context *cook;
    cook_vec2 half;
    double slice;
    double slack;   // more than the mover's rounding, in pixels
    double spacing; // of floats, at the level's far end
    jump_range sides;
    double bottom; // the centre dies from here down
    COOK_ARRAY(terrain_edge) edges;
    COOK_ARRAY(terrain_surface) surfaces;
    COOK_ARRAY(terrain_zone) zones;
    terrain_grid grid;
    cook_indices near_edges; // these three are what cook_look_at_terrain() last found
    cook_indices near_surfaces;
    cook_indices near_zones;
    uint64_t looks; // the rows, squares and items that it has gone through in all
} jump_terrain;

jump_terrain *cook_build_terrain(cook_context *cook, const terrain_request *request);

// The steps of that: the edges and zones; the surfaces, once the edges are in the grid; and the grid.
void cook_read_terrain(jump_terrain *terrain, const terrain_request *request);
void cook_find_surfaces(jump_terrain *terrain, const terrain_request *request);
void cook_index_terrain(jump_terrain *terrain);

// Lists what meets a box.
void cook_look_at_terrain(jump_terrain *terrain, jump_box box);

// The x at which an edge's hexagon starts above the height `above` and also ends below the height `below`.
jump_range cook_hexagon_range(const jump_terrain *terrain, const terrain_edge *edge, double above, double below);

// Where a body is sure to meet an edge, whatever its height in `y`, as it goes down by `descent`, which may be 0 or
// below.
static inline jump_range edge_sure_range(const jump_terrain *terrain, const terrain_edge *edge, jump_range y,
                                         double descent)
{
    const double above = y.low + larger_double(descent, 0) - terrain->slack;
    const double below = y.high + smaller_double(descent, 0) + terrain->slack;
    return range_grown(cook_hexagon_range(terrain, edge, above, below),
                       edge->kind == EDGE_DEADLY ? -terrain->slack : -TERRAIN_HAIR);
}

// Where a body at some height in `y` may touch an edge.
static inline jump_range edge_possible_range(const jump_terrain *terrain, const terrain_edge *edge, jump_range y)
{
    return range_grown(cook_hexagon_range(terrain, edge, y.high + terrain->slack, y.low - terrain->slack),
                       terrain->slack);
}

static inline double surface_height(const terrain_surface *surface, double x)
{
    const jump_box box = surface->box;
    const double part = box.x.high > box.x.low ? (range_clamp(box.x, x) - box.x.low) / (box.x.high - box.x.low) : 0;
    return box.y.low + (surface->falls_right ? part : 1 - part) * (box.y.high - box.y.low);
}

#endif
