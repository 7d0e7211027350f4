#ifndef CUBBY_CUB_H
#define CUBBY_CUB_H

#include "cubby/types.h"

#endif
