// Finds the teleports that lead nearest to a goal.
#include "runtime/path/space/aim.h"

// Returns false unless the agent can take a teleport from this end.
static bool aim_read_teleport(const space_query *query, uint32_t index, triple ends[2])
{
    const blob_link_end *end = &level_link_ends(query->level)[index];
    const blob_nav_link *link = &level_nav_links(query->level)[end->link];
    ends[0] = triple_from_floats(link->ends[end->end]);
    ends[1] = triple_from_floats(link->ends[1 - end->end]);
    return link->length == 0 && cubbyi_link_is_usable(query->level, query->agent, end, false);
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
void cubbyi_aim_at(const space_query *query, const cubby_vec3 *goal, space_aim *aim)
{
    aim->goal = goal != NULL ? triple_from3(*goal) : (triple){0, 0, 0};
    aim->is_aimed = goal != NULL;
    aim->landmark_unit = 0;
    aim->teleport_count = 0;
    aim->other_teleports = goal != NULL ? DBL_MAX : 0;
    const uint32_t count = goal != NULL && space_may_take_links(query) ? level_link_ends_count(query->level) : 0;
    triple ends[2];
    for (uint32_t i = 0; i < count; i++) {
        if (aim_read_teleport(query, i, ends)) {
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
        if (aim_read_teleport(query, i, ends)) {
            aim_list_teleport(aim, (aim_teleport){ends[0], space_estimate(&first, ends[1])});
        }
    }
}

void cubbyi_set_space_landmarks(const space_query *query, const blob_landmarks3 *limits, space_aim *aim)
{
    for (int k = 0; k < BLOB_LANDMARKS3; k++) {
        aim->landmarks.limits[k] = (uint8_t)(UINT8_MAX - limits->limits[BLOB_LANDMARKS3 + k]);
        aim->landmarks.limits[BLOB_LANDMARKS3 + k] = (uint8_t)(UINT8_MAX - limits->limits[k]);
    }
    aim->landmark_unit = level_navigation(query->level)->landmark_unit;
}
