// The container of a glTF file, its extensions, and its buffers.
#include "cooker/import/gltf/file.h"

#include "cooker/base/text.h"
#include "cooker/text/decode.h"

#include <string.h>

enum {
    GLB_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
};

static const char *const export_again = "Export the scene again, or restore the file from version control.";

uint32_t cook_gltf_unsigned(const uint8_t *bytes, size_t size)
{
    uint32_t value = 0;
    while (size-- > 0) {
        value = value << 8 | bytes[size];
    }
    return value;
}

static void need_bytes(const gltf_file *file, size_t size, uint64_t wanted, const char *part)
{
    if (wanted > size) {
        cook_fail(file->cook, CODE_SYNTAX, &(cubby_place){.file = file->path}, export_again,
                  "the file ends too soon, so it may have been cut short: %s needs %llu bytes, and there are %zu", part,
                  (unsigned long long)wanted, size);
    }
}

// Returns the JSON chunk, and keeps the binary one.
static cook_file split_glb(gltf_file *file, const cook_file *source)
{
    const cubby_place place = {.file = file->path};
    uint8_t *bytes = (uint8_t *)source->bytes;
    need_bytes(file, source->size, GLB_HEADER_SIZE + CHUNK_HEADER_SIZE, "its header");
    if (cook_gltf_unsigned(bytes + 4, 4) != 2) {
        cook_fail(file->cook, CODE_UNKNOWN_FORMAT, &place, "Export the scene as glTF 2.0.",
                  "this is a .glb of version %u", cook_gltf_unsigned(bytes + 4, 4));
    }
    const size_t size = cook_gltf_unsigned(bytes + 8, 4);
    need_bytes(file, source->size, size, "the whole");
    cook_file json = {.path = file->path};
    for (size_t at = GLB_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= size;) {
        const size_t length = cook_gltf_unsigned(bytes + at, 4);
        const uint8_t *type = bytes + at + 4;
        need_bytes(file, size, (uint64_t)at + CHUNK_HEADER_SIZE + length,
                   cook_format(file->cook, "the chunk at byte %zu", at));
        at += CHUNK_HEADER_SIZE;
        if (json.bytes == NULL && memcmp(type, "JSON", 4) == 0) {
            json.bytes = cook_copy_text(file->cook, source->bytes + at, length);
            for (json.size = length; json.size > 0 && json.bytes[json.size - 1] == '\0';) {
                json.size--; // some writers pad with zeros
            }
        } else if (memcmp(type, "BIN", 4) == 0) {
            file->binary = (cook_bytes){bytes + at, length, 0};
            break;
        }
        at += length;
    }
    if (json.bytes == NULL) {
        cook_fail(file->cook, CODE_SYNTAX, &place, export_again, "the .glb has no JSON chunk");
    }
    return json;
}

static void check_extensions(const gltf_file *file)
{
    // The first two are read. The others change only how things look.
    static const char *const known[] = {"KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "KHR_materials_*",
                                        "KHR_texture_*",         "EXT_texture_*",           "KHR_lights_punctual"};
    COOK_JSON_ITEMS (extension, cook_json_member(file->root, "extensionsRequired")) {
        size_t i = 0;
        while (i < COOK_LENGTH(known) && !cook_matches_pattern(known[i], cook_json_string(extension), false)) {
            i++;
        }
        if (i == COOK_LENGTH(known)) {
            const cubby_place place = cook_json_place(extension);
            cook_fail(file->cook, CODE_UNKNOWN_EXTENSION, &place,
                      "Export the scene without it; for a compression, turn that off.",
                      "the file requires the extension %s, which Cubby does not read", cook_json_string(extension));
        }
    }
}

gltf_list cook_gltf_list(cook_context *cook, cook_json array, const char *noun)
{
    gltf_list list = {noun, COOK_NEW(cook, cook_json, cook_json_count(array)), 0};
    COOK_JSON_ITEMS (item, array) {
        list.items[list.count++] = cook_json_require(item, COOK_JSON_OBJECT);
    }
    return list;
}

gltf_file cook_gltf_open(cook_context *cook, const cook_file *source)
{
    gltf_file file = {.cook = cook, .path = source->path};
    const bool is_binary = source->size > 0 && memcmp(source->bytes, "glTF", source->size < 4 ? source->size : 4) == 0;
    const cook_file json = is_binary ? split_glb(&file, source) : *source;
    file.root = cook_json_require(cook_json_parse(cook, &json), COOK_JSON_OBJECT);
    const cook_json version = cook_json_member(cook_json_member(file.root, "asset"), "version");
    if (strncmp(cook_json_string(version), "2.", 2) != 0) {
        cook_json_fail(version, "Export the scene as glTF 2.0.", "this is glTF %.20s", cook_json_string(version));
    }
    check_extensions(&file);
    file.nodes = cook_gltf_list(cook, cook_json_member(file.root, "nodes"), "node");
    file.meshes = cook_gltf_list(cook, cook_json_member(file.root, "meshes"), "mesh");
    file.materials = cook_gltf_list(cook, cook_json_member(file.root, "materials"), "material");
    file.accessors = cook_gltf_list(cook, cook_json_member(file.root, "accessors"), "accessor");
    file.views = cook_gltf_list(cook, cook_json_member(file.root, "bufferViews"), "buffer view");
    file.buffers = cook_gltf_list(cook, cook_json_member(file.root, "buffers"), "buffer");
    file.loaded = COOK_NEW(cook, cook_bytes, file.buffers.count);
    file.decoded = COOK_NEW(cook, gltf_numbers, file.accessors.count);
    return file;
}

uint32_t cook_gltf_index(const gltf_list *list, cook_json reference)
{
    const int64_t index = cook_json_integer(reference, 0, INT32_MAX);
    if ((uint64_t)index >= list->count) {
        cook_json_fail(reference, export_again, "there is no %s %d: the file has %zu", list->noun, (int)index,
                       list->count);
    }
    return (uint32_t)index;
}

static cook_bytes load_uri(const gltf_file *file, cook_json uri)
{
    const char *text = cook_json_string(uri);
    const char *data = strncmp(text, "data:", 5) == 0 ? strstr(text, ";base64,") : NULL;
    if (data != NULL) {
        size_t fault = 0;
        const cook_bytes bytes = cook_decode_base64(file->cook, data + strlen(";base64,"), &fault);
        if (fault != 0) {
            cook_json_fail(uri, export_again, "character %zu of the buffer is not base64", fault);
        }
        return bytes;
    }
    if (strncmp(text, "data:", 5) == 0 || strstr(text, "://") != NULL) {
        cook_json_fail(uri, "Put the buffer beside the file, or export a .glb.",
                       "the buffer is neither a file nor base64");
    }
    const char *path =
        cook_path_join(file->cook, cook_path_folder(file->cook, file->path), cook_decode_percent(file->cook, text));
    cook_file loaded;
    const char *failure = cook_try_read_file(file->cook, path, &loaded);
    if (failure != NULL) {
        const cubby_place place = cook_json_place(uri);
        cook_fail(file->cook, CODE_MISSING_REFERENCE, &place, "Put it beside the file, or export a .glb.",
                  "the buffer \"%s\" cannot be read: %s", text, failure);
    }
    return (cook_bytes){(uint8_t *)loaded.bytes, loaded.size, 0};
}

static cook_bytes load_buffer(gltf_file *file, uint32_t index)
{
    if (file->loaded[index].items == NULL) {
        const cook_json uri = cook_json_member(file->buffers.items[index], "uri");
        const cook_json length = cook_json_member(file->buffers.items[index], "byteLength");
        cook_bytes bytes =
            !cook_json_exists(uri) && index == 0 && file->binary.items != NULL ? file->binary : load_uri(file, uri);
        if ((uint64_t)cook_json_integer(length, 0, UINT32_MAX) > bytes.count) {
            cook_json_fail(length, export_again, "the buffer should have %.0f bytes, but has only %zu",
                           cook_json_number(length), bytes.count);
        }
        bytes.count = (size_t)cook_json_number(length);
        file->loaded[index] = bytes;
    }
    return file->loaded[index];
}

cook_bytes cook_gltf_view(gltf_file *file, cook_json reference)
{
    const cook_json view = file->views.items[cook_gltf_index(&file->views, reference)];
    const cook_bytes buffer = load_buffer(file, cook_gltf_index(&file->buffers, cook_json_member(view, "buffer")));
    const int64_t offset = cook_json_integer_or(cook_json_member(view, "byteOffset"), 0, UINT32_MAX, 0);
    const int64_t length = cook_json_integer(cook_json_member(view, "byteLength"), 0, UINT32_MAX);
    if ((uint64_t)(offset + length) > buffer.count) {
        cook_json_fail(view, export_again, "the view ends at byte %lld, outside its buffer of %zu",
                       (long long)offset + length, buffer.count);
    }
    return (cook_bytes){buffer.items + offset, (size_t)length, 0};
}
