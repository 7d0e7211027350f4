// The AVX-512 form of lanes.h, which is the header to include. It has sixteen lanes, and only the operations that work
// lane by lane.
#ifndef CUBBY_RUNTIME_CORE_VECTOR_AVX512_H
#define CUBBY_RUNTIME_CORE_VECTOR_AVX512_H

#if LANES_HAVE_AVX512
typedef __m512 lanes_type_avx512;

#define AVX512_FUNCTION LANES_INLINE LANES_TARGET_avx512

#define avx512_bits _mm512_castps_si512
#define avx512_floats _mm512_castsi512_ps
// The processor compares into a mask register, and kernels expect lanes.
#define avx512_spread(mask) avx512_floats(_mm512_movm_epi32(mask))

#define lanes_load_avx512(address) _mm512_loadu_ps((const void *)(address))
#define lanes_store_avx512(address, a) _mm512_storeu_ps((void *)(address), (a))
#define lanes_splat_avx512 _mm512_set1_ps
#define lanes_splat_bits_avx512(bits) avx512_floats(_mm512_set1_epi32((int32_t)(bits)))
#define lanes_load_splat_avx512(address) _mm512_set1_ps(*(address))
#define lanes_subtract_bits_avx512(a, b) avx512_floats(_mm512_sub_epi32(avx512_bits(a), avx512_bits(b)))
#define lanes_add_avx512 _mm512_add_ps
#define lanes_subtract_avx512 _mm512_sub_ps
#define lanes_multiply_avx512 _mm512_mul_ps
#define lanes_divide_avx512 _mm512_div_ps
#define lanes_square_root_avx512 _mm512_sqrt_ps
#define lanes_minimum_avx512 _mm512_min_ps
#define lanes_maximum_avx512 _mm512_max_ps
#define lanes_absolute_avx512 _mm512_abs_ps
#define lanes_less_avx512(a, b) avx512_spread(_mm512_cmp_ps_mask((a), (b), _CMP_LT_OQ))
#define lanes_less_or_equal_avx512(a, b) avx512_spread(_mm512_cmp_ps_mask((a), (b), _CMP_LE_OQ))
#define lanes_equal_avx512(a, b) avx512_spread(_mm512_cmp_ps_mask((a), (b), _CMP_EQ_OQ))
#define lanes_equal_bits_avx512(a, b) avx512_spread(_mm512_cmpeq_epi32_mask(avx512_bits(a), avx512_bits(b)))
#define lanes_and_avx512 _mm512_and_ps
#define lanes_and_not_avx512(a, b) _mm512_andnot_ps((b), (a))
#define lanes_or_avx512 _mm512_or_ps
#define lanes_xor_avx512 _mm512_xor_ps
#define lanes_select_avx512(comparison, a, b)                                                                          \
    avx512_floats(_mm512_ternarylogic_epi32(avx512_bits(comparison), avx512_bits(a), avx512_bits(b), 0xCA))
#define lanes_signs_avx512(a) ((uint32_t)_mm512_movepi32_mask(avx512_bits(a)))
#define lanes_front_avx512(a) _mm_cvtss_f32(_mm512_castps512_ps128(a))

// Transposes each quarter of four vectors.
AVX512_FUNCTION void avx512_transpose(const __m512 rows[4], __m512 columns[4])
{
    const __m512 low01 = _mm512_unpacklo_ps(rows[0], rows[1]);
    const __m512 low23 = _mm512_unpacklo_ps(rows[2], rows[3]);
    const __m512 high01 = _mm512_unpackhi_ps(rows[0], rows[1]);
    const __m512 high23 = _mm512_unpackhi_ps(rows[2], rows[3]);
    columns[0] = _mm512_shuffle_ps(low01, low23, _MM_SHUFFLE(1, 0, 1, 0));
    columns[1] = _mm512_shuffle_ps(low01, low23, _MM_SHUFFLE(3, 2, 3, 2));
    columns[2] = _mm512_shuffle_ps(high01, high23, _MM_SHUFFLE(1, 0, 1, 0));
    columns[3] = _mm512_shuffle_ps(high01, high23, _MM_SHUFFLE(3, 2, 3, 2));
}
#endif

#endif
