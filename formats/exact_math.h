// Switches off fused multiply-add, so that every machine computes the same bits whatever flags a project builds with.
// It must come before any arithmetic, so the headers that every source file starts from include it first.
#ifndef CUBBY_FORMATS_EXACT_MATH_H
#define CUBBY_FORMATS_EXACT_MATH_H

#if defined(__FAST_MATH__)
#error "Cubby relies on IEEE arithmetic: compile it without -ffast-math"
#endif

#if defined(__clang__)
#pragma clang fp contract(off)
#elif defined(__GNUC__)
// GCC ignores the standard pragma. And when GCC 12 packs neighbouring statements into vectors, it drops a rounding
// from double to float and back.
#pragma GCC optimize("fp-contract=off", "no-tree-slp-vectorize")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#else
#pragma STDC FP_CONTRACT OFF
#endif

#endif
