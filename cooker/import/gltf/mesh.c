// The triangles of a mesh: lists, strips and fans, with or without indices, in the shape that its weights give it.
#include "cooker/import/gltf/scene.h"

enum {
    MODE_TRIANGLES = 4, // those before it are points and lines
    MODE_STRIP = 5,
    MODE_FAN = 6,
};

typedef struct shape_key {
    gltf_numbers offsets;
    double weight;
} shape_key;

typedef struct primitive {
    cook_json json;
    gltf_numbers positions;
    gltf_numbers indices; // with no values, the positions come in order
    COOK_ARRAY(shape_key) keys;
} primitive;

static void spend(const gltf_file *file, cook_json at, int64_t *budget, uint64_t work)
{
    *budget -= (int64_t)work;
    if (*budget < 0) {
        const cubby_place place = cook_json_place(at);
        cook_fail(file->cook, CODE_LIMIT_EXCEEDED, &place,
                  "Cook a simpler model made for collision, or split the level.",
                  "the scene has too many triangles to cook");
    }
}

static triple element(gltf_numbers numbers, size_t index)
{
    return (triple){numbers.values[3 * index], numbers.values[3 * index + 1], numbers.values[3 * index + 2]};
}

static void read_shape_keys(gltf_file *file, primitive *part, cook_json weights, int64_t *budget)
{
    cook_json weight = cook_json_first_item(weights);
    COOK_JSON_ITEMS (target, cook_json_member(part->json, "targets")) {
        const cook_json offsets = cook_json_member(target, "POSITION");
        spend(file, target, budget, 1);
        if (cook_json_number_or(weight, 0) != 0 && cook_json_exists(offsets)) {
            const shape_key key = {cook_gltf_numbers(file, offsets, 3), cook_json_number(weight)};
            if (key.offsets.count != part->positions.count) {
                cook_json_fail(offsets, "Export the scene again.", "the morph target and its mesh differ in length");
            }
            COOK_PUSH(file->cook, part->keys, key);
        }
        weight = cook_json_next(weight);
    }
}

static triple read_corner(const primitive *part, size_t place)
{
    const double index = part->indices.values != NULL ? part->indices.values[place] : (double)place;
    if (index < 0 || index >= (double)part->positions.count || index != floor(index)) {
        cook_json_fail(cook_json_member(part->json, "indices"), "Export the scene again.",
                       "index %zu names vertex %.10g, but the mesh has %zu", place, index, part->positions.count);
    }
    triple point = element(part->positions, (size_t)index);
    for (size_t i = 0; i < part->keys.count; i++) {
        point = triple_step(point, element(part->keys.items[i].offsets, (size_t)index), part->keys.items[i].weight);
    }
    return point;
}

// The places of a triangle's corners among the indices.
static void find_corners(int64_t mode, size_t triangle, size_t places[3])
{
    const size_t first = mode == MODE_TRIANGLES ? 3 * triangle : triangle;
    const bool is_reversed = mode == MODE_STRIP && triangle % 2 == 1;
    places[0] = mode == MODE_FAN ? 0 : first;
    places[1] = first + (is_reversed ? 2 : 1);
    places[2] = first + (is_reversed ? 1 : 2);
}

static size_t count_triangles(const primitive *part, int64_t mode)
{
    const size_t count = part->indices.values != NULL ? part->indices.count : part->positions.count;
    if (mode == MODE_TRIANGLES && count % 3 != 0) {
        cook_json_fail(part->json, "Export the scene again.", "%zu corners do not make whole triangles", count);
    }
    return mode == MODE_TRIANGLES ? count / 3 : count > 2 ? count - 2 : 0;
}

static void add_triangles(gltf_file *file, const gltf_placed *placed, const primitive *part, size_t count,
                          gltf_triangles *triangles)
{
    const cook_json material = cook_json_member(part->json, "material");
    const int64_t mode = cook_json_integer_or(cook_json_member(part->json, "mode"), 0, MODE_FAN, MODE_TRIANGLES);
    const triple *axes = placed->transform.axes;
    // glTF says that a node's transform does not move a skinned mesh, which is read in its bind pose.
    const bool is_skinned = cook_json_exists(cook_json_member(placed->node, "skin"));
    const bool is_mirrored = !is_skinned && triple_dot(triple_cross(axes[0], axes[1]), axes[2]) < 0;
    gltf_triangle triangle = {.material = cook_json_exists(material) ? cook_gltf_index(&file->materials, material)
                                                                     : CUBBY_NONE};
    for (size_t index = 0; index < count; index++) {
        size_t places[3];
        find_corners(mode, index, places);
        for (size_t i = 0; i < 3; i++) {
            const triple corner = read_corner(part, places[is_mirrored ? 2 - i : i]);
            triangle.corners[i] = is_skinned ? corner : cook_gltf_apply(&placed->transform, corner);
        }
        COOK_PUSH(file->cook, *triangles, triangle);
    }
}

static void read_positions(gltf_file *file, primitive *part, cook_json reference)
{
    const cook_json accessor = file->accessors.items[cook_gltf_index(&file->accessors, reference)];
    if (!cook_json_exists(cook_json_member(accessor, "bufferView")) &&
        !cook_json_exists(cook_json_member(accessor, "sparse"))) {
        cook_json_fail(accessor, "Export the scene without compression.", "the positions are not in any buffer");
    }
    part->positions = cook_gltf_numbers(file, reference, 3);
    const cook_json indices = cook_json_member(part->json, "indices");
    if (cook_json_exists(indices)) {
        part->indices = cook_gltf_numbers(file, indices, 1);
    }
}

void cook_gltf_read_mesh(gltf_file *file, const gltf_placed *placed, gltf_triangles *triangles, int64_t *budget)
{
    const cook_json mesh = file->meshes.items[cook_gltf_index(&file->meshes, cook_json_member(placed->node, "mesh"))];
    const cook_json own_weights = cook_json_member(placed->node, "weights");
    triangles->count = 0;
    COOK_JSON_ITEMS (json, cook_json_member(mesh, "primitives")) {
        primitive part = {.json = json};
        const cook_json positions = cook_json_member(cook_json_member(json, "attributes"), "POSITION");
        const int64_t mode = cook_json_integer_or(cook_json_member(json, "mode"), 0, MODE_FAN, MODE_TRIANGLES);
        spend(file, json, budget, 1);
        if (mode < MODE_TRIANGLES || !cook_json_exists(positions)) {
            continue;
        }
        read_positions(file, &part, positions);
        read_shape_keys(file, &part, cook_json_exists(own_weights) ? own_weights : cook_json_member(mesh, "weights"),
                        budget);
        const size_t count = count_triangles(&part, mode);
        spend(file, json, budget, (uint64_t)count * (1 + part.keys.count));
        add_triangles(file, placed, &part, count, triangles);
        cook_free(file->cook, part.keys.items);
    }
}
