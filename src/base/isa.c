/* Asks the CPU which instruction sets it has. */
#include "base/isa.h"

bool isa_is_supported(Isa isa) {
#ifdef HAS_AVX2_KERNELS
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                          __builtin_cpu_supports("fma");
    if (isa == ISA_AVX2) return has_avx2;
#endif
#ifdef HAS_AVX512_KERNELS
    if (isa == ISA_AVX512) {
        return has_avx2 && __builtin_cpu_supports("avx512f") &&
               __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl");
    }
#endif
    return isa == ISA_AUTO || isa == ISA_BASELINE;
}

Isa isa_best(void) {
    if (isa_is_supported(ISA_AVX512)) return ISA_AVX512;
    return isa_is_supported(ISA_AVX2) ? ISA_AVX2 : ISA_BASELINE;
}
