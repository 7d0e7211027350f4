// A glTF 2.0 file, as text or as .glb, with its buffers and the numbers in them. docs/gltf.md describes what is read.
#ifndef CUBBY_COOKER_IMPORT_GLTF_FILE_H
#define CUBBY_COOKER_IMPORT_GLTF_FILE_H

#include "cooker/text/json.h"

// A top-level array, such as "nodes", which the rest of the file refers into by index.
typedef struct gltf_list {
    const char *noun;
    cook_json *items;
    size_t count;
} gltf_list;

// The contents of an accessor.
typedef struct gltf_numbers {
    double *values; // element by element
    size_t count;   // of elements
} gltf_numbers;

typedef struct gltf_file {
    cook_context *cook;
    const char *path;
    cook_json root;
    gltf_list nodes;
    gltf_list meshes;
    gltf_list materials;
    gltf_list accessors;
    gltf_list views;
    gltf_list buffers;
    cook_bytes binary;     // the second chunk of a .glb
    cook_bytes *loaded;    // for each buffer, once it is needed
    gltf_numbers *decoded; // for each accessor, once it is needed
    uint64_t number_count;
} gltf_file;

// Refuses other versions, and required extensions that would change the geometry.
gltf_file cook_gltf_open(cook_context *cook, const cook_file *source);

gltf_list cook_gltf_list(cook_context *cook, cook_json array, const char *noun);

// Fails unless a value is an index into the list.
uint32_t cook_gltf_index(const gltf_list *list, cook_json reference);

// The bytes of the buffer view that a value refers to.
cook_bytes cook_gltf_view(gltf_file *file, cook_json reference);

// The accessor that a value refers to, which must have `width` numbers in each element: 1, 3 or 4.
gltf_numbers cook_gltf_numbers(gltf_file *file, cook_json reference, size_t width);

// The little-endian unsigned number in 1, 2 or 4 bytes.
uint32_t cook_gltf_unsigned(const uint8_t *bytes, size_t size);

#endif
