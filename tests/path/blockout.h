// Small 3D levels made of boxes, and the checks that every 3D path and field must pass.
#ifndef CUBBY_TESTS_PATH_BLOCKOUT_H
#define CUBBY_TESTS_PATH_BLOCKOUT_H

#include "tests/support/travel.h"

#include <stdlib.h>

enum {
    MOST_CUBS = 256,
    WATER_COST = 3,
    WATER_FILL = 2,
};

typedef struct blockout {
    cubby_vec3 vertices[8 * MOST_CUBS];
    cubby_cook_cub cubs[MOST_CUBS];
    uint32_t count;
    cubby_cook_common common;
} blockout;

static inline cubby_cook_cub *add_box(blockout *world, cubby_vec3 low, cubby_vec3 high)
{
    cubby_cook_cub *cub = &world->cubs[world->count];
    for (uint32_t i = 0; i < 8; i++) {
        cub->corners[i] = 8 * world->count + i;
        world->vertices[cub->corners[i]] =
            (cubby_vec3){(i & 1) != 0 ? high.x : low.x, (i & 2) != 0 ? high.y : low.y, (i & 4) != 0 ? high.z : low.z};
    }
    world->count++;
    return cub;
}

static inline traveller cook_blockout(blockout *world)
{
    static const cubby_cook_material materials[] = {{.name = "wall"},
                                                    {.name = "water", .passable = true, .cost = WATER_COST}};
    world->common.materials = materials;
    world->common.material_count = COOK_LENGTH(materials);
    const cubby_geometry3 geometry = {world->common, world->vertices, 8 * (size_t)world->count, world->cubs,
                                      world->count};
    return new_traveller(open_result(keep_result(cubby_cook_geometry3(&geometry, NULL))));
}

static inline const cubby_field *build_field(const traveller *agent, cubby_vec3 goal)
{
    const size_t size = cubby_field_size(agent->level);
    return cubby_build_field3(agent->level, agent->planner, goal, CUBBY_NONE, &agent->options, test_allocate(size, 1),
                              size);
}

static inline int count_seeds(int usual)
{
    const char *wanted = getenv("CUBBY_SEEDS");
    return wanted != NULL ? (int)strtol(wanted, NULL, 10) : usual;
}

static inline cubby_vec3 mix3(cubby_vec3 from, cubby_vec3 to, double fraction)
{
    return triple_to3(triple_between(triple_from3(from), triple_from3(to), fraction));
}

// Moves an agent by a field, `stride` at a time, and asks again after each move. Returns false if it has no way. It
// fails the test unless every leg is clear, the distance falls, and the agent arrives.
static inline bool steer_to_goal(const traveller *agent, const cubby_field *field, cubby_vec3 point, uint32_t cell,
                                 double stride)
{
    const cubby_filter *filter = &agent->options.filter;
    const float radius = agent->options.agent == CUBBY_AGENT_AIR ? agent->options.radius : 0;
    cubby_spot3 next = cubby_follow_field3(agent->level, agent->planner, field, point, cell);
    const double doubt = 1e-5 * (next.distance + triple_largest(triple_from3(point)));
    for (int step = 0; next.found && next.distance > 20 * doubt; step++) {
        const double length = distance3(point, next.point);
        const cubby_ray3 leg = {point, length > stride ? mix3(point, next.point, stride / length) : next.point, cell};
        const cubby_hit3 hit = cubby_sweep3(agent->level, &leg, radius, filter, agent->scratch);
        cubby_link link;
        point = leg.to;
        cell = length > stride ? hit.cell : next.cell;
        if (length <= stride && cubby_get_link(agent->level, next.link, &link)) {
            const int end = !link.two_way || distance3(point, link.ends[0]) < distance3(point, link.ends[1]);
            point = link.ends[end];
            cell = link.cells[end];
        }
        const cubby_spot3 after = cubby_follow_field3(agent->level, agent->planner, field, point, cell);
        if (step > 20000 || !after.found || after.distance > next.distance + doubt ||
            (hit.hit &&
             !(hit.start_solid && radius > 0 && !cubby_test_point3(agent->level, leg.from, leg.cell, filter).solid))) {
            ck_abort_msg("agent %u of radius %g, step %d from %.9g %.9g %.9g to %.9g %.9g %.9g: hit %d, found %d, "
                         "distance %.9g then %.9g",
                         agent->options.agent + (agent->options.drop_height > 0), agent->options.radius, step,
                         leg.from.x, leg.from.y, leg.from.z, leg.to.x, leg.to.y, leg.to.z, hit.hit, after.found,
                         next.distance, after.distance);
        }
        next = after;
    }
    return next.found;
}

// Every leg of a walker's path is clear to a ray, and lies on a floor unless it is a step, a drop or a link.
static inline void assert_on_floors(const traveller *agent, uint32_t cell, uint32_t point_count)
{
    const cubby_level_info info = cubby_get_level_info(agent->level);
    const cubby_path_options *options = &agent->options;
    const triple up = triple_from3(info.up);
    const double doubt =
        2e-5 * fmax(triple_largest(triple_from3(info.minimum)), triple_largest(triple_from3(info.maximum)));
    for (uint32_t i = 0; i + 1 < point_count; i++) {
        const cubby_vec3 a = agent->points3[i].position;
        const cubby_vec3 b = agent->points3[i + 1].position;
        const triple way = triple_subtract(triple_from3(b), triple_from3(a));
        const double rise = triple_dot(way, up);
        const double run = triple_length(triple_across(way, up));
        if (agent->points3[i].link != CUBBY_NONE) {
            cell = CUBBY_NONE;
            continue;
        }
        const cubby_hit3 hit = cubby_raycast3(agent->level, &(cubby_ray3){a, b, cell}, &options->filter);
        bool holds = !hit.hit;
        if (run <= doubt) {
            holds &= rise <= options->step_height + doubt &&
                     -rise <= fmaxf(options->step_height, options->drop_height) + doubt;
        } else if (options->drop_height == 0 || run > 1.05 * options->radius + doubt) {
            const cubby_vec3 middle = mix3(a, b, 0.37);
            const cubby_hit3 there = cubby_raycast3(agent->level, &(cubby_ray3){a, middle, cell}, &options->filter);
            holds &= cubby_find_nearest_wall3(agent->level, middle, there.cell, (float)doubt, &options->filter,
                                              agent->scratch)
                         .found;
        }
        if (!holds) {
            ck_abort_msg("leg %u of %u from %.9g %.9g %.9g to %.9g %.9g %.9g: hit %d", i, point_count - 1, a.x, a.y,
                         a.z, b.x, b.y, b.z, hit.hit);
        }
        cell = hit.cell;
    }
}

#endif
