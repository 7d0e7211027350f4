// The inside of a context, for the files of this folder only.
#ifndef CUBBY_COOKER_BASE_STATE_H
#define CUBBY_COOKER_BASE_STATE_H

#include "cooker/base/files.h"
#include "cooker/base/report.h"
#include "cooker/base/text.h"

#include <setjmp.h>

// Precedes every allocation, and links it into a ring. Its size keeps what follows aligned as malloc's memory is.
typedef union cook_block cook_block;
union cook_block {
    struct {
        cook_block *previous;
        cook_block *next;
    } ring;
    uint64_t padding[2];
};

typedef struct cook_deferred {
    void (*release)(void *resource);
    void *resource;
} cook_deferred;

struct cook_context {
    cubby_cook_options options;
    jmp_buf exit;
    cubby_cook_status status;
    cook_block scratch; // freed when the job ends
    cook_block kept;    // freed with the result
    COOK_ARRAY(cook_deferred) deferred;
    void *blob;
    size_t blob_size;

    COOK_ARRAY(cubby_diagnostic) diagnostics;
    cook_interner diagnostic_keys; // numbered as `diagnostics` is
    uint32_t diagnostics_of_code[COOK_CODE_COUNT];
    bool has_errors;

    COOK_ARRAY(cubby_cook_input) inputs;
    cook_interner input_paths; // numbered as `inputs` is

    const cook_context *outer; // or NULL
    COOK_ARRAY(cook_shared_file) shared;
    cook_interner shared_paths; // numbered as `shared` is
};

// Frees every block of a ring.
void cook_free_ring(cook_context *cook, cook_block *ring);

// The caller's allocator, or the C library's.
void *cook_resize_raw(const cubby_allocator *allocator, void *memory, size_t size);

#endif
