/* The scanner's buffer and list of pieces, and the tags that any format may have round it. */
#include "scene/sound/scanner.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ID3V2_HEADER_BYTES = 10, APE_HEADER_BYTES = 32 };

void scanner_fill(Scanner *scanner, off_t at) {
    const ssize_t count = pread(scanner->file, scanner->buffer, sizeof scanner->buffer, at);
    const size_t filled = count > 0 ? (size_t)count : 0;
    memset(scanner->buffer + filled, 0, sizeof scanner->buffer - filled);
    scanner->buffer_begin = at;
    scanner->buffer_end = at + (off_t)sizeof scanner->buffer;
}

off_t big_endian_at(Scanner *scanner, off_t at, int bytes) {
    off_t number = 0;
    for (int i = 0; i < bytes; i++) number = number << 8 | byte_at(scanner, at + i);
    return number;
}

off_t little_endian_at(Scanner *scanner, off_t at, int bytes) {
    off_t number = 0;
    for (int i = 0; i < bytes; i++) number |= (off_t)byte_at(scanner, at + i) << 8 * i;
    return number;
}

/* ID3v2 states its length in four bytes of 7 bits each, without its header and optional footer. */
static off_t id3v2_bytes(Scanner *scanner, off_t at) {
    const bool has_footer = byte_at(scanner, at + 5) & 0x10;
    off_t length = 0;
    for (int i = 6; i < ID3V2_HEADER_BYTES; i++)
        length = length << 7 | (byte_at(scanner, at + i) & 0x7f);
    return length + (has_footer ? 2 * ID3V2_HEADER_BYTES : ID3V2_HEADER_BYTES);
}

/* Lyrics3 states its length only at its end, so the end is searched for. */
static off_t lyrics3_bytes(Scanner *scanner, off_t at) {
    enum { LONGEST = 1000000 };
    for (off_t end = at; end < scanner->size && end - at < LONGEST; end++) {
        if (matches(scanner, end, "LYRICS200") || matches(scanner, end, "LYRICSEND"))
            return end + (off_t)strlen("LYRICS200") - at;
    }
    return 0;
}

off_t skip_tag(Scanner *scanner, off_t at) {
    off_t length = 0;
    if (matches(scanner, at, "ID3") && byte_at(scanner, at + 3) <= 4)
        length = id3v2_bytes(scanner, at);
    else if (matches(scanner, at, "TAG"))
        length = ID3V1_BYTES;
    else if (matches(scanner, at, "APETAGEX"))
        length = APE_HEADER_BYTES + little_endian_at(scanner, at + 12, 4);
    else if (matches(scanner, at, "LYRICSBEGIN"))
        length = lyrics3_bytes(scanner, at);
    return at + length <= scanner->size ? at + length : at;
}

off_t skip_filler(Scanner *scanner, off_t at) {
    while (at < scanner->size) {
        const off_t next = byte_at(scanner, at) == 0 ? at + 1 : skip_tag(scanner, at);
        if (next == at) return at;
        at = next;
    }
    return scanner->size;
}

bool last_piece_is(const Scanner *scanner, RecordingKind kind) {
    const Layout *layout = scanner->layout;
    return layout->count > 0 && layout->pieces[layout->count - 1].kind == kind;
}

void add_piece(Scanner *scanner, Piece piece) {
    Layout *layout = scanner->layout;
    if (scanner->is_out_of_memory) return;
    if (piece.continues && layout->pieces[layout->count - 1].end == piece.begin) {
        layout->pieces[layout->count - 1].end = piece.end;
        return;
    }
    if (layout->count == scanner->room) {
        const size_t room = 2 * scanner->room + 8;
        Piece *larger = realloc(layout->pieces, room * sizeof *larger);
        scanner->is_out_of_memory = !larger;
        if (!larger) return;
        layout->pieces = larger;
        scanner->room = room;
    }
    layout->pieces[layout->count++] = piece;
}
