// Which vector instructions this build can use.
#ifndef CUBBY_RUNTIME_CORE_VECTOR_TARGETS_H
#define CUBBY_RUNTIME_CORE_VECTOR_TARGETS_H

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define LANES_HAVE_X86 1
#define LANES_HAVE_NEON 0
#elif defined(__aarch64__) || defined(_M_ARM64)
#define LANES_HAVE_X86 0
#define LANES_HAVE_NEON 1
#else
#define LANES_HAVE_X86 0
#define LANES_HAVE_NEON 0
#endif

#endif
