/* Ray marching through the cloud, for a vector of rays, chord by chord and in batches of steps.
 * The caller supplies the heights and the inner light, so that probe rays can imitate a coarse
 * table. */
#pragma once

#include "render/interior/cloud/inner_light_simd.h"
#include "render/interior/cloud/integral_simd.h"
#include "render/interior/cloud/spline_simd.h"

typedef struct {
    const Cloud *cloud;
    const CloudField *field;
} Marcher;

/* Finds the displaced heights at a batch of points. It may overwrite the points. */
typedef void HeightsAt(vfloat *heights, vvec3 *points, int count, const Marcher *marcher);

/* Finds the inner light's level at a point. */
typedef vfloat LightAt(vvec3 point, const Marcher *marcher);

/* Pass it as a constant, so that its functions are called directly. */
typedef struct {
    HeightsAt *find_heights;
    LightAt *find_light;
} CloudReader;

static inline vfloat exact_light(vvec3 point, const Marcher *marcher) {
    return inner_light_at(marcher->field->light, point);
}

/* The heights at `count` steps from `first`. Without a spline, `points` gets their displaced
 * points. */
SIMD void step_heights(vfloat *heights, vvec3 *points, const Marcher *marcher, const MarchRay *ray,
                       const Spline *spline, int first, int count, float per_step,
                       HeightsAt *find_heights) {
    const Cloud *cloud = marcher->cloud;
    if (spline->count > 0) {
        spline_heights(heights, spline, marcher->field, ((float)first + cloud->phase) * per_step,
                       per_step, count);
    } else {
        for (int i = 0; i < count; i++) points[i] = step_point(cloud, ray, first + i, per_step);
        find_heights(heights, points, count, marcher);
    }
}

SIMD void march_chord(RaySums *sums, const Marcher *marcher, CloudStyle style, bool is_lit,
                      const MarchRay *ray, int chord, CloudReader reader) {
    const Cloud *cloud = marcher->cloud;
    const int steps = chord_steps(cloud, chord), knots = chord_knots(cloud, chord);
    const float per_step = 1 / (float)steps;
    Spline spline;
    spline_fit(&spline, cloud, marcher->field, ray->chord, 2 * knots < steps ? knots : 0);

    vfloat last = vsplat(0);
    for (int first = 0; first < steps && !is_extinguished(sums, style); first += BATCH) {
        const int count = min_int(BATCH, steps - first);
        vfloat heights[BATCH], fills[BATCH], cutoffs[BATCH];
        vvec3 points[BATCH];
        step_heights(heights, points, marcher, ray, &spline, first, count, per_step,
                     reader.find_heights);

        unsigned cloudy = 0;
        for (int i = 0; i < count; i++) {
            cutoffs[i] = step_cutoff(cloud, style, ray, first + i, per_step);
            fills[i] = step_fill(cloud, heights[i] - cutoffs[i], &last, first + i == 0);
            cloudy |=
                (unsigned)(!is_refracted(style) || vany(vpositive(fills[i] * sums->transmittance)))
                << i;
        }
        FOR_EACH_BIT(i, cloudy) {
            CloudStep step = step_of(cloud, style, ray, first + i, per_step, cutoffs[i]);
            if (cloud->has_picture)
                step.color = v3_multiply(step.color, picture_at(marcher->field, points[i]));
            add_step(
                sums, cloud, style,
                amount_of(cloud, style, fills[i], step.log2_transmittance, per_step), step.color,
                is_lit ? reader.find_light(step_point(cloud, ray, first + i, per_step), marcher)
                       : vsplat(0));
        }
        /* A ray that the solid never stops shows the picture at its last step, as a globe shows
         * its seas. */
        if (style == STYLE_SOLID && cloud->has_picture && first + count == steps) {
            const vvec3 sea = picture_at(marcher->field, points[count - 1]);
            sums->color = v3_along(sums->color, is_lit ? illuminated(cloud, sea, vsplat(0)) : sea,
                                   sums->transmittance);
            sums->weight += sums->transmittance;
        }
    }
}

SIMD void march_as(vfloat planes[MAX_PLANES], const Marcher *marcher, CloudStyle style, bool is_lit,
                   MarchRay ray, CloudReader reader) {
    const Cloud *cloud = marcher->cloud;
    RaySums sums = sums_start();
    for (int chord = 0; chord < chord_count(style); chord++) {
        if (chord > 0) {
            ray = next_chord(cloud, ray);
            begin_chord(&sums, cloud, chord, v3_peak(ray.throughput));
        }
        if (!is_extinguished(&sums, style))
            march_chord(&sums, marcher, style, is_lit, &ray, chord, reader);
        end_chord(planes, sums, cloud, style, chord);
    }
}
