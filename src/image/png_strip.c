/* Applies PNG's Sub and Up filters to a band of rows, and deflates the band into an IDAT chunk. */
#include "image/png_strip.h"

#include "base/checksum.h"
#include "image/png_chunk.h"

#include <stdlib.h>
#include <zlib.h>

enum { FILTER_SUB = 1, FILTER_UP = 2 };

/* Paints and filters a band. */
typedef struct {
    const Band *band;
    Painter painter;
    size_t pixel_size, stride;
    uint8_t *filtered, *pixels; /* one allocation */
} Scanner;

static bool scanner_create(Scanner *scanner, const Band *band, Painter painter) {
    const size_t pixel = pixel_bytes(band->format), stride = row_bytes(band->format);
    uint8_t *memory = malloc((size_t)(band->rows + 1) * stride + pixel);
    if (!memory) return false;
    *scanner = (Scanner){band, painter, pixel, stride, memory, memory + stride + pixel};
    memset(memory + stride, 0, pixel); /* what the Sub filter sees past the edge */
    return true;
}

/* Paints the pixels that are needed to filter `columns` of the band's first `rows` rows. */
static void paint(const Scanner *scanner, int rows, Extent columns) {
    if (extent_is_empty(columns)) return;
    const int top = scanner->band->top;
    scanner->painter.paint(scanner->pixels, scanner->stride, scanner->painter.picture,
                           (Extent){top, top + rows},
                           (Extent){max_int(columns.begin - 1, 0), columns.end});
}

static void subtract(uint8_t *restrict difference, const uint8_t *a, const uint8_t *b,
                     size_t size) {
    for (size_t i = 0; i < size; i++) difference[i] = (uint8_t)(a[i] - b[i]);
}

static void to_big_endian(uint16_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) words[i] = __builtin_bswap16(words[i]);
}

/* A band's first row takes the Sub filter, since the row above it belongs to another strip. */
static uint8_t filter_for(int row) { return row == 0 ? FILTER_SUB : FILTER_UP; }

/* Puts some columns of a painted row in `filtered`, and returns their size. */
static size_t scan(const Scanner *scanner, int row, Extent columns) {
    if (extent_is_empty(columns)) return 0;
    const size_t pixel = scanner->pixel_size, start = (size_t)columns.begin * pixel;
    const size_t size = (size_t)columns.end * pixel - start;
    const uint8_t *pixels = scanner->pixels + (size_t)row * scanner->stride + start;
    subtract(scanner->filtered, pixels,
             pixels - (filter_for(row) == FILTER_SUB ? pixel : scanner->stride), size);
    if (scanner->band->format.bit_depth == 16)
        to_big_endian((uint16_t *)scanner->filtered, size / 2);
    return size;
}

static void piece_clear(Piece *piece) {
    bits_clear(&piece->bits);
    piece->filtered_size = 0;
    piece->adler = 1;
}

static bool piece_append(Piece *piece, const Piece *more) {
    piece->adler = (uint32_t)adler32_combine(piece->adler, more->adler, (long)more->filtered_size);
    piece->filtered_size += more->filtered_size;
    return bits_append(&piece->bits, &more->bits);
}

/* Fits the Huffman code to the band's second row, which is the first to take the Up filter. */
static bool fit_code(DeflateCode *code, Scanner *scanner) {
    const Extent all = {0, scanner->band->format.width}, moving = scanner->band->moving;
    const int rows = min_int(scanner->band->rows, 2);
    paint(scanner, rows, all);
    return deflate_code_fit(code, scanner->filtered, scan(scanner, rows - 1, all),
                            1 - (double)max_int(moving.end - moving.begin, 0) / all.end);
}

static void count_bytes(Piece *piece, const uint8_t *filtered, size_t size) {
    piece->adler = checksum_adler32(piece->adler, filtered, size);
    piece->filtered_size += size;
}

static bool add_bytes(Piece *piece, const StripTemplate *template, const uint8_t *filtered,
                      size_t size) {
    count_bytes(piece, filtered, size);
    return deflate_bytes(&piece->bits, &template->code, filtered, size, template->band.isa);
}

/* In the stream, each row's filter comes before its bytes. So a still is in one stretch, from after
 * one row's moving columns up to the next row's. */
static bool code_stills(StripTemplate *template, Scanner *scanner) {
    const Band *band = &template->band;
    const Extent sides[] = {{0, band->moving.begin}, {band->moving.end, band->format.width}};
    const size_t line = scanner->stride + 1, size = (size_t)band->rows * line;
    uint8_t *stream = malloc(size);
    if (!stream) return false;
    for (int side = 0; side < 2; side++) paint(scanner, band->rows, sides[side]);
    for (int row = 0; row < band->rows; row++) {
        uint8_t *start = stream + (size_t)row * line;
        *start = filter_for(row);
        for (int side = 0; side < 2; side++)
            memcpy(start + 1 + (size_t)sides[side].begin * scanner->pixel_size, scanner->filtered,
                   scan(scanner, row, sides[side]));
    }

    Matcher matcher = {stream, .step = scanner->pixel_size};
    for (int row = 0; row <= band->rows; row++) piece_clear(&template->stills[row]);
    bool has_room = bits_append(&template->stills[0].bits, &template->code.header);
    for (size_t row = 0, start = 0; has_room && row <= (size_t)band->rows; row++) {
        const size_t end =
            row * line +
            (row < (size_t)band->rows ? 1 + (size_t)sides[0].end * scanner->pixel_size : 0);
        count_bytes(&template->stills[row], stream + start, end - start);
        has_room = deflate_matching(&template->stills[row].bits, &template->code, &matcher, start,
                                    end - start, band->isa);
        start = row * line + 1 + (size_t)sides[1].begin * scanner->pixel_size;
    }
    free(stream);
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
    free(scanner.filtered);
    return has_room;
}

void strip_template_free(StripTemplate *template) {
    deflate_code_free(&template->code);
    for (int row = 0; row <= STRIP_ROWS; row++) bits_free(&template->stills[row].bits);
}

static bool splice_rows(Piece *strip, const StripTemplate *template, Scanner *scanner) {
    const Band *band = &template->band;
    paint(scanner, band->rows, band->moving);
    for (int row = 0; row < band->rows; row++) {
        if (!piece_append(strip, &template->stills[row]) ||
            !add_bytes(strip, template, scanner->filtered, scan(scanner, row, band->moving)))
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
    free(scanner.filtered);
    return has_room;
}
