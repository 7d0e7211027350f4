// Compiles the kernel that LANES_KERNEL names for each set of vector instructions, but not for plain C. It has no
// guard: see lanes.h.
// NOLINTBEGIN(readability-duplicate-include)
#if LANES_HAVE_NARROW
#define LANES_SET narrow
#include LANES_KERNEL
#undef LANES_SET
#endif

#if LANES_HAVE_X86
#define LANES_SET avx2
#include LANES_KERNEL
#undef LANES_SET
#endif
// NOLINTEND(readability-duplicate-include)

#undef LANES_KERNEL
