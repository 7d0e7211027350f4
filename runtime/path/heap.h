// A binary heap in the caller's memory, which gives the least key first. Equal keys leave in an order that depends only
// on the order of the calls, so searches give the same answer everywhere.
#ifndef CUBBY_RUNTIME_PATH_HEAP_H
#define CUBBY_RUNTIME_PATH_HEAP_H

#include <stdint.h>

typedef struct path_heap_entry {
    float key;
    uint32_t item;
} path_heap_entry;

typedef struct path_heap {
    path_heap_entry *entries;
    uint32_t count;
} path_heap;

static inline void path_heap_raise(path_heap_entry *entries, uint32_t slot, path_heap_entry entry)
{
    while (slot > 0 && entry.key <= entries[(slot - 1) / 2].key) {
        entries[slot] = entries[(slot - 1) / 2];
        slot = (slot - 1) / 2;
    }
    entries[slot] = entry;
}

// The caller sees to it that there is room.
static inline void path_heap_push(path_heap *heap, float key, uint32_t item)
{
    const path_heap_entry entry = {key, item};
    path_heap_raise(heap->entries, heap->count++, entry);
}

// The heap must not be empty.
static inline path_heap_entry path_heap_pop(path_heap *heap)
{
    path_heap_entry *entries = heap->entries;
    const path_heap_entry least = entries[0];
    const uint32_t count = --heap->count;
    // The hole sinks to a leaf without a branch to mispredict, and the last entry rises from there, seldom far.
    uint32_t slot = 0;
    for (uint32_t child = 1; child + 1 < count; child = 2 * slot + 1) {
        child += entries[child + 1].key < entries[child].key;
        entries[slot] = entries[child];
        slot = child;
    }
    if (2 * slot + 1 < count) {
        entries[slot] = entries[2 * slot + 1];
        slot = 2 * slot + 1;
    }
    path_heap_raise(entries, slot, entries[count]);
    return least;
}

#endif
