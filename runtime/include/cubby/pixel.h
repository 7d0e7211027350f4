#ifndef CUBBY_PIXEL_H
#define CUBBY_PIXEL_H

#include "cubby/types.h"

#endif
