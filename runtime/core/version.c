// What a binding must ask of the library, since it cannot read the headers.
#include "cubby/level.h"

const char *cubby_version(void)
{
    return CUBBY_VERSION;
}

size_t cubby_level_size(void)
{
    return sizeof(cubby_level);
}
