/* Deflate (RFC 1951) with a Huffman code that ISA-L fits to a sample. Matches are runs of zeros or,
 * where they are asked for, LZ77 matches found through a hash table. */
#include "image/deflate.h"

#include "base/maths.h"

#include <isa-l/igzip_lib.h>
#include <stdlib.h>

enum { END_SYMBOL = 256, FIRST_LENGTH_SYMBOL = 257 };

/* Shorter runs are mostly coded as literals. */
enum { MIN_ZEROS = 16 };

/* Filtered bytes take under two bits each, so a shorter match would save nothing. */
enum { LEAST_MATCHED = 16, USUAL_MATCHED = 32, WINDOW = 1 << 15 };

/* Lengths share symbols in groups that double in size every fourth symbol. */
static int length_symbol(size_t length) {
    const unsigned past_least = (unsigned)length - MIN_MATCH;
    if (length == MAX_MATCH) return FIRST_LENGTH_SYMBOL + 28;
    const int extra_bits = max_int(0, 29 - __builtin_clz(past_least | 1));
    return FIRST_LENGTH_SYMBOL + 4 * extra_bits + (int)(past_least >> extra_bits);
}

/* A sample is small, so it is mixed with what any filtered row is like: mostly near zero. */
static void count_symbols(struct isal_huff_histogram *histogram, const uint8_t *sample, size_t size,
                          double matched) {
    enum { SEEN = 256 };
    uint64_t *counts = histogram->lit_len_histogram;
    for (int symbol = 0; symbol < ISAL_DEF_LIT_LEN_SYMBOLS; symbol++) {
        const int magnitude = symbol < END_SYMBOL ? abs((int8_t)symbol) : 8;
        counts[symbol] = 1 + 8 * size / (size_t)((1 + magnitude) * (1 + magnitude));
    }
    size_t runs = 0, literals = 0;
    for (size_t i = 0; i < size; literals++) {
        const size_t zeros = count_zeros(sample + i, size - i);
        counts[sample[i]] += SEEN;
        if (zeros >= MIN_ZEROS) counts[length_symbol(zeros - 1)] += SEEN;
        runs += zeros >= MIN_ZEROS;
        i += zeros >= MIN_ZEROS ? zeros : 1;
    }
    /* What is not in runs may be matched. Most matches are short, and reach back a row or more. */
    const double matches = matched * SEEN * (double)literals / USUAL_MATCHED;
    const int shortest = length_symbol(LEAST_MATCHED), lengths = 8, far = 16;
    for (int i = 0; i < lengths; i++) counts[shortest + i] += (uint64_t)(matches / lengths);
    for (int i = 0; i < DISTANCE_SYMBOLS; i++)
        histogram->dist_histogram[i] =
            1 + (uint64_t)(matches / (DISTANCE_SYMBOLS - far) / (i >= far ? 1 : 16));
    histogram->dist_histogram[0] += SEEN * (runs + 1);
}

_Static_assert(IGZIP_DECODE_OFFSET == 0, "ISA-L lists the codes of all distances");

/* ISA-L keeps a codeword's length in the low five bits. */
static Word unpack(uint32_t entry) { return (Word){entry >> 5, entry & 31}; }

bool deflate_code_fit(DeflateCode *code, const uint8_t *sample, size_t size, double matched) {
    struct isal_huff_histogram histogram = {0};
    struct isal_hufftables tables;
    count_symbols(&histogram, sample, size, matched);
    isal_create_hufftables(&tables, &histogram);

    for (int i = 0; i < END_SYMBOL; i++) {
        code->literals[i] = (Word){tables.lit_table[i], tables.lit_table_sizes[i]};
    }
    for (int i = 0; i < SMALL_BYTES; i++) {
        const Word word = code->literals[(uint8_t)(i - SMALL_BYTES / 2)];
        code->smalls.lows[i] = (uint8_t)word.bits;
        code->smalls.highs[i] = (uint8_t)(word.bits >> 8);
        code->smalls.counts[i] = (uint8_t)word.count;
    }
    for (int length = MIN_MATCH; length <= MAX_MATCH; length++)
        code->lengths[length] = unpack(tables.len_table[length - MIN_MATCH]);
    for (int i = 0; i < DISTANCE_SYMBOLS; i++)
        code->distances[i] = (Word){tables.dcodes[i], tables.dcodes_sizes[i]};
    code->end = (Word){tables.lit_table[END_SYMBOL], tables.lit_table_sizes[END_SYMBOL]};

    tables.deflate_hdr[0] &= 0xfe; /* not the last block */
    const unsigned spare = tables.deflate_hdr_extra_bits;
    if (!bits_append_bytes(&code->header, tables.deflate_hdr, tables.deflate_hdr_count))
        return false;
    bits_put(&code->header,
             (Word){tables.deflate_hdr[tables.deflate_hdr_count] & ((1U << spare) - 1), spare});
    return true;
}

void deflate_code_free(DeflateCode *code) { bits_free(&code->header); }

bool deflate_bytes(Bits *bits, const DeflateCode *code, const uint8_t *bytes, size_t size,
                   Isa isa) {
    if (!bits_reserve(bits, size * MAX_LITERAL_BITS / 8 + 1)) return false;
    RUN_KERNEL(isa, put_bytes, bits, code, bytes, size);
    return true;
}

/* Distances share symbols in groups that double in size every second symbol. */
static void put_match(Bits *bits, const DeflateCode *code, size_t length, size_t distance) {
    const unsigned past_least = (unsigned)distance - 1,
                   extra_bits = (unsigned)max_int(0, 30 - __builtin_clz(past_least | 1));
    const Word words[] = {code->lengths[length],
                          code->distances[2 * extra_bits + (past_least >> extra_bits)]};
    for (int i = 0; i < 2; i++) bits_queue(bits, words[i].bits, words[i].count);
    bits_put(bits, (Word){past_least & ((1U << extra_bits) - 1), extra_bits});
}

static uint64_t eight_at(const uint8_t *bytes) {
    uint64_t eight = 0;
    memcpy(&eight, bytes, sizeof eight);
    return eight;
}

/* How many bytes two places have in common. The count may stop a little short of `most`. */
static size_t common_length(const uint8_t *a, const uint8_t *b, size_t most) {
    size_t length = 0;
    for (; length + 8 <= most; length += 8) {
        const uint64_t difference = eight_at(a + length) ^ eight_at(b + length);
        if (difference) return length + (size_t)__builtin_ctzll(difference) / 8;
    }
    return length;
}

/* Codes the literals between two matches. They are usually too few to be worth the vector kernel.
 */
static void put_between(Bits *bits, const DeflateCode *code, const uint8_t *bytes, size_t size,
                        Isa isa) {
    if (size < 4 * (size_t)MAX_LANES) {
        for (size_t i = 0; i < size; i++) bits_put(bits, code->literals[bytes[i]]);
    } else {
        Bits copy = *bits; /* so that the caller's can stay in registers */
        RUN_KERNEL(isa, put_bytes, &copy, code, bytes, size);
        *bits = copy;
    }
}

static size_t least_of(size_t a, size_t b) { return a < b ? a : b; }

/* Enters a place in the hash table. Returns the last place with the same hash, and the room that
 * both places have for a match. */
static MatchCandidate swap_candidate(Matcher *matcher, size_t at, size_t end) {
    const uint8_t *bytes = matcher->stream + at;
    const uint64_t hash =
        (eight_at(bytes) * 0x9e3779b97f4a7c15U + eight_at(bytes + 8)) * 0xbf58476d1ce4e5b9U;
    MatchCandidate *slot = &matcher->slots[hash >> (64 - MATCH_SLOT_BITS)], last = *slot;
    *slot = (MatchCandidate){(uint32_t)at, (uint16_t)least_of(end - at, MAX_MATCH),
                             (uint16_t)(hash >> (48 - MATCH_SLOT_BITS))};
    const bool is_like = last.tag == slot->tag && at - last.start <= WINDOW;
    last.room = is_like ? (uint16_t)least_of(last.room, slot->room) : 0;
    return last;
}

/* The search takes ever longer steps while it finds no match, so that a busy picture costs little.
 */
bool deflate_matching(Bits *bits, const DeflateCode *code, Matcher *matcher, size_t start,
                      size_t size, Isa isa) {
    if (!bits_reserve(bits, size * MAX_LITERAL_BITS / 8 + 1)) return false;
    const uint8_t *stream = matcher->stream;
    const size_t end = start + size, step = matcher->step;
    Bits out = *bits;
    for (size_t at = start; at + LEAST_MATCHED <= end;) {
        const MatchCandidate last = swap_candidate(matcher, at, end);
        const size_t seen = last.start;
        const size_t length = last.room ? common_length(stream + at, stream + seen, last.room) : 0;
        const size_t zeros = eight_at(stream + at) ? 0 : count_zeros(stream + at, end - at);
        /* A run has by far the cheapest distance, so a match must be much longer to beat it. */
        if (zeros > 0 && length < zeros + LEAST_MATCHED) {
            while (at > start && !stream[at - 1]) at--;
            const size_t run = count_zeros(stream + at, end - at);
            put_between(&out, code, stream + start, at + 1 - start, isa);
            put_match(&out, code, run - 1, 1);
            at = start = at + run;
            continue;
        }
        if (length < LEAST_MATCHED) {
            at += step * (1 + (at - start) / 128);
            continue;
        }
        put_between(&out, code, stream + start, at - start, isa);
        put_match(&out, code, length, at - seen);
        start = at + length;
        at += ((uint32_t)length + (uint32_t)step - 1) / (uint32_t)step * step;
    }
    *bits = out;
    RUN_KERNEL(isa, put_bytes, bits, code, stream + start, end - start);
    return true;
}

/* An empty stored block is deflate's way to reach the end of a byte. */
bool deflate_end_block(Bits *bits, const DeflateCode *code) {
    if (!bits_reserve(bits, 8)) return false;
    bits_put(bits, code->end);
    bits_put(bits, (Word){0, 3});
    bits_put(bits, (Word){0, (8 - bits->pending_count) % 8});
    bits_put(bits, (Word){0xffff0000, 32});
    return true;
}
