#ifndef CUBBY_COLLIDER_H
#define CUBBY_COLLIDER_H

#include "cubby/types.h"

#endif
