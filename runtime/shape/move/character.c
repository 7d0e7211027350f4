// The options of the planner and of the mover, from one description.
#include "cubby/character.h"

#include "runtime/core/sections.h"
#include "runtime/core/triple.h"

cubby_character_setup cubby_set_up_character(const cubby_level *level, const cubby_character *character)
{
    cubby_character_setup setup = {.status = (uint8_t)level_admits(level, in_2d(level->dimensions) ? 2 : 3)};
    const float sizes[] = {character->radius, character->height, character->step_height, character->slope,
                           character->drop_height};
    bool is_valid = character->kind <= (in_2d(level->dimensions) ? CUBBY_AGENT_AIR : CUBBY_AGENT_GROUND);
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        is_valid = is_valid && sizes[i] >= 0 && sizes[i] <= FLT_MAX;
    }
    if (setup.status != CUBBY_OK || !is_valid) {
        setup.status = setup.status != CUBBY_OK ? setup.status : (uint8_t)CUBBY_ERROR_ARGUMENT;
        return setup;
    }
    // A point's path grazes its corners, and rounding could take a mover to the wrong side of one.
    const blob_level *extent = level_level(level);
    const double magnitude = larger_double(triple_largest(triple_from_floats(extent->minimum)),
                                           triple_largest(triple_from_floats(extent->maximum)));
    setup.path.radius = (float)larger_double(character->radius, 64 * FLT_EPSILON * magnitude);
    setup.path.agent = character->kind;
    setup.shape.radius = character->radius;
    setup.move.border = in_2d(level->dimensions) ? CUBBY_BORDER_ALL : 0;
    if (character->kind == CUBBY_AGENT_GROUND) {
        const triple up = triple_unit(triple_from_floats(level_level(level)->up));
        const double height = larger_double(character->height, 2.0 * character->radius);
        const triple half = triple_scale((triple){fabs(up.x), fabs(up.y), fabs(up.z)}, height / 2 - character->radius);
        setup.status = triple_largest(up) == 1 || triple_largest(half) == 0 ? CUBBY_OK : CUBBY_ERROR_ARGUMENT;
        setup.shape.half = triple_to3(half);
        setup.center = triple_to3(triple_scale(up, height / 2));
        // A mover rests a hair above its floor, and would wedge under a ceiling of exactly its height.
        setup.path.height = (float)(height + setup.path.radius / 256);
        setup.path.drop_height = character->drop_height;
        setup.path.step_height = character->step_height;
        setup.path.slope = character->slope > 0 ? character->slope : 1;
        setup.move.walks = true;
        // On a slope, the mover finds the foot of a step a little short of where the planner does.
        setup.move.step_height =
            character->step_height > 0 ? character->step_height + character->radius * setup.path.slope / 8 : 0;
        // A floor at the planner's limit must be ground to the mover, though each rounds its normal in its own way.
        setup.move.slope_limit = setup.path.slope * 1.001F;
    }
    return setup;
}
