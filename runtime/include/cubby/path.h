#ifndef CUBBY_PATH_H
#define CUBBY_PATH_H

#include "cubby/types.h"

#endif
