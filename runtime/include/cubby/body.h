#ifndef CUBBY_BODY_H
#define CUBBY_BODY_H

#include "cubby/types.h"

#endif
