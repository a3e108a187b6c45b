/* The formulas of color_space.h: matrices from primaries, transfer curves and CIE L*a*b*. */
#include "image/color_space.h"

#include "base/color.h"

/* ---- Primaries ---- */

static ColorMatrix transposed(ColorMatrix m) {
    return (ColorMatrix){{m.red.x, m.green.x, m.blue.x},
                         {m.red.y, m.green.y, m.blue.y},
                         {m.red.z, m.green.z, m.blue.z}};
}

static ColorMatrix product(ColorMatrix a, ColorMatrix b) {
    const ColorMatrix columns = transposed(b);
    return (ColorMatrix){color_matrix_apply(columns, a.red), color_matrix_apply(columns, a.green),
                         color_matrix_apply(columns, a.blue)};
}

static ColorMatrix diagonal(Vec3 v) { return (ColorMatrix){{v.x, 0, 0}, {0, v.y, 0}, {0, 0, v.z}}; }

static double determinant(ColorMatrix m) { return vec3_dot(m.red, vec3_cross(m.green, m.blue)); }

static ColorMatrix inverse(ColorMatrix m) {
    const double scale = 1 / determinant(m);
    return transposed((ColorMatrix){vec3_scale(vec3_cross(m.green, m.blue), scale),
                                    vec3_scale(vec3_cross(m.blue, m.red), scale),
                                    vec3_scale(vec3_cross(m.red, m.green), scale)});
}

static Vec3 xyz_of(struct Chromaticity c) { return (Vec3){c.x, c.y, 1 - c.x - c.y}; }

static Vec3 xyz_of_white(struct Chromaticity white) {
    return vec3_scale(xyz_of(white), 1 / white.y);
}

static bool is_possible_white(struct Chromaticity white) { return white.y > 0.1; }

/* The Bradford transform from XYZ under one white to XYZ under D65. */
static ColorMatrix adaptation_from(struct Chromaticity white) {
    const ColorMatrix to_cones = {
        {0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}};
    const Vec3 from = color_matrix_apply(to_cones, xyz_of_white(white)),
               to = color_matrix_apply(to_cones, xyz_of_white((struct Chromaticity)WHITE_D65));
    const ColorMatrix gains = diagonal((Vec3){to.x / from.x, to.y / from.y, to.z / from.z});
    return product(inverse(to_cones), product(gains, to_cones));
}

static bool is_near_identity(ColorMatrix m, double tolerance) {
    return vec3_length(vec3_subtract(m.red, (Vec3){1, 0, 0})) < tolerance &&
           vec3_length(vec3_subtract(m.green, (Vec3){0, 1, 0})) < tolerance &&
           vec3_length(vec3_subtract(m.blue, (Vec3){0, 0, 1})) < tolerance;
}

bool color_matrix_is_identity(ColorMatrix matrix) { return is_near_identity(matrix, 0.005); }

ColorMatrix color_matrix_of(const Primaries *primaries) {
    const ColorMatrix axes = transposed(
        (ColorMatrix){xyz_of(primaries->red), xyz_of(primaries->green), xyz_of(primaries->blue)});
    const bool are_possible = is_possible_white(primaries->white) && fabs(determinant(axes)) > 1e-4;
    if (!are_possible) return (ColorMatrix)MATRIX_IDENTITY;
    /* These primaries only say that the samples are XYZ: their "white" is no light to adapt to. */
    if (is_near_identity(axes, 1e-4)) return (ColorMatrix)MATRIX_FROM_XYZ;

    const Vec3 strengths = color_matrix_apply(inverse(axes), xyz_of_white(primaries->white));
    const ColorMatrix to_xyz = product(axes, diagonal(strengths));
    return product((ColorMatrix)MATRIX_FROM_XYZ,
                   product(adaptation_from(primaries->white), to_xyz));
}

/* ---- Transfer curves ---- */

/* In candelas per square metre. Paper white is that of ITU-R BT.2408. */
enum { PAPER_WHITE = 203, PQ_PEAK = 10000, HLG_PEAK = 1000 };

static double pq_to_linear(double signal) {
    const double m1 = 2610 / 16384.0, m2 = 2523 / 32.0, c1 = 3424 / 4096.0, c2 = 2413 / 128.0,
                 c3 = 2392 / 128.0, root = pow(signal, 1 / m2);
    return pow(greater(root - c1, 0) / (c2 - c3 * root), 1 / m1) * PQ_PEAK / PAPER_WHITE;
}

static double hlg_to_scene_light(double signal) {
    const double a = 0.17883277, b = 0.28466892, c = 0.55991073;
    return signal <= 0.5 ? square(signal) / 3 : (exp((signal - c) / a) + b) / 12;
}

/* An HLG display raises the scene's luminance to the power 1.2. */
static Vec3 hlg_to_display_light(Vec3 scene) {
    const double luminance = vec3_dot(scene, (Vec3){0.2627, 0.6780, 0.0593});
    return vec3_scale(scene, pow(luminance, 0.2) * HLG_PEAK / PAPER_WHITE);
}

static double linearize(const ColorSpace *space, double sample) {
    const double signal =
        clamp((sample - space->footroom) / (1 - space->footroom - space->headroom), 0, 1);
    switch (space->curve) {
    case CURVE_POWER: return pow(signal, space->gamma);
    case CURVE_PQ: return pq_to_linear(signal);
    case CURVE_HLG: return hlg_to_scene_light(signal);
    default: return srgb_to_linear(signal);
    }
}

Vec3 color_space_linearize(const ColorSpace *space, Vec3 encoded) {
    const Vec3 light = {linearize(space, encoded.x), linearize(space, encoded.y),
                        linearize(space, encoded.z)};
    return space->curve == CURVE_HLG ? hlg_to_display_light(light) : light;
}

/* ---- The code points of ITU-T H.273 ---- */

/* clang-format off */
static const struct {
    int code;
    Primaries primaries;
} CODED_PRIMARIES[] = {
    {1,  PRIMARIES_SRGB},
    {4,  {{0.670, 0.330}, {0.210, 0.710}, {0.140, 0.080}, {0.310, 0.316}}}, /* NTSC of 1953 */
    {5,  {{0.640, 0.330}, {0.290, 0.600}, {0.150, 0.060}, WHITE_D65}},      /* PAL */
    {6,  {{0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}, WHITE_D65}},      /* SMPTE 170M */
    {7,  {{0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}, WHITE_D65}},      /* SMPTE 240M */
    {8,  {{0.681, 0.319}, {0.243, 0.692}, {0.145, 0.049}, {0.310, 0.316}}}, /* film */
    {9,  PRIMARIES_REC2020},
    {10, {{1, 0}, {0, 1}, {0, 0}, {1 / 3.0, 1 / 3.0}}},                     /* XYZ */
    {11, {{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}, {0.314, 0.351}}}, /* DCI-P3 */
    {12, PRIMARIES_DISPLAY_P3},
    {22, {{0.630, 0.340}, {0.295, 0.605}, {0.155, 0.077}, WHITE_D65}},      /* EBU 3213 */
};

/* Codes 1, 6, 7, 14 and 15 name a video camera's curve. Such pictures are made to look right on a
 * BT.1886 display, so that display's curve decodes them. */
static const struct {
    int code;
    Curve curve;
    double gamma;
} CODED_CURVES[] = {
    {1,  CURVE_POWER, BT1886_GAMMA}, {4,  CURVE_POWER, 2.2},          {5,  CURVE_POWER, 2.8},
    {6,  CURVE_POWER, BT1886_GAMMA}, {7,  CURVE_POWER, BT1886_GAMMA}, {8,  CURVE_POWER, 1},
    {13, CURVE_SRGB, 0},             {14, CURVE_POWER, BT1886_GAMMA}, {15, CURVE_POWER, BT1886_GAMMA},
    {16, CURVE_PQ, 0},               {17, CURVE_POWER, 2.6},          {18, CURVE_HLG, 0},
};
/* clang-format on */

bool color_space_from_code_points(ColorSpace *space, int primaries, int transfer) {
    for (size_t i = 0; i < LENGTH_OF(CODED_PRIMARIES); i++) {
        for (size_t j = 0; j < LENGTH_OF(CODED_CURVES); j++) {
            if (CODED_PRIMARIES[i].code != primaries || CODED_CURVES[j].code != transfer) continue;
            space->primaries = CODED_PRIMARIES[i].primaries;
            space->curve = CODED_CURVES[j].curve;
            space->gamma = CODED_CURVES[j].gamma;
            return true;
        }
    }
    return false;
}

/* ---- CIE L*a*b* ---- */

/* Undoes the cube root of L*a*b*, which has a straight piece near black. */
static double lab_cube(double root) {
    return root > 6 / 29.0 ? pow(root, 3) : (116 * root - 16) * 27 / 24389;
}

Vec3 lab_to_relative_xyz(Vec3 lab) {
    const double root = (lab.x + 16) / 116;
    return (Vec3){lab_cube(root + lab.y / 500), lab_cube(root), lab_cube(root - lab.z / 200)};
}

ColorMatrix color_matrix_of_relative_xyz(struct Chromaticity white) {
    if (!is_possible_white(white)) white = (struct Chromaticity)WHITE_D50;
    return product((ColorMatrix)MATRIX_FROM_XYZ,
                   product(adaptation_from(white), diagonal(xyz_of_white(white))));
}
