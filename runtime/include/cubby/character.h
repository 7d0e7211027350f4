// One description of a character, for both the planner and the mover. A mover that is set up from it can follow any
// path that is planned with it.
#ifndef CUBBY_CHARACTER_H
#define CUBBY_CHARACTER_H

#include "cubby/move.h"
#include "cubby/path.h"

CUBBY_BEGIN_DECLARATIONS

typedef struct cubby_character {
    float radius;
    float height;      ///< ground: from its feet to the top of its head; it is at least twice the radius
    float step_height; ///< ground: the highest ledge that it steps up or down
    /// Ground: the steepest floor, as rise over run. 0 is 1, as in cubby_path_options. In cubby_move_options 0 is 1.2.
    float slope;
    uint32_t kind;     ///< a cubby_agent_kind; one of the air is a circle or a sphere, and one of the ground a capsule
    float drop_height; ///< ground: the highest ledge that it drops from, if that is more than its step
    uint32_t reserved[4];
} cubby_character;

typedef struct cubby_character_setup {
    cubby_path_options path;
    cubby_move_options move; ///< in 2D the border is a wall, as it is to paths
    cubby_shape3 shape;      ///< for the mover; in 2D, only its radius is set
    cubby_vec3 center;       ///< from a point of a path to the mover's centre, when it stands there on level ground
    uint8_t status;          ///< a cubby_status
    uint32_t reserved[4];
} cubby_character_setup;

/// Fills both sets of options. A size that is negative or not finite is CUBBY_ERROR_ARGUMENT, and so is a ground agent
/// in a 2D level, or one taller than a sphere where the level's up is not along an axis.
CUBBY_API cubby_character_setup cubby_set_up_character(const cubby_level *level, const cubby_character *character);

CUBBY_END_DECLARATIONS

#endif
