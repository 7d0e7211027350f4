// The plain C form of lanes.h, which is the header to include.
#ifndef CUBBY_RUNTIME_CORE_VECTOR_SCALAR_H
#define CUBBY_RUNTIME_CORE_VECTOR_SCALAR_H

typedef union lanes_type_scalar {
    float value[8];
    uint32_t bits[8];
} lanes_type_scalar;

// NOLINTBEGIN(bugprone-macro-parentheses): `parameters` is a parameter list.
#define SCALAR_EACH(name, parameters, member, expression)                                                              \
    static inline lanes_type_scalar lanes_##name##_scalar parameters                                                   \
    {                                                                                                                  \
        lanes_type_scalar result;                                                                                      \
        for (size_t lane = 0; lane < 8; lane++) {                                                                      \
            result.member[lane] = (expression);                                                                        \
        }                                                                                                              \
        return result;                                                                                                 \
    }
// NOLINTEND(bugprone-macro-parentheses)
#define SCALAR_BINARY(name, member, expression)                                                                        \
    SCALAR_EACH(name, (lanes_type_scalar a, lanes_type_scalar b), member, expression)

// clang-format off
SCALAR_EACH(splat, (float value), value, value)
SCALAR_EACH(splat_bits, (uint32_t bits), bits, bits)
SCALAR_EACH(square_root, (lanes_type_scalar a), value, sqrtf(a.value[lane]))
SCALAR_EACH(absolute, (lanes_type_scalar a), value, fabsf(a.value[lane]))
SCALAR_EACH(rotate, (lanes_type_scalar a), bits, a.bits[(lane + 1) % 8])
SCALAR_EACH(select, (lanes_type_scalar comparison, lanes_type_scalar a, lanes_type_scalar b), bits,
            (comparison.bits[lane] & a.bits[lane]) | (~comparison.bits[lane] & b.bits[lane]))
SCALAR_BINARY(add, value, a.value[lane] + b.value[lane])
SCALAR_BINARY(subtract, value, a.value[lane] - b.value[lane])
SCALAR_BINARY(subtract_bits, bits, a.bits[lane] - b.bits[lane])
SCALAR_BINARY(multiply, value, a.value[lane] * b.value[lane])
SCALAR_BINARY(divide, value, a.value[lane] / b.value[lane])
SCALAR_BINARY(minimum, value, a.value[lane] < b.value[lane] ? a.value[lane] : b.value[lane])
SCALAR_BINARY(maximum, value, a.value[lane] > b.value[lane] ? a.value[lane] : b.value[lane])
SCALAR_BINARY(less, bits, a.value[lane] < b.value[lane] ? UINT32_MAX : 0)
SCALAR_BINARY(less_or_equal, bits, a.value[lane] <= b.value[lane] ? UINT32_MAX : 0)
SCALAR_BINARY(equal, bits, a.value[lane] == b.value[lane] ? UINT32_MAX : 0)
SCALAR_BINARY(equal_bits, bits, a.bits[lane] == b.bits[lane] ? UINT32_MAX : 0)
SCALAR_BINARY(and_not, bits, a.bits[lane] & ~b.bits[lane])
SCALAR_BINARY(and, bits, a.bits[lane] & b.bits[lane])
SCALAR_BINARY(or, bits, a.bits[lane] | b.bits[lane])
SCALAR_BINARY(xor, bits, a.bits[lane] ^ b.bits[lane])
// clang-format on

#define lanes_front_holds_scalar(a) ((a).bits[0] >> 31 != 0)
#define lanes_load_splat_scalar(address) lanes_splat_scalar(*(address))

static inline lanes_type_scalar lanes_load_scalar(const void *address)
{
    lanes_type_scalar result;
    memcpy(&result, address, sizeof result);
    return result;
}

static inline void lanes_store_scalar(void *address, lanes_type_scalar a)
{
    memcpy(address, &a, sizeof a);
}

static inline uint32_t lanes_signs_scalar(lanes_type_scalar a)
{
    uint32_t signs = 0;
    for (uint32_t lane = 0; lane < 8; lane++) {
        signs |= a.bits[lane] >> 31 << lane;
    }
    return signs;
}

static inline lanes_type_scalar lanes_lowest_scalar(lanes_type_scalar a)
{
    float least = a.value[0];
    for (size_t lane = 1; lane < 8; lane++) {
        least = a.value[lane] < least ? a.value[lane] : least;
    }
    return lanes_splat_scalar(least);
}

// Of negative floats, the least has the greatest bits.
static inline uint64_t lanes_find_lowest_scalar(lanes_type_scalar a)
{
    uint64_t greatest = 0;
    for (size_t lane = 0; lane < 8; lane++) {
        const uint64_t pair = (uint64_t)a.bits[lane] << 32 | lane;
        greatest = pair > greatest ? pair : greatest;
    }
    return greatest;
}

static inline float lanes_front_scalar(lanes_type_scalar a)
{
    return a.value[0];
}

static inline void lanes_load_records_scalar(const void *first, size_t stride, lanes_type_scalar columns[4])
{
    for (size_t field = 0; field < 4 * LANES_COUNT; field++) {
        memcpy(&columns[field % 4].bits[field / 4], (const char *)first + field / 4 * stride + field % 4 * 4, 4);
    }
}

static inline void lanes_store_records_scalar(void *first, size_t stride, const lanes_type_scalar columns[4])
{
    for (size_t field = 0; field < 4 * LANES_COUNT; field++) {
        memcpy((char *)first + field / 4 * stride + field % 4 * 4, &columns[field % 4].bits[field / 4], 4);
    }
}

#endif
