/* Each marble's patch: its radiance as each point of the floor sees it, less the sky behind it. */
#include "render/transport/bake/floor_patch.h"

#include "base/tasks.h"
#include "light/flat_radiance.h"
#include "render/transport/bake/beams.h"
#include "render/transport/bake/splats.h"

/* How far a patch reaches among many marbles, in radii, and the most that a low lamp stretches it.
 */
#define LEAST_REACH 4.5
#define MOST_REACH 16.0

/* From any further than this, in radii, a marble looks the same. */
#define FAR_ENOUGH 6.0

enum { ESTIMATE_SIDE = 8, COARSE_SIDE = 32, RAYS_A_TEXEL = MAX_LANES };

/* A patch fades out within its disc, so the fewer marbles there are, the wider that is made. It
 * holds the caustic of each lamp, which lies within about one and a half times the shadow's length.
 */
static Ball patch_disc(const void *inputs, int marble) {
    const Bake *bake = inputs;
    const Ball ball = bake->world->marbles[marble].ball;
    if (ball.centre.y <= FLOOR_HEIGHT) return (Ball){0};
    const double height = height_over_floor(ball);
    double reach = LEAST_REACH * sqrt(height);
    for (int i = 0;
         i < bake->lighting.count && bake->world->marbles[marble].surface.optics.refracts; i++)
        reach = greater(
            reach, lesser(1.5 * (height + 0.5) / greater(bake->lighting.lamps[i].direction.y, 1e-3),
                          MOST_REACH * height));
    return (Ball){{ball.centre.x, FLOOR_HEIGHT, ball.centre.z},
                  ball.radius * reach * (1 + 15 / square(bake->world->count))};
}

/* A floor weighs the upper part of a large lamp more than the lower. The lamp's direction is raised
 * to the centroid of its light, by a quarter of the radius squared times the cotangent. */
ShadowLamp lamp_for_floor(const Lamp *lamp) {
    const double rise = square(lamp->radius) / 4 / greater(lamp->direction.y, lamp->radius);
    return shadow_lamp_of(&(Lamp){vec3_normalize(vec3_add(lamp->direction, (Vec3){0, rise, 0})),
                                  lamp->radius, color_scale(lamp->color, lamp->direction.y)});
}

marbler_status floor_light_start(FloorLight *light, const Bake *bake) {
    const Lighting *lighting = &bake->lighting;
    *light = (FloorLight){.rest = lighting->floor_rest,
                          .unshadowed = lighting->floor_rest,
                          .patches = calloc((size_t)bake->world->count, sizeof(FloorPatch))};
    for (const Lamp *lamp = lighting->lamps; lamp < lighting->lamps + lighting->count; lamp++) {
        if (lamp->direction.y <= 0) continue;
        light->lamps[light->lamp_count] = lamp_for_floor(lamp);
        light->unshadowed = color_add(light->unshadowed, light->lamps[light->lamp_count++].color);
    }
    return light->patches ? bvh_create(&light->bvh, patch_disc, bake, bake->world->count, NULL)
                          : MARBLER_NO_MEMORY;
}

void floor_light_free(FloorLight *light, int marbles) {
    for (int i = 0; light->patches && i < marbles; i++) map_free(&light->patches[i].map);
    free(light->patches);
    bvh_free(&light->bvh);
    map_free(&light->levels.map);
}

/* The direction from a marble's centre to the floor under a texel of its patch. The corners of the
 * square lie past the horizon, and take after it. */
static Vec3 texel_direction(int texel, int side) {
    const div_t place = div(texel, side);
    double u = (2 * place.rem + 1.0) / side - 1, v = (2 * place.quot + 1.0) / side - 1;
    const double inward = 1 / greater(length_of(u, v) / 0.93, 1);
    u *= inward, v *= inward;
    return vec3_scale((Vec3){2 * u, u * u + v * v - 1, 2 * v}, 1 / (1 + u * u + v * v));
}

static marbler_status start_image(Image *image, int side) {
    image_free(image);
    *image = (Image){side, side, .channels = 3};
    return image_make_floats(image, NULL);
}

/* A marble fills a cone of the sky whose half angle has a sine of 1 / distance. */
marbler_status estimate_occlusion(Image *occlusion, const Bake *bake, int marble) {
    TRY(start_image(occlusion, ESTIMATE_SIDE));
    const double height = height_over_floor(bake->world->marbles[marble].ball);
    Rays rays = {.environment = &bake->lighting.rest, .count = ESTIMATE_SIDE * ESTIMATE_SIDE};
    for (int i = 0; i < rays.count; i++) {
        const Vec3 down = texel_direction(i, ESTIMATE_SIDE);
        span3_set(&rays.direction, i, vec3_scale(down, -1));
        span3_set(&rays.throughput, i, (Vec3){1, 1, 1});
        rays.footprint[i] = (float)(-down.y / height);
    }
    Channels sky = {0};
    RUN_KERNEL(bake->context->isa, add_environment, &sky.light, &rays);
    for (int i = 0; i < rays.count; i++) {
        const Color own = proxy_radiance(&bake->light->proxies[marble],
                                         float3_of(texel_direction(i, ESTIMATE_SIDE)));
        for (int c = 0; c < 3; c++) occlusion->floats[3 * i + c] = own.rgb[c] - sky.planes[c][i];
    }
    return MARBLER_OK;
}

/* A ray counts for a marble only as far as no other marble stands in front of that one. Then the
 * marbles' patches add up with no part of the sky counted twice. */
static void find_unhidden(float *shares, Rays *rays, const Bake *bake, int marble) {
    for (int i = 0; i < rays->count; i++) shares[i] = 1;
    if (bake->world->count == 1) return;
    WorldHits hits;
    RUN_KERNEL(bake->context->isa, intersect_marbles, &hits, rays, bake->world,
               (WorldQuery){NO_MARBLE, .stop_below = INFINITY,
                            .sight_distance = BAKE_QUALITY.neighbours.sight_distance,
                            .exposure = BAKE_QUALITY.neighbours.exposure});
    const RankedHits *nearest = hits.ranks;
    for (int i = 0; i < rays->count; i++) {
        if (nearest->marble[i] != NO_MARBLE && (int)nearest->marble[i] != marble)
            shares[i] -= nearest->coverage[i];
    }
}

static void gather_span(Image *occlusion, int first, const Bake *bake, int marble) {
    const Ball ball = bake->world->marbles[marble].ball;
    MarbleHits hits;
    Rays rays = {.environment = &bake->lighting.rest, .count = SPAN};
    float weights[SPAN] = {0}, unhidden[SPAN] = {0};
    hits.count = 0;
    for (int texel = first; hits.count < SPAN; texel++) {
        const Vec3 down = texel_direction(texel, occlusion->width);
        const double distance = clamp(height_over_floor(ball) / -down.y, 1.001, FAR_ENOUGH);
        add_bundle_hits(&hits, &(BeamBundle){rotation_towards(down), distance, RAYS_A_TEXEL}, 0,
                        RAYS_A_TEXEL);
        for (int i = hits.count - RAYS_A_TEXEL; i < hits.count; i++) {
            const Vec3 direction = span3_get(&hits.direction, i);
            span3_set(&rays.origin, i, vec3_along(ball.centre, down, distance * ball.radius));
            span3_set(&rays.direction, i, direction);
            span3_set(&rays.throughput, i, (Vec3){1, 1, 1});
            rays.footprint[i] = hits.angle[i];
            /* The floor's cosine, and the solid angle of a beam. */
            weights[i] = (float)(greater(direction.y, 1e-3) / -vec3_dot(direction, down));
        }
    }
    Channels own = {0}, sky = {0};
    const TraceContext trace = bake_trace(bake, marble);
    scatter_marble(all_light_to(&own), bake_span(bake, marble, &hits), &trace.sink);
    RUN_KERNEL(bake->context->isa, add_environment, &sky.light, &rays);
    find_unhidden(unhidden, &rays, bake, marble);
    for (int start = 0; start < SPAN; start += RAYS_A_TEXEL) {
        float total = 0, *texel = occlusion->floats + (ptrdiff_t)3 * (first + start / RAYS_A_TEXEL);
        for (int i = start; i < start + RAYS_A_TEXEL; i++) total += weights[i];
        for (int i = start; i < start + RAYS_A_TEXEL; i++) {
            for (int c = 0; c < 3; c++)
                texel[c] +=
                    (own.planes[c][i] - sky.planes[c][i]) * unhidden[i] * weights[i] / total;
        }
    }
}

marbler_status gather_occlusion(Image *occlusion, const Bake *bake, int marble) {
    TRY(start_image(occlusion, resolution_of(bake, marble)->floor_gather_side));
    PARALLEL_IF(has_few_marbles(bake))
    for (int first = 0; first < occlusion->width * occlusion->height;
         first += SPAN / RAYS_A_TEXEL) {
        timer_start(bake->context);
        gather_span(occlusion, first, bake, marble);
    }
    return MARBLER_OK;
}

static marbler_status copy_square(Image *copy, const Image *image) {
    TRY(start_image(copy, image->width));
    memcpy(copy->floats, image->floats, image_sample_count(image) * sizeof(float));
    return MARBLER_OK;
}

/* Adds the occlusion to the caustics, with the offset that keeps it from being negative. */
static marbler_status add_occlusion(Image *sum, Color *offset, Image *work, const Image *occlusion,
                                    float gain) {
    TRY(copy_square(work, occlusion));
    for (size_t i = 0; i < image_sample_count(occlusion); i++)
        offset->rgb[i % 3] = (float)greater(offset->rgb[i % 3], -gain * occlusion->floats[i]);
    for (size_t i = 0; i < image_sample_count(occlusion); i++)
        work->floats[i] = (float)greater(gain * occlusion->floats[i] + offset->rgb[i % 3], 0);
    while (work->width < sum->width) TRY(double_square(work));
    const size_t count = image_sample_count(sum);
    for (size_t i = 0; i < count; i++) sum->floats[i] += work->floats[i];
    return MARBLER_OK;
}

marbler_status floor_patch_update(FloorPatch *patch, Image *caustics, const Image *occlusion,
                                  bool is_final, const Bake *bake) {
    Image coarse = {0}, work = {0}, *sum = is_final ? caustics : &coarse;
    map_free(&patch->map);
    patch->offset = (Color){0};
    marbler_status status = is_final ? MARBLER_OK : copy_square(&coarse, caustics);
    while (status == MARBLER_OK && !is_final && coarse.width > COARSE_SIDE) halve_square(&coarse);
    if (status == MARBLER_OK && occlusion->floats)
        status =
            add_occlusion(sum, &patch->offset, &work, occlusion, bake->world->floor.shadow_gain);
    if (status == MARBLER_OK)
        status = flat_radiance_create(&patch->map, sum, bake->context->isa, NULL);
    image_free(&coarse);
    image_free(&work);
    return status;
}
