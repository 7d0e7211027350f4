#ifndef CUBBY_MOVE_H
#define CUBBY_MOVE_H

#include "cubby/types.h"

#endif
