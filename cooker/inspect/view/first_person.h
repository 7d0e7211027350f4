// A 3D level as its player sees it, traced by the runtime's own rays.
#ifndef CUBBY_COOKER_INSPECT_VIEW_FIRST_PERSON_H
#define CUBBY_COOKER_INSPECT_VIEW_FIRST_PERSON_H

#include "cooker/inspect/view/plan.h"

typedef struct view_camera {
    cubby_vec3 eye;
    cubby_vec3 target;
    uint32_t cell;        // that holds the eye
    double field_of_view; // across, in degrees
} view_camera;

// The first spawn, or else the middle of the largest cub.
cubby_vec3 cook_view_default_eye(const cubby_level *level, uint32_t *cell);

// A point in the level direction in which the eye sees farthest.
cubby_vec3 cook_view_default_target(const cubby_level *level, cubby_vec3 eye, uint32_t cell);

// The objects that are in sight are marked, unless the options hide them.
const view_picture *cook_view_draw_first_person(cook_context *cook, const cubby_level *level, const view_camera *camera,
                                                const view_options *options);

#endif
