// Verifies the slabs. Their numbers only steer a flood, which checks the cells that it is led to.
#include "runtime/core/verify.h"

bool cubbyi_verify_slabs(const cubby_level *level)
{
    const uint64_t count = level_slabs3_count(level);
    return count == 0 ||
           (count == (uint64_t)level_sides3_count(level) + BLOB_SLABS && level_slab_heights3_count(level) == 2 * count);
}
