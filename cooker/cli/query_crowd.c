// The queries about what is around an agent: crowds, and the visibility polygon.
#include "cooker/cli/query.h"

#include <math.h>

enum {
    QUERY_MOST_AGENTS = 4096,
    QUERY_MOST_TICKS = 100000,
};

typedef struct crowd_state {
    cubby_scratch *scratch;
    cubby_bodies *bodies;
    cubby_crowd_agent2 agents2[QUERY_MOST_AGENTS];
    cubby_crowd_agent3 agents3[QUERY_MOST_AGENTS];
    uint32_t count;
    COOK_ARRAY(cubby_vec2) corners;
} crowd_state;

static crowd_state *state_of(query_line *query)
{
    if (*query->state == NULL) {
        const cubby_bodies_options options = {.places = 32 * QUERY_MOST_AGENTS};
        const size_t scratch_size = cubby_scratch_size(query->level);
        const size_t size = cubby_bodies_size(query->level, QUERY_MOST_AGENTS, &options);
        crowd_state *state = cook_allocate(query->cook, 1, sizeof(*state));
        state->scratch = cubby_scratch_init(query->level, cook_allocate(query->cook, scratch_size, 1), scratch_size);
        state->bodies =
            cubby_bodies_init(query->level, QUERY_MOST_AGENTS, &options, cook_allocate(query->cook, size, 1), size);
        *query->state = state;
    }
    return *query->state;
}

static void answer_member(query_line *query)
{
    crowd_state *state = state_of(query);
    const cubby_vec3 wish = query->points[1];
    const float radius = query_number(query, "radius", 0);
    const float height = query_number(query, "height", 0);
    const float speed = query_number(query, "speed", sqrtf(wish.x * wish.x + wish.y * wish.y + wish.z * wish.z));
    if (radius <= 0 || height < 0 || speed < 0) {
        query_refuse(query, "a member needs a radius= above 0, and height= and speed= cannot be negative.");
    } else if (state->count == QUERY_MOST_AGENTS) {
        query_refuse(query, "the crowd is full: it holds %d members.", QUERY_MOST_AGENTS);
    }
    if (query->error == NULL) {
        state->agents2[state->count] = (cubby_crowd_agent2){.position = query_point2(query, 0),
                                                            .wish = query_point2(query, 1),
                                                            .radius = radius,
                                                            .top_speed = speed,
                                                            .cell = query->cell};
        state->agents3[state->count] = (cubby_crowd_agent3){.position = query->points[0],
                                                            .wish = wish,
                                                            .radius = radius,
                                                            .height = height,
                                                            .top_speed = speed,
                                                            .cell = query->cell};
        cook_put_index(query->json, "member", state->count++);
    }
}

static void answer_crowd(query_line *query)
{
    crowd_state *state = state_of(query);
    const float seconds = query_number(query, "seconds", 1);
    const float ticks = ceilf(seconds * 60);
    cubby_crowd_options options = {.move = {.walks = query_flag(query, "walk"), .border = CUBBY_BORDER_ALL}};
    options.move.step_height = query_number(query, "step", 0);
    if (ticks < 0 || ticks > QUERY_MOST_TICKS) {
        query_refuse(query, "seconds= is from 0 to %d.", QUERY_MOST_TICKS / 60);
    }
    for (int tick = 0; query->error == NULL && tick < (int)ticks; tick++) {
        query_accept(query, query->dimensions == 2
                                ? cubby_advance_crowd2(query->level, state->bodies, state->agents2, state->count,
                                                       seconds / ticks, &options, &query->filter, state->scratch)
                                : cubby_advance_crowd3(query->level, state->bodies, state->agents3, state->count,
                                                       seconds / ticks, &options, &query->filter, state->scratch));
    }
    cook_begin_array(query->json, "points");
    for (uint32_t i = 0; i < state->count; i++) {
        const cubby_vec3 flat = {state->agents2[i].position.x, state->agents2[i].position.y, 0};
        cook_put_point(query->json, NULL, query->dimensions == 2 ? flat : state->agents3[i].position,
                       query->dimensions);
    }
    cook_end_array(query->json);
}

static void answer_visible(query_line *query)
{
    crowd_state *state = state_of(query);
    float direction[2] = {0, 0};
    query_numbers(query, "direction", direction, 2);
    cubby_sight_options options = {.range = query_number(query, "range", 0), .direction = {direction[0], direction[1]}};
    options.angle = query_number(query, "angle", 0) * (3.14159265F / 180);
    const cubby_vec2 eye = query_point2(query, 0);
    cubby_sight sight =
        cubby_find_sight2(query->level, eye, query->cell, &options, &query->filter, state->scratch, NULL, 0);
    COOK_RESERVE(query->cook, state->corners, sight.point_count + 1);
    sight = cubby_find_sight2(query->level, eye, query->cell, &options, &query->filter, state->scratch,
                              state->corners.items, sight.point_count);
    query_accept(query, (cubby_status)sight.status);
    cook_put_bool(query->json, "start_solid", sight.start_solid);
    cook_begin_array(query->json, "points");
    for (const cubby_vec2 *corner = state->corners.items; corner < state->corners.items + sight.point_count; corner++) {
        cook_put_point(query->json, NULL, (cubby_vec3){corner->x, corner->y, 0}, 2);
    }
    cook_end_array(query->json);
}

const query_verb query_crowd_verbs[] = {
    {.name = "member",
     .usage = "P WISH radius=R [height=H] [speed=S]",
     .summary = "member: its number; adds an agent with a wished velocity to the crowd",
     .point_count = 2,
     .keys = "radius height speed",
     .answer = answer_member},
    {.name = "crowd",
     .usage = "[seconds=T] [walk=1] [step=H]",
     .summary = "points: where each member is, after steps of a 60th of a second",
     .keys = "seconds walk step",
     .answer = answer_crowd},
    {.name = "visible",
     .usage = "P [range=D] [direction=X,Y] [angle=DEGREES]",
     .summary = "the visibility polygon: points, start_solid",
     .point_count = 1,
     .keys = "range direction angle",
     .dimensions = 2,
     .answer = answer_visible},
    {0},
};
