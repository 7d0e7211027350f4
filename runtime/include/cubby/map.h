#ifndef CUBBY_MAP_H
#define CUBBY_MAP_H

#include "cubby/types.h"

#endif
