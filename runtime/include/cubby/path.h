// Paths, for a point or a body of any radius, from one cook.
//
// In 2D a point's path is the true shortest, and one with a radius or costs is within 5% of the best. Path tables,
// where a level has them, only make a point's path quicker to find. Paths stay inside the extent, and never pass
// through a gap of no width.
//
// A body needs gaps 2% wider than itself, so an exact fit may be refused: for a corridor of 16 px, use a radius of 7.8.
// In 2D the border of the extent counts as a wall, and a path is found whenever such a body has one.
#ifndef CUBBY_PATH_H
#define CUBBY_PATH_H

#include "cubby/types.h"

CUBBY_BEGIN_DECLARATIONS

/// The scratch of a search, in the caller's memory. It belongs to one level, and serves one call at a time. In 3D
/// it remembers the places that it has searched, which changes the speed and never an answer.
typedef struct cubby_planner cubby_planner;

/// The bytes that a planner takes. A query touches only as much of them as it searches.
CUBBY_API size_t cubby_planner_size(const cubby_level *level);

/// Makes a planner in `memory`, to be used for any number of queries. NULL if the memory is too small or misaligned.
CUBBY_API cubby_planner *cubby_planner_init(const cubby_level *level, void *memory, size_t size);

typedef enum cubby_agent_kind {
    CUBBY_AGENT_AIR,    ///< goes wherever it fits; every 2D agent is one
    CUBBY_AGENT_GROUND, ///< 3D: walks on floors, and its path's points lie on them
} cubby_agent_kind;

typedef enum cubby_path_flags {
    CUBBY_PATH_PARTIAL = 1,      ///< if the goal is cut off, go to the nearest point to it that can be reached
    CUBBY_PATH_GENERAL = 2,      ///< search, even where the path tables could answer
    CUBBY_PATH_IGNORE_COSTS = 4, ///< every material costs 1
    CUBBY_PATH_OUTWARD = 8,      ///< a field's point is where the agent starts; see cubby_build_field2()
} cubby_path_flags;

/// Who travels, and what is in the way.
typedef struct cubby_path_options {
    cubby_filter filter;
    /// By material, in place of the cooked costs: each multiplies the length of a path through it, and where materials
    /// overlap the highest counts. 0 keeps the cooked cost; any other value below 1, or not finite, is an error.
    const float *costs;
    uint32_t cost_count;
    uint32_t flags;              ///< cubby_path_flags
    uint64_t ignored_link_kinds; ///< bit i forbids the links whose `kind_index` is i
    float radius;                ///< the distance to keep from walls; a ground agent keeps it sideways only
    uint32_t agent;              ///< a cubby_agent_kind
    float height;                ///< ground: the headroom that it needs
    float step_height;           ///< ground: the highest ledge that it steps up or down
    float slope;                 ///< ground: the steepest floor, as rise over run; 0 is 1, which is 45 degrees
    float drop_height;           ///< ground: the highest ledge that it drops from, if that is more than its step
    uint32_t reserved[6];
} cubby_path_options;

typedef struct cubby_trip2 {
    cubby_vec2 from;
    cubby_vec2 to;
    uint32_t from_cell; ///< the cell that holds `from`, if known
    uint32_t to_cell;
} cubby_trip2;

/// A ground agent's ends may be anywhere above the floor; they are dropped onto it.
typedef struct cubby_trip3 {
    cubby_vec3 from;
    cubby_vec3 to;
    uint32_t from_cell; ///< the cell that holds `from`, if known; it decides between cubs that share space
    uint32_t to_cell;
} cubby_trip3;

typedef struct cubby_path_point2 {
    cubby_vec2 position;
    uint32_t link; ///< the link that leads from here to the next point, or CUBBY_NONE for a straight leg
} cubby_path_point2;

typedef struct cubby_path_point3 {
    cubby_vec3 position;
    uint32_t link;
} cubby_path_point3;

typedef struct cubby_path {
    float length;         ///< of all its legs; a link counts as the distance between its ends, and a teleport as 0
    float cost;           ///< the same, weighted by the costs of materials
    uint32_t point_count; ///< both ends included; the full count, even if the buffer was too small
    uint32_t cell;        ///< the cell that holds its last point
    bool found;           ///< it leads to the goal
    bool partial;         ///< the goal is cut off, and it leads as near as it can; only with CUBBY_PATH_PARTIAL
    bool exact;           ///< the path tables answered
    bool start_blocked;   ///< the agent does not fit at the start; see cubby_nearest_free2()
    bool goal_blocked;    ///< the agent does not fit at the goal
    uint8_t status;       ///< a cubby_status; with CUBBY_ERROR_BUFFER_FULL the buffer holds the first points
    uint16_t reserved_flags;
    uint32_t reserved[4];
} cubby_path;

/// Finds a path, and writes up to `capacity` of its points. With a capacity of 0, `points` may be NULL.
CUBBY_API cubby_path cubby_find_path2(const cubby_level *level, cubby_planner *planner, const cubby_trip2 *trip,
                                      const cubby_path_options *options, cubby_path_point2 *points, size_t capacity);
CUBBY_API cubby_path cubby_find_path3(const cubby_level *level, cubby_planner *planner, const cubby_trip3 *trip,
                                      const cubby_path_options *options, cubby_path_point3 *points, size_t capacity);

/// Whether a path exists. It takes constant time for an air agent of radius 0 with the default mask and every link,
/// while all gates are as they were cooked. Otherwise it searches.
CUBBY_API bool cubby_is_reachable2(const cubby_level *level, cubby_planner *planner, const cubby_trip2 *trip,
                                   const cubby_path_options *options);
CUBBY_API bool cubby_is_reachable3(const cubby_level *level, cubby_planner *planner, const cubby_trip3 *trip,
                                   const cubby_path_options *options);

/// A place that a query found.
typedef struct cubby_spot2 {
    cubby_vec2 point;
    uint32_t cell;
    float distance; ///< cubby_nearest_free2(): from the point asked about; cubby_follow_field2(): cost to the goal
    uint32_t link;  ///< cubby_follow_field2(): the link to take on reaching `point`, or CUBBY_NONE
    bool found;
    uint8_t status; ///< a cubby_status
    uint16_t reserved_flags;
    uint32_t reserved[2];
} cubby_spot2;

typedef struct cubby_spot3 {
    cubby_vec3 point;
    uint32_t cell;
    float distance;
    uint32_t link;
    bool found;
    uint8_t status;
    uint16_t reserved_flags;
    uint32_t reserved[2];
} cubby_spot3;

/// The nearest point where the agent fits, looking no further than `reach`; 0 is no limit. A point where it fits is
/// its own answer. In 3D the answer is near, but not always the nearest, and finding it looks at every cell's box.
CUBBY_API cubby_spot2 cubby_nearest_free2(const cubby_level *level, cubby_planner *planner, cubby_vec2 point,
                                          uint32_t cell, float reach, const cubby_path_options *options);
CUBBY_API cubby_spot3 cubby_nearest_free3(const cubby_level *level, cubby_planner *planner, cubby_vec3 point,
                                          uint32_t cell, float reach, const cubby_path_options *options);

/// The way to one goal from everywhere, in the caller's memory. Any number of threads may follow one field, each with
/// a planner of its own.
typedef struct cubby_field cubby_field;

/// The bytes that a field takes.
CUBBY_API size_t cubby_field_size(const cubby_level *level);

/// Searches the whole level once, outward from a goal, and makes a field in `memory`. The options are copied, but the
/// gates that they point to must last as long as the field; build it again when one changes. Returns NULL if the memory
/// is too small or misaligned, an argument is bad, or the agent does not fit at the goal.
///
/// With CUBBY_PATH_OUTWARD, `goal` is where the agent starts. Following the field from any point then says, in `found`
/// and `distance`, whether and at what cost the agent can get there.
CUBBY_API cubby_field *cubby_build_field2(const cubby_level *level, cubby_planner *planner, cubby_vec2 goal,
                                          uint32_t cell, const cubby_path_options *options, void *memory, size_t size);
CUBBY_API cubby_field *cubby_build_field3(const cubby_level *level, cubby_planner *planner, cubby_vec3 goal,
                                          uint32_t cell, const cubby_path_options *options, void *memory, size_t size);

/// Where an agent at `point` should head next, in a straight line, without a search. `found` is false if the goal
/// cannot be reached from there. On arriving, ask again with the answer's `point` and `cell`. It may also ask on the
/// way; either way `distance` falls each time.
CUBBY_API cubby_spot2 cubby_follow_field2(const cubby_level *level, cubby_planner *planner, const cubby_field *field,
                                          cubby_vec2 point, uint32_t cell);
CUBBY_API cubby_spot3 cubby_follow_field3(const cubby_level *level, cubby_planner *planner, const cubby_field *field,
                                          cubby_vec3 point, uint32_t cell);

typedef struct cubby_navigation_info {
    uint32_t waypoint_count;
    uint32_t link_count;
    bool has_path_tables; ///< they make the paths of a point quicker to find
    uint32_t reserved[5];
} cubby_navigation_info;

CUBBY_API cubby_navigation_info cubby_get_navigation_info(const cubby_level *level);

/// The middle of a portal between two cells. 2D has none on or inside a solid, unless that is a gate. From a waypoint
/// a straight line leads to every other of either cell, but for the folds of warped 3D sides.
typedef struct cubby_waypoint {
    cubby_vec3 position; ///< z is 0 in 2D
    float width;         ///< of the portal: its length in 2D, and in 3D the diameter of the widest disc in it
    uint32_t cells[2];
    bool passable[2]; ///< whether the filter lets a point pass from cells[i] into the other
    uint16_t reserved_flags;
    uint32_t reserved[3];
} cubby_waypoint;

/// Describes a waypoint. Returns false past the last.
CUBBY_API bool cubby_get_waypoint(const cubby_level *level, uint32_t index, const cubby_filter *filter,
                                  cubby_waypoint *waypoint);

/// Lists the waypoints on a cell's portals, and returns how many there are.
CUBBY_API size_t cubby_get_cell_waypoints(const cubby_level *level, uint32_t cell, uint32_t *waypoints,
                                          size_t capacity);

/// A way that the designer made, such as a ladder or a teleport.
typedef struct cubby_link {
    const char *kind;
    uint32_t kind_index; ///< links of one kind share it; below 64
    uint32_t objects[2]; ///< it leads from the first to the second
    uint32_t cells[2];   ///< CUBBY_NONE for an end that is outside the level
    cubby_vec3 ends[2];  ///< z is 0 in 2D
    float length;        ///< what it adds to a path
    bool two_way;
    uint32_t reserved[4];
} cubby_link;

/// Describes a link. Returns false past the last.
CUBBY_API bool cubby_get_link(const cubby_level *level, uint32_t index, cubby_link *link);

CUBBY_END_DECLARATIONS

#endif
