/* Deflate (RFC 1951) with a Huffman code that is fixed in advance. Usually the only matches that it
 * looks for are runs of zeros.
 *
 * On filtered renders this packs as tightly as ISA-L's own level 1. And a stretch that was coded
 * once can be pasted into any block that uses the same code. */
#pragma once

#include "base/isa.h"
#include "image/bits.h"

enum {
    MIN_MATCH = 3,
    MAX_MATCH = 258,
    MAX_LITERAL_BITS = 15,
    SMALL_BYTES = 16,
    DISTANCE_SYMBOLS = 30
};

typedef struct {
    Word literals[256];
    struct {
        uint8_t lows[SMALL_BYTES], highs[SMALL_BYTES], counts[SMALL_BYTES];
    } smalls; /* the literals from -8 to 7 again, by the byte */
    Word lengths[MAX_MATCH + 1], distances[DISTANCE_SYMBOLS];
    Word end;
    Bits header;
} DeflateCode;

/* Fits a code to bytes like these. It can still code any others. `matched` is the share of all
 * bytes that deflate_matching() will get. False if memory runs out. */
bool deflate_code_fit(DeflateCode *code, const uint8_t *sample, size_t size, double matched);
void deflate_code_free(DeflateCode *code);

/* A block is the code's header, any stretches of bytes, and an end that pads to a whole byte. Each
 * is false if memory runs out. */
bool deflate_bytes(Bits *bits, const DeflateCode *code, const uint8_t *bytes, size_t size, Isa isa);
bool deflate_end_block(Bits *bits, const DeflateCode *code);

typedef struct {
    uint32_t start;
    uint16_t room; /* for a match, in the rest of its stretch */
    uint16_t tag;  /* more of the hash, which spares most looks at the stream */
} MatchCandidate;

/* A hash table of where each short sequence of a stream's bytes last occurred. It starts as
 * {stream, step}. */
enum { MATCH_SLOT_BITS = 12 };
typedef struct {
    const uint8_t *stream;
    size_t step; /* between the places that are looked at: a pixel */
    MatchCandidate slots[1 << MATCH_SLOT_BITS];
} Matcher;

/* Codes a stretch of the stream with matches. They refer only to stretches that this function
 * coded, so the bytes between those may change later. It is slower, but packs a dithered gradient
 * twice as tightly. */
bool deflate_matching(Bits *bits, const DeflateCode *code, Matcher *matcher, size_t start,
                      size_t size, Isa isa);

/* How many zeros the bytes start with, up to what one literal and one match can say. */
static inline size_t count_zeros(const uint8_t *bytes, size_t size) {
    const size_t most = size < MAX_MATCH + 1 ? size : MAX_MATCH + 1;
    size_t count = 0;
    for (uint64_t eight = 0; count + sizeof eight <= most; count += sizeof eight) {
        memcpy(&eight, bytes + count, sizeof eight);
        if (eight) return count + (size_t)__builtin_ctzll(eight) / 8;
    }
    while (count < most && !bytes[count]) count++;
    return count;
}

DECLARE_KERNEL(put_bytes, Bits *bits, const DeflateCode *code, const uint8_t *bytes, size_t size);
