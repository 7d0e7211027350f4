#include "runtime/level/verify.h"

bool cubbyi_verify_pixels(const cubby_level *level)
{
    return level != NULL;
}
