// Doors and breakable blocks. Their state is plain bytes of the caller's, with no pointers: save it with memcpy, and
// pass it to queries in cubby_filter. Many threads may read one state while none changes it.
#ifndef CUBBY_GATE_H
#define CUBBY_GATE_H

#include "cubby/types.h"

CUBBY_BEGIN_DECLARATIONS

typedef struct cubby_gate {
    const char *name;
    const char *needs; ///< the key that opens it, or ""
    uint32_t object;   ///< or CUBBY_NONE
    uint32_t material;
    bool open;         ///< as cooked
    cubby_vec3 center; ///< z is 0 in 2D
    uint32_t reserved[4];
} cubby_gate;

/// Describes a gate. Returns false past the last.
CUBBY_API bool cubby_get_gate(const cubby_level *level, uint32_t index, cubby_gate *gate);

/// The index of a gate, or CUBBY_NONE, in logarithmic time. Shapes that share a name are one gate.
CUBBY_API uint32_t cubby_find_gate(const cubby_level *level, const char *name);

/// The bytes that a state takes.
CUBBY_API size_t cubby_gates_size(const cubby_level *level);

/// Makes a state in `memory`, with every gate as it was cooked. Returns NULL if the memory is too small or misaligned.
CUBBY_API cubby_gates *cubby_gates_init(const cubby_level *level, void *memory, size_t size);

/// Opens or closes a gate, in constant time. Returns false if there is no such gate.
CUBBY_API bool cubby_gates_set(const cubby_level *level, cubby_gates *gates, uint32_t gate, bool open);

/// Whether a gate is open; NULL asks how it was cooked. False if there is no such gate.
CUBBY_API bool cubby_gates_is_open(const cubby_level *level, const cubby_gates *gates, uint32_t gate);

CUBBY_END_DECLARATIONS

#endif
