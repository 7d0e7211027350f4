// Growing arrays, sorting and a hash table, all in a context's memory. A zeroed struct is empty.
#ifndef CUBBY_COOKER_BASE_ARRAY_H
#define CUBBY_COOKER_BASE_ARRAY_H

#include "cooker/base/context.h"

// NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type, and a value may be a compound literal.
#define COOK_ARRAY(type)                                                                                               \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count;                                                                                                  \
        size_t capacity;                                                                                               \
    }

// These take the array itself and evaluate it more than once. Growing moves the items.
#define COOK_RESERVE(cook, array, wanted)                                                                              \
    ((void)((wanted) > (array).capacity &&                                                                             \
            ((array).items = cook_grow((cook), (array).items, &(array).capacity, (wanted), sizeof(*(array).items)))))
#define COOK_PUSH(cook, array, ...)                                                                                    \
    (COOK_RESERVE(cook, array, (array).count + 1), (array).items[(array).count] = (__VA_ARGS__), (void)(array).count++)
// NOLINTEND(bugprone-macro-parentheses)

typedef COOK_ARRAY(uint32_t) cook_indices;
typedef COOK_ARRAY(uint8_t) cook_bytes;
typedef COOK_ARRAY(const char *) cook_names;

void *cook_grow(cook_context *cook, void *items, size_t *capacity, size_t wanted, size_t size);

// A stable sort, so equal items land in the same order on every platform, as qsort does not promise.
typedef int cook_comparison(const void *left, const void *right, const void *user);
void cook_sort(cook_context *cook, void *items, size_t count, size_t size, cook_comparison *compare, const void *user);

typedef struct cook_keyed {
    uint64_t key;
    uint32_t value;
} cook_keyed;

// A stable sort by key, in linear time.
void cook_sort_keyed(cook_context *cook, cook_keyed *items, size_t count);

// Maps keys to values other than CUBBY_NONE. To key on anything longer than 64 bits, use cook_interner.
typedef struct cook_table {
    cook_keyed *slots;
    size_t capacity;
    size_t count;
} cook_table;

// The key's value, or CUBBY_NONE.
uint32_t cook_table_get(const cook_table *table, uint64_t key);
void cook_table_set(cook_context *cook, cook_table *table, uint64_t key, uint32_t value);

// Numbers distinct byte strings from 0, in the order they are first seen. `bytes` holds them end to end, so records of
// one size come out as a plain array.
typedef struct cook_interner {
    cook_bytes bytes;
    COOK_ARRAY(size_t) offsets;
    cook_table numbers;
} cook_interner;

uint32_t cook_intern(cook_context *cook, cook_interner *interner, const void *bytes, size_t size);

// The number of a byte string, or CUBBY_NONE if it has not been seen.
uint32_t cook_find_interned(const cook_interner *interner, const void *bytes, size_t size);

// Optional, as cook_free() is. It is then empty.
void cook_free_interner(cook_context *cook, cook_interner *interner);

// XXH3, the same on every platform.
uint64_t cook_hash(const void *bytes, size_t size, uint64_t seed);

#endif
