/* Finds the key light in a small copy of the panorama's upper half. The texels that are brighter
 * than the sky's mean are listed. A cone is tried in a coarse set of directions, and the one
 * that holds the most excess light is moved to that light's centroid: one step of mean shift. */
#include "light/key_light.h"

#include "base/error.h"
#include "image/resample.h"
#include "light/panorama.h"

#include <stdlib.h>

enum { WIDTH = 256, SKY_TEXELS = WIDTH * WIDTH / 4 };

#define CONE_COSINE 0.88 /* the key light lies within 28 degrees of its centre */
#define LOWEST_SINE 0.15 /* of its elevation: a lower light is raised to this */

typedef struct {
    Vec3 direction;
    Color light;   /* the radiance that the texel gives a white floor */
    double excess; /* how far that is above a texel of the mean sky, summed over channels */
} SkyTexel;

static double channel_sum(Color color) {
    return (double)color.rgb[0] + color.rgb[1] + color.rgb[2];
}

/* Fills in every texel, and then copies those with some excess to the front, where one with none
 * ends the list. Returns the radiance that the whole sky gives a white floor. */
static Color list_bright_texels(SkyTexel *texels, const Image *small) {
    Color sky = {0};
    double weights[WIDTH / 4];
    Vec3 horizon[WIDTH];
    for (int x = 0; x < WIDTH; x++)
        horizon[x] = (Vec3){cos(column_longitude(x, WIDTH)), 0, sin(column_longitude(x, WIDTH))};
    for (int y = 0; y < WIDTH / 4; y++) {
        const double latitude = row_latitude(y, WIDTH / 2), up = sin(latitude), out = cos(latitude);
        weights[y] = up * out * square(2 * PI / WIDTH) / PI;
        for (int x = 0, i = y * WIDTH; x < WIDTH; x++, i++) {
            texels[i].direction = (Vec3){out * horizon[x].x, up, out * horizon[x].z};
            for (int c = 0; c < 3; c++) {
                texels[i].light.rgb[c] = (float)(small->floats[3 * i + c] * weights[y]);
                sky.rgb[c] += texels[i].light.rgb[c];
            }
        }
    }
    for (int i = 0; i < SKY_TEXELS; i++)
        texels[i].excess =
            fmax(channel_sum(texels[i].light) - channel_sum(sky) * weights[i / WIDTH], 0);
    /* Later entries keep their directions, which brightest_cone() tries as axes. */
    SkyTexel *end = texels;
    for (int i = 0; i < SKY_TEXELS; i++) {
        if (texels[i].excess > 0) *end++ = texels[i];
    }
    end->excess = 0;
    return sky;
}

/* The sum of the directions within the cone round `axis`, each weighted by its excess. The sum
 * of those weights goes in `excess`. */
static Vec3 weighted_sum_near(const SkyTexel *texels, Vec3 axis, double *excess) {
    Vec3 sum = {0, 0, 0};
    *excess = 0;
    for (const SkyTexel *texel = texels; texel->excess > 0; texel++) {
        if (vec3_dot(texel->direction, axis) < CONE_COSINE) continue;
        sum = vec3_along(sum, texel->direction, texel->excess);
        *excess += texel->excess;
    }
    return sum;
}

/* The candidate cones, each coordinate in an array, so that the compiler can vectorise the test of
 * a texel against them all. */
enum {
    CONE_STRIDE = 8,
    CONES_ACROSS = WIDTH / CONE_STRIDE,
    CONES = CONES_ACROSS * CONES_ACROSS / 4
};
typedef struct {
    float x[CONES], y[CONES], z[CONES], excess[CONES];
} Cones;

static Vec3 cone_axis(const SkyTexel *texels, int cone) {
    const int x = cone % CONES_ACROSS * CONE_STRIDE,
              y = cone / CONES_ACROSS * CONE_STRIDE + CONE_STRIDE / 2;
    return texels[y * WIDTH + x].direction;
}

static Vec3 brightest_cone(const SkyTexel *texels) {
    Cones cones = {0};
    for (int i = 0; i < CONES; i++) {
        const Float3 axis = float3_of(cone_axis(texels, i));
        cones.x[i] = axis.x, cones.y[i] = axis.y, cones.z[i] = axis.z;
    }
    for (const SkyTexel *texel = texels; texel->excess > 0; texel++) {
        const Float3 way = float3_of(texel->direction);
        const float excess = (float)texel->excess;
        for (int i = 0; i < CONES; i++) {
            const float cosine = way.x * cones.x[i] + way.y * cones.y[i] + way.z * cones.z[i];
            cones.excess[i] += cosine < (float)CONE_COSINE ? 0 : excess;
        }
    }
    int best = 0;
    for (int i = 1; i < CONES; i++) best = cones.excess[i] > cones.excess[best] ? i : best;
    double excess = 0;
    const Vec3 sum = weighted_sum_near(texels, cone_axis(texels, best), &excess);
    return excess > 0 ? vec3_normalize(sum) : (Vec3){0, 1, 0};
}

static KeyLight key_light_among(const SkyTexel *texels, Color sky) {
    KeyLight key = {.direction = brightest_cone(texels), .ambient = sky};
    double excess = 0;
    const Vec3 weighted_sum = weighted_sum_near(texels, key.direction, &excess);
    /* Over a disc, the mean direction falls short of 1 by a quarter of the radius squared. */
    key.radius =
        fmax(excess > 0 ? 2 * sqrt(fmax(1 - vec3_length(weighted_sum) / excess, 0)) : 0, 0.02);
    for (const SkyTexel *texel = texels; texel->excess > 0; texel++) {
        if (vec3_dot(texel->direction, key.direction) < CONE_COSINE) continue;
        for (int c = 0; c < 3; c++) {
            const float taken =
                (float)(texel->light.rgb[c] * texel->excess / channel_sum(texel->light));
            key.direct.rgb[c] += taken;
            key.ambient.rgb[c] = fmaxf(key.ambient.rgb[c] - taken, 0);
        }
    }
    key.direction.y = fmax(key.direction.y, LOWEST_SINE);
    key.direction = vec3_normalize(key.direction);
    return key;
}

marbler_status key_light_find(KeyLight *key, const Image *panorama, marbler_error *error) {
    SkyTexel *texels = calloc(SKY_TEXELS + 1, sizeof *texels);
    if (!texels) return NO_MEMORY(error);
    Image small;
    const marbler_status status = image_resampled(&small, panorama, WIDTH, WIDTH / 2, 0, error);
    if (status == MARBLER_OK) *key = key_light_among(texels, list_bright_texels(texels, &small));
    image_free(&small);
    free(texels);
    return status;
}
