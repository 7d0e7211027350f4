#include "cooker/base/context.h"
