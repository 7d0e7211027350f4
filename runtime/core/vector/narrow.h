// The SSE2, NEON and WebAssembly form of lanes.h, which is the header to include.
#ifndef CUBBY_RUNTIME_CORE_VECTOR_NARROW_H
#define CUBBY_RUNTIME_CORE_VECTOR_NARROW_H

#if LANES_HAVE_X86
#include <emmintrin.h>

typedef __m128 narrow_half;

#define narrow_load _mm_loadu_ps
#define narrow_store _mm_storeu_ps
#define narrow_splat _mm_set1_ps
#define narrow_splat_bits(bits) _mm_castsi128_ps(_mm_set1_epi32((int32_t)(bits)))
#define narrow_add _mm_add_ps
#define narrow_subtract _mm_sub_ps
#define narrow_multiply _mm_mul_ps
#define narrow_divide _mm_div_ps
#define narrow_square_root _mm_sqrt_ps
#define narrow_minimum _mm_min_ps
#define narrow_maximum _mm_max_ps
#define narrow_absolute(a) _mm_andnot_ps(_mm_set1_ps(-0.0F), (a))
#define narrow_less _mm_cmplt_ps
#define narrow_less_or_equal _mm_cmple_ps
#define narrow_equal _mm_cmpeq_ps
#define narrow_equal_bits(a, b) _mm_castsi128_ps(_mm_cmpeq_epi32(_mm_castps_si128(a), _mm_castps_si128(b)))
#define narrow_and _mm_and_ps
#define narrow_and_not(a, b) _mm_andnot_ps((b), (a))
#define narrow_or _mm_or_ps
#define narrow_xor _mm_xor_ps
#define narrow_select(comparison, a, b) _mm_or_ps(_mm_and_ps((comparison), (a)), _mm_andnot_ps((comparison), (b)))
#define narrow_signs(a) ((uint32_t)_mm_movemask_ps(a))
#define narrow_shift(a, b) _mm_shuffle_ps(_mm_move_ss((a), (b)), _mm_move_ss((a), (b)), _MM_SHUFFLE(0, 3, 2, 1))
#define narrow_swap_pairs(a) _mm_shuffle_ps((a), (a), _MM_SHUFFLE(1, 0, 3, 2))
#define narrow_swap_neighbours(a) _mm_shuffle_ps((a), (a), _MM_SHUFFLE(2, 3, 0, 1))
#define narrow_mix_low _mm_unpacklo_ps
#define narrow_mix_high _mm_unpackhi_ps
#define narrow_front _mm_cvtss_f32
#define narrow_subtract_bits(a, b) _mm_castsi128_ps(_mm_sub_epi32(_mm_castps_si128(a), _mm_castps_si128(b)))
#define narrow_lower_pairs(a, b) _mm_castpd_ps(_mm_min_pd(_mm_castps_pd(a), _mm_castps_pd(b)))
#define narrow_front_pair(a) ((uint64_t)_mm_cvtsi128_si64(_mm_castps_si128(a)))

#elif LANES_HAVE_NEON
#include <arm_neon.h>

typedef float32x4_t narrow_half;

#define narrow_bits vreinterpretq_u32_f32
#define narrow_load vld1q_f32
#define narrow_store vst1q_f32
#define narrow_splat vdupq_n_f32
#define narrow_splat_bits(bits) vreinterpretq_f32_u32(vdupq_n_u32(bits))
#define narrow_add vaddq_f32
#define narrow_subtract vsubq_f32
#define narrow_multiply vmulq_f32
#define narrow_divide vdivq_f32
#define narrow_square_root vsqrtq_f32
// NEON's own minimum and maximum treat NaN and zeros differently from x86's.
#define narrow_minimum(a, b) vbslq_f32(vcltq_f32((a), (b)), (a), (b))
#define narrow_maximum(a, b) vbslq_f32(vcgtq_f32((a), (b)), (a), (b))
#define narrow_absolute vabsq_f32
#define narrow_less(a, b) vreinterpretq_f32_u32(vcltq_f32((a), (b)))
#define narrow_less_or_equal(a, b) vreinterpretq_f32_u32(vcleq_f32((a), (b)))
#define narrow_equal(a, b) vreinterpretq_f32_u32(vceqq_f32((a), (b)))
#define narrow_equal_bits(a, b) vreinterpretq_f32_u32(vceqq_u32(narrow_bits(a), narrow_bits(b)))
#define narrow_and(a, b) vreinterpretq_f32_u32(vandq_u32(narrow_bits(a), narrow_bits(b)))
#define narrow_and_not(a, b) vreinterpretq_f32_u32(vbicq_u32(narrow_bits(a), narrow_bits(b)))
#define narrow_or(a, b) vreinterpretq_f32_u32(vorrq_u32(narrow_bits(a), narrow_bits(b)))
#define narrow_xor(a, b) vreinterpretq_f32_u32(veorq_u32(narrow_bits(a), narrow_bits(b)))
#define narrow_select(comparison, a, b) vbslq_f32(narrow_bits(comparison), (a), (b))
#define narrow_shift(a, b) vextq_f32((a), (b), 1)
#define narrow_swap_pairs(a) vextq_f32((a), (a), 2)
#define narrow_swap_neighbours vrev64q_f32
#define narrow_mix_low vzip1q_f32
#define narrow_mix_high vzip2q_f32
#define narrow_front(a) vgetq_lane_f32((a), 0)
#define narrow_subtract_bits(a, b) vreinterpretq_f32_u32(vsubq_u32(narrow_bits(a), narrow_bits(b)))
#define narrow_lower_pairs(a, b) vreinterpretq_f32_f64(vminq_f64(vreinterpretq_f64_f32(a), vreinterpretq_f64_f32(b)))
#define narrow_front_pair(a) vgetq_lane_u64(vreinterpretq_u64_f32(a), 0)

LANES_INLINE uint32_t narrow_signs(narrow_half a)
{
    static const int32_t places[4] = {0, 1, 2, 3};
    return vaddvq_u32(vshlq_u32(vshrq_n_u32(narrow_bits(a), 31), vld1q_s32(places)));
}

#elif LANES_HAVE_WASM
#include <wasm_simd128.h>

typedef v128_t narrow_half;

#define narrow_load wasm_v128_load
#define narrow_store wasm_v128_store
#define narrow_splat wasm_f32x4_splat
#define narrow_splat_bits(bits) wasm_i32x4_splat((int32_t)(bits))
#define narrow_add wasm_f32x4_add
#define narrow_subtract wasm_f32x4_sub
#define narrow_multiply wasm_f32x4_mul
#define narrow_divide wasm_f32x4_div
#define narrow_square_root wasm_f32x4_sqrt
// With their operands swapped, the "pseudo" minimum and maximum treat NaN and zeros as x86's do.
#define narrow_minimum(a, b) wasm_f32x4_pmin((b), (a))
#define narrow_maximum(a, b) wasm_f32x4_pmax((b), (a))
#define narrow_absolute wasm_f32x4_abs
#define narrow_less wasm_f32x4_lt
#define narrow_less_or_equal wasm_f32x4_le
#define narrow_equal wasm_f32x4_eq
#define narrow_equal_bits wasm_i32x4_eq
#define narrow_and wasm_v128_and
#define narrow_and_not wasm_v128_andnot
#define narrow_or wasm_v128_or
#define narrow_xor wasm_v128_xor
#define narrow_select(comparison, a, b) wasm_v128_bitselect((a), (b), (comparison))
#define narrow_signs(a) ((uint32_t)wasm_i32x4_bitmask(a))
#define narrow_shift(a, b) wasm_i32x4_shuffle((a), (b), 1, 2, 3, 4)
#define narrow_swap_pairs(a) wasm_i32x4_shuffle((a), (a), 2, 3, 0, 1)
#define narrow_swap_neighbours(a) wasm_i32x4_shuffle((a), (a), 1, 0, 3, 2)
#define narrow_mix_low(a, b) wasm_i32x4_shuffle((a), (b), 0, 4, 1, 5)
#define narrow_mix_high(a, b) wasm_i32x4_shuffle((a), (b), 2, 6, 3, 7)
#define narrow_front(a) wasm_f32x4_extract_lane((a), 0)
#define narrow_subtract_bits wasm_i32x4_sub
#define narrow_lower_pairs wasm_f64x2_pmin
#define narrow_front_pair(a) ((uint64_t)wasm_i64x2_extract_lane((a), 0))
#endif

#if LANES_HAVE_NARROW
typedef struct lanes_type_narrow {
    narrow_half low;
    narrow_half high;
} lanes_type_narrow;

#define NARROW_UNARY(name)                                                                                             \
    LANES_INLINE lanes_type_narrow lanes_##name##_narrow(lanes_type_narrow a)                                          \
    {                                                                                                                  \
        return (lanes_type_narrow){narrow_##name(a.low), narrow_##name(a.high)};                                       \
    }
#define NARROW_BINARY(name)                                                                                            \
    LANES_INLINE lanes_type_narrow lanes_##name##_narrow(lanes_type_narrow a, lanes_type_narrow b)                     \
    {                                                                                                                  \
        return (lanes_type_narrow){narrow_##name(a.low, b.low), narrow_##name(a.high, b.high)};                        \
    }

NARROW_UNARY(square_root)
NARROW_UNARY(absolute)
NARROW_BINARY(add)
NARROW_BINARY(subtract)
NARROW_BINARY(subtract_bits)
NARROW_BINARY(multiply)
NARROW_BINARY(divide)
NARROW_BINARY(minimum)
NARROW_BINARY(maximum)
NARROW_BINARY(less)
NARROW_BINARY(less_or_equal)
NARROW_BINARY(equal)
NARROW_BINARY(equal_bits)
NARROW_BINARY(and)
NARROW_BINARY(and_not)
NARROW_BINARY(or)
NARROW_BINARY(xor)

LANES_INLINE lanes_type_narrow lanes_load_narrow(const void *address)
{
    return (lanes_type_narrow){narrow_load((const float *)address), narrow_load((const float *)address + 4)};
}

LANES_INLINE void lanes_store_narrow(void *address, lanes_type_narrow a)
{
    narrow_store((float *)address, a.low);
    narrow_store((float *)address + 4, a.high);
}

LANES_INLINE lanes_type_narrow lanes_splat_narrow(float value)
{
    return (lanes_type_narrow){narrow_splat(value), narrow_splat(value)};
}

#define lanes_front_holds_narrow(a) ((narrow_signs((a).low) & 1U) != 0)
#define lanes_load_splat_narrow(address) lanes_splat_narrow(*(address))

LANES_INLINE lanes_type_narrow lanes_splat_bits_narrow(uint32_t bits)
{
    return (lanes_type_narrow){narrow_splat_bits(bits), narrow_splat_bits(bits)};
}

LANES_INLINE lanes_type_narrow lanes_select_narrow(lanes_type_narrow comparison, lanes_type_narrow a,
                                                   lanes_type_narrow b)
{
    return (lanes_type_narrow){narrow_select(comparison.low, a.low, b.low),
                               narrow_select(comparison.high, a.high, b.high)};
}

LANES_INLINE uint32_t lanes_signs_narrow(lanes_type_narrow a)
{
    return narrow_signs(a.low) | narrow_signs(a.high) << 4;
}

LANES_INLINE lanes_type_narrow lanes_rotate_narrow(lanes_type_narrow a)
{
    return (lanes_type_narrow){narrow_shift(a.low, a.high), narrow_shift(a.high, a.low)};
}

LANES_INLINE lanes_type_narrow lanes_lowest_narrow(lanes_type_narrow a)
{
    narrow_half least = narrow_minimum(a.low, a.high);
    least = narrow_minimum(least, narrow_swap_pairs(least));
    least = narrow_minimum(least, narrow_swap_neighbours(least));
    return (lanes_type_narrow){least, least};
}

LANES_INLINE uint64_t lanes_find_lowest_narrow(lanes_type_narrow a)
{
    static const uint32_t each_number[LANES_COUNT] = {0, 1, 2, 3, 4, 5, 6, 7};
    const lanes_type_narrow numbers = lanes_load_narrow(each_number);
    const narrow_half low = narrow_lower_pairs(narrow_mix_low(numbers.low, a.low), narrow_mix_high(numbers.low, a.low));
    const narrow_half high =
        narrow_lower_pairs(narrow_mix_low(numbers.high, a.high), narrow_mix_high(numbers.high, a.high));
    const narrow_half two = narrow_lower_pairs(low, high);
    return narrow_front_pair(narrow_lower_pairs(two, narrow_swap_pairs(two)));
}

LANES_INLINE float lanes_front_narrow(lanes_type_narrow a)
{
    return narrow_front(a.low);
}

LANES_INLINE void narrow_transpose(narrow_half square[4])
{
    const narrow_half low02 = narrow_mix_low(square[0], square[2]);
    const narrow_half low13 = narrow_mix_low(square[1], square[3]);
    const narrow_half high02 = narrow_mix_high(square[0], square[2]);
    const narrow_half high13 = narrow_mix_high(square[1], square[3]);
    square[0] = narrow_mix_low(low02, low13);
    square[1] = narrow_mix_high(low02, low13);
    square[2] = narrow_mix_low(high02, high13);
    square[3] = narrow_mix_high(high02, high13);
}

LANES_INLINE void lanes_load_records_narrow(const void *first, size_t stride, lanes_type_narrow columns[4])
{
    narrow_half rows[LANES_COUNT];
    LANES_UNROLLED
    for (size_t row = 0; row < LANES_COUNT; row++) {
        rows[row] = narrow_load((const float *)(const void *)((const char *)first + row * stride));
    }
    narrow_transpose(rows);
    narrow_transpose(rows + 4);
    LANES_UNROLLED
    for (size_t column = 0; column < 4; column++) {
        columns[column] = (lanes_type_narrow){rows[column], rows[column + 4]};
    }
}

LANES_INLINE void lanes_store_records_narrow(void *first, size_t stride, const lanes_type_narrow columns[4])
{
    narrow_half rows[LANES_COUNT] = {columns[0].low,  columns[1].low,  columns[2].low,  columns[3].low,
                                     columns[0].high, columns[1].high, columns[2].high, columns[3].high};
    narrow_transpose(rows);
    narrow_transpose(rows + 4);
    LANES_UNROLLED
    for (size_t row = 0; row < LANES_COUNT; row++) {
        narrow_store((float *)(void *)((char *)first + row * stride), rows[row]);
    }
}
#endif

#endif
