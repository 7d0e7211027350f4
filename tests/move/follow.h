// A mover that follows planned paths in the plainest way: it heads straight for each point in turn.
#ifndef CUBBY_TESTS_FOLLOW_H
#define CUBBY_TESTS_FOLLOW_H

#include "tests/move/drive.h"

enum {
    MOST_PATH_POINTS = 4096
};

typedef struct follower {
    world *w;
    cubby_character character;
    cubby_character_setup setup;
    cubby_planner *planner;
    cubby_path_point3 points[MOST_PATH_POINTS];
    uint32_t point_count;
    driven_mover driven;
    double walked;
} follower;

static inline follower *make_follower(world *w)
{
    const size_t size = cubby_planner_size(w->level);
    follower *f = test_allocate(1, sizeof(follower));
    f->w = w;
    f->planner = cubby_planner_init(w->level, test_allocate(size, 1), size);
    return f;
}

static inline void set_character(follower *f, cubby_character character)
{
    f->character = character;
    f->setup = cubby_set_up_character(f->w->level, &character);
    f->setup.path.filter = f->w->filter;
    require(f->setup.status == CUBBY_OK, "the character was refused");
}

// Returns whether there is a path.
static inline bool plan_trip(follower *f, cubby_vec3 from, cubby_vec3 to)
{
    const cubby_level *level = f->w->level;
    cubby_path path;
    if (f->w->info.dimensions == 3) {
        const cubby_trip3 trip = {from, to, CUBBY_NONE, CUBBY_NONE};
        path = cubby_find_path3(level, f->planner, &trip, &f->setup.path, f->points, MOST_PATH_POINTS);
    } else {
        static cubby_path_point2 points[MOST_PATH_POINTS];
        const cubby_trip2 trip = {flat(from), flat(to), CUBBY_NONE, CUBBY_NONE};
        path = cubby_find_path2(level, f->planner, &trip, &f->setup.path, points, MOST_PATH_POINTS);
        for (uint32_t i = 0; i < path.point_count; i++) {
            f->points[i] = (cubby_path_point3){lifted(points[i].position), points[i].link};
        }
    }
    require(path.status == CUBBY_OK, "the planner failed");
    f->point_count = path.point_count;
    return path.found || path.partial;
}

// On a slope or by a step, a capsule stands higher than on level ground. The mover pushes it out.
static inline bool place_follower(follower *f, cubby_vec3 point)
{
    const solid_shape shape = {widened(f->setup.shape.half), f->setup.shape.radius};
    f->driven = (driven_mover){
        {narrowed(triple_add(widened(point), widened(f->setup.center))), .cell = CUBBY_NONE}, shape, f->setup.move};
    f->driven.mover.on_ground = true;
    return !world_move(f->w, &f->driven, (cubby_vec3){0, 0, 0}).stuck;
}

// Returns whether it got there, in no more than half as many strides again as the leg needs.
static inline bool walk_leg(follower *f, cubby_vec3 point, double stride)
{
    const bool walks = f->setup.move.walks;
    const triple up = walks ? widened(f->w->info.up) : (triple){0, 0, 0};
    const triple goal = triple_add(widened(point), widened(f->setup.center));
    const double reach = f->character.radius / 100 + world_tolerance(f->w);
    const double length = triple_length(triple_across(triple_subtract(goal, widened(f->driven.mover.position)), up));
    const double fall = fmax(triple_dot(triple_subtract(widened(f->driven.mover.position), goal), up), 0);
    f->walked += length;
    for (int strides = (int)((1.5 * length + 4 * fall) / stride) + 20; strides > 0; strides--) {
        const triple offset = triple_subtract(goal, widened(f->driven.mover.position));
        const triple level = triple_across(offset, up);

        const triple motion = triple_scale(level, fmin(1, stride / triple_length(level)));
        world_move(f->w, &f->driven, narrowed(triple_step(motion, up, -stride / 4)));
        const triple miss = triple_subtract(goal, widened(f->driven.mover.position));
        if (triple_length(level) <= stride && triple_length(triple_across(miss, up)) <= reach &&
            fabs(triple_dot(miss, up)) <= f->character.step_height + f->character.radius + reach) {
            return true;
        }
    }
    return false;
}

// Returns the number of the point that it could not reach, or 0 for none. A link carries it to its other end.
static inline uint32_t follow_path(follower *f, double stride)
{
    if (!place_follower(f, f->points[0].position)) {
        return 1;
    }
    for (uint32_t i = 1; i < f->point_count; i++) {
        const cubby_vec3 point = f->points[i].position;
        if (f->points[i - 1].link != CUBBY_NONE ? !place_follower(f, point) : !walk_leg(f, point, stride)) {
            return i;
        }
    }
    return 0;
}

static inline cubby_vec3 random_place(world *w)
{
    cubby_cell3 cell;
    if (!cubby_get_cell3(w->level, cook_random_below(&w->random, w->info.cell_count), NULL, &cell)) {
        return random_point(w, false);
    }
    return random_offset(w, cell.center, w->tile / 4, false);
}

// Plans between random places until `count` paths have been followed, or there seem to be no more. Returns how many.
static inline int follow_random_paths(follower *f, int count, const char *name)
{
    int followed = 0;
    for (int attempt = 0; followed < count && attempt < 100 * count; attempt++) {
        const cubby_vec3 from = random_place(f->w);
        if (!plan_trip(f, from, random_place(f->w))) {
            continue;
        }
        const double stride = fmax(f->character.radius, f->w->tile / 8) * cook_random_between(&f->w->random, 0.15, 1);
        const uint32_t stop = follow_path(f, stride);
        const cubby_vec3 at = f->driven.mover.position;
        const cubby_vec3 *leg[2] = {&f->points[stop > 0 ? stop - 1 : 0].position, &f->points[stop].position};
        require(stop == 0,
                "%s: radius %g stride %g stopped at %.9g %.9g %.9g, on the leg %u from %.9g %.9g %.9g to %.9g %.9g "
                "%.9g",
                name, f->character.radius, stride, at.x, at.y, at.z, stop, leg[0]->x, leg[0]->y, leg[0]->z, leg[1]->x,
                leg[1]->y, leg[1]->z);
        followed++;
    }
    return followed;
}

#endif
