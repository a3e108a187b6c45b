/* Instruction sets, and the choice of kernel at run time.
 *
 * A file named *.kernel.c is compiled once for each instruction set. It defines KERNEL(name), its
 * header says DECLARE_KERNEL(name, parameters), and callers write RUN_KERNEL(isa, name, ...).
 * It may define a constant in the same way, such as a table row of its own functions. That is
 * declared with DECLARE_KERNEL_DATA, and KERNEL_FOR gives its address. */
#pragma once

#include <stdbool.h>

/* The baseline is SSE2 on x86-64, NEON on AArch64, and SIMD128 in WebAssembly. */
typedef enum { ISA_AUTO, ISA_BASELINE, ISA_AVX2, ISA_AVX512 } Isa;

/* Buffers and counts that are multiples of this suit the widest vectors, and so all of them. */
enum { MAX_LANES = 16 };

/* A gather reads this many 16-bit words from each index, wanted or not. */
enum { GATHER_WORDS = 8 };

/* Whether the build has kernels for an instruction set, and the CPU can run them. */
bool isa_is_supported(Isa isa);
Isa isa_best(void);

#define DECLARE_KERNEL(name, ...)                                                                  \
    void name##_baseline(__VA_ARGS__), name##_avx2(__VA_ARGS__), name##_avx512(__VA_ARGS__)
#define DECLARE_KERNEL_DATA(type, name)                                                            \
    extern const type name##_baseline, name##_avx2, name##_avx512

#if defined(HAS_AVX512_KERNELS)
#define KERNEL_FOR(isa, name)                                                                      \
    ((isa) == ISA_AVX512 ? &name##_avx512 : (isa) == ISA_AVX2 ? &name##_avx2 : &name##_baseline)
#elif defined(HAS_AVX2_KERNELS)
#define KERNEL_FOR(isa, name) ((isa) == ISA_AVX2 ? &name##_avx2 : &name##_baseline)
#else
#define KERNEL_FOR(isa, name) ((void)(isa), &name##_baseline)
#endif

#define RUN_KERNEL(isa, name, ...) KERNEL_FOR(isa, name)(__VA_ARGS__)

#define KERNEL(name) KERNEL_EXPAND(name, KERNEL_ISA)
#define KERNEL_EXPAND(name, isa) KERNEL_JOIN(name, isa)
#define KERNEL_JOIN(name, isa) name##_##isa
