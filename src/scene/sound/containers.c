/* Finds where an Ogg, Matroska, MP4, AIFF or CAF recording ends, from its outermost structure
 * alone. ffmpeg reads and checks what is inside, and anything after it that is no other recording.
 */
#include "base/error.h"
#include "scene/sound/scanner.h"

/* Adds a recording that stops at `end` if another one follows, and otherwise runs to the file's
 * end. */
static marbler_status add_recording(Scanner *scanner, off_t *at, off_t end, RecordingKind kind) {
    if (end <= *at ||
        !(starts_recording(scanner, end) || starts_recording(scanner, skip_filler(scanner, end))))
        end = scanner->size;
    add_piece(scanner, (Piece){*at, end, .kind = kind});
    *at = end;
    return MARBLER_OK;
}

/* RFC 3533: all of a recording's streams begin on its first pages, so a stream that begins after
 * any other page belongs to the next recording. */
marbler_status walk_ogg(Scanner *scanner, off_t *at, marbler_error *error) {
    (void)error;
    enum { FLAGS = 5, BEGINS_STREAM = 2, SEGMENT_COUNT = 26, SEGMENT_LENGTHS = 27 };
    off_t page = *at;
    for (bool has_begun = false; matches(scanner, page, "OggS");) {
        const bool begins_stream = byte_at(scanner, page + FLAGS) & BEGINS_STREAM;
        if (begins_stream && has_begun) break;
        has_begun |= !begins_stream;
        const int segments = byte_at(scanner, page + SEGMENT_COUNT);
        off_t bytes = SEGMENT_LENGTHS + segments;
        for (int i = 0; i < segments; i++) bytes += byte_at(scanner, page + SEGMENT_LENGTHS + i);
        page += bytes;
    }
    return add_recording(scanner, at, page, RECORDING_OGG);
}

/* Reads an EBML length (RFC 8794), whose leading zero bits tell how many more bytes it has, and
 * moves
 * `*at` past it. A length of all ones means "unknown", and gives -1. */
static off_t read_ebml_length(Scanner *scanner, off_t *at) {
    const int first = byte_at(scanner, *at);
    int more = 0;
    while (more < 7 && !(first & 0x80 >> more)) more++;
    const off_t length =
        (off_t)(first & 0x7f >> more) << 8 * more | big_endian_at(scanner, *at + 1, more);
    *at += 1 + more;
    return length == ((off_t)1 << 7 * (1 + more)) - 1 ? -1 : length;
}

#define SEGMENT_ID "\x18\x53\x80\x67"

/* The offset of the length of the Segment that follows a Matroska header, or 0 if there is none. */
static off_t find_segment(Scanner *scanner, off_t at) {
    if (!matches(scanner, at, MATROSKA_SIGNATURE)) return 0;
    at += 4;
    const off_t length = read_ebml_length(scanner, &at);
    return length > 0 && matches(scanner, at + length, SEGMENT_ID) ? at + length + 4 : 0;
}

/* Matroska and WebM are a header and one Segment. Browsers record it with an unknown length. */
marbler_status walk_matroska(Scanner *scanner, off_t *at, marbler_error *error) {
    off_t end = find_segment(scanner, *at);
    if (end == 0) return add_recording(scanner, at, scanner->size, RECORDING_CONTAINER);
    const off_t length = read_ebml_length(scanner, &end);
    if (length > 0) {
        end += length;
        if (end > scanner->size) return CUT_SHORT(error);
    } else {
        while (end < scanner->size && !find_segment(scanner, end)) end++;
    }
    return add_recording(scanner, at, end, RECORDING_CONTAINER);
}

/* MP4 is a list of boxes, each a length and a name. The first is "ftyp". */
marbler_status walk_mp4(Scanner *scanner, off_t *at, marbler_error *error) {
    (void)error;
    enum { BOX_HEADER_BYTES = 8, HAS_LONG_LENGTH = 1 };
    off_t box = *at;
    do {
        off_t length = big_endian_at(scanner, box, 4);
        if (length == HAS_LONG_LENGTH)
            length = big_endian_at(scanner, box + BOX_HEADER_BYTES + 1, 7);
        if (length < BOX_HEADER_BYTES) break;
        box += length;
    } while (box < scanner->size && !matches(scanner, box, "????ftyp"));
    return add_recording(scanner, at, box, RECORDING_CONTAINER);
}

/* AIFF is one chunk. In a stream, SoX gives it a length just under 2 GiB. */
marbler_status walk_aiff(Scanner *scanner, off_t *at, marbler_error *error) {
    enum { CHUNK_HEADER_BYTES = 8, LEAST_PLACEHOLDER = 0x7e000000 };
    const off_t length = big_endian_at(scanner, *at + 4, 4),
                end = *at + CHUNK_HEADER_BYTES + length;
    /* Writers may count a byte of padding that they leave out, or the header itself. */
    if (end - scanner->size > CHUNK_HEADER_BYTES && length < LEAST_PLACEHOLDER)
        return CUT_SHORT(error);
    return add_recording(scanner, at, end, RECORDING_CONTAINER);
}

/* CAF is a list of chunks, each a name and a 64-bit length. That of "data" is -1 in a stream. */
marbler_status walk_caf(Scanner *scanner, off_t *at, marbler_error *error) {
    (void)error;
    enum { FILE_HEADER_BYTES = 8, CHUNK_HEADER_BYTES = 12 };
    off_t chunk = *at + FILE_HEADER_BYTES;
    while (chunk < scanner->size && !matches(scanner, chunk, "caff")) {
        if (matches(scanner, chunk, "data\xff\xff\xff\xff\xff\xff\xff\xff"))
            return add_recording(scanner, at, scanner->size, RECORDING_OPEN_CAF);
        chunk += CHUNK_HEADER_BYTES + big_endian_at(scanner, chunk + 5, 7);
    }
    return add_recording(scanner, at, chunk, RECORDING_CONTAINER);
}
