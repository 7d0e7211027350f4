// Finds the teleports that lead nearest to a goal.
#include "runtime/path/space/aim.h"

#include <string.h>

enum {
    AIM_MOST_ROUNDS = 8, // after which the landmarks are given up
};

// Returns false unless the agent can take a teleport from this end.
static bool aim_read_teleport(const space_query *query, const space_aim *aim, uint32_t index, triple ends[2])
{
    const blob_link_end *end = &level_link_ends(query->level)[index];
    const blob_nav_link *link = &level_nav_links(query->level)[end->link];
    ends[0] = triple_from_floats(link->ends[end->end]);
    ends[1] = triple_from_floats(link->ends[1 - end->end]);
    return link->length == 0 && cubbyi_link_is_usable(query->level, query->agent, end, aim->is_backward);
}

// Keeps the list in rising order, and lets the last fall off it.
static void aim_list_teleport(space_aim *aim, aim_teleport teleport)
{
    for (uint32_t i = 0; i < aim->teleport_count; i++) {
        if (teleport.rest < aim->teleports[i].rest) {
            const aim_teleport later = aim->teleports[i];
            aim->teleports[i] = teleport;
            teleport = later;
        }
    }
    if (aim->teleport_count < AIM_MOST_TELEPORTS) {
        aim->teleports[aim->teleport_count++] = teleport;
    } else {
        aim->other_teleports = smaller_double(aim->other_teleports, teleport.rest);
    }
}

// A way by several teleports is bounded by its last exit and its first entrance, so every entrance that is listed takes
// the least rest of those that its exit can lead to.
void cubbyi_aim_at(const space_query *query, const cubby_vec3 *goal, bool is_backward, space_aim *aim)
{
    aim->goal = goal != NULL ? triple_from3(*goal) : (triple){0, 0, 0};
    aim->is_aimed = goal != NULL;
    aim->is_backward = is_backward;
    aim->landmark_unit = 0;
    aim->teleport_count = 0;
    aim->other_teleports = goal != NULL ? DBL_MAX : 0;
    const uint32_t count = goal != NULL && space_may_take_links(query) ? level_link_ends_count(query->level) : 0;
    triple ends[2];
    for (uint32_t i = 0; i < count; i++) {
        if (aim_read_teleport(query, aim, i, ends)) {
            aim_list_teleport(aim, (aim_teleport){ends[0], triple_distance(ends[1], aim->goal)});
        }
    }
    if (aim->teleport_count < 2) {
        return;
    }
    // The way from an exit either takes no more teleports, or goes to an entrance and has at least the least rest.
    space_aim first = *aim;
    for (uint32_t i = 1; i < first.teleport_count; i++) {
        first.teleports[i].rest = first.teleports[0].rest;
    }
    first.other_teleports = first.other_teleports < DBL_MAX ? first.teleports[0].rest : DBL_MAX;
    aim->teleport_count = 0;
    aim->other_teleports = DBL_MAX;
    for (uint32_t i = 0; i < count; i++) {
        if (aim_read_teleport(query, aim, i, ends)) {
            aim_list_teleport(aim, (aim_teleport){ends[0], space_estimate(&first, ends[1])});
        }
    }
}

uint8_t cubbyi_nearest_landmark(const space_query *query, uint32_t cell)
{
    const uint8_t *limits = level_landmarks3(query->level)[cell].limits;
    uint8_t least = UINT8_MAX;
    for (int k = 0; k < BLOB_LANDMARKS3; k++) {
        least = limits[k] < least ? limits[k] : least;
    }
    return least;
}

float cubbyi_bound_cell(const space_query *query, const space_aim *aim, uint32_t cell)
{
    if (aim->landmark_unit == 0) {
        return 0;
    }
    uint8_t most = 0;
    for (int k = 0; k < 2 * BLOB_LANDMARKS3; k++) {
        most =
            space_wider_gap(most, space_gap(level_landmarks3(query->level)[cell].limits[k], aim->landmarks.limits[k]));
    }
    return aim->landmark_unit * (float)most;
}

// Counts a place, with the rest of the way from it, among those that lead to the goal. Returns whether that is news.
static bool aim_add_target(space_aim *aim, const blob_landmarks3 *place, float rest)
{
    const int steps = (int)path_least(rest / aim->landmark_unit, UINT8_MAX);
    bool is_news = false;
    for (int k = 0; k < 2 * BLOB_LANDMARKS3; k++) {
        const int limit = UINT8_MAX - steps - place->limits[k ^ BLOB_LANDMARKS3];
        is_news |= limit > aim->landmarks.limits[k];
        aim->landmarks.limits[k] = (uint8_t)(limit > aim->landmarks.limits[k] ? limit : aim->landmarks.limits[k]);
    }
    return is_news;
}

// The landmarks know no teleports, so the entrance of each is a target too, with the bound from its exit as the rest.
// That may lower the bounds of others, as in Bellman and Ford's method. An entrance that was not measured is reached
// only by a teleport, whose exit has no bound.
void cubbyi_set_space_landmarks(const space_query *query, const blob_landmarks3 *limits, space_aim *aim)
{
    const blob_landmarks3 *landmarks = level_landmarks3(query->level);
    memset(&aim->landmarks, 0, sizeof aim->landmarks);
    aim->landmark_unit = level_navigation(query->level)->landmark_unit;
    aim_add_target(aim, limits, 0);
    bool is_news = aim->teleport_count > 0;
    for (int round = 0; is_news && round < AIM_MOST_ROUNDS; round++) {
        is_news = false;
        for (uint32_t i = 0; i < level_link_ends_count(query->level); i++) {
            const blob_link_end *end = &level_link_ends(query->level)[i];
            const uint32_t beyond = level_nav_links(query->level)[end->link].cells[1 - end->end];
            triple ends[2];
            if (aim_read_teleport(query, aim, i, ends) && landmarks[end->cell].limits[BLOB_LANDMARKS3] > 0) {
                const float rest =
                    path_most(cubbyi_bound_cell(query, aim, beyond), (float)space_estimate(aim, ends[1]));
                is_news |= aim_add_target(aim, &landmarks[end->cell], rest);
            }
        }
    }
    aim->landmark_unit = is_news ? 0 : aim->landmark_unit;
}
