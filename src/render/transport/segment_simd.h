/* The light that one segment of a path gathers: the volume rendering integral through its media,
 * with its paint composited in among the steps. */
#pragma once

#include "image/voxels_simd.h"
#include "render/interior/medium_simd.h"
#include "render/transport/paint_light_simd.h"
#include "render/transport/paths.h"

/* How much each of a segment's hits counts. */
typedef struct {
    vfloat visible[MOST_HITS];       /* its alpha, less what other hits hide */
    vfloat transmittance[MOST_HITS]; /* of the media in front of it */

    bool are_stained;        /* if not, the rest is unused */
    vvec3 stains[MOST_HITS]; /* what multiplies the light that gets past each */
} HitWeights;

static void find_stains(HitWeights *weights, const SurfaceHits *hits, const PaintMaterial *paint) {
    weights->are_stained = paint->stain > 0 && hits->count > 0;
    for (int i = 0; i < hits->count && weights->are_stained; i++) {
        const SurfaceHit *hit = &hits->items[i];
        const vvec3 passing = paint_transmittance(paint, hit->color, hit->coverage, hit->alpha);
        weights->stains[i] =
            v3_select(vless(hit->alpha, hit->coverage),
                      v3_scale(passing, 1 / (1 - hit->alpha + 1e-9F)), v3_grey(vsplat(1)));
    }
}

/* Stains the light from some distance along the segment by all the paint in front of that. */
SIMD vvec3 stained(vvec3 light, vfloat distance, const HitWeights *weights,
                   const SurfaceHits *hits) {
    for (int i = 0; i < hits->count && weights->are_stained; i++)
        light = v3_select(vless(hits->items[i].distance, distance),
                          v3_multiply(light, weights->stains[i]), light);
    return light;
}

/* Composites the hits without sorting them. Two that cut through each other within the beam's
 * `width` share the beam. Returns the transmittance of them all. */
SIMD vfloat composite_hits(HitWeights *weights, const SurfaceHits *hits, vfloat width) {
    const vfloat per_width = 0.5F / width;
    vfloat transmittance = vsplat(1), total = vsplat(1e-20F);
    for (int i = 0; i < hits->count; i++) {
        const SurfaceHit *hit = &hits->items[i];
        vfloat visible = hit->alpha;
        for (const SurfaceHit *other = hits->items; other < hits->items + hits->count; other++) {
            if (other == hit) continue;
            visible *=
                1 - other->alpha * vsaturate((hit->distance - other->distance) * per_width + 0.5F);
        }
        weights->visible[i] = visible;
        weights->transmittance[i] = vsplat(1);
        transmittance *= 1 - hit->alpha;
        total += visible;
    }
    /* Where three hits meet, their shares add up only roughly. */
    const vfloat scale = (1 - transmittance) / total;
    for (int i = 0; i < hits->count; i++) weights->visible[i] *= scale;
    return transmittance;
}

/* A march along one segment. */
typedef struct {
    vfloat length, step;
    vvec3 log2_tint; /* the log2 of one radius's transmittance, in the glass and the liquid */
    const SurfaceHits *hits;
    HitWeights *weights;

    vvec3 radiance;       /* so far */
    vfloat transmittance; /* of the media so far */
} MediaMarch;

/* Adds a step with a constant `source` of radiance for each unit of length. A hit that lies part of
 * the way through the step hides the rest of it, and is dimmed by that part. */
SIMD void add_medium_step(MediaMarch *march, vfloat start, vfloat length, vfloat extinction,
                          vvec3 source) {
    extinction += 1e-9F;
    const vfloat absorbed =
        attenuate(&march->transmittance, -vexp2m1(extinction * length * (float)-M_LOG2E));
    vfloat visible = vsplat(1);
    for (int i = 0; i < march->hits->count; i++) {
        const vfloat before =
            vsaturate((march->hits->items[i].distance - start) / (length + 1e-9F));
        visible -= march->weights->visible[i] * (1 - before);
        march->weights->transmittance[i] -= absorbed * before;
    }
    source = stained(source, start + 0.5F * length, march->weights, march->hits);
    march->radiance =
        v3_along(march->radiance, source, vmax(visible, vsplat(0)) * absorbed / extinction);
}

/* Places the batch of steps from the `first` on. It is empty once every lane has ended. */
SIMD void place_steps(MediumSteps *steps, const MediaMarch *march, const Beam *beam, int first) {
    int count = 0;
    for (; count < BATCH; count++) {
        const vfloat start = march->step * (float)(first + count),
                     length = vmin(vmax(march->length - start, vsplat(0)), march->step);
        if (!vany(vpositive(length * march->transmittance))) break;
        steps->points[count] = beam_point(beam, vmin(start, march->length) + length * 0.5F);
        steps->lengths[count] = length;
    }
    steps->count = count;
    steps->starts_segment = first == 0;
    steps->occupied = steps->scattering = 0;
}

/* Adds what each step scatters of the baked light to its emission. */
SIMD void add_in_scattering(MediumSteps *steps, const PathSetup *setup) {
    const Voxels *grid = &setup->light->in_scattering;
    VoxelCell cells[BATCH];
    FOR_EACH_BIT(i, steps->scattering)
        voxels_find(&cells[i], grid, VECTOR_WORDS, v3_rotate(&setup->to_world, steps->points[i]));
    FOR_EACH_BIT(i, steps->scattering) {
        MediumSample *sample = &steps->samples[i];
        sample->emission = v3_add(
            sample->emission, v3_multiply(sample->scattering, voxels_read_vector(grid, &cells[i])));
    }
}

static void march_media(MediaMarch *march, const PathSetup *setup, const Beam *beam) {
    const Interior *interior = setup->interior;
    const vvec3 step_tint = beer_lambert(march->log2_tint, march->step);
    vvec3 tint = beer_lambert(march->log2_tint, march->step * 0.5F);
    vfloat states[MEDIUM_KINDS] = {0};
    for (int first = 0;; first += BATCH) {
        MediumSteps steps;
        place_steps(&steps, march, beam, first);
        if (steps.count == 0) return;
        for (int i = 0; i < interior->medium_count; i++)
            interior->media[i].kind->sample(&steps, interior->media[i].data, &states[i]);
        if (setup->ignores_glow) {
            FOR_EACH_BIT(i, steps.occupied) steps.samples[i].emission = v3_grey(vsplat(0));
        }
        if (setup->light->in_scattering.words) add_in_scattering(&steps, setup);
        for (int i = 0; i < steps.count; i++, tint = v3_multiply(tint, step_tint)) {
            if (!(steps.occupied >> i & 1)) continue;
            const MediumSample *sample = &steps.samples[i];
            /* A lane with nothing here must take no step, as it would if it were alone. */
            const vmask has_matter = vpositive(sample->extinction + v3_peak(sample->emission));
            add_medium_step(march, march->step * (float)(first + i),
                            vwhere(has_matter, steps.lengths[i]), sample->extinction,
                            v3_multiply(sample->emission, tint));
        }
    }
}

/* Returns the light that a segment sends to the path's pixel, and dims the path's throughput by
 * what the segment hides. If the last hit is a haze, `scattered` gets the throughput that it stops;
 * otherwise that is NULL. */
static vvec3 integrate_segment(vvec3 *throughput, vvec3 *scattered, const Beam *beam,
                               const Segment *segment, const SurfaceHits *hits,
                               const PathSetup *setup) {
    const vfloat length = segment->end.distance, strength = v3_peak(*throughput);
    const vmask is_weak = vless(strength, vsplat(setup->quality->weak_below));
    HitWeights weights;
    find_stains(&weights, hits, &setup->marble->paint);
    const vfloat past_paint = hits->count > 0
                                  ? composite_hits(&weights, hits, beam_width(beam, length * 0.5F))
                                  : vsplat(1);

    MediaMarch march = {.log2_tint = segment->log2_transmittance,
                        .hits = hits,
                        .weights = &weights,
                        .transmittance = vsplat(1)};
    if (setup->steps > 0) {
        march.length = visible_length(
            hits, vwhere(vboth(segment->holds_media, vpositive(strength)), length), 0);
        march.step = vselect(is_weak, vsplat(setup->quality->weak_step), vsplat(1)) *
                     (2 / (float)setup->steps);
        march_media(&march, setup, beam);
    }

    const bool is_tinted = absorbs(setup->interior->submerged_log2_transmittance) ||
                           absorbs(setup->optics.log2_transmittance);
    const LitPaint paint = {setup->marble, setup->light, &setup->to_world,
                            setup->ignores_glow ? 0 : 1};
    vvec3 radiance = march.radiance;
    for (int i = 0; i < hits->count; i++) {
        const SurfaceHit *hit = &hits->items[i];
        const vfloat share = vwhere(vpositive(strength),
                                    weights.visible[i] * vmax(weights.transmittance[i], vsplat(0)));
        if (!vany(vpositive(share))) continue;
        const bool is_haze = scattered && i + 1 == hits->count;
        vvec3 sent = stained(is_haze ? *throughput : shade_paint(&paint, hit, beam), hit->distance,
                             &weights, hits);
        if (is_tinted)
            sent = v3_multiply(sent, beer_lambert(march.log2_tint, vmax(hit->distance, vsplat(0))));
        vvec3 *sum = is_haze ? scattered : &radiance;
        *sum = v3_select(vpositive(share), v3_along(*sum, sent, share), *sum);
    }
    radiance = v3_multiply(radiance, *throughput);
    *throughput = stained(v3_scale(*throughput, past_paint * march.transmittance), vsplat(INFINITY),
                          &weights, hits);
    if (is_tinted) *throughput = v3_multiply(*throughput, beer_lambert(march.log2_tint, length));
    return radiance;
}
