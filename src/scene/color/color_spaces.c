#include "scene/color/color_spaces.h"

#include "base/color.h"
#include "base/text.h"

/* By rows. */
typedef struct {
    Vec3 red, green, blue;
} Matrix;

static Vec3 times(Matrix matrix, Vec3 a) {
    return (Vec3){vec3_dot(matrix.red, a), vec3_dot(matrix.green, a), vec3_dot(matrix.blue, a)};
}

/* clang-format off */
#define SAME        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
#define FROM_XYZ    {{3.2409699, -1.5373832, -0.4986108}, {-0.9692436, 1.8759675, 0.0415551}, {0.0556301, -0.2039770, 1.0569715}}
#define FROM_D50    {{3.1341360, -1.6173863, -0.4906619}, {-0.9787955, 1.9162546, 0.0334427}, {0.0719554, -0.2289768, 1.4053861}}

static const struct {
    const char *name;
    double gamma; /* 0 for sRGB's curve */
    Matrix to_srgb;
} SPACES[] = {
    {"srgb", 0, SAME},
    {"srgb-linear", 1, SAME},
    {"display-p3", 0, {{1.2249402, -0.2249402, 0}, {-0.0420570, 1.0420570, 0}, {-0.0196376, -0.0786360, 1.0982736}}},
    {"a98-rgb", 563 / 256.0, {{1.3983557, -0.3983557, 0}, {0, 1, 0}, {0, -0.0429290, 1.0429290}}},
    {"prophoto-rgb", 1.8, {{2.0343808, -0.7276358, -0.3067451}, {-0.2288257, 1.2317425, -0.0029168}, {-0.0085588, -0.1532667, 1.1618255}}},
    {"rec2020", -1, {{1.6604910, -0.5876411, -0.0728499}, {-0.1245505, 1.1328999, -0.0083494}, {-0.0181508, -0.1005789, 1.1187297}}},
    {"xyz", 1, FROM_XYZ},
    {"xyz-d65", 1, FROM_XYZ},
    {"xyz-d50", 1, FROM_D50}};
/* clang-format on */

/* A gamma of -1 stands for the curve of BT.2020. */
static double decoded(double code, double gamma) {
    const double size = fabs(code);
    if (gamma >= 0) return copysign(gamma == 0 ? srgb_to_linear(size) : pow(size, gamma), code);
    return copysign(size < 0.0812429 ? size / 4.5 : pow((size + 0.0992968) / 1.0992968, 1 / 0.45),
                    code);
}

bool from_space_called(Vec3 *color, const char *name) {
    for (size_t i = 0; i < LENGTH_OF(SPACES); i++) {
        if (!text_equals(name, SPACES[i].name)) continue;
        const double gamma = SPACES[i].gamma;
        *color = times(SPACES[i].to_srgb, (Vec3){decoded(color->x, gamma), decoded(color->y, gamma),
                                                 decoded(color->z, gamma)});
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

static double lab_curve(double root) {
    return root > 6 / 29.0 ? pow(root, 3) : (116 * root - 16) * 27 / 24389;
}

Vec3 from_lab(Vec3 lab) {
    const double root = (lab.x + 16) / 116;
    return times((Matrix)FROM_D50,
                 (Vec3){0.9642957 * lab_curve(root + lab.y / 500), lab_curve(root),
                        0.8251046 * lab_curve(root - lab.z / 200)});
}
