// A context's allocations, kept in a list so that the end of the job frees them all.
#include "cooker/base/state.h"

#include <stdlib.h>
#include <string.h>

void *cook_resize_raw(const cubby_allocator *allocator, void *memory, size_t size)
{
    if (allocator->resize != NULL) {
        return allocator->resize(allocator->user, memory, size);
    }
    if (size == 0) {
        free(memory);
        return NULL;
    }
    return realloc(memory, size);
}

static cook_block *block_of(void *memory)
{
    return (cook_block *)memory - 1;
}

static void link_block(cook_block *ring, cook_block *block)
{
    block->ring.previous = ring;
    block->ring.next = ring->ring.next;
    ring->ring.next->ring.previous = block;
    ring->ring.next = block;
}

static void unlink_block(const cook_block *block)
{
    block->ring.previous->ring.next = block->ring.next;
    block->ring.next->ring.previous = block->ring.previous;
}

void *cook_try_resize(cook_context *cook, void *memory, size_t size)
{
    if (size > PTRDIFF_MAX - sizeof(cook_block)) {
        return NULL;
    }
    cook_block *old = memory != NULL ? block_of(memory) : NULL;
    cook_block *block = cook_resize_raw(&cook->options.allocator, old, sizeof(cook_block) + size);
    if (block == NULL) {
        return NULL;
    }
    if (memory == NULL) {
        link_block(&cook->scratch, block);
    } else {
        block->ring.previous->ring.next = block;
        block->ring.next->ring.previous = block;
    }
    return block + 1;
}

void *cook_resize(cook_context *cook, void *memory, size_t count, size_t size)
{
    const bool overflows = size != 0 && count > SIZE_MAX / size;
    void *resized = overflows ? NULL : cook_try_resize(cook, memory, count * size);
    if (resized == NULL) {
        cook_abort(cook, CUBBY_COOK_OUT_OF_MEMORY);
    }
    return resized;
}

void *cook_allocate(cook_context *cook, size_t count, size_t size)
{
    void *memory = cook_resize(cook, NULL, count, size);
    return memset(memory, 0, count * size);
}

void cook_free(cook_context *cook, void *memory)
{
    if (memory != NULL) {
        unlink_block(block_of(memory));
        cook_resize_raw(&cook->options.allocator, block_of(memory), 0);
    }
}

void cook_free_ring(cook_context *cook, cook_block *ring)
{
    while (ring->ring.next != ring) {
        cook_free(cook, ring->ring.next + 1);
    }
}

void cook_keep(cook_context *cook, void *memory)
{
    if (memory != NULL) {
        unlink_block(block_of(memory));
        link_block(&cook->kept, block_of(memory));
    }
}

const char *cook_keep_text(cook_context *cook, const char *text)
{
    if (text == NULL) {
        return NULL;
    }
    char *copy = cook_copy_text(cook, text, strlen(text));
    cook_keep(cook, copy);
    return copy;
}
