// Eight floats at once, in AVX2, SSE2, NEON, WebAssembly SIMD and plain C. Every operation is IEEE-exact, so all give
// the same bits.
//
// A kernel is written once, in a header without a guard, in terms of the lanes_ names at the end of this file. It
// declares its functions LANES_FUNCTION and names them with LANES_NAME(). A source file then compiles it for each set:
//
//     #define LANES_KERNEL "the/kernel.h"
//     #include "runtime/core/vector/each_set.h"
//
// and calls LANES_CHOOSE(level, function)(arguments). The sets are `scalar`, `narrow` (two vectors of four) and `avx2`.
// A source file that has a scalar function of its own includes each_vector_set.h instead.
//
// A further set, `avx512`, has sixteen lanes and serves only batches. A kernel that works lane by lane can be compiled
// for it by hand, under LANES_HAVE_AVX512. Everything else runs as `avx2` on such a processor.
#ifndef CUBBY_RUNTIME_CORE_VECTOR_LANES_H
#define CUBBY_RUNTIME_CORE_VECTOR_LANES_H

#include "runtime/core/sections.h"
#include "runtime/core/vector/targets.h"

#include <math.h>
#include <string.h>

// clang-cl does not define __GNUC__, but like any Clang it refuses AVX2 outside a function that asks for it.
#if defined(__GNUC__) || defined(__clang__)
#define LANES_INLINE static inline __attribute__((always_inline))
#define LANES_APART static __attribute__((noinline))
#define LANES_SMALL __attribute__((cold))
#define LANES_TARGET_avx2 __attribute__((target("avx2,bmi,bmi2")))
#define LANES_TARGET_avx512 __attribute__((target("avx2,bmi,bmi2,avx512f,avx512cd,avx512dq,avx512bw,avx512vbmi2,gfni")))
#define LANES_UNROLLED _Pragma("GCC unroll 8")
#define lanes_likely(condition) __builtin_expect(!!(condition), 1)
#define lanes_prefetch(address) __builtin_prefetch(address)
#else
#define LANES_INLINE static inline
#define LANES_APART static
#define LANES_SMALL
#define LANES_TARGET_avx2
#define LANES_UNROLLED
#define lanes_likely(condition) (condition)
#define lanes_prefetch(address) ((void)(address))
#endif
#define LANES_TARGET_narrow
#define LANES_TARGET_scalar

// The set that every processor of this kind has, for code that is not worth compiling for each.
#if LANES_HAVE_NARROW
#define LANES_BASELINE narrow
#else
#define LANES_BASELINE scalar
#endif

// The set that nearly every machine of this kind runs. Only that one is compiled for speed rather than size, and only
// that one casts rays in waves.
#if LANES_HAVE_X86
#define LANES_FOREMOST avx2
#define LANES_TUNING_narrow LANES_SMALL
#else
#define LANES_FOREMOST LANES_BASELINE
#define LANES_TUNING_narrow
#endif
#define LANES_IS_FOREMOST LANES_NAME(LANES_IS_FOREMOST) // of the set in hand
#define LANES_IS_FOREMOST_narrow (!LANES_HAVE_X86)
#define LANES_IS_FOREMOST_avx2 1
#define LANES_TUNING_avx2
#define LANES_TUNING_avx512
#define LANES_TUNING_scalar

enum {
    LANES_COUNT = 8,
    LANES_ALL = (1 << LANES_COUNT) - 1, // as lanes_signs() gives it
};

// The place of the lowest set bit, of a word that has one.
static inline uint32_t lanes_first(uint32_t bits)
{
#if defined(__GNUC__) || defined(__clang__)
    return (uint32_t)__builtin_ctz(bits);
#else
    static const uint8_t places[32] = {0,  1,  28, 2,  29, 14, 24, 3, 30, 22, 20, 15, 25, 17, 4,  8,
                                       31, 27, 13, 23, 21, 19, 16, 7, 26, 12, 18, 6,  11, 5,  10, 9};
    return places[((bits & (0 - bits)) * 0x077CB531U) >> 27];
#endif
}

static inline uint32_t lanes_first_of_64(uint64_t bits)
{
#if defined(__GNUC__) || defined(__clang__)
    return (uint32_t)__builtin_ctzll(bits);
#else
    const uint32_t skipped = (uint32_t)bits == 0 ? 32 : 0;
    return skipped + lanes_first((uint32_t)(bits >> skipped));
#endif
}

static inline uint32_t lanes_float_bits(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

#include "runtime/core/vector/avx2.h"
#include "runtime/core/vector/avx512.h"
#include "runtime/core/vector/narrow.h"
#include "runtime/core/vector/scalar.h"

#define LANES_JOIN_AGAIN(name, set) name##_##set
#define LANES_JOIN(name, set) LANES_JOIN_AGAIN(name, set)
#define LANES_NAME(name) LANES_JOIN(name, LANES_SET)
#define LANES_WIDTH LANES_NAME(LANES_WIDTH) // the lanes of the set in hand
#define LANES_WIDTH_scalar 8
#define LANES_WIDTH_narrow 8
#define LANES_WIDTH_avx2 8
#define LANES_WIDTH_avx512 16
#define LANES_FUNCTION LANES_INLINE LANES_NAME(LANES_TARGET)
// A kernel's outermost function, which is not inlined.
#define LANES_ENTRY LANES_APART LANES_NAME(LANES_TARGET) LANES_NAME(LANES_TUNING)

#if LANES_HAVE_X86
#define LANES_RUNS_FOREMOST(level) ((level)->kernel >= CUBBY_KERNEL_AVX2) // or AVX-512
#else
#define LANES_RUNS_FOREMOST(level) ((level)->kernel == LANES_NARROW_KERNEL)
#endif

#if LANES_HAVE_X86
#define LANES_CHOOSE(level, name)                                                                                      \
    (LANES_RUNS_FOREMOST(level) ? name##_avx2 : (level)->kernel == CUBBY_KERNEL_SSE2 ? name##_narrow : name##_scalar)
#elif defined(__wasm_simd128__) && LANES_HAVE_NARROW
// A module with vectors loads only where they run, so the scalar kernels would be bytes to download for nothing.
#define LANES_CHOOSE(level, name) ((void)(level), true ? name##_narrow : name##_scalar)
#elif LANES_HAVE_NARROW
#define LANES_CHOOSE(level, name) ((level)->kernel == LANES_NARROW_KERNEL ? name##_narrow : name##_scalar)
#else
#define LANES_CHOOSE(level, name) name##_scalar
#endif

// The type. A comparison gives all ones in the lanes where it holds, and zero elsewhere.
#define lanes LANES_NAME(lanes_type)

#define lanes_load LANES_NAME(lanes_load)             // (const void *), of any alignment
#define lanes_store LANES_NAME(lanes_store)           // (void *, lanes)
#define lanes_splat LANES_NAME(lanes_splat)           // (float)
#define lanes_splat_bits LANES_NAME(lanes_splat_bits) // (uint32_t); such lanes are not for arithmetic
#define lanes_add LANES_NAME(lanes_add)
#define lanes_subtract LANES_NAME(lanes_subtract)
#define lanes_multiply LANES_NAME(lanes_multiply)
#define lanes_divide LANES_NAME(lanes_divide)
#define lanes_square_root LANES_NAME(lanes_square_root)
#define lanes_minimum LANES_NAME(lanes_minimum) // a < b ? a : b, also for NaN and zeros
#define lanes_maximum LANES_NAME(lanes_maximum) // a > b ? a : b
#define lanes_absolute LANES_NAME(lanes_absolute)
#define lanes_less LANES_NAME(lanes_less)
#define lanes_less_or_equal LANES_NAME(lanes_less_or_equal)
#define lanes_equal LANES_NAME(lanes_equal)
#define lanes_equal_bits LANES_NAME(lanes_equal_bits) // compares them as integers
#define lanes_and LANES_NAME(lanes_and)
#define lanes_and_not LANES_NAME(lanes_and_not) // a & ~b
#define lanes_or LANES_NAME(lanes_or)
#define lanes_xor LANES_NAME(lanes_xor)
#define lanes_select LANES_NAME(lanes_select)                // (comparison, where it holds, where it does not)
#define lanes_signs LANES_NAME(lanes_signs)                  // the sign bits, or a comparison's answers, a bit a lane
#define lanes_rotate LANES_NAME(lanes_rotate)                // lane i takes lane i + 1, and lane 7 takes lane 0
#define lanes_lowest LANES_NAME(lanes_lowest)                // the least lane, in every lane; give it no NaN and no -0
#define lanes_front LANES_NAME(lanes_front)                  // lane 0, as a float
#define lanes_front_bits(a) lanes_float_bits(lanes_front(a)) // give it no NaN, which some processors would change
#define lanes_front_holds LANES_NAME(lanes_front_holds)      // (comparison), in lane 0

// As lanes_splat(*address). Given values, GCC does their arithmetic in scalars, and then splats each result again.
#define lanes_load_splat LANES_NAME(lanes_load_splat)
#define lanes_subtract_bits LANES_NAME(lanes_subtract_bits) // as integers

// The bits of the least lane in the upper half of a uint64_t, and its number in the lower. Each such pair is compared
// as one double, since those are in the order of the floats that they begin with. If no lane is a normal number below
// zero, the answer is any lane.
#define lanes_find_lowest LANES_NAME(lanes_find_lowest)

// These turn a record a lane into columns, and back. The records lie `stride` bytes apart, and column i holds the ith
// of the four 32-bit fields that start at `first`.
#define lanes_load_records LANES_NAME(lanes_load_records)   // (const void *first, size_t stride, lanes columns[4])
#define lanes_store_records LANES_NAME(lanes_store_records) // (void *first, size_t stride, const lanes columns[4])

#endif
