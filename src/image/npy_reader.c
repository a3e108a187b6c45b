/* NumPy's .npy format, versions 1 to 3: a magic word, a Python dictionary, and the numbers. */
#include "image/voxels.h"

#include "base/error.h"
#include "base/text.h"
#include "image/map.h"

#include <float.h>
#include <stdlib.h>

enum { MOST_HEADER = 4096, MOST_NUMBER_BYTES = 16 };

typedef struct {
    char kind; /* b, u, i or f, for bool, unsigned, signed and float */
    int bytes;
    bool is_big_endian, is_fortran;
    int shape[3];
} Layout;

static marbler_status read_header(char header[MOST_HEADER], FILE *file, marbler_error *error) {
    uint8_t start[12] = {0};
    const size_t got = fread(start, 1, 10, file);
    if (got == 0) return BAD_INPUT(error, "the file is empty");
    if (memcmp(start, "PK", 2) == 0)
        return BAD_INPUT(error, "it is an .npz archive; save the one array with numpy.save");
    if (memcmp(start, "\x93NUMPY", got < 6 ? got : 6) != 0)
        return BAD_INPUT(error, "not a NumPy .npy file");
    const bool has_length = got == 10 && (start[6] == 1 || fread(start + 10, 1, 2, file) == 2);
    const size_t length =
        start[8] | (size_t)start[9] << 8 | (size_t)start[10] << 16 | (size_t)start[11] << 24;
    if (length >= MOST_HEADER) return BAD_INPUT(error, "its header is too long for a plain array");
    if (!has_length || fread(header, 1, length, file) != length)
        return BAD_INPUT(error, "the file is cut short in its header");
    header[length] = '\0';
    return MARBLER_OK;
}

/* What follows a key and its colon, or nothing. */
static const char *entry(const char *header, const char *key) {
    const char *name = strstr(header, key), *colon = name ? strchr(name, ':') : NULL;
    return colon ? text_skip_spaces(colon + 1) : "";
}

static marbler_status parse_type(Layout *layout, const char *type, marbler_error *error) {
    static const char *const KNOWN[] = {"f2", "f4", "f8", "f16", "u1", "u2", "u4",
                                        "u8", "i1", "i2", "i4",  "i8", "b1"};
    for (size_t i = 0; *type && type[1] && i < LENGTH_OF(KNOWN); i++) {
        const size_t length = strlen(KNOWN[i]);
        if (strncmp(type + 2, KNOWN[i], length) != 0 || type[2 + length] != *type) continue;
        layout->kind = *KNOWN[i];
        layout->bytes = (int)strtol(KNOWN[i] + 1, NULL, 10);
        layout->is_big_endian = type[1] == '>';
        return MARBLER_OK;
    }
    return BAD_INPUT(error, "expected floats, integers or booleans, but its type is %.*s",
                     min_int((int)strcspn(type, ",\n"), 24), type);
}

static marbler_status parse_shape(Layout *layout, const char *shape, marbler_error *error) {
    const int spelt = min_int((int)strcspn(shape, ")\n") + 1, 60);
    double sides[4] = {0};
    int count = 0;
    for (const char *at = shape + (*shape == '('); count < 4; at += strspn(at, "L, ")) {
        char *end = NULL;
        sides[count] = (double)strtol(at, &end, 10);
        if (end == at) break;
        at = end;
        count++;
    }
    if (count != 3 || fmin(fmin(sides[0], sides[1]), sides[2]) < 2)
        return BAD_INPUT(error, "expected 3 dimensions of at least 2 cells, but its shape is %.*s",
                         spelt, shape);
    if (fmax(fmax(sides[0], sides[1]), sides[2]) > MOST_VOXEL_SIDE ||
        sides[0] * sides[1] * sides[2] > MOST_VOXELS)
        return BAD_INPUT(error,
                         "its shape %.*s is past the limit of 320 cubed cells, and %d a side",
                         spelt, shape, MOST_VOXEL_SIDE);
    for (int i = 0; i < 3; i++) layout->shape[i] = (int)sides[i];
    return MARBLER_OK;
}

/* IEEE 754's binary formats. Sixteen bytes are an x87's ten, whose first bit is not hidden. */
static double float_of(uint64_t bits, unsigned top, int bytes) {
    const int exponent_bits = bytes == 2   ? 5
                              : bytes == 4 ? 8
                              : bytes == 8 ? 11
                                           : 15,
              fraction_bits = bytes == 2   ? 10
                              : bytes == 4 ? 23
                              : bytes == 8 ? 52
                                           : 63;
    const int most = (1 << exponent_bits) - 1,
              head = (int)(bytes == 16 ? top : bits >> fraction_bits), exponent = head & most;
    const uint64_t one = UINT64_C(1) << fraction_bits;
    if (exponent == most) return NAN;
    return ldexp((double)((bits & (one - 1)) | (exponent ? one : 0)),
                 max_int(exponent, 1) - most / 2 - fraction_bits) *
           (head > most ? -1 : 1);
}

static double number_of(const uint8_t *bytes, const Layout *layout) {
    uint64_t halves[2] = {0};
    for (int i = 0; i < layout->bytes; i++)
        halves[i / 8] |= (uint64_t)bytes[layout->is_big_endian ? layout->bytes - 1 - i : i]
                         << 8 * (i % 8);
    if (layout->kind == 'f') return float_of(halves[0], (uint16_t)halves[1], layout->bytes);
    const bool is_negative = layout->kind == 'i' && halves[0] >> (8 * layout->bytes - 1);
    return is_negative ? 0 : (double)halves[0];
}

/* Leaves a float in each cell. A density below 0 is 0. */
static marbler_status read_cells(Voxels *voxels, float *peak, const Layout *layout, FILE *file,
                                 marbler_error *error) {
    const int fastest = layout->is_fortran ? 0 : 2, slowest = 2 - fastest;
    uint8_t line[MOST_VOXEL_SIDE * MOST_NUMBER_BYTES];
    int at[3] = {0};
    for (int i = 0; i < layout->shape[slowest] * layout->shape[1]; i++) {
        const size_t count = (size_t)layout->shape[fastest];
        if (fread(line, (size_t)layout->bytes, count, file) != count)
            return BAD_INPUT(error, "the file is cut short: it has %d of its %d rows", i,
                             layout->shape[slowest] * layout->shape[1]);
        at[slowest] = i / layout->shape[1];
        at[1] = i % layout->shape[1];
        for (at[fastest] = 0; at[fastest] < layout->shape[fastest]; at[fastest]++) {
            const double number = number_of(line + (ptrdiff_t)at[fastest] * layout->bytes, layout);
            if (!(fabs(number) <= FLT_MAX))
                return BAD_INPUT(error,
                                 "cell [%d, %d, %d] is not finite; numpy.nan_to_num mends that",
                                 at[0], at[1], at[2]);
            const float density = (float)greater(number, 0);
            memcpy(voxels_layer(voxels, at[2]) + (ptrdiff_t)at[1] * voxels->columns + at[0],
                   &density, sizeof density);
            *peak = density > *peak ? density : *peak;
        }
    }
    return MARBLER_OK;
}

/* Integers of one or two bytes span their type's range, as an image's do. Wider ones are what NumPy
 * makes unasked, so they span their own. */
static double full_scale(const Layout *layout, float peak) {
    if (layout->kind == 'f') return 1;
    if (layout->kind == 'b' || layout->bytes > 2) return fmax(peak, 1);
    return exp2(8 * layout->bytes - (layout->kind == 'i')) - 1;
}

static marbler_status read_body(Voxels *voxels, const Layout *layout, FILE *file,
                                marbler_error *error) {
    TRY(voxels_create(voxels, layout->shape[0], layout->shape[1], layout->shape[2], HEIGHT_WORDS,
                      error));

    float peak = FLT_MIN;
    TRY(read_cells(voxels, &peak, layout, file, error));
    voxels->unit = (float)(peak / full_scale(layout, peak) / UINT16_MAX);
    for (int layer = 0; layer < voxels->layers; layer++) {
        uint32_t *cells = voxels_layer(voxels, layer);
        for (int i = 0; i < voxels->rows * voxels->columns; i++) {
            float density = 0;
            memcpy(&density, &cells[i], sizeof density);
            cells[i] = code_of(density / peak);
        }
        voxels_pair_layer(voxels, layer);
    }
    return MARBLER_OK;
}

marbler_status voxels_read_npy(Voxels *voxels, FILE *file, marbler_error *error) {
    char header[MOST_HEADER];
    TRY(read_header(header, file, error));
    Layout layout = {.is_fortran = *entry(header, "fortran_order") == 'T'};
    TRY(parse_type(&layout, entry(header, "descr"), error));
    TRY(parse_shape(&layout, entry(header, "shape"), error));
    return read_body(voxels, &layout, file, error);
}

marbler_status voxels_from_canvas(Voxels *voxels, const Canvas *canvas, marbler_error *error) {
    const marbler_format format = canvas->format;
    Layout layout = {format.bit_depth == 32 ? 'f' : 'u', .bytes = format.bit_depth / 8};
    char shape[MAX_NAME];
    snprintf(shape, sizeof shape, "(%d, %d, %d)", format.height, format.width, format.channels);
    TRY(parse_shape(&layout, shape, error));
    FILE *cells = fmemopen(canvas->pixels, (size_t)format.height * row_bytes(format), "rb");
    if (!cells) return NO_MEMORY(error);
    const marbler_status status = read_body(voxels, &layout, cells, error);
    fclose(cells);
    return status;
}
