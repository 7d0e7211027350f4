#include "runtime/core/verify.h"

static const verify_rule slab_rules[] = {
    VERIFY_FIELDS(slabs3, blob_slabs3, exits, BLOB_SLABS, VERIFY_OPTIONAL_INDEX, cells3),
    VERIFY_FIELD(slabs3, blob_slabs3, sides, VERIFY_RANGE, sides3),
    VERIFY_FIELD(slabs3, blob_slabs3, contents, VERIFY_INDEX, contents),
    VERIFY_FIELD(slabs3, blob_slabs3, more, VERIFY_INDEX, slabs3),
};

// The flood follows `more` only to a later record, and reads no more sides than a record lists.
bool cubbyi_verify_slabs(const cubby_level *level)
{
    return level_slabs3_count(level) >= level_cells3_count(level) && VERIFY_RULES(level, slab_rules);
}
