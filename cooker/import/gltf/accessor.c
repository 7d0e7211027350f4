// Accessors: the typed, strided and sparse arrays in a glTF file's buffers.
#include "cooker/import/gltf/file.h"

#include <math.h>
#include <string.h>

enum {
    TYPE_BYTE = 5120,
    TYPE_UNSIGNED_BYTE = 5121,
    TYPE_SHORT = 5122,
    TYPE_UNSIGNED_SHORT = 5123,
    TYPE_UNSIGNED_INT = 5125,
    TYPE_FLOAT = 5126,
    MOST_NUMBERS = 1 << 25, // in all the accessors that are read
};

typedef struct element_type {
    int64_t component;
    size_t size; // of a component
    size_t width;
    bool is_normalized;
} element_type;

static element_type read_type(cook_json owner, size_t width)
{
    const cook_json code = cook_json_member(owner, "componentType");
    element_type type = {.component = cook_json_integer(code, TYPE_BYTE, TYPE_FLOAT), .width = width};
    if (type.component == TYPE_UNSIGNED_INT - 1) {
        cook_json_fail(code, "Export the scene again.", "glTF has no signed 32-bit numbers");
    }
    type.size = type.component <= TYPE_UNSIGNED_BYTE ? 1 : type.component <= TYPE_UNSIGNED_SHORT ? 2 : 4;
    type.is_normalized = cook_json_bool_or(cook_json_member(owner, "normalized"), false);
    return type;
}

static double read_component(const uint8_t *bytes, const element_type *type)
{
    const uint32_t bits = cook_gltf_unsigned(bytes, type->size);
    if (type->component == TYPE_FLOAT) {
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    const double range = (double)(UINT64_C(1) << 8 * type->size);
    if (type->component != TYPE_BYTE && type->component != TYPE_SHORT) {
        return type->is_normalized ? bits / (range - 1) : bits;
    }
    const double value = bits < range / 2 ? bits : bits - range;
    return type->is_normalized ? fmax(value / (range / 2 - 1), -1) : value;
}

// Reads elements from the "bufferView" and "byteOffset" of an accessor, or of one of its sparse parts.
static double *read_elements(gltf_file *file, cook_json owner, const element_type *type, size_t count)
{
    const cook_json reference = cook_json_member(owner, "bufferView");
    const cook_bytes view = cook_gltf_view(file, reference);
    const int64_t size = (int64_t)(type->size * type->width);
    const cook_json given = cook_json_member(file->views.items[cook_gltf_index(&file->views, reference)], "byteStride");
    const int64_t stride = cook_json_number_or(given, 0) != 0 ? cook_json_integer(given, size, 252) : size;
    const int64_t offset = cook_json_integer_or(cook_json_member(owner, "byteOffset"), 0, UINT32_MAX, 0);
    const int64_t end = count > 0 ? offset + ((int64_t)count - 1) * stride + size : 0;
    if ((uint64_t)end > view.count) {
        cook_json_fail(owner, "Export the scene again.", "its %zu elements end at byte %lld, outside their view of %zu",
                       count, (long long)end, view.count);
    }
    double *values = COOK_NEW(file->cook, double, count * type->width);
    for (size_t i = 0; i < count * type->width; i++) {
        values[i] =
            read_component(view.items + offset + i / type->width * (size_t)stride + i % type->width * type->size, type);
        if (!isfinite(values[i])) {
            cook_json_fail(owner, "Mend the mesh, and export it again.", "element %zu is not a finite number",
                           i / type->width);
        }
    }
    return values;
}

static void apply_sparse(gltf_file *file, cook_json sparse, const element_type *type, gltf_numbers numbers)
{
    const size_t count = (size_t)cook_json_integer(cook_json_member(sparse, "count"), 0, (int64_t)numbers.count);
    const cook_json listed = cook_json_member(sparse, "indices");
    const element_type index_type = read_type(listed, 1);
    double *indices = read_elements(file, listed, &index_type, count);
    double *values = read_elements(file, cook_json_member(sparse, "values"), type, count);
    for (size_t i = 0; i < count; i++) {
        if (indices[i] < 0 || indices[i] >= (double)numbers.count) {
            cook_json_fail(listed, "Export the scene again.", "there is no element %.0f: the accessor has %zu",
                           indices[i], numbers.count);
        }
        memcpy(numbers.values + (size_t)indices[i] * type->width, values + i * type->width,
               type->width * sizeof(double));
    }
    cook_free(file->cook, indices);
    cook_free(file->cook, values);
}

gltf_numbers cook_gltf_numbers(gltf_file *file, cook_json reference, size_t width)
{
    static const char *const type_names[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4"};
    const uint32_t index = cook_gltf_index(&file->accessors, reference);
    const cook_json accessor = file->accessors.items[index];
    cook_json_choice(cook_json_member(accessor, "type"), &type_names[width], 1);
    gltf_numbers *numbers = &file->decoded[index];
    if (numbers->values != NULL) {
        return *numbers;
    }
    const element_type type = read_type(accessor, width);
    numbers->count = (size_t)cook_json_integer(cook_json_member(accessor, "count"), 0, UINT32_MAX);
    file->number_count += (uint64_t)numbers->count * width;
    if (file->number_count > MOST_NUMBERS) {
        const cubby_place place = cook_json_place(accessor);
        cook_fail(file->cook, CODE_LIMIT_EXCEEDED, &place, "Cook a simpler model made for collision.",
                  "the meshes hold more than %d numbers", MOST_NUMBERS);
    }
    const cook_json sparse = cook_json_member(accessor, "sparse");
    const bool is_stored = cook_json_exists(cook_json_member(accessor, "bufferView"));
    numbers->values = is_stored ? read_elements(file, accessor, &type, numbers->count)
                                : COOK_NEW(file->cook, double, numbers->count *width);
    if (cook_json_exists(sparse)) {
        apply_sparse(file, sparse, &type, *numbers);
    }
    return *numbers;
}
