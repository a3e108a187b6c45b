/* Finds the samples of a WAV file, whose header may not tell how many there are.
 *
 * A WAV file is a list of RIFF chunks, each a four-letter name, a 32-bit length and that many
 * bytes. "fmt " describes the samples and "data" holds them. A program that streams has to write
 * the length of "data" before it knows it. */
#include "base/error.h"
#include "scene/sound/scanner.h"

enum { RIFF_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

/* Offsets in the "fmt " chunk. A block is one sample of every channel. */
enum { BYTES_A_SECOND = 16, BYTES_A_BLOCK = 20 };

/* Streaming programs state a length of 0, or one just under 2 GiB or 4 GiB. */
enum { LEAST_PLACEHOLDER = 0x7fff0000 };

/* Fewer unexplained bytes than this after the stated samples are not taken for more samples. */
enum { LEAST_UNSTATED_BYTES = 128 };

static off_t chunk_length(Scanner *scanner, off_t chunk) {
    return little_endian_at(scanner, chunk + 4, 4);
}

/* A chunk of odd length is followed by a byte of padding, which some writers leave out. */
static off_t after_chunk(Scanner *scanner, off_t chunk) {
    const off_t length = chunk_length(scanner, chunk), end = chunk + CHUNK_HEADER_BYTES + length;
    return end + (length % 2 == 1 && end < scanner->size && byte_at(scanner, end) == 0);
}

static bool is_whole_chunk(Scanner *scanner, off_t at) {
    for (int i = 0; i < 4; i++) {
        if (byte_at(scanner, at + i) < ' ' || byte_at(scanner, at + i) > '~') return false;
    }
    return after_chunk(scanner, at) <= scanner->size;
}

/* The offset after the chunks, tags and zeros that follow a recording's samples. */
static off_t skip_trailer(Scanner *scanner, off_t at) {
    while (!starts_recording(scanner, at)) {
        off_t next = skip_filler(scanner, at);
        if (next == at && is_whole_chunk(scanner, at)) next = after_chunk(scanner, at);
        if (next == at) break;
        at = next;
    }
    return at;
}

/* Samples of unknown length run up to the next header, a list of tags, or the end of the file. */
static off_t find_end_of_samples(Scanner *scanner, off_t at) {
    for (; at < scanner->size; at++) {
        if (matches(scanner, at, WAV_SIGNATURE) || matches(scanner, at, "LIST????INFO")) break;
        if (matches(scanner, at, "TAG") && scanner->size - at == ID3V1_BYTES) break;
    }
    return at;
}

/* Whether the length of "data" is something other than a count of the samples that were written. */
static bool is_length_unknown(Scanner *scanner, off_t riff, off_t format, off_t data) {
    const off_t length = chunk_length(scanner, data), end = after_chunk(scanner, data);
    if (length == 0) return true;
    if (end > scanner->size) {
        const off_t longest =
            MAX_SOUND_SECONDS * little_endian_at(scanner, format + BYTES_A_SECOND, 4);
        const off_t file_bytes = scanner->size - riff; /* which some writers state by mistake */
        return length >= LEAST_PLACEHOLDER || length > longest || length == file_bytes ||
               length == file_bytes - CHUNK_HEADER_BYTES;
    }
    /* A header may count only what was written first, or before a recorder lost its power. Then it
     * claims that the file ends there, and yet more follows that is no chunk, tag or recording. */
    const off_t rest = skip_trailer(scanner, end);
    return after_chunk(scanner, riff) <= end && !starts_recording(scanner, rest) &&
           scanner->size - rest >= LEAST_UNSTATED_BYTES;
}

static bool has_last_format(Scanner *scanner, off_t format) {
    if (!last_piece_is(scanner, RECORDING_WAV)) return false;
    uint8_t own[128]; /* which holds the chunk of any usual codec */
    const off_t length = CHUNK_HEADER_BYTES + chunk_length(scanner, format);
    if (length > (off_t)sizeof own) return false;
    for (off_t i = 0; i < length; i++) own[i] = byte_at(scanner, format + i);
    for (off_t i = 0; i < length; i++) {
        if (own[i] != byte_at(scanner, scanner->wav_format + i)) return false;
    }
    return true;
}

marbler_status walk_wav(Scanner *scanner, off_t *at, marbler_error *error) {
    const off_t riff = *at;
    off_t format = 0, data = riff + RIFF_HEADER_BYTES;
    for (; !matches(scanner, data, "data????"); data = after_chunk(scanner, data)) {
        if (data >= scanner->size) return CUT_SHORT(error);
        if (matches(scanner, data, "fmt ")) format = data;
    }
    if (format == 0) { /* It may come after the samples, where ffmpeg can seek it. */
        add_piece(scanner, (Piece){riff, scanner->size, .kind = RECORDING_CONTAINER});
        *at = scanner->size;
        return MARBLER_OK;
    }

    const off_t samples = data + CHUNK_HEADER_BYTES;
    off_t end = samples + chunk_length(scanner, data);
    if (is_length_unknown(scanner, riff, format, data)) end = find_end_of_samples(scanner, samples);
    if (end > scanner->size) return CUT_SHORT(error);
    *at = skip_trailer(scanner, end);
    /* What else follows the samples is some program's own metadata, and no sound is lost with it.
     */
    while (*at < scanner->size && !starts_recording(scanner, *at))
        *at = find_end_of_samples(scanner, *at + 1);

    const off_t block = little_endian_at(scanner, format + BYTES_A_BLOCK, 2);
    if (block > 0) end -= (end - samples) % block;
    if (end == samples) return MARBLER_OK;
    const bool continues = has_last_format(scanner, format);
    add_piece(scanner, (Piece){continues ? samples : riff, end, RECORDING_WAV, continues});
    scanner->wav_format = format;
    return MARBLER_OK;
}
