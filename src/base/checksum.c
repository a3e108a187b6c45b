/* Checksums, from Intel's ISA-L library. */
#include "base/checksum.h"

#include <isa-l/crc.h>
#include <isa-l/crc64.h>
#include <isa-l/igzip_lib.h>

/* ISA-L 2.30 returns with the upper halves of the vector registers in use. Until they are cleared,
 * Intel's CPUs run plain code that calls libm many times more slowly. */
static uint64_t after_vzeroupper(uint64_t sum) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx")) __asm__ volatile("vzeroupper" : "+r"(sum));
#endif
    return sum;
}

uint32_t checksum_adler32(uint32_t sum, const void *bytes, size_t size) {
    return (uint32_t)after_vzeroupper(isal_adler32(sum, bytes, size));
}

uint32_t checksum_crc32(uint32_t sum, const void *bytes, size_t size) {
    return (uint32_t)after_vzeroupper(crc32_gzip_refl(sum, bytes, size));
}

uint64_t checksum_crc64(uint64_t sum, const void *bytes, size_t size) {
    return after_vzeroupper(crc64_ecma_refl(sum, bytes, size));
}
