// What only AVX-512 does cheaply: to pack the lanes of a wave, and to move values between a ray a lane and eight lanes
// a ray. Its gathering and scattering instructions are not used, since they take several times as long as these.
#ifndef CUBBY_RUNTIME_CORE_VECTOR_AVX512_WAVES_H
#define CUBBY_RUNTIME_CORE_VECTOR_AVX512_WAVES_H

#include "runtime/core/vector/lanes.h"

#if LANES_HAVE_AVX512
// These take lanes as unsigned integers.
#define avx512_numbers() avx512_floats(_mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0))
#define avx512_add_bits(a, number) avx512_floats(_mm512_add_epi32(avx512_bits(a), _mm512_set1_epi32((int32_t)(number))))
#define avx512_multiply_bits(a, number)                                                                                \
    avx512_floats(_mm512_mullo_epi32(avx512_bits(a), _mm512_set1_epi32((int32_t)(number))))
#define avx512_add_lanes(a, b) avx512_floats(_mm512_add_epi32(avx512_bits(a), avx512_bits(b)))
#define avx512_least_bits(a, b) avx512_floats(_mm512_min_epu32(avx512_bits(a), avx512_bits(b)))
#define avx512_shift_right(a, count) avx512_floats(_mm512_srli_epi32(avx512_bits(a), (count)))

// These round once, so they are only for values that no answer's bits depend on.
#define avx512_multiply_add _mm512_fmadd_ps
#define avx512_multiply_subtract _mm512_fmsub_ps

// These take or give a bit for each lane, as lanes_signs() does.
#define avx512_count(bits) ((uint32_t)_mm_popcnt_u32(bits))
#define avx512_last_lane(bits) (31 - (uint32_t)__builtin_clz(bits))
#define avx512_first_lanes(count) (_bzhi_u32(0xFFFF, (uint32_t)((count) < 16 ? (count) : 16)))
#define avx512_at_least(a, number) _mm512_cmpge_epu32_mask(avx512_bits(a), _mm512_set1_epi32((int32_t)(number)))
#define avx512_below(a, number) _mm512_cmplt_epu32_mask(avx512_bits(a), _mm512_set1_epi32((int32_t)(number)))
#define avx512_no_less(a, b) _mm512_cmpge_epu32_mask(avx512_bits(a), avx512_bits(b))
#define avx512_nonzero(a) _mm512_test_epi32_mask(avx512_bits(a), avx512_bits(a))
#define avx512_store_chosen(address, bits, a) _mm512_mask_storeu_ps((void *)(address), (__mmask16)(bits), (a))
#define avx512_choose(bits, set, clear) _mm512_mask_blend_ps((__mmask16)(bits), (clear), (set))

// The lanes whose numbers, modulo 128, have their bits in a set.
AVX512_FUNCTION uint32_t avx512_find_members(const uint32_t set[4], __m512 numbers)
{
    const __m512 all_words = _mm512_broadcast_f32x4(_mm_loadu_ps((const float *)(const void *)set));
    const __m512 words = _mm512_permutevar_ps(all_words, _mm512_srli_epi32(avx512_bits(numbers), 5));
    return _mm512_test_epi32_mask(_mm512_rorv_epi32(avx512_bits(words), avx512_bits(numbers)), _mm512_set1_epi32(1));
}

// Compressing costs several times what a permutation does, so the lanes' numbers are compressed once, as a plan.
typedef __m512i avx512_packing;

AVX512_FUNCTION avx512_packing avx512_plan_packing(uint32_t bits)
{
    const __m512i numbers = avx512_bits(avx512_numbers());
    return _mm512_mask_compress_epi32(numbers, (__mmask16)bits, numbers);
}

// Stores the lanes of a plan in their order, and then others, to a whole vector.
#define avx512_store_packed(address, plan, a) lanes_store_avx512((address), _mm512_permutexvar_ps((plan), (a)))

#define avx512_store_packed_bytes(address, plan, a)                                                                    \
    _mm_storeu_si128((__m128i *)(void *)(address),                                                                     \
                     _mm512_cvtepi32_epi8(_mm512_permutexvar_epi32((plan), avx512_bits(a))))

// One field of sixteen records of five words.
AVX512_FUNCTION __m512 avx512_load_fifths(const void *records, uint32_t field)
{
    const float *words = (const float *)records;
    const __m512 places = avx512_add_bits(avx512_multiply_bits(avx512_numbers(), 5), field);
    const __m512 early =
        _mm512_permutex2var_ps(_mm512_loadu_ps(words), avx512_bits(places), _mm512_loadu_ps(words + 16));
    const __m512 late =
        _mm512_permutex2var_ps(_mm512_loadu_ps(words + 32), avx512_bits(places), _mm512_loadu_ps(words + 48));
    return _mm512_mask_permutexvar_ps(_mm512_mask_blend_ps(avx512_at_least(places, 32), early, late),
                                      avx512_at_least(places, 64), avx512_bits(places), _mm512_loadu_ps(words + 64));
}

// Stores the quarters of a row of avx512_transpose() at four offsets from `base`.
AVX512_FUNCTION void avx512_scatter_row(char *base, const size_t offsets[4], __m512 row)
{
    _mm_storeu_ps((float *)(void *)(base + offsets[0]), _mm512_castps512_ps128(row));
    _mm_storeu_ps((float *)(void *)(base + offsets[1]), _mm512_extractf32x4_ps(row, 1));
    _mm_storeu_ps((float *)(void *)(base + offsets[2]), _mm512_extractf32x4_ps(row, 2));
    _mm_storeu_ps((float *)(void *)(base + offsets[3]), _mm512_extractf32x4_ps(row, 3));
}

// To give each of sixteen rays eight lanes takes eight vectors. Vector i holds the pair of rays i and i + 8.
#define avx512_load_pair(one, other)                                                                                   \
    _mm512_insertf32x8(_mm512_castps256_ps512(lanes_load_avx2(one)), lanes_load_avx2(other), 1)

// From a ray in each lane, the vector of one pair.
AVX512_FUNCTION __m512 avx512_spread_pair(__m512 a, size_t pair)
{
    const __m512 fours = pair < 4 ? _mm512_shuffle_f32x4(a, a, _MM_SHUFFLE(2, 2, 0, 0))
                                  : _mm512_shuffle_f32x4(a, a, _MM_SHUFFLE(3, 3, 1, 1));
    switch (pair % 4) {
    case 0:
        return _mm512_permute_ps(fours, _MM_SHUFFLE(0, 0, 0, 0));
    case 1:
        return _mm512_permute_ps(fours, _MM_SHUFFLE(1, 1, 1, 1));
    case 2:
        return _mm512_permute_ps(fours, _MM_SHUFFLE(2, 2, 2, 2));
    default:
        return _mm512_permute_ps(fours, _MM_SHUFFLE(3, 3, 3, 3));
    }
}

// The same, for a pair that is not known when compiling. The first pair's plan is avx512_first_pair(), and each of the
// others has 1 more in every lane.
#define avx512_first_pair() avx512_floats(_mm512_set_epi32(8, 8, 8, 8, 8, 8, 8, 8, 0, 0, 0, 0, 0, 0, 0, 0))
#define avx512_spread_by(plan, a) _mm512_permutexvar_ps(avx512_bits(plan), (a))

// lanes_find_lowest() for sixteen rays, in two steps. This one halves the candidates of a pair.
AVX512_FUNCTION __m512d avx512_rank_pair(__m512 a)
{
    const __m512 places = avx512_floats(_mm512_set_epi32(7, 6, 5, 4, 3, 2, 1, 0, 7, 6, 5, 4, 3, 2, 1, 0));
    return _mm512_min_pd(_mm512_castps_pd(_mm512_unpacklo_ps(places, a)),
                         _mm512_castps_pd(_mm512_unpackhi_ps(places, a)));
}

AVX512_FUNCTION __m512d avx512_rank_four_pairs(const __m512d ranks[4])
{
    const __m512d early = _mm512_min_pd(_mm512_unpacklo_pd(ranks[0], ranks[1]), _mm512_unpackhi_pd(ranks[0], ranks[1]));
    const __m512d late = _mm512_min_pd(_mm512_unpacklo_pd(ranks[2], ranks[3]), _mm512_unpackhi_pd(ranks[2], ranks[3]));
    return _mm512_min_pd(_mm512_shuffle_f64x2(early, late, _MM_SHUFFLE(2, 0, 2, 0)),
                         _mm512_shuffle_f64x2(early, late, _MM_SHUFFLE(3, 1, 3, 1)));
}

// From the ranks of the eight pairs, a ray in each lane: the least of its eight lanes, and in `places` which that is.
AVX512_FUNCTION __m512 avx512_find_lowest(const __m512d ranks[8], __m512 *places)
{
    const __m512 early = _mm512_castpd_ps(avx512_rank_four_pairs(ranks));
    const __m512 late = _mm512_castpd_ps(avx512_rank_four_pairs(ranks + 4));
    const __m512 lows = avx512_floats(_mm512_set_epi32(30, 28, 22, 20, 14, 12, 6, 4, 26, 24, 18, 16, 10, 8, 2, 0));
    *places = _mm512_permutex2var_ps(early, avx512_bits(lows), late);
    return _mm512_permutex2var_ps(early, avx512_bits(avx512_add_bits(lows, 1)), late);
}

// Shifts each lane of `signs` left, and puts the sign of that lane of `a` into its lowest bit.
#define avx512_push_signs(signs, a) avx512_floats(_mm512_shldi_epi32(avx512_bits(signs), avx512_bits(a), 1))

// From the signs of the eight vectors, pushed in their order, a ray in each lane: its eight signs, the first highest.
// That is to transpose two squares of 8 by 8 bits, which is a product with a matrix over the field of two elements.
AVX512_FUNCTION __m512 avx512_sort_signs(__m512 signs)
{
    const __m128i squares = _mm512_cvtepi32_epi8(avx512_bits(signs));
    return avx512_floats(
        _mm512_cvtepu8_epi32(_mm_gf2p8affine_epi64_epi8(_mm_set1_epi64x(0x0102040810204080), squares, 0)));
}

// Of those eight signs, the place modulo 8 of one that is set and has a clear one next, going round. 0 if there is
// none.
AVX512_FUNCTION __m512 avx512_find_fall(__m512 signs)
{
    const __m512i bits = avx512_bits(signs);
    const __m512i nexts = _mm512_or_si512(_mm512_slli_epi32(bits, 1), _mm512_srli_epi32(bits, 7));
    return avx512_floats(_mm512_lzcnt_epi32(_mm512_andnot_si512(nexts, bits)));
}

// For each ray, the one of its eight lanes that its place names, modulo 8.
AVX512_FUNCTION __m512 avx512_pick(const __m512 pairs[8], __m512 places)
{
    const __m512i firsts = _mm512_set_epi32(24, 8, 24, 8, 24, 8, 24, 8, 16, 0, 16, 0, 16, 0, 16, 0);
    __m512 picked = avx512_floats(_mm512_or_si512(_mm512_and_si512(avx512_bits(places), _mm512_set1_epi32(7)), firsts));
    LANES_UNROLLED
    for (size_t pair = 0; pair < 8; pair += 2) {
        picked = _mm512_mask2_permutex2var_ps(pairs[pair], avx512_bits(picked), (__mmask16)(0x0303U << pair),
                                              pairs[pair + 1]);
    }
    return picked;
}
#endif

#endif
