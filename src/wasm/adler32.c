/* ISA-L's Adler-32, by way of zlib's. ISA-L 2.30 declares its plain C version with one type and
 * defines it with another, which WebAssembly's type check refuses. */
#include <isa-l/igzip_lib.h>
#include <zlib.h>

uint32_t isal_adler32(uint32_t init, const unsigned char *buf, uint64_t len) {
    return (uint32_t)adler32_z(init, buf, (size_t)len);
}
