/* Running checksums. Each call extends `sum` over more bytes. Adler-32 starts at 1, and the CRCs
 * at 0. */
#pragma once

#include <stddef.h>
#include <stdint.h>

uint32_t checksum_adler32(uint32_t sum, const void *bytes, size_t size);
uint32_t checksum_crc32(uint32_t sum, const void *bytes, size_t size);
uint64_t checksum_crc64(uint64_t sum, const void *bytes, size_t size);
