/* Reads a grid of densities from NumPy's .npy format, versions 1 to 3. A file is a signature, a
 * Python dictionary that gives the array's type, order and shape, and then the numbers. */
#include "image/voxels.h"

#include "base/error.h"
#include "base/text.h"
#include "image/float_bits.h"
#include "image/map.h"

#include <float.h>
#include <stdlib.h>

enum { MOST_HEADER = 4096, MOST_AXES = 8, LONG_DOUBLE_BYTES = 16 };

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

/* The text of a key's value in the header's dictionary, or "" if the key is not there. */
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

/* Axes of length 1 are dropped: tools for machine learning add them for batches and channels. */
static marbler_status parse_shape(Layout *layout, const char *shape, marbler_error *error) {
    const int spelt = min_int((int)strcspn(shape, ")\n") + 1, 60);
    double sides[MOST_AXES] = {0};
    int count = 0;
    for (const char *at = shape + (*shape == '('); count < MOST_AXES; at += strspn(at, "L, ")) {
        char *end = NULL;
        sides[count] = (double)strtol(at, &end, 10);
        if (end == at) break;
        at = end;
        count += sides[count] != 1;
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

/* NumPy's "f16" is the long double of whichever machine saved the file: the x87's 80 bits and some
 * padding on x86, and IEEE 754's 128 bits on AArch64. The header does not say which, and only the
 * first is read. Read as that, the other gives invalid numbers, absurd ones, or only zeros. */
static marbler_status refuse_long_doubles(marbler_error *error) {
    return BAD_INPUT(error, "its 'f16' numbers seem to be 128-bit long doubles, as from AArch64, "
                            "which are not read; save the array after .astype('float32')");
}

/* The x87 stores the leading bit of the significand, which is set unless the exponent is 0. NaN
 * stands for a number that breaks that rule, or that is finite but too large for a float. */
static double x87_number(uint64_t significand, unsigned sign_and_exponent) {
    enum { MOST_EXPONENT = 0x7fff, BIAS = 0x3fff };
    const int exponent = (int)(sign_and_exponent & MOST_EXPONENT);
    if ((exponent > 0) != significand >> 63) return NAN;
    if (exponent == MOST_EXPONENT) return INFINITY;
    const double magnitude = ldexp((double)significand, exponent - BIAS - 63);
    if (magnitude > FLT_MAX) return NAN;
    return sign_and_exponent > MOST_EXPONENT ? -magnitude : magnitude;
}

static double number_of(const uint8_t *bytes, const Layout *layout) {
    uint64_t halves[2] = {0};
    for (int i = 0; i < layout->bytes; i++)
        halves[i / 8] |= (uint64_t)bytes[layout->is_big_endian ? layout->bytes - 1 - i : i]
                         << 8 * (i % 8);
    if (layout->bytes == LONG_DOUBLE_BYTES) return x87_number(halves[0], (uint16_t)halves[1]);
    if (layout->kind == 'f') return float_of_bits(halves[0], 8 * layout->bytes);
    const bool is_negative = layout->kind == 'i' && halves[0] >> (8 * layout->bytes - 1);
    return is_negative ? 0 : (double)halves[0];
}

/* Stores each density as a float in its cell, and raises `peak` to the greatest. A negative density
 * becomes 0. */
static marbler_status read_cells(Voxels *voxels, float *peak, const Layout *layout, FILE *file,
                                 marbler_error *error) {
    const int fastest = layout->is_fortran ? 0 : 2, slowest = 2 - fastest;
    uint8_t line[MOST_VOXEL_SIDE * LONG_DOUBLE_BYTES];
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
            if (isnan(number) && layout->bytes == LONG_DOUBLE_BYTES)
                return refuse_long_doubles(error);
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

/* The number that stands for a density of 1. Integers of one or two bytes span their type's range,
 * as an image's do. Wider integers are NumPy's default type, which says nothing of their range, so
 * their greatest value stands for 1. */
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
    if (peak == FLT_MIN && layout->bytes == LONG_DOUBLE_BYTES) return refuse_long_doubles(error);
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
