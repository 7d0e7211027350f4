// The AVX2 form of lanes.h, which is the header to include.
#ifndef CUBBY_RUNTIME_CORE_VECTOR_AVX2_H
#define CUBBY_RUNTIME_CORE_VECTOR_AVX2_H

#if LANES_HAVE_X86
#include <immintrin.h>

typedef __m256 lanes_type_avx2;

#define AVX2_FUNCTION LANES_INLINE LANES_TARGET_avx2

#define lanes_load_avx2(address) _mm256_loadu_ps((const float *)(const void *)(address))
#define lanes_store_avx2(address, a) _mm256_storeu_ps((float *)(void *)(address), (a))
#define lanes_splat_avx2 _mm256_set1_ps
#define lanes_add_avx2 _mm256_add_ps
#define lanes_subtract_avx2 _mm256_sub_ps
#define lanes_multiply_avx2 _mm256_mul_ps
#define lanes_divide_avx2 _mm256_div_ps
#define lanes_square_root_avx2 _mm256_sqrt_ps
#define lanes_minimum_avx2 _mm256_min_ps
#define lanes_maximum_avx2 _mm256_max_ps
#define lanes_absolute_avx2(a) _mm256_andnot_ps(_mm256_set1_ps(-0.0F), (a))
#define lanes_less_avx2(a, b) _mm256_cmp_ps((a), (b), _CMP_LT_OQ)
#define lanes_less_or_equal_avx2(a, b) _mm256_cmp_ps((a), (b), _CMP_LE_OQ)
#define lanes_equal_avx2(a, b) _mm256_cmp_ps((a), (b), _CMP_EQ_OQ)
#define lanes_and_avx2 _mm256_and_ps
#define lanes_or_avx2 _mm256_or_ps
#define lanes_xor_avx2 _mm256_xor_ps
#define lanes_select_avx2(comparison, a, b) _mm256_blendv_ps((b), (a), (comparison))
#define lanes_signs_avx2(a) ((uint32_t)_mm256_movemask_ps(a))
#define lanes_rotate_avx2(a) _mm256_permutevar8x32_ps((a), _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0))
#define lanes_front_avx2(a) _mm_cvtss_f32(_mm256_castps256_ps128(a))

AVX2_FUNCTION __m256 lanes_lowest_avx2(__m256 a)
{
    a = _mm256_min_ps(a, _mm256_permute2f128_ps(a, a, 1));
    a = _mm256_min_ps(a, _mm256_shuffle_ps(a, a, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm256_min_ps(a, _mm256_shuffle_ps(a, a, _MM_SHUFFLE(2, 3, 0, 1)));
}
#endif

#endif
