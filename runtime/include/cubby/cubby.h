// Cubby's runtime: the one header that a game includes. types.h states the conventions that all of it follows.
#ifndef CUBBY_CUBBY_H
#define CUBBY_CUBBY_H

#include "cubby/agent.h"
#include "cubby/body.h"
#include "cubby/box2d.h"
#include "cubby/bullet.h"
#include "cubby/cell.h"
#include "cubby/character.h"
#include "cubby/collider.h"
#include "cubby/crowd.h"
#include "cubby/cub.h"
#include "cubby/gate.h"
#include "cubby/jump.h"
#include "cubby/level.h"
#include "cubby/map.h"
#include "cubby/move.h"
#include "cubby/object.h"
#include "cubby/origin.h"
#include "cubby/path.h"
#include "cubby/pixel.h"
#include "cubby/platformer.h"
#include "cubby/ray.h"
#include "cubby/render.h"
#include "cubby/sight.h"
#include "cubby/sweep.h"
#include "cubby/tactics.h"
#include "cubby/types.h"

#endif
