// What the two 3D planners share: their memory, and the walls near a place.
//
// The blob describes the level for every agent. A *chart* describes it for one size of agent, one mask and one state of
// the gates: where on each portal a flyer fits, or where on each floor a walker does. It is drawn a cell or a floor at
// a time, when a search first comes there, and is kept in the planner. So a search tests no triangles where the chart
// is drawn already, and since a chart depends on nothing but its agent, no answer depends on earlier queries.
#ifndef CUBBY_RUNTIME_PATH_SPACE_SPACE_H
#define CUBBY_RUNTIME_PATH_SPACE_SPACE_H

#include "runtime/path/agent.h"
#include "runtime/path/heap.h"
#include "runtime/path/output.h"
#include "runtime/path/space/floors.h"
#include "runtime/path/space/polygon.h"
#include "runtime/shape/sweep/flood.h"

enum {
    REGION_MOST_SIDES = POLYGON_MOST_CORNERS + 8,
};

// A point, and the cell that holds it.
typedef struct space_place {
    cubby_vec3 point;
    uint32_t cell;
    float room; // how far a leg that ends here must keep from walls: the radius, or a hair less where it touches one
} space_place;

// A chart's entry for a cell or a floor, which is drawn in two stages. Each has a list in the pool, and a bit for each
// gate that it depends on, modulo 64.
typedef struct chart_stage {
    uint32_t first; // 0 until it is drawn
    uint32_t count;
    uint64_t gates;
} chart_stage;

typedef struct chart_entry {
    chart_stage parts; // its windows or pieces
    chart_stage exits; // the ways from those to their neighbours'
} chart_entry;

// What a query has to work with. The arrays are in the planner.
typedef struct space_query {
    const cubby_level *level;
    const path_agent *agent;
    cubby_filter filter;
    struct space_memory *memory;
    cubby_scratch *scratch;
    cubby_scratch *inner_scratch; // for a flood within another
    floor_set floors;
    chart_entry *chart;
    uint64_t *pool;
    convex_polygon *polygons;
    void *work; // for the search, which divides it as it likes
    size_t work_size;
    uint32_t polygon_capacity;
    uint64_t seen_gates;  // those near whatever was looked at since this was last cleared
    double nudge;         // a distance that is sure to survive rounding, and that no one will notice
    bool has_overlaps;    // some cubs share space
    bool is_drawing;      // so `seen_gates` is wanted
    bool is_full;         // some array was too small, so the answer may be wrong
    bool has_seen_enough; // a region's visitor sets it to end the survey
} space_query;

// A convex region, and a box whose sweep, grown by a radius, holds it.
typedef struct space_region {
    half_space sides[REGION_MOST_SIDES];
    uint32_t side_count;
    triple from;
    triple to;
    rounded_box shape;
    uint32_t cell; // one that it overlaps
} space_region;

// Is shown the part of a wall that lies in a region.
typedef void space_wall_visit(void *state, const flood_face *face, convex_polygon *part);

typedef struct cell_list {
    const uint32_t *cells;
    uint32_t count;
} cell_list;

static inline triple place_point(space_place place)
{
    return triple_from3(place.point);
}

// A count of items, small enough that twice it fits 32 bits.
static inline uint32_t space_cap_count(size_t count)
{
    return count < 1U << 30 ? (uint32_t)count : 1U << 30;
}

static inline void *pool_item(const space_query *query, uint32_t offset)
{
    return query->pool + offset;
}

static inline float space_cell_cost(const space_query *query, uint32_t cell)
{
    const path_agent *agent = query->agent;
    return agent->costly == 0 ? 1
                              : cubbyi_contents_cost(query->level, agent, level_cells3(query->level)[cell].contents);
}

static inline bool space_may_take_links(const space_query *query)
{
    return level_link_ends_count(query->level) > 0 && query->agent->ignored_link_kinds != UINT64_MAX;
}

// What a link adds to a cost in a field. Even a teleport adds a little, so that the cost falls there too.
static inline double space_link_cost(const space_query *query, uint32_t link, double cost)
{
    return larger_double(level_nav_links(query->level)[link].length, query->nudge + 1e-5 * cost);
}

static inline void space_set_spot(cubby_spot3 *spot, space_place place, double distance, uint32_t link)
{
    spot->point = place.point;
    spot->cell = place.cell;
    spot->distance = (float)smaller_double(distance, FLT_MAX);
    spot->link = link;
    spot->found = true;
}

// Whether some cubs share space.
bool cubbyi_has_overlaps(const cubby_level *level);

// Finds or begins the agent's chart, in a planner that has been admitted.
void cubbyi_begin_space_query(space_query *query, const cubby_level *level, cubby_planner *planner,
                              const path_agent *agent);

// After a query that ran out of room: forgets every chart, and returns whether that may help.
bool cubbyi_make_space_room(space_query *query);

// Takes bytes from the pool, just after the last that were taken, and returns their offset; 0 if it is full.
uint32_t cubbyi_take_from_pool(space_query *query, size_t size);

// The offset that the next bytes will have.
uint32_t cubbyi_pool_end(const space_query *query);

// Takes an array of up to `*capacity` items from the query's work space, and sets how many it holds.
void *cubbyi_take_work(space_query *query, size_t size, uint32_t *capacity);

// Sets a region's sweep to hold a polygon that is moved by `lift`, at most, and grown by `radius`.
void cubbyi_enclose_region(space_region *region, const convex_polygon *polygon, triple lift, double radius);

// Floods a region, and shows `visit` its walls, the sky included. The list of its cells lasts until the next flood.
cell_list cubbyi_survey_region(space_query *query, const space_region *region, space_wall_visit *visit, void *state);

// Floods the cells that a ball touches on its way, and shows `meet` the walls that it may touch. `meet` may be NULL.
cell_list cubbyi_survey_leg(space_query *query, space_place from, triple to, double radius, flood_meeting *meet,
                            void *state);

// A ray under the agent's filter. One that leaves the level counts as a hit, without a normal.
cubby_hit3 cubbyi_cast_space_ray(const space_query *query, space_place from, triple to);

// The cell is CUBBY_NONE if the point is in a solid.
space_place cubbyi_locate_place(const space_query *query, cubby_vec3 point, uint32_t cell);

double cubbyi_distance_to_cell_box(const cubby_level *level, uint32_t cell, triple point);

// A bit for each gate of some contents, modulo 64.
uint64_t cubbyi_find_contents_gates(const cubby_level *level, uint32_t contents);

// Adds the gates in and around some cells to those that the chart being drawn depends on.
void cubbyi_note_gates(space_query *query, cell_list list);

// Drawing one stage may need others, so each keeps what its caller had seen so far.
typedef struct chart_drawing {
    uint64_t seen_gates;
    bool is_drawing;
} chart_drawing;

static inline chart_drawing begin_drawing(space_query *query)
{
    const chart_drawing outer = {query->seen_gates, query->is_drawing};
    query->seen_gates = 0;
    query->is_drawing = true;
    return outer;
}

static inline void end_drawing(space_query *query, chart_drawing outer, chart_stage *stage)
{
    stage->gates |= query->seen_gates;
    query->seen_gates |= outer.seen_gates;
    query->is_drawing = outer.is_drawing;
}

#endif
