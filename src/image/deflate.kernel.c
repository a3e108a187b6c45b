#include "image/deflate.h"

enum { LITERALS_A_FLUSH = 3, LITERALS_A_LOOK = 12 };

_Static_assert(7 + LITERALS_A_FLUSH * MAX_LITERAL_BITS <= MAX_PENDING_BITS,
               "the queue would spill");

/* Looks for a run only now and then, because a mispredicted branch costs more than ten literals. */
void KERNEL(put_bytes)(Bits *bits, const DeflateCode *code, const uint8_t *bytes, size_t size) {
    const uint8_t *end = bytes + size;
    Bits out = *bits;
    while (end - bytes >= 16) {
        uint64_t ahead[2];
        memcpy(ahead, bytes, sizeof ahead);
        if (!(ahead[0] | ahead[1])) {
            const size_t zeros = count_zeros(bytes, (size_t)(end - bytes));
            put_zeros(&out, code, zeros);
            bytes += zeros;
            continue;
        }
#pragma GCC unroll 12
        for (int i = 1; i <= LITERALS_A_LOOK; i++, bytes++) {
            bits_queue(&out, code->literals[*bytes].bits, code->literals[*bytes].count);
            if (i % LITERALS_A_FLUSH == 0) bits_flush(&out);
        }
    }
    for (; bytes < end; bytes++) bits_put(&out, code->literals[*bytes]);
    *bits = out;
}
