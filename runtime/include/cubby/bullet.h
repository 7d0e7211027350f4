#ifndef CUBBY_BULLET_H
#define CUBBY_BULLET_H

#include "cubby/types.h"

#endif
