#include "runtime/level/verify.h"

bool cubbyi_verify_space3d(const cubby_level *level)
{
    return level != NULL;
}
