// Movers that follow planned paths through real levels, and a walk through the first level of Quake.
#include "tests/move/follow.h"

static world open_level(const char *relative, double tile)
{
    world w = open_world(cook_and_open(corpus_path(relative)), tile, 1);
    const size_t size = cubby_gates_size(w.level);
    cubby_gates *gates = cubby_gates_init(w.level, test_allocate(size, 1), size);
    for (uint32_t gate = 0; gate < w.info.gate_count; gate++) {
        cubby_gates_set(w.level, gates, gate, true);
    }
    w.filter.gates = gates;
    return w;
}

static const cubby_character quake_player = {15.5F, 56, 18, 0, CUBBY_AGENT_GROUND};

static cubby_vec3 place_of_class(const world *w, const char *class_name)
{
    cubby_object object;
    for (uint32_t i = 0; cubby_get_object(w->level, i, &object); i++) {
        if (strcmp(object.class_name, class_name) == 0) {
            return object.center;
        }
    }
    ck_abort_msg("there is no %s", class_name);
    return (cubby_vec3){0};
}

START_TEST(a_capsule_walks_from_the_start_of_e1m1_to_its_exit)
{
    world w = open_level("brushes/fzwoch+quake_map_source/e1m1.map", 32);
    // This door is the bridge over the slime, which is drawn where it ends up.
    cubby_gates *gates = memcpy(test_allocate(cubby_gates_size(w.level), 1), w.filter.gates, cubby_gates_size(w.level));
    ck_assert(cubby_gates_set(w.level, gates, cubby_find_gate(w.level, "t2"), false));
    w.filter.gates = gates;
    follower *f = make_follower(&w);
    set_character(f, quake_player);
    // The first lift is a door in the floor, so with it open the way is down a shaft.
    f->setup.path.drop_height = 320;
    const cubby_vec3 way_out = place_of_class(&w, "trigger_changelevel");
    ck_assert(plan_trip(f, place_of_class(&w, "info_player_start"), way_out));
    const uint32_t stop = follow_path(f, _i == 0 ? 320.0 / 72 : 1);
    const cubby_vec3 end = f->driven.mover.position;
    ck_assert_msg(stop == 0, "it stopped before point %u of %u, at %g %g %g", stop, f->point_count, end.x, end.y,
                  end.z);
    ck_assert_double_lt(distance_between(end, way_out), 96);
    ck_assert_double_gt(f->walked, 2000);
}
END_TEST

START_TEST(a_capsule_follows_its_paths_through_brush_maps)
{
    static const char *const paths[] = {"fzwoch+quake_map_source/e1m1.map", "fzwoch+quake_map_source/e1m2.map",
                                        "fzwoch+quake_map_source/dm4.map",
                                        "pnahratow+LibreQuake/lq1/maps/src/e0/lq_e0m1.map",
                                        "NeonKnightOA+openarena-lostlevels-pack/sources/maps/oa_dm6.map"};
    const char *path = has_real_corpus() ? paths[_i] : "hall.map";
    world w = open_level(test_format("brushes/%s", path), 32);
    follower *f = make_follower(&w);
    set_character(f, quake_player);
    ck_assert_int_eq(follow_random_paths(f, 200, path), 200);
}
END_TEST

START_TEST(a_circle_follows_its_paths_through_tiled_maps)
{
    static const char *const paths[] = {"pythonarcade+community-rpg/resources/maps/main_map.json",
                                        "melonjs+examples/platformer/data/map/map1.json",
                                        "Quillraven+Quilly-s-Adventure/assets/map/map1.tmx"};
    const char *path = has_real_corpus() ? paths[_i] : "yard.tmj";
    world w = open_level(test_format("tiled/%s", path), 16);
    follower *f = make_follower(&w);
    for (int size = 1; size <= 4; size++) {
        set_character(f, (cubby_character){.radius = 3.5F * (float)size});
        ck_assert_int_eq(follow_random_paths(f, 90, path), 90);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_capsule_follows_its_paths_through_brush_maps, 0, has_real_corpus() ? 5 : 1);
    tcase_add_loop_test(tests, a_circle_follows_its_paths_through_tiled_maps, 0, has_real_corpus() ? 3 : 1);
    if (has_real_corpus()) {
        tcase_add_loop_test(tests, a_capsule_walks_from_the_start_of_e1m1_to_its_exit, 0, 2);
    }
}
