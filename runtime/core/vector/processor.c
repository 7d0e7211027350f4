#include "runtime/core/container.h"
#include "runtime/core/vector/targets.h"

#if LANES_HAVE_X86 && defined(_MSC_VER)
#include <immintrin.h>
#include <intrin.h>

#if defined(__clang__)
__attribute__((target("xsave")))
#endif
static bool
processor_has_avx2(void)
{
    int registers[4];
    __cpuid(registers, 1);
    const int avx_and_xsave = 3 << 27;
    if ((registers[2] & avx_and_xsave) != avx_and_xsave || (_xgetbv(0) & 6) != 6) {
        return false;
    }
    __cpuidex(registers, 7, 0);
    const int avx2_and_bmi = (1 << 3) | (1 << 5) | (1 << 8);
    return (registers[1] & avx2_and_bmi) == avx2_and_bmi;
}
#elif LANES_HAVE_X86
// The compiler's library asks the processor once, at start. Asking on each open would cost a virtual machine more
// than the rest of a trusted open.
static bool processor_has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}
#endif

#if LANES_HAVE_AVX512
// That leaves out the first processors with AVX-512, which slow their clocks to run it.
static bool processor_has_avx512(void)
{
    return __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi2") &&
           __builtin_cpu_supports("gfni");
}
#endif

cubby_kernel cubbyi_choose_kernel(cubby_kernel wanted)
{
    const cubby_kernel baseline = LANES_NARROW_KERNEL;
#if LANES_HAVE_X86
    const cubby_kernel best = processor_has_avx2() ? CUBBY_KERNEL_AVX2 : baseline;
#else
    const cubby_kernel best = baseline;
#endif
#if LANES_HAVE_AVX512
    if ((wanted == CUBBY_KERNEL_BEST || wanted == CUBBY_KERNEL_AVX512) && best != baseline && processor_has_avx512()) {
        return CUBBY_KERNEL_AVX512;
    }
#endif
    if (wanted == CUBBY_KERNEL_BEST) {
        return best;
    }
    return wanted == CUBBY_KERNEL_SCALAR || wanted == baseline || wanted == best ? wanted : CUBBY_KERNEL_BEST;
}
