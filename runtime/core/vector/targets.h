// Which vector instructions this build can use.
#ifndef CUBBY_RUNTIME_CORE_VECTOR_TARGETS_H
#define CUBBY_RUNTIME_CORE_VECTOR_TARGETS_H

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define LANES_HAVE_X86 1
#else
#define LANES_HAVE_X86 0
#endif

// Windows aligns the stack to 16 bytes, and GCC there spills wider vectors as if it were aligned for them.
#if LANES_HAVE_X86 && defined(__GNUC__) && !defined(_WIN32)
#define LANES_HAVE_AVX512 1
#else
#define LANES_HAVE_AVX512 0
#endif

#if defined(__aarch64__) || defined(_M_ARM64)
#define LANES_HAVE_NEON 1
#else
#define LANES_HAVE_NEON 0
#endif

// A WebAssembly module cannot ask at run time, so it has vectors if it is compiled with -msimd128.
#if defined(__wasm_simd128__)
#define LANES_HAVE_WASM 1
#else
#define LANES_HAVE_WASM 0
#endif

#define LANES_HAVE_NARROW (LANES_HAVE_X86 || LANES_HAVE_NEON || LANES_HAVE_WASM)

// The cubby_kernel of the vectors of four floats, which every processor of this kind has.
#if LANES_HAVE_X86
#define LANES_NARROW_KERNEL CUBBY_KERNEL_SSE2
#elif LANES_HAVE_NEON
#define LANES_NARROW_KERNEL CUBBY_KERNEL_NEON
#elif LANES_HAVE_WASM
#define LANES_NARROW_KERNEL CUBBY_KERNEL_WASM_SIMD
#else
#define LANES_NARROW_KERNEL CUBBY_KERNEL_SCALAR
#endif

#endif
