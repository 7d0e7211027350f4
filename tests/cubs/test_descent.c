// Descent levels of every version, written here: a row of three segments along z, with something between the first two.
#include "tests/cubs/levels.h"

typedef struct level_plan {
    int32_t version;
    int32_t game_version;
    uint8_t wall_type;
    uint8_t wall_flags;
    bool is_cut;       // the second and third segments touch, but are not linked
    bool is_one_sided; // only the second links to the third
} level_plan;

typedef struct level_bytes {
    uint8_t bytes[4096];
    size_t size;
} level_bytes;

static void put_at(level_bytes *file, size_t offset, int64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        file->bytes[offset + i] = (uint8_t)((uint64_t)value >> 8 * i);
    }
}

static void put(level_bytes *file, int64_t value, size_t size)
{
    put_at(file, file->size, value, size);
    file->size += size;
}

static void put_vector(level_bytes *file, int x, int y, int z)
{
    put(file, x * 65536LL, 4);
    put(file, y * 65536LL, 4);
    put(file, z * 65536LL, 4);
}

// Each segment has vertices of its own, so linked sides agree by position only.
static void put_segment(level_bytes *file, const level_plan *plan, int segment)
{
    const int back = segment == 2 ? -2 : segment == 1 && plan->is_cut ? -1 : segment + 1;
    const int front = segment == 2 && (plan->is_cut || plan->is_one_sided) ? -1 : segment - 1;
    const int walls[2] = {segment == 0 ? 0 : segment == 2 ? 2 : 255, segment == 1 ? 1 : 255};
    const bool is_special = segment == 1 && (plan->version == 1 || plan->version == 5);
    put(file, 16 | 32 | (is_special ? 64 : 0), 1);
    for (const char *part = plan->version == 5 ? "svl" : "lvs"; *part != '\0'; part++) {
        for (int slot = 0; *part == 'v' && slot < 8; slot++) {
            put(file, 8 * segment + slot, 2);
        }
        put(file, (back & 0xFFFF) | (int64_t)(front & 0xFFFF) << 16, *part == 'l' ? 4 : 0);
        put(file, 1, *part == 's' && is_special ? 4 : 0);
    }
    put(file, 0, plan->version <= 5 ? 2 : 0);
    put(file, 16 | 32 | walls[0] << 8 | walls[1] << 16, 3);
    for (int side = 0; side < 6; side++) {
        if (side < 4 || (side == 4 ? back : front) == -1 || walls[side - 4] != 255) {
            put(file, side == 1 ? 0x8001 : 1, side == 1 ? 4 : 2);
            file->size += 24;
        }
    }
}

static void put_object(level_bytes *file, const uint8_t kinds[5], int segment, int z, uint32_t drop, size_t optional)
{
    memcpy(&file->bytes[file->size], kinds, 5);
    file->size += 6;
    put(file, segment, 2);
    put_vector(file, 0, 0, z);
    file->size += 56;
    put(file, drop, 3);
    file->size += optional;
}

static void put_table(level_bytes *file, size_t entry, int count)
{
    put_at(file, entry, (int64_t)file->size, 4);
    put_at(file, entry + 4, count, 4);
}

static void put_game(level_bytes *file, const level_plan *plan)
{
    const size_t start = file->size;
    put_at(file, 12, (int64_t)start, 4);
    put(file, 0x6705 | plan->game_version << 16, 4);
    memcpy(&file->bytes[start + (plan->game_version < 29 ? 119 : 143)], "Shaft\n", 7);
    file->size = start + 180;
    put_table(file, start + 35, 4);
    put_object(file, (uint8_t[]){2, 7, 1, 1, 1}, 1, 25, 7 | 5 << 8 | 1 << 16,
               64 + (plan->game_version <= 25 ? 24 : 20) + 72);
    put_object(file, (uint8_t[]){4, 0, 0, 1, 1}, 0, 10, 0, 64 + 72);
    put_object(file, (uint8_t[]){7, 4, 13, 0, 5}, 2, 5, 0, (plan->game_version >= 25 ? 4 : 0) + 9);
    put_object(file, (uint8_t[]){9, 0, 0, 0, 1}, 1, 35, 0, 72);
    put_table(file, start + 47, 3);
    for (int wall = 0; wall < 3; wall++) {
        file->size += 16;
        put(file, wall < 2 ? plan->wall_type | plan->wall_flags << 8 : 4, 3);
        put(file, wall < 2 ? 255 | 2 << 16 : 1, 5);
    }
    put_table(file, start + 71, 2);
    file->size += plan->game_version < 30 ? 54 : 52;
    put_at(file, file->size + (plan->game_version < 30), plan->game_version > 30 ? 3 : 8, 1);
    file->size += plan->game_version < 30 ? 54 : 52;
}

static level_bytes *make_level(level_plan plan)
{
    static const int8_t slots[8][3] = {{1, 1, 0}, {1, -1, 0}, {-1, -1, 0}, {-1, 1, 0},
                                       {1, 1, 1}, {1, -1, 1}, {-1, -1, 1}, {-1, 1, 1}};
    level_bytes *file = test_allocate(1, sizeof *file);
    put(file, 0x504C564C, 4);
    put(file, plan.version, 4);
    put(file, 16, 8);
    put(file, 24 << 8 | 3 << 24, 5);
    for (int vertex = 0; vertex < 24; vertex++) {
        const int8_t *slot = slots[vertex % 8];
        put_vector(file, 10 * slot[0], 10 * slot[1], 20 * (vertex / 8 + slot[2]));
    }
    for (int segment = 0; segment < 3; segment++) {
        put_segment(file, &plan, segment);
    }
    for (int segment = 0; segment < 3 && plan.version >= 6; segment++) {
        put(file, segment == 1, 8);
    }
    put_game(file, &plan);
    return file;
}

static const char *write_level(level_plan plan)
{
    const level_bytes *file = make_level(plan);
    return write_bytes("level.rl2", file->bytes, file->size);
}

static cubby_hit3 look_along(const cubby_level *level)
{
    return cast(level, (cubby_vec3){1, 2, 10}, (cubby_vec3){1, 2, 110});
}

START_TEST(every_version_gives_the_same_level)
{
    static const int32_t versions[][2] = {{1, 22}, {1, 25}, {2, 28}, {4, 29}, {5, 30}, {6, 31}, {7, 31}, {8, 32}};
    const cubby_level *level =
        cook_cleanly(write_level((level_plan){versions[_i][0], versions[_i][1], .wall_type = 2}));
    ck_assert_uint_eq(cubby_get_space_info3(level).link_count, 2);
    ck_assert_double_eq_tol(cubby_get_space_info3(level).volume, 24000, 1e-3);
    ck_assert_str_eq(gate_named(level, "door_0_1").needs, "blue");
    ck_assert_uint_eq(object_named(level, "player_0").roles, CUBBY_ROLE_SPAWN);
    ck_assert_uint_eq(object_named(level, "player_0").cub, 0);
    ck_assert_str_eq(object_named(level, "robot_0").key, "red");
    ck_assert_str_eq(object_named(level, "blue_key").key, "blue");
    ck_assert_msg(object_named(level, "blue_key").cub != 2, "it lies outside the segment that it names");
    assert_near(object_named(level, "reactor").center, 0, 0, 35);
    ck_assert_uint_eq(object_named(level, "exit").roles, CUBBY_ROLE_GOAL);
    assert_near(object_named(level, "exit").center, 0, 0, 55);
    const bool has_functions = versions[_i][0] == 1 || versions[_i][0] >= 5;
    ck_assert_str_eq(cub_at(level, (cubby_vec3){0, 0, 30}).trigger, has_functions ? "energy" : "");
    ck_assert_str_eq(cubby_property_text(level, cubby_get_properties(level, CUBBY_OWNER_LEVEL, 0), "name", ""),
                     "Shaft");
}
END_TEST

static const struct {
    uint8_t type;
    uint8_t flags;
    const char *material; // NULL if a ray passes
    const char *gate;
} fittings[] = {
    {0, 0, "wall", ""},  {1, 0, "door", "breakable_0_1"},
    {1, 1, NULL, ""},    {2, 0, "door", "door_0_1"},
    {2, 2, NULL, ""},    {3, 0, NULL, ""},
    {4, 0, NULL, ""},    {5, 0, "grate", ""},
    {7, 0, "grate", ""},
};

START_TEST(walls_become_gates_grates_or_nothing)
{
    const cubby_level *level =
        cook_cleanly(write_level((level_plan){7, 31, fittings[_i].type, .wall_flags = fittings[_i].flags}));
    const cubby_hit3 hit = look_along(level);
    assert_near(hit.point, 1, 2, fittings[_i].material != NULL ? 20 : 60);
    ck_assert_str_eq(material_name(level, hit.material),
                     fittings[_i].material != NULL ? fittings[_i].material : "wall");
    ck_assert_str_eq(gate_name(level, hit.gate), fittings[_i].gate);
    ck_assert_uint_eq(cubby_get_space_info3(level).link_count, 2);
}
END_TEST

START_TEST(touching_sides_without_a_link_stay_walls)
{
    const char *path = write_level((level_plan){1, 25, 4, .is_cut = true});
    assert_near(look_along(cook_and_open(path)).point, 1, 2, 40);
    assert_near(look_along(assert_round_trip(path, _i, 300)).point, 1, 2, 40);
}
END_TEST

START_TEST(a_link_that_is_not_returned_is_a_wall)
{
    const cubby_cook_result *result =
        keep_result(cubby_cook_file(write_level((level_plan){1, 25, 4, .is_one_sided = true}), NULL));
    ck_assert_uint_eq(expect_diagnostic(result, "one-sided-link")->place.cub, 1);
    assert_near(look_along(open_result(result)).point, 1, 2, 40);
}
END_TEST

static const char *write_archive(const char *const *names, size_t count)
{
    uint8_t *bytes = test_allocate(count + 1, sizeof(level_bytes));
    memcpy(bytes, "DHF", 4);
    size_t size = 3;
    for (size_t i = 0; i < count; i++) {
        const level_bytes *file = make_level((level_plan){7, 31, .wall_type = i == 0 ? 2 : 4});
        memcpy(&bytes[size], names[i], strlen(names[i]));
        bytes[size + 13] = (uint8_t)file->size;
        bytes[size + 14] = (uint8_t)(file->size >> 8);
        memcpy(&bytes[size + 17], file->bytes, file->size);
        size += 17 + file->size;
    }
    return write_bytes("mission.hog", bytes, size);
}

START_TEST(an_archive_gives_the_level_that_is_named)
{
    static const char *const names[] = {"ONE.RL2", "notes.txt", "two.rl2"};
    assert_near(look_along(cook_cleanly(write_archive(names, 2))).point, 1, 2, 20);
    expect_error(write_archive(names + 1, 1), "archive-level", "no level");
    const char *path = write_archive(names, 3);
    assert_near(look_along(cook_cleanly(test_format("%s#one.rl2", path))).point, 1, 2, 20);
    assert_near(look_along(cook_cleanly(test_format("%s#two.rl2", path))).point, 1, 2, 60);
    expect_error(path, "archive-level", "ONE.RL2, two.rl2");
    expect_error(test_format("%s#three.rl2", path), "archive-level", "three.rl2");
}
END_TEST

START_TEST(d2x_xl_is_refused_by_name)
{
    expect_error(write_level((level_plan){.version = 27, .game_version = 40}), "d2x-xl-level", "D2X-XL");
}
END_TEST

static void import_bytes(cook_context *cook, void *argument)
{
    cook_import import = {.file = *(cook_file *)argument, .level = cook_new_source(cook, "level.rl2")};
    cook_import_descent(cook, &import);
}

START_TEST(every_prefix_is_refused)
{
    const level_bytes *file = make_level((level_plan){7, 31, .wall_type = 2});
    for (size_t size = 0; size <= file->size; size++) {
        cook_file prefix = {"level.rl2", memcpy(test_allocate(size + 1, 1), file->bytes, size), size};
        cubby_cook_result result = cook_run(NULL, import_bytes, &prefix);
        ck_assert_int_eq(result.status, size < file->size ? CUBBY_COOK_BAD_CONTENT : CUBBY_COOK_OK);
        cubby_cook_result_free(&result);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_version_gives_the_same_level, 0, 8);
    tcase_add_loop_test(tests, walls_become_gates_grates_or_nothing, 0, COOK_LENGTH(fittings));
    tcase_add_loop_test(tests, touching_sides_without_a_link_stay_walls, 0, EXPORT_ROUTES);
    tcase_add_test(tests, a_link_that_is_not_returned_is_a_wall);
    tcase_add_test(tests, an_archive_gives_the_level_that_is_named);
    tcase_add_test(tests, d2x_xl_is_refused_by_name);
    tcase_add_test(tests, every_prefix_is_refused);
}
