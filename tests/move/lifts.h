// Bodies that move among movers.
#ifndef CUBBY_TESTS_LIFTS_H
#define CUBBY_TESTS_LIFTS_H

#include "tests/move/drive.h"

enum {
    LIFT_COUNT = 4
};

static inline cubby_bodies *make_bodies(const world *w, uint32_t capacity)
{
    const cubby_bodies_options options = {capacity * 2000};
    const size_t size = cubby_bodies_size(w->level, capacity, &options);
    return cubby_bodies_init(w->level, capacity, &options, test_allocate(size, 1), size);
}

static inline cubby_status set_lift(const world *w, cubby_bodies *bodies, uint32_t index, cubby_body3 body)
{
    const cubby_body2 flat_body = {flat(body.center), {body.radius, flat(body.half)}, CUBBY_NONE, 0, body.one_way,
                                   body.teleports};
    return w->info.dimensions == 2 ? cubby_bodies_set2(w->level, bodies, index, &flat_body, w->scratch)
                                   : cubby_bodies_set3(w->level, bodies, index, &body, w->scratch);
}

typedef struct lift_tally {
    int rides;
    int steps;
    int crushes;
} lift_tally;

// Lifts wander about the mover, through walls too. One that strays comes back just beneath it.
static inline void move_lifts(world *w, cubby_bodies *bodies, const driven_mover *driven, cubby_vec3 *velocities)
{
    const triple down = triple_scale(w->info.dimensions == 2 ? (triple){0, -1, 0} : widened(w->info.up), -1);
    const triple at = widened(driven->mover.position);
    cubby_bodies_begin_frame(bodies);
    for (uint32_t i = 0; i < LIFT_COUNT; i++) {
        cubby_body3 body;
        if (!cubby_bodies_get3(bodies, i, &body) || triple_distance(widened(body.center), at) > 3 * w->tile) {
            const solid_shape shape = random_shape(w, false, true);
            const triple half = triple_add(shape.half, driven->shape.half);
            const double drop = fabs(triple_dot(half, down)) + shape.radius + driven->shape.radius + w->tile / 50;
            const cubby_vec3 center =
                i < 2 ? narrowed(triple_step(at, down, drop)) : random_offset(w, narrowed(at), 2 * w->tile, false);
            body = (cubby_body3){center, (float)shape.radius, narrowed(shape.half), CUBBY_NONE, 0, i == 1, true, true};
        }
        if (cook_random_below(&w->random, 20) == 0) {
            velocities[i] = random_offset(w, (cubby_vec3){0}, w->tile / 8, false);
        }
        body.center = body.teleports ? body.center : narrowed(triple_add(widened(body.center), widened(velocities[i])));
        require(set_lift(w, bodies, i, body) == CUBBY_OK, "lift %u was refused", i);
    }
}

static inline bool overlaps_solid_lift(const cubby_bodies *bodies, const driven_mover *driven)
{
    cubby_body3 body;
    for (uint32_t i = 0; i < LIFT_COUNT; i++) {
        if (cubby_bodies_get3(bodies, i, &body) && !body.one_way) {
            const solid_shape sum = {triple_add(driven->shape.half, widened(body.half)),
                                     driven->shape.radius + body.radius};
            const solid_shape inner = grown_shape(sum, -1e-6);
            if (point_to_box(widened(driven->mover.position), widened(body.center), inner.half) <= inner.radius) {
                return true;
            }
        }
    }
    return false;
}

// Walks at random with gravity, jumps, steps and lifts. No step may end in a wall, nor in a body unless it says that it
// was crushed. Every `stride`th is measured against all the walls.
static inline lift_tally drive_among_lifts(world *w, int steps, int stride)
{
    const triple up = w->info.dimensions == 2 ? (triple){0, -1, 0} : widened(w->info.up);
    const obstacle_list walls = list_walls(w);
    cubby_bodies *bodies = make_bodies(w, LIFT_COUNT);
    cubby_vec3 velocities[LIFT_COUNT] = {0};
    driven_mover driven = {0};
    lift_tally tally = {0};
    triple run = {0, 0, 0};
    double rise = 0;
    for (int step = 0; step < steps; step++) {
        if (step % 300 == 0 || world_point(w, driven.mover.position, driven.mover.cell).outside) {
            driven = random_mover(w);
            driven.options.walks = step % 1500 != 0;
            driven.bodies = bodies;
        }
        if (cook_random_below(&w->random, 15) == 0) {
            run = triple_across(widened(random_offset(w, (cubby_vec3){0}, step % 3 == 0 ? 0 : w->tile / 4, false)), up);
            rise = step % 4 == 0 ? w->tile / 3 : rise;
        }
        move_lifts(w, bodies, &driven, velocities);
        rise = fmax(rise - w->tile / 40, -w->tile);
        const cubby_move_result3 result = world_move(w, &driven, narrowed(triple_step(run, up, rise)));
        const cubby_vec3 end = driven.mover.position;
        rise = result.on_ground || result.on_ceiling ? 0 : rise;
        require(result.status == CUBBY_OK && !result.stuck, "step %d began in a wall at %.9g %.9g %.9g", step, end.x,
                end.y, end.z);
        require(!world_point(w, end, driven.mover.cell).solid, "step %d ended in a solid", step);
        require(step % stride != 0 || !touches_any(walls, end, grown_shape(driven.shape, -1e-6)),
                "step %d ended in a wall", step);
        require(result.crushed || !overlaps_solid_lift(bodies, &driven), "step %d ended in a body", step);
        tally.rides += result.ground_body != CUBBY_NONE;
        tally.steps += result.stepped;
        tally.crushes += result.crushed;
    }
    return tally;
}

#endif
