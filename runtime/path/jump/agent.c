// Reading a level's agents, and the platformers' keys and their lifts.
#include "runtime/path/jump/agent.h"

#include "cubby/gate.h"

#include <math.h>
#include <string.h>

uint32_t cubby_find_agent(const cubby_level *level, const char *name)
{
    for (uint32_t i = 0; name != NULL && i < level_agents_count(level); i++) {
        if (strcmp(level_string(level, level_agents(level)[i].name), name) == 0) {
            return i;
        }
    }
    return CUBBY_NONE;
}

bool cubby_get_agent(const cubby_level *level, uint32_t index, cubby_agent *agent)
{
    if (index >= level_agents_count(level)) {
        return false;
    }
    const blob_agent *record = &level_agents(level)[index];
    memset(agent, 0, sizeof *agent);
    agent->name = level_string(level, record->name);
    agent->filter.mask = record->mask;
    agent->filter.flags =
        CUBBY_FILTER_EXACT_MASK | ((record->flags & BLOB_AGENT_DROPS) != 0 ? (uint32_t)CUBBY_FILTER_DROP_THROUGH : 0);
    agent->is_platformer = record->kind == BLOB_AGENT_PLATFORMER;
    if (!agent->is_platformer) {
        agent->character.kind = record->kind == BLOB_AGENT_GROUND ? CUBBY_AGENT_GROUND : CUBBY_AGENT_AIR;
        agent->character.radius = record->radius;
        agent->character.height = record->size[1];
        agent->character.step_height = record->step;
        agent->character.slope = record->slope;
        agent->character.drop_height = record->max_fall;
    }
    return true;
}

static void raise_power(float *power, float granted)
{
    *power = granted > *power ? granted : *power;
}

static void raise_powers(cubby_platformer *platformer, const blob_powers *powers)
{
    raise_power(&platformer->jump_speed, powers->jump_speed);
    raise_power(&platformer->run_speed, powers->run_speed);
    raise_power(&platformer->climb_speed, powers->climb_speed);
    raise_power(&platformer->wall_jump, powers->wall_jump);
    platformer->air_jumps = powers->air_jumps > platformer->air_jumps ? powers->air_jumps : platformer->air_jumps;
}

void cubbyi_grant_abilities(const cubby_level *level, cubby_platformer *platformer, uint64_t keys)
{
    const blob_agent *record = platformer_record(level, platformer_agent(platformer));
    for (uint32_t i = 0; record != NULL && i < record->abilities.count; i++) {
        const blob_ability *ability = &level_abilities(level)[record->abilities.first + i];
        if (((keys >> (ability->key % BLOB_MOST_JUMP_KEYS)) & 1U) != 0) {
            raise_powers(platformer, &ability->powers);
        }
    }
}

bool cubby_get_platformer(const cubby_level *level, uint32_t agent, uint64_t keys, cubby_platformer *platformer)
{
    const blob_agent *record = platformer_record(level, agent);
    if (record == NULL) {
        return false;
    }
    memset(platformer, 0, sizeof *platformer);
    platformer->mask = record->mask;
    platformer->climbs = record->climbs;
    platformer->deadly = record->deadly;
    platformer->size.x = record->size[0];
    platformer->size.y = record->size[1];
    platformer->gravity = record->gravity;
    platformer->tick_rate = record->tick_rate;
    platformer->max_fall = record->max_fall;
    platformer->acceleration = record->acceleration;
    platformer->air_acceleration = record->air_acceleration;
    platformer->coyote = record->coyote;
    platformer->step = record->step;
    platformer->agent = agent;
    platformer->has_agent = true;
    platformer->jump_cut = (record->flags & BLOB_AGENT_CUTS_JUMPS) != 0;
    platformer->drop = (record->flags & BLOB_AGENT_DROPS) != 0;
    platformer->ladder_jump = (record->flags & BLOB_AGENT_JUMPS_OFF_LADDERS) != 0;
    raise_powers(platformer, &record->powers);
    cubbyi_grant_abilities(level, platformer, keys);
    return true;
}

const char *cubby_get_platformer_key(const cubby_level *level, uint32_t index)
{
    const bool exists = index < level_jump_keys_count(level) && index < BLOB_MOST_JUMP_KEYS;
    return exists ? level_string(level, level_jump_keys(level)[index]) : NULL;
}

// Equal strings are stored once, so their offsets are equal too.
void cubby_gates_unlock(const cubby_level *level, cubby_gates *gates, uint64_t keys)
{
    for (uint32_t key = 0; cubby_get_platformer_key(level, key) != NULL; key++) {
        for (uint32_t gate = 0; ((keys >> key) & 1U) != 0 && gate < level_gates_count(level); gate++) {
            if (level_gates(level)[gate].needs == level_jump_keys(level)[key]) {
                cubby_gates_set(level, gates, gate, true);
            }
        }
    }
}

// How far along its path a lift is.
static double lift_distance(const blob_lift_point *first, const blob_lift_point *last, double travelled)
{
    const double length = last->distance;
    const bool goes_round = first->center[0] == last->center[0] && first->center[1] == last->center[1];
    const double period = goes_round ? length : 2 * length;
    const double distance = period > 0 ? travelled - floor(travelled / period) * period : 0;
    return distance > length ? period - distance : distance;
}

bool cubby_get_lift(const cubby_level *level, uint32_t index, double seconds, cubby_lift *lift)
{
    if (index >= level_lifts_count(level) || level_lifts(level)[index].points.count < 2) {
        return false;
    }
    const blob_lift *record = &level_lifts(level)[index];
    const blob_lift_point *from = &level_lift_points(level)[record->points.first];
    const blob_lift_point *last = from + record->points.count - 1;
    const double distance = lift_distance(from, last, seconds * record->speed);
    while (from + 1 < last && from[1].distance <= distance) {
        from++;
    }
    const double length = (double)from[1].distance - from->distance;
    const double part = length > 0 ? (distance - from->distance) / length : 0;
    memset(lift, 0, sizeof *lift);
    lift->center.x = (float)(from->center[0] + part * ((double)from[1].center[0] - from->center[0]));
    lift->center.y = (float)(from->center[1] + part * ((double)from[1].center[1] - from->center[1]));
    lift->half.x = record->half[0];
    lift->half.y = record->half[1];
    lift->object = record->object;
    return true;
}
