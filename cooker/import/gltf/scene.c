// Walks the tree of nodes, and composes their transforms.
#include "cooker/import/gltf/scene.h"

enum {
    MOST_DEPTH = 256,
    MOST_NODES = 1 << 20, // with their instances
};

static const gltf_transform identity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}};

typedef struct scene_walk {
    gltf_file *file;
    gltf_scene scene;
    bool *is_placed; // for each node
} scene_walk;

static triple turn(const gltf_transform *transform, triple vector)
{
    const triple *axes = transform->axes;
    return triple_step(triple_step(triple_scale(axes[0], vector.x), axes[1], vector.y), axes[2], vector.z);
}

triple cook_gltf_apply(const gltf_transform *transform, triple point)
{
    return triple_add(turn(transform, point), transform->origin);
}

static gltf_transform compose(const gltf_transform *outer, gltf_transform inner)
{
    return (gltf_transform){{turn(outer, inner.axes[0]), turn(outer, inner.axes[1]), turn(outer, inner.axes[2])},
                            cook_gltf_apply(outer, inner.origin)};
}

// Dividing by the quaternion's squared length makes up for its rounding, and keeps quarter turns exact.
static gltf_transform from_parts(const double translation[3], const double rotation[4], const double scale[3])
{
    const double x = rotation[0];
    const double y = rotation[1];
    const double z = rotation[2];
    const double w = rotation[3];
    const double norm = x * x + y * y + z * z + w * w;
    const triple columns[3] = {
        {(w * w - z * z) + (x * x - y * y), 2 * (x * y + w * z), 2 * (x * z - w * y)},
        {2 * (x * y - w * z), (w * w - z * z) - (x * x - y * y), 2 * (y * z + w * x)},
        {2 * (x * z + w * y), 2 * (y * z - w * x), (w * w + z * z) - (x * x + y * y)},
    };
    gltf_transform transform = {.origin = {translation[0], translation[1], translation[2]}};
    for (size_t axis = 0; axis < 3; axis++) {
        transform.axes[axis] =
            triple_scale(norm > 0 ? triple_divide(columns[axis], norm) : identity.axes[axis], scale[axis]);
    }
    return transform;
}

static void read_optional(cook_json node, const char *key, double *numbers, size_t count)
{
    if (cook_json_exists(cook_json_member(node, key))) {
        cook_json_numbers(cook_json_member(node, key), numbers, count);
    }
}

static gltf_transform read_transform(cook_json node)
{
    if (cook_json_exists(cook_json_member(node, "matrix"))) {
        double m[16];
        read_optional(node, "matrix", m, 16);
        return (gltf_transform){{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}, {m[12], m[13], m[14]}};
    }
    double translation[3] = {0, 0, 0};
    double rotation[4] = {0, 0, 0, 1};
    double scale[3] = {1, 1, 1};
    read_optional(node, "translation", translation, 3);
    read_optional(node, "rotation", rotation, 4);
    read_optional(node, "scale", scale, 3);
    return from_parts(translation, rotation, scale);
}

static void add_placed(scene_walk *walk, const gltf_placed *placed)
{
    if (walk->scene.placed.count == MOST_NODES) {
        const cubby_place place = cook_json_place(placed->node);
        cook_fail(walk->file->cook, CODE_LIMIT_EXCEEDED, &place, "Split the level.",
                  "the scene has more than %d nodes and instances", MOST_NODES);
    }
    COOK_PUSH(walk->file->cook, walk->scene.placed, *placed);
}

static void add_instances(scene_walk *walk, gltf_placed placed, cook_json attributes)
{
    static const char *const keys[3] = {"TRANSLATION", "ROTATION", "SCALE"};
    static const double defaults[3][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    static const size_t widths[3] = {3, 4, 3};
    gltf_numbers parts[3] = {{0}};
    size_t count = 0;
    for (size_t part = 0; part < 3; part++) {
        const cook_json reference = cook_json_member(attributes, keys[part]);
        if (cook_json_exists(reference)) {
            parts[part] = cook_gltf_numbers(walk->file, reference, widths[part]);
            if (count > 0 && parts[part].count != count) {
                cook_json_fail(reference, "Export the scene again.", "the lists of instances differ in length");
            }
            count = parts[part].count;
        }
    }
    const gltf_transform whole = placed.transform;
    for (size_t i = 0; i < count; i++) {
        const double *given[3];
        for (size_t part = 0; part < 3; part++) {
            given[part] = parts[part].count > 0 ? parts[part].values + i * widths[part] : defaults[part];
        }
        placed.transform = compose(&whole, from_parts(given[0], given[1], given[2]));
        add_placed(walk, &placed);
    }
}

static void place_node(scene_walk *walk, const gltf_placed *parent, uint32_t index, uint32_t depth)
{
    const cook_json node = walk->file->nodes.items[index];
    if (walk->is_placed[index]) {
        cook_json_fail(node, "Export the scene again.", "the node has two parents, or is its own ancestor");
    }
    if (depth > MOST_DEPTH) {
        const cubby_place place = cook_json_place(node);
        cook_fail(walk->file->cook, CODE_LIMIT_EXCEEDED, &place, "Flatten the scene.",
                  "nodes are nested more than %d deep", MOST_DEPTH);
    }
    walk->is_placed[index] = true;
    const gltf_placed placed = {node, index, parent->parent, compose(&parent->transform, read_transform(node))};
    const size_t first = walk->scene.placed.count;
    const cook_json instancing = cook_json_member(cook_json_member(node, "extensions"), "EXT_mesh_gpu_instancing");
    add_instances(walk, placed, cook_json_member(instancing, "attributes"));
    if (walk->scene.placed.count == first) {
        add_placed(walk, &placed);
    }
    const gltf_placed for_children = {.parent = (uint32_t)first, .transform = placed.transform};
    COOK_JSON_ITEMS (child, cook_json_member(node, "children")) {
        place_node(walk, &for_children, cook_gltf_index(&walk->file->nodes, child), depth + 1);
    }
}

static void place_parentless_nodes(scene_walk *walk, const gltf_placed *top)
{
    const gltf_list *nodes = &walk->file->nodes;
    bool *is_child = COOK_NEW(walk->file->cook, bool, nodes->count);
    for (size_t index = 0; index < nodes->count; index++) {
        COOK_JSON_ITEMS (child, cook_json_member(nodes->items[index], "children")) {
            is_child[cook_gltf_index(nodes, child)] = true;
        }
    }
    for (uint32_t index = 0; index < nodes->count; index++) {
        if (!is_child[index]) {
            place_node(walk, top, index, 0);
        }
    }
}

gltf_scene cook_gltf_read_scene(gltf_file *file)
{
    scene_walk walk = {.file = file, .is_placed = COOK_NEW(file->cook, bool, file->nodes.count)};
    const gltf_placed top = {.parent = CUBBY_NONE, .transform = identity};
    const gltf_list scenes = cook_gltf_list(file->cook, cook_json_member(file->root, "scenes"), "scene");
    const cook_json chosen = cook_json_member(file->root, "scene");
    if (scenes.count == 0) {
        walk.scene.json = cook_json_first_item(cook_json_member(file->root, "scenes"));
        place_parentless_nodes(&walk, &top);
        return walk.scene;
    }
    walk.scene.json = scenes.items[cook_json_exists(chosen) ? cook_gltf_index(&scenes, chosen) : 0];
    COOK_JSON_ITEMS (root, cook_json_member(walk.scene.json, "nodes")) {
        place_node(&walk, &top, cook_gltf_index(&file->nodes, root), 0);
    }
    return walk.scene;
}
