// Who travels: the options of a path query, and what they make of the level's materials, links and regions.
#ifndef CUBBY_RUNTIME_PATH_AGENT_H
#define CUBBY_RUNTIME_PATH_AGENT_H

#include "runtime/core/blocking.h"

#include "cubby/path.h"

#include <float.h>
#include <math.h>

// A cubby_path_options, checked and with its defaults filled in.
typedef struct path_agent {
    query_filter filter;
    cubby_mask costly; // the materials that cost more than 1; `costs` is set only for these
    uint64_t ignored_link_kinds;
    uint32_t flags;
    bool is_ground;
    bool has_default_mask;
    bool keeps_to_doors; // it passes nowhere that the cooked graph does not
    float radius;
    float slop; // a few ulps of the level's coordinates
    float height;
    float step_height;
    float drop_height;
    float floor_cosine;
    float costs[BLOB_MOST_MATERIALS];
} path_agent;

cubby_status cubbyi_resolve_agent(const cubby_level *level, const cubby_path_options *options, path_agent *agent);

// What a length in a cell with these contents costs, for each unit.
float cubbyi_contents_cost(const cubby_level *level, const path_agent *agent, uint32_t contents);

// The waypoint on a door of its first cell, or BLOB_NONE.
uint32_t cubbyi_find_waypoint(const cubby_level *level, uint32_t wanted);

// The range of `link_ends` in a cell.
blob_range cubbyi_find_link_ends(const cubby_level *level, uint32_t cell);

// Whether the agent can leave by one end of a link, or with `is_backward` arrive by it.
bool cubbyi_link_is_usable(const cubby_level *level, const path_agent *agent, const blob_link_end *end,
                           bool is_backward);

typedef enum path_verdict {
    PATH_UNKNOWN,
    PATH_CONNECTED,
    PATH_CUT_OFF,
} path_verdict;

// What the cooked regions say about a trip between two free cells.
path_verdict cubbyi_judge_trip(const cubby_level *level, const path_agent *agent, uint32_t from_cell, uint32_t to_cell);

static inline float path_least(float a, float b)
{
    return a < b ? a : b;
}

static inline float path_most(float a, float b)
{
    return a > b ? a : b;
}

// NaN gives `low`.
static inline double path_clamp(double value, double low, double high)
{
    return value > low ? (value < high ? value : high) : low;
}

// A planner's arrays start at multiples of 8, since some hold doubles.
static inline uint64_t path_align(uint64_t size)
{
    return (size + 7) / 8 * 8;
}

// What stops an agent, for the public ray and point queries.
static inline cubby_filter path_filter(const path_agent *agent)
{
    return (cubby_filter){agent->filter.mask, agent->filter.gates, CUBBY_FILTER_EXACT_MASK, {0}};
}

static inline bool path_is_finite(float value)
{
    return fabsf(value) <= FLT_MAX;
}

#endif
