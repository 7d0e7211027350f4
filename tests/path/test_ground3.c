// Walkers on seeded terraces, against Dijkstra's algorithm on a dense lattice that knows only the height of each
// square. Steps, walls, low ceilings, water, drops and links come together.
#include "tests/path/blockout.h"

enum {
    WIDE = 8,
    DENSITY = 10, // lattice points to the unit
    ACROSS = WIDE * DENSITY,
    PLACES = ACROSS * ACROSS,
    STENCIL = 3,
    TRIPS = 24,
    SKY = 8,
};

#define STEP 0.25
#define HEIGHT 1.8

typedef struct terraces {
    traveller agent;
    cook_random random;
    double floors[WIDE][WIDE];
    double ceilings[WIDE][WIDE];
    double costs[WIDE][WIDE];
    uint32_t link_places[2][2];
    bool fits[PLACES];
    double radius; // of the reference's body, which is 5% larger
} terraces;

static cubby_vec3 place_point(const terraces *t, uint32_t place)
{
    const uint32_t row = place / ACROSS;
    return (cubby_vec3){(place % ACROSS + 0.5F) / DENSITY, (float)t->floors[place % ACROSS / DENSITY][row / DENSITY],
                        (row + 0.5F) / DENSITY};
}

// Whether a body with its feet at a height is clear of all that is more than `step` above them, and below its head. It
// rides up on lower steps as a capsule does. The reference's body has blunter ends, since the planner's leave a margin.
static bool body_fits(const terraces *t, double x, double z, double feet, double step, double radius)
{
    double highest = feet;
    double lowest = HUGE_VAL;
    for (int i = (int)floor(x - radius); i <= (int)floor(x + radius); i++) {
        for (int k = (int)floor(z - radius); k <= (int)floor(z + radius); k++) {
            const bool is_open = i >= 0 && k >= 0 && i < WIDE && k < WIDE && t->floors[i][k] <= feet + step + 1e-4 &&
                                 t->ceilings[i][k] >= feet + HEIGHT - 1e-4;
            const double away = hypot(fmax(fmax(i - x, x - i - 1), 0), fmax(fmax(k - z, z - k - 1), 0));
            if (away > radius) {
                continue;
            }
            if (!is_open) {
                return false;
            }
            const double curve = (radius - sqrt(radius * radius - away * away)) * (radius < t->radius ? 1 : 0.75);
            highest = fmax(highest, t->floors[i][k] - curve);
            lowest = fmin(lowest, t->ceilings[i][k] + curve);
        }
    }
    return lowest - highest >= HEIGHT - 1e-3;
}

static terraces *make_terraces(int seed)
{
    static const float radii[] = {0, 0.2F, 0.42F};
    static const cubby_cook_link links[] = {{0, 1, "teleport", false}, {2, 3, "ladder", true}};
    terraces *t = test_allocate(1, sizeof *t);
    blockout *world = test_allocate(1, sizeof *world);
    cubby_cook_object *objects = test_allocate(4, sizeof *objects);
    t->random = (cook_random){(uint64_t)seed};
    for (int square = 0; square < WIDE * WIDE; square++) {
        const int x = square % WIDE;
        const int z = square / WIDE;
        const uint32_t kind = cook_random_below(&t->random, 20);
        const uint32_t terrace = (uint32_t)z / 3;
        t->floors[x][z] = kind < 3 ? 2.5 : STEP * (terrace + (cook_random_below(&t->random, 3) == 0) + 3 * (kind == 3));
        t->ceilings[x][z] = kind == 4 || kind == 5 ? t->floors[x][z] + 1.2 + 0.7 * (kind - 4) : SKY;
        t->costs[x][z] = seed % 2 == 1 && cook_random_below(&t->random, 4) == 0 ? WATER_COST : 1;
        add_box(world, (cubby_vec3){x, t->floors[x][z], z}, (cubby_vec3){x + 1, t->ceilings[x][z], z + 1})->fill =
            t->costs[x][z] > 1 ? WATER_FILL : 0;
        for (int end = 0; end < 4; end++) {
            if (kind != 4 && cook_random_below(&t->random, world->count) == 0) {
                t->link_places[end / 2][end % 2] = (uint32_t)((z * ACROSS + x) * DENSITY + (ACROSS + 1) * DENSITY / 2);
                objects[end].position = place_point(t, t->link_places[end / 2][end % 2]);
                objects[end].position.y += 0.1F;
            }
        }
    }
    world->common =
        (cubby_cook_common){.objects = objects, .object_count = 4, .links = links, .link_count = seed % 5 < 2 ? 2 : 0};
    t->agent = cook_blockout(world);
    t->agent.options = (cubby_path_options){.radius = radii[seed % 3],
                                            .agent = CUBBY_AGENT_GROUND,
                                            .height = HEIGHT,
                                            .step_height = STEP,
                                            .drop_height = seed % 4 < 2 ? 0 : 2};
    t->radius = 1.05 * t->agent.options.radius;
    for (uint32_t place = 0; place < PLACES; place++) {
        const cubby_vec3 point = place_point(t, place);
        t->fits[place] = body_fits(t, point.x, point.z, point.y, STEP, t->radius);
    }
    return t;
}

// Walks from square to square. A leg through a corner takes the two edges one after the other.
static double price_leg(const terraces *t, cubby_vec3 from, cubby_vec3 to)
{
    const double way[2] = {to.x - from.x, to.z - from.z};
    const double start[2] = {from.x, from.z};
    int square[2] = {(int)from.x, (int)from.z};
    double cost = 0;
    for (double done = 0;;) {
        double limits[2];
        for (int axis = 0; axis < 2; axis++) {
            limits[axis] = way[axis] == 0 ? 2 : (square[axis] + (way[axis] > 0) - start[axis]) / way[axis];
        }
        const int axis = limits[1] < limits[0];
        const double next = fmin(limits[axis], 1);
        const double weight = t->costs[square[0]][square[1]];
        const double before = t->floors[square[0]][square[1]];
        cost += (next - done) * hypot(way[0], way[1]) * weight;
        if (next == 1) {
            return cost;
        }
        done = next;
        square[axis] += way[axis] > 0 ? 1 : -1;
        const double after = t->floors[square[0]][square[1]];
        const double x = start[0] + way[0] * done;
        const double z = start[1] + way[1] * done;
        if (fabs(after - before) > STEP + 1e-4 || !body_fits(t, x, z, before, STEP, t->radius + 1e-3) ||
            !body_fits(t, x, z, after, STEP, t->radius + 1e-3)) {
            return HUGE_VAL;
        }
        cost += fabs(after - before) * weight;
    }
}

// Straight out from the last lattice point before a ledge, until the body is clear of it.
static void offer_drop(const terraces *t, reference_search *search, uint32_t place, int way_x, int way_z)
{
    const int strides = 2 + (int)(1.05 * t->radius * DENSITY);
    const int x = (int)(place % ACROSS) + way_x * strides;
    const int z = (int)(place / ACROSS) + way_z * strides;
    const int within = way_x != 0 ? (int)(place % ACROSS) % DENSITY : (int)(place / ACROSS) % DENSITY;
    if (x < 0 || z < 0 || x >= ACROSS || z >= ACROSS || within != (way_x + way_z > 0 ? DENSITY - 1 : 0)) {
        return;
    }
    const uint32_t landing = (uint32_t)(z * ACROSS + x);
    const cubby_vec3 from = place_point(t, place);
    const cubby_vec3 to = place_point(t, landing);
    const double fall = from.y - to.y;
    bool holds = t->fits[landing] && fall > STEP + 1e-4 && fall <= t->agent.options.drop_height;
    for (int i = 0; holds && i <= 2 * strides; i++) {
        const cubby_vec3 point = mix3(from, to, i / (2.0 * strides));
        holds = body_fits(t, point.x, point.z, from.y, 0, t->radius) &&
                (i != 1 + (int)(2.1 * t->agent.options.radius * DENSITY) || i == 1 ||
                 body_fits(t, point.x + 0.05 * way_x, point.z + 0.05 * way_z, to.y, STEP, t->radius));
    }
    if (holds) {
        const double weight = fmax(t->costs[(int)from.x][(int)from.z], t->costs[(int)to.x][(int)to.z]);
        offer_place(search, landing, search->costs[place] + weight * (fall + (double)strides / DENSITY));
    }
}

static const double *search_lattice(const terraces *t, uint32_t start)
{
    reference_search search = new_reference(PLACES);
    offer_place(&search, start, 0);
    for (uint32_t place = take_place(&search); place != CUBBY_NONE; place = take_place(&search)) {
        for (int way = 0; way < (2 * STENCIL + 1) * (2 * STENCIL + 1); way++) {
            const int way_x = way % (2 * STENCIL + 1) - STENCIL;
            const int way_z = way / (2 * STENCIL + 1) - STENCIL;
            const int x = (int)(place % ACROSS) + way_x;
            const uint32_t next = place + (uint32_t)(way_z * ACROSS + way_x);
            if (x >= 0 && x < ACROSS && next < PLACES && t->fits[next] && search.costs[next] > search.costs[place]) {
                const cubby_vec3 middle = mix3(place_point(t, place), place_point(t, next), 0.5);
                const double cost = search.costs[place] + price_leg(t, place_point(t, place), place_point(t, next));
                if (cost < search.costs[next] - 1e-4 &&
                    body_fits(t, middle.x, middle.z, t->floors[(int)middle.x][(int)middle.z], STEP, t->radius)) {
                    offer_place(&search, next, cost);
                }
            }
            if (abs(way_x) + abs(way_z) == 1) {
                offer_drop(t, &search, place, way_x, way_z);
            }
        }
        cubby_link link;
        for (uint32_t end = 0; cubby_get_link(t->agent.level, end / 2, &link); end++) {
            const uint32_t other = t->link_places[end / 2][1 - end % 2];
            if (t->link_places[end / 2][end % 2] == place && t->fits[other] && (end % 2 == 0 || link.two_way)) {
                offer_place(&search, other, search.costs[place] + link.length);
            }
        }
    }
    return search.costs;
}

static uint32_t random_free_place(terraces *t)
{
    for (;;) {
        const uint32_t place = cook_random_below(&t->random, PLACES);
        if (t->fits[place] && place_point(t, place).y < 2) {
            return place;
        }
    }
}

// The body keeps its radius from walls and low ceilings. Beside it, stairs may rise by a second step.
static void assert_body_clear(const terraces *t, uint32_t count)
{
    const cubby_path_point3 *points = t->agent.points3;
    for (uint32_t i = 0; i + 1 < count; i++) {
        for (int sample = 0; sample <= 32 && points[i].link == CUBBY_NONE; sample++) {
            const cubby_vec3 point = mix3(points[i].position, points[i + 1].position, sample / 32.0);
            if (!body_fits(t, point.x, point.z, point.y, 3 * STEP, t->agent.options.radius - 1e-4)) {
                ck_abort_msg("leg %u is blocked at %g %g %g", i, point.x, point.y, point.z);
            }
        }
    }
}

START_TEST(every_path_is_walkable_and_near_the_shortest)
{
    terraces *t = make_terraces(_i);
    const uint32_t start = random_free_place(t);
    const double *costs = search_lattice(t, start);
    double sum = 0;
    int count = 0;
    for (int trip = 0; trip < TRIPS; trip++) {
        const uint32_t goal = random_free_place(t);
        const cubby_vec3 to = place_point(t, goal);
        const cubby_path path = travel3(&t->agent, place_point(t, start), to);
        assert_on_floors(&t->agent, CUBBY_NONE, path.point_count);
        assert_body_clear(t, path.point_count);
        if (costs[goal] < HUGE_VAL && goal != start) {
            const double ratio = path.cost / costs[goal];
            ck_assert_msg(path.found && ratio < 1.1, "to %g %g %g: found %d, ratio %g", to.x, to.y, to.z, path.found,
                          ratio);
            sum += ratio;
            count++;
        }
    }
    ck_assert_double_le(sum, 1.02 * count);
}
END_TEST

START_TEST(every_agent_that_has_a_path_arrives_by_the_field)
{
    terraces *t = make_terraces(_i);
    const cubby_vec3 goal = place_point(t, random_free_place(t));
    const cubby_field *field = build_field(&t->agent, goal);
    ck_assert_ptr_nonnull(field);
    for (int trip = 0; trip < TRIPS; trip++) {
        const cubby_vec3 start = place_point(t, random_free_place(t));
        const bool arrives = steer_to_goal(&t->agent, field, start, CUBBY_NONE, trip % 2 == 0 ? HUGE_VAL : 0.11);
        ck_assert(arrives == travel3(&t->agent, start, goal).found);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_path_is_walkable_and_near_the_shortest, 0, count_seeds(30));
    // Hairpins round a step, which a funnel of two turns once mispriced.
    tcase_add_loop_test(tests, every_path_is_walkable_and_near_the_shortest, 32, 33);
    tcase_add_loop_test(tests, every_path_is_walkable_and_near_the_shortest, 119, 120);
    // Steps and drops at the edge of water, which a search from the goal once mispriced.
    tcase_add_loop_test(tests, every_path_is_walkable_and_near_the_shortest, 127, 128);
    tcase_add_loop_test(tests, every_agent_that_has_a_path_arrives_by_the_field, 0, count_seeds(30));
    // Agents on either side of the very brink of a step, and one that climbs at a corner to drop from there.
    tcase_add_loop_test(tests, every_agent_that_has_a_path_arrives_by_the_field, 55, 56);
    tcase_add_loop_test(tests, every_agent_that_has_a_path_arrives_by_the_field, 101, 102);
    tcase_add_loop_test(tests, every_agent_that_has_a_path_arrives_by_the_field, 239, 240);
}
