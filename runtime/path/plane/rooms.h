// From the level's cells to the rooms of one agent's chart. Each free cell is a room. Its sites are:
//
// - for a point, the corners that jut into free space; for a body, the vertices of a polygon round each of those;
// - the ends of one-way edges and of links;
// - with costs, points along each change of cost (Steiner points).
#ifndef CUBBY_RUNTIME_PATH_PLANE_ROOMS_H
#define CUBBY_RUNTIME_PATH_PLANE_ROOMS_H

#include "runtime/path/plane/walls.h"

// A polygon round a corner turns by a sixteenth of a circle at each vertex, which is this much farther out than its
// sides. It is at most 1.3% longer than the arc.
#define PLANE_POLYGON_REACH 1.019592F
#define PLANE_POLYGON_COSINE 0.92387953251128674
#define PLANE_POLYGON_SINE 0.38268343236508977

enum {
    PLANE_POLYGON_HALF_TURN = 8, // in its steps
};

// The agent's room for a cell, or CUBBY_NONE if it has none yet.
static inline uint32_t plane_find_room(const plane_query *query, uint32_t cell)
{
    const plane_chart *chart = &query->search.chart;
    const uint32_t room = query->cell_rooms[cell];
    return room < chart->store->counts.rooms && chart->rooms[room].cell == cell ? room : CUBBY_NONE;
}

// The same for a free cell, which is given an empty room if need be.
uint32_t cubbyi_need_room(plane_query *query, uint32_t cell);

plane_filling cubbyi_fill_room;

// Lists in `query->places` the cells within `tolerance` of a point of a free cell that are joined to it by edges with
// the flag `passing`. Returns how many.
uint32_t cubbyi_find_places(plane_query *query, cubby_vec2 point, uint32_t cell, uint32_t passing, float tolerance);

// The same for an end of a search, as cells or as rooms. A body's portals have rounded ends, so it is allowed for
// rounding.
uint32_t cubbyi_find_end_cells(plane_query *query, cubby_vec2 point, uint32_t cell, uint32_t passing);
uint32_t cubbyi_find_rooms(plane_query *query, cubby_vec2 point, uint32_t cell, uint32_t passing);

// Where the agent stands at each end of a link, given the first. Returns false if it cannot use the link.
bool cubbyi_find_link_spots(plane_query *query, const blob_link_end *end, cubby_spot2 spots[2]);

// Gives both ends of every usable link their sites.
void cubbyi_place_link_sites(plane_query *query);

// The free cells round a vertex, from one wall to the next.
typedef struct plane_fan {
    corner2 first; // its edge from the vertex is a wall, unless the fan is a full circle
    corner2 last;  // its edge to the vertex is a wall
    uint32_t count;
    bool is_circle;
    bool has_one_way;
    bool changes_cost;
} plane_fan;

// vertices.c.
plane_fan cubbyi_find_fan(const plane_query *query, corner2 vertex);

// The site at a vertex of a free cell. Cells that are joined round the vertex share it.
uint32_t cubbyi_need_vertex_site(plane_query *query, corner2 vertex);

// polygons.c. Adds to a room the vertices of the polygons round the gathered walls that lie in it, where the body fits.
void cubbyi_add_polygon_sites(plane_query *query, uint32_t room);

// crossings.c. Adds to a room the crossings on an edge at which the cost changes. The walls must be gathered.
void cubbyi_add_crossings(plane_query *query, uint32_t room, uint32_t edge, uint32_t passings);

#endif
