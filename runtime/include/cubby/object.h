#ifndef CUBBY_OBJECT_H
#define CUBBY_OBJECT_H

#include "cubby/types.h"

#endif
