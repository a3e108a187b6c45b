/* Bakes the irradiance on a marble's surface, as the lamps' part and a gathered part. Both are
 * latitude-longitude images. The lamps' is fine, for their shadows. The gathered part is coarse and
 * smooth, and is enlarged to match. */
#include "render/transport/bake/surface_light.h"

#include "image/resample.h"
#include "light/panorama.h"
#include "light/radiance_map.h"
#include "render/transport/bake/beams.h"
#include "render/transport/bake/lamp_volumes.h"
#include "render/transport/bake/photons.h"

/* The rays from each texel, and how wide each is in radians: by its cone, and by a fan that blurs
 * the horizon. Together they overlap their neighbours. */
enum { RAYS_A_TEXEL = 32 };
#define RAY_FOOTPRINT 0.3F
#define RAY_SPREAD 0.15F

enum { MOST_SURFACE_WIDTH = 256 };

static void light_span(Image *lamps, const Span3 *normals, int first, int count, const Bake *bake,
                       int marble) {
    const bool is_glass = bake->world->marbles[marble].surface.optics.refracts;
    Span3 irradiance = {0}, shares = {0};
    for (int lamp = 0; lamp < bake->lighting.count; lamp++) {
        if (is_glass && has_own_volume(&bake->lighting, lamp)) continue;
        find_illumination(&shares, normals, count, (float)(2 * 2 * PI / lamps->width), bake, marble,
                          lamp);
        RUN_KERNEL(bake->context->isa, add_lamp_light, &irradiance, normals, &shares, count,
                   &bake->lighting.lamps[lamp]);
    }
    for (int i = 0; i < count; i++) {
        const Color color = span3_color(&irradiance, i);
        memcpy(lamps->floats + (ptrdiff_t)3 * (first + i), &color, sizeof color);
    }
}

/* Only another marble's shadow has detail. */
marbler_status light_surface_by_lamps(Image *lamps, const Bake *bake, int marble) {
    const BakeResolution *resolution = resolution_of(bake, marble);
    const bool is_glass = bake->world->marbles[marble].surface.optics.refracts;
    const int width = is_glass ? 16 : resolution->surface_width / (bake->world->count > 1 ? 1 : 2);
    TRY(panorama_create(lamps, width, NULL));
    double cosines[MOST_SURFACE_WIDTH], sines[MOST_SURFACE_WIDTH];
    for (int x = 0; x < width; x++)
        cosines[x] = cos(column_longitude(x, width)), sines[x] = sin(column_longitude(x, width));
    Span3 normals = {0};
    for (int y = 0, count = 0; y < lamps->height; y++) {
        const double latitude = row_latitude(y, lamps->height), out = cos(latitude),
                     up = sin(latitude);
        for (int x = 0; x < width; x++) {
            span3_set(&normals, count++, (Vec3){out * cosines[x], up, out * sines[x]});
            const int done = y * width + x + 1;
            if (count < SPAN && done < width * lamps->height) continue;
            light_span(lamps, &normals, done - count, count, bake, marble);
            count = 0;
        }
    }
    return MARBLER_OK;
}

/* Points spread evenly over a disc, lifted onto the hemisphere, are spread as the cosine (Malley's
 * method). So the mean of their radiance is the irradiance over pi. */
static void gather_span(Image *gathered, int first, const Bake *bake, int marble) {
    const int texels = min_int(SPAN / RAYS_A_TEXEL, gathered->width * gathered->height - first);
    Rays rays = {.spread = RAY_SPREAD, .environment = &bake->lighting.rest};
    for (int texel = first; texel < first + texels; texel++) {
        const double latitude = row_latitude(texel / gathered->width, gathered->height),
                     longitude = column_longitude(texel % gathered->width, gathered->width);
        const Rotation axes = rotation_towards(
            (Vec3){cos(latitude) * cos(longitude), sin(latitude), cos(latitude) * sin(longitude)});
        Spiral spiral = spiral_from(0, RAYS_A_TEXEL);
        for (int k = 0; k < RAYS_A_TEXEL; k++, rays.count++) {
            const DiscPoint at = spiral_next(&spiral);
            span3_set(&rays.origin, rays.count, axes.z);
            span3_set(&rays.direction, rays.count,
                      rotate(axes, (Vec3){at.x, at.y, sqrt(1 - square(at.radius))}));
            span3_set(&rays.throughput, rays.count, (Vec3){1, 1, 1});
            rays.footprint[rays.count] = RAY_FOOTPRINT;
        }
    }
    Channels seen = {0};
    const TraceContext trace = bake_trace(bake, marble);
    trace.sink.accept(&seen, &rays, &trace.sink);
    for (int i = 0; i < texels * RAYS_A_TEXEL; i++) {
        for (int c = 0; c < 3; c++)
            gathered->floats[3 * (first + i / RAYS_A_TEXEL) + c] +=
                seen.planes[c][i] / (float)RAYS_A_TEXEL;
    }
}

/* Enlarging by steps rounds off the facets that one bilinear step would leave. */
static marbler_status sum_parts(Image *sum, const Image *lamps, const Bake *bake, int marble) {
    const bool is_glass = bake->world->marbles[marble].surface.optics.refracts;
    TRY(panorama_create(sum, is_glass ? 8 : resolution_of(bake, marble)->surface_gather_width,
                        NULL));
    for (int first = 0; first < sum->width * sum->height; first += SPAN / RAYS_A_TEXEL)
        gather_span(sum, first, bake, marble);
    if (2 * sum->width < lamps->width) TRY(image_resize(sum, 2 * sum->width, sum->width, 0, NULL));
    TRY(image_resize(sum, lamps->width, lamps->height, 0, NULL));
    const size_t count = image_sample_count(sum);
    for (size_t i = 0; i < count; i++) sum->floats[i] += lamps->floats[i];
    return MARBLER_OK;
}

marbler_status gather_surface_light(Map *irradiance, const Image *lamps, const Bake *bake,
                                    int marble) {
    Image sum = {0};
    marbler_status status = sum_parts(&sum, lamps, bake, marble);
    map_free(irradiance);
    if (status == MARBLER_OK)
        status = radiance_map_create(irradiance, &sum, POLES_CROSS, bake->context->isa, NULL);
    image_free(&sum);
    return status;
}
