// A binary heap that gives the least key first. A zeroed one is empty.
#ifndef CUBBY_COOKER_BASE_HEAP_H
#define CUBBY_COOKER_BASE_HEAP_H

#include "cooker/base/array.h"

typedef COOK_ARRAY(cook_keyed) cook_heap;

void cook_push_heap(cook_context *cook, cook_heap *heap, uint64_t key, uint32_t value);

// The heap must not be empty.
cook_keyed cook_pop_heap(cook_heap *heap);

#endif
