/* Turns the scene's volume keys into a Cloud, and fits a Cloud to a step budget. */
#include "render/interior/cloud/cloud.h"

/* The least smoothing. It is far below one step of a 16-bit height, so it gives a hard edge
 * without a division by zero. */
#define MIN_SMOOTHING 1e-6

/* In glass, steps show as bands if fewer than this cross the cloud's soft edge, so then they are
 * blended. */
#define LEAST_EDGE_STEPS 8

/* The second chord takes a quarter of the first one's steps. Fewer than this would show, so it
 * takes up to half to get them. */
enum { LEAST_SECOND_STEPS = 24 };

/* Builds the ramp with its brightest channel scaled to 1, and returns that channel's true value. */
static float make_ramp(Ramp *ramp, const MarbleParams *marble, const Cloud *cloud) {
    /* A picture replaces the ramp's colours with white. Only mist keeps color_a, for the rays
     * that find no cloud. */
    const Color white = {{1, 1, 1}}, last = cloud->has_picture ? white : marble->volume_color_b,
                first = cloud->has_picture && cloud->style != STYLE_MIST ? white
                                                                         : marble->volume_color_a;
    const Stops none = {0}, *stops = cloud->has_picture ? &none : &marble->volume_stops;
    Color colors[MAX_STOPS + 2] = {0};
    float places[MAX_STOPS + 2] = {0}, scale = 1e-6F;
    ramp->count = stops->count + 1;
    for (int i = 0; i <= ramp->count; i++) {
        const bool is_last = i == ramp->count;
        places[i] = i == 0 ? 0 : is_last ? 1 : stops->places[i - 1];
        colors[i] =
            color_scale(i == 0    ? first
                        : is_last ? last
                                  : stops->colors[i - 1],
                        mix(marble->volume_multiplier_a, marble->volume_multiplier_b, places[i]));
        scale = fmaxf(scale, color_peak(colors[i]));
    }

    ramp->start = color_scale(colors[0], 1.0 / scale);
    for (int i = 0; i < ramp->count; i++) {
        ramp->stretches[i].from = places[i];
        ramp->stretches[i].per_length = 1 / fmaxf(places[i + 1] - places[i], 1e-6F);
        for (int c = 0; c < 3; c++)
            ramp->stretches[i].change.rgb[c] = (colors[i + 1].rgb[c] - colors[i].rgb[c]) / scale;
    }
    return scale;
}

/* Scales the ambient and the inner light so that their sum peaks at 1, and returns the true
 * peak. */
static float make_illumination(Illumination *light, const MarbleParams *marble) {
    const double scale =
        fmax(marble->inner_light_ambient + color_peak(marble->inner_light_color), 1e-6);
    *light = (Illumination){.is_on = true,
                            .color = color_scale(marble->inner_light_color, 1 / scale),
                            .ambient = (float)(marble->inner_light_ambient / scale)};
    return (float)scale;
}

Cloud cloud_of(const MarbleParams *marble, Optics optics, bool is_lit) {
    Cloud cloud = {.style = optics.refracts ? STYLE_ABSORBING : (CloudStyle)marble->volume_mode,
                   .steps = marble->volume_iterations,
                   .phase = optics.refracts ? 0.5F : 0, /* the original samples a step's start */
                   .depth = (float)marble->volume_depth,
                   .sharpness = (float)(1 / fmax(marble->volume_smoothing, MIN_SMOOTHING)),
                   .strength = (float)marble->volume_displacement,
                   .solidity = (float)marble->volume_solidity,
                   .density = (float)marble->volume_density,
                   .optics = optics};
    cloud.second_steps =
        max_int(divide_up(cloud.steps, 4), min_int(divide_up(cloud.steps, 2), LEAST_SECOND_STEPS));
    cloud.blends = (int16_t)(optics.refracts ? steps_an_edge(&cloud) < LEAST_EDGE_STEPS
                                             : marble->blend_slices);
    cloud.has_picture = (int16_t)(marble->volume_image.keyword == FROM_FILE);
    cloud.scale = make_ramp(&cloud.ramp, marble, &cloud);
    if (is_lit) cloud.scale *= make_illumination(&cloud.light, marble);
    return cloud;
}

/* The phase is shifted so that each new step lies in the middle of the steps that it replaces.
 * The second chord gives up few steps, since it shows the room's lights, which are brighter than
 * probe rays assume. */
Cloud cloud_within_budget(Cloud cloud, StepBudget budget) {
    if (budget.steps == 0) return cloud;
    const int steps = min_int(budget.steps, cloud.steps);
    cloud.phase = 0.5F - (0.5F - cloud.phase) * (float)steps / (float)cloud.steps;
    cloud.second_steps = min_int(cloud.second_steps, divide_up(steps, 2));
    cloud.steps = steps;
    cloud.knots =
        cloud.strength > 0 && !cloud.has_picture && budget.knots <= MOST_KNOTS ? budget.knots : 0;
    cloud.estimate_below = ESTIMATE_CHORDS_BELOW;
    return cloud;
}
