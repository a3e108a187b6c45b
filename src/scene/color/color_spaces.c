/* The predefined spaces of CSS's color() function, and Oklab. The constants are CSS Color 4's. */
#include "scene/color/color_spaces.h"

#include "base/color.h"
#include "base/text.h"
#include "image/color_space.h"

/* Each transfer curve takes a channel that is not negative to linear light. */
static double linear_curve(double channel) { return channel; }
static double adobe_curve(double channel) { return pow(channel, ADOBE_RGB_GAMMA); }
static double prophoto_curve(double channel) {
    return channel <= 1 / 32.0 ? channel / 16 : pow(channel, 1.8);
}
/* CSS defines rec2020 by the display's curve (BT.1886), not by the camera's (BT.2020). */
static double rec2020_curve(double channel) { return pow(channel, BT1886_GAMMA); }

/* clang-format off */
#define MATRIX_FROM_P3 {{1.2249402, -0.2249402, 0}, {-0.0420570, 1.0420570, 0}, {-0.0196376, -0.0786360, 1.0982736}}

static const struct {
    const char *name;
    double (*curve)(double);
    ColorMatrix to_srgb;
} SPACES[] = {
    {"srgb", srgb_to_linear, MATRIX_IDENTITY},
    {"srgb-linear", linear_curve, MATRIX_IDENTITY},
    {"display-p3", srgb_to_linear, MATRIX_FROM_P3},
    {"display-p3-linear", linear_curve, MATRIX_FROM_P3},
    {"a98-rgb", adobe_curve, {{1.3983557, -0.3983557, 0}, {0, 1, 0}, {0, -0.0429290, 1.0429290}}},
    {"prophoto-rgb", prophoto_curve, {{2.0343808, -0.7276358, -0.3067451}, {-0.2288257, 1.2317425, -0.0029168}, {-0.0085588, -0.1532667, 1.1618255}}},
    {"rec2020", rec2020_curve, {{1.6604910, -0.5876411, -0.0728499}, {-0.1245505, 1.1328999, -0.0083494}, {-0.0181508, -0.1005789, 1.1187297}}},
    {"xyz", linear_curve, MATRIX_FROM_XYZ},
    {"xyz-d65", linear_curve, MATRIX_FROM_XYZ},
    {"xyz-d50", linear_curve, MATRIX_FROM_XYZ_D50}};
/* clang-format on */

/* CSS extends each curve to negative channels by mirroring it. */
static double decoded(double channel, double (*curve)(double)) {
    return copysign(curve(fabs(channel)), channel);
}

bool from_space_called(Vec3 *color, const char *name) {
    for (size_t i = 0; i < LENGTH_OF(SPACES); i++) {
        if (!text_equals(name, SPACES[i].name)) continue;
        double (*const curve)(double) = SPACES[i].curve;
        const Vec3 light = {decoded(color->x, curve), decoded(color->y, curve),
                            decoded(color->z, curve)};
        *color = color_matrix_apply(SPACES[i].to_srgb, light);
        return true;
    }
    return false;
}

Vec3 from_oklab(Vec3 lab) {
    const double l = pow(lab.x + 0.3963377774 * lab.y + 0.2158037573 * lab.z, 3),
                 m = pow(lab.x - 0.1055613458 * lab.y - 0.0638541728 * lab.z, 3),
                 s = pow(lab.x - 0.0894841775 * lab.y - 1.2914855480 * lab.z, 3);
    return (Vec3){4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s,
                  -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s,
                  -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s};
}
