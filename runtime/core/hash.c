// The one copy of XXH3, which checks a blob's table and sections.
#include "runtime/core/container.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t cubbyi_hash(const void *bytes, size_t size)
{
    return XXH3_64bits(bytes, size);
}
