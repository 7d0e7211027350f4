#include "runtime/level/verify.h"

bool cubbyi_verify_path_tables(const cubby_level *level)
{
    return level != NULL;
}
