// Typed access to an open level's arrays. For every section there is level_NAME_count(level), which is 0 if it is
// absent or still compressed, and level_NAME_at(level, index), which gives a record by value. Unless the section is of
// the tier BLOB_PACKED, level_NAME(level) also gives the array.
#ifndef CUBBY_RUNTIME_CORE_SECTIONS_H
#define CUBBY_RUNTIME_CORE_SECTIONS_H

#include "formats/sections.h"
#include "runtime/core/packed.h"

#include "cubby/level.h"

// One 32-bit field of a record, in a section of any tier. `field` may be a member of a member.
#define LEVEL_FIELD(level, name, record, index, field)                                                                 \
    packed_or_plain_word((level)->arrays[BLOB_KIND_##name], sizeof(record), (index), offsetof(record, field) / 4)

// NOLINTBEGIN(bugprone-macro-parentheses): `record` is a type.
#define LEVEL_ACCESS_BLOB_HOT(name, kind, record)                                                                      \
    static inline const record *level_##name(const cubby_level *level)                                                 \
    {                                                                                                                  \
        return (const record *)level->arrays[kind];                                                                    \
    }                                                                                                                  \
    static inline record level_##name##_at(const cubby_level *level, uint32_t index)                                   \
    {                                                                                                                  \
        return level_##name(level)[index];                                                                             \
    }
#define LEVEL_ACCESS_BLOB_COLD LEVEL_ACCESS_BLOB_HOT
#define LEVEL_ACCESS_BLOB_PACKED(name, kind, record)                                                                   \
    static inline record level_##name##_at(const cubby_level *level, uint32_t index)                                   \
    {                                                                                                                  \
        record value;                                                                                                  \
        cubbyi_read_record(level->arrays[kind], sizeof value, index, &value);                                          \
        return value;                                                                                                  \
    }
#define LEVEL_DECLARE_ACCESS(name, kind, record, tier)                                                                 \
    LEVEL_ACCESS_##tier(name, kind, record) static inline uint32_t level_##name##_count(const cubby_level *level)      \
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

// A build for one number of dimensions opens no other level. These are then constant, so the other's code drops out.
#ifndef CUBBY_DIMENSIONS
#define CUBBY_DIMENSIONS 0
#endif
static_assert(CUBBY_DIMENSIONS == 0 || CUBBY_DIMENSIONS == 2 || CUBBY_DIMENSIONS == 3, "CUBBY_DIMENSIONS is 2 or 3");

static inline bool in_2d(uint32_t dimensions)
{
    return (CUBBY_DIMENSIONS != 0 ? CUBBY_DIMENSIONS : dimensions) == 2;
}

static inline bool in_3d(uint32_t dimensions)
{
    return (CUBBY_DIMENSIONS != 0 ? CUBBY_DIMENSIONS : dimensions) == 3;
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
