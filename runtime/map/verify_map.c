#include "runtime/level/verify.h"

bool cubbyi_verify_map(const cubby_level *level)
{
    return level != NULL;
}
