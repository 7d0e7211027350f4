// Compiles the kernel that LANES_KERNEL names once for each set of instructions. It has no guard: see lanes.h.
// NOLINTBEGIN(readability-duplicate-include)
#define LANES_SET scalar
#include LANES_KERNEL
#undef LANES_SET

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
