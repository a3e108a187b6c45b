/* Reads a sound file's bytes at any offset, through a buffer, and collects the pieces that are
 * found. This is what the walkers of each format share with layout.c. */
#pragma once

#include "scene/sound/layout.h"

#include <stdint.h>

typedef struct {
    int file;
    off_t size;
    uint8_t buffer[16384];
    off_t buffer_begin, buffer_end; /* the offsets of what the buffer holds */

    Layout *layout;
    size_t room; /* for pieces */
    bool is_out_of_memory;

    /* The format of the last recording, which the next must have in order to continue it. */
    off_t wav_format;      /* the offset of its "fmt " chunk */
    uint32_t frame_format; /* the bits of a frame's header that give the rate and the channels */
} Scanner;

void scanner_fill(Scanner *scanner, off_t at);

/* Past the end of the file, every byte is 0. */
static inline uint8_t byte_at(Scanner *scanner, off_t at) {
    if (at < scanner->buffer_begin || at >= scanner->buffer_end) scanner_fill(scanner, at);
    return scanner->buffer[at - scanner->buffer_begin];
}

/* Whether the bytes at an offset are those of `pattern`, in which '?' stands for any byte. */
static inline bool matches(Scanner *scanner, off_t at, const char *pattern) {
    for (; *pattern; pattern++, at++) {
        if (*pattern != '?' && byte_at(scanner, at) != (uint8_t)*pattern) return false;
    }
    return at <= scanner->size;
}

/* Unsigned numbers of up to 7 bytes. */
off_t big_endian_at(Scanner *scanner, off_t at, int bytes);
off_t little_endian_at(Scanner *scanner, off_t at, int bytes);

enum { ID3V1_BYTES = 128 };

/* The offset after one tag, of the kinds that taggers put round any sound, or else `at`. */
off_t skip_tag(Scanner *scanner, off_t at);

/* The offset after any number of tags and zeros. */
off_t skip_filler(Scanner *scanner, off_t at);

/* Adds a piece to the layout, or lengthens the last if this one continues it with no gap. */
void add_piece(Scanner *scanner, Piece piece);

bool last_piece_is(const Scanner *scanner, RecordingKind kind);

/* Whether a recording of a format that has a walker starts at an offset. */
bool starts_recording(Scanner *scanner, off_t at);

/* A walker adds the pieces of the recording that starts at `*at`, and moves `*at` past it. */
typedef marbler_status Walker(Scanner *scanner, off_t *at, marbler_error *error);

Walker walk_wav, walk_frames, walk_flac, walk_ogg, walk_matroska, walk_mp4, walk_aiff, walk_caf;

/* The signatures of the formats that take more than a pattern to recognize. */
bool starts_frames(Scanner *scanner, off_t at);
bool starts_flac(Scanner *scanner, off_t at);

#define WAV_SIGNATURE "RIFF????WAVE"
#define MATROSKA_SIGNATURE "\x1a\x45\xdf\xa3"

#define CUT_SHORT(error) BAD_INPUT(error, "it is cut short")
#define DAMAGED_AT(error, at) BAD_INPUT(error, "it is damaged at byte %lld", (long long)(at))
