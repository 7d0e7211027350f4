// Crowds: no overlap, no deadlock, and the choice of a velocity against brute force.
#include "runtime/shape/crowd/velocity.h"
#include "tests/move/lifts.h"

enum {
    AGENT_COUNT = 200
};

#define TICK (1.0F / 30)

typedef struct throng {
    world w;
    cubby_bodies *bodies;
    cubby_crowd_agent2 agents[AGENT_COUNT];
    cubby_vec2 goals[AGENT_COUNT];
    cubby_crowd_options options;
    int count;
} throng;

static throng *make_throng(world w, int count)
{
    throng *t = test_allocate(1, sizeof(throng));
    t->w = w;
    t->count = count;
    t->bodies = make_bodies(&w, (uint32_t)count + 4);
    t->options.move.border = CUBBY_BORDER_ALL;
    return t;
}

static cubby_vec2 heading_to(cubby_vec2 from, cubby_vec2 to, float speed)
{
    return flat_no_longer_than(flat_scale(flat_step(to, from, -1), 4), speed);
}

// Every pair is measured, after every step.
static void advance(throng *t)
{
    require(cubby_advance_crowd2(t->w.level, t->bodies, t->agents, (size_t)t->count, TICK, &t->options, &t->w.filter,
                                 t->w.scratch) == CUBBY_OK,
            "the step failed");
    for (int i = 0; i < t->count; i++) {
        const cubby_crowd_agent2 *agent = &t->agents[i];
        require(flat_dot(agent->velocity, agent->velocity) < powf(agent->top_speed + 0.3F, 2), "agent %d is too fast",
                i);
        for (int j = 0; j < i; j++) {
            const cubby_vec2 offset = flat_step(t->agents[j].position, agent->position, -1);
            const float least = agent->radius + t->agents[j].radius - 1e-5F;
            require(flat_dot(offset, offset) > least * least, "agents %d and %d overlap", i, j);
        }
    }
}

// Two halls, with a wall from x = -8 to 8 between them, and a doorway about y = 0.
static world world_of_doorway(float width)
{
    const cubby_cook_shape shapes[] = {box_shape(-8, -200, 8, -width / 2, 0), box_shape(-8, width / 2, 8, 200, 0),
                                       box_shape(-420, -200, -400, 200, 0), box_shape(400, -200, 420, 200, 0)};
    return world_of_shapes(shapes, 4);
}

// As a field would lead it.
static cubby_vec2 way_through_doorway(const cubby_crowd_agent2 *agent, cubby_vec2 goal, float width)
{
    const float way = goal.x > 0 ? 1 : -1;
    const float progress = agent->position.x * way;
    const float reach = width / 2 - agent->radius;
    const float lane = (float)clamped(agent->position.y, -reach, reach);
    if (progress > 12) {
        return heading_to(agent->position, goal, agent->top_speed);
    }
    const bool is_lined_up = fabsf(lane - agent->position.y) < 1 || progress > -9;
    const cubby_vec2 target = {way * (is_lined_up ? 40 : -9), lane};
    return flat_no_longer_than(flat_scale(flat_step(target, agent->position, -1), 1000), agent->top_speed);
}

START_TEST(two_hundred_agents_cross_a_doorway_both_ways)
{
    static const float widths[] = {48, 32, 16};
    const float width = widths[_i % 3];
    throng *t = make_throng(world_of_doorway(width), AGENT_COUNT);
    t->w.random.state = _i;
    for (int i = 0; i < t->count; i++) {
        const float side = i % 2 == 0 ? -1 : 1;
        const int rank = i / 20;
        const cubby_vec2 place = {side * (float)(150 + rank * 24), (float)(i / 2 % 10 * 30 - 135)};
        const bool is_mixed = _i >= 3;
        t->agents[i] = (cubby_crowd_agent2){place, .radius = is_mixed ? random_length(&t->w, 3.5, 6.5, false) : 5,
                                            .top_speed = is_mixed ? random_length(&t->w, 45, 75, false) : 60};
        t->goals[i] = (cubby_vec2){-side * (float)(366 - rank * 24), place.y};
    }
    int crossed = 0;
    int arrived = 0;
    int last_crossing = 0;
    int longest = 0;
    int tick = 0;
    for (; arrived < t->count && tick < 300 / TICK; tick++) {
        int across = 0;
        arrived = 0;
        for (int i = 0; i < t->count; i++) {
            cubby_crowd_agent2 *agent = &t->agents[i];
            agent->wish = way_through_doorway(agent, t->goals[i], width);
            across += agent->position.x * t->goals[i].x > 0 && fabsf(agent->position.x) > 30;
            arrived += distance_between(lifted(agent->position), lifted(t->goals[i])) < 5;
            require(fabsf(agent->position.x) > 8 || fabsf(agent->position.y) <= width / 2 - agent->radius + 1e-4F,
                    "agent %d is in the wall", i);
        }
        last_crossing = across > crossed || across == t->count ? tick : last_crossing;
        crossed = across > crossed ? across : crossed;
        longest = tick - last_crossing > longest ? tick - last_crossing : longest;
        advance(t);
        require(longest * TICK < 10, "nobody has crossed for ten seconds");
    }
    ck_assert_int_eq(arrived, t->count);
}
END_TEST

START_TEST(two_agents_pass_each_other_without_slowing)
{
    throng *t = make_throng(world_of_doorway(48), 2);
    t->agents[0] = (cubby_crowd_agent2){{50, 0}, {60, 0}, .radius = 5, .top_speed = 60};
    t->agents[1] = (cubby_crowd_agent2){{350, (float)_i}, {-60, 0}, .radius = 5, .top_speed = 60};
    for (int tick = 0; tick < 150; tick++) {
        advance(t);
        require(_i == 0 || t->agents[0].velocity.x > 45, "it braked");
    }
    ck_assert_float_gt(t->agents[0].position.x, _i == 0 ? 280 : 340);
    ck_assert_float_lt(fabsf(t->agents[0].position.y), 20);
}
END_TEST

START_TEST(a_crowd_keeps_clear_of_walls_and_bodies)
{
    throng *t = make_throng(numbered_world(_i), 100);
    world *w = &t->w;
    const obstacle_list walls = list_walls(w);
    const cubby_body3 crate = {{w->info.minimum.x + 160, w->info.minimum.y + 160, 0}, .half = {20, 9, 0}};
    set_lift(w, t->bodies, 100, crate);
    for (int i = 0; i < t->count;) {
        const cubby_vec2 place = flat(random_offset(w, crate.center, 150, false));
        const cubby_body2 body = {place, {random_length(w, 2, 7, false)}, CUBBY_NONE};
        if (!cubby_bodies_cast2(w->level, t->bodies, &(cubby_ray2){place, place}, body.shape, NULL, &w->filter,
                                w->scratch)
                 .hit) {
            cubby_bodies_set2(w->level, t->bodies, (uint32_t)i, &body, w->scratch);
            t->agents[i++] =
                (cubby_crowd_agent2){place, .radius = body.shape.radius, .top_speed = random_length(w, 0, 200, true)};
        }
    }
    for (int tick = 0; tick < 300; tick++) {
        for (int i = 0; i < t->count; i++) {
            cubby_crowd_agent2 *agent = &t->agents[i];
            agent->wish = tick % 60 != 0 ? agent->wish : heading_to(agent->position, flat(random_point(w, false)), 300);
            require(tick % 10 != 0 ||
                        !touches_any(walls, lifted(agent->position), (solid_shape){.radius = agent->radius - 1e-5}),
                    "agent %d is in a wall", i);
            require(point_to_box(widened(lifted(agent->position)), widened(crate.center), widened(crate.half)) >
                        agent->radius - world_tolerance(w),
                    "agent %d is in the crate", i);
        }
        advance(t);
    }
}
END_TEST

START_TEST(agents_that_start_in_a_heap_spread_out)
{
    throng *t = make_throng(world_of_doorway(48), 40);
    for (int i = 0; i < t->count; i++) {
        t->agents[i] = (cubby_crowd_agent2){{100, 0}, .radius = 5, .top_speed = 60};
    }
    for (int tick = 0; tick < 300; tick++) {
        cubby_advance_crowd2(t->w.level, t->bodies, t->agents, 40, TICK, NULL, NULL, t->w.scratch);
    }
    advance(t);
}
END_TEST

START_TEST(a_crowd_crosses_on_stairs_in_3d)
{
    const char *path = write_quoted(
        "stairs.cubs.json",
        "{'format':'cubs','version':1,'steps':[{'box':'a','from':[0,0,0],'to':[12,4,12]},"
        "{'box':'b','from':[12,0.2,4.5],'to':[12.4,4,7.5]},{'box':'c','from':[12.4,0.4,4.5],'to':[12.8,4,7.5]},"
        "{'box':'d','from':[12.8,0.6,0],'to':[25,4,12]}]}");
    const world w = open_world(cook_and_open(path), 1, 1);
    cubby_bodies *bodies = make_bodies(&w, 60);
    const cubby_crowd_options options = {.move = {.walks = true, .step_height = 0.3F}};
    cubby_crowd_agent3 agents[60];
    for (int i = 0; i < 60; i++) {
        const int rank = i / 20;
        const cubby_vec3 place = {(float)((i % 2 == 0 ? 5 : 17) + rank), 1.6F, (float)(1 + i / 2 % 10)};
        agents[i] = (cubby_crowd_agent3){place, .radius = 0.3F, .height = 1.8F, .top_speed = 3};
    }
    for (int tick = 0; tick < 900; tick++) {
        for (int i = 0; i < 60; i++) {
            const cubby_vec2 at = {agents[i].position.x, agents[i].position.z};
            const float way = i % 2 == 0 ? 1 : -1;
            const bool is_through = (at.x - 12.4F) * way > 0.7F;
            const cubby_vec2 door = {12.4F + (fabsf(at.y - 6) < 1.2F ? 2 * way : 0), 6};
            const cubby_vec2 wish = heading_to(at, is_through ? (cubby_vec2){12.4F + way * 9, at.y} : door, 3);
            agents[i].wish = (cubby_vec3){wish.x, -2, wish.y};
            for (int j = 0; j < i; j++) {
                require(hypotf(at.x - agents[j].position.x, at.y - agents[j].position.z) > 0.59999F,
                        "%d and %d overlap", i, j);
            }
        }
        require(cubby_advance_crowd3(w.level, bodies, agents, 60, TICK, &options, NULL, w.scratch) == CUBBY_OK,
                "the step failed");
    }
    for (int i = 0; i < 60; i++) {
        ck_assert(agents[i].on_ground);
        ck_assert_float_eq_tol(agents[i].position.y, i % 2 == 0 ? 1.5F : 0.9F, 1e-4F);
    }
}
END_TEST

static cubby_vec2 random_vector(cook_random *random, double reach)
{
    const float x = (float)cook_random_between(random, -reach, reach);
    return (cubby_vec2){x, (float)cook_random_between(random, -reach, reach)};
}

static float least_room(const velocity_limit *limits, uint32_t count, cubby_vec2 velocity)
{
    float room = 1 - sqrtf(flat_dot(velocity, velocity));
    for (uint32_t i = 0; i < count; i++) {
        room = fminf(room, flat_dot(limits[i].normal, velocity) - limits[i].least);
    }
    return room;
}

START_TEST(no_allowed_velocity_is_nearer_the_wish)
{
    cook_random random = {1};
    for (int i = 0; i < 500; i++) {
        const cubby_vec2 allowed = random_vector(&random, 0.7);
        const cubby_vec2 wish = random_vector(&random, 1.5);
        velocity_limit limits[8];
        for (int j = 0; j < 8; j++) {
            limits[j].normal = flat_no_longer_than(random_vector(&random, 1e4), 1);
            limits[j].least = flat_dot(limits[j].normal, allowed) - (float)cook_random_between(&random, 0.001, 1);
        }
        velocity_limit copy[8];
        const cubby_vec2 chosen = cubbyi_choose_velocity(memcpy(copy, limits, sizeof copy), 8, wish, 1);
        require(least_room(limits, 8, chosen) > -1e-5F, "choice %d is not allowed", i);
        for (int j = 0; j < 2000; j++) {
            const cubby_vec2 other = random_vector(&random, 1);
            require(least_room(limits, 8, other) < 0 || distance_between(lifted(other), lifted(wish)) >
                                                            distance_between(lifted(chosen), lifted(wish)) - 1e-5,
                    "choice %d is not the best", i);
        }
    }
}
END_TEST

START_TEST(two_that_keep_their_limits_do_not_meet_within_the_horizon)
{
    cook_random random = {2};
    int grazes = 0;
    for (int i = 0; i < 20000; i++) {
        crowd_encounter first = {.offset = random_vector(&random, 6), .radius = 1, .share = 0.5F};
        first.own_velocity = random_vector(&random, 3);
        first.other_velocity = random_vector(&random, 3);
        const crowd_encounter second = {flat_scale(first.offset, -1), first.other_velocity, first.own_velocity, 1,
                                        0.5F};
        velocity_limit limits[] = {cubbyi_limit_for_encounter(&first, 2, TICK),
                                   cubbyi_limit_for_encounter(&second, 2, TICK)};
        const cubby_vec2 own = cubbyi_choose_velocity(&limits[0], 1, first.own_velocity, 99);
        const cubby_vec2 closing = flat_step(own, cubbyi_choose_velocity(&limits[1], 1, first.other_velocity, 99), -1);
        const double nearest =
            point_to_segment(widened(lifted(first.offset)), (triple){0, 0, 0}, widened(lifted(flat_scale(closing, 2))));
        if (flat_dot(first.offset, first.offset) > 1) {
            const bool has_swerved = own.x != first.own_velocity.x;
            require(nearest > 0.999 && (!has_swerved || nearest < 1.001), "pair %d passes at %g", i, nearest);
            grazes += has_swerved;
        }
    }
    ck_assert_int_gt(grazes, 500);
}
END_TEST

START_TEST(a_bad_agent_is_reported_and_the_rest_go_on)
{
    throng *t = make_throng(world_of_doorway(48), 4);
    for (int i = 0; i < 4; i++) {
        t->agents[i] = (cubby_crowd_agent2){
            {100, 50 * (float)i}, {i == 0 ? NAN : 30, 0}, .radius = i == 1 ? 0 : 5, .top_speed = 60, .absent = i == 2};
    }
    const world *w = &t->w;
    ck_assert_int_eq(cubby_advance_crowd2(w->level, t->bodies, t->agents, 4, 1, NULL, NULL, w->scratch),
                     CUBBY_ERROR_ARGUMENT);
    for (int i = 0; i < 4; i++) {
        ck_assert(t->agents[i].position.x == (i == 3 ? 130 : 100) && (t->agents[i].status != CUBBY_OK) == (i < 2));
    }
    ck_assert_uint_eq(cubby_get_bodies_info(t->bodies).count, 1);
    ck_assert_int_eq(cubby_advance_crowd2(w->level, t->bodies, t->agents, 9, 1, NULL, NULL, w->scratch),
                     CUBBY_ERROR_ARGUMENT);
    ck_assert_int_eq(cubby_advance_crowd2(w->level, t->bodies, t->agents, 4, 1, NULL, NULL, NULL),
                     CUBBY_ERROR_BUFFER_FULL);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, two_hundred_agents_cross_a_doorway_both_ways, 1, 4);
    tcase_add_loop_test(tests, two_agents_pass_each_other_without_slowing, 0, 3);
    tcase_add_loop_test(tests, a_crowd_keeps_clear_of_walls_and_bodies, 0, 4);
    tcase_add_test(tests, agents_that_start_in_a_heap_spread_out);
    tcase_add_test(tests, a_crowd_crosses_on_stairs_in_3d);
    tcase_add_test(tests, no_allowed_velocity_is_nearer_the_wish);
    tcase_add_test(tests, two_that_keep_their_limits_do_not_meet_within_the_horizon);
    tcase_add_test(tests, a_bad_agent_is_reported_and_the_rest_go_on);
}
