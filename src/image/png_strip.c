#include "image/png_strip.h"

#include "image/png_chunk.h"

#include <isa-l/igzip_lib.h>
#include <stdlib.h>
#include <zlib.h>

enum { FILTER_SUB = 1, FILTER_UP = 2 };

/* Paints and filters a band from the top, with just two rows of pixels in memory. */
typedef struct {
    const Band *band;
    Painter painter;
    size_t pixel_size;
    uint8_t *memory, *rows[2], *filtered;
} Scanner;

static bool scanner_create(Scanner *scanner, const Band *band, Painter painter) {
    const size_t pixel = pixel_bytes(band->format);
    /* Each row has a pixel of zeros in front, which is what the Sub filter sees past the edge. */
    const size_t stride = (size_t)(band->format.width + 1) * pixel;
    uint8_t *memory = calloc(3, stride);
    if (!memory) return false;
    *scanner = (Scanner){band,
                         painter,
                         pixel,
                         memory,
                         .rows = {memory + pixel, memory + stride + pixel},
                         .filtered = memory + 2 * stride};
    return true;
}

static void subtract(uint8_t *restrict difference, const uint8_t *a, const uint8_t *b,
                     size_t size) {
    for (size_t i = 0; i < size; i++) difference[i] = (uint8_t)(a[i] - b[i]);
}

static void to_big_endian(uint16_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) words[i] = __builtin_bswap16(words[i]);
}

/* The row above the first belongs to another strip, so the first looks left instead. */
static uint8_t filter_for(int row) { return row == 0 ? FILTER_SUB : FILTER_UP; }

/* Puts some columns of a row in `filtered`, and returns their size. The row above comes first. */
static size_t scan(Scanner *scanner, int row, Extent columns) {
    if (extent_is_empty(columns)) return 0;
    const size_t pixel = scanner->pixel_size, start = (size_t)columns.begin * pixel;
    const size_t size = (size_t)columns.end * pixel - start;
    const bool looks_left = filter_for(row) == FILTER_SUB;
    uint8_t *pixels = scanner->rows[row % 2];
    const Extent needed = {max_int(columns.begin - looks_left, 0), columns.end};
    scanner->painter.paint(pixels, scanner->painter.picture, scanner->band->top + row, needed);
    const uint8_t *guess = looks_left ? pixels - pixel : scanner->rows[(row + 1) % 2];
    subtract(scanner->filtered, pixels + start, guess + start, size);
    if (scanner->band->format.bit_depth == 16)
        to_big_endian((uint16_t *)scanner->filtered, size / 2);
    return size;
}

static void piece_clear(Piece *piece) {
    bits_clear(&piece->bits);
    piece->filtered_size = 0;
    piece->adler = 1;
}

static void piece_count(Piece *piece, const uint8_t *filtered, size_t size) {
    piece->adler = isal_adler32(piece->adler, filtered, size);
    piece->filtered_size += size;
}

static bool piece_append(Piece *piece, const Piece *more) {
    piece->adler = (uint32_t)adler32_combine(piece->adler, more->adler, (long)more->filtered_size);
    piece->filtered_size += more->filtered_size;
    return bits_append(&piece->bits, &more->bits);
}

/* One row from the band's middle is sample enough, and it takes two to filter it. */
static bool fit_code(DeflateCode *code, Scanner *scanner) {
    const Extent all = {0, scanner->band->format.width};
    const int row = scanner->band->rows / 2;
    if (row > 0) scan(scanner, row - 1, all);
    return deflate_code_fit(code, scanner->filtered, scan(scanner, row, all));
}

static bool add_still(Piece *piece, const DeflateCode *code, const uint8_t *filtered, size_t size) {
    piece_count(piece, filtered, size);
    return deflate_tightly(&piece->bits, code, filtered, size);
}

static bool code_stills(StripTemplate *template, Scanner *scanner) {
    const Band *band = &template->band;
    const DeflateCode *code = &template->code;
    const Extent left = {0, band->moving.begin}, right = {band->moving.end, band->format.width};
    for (int row = 0; row <= band->rows; row++) piece_clear(&template->stills[row]);
    bool has_room = bits_append(&template->stills[0].bits, &code->header);
    for (int row = 0; has_room && row < band->rows; row++) {
        Piece *before = &template->stills[row], *after = before + 1;
        has_room = add_still(before, code, &(uint8_t){filter_for(row)}, 1) &&
                   add_still(before, code, scanner->filtered, scan(scanner, row, left)) &&
                   add_still(after, code, scanner->filtered, scan(scanner, row, right));
    }
    return has_room;
}

bool strip_template_create(StripTemplate *template, Band band, Painter typical) {
    /* The pixel after the last that moves is filtered against it. */
    if (!extent_is_empty(band.moving))
        band.moving.end = min_int(band.moving.end + 1, band.format.width);
    *template = (StripTemplate){.band = band};
    Scanner scanner;
    if (!scanner_create(&scanner, &template->band, typical)) return false;
    const bool has_room = fit_code(&template->code, &scanner) && code_stills(template, &scanner);
    free(scanner.memory);
    return has_room;
}

void strip_template_free(StripTemplate *template) {
    deflate_code_free(&template->code);
    for (int row = 0; row <= STRIP_ROWS; row++) bits_free(&template->stills[row].bits);
}

static bool splice_rows(Piece *strip, const StripTemplate *template, Scanner *scanner) {
    const Band *band = &template->band;
    for (int row = 0; row < band->rows; row++) {
        if (!piece_append(strip, &template->stills[row])) return false;
        const size_t size = scan(scanner, row, band->moving);
        piece_count(strip, scanner->filtered, size);
        if (!deflate_quickly(&strip->bits, &template->code, scanner->filtered, size, band->isa))
            return false;
    }
    return piece_append(strip, &template->stills[band->rows]) &&
           deflate_end_block(&strip->bits, &template->code);
}

bool strip_encode(Piece *strip, const StripTemplate *template, Painter painter) {
    Bits *chunk = &strip->bits;
    Scanner scanner;
    piece_clear(strip);
    if (!bits_reserve(chunk, CHUNK_HEAD) || !scanner_create(&scanner, &template->band, painter))
        return false;
    chunk->size = CHUNK_HEAD;
    const bool has_room =
        splice_rows(strip, template, &scanner) && bits_reserve(chunk, CHUNK_OVERHEAD);
    if (has_room) chunk->size = chunk_seal(chunk->bytes, "IDAT", chunk->size - CHUNK_HEAD);
    free(scanner.memory);
    return has_room;
}
