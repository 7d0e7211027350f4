// Growing arrays, the hash table (open addressing) and the interner built on it.
#include "cooker/base/array.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

void *cook_grow(cook_context *cook, void *items, size_t *capacity, size_t wanted, size_t size)
{
    const size_t roomy = *capacity + *capacity / 2 + 8;
    const size_t count = wanted > roomy ? wanted : roomy;
    void *grown = cook_resize(cook, items, count, size);
    *capacity = count;
    return grown;
}

uint64_t cook_hash(const void *bytes, size_t size, uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes, size, seed);
}

// The slot that holds a key, or the free one where it belongs.
static cook_keyed *find_slot(const cook_table *table, uint64_t key)
{
    const uint64_t mixed = (key ^ (key >> 31)) * 0x9E3779B97F4A7C15U;
    size_t index = (size_t)(mixed >> 32) & (table->capacity - 1);
    while (table->slots[index].value != CUBBY_NONE && table->slots[index].key != key) {
        index = (index + 1) & (table->capacity - 1);
    }
    return &table->slots[index];
}

static void grow_table(cook_context *cook, cook_table *table)
{
    cook_table grown = {.capacity = table->capacity == 0 ? 16 : table->capacity * 2, .count = table->count};
    grown.slots = cook_resize(cook, NULL, grown.capacity, sizeof *grown.slots);
    memset(grown.slots, 0xFF, grown.capacity * sizeof *grown.slots);
    for (size_t index = 0; index < table->capacity; index++) {
        if (table->slots[index].value != CUBBY_NONE) {
            *find_slot(&grown, table->slots[index].key) = table->slots[index];
        }
    }
    cook_free(cook, table->slots);
    *table = grown;
}

uint32_t cook_table_get(const cook_table *table, uint64_t key)
{
    return table->capacity == 0 ? CUBBY_NONE : find_slot(table, key)->value;
}

void cook_table_set(cook_context *cook, cook_table *table, uint64_t key, uint32_t value)
{
    if (table->count * 2 >= table->capacity) {
        grow_table(cook, table);
    }
    cook_keyed *slot = find_slot(table, key);
    table->count += slot->value == CUBBY_NONE;
    *slot = (cook_keyed){key, value};
}

static bool is_interned_as(const cook_interner *interner, uint32_t number, const void *bytes, size_t size)
{
    const size_t start = interner->offsets.items[number];
    const size_t end =
        number + 1 < interner->offsets.count ? interner->offsets.items[number + 1] : interner->bytes.count;
    return end - start == size && (size == 0 || memcmp(interner->bytes.items + start, bytes, size) == 0);
}

// Strings whose hashes collide take the keys that follow.
static uint32_t probe(const cook_interner *interner, const void *bytes, size_t size, uint64_t *key)
{
    for (*key = cook_hash(bytes, size, 0);; ++*key) {
        const uint32_t number = cook_table_get(&interner->numbers, *key);
        if (number == CUBBY_NONE || is_interned_as(interner, number, bytes, size)) {
            return number;
        }
    }
}

uint32_t cook_find_interned(const cook_interner *interner, const void *bytes, size_t size)
{
    uint64_t key = 0;
    return probe(interner, bytes, size, &key);
}

uint32_t cook_intern(cook_context *cook, cook_interner *interner, const void *bytes, size_t size)
{
    uint64_t key = 0;
    const uint32_t found = probe(interner, bytes, size, &key);
    if (found != CUBBY_NONE) {
        return found;
    }
    const uint32_t number = (uint32_t)interner->offsets.count;
    COOK_PUSH(cook, interner->offsets, interner->bytes.count);
    if (size > 0) {
        COOK_RESERVE(cook, interner->bytes, interner->bytes.count + size);
        memcpy(interner->bytes.items + interner->bytes.count, bytes, size);
        interner->bytes.count += size;
    }
    cook_table_set(cook, &interner->numbers, key, number);
    return number;
}

void cook_free_interner(cook_context *cook, cook_interner *interner)
{
    cook_free(cook, interner->bytes.items);
    cook_free(cook, interner->offsets.items);
    cook_free(cook, interner->numbers.slots);
    *interner = (cook_interner){0};
}
