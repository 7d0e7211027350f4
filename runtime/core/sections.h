// Typed access to an open level's arrays: level_cells2(level) and level_cells2_count(level), and so on for every
// section. One that is absent, or still compressed, has a count of 0.
#ifndef CUBBY_RUNTIME_CORE_SECTIONS_H
#define CUBBY_RUNTIME_CORE_SECTIONS_H

#include "formats/sections.h"

#include "cubby/level.h"

// NOLINTBEGIN(bugprone-macro-parentheses): `record` is a type.
#define LEVEL_DECLARE_ACCESS(name, kind, record, tier)                                                                 \
    static inline const record *level_##name(const cubby_level *level)                                                 \
    {                                                                                                                  \
        return (const record *)level->arrays[kind];                                                                    \
    }                                                                                                                  \
    static inline uint32_t level_##name##_count(const cubby_level *level)                                              \
    {                                                                                                                  \
        return level->counts[kind];                                                                                    \
    }
// NOLINTEND(bugprone-macro-parentheses)
BLOB_SECTIONS(LEVEL_DECLARE_ACCESS)
#undef LEVEL_DECLARE_ACCESS

// Bits of cubby_level.state.
enum {
    LEVEL_TRUSTED = 1,
    LEVEL_HOT_PACKED = 2,
    LEVEL_COLD_PACKED = 4,
};

static inline const char *level_string(const cubby_level *level, blob_string string)
{
    return level_strings(level) + string;
}

// Why a query made for `dimensions` cannot run on this level, or CUBBY_OK.
static inline cubby_status level_admits(const cubby_level *level, uint32_t dimensions)
{
    if (level->dimensions == dimensions) {
        return CUBBY_OK;
    }
    return (level->state & LEVEL_HOT_PACKED) != 0 ? CUBBY_ERROR_PACKED : CUBBY_ERROR_ARGUMENT;
}

#endif
