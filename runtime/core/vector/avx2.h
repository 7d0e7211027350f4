// The AVX2 form of lanes.h, which is the header to include.
#ifndef CUBBY_RUNTIME_CORE_VECTOR_AVX2_H
#define CUBBY_RUNTIME_CORE_VECTOR_AVX2_H

#if LANES_HAVE_X86
// As C++, GCC 12 warns of the vectors that its own AVX-512 functions leave undefined on purpose.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#include <immintrin.h>
#pragma GCC diagnostic pop
#else
#include <immintrin.h>
#endif

// Under clang-cl, <immintrin.h> declares only what the whole file is compiled for.
#if defined(__clang__) && defined(_MSC_VER)
// clang-format off
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
// clang-format on
#endif

typedef __m256 lanes_type_avx2;

#define AVX2_FUNCTION LANES_INLINE LANES_TARGET_avx2

#define lanes_load_avx2(address) _mm256_loadu_ps((const float *)(const void *)(address))
#define lanes_store_avx2(address, a) _mm256_storeu_ps((float *)(void *)(address), (a))
#define lanes_splat_avx2 _mm256_set1_ps
#define lanes_splat_bits_avx2(bits) _mm256_castsi256_ps(_mm256_set1_epi32((int32_t)(bits)))
#define lanes_load_splat_avx2 _mm256_broadcast_ss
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
#define lanes_and_not_avx2(a, b) _mm256_andnot_ps((b), (a))
#define lanes_or_avx2 _mm256_or_ps
#define lanes_xor_avx2 _mm256_xor_ps
#define lanes_select_avx2(comparison, a, b) _mm256_blendv_ps((b), (a), (comparison))
#define lanes_signs_avx2(a) ((uint32_t)_mm256_movemask_ps(a))
#define lanes_rotate_avx2(a) _mm256_permutevar8x32_ps((a), _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0))
#define lanes_front_holds_avx2(a) ((lanes_signs_avx2(a) & 1U) != 0)
#define lanes_front_avx2(a) _mm_cvtss_f32(_mm256_castps256_ps128(a))

AVX2_FUNCTION __m256 lanes_lowest_avx2(__m256 a)
{
    a = _mm256_min_ps(a, _mm256_permute2f128_ps(a, a, 1));
    a = _mm256_min_ps(a, _mm256_shuffle_ps(a, a, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm256_min_ps(a, _mm256_shuffle_ps(a, a, _MM_SHUFFLE(2, 3, 0, 1)));
}

AVX2_FUNCTION __m256 lanes_equal_bits_avx2(__m256 a, __m256 b)
{
    return _mm256_castsi256_ps(_mm256_cmpeq_epi32(_mm256_castps_si256(a), _mm256_castps_si256(b)));
}

AVX2_FUNCTION __m256 lanes_subtract_bits_avx2(__m256 a, __m256 b)
{
    return _mm256_castsi256_ps(_mm256_sub_epi32(_mm256_castps_si256(a), _mm256_castps_si256(b)));
}

AVX2_FUNCTION uint64_t lanes_find_lowest_avx2(__m256 a)
{
    const __m256i numbers = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    const __m256d four = _mm256_min_pd(_mm256_castsi256_pd(_mm256_unpacklo_epi32(numbers, _mm256_castps_si256(a))),
                                       _mm256_castsi256_pd(_mm256_unpackhi_epi32(numbers, _mm256_castps_si256(a))));
    const __m128d two = _mm_min_pd(_mm256_castpd256_pd128(four), _mm256_extractf128_pd(four, 1));
    return (uint64_t)_mm_cvtsi128_si64(_mm_castpd_si128(_mm_min_pd(two, _mm_unpackhi_pd(two, two))));
}

// Transposes the low halves of four vectors, and likewise the high halves.
AVX2_FUNCTION void avx2_transpose(const __m256 rows[4], __m256 columns[4])
{
    const __m256 low01 = _mm256_unpacklo_ps(rows[0], rows[1]);
    const __m256 low23 = _mm256_unpacklo_ps(rows[2], rows[3]);
    const __m256 high01 = _mm256_unpackhi_ps(rows[0], rows[1]);
    const __m256 high23 = _mm256_unpackhi_ps(rows[2], rows[3]);
    columns[0] = _mm256_shuffle_ps(low01, low23, _MM_SHUFFLE(1, 0, 1, 0));
    columns[1] = _mm256_shuffle_ps(low01, low23, _MM_SHUFFLE(3, 2, 3, 2));
    columns[2] = _mm256_shuffle_ps(high01, high23, _MM_SHUFFLE(1, 0, 1, 0));
    columns[3] = _mm256_shuffle_ps(high01, high23, _MM_SHUFFLE(3, 2, 3, 2));
}

// A row holds a record, and the fourth after it.
AVX2_FUNCTION __m256 avx2_load_row(const void *first, size_t stride, size_t row)
{
    const char *record = (const char *)first + row * stride;
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps((const float *)(const void *)record)),
                                _mm_loadu_ps((const float *)(const void *)(record + 4 * stride)), 1);
}

AVX2_FUNCTION void avx2_store_row(void *first, size_t stride, size_t row, __m256 values)
{
    char *record = (char *)first + row * stride;
    _mm_storeu_ps((float *)(void *)record, _mm256_castps256_ps128(values));
    _mm_storeu_ps((float *)(void *)(record + 4 * stride), _mm256_extractf128_ps(values, 1));
}

AVX2_FUNCTION void lanes_load_records_avx2(const void *first, size_t stride, __m256 columns[4])
{
    const __m256 rows[4] = {avx2_load_row(first, stride, 0), avx2_load_row(first, stride, 1),
                            avx2_load_row(first, stride, 2), avx2_load_row(first, stride, 3)};
    avx2_transpose(rows, columns);
}

AVX2_FUNCTION void lanes_store_records_avx2(void *first, size_t stride, const __m256 columns[4])
{
    __m256 rows[4];
    avx2_transpose(columns, rows);
    avx2_store_row(first, stride, 0, rows[0]);
    avx2_store_row(first, stride, 1, rows[1]);
    avx2_store_row(first, stride, 2, rows[2]);
    avx2_store_row(first, stride, 3, rows[3]);
}
#endif

#endif
