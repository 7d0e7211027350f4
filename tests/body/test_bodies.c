// Bodies, and the bullets that strike them.
#include "tests/sweep/reference.h"

typedef struct crowd {
    world w;
    cubby_bodies *bodies;
    uint32_t capacity;
} crowd;

static crowd make_crowd(world w, uint32_t capacity, uint32_t places)
{
    const cubby_bodies_options options = {places};
    const size_t size = cubby_bodies_size(w.level, capacity, &options);
    return (crowd){w, cubby_bodies_init(w.level, capacity, &options, test_allocate(size, 1), size), capacity};
}

static cubby_status set_body(crowd *c, uint32_t index, cubby_vec3 center, solid_shape shape)
{
    const uint32_t groups = 1U << (index % 3);
    const cubby_body2 body2 = {flat(center), flat_shape(shape), CUBBY_NONE, groups};
    const cubby_body3 body3 = {center, (float)shape.radius, narrowed(shape.half), CUBBY_NONE, groups};
    return c->w.info.dimensions == 2 ? cubby_bodies_set2(c->w.level, c->bodies, index, &body2, c->w.scratch)
                                     : cubby_bodies_set3(c->w.level, c->bodies, index, &body3, c->w.scratch);
}

static cubby_hit3 cast(const crowd *c, cubby_ray3 path, solid_shape shape, const cubby_body_filter *seen)
{
    const world *w = &c->w;
    if (w->info.dimensions == 3) {
        return cubby_bodies_cast_shape3(w->level, c->bodies, &path, deep_shape(shape), seen, &w->filter, w->scratch);
    }
    const cubby_ray2 flat_path = {flat(path.from), flat(path.to), path.cell};
    return lifted_hit(
        cubby_bodies_cast2(w->level, c->bodies, &flat_path, flat_shape(shape), seen, &w->filter, w->scratch));
}

static cubby_status find_near(const crowd *c, cubby_vec3 point, float distance, cubby_index_list *found)
{
    const world *w = &c->w;
    return w->info.dimensions == 2
               ? cubby_bodies_near2(w->level, c->bodies, flat(point), CUBBY_NONE, distance, NULL, w->scratch, found)
               : cubby_bodies_near3(w->level, c->bodies, point, CUBBY_NONE, distance, NULL, w->scratch, found);
}

// Whether a shape, grown by `margin`, touches a body by some fraction of a path.
static bool touches_body(const crowd *c, uint32_t index, const obstacle *path, solid_shape shape, double margin,
                         double last)
{
    cubby_body3 body;
    if (!cubby_bodies_get3(c->bodies, index, &body)) {
        return false;
    }
    const obstacle center = make_obstacle(body.center, body.center, body.center);
    const solid_shape sum = {triple_add(shape.half, widened(body.half)), shape.radius + body.radius};
    return touches_by(&center, path, grown_shape(sum, margin), last);
}

// Inserts, nudges, throws, reshapes and removes. Most of the bodies keep to one spot, so that its buckets divide.
static void stir(crowd *c, int changes)
{
    world *w = &c->w;
    const cubby_vec3 spot =
        narrowed(triple_scale(triple_add(widened(w->info.minimum), widened(w->info.maximum)), 0.45));
    for (int i = 0; i < changes; i++) {
        const uint32_t index = cook_random_below(&w->random, c->capacity);
        solid_shape shape = random_shape(w, i % 3 == 0, true);
        const double scale = index % 50 == 0 ? 2 : 0.25;
        shape = (solid_shape){triple_scale(shape.half, scale), shape.radius * scale};
        cubby_vec3 center = index % 4 == 0 ? random_point(w, i % 3 == 0) : random_offset(w, spot, w->tile / 2, false);
        cubby_body3 old;
        if (i % 2 == 0 && cubby_bodies_get3(c->bodies, index, &old)) {
            center = random_offset(w, old.center, w->tile / 8, false);
            shape = (solid_shape){widened(old.half), old.radius};
        }
        if (i % 7 == 0) {
            cubby_bodies_remove(c->bodies, index);
        } else {
            const bool is_in_level = world_point(w, center, CUBBY_NONE).cell != CUBBY_NONE;
            require(set_body(c, index, center, shape) == (is_in_level ? CUBBY_OK : CUBBY_ERROR_ARGUMENT),
                    "change %d failed", i);
        }
    }
}

static int check_cast(crowd *c, int number)
{
    world *w = &c->w;
    const bool is_round = number % 3 == 0;
    const solid_shape shape = number % 2 == 0 ? (solid_shape){0} : random_shape(w, is_round, true);
    cubby_ray3 ray = {.from = random_point(w, is_round), .cell = CUBBY_NONE};
    ray.to = random_offset(w, ray.from, w->tile * 6, is_round);
    const uint32_t shooter = cast(c, ray, shape, NULL).body;
    const cubby_body_filter seen = {&shooter, number % 5 == 0, number % 4 == 0 ? 5 : 0};
    const cubby_hit3 wall = world_sweep(w, ray, shape);
    const cubby_hit3 hit = cast(c, ray, shape, &seen);
    if (wall.start_solid) {
        require(hit.start_solid && hit.body == CUBBY_NONE, "cast %d left a solid", number);
        return 0;
    }
    const obstacle path = make_obstacle(ray.from, ray.to, ray.to);
    for (uint32_t body = 0; body < c->capacity; body++) {
        const bool is_seen = (seen.ignored_count == 0 || body != shooter) && (seen.groups == 0 || body % 3 != 1);
        require(is_seen || hit.body != body, "cast %d struck a body that it cannot see", number);
        require(!is_seen || hit.start_solid || !touches_body(c, body, &path, shape, -1e-4, hit.fraction),
                "cast %d passed through body %u", number, body);
    }
    if (hit.body == CUBBY_NONE) {
        require(hit.hit == wall.hit && hit.fraction == wall.fraction, "cast %d differs from a sweep", number);
        return 0;
    }
    const obstacle end = make_obstacle(hit.point, hit.point, hit.point);
    require(hit.fraction <= wall.fraction && touches_body(c, hit.body, &end, shape, world_tolerance(w), 0),
            "cast %d stopped short", number);
    require(hit.start_solid == touches_body(c, hit.body, &end, shape, -1e-7, 0), "cast %d ended in its body", number);
    require(!world_sweep(w, (cubby_ray3){hit.point, hit.point, hit.cell}, shape).hit, "cast %d ended in a wall",
            number);
    return 1;
}

// Walls would hide parts of bodies from the search in 3D, so its level has none inside.
static world world_for_bodies(int number)
{
    return number < 4 ? numbered_world(number) : lattice_world3(number, number - 3, 0, 0);
}

START_TEST(casts_agree_with_brute_force)
{
    crowd c = make_crowd(world_for_bodies(_i), 300, 8000);
    int strikes = 0;
    for (int round = 0; round < 10; round++) {
        stir(&c, 400);
        for (int i = 0; i < 60; i++) {
            strikes += check_cast(&c, i);
        }
    }
    ck_assert_int_gt(strikes, 30);
    ck_assert_uint_gt(cubby_get_bodies_info(c.bodies).divisions, 0);
    for (uint32_t i = 0; i < c.capacity; i++) {
        cubby_bodies_remove(c.bodies, i);
    }
    const cubby_bodies_info info = cubby_get_bodies_info(c.bodies);
    ck_assert(info.count == 0 && info.places_used == 0 && info.divisions == 0);
}
END_TEST

START_TEST(near_bodies_agree_with_brute_force)
{
    crowd c = make_crowd(world_for_bodies(_i), 300, 8000);
    for (int i = 0; i < 200; i++) {
        stir(&c, i == 0 ? 1000 : 20);
        const cubby_vec3 point = random_point(&c.w, false);
        const solid_shape ball = {.radius = random_length(&c.w, 0, c.w.tile * 2, false)};
        uint32_t items[300];
        int times_listed[300] = {0};
        cubby_index_list found = {items, 300};
        require(find_near(&c, point, (float)ball.radius, &found) == CUBBY_OK, "search %d failed", i);
        for (uint32_t j = 0; j < found.count; j++) {
            times_listed[items[j]]++;
        }
        const obstacle spot = make_obstacle(point, point, point);
        for (uint32_t body = 0; body < c.capacity; body++) {
            require(times_listed[body] == touches_body(&c, body, &spot, ball, 0, 0), "search %d, body %u", i, body);
        }
    }
}
END_TEST

START_TEST(nothing_is_dropped_from_a_heap_or_a_full_pool)
{
    crowd c = make_crowd(lattice_world3(1, 2, 0, 0), 2001, 2000);
    const cubby_vec3 spot = {1, 1, 1};
    for (uint32_t i = 0; i < 2000; i++) {
        require(set_body(&c, i, spot, (solid_shape){.radius = _i == 0 ? 0.5 : 0}) == CUBBY_OK, "body %u", i);
    }
    ck_assert_int_eq(set_body(&c, 2000, spot, (solid_shape){0}), CUBBY_ERROR_BUFFER_FULL);
    ck_assert_int_eq(set_body(&c, 7, (cubby_vec3){4, 4, 4}, (solid_shape){.radius = 1}), CUBBY_ERROR_BUFFER_FULL);
    ck_assert_int_eq(set_body(&c, 2001, spot, (solid_shape){0}), CUBBY_ERROR_ARGUMENT);
    ck_assert_int_eq(set_body(&c, 7, (cubby_vec3){NAN, 1, 1}, (solid_shape){0}), CUBBY_ERROR_ARGUMENT);
    uint32_t items[5];
    cubby_index_list found = {items, 5};
    ck_assert_int_eq(find_near(&c, spot, 0, &found), CUBBY_ERROR_BUFFER_FULL);
    ck_assert_uint_eq(found.count, 2000);
    c.w = lattice_world3(1, 3, 0, 0);
    ck_assert_int_eq(find_near(&c, spot, 0, &found), CUBBY_ERROR_ARGUMENT);
}
END_TEST

START_TEST(a_copy_of_a_set_is_a_set)
{
    crowd c = make_crowd(lattice_world3(1, 2, 0, 0), 4, 0);
    set_body(&c, 3, (cubby_vec3){6, 1, 1}, (solid_shape){.half = {1, 1, 1}});
    const size_t size = cubby_bodies_size(c.w.level, 4, NULL);
    crowd saved = {c.w, memcpy(test_allocate(size, 1), c.bodies, size), 4};
    ck_assert(cubby_bodies_remove(c.bodies, 3) && !cubby_bodies_remove(c.bodies, 3));
    const cubby_ray3 ray = {{1, 1, 1}, {7.5F, 1, 1}, CUBBY_NONE};
    ck_assert(!cast(&c, ray, (solid_shape){0}, NULL).hit);
    const cubby_hit3 hit = cast(&saved, ray, (solid_shape){0}, NULL);
    ck_assert(hit.body == 3 && hit.point.x == 5 && hit.normal.x == -1);
}
END_TEST

static size_t advance(const crowd *c, cubby_bullet3 *bullets, size_t count, float seconds, cubby_bullet_hit3 *hits,
                      size_t capacity)
{
    const world *w = &c->w;
    const cubby_bullet_options options = {c->bodies, w->scratch};
    if (w->info.dimensions == 3) {
        return cubby_advance_bullets3(w->level, bullets, count, seconds, &options, &w->filter, hits, capacity);
    }
    cubby_bullet2 *flat_bullets = test_allocate(count, sizeof(*flat_bullets));
    cubby_bullet_hit2 *flat_hits = test_allocate(capacity, sizeof(*flat_hits));
    for (size_t i = 0; i < count; i++) {
        const cubby_bullet3 *b = &bullets[i];
        flat_bullets[i] = (cubby_bullet2){flat(b->position), flat(b->velocity), b->delay,          b->cell,
                                          b->shooter,        b->bounces,        b->spares_shooter, b->stopped};
    }
    const size_t hit_count =
        cubby_advance_bullets2(w->level, flat_bullets, count, seconds, &options, &w->filter, flat_hits, capacity);
    for (size_t i = 0; i < count; i++) {
        const cubby_bullet2 *b = &flat_bullets[i];
        bullets[i] = (cubby_bullet3){lifted(b->position), lifted(b->velocity), b->delay,          b->cell,
                                     b->shooter,          b->bounces,          b->spares_shooter, b->stopped};
    }
    for (size_t i = 0; i < hit_count && i < capacity; i++) {
        hits[i] = (cubby_bullet_hit3){lifted_hit(flat_hits[i].hit), flat_hits[i].bullet, flat_hits[i].time,
                                      flat_hits[i].bounced};
    }
    return hit_count;
}

START_TEST(bullets_agree_with_single_casts)
{
    enum {
        COUNT = 500
    };
    crowd c = make_crowd(numbered_world(_i), 100, 4000);
    stir(&c, 300);
    cubby_bullet3 before[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        before[i] = (cubby_bullet3){.position = random_point(&c.w, false),
                                    .delay = i % 4 * 0.5F,
                                    .cell = CUBBY_NONE,
                                    .shooter = i % 100,
                                    .spares_shooter = i % 2 == 0,
                                    .stopped = i % 11 == 0};
        before[i].velocity = random_offset(&c.w, (cubby_vec3){0}, c.w.tile * 3, false);
    }
    cubby_bullet3 after[COUNT];
    cubby_bullet_hit3 hits[COUNT];
    const size_t hit_count = advance(&c, memcpy(after, before, sizeof(after)), COUNT, 1, hits, COUNT);
    size_t expected_count = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        const cubby_bullet3 *bullet = &before[i];
        if (bullet->stopped || bullet->delay > 1) {
            require(distance_between(after[i].position, bullet->position) == 0, "bullet %u flew", i);
            require(after[i].delay == bullet->delay - !bullet->stopped, "bullet %u lost count", i);
            continue;
        }
        const triple to =
            triple_add(widened(bullet->position), triple_scale(widened(bullet->velocity), 1 - bullet->delay));
        const cubby_hit3 hit = cast(&c, (cubby_ray3){bullet->position, narrowed(to), CUBBY_NONE}, (solid_shape){0},
                                    &(cubby_body_filter){&bullet->shooter, bullet->spares_shooter});
        require(distance_between(after[i].position, hit.point) == 0 && after[i].cell == hit.cell, "bullet %u is astray",
                i);
        require(after[i].stopped == hit.hit && after[i].delay == 0, "bullet %u", i);
        if (hit.hit) {
            const cubby_bullet_hit3 *listed = &hits[expected_count++];
            require(listed->bullet == i && listed->hit.body == hit.body && !listed->bounced, "hit of bullet %u", i);
            require(fabs(listed->time - (bullet->delay + (1.0 - bullet->delay) * hit.fraction)) < 1e-6,
                    "time of bullet %u", i);
        }
    }
    ck_assert_uint_eq(hit_count, expected_count);
}
END_TEST

// Where a point ends that bounces between 0 and `width`.
static float folded(double x, double width)
{
    return (float)fabs(remainder(x, 2 * width));
}

START_TEST(a_bouncing_pattern_is_the_same_at_any_frame_rate)
{
    enum {
        COUNT = 100
    };
    const cubby_vec2 ring[] = {{0, 0}, {8, 0}, {8, 8}, {0, 8}, {0, 0}};
    crowd c = {_i % 2 == 0 ? world_of_shapes(&(cubby_cook_shape){CUBBY_SHAPE_POLYLINE, 0, ring, 5}, 1)
                           : lattice_world3(1, 2, 0, 0)};
    const int frames = _i < 2 ? 3 : 144;
    cubby_bullet3 fired[COUNT];
    for (int i = 0; i < COUNT; i++) {
        fired[i] = (cubby_bullet3){
            .position = {3, 3, _i % 2 * 3.0F}, .delay = i * 0.009F, .cell = CUBBY_NONE, .bounces = 1000};
        fired[i].velocity = random_offset(&c.w, (cubby_vec3){0}, 40, i % 2 == 0);
    }
    cubby_bullet3 bullets[COUNT];
    memcpy(bullets, fired, sizeof(bullets));
    size_t hit_count = 0;
    for (int frame = 0; frame < frames; frame++) {
        cubby_bullet_hit3 hits[2];
        hit_count += advance(&c, bullets, COUNT, 1.0F / frames, hits, 2);
    }
    for (int i = 0; i < COUNT; i++) {
        const triple end =
            triple_add(widened(fired[i].position), triple_scale(widened(fired[i].velocity), 1 - fired[i].delay));
        const cubby_vec3 expected = {folded(end.x, 8), folded(end.y, 8), folded(end.z, 8)};
        require(distance_between(bullets[i].position, expected) < 1e-3, "bullet %d is %g astray", i,
                distance_between(bullets[i].position, expected));
        hit_count -= 1000 - bullets[i].bounces;
    }
    ck_assert_uint_eq(hit_count, 0);
}
END_TEST

START_TEST(bouncing_bullets_never_enter_a_solid)
{
    enum {
        COUNT = 200
    };
    crowd c = {numbered_world(_i)};
    cubby_bullet3 bullets[COUNT];
    for (int i = 0; i < COUNT; i++) {
        bullets[i] = (cubby_bullet3){.position = random_point(&c.w, i % 2 == 0), .cell = CUBBY_NONE, .bounces = 60000};
        bullets[i].velocity = random_offset(&c.w, (cubby_vec3){0}, c.w.tile * 3, i % 2 == 0);
        bullets[i].stopped = world_point(&c.w, bullets[i].position, CUBBY_NONE).solid;
        bullets[i].shooter = bullets[i].stopped;
    }
    for (int frame = 0; frame < 50; frame++) {
        cubby_bullet_hit3 hits[1];
        advance(&c, bullets, COUNT, 0.5F, hits, 1);
    }
    for (int i = 0; i < COUNT; i++) {
        require(bullets[i].stopped == bullets[i].shooter, "bullet %d stopped with %d bounces left", i,
                bullets[i].bounces);
    }
}
END_TEST

START_TEST(a_bullet_that_cannot_fly_is_reported)
{
    const crowd c = {lattice_world3(1, 1, 0, 0)};
    cubby_bullet3 bullets[] = {{{1, 1, 1}, {NAN, 0, 0}, .bounces = 9}, {{1, 1, 1}, {4, 0, 0}, .bounces = 1}};
    cubby_bullet_hit3 hits[3];
    const cubby_bullet_options options = {.restitution = 0.5F};
    ck_assert_uint_eq(cubby_advance_bullets3(c.w.level, bullets, 2, 10, &options, NULL, hits, 3), 3);
    ck_assert(bullets[0].stopped && hits[0].hit.status == CUBBY_ERROR_ARGUMENT);
    ck_assert(hits[1].bounced && !hits[2].bounced && bullets[1].stopped && bullets[1].velocity.x == -2);
    ck_assert_float_eq_tol(hits[2].time, 2.75F, 1e-4F);
}
END_TEST

START_TEST(a_bullet_that_leaves_by_the_sky_has_escaped)
{
    const cubby_level *level =
        cook_and_open(write_quoted("sky.cubs.json", "{'format':'cubs','version':1,'steps':[{'box':'a',"
                                                    "'from':[0,0,0],'to':[10,10,10]},{'mark':'a:+y','sky':true}]}"));
    // The second bounces off the floor on its way out, and the third stays in the level.
    cubby_bullet3 bullets[] = {{{5, 5, 5}, {0, 10, 0}}, {{5, 5, 5}, {0, -20, 0}, .bounces = 1}, {{5, 5, 5}, {0, 1, 0}}};
    cubby_bullet_hit3 hits[4];
    ck_assert_uint_eq(cubby_advance_bullets3(level, bullets, 3, 1, NULL, NULL, hits, 4), 1);
    ck_assert_uint_eq(cubby_advance_bullets3(level, bullets, 3, 1, NULL, NULL, hits, 4), 0);
    for (int i = 0; i < 3; i++) {
        ck_assert(bullets[i].escaped == (i < 2) && bullets[i].stopped == (i < 2));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_bullet_that_leaves_by_the_sky_has_escaped);
    tcase_add_loop_test(tests, casts_agree_with_brute_force, 0, WORLD_KINDS);
    tcase_add_loop_test(tests, near_bodies_agree_with_brute_force, 0, WORLD_KINDS);
    tcase_add_loop_test(tests, nothing_is_dropped_from_a_heap_or_a_full_pool, 0, 2);
    tcase_add_test(tests, a_copy_of_a_set_is_a_set);
    tcase_add_loop_test(tests, bullets_agree_with_single_casts, 0, WORLD_KINDS);
    tcase_add_loop_test(tests, a_bouncing_pattern_is_the_same_at_any_frame_rate, 0, 4);
    tcase_add_loop_test(tests, bouncing_bullets_never_enter_a_solid, 0, WORLD_KINDS);
    tcase_add_test(tests, a_bullet_that_cannot_fly_is_reported);
}
