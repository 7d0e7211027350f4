// Looks up gates, and reads and changes their state.
#include "runtime/core/blocking.h"

#include "cubby/gate.h"

#include <string.h>

bool cubby_get_gate(const cubby_level *level, uint32_t index, cubby_gate *gate)
{
    if (index >= level_gates_count(level)) {
        return false;
    }
    const blob_gate *record = &level_gates(level)[index];
    *gate = (cubby_gate){
        .name = level_string(level, record->name),
        .needs = level_string(level, record->needs),
        .object = record->object,
        .material = record->material,
        .open = record->open != 0,
        .center = {record->center[0], record->center[1], record->center[2]},
    };
    return true;
}

uint32_t cubby_find_gate(const cubby_level *level, const char *name)
{
    uint32_t low = 0;
    uint32_t high = name != NULL ? level_gates_by_name_count(level) : 0;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const uint32_t gate = level_gates_by_name(level)[middle];
        const int order = strcmp(level_string(level, level_gates(level)[gate].name), name);
        if (order == 0) {
            return gate;
        }
        if (order < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return CUBBY_NONE;
}

size_t cubby_gates_size(const cubby_level *level)
{
    return sizeof(uint32_t) * (2 + (size_t)level_gates_count(level) / 32);
}

cubby_gates *cubby_gates_init(const cubby_level *level, void *memory, size_t size)
{
    if (memory == NULL || (uintptr_t)memory % sizeof(uint32_t) != 0 || size < cubby_gates_size(level)) {
        return NULL;
    }
    return (cubby_gates *)memset(memory, 0, cubby_gates_size(level));
}

bool cubby_gates_set(const cubby_level *level, cubby_gates *gates, uint32_t gate, bool open)
{
    if (gates == NULL || gate >= level_gates_count(level)) {
        return false;
    }
    if (gate_is_open(level, gates, gate) != open) {
        uint32_t *words = (uint32_t *)(void *)gates;
        words[1 + gate / 32] ^= 1U << (gate % 32);
        words[0] = open == gate_is_open(level, NULL, gate) ? words[0] - 1 : words[0] + 1;
    }
    return true;
}

bool cubby_gates_is_open(const cubby_level *level, const cubby_gates *gates, uint32_t gate)
{
    return gate < level_gates_count(level) && gate_is_open(level, gates, gate);
}
