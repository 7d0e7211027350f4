// The 3D half of the general planner. Every leg of a path is proved against the true triangles before it is used, both
// by the search and as the path is straightened.
#ifndef CUBBY_RUNTIME_PATH_VOLUME_H
#define CUBBY_RUNTIME_PATH_VOLUME_H

#include "runtime/path/search.h"
#include "runtime/shape/sweep/separation.h"

#include "cubby/ray.h"

enum {
    VOLUME_MOST_DETOUR = 3,
};

// A body on its way along a segment, and the wall that it sinks into most deeply.
typedef struct volume_probe {
    path_search *search;
    triple from;
    triple to;
    double radius;
    double depth; // 0 while it is clear
    triple way_out;
} volume_probe;

typedef void volume_visit(volume_probe *probe, const wall_face *face);

static inline triple volume_point(path_place place)
{
    return triple_from3(place.point);
}

static inline double place_distance(path_place a, path_place b)
{
    return triple_length(triple_subtract(volume_point(a), volume_point(b)));
}

static inline triple volume_mix(triple from, triple to, double fraction)
{
    return triple_step(from, triple_subtract(to, from), fraction);
}

static inline triple volume_up(const path_search *search)
{
    return triple_from_floats(level_level(search->level)->up);
}

// A step that is sure to get clear of a surface, whatever the rounding.
static inline double volume_nudge(const path_search *search)
{
    return 16.0 * search->agent->slop;
}

static inline float volume_cell_cost(const path_search *search, uint32_t cell)
{
    return cubbyi_contents_cost(search->level, search->agent, level_cells3(search->level)[cell].contents);
}

// probe3.c
wall_face cubbyi_path_face3(const cubby_level *level, uint32_t triangle);
bool cubbyi_side_is_open3(const path_search *search, const blob_side3 *side);

// A ray under the agent's filter. One that leaves the level counts as a hit, without a normal.
cubby_hit3 cubbyi_path_ray3(const path_search *search, path_place from, triple to);

// Floods the cells within `reach` of a segment, and shows `visit` their walls in that reach. It may be NULL.
void cubbyi_probe_walls3(volume_probe *probe, uint32_t cell, triple from, triple to, double reach, volume_visit *visit);

// Whether the agent fits at a place, which for a ground agent is dropped to the floor first. With `may_move` it is
// pushed clear of the walls, if it can be.
bool cubbyi_settle3(path_search *search, path_place *place, bool may_move);

// Goes in a straight line from one place towards a point, as far as a ray does, and settles there.
bool cubbyi_shift3(path_search *search, path_place from, triple to, path_place *place);

// The cost of a straight leg between two settled places, or a negative number if the agent cannot take it. Its points
// are written to `output`, unless that is NULL.
double cubbyi_take_leg3(path_search *search, path_place from, path_place to, path_output *output);

// What a segment costs beyond its length.
double cubbyi_surcharge3(path_search *search, path_place from, triple to);

// ground3.c
bool cubbyi_stand3(const path_search *search, path_place *place);
void cubbyi_probe_ground3(volume_probe *probe, uint32_t cell);
double cubbyi_walk3(path_search *search, path_place from, path_place to, path_output *output);

// search3.c
void cubbyi_start_search3(path_search *search, path_place start);
void cubbyi_aim_search3(path_search *search, path_place goal);
uint32_t cubbyi_run_search3(path_search *search);

// The cost of getting from a node across its cell to a place, which is on the side `exit` unless that is CUBBY_NONE.
// Negative if there is no way.
double cubbyi_cross_cell3(path_search *search, const path_node *node, path_place to, uint32_t exit, uint8_t *detour);

// Lists the places on a detour, and returns how many there are.
uint32_t cubbyi_list_detour3(path_search *search, const path_node *node, path_place to, uint32_t exit, uint8_t detour,
                             path_place places[VOLUME_MOST_DETOUR]);

// straighten3.c. Shortens the path in `search->corridor`, and returns its new count of bends.
uint32_t cubbyi_straighten3(path_search *search, uint32_t count);

// nearest3.c. The point of a cell, just inside it, that is nearest to `target`.
path_place cubbyi_nearest_in_cell3(const path_search *search, uint32_t cell, triple target);
double cubbyi_distance_to_box3(const cubby_level *level, uint32_t cell, triple point);

// Where the agent is when it is put at a point. The cell is CUBBY_NONE if it does not fit.
path_place cubbyi_admit3(path_search *search, cubby_vec3 point, uint32_t cell);

#endif
