// Seeded mines for tests and benchmarks: tunnels and small caves dug in a lattice of cubs 20 wide, with some of the
// lattice's points moved so that the sides about them warp.
#ifndef CUBBY_TESTS_SPACE3D_MINE_H
#define CUBBY_TESTS_SPACE3D_MINE_H

#include "cooker/base/array.h"
#include "cooker/base/numbers.h"

#include <stdlib.h>

// Moving this share of the points warps a fifth of the sides.
#define MINE_USUAL_MOVED 0.055

typedef struct mine_plan {
    uint64_t seed;
    uint32_t cub_count;
    double moved; // the share of the points
    double reach; // how far along each axis a point may move
    double turn;  // degrees about two axes, so that nothing is exact
} mine_plan;

typedef struct mine {
    cubby_geometry3 geometry;
    cubby_vec3 *vertices;
    cubby_cook_cub *cubs;
} mine;

typedef struct mine_spot {
    int32_t at[3];
} mine_spot;

typedef struct mine_digger {
    cook_context *cook;
    const mine_plan *plan;
    mine *result;
    cook_table dug;
    cook_table points;
} mine_digger;

static inline uint64_t mine_key(mine_spot spot)
{
    return (uint64_t)(spot.at[0] + 0x80000) << 40 | (uint64_t)(spot.at[1] + 0x80000) << 20 |
           (uint64_t)(spot.at[2] + 0x80000);
}

static inline triple mine_turn(triple point, double degrees)
{
    const cook_vec2 turn = cook_direction(degrees);
    for (int axis = 0; axis < 3 && degrees != 0; axis++) {
        point = axis == 2 ? (triple){point.z, point.x, point.y}
                          : (triple){point.z, point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x};
    }
    return point;
}

static inline uint32_t mine_vertex(mine_digger *digger, mine_spot spot)
{
    uint32_t vertex = cook_table_get(&digger->points, mine_key(spot));
    if (vertex != CUBBY_NONE) {
        return vertex;
    }
    cook_random random = {cook_hash(&spot, sizeof(spot), digger->plan->seed)};
    const double reach = cook_random_between(&random, 0, 1) < digger->plan->moved ? digger->plan->reach : 0;
    triple point;
    point.x = 20 * spot.at[0] + reach * cook_random_between(&random, -1, 1);
    point.y = 20 * spot.at[1] + reach * cook_random_between(&random, -1, 1);
    point.z = 20 * spot.at[2] + reach * cook_random_between(&random, -1, 1);
    point = mine_turn(point, digger->plan->turn);
    vertex = (uint32_t)digger->result->geometry.vertex_count++;
    digger->result->vertices[vertex] = (cubby_vec3){(float)point.x, (float)point.y, (float)point.z};
    cook_table_set(digger->cook, &digger->points, mine_key(spot), vertex);
    return vertex;
}

static inline void mine_dig_cub(mine_digger *digger, mine_spot spot)
{
    cubby_cook_cub *cub = &digger->result->cubs[digger->result->geometry.cub_count++];
    for (int corner = 0; corner < 8; corner++) {
        cub->corners[corner] = mine_vertex(
            digger,
            (mine_spot){{spot.at[0] + (corner & 1), spot.at[1] + (corner >> 1 & 1), spot.at[2] + (corner >> 2)}});
    }
    cook_table_set(digger->cook, &digger->dug, mine_key(spot), 0);
}

static inline void mine_dig(cook_context *cook, void *argument)
{
    mine_digger *digger = argument;
    digger->cook = cook;
    cook_random random = {digger->plan->seed};
    mine_spot spot = {{0, 0, 0}};
    uint32_t heading = 0;
    while (digger->result->geometry.cub_count < digger->plan->cub_count) {
        if (cook_table_get(&digger->dug, mine_key(spot)) == CUBBY_NONE) {
            mine_dig_cub(digger, spot);
        }
        // The digger turns back at a radius that grows with the mine, which keeps its density even.
        const int32_t radius = 1 + abs(spot.at[heading / 2]);
        const bool is_outward = (spot.at[heading / 2] < 0) == (heading % 2 == 0);
        if (is_outward && (size_t)radius * (size_t)radius * (size_t)radius > digger->result->geometry.cub_count + 64) {
            heading ^= 1;
        }
        spot.at[heading / 2] += heading % 2 == 0 ? -1 : 1;
        heading = cook_random_below(&random, 2) == 0 ? cook_random_below(&random, 6) : heading;
    }
}

// Release it with free_mine().
static inline mine dig_mine(mine_plan plan)
{
    mine result = {.vertices = calloc(8 * (size_t)plan.cub_count, sizeof(cubby_vec3)),
                   .cubs = calloc(plan.cub_count, sizeof(cubby_cook_cub))};
    if (result.vertices == NULL || result.cubs == NULL) {
        abort();
    }
    mine_digger digger = {.plan = &plan, .result = &result};
    cubby_cook_result job = cook_run(NULL, mine_dig, &digger);
    cubby_cook_result_free(&job);
    result.geometry.vertices = result.vertices;
    result.geometry.cubs = result.cubs;
    return result;
}

static inline void free_mine(mine *dug)
{
    free(dug->vertices);
    free(dug->cubs);
}

static inline triple random_heading(cook_random *random)
{
    for (;;) {
        triple heading;
        heading.x = cook_random_between(random, -1, 1);
        heading.y = cook_random_between(random, -1, 1);
        heading.z = cook_random_between(random, -1, 1);
        if (triple_length(heading) <= 1 && triple_length(heading) > 0.01) {
            return triple_unit_quick(heading);
        }
    }
}

#endif
