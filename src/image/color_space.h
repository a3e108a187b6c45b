/* What a picture's numbers mean as colours, and the formulas that take them to linear sRGB.
 *
 * A file says this with an ICC profile, or with primaries and a transfer curve. White points are
 * adapted with the Bradford transform. The PQ and HLG curves are those of ITU-R BT.2100. */
#pragma once

#include "base/maths.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* CIE 1931 chromaticities. */
typedef struct {
    struct Chromaticity {
        double x, y;
    } red, green, blue, white;
} Primaries;

/* How an integer sample, from 0 to 1, stands for light. */
typedef enum { CURVE_SRGB, CURVE_POWER, CURVE_PQ, CURVE_HLG } Curve;

/* All zeros is sRGB. A profile that suits the picture overrides the other members. */
typedef struct {
    uint8_t *profile; /* ICC; released with free() */
    size_t profile_size;
    Primaries primaries; /* impossible ones, such as zeros, stand for sRGB's */
    Curve curve;
    double gamma;              /* the exponent of CURVE_POWER */
    double footroom, headroom; /* the shares of the range below black and above white, in video */
} ColorSpace;

/* clang-format off */
#define WHITE_D50  {0.3457, 0.3585}
#define WHITE_D65  {0.3127, 0.3290}
#define WHITE_ACES {0.32168, 0.33767}

#define PRIMARIES_SRGB       {{0.640, 0.330}, {0.300, 0.600}, {0.150, 0.060}, WHITE_D65}
#define PRIMARIES_ADOBE_RGB  {{0.640, 0.330}, {0.210, 0.710}, {0.150, 0.060}, WHITE_D65}
#define PRIMARIES_DISPLAY_P3 {{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}, WHITE_D65}
#define PRIMARIES_REC2020    {{0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}, WHITE_D65}

/* These give linear sRGB. They are CSS Color 4's. */
#define MATRIX_IDENTITY     {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
#define MATRIX_FROM_XYZ     {{3.2409699, -1.5373832, -0.4986108}, {-0.9692436, 1.8759675, 0.0415551}, {0.0556301, -0.2039770, 1.0569715}}
#define MATRIX_FROM_XYZ_D50 {{3.1341360, -1.6173863, -0.4906619}, {-0.9787955, 1.9162546, 0.0334427}, {0.0719554, -0.2289768, 1.4053861}}
/* clang-format on */

#define ADOBE_RGB_GAMMA (563 / 256.0)
#define BT1886_GAMMA 2.4 /* of the display that video is graded on */

/* A 3x3 matrix. Each member is the row that gives that part of the result. */
typedef struct {
    Vec3 red, green, blue;
} ColorMatrix;

static inline Vec3 color_matrix_apply(ColorMatrix matrix, Vec3 color) {
    return (Vec3){vec3_dot(matrix.red, color), vec3_dot(matrix.green, color),
                  vec3_dot(matrix.blue, color)};
}

/* Whether it is the identity, but for the rounding of the numbers that files state. */
bool color_matrix_is_identity(ColorMatrix matrix);

/* The matrix from linear RGB with these primaries to linear sRGB. */
ColorMatrix color_matrix_of(const Primaries *primaries);

/* Undoes a space's range and transfer curve. Paper white is 1, and PQ and HLG go beyond it. */
Vec3 color_space_linearize(const ColorSpace *space, Vec3 encoded);

/* Sets a space from the code points of ITU-T H.273. False, with nothing set, if one is unknown. */
bool color_space_from_code_points(ColorSpace *space, int primaries, int transfer);

/* CIE L*a*b*, with L* from 0 to 100, to X, Y and Z as shares of its white's. */
Vec3 lab_to_relative_xyz(Vec3 lab);

/* The matrix from those shares to linear sRGB. An impossible white, such as zeros, stands for D50.
 */
ColorMatrix color_matrix_of_relative_xyz(struct Chromaticity white);
