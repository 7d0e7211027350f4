// The structural checks of agents, lifts and jump graphs. A search checks a move's stop and gate where it reads them.
#include "runtime/core/verify.h"

static const verify_rule jump_rules[] = {
    VERIFY_FIELD(agents, blob_agent, name, VERIFY_INDEX, strings),
    VERIFY_FIELD(agents, blob_agent, abilities, VERIFY_RANGE, abilities),
    VERIFY_FIELD(agents, blob_agent, floors, VERIFY_RANGE, jump_floors),
    VERIFY_ITEMS(jump_keys, VERIFY_INDEX, strings),
    VERIFY_FIELD(lifts, blob_lift, points, VERIFY_RANGE, lift_points),
    VERIFY_FIELD(jump_stops, blob_jump_stop, moves, VERIFY_RANGE, jump_moves),
    VERIFY_FIELD(jump_floors, blob_jump_floor, stops, VERIFY_RANGE, jump_stops),
};

bool cubbyi_verify_jump(const cubby_level *level)
{
    return VERIFY_RULES(level, jump_rules);
}
