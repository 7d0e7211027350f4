// Small glTF files of our own, written with ' for ". They share one buffer.
#include "tests/import/scene_support.h"

#include <stdio.h>

// A square at x = 1, from -1 to 1 in y and z, in several encodings; and a cube from -1 to 1.
static const struct {
    float spaced[4][4];   // at byte 0, with a stride
    int16_t packed[4][4]; // 64
    uint8_t small[8];     // 96
    uint16_t medium[6];   // 104
    uint32_t large[6];    // 116
    float cube[8][3];     // 140
    uint8_t strip[16];    // 236
    float moved[2][3];    // 252
} buffer = {
    {{1, -1, -1, NAN}, {1, 1, -1, NAN}, {1, 1, 1, NAN}, {1, -1, 1, NAN}},
    {{32767, -32767, -32767}, {32767, 32767, -32767}, {32767, 32767, 32767}, {32767, -32767, 32767}},
    {0, 1, 2, 0, 2, 3, 9, 9},
    {0, 1, 2, 0, 2, 3},
    {0, 1, 2, 0, 2, 3},
    {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1}, {-1, -1, 1}, {1, -1, 1}, {-1, 1, 1}, {1, 1, 1}},
    {6, 7, 4, 5, 1, 7, 3, 6, 2, 4, 0, 1, 2, 3},
    {{2, 0, 0}, {4, 0, 0}},
};

#define ACCESSOR(view, offset, component, count, type)                                                                 \
    "{'bufferView':" #view ",'byteOffset':" #offset ",'componentType':" #component ",'count':" #count ",'type':'" type \
    "'}"
#define SQUARE "{'attributes':{'POSITION':0},'indices':2}"

// Mesh 0 has `primitive`, and mesh 1 is the cube. `accessor` is number 8, and `more` are further members of the file.
static const char *scene(const char *nodes, const char *primitive, const char *accessor, const char *more)
{
    write_bytes("my data.bin", &buffer, sizeof buffer);
    return test_format(
        "{'asset':{'version':'2.0'},\n'nodes':[%s],\n'meshes':[{'primitives':[%s]},{'primitives':[{'attributes':{'"
        "POSITION':5},'indices':6,'mode':5}]}],\n"
        "'accessors':[" ACCESSOR(
            0, 0, 5126, 4,
            "VEC3") ",{'bufferView':1,'componentType':5122,'normalized':true,'"
                    "count':4,'type':'VEC3'}," ACCESSOR(2, 96, 5121, 6, "SCALAR") "," ACCESSOR(2, 104, 5123, 6, "SCALAR") "," ACCESSOR(
                        2, 116, 5125, 6,
                        "SCALAR") "," ACCESSOR(2, 140, 5126, 8,
                                               "VEC3") "," ACCESSOR(2, 236, 5121, 14,
                                                                    "SCALAR") "," ACCESSOR(2, 252, 5126, 2,
                                                                                           "VEC3") ",\n%s],\n"
                                                                                                   "'bufferViews':[{'"
                                                                                                   "buffer':0,'"
                                                                                                   "byteLength':64,'"
                                                                                                   "byteStride':16},{'"
                                                                                                   "buffer':0,'"
                                                                                                   "byteOffset':64,'"
                                                                                                   "byteLength':32,'"
                                                                                                   "byteStride':8},{'"
                                                                                                   "buffer':0,'"
                                                                                                   "byteLength':276},\n"
                                                                                                   "{'buffer':0,'"
                                                                                                   "byteOffset':270,'"
                                                                                                   "byteLength':12}],%"
                                                                                                   "s'buffers':[{'"
                                                                                                   "byteLength':276,'"
                                                                                                   "uri':'my%%20data."
                                                                                                   "bin'}]}",
        nodes, primitive, accessor[0] != 0 ? accessor : "{}", more);
}

static const cubby_level *open_nodes(const char *nodes, const char *more)
{
    return open_result(cook_quoted("scene.gltf", scene(nodes, SQUARE, "", more)));
}

// How far along x a ray gets, from and to places inside the box of two far markers.
static float reach(const cubby_level *level, float from, float to, float y)
{
    return cast(level, (cubby_vec3){from, y, 0.25F}, (cubby_vec3){to, y, 0.25F}, NULL).point.x;
}

#define MARKERS ",{'translation':[-20,-20,-20]},{'translation':[20,20,20]}"

static const char *const encodings[] = {
    SQUARE,
    "{'attributes':{'POSITION':0},'indices':3}",
    "{'attributes':{'POSITION':1},'indices':4}",
    "{'attributes':{'POSITION':0},'mode':6},{'attributes':{'POSITION':5},'mode':1}",
};

START_TEST(every_encoding_gives_a_wall_from_both_sides)
{
    const cubby_level *level = open_result(
        cook_quoted("scene.gltf", scene("{'mesh':0}" MARKERS, encodings[_i], "",
                                        "'extensionsRequired':['KHR_mesh_quantization','KHR_materials_unlit'],")));
    for (int y = -1; y <= 1; y += 2) {
        ck_assert_float_eq_tol(reach(level, -9, 9, 0.75F * y), 1, 1e-3);
        ck_assert_float_eq_tol(reach(level, 9, -9, 0.75F * y), 1, 1e-3);
    }
    ck_assert_float_eq(reach(level, -9, 9, 1.5F), 9);
}

static const struct {
    const char *nodes;
    float x;
} transforms[] = {
    {"{'mesh':0,'translation':[2,0,0],'scale':[3,1,1]}", 5},
    {"{'mesh':0,'scale':[-2,1,1]}", -2},
    {"{'mesh':0,'rotation':[0,1,0,0]}", -1},
    {"{'mesh':0,'matrix':[2,0,0,0,0,0,1,0,0,1,0,0,4,0,0,1]}", 6},
    {"{'children':[1],'rotation':[0,0.70710678,0,0.70710678],'translation':[1,0,0]},{'mesh':0,'rotation':[0,-0."
     "70710678,0,0.70710678],'translation':[0,0,3]}",
     5},
    {"{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':7}}}}", 3},
};

START_TEST(transforms_compose)
{
    const cubby_level *level = open_nodes(test_format("%s" MARKERS, transforms[_i].nodes), "");
    ck_assert_float_eq_tol(reach(level, -9, 9, 0.5F), transforms[_i].x, 1e-3);
}

START_TEST(sparse_morph_targets_move_vertices)
{
    const char *target = "{'componentType':5126,'count':4,'type':'VEC3','sparse':{'count':2,'indices':{'bufferView':2,'"
                         "byteOffset':97,'componentType':5121},'values':{'bufferView':2,'byteOffset':252}}}";
    const char *text = scene("{'mesh':0,'weights':[0.5]}" MARKERS,
                             "{'attributes':{'POSITION':0},'indices':2,'targets':[{'POSITION':8}]}", target, "");
    ck_assert_float_eq_tol(reach(open_result(cook_quoted("scene.gltf", text)), -9, 9, 0.5F), 2.375F, 1e-3);
}

START_TEST(only_the_chosen_scene_is_read)
{
    const cubby_level *level =
        open_nodes("{'mesh':0},{'mesh':0,'translation':[3,0,0]}" MARKERS,
                   "'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1,2,3],'extras':{'music':'cave','gone':null}}],");
    ck_assert_float_eq_tol(reach(level, -9, 9, 0), 4, 1e-3);
    ck_assert_str_eq(cubby_property_text(level, cubby_get_properties(level, CUBBY_OWNER_LEVEL, 0), "music", ""),
                     "cave");
}

static size_t write_glb(uint8_t *bytes)
{
    char *json = test_format("%s   ", scene("{'mesh':0}" MARKERS, SQUARE, "", ""));
    memset(strstr(json, ",'uri'"), ' ', strlen(",'uri':'my%20data.bin'"));
    for (char *quote = json; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    const uint32_t length = (uint32_t)strlen(json) / 4 * 4;
    const uint32_t head[5] = {0x46546C67, 2, 28 + length + sizeof buffer, length, 0x4E4F534A};
    const uint32_t chunk[2] = {sizeof buffer, 0x004E4942};
    memcpy(bytes, head, sizeof head);
    memcpy(bytes + 20, json, length + 1);
    memcpy(bytes + 20 + length, chunk, sizeof chunk);
    memcpy(bytes + 28 + length, &buffer, sizeof buffer);
    return head[2];
}

START_TEST(a_glb_is_read_and_no_prefix_of_it)
{
    uint8_t *bytes = test_allocate(4096, 1);
    const size_t size = write_glb(bytes);
    ck_assert_float_eq_tol(reach(open_result(cook_path(write_bytes("scene.glb", bytes, size))), -9, 9, 0), 1, 1e-3);
    for (size_t cut = 1; cut < size; cut += cut < 30 ? 1 : 37) {
        expect_refusal(cook_path(write_bytes("cut.glb", bytes, cut)), "syntax", "cut short");
    }
}

START_TEST(names_extras_and_materials_are_markings)
{
    write_quoted("cubby.json",
                 "{'materials':{'water':{'solid':false},'ice':{}},'rules':[{'layer':'Props','make':'empty'}]}");
    const char *nodes = "{'mesh':1,'name':'Spawn.001','translation':[-15,0,0]},{'mesh':1,'translation':[-11,0,0],'"
                        "scale':[1,-1,1],'extras':{'material':'water'}},"
                        "{'name':'Props','children':[3]},{'mesh':1,'translation':[-8,0,0]},{'mesh':1,'translation':[-5,"
                        "0,0],'extras':{'collides':false}},"
                        "{'mesh':1,'name':'trap','translation':[-2,0,0],'extras':{'sensor':true,'damage':3}},{'mesh':0,"
                        "'name':'door,gate=vault,needs=red'},"
                        "{'mesh':0,'translation':[5,0,0]},{'name':'card,key=red,link=trap','translation':[9,0,0]}";
    const char *text = scene(nodes, "{'attributes':{'POSITION':0},'indices':2,'material':0}", "",
                             "'materials':[{'name':'wall_ice.002'}],");
    const cubby_level *level = open_result(cook_quoted("scene.gltf", text));
    const cubby_hit3 hit = cast(level, (cubby_vec3){-15, 0.5F, 0}, (cubby_vec3){9, 0.5F, 0}, NULL);
    cubby_gate gate;
    ck_assert(cubby_get_gate(level, hit.gate, &gate) && fabsf(hit.point.x - 1) < 1e-3F);
    ck_assert_str_eq(gate.needs, "red");
    ck_assert_str_eq(
        material_name(level, cast(level, (cubby_vec3){9, 0.5F, 0}, (cubby_vec3){0, 0.5F, 0}, NULL).material), "ice");
    ck_assert(holds_material(level, (cubby_vec3){-11, 0, 0}, "water"));
    ck_assert_uint_eq(object_named(level, "Spawn.001").roles, CUBBY_ROLE_SPAWN);
    ck_assert_str_eq(object_named(level, "card").key, "red");
    ck_assert_double_eq(cubby_property_number(level, object_named(level, "trap").properties, "damage", 0), 3);
    cubby_sensor sensor;
    cubby_link link;
    ck_assert(cubby_get_sensor(level, 0, &sensor) && cubby_get_link(level, 0, &link) &&
              link.objects[1] == sensor.object);
}

// An empty keeps only the air that it is in, here that of the cube.
START_TEST(a_bone_inside_a_figure_does_not_fill_the_level)
{
    const char *text = scene("{'mesh':1},{'name':'Bone'}", SQUARE, "", _i == 0 ? "" : "'skins':[{'joints':[1]}],");
    const cubby_level *level = open_result(cook_quoted("scene.gltf", text));
    ck_assert_int_eq(cubby_test_point3(level, (cubby_vec3){1.1F, 0, 0}, CUBBY_NONE, NULL).solid, _i == 0);
}
END_TEST

START_TEST(meshes_may_be_air)
{
    write_quoted("cubby.json", "{'meshes':'air'}");
    const char *rooms = "{'mesh':1,'scale':[4,2,2]},{'mesh':1,'translation':[6,0,0],'scale':[-3,1,1]},{'mesh':1,'"
                        "translation':[-2,0,0],'scale':[0.5,0.5,0.5]}";
    const cubby_level *level = open_nodes(rooms, "");
    ck_assert_float_eq_tol(reach(level, 0, 20, 0), 9, 1e-3);
    ck_assert_float_eq_tol(reach(level, 0, 20, 1.5F), 4, 1e-3);
    ck_assert_float_eq_tol(reach(level, 0, -20, 0), -1.5F, 1e-3);
    expect_refusal(cook_quoted("open.gltf", scene("{'mesh':0}", SQUARE, "", "")), "open-volume", "is open");
}

#define USES_8 "{'attributes':{'POSITION':8},'indices':2}"

static const struct {
    const char *nodes;
    const char *primitive;
    const char *accessor;
    const char *more;
    const char *code;
    const char *words;
    uint32_t line;
} faults[] = {
    {"{'mesh':2}", SQUARE, "", "", "bad-value", "no mesh 2", 2},
    {"{'mesh':0,'children':[1]},{'children':[0]}", SQUARE, "", "'scenes':[{'nodes':[0]}],", "bad-value", "own ancestor",
     2},
    {"{'mesh':0}", "{'attributes':{'POSITION':0},'indices':8}", ACCESSOR(2, 101, 5121, 3, "SCALAR"), "", "bad-value",
     "names vertex 9", 3},
    {"{'mesh':0}", "{'attributes':{'POSITION':0}}", "", "", "bad-value", "whole triangles", 3},
    {"{'mesh':0}", USES_8, ACCESSOR(0, 0, 5126, 5, "VEC3"), "", "bad-value", "outside their view", 5},
    {"{'mesh':0}", USES_8, ACCESSOR(3, 0, 5126, 1, "VEC3"), "", "bad-value", "outside its buffer", 7},
    {"{'mesh':0}", USES_8, ACCESSOR(0, 4, 5126, 4, "VEC3"), "", "bad-value", "not a finite", 5},
    {"{'mesh':0}", USES_8, "{'componentType':5126,'count':4,'type':'VEC3'}", "", "bad-value", "not in any buffer", 5},
    {"{'mesh':0}", USES_8, ACCESSOR(0, 0, 5126, 4000000000, "VEC3"), "", "limit-exceeded", "numbers", 5},
    {"{'mesh':0,'scale':[1e300,1,1]}", SQUARE, "", "", "limit-exceeded", "of the origin", 2},
    {"{'mesh':0}", SQUARE, "", "'extensionsRequired':['KHR_draco_mesh_compression'],", "unknown-extension",
     "KHR_draco_mesh_compression", 7},
    {"{}", SQUARE, "", "", "bad-value", "no triangles", 1},
};

START_TEST(a_fault_is_refused_at_its_place)
{
    const char *text = scene(faults[_i].nodes, faults[_i].primitive, faults[_i].accessor, faults[_i].more);
    ck_assert_uint_eq(expect_refusal(cook_quoted("bad.gltf", text), faults[_i].code, faults[_i].words)->place.line,
                      faults[_i].line);
}

START_TEST(a_short_or_missing_buffer_is_refused)
{
    const char *path = write_quoted("scene.gltf", scene("{'mesh':0}", SQUARE, "", ""));
    write_bytes("my data.bin", &buffer, 100);
    expect_refusal(cook_path(path), "bad-value", "has only 100");
    ck_assert_int_eq(remove(scratch_path("my data.bin")), 0);
    expect_refusal(cook_path(path), "missing-reference", "my%20data.bin");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_encoding_gives_a_wall_from_both_sides, 0, COOK_LENGTH(encodings));
    tcase_add_loop_test(tests, transforms_compose, 0, COOK_LENGTH(transforms));
    tcase_add_test(tests, sparse_morph_targets_move_vertices);
    tcase_add_test(tests, only_the_chosen_scene_is_read);
    tcase_add_test(tests, a_glb_is_read_and_no_prefix_of_it);
    tcase_add_test(tests, names_extras_and_materials_are_markings);
    tcase_add_loop_test(tests, a_bone_inside_a_figure_does_not_fill_the_level, 0, 2);
    tcase_add_test(tests, meshes_may_be_air);
    tcase_add_loop_test(tests, a_fault_is_refused_at_its_place, 0, COOK_LENGTH(faults));
    tcase_add_test(tests, a_short_or_missing_buffer_is_refused);
}
