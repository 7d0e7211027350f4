#ifndef CUBBY_SWEEP_H
#define CUBBY_SWEEP_H

#include "cubby/types.h"

#endif
