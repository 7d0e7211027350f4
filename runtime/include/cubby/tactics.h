#ifndef CUBBY_TACTICS_H
#define CUBBY_TACTICS_H

#include "cubby/types.h"

#endif
