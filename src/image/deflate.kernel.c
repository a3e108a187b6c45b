/* The vector loop that Huffman-codes literal bytes. After PNG filtering nearly every byte is near
 * 0, so their codewords come from a small table in a register, and eight are joined into one word.
 */
#include "image/deflate.h"

#include "base/maths.h"
#include "base/simd.h"

enum {
    GROUP = 8,
    MOST_GROUPS = 128,
    BLOCK = 4 * MAX_LANES,
    MOST_JOINED = MAX_PENDING_BITS - 7,
    NOT_JOINED = 64
};

typedef uint64_t vulong __attribute__((vector_size(4 * LANES)));

typedef struct {
    uint64_t bits[MOST_GROUPS], counts[MOST_GROUPS];
    uint64_t awkward; /* a bit for each vector with a group that starts a run, or is not joined */
} Joined;

/* The codewords of each lane's four bytes, end to end. */
SIMD vuint join_fours(vuint *count, const DeflateCode *code, vbytes index) {
    const vuint lows = vlook_up_bytes(code->smalls.lows, index),
                highs = vlook_up_bytes(code->smalls.highs, index),
                ends = vlook_up_bytes(code->smalls.counts, index) * 0x01010101U;
    const vuint evens = (lows & 0x00ff00ffU) | (highs & 0x00ff00ffU) << 8,
                odds = (lows & 0xff00ff00U) >> 8 | (highs & 0xff00ff00U);
    const vint is_joined =
        (((vuint)index & 0xf0f0f0f0U) == 0) & ((vint)(ends >> 24) <= MOST_JOINED / 2);
    *count = ends >> 24 | (~(vuint)is_joined & NOT_JOINED);
    return (evens & 0xffffU) | (odds & 0xffffU) << (ends & 31) | (evens >> 16) << (ends >> 8 & 31) |
           (odds >> 16) << (ends >> 16 & 31);
}

SIMD void join_groups(Joined *joined, const DeflateCode *code, const uint8_t *bytes, int groups) {
    joined->awkward = 0;
    for (int i = 0; i < groups; i += LANES / 2, bytes += sizeof(vuint)) {
        vbytes own, next;
        memcpy(&own, bytes, sizeof own);
        memcpy(&next, bytes + GROUP, sizeof next);
        const vulong zeros = (vulong)((vulong)(own | next) == 0);
        vuint count;
        const vuint bits = join_fours(&count, code, own + SMALL_BYTES / 2);

        const vulong first_count = (vulong)count & UINT32_MAX;
        const vulong both = ((vulong)bits & UINT32_MAX) | ((vulong)bits >> 32)
                                                              << (first_count % NOT_JOINED),
                     both_count = first_count + ((vulong)count >> 32);
        memcpy(joined->bits + i, &both, sizeof both);
        memcpy(joined->counts + i, &both_count, sizeof both_count);
        joined->awkward |= (uint64_t)vany(vless_int((vint)((MOST_JOINED - both_count) | zeros), 0))
                           << i / (LANES / 2);
    }
}

SIMD void put_literals(Bits *out, const DeflateCode *code, const uint8_t *bytes) {
#pragma GCC unroll 8
    for (int i = 0; i < GROUP; i++) {
        bits_queue(out, code->literals[bytes[i]].bits, code->literals[bytes[i]].count);
        if (i % 3 == 1) bits_flush(out);
    }
}

_Static_assert(3 * MAX_LITERAL_BITS <= MOST_JOINED, "the queue would spill");

/* A shorter run saves nothing. */
SIMD bool starts_run(const uint8_t *bytes, size_t size) {
    uint64_t ahead[2] = {1};
    if (size >= sizeof ahead) memcpy(ahead, bytes, sizeof ahead);
    return !(ahead[0] | ahead[1]);
}

SIMD void put_run(Bits *out, const DeflateCode *code, size_t zeros) {
    bits_put(out, code->literals[0]);
    bits_queue(out, code->lengths[zeros - 1].bits, code->lengths[zeros - 1].count);
    bits_put(out, code->distances[0]);
}

SIMD bool is_plain_block(const Joined *joined, size_t at) {
    return (joined->awkward >> at / sizeof(vbytes)) % (1U << BLOCK / sizeof(vbytes)) == 0;
}

SIMD void put_plain_block(Bits *out, const Joined *joined, size_t first) {
    const uint64_t *bits = joined->bits + first, *counts = joined->counts + first;
#pragma GCC unroll 8
    for (int i = 0; i < BLOCK / GROUP; i++) {
        bits_queue(out, bits[i], (unsigned)counts[i]);
        bits_flush(out);
    }
}

/* Reads one group past the last. Returns how many bytes were coded: a final run of zeros may make
 * that more than the groups hold. */
SIMD size_t put_groups(Bits *out, const DeflateCode *code, const uint8_t *bytes, size_t size,
                       int groups) {
    const bool joins = LANES > 4; /* narrower sets cannot look up in a vector */
    Joined joined;
    if (joins) join_groups(&joined, code, bytes, groups);
    size_t at = 0;
    while (at < (size_t)groups * GROUP) {
        if (joins && at % BLOCK == 0 && is_plain_block(&joined, at)) {
            put_plain_block(out, &joined, at / GROUP);
            at += BLOCK;
            continue;
        }
        if (starts_run(bytes + at, size - at)) {
            const size_t zeros = count_zeros(bytes + at, size - at);
            put_run(out, code, zeros);
            for (at += zeros; at % GROUP != 0 && at < size; at++)
                bits_put(out, code->literals[bytes[at]]);
            continue;
        }
        if (joins && joined.counts[at / GROUP] < NOT_JOINED) {
            bits_queue(out, joined.bits[at / GROUP], (unsigned)joined.counts[at / GROUP]);
            bits_flush(out);
        } else {
            put_literals(out, code, bytes + at);
        }
        at += GROUP;
    }
    return at;
}

void KERNEL(put_bytes)(Bits *bits, const DeflateCode *code, const uint8_t *bytes, size_t size) {
    Bits out = *bits;
    for (size_t taken = 0; size > 0; bytes += taken, size -= taken) {
        if (starts_run(bytes, size)) {
            put_run(&out, code, taken = count_zeros(bytes, size));
        } else if (size >= BLOCK + GROUP) {
            taken =
                put_groups(&out, code, bytes, size,
                           min_int((int)((size - GROUP) / BLOCK) * (BLOCK / GROUP), MOST_GROUPS));
        } else if (size >= GROUP) {
            put_literals(&out, code, bytes);
            taken = GROUP;
        } else {
            bits_put(&out, code->literals[*bytes]);
            taken = 1;
        }
    }
    *bits = out;
}
