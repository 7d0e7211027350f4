#include "runtime/level/verify.h"

bool cubbyi_verify_colliders(const cubby_level *level)
{
    return level != NULL;
}
