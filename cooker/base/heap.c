// A binary heap of keys and values.
#include "cooker/base/heap.h"

static void rise_from(cook_heap *heap, size_t slot, cook_keyed entry)
{
    while (slot > 0 && heap->items[(slot - 1) / 2].key > entry.key) {
        heap->items[slot] = heap->items[(slot - 1) / 2];
        slot = (slot - 1) / 2;
    }
    heap->items[slot] = entry;
}

void cook_push_heap(cook_context *cook, cook_heap *heap, uint64_t key, uint32_t value)
{
    COOK_RESERVE(cook, *heap, heap->count + 1);
    rise_from(heap, heap->count++, (cook_keyed){key, value});
}

// The gap at the top sinks to a leaf, and the last entry rises from there.
cook_keyed cook_pop_heap(cook_heap *heap)
{
    const cook_keyed top = heap->items[0];
    const cook_keyed last = heap->items[--heap->count];
    size_t slot = 0;
    for (size_t child = 1; child < heap->count; child = 2 * slot + 1) {
        child += child + 1 < heap->count && heap->items[child + 1].key < heap->items[child].key;
        heap->items[slot] = heap->items[child];
        slot = child;
    }
    rise_from(heap, slot, last);
    return top;
}
