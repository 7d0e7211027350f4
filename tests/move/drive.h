// Drives a mover at random, and checks that it never ends in a solid.
#ifndef CUBBY_TESTS_DRIVE_H
#define CUBBY_TESTS_DRIVE_H

#include "tests/sweep/reference.h"

typedef struct driven_mover {
    cubby_mover3 mover;
    solid_shape shape;
    cubby_move_options options;
    const cubby_bodies *bodies;
} driven_mover;

static inline cubby_move_result3 world_move(const world *w, driven_mover *driven, cubby_vec3 motion)
{
    cubby_mover3 *mover = &driven->mover;
    if (w->info.dimensions == 3) {
        mover->radius = (float)driven->shape.radius;
        mover->half = narrowed(driven->shape.half);
        return cubby_move_among3(w->level, driven->bodies, mover, motion, &driven->options, NULL, &w->filter,
                                 w->scratch);
    }
    cubby_mover2 flat_mover = {flat(mover->position), flat_shape(driven->shape), mover->cell, mover->on_ground};
    const cubby_move_result2 result = cubby_move_among2(w->level, driven->bodies, &flat_mover, flat(motion),
                                                        &driven->options, NULL, &w->filter, w->scratch);
    *mover = (cubby_mover3){lifted(flat_mover.position), 0, flat_mover.cell, flat_mover.on_ground};
    cubby_move_result3 wide = {.contact_count = result.contact_count,
                               .on_ground = result.on_ground,
                               .on_wall = result.on_wall,
                               .on_ceiling = result.on_ceiling,
                               .pushed_out = result.pushed_out,
                               .stuck = result.stuck,
                               .status = result.status,
                               .crushed = result.crushed,
                               .ground_body = result.ground_body,
                               .stepped = result.stepped,
                               .nudged = result.nudged};
    for (uint32_t i = 0; i < result.contact_count; i++) {
        const cubby_contact2 *contact = &result.contacts[i];
        wide.contacts[i] = (cubby_contact3){
            lifted(contact->normal), contact->gate, contact->material, contact->kind, 0, contact->body};
    }
    return wide;
}

// A circle, a box and a capsule, each 10 high.
static const solid_shape shapes2[] = {{.radius = 5}, {.half = {4, 5}}, {{0, 2}, 3}};

static inline driven_mover mover_at(float x, float y, float z, solid_shape shape, bool walks)
{
    return (driven_mover){{{x, y, z}, .cell = CUBBY_NONE}, shape, {.walks = walks}};
}

static inline cubby_move_result3 move(const world *w, driven_mover *driven, float x, float y)
{
    return world_move(w, driven, (cubby_vec3){x, y, 0});
}

static inline world world_of_outline(const cubby_vec2 *points, size_t count, bool is_platform)
{
    const cubby_cook_shape shape = {is_platform ? CUBBY_SHAPE_POLYLINE : CUBBY_SHAPE_POLYGON, 0, points, count,
                                    .one_way = is_platform};
    return world_of_shapes(&shape, 1);
}

static inline driven_mover random_mover(world *w)
{
    for (int attempt = 0; attempt < 100000; attempt++) {
        const bool is_round = attempt % 3 == 0;
        driven_mover driven = {.shape = random_shape(w, is_round, true)};
        cubby_vec3 start = random_point(w, is_round);
        cubby_cell3 cell;
        if (cubby_get_cell3(w->level, cook_random_below(&w->random, w->info.cell_count), NULL, &cell)) {
            start = cell.center;
        }
        const cubby_hit3 hit = world_sweep(w, (cubby_ray3){start, start, CUBBY_NONE}, driven.shape);
        if (!hit.hit) {
            driven.mover = (cubby_mover3){start, .cell = hit.cell};
            driven.options.walks = cook_random_below(&w->random, 2) == 0;
            if (cook_random_below(&w->random, 3) != 0) {
                driven.options.step_height = random_length(w, 0, w->tile / 2, is_round);
                driven.options.ledge_lift = random_length(w, 0, w->tile / 4, is_round);
                driven.options.corner_nudge = random_length(w, 0, w->tile / 4, is_round);
            }
            return driven;
        }
    }
    ck_abort_msg("there is no room for a mover");
    return (driven_mover){0};
}

// Every step is checked with a point test and by the next step, which would have to push out; every `stride`th is also
// measured against all the walls. Returns how many steps touched something.
static inline int drive_at_random(world *w, int steps, int stride)
{
    const obstacle_list walls = stride != 0 ? list_walls(w) : (obstacle_list){0};
    driven_mover driven = {0};
    cubby_vec3 motion = {0, 0, 0};
    int touches = 0;
    for (int step = 0; step < steps; step++) {
        if (step % 500 == 0) {
            driven = random_mover(w);
        }
        if (step % 500 == 0 || cook_random_below(&w->random, 12) == 0) {
            static const double speeds[] = {0.001, 0.1, 0.3, 0.3, 1, 1, 3, 20};
            const double speed = w->tile * speeds[cook_random_below(&w->random, 8)];
            motion = random_offset(w, (cubby_vec3){0, 0, 0}, speed, step % 3 == 0);
        }
        const cubby_move_result3 result = world_move(w, &driven, motion);
        const cubby_vec3 end = driven.mover.position;
        const cubby_point_info there = world_point(w, end, driven.mover.cell);
        require(result.status == CUBBY_OK && !result.pushed_out && !result.stuck, "step %d began in a wall", step);
        require(!there.solid && there.cell == driven.mover.cell, "step %d ended in a solid or in another cell", step);
        require(stride == 0 || step % stride != 0 || !touches_any(walls, end, grown_shape(driven.shape, -1e-6)),
                "step %d ended in a wall at %.9g %.9g %.9g", step, end.x, end.y, end.z);
        touches += result.contact_count > 0;
        if (there.outside) {
            driven = random_mover(w);
        }
    }
    return touches;
}

#endif
