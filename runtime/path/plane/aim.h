// Lower bounds on what is left of a trip: the straight line, landmarks (Goldberg and Harrelson, 2005) and dead ends.
#ifndef CUBBY_RUNTIME_PATH_PLANE_AIM_H
#define CUBBY_RUNTIME_PATH_PLANE_AIM_H

#include "runtime/path/plane/pair.h"
#include "runtime/space2d/corner2.h"

typedef struct plane_aim {
    cubby_vec2 goal;
    float teleport_bound;            // no way to the goal from the exit of a teleport is shorter
    const blob_landmarks *landmarks; // NULL if the level has none that hold for the agent
    blob_landmarks goal_low;         // bounds on the goal's own row
    blob_landmarks goal_high;
    float landmark_unit;
    float landmark_slack;       // what the landmarks may overstate a distance by
    const uint32_t *goal_cells; // by cell: `stamp` if it is on the way into the goal's dead end; or NULL
    uint32_t stamp;
} plane_aim;

// For an agent that goes only where the default mask could, with no teleports or dead ends yet. `cell` holds the goal.
plane_aim cubbyi_aim_by_landmarks2(const cubby_level *level, cubby_vec2 goal, uint32_t cell);

// A vertex's row of landmarks, or CUBBY_NONE.
static inline uint32_t plane_find_row(const cubby_level *level, corner2 corner)
{
    if (corner.cell >= level_nav_cells2_count(level)) {
        return CUBBY_NONE;
    }
    const uint32_t row = packed_or_plain_word(level->arrays[BLOB_KIND_nav_cells2], sizeof(blob_nav_cell2), corner.cell,
                                              offsetof(blob_nav_cell2, rows) / 4 + corner.vertex);
    return row < level_landmarks2_count(level) ? row : CUBBY_NONE;
}

// A bit for each edge of a cell that leads into a dead end.
static inline uint32_t plane_find_dead_ends(const cubby_level *level, uint32_t cell)
{
    return cell < level_nav_cells2_count(level) ? LEVEL_FIELD(level, nav_cells2, blob_nav_cell2, cell, dead_ends) : 0;
}

// Whether the dead end that begins with this cell is worth entering.
static inline bool aim_may_enter(const plane_aim *aim, uint32_t cell)
{
    return aim->goal_cells == NULL || aim->goal_cells[cell] == aim->stamp;
}

// By the triangle inequality, the goal is at least this far from the place that a row of landmarks describes.
static inline float aim_estimate_by_landmarks(const plane_aim *aim, uint32_t row)
{
    if (aim->landmarks == NULL || row == CUBBY_NONE) {
        return 0;
    }
    const int16_t *distances = aim->landmarks[row].distances;
    int16_t bound = 0;
    for (int i = 0; i < BLOB_LANDMARKS; i++) {
        const int16_t farther = (int16_t)(distances[i] - aim->goal_high.distances[i]);
        const int16_t nearer = (int16_t)(aim->goal_low.distances[i] - distances[i]);
        const int16_t apart = farther > nearer ? farther : nearer;
        bound = apart > bound ? apart : bound;
    }
    return (float)bound * aim->landmark_unit - aim->landmark_slack;
}

// From a point that is `row_distance` from the place that a row describes.
static inline float aim_estimate(const plane_aim *aim, cubby_vec2 point, uint32_t row, float row_distance)
{
    const float straight = path_least((float)pair_distance(point, aim->goal), aim->teleport_bound);
    return path_most(straight, aim_estimate_by_landmarks(aim, row) - row_distance);
}

#endif
