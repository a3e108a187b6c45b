/* Median cut: splits a small copy of the panorama into rectangles of equal weight, and puts one
 * light at the centroid of each. */
#include "light/far_lights.h"

#include "image/extent.h"
#include "image/resample.h"

enum { WIDTH = 64, HEIGHT = WIDTH / 2 };

typedef struct {
    Extent columns, rows;
} TexelRect;

/* The panorama, with each texel as a light. A rectangle's weight is its light plus `area_weight`
 * times its solid angle, so that no dim rectangle is left too large. */
typedef struct {
    FarLight texels[HEIGHT][WIDTH];
    double area_weight;
} LightTexels;

static double weight_of(const LightTexels *panorama, const FarLight *light) {
    return (double)light->light.rgb[0] + light->light.rgb[1] + light->light.rgb[2] +
           panorama->area_weight * light->share;
}

static FarLight light_in(const LightTexels *panorama, TexelRect region) {
    FarLight sum = {.direction = {0, 1e-30, 0}};
    for (int y = region.rows.begin; y < region.rows.end; y++) {
        for (int x = region.columns.begin; x < region.columns.end; x++) {
            const FarLight *texel = &panorama->texels[y][x];
            sum.direction = vec3_along(sum.direction, texel->direction, weight_of(panorama, texel));
            sum.share += texel->share;
            for (int c = 0; c < 3; c++) sum.light.rgb[c] += texel->light.rgb[c];
        }
    }
    sum.direction = vec3_normalize(sum.direction);
    return sum;
}

/* Makes `count` lights, a power of two, by cutting the longer side into halves of equal weight. */
static void cut(FarLight *lights, int count, const LightTexels *panorama, TexelRect region) {
    *lights = light_in(panorama, region);
    if (count == 1) return;
    const double half = weight_of(panorama, lights) / 2,
                 narrowing = cos(row_latitude((region.rows.begin + region.rows.end) / 2, HEIGHT));
    const bool is_wide = (region.columns.end - region.columns.begin) * narrowing >
                         region.rows.end - region.rows.begin;
    TexelRect first = region, second = region;
    Extent *low = is_wide ? &first.columns : &first.rows,
           *high = is_wide ? &second.columns : &second.rows;
    for (low->end = min_int(low->begin + 1, high->end); low->end + 1 < high->end; low->end++) {
        const FarLight part = light_in(panorama, first);
        if (weight_of(panorama, &part) >= half) break;
    }
    high->begin = low->end;
    cut(lights, count / 2, panorama, first);
    cut(lights + count / 2, count / 2, panorama, second);
}

static void texels_to_lights(LightTexels *panorama, const Image *small) {
    panorama->area_weight = 1e-9;
    for (int y = 0; y < HEIGHT; y++) {
        const double latitude = row_latitude(y, HEIGHT),
                     share = cos(latitude) * sin(PI / 2 / HEIGHT) / WIDTH;
        for (int x = 0; x < WIDTH; x++) {
            const double longitude = column_longitude(x, WIDTH);
            FarLight *texel = &panorama->texels[y][x];
            texel->direction = (Vec3){cos(latitude) * cos(longitude), sin(latitude),
                                      cos(latitude) * sin(longitude)};
            texel->share = (float)share;
            for (int c = 0; c < 3; c++) {
                texel->light.rgb[c] = (float)(share * small->floats[image_index(small, x, y, c)]);
                panorama->area_weight += texel->light.rgb[c] / 2;
            }
        }
    }
}

marbler_status far_lights_find(FarLight lights[FAR_LIGHTS], const Image *panorama,
                               marbler_error *error) {
    Image small;
    const marbler_status status = image_resampled(&small, panorama, WIDTH, HEIGHT, 0, error);
    if (status == MARBLER_OK) {
        LightTexels texels;
        texels_to_lights(&texels, &small);
        cut(lights, FAR_LIGHTS, &texels, (TexelRect){{0, WIDTH}, {0, HEIGHT}});
    }
    image_free(&small);
    return status;
}
