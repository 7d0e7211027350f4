#include "runtime/level/verify.h"

bool cubbyi_verify_navigation(const cubby_level *level)
{
    return level != NULL;
}
