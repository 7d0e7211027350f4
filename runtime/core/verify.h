// The structural checks of a verified open. Every program links them, so most are rows of a table and not code.
// Each family's check must accept a level in which all of its sections are empty.
#ifndef CUBBY_RUNTIME_CORE_VERIFY_H
#define CUBBY_RUNTIME_CORE_VERIFY_H

#include "runtime/core/sections.h"

typedef enum verify_test {
    VERIFY_INDEX,          // a uint32_t below the target's count; a blob_string is an index into `strings`
    VERIFY_OPTIONAL_INDEX, // the same, or BLOB_NONE
    VERIFY_BYTE_INDEX,     // a uint8_t below the target's count
    VERIFY_RANGE,          // a blob_range within the target
    VERIFY_FINITE,         // a float that is neither NaN nor infinite; the target is not used
} verify_test;

// Tests `repeats` adjacent fields, from `offset` bytes into every record of a section.
typedef struct verify_rule {
    uint8_t section;
    uint8_t target;
    uint8_t test;
    uint8_t repeats;
    uint16_t offset;
} verify_rule;

// clang-format off
#define VERIFY_FIELDS(section, record, field, repeats, test, target)                                                   \
    {BLOB_KIND_##section, BLOB_KIND_##target, (test), (repeats), offsetof(record, field)}
#define VERIFY_FIELD(section, record, field, test, target) VERIFY_FIELDS(section, record, field, 1, test, target)
#define VERIFY_FLOATS(section, record, field, repeats) VERIFY_FIELDS(section, record, field, repeats, VERIFY_FINITE, section)
// For a section that is a plain array of indices or ranges.
#define VERIFY_ITEMS(section, test, target) {BLOB_KIND_##section, BLOB_KIND_##target, (test), 1, 0}
#define VERIFY_RULES(level, rules) cubbyi_verify_rules((level), (rules), sizeof(rules) / sizeof((rules)[0]))
// clang-format on

bool cubbyi_verify_rules(const cubby_level *level, const verify_rule *rules, size_t count);

// Runs the checks below in this order, so each may rely on those before it.
bool cubbyi_verify_level(const cubby_level *level);

bool cubbyi_verify_core(const cubby_level *level);
bool cubbyi_verify_space2d(const cubby_level *level);
bool cubbyi_verify_space3d(const cubby_level *level);
bool cubbyi_verify_slabs(const cubby_level *level);
bool cubbyi_verify_colliders(const cubby_level *level);
bool cubbyi_verify_map(const cubby_level *level);
bool cubbyi_verify_navigation(const cubby_level *level);
bool cubbyi_verify_path_tables(const cubby_level *level);
bool cubbyi_verify_jump(const cubby_level *level);
bool cubbyi_verify_pixels(const cubby_level *level);

#endif
