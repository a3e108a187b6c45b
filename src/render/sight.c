#include "render/sight.h"

#include "render/march/colors.h"
#include "render/shade/bumps.h"

#include <string.h>

static void find_volume(Volume *volume, const Shot *shot, const Hits *hits, Samples samples) {
    if (cloud_is_empty(&shot->cloud)) {
        memset(volume, 0, sizeof *volume);
        return;
    }
    const SpokePlan *plan = &shot->assets.plan;
    const float direct_below = shot->sheet ? plan->core_sine : INFINITY;
    if (shot->sheet) {
        KERNEL_FOR(shot->isa, read_sheet)
        (volume, plane_count(&shot->cloud), shot->sheet, plan, hits, samples);
        stopwatch_lap(shot->stopwatches, STAGE_RESAMPLE);
    }
    if (direct_below == 0) return;
    KERNEL_FOR(shot->isa, march_directly)
    (volume, &shot->cloud, &shot->moment, hits, samples.count, direct_below);
    stopwatch_lap(shot->stopwatches, STAGE_MARCH);
}

void trace(Hits *hits, Volume *volume, const Shot *shot, Samples samples, Aperture aperture) {
    KERNEL_FOR(shot->isa, cast_rays)(hits, &shot->lens, &shot->moment, samples, aperture);
    hits->spacing = shot->spacing;
    stopwatch_lap(shot->stopwatches, STAGE_RAYS);
    find_volume(volume, shot, hits, samples);
}

/* Past the floor, rays see `environment`, or the backdrop if that is NULL. */
static void follow(Layer *sums, Rays *rays, const Shot *shot, const Map *environment,
                   const Portrait *portrait, int count) {
    if (shot->floor.is_on)
        KERNEL_FOR(shot->isa, meet_floor)(&sums->light, rays, &shot->floor, portrait, count);
    if (environment) {
        KERNEL_FOR(shot->isa, add_environment)(&sums->light, environment, rays, count);
    } else {
        KERNEL_FOR(shot->isa, add_gradient)
        (&sums->backdrop, &shot->gradient, &shot->lens, &shot->moment, rays, count);
    }
}

/* The view straight through the glass is of the backdrop. What it reflects is the environment. */
static void shade_glass(Layer *sums, const Shot *shot, const GlassSpan *span,
                        const Span3 *emitted) {
    Rays rays;
    rays.spread = shot->surface.spread;
    KERNEL_FOR(shot->isa, meet_glass)(&sums->light, &rays, span, emitted);
    follow(sums, &rays, shot, &shot->lighting.reflection, NULL, span->count);
    rays.spread *= (float)spread_through(shot->cloud.ior);
    const Spectrum white = spectrum_of(shot->cloud.ior, 0);
    for (int chord = 0; chord < CHORDS; chord++) {
        const Spectrum *spectrum = chord < DISPERSED_CHORDS ? &shot->spectrum : &white;
        for (int band = 0; band < spectrum->count; band++) {
            KERNEL_FOR(shot->isa, leave_glass)(&rays, span, chord, spectrum->bands[band]);
            follow(sums, &rays, shot,
                   chord == 0 && shot->glass_shows_backdrop ? NULL : &shot->lighting.refraction,
                   NULL, span->count);
        }
    }
}

static void shade_classic(Layer *sums, const Shot *shot, const Hits *hits, const Span3 *colors,
                          const Span3 *bumps, int count) {
    Rays rays;
    rays.spread = shot->surface.spread;
    Rays *mirrored = shot->floor.is_on ? &rays : NULL;
    KERNEL_FOR(shot->isa, shade)
    (&sums->light, mirrored, &shot->surface, &shot->lighting, hits, colors, bumps, count);
    if (mirrored) follow(sums, mirrored, shot, &shot->lighting.reflection, NULL, count);
}

void see_ball(Layer *sums, Hits *hits, const Shot *shot, Samples samples, Aperture aperture) {
    Volume volume;
    Span3 colors, tilts;
    trace(hits, &volume, shot, samples, aperture);
    KERNEL_FOR(shot->isa, color_cloud)(&colors, &shot->cloud, &volume, samples.count);
    const Span3 *bumps = shot->assets.scratches.words ? &tilts : NULL;
    if (bumps) KERNEL_FOR(shot->isa, find_bumps)
    (&tilts, &shot->assets.scratches, shot->scratch_depth, &shot->moment, hits, samples.count);
    if (shot->cloud.style == STYLE_GLASS) {
        shade_glass(sums, shot, &(GlassSpan){&shot->cloud, hits, &volume, bumps, samples.count},
                    &colors);
    } else {
        shade_classic(sums, shot, hits, &colors, bumps, samples.count);
    }
    stopwatch_lap(shot->stopwatches, STAGE_SHADE);
}

void see_behind(Layer *sums, const Shot *shot, Samples samples) {
    Rays rays;
    KERNEL_FOR(shot->isa, aim_camera)(&rays, &shot->lens, &shot->moment, samples);
    follow(sums, &rays, shot, has_backdrop(shot) ? NULL : &shot->lighting.scenery,
           shot->portrait.map.words ? &shot->portrait : NULL, samples.count);
    stopwatch_lap(shot->stopwatches, STAGE_SHADE);
}
