// The agents that the settings declare, as they were cooked into the level.
#ifndef CUBBY_AGENT_H
#define CUBBY_AGENT_H

#include "cubby/character.h"

CUBBY_BEGIN_DECLARATIONS

typedef struct cubby_agent {
    const char *name;
    cubby_filter filter;       ///< its mask, and whether it drops through platforms; `gates` is NULL
    cubby_character character; ///< of one that flies or walks, for cubby_set_up_character(); otherwise zero
    bool is_platformer;        ///< see cubby_get_platformer()
    uint32_t reserved[4];
} cubby_agent;

/// Describes an agent. Returns false past the last.
CUBBY_API bool cubby_get_agent(const cubby_level *level, uint32_t index, cubby_agent *agent);

/// The index of an agent, or CUBBY_NONE.
CUBBY_API uint32_t cubby_find_agent(const cubby_level *level, const char *name);

CUBBY_END_DECLARATIONS

#endif
